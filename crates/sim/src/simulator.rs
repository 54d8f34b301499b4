//! The simulator as its drivers see it.

use std::sync::Arc;

use reasm_rules::protocol::{
    Command, GlobalView, Heard, Message, PlayMode, PlayerType, RefereeCall, Side, Speech,
    TEAM_SIZE, TeamRef,
};

use super::dice::{Dice, Stream};
use super::field::count;
use super::senses::{Senses, global_view};
use super::{Client, Field, Outbox, Play, Player, PlayerId, Rules, RulesError, player_types};

/// A match. A driver repeats three things: [`open_cycle`](Self::open_cycle), any number of
/// [`command`](Self::command)s as they arrive, and [`step`](Self::step).
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(super) rules: Rules,
    pub(super) types: Vec<PlayerType>,
    pub(super) play: Play,
    pub(super) senses: Senses,
    pub(super) benches: [Bench; 2],
    /// The two coaches, then the trainer, once they have joined.
    pub(super) staff: [Option<Staff>; 3],
    /// What the online coaches have said in this cycle. It is heard as the cycle ends.
    pub(super) advice: Vec<(Side, Speech)>,
    luck: Dice,
    /// The cycles for which `auto_mode` has waited with everybody there, and with somebody missing.
    waited: (u32, u32),
}

/// A coach or the trainer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Staff {
    pub eye: bool,
    pub ear: bool,
}

/// The owners of [`Simulator::staff`]'s places.
pub(super) const STAFF: [Client; 3] =
    [Client::Coach(Side::Left), Client::Coach(Side::Right), Client::Trainer];

