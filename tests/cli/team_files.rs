//! `init`, `check` and `graph`.

use serde_json::json;

use crate::program::Sandbox;

const NETWORK: &str = r#"
[propositions]
idle = "mode.line_up"

[[goal]]
name = '<b>"rest" & \N'
condition = "rested"

[[goal]]
name = "win"
condition = "won"

[[module]]
name = "stand"
effects = { rested = 0.5 }
"#;

#[test]
fn what_init_writes_checks_without_a_warning_and_an_edit_takes_effect() {
    let sandbox = Sandbox::new();
    let written = sandbox.report("init mine");
    let mut arguments = vec!["check"];
    arguments
        .extend(written["files"].as_array().unwrap().iter().map(|path| path.as_str().unwrap()));
    assert_eq!(sandbox.run(&arguments).exits(0).stderr, "");

    sandbox.write("mine/networks/default.toml", NETWORK);
    let report = sandbox.report("check mine/teams/4-4-2.toml");
    assert_eq!(report["files"][0]["modules"], json!(["stand"]));

    let edited = sandbox.read("mine/teams/default.toml").replace("[tuning.pass]", "[tuning.psas]");
    sandbox.write("mine/teams/default.toml", edited);
    sandbox.run_line("check mine/teams/lean.toml").refuses("mine/teams/default.toml:");
}

#[test]
fn init_replaces_an_edited_file_only_when_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/networks/default.toml", NETWORK);
    sandbox.run_line("init mine").refuses("networks/default.toml");
    assert_eq!(sandbox.read("mine/networks/default.toml"), NETWORK);
    assert!(!sandbox.path("mine/teams").exists());
    sandbox.run_line("init mine --force").exits(0);
    assert_ne!(sandbox.read("mine/networks/default.toml"), NETWORK);
    sandbox.run_line("init mine").exits(0);
}

#[test]
fn check_reports_on_every_file_and_fails_if_one_does() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", NETWORK.replace("\"stand\"", "\"stnad\""));
    sandbox.write("good.toml", NETWORK);
    let run = sandbox.run_line("check bad.toml good.toml missing.toml --json").exits(2);
    let run = run
        .says("bad.toml:14:8")
        .says("did you mean `stand`?")
        .says("no module can reach the goal `win`");
    let files = &run.says("nothing uses the proposition `idle`").json()["files"];
    assert_eq!([0, 1, 2].map(|file| files[file]["ok"].as_bool().unwrap()), [false, true, false]);
    assert_eq!((&files[1]["kind"], &files[1]["goals"][1]), (&json!("network"), &json!("win")));
}

#[test]
fn a_faulty_team_file_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("name = 'far_too_long_a_name'", "the server would refuse"),
        ("name = 'two words'", "the server would refuse"),
        ("network = 'defualt'", "did you mean `default`?"),
        ("formation = 'gone.toml'", "there is no file `gone.toml`"),
        ("netwrok = 'default'", "did you mean `network`?"),
        ("[tuning.no_such_table]", "unknown key `no_such_table`"),
        ("extends = 'laen'", "did you mean `lean`?"),
        ("extends = 'team.toml'", "extends itself: team.toml -> team.toml"),
        ("version = 2\nname = 'a'", "format version 2"),
    ] {
        sandbox.write("team.toml", text);
        sandbox.run_line("check team.toml").refuses("team.toml:1:").says(cause);
    }
}

#[test]
fn an_empty_team_file_is_refused_wherever_it_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("heir.toml", "extends = 'empty.toml'");
    for text in ["", "\u{feff}\r\n", "# name = 'mine'\n"] {
        sandbox.write("empty.toml", text);
        for command in ["check", "graph", "match --left"] {
            for team in ["empty.toml", "heir.toml"] {
                let run = sandbox.run_line(&format!("{command} {team}"));
                run.refuses("empty.toml").says("is empty");
            }
        }
    }
}

#[test]
fn check_fails_what_can_never_work_and_the_team_still_loads() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.lua", "function goals.go()\n  feature('ball.xx')\n  return again(1)\nend");
    let when = "[[module]]\nname = 'hold'\nwhen = 'idle & !mode.line_up'";
    sandbox.write("network.toml", format!("{NETWORK}{when}"));
    sandbox.write("team.toml", "network = 'network.toml'\nscripts = ['mine.lua']");
    let places = |file: &str| {
        let report = sandbox.run(&["check", file, "--json"]).exits(2).json();
        let errors = report["files"][0]["errors"].as_array().unwrap().iter();
        Vec::from_iter(errors.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])))
    };
    assert_eq!(places("mine.lua"), ["mine.lua:2", "mine.lua:3"]);
    assert_eq!(places("network.toml"), ["network.toml:18"]);
    assert_eq!(places("team.toml"), ["mine.lua:2", "mine.lua:3", "network.toml:18"]);
    sandbox.run_line("graph team.toml").exits(0);
}

#[test]
fn a_recording_replays_without_the_files_that_its_team_extends() {
    let sandbox = Sandbox::new();
    sandbox.write("base/team.toml", "extends = '4-4-2'\ntuning.pass.nodes = 150");
    sandbox.write("heir.toml", "extends = 'base/team.toml'\nname = 'heir'");
    sandbox.run_line("match --left heir.toml --set half_time=2 --record --out out").exits(0);
    std::fs::remove_dir_all(sandbox.path("base")).unwrap();
    let replay = "replay out/game-0001.record/heir-9.rec.gz";
    assert_eq!(sandbox.report(replay)["diverged"], 0);
    assert_ne!(sandbox.report(&format!("{replay} --team default"))["diverged"], 0);
}

#[test]
fn graph_keeps_a_name_as_text_in_both_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("network.toml", NETWORK);
    let dot = sandbox.run_line("graph network.toml").exits(0).stdout;
    assert!(
        dot.contains(r#"label="<b>\"rest\" &amp; \\N"#) && dot.contains(r#"n1 -> n0 [label="0.5""#),
        "{dot}"
    );
    sandbox.run_line("graph network.toml --out network.svg").exits(0);
    let svg = sandbox.read("network.svg");
    assert!(svg.contains("&lt;b&gt;&quot;rest&quot; &amp; \\N") && !svg.contains("<b>"), "{svg}");
}
