//! A player's dealings with the server: it joins, feeds its brain, and asks it once a cycle.

use std::sync::Arc;
use std::time::Duration;

use reasm_rules::protocol::PlayMode::BeforeKickOff;
use reasm_rules::protocol::{
    BodyCommand, Command, Heard, Message, PROTOCOL_VERSION, RefereeCall, SenseBody, ServerParams,
    TeamName, TeamRef, commands_in,
};

use super::recovery::{Recovery, missed_by_taker};
use super::schedule::Schedule;
use super::{Agent, Brain, Intervention, Refusal, Tally};
use crate::belief::Identity;
use crate::playbook::Playbook;

/// More than a player ever sends at once.
const COMMANDS_IN_A_CYCLE: usize = 8;

#[derive(Clone)]
pub struct Player {
    playbook: Arc<Playbook>,
    team: TeamName,
    goalie: bool,
    seed: u64,
    /// Made when the server has told the side and the number.
    brain: Option<Brain>,
    schedule: Schedule,
    recovery: Recovery,
    outbox: Vec<Command>,
    tally: Tally,
    /// The dashes and turns that the server had counted when this cycle began, unless the player
    /// lies on the ground, where the server ignores them.
    moves_counted: Option<u32>,
    /// Whether this cycle's decision was a dash or a turn, which the server counts on arrival.
    sent_counted_move: bool,
}

impl Player {
    pub fn new(playbook: Arc<Playbook>, team: TeamName, goalie: bool, seed: u64) -> Self {
        let mut outbox = Vec::with_capacity(COMMANDS_IN_A_CYCLE);
        outbox.push(Command::Init { team, version: PROTOCOL_VERSION.into(), goalie });
        Self {
            playbook,
            team,
            goalie,
            seed,
            brain: None,
            schedule: Schedule::new(&ServerParams::default()),
            recovery: Recovery::default(),
            outbox,
            tally: Tally::default(),
            moves_counted: None,
            sent_counted_move: false,
        }
    }

    /// `None` until the server has answered `init`.
    pub fn brain(&self) -> Option<&Brain> {
        self.brain.as_ref()
    }

    pub fn brain_mut(&mut self) -> Option<&mut Brain> {
        self.brain.as_mut()
    }

    /// Makes the player believe that it sent these commands instead of its last decision.
    pub fn assume_sent(&mut self, commands: &[Command]) {
        if let Some(brain) = &mut self.brain {
            brain.assume_sent(commands);
        }
        self.sent_counted_move = has_counted_move(commands);
    }

    fn open_cycle(&mut self, now: Duration, body: &SenseBody) {
        if let Some(brain) = &mut self.brain
            && let Some(call) = missed_by_taker(brain.world(), body)
        {
            brain.perceive(&call);
        }
        let can_move = body.tackle_cycles_left == 0 && body.fouled_cycles_left == 0;
        let moves = can_move.then(|| body.counts.dash.wrapping_add(body.counts.turn));
        let came_late = self.sent_counted_move && can_move && moves == self.moves_counted;
        let missed = self.schedule.open_cycle(now, body) + u32::from(came_late);
        if missed > 0 {
            tracing::debug!("missed {missed} cycles before cycle {}", body.cycle);
        }
        self.tally.cycles += 1;
        self.tally.missed_cycles += u64::from(missed);
        (self.moves_counted, self.sent_counted_move) = (moves, false);
    }

    fn decide(&mut self) {
        if self.schedule.take_turn()
            && let Some(brain) = &mut self.brain
        {
            let is_lossy = self.tally.missed_cycles > 0;
            if let Some(message) = self.recovery.missed(brain.world(), is_lossy) {
                tracing::debug!("must have missed {message}");
                brain.perceive(&message);
            }
            let earlier = self.outbox.len();
            brain.decide(&mut self.outbox);
            self.sent_counted_move = has_counted_move(&self.outbox[earlier..]);
        }
    }
}

fn has_counted_move(commands: &[Command]) -> bool {
    use BodyCommand::{Dash, Turn};
    commands.iter().any(|command| matches!(command, Command::Body(Dash(_) | Turn(_))))
}

impl Agent for Player {
    type Command = Command;

    fn receive(&mut self, now: Duration, message: &Message) {
        self.tally.note(message);
        match *message {
            Message::Init { side, unum, .. } if self.brain.is_none() => {
                let identity = Identity { team: self.team, side, unum, goalie: self.goalie };
                self.brain = Some(Brain::new(Arc::clone(&self.playbook), identity, self.seed));
                self.outbox.push(Command::Ear {
                    on: false,
                    team: Some(TeamRef::Theirs),
                    mode: None,
                });
                // The server passes the coach's words only to those who name its language.
                if self.playbook.tuning.coach.advice_cycles > 0 {
                    self.outbox.push(Command::Clang { min_version: 7, max_version: 8 });
                }
            }
            Message::Init { .. } => return,
            Message::ServerParams(ref server) => self.schedule.configure(server),
            Message::SenseBody(ref body) if self.schedule.is_over(body.cycle) => return,
            Message::SenseBody(ref body) => self.open_cycle(now, body),
            Message::See(ref see) if self.schedule.is_over(see.cycle) => return,
            Message::See(_) => self.schedule.saw(now),
            Message::Hear { cycle, heard: Heard::Referee(RefereeCall::Mode(BeforeKickOff)) } => {
                self.schedule.set_clock(cycle);
            }
            Message::Think => {
                self.decide();
                return self.outbox.push(Command::Done);
            }
            _ => {}
        }
        if let Some(brain) = &mut self.brain {
            brain.perceive(message);
        }
    }

    fn wake(&mut self, now: Duration) {
        if self.next_wake().is_some_and(|at| at <= now) {
            self.decide();
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        self.schedule.decide_at()
    }

    fn take_commands(&mut self, commands: &mut Vec<Command>) {
        commands.append(&mut self.outbox);
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn assume_sent_text(&mut self, datagram: &str) {
        self.assume_sent(&commands_in(datagram));
    }

    fn brain(&self) -> Option<&Brain> {
        self.brain()
    }

    fn intervene(&mut self, intervention: &Intervention) -> Result<(), Refusal> {
        match (&mut self.brain, intervention) {
            (Some(brain), _) => return brain.intervene(intervention),
            (None, Intervention::Reload(team)) => self.playbook = Arc::clone(&team.playbook),
            (None, _) => return Err(Refusal("the player has not joined yet".into())),
        }
        Ok(())
    }
}
