//! The samples in `tests/formats` still mean what they did. They are never refreshed.

use std::path::{Path, PathBuf};

use reasm_base::files::{Document, Source};
use reasm_base::geometry::Point;
use reasm_mind::network::{Definition, Network, Shape, Vocabulary};
use reasm_player::formation::{Formation, Phase, Role};
use reasm_player::models::{Models, Subject};
use reasm_player::recording::{AgentKind, EventKind, RecordingReader};
use reasm_player::{Catalog, Intervention, Playbook, Tuning};
use serde_json::json;

use crate::studies::Journal;
use crate::team::{Kind, Team};

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

fn source(name: &str) -> Source {
    Source::read(&sample(name)).unwrap()
}

/// The goals and the modules, a line for each.
fn outline(network: &Network, vocabulary: &Vocabulary) -> Vec<String> {
    let spell = |literal| network.spell(literal);
    let goals = network.goals.iter().map(|goal| {
        let relevance = goal.relevance.as_ref().map(|formula| formula.spell(&spell));
        format!("{}: {} {} {relevance:?}", goal.name, spell(goal.condition[0]), goal.importance)
    });
    let modules = network.modules.iter().map(|module| {
        let when: Vec<_> = module.preconditions.iter().copied().map(spell).collect();
        let effects = network.effects[module.effects.clone()].iter().map(|effect| {
            let feature = effect.feature.map_or("-", |(feature, _)| vocabulary.features[feature]);
            format!("; {} {feature} {}", spell(effect.literal), effect.prior)
        });
        let (behavior, effects) =
            (vocabulary.behaviors[module.behavior], String::from_iter(effects));
        let (name, uses, interrupts) = (&module.name, module.uses, module.interrupts);
        format!("{name}: {} -> {behavior} {uses:04b} {interrupts}{effects}", when.join(" & "))
    });
    goals.chain(modules).collect()
}

#[test]
fn network_1() {
    let network = Catalog::default().parse_network(&source("network/v1.toml")).unwrap();
    assert_eq!(
        outline(&network, &Catalog::default().vocabulary),
        [
            "score: scored 0.9 Some(\"in_their_half | near_the_middle\")",
            "have_the_ball: on_the_ball 1 None",
            "finish: on_the_ball & can_score -> shoot 0101 true; scored shot.success 0.4; !on_the_ball - 0.3",
            "intercept: !on_the_ball -> intercept 0001 false; on_the_ball self.x 0.6",
        ]
    );
    let shapes = network.atoms.iter().filter_map(|atom| match atom.definition {
        Definition::Feature { shape, otherwise, .. } => Some((shape, otherwise)),
        _ => None,
    });
    let (ramp, plateau) = (Shape::Ramp([-10.0, 10.0]), Shape::Plateau([-30.0, -20.0, 20.0, 30.0]));
    assert_eq!(
        Vec::from_iter(shapes),
        [(ramp, 0.0), (plateau, 0.0), (Shape::PLAIN, 0.1), (Shape::PLAIN, 0.0)]
    );
    let p = network.parameters;
    assert_eq!(
        [p.gamma, p.delta, p.beta, p.theta, p.theta_decay, p.kappa, p.mu, p.phi, p.pi],
        [0.75, 0.5, 0.25, 0.3, 0.15, 8.0, 0.4, 0.1, 0.3]
    );
    assert_eq!(
        format!("{:?}", (p.and, p.or, p.goal_weight, p.utility, p.transfer, p.divide_by_fan)),
        "(Minimum, Product, Lukasiewicz, Minimum, CappedSigmoid, false)"
    );
}

#[test]
fn formation_1() {
    let formation = Formation::parse(&source("formation/v1.toml")).unwrap();
    for (phase, depth) in Phase::all().zip(10..) {
        let places = formation.places(phase, Point::new(0.0, -10.0));
        assert_eq!(
            places[8..],
            [(-4.5, -22.0), (-5.0, 20.0), (f64::from(-depth), -1.0)].map(Point::from)
        );
    }
    assert_eq!([4, 10].map(|unum| formation.role(unum)), [Role::SideBack, Role::Winger]);
}

#[test]
fn models_1() {
    let models = Models::parse(&source("models/v1.toml")).unwrap();
    let correction = |subject: Subject| {
        let inputs = vec![1.0; subject.cue_names().len()];
        Some(models.of(subject)?.outputs(&inputs)[0])
    };
    // The two units sum to 0.75 and -0.75, give 1 and 0.25, and so add 0.25 to the offset.
    assert_eq!(
        Subject::ALL.map(correction),
        [Some(0.375), None, None, None, None, Some(-0.75), Some(2.25), None, None]
    );
}

