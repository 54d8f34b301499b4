//! The players of one team, tracked through unseen cycles.
//!
//! There is one track per shirt. A sighting without a number continues the track that it fits best,
//! and when a number shows that the guess was wrong, two tracks swap shirts.

use reasm_base::bits::{mask, ones};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{ActionMark, TEAM_SIZE, Unum};

use super::rules::Rules;
use super::sight::{Cone, Located};
use super::{Me, NEVER};

/// A player unseen for longer may be anywhere.
pub const FORGOTTEN_STEPS: u32 = 40;
/// How far a player strays from its track in a step, as a standard deviation.
const STRAY_M: f64 = 0.6;
/// The error of a teammate's report.
const HEARD_VARIANCE: f64 = 0.5 * 0.5;
/// A track takes a sighting up to this many standard errors beyond where it could have run.
const MATCH_SIGMAS: f64 = 2.5;
/// A body direction older than this says nothing.
const BODY_STEPS: u32 = 2;

/// The belief about one other player.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub unum: Unum,
    pub position: Point,
    pub velocity: Vector,
    /// Steps since it was seen or reported.
    pub age: u32,
    /// Steps since its number was read or reported.
    pub unum_age: u32,
    pub goalie: bool,
    /// `None` once it has been substituted by a type that we are not told.
    pub player_type: Option<i32>,
    /// Steps for which a tackle still keeps it on the ground, at least.
    pub down_steps: u32,
    heading: Vector,
    body_age: u32,
    variance: f64,
    sent_off: bool,
}

impl Track {
    #[inline]
    fn is_known(&self) -> bool {
        (self.age <= FORGOTTEN_STEPS) & !self.sent_off
    }

    /// A unit vector along its body, if that was seen lately.
    #[inline]
    pub fn heading(&self) -> Option<Vector> {
        (self.body_age <= BODY_STEPS).then_some(self.heading)
    }

    /// The same player at another place, some steps on, where its facing is no longer known.
    #[inline]
    pub fn moved(self, position: Point, velocity: Vector, steps: u32) -> Self {
        let (body_age, down_steps) =
            (self.body_age.saturating_add(steps), self.down_steps.saturating_sub(steps));
        Self { position, velocity, body_age, down_steps, ..self }
    }

    /// The observer itself.
    pub fn of_self(me: &Me, unum: Unum, goalie: bool) -> Self {
        Self {
            unum,
            position: me.position,
            velocity: me.velocity,
            age: 0,
            unum_age: 0,
            goalie,
            player_type: Some(me.player_type),
            down_steps: me.down_steps(),
            heading: Vector::polar(1.0, me.body),
            body_age: 0,
            variance: 0.0,
            sent_off: false,
        }
    }

    /// The standard error of the position when it was last seen.
    pub fn error_m(&self) -> f64 {
        self.variance.sqrt()
    }

    /// Whether its tackle was first seen in this step or the one before.
    pub(super) fn has_just_tackled(&self, rules: &Rules) -> bool {
        self.down_steps > 0 && self.down_steps + 1 >= steps_down_after_tackle(rules)
    }

    /// False for most sightings that do not fit, and for none that does. It takes no square root.
    #[inline]
    fn may_fit(&self, rules: &Rules, position: Point, variance: f64) -> bool {
        let run = f64::from(self.age) * rules.server.player_speed_max;
        let square_error = MATCH_SIGMAS * MATCH_SIGMAS * (variance + self.variance);
        (position - self.position).square_length() <= 2.0 * (run * run + square_error)
    }

    /// How badly a sighting fits, in metres; `None` if the player cannot have got there.
    fn misfit(&self, rules: &Rules, position: Point, variance: f64) -> Option<f64> {
        let run = f64::from(self.age) * rules.server.player_speed_max;
        let gap = self.position.distance_to(position);
        let possible =
            self.is_known() && gap <= run + MATCH_SIGMAS * (variance + self.variance).sqrt();
        possible.then_some(gap + STRAY_M * f64::from(self.age).sqrt())
    }
}

