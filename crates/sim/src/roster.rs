//! Who takes part: joining, leaving, player types and substitutions.

use reasm_base::geometry::Angle;
use reasm_rules::protocol::{Card, Command, Message, PlayMode, Side, TeamName, Unum};

use super::field::count;
use super::referee::Periods;
use super::simulator::{STAFF, Staff};
use super::{Client, Outbox, Player, PlayerId, Refusal, Simulator};

/// From this protocol on, players see in step with the cycles and have a focus point.
const MODERN_PROTOCOL: f64 = 18.0;
const NO_SUCH_TYPE: Refusal = Refusal::Error("out_of_range_player_type");

impl Simulator {
    /// Gives a new player the next number of its team. [`welcome`](Self::welcome) then answers it.
    pub fn join(
        &mut self,
        team: TeamName,
        version: f64,
        goalie: bool,
    ) -> Result<PlayerId, Refusal> {
        let field = &mut self.play.field;
        let free = || Side::BOTH.into_iter().find(|side| field.squads[side.index()].name.is_none());
        let side = field.side_named(&team).or_else(free).ok_or(Refusal::Error("no_more_team"))?;
        let has_goalie = field.players.iter().any(|player| player.side() == side && player.goalie);
        let bench = &mut self.benches[side.index()];
        let id = PlayerId::new(side, bench.joined as Unum + 1)
            .filter(|_| !(goalie && has_goalie))
            .ok_or(Refusal::Error("no_more_player_or_goalie_or_illegal_client_version"))?;
        bench.joined += 1;
        field.squads[side.index()].name = Some(team);
        let player = &mut field[id];
        (player.on_pitch, player.goalie) = (true, goalie);
        if side == Side::Right {
            // The server faces a new player toward the other goal, and forgets it at the next step.
            (player.body, player.pending.body) = (Angle::HALF_TURN, Some(Angle::ZERO));
        }
        self.senses.eyes[id.index()].modern = version >= MODERN_PROTOCOL;
        Ok(id)
    }

    /// Gives a place back to a player. [`welcome_back`](Self::welcome_back) then answers it.
    pub fn rejoin(&mut self, team: &str, unum: Unum) -> Result<PlayerId, Refusal> {
        if self.field().mode == PlayMode::PlayOn {
            return Err(Refusal::Error("cannot_reconnect_while_playon"));
        }
        let id = self.field().side_named(team).and_then(|side| PlayerId::new(side, unum));
        let id =
            id.filter(|&id| self.has_joined(id)).ok_or(Refusal::Error("no_such_team_or_player"))?;
        if self.field()[id].card == Some(Card::Red) {
            return Err(Refusal::Error("red_carded_player"));
        }
        self.play.field[id].on_pitch = true;
        Ok(id)
    }

    /// Admits a team's coach. [`welcome`](Self::welcome) then answers it.
    pub fn join_coach(&mut self, team: &str) -> Result<Side, Refusal> {
        let side = self.field().side_named(team).ok_or(Refusal::Error("no_such_team"))?;
        let seat = &mut self.staff[side.index()];
        if seat.is_some() {
            return Err(Refusal::Error("already_have_coach"));
        }
        *seat = Some(Staff { eye: false, ear: true });
        Ok(side)
    }

    /// Whether the rules let a trainer join, and a monitor act as one.
    pub fn allows_trainer(&self) -> bool {
        self.rules.server.coach || self.rules.server.coach_w_referee
    }

    /// Admits the trainer. [`welcome`](Self::welcome) then answers it.
    pub fn join_trainer(&mut self) -> Result<(), Refusal> {
        if !self.allows_trainer() {
            return Err(Refusal::Error("connected_offline_coach_without_coach_mode"));
        }
        match self.seat(Client::Trainer) {
            Some(seat @ None) => *seat = Some(Staff { eye: false, ear: false }),
            _ => return Err(Refusal::Error("already_have_offline_coach")),
        }
        Ok(())
    }

    pub fn leave(&mut self, client: Client) {
        if let Client::Player(id) = client {
            self.play.field.send_away(id);
        } else if let Some(seat) = self.seat(client) {
            *seat = None;
        }
    }

