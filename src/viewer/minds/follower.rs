//! A player that decides a match again, while its belief follows what was really sent.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use arrayvec::ArrayVec;
use reasm_player::{Agent, Brain, Playbook, Player};
use reasm_rules::protocol::{Command, Cycle, Datagram, Heard, Message, PlayMode, RefereeCall};
use reasm_sim::{Clock, PlayerId};

use super::Starter;
use crate::analysis::replay::Divergence;
use crate::viewer::Explanation;

/// One step of a player, from a `sense_body` to the next.
#[derive(Clone, Default)]
pub struct Step {
    pub cycle: Cycle,
    pub mode: PlayMode,
    /// The left team's goals, then the right's.
    pub score: [u32; 2],
    /// What had the body; `None` if nothing had, or the player missed the step.
    pub winner: Option<Arc<str>>,
    /// A checksum of the commands that it decided on.
    pub commands: u32,
    /// Whether they differ from the recorded ones.
    pub diverged: bool,
    /// The modules that ran, unless a reload has changed their numbers.
    pub ran: Option<ArrayVec<u32, 4>>,
    /// Where it believed itself to be, in its team's frame.
    pub place: [f32; 2],
}

/// How often each module was kept from running, by its place in the network that the player began with.
#[derive(Clone, Default)]
pub struct Hindrances {
    /// For each of its preconditions, how often that was the first to be false.
    pub stopped: Vec<Vec<u32>>,
    /// For a module that could run, and the one that ran in its place.
    pub outranked: BTreeMap<[usize; 2], u32>,
}

impl Hindrances {
    /// Counts a decision, and gives the modules that ran in it.
    fn note(&mut self, brain: &Brain) -> ArrayVec<u32, 4> {
        let (network, activation) = (&brain.playbook().network, brain.activation());
        let clash = |a: usize, b: usize| network.modules[a].uses & network.modules[b].uses != 0;
        let in_its_place =
            |&it: &usize| brain.stand_in().filter(|other| clash(it, *other)).unwrap_or(it);
        let ran = ArrayVec::<usize, 4>::from_iter(activation.chosen().iter().map(in_its_place));
        if self.stopped.is_empty() {
            self.stopped =
                network.modules.iter().map(|it| vec![0; it.preconditions.len()]).collect();
        }
        for module in (0..network.modules.len()).filter(|module| !ran.contains(module)) {
            if let Some(place) = activation.stopped_by(network, module) {
                self.stopped[module][place] += 1;
            } else if let Some(&rival) = ran.iter().find(|rival| clash(module, **rival)) {
                *self.outranked.entry([module, rival]).or_default() += 1;
            }
        }
        ran.into_iter().map(|module| module as u32).collect()
    }
}

#[derive(Clone)]
pub struct Follower {
    pub id: PlayerId,
    player: Player,
    pub takes_reloads: bool,
    first_playbook: Arc<Playbook>,
    pub hindrances: Hindrances,
    mode: PlayMode,
    score: [u32; 2],
    /// The commands that are yet to be compared with what was sent.
    unsettled: Vec<Command>,
    /// The number of steps so far.
    pub opened: usize,
    /// The steps that nobody has taken away yet.
    pub steps: Vec<Step>,
    pub first_divergence: Option<Divergence>,
    /// The steps to explain, by their numbers from 0.
    wanted: Vec<(usize, Clock)>,
    pub explained: Vec<Explanation>,
}

impl Follower {
    pub fn new(Starter { id, name, goalie, seed, team, takes_reloads }: &Starter) -> Self {
        Self {
            id: *id,
            player: Player::new(Arc::clone(&team.playbook), *name, *goalie, *seed),
            takes_reloads: *takes_reloads,
            first_playbook: Arc::clone(&team.playbook),
            hindrances: Hindrances::default(),
            mode: PlayMode::default(),
            score: [0; 2],
            unsettled: Vec::new(),
            opened: 0,
            steps: Vec::new(),
            first_divergence: None,
            wanted: Vec::new(),
            explained: Vec::new(),
        }
    }

