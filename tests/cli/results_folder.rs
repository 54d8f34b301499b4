//! What lies in a results folder belongs to one run.

use crate::matches::{play, short_match};
use crate::program::Sandbox;

#[test]
fn of_two_series_started_together_only_one_gets_the_folder() {
    let rules = ["--set start_goal_l=3", "--set start_goal_r=3"];
    for _ in 0..5 {
        let sandbox = Sandbox::new();
        let lines = rules.map(|rule| format!("--games 2 --left standing --out out {rule}"));
        let both = [0, 1].map(|index| sandbox.start(&short_match(&lines[index])));
        let runs = both.map(|running| running.finish());
        let winner = runs.iter().position(|run| run.status == Some(0)).unwrap();
        assert_eq!(runs[1 - winner].status, Some(2), "{runs:?}");
        assert_eq!(runs[winner].json()["goals"][winner], 6);
    }
}

#[test]
fn shards_of_one_series_started_together_share_a_folder() {
    let sandbox = Sandbox::new();
    let lines = [1, 2, 3].map(|shard| format!("--games 3 --shard {shard}/3 --out out"));
    for running in [0, 1, 2].map(|index| sandbox.start(&short_match(&lines[index]))) {
        running.finish().exits(0);
    }
    let merged = sandbox.run_line("match --json --merge out").exits(0);
    assert_eq!(merged.stdout, play(&sandbox, "--games 3").stdout);
}

#[test]
fn without_its_head_a_folders_games_are_taken_up_only_by_their_own_series() {
    let sandbox = Sandbox::new();
    let first = play(&sandbox, "--out out").exits(0);
    std::fs::remove_file(sandbox.path("out/series.json")).unwrap();
    play(&sandbox, "--out out --set start_goal_l=3").refuses("game-0001.json");
    assert_eq!(play(&sandbox, "--out out").exits(0).says("has 1 of these").stdout, first.stdout);
}

#[test]
fn a_resume_makes_the_logs_and_recordings_that_earlier_games_lack() {
    let sandbox = Sandbox::new();
    play(&sandbox, "--out late --logs none").exits(0);
    play(&sandbox, "--out late --games 2 --record").exits(0).says("3 of their files are missing");
    play(&sandbox, "--out early --games 2 --record").exits(0);
    assert!(sandbox.contents("late") == sandbox.contents("early"));
}

#[test]
fn recordings_of_another_game_are_refused_by_all_that_read_them() {
    // The second game has the first one's seed, and so its player types.
    for other in ["--seed 2", "--set player_decay=0.45"] {
        let sandbox = Sandbox::new();
        play(&sandbox, "--out out --record").exits(0);
        let explain = "explain out/game-0001.rcg --cycle 20 --player l9";
        sandbox.run_line(explain).exits(0);
        play(&sandbox, &format!("--out other {other}")).exits(0);
        for name in ["game-0001.rcg", "game-0001.rcl"] {
            sandbox.write(&format!("out/{name}"), sandbox.read(&format!("other/{name}")));
        }
        for line in [
            explain,
            "explain out/game-0001.record/reasm-9.rec.gz --cycle 20",
            "view out/game-0001.rcg --export page.html",
            "stats out --beliefs",
            "fit --matches out",
            "replay out/game-0001.record/reasm-9.rec.gz --truth out/game-0001.rcg",
        ] {
            sandbox.run_line(line).refuses(".rec.gz").says("is of another match");
        }
    }
}

#[test]
fn a_new_series_refuses_recordings_that_an_earlier_one_has_left() {
    let sandbox = Sandbox::new();
    play(&sandbox, "--out out --record").exits(0);
    for name in ["series.json", "teams.json", "game-0001.json", "game-0001.rcg", "game-0001.rcl"] {
        std::fs::remove_file(sandbox.path("out").join(name)).unwrap();
    }
    play(&sandbox, "--out out --seed 2").refuses("game-0001.record");
}