#[test]
fn models_2() {
    let models = Models::parse(&source("models/v2.toml")).unwrap();
    assert_eq!(Models::parse(&Source::new("printed", &models.print())).unwrap(), models);
    let outputs = |subject: Subject, given: &[(&str, f32)]| {
        let value = |name: &String| given.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1);
        models.of(subject).unwrap().outputs(&Vec::from_iter(subject.cue_names().iter().map(value)))
    };
    // The two units sum to 0.75 and -0.75, give 1 and 0.25, and so add 0.375 to the bias.
    assert_eq!(outputs(Subject::Hold, &[("gap_now", 1.0), ("guess", 1.0)]), [0.5, 0.0, 0.0, 0.0]);
    assert_eq!(outputs(Subject::Placing, &[("opponent2_y", 0.5)]), [1.0, -0.5, 1.0, 0.0]);
}

/// Every number under `[tuning]` in the team's file has reached the team. Gives their count.
fn count_tuning(team: &Team) -> usize {
    let source = team.source(Kind::Team);
    let document = Document::parse(&source).unwrap();
    let mut count = 0;
    for table in document.top().child("tuning").unwrap().all_entries() {
        for value in table.all_entries() {
            let is_it =
                |key: &&reasm_player::TuningKey| (key.table, key.key) == (table.key(), value.key());
            let key = Tuning::KEYS.iter().find(is_it).unwrap();
            assert_eq!(team.playbook.tuning.get(key), value.finite().unwrap(), "{}", key.key);
            count += 1;
        }
    }
    count
}

fn assert_is_team_1(team: &Team) {
    let network = &team.playbook.network;
    assert_eq!(team.name.as_str(), "Frozen");
    assert_eq!((network.parameters.gamma, network.parameters.delta), (0.625, 0.5));
    assert_eq!(team.source(Kind::Formation).text, source("formation/v1.toml").text);
    assert_eq!((count_tuning(team), team.playbook.tuning.shot.range_m), (96, 21.5));
}

#[test]
fn team_1() {
    assert_is_team_1(&Team::load(sample("team/v1.toml")).unwrap());
}

#[test]
fn team_1_that_extends_another() {
    let team = Team::load(sample("team/v1-heir.toml")).unwrap();
    let Playbook { network, tuning, .. } = &*team.playbook;
    assert_eq!(Vec::from_iter(team.files.keys().take(2)), ["base-1", "coach"]);
    assert_eq!((team.name.as_str(), tuning.shot.range_m), ("Heir", 21.5));
    assert_eq!((network.parameters.gamma, network.parameters.delta), (0.625, 0.25));
    assert_eq!(team.source(Kind::Formation).text, source("formation/v1.toml").text);
}

#[test]
fn recording_1() {
    let mut reader = RecordingReader::open(&sample("recording/v1-player.rec.gz")).unwrap();
    let header = reader.header().unwrap();
    assert_eq!(
        (header.agent, header.name.as_str(), header.seed),
        (AgentKind::Player, "Frozen", 10)
    );
    let team = Team::from_files(&header.files).unwrap();
    assert_is_team_1(&team);
    assert!(!team.playbook.habits.enabled, "it was made before there were idle behaviors");
    assert_eq!(team.playbook.models, Models::default(), "or models");
    let mut kinds = Vec::new();
    while let Some(event) = reader.next_event().unwrap() {
        kinds.push(event.kind);
    }
    let count = |kind| kinds.iter().filter(|&&it| it == kind).count();
    assert_eq!([EventKind::Received, EventKind::Sent].map(count), [107, 31]);
    assert!(!reader.is_cut_off());
}