    /// A copy that explains these steps when it comes to them.
    pub fn asked_for(&self, wanted: Vec<(usize, Clock)>) -> Self {
        Self { wanted, ..self.clone() }
    }

    pub fn receive(&mut self, now: Duration, message: &Message) {
        match *message {
            Message::SenseBody(ref body) => {
                let (cycle, mode, score) = (body.cycle, self.mode, self.score);
                self.steps.push(Step { cycle, mode, score, ..Step::default() });
                self.opened += 1;
            }
            Message::Init { mode, .. }
            | Message::Hear { heard: Heard::Referee(RefereeCall::Mode(mode)), .. } => {
                self.mode = mode
            }
            Message::Hear { heard: Heard::Referee(RefereeCall::Goal { side, score }), .. } => {
                (self.mode, self.score[side.index()]) = (PlayMode::AfterGoal(side), score);
            }
            _ => {}
        }
        self.give(|player| player.receive(now, message));
    }

    /// Does something to the player, and notes any decision that comes of it.
    pub fn give(&mut self, input: impl FnOnce(&mut Player)) {
        let wanted = self.wanted.iter().find(|(step, _)| step + 1 == self.opened);
        let before = wanted.and_then(|&(_, at)| Some((at, self.player.brain()?.clone())));
        input(&mut self.player);
        let earlier = self.unsettled.len();
        self.player.take_commands(&mut self.unsettled);
        let commands = &self.unsettled[earlier..];
        let Some(brain) = self.player.brain().filter(|_| has_decision(commands)) else { return };
        if let Some((at, before)) = before {
            self.explained.push(Explanation::new(self.id, at, [&before, brain], commands));
        }
        let last_winner = self.steps.iter().nth_back(1).and_then(|step| step.winner.clone());
        if let Some(step) = self.steps.last_mut() {
            let shared = |name: &str| {
                last_winner.filter(|last| **last == *name).unwrap_or_else(|| Arc::from(name))
            };
            step.winner = brain.winner().map(shared);
            let (world, is_first) =
                (brain.world(), Arc::ptr_eq(brain.playbook(), &self.first_playbook));
            step.ran = is_first.then(|| self.hindrances.note(brain));
            step.place = world.me.position.to_f32().to_array();
        }
    }

    /// Compares the player's last answer with the `recorded` one, and tells it what was `sent`.
    /// The two differ in a recording that `replay --save` has revised.
    pub fn settle(&mut self, sent: &str, recorded: Option<&str>) {
        self.player.take_commands(&mut self.unsettled);
        if self.unsettled.is_empty() && sent.is_empty() {
            return;
        }
        let replayed = Datagram(&self.unsettled).to_string();
        let decided = has_decision(&self.unsettled);
        self.unsettled.clear();
        if replayed != sent {
            self.player.assume_sent_text(sent);
        }
        let Some(step) = self.steps.last_mut() else { return };
        if decided {
            let mut checksum = flate2::Crc::new();
            checksum.update(replayed.as_bytes());
            step.commands = checksum.sum();
        }
        let Some(recorded) = recorded else { return };
        if recorded != replayed {
            step.diverged = true;
            let (cycle, recorded) = (step.cycle, recorded.to_owned());
            self.first_divergence.get_or_insert(Divergence { cycle, recorded, replayed });
        }
        if decided
            && self.wanted.iter().any(|(step, _)| step + 1 == self.opened)
            && let Some(explanation) = self.explained.last_mut()
        {
            explanation.recorded = Some(recorded.to_owned());
            explanation.first_divergence.clone_from(&self.first_divergence);
        }
    }
}

/// Every decision has a command for the body, if only a turn by nothing.
fn has_decision(commands: &[Command]) -> bool {
    commands.iter().any(|command| matches!(command, Command::Body(_)))
}
