//! `package`, and its scripts as a tournament calls them.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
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

/// Has the tests' own binary stand in for a static one. A copy made by this process could not be
/// started while another test's child still held it open.
fn make_playable(package: &Path) {
    let mut copy = Command::new("cp");
    copy.arg(env!("CARGO_BIN_EXE_reasm")).arg(package.join("reasm"));
    Running::spawn(copy).finish().exits(0);
}

#[test]
fn only_a_static_binary_is_packed() {
    let sandbox = Sandbox::new();
    let cases = [
        (elf(3), "is linked dynamically"),
        (elf(1)[..110].to_vec(), "not a whole 64-bit Linux program"),
        (b"#!/bin/sh".to_vec(), "not a whole 64-bit Linux program"),
    ];
    for (bytes, cause) in cases {
        sandbox.write("given", bytes);
        sandbox.run_line("package out --binary=given").refuses(cause).says("+crt-static");
    }
    if !cfg!(target_feature = "crt-static") {
        sandbox.run_line("package out").refuses("cargo build --release --bin reasm");
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_package_replaces_only_its_own_unchanged_files() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    pack(&sandbox, "out", &["--name=Reds", "--country=a: \"b\""]);
    assert_eq!(sandbox.read("out/team.yml"), "---\ncountry: \"a: \\\"b\\\"\"\n");
    pack(&sandbox, "out", &["--name=Reds", "--country=peru"]);
    assert!(sandbox.read("out/team.yml").contains("peru"));

    for name in ["out/start", "out/reasm", "out/team/team.toml", "out/reds.tar.gz", "home/kill"] {
        let directory = name.split('/').next().unwrap();
        sandbox.write(name, "mine");
        // The binary is not there: the refusal comes before it is looked for.
        let refused = sandbox.run(&["package", directory, "--name=Reds", "--binary=absent"]);
        refused.refuses(name).says("--force");
        assert_eq!(sandbox.read(name), "mine");
        assert!(sandbox.read("out/team.yml").contains("peru"));
        pack(&sandbox, directory, &["--name=Reds", "--country=peru", "--force"]);
        assert_ne!(std::fs::read(sandbox.path(name)).unwrap(), b"mine");
    }
    assert_eq!(sandbox.read("out/notes.txt"), "mine");
}

#[test]
fn a_package_needs_no_other_file_and_its_group_can_run_it() {
    let sandbox = Sandbox::new();
    sandbox.run_line("init mine").exits(0);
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
    sandbox.run_line("check out/team/team.toml").exits(0);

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
    let (mut server, ports) = serve(&sandbox, "--set=auto_mode=false");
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
        make_playable(&sandbox.path(directory));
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
    script("blues", "start", &["127.0.0.1", "blues", "13"]).finish().refuses("usage");

    script(DIRECTORY, "kill", &[]).finish().exits(0);
    reds.into_iter().for_each(|agent| _ = agent.finish().exits(0));
    // Had `kill` reached the other team, it would have left with status 0 by now.
    blue.signal("KILL");
    assert_eq!(blue.finish().status, None);
    script("blues", "kill", &[]).finish().exits(0);
}

/// The runner unpacks `NAME.tar.gz`, renames its directory `NAME` to `bin`, and has `bash` start
/// each agent there, as a user who does not own the files.
#[test]
#[cfg(target_os = "linux")]
fn the_docker_runner_unpacks_the_archive_and_starts_whole_and_mixed_teams() {
    let sandbox = Sandbox::new();
    pack(&sandbox, "out", &["--name=FC_Reds"]);
    let shell = |directory: &str, line: &str| {
        let mut command = Command::new("bash");
        command.args(["-c", line]).current_dir(sandbox.path(directory));
        command
    };
    let unpack = "mkdir runner && cd runner && tar -xzpf ../out/fc-reds.tar.gz && mv fc-reds bin \
                  && rm -r ../out && ls -A && find bin ! -perm -o=r -o -perm -u=x ! -perm -o=x";
    assert_eq!(Running::spawn(shell("", unpack)).finish().exits(0).stdout, "bin\n");
    assert_eq!(std::fs::read(sandbox.path("runner/bin/reasm")).unwrap(), elf(1));
    make_playable(&sandbox.path("runner/bin"));

    let (mut server, ports) = serve(&sandbox, "--set=auto_mode=false");
    let agents = [
        ("./start 127.0.0.1 . 1", "FC_Reds 1"),
        ("./start 127.0.0.1 . 2", "FC_Reds 2"),
        ("./start 127.0.0.1 . 12", "the coach of FC_Reds"),
        ("./start_challenge 127.0.0.1 . 1 reds_blues", "reds_blues 1"),
        ("./start_challenge 127.0.0.1 . 2 reds_blues", "reds_blues 2"),
        ("./start_challenge 127.0.0.1 . 12 reds_blues", "the coach of reds_blues"),
        // The image's `name` is empty unless the runner sets it.
        ("./start_challenge 127.0.0.1 . 3", "FC_Reds 3"),
    ]
    .map(|(line, who)| {
        let port = if who.contains("coach") { ports.coaches - 2 } else { ports.players };
        let mut command = shell("runner/bin", &format!("exec {line}"));
        command.env("REASM_PORT", port.to_string());
        let agent = Running::spawn(command);
        server.await_log(&format!("{who} joined"));
        agent
    });
    for agent in agents {
        agent.signal("TERM");
        agent.finish().exits(0);
    }
}
