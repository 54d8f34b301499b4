//! `reasm match --server`, with `reasm serve` as the server.

#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::matches::short_match;
use crate::program::{Sandbox, wait_until};

const REASM: &str = env!("CARGO_BIN_EXE_reasm");

/// Leaves a process behind that has a session of its own and ignores SIGTERM, and notes its id.
const DETACH: &str =
    r#"setsid sh -c 'trap "" TERM; echo $$ > pid.new; mv pid.new pid; exec sleep 600' &"#;

/// A sandbox whose `./server` takes rcssserver's arguments.
fn with_server() -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = r#"for setting; do set -- "$@" --set "$setting"; shift; done"#;
    let script =
        format!("#!/bin/sh\n{settings}\nexec '{REASM}' serve --synch-wait 30000 --out . \"$@\"\n");
    install_server(&sandbox, &script);
    sandbox
}

fn install_server(sandbox: &Sandbox, script: &str) {
    // Written by another process: a file that this one had open could be busy when it is run.
    sandbox.write("script", script);
    let paths = ["script", "server"].map(|name| sandbox.path(name));
    assert!(Command::new("cp").args(paths).status().unwrap().success());
    std::fs::set_permissions(sandbox.path("server"), PermissionsExt::from_mode(0o755)).unwrap();
}

fn against<'a>(command: &'a str, more: &'a str) -> Vec<&'a str> {
    [short_match(more), vec!["--server", "./server", "--right-command", command]].concat()
}

fn team(more: &str) -> String {
    format!(
        "'{REASM}' team --host {{host}} --port {{port}} --coach-port {{coach_port}} --name Guests {more}"
    )
}

fn detached_is_alive(sandbox: &Sandbox) -> bool {
    Path::new("/proc").join(sandbox.read("pid").trim()).exists()
}

fn failure(sandbox: &Sandbox, arguments: &[&str]) -> (Value, String) {
    let result = sandbox.run(arguments).exits(1).json();
    assert_eq!((&result["games"], &result["goal_difference"]["mean"]), (&json!([]), &Value::Null));
    let failure = &result["failures"][0];
    (failure["cause"].clone(), failure["message"].as_str().unwrap().to_owned())
}

#[test]
fn teams_change_ends_and_results_follow_the_teams() {
    let (sandbox, guests) = (with_server(), format!("{DETACH} {} &", team("")));
    let more = "--games 2 --jobs 1 --set start_goal_l=4 --out out --record";
    let result = sandbox.run(&against(&guests, more)).exits(0).json();
    assert!(!detached_is_alive(&sandbox));
    for (game, score, swapped) in
        [(&result["games"][0], [4, 0], false), (&result["games"][1], [0, 4], true)]
    {
        assert_eq!(
            json!([game["score"], game["swapped"], game["teams"][1]]),
            json!([score, swapped, "Guests"])
        );
        assert!(game["faults"][0]["player_cycles"].as_u64().unwrap() >= 11 * 55);
        assert_eq!(game["faults"][0]["server_errors"], 0);
    }
    let stats = sandbox.report("stats out/game-0002.rcg");
    assert_eq!(stats["teams"][0], "Guests");
    assert_eq!(sandbox.path("out/game-0002.record").read_dir().unwrap().count(), 12);

    std::fs::remove_file(sandbox.path("out/game-0001.rcl")).unwrap();
    sandbox.run(&against(&guests, more)).exits(0).says("these stay missing: game-0001.rcl;");
}

#[test]
fn a_game_has_a_network_of_its_own_where_the_system_permits_one() {
    let permitted = |flags: &[&str]| {
        Command::new("unshare").args(flags).arg("true").output().unwrap().status.success()
    };
    let is_permitted = permitted(&["--net"]) || permitted(&["--net", "--map-current-user"]);
    let ours = std::fs::read_link("/proc/self/ns/net").unwrap();
    for (flag, is_private) in [("", is_permitted), ("--open-network", false)] {
        let sandbox = with_server();
        let run = sandbox.run(&against("readlink /proc/self/ns/net > network", flag)).exits(1);
        assert_eq!(Path::new(sandbox.read("network").trim()) != ours, is_private);
        assert_eq!(run.stderr.contains("no private network"), flag.is_empty() && !is_permitted);
    }
}

#[test]
fn a_shoot_out_alone_is_played() {
    let rules = "--set nr_normal_halfs=0 --set penalty_shoot_outs=true --set pen_nr_kicks=1 \
                 --set pen_max_extra_kicks=0 --set pen_taken_wait=20 --set pen_setup_wait=20";
    let result = with_server().run(&against(&team(""), rules)).exits(0).json();
    assert!(result["games"][0]["penalties"].is_array(), "{result}");
}

