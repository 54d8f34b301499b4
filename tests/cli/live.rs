//! `team`, `player` and `coach` against a mock server.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use crate::program::{Running, Sandbox};

/// Only a broken test waits so long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Mock(UdpSocket);

impl Mock {
    pub fn new() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(socket)
    }

    fn port(&self) -> String {
        self.0.local_addr().unwrap().port().to_string()
    }

    pub fn receive(&self) -> (Vec<u8>, SocketAddr) {
        let mut buffer = [0; 8192];
        let (length, from) = self.0.recv_from(&mut buffer).expect("a datagram");
        (buffer[..length].to_vec(), from)
    }

    /// Skips datagrams until one holds this text.
    pub fn expect(&self, wanted: &str) -> (String, SocketAddr) {
        loop {
            let (datagram, from) = self.receive();
            let text = String::from_utf8_lossy(&datagram);
            let text = text.strip_suffix('\0').expect("a NUL at the end");
            if text.contains(wanted) {
                return (text.to_owned(), from);
            }
        }
    }

    pub fn send(&self, to: SocketAddr, bytes: impl AsRef<[u8]>) {
        self.0.send_to(&[bytes.as_ref(), b"\0"].concat(), to).unwrap();
    }

    pub fn start(&self, sandbox: &Sandbox, arguments: &[&str]) -> Running {
        sandbox.start(
            &[arguments, &["--json", "--host", "127.0.0.1", "--port", &self.port()]].concat(),
        )
    }

    /// Answers an `init` from another port, as rcssserver does.
    fn welcome(&self, mode: &str) -> (Self, SocketAddr) {
        let (own_port, (_, player)) = (Self::new(), self.expect("(init "));
        own_port.send(player, format!("(init l 2 {mode})"));
        own_port.expect("(ear (off opp))");
        (own_port, player)
    }
}

#[test]
fn bad_datagrams_are_logged_and_skipped_and_the_recording_replays() {
    let (sandbox, lobby) = (Sandbox::new(), Mock::new());
    let running = lobby.start(&sandbox, &["player", "--name", "Reds", "--record", "kept"]);
    // The server is not up for the first attempt.
    lobby.expect("(init Reds (version 19))");
    let (server, player) = lobby.welcome("play_on");
    let oversized = format!("(see 1{})", " ((f c) 10 0)".repeat(2000));
    let deep = "(".repeat(8000);
    let bad: [&[u8]; 7] = [
        b"(see 1 ((b) 1",
        b"\xff\xfe\n(\0\x07",
        b"",
        b"(see 1 ((b) nan 0))",
        b"\"(think)",
        oversized.as_bytes(),
        deep.as_bytes(),
    ];
    for (cycle, datagram) in (1..).zip(bad) {
        server.send(player, datagram);
        server.send(player, format!("(sense_body {cycle} (stamina 8000 1 9000) (turn {cycle}))"));
        server.expect("(");
    }
    server.send(player, "(hear 8 referee time_over)");
    server.expect("(bye)");
    let run = running.finish().exits(0).says("skipped a datagram: it is longer than 8192 bytes");
    let report = &run.json()["players"][0];
    assert_eq!([&report["unum"], &report["cycles"], &report["unparsed"]], [2, 7, 7]);
    assert_eq!([&report["missed_cycles"], &report["server_errors"]], [0, 0]);

    let replay = sandbox.report("replay kept/Reds-2.rec.gz");
    assert_eq!([&replay["cycles"], &replay["unparsed"], &replay["diverged"]], [7, 7, 0]);
}

#[test]
fn a_recording_whose_team_no_longer_loads_needs_another_named() {
    let sandbox = Sandbox::new();
    let header =
        r#"{"program":"0","agent":"player","name":"Reds","seed":0,"files":{"team":"old"}}"#;
    let events = "0 < (init l 2 play_on)\n1 < (sense_body 1)\nend\n";
    sandbox.write("old.rec", format!("reasm-recording 1\n{header}\n{events}"));
    for line in
        ["replay old.rec --save a.rec", "learn --recordings old.rec", "explain old.rec --cycle 1"]
    {
        sandbox.run_line(line).refuses("old.rec");
    }
    assert_eq!(sandbox.contents("").len(), 1);
    assert_eq!(sandbox.report("replay old.rec --team default")["cycles"], 1);
}

#[test]
fn a_signal_makes_a_player_say_bye() {
    for signal in ["INT", "TERM", "HUP"] {
        let (sandbox, lobby) = (Sandbox::new(), Mock::new());
        let running = lobby.start(&sandbox, &["player"]);
        let (server, _) = lobby.welcome("before_kick_off");
        running.signal(signal);
        server.expect("(bye)");
        assert_eq!(running.finish().exits(0).json()["players"][0]["ended"], "stopped");
    }
}

#[test]
fn a_player_exits_when_the_server_is_gone() {
    let (sandbox, lobby) = (Sandbox::new(), Mock::new());
    let running = lobby.start(&sandbox, &["player"]);
    let (server, player) = lobby.welcome("play_on");
    server.send(player, "(sense_body 1)");
    drop(server);
    let run = running.finish().exits(1).says("the server is gone");
    assert_eq!(run.json()["players"][0]["ended"], "server_gone");
}

#[test]
fn a_player_waits_for_a_silent_server_as_long_as_it_answers() {
    let (sandbox, lobby) = (Sandbox::new(), Mock::new());
    let running = lobby.start(&sandbox, &["player"]);
    let (server, player) = lobby.welcome("play_on");
    server.send(player, "(sense_body 1)");
    // One question more than a server that is gone would get.
    for _ in 0..7 {
        server.expect("(score)");
        server.send(player, "(score 1 0 0)");
    }
    server.send(player, "(hear 1 referee time_over)");
    assert_eq!(running.finish().exits(0).json()["players"][0]["ended"], "time_over");
}

#[test]
fn a_refusal_is_explained_and_those_who_had_joined_leave() {
    let (sandbox, lobby) = (Sandbox::new(), Mock::new());
    let running = lobby.start(&sandbox, &["team", "--no-coach"]);
    let (server, goalie) = lobby.welcome("before_kick_off");
    let mut asking = std::iter::repeat_with(|| lobby.expect("(init ").1);
    let second = asking.find(|&from| from != goalie).unwrap();
    lobby.send(second, "(error no_more_player_or_goalie_or_illegal_client_version)");
    server.expect("(bye)");
    running.finish().exits(1).says("the team is full");
}

#[test]
fn a_silent_server_is_an_error() {
    let (sandbox, lobby) = (Sandbox::new(), Mock::new());
    lobby.start(&sandbox, &["player", "--wait", "0"]).finish().exits(1).says("could not join");
}
