//! `reasm match` on the embedded simulator.

use serde_json::{Value, json};

use crate::program::{Run, Sandbox};

/// `reasm match` with halves of 30 cycles, and these further arguments.
pub fn short_match(arguments: &str) -> Vec<&str> {
    let short = "match --json --set half_time=3 --set kick_off_wait=5";
    short.split(' ').chain(arguments.split_whitespace()).collect()
}

pub fn play(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.run(&short_match(arguments))
}

fn each(result: &Value, key: &str) -> Value {
    result["games"].as_array().unwrap().iter().map(|game| game[key].clone()).collect()
}

#[test]
fn a_seed_gives_the_same_logs_on_any_number_of_threads_and_at_any_place_in_a_series() {
    let sandbox = Sandbox::new();
    let alone = play(&sandbox, "--games 3 --seed 7 --jobs 1 --out one").exits(0);
    assert_eq!(each(&alone.json(), "seed"), json!([7, 8, 9]));
    assert_eq!(each(&alone.json(), "cycles"), json!([60, 60, 60]));
    assert_eq!(
        play(&sandbox, "--games 3 --seed 7 --jobs 3 --out three").exits(0).stdout,
        alone.stdout
    );
    play(&sandbox, "--seed 8 --out single").exits(0);
    for kind in ["rcg", "rcl"] {
        let log = |name| sandbox.read(&format!("{name}.{kind}"));
        assert!(log("one/game-0002") == log("three/game-0002"));
        assert!(log("one/game-0002") == log("single/game-0001"));
        assert!(log("one/game-0002") != log("one/game-0001"));
    }
}

#[test]
fn the_result_agrees_with_the_log_and_puts_the_left_team_first() {
    let sandbox = Sandbox::new();
    let result =
        play(&sandbox, "--games 2 --set start_goal_r=5 --out out --logs gzip").exits(0).json();
    assert_eq!((&result["losses"], &result["goal_difference"]["mean"]), (&json!(2), &json!(-5.0)));
    let stats = sandbox.report("stats out/game-0002.rcg.gz out/game-0002.rcl.gz");
    assert_eq!((&stats["score"], &stats["teams"]), (&json!([0, 5]), &result["games"][1]["teams"]));
    assert_eq!(stats["commands"][0]["teams"][1]["server_errors"], 0);
}

#[test]
fn a_series_resumes_grows_and_refuses_other_settings() {
    let sandbox = Sandbox::new();
    play(&sandbox, "--games 2 --out out").exits(0);
    let written = || sandbox.path("out/game-0001.rcg").metadata().unwrap().modified().unwrap();
    let at_first = written();
    let resumed = play(&sandbox, "--games 3 --out out").exits(0).says("has 2 of these games");
    assert_eq!(written(), at_first, "game 1 was played again");
    assert_eq!(resumed.stdout, play(&sandbox, "--games 3").stdout);

    play(&sandbox, "--out out --set use_offside=off").refuses("`server::use_offside`");
    play(&sandbox, "--out out --seed 2").refuses("`seed` is 1 there, not 2");
    sandbox.write("other.toml", "name = 'other'");
    play(&sandbox, "--out out --right other.toml").refuses("`right` is");
}

#[test]
fn shards_merge_to_the_output_of_one_run() {
    let sandbox = Sandbox::new();
    play(&sandbox, "--games 3 --shard 1/2 --logs none --out a").exits(0);
    sandbox.run_line("match --merge a").refuses("game 2 of 3");
    play(&sandbox, "--games 3 --shard 2/2 --logs none --out b").exits(0);
    let merged = sandbox.run_line("match --json --merge b a").exits(0);
    assert_eq!(merged.stdout, play(&sandbox, "--games 3").stdout);
}

#[test]
fn a_sequential_test_stops_as_soon_as_it_knows() {
    let result =
        play(&Sandbox::new(), "--sprt --set half_time=1 --set start_goal_l=2").exits(0).json();
    assert_eq!((&result["sprt"]["verdict"], &result["wins"]), (&json!("better"), &json!(16)));
}

#[test]
fn bad_usage_is_refused_before_anything_is_played_or_written() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--no-such-flag", "--no-such-flag"),
        ("--games 0", "--games"),
        ("--shard 0/4", "I from 1 to N"),
        ("--sprt=1,0", "the lower first"),
        ("--left nobody.toml", "nobody.toml"),
        ("--set half_time=-1", "for the match to end"),
        ("--real-time", "--server"),
        ("--server no/such/server", "no such program"),
        ("--server sh --set server::port=1", "the series sets this itself"),
    ] {
        let run = play(&sandbox, &format!("--out out {arguments}"));
        assert_eq!(run.refuses(cause).stdout, "");
    }
    assert!(!sandbox.path("out").exists());
}
