//! The search for the best pass: to the feet, leading, or through.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::{FIELD, LEFT_PENALTY_AREA};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::{Candidates, Hold, Shortlist, hold};
use crate::belief::{Play, Restart, Track};
use crate::evaluate::{FieldEvaluator, Kick, KickType, Outlook};
use crate::predict::{Kicker, LONGEST_FLIGHT, Runners, Sprinter, logistic};

/// Targets round a receiver, nearest first so that a small budget keeps the simple passes:
/// a distance in metres, and directions in degrees from straight at their goal line.
const LEADS: [(f64, &[f64]); 7] = [
    (0.0, &[0.0]),
    (2.0, &[0.0, 60.0, -60.0, 120.0, -120.0, 180.0]),
    (4.0, &[0.0, 45.0, -45.0, 90.0, -90.0, 140.0, -140.0]),
    (6.5, &[0.0, 30.0, -30.0, 65.0, -65.0]),
    (10.0, &[0.0, 20.0, -20.0, 42.0, -42.0]),
    (14.0, &[0.0, 17.0, -17.0, 35.0, -35.0]),
    (19.0, &[0.0, 15.0, -15.0, 30.0, -30.0]),
];
/// Those of a ball to `far_lead_m`.
const FAR_LEADS: &[f64] = &[0.0, 14.0, -14.0];
/// The fewer that are tried for a later holder.
const LATER_LEADS: [(f64, &[f64]); 3] = [(0.0, &[0.0]), (4.0, &[45.0, -45.0]), (10.0, &[0.0])];
/// A receiver is at a target when it is within this share of its reach.
const REACH_SHARE: f64 = 0.7;
/// The cycles that a receiver's run is taken to be longer for each step that it is unseen.
const CYCLES_PER_AGE: f64 = 0.3;
/// A ball into space must still be on the pitch this many cycles after it is due.
const OVERRUN_CYCLES: usize = 3;
/// A pass less likely than this is not worth valuing.
pub(super) const HOPELESS: f64 = 0.2;
/// One opponent with a margin below this is enough to make it so.
const HOPELESS_MARGIN: f64 = -1.39;

struct Receiver<'a> {
    unum: Unum,
    sprinter: Sprinter<'a>,
    runner: Runners<1>,
    age: u32,
    /// The chance that it is onside, and where we think.
    reliability: f64,
}

/// The best passes to anybody, or `only` to one teammate, as many as `candidates` keeps.
pub fn search(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    hold: Option<&Hold>,
    only: Option<Unum>,
    candidates: &mut Candidates,
) -> Shortlist {
    let tuning = evaluator.tuning;
    if matches!(evaluator.world.game.play, Play::Penalty { .. }) {
        return Shortlist::new();
    }
    let receivers = receivers(evaluator, only);
    let far = Some((tuning.pass.far_lead_m, FAR_LEADS)).filter(|(length_m, _)| *length_m > 0.0);
    let all = targets(&receivers, &LEADS).chain(targets(&receivers, far.as_slice()));
    for (receiver, lead) in all.take(tuning.pass.nodes as usize) {
        weigh(evaluator, kicker, hold, receiver, lead, candidates);
    }
    candidates.take_shortlist()
}

/// Offers the passes of a later holder.
pub(super) fn weigh_later(later: &FieldEvaluator, kicker: &Kicker, candidates: &mut Candidates) {
    for (receiver, lead) in targets(&receivers(later, None), &LATER_LEADS) {
        weigh(later, kicker, None, receiver, lead, candidates);
    }
}

fn receivers<'a>(
    evaluator: &FieldEvaluator<'a>,
    only: Option<Unum>,
) -> ArrayVec<Receiver<'a>, TEAM_SIZE> {
    let tuning = &evaluator.tuning.pass;
    let available = |track: &&Track| {
        only.map_or(!track.goalie, |unum| track.unum == unum) && track.age <= tuning.receiver_age
    };
    (evaluator.state.teammates.iter().filter(available))
        .map(|track| (track, Sprinter::of(evaluator.world, track)))
        .map(|(track, sprinter)| Receiver {
            unum: track.unum,
            sprinter,
            runner: sprinter.alone(REACH_SHARE * sprinter.build.kickable),
            age: track.age,
            reliability: onside(evaluator, track) * (1.0 - tuning.age_risk * f64::from(track.age)),
        })
        .filter(|receiver| receiver.reliability > HOPELESS)
        .collect()
}

