//! The online coach: picks the player types, tells the players how the rival plays, and brings on fresh legs.

use std::sync::Arc;
use std::time::Duration;

use reasm_rules::protocol::{
    CoachCommand, GlobalView, Heard, Message, PROTOCOL_VERSION, PlayMode, PlayerParams, PlayerType,
    RefereeCall, ServerParams, Side, TEAM_SIZE, TeamName, Unum,
};

use super::player_types::{priority, suitability};
use super::scouting::Scouting;
use super::{Agent, Intervention, Refusal, Tally};
use crate::playbook::Playbook;

/// How long an answer may take before a command is taken for lost: by the clock, and in cycles.
const ANSWER_WAIT: Duration = Duration::from_millis(500);
const ANSWER_CYCLES: u64 = 10;

#[derive(Clone)]
pub struct Coach {
    playbook: Arc<Playbook>,
    team: TeamName,
    server: ServerParams,
    limits: PlayerParams,
    types: Vec<PlayerType>,
    places: [Place; TEAM_SIZE],
    /// The types of those who were taken off, which still count toward `pt_max`.
    retired: Vec<i32>,
    /// The types that each player is to get before kick-off, once they are all known.
    planned: Option<Vec<(Unum, i32)>>,
    /// The types that were asked for before kick-off and not yet answered, with the cycle of asking.
    unanswered: Vec<(Unum, i32, u64)>,
    /// When to ask again to see the pitch, until it shows.
    ask_eye_at: Option<Duration>,
    kicked_off: bool,
    /// Whether the coach was there from the start, and so knows which types have been used.
    saw_line_up: bool,
    /// From the call of extra time until the next look at the pitch.
    extra_time_called: bool,
    side: Side,
    mode: PlayMode,
    scouting: Scouting,
    /// The cycle of the last advice.
    advised: u32,
    has_rested_players: bool,
    outbox: Vec<CoachCommand>,
    tally: Tally,
}

/// What the coach knows of the wearer of one number.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    player_type: Option<i32>,
    metres_run: f64,
}

impl Coach {
    pub fn new(playbook: Arc<Playbook>, team: TeamName) -> Self {
        Self {
            playbook,
            team,
            server: ServerParams::default(),
            limits: PlayerParams::default(),
            types: Vec::new(),
            places: Default::default(),
            retired: Vec::new(),
            planned: None,
            unanswered: Vec::new(),
            ask_eye_at: None,
            kicked_off: false,
            saw_line_up: false,
            extra_time_called: false,
            side: Side::Left,
            mode: PlayMode::BeforeKickOff,
            scouting: Scouting::default(),
            advised: 0,
            has_rested_players: false,
            outbox: vec![CoachCommand::Init { team: Some(team), version: PROTOCOL_VERSION.into() }],
            tally: Tally::default(),
        }
    }

    fn place(&mut self, unum: Unum) -> &mut Place {
        &mut self.places[usize::from(unum).clamp(1, TEAM_SIZE) - 1]
    }

    fn ask_eye(&mut self, now: Duration) {
        self.outbox.push(CoachCommand::Eye(true));
        self.ask_eye_at = Some(now + ANSWER_WAIT);
    }

    fn watch(&mut self, view: &GlobalView) {
        self.tally.cycles += 1;
        self.ask_eye_at = None;
        let (team, mut present) = (self.team, Vec::new());
        for player in view.players.iter().filter(|player| player.team == team) {
            self.place(player.state.unum).metres_run += player.state.velocity.length();
            present.push(player.state.unum);
        }
        self.advise(view);
        if self.limits.subs_max <= 0 {
            return;
        }
        if view.cycle == 0 && !self.kicked_off {
            self.saw_line_up = true;
            self.line_up(&present);
        } else if std::mem::take(&mut self.extra_time_called) && self.saw_line_up {
            self.bring_on_fresh_legs(present, f64::INFINITY);
        } else if self.saw_line_up && self.fresh_legs_are_due(view.cycle) {
            self.has_rested_players = true;
            self.bring_on_fresh_legs(present, self.playbook.tuning.coach.substitute_loss);
        }
    }

    /// The server lets a coach speak freely only while the ball is out of play.
    fn advise(&mut self, view: &GlobalView) {
        if self.mode == PlayMode::PlayOn {
            self.scouting.watch(view, self.team, self.side);
        } else if (1..=view.cycle.saturating_sub(self.advised))
            .contains(&self.playbook.tuning.coach.advice_cycles)
            && self.mode != PlayMode::TimeOver
        {
            self.advised = view.cycle;
            self.outbox.push(CoachCommand::Say(self.scouting.advice.to_string()));
        }
    }

    /// Chooses all eleven types at once, but tells the server of a player only when it has joined.
    fn line_up(&mut self, present: &[Unum]) {
        let mut planned = self.planned.take().unwrap_or_else(|| self.choose_types());
        let cycle = self.tally.cycles;
        let lost = self.unanswered.extract_if(.., |asked| asked.2 + ANSWER_CYCLES <= cycle);
        planned.extend(lost.map(|(unum, player_type, _)| (unum, player_type)));
        for (unum, player_type) in planned.extract_if(.., |(unum, _)| present.contains(unum)) {
            self.assign(unum, player_type);
            self.unanswered.push((unum, player_type, cycle));
        }
        self.planned = Some(planned);
    }