/// One player in a look.
#[derive(Clone, Copy, Debug)]
pub struct PlayerSighting {
    pub at: Located,
    pub unum: Option<Unum>,
    pub goalie: bool,
    pub body: Option<Angle>,
    pub mark: Option<ActionMark>,
}

#[derive(Clone, Debug)]
pub struct Squad {
    tracks: [Track; TEAM_SIZE],
    /// The observer's own track, which stays unused.
    own: Option<usize>,
}

/// A tackle is first seen a step after it is made, and often a step later still.
fn steps_down_after_tackle(rules: &Rules) -> u32 {
    rules.server.tackle_cycles.saturating_sub(2).max(0) as u32
}

fn slot(unum: Unum) -> Option<usize> {
    usize::from(unum).checked_sub(1).filter(|slot| *slot < TEAM_SIZE)
}

impl Squad {
    pub(super) fn new(own: Option<Unum>) -> Self {
        let track = |slot| Track {
            unum: slot as Unum + 1,
            position: Point::origin(),
            velocity: Vector::zero(),
            age: NEVER,
            unum_age: NEVER,
            goalie: false,
            player_type: Some(0),
            down_steps: 0,
            heading: Vector::zero(),
            body_age: NEVER,
            variance: 0.0,
            sent_off: false,
        };
        Self { tracks: std::array::from_fn(track), own: own.and_then(slot) }
    }

