//! Seeing whether a tactic works: the modules' figures, why not, recorded trials, merged files and plots.

use crate::program::Sandbox;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn the_modules_of_a_series_are_counted_and_one_that_never_ran_is_given_its_cause() {
    let sandbox = Sandbox::new();
    let network = "extends = 'default'
        propositions.far_ahead = { feature = 'match.lead', ramp = [8, 9] }
        module = [{ name = 'rest', when = 'far_ahead & off_ball', behavior = 'stand' }]";
    sandbox.write("n.toml", network);
    sandbox.write("t.toml", "name = 'mine'\nnetwork = 'n.toml'");
    sandbox
        .run(&words("match --team t.toml --opponent standing --games 2 --set half_time=3 --out r"))
        .exits(0);
    assert!(sandbox.read("r/series.svg").contains("mine against"));

    let report = sandbox.run(&words("stats r --modules --name mine --json")).exits(0).json();
    assert_eq!(report["modules"].as_object().unwrap().len(), 1);
    let modules = report["modules"]["mine"]["modules"].as_array().unwrap();
    let named = |name: &str| modules.iter().find(|it| it["name"] == name).unwrap();
    let guard = named("guard_goal");
    assert!(
        guard["steps"].as_u64().unwrap() > 100 && guard["steps"] == guard["steps_by_player"][0]
    );
    assert_eq!(
        (&named("rest")["steps"], &named("rest")["stopped_by"][1][1]),
        (&0.into(), &0.into())
    );
    let text = sandbox.run(&words("stats r --modules --name mine")).exits(0).stdout;
    assert!(text.contains("rest never ran: far_ahead stopped it most often"), "{text}");

    let why_not = |name| format!("explain r/game-0001.rcg --cycle 20 --player l2 --why-not {name}");
    let text = sandbox.run(&words(&why_not("rest"))).exits(0).stdout;
    assert!(text.contains("far_ahead: match.lead is 0, 9 short of 9"), "{text}");
    assert!(sandbox.run(&words(&why_not("rets"))).exits(2).stderr.contains("did you mean `rest`?"));
}

#[test]
fn a_recorded_trial_is_explained_and_its_recordings_go_when_it_is_played_without() {
    let sandbox = Sandbox::new();
    let trial = "scenario run offside-trap --team offside-trap --trials 1 --out t";
    sandbox.run(&words(&format!("{trial} --record"))).exits(0);
    let explain = words("explain t/offside-trap-1.rcg --cycle 16 --player l2 --json");
    let mind = sandbox.run(&explain).exits(0).json();
    assert!(mind["said"].as_str().unwrap().starts_with("step_up, x -"), "{}", mind["said"]);
    assert!(mind["first_divergence"].is_null());
    sandbox.run(&words(trial)).exits(0);
    assert!(sandbox.run(&explain).exits(2).stderr.contains("has no recordings"));
}

#[test]
fn a_merged_file_is_a_whole_network_on_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("n.toml", "extends = 'default'\nremove = ['clear']");
    sandbox.write("whole.toml", sandbox.run(&words("check n.toml --merged")).exits(0).stdout);
    assert!(!sandbox.read("whole.toml").contains("extends"));
    let files =
        sandbox.run(&words("check n.toml whole.toml --json")).exits(0).json()["files"].clone();
    assert_eq!(files[0]["modules"], files[1]["modules"]);
    assert!(!files[0]["modules"].as_array().unwrap().contains(&"clear".into()));
}

#[test]
fn a_network_checked_without_its_team_points_to_the_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("n.toml", "module = [{ name = 'stand', when = 'heard.switch' }]");
    sandbox.write("t.toml", "messages.switch = {}");
    assert!(sandbox.run(&words("check n.toml")).exits(2).stderr.contains("with `--team`"));
    sandbox.run(&words("check n.toml --team t.toml")).exits(0);
}

#[test]
fn logs_that_end_early_share_one_warning() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("scenario run pressing-trap --trials 3 --out r")).exits(0);
    let warnings = sandbox.run(&words("stats r")).exits(0).stderr;
    assert_eq!(warnings.matches("before the final whistle, as do 2 more").count(), 1, "{warnings}");
}
