use std::time::Duration;

use reasm_rules::protocol::{Command, Message, PlayMode, PlayerType, ServerParams, Side, TeamName};
use reasm_sim::{Client, Outbox, Rules, Simulator};

use super::player_types::suitability;
use super::{Agent, Coach, Player};
use crate::belief::{Party, Play, Restart};
use crate::formation::Role;
use crate::tests::{STANDING, playbook};

fn reds() -> TeamName {
    TeamName::from("Reds").unwrap()
}

fn joined_player() -> Player {
    let mut player = Player::new(playbook(STANDING), reds(), false, 0);
    let sent = tell(&mut player, 0, "(init l 2 before_kick_off)");
    assert_eq!(
        reasm_rules::protocol::Datagram(&sent).to_string(),
        "(init Reds (version 19))(ear (off opp))(clang (ver 7 8))"
    );
    player
}

fn tell(player: &mut Player, at_ms: u64, text: &str) -> Vec<Command> {
    let (now, mut sent) = (Duration::from_millis(at_ms), Vec::new());
    match text {
        "" => player.wake(now),
        _ => player.receive(now, &text.parse().unwrap()),
    }
    player.take_commands(&mut sent);
    sent
}

fn body_commands(sent: &[Command]) -> usize {
    sent.iter().filter(|command| matches!(command, Command::Body(_))).count()
}

#[test]
fn a_player_decides_once_in_a_cycle_and_never_for_one_that_is_over() {
    let mut player = joined_player();
    for (at_ms, text, decisions) in [
        (0, "(sense_body 1 (view_mode high narrow))", 0),
        (1, "", 0),
        (2, "(see 1)", 0),
        (2, "(sense_body 2 (view_mode high narrow))", 0),
        (3, "(see 1)", 0),
        (3, "", 0),
        (4, "(see 2)", 0),
        (4, "", 1),
        (5, "(see 2)", 0),
        (6, "(sense_body 1)", 0),
        (90, "", 0),
        (100, "(sense_body 3 (view_mode high narrow) (turn 1))", 0),
        (140, "", 1),
        // The half ran over, and the clock goes back.
        (199, "(hear 2 referee before_kick_off)", 0),
        (200, "(sense_body 2 (view_mode high wide) (turn 2))", 0),
        (210, "", 1),
    ] {
        assert_eq!(body_commands(&tell(&mut player, at_ms, text)), decisions, "{at_ms} {text}");
    }
    assert_eq!((player.tally().cycles, player.tally().missed_cycles), (4, 1));
}

#[test]
fn every_think_gets_a_done_and_faults_are_counted() {
    let mut player = joined_player();
    tell(&mut player, 0, "(server_param (synch_mode 1))");
    tell(&mut player, 0, "(sense_body 0)");
    assert_eq!(player.next_wake(), None);
    let sent = tell(&mut player, 0, "(think)");
    assert_eq!((body_commands(&sent), sent.last()), (1, Some(&Command::Done)));
    assert_eq!(tell(&mut player, 0, "(think)"), [Command::Done]);

    player.assume_sent(&[Command::Body(reasm_rules::protocol::BodyCommand::Turn(
        Default::default(),
    ))]);
    tell(&mut player, 0, "(error illegal_command_form)");
    tell(&mut player, 0, "(sense_body 0 (turn 0))");
    assert_eq!((player.tally().missed_cycles, player.tally().server_errors), (1, 1));

    for text in
        ["(sense_body 0 (turn 1) (tackle (expires 1)))", "(think)", "(sense_body 0 (turn 1))"]
    {
        tell(&mut player, 0, text);
    }
    assert_eq!(player.tally().missed_cycles, 2, "only the cycle without a `think`");
}

