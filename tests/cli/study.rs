//! `experiment`, `tune` and `learn`, on short games.

use crate::program::{Sandbox, wait_until, words};

const SHORT: &str = "--set server::half_time=30";

fn journalled(sandbox: &Sandbox, study: &str) -> usize {
    let files = sandbox.path(study).join("journal").read_dir().into_iter().flatten();
    files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().lines().count()).sum()
}

#[test]
fn reasm_chooses_rightly_in_tyrrells_cases_where_masm_does_not() {
    let sandbox = Sandbox::new();
    let report = sandbox.report("experiment tyrrell");
    let percents = |side| [0, 1, 2, 3, 4].map(|case| report["rows"][case][side].as_f64().unwrap());
    assert_eq!((percents("a"), percents("b")), ([0.0, 0.0, 0.0, 0.0, 100.0], [100.0; 5]));
    assert!(sandbox.read("experiments/tyrrell.svg").contains("Figure 1"));
}

#[test]
fn an_experiments_shards_merge_to_what_one_run_gives() {
    let sandbox = Sandbox::new();
    let run = |more| sandbox.report(&format!("experiment masm --games 4 {SHORT} {more}"));
    let whole = run("--out whole");
    assert_eq!(whole["rows"][0]["paper"]["a"], 6.3);
    assert!([2, 3].iter().all(|&row| whole["rows"][row]["b"].as_f64().unwrap() > 0.0), "{whole}");
    run("--out parts --shard 1/2");
    run("--out parts --shard 2/2");
    assert_eq!(journalled(&sandbox, "parts"), 4);
    assert_eq!(run("--out parts"), whole);
    assert_eq!(journalled(&sandbox, "parts"), 4);
    assert_eq!(sandbox.read("parts/masm.csv"), sandbox.read("whole/masm.csv"));
}

#[test]
fn a_search_that_is_killed_resumes_and_gives_the_same_answer() {
    for method in ["sweep --rounds 1", "cma-es --rounds 4"] {
        let sandbox = Sandbox::new();
        let knobs = "--vary gamma --vary propositions.near_their_goal.ramp.1=20..60";
        let line = format!(
            "tune paper --two-a-side --games 1 --test-games 1 --jobs 1 {knobs} {SHORT} --method {method}"
        );
        let whole = sandbox.report(&format!("{line} --out whole"));

        let search = sandbox.start(&words(&line));
        wait_until("ten games", || journalled(&sandbox, "tuned") >= 10);
        drop(search);
        let resumed = sandbox.report(&line);
        assert_eq!((&resumed["values"], &resumed["rows"]), (&whole["values"], &whole["rows"]));
        assert_eq!(journalled(&sandbox, "tuned"), journalled(&sandbox, "whole"));
        assert_eq!(sandbox.read("tuned/search.csv"), sandbox.read("whole/search.csv"));

        let (network, to) =
            (sandbox.read("tuned/network.toml"), whole["values"][1]["to"].as_f64().unwrap());
        assert!(
            network.starts_with("# A reconstruction")
                && network.contains(&format!("ramp = [{to}, 15]"))
        );
        sandbox.run_line("check tuned/team.toml").exits(0);
    }
}

#[test]
fn tune_refuses_a_number_that_it_cannot_vary() {
    for (knob, cause) in [
        ("gama", "did you mean `gamma`?"),
        ("goal.score_gaol.importance", "did you mean `score_goal`?"),
        ("gamma=0..2", "below 1"),
        ("propositions.unmarked.ramp.1", "give its range"),
        ("module.shoot.when", "not a number"),
    ] {
        Sandbox::new().run(&["tune", "paper", "--vary", knob]).refuses(cause);
    }
}

