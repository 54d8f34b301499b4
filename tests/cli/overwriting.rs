//! A command replaces only what it made itself, unchanged since.

use std::os::unix::fs::PermissionsExt;

use crate::matches::play;
use crate::program::{Run, Sandbox};

fn tune(sandbox: &Sandbox, arguments: &str) -> Run {
    let short = "--two-a-side --rounds 1 --games 1 --test-games 1 --set half_time=2";
    sandbox.run_line(&format!("tune {arguments} {short}"))
}

#[test]
fn tune_spares_an_earlier_result_its_edits_its_input_and_a_strangers_file() {
    let sandbox = Sandbox::new();
    tune(&sandbox, "paper --vary gamma").exits(0);
    let result = sandbox.contents("tuned");
    tune(&sandbox, "paper --vary delta").refuses("tuned/").says("other settings");
    tune(&sandbox, "tuned/team.toml --vary gamma").refuses("tuned/");
    assert!(sandbox.contents("tuned") == result);

    let edited = sandbox.read("tuned/network.toml") + "# An hour's work.\n";
    sandbox.write("tuned/network.toml", &edited);
    tune(&sandbox, "paper --vary gamma").refuses("network.toml").says("has been changed");
    assert_eq!(sandbox.read("tuned/network.toml"), edited);
    tune(&sandbox, "paper --vary gamma --force").exits(0);
    assert!(sandbox.contents("tuned") == result);

    sandbox.write("other/journal/old.jsonl", "");
    sandbox.write("other/team.toml", "name = 'Mine'");
    tune(&sandbox, "paper --vary gamma --out other").refuses("did not make it");
    assert_eq!(sandbox.contents("other").len(), 1);
}

#[test]
fn a_series_spares_what_something_else_has_put_under_its_names() {
    for name in ["teams.json", "game-0001.rcg", "game-0002.rcl.gz", "game-0001.record/a.rec"] {
        let (sandbox, path) = (Sandbox::new(), format!("out/{name}"));
        sandbox.write(&path, "precious");
        play(&sandbox, "--out out").refuses(name.split('/').next().unwrap());
        assert_eq!(sandbox.contents("out").into_values().collect::<Vec<_>>(), [b"precious"]);
        play(&sandbox, "--out out --force").exits(0);
        assert!(!sandbox.contents("out").values().any(|bytes| bytes == b"precious"));
    }
}

#[test]
fn replay_saves_over_its_input_and_over_no_other_recording() {
    let sandbox = Sandbox::new();
    sandbox.copy("recording/v1-player.rec.gz", "a.rec.gz");
    sandbox.copy("recording/v2-player.rec.gz", "b.rec.gz");
    let both = sandbox.contents("");
    sandbox.run_line("replay a.rec.gz --save b.rec.gz").refuses("b.rec.gz");
    let allow = |mode| {
        std::fs::set_permissions(sandbox.path("a.rec.gz"), PermissionsExt::from_mode(mode)).unwrap()
    };
    allow(0o444);
    sandbox.run_line("replay a.rec.gz --save a.rec.gz").refuses("read-only");
    assert!(sandbox.contents("") == both);
    allow(0o644);
    sandbox.run_line("replay a.rec.gz --team standing --save ./a.rec.gz").exits(0);
    assert!(sandbox.contents("") != both);
    assert_eq!(sandbox.report("replay a.rec.gz")["diverged"], 0);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "no folder");
    // So many games would outlast the test's patience.
    for command in ["learn", "fit", "tune", "match", "experiment masm"] {
        let line = format!("{command} --games 1000000 --out file/result.toml");
        sandbox.run_line(&line).refuses("cannot be written");
    }
}

#[test]
fn every_output_spares_a_strangers_file_unless_forced() {
    for (command, name) in [
        ("stats %real-match.rcg.gz --csv", "a.csv"),
        ("stats %real-match.rcg.gz --cycles-csv", "a.csv"),
        ("scenario cut %real-match.rcg.gz --cycle 5 --out", "a.toml"),
        ("replay %real-match.rec.gz --save", "a.rec"),
        ("graph default --out", "a.dot"),
        ("import @librcsc/v2.conf --out", "a.toml"),
        ("view @logs/v6.rcg.gz --export", "a.html"),
        ("learn --recordings %real-match.rec.gz --out", "a.toml"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "precious");
        sandbox.run_line(&format!("{command} {name}")).refuses(name).says("--force");
        assert_eq!(sandbox.read(name), "precious");
        sandbox.run_line(&format!("{command} {name} --force")).exits(0);
        assert_ne!(sandbox.read(name), "precious");
    }
}
