//! What a player can know, as numbers in its team's frame.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::RIGHT_GOAL;
use reasm_rules::protocol::{Side, TEAM_SIZE, TeamName};

use super::senses;
use super::sheet::{FAR_M, NEAR_M, Names, Sheet};
use crate::belief::{Identity, Squad, Track, World};
use crate::features::FEATURES;
use crate::situation::Situation;

/// Features after so many are newer than the policies that users have stored.
const OBSERVED_FEATURES: usize = 79;
/// Ages are divided by this many steps, and end at twice that.
const STALE_STEPS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObservationKind {
    /// What the player believes, with the age of each belief.
    Belief,
    /// What it saw, felt and heard in this step.
    Senses,
    /// The built-in features that a network reads.
    Features,
}

impl ObservationKind {
    pub const NAMED: [(&str, Self); 3] =
        [("belief", Self::Belief), ("senses", Self::Senses), ("features", Self::Features)];

    /// The name of each number.
    pub fn names(self) -> &'static [String] {
        static NAMES: LazyLock<[Vec<String>; 3]> = LazyLock::new(|| {
            let (team, side) = (TeamName::default(), Side::Left);
            let world = World::new(Identity { team, side, unum: 1, goalie: false });
            let mut names: [Names; 3] = Default::default();
            belief(&world, &mut names[0]);
            senses::write(&world, &mut names[1]);
            features(|_| None, &mut names[2]);
            names.map(|names| names.0)
        });
        &NAMES[self as usize]
    }

    pub fn write(self, situation: &Situation, sheet: &mut impl Sheet) {
        match self {
            Self::Belief => belief(situation.world, sheet),
            Self::Senses => senses::write(situation.world, sheet),
            Self::Features => features(|feature| FEATURES[feature].1(situation), sheet),
        }
    }
}

fn features(value: impl Fn(usize) -> Option<f64>, sheet: &mut impl Sheet) {
    for (feature, (name, _)) in FEATURES.iter().enumerate().take(OBSERVED_FEATURES) {
        let value = value(feature).filter(|value| value.is_finite());
        sheet.put(name, ["value", "defined"], [value.unwrap_or(0.0), value.is_some().into()]);
    }
}

fn age(steps: u32) -> f64 {
    f64::from(steps.min(2 * STALE_STEPS)) / f64::from(STALE_STEPS)
}

fn belief(world: &World, sheet: &mut impl Sheet) {
    let (me, ball) = (&world.me, &world.ball);
    let (place, (sin, cos)) = (me.position / FAR_M, me.body.sin_cos());
    let stamina = me.stamina.level / world.rules.server.stamina_max;
    sheet.put("self", ["x", "y", "vx", "vy"], [place.x, place.y, me.velocity.x, me.velocity.y]);
    sheet.put(
        "self",
        ["body_cos", "body_sin", "neck", "stamina", "goalie"],
        [cos, sin, me.neck.to_degrees() / 90.0, stamina, world.identity.goalie.into()],
    );
    let (way, velocity) = ((ball.position() - me.position) / NEAR_M, ball.velocity());
    sheet.put("ball", ["dx", "dy", "distance"], [way.x, way.y, way.length()]);
    sheet.put("ball", ["vx", "vy", "age"], [velocity.x, velocity.y, age(ball.age)]);
    // Kicks are aimed relative to the body, and happen within about a metre.
    let at_feet = me.relative(ball.position()).with_max_length(2.0);
    let kickable = world.ball_is_kickable().into();
    sheet.put("ball", ["ahead", "beside", "kickable"], [at_feet.x, at_feet.y, kickable]);
    let goal = (RIGHT_GOAL - me.position) / FAR_M;
    sheet.put("goal", ["dx", "dy", "distance"], [goal.x, goal.y, goal.length()]);
    senses::play(world, sheet);
    squad(world, &world.teammates, ("teammate", TEAM_SIZE - 1), sheet);
    squad(world, &world.opponents, ("opponent", TEAM_SIZE), sheet);
}

/// The players nearest first, with zeros for those who are not known.
fn squad(world: &World, squad: &Squad, (name, slots): (&str, usize), sheet: &mut impl Sheet) {
    let way = |track: &Track| (track.position - world.me.position) / NEAR_M;
    let mut tracks: ArrayVec<_, TEAM_SIZE> =
        squad.iter().map(|it| (way(it).length(), it)).collect();
    tracks.sort_by(|a, b| a.0.total_cmp(&b.0));
    for slot in 0..slots {
        let values = tracks.get(slot).map_or([0.0; 8], |&(distance, track)| {
            let (way, velocity, goalie) = (way(track), track.velocity, track.goalie.into());
            [1.0, way.x, way.y, distance, velocity.x, velocity.y, age(track.age), goalie]
        });
        let fields = ["known", "dx", "dy", "distance", "vx", "vy", "age", "goalie"];
        sheet.put(format_args!("{name}{}", slot + 1), fields, values);
    }
}