#[test]
fn learn_corrects_an_expectation_that_is_plainly_wrong() {
    let sandbox = Sandbox::new();
    sandbox.run_line("init .").exits(0);
    let wrong =
        sandbox.read("networks/paper.toml").replace("{ have_ball = 0.8", "{ have_ball = 0.01");
    sandbox.write("networks/paper.toml", &wrong);
    let report = sandbox.report("learn teams/paper.toml --two-a-side --games 1");
    let rows = report["rows"].as_array().unwrap();
    let row = rows.iter().find(|row| row["measure"] == "go_to_ball: have_ball").unwrap();
    let observed = row["b"].as_f64().unwrap();
    assert!(observed > 0.3 && row["status"] == "learnt", "{row}");
    assert!(sandbox.read("learnt.toml").contains(&format!("{{ have_ball = {observed:.3}")));
    sandbox.run_line("check learnt.toml").exits(0);
}

#[test]
fn learn_counts_the_runs_of_a_recording() {
    let sandbox = Sandbox::new();
    let report = sandbox.report("learn --recordings %real-match.rec.gz");
    let rows = report["rows"].as_array().unwrap();
    let runs = |module: &str| {
        rows.iter().find(|row| row["module"] == module).unwrap()["runs"].as_u64().unwrap()
    };
    assert!(runs("intercept") > 0 && runs("catch") == 0, "{report}");
    sandbox.run_line("check learnt.toml").exits(0);
}

#[test]
fn fit_writes_models_that_a_team_loads_and_keeps_an_earlier_file() {
    let sandbox = Sandbox::new();
    let short = "--games 1 --set half_time=20";
    sandbox.run_line(&format!("match --record --out played {short}")).exits(0);
    let fit = format!("fit --rounds 1 {short}");
    let passes = |line: &str| sandbox.report(line)["models"][0]["fitted_on"].as_u64().unwrap();
    let alone = passes(&fit);
    sandbox.run_line(&format!("{fit} --matches played")).refuses("--force");
    assert!(passes(&format!("{fit} --force --matches played")) > alone);
    sandbox.write("team.toml", "models = 'models.toml'");
    let report = sandbox.report("check team.toml models.toml");
    assert_eq!(report["files"][1]["kind"], "models");

    let report = sandbox.report("stats played --beliefs");
    let beliefs = report["matches"][0]["beliefs"].as_array().unwrap();
    assert_eq!(beliefs.len(), 22);
    assert!(beliefs.iter().all(|it| it["error_m"]["self"]["mean"].as_f64().unwrap() < 0.1));
}

#[test]
fn a_scouted_team_has_the_shape_of_its_original_and_a_conceded_goal_becomes_a_scenario() {
    let sandbox = Sandbox::new();
    sandbox.report("match --left release-1 --right block --games 2 --set half_time=100 --out seen");
    sandbox.run_line("scout seen --out copy.toml").refuses("block, release-1");
    sandbox
        .run_line("scout seen --name nobody --out copy.toml")
        .refuses("no team is named `nobody`");
    let lines = ["block", "release-1"].map(|name| {
        let line =
            format!("scout seen --name {name} --out {name}.toml --games 1 --set half_time=50");
        let habit = &sandbox.report(&line)["habits"][4];
        ["rival", "copy"].map(|whose| habit[whose].as_f64().unwrap())
    });
    assert!((0..2).all(|whose| lines[0][whose] + 2.0 < lines[1][whose]), "{lines:?}");
    sandbox.report("check block.toml");
    sandbox.run_line("scout seen --name block --out block.toml").refuses("block.toml");

    let line = "match --left release-1 --right standing --set half_time=30 --out rout";
    let goals = sandbox.report(line)["goals"][0].as_u64().unwrap() as usize;
    let cut = sandbox.report("scenario conceded rout --name standing --out goals");
    assert!(goals > 0 && cut["scenarios"].as_array().unwrap().len() == goals, "{cut}");
    let line = format!(
        "scenario run {} --left standing --right release-1 --trials 2",
        cut["scenarios"][0].as_str().unwrap()
    );
    assert_eq!(sandbox.report(&line)["scenarios"][0]["endings"]["goal_r"], 2);
}