    /// Sends a newcomer its `init`, the parameters, the player types and the substitutions so far.
    pub fn welcome(&mut self, client: Client, out: &mut impl Outbox) {
        match client {
            Client::Player(id) => {
                let mode = self.field().mode;
                out.send(client, &Message::Init { side: id.side(), unum: id.unum(), mode });
            }
            Client::Coach(side) => out.send(client, &Message::CoachInit { side }),
            Client::Trainer => out.send(client, &Message::TrainerInit),
        }
        self.brief(client, out);
        if let Client::Player(id) = client
            && self.senses.eyes[id.index()].modern
        {
            self.command(id, &Command::SynchSee, out);
        }
    }

    pub fn welcome_back(&self, id: PlayerId, out: &mut impl Outbox) {
        let client = Client::Player(id);
        out.send(client, &Message::Reconnect { side: id.side(), mode: self.field().mode });
        self.brief(client, out);
    }

    /// The messages that tell a client or a monitor the rules and the player types.
    pub fn parameter_messages(&self) -> impl Iterator<Item = Message> {
        let server = Message::ServerParams(self.rules.server.clone().into());
        let player = Message::PlayerParams(self.rules.player.clone().into());
        let types = self.types.iter().map(|kind| Message::PlayerType(kind.clone().into()));
        [server, player].into_iter().chain(types)
    }

    fn brief(&self, client: Client, out: &mut impl Outbox) {
        self.parameter_messages().for_each(|message| out.send(client, &message));
        for player in self.field().players.iter().filter(|player| player.kind.id != 0) {
            self.tell_type(client, player.id, out);
        }
        if let Client::Coach(_) = client {
            for player in self.field().active().filter(|player| player.clang_versions != (0, 0)) {
                self.tell_clang_versions(client, player.id, out);
            }
        }
    }

    pub(super) fn tell_clang_versions(&self, coach: Client, id: PlayerId, out: &mut impl Outbox) {
        let team = self.field().squads[id.side().index()].name.unwrap_or_default();
        let Player { goalie, clang_versions: (min_version, max_version), .. } = self.field()[id];
        let unum = id.unum();
        out.send(coach, &Message::ClangVersions { team, unum, goalie, min_version, max_version });
    }

    pub(super) fn has_joined(&self, id: PlayerId) -> bool {
        usize::from(id.unum()) <= self.benches[id.side().index()].joined
    }

    pub(super) fn seat(&mut self, client: Client) -> Option<&mut Option<Staff>> {
        Some(&mut self.staff[STAFF.iter().position(|&owner| owner == client)?])
    }

    /// A coach's `change_player_type`, within the limits on substitutions.
    pub(super) fn substitute(
        &mut self,
        side: Side,
        unum: Unum,
        kind: i32,
        out: &mut impl Outbox,
    ) -> Result<(), Refusal> {
        let (field, limits) = (self.field(), &self.rules.player);
        let bench = &self.benches[side.index()];
        let unlimited = kind == 0 && limits.allow_mult_default_type;
        let exhausted = |times: usize| !unlimited && times >= count(limits.pt_max) as usize;
        let others = (1..).zip(bench.given).filter(|&(n, given)| n != unum && given == Some(kind));
        let played_out = field.clock.cycle >= Periods::of(&field.server).full_time();
        let sent_off = |id: PlayerId| field[id].card == Some(Card::Red);
        let warning = if field.mode == PlayMode::PlayOn {
            "cannot_sub_while_playon"
        } else if field.server.half_time >= 0 && played_out {
            "cannot_sub_while_penalty_shootouts"
        } else if bench.substitutions >= count(limits.subs_max) {
            "no_subs_left"
        } else if !(0..limits.player_types).contains(&kind) {
            return Err(NO_SUCH_TYPE);
        } else if exhausted(bench.used.iter().filter(|&&used| used == kind).count()) {
            "no_left_of_that_type"
        } else if sent_off(self.member(side, unum)?) {
            "no_such_player"
        } else if exhausted(others.count()) {
            "max_of_that_type_on_field"
        } else {
            return self.change_player_type(side, unum, kind, out);
        };
        Err(Refusal::Warning(warning))
    }

    /// The trainer's `change_player_type`, which no limit binds.
    pub fn change_player_type(
        &mut self,
        side: Side,
        unum: Unum,
        kind: i32,
        out: &mut impl Outbox,
    ) -> Result<(), Refusal> {
        let body = usize::try_from(kind).ok().and_then(|index| self.types.get(index));
        let body = body.ok_or(NO_SUCH_TYPE)?.clone();
        let id = self.member(side, unum)?;
        self.play.bring_on(id, body);
        let bench = &mut self.benches[side.index()];
        bench.given[usize::from(unum) - 1] = Some(kind);
        if self.play.field.clock.cycle > 0 {
            bench.substitutions += 1;
            bench.used.push(kind);
        }
        self.announce_type(id, out);
        Ok(())
    }

