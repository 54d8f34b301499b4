//! The team on servers that are set up otherwise, or older.

use flate2::{Decompress, FlushDecompress};

use crate::live::Mock;
use crate::program::Sandbox;
use crate::proxy::{Fate, Faults, Passage, Proxy};
use crate::stadium::{Ports, assert_replay, column, recorded, serve, short_match, start};

/// Four players and the coach play to the end without a fault.
fn play_cleanly(sandbox: &Sandbox, ports: Ports, flags: &str) {
    let flags = format!("--name=Reds --players=4 --record=kept {flags}");
    let report = start(sandbox, "team", ports, &flags).finish().exits(0).json();
    assert_eq!(column(&report, "ended"), ["time_over"; 4]);
    assert_eq!([column(&report, "server_errors"), column(&report, "unparsed")], [[0; 4]; 2]);
    assert_eq!(report["coach"]["ended"], "time_over");
    assert_replay(sandbox, &["Reds-4"]);
}

#[test]
fn fullstate_is_read_and_decides_nothing() {
    let sandbox = Sandbox::new();
    let (_server, ports) = short_match(&sandbox, "--set=fullstate_l=true");
    play_cleanly(&sandbox, ports, "");
    let whole = recorded(&sandbox, "Reds-4");
    let blind = whole.split_inclusive('\n').filter(|line| !line.contains("< (fullstate "));
    sandbox.write("kept/blind.rec.gz", blind.collect::<String>());
    assert!(sandbox.read("kept/blind.rec.gz").len() < whole.len());
    assert_replay(&sandbox, &["blind"]);
}

#[test]
fn four_players_follow_changed_physics_and_a_changed_half() {
    let sandbox = Sandbox::new();
    let rules = "--set=player_decay=0.6 --set=quantize_step_l=0.02 --set=half_time=7";
    let (server, ports) = short_match(&sandbox, rules);
    play_cleanly(&sandbox, ports, "");
    let served = server.finish().exits(0).json();
    assert_eq!(served["cycles"], 140);
    let truth = served["rcg"].as_str().unwrap();
    let replay = sandbox.report(&format!("replay kept/Reds-4.rec.gz --truth {truth}"));
    let error = replay["error_m"]["self"]["mean"].as_f64().unwrap();
    assert!(error < 0.3, "{error}");
}

#[test]
fn compression_is_agreed_though_its_answer_is_lost_and_done_without_if_refused() {
    for is_supported in [true, false] {
        let sandbox = Sandbox::new();
        let (_server, ports) = short_match(&sandbox, "");
        let proxy = Proxy::start(ports, Faults::default(), move |it| match &*it.text {
            "(compression 6)" if !is_supported => Fate::Answer("(warning compression_unsupported)"),
            "(ok compression 6)" if it.client == 1 => Fate::Lose,
            _ => Fate::Pass,
        });
        play_cleanly(&sandbox, proxy.ports, "--compression=6");
        let passages = proxy.passages();
        let mut second_half = passages[passages.len() / 2..].iter();
        assert!(second_half.all(|it| it.text.starts_with('(') != is_supported));
    }
}

/// Refuses what is newer than this protocol, in rcssserver's words.
fn aged(ports: Ports, newest: u32) -> Proxy {
    Proxy::start(ports, Faults::default(), move |Passage { client, text, .. }| {
        if (newest + 1..=19).any(|version| text.contains(&format!("(version {version})"))) {
            return Fate::Answer(match client {
                4 => "(error illegal_client_version)",
                _ => "(error no_more_player_or_goalie_or_illegal_client_version)",
            });
        }
        if text.starts_with("(dash (") {
            Fate::Answer("(error illegal_command_form)")
        } else {
            Fate::Pass
        }
    })
}

#[test]
fn the_team_steps_down_to_protocol_15_and_no_further() {
    for newest in [18, 15] {
        let sandbox = Sandbox::new();
        let (_server, ports) = short_match(&sandbox, "");
        let proxy = aged(ports, newest);
        play_cleanly(&sandbox, proxy.ports, "");
        let sent = proxy.passages().into_iter().filter(|it| it.to_server).map(|it| it.text);
        let sent: String = sent.collect();
        assert!(sent.contains(&format!("(version {newest})")) && sent.contains("(dash 1"));
        assert!(newest == 18 || sent.contains("(synch_see)"));
    }
    let sandbox = Sandbox::new();
    let (_server, ports) = serve(&sandbox, "");
    let proxy = aged(ports, 14);
    start(&sandbox, "team", proxy.ports, "")
        .finish()
        .exits(1)
        .says("none of the protocols 15 to 19");
}

