//! Perception and behaviors: from the things round an agent to its liking for each direction.

use reasm_base::geometry::{Angle, Point, Polar, Vector};

use super::Map;

/// Something that the agent knows of.
#[derive(Clone, Copy, Debug)]
pub struct Percept {
    /// Its place among the kinds of thing that the profile was read with.
    pub kind: usize,
    pub place: Point,
    /// Per step.
    pub velocity: Vector,
    /// How much it matters, or how sure the agent is of it, from 0 to 1.
    pub strength: f64,
}

impl Percept {
    #[inline]
    pub fn at(kind: usize, place: Point) -> Self {
        Self { kind, place, velocity: Vector::zero(), strength: 1.0 }
    }
}

/// The directions that are weighed, evenly spaced from +x.
#[derive(Clone, Debug, PartialEq)]
pub struct Compass {
    pub count: usize,
    x: Map,
    y: Map,
    /// The cosine of the angle between neighbours.
    step_cosine: f64,
}

impl Compass {
    pub fn new(count: usize) -> Self {
        let (mut x, mut y) = (Map::default(), Map::default());
        for (slot, direction) in Angle::evenly_spaced(count as u32).enumerate() {
            (x[slot], y[slot]) = Vector::<()>::polar(1.0, direction).to_f32().to_tuple();
        }
        Self { count, x, y, step_cosine: f64::from(x[1]) }
    }

    pub fn step(&self) -> Angle {
        Angle::HALF_TURN * (2.0 / self.count as f64)
    }

    pub fn direction(&self, slot: usize) -> Vector {
        Vector::new(self.x[slot].into(), self.y[slot].into())
    }

    pub fn nearest(&self, way: Vector) -> usize {
        let along = |slot: &usize| self.direction(*slot).dot(way);
        (0..self.count).max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or_default()
    }

    /// 1 toward a unit vector, falling to 0 where the cosine to it is `edge`.
    pub fn lobe(&self, toward: Vector, edge: f64) -> Map {
        // A narrower lobe could fall between two directions.
        let edge = edge.min(self.step_cosine) as f32;
        let (toward, scale) = (toward.to_f32(), (1.0 - edge).recip());
        let mut lobe = Map::default();
        for (liking, (x, y)) in lobe[..self.count].iter_mut().zip(self.x.iter().zip(&self.y)) {
            *liking = ((x * toward.x + y * toward.y - edge) * scale).max(0.0);
        }
        lobe
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Interest toward each thing.
    Seek,
    /// Interest at right angles to each thing, clockwise round it.
    Circle,
    /// One map of interest from all the things: each rates the direction that it lies in.
    Rate,
    /// Danger toward each thing.
    Flee,
    /// Danger in the directions that would pass within `radius_m` of a thing.
    Avoid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Interest,
    Danger,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Behavior {
    pub action: Action,
    /// One bit for each kind of thing that it attends to.
    pub kinds: u32,
    pub weight: f64,
    /// The sensor's radius. Certainty fades to nothing there.
    pub range_m: f64,
    /// Certainty is a reciprocal function of distance, and has halved here.
    pub half_m: f64,
    /// A moving thing is taken to be where it will be in so many steps.
    pub lead_steps: f64,
    /// The cosine of the angle from a thing at which the liking ends.
    pub edge_cosine: f64,
    pub radius_m: f64,
}

/// What one behavior makes of one thing.
pub struct Preference {
    /// From 0 to 1.
    pub shape: Map,
    pub certainty: f32,
    /// The unit vector toward the shape's top, for classic steering.
    pub peak: Vector,
}

impl Behavior {
    pub fn objective(&self) -> Objective {
        match self.action {
            Action::Seek | Action::Circle | Action::Rate => Objective::Interest,
            Action::Flee | Action::Avoid => Objective::Danger,
        }
    }

    pub fn prefer(
        &self,
        compass: &Compass,
        place: Point,
        percepts: &[Percept],
        mut add: impl FnMut(&Preference),
    ) {
        let sensed = percepts.iter().filter_map(|percept| self.sense(place, percept));
        if self.action == Action::Rate {
            return rate(compass, sensed).iter().for_each(add);
        }
        for Sensed { toward, distance_m, certainty } in sensed {
            let (peak, edge) = match self.action {
                Action::Circle => (Vector::new(toward.y, -toward.x), self.edge_cosine),
                Action::Avoid => {
                    let sine = (self.radius_m / distance_m).min(1.0);
                    (toward, (1.0 - sine * sine).sqrt())
                }
                _ => (toward, self.edge_cosine),
            };
            add(&Preference { shape: compass.lobe(peak, edge), certainty, peak });
        }
    }

    /// The radial sensor.
    #[inline]
    pub fn sense(&self, place: Point, percept: &Percept) -> Option<Sensed> {
        if self.kinds >> percept.kind & 1 == 0 {
            return None;
        }
        let way = percept.place + percept.velocity * self.lead_steps - place;
        if way.square_length() >= self.range_m * self.range_m {
            return None;
        }
        let distance_m = way.length();
        let nearness = (1.0 - distance_m / self.range_m) / (1.0 + distance_m / self.half_m);
        let certainty = (self.weight * percept.strength * nearness).min(1.0) as f32;
        (distance_m > 0.0 && certainty > 0.0).then(|| Sensed {
            toward: way / distance_m,
            distance_m,
            certainty,
        })
    }
}

pub struct Sensed {
    toward: Vector,
    distance_m: f64,
    certainty: f32,
}

fn rate(compass: &Compass, things: impl Iterator<Item = Sensed>) -> Option<Preference> {
    let mut all = Preference { shape: Map::default(), certainty: 0.0, peak: Vector::zero() };
    for thing in things {
        let rating = &mut all.shape[compass.nearest(thing.toward)];
        *rating = rating.max(thing.certainty);
        if thing.certainty > all.certainty {
            (all.certainty, all.peak) = (thing.certainty, thing.toward);
        }
    }
    (all.certainty > 0.0)
        .then(|| Preference { shape: all.shape.map(|rating| rating / all.certainty), ..all })
}