    /// The players whose place is known.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Track> + Clone {
        self.tracks.iter().filter(|track| track.is_known())
    }

    pub fn get(&self, unum: Unum) -> Option<&Track> {
        Some(&self.tracks[slot(unum)?]).filter(|track| track.is_known())
    }

    pub fn goalie(&self) -> Option<&Track> {
        self.iter().find(|track| track.goalie)
    }

    /// The place of the player who is nearest to a place.
    pub fn nearest_to(&self, place: Point) -> Option<Point> {
        let places = self.iter().map(|track| (track.position, track.position.distance_to(place)));
        places.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(nearest, _)| nearest)
    }

    /// How far the nearest player is from a place.
    pub fn distance_to(&self, place: Point) -> Option<f64> {
        let squares = self.iter().map(|track| (track.position - place).square_length());
        squares.reduce(|a, b| if a < b { a } else { b }).map(f64::sqrt)
    }

    /// A bit for each slot whose track passes a test.
    #[inline]
    fn slots(&self, test: impl Fn(&Track) -> bool) -> u64 {
        mask(self.tracks.iter().map(test))
    }

    /// Those of some slots whose track a sighting may fit.
    #[inline]
    fn near(&self, rules: &Rules, among: u64, position: Point, variance: f64) -> u64 {
        let may_fit = |slot: usize| self.tracks[slot].may_fit(rules, position, variance);
        ones(among).fold(0, |near, slot| near | u64::from(may_fit(slot)) << slot)
    }

    /// Those of some slots whose track a sighting fits, each with how badly.
    fn fits(
        &self,
        rules: &Rules,
        among: u64,
        position: Point,
        variance: f64,
    ) -> impl Iterator<Item = (usize, f64)> {
        let near = self.near(rules, among, position, variance);
        ones(near).filter_map(move |slot| {
            Some((slot, self.tracks[slot].misfit(rules, position, variance)?))
        })
    }

    pub fn is_sent_off(&self, unum: Unum) -> bool {
        slot(unum).is_some_and(|slot| self.tracks[slot].sent_off)
    }

    pub(super) fn substitute(&mut self, unum: Unum, player_type: Option<i32>) {
        if let Some(slot) = slot(unum) {
            self.tracks[slot].player_type = player_type;
        }
    }

    pub(super) fn send_off(&mut self, unum: Unum) {
        if let Some(slot) = slot(unum) {
            self.tracks[slot].sent_off = true;
        }
    }

    pub(super) fn name_goalie(&mut self, unum: Unum) {
        for track in &mut self.tracks {
            track.goalie = track.unum == unum;
        }
    }

    pub(super) fn step(&mut self, rules: &Rules, run_memory: f64) {
        let decay = rules.server.player_decay;
        // A steady runner's dash makes up for what it has lost to decay.
        let dash_share = if decay > 0.0 { run_memory * (1.0 - decay) / decay } else { 0.0 };
        for track in &mut self.tracks {
            track.velocity *= 1.0 + if track.down_steps == 0 { dash_share } else { 0.0 };
            track.position += track.velocity;
            track.velocity *= decay;
            track.down_steps = track.down_steps.saturating_sub(1);
            for age in [&mut track.age, &mut track.unum_age, &mut track.body_age] {
                *age = age.saturating_add(1);
            }
        }
    }

    /// Forgets all places, as the players have been moved.
    pub(super) fn forget(&mut self) {
        for track in &mut self.tracks {
            (track.age, track.unum_age) = (NEVER, NEVER);
        }
    }

    /// Takes in this team's players of one look.
    pub(super) fn see(&mut self, rules: &Rules, sightings: &[PlayerSighting]) {
        // A bit for each slot that this look has not filled yet.
        let mut free = self.own.map_or(u64::MAX, |own| !(1 << own));
        let numbered = mask(sightings.iter().map(|sighting| sighting.unum.is_some()));
        for sighting in ones(numbered).map(|index| &sightings[index]) {
            if let Some(slot) = sighting.unum.and_then(slot).filter(|slot| free >> slot & 1 == 1) {
                let Located { position, range, .. } = sighting.at;
                self.hand_shirt_over(rules, slot, position, range.variance, free);
                self.update(rules, slot, sighting);
                free &= !(1 << slot);
            }
        }
        let mut unplaced = !numbered & ((1 << sightings.len().min(TEAM_SIZE)) - 1);
        let mut pairs = arrayvec::ArrayVec::<(f64, u8, u8), { TEAM_SIZE * TEAM_SIZE }>::new();
        let known = self.slots(Track::is_known);
        for index in ones(unplaced) {
            let at = &sightings[index].at;
            for (slot, misfit) in self.fits(rules, free & known, at.position, at.range.variance) {
                pairs.push((misfit, index as u8, slot as u8));
            }
        }
        // The best fits first, so that a stale track does not take a fresh one's sighting.
        while let Some(&(_, index, slot)) = pairs.iter().min_by_key(|pair| pair.0.to_bits()) {
            self.update(rules, slot.into(), &sightings[usize::from(index)]);
            (unplaced, free) = (unplaced & !(1 << index), free & !(1 << slot));
            let mut kept = 0;
            for place in 0..pairs.len() {
                pairs[kept] = pairs[place];
                kept += usize::from((pairs[kept].1 != index) & (pairs[kept].2 != slot));
            }
            pairs.truncate(kept);
        }
        for sighting in ones(unplaced).map(|index| &sightings[index]) {
            let stalest = ones(free & self.slots(|track| !track.sent_off))
                .max_by_key(|slot| (self.tracks[*slot].age, !self.tracks[*slot].goalie));
            if let Some(slot) = stalest {
                (self.tracks[slot].age, self.tracks[slot].unum_age) = (NEVER, NEVER);
                self.update(rules, slot, sighting);
                free &= !(1 << slot);
            }
        }
    }

    /// If a track whose number was only guessed fits this shirt's sighting better, the two swap.
    fn hand_shirt_over(
        &mut self,
        rules: &Rules,
        shirt: usize,
        position: Point,
        variance: f64,
        free: u64,
    ) {
        let guessed = free & !(1 << shirt) & self.slots(|track| track.unum_age > track.age);
        let rivals = self.near(rules, guessed, position, variance);
        if rivals == 0 {
            return;
        }
        let fits = self.fits(rules, rivals | 1 << shirt, position, variance);
        if let Some((other, _)) =
            fits.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(slot, _)| *slot != shirt)
        {
            let (a, b) = (self.tracks[shirt], self.tracks[other]);
            let dressed = |body: Track, shirt: Track| Track {
                unum: shirt.unum,
                goalie: shirt.goalie,
                player_type: shirt.player_type,
                sent_off: shirt.sent_off,
                unum_age: NEVER,
                ..body
            };
            (self.tracks[shirt], self.tracks[other]) = (dressed(b, a), dressed(a, b));
        }
    }

    fn update(&mut self, rules: &Rules, slot: usize, sighting: &PlayerSighting) {
        let (track, at) = (&mut self.tracks[slot], &sighting.at);
        let (mut position, mut variance) = (at.position, at.range.variance);
        if track.is_known() {
            // The direction is sharp and the distance coarse, so only the distance is blended.
            let stray = STRAY_M * f64::from(track.age.max(1));
            let trust = variance / (variance + track.variance + stray * stray);
            let half_interval = (3.0 * variance).sqrt();
            position += at.ray
                * ((track.position - position).dot(at.ray) * trust)
                    .clamp(-half_interval, half_interval);
            variance *= 1.0 - trust;
        }
        let top_speed = rules.server.player_speed_max * rules.server.player_decay;
        track.velocity = at
            .velocity
            .map_or(Vector::zero(), |(velocity, _)| velocity.with_max_length(top_speed.abs()));
        (track.position, track.variance, track.age) = (position, variance, 0);
        if let Some(body) = sighting.body {
            (track.heading, track.body_age) = (Vector::polar(1.0, body), 0);
        }
        if sighting.unum.is_some() {
            (track.unum_age, track.goalie) = (0, sighting.goalie);
        }
        track.down_steps = match sighting.mark {
            Some(ActionMark::Tackling) if track.down_steps > 0 => track.down_steps,
            Some(ActionMark::Tackling) => steps_down_after_tackle(rules),
            _ => 0,
        };
    }

    /// The unseen track that best fits a player felt behind the back, and how badly.
    pub(super) fn best_fit(&self, rules: &Rules, at: &Located) -> Option<(Unum, f64)> {
        let fits = self.fits(
            rules,
            self.slots(|track| (track.age > 0) & track.is_known()),
            at.position,
            at.range.variance,
        );
        fits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, fit)| (self.tracks[slot].unum, fit))
    }

    /// Moves a track to a player who is sensed outside the view cone. If no track fits that
    /// player, the one that has gone unseen longest is moved.
    pub(super) fn feel(&mut self, unum: Option<Unum>, at: &Located) {
        let field_players = (0..TEAM_SIZE).filter(|slot| !self.tracks[*slot].goalie);
        let stalest = || field_players.max_by_key(|slot| self.tracks[*slot].age);
        let Some(slot) = unum.and_then(slot).or_else(stalest) else { return };
        let track = &mut self.tracks[slot];
        (track.position, track.variance, track.age) = (at.position, at.range.variance, 0);
    }

    /// A player who should have shown in a look has left the cone by the shortest way, or is lost.
    pub(super) fn drop_ghosts(&mut self, rules: &Rules, cone: &Cone) {
        let is_ghost =
            |track: &Track| (track.age > 0) & track.is_known() & cone.may_hold(track.position);
        for slot in ones(self.slots(is_ghost)) {
            let track = &mut self.tracks[slot];
            if let Some(way) = cone.way_out(track.position) {
                let run = f64::from(track.age) * rules.server.player_speed_max
                    + MATCH_SIGMAS * track.error_m();
                if way.length() <= run {
                    track.position += way;
                } else {
                    track.age = NEVER;
                }
            }
        }
    }

    /// Takes in a teammate's report of where a player was one step ago.
    pub(super) fn hear(&mut self, rules: &Rules, unum: Unum, position: Point) {
        let Some(slot) = slot(unum).filter(|slot| Some(*slot) != self.own) else { return };
        self.hand_shirt_over(rules, slot, position, HEARD_VARIANCE, u64::MAX);
        let track = &mut self.tracks[slot];
        track.unum_age = track.unum_age.min(1);
        if track.age > 1 || (track.age == 1 && track.variance > HEARD_VARIANCE) {
            (track.position, track.variance, track.age) = (position, HEARD_VARIANCE, 1);
        }
    }
}
