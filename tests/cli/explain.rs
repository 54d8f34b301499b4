//! `explain`, and what `view` and `edit` do without a browser.

use serde_json::Value;

use crate::program::{Sandbox, fixture};

const LOG: &str = "out/game-0001.rcg.gz";

fn played(left: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let rules = "--set half_time=4 --set kick_off_wait=10";
    sandbox.run_line(&format!("match --left {left} --out out --logs gzip {rules}")).exits(0);
    sandbox
}

#[test]
fn a_simulated_match_is_explained_by_the_teams_that_played_it() {
    let sandbox = played("paper");
    let mind = sandbox.report(&format!("explain {LOG} --cycle 70 --player L7"));
    assert_eq!((&mind["player"], &mind["cycle"]), (&"l7".into(), &70.into()));
    assert_eq!((&mind["recorded"], &mind["first_divergence"]), (&mind["commands"], &Value::Null));
    let sentence = mind["sentence"].as_str().unwrap();
    assert!(sentence.contains(mind["winner"].as_str().unwrap()), "{sentence}");
    let text = sandbox.run(&["explain", LOG, "--cycle", "70", "--player", "l7"]).exits(0).stdout;
    assert!(text.contains(sentence), "{text}");

    // Places are the log's, and features the team's.
    let goalie = sandbox.report(&format!("explain {LOG} --cycle 70 --player r1"));
    assert!(goalie["belief"]["self"]["x"].as_f64().unwrap() > 30.0);
    assert!(goalie["features"]["self.x"].as_f64().unwrap() < -30.0);

    let other = ["explain", LOG, "--cycle", "70", "--player", "l7", "--left", "standing"];
    let text = sandbox.run(&other).exits(0).stdout;
    assert!(text.contains("decides otherwise than the match did, from cycle 0"), "{text}");
    std::fs::remove_file(sandbox.path("out/teams.json")).unwrap();
    sandbox.run(&["explain", LOG, "--cycle", "70"]).refuses("--left");
}

#[test]
fn the_best_kicks_are_those_that_the_features_report() {
    let sandbox = played("default");
    let minds = (5..80).step_by(3).map(|at| sandbox.report(&format!("explain {LOG} --cycle {at}")));
    let mind = { minds }.find(|mind| mind["features"]["pass.success"].is_number()).unwrap();
    let kicks = mind["kicks"].as_array().unwrap();
    let passes: Vec<_> = kicks.iter().filter(|kick| kick["kind"] == "pass").collect();
    let best: Vec<_> = passes.iter().filter(|kick| kick["best"] == true).collect();
    assert_eq!((best.len(), &best[0]["success"]), (1, &mind["features"]["pass.success"]));
    assert!(passes.iter().all(|kick| kick["worth"].as_f64() <= best[0]["worth"].as_f64()));
    assert!(passes.iter().any(|kick| kick["worth"].is_null()));
}

#[test]
fn a_real_recording_is_found_beside_its_log_and_also_stands_alone() {
    let sandbox = Sandbox::new();
    let mind = sandbox.report("explain %real-match.rcg.gz --cycle 60");
    assert_eq!((&mind["recorded"], &mind["first_divergence"]), (&mind["commands"], &Value::Null));
    let whole = std::fs::read(fixture("real-match.rec.gz")).unwrap();
    sandbox.write("alone.rec.gz", &whole);
    assert_eq!(sandbox.report("explain alone.rec.gz --cycle 60"), mind);
    sandbox.write("cut.rec.gz", &whole[..whole.len() / 8]);
    sandbox.run_line("explain cut.rec.gz --cycle 190").refuses("cut off");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = played("standing");
    sandbox.write("lone.rcg.gz", std::fs::read(fixture("real-match.rcg.gz")).unwrap());
    sandbox.write("notes.toml", "notes = 1");
    for (line, cause) in [
        ("explain LOG --cycle 999", "has no cycle 999"),
        ("explain LOG --cycle 999 --player l2", "no decision of l2 in cycle 999"),
        ("explain LOG --cycle 9 --player 12", "such as l7"),
        ("explain LOG --cycle 9 --recordings %real-match.rec.gz", "is of another match"),
        ("explain %real-match.rcg.gz --cycle 9 --player r2", "r2 has no recording"),
        ("explain lone.rcg.gz --cycle 9", "has no recordings"),
        ("view missing.rcg", "cannot be read"),
        ("view notes.toml", "`reasm edit`"),
        ("view LOG --export LOG", "comes from another command"),
        ("edit notes.toml", "unknown key `notes`"),
        ("edit notes.toml --from 4-4-2", "for a new file"),
    ] {
        sandbox.run_line(&line.replace("LOG", LOG)).refuses(cause);
    }
}