    fn choose_types(&self) -> Vec<(Unum, i32)> {
        let untyped = (1..).zip(self.places).filter(|(_, it)| it.player_type.is_none());
        let mut unums: Vec<Unum> = untyped.map(|it| it.0).collect();
        unums.sort_by_key(|&unum| priority(self.playbook.formation.role(unum)));
        let mut taken = self.used_types();
        let pick = |unum| {
            let player_type = self.best_type(unum, &taken)?;
            taken.push(player_type);
            Some((unum, player_type))
        };
        unums.into_iter().filter_map(pick).collect()
    }

    fn fresh_legs_are_due(&self, cycle: u32) -> bool {
        let share = self.playbook.tuning.coach.substitute_time;
        let full_time = self
            .server
            .half_cycles()
            .map(|half| f64::from(half) * f64::from(self.server.nr_normal_halfs));
        let is_late = full_time.is_some_and(|end| (share * end..end).contains(&f64::from(cycle)));
        share > 0.0 && is_late && !self.has_rested_players && self.mode != PlayMode::PlayOn
    }

    /// A substitute starts with full stamina. It replaces one of those who have run most, unless
    /// its type suits the role worse by more than `most_loss`.
    fn bring_on_fresh_legs(&mut self, mut present: Vec<Unum>, most_loss: f64) {
        let run = |unum: &Unum| self.places[usize::from(*unum) - 1].metres_run;
        present.sort_by(|a, b| run(b).total_cmp(&run(a)));
        let left =
            usize::try_from(self.limits.subs_max).unwrap_or(0).saturating_sub(self.retired.len());
        for unum in present.into_iter().take(left) {
            let Some(player_type) = self.best_type(unum, &self.used_types()) else { return };
            let role = self.playbook.formation.role(unum);
            let rate = |id: i32| {
                self.types
                    .iter()
                    .find(|it| it.id == id)
                    .map(|it| suitability(&self.server, it, role))
            };
            let playing = self.places[usize::from(unum) - 1].player_type.unwrap_or(0);
            if rate(playing)
                .zip(rate(player_type))
                .is_some_and(|(now, then)| now - then > most_loss)
            {
                continue;
            }
            // The server announces no type 0 that it hands out itself.
            let tired = std::mem::take(self.place(unum)).player_type.unwrap_or(0);
            self.retired.push(tired);
            self.assign(unum, player_type);
        }
    }

    fn used_types(&self) -> Vec<i32> {
        let playing = self.places.iter().filter_map(|place| place.player_type);
        playing.chain(self.retired.iter().copied()).collect()
    }

    fn best_type(&self, unum: Unum, taken: &[i32]) -> Option<i32> {
        let is_free = |kind: &&PlayerType| {
            let uses = taken.iter().filter(|&&id| id == kind.id).count();
            (kind.id == 0 && self.limits.allow_mult_default_type)
                || (uses as i64) < self.limits.pt_max.into()
        };
        let role = self.playbook.formation.role(unum);
        let free = self.types.iter().filter(is_free);
        let rated = free.map(|kind| (suitability(&self.server, kind, role), kind.id));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    fn assign(&mut self, unum: Unum, player_type: i32) {
        self.place(unum).player_type = Some(player_type);
        self.outbox.push(CoachCommand::ChangePlayerType { team: None, unum, player_type });
    }
}

impl Agent for Coach {
    type Command = CoachCommand;

    fn receive(&mut self, now: Duration, message: &Message) {
        self.tally.note(message);
        if let Message::Hear { heard: Heard::Referee(RefereeCall::Mode(mode)), .. } = message {
            self.mode = *mode;
        }
        match message {
            &Message::CoachInit { side } => {
                self.side = side;
                self.ask_eye(now);
            }
            // Asking again would only be refused again.
            Message::Warning(_) => self.unanswered.clear(),
            Message::ServerParams(server) => self.server.clone_from(server),
            Message::PlayerParams(limits) => self.limits.clone_from(limits),
            Message::PlayerType(kind) => {
                self.types.retain(|known| known.id != kind.id);
                self.types.push((**kind).clone());
            }
            &Message::ChangePlayerType { unum, player_type: Some(player_type) } => {
                self.place(unum).player_type = Some(player_type);
                self.unanswered.retain(|asked| asked.0 != unum);
            }
            Message::SeeGlobal(view) => self.watch(view),
            Message::Hear { heard: Heard::Referee(call), .. } => match call {
                RefereeCall::TimeExtended => self.extra_time_called = true,
                RefereeCall::Mode(PlayMode::BeforeKickOff) => {}
                RefereeCall::Mode(_) | RefereeCall::PenaltyOnField(_) => {
                    (self.kicked_off, self.extra_time_called) = (true, false)
                }
                _ => {}
            },
            Message::Think => self.outbox.push(CoachCommand::Done),
            _ => {}
        }
    }

    fn wake(&mut self, now: Duration) {
        if self.ask_eye_at.is_some_and(|at| at <= now) {
            self.ask_eye(now);
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        self.ask_eye_at
    }

    fn take_commands(&mut self, commands: &mut Vec<CoachCommand>) {
        commands.append(&mut self.outbox);
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn intervene(&mut self, intervention: &Intervention) -> Result<(), Refusal> {
        let Intervention::Reload(team) = intervention else {
            return Err(Refusal("a coach takes no orders".into()));
        };
        self.playbook = Arc::clone(&team.playbook);
        Ok(())
    }
}
