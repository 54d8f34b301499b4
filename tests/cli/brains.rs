//! Teams with scripts of their own, and with evaluators in the network's place.

use crate::program::Sandbox;

fn sandbox_with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lua/Mine.lua", script);
    sandbox.write(
        "brain.toml",
        "[[evaluator]]\nname = 'mine.goal'\nweight = 0.5\ndesirability = 'mine.wish'\n\
         [[evaluator]]\nname = 'stand'\ndesirability = 0.1",
    );
    sandbox
        .write("team.toml", "name = 'mine'\nevaluators = 'brain.toml'\nscripts = ['lua/Mine.lua']");
    sandbox
}

const THROWS: &str = "\u{feff}function evaluators.wish() return 1 end\r\nfunction goals.goal()\r\n  error('oops')\r\nend";

#[test]
fn check_names_the_file_and_line_of_a_scripts_error() {
    let sandbox = sandbox_with_script("function goals.goal()\n  return {\nend");
    for file in ["team.toml", "lua/Mine.lua"] {
        sandbox.run(&["check", file]).refuses("lua/Mine.lua:3:");
    }
}

#[test]
fn a_scripts_error_in_play_is_logged_once_for_each_player() {
    let sandbox = sandbox_with_script(THROWS);
    let line = "match --left team.toml --right standing --set half_time=3";
    let log = sandbox.run_line(line).exits(0).stderr;
    assert_eq!(log.matches("lua/Mine.lua:3: oops").count(), 11, "{log}");
}

#[test]
fn each_command_works_for_a_team_with_evaluators_or_says_why_not() {
    let sandbox = sandbox_with_script(THROWS);
    let drawn = sandbox.run_line("graph team.toml").exits(0).stdout;
    assert!(drawn.contains("desirability 0.5 * (mine.wish)"), "{drawn}");
    for command in ["learn --out learnt.toml", "tune", "experiment masm --team"] {
        let run = sandbox.run_line(&format!("{command} team.toml"));
        run.refuses("evaluators decide for this team");
    }
    let tune = "tune team.toml --vary evaluator.mine.goal.weight --out tuned --two-a-side \
        --games 1 --test-games 1 --rounds 1 --set half_time=1";
    sandbox.run_line(tune).exits(0);
    sandbox.run_line("check tuned/team.toml").exits(0);
    assert!(sandbox.read("tuned/scripts/mine.lua").contains("oops"));
}

#[test]
fn the_arbitration_experiment_plays_a_teams_evaluators_against_its_network() {
    let sandbox = sandbox_with_script(THROWS);
    let report =
        sandbox.report("experiment arbitration --team team.toml --games 1 --set half_time=4");
    // These evaluators only ever stand.
    let switches = &report["rows"][3];
    assert_eq!(switches["sides"], serde_json::json!(["evaluators", "network"]));
    assert!(switches["a"] == 0.0 && switches["b"].as_f64().unwrap() > 0.0, "{switches}");
}
