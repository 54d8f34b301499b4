mod transcripts;

use reasm_rules::protocol::{Message, PlayMode};
use reasm_sim::{Rules, Simulator};

use super::post::{Peer, Port};
use super::stadium::Stadium;

fn stadium(settings: &[&str]) -> Stadium {
    let rules = Rules::default().with(settings).unwrap();
    Stadium::new(Simulator::new(&rules, 1).unwrap(), None)
}

fn peer(port: Port, number: u16) -> Peer {
    Peer { port, address: (std::net::Ipv4Addr::LOCALHOST, number).into() }
}

/// Takes all that waits to be sent to a peer, a line for each datagram.
fn mail(stadium: &mut Stadium, to: Peer) -> String {
    let theirs = stadium.post.outgoing.extract_if(.., |(peer, _)| *peer == to);
    theirs.map(|(_, datagram)| String::from_utf8_lossy(&datagram).replace('\0', "\n")).collect()
}

fn ask(stadium: &mut Stadium, from: Peer, text: &str) -> String {
    stadium.receive(from, format!("{text}\0").as_bytes());
    mail(stadium, from)
}

#[test]
fn each_protocol_gets_its_own_forms_and_its_own_view_timing() {
    let mut stadium = stadium(&["server::fullstate_l=on"]);
    let [old, new] = [1, 2].map(|number| peer(Port::Players, number));
    let mut to_old = ask(&mut stadium, old, "(init Reds (version 15.1) (goalie))");
    let mut to_new = ask(&mut stadium, new, "(init Reds (version 19))");
    assert!(to_old.starts_with("(init l 1 before_kick_off)\n(server_param "));
    // Six cycles of 100 ms hold sixteen ticks of 37.5 ms.
    for ticks in [3, 3, 2, 3, 3, 2] {
        stadium.open_cycle();
        (0..ticks).for_each(|_| stadium.tick_view_timer());
        stadium.step();
    }
    to_old += &mail(&mut stadium, old);
    to_new += &mail(&mut stadium, new);
    assert_eq!([&to_old, &to_new].map(|text| text.matches("(see ").count()), [4, 3]);
    for newer in ["focus_point", "change_focus", "max_catch_angle", "_far_length", "(ok synch_see)"]
    {
        assert_eq!([&to_old, &to_new].map(|text| text.contains(newer)), [false, true], "{newer}");
    }
}

#[test]
fn refusals_are_in_the_servers_words() {
    let mut stadium = stadium(&[]);
    let player = peer(Port::Players, 1);
    for (from, text, answer) in [
        (player, "(init Reds (version 14))", "(error illegal_client_version)"),
        (player, "(init Reds (version 20))", "(error illegal_client_version)"),
        (player, "(init \"a b\" (version 19))", "(error illegal_teamname)"),
        (player, "(init SixteenLettersXX (version 19))", "(error illegal_teamname_or_too_long"),
        (player, "(dash 100)", "(error unknown_command)"),
        (player, "(dispstart)", "(error unknown_command)"),
        (player, "(dispinit version 2)", "(error illegal_client_version)"),
        (peer(Port::Coaches, 2), "(init Reds (version 19))", "(error no_such_team)"),
        (peer(Port::Trainer, 3), "(init (version 19))", "(error connected_offline_coach_without"),
        (player, "(init Reds (version 19))", "(init l 1 "),
        (player, "(init Reds (version 19))", "(init l 1 "),
        (player, "(turn nan)", "(error illegal_command_form)"),
        (player, "(compression 10)", "(error illegal_command_form)"),
        (player, "(compression 1)", "(ok compression 1)"),
    ] {
        let got = ask(&mut stadium, from, text);
        assert!(got.starts_with(answer), "{text}: {got}");
    }
}

#[test]
fn a_monitor_acts_as_a_trainer_only_where_a_trainer_is_allowed() {
    for (allowed, answer, mode) in [
        ("coach_w_referee=off", "(error illegal_command_form)", PlayMode::BeforeKickOff),
        ("coach_w_referee=on", "(ok change_mode)", PlayMode::PlayOn),
    ] {
        let (mut stadium, monitor) = (stadium(&[allowed]), peer(Port::Players, 1));
        ask(&mut stadium, monitor, "(dispinit version 5)");
        let got = ask(&mut stadium, monitor, "(change_mode play_on)");
        assert_eq!((got, stadium.clock().1), (format!("(msg 0 1 \"{answer}\")\n"), mode));
    }
}

