//! The online coach: carries out what its network decides on types, substitutions and advice.

use std::sync::Arc;
use std::time::Duration;

use reasm_mind::network::Activation;
use reasm_rules::protocol::{
    CoachCommand, Cycle, GlobalView, Heard, Message, PROTOCOL_VERSION, PlayMode, PlayerParams,
    PlayerType, RefereeCall, ServerParams, Side, TEAM_SIZE, TeamName, Unum,
};

use super::coaching::{Coaching, Deed, Standing};
use super::player_types::{Taste, priority, suitability};
use super::scouting::Scouting;
use super::{Agent, Intervention, Refusal, Tally};
use crate::playbook::Playbook;

/// How long an answer may take before a command is taken for lost: by the clock, and in cycles.
const ANSWER_WAIT: Duration = Duration::from_millis(500);
const ANSWER_CYCLES: u64 = 10;

#[derive(Clone)]
pub struct Coach {
    playbook: Arc<Playbook>,
    activation: Activation,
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
    saw_line_up: bool,
    /// From the call of extra time until the next look at the pitch.
    extra_time_called: bool,
    side: Side,
    mode: PlayMode,
    cycle: Cycle,
    /// Ours, then theirs.
    score: [u32; 2],
    scouting: Scouting,
    taste: Taste,
    /// The cycle in which it last spoke, and how often it has.
    spoke_at: Cycle,
    spoken: u32,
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
            activation: Activation::new(&playbook.coach),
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
            cycle: 0,
            score: [0; 2],
            taste: Taste::default(),
            spoke_at: 0,
            spoken: 0,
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
        self.cycle = view.cycle;
        if self.mode == PlayMode::PlayOn {
            self.scouting.watch(view, self.team, self.side);
        }
        self.saw_line_up |= self.is_lining_up();
        let (playbook, mut activation) = (Arc::clone(&self.playbook), self.activation.clone());
        let chosen = activation.decide(&playbook.coach, &mut self.standing()).to_vec();
        self.activation = activation;
        self.extra_time_called &= self.is_lining_up();
        let deeds = || chosen.iter().map(|module| Coaching::deed(&playbook.coach, *module));
        let wish = Coaching::advice(&playbook.coach).position(|module| chosen.contains(&module));
        if wish != self.scouting.advice.wish || deeds().any(|deed| matches!(deed, Deed::Report)) {
            self.speak(wish);
        }
        for deed in deeds().filter(|_| self.limits.subs_max > 0).collect::<Vec<_>>() {
            match deed {
                Deed::PickTypes(taste) if self.is_lining_up() => {
                    self.taste = taste;
                    self.line_up(&present);
                }
                // Only a coach that was there from the start knows which types have been used.
                Deed::Substitute(is_meant, at_any_loss)
                    if self.saw_line_up
                        && !self.is_lining_up()
                        && self.mode != PlayMode::PlayOn =>
                {
                    self.has_rested_players |= self.fresh_legs_are_due();
                    present.retain(|unum| is_meant(playbook.formation.role(*unum)));
                    let most_loss = if at_any_loss {
                        f64::INFINITY
                    } else {
                        playbook.tuning.coach.substitute_loss
                    };
                    self.bring_on_fresh_legs(present.clone(), most_loss);
                }
                _ => {}
            }
        }
    }

    fn standing(&self) -> Standing<'_> {
        let silent_cycles = self.cycle.saturating_sub(self.spoke_at);
        Standing {
            lead: f64::from(self.score[0]) - f64::from(self.score[1]),
            time_used: self.time_used(),
            scouting: &self.scouting,
            is_lining_up: self.is_lining_up(),
            is_stoppage: self.mode != PlayMode::PlayOn,
            extra_time_called: self.extra_time_called,
            substitutions_left: self.substitutions_left(),
            substitution_is_due: self.fresh_legs_are_due(),
            report_is_due: (1..=silent_cycles).contains(&self.playbook.tuning.coach.advice_cycles),
        }
    }

    fn is_lining_up(&self) -> bool {
        self.cycle == 0 && !self.kicked_off
    }

    /// The server lets a coach speak freely only while the ball is out of play, and only so often.
    fn speak(&mut self, wish: Option<usize>) {
        let has_words =
            u32::try_from(self.server.say_coach_cnt_max).map_or(true, |most| self.spoken < most);
        if has_words && !matches!(self.mode, PlayMode::PlayOn | PlayMode::TimeOver) {
            (self.spoke_at, self.scouting.advice.wish) = (self.cycle, wish);
            self.spoken += 1;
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

    fn time_used(&self) -> Option<f64> {
        let halves = f64::from(self.server.nr_normal_halfs.max(1));
        Some(f64::from(self.cycle) / (f64::from(self.server.half_cycles()?) * halves))
    }

    fn fresh_legs_are_due(&self) -> bool {
        let share = self.playbook.tuning.coach.substitute_time;
        let is_late = self.time_used().is_some_and(|used| (share..1.0).contains(&used));
        share > 0.0 && is_late && !self.has_rested_players
    }

    fn substitutions_left(&self) -> usize {
        usize::try_from(self.limits.subs_max).unwrap_or(0).saturating_sub(self.retired.len())
    }

    /// A substitute starts with full stamina. It replaces one of those who have run most, unless
    /// its type suits the role worse by more than `most_loss`.
    fn bring_on_fresh_legs(&mut self, mut present: Vec<Unum>, most_loss: f64) {
        let run = |unum: &Unum| self.places[usize::from(*unum) - 1].metres_run;
        present.sort_by(|a, b| run(b).total_cmp(&run(a)));
        for unum in present.into_iter().take(self.substitutions_left()) {
            let Some(player_type) = self.best_type(unum, &self.used_types()) else { return };
            let role = self.playbook.formation.role(unum);
            let rate = |id: i32| {
                self.types
                    .iter()
                    .find(|it| it.id == id)
                    .map(|it| suitability(&self.server, it, role, self.taste))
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
        let rated = free.map(|kind| (suitability(&self.server, kind, role, self.taste), kind.id));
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
                &RefereeCall::Goal { side, score } => {
                    self.score[usize::from(side != self.side)] = score
                }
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
        self.activation = Activation::new(&self.playbook.coach);
        Ok(())
    }
}
