//! Reading a formation's file.

use reasm_base::files::{Document, FileError, Source, Value};
use reasm_base::geometry::pitch::{CENTRE_CIRCLE_RADIUS, HALF_LENGTH, HALF_WIDTH, MARGIN};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::samples::{Partners, Sample, Samples, sample_at};
use super::{Formation, Phase, Role};

pub(super) const FORMAT_VERSION: u64 = 1;
/// A lookup scans the triangles, so their number is bounded.
pub(super) const MAX_SAMPLES: usize = 1000;
/// The largest x and y of a ball or a place.
pub(super) const REACH: [f64; 2] = [HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN];
/// How far a kick-off place that the file does not give stays from a line that it may not cross.
const KICK_OFF_CLEARANCE: f64 = 1.0;

pub const ROLES: &[(&str, Role)] = &[
    ("goalie", Role::Goalie),
    ("centre_back", Role::CentreBack),
    ("side_back", Role::SideBack),
    ("defensive_midfielder", Role::DefensiveMidfielder),
    ("attacking_midfielder", Role::AttackingMidfielder),
    ("winger", Role::Winger),
    ("striker", Role::Striker),
];

/// Each phase in the order of [`Phase`], with its key and the phases that stand in for it.
pub(super) const PHASES: [(Phase, &str, &[Phase]); 8] = {
    use Phase::*;
    [
        (Attack, "attack", &[Defence]),
        (Defence, "defence", &[Attack]),
        (OurKickOff, "our_kick_off", &[TheirKickOff, Defence, Attack]),
        (TheirKickOff, "their_kick_off", &[OurKickOff, Defence, Attack]),
        (OurRestart, "our_restart", &[Attack, Defence]),
        (TheirRestart, "their_restart", &[Defence, Attack]),
        (OurGoalKick, "our_goal_kick", &[OurRestart, Attack, Defence]),
        (TheirGoalKick, "their_goal_kick", &[TheirRestart, Defence, Attack]),
    ]
};

impl Formation {
    /// The keys at the top of a formation's file.
    pub const KEYS: &[&str] = &["roles", "mirror", "phases", "shift"];

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let mut formation = Self::unshifted(source)?;
        let document = Document::parse(source)?;
        let shifts = document.root(FORMAT_VERSION, Self::KEYS)?.list("shift")?;
        shifts.into_iter().try_for_each(|shift| formation.shift(shift))?;
        Ok(formation)
    }

    /// Which players a list of numbers and roles names.
    pub fn named_players(&self, list: Value) -> Result<[bool; TEAM_SIZE], FileError> {
        let mut named = [false; TEAM_SIZE];
        for item in list.list()? {
            if item.is_text() {
                let role =
                    ROLES[item.one_of("role", &Vec::from_iter(ROLES.iter().map(|it| it.0)))?].1;
                named.iter_mut().zip(self.roles).for_each(|(it, own)| *it |= own == role);
            } else {
                named[item.whole(1..=TEAM_SIZE as u64)? as usize - 1] = true;
            }
        }
        Ok(named)
    }

    /// Moves some players in every sample of some phases.
    fn shift(&mut self, shift: Value) -> Result<(), FileError> {
        let table = shift.table(&["players", "phases", "forward_m", "outward_m"])?;
        let named = self.named_players(table.require("players")?)?;
        let metres = |key| table.number_or(key, -HALF_LENGTH..=HALF_LENGTH, 0.0);
        let (forward_m, outward_m) = (metres("forward_m")?, metres("outward_m")?);
        let choices = PHASES.map(|(phase, key, _)| (key, phase));
        let phases = table.read("phases", |list| list.each(|item| item.choice(&choices)))?;
        let ways: [_; TEAM_SIZE] = std::array::from_fn(|player| {
            let flank = self.flank(player as Unum + 1).unwrap_or(0.0);
            Vector::new(forward_m, outward_m * flank) * f64::from(named[player])
        });
        for phase in phases.unwrap_or(vec![Phase::Attack, Phase::Defence]) {
            let mut samples = self.phases[phase as usize].samples.clone();
            for (place, way) in samples.iter_mut().flat_map(|it| it.places.iter_mut().zip(ways)) {
                *place = (*place + way).clamp(-Point::from(REACH), REACH.into());
                broken_rule(phase, *place).map_or(Ok(()), |rule| Err(table.error(rule)))?;
            }
            self.phases[phase as usize] = Samples::new(samples);
        }
        Ok(())
    }

    /// As the samples have it, before any `[[shift]]`.
    pub(super) fn unshifted(source: &Source) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let roles = read_roles(root.require("roles")?)?;
        let partners = root.read("mirror", read_partners)?;
        let table = root.require("phases")?.table(&PHASES.map(|(_, key, _)| key))?;
        let mut given = Vec::new();
        for (phase, key, _) in PHASES {
            given.push(table.read(key, |value| read_samples(value, phase, partners.as_ref()))?);
        }
        let or_stand_in = |&(phase, _, stand_ins): &(Phase, _, &[Phase])| {
            let stand_in = || stand_ins.iter().find_map(|&other| given[other as usize].as_ref());
            let found = given[phase as usize].clone().or_else(|| Some(adapted(stand_in()?, phase)));
            found.ok_or_else(|| table.error("a formation needs the phase `attack` or `defence`"))
        };
        Ok(Self { roles, phases: PHASES.iter().map(or_stand_in).collect::<Result<_, _>>()? })
    }
}

