use reasm_base::files::{Document, FileError, Source};
use reasm_base::geometry::{Angle, Polar};

use super::aggregation::Aggregate;
use super::behavior::Preference;
use super::*;

const KINDS: [&str; 2] = ["food", "foe"];
const FOOD_AND_FOES: &str = "behaviors = [{ seek = 'food' }, { flee = 'foe', range_m = 10 }]";

fn parse(text: &str) -> Result<Profile, FileError> {
    let (source, mut profile) = (Source::new("steering.toml", text), Profile::default());
    profile.overlay(&Document::parse(&source)?.top().table(Profile::KEYS)?, &KINDS)?;
    Ok(profile)
}

fn thing(kind: usize, metres: f64, degrees: f64) -> Percept {
    Percept::at(kind, Vector::polar(metres, Angle::degrees(degrees)).to_point())
}

fn food(degrees: f64) -> Percept {
    thing(0, 20.0, degrees)
}

fn foe(metres: f64, degrees: f64) -> Percept {
    thing(1, metres, degrees)
}

/// The heading, in whole degrees, after steering through these steps.
fn heading(profile: &str, steps: &[&[Percept]]) -> Option<f64> {
    let (profile, mut steering) = (parse(profile).unwrap(), Steering::default());
    for percepts in steps {
        steering.steer(&profile, Point::origin(), percepts.iter().copied());
    }
    steering.heading().map(|heading| heading.direction.direction().to_degrees().round())
}

/// The first two directions of the aggregate of these certainties and shapes.
fn aggregate(aggregation: Aggregation, preferences: &[(f32, [f32; 2])]) -> [f32; 2] {
    let mut aggregate = Aggregate::default();
    aggregate.begin(aggregation);
    for (certainty, start) in preferences {
        let mut shape = Map::default();
        shape[..2].copy_from_slice(start);
        aggregate.add(&Preference { shape, certainty: *certainty, peak: Vector::zero() });
    }
    let map = aggregate.finish();
    [map[0], map[1]].map(|value| (value * 1000.0).round() / 1000.0)
}

#[test]
fn each_aggregation_gives_the_value_worked_out_by_hand() {
    let three = [(0.5, [1.0, 0.0]), (0.4, [1.0, 1.0]), (0.9, [0.0, 1.0])];
    // Dempster-Shafer's masses are (.5, 0), (.2, .2) and (0, .9). The first two join to (.5, .1)
    // with .3 uncertain, and all three to (.05, .37) with .03 uncertain.
    let expected = [[0.5, 0.9], [0.0, 0.0], [0.9, 1.3], [0.3, 0.433], [0.4, 0.4], [0.131, 0.97]];
    for ((name, aggregation), expected) in Aggregation::NAMES.into_iter().zip(expected) {
        assert_eq!(aggregate(aggregation, &three), expected, "{name}");
        assert_eq!(aggregate(aggregation, &[(0.6, [1.0, 0.5])]), [0.6, 0.3], "{name}, alone");
        assert_eq!(aggregate(aggregation, &[]), [0.0, 0.0], "{name}, of nothing");
    }
    assert_eq!(aggregate(Aggregation::Min, &three[..2]), [0.4, 0.0]);
    assert_eq!(aggregate(Aggregation::Median, &three[..2]), [0.45, 0.2]);
}

#[test]
fn the_sensor_leaves_out_what_is_too_far_or_of_another_kind() {
    assert_eq!(heading(FOOD_AND_FOES, &[&[food(0.0), foe(10.1, 0.0)]]), Some(0.0));
    assert_ne!(heading(FOOD_AND_FOES, &[&[food(0.0), foe(5.0, 0.0)]]), Some(0.0));
    assert_eq!(heading("behaviors = [{ seek = 'food' }]", &[&[foe(5.0, 0.0)]]), None);
}

#[test]
fn a_free_way_is_followed_between_the_directions_too() {
    for degrees in [-170.0, -7.0, 33.0, 100.0] {
        assert_eq!(heading(FOOD_AND_FOES, &[&[food(degrees)]]), Some(degrees));
    }
}

