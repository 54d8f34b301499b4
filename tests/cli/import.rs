//! `reasm import`

use serde_json::json;

use crate::program::{Sandbox, sample};

#[test]
fn a_directory_becomes_a_formation_that_checks_and_plays() {
    let sandbox = Sandbox::new();
    for (name, layout) in [
        ("Normal-Formation.CONF", "v1"),
        ("F433_offense-formation.conf", "json"),
        ("before-kick-off.conf", "static"),
        ("goal-kick-opp.conf", "static-csv"),
        ("goalie-formation.conf", "v3"),
        ("._normal-formation.conf", "v2"),
    ] {
        sandbox.copy(&format!("librcsc/{layout}.conf"), &format!("theirs/{name}"));
    }
    let corners = format!("Our_Restart={}", sample("librcsc/csv.conf"));
    let run = sandbox.run(&["import", "theirs", &corners, "--out", "ours.toml", "--json"]);
    let report = run.exits(0).says("goalie-formation.conf is left out").json();
    let phases = report["phases"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(phases.map(|phase| [&phase["phase"], &phase["samples"]]))),
        json!([
            ["attack", 3],
            ["defence", 3],
            ["our_kick_off", 1],
            ["their_kick_off", 1],
            ["our_restart", 3],
            ["their_goal_kick", 1]
        ])
    );
    assert_eq!(report["phases"][0]["files"], json!(["theirs/F433_offense-formation.conf"]));
    assert_eq!(sandbox.run(&["import", "theirs", &corners]).stdout, sandbox.read("ours.toml"));

    sandbox.write("team.toml", "formation = 'ours.toml'");
    sandbox.run_line("check ours.toml team.toml").exits(0);
    let played = sandbox.report("match --left team.toml --set half_time=2");
    assert_eq!(played["games"][0]["cycles"], 40);
}

#[test]
fn files_that_make_no_formation_are_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let file = sample("librcsc/v2.conf");
    let [attack, misspelt, ours, theirs] =
        ["attack", "atack", "our_restart", "their_restart"].map(|phase| format!("{phase}={file}"));
    for (files, cause) in [
        ([&attack, &attack], "is for the same situation as"),
        ([&attack, &misspelt], "did you mean `attack`?"),
        ([&ours, &theirs], "none of the files is for open play"),
        ([&file, &file], "name one as attack=FILE"),
    ] {
        sandbox.run(&["import", files[0], files[1], "--out", "a.toml"]).refuses(cause);
    }
    assert!(!sandbox.path("a.toml").exists());
}

#[test]
fn a_folder_gives_one_system_without_its_spare_files() {
    let sandbox = Sandbox::new();
    for system in ["4231-", "F433_"] {
        sandbox.copy("librcsc/static.conf", &format!("theirs/{system}normal-formation.conf"));
        sandbox.copy("librcsc/static.conf", &format!("theirs/{system}before-kick-off.conf"));
    }
    sandbox.write("theirs/F433_before-kick-off_alt.conf", "a spare file is never read");
    let sources =
        |report: serde_json::Value| json!([0, 2].map(|at| &report["phases"][at]["files"][0]));

    sandbox.run_line("import theirs").refuses("4231, F433").says("--system");
    let run = sandbox.run_line("import theirs --system=F433 --json").exits(0);
    assert_eq!(
        sources(run.says("F433_before-kick-off_alt.conf is left out").json()),
        json!(["theirs/F433_normal-formation.conf", "theirs/F433_before-kick-off.conf"])
    );
    sandbox.run_line("import theirs absent.conf").refuses("absent.conf: cannot be read");
}
