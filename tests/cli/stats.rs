//! `reasm stats`

use std::collections::BTreeMap;

use serde_json::json;

use crate::program::Sandbox;

/// Number 2 passes to number 9, who scores for the left team.
fn log(left: &str, right: &str) -> String {
    let show = |time, ball_x, [passer, scorer]: [u8; 2]| {
        let player =
            |unum, state, x| format!("((l {unum}) 0 {state:#x} {x} 0 0 0 0 0 (s 8000 1 1))");
        format!(
            "(show {time} ((b) {ball_x} 0 0 0) {} {})\n",
            player(2, passer, 20),
            player(9, scorer, 40)
        )
    };
    let (stands, kicks) = (1, 3);
    [
        format!("ULG5\n(playmode 1 play_on)\n(team 1 {left} {right} 0 0)\n"),
        show(1, 20.0, [stands, stands]),
        show(2, 40.0, [kicks, stands]),
        show(3, 42.5, [stands, kicks]),
        format!("(playmode 4 goal_l)\n(team 4 {left} {right} 1 0)\n"),
        show(4, 53.0, [stands, stands]),
        "(playmode 5 time_over)\n".into(),
        show(5, 0.0, [stands, stands]),
    ]
    .concat()
}

#[test]
fn one_log_gives_its_figures_and_the_chain_of_its_goal() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rcg", log("A", "B"));
    sandbox.write(
        "a.RCL",
        "1,0\tRecv A_2: (kick 1 1)\n2,0\tRecv A_2: (done)\n3,0\t(referee time_over)\n",
    );
    let stats = sandbox.report("stats a.rcg a.RCL");
    let figures =
        ["teams", "score", "cycles", "possession", "shots", "passes"].map(|key| &stats[key]);
    assert_eq!(json!(figures), json!([["A", "B"], [1, 0], 5, [1.0, 0.0], [1, 0], [1, 0]]));
    assert_eq!(stats["commands"][0]["teams"][0]["missed_cycles"], 1);
    let text = sandbox.run_line("stats a.rcg").exits(0).stdout;
    assert!(text.contains("4 A, from play_on: l2 (20, 0) > l9 (40, 0)"), "{text}");
}

#[test]
fn a_directory_gives_means_by_team_and_tables_in_which_names_stay_text() {
    let sandbox = Sandbox::new();
    for (name, log) in [("1", log("-2", "B")), ("2", log("B", "-2")), ("3", log("-2", "B"))] {
        sandbox.write(&format!("logs/{name}.rcg"), log);
    }
    let stats = sandbox.report("stats logs --team B --csv m.csv --cycles-csv c.csv");
    assert_eq!((&stats["score"], &stats["matches"][0]["score"]), (&json!([1, 2]), &json!([1, 0])));
    // Goals 0, 1, 0: a standard error of 1/3, and t = 4.3027 for two degrees of freedom.
    let high = stats["means"]["goals"]["teams"][0]["ci95"][1].as_f64().unwrap();
    assert!((high - (1.0 + 4.3027) / 3.0).abs() < 1e-4, "{high}");

    let cell = |file, row, column| {
        let mut table = csv::Reader::from_path(sandbox.path(file)).unwrap();
        let column = table.headers().unwrap().iter().position(|name| name == column).unwrap();
        table.records().nth(row).unwrap().unwrap()[column].to_owned()
    };
    assert_eq!(
        ["right_team", "left_shot_distance_m"].map(|column| cell("m.csv", 1, column)),
        ["'-2", "12.5"]
    );
    assert_eq!(
        ["left_team", "touch_unum", "ball_x", "l9_x", "r11_x"]
            .map(|column| cell("c.csv", 12, column)),
        ["'-2", "9", "42.5", "40.0", ""]
    );
}

#[test]
fn a_cut_off_log_warns_and_a_damaged_one_stops_with_nothing_written() {
    let (sandbox, log) = (Sandbox::new(), log("A", "B"));
    sandbox.write("cut.rcg", &log[..log.len() - 20]);
    let run =
        sandbox.run_line("stats cut.rcg --json").exits(0).says("cut.rcg:11: the log is cut off");
    assert_eq!(
        (&run.json()["cycles"], &run.json()["matches"][0]["finished"]),
        (&json!(4), &json!(false))
    );

    sandbox.write("bad.rcg", log.replace("42.5", "4x"));
    let run = sandbox.run_line("stats cut.rcg bad.rcg --csv m.csv --json").refuses("bad.rcg:6");
    assert!(run.stdout.is_empty() && !sandbox.path("m.csv").exists());
    sandbox.run_line("stats cut.rcg --csv m.csv --cycles-csv ./m.csv").refuses("both tables");
    sandbox.run_line("stats cut.rcg --team C").refuses("no team of this match is named `C`");
}

