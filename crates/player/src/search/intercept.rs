//! Where and when this player meets the ball, by its own legs and stamina.

use reasm_base::geometry::Point;

use super::goalie;
use crate::belief::World;
use crate::predict::{Legs, Pace, Race};
use crate::tuning::Tuning;

/// However far ahead the meeting lies, the aim is no further within reach than this share of it.
const WIDEST_MARGIN_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Interception {
    pub cycles: u32,
    pub place: Point,
    /// The distance from the ball at which the player can play it.
    pub reach_m: f64,
    /// False if the ball leaves the pitch first; `place` is then where the player comes nearest.
    pub in_time: bool,
}

pub fn search(world: &World, tuning: &Tuning, race: &Race) -> Interception {
    let path = &race.path;
    let legs = Legs::new(world, &tuning.run, Pace::Sprint);
    let build = world.my_build();
    let down = world.me.down_steps();
    let mut nearest = (
        f64::INFINITY,
        Interception { cycles: 1, place: path.at(0.0), reach_m: build.kickable, in_time: false },
    );
    for (cycles, place) in (0..).zip(path.places.iter().copied()).skip(1) {
        let reach_m = if goalie::may_catch_at(world, tuning, place) {
            build.catchable.max(build.kickable)
        } else {
            build.kickable
        };
        let margin = tuning.run.control_margin_m
            + tuning.run.control_margin_per_cycle_m * f64::from(cycles - 1);
        let way = legs.way_to(place, cycles);
        let run = way.length() - reach_m + margin.min(WIDEST_MARGIN_SHARE * reach_m);
        let running = cycles.saturating_sub(down);
        // A straight run is the most that any gait covers, and costs no trigonometry.
        if run - legs.straight_run(running) >= nearest.0 {
            continue;
        }
        let short = run - legs.best_gait(legs.turn_to(way), running).1;
        let meeting = Interception { cycles, place, reach_m, in_time: true };
        // A ball that an opponent is about to take is worth a stretch.
        let stretch = f64::from(cycles) + 1.0 >= race.opponent_cycles();
        if short <= if stretch { margin / 2.0 } else { 0.0 } {
            return meeting;
        }
        if short < nearest.0 {
            nearest = (short, Interception { in_time: path.exit.is_none(), ..meeting });
        }
    }
    nearest.1
}