    /// Puts a player in goal for a team that has lost its goalie.
    pub(super) fn make_goalie(
        &mut self,
        side: Side,
        unum: Unum,
        out: &mut impl Outbox,
    ) -> Result<(), Refusal> {
        match self.field().mode {
            PlayMode::PlayOn => return Err(Refusal::Warning("cannot_change_goalie_while_playon")),
            PlayMode::PenaltyReady(_) | PlayMode::PenaltyTaken(_) => {
                return Err(Refusal::Warning("cannot_change_goalie_while_penalty_taken"));
            }
            _ => {}
        }
        if self.field().team(side).any(|player| player.goalie) {
            return Err(Refusal::Error("goalie_already_exists"));
        }
        let id = self.member(side, unum)?;
        if !self.field()[id].on_pitch {
            return Err(Refusal::Warning("no_such_player"));
        }
        self.play.field[id].goalie = true;
        let message = Message::NewGoalie { side, unum };
        self.teams().for_each(|client| out.send(client, &message));
        out.tell_monitors(self.field().clock.cycle, format_args!("{message}"));
        Ok(())
    }

    /// At the first kick-off, gives the lowest free types to those without one, the goalie first.
    pub(super) fn assign_missing_types(&mut self, out: &mut impl Outbox) {
        let (server, limits) = (&self.rules.server, &self.rules.player);
        let no_halves = server.nr_normal_halfs == 0 && server.nr_extra_halfs == 0;
        let most = count(limits.pt_max) as usize;
        if !limits.allow_mult_default_type && !no_halves {
            let mut ids: Vec<_> = PlayerId::all().filter(|&id| self.has_joined(id)).collect();
            ids.sort_by_key(|&id| (id.side(), !self.field()[id].goalie));
            ids.into_iter().for_each(|id| self.assign_free_type(id, most, out));
        }
        for bench in &mut self.benches {
            bench.used = bench.given.into_iter().flatten().collect();
        }
    }

    fn assign_free_type(&mut self, id: PlayerId, most: usize, out: &mut impl Outbox) {
        let (given, place) =
            (&mut self.benches[id.side().index()].given, usize::from(id.unum()) - 1);
        let wearers = |kind: i32| given.iter().filter(|&&given| given == Some(kind)).count();
        if given[place].is_some_and(|kind| wearers(kind) <= most) {
            return;
        }
        let Some(free) = self.types.iter().find(|kind| wearers(kind.id) < most) else { return };
        given[place] = Some(free.id);
        if self.play.field[id].kind.id != free.id {
            self.play.bring_on(id, free.clone());
            self.announce_type(id, out);
        }
    }

    fn member(&self, side: Side, unum: Unum) -> Result<PlayerId, Refusal> {
        PlayerId::new(side, unum)
            .filter(|&id| self.has_joined(id))
            .ok_or(Refusal::Warning("no_such_player"))
    }

    /// The players and coaches of both teams.
    fn teams(&self) -> impl Iterator<Item = Client> {
        let coaches = self.staff_with(|_| true).filter(|&client| client != Client::Trainer);
        self.field().active().map(|player| Client::Player(player.id)).chain(coaches)
    }

    fn announce_type(&self, id: PlayerId, out: &mut impl Outbox) {
        self.teams().for_each(|client| self.tell_type(client, id, out));
        let (side, unum, kind) = (id.side(), id.unum(), self.field()[id].kind.id);
        let cycle = self.field().clock.cycle;
        out.tell_monitors(cycle, format_args!("(change_player_type {side} {unum} {kind})"));
    }

    /// Only its own team learns which type a player has become.
    fn tell_type(&self, client: Client, id: PlayerId, out: &mut impl Outbox) {
        let side = match client {
            Client::Player(listener) => listener.side(),
            Client::Coach(side) => side,
            Client::Trainer => return,
        };
        let player_type = (side == id.side()).then_some(self.field()[id].kind.id);
        out.send(client, &Message::ChangePlayerType { unum: id.unum(), player_type });
    }
}