#[test]
fn the_clock_and_the_effort_make_up_for_lost_messages() {
    let mut player = joined_player();
    let mut cycle = 0;
    let mut run = |player: &mut Player, cycles: u32, clock_step: u32| {
        for _ in 0..cycles {
            cycle += clock_step;
            tell(player, 0, &format!("(sense_body {cycle} (stamina 8000 0.85 9000))"));
            tell(player, 0, "(think)");
        }
        player.brain().unwrap().world().game.play
    };
    let whistled = |kind, by| Play::Restart { kind, by, whistled: true };
    tell(&mut player, 0, "(player_type (id 1) (effort_max 0.9))");
    tell(&mut player, 0, "(player_type (id 2) (effort_max 0.85))");
    assert_eq!(run(&mut player, 200, 0), Play::LineUp { by: Party::Us });
    assert_eq!(player.brain().unwrap().world().me.player_type, 2);
    assert_eq!(run(&mut player, 5, 1), whistled(Restart::KickOff, Party::Us));
    tell(&mut player, 0, "(hear 5 referee back_pass_l)");
    assert!(matches!(run(&mut player, 30, 0), Play::Restart { whistled: false, .. }));
    assert_eq!(run(&mut player, 100, 1), whistled(Restart::IndirectFreeKick, Party::Them));
    assert_eq!(run(&mut player, 20, 1), Play::Open);
}

impl Outbox for Coach {
    fn send(&mut self, to: Client, message: &Message) {
        if to == Client::Coach(Side::Left) {
            self.receive(Duration::ZERO, message);
        }
    }
}

/// Plays a goalless match of standing players up to extra time. Gives the types at both kick-offs.
fn coached(settings: &[&str]) -> [Vec<i32>; 2] {
    let short = ["server::half_time=1", "server::auto_mode=on", "server::kick_off_wait=5"];
    let rules = Rules::default().with(&[&short, settings].concat()).unwrap();
    let (mut simulator, mut coach) =
        (Simulator::new(&rules, 3).unwrap(), Coach::new(playbook(STANDING), reds()));
    for (team, unum) in
        ["Reds", "Blues"].into_iter().flat_map(|team| (1..=11).map(move |n| (team, n)))
    {
        simulator.join(TeamName::from(team).unwrap(), 19.0, unum == 1).unwrap();
    }
    simulator.join_coach("Reds").unwrap();
    simulator.welcome(Client::Coach(Side::Left), &mut coach);
    let mut line_ups = Vec::new();
    while line_ups.len() < 3 {
        let was_waiting = simulator.field().mode == PlayMode::BeforeKickOff;
        simulator.open_cycle(&mut coach);
        if was_waiting && simulator.field().mode != PlayMode::BeforeKickOff {
            line_ups.push(simulator.field().team(Side::Left).map(|it| it.kind.id).collect());
        }
        let mut commands = Vec::new();
        coach.take_commands(&mut commands);
        commands.iter().for_each(|it| simulator.coach_command(Some(Side::Left), it, &mut coach));
        simulator.step(&mut coach);
    }
    assert_eq!(coach.tally().server_errors, 0, "{settings:?}");
    [line_ups.remove(0), line_ups.remove(1)]
}

#[test]
fn the_coach_picks_types_and_substitutes_within_the_servers_limits() {
    let changes =
        |[first, later]: &[Vec<i32>; 2]| first.iter().zip(later).filter(|(a, b)| a != b).count();
    let usual = coached(&[]);
    assert_ne!(usual[0], (0..11).collect::<Vec<_>>(), "the server's own choice");
    assert_eq!(changes(&usual), 3);
    assert_eq!(changes(&coached(&["player::player_types=12"])), 1);
    assert_eq!(changes(&coached(&["player::player_types=4"])), 0);
    assert_eq!(coached(&["player::subs_max=0"])[1], (0..11).collect::<Vec<_>>());
    coached(&["player::pt_max=3"]);
    coached(&["player::allow_mult_default_type=on", "player::player_types=2"]);
}

#[test]
fn strikers_want_speed_and_midfielders_stamina() {
    let (server, usual) = (ServerParams::default(), PlayerType::default());
    let quick = PlayerType { dash_power_rate: 0.0066, stamina_inc_max: 36.0, ..usual.clone() };
    let gain = |role| {
        suitability(&server, &quick, role, Default::default())
            - suitability(&server, &usual, role, Default::default())
    };
    assert!(gain(Role::Striker) > 0.0 && gain(Role::DefensiveMidfielder) < 0.0);
}
