//! A disk that takes no more, and a pipe that nobody reads.

use std::process::Command;

use crate::program::{Sandbox, words};

const SHORT: &str = "--set half_time=1 --set kick_off_wait=1 ";

const CLOSED_PIPE: &str = "standard output: Broken pipe (os error 32)";

/// Each writes files, and replaces them or adds to them when it is run again with another `#`.
const WRITERS: &[&str] = &[
    "init #",
    "view @logs/v6.rcg.gz --export a.html",
    "import @librcsc/v2.conf --out #.toml",
    "graph paper --out a.dot",
    "stats @logs/v6.rcg.gz --csv a.csv",
    "stats @logs/v6.rcg.gz --cycles-csv a.csv.gz",
    "replay @recording/v1-player.rec.gz --save a.rec.gz",
    "scenario cut @logs/v6.rcg.gz --cycle 5 --out #.toml",
    "scenario run @scenario/v1.toml --trials 1 --out logs",
    "match --left standing --right standing --games # --out series SHORT",
    "experiment masm --games # --out study SHORT",
    "tune paper --two-a-side --vary gamma --rounds 1 --games 1 --test-games # SHORT",
    "learn paper --two-a-side --games 1 --force SHORT",
];

/// These write to standard output alone.
const PRINTERS: &[&str] = &[
    "--help",
    "check default",
    "explain @recording/v1-player.rec.gz --cycle 5",
    "completions bash",
    "import @librcsc/v2.conf",
    "graph paper --json",
    "match --merge @series/v1",
    "conform @logs/v6.rcg.gz @logs/v6.rcl.gz",
];

fn command(sandbox: &Sandbox, line: &str, number: &str) -> Command {
    sandbox.command(&words(&line.replace("SHORT", SHORT).replace('#', number)))
}

#[track_caller]
fn assert_fails(mut command: Command, cause: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let names_it = |line: &str| line.starts_with("error: cannot write ") && line.ends_with(cause);
    assert!(
        output.status.code() == Some(1) && stderr.lines().any(names_it),
        "{command:?}: {stderr}"
    );
}

#[test]
fn a_write_that_fails_is_named_and_leaves_every_earlier_file_whole() {
    for line in WRITERS {
        let sandbox = Sandbox::new();
        let mut first = command(&sandbox, line, "1");
        first.stdout(std::io::pipe().unwrap().1);
        assert_fails(first, CLOSED_PIPE);
        let earlier = sandbox.contents("");
        assert!(!earlier.is_empty(), "{line}");

        // With no room for a byte in any file, a write fails as it does on a full disk.
        let (again, mut limited) = (command(&sandbox, line, "2"), Command::new("sh"));
        limited.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]);
        limited.arg(again.get_program()).args(again.get_args()).current_dir(sandbox.path(""));
        assert_fails(limited, ": File too large (os error 27)");
        assert!(sandbox.contents("") == earlier, "{line}");
    }
}

#[test]
fn a_closed_pipe_is_an_error_and_no_panic() {
    let sandbox = Sandbox::new();
    for line in PRINTERS {
        let mut command = command(&sandbox, line, "");
        command.stdout(std::io::pipe().unwrap().1);
        assert_fails(command, CLOSED_PIPE);
    }
    let mut unheard = sandbox.command(&["stats", "missing.rcg"]);
    assert_eq!(unheard.stderr(std::io::pipe().unwrap().1).status().unwrap().code(), Some(2));
}
