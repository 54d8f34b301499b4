//! `package`, and its scripts as a tournament calls them.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::program::{Running, Sandbox};
use crate::stadium::serve;

/// A name that a shell would make something else of.
const DIRECTORY: &str = "it's $HOME `id` \"*\"; a team";

/// The least that passes for a program: a header, and one segment of this kind.
fn elf(segment: u8) -> Vec<u8> {
    let mut bytes = [b"\x7fELF\x02\x01".as_slice(), &[0; 114]].concat();
    for (at, value) in [(24, 1), (32, 64), (54, 56), (56, 1), (64, segment), (96, 120)] {
        bytes[at] = value;
    }
    bytes
}

fn pack(sandbox: &Sandbox, directory: &str, flags: &[&str]) {
    sandbox.write("static", elf(1));
    sandbox.run(&[&["package", directory, "--binary=static"], flags].concat()).exits(0);
}

#[test]
fn only_a_static_binary_is_packed_and_nothing_is_replaced_unasked() {
    let sandbox = Sandbox::new();
    let cases = [
        (elf(3), "is linked dynamically"),
        (elf(1)[..110].to_vec(), "not a whole 64-bit Linux program"),
        (b"#!/bin/sh".to_vec(), "not a whole 64-bit Linux program"),
    ];
    for (bytes, cause) in cases {
        sandbox.write("given", bytes);
        sandbox.run(&["package", "out", "--binary=given"]).exits(2).says(cause).says("+crt-static");
    }
    if !cfg!(target_feature = "crt-static") {
        sandbox.run(&["package", "out"]).exits(2).says("cargo build --release --bin reasm");
    }
    assert!(!sandbox.path("out").exists());

    pack(&sandbox, "out", &["--country=a: \"b\""]);
    sandbox.run(&["package", "out", "--binary=static"]).exits(2).says("--force");
    assert_eq!(sandbox.read("out/team.yml"), "---\ncountry: \"a: \\\"b\\\"\"\n");
    pack(&sandbox, "out", &["--force"]);
    assert_eq!(sandbox.read("out/team.yml"), "---\ncountry: \"unknown\"\n");
}

#[test]
fn a_package_needs_no_other_file_and_its_group_can_run_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "mine"]).exits(0);
    sandbox.write("static", elf(1));
    let mut secretive = Command::new("sh");
    secretive.current_dir(sandbox.path("")).args(["-c", "umask 077; exec \"$@\"", "sh"]);
    secretive.arg(env!("CARGO_BIN_EXE_reasm")).args([
        "package",
        "out",
        "--binary=static",
        "--json",
    ]);
    secretive.arg("--team=mine/teams/3-5-2.toml");
    let packed = Running::spawn(secretive).finish().exits(0).json();
    assert_eq!(sandbox.read("out/team/formation.toml"), sandbox.read("mine/formations/3-5-2.toml"));
    std::fs::remove_dir_all(sandbox.path("mine")).unwrap();
    sandbox.run(&["check", "out/team/team.toml"]).exits(0);

    let group = |name: &str| {
        sandbox.path("out").join(name).metadata().unwrap().permissions().mode() >> 3 & 7
    };
    assert_eq!(["", "team", "reasm", "start", "kill"].map(group), [0b101; 5]);
    let files = packed["files"].as_array().unwrap();
    assert!(files.iter().all(|name| group(name.as_str().unwrap()) >= 0b100), "{files:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn start_runs_one_agent_each_and_kill_stops_only_its_own() {
    let sandbox = Sandbox::new();
    let (mut server, ports) = serve(&sandbox, &["--set=auto_mode=false"]);
    let script = |directory: &str, name: &str, arguments: &[&str]| {
        let mut command = Command::new(sandbox.path(directory).join(name));
        command.args(arguments).current_dir("/").env("REASM_NAME", "Stray");
        // Only the coach needs to know its port, which is two above this one.
        let port = if arguments.get(2) == Some(&"12") { ports.coaches - 2 } else { ports.players };
        command.env("REASM_PORT", port.to_string());
        Running::spawn(command)
    };
    for (directory, name) in [(DIRECTORY, "--name=-Reds"), ("blues", "--name=Blues")] {
        pack(&sandbox, directory, &[name]);
        // The tests' own binary stands in for a static one.
        let packed = sandbox.path(directory).join("reasm");
        assert!(
            Command::new("cp")
                .arg(env!("CARGO_BIN_EXE_reasm"))
                .arg(packed)
                .status()
                .unwrap()
                .success()
        );
    }
    let reds =
        [("1", "-Reds 1"), ("2", "-Reds 2"), ("12", "the coach of -Reds")].map(|(num, who)| {
            let agent = script(DIRECTORY, "start", &["localhost", DIRECTORY, num, "official"]);
            server.await_log(&format!("{who} joined"));
            agent
        });
    let blue = script("blues", "start", &["127.0.0.1", "blues", "1", "default"]);
    server.await_log("Blues 1 joined");
    script("blues", "start", &["127.0.0.1", "blues", "1"]).finish().exits(1).says("has a goalie");
    script("blues", "start", &["127.0.0.1", "blues", "13"]).finish().exits(2).says("usage");

    script(DIRECTORY, "kill", &[]).finish().exits(0);
    reds.into_iter().for_each(|agent| _ = agent.finish().exits(0));
    // Had `kill` reached the other team, it would have left with status 0 by now.
    blue.signal("KILL");
    assert_eq!(blue.finish().status, None);
    script("blues", "kill", &[]).finish().exits(0);
}
