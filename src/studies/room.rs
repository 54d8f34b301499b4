//! The room of the steering paper's two scenarios. Its figure was not available, so the walls are our own.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Point, Polar, Vector, nearest_on_segment};
use reasm_mind::steering::{Percept, Profile, Steering};

pub const THINGS: [&str; 5] = ["exit", "item", "wall", "agent", "waypoint"];
const EXIT: usize = 0;
const ITEM: usize = 1;
const WALL: usize = 2;
const AGENT: usize = 3;
const WAYPOINT: usize = 4;

const fn wall(x0: f64, y0: f64, x1: f64, y1: f64) -> [Point; 2] {
    [Point::new(x0, y0), Point::new(x1, y1)]
}

const SIZE_M: Vector = Vector::new(40.0, 25.0);
/// The four sides, a screen before each exit, and a partition in the middle.
const WALLS: [[Point; 2]; 7] = [
    wall(0.0, 0.0, SIZE_M.x, 0.0),
    wall(0.0, SIZE_M.y, SIZE_M.x, SIZE_M.y),
    wall(0.0, 0.0, 0.0, SIZE_M.y),
    wall(SIZE_M.x, 0.0, SIZE_M.x, SIZE_M.y),
    wall(10.0, 6.0, 10.0, 13.0),
    wall(30.0, 12.0, 30.0, 19.0),
    wall(16.0, 12.5, 24.0, 12.5),
];
const EXITS: [Point; 2] = [Point::new(2.5, 2.5), Point::new(37.5, 22.5)];
/// An agent has reached an exit or an item from this far, and neither starts nearer to a wall.
const REACH_M: f64 = 1.0;
/// An agent's radius, which is more than a step.
const BODY_M: f64 = 0.25;
const STEP_S: f64 = 0.1;
const STEP_M: f64 = 0.2;
/// A waypoint that has not been reached is given up after this long, on average.
const WAYPOINT_S: f64 = 10.0;

pub const ESCAPERS: usize = 100;
pub const ESCAPE_LIMIT_S: f64 = 60.0;
pub const ITEMS: usize = 200;
const ITEMS_AT_ONCE: usize = 10;
/// The paper gives neither of these.
const COLLECTORS: usize = 10;
pub const COLLECTION_LIMIT_S: f64 = 1200.0;

struct Walker {
    place: Point,
    /// Where it looks for items while it senses none.
    waypoint: Point,
    steering: Steering,
}

struct Room<'a> {
    profile: &'a Profile,
    walkers: Vec<Walker>,
    /// What the walkers seek.
    lures: Vec<Percept>,
    dice: Pcg32,
}

impl<'a> Room<'a> {
    fn new(profile: &'a Profile, walkers: usize, seed: u64) -> Self {
        let mut dice = Pcg32::seed_from_u64(seed);
        let walker = |_| Walker {
            place: free_place(&mut dice),
            waypoint: free_place(&mut dice),
            steering: Steering::default(),
        };
        Self { profile, walkers: (0..walkers).map(walker).collect(), lures: Vec::new(), dice }
    }

    /// Everybody decides on the same picture, and walks at a constant speed.
    fn step(&mut self) {
        let crowd: Vec<_> = self.walkers.iter().map(|it| Percept::at(AGENT, it.place)).collect();
        for (own, Walker { place, waypoint, steering }) in self.walkers.iter_mut().enumerate() {
            if waypoint.distance_to(*place) < REACH_M || self.dice.random_bool(STEP_S / WAYPOINT_S)
            {
                *waypoint = free_place(&mut self.dice);
            }
            let is_lured = self.lures.iter().any(|lure| self.profile.senses(*place, lure));
            let percepts = (self.lures.iter().chain(&crowd).copied())
                .chain(nearest_walls(*place).map(|spot| Percept::at(WALL, spot)))
                .chain((!is_lured).then(|| Percept::at(WAYPOINT, *waypoint)));
            if let Some(heading) = steering.steer(self.profile, *place, percepts) {
                let others = crowd.iter().enumerate().filter(|(other, _)| *other != own);
                let next = *place + heading.direction * STEP_M;
                let next =
                    others.fold(next, |next, (_, other)| apart(next, other.place, 2.0 * BODY_M));
                // No jostle carries an agent through a wall.
                *place = WALLS.iter().fold(
                    *place + (next - *place).with_max_length(STEP_M),
                    |next, [start, end]| {
                        apart(next, nearest_on_segment(*start, *end, next), BODY_M)
                    },
                );
            }
        }
    }
}

/// An agent that walks into something slides along it.
fn apart(place: Point, obstacle: Point, gap_m: f64) -> Point {
    let way = place - obstacle;
    if way.square_length() < gap_m * gap_m { obstacle + way.resized(gap_m) } else { place }
}

fn nearest_walls(place: Point) -> [Point; WALLS.len()] {
    WALLS.map(|[start, end]| nearest_on_segment(start, end, place))
}

fn free_place(dice: &mut Pcg32) -> Point {
    loop {
        let place = Point::new(dice.random_range(0.0..SIZE_M.x), dice.random_range(0.0..SIZE_M.y));
        if nearest_walls(place).iter().all(|spot| spot.distance_to(place) >= REACH_M) {
            return place;
        }
    }
}

fn seconds(limit_s: f64) -> impl Iterator<Item = f64> {
    (1..=(limit_s / STEP_S).round() as u32).map(|step| f64::from(step) * STEP_S)
}

/// The seconds at which agents got out, in order. Those who are missing are stuck.
pub fn escape(profile: &Profile, seed: u64) -> Vec<f64> {
    let (mut room, mut times) = (Room::new(profile, ESCAPERS, seed), Vec::new());
    room.lures.extend(EXITS.map(|exit| Percept::at(EXIT, exit)));
    for now in seconds(ESCAPE_LIMIT_S) {
        room.step();
        room.walkers.retain(|it| EXITS.iter().all(|exit| exit.distance_to(it.place) > REACH_M));
        times.resize(ESCAPERS - room.walkers.len(), now);
    }
    times
}

/// The seconds at which items were collected, in order.
pub fn collection(profile: &Profile, seed: u64) -> Vec<f64> {
    let (mut room, mut times) = (Room::new(profile, COLLECTORS, seed), Vec::new());
    for now in seconds(COLLECTION_LIMIT_S) {
        let laid = ITEMS_AT_ONCE.min(ITEMS - times.len());
        if laid == 0 {
            break;
        }
        room.lures.resize_with(laid, || Percept::at(ITEM, free_place(&mut room.dice)));
        room.step();
        let walkers = &room.walkers;
        room.lures
            .retain(|item| walkers.iter().all(|it| it.place.distance_to(item.place) > REACH_M));
        times.resize(times.len() + laid - room.lures.len(), now);
    }
    times
}