#[test]
fn a_player_that_takes_over_finds_out_how_the_server_reads_and_what_it_speaks() {
    let (sandbox, server) = (Sandbox::new(), Mock::new());
    let running =
        server.start(&sandbox, &["player", "--name=Reds", "--reconnect=7", "--record=kept"]);
    let (_, player) = server.expect("(reconnect Reds 7)");
    server.send(player, "(reconnect r free_kick_l)");
    server.send(player, "(server_param (ball_decay 0.94))");
    // The killed process had compression on, so plain text means nothing here.
    let mut unpacked = std::iter::repeat_with(|| {
        let mut text = [0; 100];
        let datagram = server.receive().0;
        let unpacked =
            Decompress::new(true).decompress(&datagram, &mut text, FlushDecompress::Sync);
        unpacked.map(|_| String::from_utf8_lossy(&text).into_owned()).unwrap_or_default()
    });
    assert!(unpacked.any(|text| text.starts_with("(score)")));
    server.send(player, "(score 9 1 2)");
    assert!(unpacked.any(|text| text.starts_with("(ear ")));
    server.send(player, "(hear 9 referee time_over)");
    assert_eq!(column(&running.finish().exits(0).json(), "unum"), [7]);
    assert!(recorded(&sandbox, "Reds-7").contains("two_legged = 0"));
}

#[test]
fn a_side_that_is_taken_is_explained_and_left_alone() {
    let sandbox = Sandbox::new();
    let (mut server, ports) = serve(&sandbox, "--set=auto_mode=false");
    let reds = start(&sandbox, "team", ports, "--name=Reds");
    let _blues = start(&sandbox, "player", ports, "--name=Blues");
    server.await_log("the coach of Reds joined");
    server.await_log("Blues 1 joined");
    let refused = [
        ("team", "--name=Greens", "two other teams are on the pitch"),
        ("team", "--name=Reds", "needs another --name"),
        ("player", "--name=Reds", "comes back with --reconnect"),
        ("coach", "--name=Reds", "has a coach already"),
    ];
    for (running, cause) in refused.map(|it| (start(&sandbox, it.0, ports, it.1), it.2)) {
        running.finish().exits(1).says(cause);
    }
    reds.signal("TERM");
    assert_eq!(column(&reds.finish().exits(0).json(), "ended"), ["stopped"; 11]);
}

#[test]
fn ipv6_and_host_names_reach_the_server() {
    std::net::UdpSocket::bind("[::1]:0").expect("this test needs IPv6 on the loopback interface");
    for (listening, host) in [("::1", "::1"), ("::1", "[::1]"), ("localhost", "localhost")] {
        let sandbox = Sandbox::new();
        let (_server, ports) =
            short_match(&sandbox, &format!("--host={listening} --set=half_time=1"));
        play_cleanly(&sandbox, ports, &format!("--host={host}"));
    }
}

#[test]
fn a_name_that_the_server_would_refuse_is_refused_before_connecting() {
    let (sandbox, lobby) = (Sandbox::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let port = format!("--port={}", lobby.local_addr().unwrap().port());
    for name in ["SixteenLettersXX", "Two Words", "$(true)", "Müller"] {
        sandbox.write("team.toml", format!("name = {name:?}"));
        let reach = ["--host=127.0.0.1", &port];
        for command in [&["team", reach[0], reach[1]][..], &["package", "out"]] {
            let mut by_environment = sandbox.command(command);
            by_environment.env("REASM_NAME", name);
            let by_flag = sandbox.command(&[command, &["--name", name]].concat());
            let by_file = sandbox.command(&[command, &["--team=team.toml"]].concat());
            for run in [by_environment, by_flag, by_file].map(crate::program::Running::spawn) {
                run.finish().refuses("would refuse the team name");
            }
        }
    }
    lobby.set_nonblocking(true).unwrap();
    assert!(lobby.recv(&mut [0]).is_err() && !sandbox.path("out").exists());
}
