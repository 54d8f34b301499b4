//! Our roles for librcsc's, whose names each team chooses.

use reasm_base::geometry::Point;
use reasm_rules::protocol::TEAM_SIZE;

use super::sheet::Sheet;
use crate::formation::Role;
use crate::formation::samples::{Sample, Samples};

/// A player further than this from the long axis, with the ball on the spot, plays on a wing.
const WING_Y: f64 = 12.0;

/// The field players of helios-base and of fedit2's examples.
const NAMES: [(&str, Role); 10] = [
    ("Sweeper", Role::CentreBack),
    ("CenterBack", Role::CentreBack),
    ("SideBack", Role::SideBack),
    ("DefensiveHalf", Role::DefensiveMidfielder),
    ("CenterHalf", Role::AttackingMidfielder),
    ("OffensiveHalf", Role::AttackingMidfielder),
    ("SideHalf", Role::Winger),
    ("SideForward", Role::Winger),
    ("CenterForward", Role::Striker),
    ("Forward", Role::Striker),
];

/// From the rearmost quarter of the team's depth to the foremost: the role in the middle, and on a wing.
const LINES: [[Role; 2]; 4] = [
    [Role::CentreBack, Role::SideBack],
    [Role::DefensiveMidfielder, Role::DefensiveMidfielder],
    [Role::AttackingMidfielder, Role::Winger],
    [Role::Striker, Role::Winger],
];

/// Each player's role by its name in `sheet`, or else by where it stands in `shape`.
pub(super) fn of(sheet: &Sheet, shape: &[Sample], notes: &mut Vec<String>) -> [Role; TEAM_SIZE] {
    let places = Samples::new(shape.to_vec()).places(Point::origin());
    let depths = || places[1..].iter().map(|place| place.x);
    let (rear, front) = (depths().fold(f64::MAX, f64::min), depths().fold(f64::MIN, f64::max));
    std::array::from_fn(|player| {
        let (name, Point { x, y, .. }) = (&sheet.roles[player], places[player]);
        let known = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let guess = match known {
            _ if player == 0 && Sheet::is_goalie(name) => return Role::Goalie,
            _ if player == 0 => Role::Goalie,
            Some((_, role)) => return *role,
            None => {
                let line = ((x - rear) / (front - rear) * LINES.len() as f64) as usize;
                LINES[line.min(LINES.len() - 1)][usize::from(y.abs() > WING_Y)]
            }
        };
        notes.push(format!("number {}, {name:?} there, is taken as `{}`", player + 1, guess.key()));
        guess
    })
}