fn targets<'a, 'w>(
    receivers: &'a [Receiver<'w>],
    leads: &'a [(f64, &[f64])],
) -> impl Iterator<Item = (&'a Receiver<'w>, Vector)> {
    let leads = leads.iter().flat_map(|(length, directions)| {
        directions.iter().map(|degrees| Vector::polar(*length, Angle::degrees(*degrees)))
    });
    leads.flat_map(move |lead| receivers.iter().map(move |receiver| (receiver, lead)))
}

fn onside(evaluator: &FieldEvaluator, track: &Track) -> f64 {
    let restart = evaluator.world.game.restart().filter(|_| evaluator.state.is_restart);
    if restart.is_some_and(|(kind, _)| kind.has_no_offside()) {
        return 1.0;
    }
    // Teammates mean to stay onside, so a doubtful one more often is than is not.
    let spread = evaluator.tuning.pass.offside_spread_m * (1.0 + f64::from(track.age) / 2.0);
    logistic(1.0 + (evaluator.offside_line - track.position.x) / spread)
}

/// Tries the pass to a place `lead` away from a receiver, at once and after a touch.
fn weigh(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    hold: Option<&Hold>,
    receiver: &Receiver,
    lead: Vector,
    candidates: &mut Candidates,
) {
    let (tuning, server) = (&evaluator.tuning.pass, evaluator.server);
    let target = receiver.sprinter.start + lead;
    let way = target - kicker.ball;
    let distance = way.length();
    let into_space = lead != Vector::zero();
    if !(tuning.shortest_m..=tuning.range_m).contains(&distance) || !is_playable(evaluator, target)
    {
        return;
    }
    let along = way / distance;
    let (run_cycles, arrival_speed, control) = if into_space {
        let run = receiver.runner.arrival_at(target);
        let late = tuning.lead_delay_cycles + CYCLES_PER_AGE * f64::from(receiver.age);
        (run + late, tuning.lead_arrival_speed, tuning.lead_success)
    } else {
        (receiver.sprinter.delay, tuning.arrival_speed, 1.0)
    };
    // Rolling takes from the ball's speed in proportion to the distance.
    let fastest = arrival_speed + distance * (1.0 - server.ball_decay);
    let earliest =
        (run_cycles.ceil() as usize).max(kicker.flight_cycles(distance, fastest).unwrap_or(0));
    let mut cycles_at_once = usize::MAX;
    for needs_set_up in [false, true] {
        if cycles_at_once == earliest {
            break;
        }
        let limit = if needs_set_up {
            hold::set_up_speed(server, hold, along)
        } else {
            kicker.top_speed(along)
        };
        let Some(flight) = kicker.flight_cycles(distance, limit.min(fastest)) else { continue };
        let cycles = flight.max(earliest);
        if cycles > LONGEST_FLIGHT || cycles >= cycles_at_once {
            continue;
        }
        cycles_at_once = cycles;
        let velocity = way / kicker.travel(cycles);
        if into_space
            && !FIELD.contains(kicker.ball + velocity * kicker.travel(cycles + OVERRUN_CYCLES))
        {
            continue;
        }
        let needs_set_up = !kicker.can_give(velocity);
        if needs_set_up && !kicker.may_touch_twice {
            continue;
        }
        let (head_start, kept) = hold::set_up_cost(evaluator.tuning, hold, needs_set_up);
        // Many a pass is lost at its very end, which is found soonest by looking there first.
        if candidates.listed.is_none()
            && evaluator.opponents.margin_bound(target, cycles, head_start) < HOPELESS_MARGIN
        {
            continue;
        }
        let lane = evaluator.opponents.lane(kicker.ball, velocity, cycles, head_start);
        let guess = lane.safety * control * receiver.reliability;
        let mut kick = Kick {
            needs_set_up,
            receiver: Some(receiver.unum),
            lane,
            ..Kick::new(KickType::Pass, target, velocity, cycles)
        };
        if kept * guess < HOPELESS {
            let outlook = Outlook { success: kept * guess, ..Outlook::default() };
            candidates.list(Kick { outlook, ..kick }, false);
            continue;
        }
        kick.guess = guess * evaluator.sight_of(target);

        candidates.weigh(evaluator, kick, kept, 1.0);
    }
}

fn is_playable(evaluator: &FieldEvaluator, target: Point) -> bool {
    let margin = evaluator.tuning.pass.line_margin_m;
    let goal_kick = evaluator.state.is_restart
        && matches!(evaluator.world.game.restart(), Some((Restart::GoalKick, _)));
    FIELD.inflate(-margin, -margin).contains(target)
        && !(goal_kick && LEFT_PENALTY_AREA.inflate(margin, margin).contains(target))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hopeless_margin_stands_for_a_chance_just_below_the_hopeless_one() {
        assert!((0.99 * HOPELESS..HOPELESS).contains(&logistic(HOPELESS_MARGIN)));
    }
}
