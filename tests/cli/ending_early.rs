//! A closed terminal, like Ctrl-C, keeps what there is and leaves nothing unfinished.

use std::process::Command;

use crate::program::{Running, Sandbox, wait_until};
use crate::stadium::{serve, start};

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

/// The ends of the names in a folder, hidden files included.
fn kinds_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut kinds: Vec<_> = names.map(|name| name.rsplit('.').next().unwrap().to_owned()).collect();
    kinds.sort();
    kinds
}

#[test]
fn serve_keeps_its_logs() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let (mut server, reach) = serve(&sandbox, "--out=logs");
        let _team = start(&sandbox, "team", reach, "--name=Reds --players=1");
        server.await_log("the coach of Reds joined");
        server.signal(signal);
        let served = server.finish().exits(0).json();
        assert_eq!(served["ended"], "stopped");
        let commands = sandbox.read(served["rcl"].as_str().unwrap());
        assert!(commands.contains("Recv Reds_1: (init Reds (version 19) (goalie))"), "{commands}");
        assert_eq!(kinds_in(&sandbox, "logs"), ["rcg", "rcl"]);
    }
}

#[test]
fn play_keeps_its_logs_and_recordings() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let playing = sandbox.start(&["play", "--port=0", "--out=kept"]);
        wait_until("the logs' start", || kinds_in(&sandbox, "kept").len() == 3);
        playing.signal(signal);
        playing.finish().exits(0);
        assert_eq!(kinds_in(&sandbox, "kept"), ["rcg", "rcl", "record"]);
    }
}

#[test]
fn a_series_leaves_nothing_of_the_game_that_it_was_playing() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let series = sandbox.start(&["match", "--out=out", "--record", "--set=half_time=30000"]);
        wait_until("the game's start", || kinds_in(&sandbox, "out").len() == 4);
        series.signal(signal);
        series.finish().exits(1).says("interrupted");
        assert_eq!(kinds_in(&sandbox, "out"), ["json", "json", "reasm-receipts"]);
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let (sandbox, mut nohup) = (Sandbox::new(), Command::new("nohup"));
    nohup.args([env!("CARGO_BIN_EXE_reasm"), "match", "--json", "--out=out", "--set=half_time=20"]);
    nohup.current_dir(sandbox.path(""));
    let series = Running::spawn(nohup);
    wait_until("the series' start", || sandbox.path("out/series.json").exists());
    series.signal("HUP");
    assert_eq!(series.finish().exits(0).json()["games"][0]["cycles"], 400);
}