#[test]
fn a_start_command_with_quotes_leaves_the_parameters_readable() {
    let mut stadium = stadium(&[r#"server::team_l_start='"my team/start.sh" -t "A)"'"#]);
    let welcome = ask(&mut stadium, peer(Port::Players, 1), "(init Reds (version 19))");
    let Ok(Message::ServerParams(server)) = welcome.lines().nth(1).unwrap().parse() else {
        panic!("no parameters in {welcome}")
    };
    assert_eq!(server.team_l_start, "'my team/start.sh' -t 'A)'");
}

#[test]
fn synch_mode_waits_for_every_done_and_drops_the_dead() {
    let mut stadium = stadium(&[]);
    let (player, coach) = (peer(Port::Players, 1), peer(Port::Coaches, 2));
    ask(&mut stadium, player, "(init Reds (version 19))");
    assert!(ask(&mut stadium, coach, "(init Reds Anna (version 19))").starts_with("(init l ok)"));
    assert_eq!(ask(&mut stadium, coach, "(eye on)"), "(ok eye on)\n");
    let mut waits = 0;
    for _ in 0..30 {
        stadium.open_cycle();
        stadium.send_think();
        assert!(stadium.is_waiting());
        assert!(ask(&mut stadium, player, "(turn 1)(done)").ends_with("(think)\n"));
        waits += u32::from(stadium.is_waiting());
        stadium.step();
    }
    assert_eq!(waits, 20);
}

#[test]
fn a_player_comes_back_from_another_address() {
    let mut stadium = stadium(&[]);
    let [first, second] = [1, 2].map(|number| peer(Port::Players, number));
    ask(&mut stadium, first, "(init Reds (version 15))");
    let welcome = ask(&mut stadium, second, "(reconnect Reds 1)");
    assert!(welcome.starts_with("(reconnect l before_kick_off)") && !welcome.contains("_far_"));
    stadium.open_cycle();
    assert_eq!(mail(&mut stadium, first), "");
    assert!(mail(&mut stadium, second).starts_with("(sense_body 0"));
}

#[test]
fn the_trainer_and_a_monitor_steer_the_match_and_the_monitor_sees_it() {
    let mut stadium = stadium(&["server::coach_w_referee=on"]);
    let (trainer, player) = (peer(Port::Trainer, 1), peer(Port::Players, 2));
    let [plain, focused] = [3, 4].map(|number| peer(Port::Players, number));
    ask(&mut stadium, player, "(init Reds (version 19))");
    assert!(ask(&mut stadium, trainer, "(init (version 19))").starts_with("(init ok)\n(server_"));
    assert_eq!(
        ask(&mut stadium, plain, "(dispinit version 4)").matches("(player_type (").count(),
        18
    );
    ask(&mut stadium, focused, "(dispinit version 5)");

    ask(&mut stadium, plain, "(dispstart)");
    assert_eq!(stadium.clock(), (0, PlayMode::KickOff(reasm_rules::protocol::Side::Left)));
    ask(&mut stadium, plain, "(dispplayer 1 1 -160 32 90)");
    assert_eq!(ask(&mut stadium, trainer, "(change_mode play_on)"), "(ok change_mode)\n");
    assert_eq!(ask(&mut stadium, trainer, "(move (ball) 10 5)"), "(ok move)\n");
    stadium.step();
    for (monitor, has_focus) in [(plain, false), (focused, true)] {
        let shown = mail(&mut stadium, monitor);
        let start = "(show 1 (pm 3) (tm Reds null 0 0) ((b) 10 5 0 0) ((l 1) 0 0x1 -10 2 0 0 90 0 ";
        assert!(shown.starts_with(start), "{shown}");
        assert_eq!(shown.contains("(fp "), has_focus);
    }
}