#[test]
fn behaviors_pursue_circle_rate_and_pass_close_by() {
    let runner = Percept { velocity: Vector::new(0.0, 2.0), ..food(0.0) };
    assert_eq!(
        heading("behaviors = [{ seek = 'food', lead_steps = 10 }]", &[&[runner]]),
        Some(45.0)
    );
    assert_eq!(heading("behaviors = [{ circle = 'food' }]", &[&[food(0.0)]]), Some(-90.0));
    let rated = [Percept { strength: 0.5, ..food(0.0) }, Percept { strength: 0.6, ..food(90.0) }];
    let rate = "behaviors = [{ rate = 'food' }]\naggregation = 'min'";
    assert_eq!(heading(rate, &[&rated]), Some(90.0));
    // A disc of 2 m, 3 m away, covers 42° to each side.
    let avoid = "behaviors = [{ seek = 'food' }, { avoid = 'foe', radius_m = 2 }]";
    assert_eq!(heading(avoid, &[&[food(1.0), foe(3.0, 0.0)]]), Some(45.0));
}

#[test]
fn history_is_blended_over_one_step_or_several() {
    let blended = |history: &str, steps: &[&[Percept]]| {
        heading(&format!("{FOOD_AND_FOES}\nhistory = {history}"), steps)
    };
    let (east, south) = (&[food(0.0)][..], &[food(90.0)][..]);
    assert_eq!(blended("[1]", &[east, south]), Some(90.0));
    assert_eq!(blended("[0.5, 0.5]", &[east, south]), Some(45.0));
    assert_eq!(blended("[0.5, 0.5]", &[east, south, south]), Some(90.0));
    assert_eq!(blended("[1, 1, 2]", &[east, south, south]), Some(45.0));
}

#[test]
fn the_decision_rules_trade_interest_against_danger_each_in_its_way() {
    let decided = |rule: &str| {
        heading(&format!("{FOOD_AND_FOES}\n{rule}"), &[&[food(1.0), foe(5.0, 0.0)]]).unwrap()
    };
    // The danger is cos / 2 and the interest about (1 + cos) / 2.
    assert_eq!(decided("decision = 'filter'"), 90.0);
    assert_eq!(decided("decision = 'filter'\ndanger_tolerance = 0.4"), 45.0);
    assert_eq!(decided("decision = 'weighted'\ndanger_weight = 0.5"), 1.0);
    assert_eq!(decided("decision = 'weighted'\ndanger_weight = 2"), 90.0);
    assert!((decided("decision = 'pareto'") - 67.5).abs() <= 0.5);
}

#[test]
fn the_sum_of_vectors_deadlocks_where_the_maps_find_a_way_round() {
    let even = "behaviors = [{ seek = 'food' }, { flee = 'foe' }]";
    let blocked = &[food(0.0), foe(5.0, 0.0)][..];
    assert_eq!(heading(&format!("{even}\ndecision = 'vector_sum'"), &[blocked]), None);
    assert_eq!(heading(even, &[blocked]).map(f64::abs), Some(90.0));
    let open = &[food(0.0), foe(5.0, 90.0)][..];
    assert_eq!(heading(&format!("{even}\ndecision = 'vector_sum'"), &[open]), Some(-45.0));
}

#[test]
fn control_limits_the_turn_slows_in_danger_and_carries_on() {
    let stiff = format!("{FOOD_AND_FOES}\nmax_turn_deg = 30");
    assert_eq!(heading(&stiff, &[&[food(0.0)], &[food(90.0)]]), Some(30.0));
    let persistent = format!("{FOOD_AND_FOES}\npersistence = 0.1");
    assert_eq!(heading(&persistent, &[&[food(45.0)], &[]]), Some(45.0));

    let careful = parse(&format!("{FOOD_AND_FOES}\ncaution = 0.8\ndanger_tolerance = 1")).unwrap();
    let percepts = [food(0.0), foe(5.0, 0.0)].into_iter();
    let heading = Steering::default().steer(&careful, Point::origin(), percepts).unwrap();
    assert!((heading.speed - 0.6).abs() < 1e-6, "{heading:?}");
}

#[test]
fn a_wrong_profile_is_refused_with_its_cause() {
    for (text, cause) in [
        ("aggregation = 'maks'", "unknown aggregation `maks`"),
        ("history = []", "1 to 6 weights"),
        ("history = [0, 1]", "the first above 0"),
        ("directions = 33", "from 4 to 32"),
        ("behaviors = [{ seek = 'fool' }]", "unknown thing `fool`"),
        ("behaviors = [{ sek = 'food' }]", "unknown key `sek`"),
        ("behaviors = [{ weight = 1 }]", "needs one of seek"),
        ("behaviors = [{ seek = 'food', flee = 'foe' }]", "unknown key `flee`"),
        ("behaviors = [{ seek = 'food', radius_m = 1 }]", "unknown key `radius_m`"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}