#[test]
fn logs_without_frames_are_named_and_left_out() {
    let sandbox = Sandbox::new();
    let empty = [
        ("logs/0.rcg", ""),
        ("logs/1.rcg", "ULG5\n(server_param (ball_decay 0.9))\n(player_ty"),
        ("logs/2.rcg", "[\n{\"version\":\"19.0.0\"}"),
        ("logs/3.rcg", "ULG\u{3}"),
    ];
    empty.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox.run_line("stats logs").refuses("logs/0.rcg: ends before its first cycle");

    sandbox.write("logs/4.rcg", log("A", "B"));
    let run = sandbox.run_line("stats logs --team=B --json").exits(0);
    let stats = run.says("logs/1.rcg is left out").json();
    assert_eq!(stats["left_out"], json!(empty.map(|(name, _)| name)));
    assert_eq!([&stats["logs"], &stats["score"]], [&json!(1), &json!([0, 1])]);
}

#[test]
fn what_a_version_does_not_hold_is_null_and_has_no_part_in_the_totals() {
    let sandbox = Sandbox::new();
    let stats = sandbox.report("stats @logs/v2.rcg.gz @logs/v3.rcg.gz @logs/v5.rcg.gz");
    let known =
        |figure: &str| json!([0, 1, 2].map(|log| !stats["matches"][log][figure][0].is_null()));
    assert_eq!(known("corners"), json!([true, true, true]));
    assert_eq!(known("stamina"), json!([false, true, true]));
    assert_eq!(known("yellow_cards"), json!([false, false, true]));
    assert!(stats["matches"][0]["players"][0]["lowest_stamina"].is_null());
    assert!(stats["stamina"][0].as_f64() > Some(7000.0) && stats["yellow_cards"] == json!([0, 0]));

    sandbox.run_line("stats @logs/v2.rcg.gz --cycles-csv c.csv").exits(0);
    let mut table = csv::Reader::from_path(sandbox.path("c.csv")).unwrap();
    let row: BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
    let cells = ["l2_x", "l2_vx", "l2_stamina", "ball_vx"].map(|column| &row[column]);
    assert_eq!(cells, ["-17.0", "", "", ""]);
    sandbox.run_line("scenario cut @logs/v2.rcg.gz --cycle=5").exits(0).says("holds no velocities");
}

#[test]
fn a_match_is_logged_in_the_version_asked_for_and_another_is_refused_before_it() {
    let sandbox = Sandbox::new();
    let play = |version: &str| {
        let rules = format!("--set=half_time=3 --set=game_log_version={version}");
        sandbox.run_line(&format!("match --out=v{version} {rules}"))
    };
    let tables = [("4", "ULG4\n"), ("5", "ULG5\n"), ("6", "ULG6\n"), ("-1", "[\n{")].map(
        |(version, head)| {
            play(version).exits(0);
            let log = format!("v{version}/game-0001.rcg");
            assert!(sandbox.read(&log).starts_with(head), "{version}");
            sandbox.run(&["stats", &log, "--cycles-csv=c.csv"]).exits(0);
            sandbox.read("c.csv").replace(&log, "")
        },
    );
    assert!(tables[0].lines().count() == 60 && tables.iter().all(|table| *table == tables[0]));
    play("3").refuses("game_log_version is 3, but must be 4, 5, 6, or -1 for JSON");
    assert!(!sandbox.path("v3").exists());
}

#[test]
fn threat_and_expected_goals_follow_the_play_and_a_series_measures_the_same_threat() {
    let sandbox = Sandbox::new();
    let line = "match --left release-1 --right standing --games 2 --set half_time=30 --out rout";
    let series = sandbox.report(&format!("{line} --sprt --measure threat"));
    assert_eq!(series["sprt"]["measure"], "threat");
    let stats = sandbox.report("stats rout");
    let figure = |report: &serde_json::Value, name: &str| {
        [0, 1].map(|team| report[name][team].as_f64().unwrap())
    };
    for name in ["threat", "expected_goals"] {
        let [attackers, standers] = figure(&stats, name);
        assert!(attackers > 0.3 && standers < 0.1, "{name}: {attackers} against {standers}");
    }
    let [logged, played] =
        [&stats["matches"][0], &series["games"][0]].map(|it| figure(it, "threat")[0]);
    assert!((logged - played).abs() < 0.02, "{logged} in the log, {played} in play");
    sandbox.report("stats rout --fit threat.json");
    assert!(sandbox.read("threat.json").starts_with("{\"shot\":[[32,"));
}