impl Simulator {
    /// An empty pitch before kick-off. The same rules, seed and commands give the same match.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, RulesError> {
        rules.check()?;
        let types = player_types::generate(rules, seed);
        let play = Play::new(Arc::new(rules.server.clone()), &types[0], seed);
        Ok(Self {
            rules: rules.clone(),
            senses: Senses::new(&play.field, seed),
            benches: Default::default(),
            staff: [None; 3],
            advice: Vec::new(),
            luck: Dice::new(seed, Stream::Play),
            waited: (0, 0),
            types,
            play,
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn player_types(&self) -> &[PlayerType] {
        &self.types
    }

    #[inline]
    pub fn field(&self) -> &Field {
        &self.play.field
    }

    /// Works out no senses for a player from now on.
    pub fn switch_senses_off(&mut self, id: PlayerId) {
        self.senses.unread[id.index()] = true;
    }

    /// The answer to a coach's `look`.
    pub fn global_view(&self) -> GlobalView {
        global_view(self.field())
    }

    /// Kicks off if `auto_mode` has waited long enough, then sends what starts a cycle:
    /// `sense_body`, `fullstate`, `hear`, `see` and `see_global`. `think` is the driver's to send.
    pub fn open_cycle(&mut self, out: &mut impl Outbox) {
        if self.kick_off_is_due() {
            self.kick_off(out);
        }
        self.senses.open_cycle(&self.play.field, out);
        self.play.clear_marks();
        if self.watchers().next().is_some() {
            let view = Message::SeeGlobal(Box::new(self.global_view()));
            self.watchers().for_each(|client| out.send(client, &view));
        }
    }

    /// The coaches and trainer whose eye is on. Synch mode waits for them as for the players.
    pub fn watchers(&self) -> impl Iterator<Item = Client> {
        self.staff_with(|staff| staff.eye)
    }

    /// Sends `see` to those players of older protocols whose turn it is. To be called four times
    /// in each `send_step`.
    pub fn tick_view_timer(&mut self, out: &mut impl Outbox) {
        self.senses.tick_view_timer(&self.play.field, out);
    }

    /// Ends the cycle. [`field`](Self::field) is then what a game log shows.
    pub fn step(&mut self, out: &mut impl Outbox) {
        self.pass_on_advice(out);
        self.play.step(&mut self.luck);
        self.announce(out);
    }

    /// Takes a player's command. Those about the connection (`init`, `reconnect`, `compression`,
    /// `done`) are the driver's.
    pub fn command(&mut self, id: PlayerId, command: &Command, out: &mut impl Outbox) {
        if !self.field()[id].on_pitch {
            return;
        }
        let answer = match *command {
            Command::Say(ref text) => return self.say(id, text, out),
            Command::SenseBody => return Senses::send_body(self.field(), id, out),
            Command::Bye => return self.leave(Client::Player(id)),
            Command::AttentionTo { team, unum } => {
                let other = self.side_meant(id, team).and_then(|side| PlayerId::new(side, unum));
                if let Some(other) = other.filter(|&other| other != id && self.has_joined(other)) {
                    self.attend(id, Some(other));
                }
                return;
            }
            Command::AttentionOff => return self.attend(id, None),
            Command::Ear { on, team, mode } => {
                match (team, team.and_then(|t| self.side_meant(id, t))) {
                    (Some(TeamRef::Named(name)), None) => {
                        Message::Error(format!("no team with name {name}"))
                    }
                    (_, side) => return self.senses.hearing.set_ear(id, on, side, mode),
                }
            }
            Command::Clang { min_version, max_version } => {
                self.play.field[id].clang_versions = (min_version, max_version);
                if self.staff[id.side().index()].is_some() {
                    self.tell_clang_versions(Client::Coach(id.side()), id, out);
                }
                Message::Ok(format!("clang (ver {min_version} {max_version})"))
            }
            Command::SynchSee => {
                self.play.field[id].synch_see = true;
                Message::Ok("synch_see".to_owned())
            }
            Command::GaussianSee => {
                self.senses.eyes[id.index()].gaussian = true;
                Message::Ok("gaussian_see".to_owned())
            }
            Command::Score => {
                let goals = |side: Side| self.field().score()[side.index()];
                let (ours, theirs) = (goals(id.side()), goals(id.side().other()));
                Message::Score { cycle: self.field().clock.cycle, ours, theirs }
            }
            _ => match self.play.act(id, command, &mut self.luck) {
                Ok(()) => return self.announce(out),
                Err(refusal) => refusal.into(),
            },
        };
        out.send(Client::Player(id), &answer);
    }

    /// Starts the half, if it is waiting to be.
    pub fn kick_off(&mut self, out: &mut impl Outbox) {
        if self.field().mode != PlayMode::BeforeKickOff {
            return;
        }
        if self.field().clock.cycle == 0 && !self.rules.server.keepaway {
            self.assign_missing_types(out);
        }
        self.play.kick_off();
        self.announce(out);
    }

    fn kick_off_is_due(&mut self) -> bool {
        let (field, server) = (&self.play.field, &self.rules.server);
        if !server.auto_mode || field.mode != PlayMode::BeforeKickOff {
            self.waited = (0, 0);
            return false;
        }
        if field.clock.cycle > 0 || field.active().count() == PlayerId::COUNT {
            self.waited.0 += 1;
            self.waited.0 >= count(server.kick_off_wait)
        } else {
            self.waited.1 += 1;
            self.waited.1 >= count(server.connect_wait)
        }
    }

    /// Tells everybody the referee's new calls. A player who is sent off hears them up to its card.
    pub(super) fn announce(&mut self, out: &mut impl Outbox) {
        if !self.play.field.calls.is_empty() {
            self.announce_calls(out);
        }
    }

    #[cold]
    fn announce_calls(&mut self, out: &mut impl Outbox) {
        let mut calls = std::mem::take(&mut self.play.field.calls).into_iter();
        while let Some((at, call)) = calls.next() {
            out.note_call(at, &call);
            if self.rules.server.send_comms {
                out.tell_monitors(at.cycle, format_args!("(referee {call})"));
            }
            let hears = |player: &&Player| {
                let card = RefereeCall::RedCard(player.side(), player.id.unum());
                player.on_pitch || call == card || calls.as_slice().iter().any(|it| it.1 == card)
            };
            let players = self.field().players.iter().filter(hears);
            let players = players.map(|player| Client::Player(player.id));
            let message = Message::Hear { cycle: at.cycle, heard: Heard::Referee(call.clone()) };
            players.chain(self.staff_with(|staff| staff.ear)).for_each(|to| out.send(to, &message));
        }
    }

    pub(super) fn staff_with(&self, wanted: fn(Staff) -> bool) -> impl Iterator<Item = Client> {
        STAFF
            .into_iter()
            .zip(self.staff)
            .filter(move |(_, it)| it.is_some_and(wanted))
            .map(|it| it.0)
    }

    fn say(&mut self, id: PlayerId, text: &str, out: &mut impl Outbox) {
        let field = &mut self.play.field;
        if text.len() > count(field.server.say_msg_size) as usize {
            return;
        }
        field[id].counts.say += 1;
        if self.senses.unread.contains(&false) {
            self.senses.hearing.say(field, id, text);
        }
        if !field.server.send_comms && self.staff.iter().all(Option::is_none) {
            return;
        }
        let team = field.squads[id.side().index()].name.unwrap_or_default();
        let (unum, goalie) = (id.unum(), field[id].goalie);
        if field.server.send_comms {
            out.tell_monitors(field.clock.cycle, format_args!("((player {team} {unum}) {text})"));
        }
        let heard = Heard::Player { team, unum, goalie, text: text.into() };
        let message = Message::Hear { cycle: field.clock.cycle, heard };
        self.staff_with(|staff| staff.ear).for_each(|client| out.send(client, &message));
    }

    fn attend(&mut self, id: PlayerId, to: Option<PlayerId>) {
        let player = &mut self.play.field[id];
        player.attention = to;
        player.counts.attention_to += 1;
    }

    fn side_meant(&self, by: PlayerId, team: TeamRef) -> Option<Side> {
        match team {
            TeamRef::Ours => Some(by.side()),
            TeamRef::Theirs => Some(by.side().other()),
            TeamRef::Side(side) => Some(side),
            TeamRef::Named(name) => self.field().side_named(&name),
        }
    }
}

/// One team's use of its player types.
#[derive(Clone, Debug, Default)]
pub(super) struct Bench {
    pub joined: usize,
    /// The type given to each player. One who was given none plays as type 0 without claiming it.
    pub given: [Option<i32>; TEAM_SIZE],
    /// Every type that has played since the first kick-off, once for each time it was brought on.
    pub used: Vec<i32>,
    pub substitutions: u32,
}