/// With the evaluators and the script of version 1.
fn assert_is_extended_team_1(team: &Team) {
    let Playbook { network, catalog, biases, steering, habits, tuning, .. } = &*team.playbook;
    assert_eq!(
        outline(network, &catalog.vocabulary),
        ["chase: !far_out & in_their_half -> intercept 0101 true", "lurk:  -> v1.lurk 0001 false"]
    );
    let evaluators = network.evaluators.as_ref().unwrap();
    let desirabilities = evaluators.list.iter().map(|it| it.desirability(&mut |_| Some(4.0)));
    assert_eq!(Vec::from_iter(desirabilities), [Some(0.28125), Some(0.29)]);
    assert_eq!((evaluators.commitment, tuning.script.instructions), (0.125, 5000));
    let keen = (1..).zip(biases).filter(|(_, biases)| biases.first() == Some(&1.5));
    assert_eq!(Vec::from_iter(keen.map(|(unum, _)| unum)), [4, 9, 10]);

    let pace = habits.list.iter().find(|habit| habit.name == "pace").unwrap();
    assert_eq!(
        (&pace.when[0].1, pace.probability, pace.cooldown_steps),
        (&(12.0..=48.0), 0.875, 9)
    );
    assert_eq!(
        (habits.sample_steps, &habits.look.dwell_steps, habits.look.body_gain),
        (7, &(2..=5), 3.0)
    );
    let (_, walk) = habits.profiles.iter().find(|(name, _)| name == "pace").unwrap();
    assert_eq!((&walk.legs, &walk.leg_m, &walk.stop_steps), (&(3..=6), &(0.5..=1.25), &(4..=6)));
    assert_eq!(
        [walk.cone_share, walk.speed, walk.stop_probability, walk.smoothing],
        [0.5, 0.375, 0.25, 0.75]
    );

    // A profile's fields are private to the steering.
    let steering = format!("{steering:?}");
    let shared = "DempsterShafer, history: [0.5, 0.25, 0.25], decision: Pareto, danger_tolerance: 0.0625, \
        danger_weight: 0.75, persistence: 0.125, max_turn: Angle(75.0), caution: 0.25";
    assert_eq!(steering.matches(shared).count(), 4, "{steering}");
    for of_marking in ["half_m: 3.0", "range_m: 7.0", "radius_m: 1.5"] {
        assert_eq!(steering.matches(of_marking).count(), 1, "{of_marking} in {steering}");
    }
}

#[test]
fn team_1_with_the_keys_added_to_it() {
    assert_is_extended_team_1(&Team::load(sample("team/v1-extended.toml")).unwrap());
}

#[test]
fn recording_2() {
    let mut reader = RecordingReader::open(&sample("recording/v2-player.rec.gz")).unwrap();
    assert_is_extended_team_1(&Team::from_files(&reader.header().unwrap().files).unwrap());
    let mut interventions = Vec::new();
    while let Some(event) = reader.next_event().unwrap() {
        if event.kind == EventKind::Intervened {
            let read: Intervention<_> = serde_json::from_str(&event.text).unwrap();
            let built =
                read.try_map(|files| Team::from_files(&files).inspect(assert_is_extended_team_1));
            interventions.push(format!("{:?}", built.unwrap()));
        }
    }
    assert_eq!(
        interventions,
        [
            "Possess",
            "Queue(GoTo([10.0, -5.0]))",
            "Queue(Kick { toward: [52.0, 0.0], speed: 2.0 })",
            "Queue(PassTo(7))",
            "Queue(Behavior { name: \"stand\", cycles: 3 })",
            "Clear",
            "HandBack",
            "Reload(Team { name: \"Frozen\", .. })",
        ]
    );
}

#[test]
fn journal_1() {
    let tally = |possession, switches| json!({ "goals": 0, "possession": possession, "shots": 0, "switches": switches });
    assert_eq!(
        json!(Journal::results_in(&sample("journal/v1.jsonl")).unwrap()),
        json!({
            "877a1a853a728450-1": [tally(29, 27), tally(30, 27)],
            "877a1a853a728450-2": [tally(31, 25), tally(30, 21)],
            "ba0ec5b35d656361-1000001": [0, 0],
        })
    );
}

#[test]
fn team_1_with_heirs_messages_a_coach_and_a_set_play() {
    use reasm_player::set_play::PlayStep::*;

    let playbook = Team::load(sample("team/v1-tactics.toml")).unwrap().playbook;
    let Playbook { network, catalog, coach, formation, other_formations, .. } = &*playbook;
    assert_eq!(
        outline(network, &catalog.vocabulary)[2..],
        [
            "finish: on_the_ball & can_score -> shoot 0101 false; scored shot.success 0.4; !on_the_ball - 0.3",
            "say.now: heard.go.lane & advice.calm & formation.wide -> say.now 0100 false",
        ]
    );
    assert_eq!(
        outline(coach, &reasm_player::Coaching::vocabulary())[1],
        "calm: match.lead -> advise 0100 false; safe - 0.5"
    );
    let [main, wide] =
        [formation, &other_formations[0].1].map(|it| it.places(Phase::Defence, Point::origin())[1]);
    assert!((wide.x - main.x - 3.0).abs() < 1e-9);
    assert_eq!(catalog.messages[1].pack(&[2.0, -33.0]), 11);
    let play = &catalog.set_plays[0];
    assert_eq!((play.mirrors, play.is_relative, play.patience, play.cycles), (false, true, 20, 30));
    assert_eq!(play.roles[0].steps, [Wait(2), PassTo(1), GoTo(Point::new(8.0, 0.0))]);
    assert_eq!(
        play.roles[1].steps[..2],
        [Receive, KickTo { place: Point::new(12.0, 0.0), speed: 1.5 }]
    );
}