fn read_roles(value: Value) -> Result<[Role; TEAM_SIZE], FileError> {
    let mut roles = [Role::Goalie; TEAM_SIZE];
    for (player, item) in value.array::<_, TEAM_SIZE>(Ok)?.into_iter().enumerate() {
        let names: Vec<_> = ROLES.iter().map(|(name, _)| name).collect();
        roles[player] = ROLES[item.one_of("role", &names)?].1;
        if (roles[player] == Role::Goalie) != (player == 0) {
            return Err(item.error("number 1 must be the goalie, and no other player may be"));
        }
    }
    Ok(roles)
}

pub(super) fn read_partners(value: Value) -> Result<Partners, FileError> {
    let mut partners = std::array::from_fn(|player| player);
    for pair in value.list()? {
        let [a, b] = pair.array(|unum| Ok(unum.whole(1..=TEAM_SIZE as u64)? as usize - 1))?;
        if a == b || partners[a] != a || partners[b] != b {
            return Err(pair.error("a player may stand only once in `mirror`"));
        }
        partners.swap(a, b);
    }
    Ok(partners)
}

fn read_samples(
    value: Value,
    phase: Phase,
    partners: Option<&Partners>,
) -> Result<Samples, FileError> {
    let items = value.list()?;
    if !(1..=MAX_SAMPLES).contains(&items.len()) {
        return Err(value.key_error(format!(
            "a phase has from 1 to {MAX_SAMPLES} samples, not {}",
            items.len()
        )));
    }
    let mut samples = Vec::new();
    for item in items {
        let table = item.table(&["ball", "places"])?;
        let written = table.require("ball")?;
        let ball = read_point(written)?;
        if sample_at(&samples, ball).is_some() {
            return Err(written.error("this phase already has a sample with the ball here"));
        }
        let places = table.require("places")?.array(|item| {
            let place = read_point(item)?;
            broken_rule(phase, place).map_or(Ok(place), |rule| Err(item.error(rule)))
        })?;
        samples.push(Sample { ball, places });
    }
    if let Some(partners) = partners {
        for index in 0..samples.len() {
            let mirrored = samples[index].mirrored(partners);
            if sample_at(&samples, mirrored.ball).is_none() {
                samples.push(mirrored);
            }
        }
    }
    Ok(Samples::new(samples))
}

pub fn read_point(value: Value) -> Result<Point, FileError> {
    let [x, y] = value.array(Ok)?;
    let [along, across] = REACH;
    Ok(Point::new(x.number(-along..=along)?, y.number(-across..=across)?))
}

pub(super) fn broken_rule(phase: Phase, place: Point) -> Option<&'static str> {
    match phase {
        Phase::OurKickOff | Phase::TheirKickOff if place.x > 0.0 => {
            Some("at a kick-off every player must be in our half, where x is negative")
        }
        Phase::TheirKickOff if place.to_vector().length() < CENTRE_CIRCLE_RADIUS => {
            Some("at their kick-off every player must be outside the centre circle")
        }
        _ => None,
    }
}

/// Another phase's samples, made legal for this one.
fn adapted(stand_in: &Samples, phase: Phase) -> Samples {
    if !matches!(phase, Phase::OurKickOff | Phase::TheirKickOff) {
        return stand_in.clone();
    }
    let places = stand_in.places(Point::origin()).map(|place| clear_for_kick_off(phase, place));
    Samples::new(vec![Sample { ball: Point::origin(), places }])
}

