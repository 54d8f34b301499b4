//! Looking ahead: what a kick leads to, when its receiver plays the best kick after it, and so on.
//!
//! Each kick of a chain is searched for in the state that the one before leaves, with both teams
//! moved. The number of kicks that are weighed is fixed by `[tuning.chain]`.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_mind::steering::MAX_DIRECTIONS;
use reasm_rules::protocol::Unum;

use super::{Candidates, Hold, Shortlist, dribble, pass, shot};
use crate::evaluate::{FieldEvaluator, Kick, KickType, Link};
use crate::predict::{Kicker, Race};

/// A later holder's dribbles: directions in degrees from straight at their goal line, and cycles.
const CARRIES: [f64; 5] = [0.0, 40.0, -40.0, 90.0, -90.0];
const CARRY_CYCLES: usize = 6;

/// The best pass to anybody, with what it leads to. One to `only` a given teammate is not followed.
pub fn best_pass(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    hold: Option<&Hold>,
    only: Option<Unum>,
    candidates: &mut Candidates,
) -> Option<Kick> {
    let tuning = evaluator.tuning;
    let depth = if only.is_none() { tuning.chain.depth } else { 1 };
    candidates.keep(if depth > 1 { tuning.chain.width } else { 1 });
    let mut passes = pass::search(evaluator, kicker, hold, only, candidates);
    for kick in &mut passes {
        follow(evaluator, kicker, kick, depth);
        candidates.relist(*kick);
    }
    passes.into_iter().min_by(|a, b| b.outlook.worth(tuning).total_cmp(&a.outlook.worth(tuning)))
}

/// The best dribble in each direction, and for the best of those what they lead to.
pub fn dribbles(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    race: &Race,
    candidates: &mut Candidates,
) -> dribble::Runs {
    let (mut runs, tuning) =
        (dribble::search(evaluator, kicker, race, candidates), evaluator.tuning);
    if tuning.chain.depth > 1 {
        let mut best =
            ArrayVec::<_, MAX_DIRECTIONS>::from_iter(runs.iter_mut().map(|(_, kick)| kick));
        best.sort_unstable_by(|a, b| b.outlook.worth(tuning).total_cmp(&a.outlook.worth(tuning)));
        for kick in best.into_iter().take(tuning.chain.dribbles as usize) {
            follow(evaluator, kicker, kick, tuning.chain.depth);
            candidates.relist(*kick);
        }
    }
    runs
}

/// `depth` counts the kick itself.
fn follow(evaluator: &FieldEvaluator, kicker: &Kicker, kick: &mut Kick, depth: u32) {
    if depth <= 1 || kick.kind == KickType::Shot {
        return;
    }
    let (tuning, cycles) = (evaluator.tuning, kick.cycles + usize::from(kick.needs_set_up));
    let (later, kicker) =
        (evaluator.after(kick.receiver, kick.target, cycles), kicker.later(kick.target));
    let mut candidates = Candidates::default();
    weigh_later_kicks(&later, &kicker, &mut candidates);
    let Some(mut next) = candidates.take_best() else { return };
    follow(&later, &kicker, &mut next, depth - 1);
    let link = Link {
        kind: next.kind,
        target: next.target,
        receiver: next.receiver,
        success: next.outlook.success,
    };
    kick.then =
        std::array::from_fn(|place| if place == 0 { Some(link) } else { next.then[place - 1] });

    // The value of the place allows for kicks that the search has not tried, so a chain counts
    // for less where it finds nothing as good.
    let patience = (1.0 - tuning.chain.cycle_cost * cycles as f64).max(0.0);
    let ours = patience * next.outlook.gain - kick.kept.ours;
    let theirs = patience * next.outlook.risk - kick.kept.theirs;
    let is_better = ours > tuning.value.risk_weight * theirs;
    let weight =
        kick.outlook.success * if is_better { tuning.chain.hope } else { tuning.chain.doubt };
    kick.outlook.gain += weight * ours;
    kick.outlook.risk += weight * theirs;
}

/// Offers the shots, passes and dribbles of a later holder.
fn weigh_later_kicks(later: &FieldEvaluator, kicker: &Kicker, candidates: &mut Candidates) {
    shot::weigh_all(later, kicker, None, later.tuning.chain.shot_targets, candidates);
    pass::weigh_later(later, kicker, candidates);
    let (length_m, margin_m) =
        (later.tuning.value.carry_speed * CARRY_CYCLES as f64, later.tuning.dribble.line_margin_m);
    for degrees in CARRIES {
        let way = Vector::polar(length_m, Angle::degrees(degrees));
        let (target, velocity) = (kicker.ball + way, way / kicker.travel(CARRY_CYCLES));
        let lane = later.watched_lane(kicker.ball, velocity, CARRY_CYCLES);
        if lane.safety > pass::HOPELESS && FIELD.inflate(-margin_m, -margin_m).contains(target) {
            let kick = Kick {
                lane,
                guess: later.tuning.dribble.success * lane.safety * later.sight_of(target),

                ..Kick::new(KickType::Dribble, target, velocity, CARRY_CYCLES)
            };
            candidates.weigh(later, kick, 1.0, 1.0);
        }
    }
}

/// The best kicks of a player who is about to get the ball, so that it can look their way.
pub fn foresee(evaluator: &FieldEvaluator, place: Point, cycles: usize) -> Shortlist {
    let (later, mut candidates) = (evaluator.after(None, place, cycles), Candidates::default());
    candidates.keep(evaluator.tuning.look.foreseen_kicks);
    weigh_later_kicks(&later, &Kicker::idle(evaluator.server).later(place), &mut candidates);
    candidates.take_shortlist()
}
