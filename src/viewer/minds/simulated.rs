//! A simulated match as a feed: the simulator runs again from the seed, on the logged commands.
//!
//! So the players are given what they were given then, even if this version decides otherwise.

use std::iter::Peekable;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use reasm_base::files::FileError;
use reasm_rules::logs::{Frame, RcgReader, RclEntry, RclReader, Sender};
use reasm_rules::protocol::{CoachCommand, Command, Message, PlayMode, commands_in};
use reasm_sim::{Client, Outbox, PlayerId, Rules, Simulator};

use super::feed::{Feed, STRETCH_STEPS, Stretch};
use super::follower::Follower;

/// A game log rounds places to far less than this.
const SAME_PLACE_M: f64 = 0.01;

type Datagram = (Client, Box<str>);
type Datagrams = Box<dyn Iterator<Item = Result<Datagram, FileError>> + Send>;

struct Simulated {
    simulator: Simulator,
    datagrams: Peekable<Datagrams>,
    log: RcgReader,
}

struct Steps {
    start: Simulator,
    /// The datagrams of each step, in the order of their arrival.
    steps: Vec<Vec<Datagram>>,
}

/// The followers as the simulator's clients. Synch mode needs no time of day.
struct Audience<'a>(&'a mut [Follower]);

impl Audience<'_> {
    fn follower(&mut self, client: Client) -> Option<&mut Follower> {
        self.0.iter_mut().find(|follower| Client::Player(follower.id) == client)
    }
}

impl Outbox for Audience<'_> {
    fn send(&mut self, to: Client, message: &Message) {
        if let Some(follower) = self.follower(to) {
            follower.receive(Duration::ZERO, message);
        }
    }
}

/// Seats the players and coaches as the command log has them join.
pub fn open(
    log: &Path,
    commands: &Path,
    seed: u64,
    followers: &mut [Follower],
) -> anyhow::Result<Box<dyn Feed>> {
    let first = RcgReader::open(log)?.next_frame()?.cloned().unwrap_or_default();
    let (log, teams) = (RcgReader::open(log)?, first.teams.map(|team| team.name));
    let rules = Rules { server: log.params().server.clone(), player: log.params().player.clone() };
    let mut simulator = Simulator::new(&rules, seed)?;
    let mut datagrams = datagrams_of(RclReader::open(commands)?, first).peekable();
    let audience = &mut Audience(followers);
    let joins = |text: &str| text.starts_with("(init ");
    let is_seating = |(from, text): &Datagram| joins(text) || matches!(from, Client::Coach(_));
    while let Some(datagram) = datagrams.next_if(|next| next.as_ref().is_ok_and(is_seating)) {
        let (from, text) = datagram?;
        if joins(&text) {
            match (from, commands_in(&text).first()) {
                (Client::Coach(side), _) => drop(simulator.join_coach(&teams[side.index()])?),
                (_, Some(&Command::Init { team, version, goalie })) => {
                    simulator.join(team, version, goalie)?;
                }
                _ => anyhow::bail!("{}: nobody can join with {text}", commands.display()),
            }
            simulator.welcome(from, audience);
        }
        deliver(&mut simulator, &(from, text), audience);
    }
    Ok(Box::new(Simulated { simulator, datagrams, log }))
}

fn datagrams_of(mut reader: RclReader, first: Frame) -> Datagrams {
    let client = move |sender: Sender| match sender {
        Sender::Player { team, unum } => {
            PlayerId::new(first.side_named(team)?, unum).map(Client::Player)
        }
        Sender::Coach { team } => first.side_named(team).map(Client::Coach),
        Sender::Trainer => None,
    };
    let mut next = move || {
        while let Some(line) = reader.next_line()? {
            if let RclEntry::Received { from, text } = line.entry
                && let Some(from) = client(from)
            {
                return Ok(Some((from, text.into())));
            }
        }
        Ok(None)
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

fn deliver(simulator: &mut Simulator, (from, text): &Datagram, audience: &mut Audience) {
    if let Some(follower) = audience.follower(*from) {
        follower.settle(text, Some(text));
    }
    match *from {
        Client::Player(id) => {
            commands_in(text).iter().for_each(|command| simulator.command(id, command, audience));
        }
        Client::Coach(side) => {
            if let Ok(command) = text.parse::<CoachCommand>() {
                simulator.coach_command(Some(side), &command, audience);
            }
        }
        Client::Trainer => {}
    }
}

fn step(simulator: &mut Simulator, datagrams: &[Datagram], audience: &mut Audience) {
    simulator.open_cycle(audience);
    for player in simulator.field().active() {
        audience.send(Client::Player(player.id), &Message::Think);
    }
    datagrams.iter().for_each(|datagram| deliver(simulator, datagram, audience));
    simulator.step(audience);
}

impl Simulated {
    /// A player sends one datagram in each step, so a step ends where one sends again.
    fn read_step(&mut self) -> Result<Vec<Datagram>, FileError> {
        let mut step: Vec<Datagram> = Vec::new();
        loop {
            let is_again = |(from, _): &Datagram| {
                matches!(from, Client::Player(_)) && step.iter().any(|(sender, _)| sender == from)
            };
            match self.datagrams.next_if(|next| !next.as_ref().is_ok_and(is_again)) {
                Some(datagram) => step.push(datagram?),
                None => return Ok(step),
            }
        }
    }

    /// Fails if the simulator has left the match that the game log shows.
    fn check(&mut self) -> anyhow::Result<()> {
        let field = self.simulator.field();
        if field.mode == PlayMode::BeforeKickOff {
            return Ok(());
        }
        let frame = self.log.next_frame()?.context("the game log ends here")?;
        let players = field.players.iter().zip(&frame.players).filter(|(_, it)| it.is_playing());
        let mut places = players
            .map(|(simulated, logged)| (simulated.position, logged.position))
            .chain([(field.ball.position, frame.ball.position)]);
        anyhow::ensure!(
            places.all(|(simulated, logged)| simulated.distance_to(logged) < SAME_PLACE_M),
            "from cycle {} the seed and the command log give another match than the game log shows",
            frame.time
        );
        Ok(())
    }

    fn play(
        &mut self,
        steps: &mut Vec<Vec<Datagram>>,
        audience: &mut Audience,
    ) -> anyhow::Result<bool> {
        while steps.len() < STRETCH_STEPS {
            let datagrams = self.read_step()?;
            if datagrams.is_empty() {
                return Ok(false);
            }
            step(&mut self.simulator, &datagrams, audience);
            steps.push(datagrams);
            self.check()?;
        }
        Ok(true)
    }
}

impl Feed for Simulated {
    fn next(&mut self, followers: &mut [Follower]) -> (Box<dyn Stretch>, anyhow::Result<bool>) {
        let mut stretch = Steps { start: self.simulator.clone(), steps: Vec::new() };
        let goes_on = self.play(&mut stretch.steps, &mut Audience(followers));
        (Box::new(stretch), goes_on)
    }
}

impl Stretch for Steps {
    fn play(&self, followers: &mut [Follower]) {
        let (mut simulator, mut audience) = (self.start.clone(), Audience(followers));
        self.steps.iter().for_each(|datagrams| step(&mut simulator, datagrams, &mut audience));
    }
}