/// A place moved well within the rules of this kick-off.
pub(super) fn clear_for_kick_off(phase: Phase, place: Point) -> Point {
    let clear_radius =
        if phase == Phase::TheirKickOff { CENTRE_CIRCLE_RADIUS + KICK_OFF_CLEARANCE } else { 0.0 };
    let from_centre = Point::new(place.x.min(-KICK_OFF_CLEARANCE), place.y).to_vector();
    from_centre.resized(from_centre.length().max(clear_radius)).to_point()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A formation in which number 2 stands at `place` for each ball, and the others at (5, 1).
    fn text(head: &str, phase: &str, samples: &[([i32; 2], [i32; 2])]) -> String {
        let mut text = format!("roles = ['goalie'{}]\n{head}\n", ", 'Winger'".repeat(10));
        for (ball, place) in samples {
            let others = ", [5, 1]".repeat(9);
            text += &format!(
                "[[phases.{phase}]]\nball = {ball:?}\nplaces = [[-50, 0], {place:?}{others}]\n"
            );
        }
        text
    }

    fn parse(text: &str) -> Result<Formation, FileError> {
        Formation::parse(&Source::new("f.toml", text))
    }

    #[track_caller]
    fn assert_place(formation: &Formation, ball: (f64, f64), unum: usize, expected: (f64, f64)) {
        let place = formation.places(Phase::Attack, ball.into())[unum - 1];
        assert!(place.distance_to(expected.into()) < 1e-9, "{place:?}");
    }

    #[test]
    fn places_are_blended_inside_the_samples_and_held_outside() {
        let samples = [([0, 0], [0, 0]), ([20, 0], [10, 0]), ([0, 20], [0, 4])];
        let formation = parse(&text("", "attack", &samples)).unwrap();
        assert_place(&formation, (5.0, 10.0), 2, (2.5, 2.0));
        assert_place(&formation, (10.0, -30.0), 2, (5.0, 0.0));
        assert_place(&formation, (50.0, -1.0), 2, (10.0, 0.0));
        assert_place(&formation, (f64::NAN, 0.0), 2, (0.0, 0.0));
        for (few, x) in [(&samples[..2], 2.5), (&samples[1..2], 10.0)] {
            assert_place(&parse(&text("", "attack", few)).unwrap(), (5.0, 9.0), 2, (x, 0.0));
        }
    }

    #[test]
    fn on_the_mirrored_side_partners_swap_places() {
        let formation =
            parse(&text("mirror = [[2, 3]]", "attack", &[([0, 20], [-9, 15])])).unwrap();
        assert_place(&formation, (0.0, -20.0), 3, (-9.0, -15.0));
        assert_place(&formation, (0.0, -20.0), 2, (5.0, -1.0));
    }

    #[test]
    fn a_missing_phase_takes_another_and_a_kick_off_is_made_legal() {
        let formation = parse(&text("", "defence", &[([0, 0], [-9, 15])])).unwrap();
        for (index, (phase, ..)) in PHASES.into_iter().enumerate() {
            assert_eq!(phase as usize, index);
            let places = formation.places(phase, Point::origin());
            assert!(places[1].distance_to(Point::new(-9.0, 15.0)) < 1e-9);
            assert!(places.iter().all(|&place| broken_rule(phase, place).is_none()), "{phase:?}");
        }
    }

    #[test]
    fn a_faulty_file_is_refused_with_its_line() {
        let sample = ([0, 0], [-9, 15]);
        for (text, expected) in [
            (text("", "defense", &[sample]), "3: unknown key `defense`; did you mean `defence`?"),
            (text("", "attack", &[sample, sample]), "7: this phase already has a sample"),
            (
                text("", "our_kick_off", &[sample]),
                "5: at a kick-off every player must be in our half",
            ),
            (text("", "our_restart", &[sample]), "3: a formation needs the phase"),
            (
                text("", "attack", &[([0, 0], [0, 90])]),
                "5: `places` must be from -39 to 39, not 90",
            ),
            (
                text("mirror = [[2, 3], [3, 4]]", "attack", &[sample]),
                "2: a player may stand only once",
            ),
            (
                text("", "attack", &[sample]).replace("[-50, 0], ", ""),
                "5: `places` must have 11 items, not 10",
            ),
        ] {
            let error = parse(&text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f.toml:{expected}")), "{error}");
        }
    }
}
