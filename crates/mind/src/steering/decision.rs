//! Decision: from the maps to the direction that the agent wishes to go in.

use reasm_base::geometry::{Polar, Vector};

use super::profile::Decision;
use super::{Map, Maps, Profile};

impl Decision {
    pub const NAMES: [(&str, Self); 4] = [
        ("filter", Self::Filter),
        ("weighted", Self::Weighted),
        ("pareto", Self::Pareto),
        ("vector_sum", Self::VectorSum),
    ];
}

/// A unit vector, and the danger that lies that way.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub direction: Vector,
    pub danger: f32,
}

pub fn decide(
    profile: &Profile,
    maps: &Maps,
    classic: Vector,
    last: Option<Vector>,
) -> Option<Wish> {
    let (compass, danger) = (&profile.compass, &maps.danger[..profile.compass.count]);
    let mut interest = maps.interest;
    if let Some(last) = last.filter(|_| profile.persistence > 0.0) {
        let ahead = compass.lobe(last, -1.0);
        interest = std::array::from_fn(|slot| interest[slot] + profile.persistence * ahead[slot]);
    }
    let wanted = || (0..danger.len()).filter(|slot| interest[*slot] > 0.0);
    let least_danger = wanted().map(|slot| danger[slot]).fold(f32::INFINITY, f32::min);
    let slot = match profile.decision {
        Decision::Filter => best(
            wanted().filter(|slot| danger[*slot] <= least_danger + profile.danger_tolerance),
            |slot| interest[slot],
        ),
        Decision::Weighted => {
            best(wanted(), |slot| interest[slot] - profile.danger_weight * danger[slot])
        }
        Decision::Pareto => {
            let beats = |a: usize, b: usize| {
                interest[a] >= interest[b]
                    && danger[a] <= danger[b]
                    && (interest[a], danger[a]) != (interest[b], danger[b])
            };
            let most_interest = interest.into_iter().fold(0.0, f32::max);
            best(wanted().filter(|slot| !wanted().any(|other| beats(other, *slot))), |slot| {
                let missed = most_interest - interest[slot];
                let risked = profile.danger_weight * (danger[slot] - least_danger);
                -(missed * missed + risked * risked)
            })
        }
        Decision::VectorSum => {
            let kept = last.unwrap_or_default() * f64::from(profile.persistence);
            let direction = (classic + kept).try_normalize()?;
            return Some(Wish { direction, danger: danger[compass.nearest(direction)] });
        }
    }?;
    let between = compass.step() * f64::from(peak_offset(&interest, danger.len(), slot));
    Some(Wish { direction: compass.direction(slot).rotated(between), danger: danger[slot] })
}

/// The first slot with the highest score.
fn best(slots: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> Option<usize> {
    slots.min_by(|a, b| score(*b).total_cmp(&score(*a)))
}

/// How far from a slot, in slots, the interest has its top; 0 if danger has pushed the choice off it.
fn peak_offset(interest: &Map, count: usize, slot: usize) -> f32 {
    let [before, here, after] = [count - 1, 0, 1].map(|step| interest[(slot + step) % count]);
    let bend = 2.0 * here - before - after;
    if before > here || after > here || bend <= 0.0 { 0.0 } else { (after - before) / (2.0 * bend) }
}
