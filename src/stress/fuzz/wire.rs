//! Datagrams, one to a line, given to whoever would get them.

use std::time::Duration;

use reasm_player::belief::Report;
use reasm_player::{Agent, Coach, Player};
use reasm_rules::logs::{Frame, read_show};
use reasm_rules::protocol::{
    CoachCommand, Datagram, Message, MonitorCommand, PROTOCOL_VERSION, Side, TeamName,
    parse_commands,
};
use reasm_sim::{Client, Outbox, PlayerId, Rules, Simulator};

use super::{Parser, default_team};
use crate::stress::{assert_finite, assert_finite_commands};

pub const PARSERS: &[Parser] = &[messages, commands, monitor, report];

const BETWEEN_DATAGRAMS: Duration = Duration::from_millis(30);
const TEAMS: [&str; 2] = ["Reds", "B"];

/// Gives each line to `take`, and says whether it took any.
fn each_line(input: &[u8], mut take: impl FnMut(&str) -> bool) -> bool {
    String::from_utf8_lossy(input).lines().filter(|line| take(line)).count() > 0
}

/// A player and a coach hear each message, and the player decides after each.
fn messages(input: &[u8]) -> bool {
    let (playbook, name) = (&default_team().playbook, TeamName::from(TEAMS[0]).unwrap());
    let mut player = Player::new(playbook.clone(), name, input.len().is_multiple_of(2), 1);
    let (mut coach, mut now) = (Coach::new(playbook.clone(), name), Duration::ZERO);
    each_line(input, |line| {
        let Ok(message) = line.parse::<Message>() else { return false };
        assert_eq!(message.to_string().parse().as_ref(), Ok(&message), "{message}");
        now += BETWEEN_DATAGRAMS;
        coach.receive(now, &message);
        player.receive(now, &message);
        player.wake(now);
        let mut commands = Vec::new();
        player.take_commands(&mut commands);
        assert_finite_commands(&commands);
        true
    })
}

/// Prints each message, as a server would.
struct Printer;

impl Outbox for Printer {
    fn send(&mut self, _: Client, message: &Message) {
        assert!(message.to_string().starts_with('('));
    }
}

/// Two players a side, both coaches and a trainer, before the kick-off.
fn match_under_way() -> Simulator {
    let mut rules = Rules::default();
    rules.server.coach_w_referee = true;
    let mut simulator = Simulator::new(&rules, 1).unwrap();
    for team in TEAMS {
        for goalie in [true, false] {
            let id = simulator.join(TeamName::from(team).unwrap(), PROTOCOL_VERSION.into(), goalie);
            simulator.welcome(Client::Player(id.unwrap()), &mut Printer);
        }
        simulator.join_coach(team).unwrap();
    }
    simulator.join_trainer().unwrap();
    simulator
}

/// A line is a cycle, in which every player sends it, or else the trainer and a coach do.
fn commands(input: &[u8]) -> bool {
    static START: std::sync::LazyLock<Simulator> = std::sync::LazyLock::new(match_under_way);
    let mut simulator = START.clone();
    each_line(input, |line| {
        simulator.open_cycle(&mut Printer);
        let (mut commands, mut again) = (Vec::new(), Vec::new());
        if parse_commands(line, &mut commands).is_ok() {
            assert_eq!(parse_commands(&Datagram(&commands).to_string(), &mut again), Ok(()));
            assert_eq!(again, commands);
        }
        for id in PlayerId::all() {
            commands.iter().for_each(|command| simulator.command(id, command, &mut Printer));
        }
        let staff = line.parse::<CoachCommand>().inspect(|command| {
            assert_eq!(command.to_string().parse().as_ref(), Ok(command), "{command}");
            for sender in [None, Some(Side::Left)] {
                simulator.coach_command(sender, command, &mut Printer);
            }
        });
        simulator.step(&mut Printer);
        assert_finite(simulator.field());
        staff.is_ok() || !commands.is_empty()
    })
}

/// Both directions.
fn monitor(input: &[u8]) -> bool {
    each_line(input, |line| {
        line.parse::<MonitorCommand>().is_ok() | read_show(line, &mut Frame::default()).is_ok()
    })
}

fn report(input: &[u8]) -> bool {
    each_line(input, |line| {
        Report::decode(line).inspect(|report| assert_eq!(report.encode(), line)).is_some()
    })
}
