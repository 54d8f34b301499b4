//! Writing a formation's file.

use reasm_base::geometry::Point;
use reasm_rules::protocol::TEAM_SIZE;

use super::load::{FORMAT_VERSION, PHASES, ROLES, clear_for_kick_off};
use super::samples::{Partners, Sample};
use super::{Phase, Role};

impl Phase {
    /// Its key in a formation's file.
    pub fn key(self) -> &'static str {
        PHASES[self as usize].1
    }
}

impl Role {
    /// Its name in a formation's file.
    pub fn key(self) -> &'static str {
        ROLES.iter().find(|(_, role)| *role == self).map_or("", |(name, _)| name)
    }
}

/// The file of a formation with these samples, whose places need not keep the rules of a kick-off.
pub fn text_of(
    roles: &[Role; TEAM_SIZE],
    comment: &str,
    phases: Vec<(Phase, Vec<Sample>)>,
) -> String {
    let mut text = head(roles, None);
    for (which, mut samples) in phases {
        for place in samples.iter_mut().flat_map(|sample| &mut sample.places) {
            if matches!(which, Phase::OurKickOff | Phase::TheirKickOff) {
                *place = clear_for_kick_off(which, *place);
            }
            *place = (*place * 10.0).round() / 10.0;
        }
        text += &phase(which, comment, &samples);
    }
    text
}

/// The file as far as its first phase.
pub(super) fn head(roles: &[Role; TEAM_SIZE], mirror: Option<&Partners>) -> String {
    let mut text = format!("version = {FORMAT_VERSION}\nroles = {:?}\n", roles.map(Role::key));
    if let Some(partners) = mirror {
        let pairs = partners.iter().enumerate().filter(|&(player, &partner)| player < partner);
        let pairs: Vec<_> = pairs.map(|(player, partner)| [player + 1, partner + 1]).collect();
        text += &format!("mirror = {pairs:?}\n");
    }
    text + "\n[phases]\n"
}

pub(super) fn point(point: Point) -> String {
    // Adding zero turns -0 into 0.
    format!("[{}, {}]", point.x + 0.0, point.y + 0.0)
}

pub(super) fn sample(Sample { ball, places }: &Sample) -> String {
    format!("{{ ball = {}, places = [{}] }}", point(*ball), places.map(point).join(", "))
}

/// A phase under a comment, with a line for each sample.
pub(super) fn phase(phase: Phase, comment: &str, samples: &[Sample]) -> String {
    let lines: String = samples.iter().map(|it| format!("  {},\n", sample(it))).collect();
    format!("\n# {}\n{} = [\n{lines}]\n", comment.replace(char::is_control, " "), phase.key())
}
