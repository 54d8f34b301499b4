//! A belief as a small value that can be stepped: the ball, and everybody's likeliest place.
//!
//! One fitted model says where a player has gone while unseen, and where it goes while a kick rolls.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::{FIELD, HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use crate::belief::{Party, Track, World};
use crate::models::{Models, Moving, Subject};

/// The model's outputs are in these units.
pub const MOVEMENT_UNIT_M: f64 = 4.0;
/// The usual sizes of its cues.
const NEAR_M: f64 = 8.0;
const FAR_M: f64 = 20.0;
const STEPS: f64 = 8.0;
/// A prediction over so many cycles adds as much doubt as one step unseen.
const CYCLES_PER_AGE: u32 = 4;
/// Without a model, a player is taken to run at a kick's target with this speed, in metres per cycle.
const CLOSING_SPEED: f64 = 0.25;

pub type Team = ArrayVec<Track, TEAM_SIZE>;

#[derive(Clone, Debug)]
pub struct State {
    pub ball: Point,
    pub ball_velocity: Vector,
    /// Whose turn it is: the believer, and after a pass its receiver.
    pub player: Track,
    pub teammates: Team,
    pub opponents: Team,
    /// Since the belief.
    pub cycles: u32,
    pub is_restart: bool,
}

/// What all the players' movements over some cycles have in common.
pub struct Motion<'a> {
    state: &'a State,
    target: Point,
    cycles: u32,
    /// For us and for them: the least distance to the target, and the x of the hindmost field player.
    nearest_m: [f64; 2],
    lines_x: [f64; 2],
}

impl State {
    /// With everybody where they were believed, which for an unseen player is where it ran on to.
    pub fn believed(world: &World) -> Self {
        Self {
            ball: world.ball.position(),
            ball_velocity: world.ball.velocity(),
            player: Track::of_self(&world.me, world.identity.unum, world.identity.goalie),
            teammates: world.teammates.iter().copied().collect(),
            opponents: world.opponents.iter().copied().collect(),
            cycles: 0,
            is_restart: world.game.restart().is_some(),
        }
    }

    /// With the unseen players where they have most likely gone.
    pub fn of(world: &World, models: &Models) -> Self {
        let believed = Self::believed(world);
        if models.of(Subject::Movement).is_none() {
            return believed;
        }
        let (motion, mut state) = (believed.motion(believed.ball, 0), believed.clone());
        for (party, track) in state.others_mut().filter(|(_, track)| track.age > 0) {
            track.position = motion.place_of(party, track, models);
        }
        state
    }

    /// The state when a kick has arrived: its receiver has the ball at its feet, and everybody has moved.
    pub fn after(
        &self,
        world: &World,
        models: &Models,
        receiver: Unum,
        target: Point,
        cycles: u32,
    ) -> Self {
        let mut next = self.clone();
        if let Some(track) = next.teammates.iter_mut().find(|track| track.unum == receiver) {
            std::mem::swap(track, &mut next.player);
        }
        let (motion, decay) = (self.motion(target, cycles), world.rules.server.player_decay);
        let moved = |track: &Track, place: Point| {
            track.moved(
                place,
                (place - track.position) * (decay / f64::from(cycles.max(1))),
                cycles,
            )
        };
        for (party, track) in next.others_mut() {
            // What is unseen of its past is in its place already.
            let age = std::mem::take(&mut track.age);
            *track = moved(track, motion.place_of(party, track, models));
            track.age = age + cycles / CYCLES_PER_AGE;
        }
        next.player = moved(&next.player, target);
        Self {
            ball: target,
            ball_velocity: Vector::zero(),
            cycles: self.cycles + cycles,
            is_restart: false,
            ..next
        }
    }

    pub fn others(&self) -> impl Iterator<Item = (Party, &Track)> {
        let ours = self.teammates.iter().map(|track| (Party::Us, track));
        ours.chain(self.opponents.iter().map(|track| (Party::Them, track)))
    }

    fn others_mut(&mut self) -> impl Iterator<Item = (Party, &mut Track)> {
        let ours = self.teammates.iter_mut().map(|track| (Party::Us, track));
        ours.chain(self.opponents.iter_mut().map(|track| (Party::Them, track)))
    }

    pub fn teammate(&self, unum: Unum) -> Option<&Track> {
        self.teammates.iter().find(|track| track.unum == unum)
    }

    pub fn their_goalie(&self) -> Option<&Track> {
        self.opponents.iter().find(|track| track.goalie)
    }

    /// The movements while the ball goes to a target in so many cycles.
    pub fn motion(&self, target: Point, cycles: u32) -> Motion<'_> {
        let (mut squares, mut lines_x) = ([f64::MAX; 2], [0.0_f64; 2]);
        for (party, track) in self.others().chain([(Party::Us, &self.player)]) {
            let (square, line_x) = (&mut squares[party as usize], &mut lines_x[party as usize]);
            *square = square.min((track.position - target).square_length());
            if !track.goalie {
                let x = track.position.x;
                *line_x = if party == Party::Us { line_x.min(x) } else { line_x.max(x) };
            }
        }
        Motion { state: self, target, cycles, nearest_m: squares.map(f64::sqrt), lines_x }
    }
}

impl Motion<'_> {
    /// The model sees every player as if on the half of the pitch with y ≥ 0. This turns a way there and back.
    pub fn mirrored(track: &Track, way: Vector) -> Vector {
        Vector::new(way.x, way.y * 1.0_f64.copysign(track.position.y))
    }

    pub fn cues(&self, party: Party, track: &Track) -> [f32; Moving::COUNT] {
        let (state, place) = (self.state, track.position);
        let mirrored = |way| Self::mirrored(track, way);
        let (ball, target) = (mirrored(state.ball - place) / FAR_M, mirrored(self.target - place));
        let (rolling, target_m) = (mirrored(state.ball_velocity), target.length());
        let motion = [track.velocity * 2.0, track.heading().unwrap_or_default()];
        Moving {
            ours: f64::from(party == Party::Us),
            goalie: track.goalie.into(),
            age: f64::from(track.age) / STEPS,
            cycles: f64::from(self.cycles) / STEPS,
            x: place.x / HALF_LENGTH,
            y: place.y.abs() / HALF_WIDTH,
            ball_x: ball.x,
            ball_y: ball.y,
            ball_distance: ball.length(),
            ball_vx: rolling.x,
            ball_vy: rolling.y,
            target_x: target.x / NEAR_M,
            target_y: target.y / NEAR_M,
            target_distance: target_m / FAR_M,
            target_lead: (target_m - self.nearest_m[party as usize]) / NEAR_M * 2.0,
            our_lead: (self.nearest_m[1] - self.nearest_m[0]) / NEAR_M,
            to_our_line: (place.x - self.lines_x[0]) / FAR_M,
            to_their_line: (self.lines_x[1] - place.x) / FAR_M,
            restart: state.is_restart.into(),
            down: f64::from(track.down_steps) / STEPS,
            motion: motion.map(|it| mirrored(it).to_array()),
        }
        .numbers()
    }

    fn place_of(&self, party: Party, track: &Track, models: &Models) -> Point {
        let way = match models.ask(Subject::Movement, || self.cues(party, track)) {
            Some([x, y, ..]) => {
                Self::mirrored(track, Vector::new(x.into(), y.into())) * MOVEMENT_UNIT_M
            }
            None => (self.target - track.position)
                .with_max_length(CLOSING_SPEED * f64::from(self.cycles)),
        };
        (track.position + way).clamp(FIELD.min, FIELD.max)
    }
}
