//! The commands on the samples in `tests/formats`, which are never refreshed.

use serde_json::{Value, json};

use crate::program::Sandbox;

fn pick<const N: usize>(report: &Value, keys: [&str; N]) -> Value {
    json!(keys.map(|key| &report[key]).as_slice())
}

#[test]
fn a_recording_replays_alone_with_its_own_team() {
    for (name, messages, cycles) in
        [("v1-player", 107, 30), ("v2-player", 107, 30), ("v1-coach", 103, 30)]
    {
        let sandbox = Sandbox::new();
        sandbox.copy(&format!("recording/{name}.rec.gz"), "a.rec.gz");
        let report = sandbox.report("replay a.rec.gz");
        let figures = pick(&report, ["messages", "cycles", "unparsed", "cut_off"]);
        assert_eq!(figures, json!([messages, cycles, 0, false]), "{name}");
    }
}

#[test]
fn scenario_1_ends_in_the_area_and_out_of_play_by_turns() {
    let report = Sandbox::new().report("scenario run @scenario/v1.toml --trials 2");
    assert_eq!(
        report["scenarios"][0]["trials"],
        json!([
            { "seed": 1, "success": false, "ending": "drop_ball", "cycles": 3 },
            { "seed": 2, "success": true, "ending": "ball_within", "cycles": 6 },
        ])
    );
}

#[test]
fn series_1_merges() {
    let marked = Sandbox::new().report("match --merge @series/v1-marked");
    assert_eq!(pick(&marked["games"][0], ["seed", "score"]), json!([5, [2, 0]]));
    let report = Sandbox::new().report("match --merge @series/v1");
    let games = report["games"].as_array().unwrap().iter();
    let games: Vec<_> =
        games.map(|game| pick(game, ["seed", "teams", "score", "cycles"])).collect();
    assert_eq!(games, [5, 6].map(|seed| json!([seed, ["Frozen", "standing"], [2, 0], 20])));
}

#[test]
fn logs_of_version_6_give_their_figures() {
    let report = Sandbox::new().report("stats @logs/v6.rcg.gz @logs/v6.rcl.gz");
    let game = &report["matches"][0];
    assert_eq!(pick(game, ["teams", "cycles", "finished"]), json!([["Frozen", ""], 20, true]));
    assert_eq!(game["players"].as_array().unwrap().len(), 11);
    assert_eq!(report["commands"][0]["teams"][0]["player_cycles"], 198);
}

#[test]
fn logs_of_versions_4_and_5_and_of_json_show_the_same_match() {
    for (name, has_capacity) in [("v4", false), ("v5", true), ("json", true)] {
        let report = Sandbox::new().report(&format!("stats @logs/{name}.rcg.gz"));
        let game = &report["matches"][0];
        assert_eq!(
            pick(game, ["teams", "cycles", "finished"]),
            json!([["reasm", "reasm-2"], 20, true])
        );
        let goalie = &game["players"][0];
        assert_eq!(goalie["lowest_stamina"], 7592.21, "{name}");
        assert_eq!(
            goalie["lowest_capacity"].as_f64(),
            has_capacity.then_some(130_182.56),
            "{name}"
        );
    }
}

#[test]
fn a_series_1_with_its_teams_is_explained_by_them() {
    let line = "explain @series/v1-teams/game-0001.rcg.gz --cycle 1 --player l7";
    let run = Sandbox::new().run_line(line).exits(0);
    assert!(run.stdout.contains("finish"), "{}", run.stdout);
}