#[test]
fn a_server_that_plays_by_other_rules_than_it_was_told_is_refused() {
    let sandbox = with_server();
    let script = sandbox.read("script").replace("\"$@\"\n", "\"$@\" --set dash_angle_step=45\n");
    install_server(&sandbox, &script);
    let run = sandbox.run(&against("true", "--set dash_angle_step=1"));
    run.exits(1).says("dash_angle_step=1, and plays with 45");
}

#[test]
fn a_team_that_never_connects_is_reported_with_its_last_words() {
    let sandbox = with_server();
    let (cause, message) = failure(&sandbox, &against("echo no such library; exit 3", "--out out"));
    assert_eq!(cause, "right_absent");
    assert!(message.contains("no such library") && message.contains("exit status: 3"), "{message}");
    assert!(sandbox.read("out/game-0001.failed/output/right.txt").contains("no such library"));
}

#[test]
fn a_team_that_leaves_during_the_match_has_no_result() {
    // The team is stopped once the server's log, under whatever name, has reached the kick-off.
    let guests = format!(
        "{} & until grep -rqs '^(show 2 ' out; do sleep 0.1; done; kill $!; wait",
        team("")
    );
    let (cause, message) =
        failure(&with_server(), &against(&guests, "--set half_time=3000 --out out"));
    assert_eq!(cause, "right_crashed", "{message}");
}

#[test]
fn a_server_that_dies_is_reported_as_that() {
    let (cause, message) = failure(&Sandbox::new(), &short_match("--server false"));
    assert_eq!(cause, "server_failed");
    assert!(message.contains("ended before the kick-off"), "{message}");
}

#[test]
fn no_process_outlives_a_series_that_is_interrupted_or_killed() {
    for signal in ["INT", "HUP", "KILL"] {
        let sandbox = with_server();
        let series = sandbox.start(&against(DETACH, "--out out"));
        wait_until("the team's start", || sandbox.path("pid").exists());
        assert!(detached_is_alive(&sandbox));
        series.signal(signal);
        assert_ne!(series.finish().status, Some(0));
        assert!(signal == "KILL" || !detached_is_alive(&sandbox));
        wait_until("the team's end", || !detached_is_alive(&sandbox));
    }
}

#[test]
fn an_outside_team_plays_on_our_own_server_if_no_other_is_named() {
    let (sandbox, guests) = (Sandbox::new(), team(""));
    let result =
        sandbox.run(&[short_match(""), vec!["--right-command", &guests]].concat()).exits(0).json();
    assert_eq!(result["games"][0]["teams"], json!(["reasm", "Guests"]));
}

#[test]
fn a_scenario_is_played_against_an_outside_team_with_only_its_own_players() {
    let (sandbox, guests) = (Sandbox::new(), team(""));
    let flags =
        "scenario run one-on-one --trials 2 --seed 7 --out logs --json --set kick_off_wait=5";
    let arguments = [flags.split(' ').collect(), vec!["--right-command", &guests]].concat();
    let trials = &sandbox.run(&arguments).exits(0).json()["scenarios"][0]["trials"];
    assert_eq!([&trials[0]["seed"], &trials[1]["seed"]], [7, 8]);
    assert_ne!(trials[0]["ending"], "timeout");
    let commands = sandbox.read("logs/one-on-one-7.rcl");
    let kickers = commands.lines().filter(|line| line.contains("(kick "));
    let kickers = Vec::from_iter(kickers.filter_map(|line| line.split_whitespace().nth(2)));
    assert!(
        !kickers.is_empty() && kickers.iter().all(|it| ["reasm_11:", "Guests_1:"].contains(it)),
        "{kickers:?}"
    );
}

#[test]
fn a_users_own_scenario_file_is_played_against_an_outside_team() {
    let (sandbox, guests) = (Sandbox::new(), team(""));
    sandbox.write(
        "mine.toml",
        "ball = { position = [50, 0], velocity = [2, 0] }\nleft = [{ unum = 9, position = [0, 0] }]\nsuccess.on = 'goal_l'",
    );
    let flags = "scenario run mine.toml --trials 1 --json --set kick_off_wait=5";
    let arguments = [flags.split(' ').collect(), vec!["--opponent-command", &guests]].concat();
    let report = sandbox.run(&arguments).exits(0).json();
    assert_eq!(report["scenarios"][0]["trials"][0]["ending"], "goal_l");
}

#[test]
fn tuning_plays_its_candidates_against_an_outside_team() {
    let sandbox = Sandbox::new();
    let guests = format!("echo >> games; {}", team(""));
    let flags = "tune lean --method cma-es --rounds 1 --games 1 --test-games 2 --vary tuning.shot.range_m \
                 --json --set half_time=1 --set kick_off_wait=5";
    let arguments =
        [flags.split_whitespace().collect(), vec!["--opponent-command", &guests]].concat();
    let games = sandbox.run(&arguments).exits(0).json()["games"].as_u64().unwrap();
    assert!(games > 1 && sandbox.read("games").len() as u64 == games);
}
