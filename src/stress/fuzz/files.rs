//! The files that users write. What loads is also played with, and no path in it is followed.

use reasm_arena::scenario::Scenario;
use reasm_arena::{Game, Lineup, Seat};
use reasm_base::files::{Document, Source, inherit, set_value};
use reasm_base::geometry::Point;
use reasm_mind::network::{Activation, Network, Picture};
use reasm_player::Catalog;
use reasm_player::formation::import::{Purpose, import};
use reasm_player::formation::{Formation, Phase};
use reasm_rules::protocol::{ParameterValue, TEAM_SIZE};
use reasm_sim::Rules;

use super::{Parser, default_team, reported};
use crate::stress::step_soundly;
use crate::studies::Knobs;
use crate::team::{Kind, Team};

pub const PARSERS: &[Parser] = &[
    network, formula, formation, team, scenario, librcsc, rules, knob, evaluators, script, models,
    heir, coach, set_play,
];

/// Enough for a kick-off and some passes.
const CYCLES_PLAYED: usize = 12;

fn source(input: &[u8]) -> Source {
    Source::new("input", &String::from_utf8_lossy(input))
}

/// A goalie and a striker a side. False if the simulator refuses the rules.
fn plays(team: &Team, mut rules: Rules) -> bool {
    let mut seats = [Seat::Empty; TEAM_SIZE];
    (seats[0], seats[TEAM_SIZE - 1]) = (Seat::Playing, Seat::Playing);
    // Drawing a type that cannot be fit takes a thousand tries.
    (rules.server.connect_wait, rules.player.player_types) = (2, rules.player.player_types.min(3));
    let game = Game::new([(); 2].map(|()| Lineup { seats, ..team.lineup() }), &rules, 1);
    game.map(|mut game| (0..CYCLES_PLAYED).for_each(|_| step_soundly(&mut game))).is_ok()
}

fn network(input: &[u8]) -> bool {
    let (source, playbook) = (source(input), default_team().playbook.clone());
    let features = &playbook.catalog.vocabulary.features;
    let Some(network) = reported(playbook.catalog.parse_network(&source)) else {
        return false;
    };
    network.warnings(&source).iter().take(1).for_each(|warning| _ = warning.report_as_warning());
    Picture::of(&network, features).dot();
    let mut activation = Activation::new(&network);
    for value in [0.0, 1.0, 0.4, -50.0] {
        activation.decide(&network, &mut &vec![value; features.len()][..]);
        assert!((0..network.modules.len()).all(|module| activation.utility(module).is_finite()));
    }
    true
}

fn formula(input: &[u8]) -> bool {
    let parse = |formula: &str| -> Option<Network> {
        let text = "propositions = { a = 'self.x', b = 'self.y', c = '!a' }\n\
            module = [{ name = 'shoot' }]\n[[goal]]\nname = 'g'\ncondition = 'won'\n";
        let text = format!("{text}relevance = {}", toml_edit::Value::from(formula));
        reported(Catalog::default().parse_network(&Source::new("input", &text)))
    };
    let spell = |network: Network| {
        network.goals[0].relevance.as_ref().unwrap().spell(&|literal| network.spell(literal))
    };
    let Some(spelt) = parse(&source(input).text).map(spell) else { return false };
    // The brackets that spelling adds may take a formula past the limit of nesting.
    if spelt.matches(['(', '!']).count() < 32 {
        assert_eq!(parse(&spelt).map(spell), Some(spelt));
    }
    true
}

fn formation(input: &[u8]) -> bool {
    let Some(formation) = reported(Formation::parse(&source(input))) else { return false };
    for phase in [Phase::Attack, Phase::TheirKickOff] {
        for ball in [(0.0, 0.0), (0.0, 10.0), (20.0, -30.0), (-60.0, 40.0)].map(Point::from) {
            assert!(formation.places(phase, ball).iter().all(|place| place.is_finite()));
        }
    }
    true
}

/// With the files of the default team, whatever it names. An edit must also keep it TOML.
fn team(input: &[u8]) -> bool {
    let mut source = source(input);
    let team = reported(default_team().with_file(Kind::Team, source.text.clone()));
    let Some(team) = team else { return false };
    set_value(&mut source, &["tuning", "shot", "range_m"], 20.5).unwrap();
    Document::parse(&source).unwrap();
    plays(&team, Rules::default())
}

/// A team of the stored evaluators and script, with the input in place of one of them.
fn plays_with(file: &str, input: &[u8]) -> bool {
    let stored = [
        ("evaluators", include_str!("../../../tests/formats/evaluators/v1.toml")),
        ("network", include_str!("../../../tests/formats/network/v1.toml")),
        ("scripts/v1.lua", include_str!("../../../tests/formats/script/v1.lua")),
        ("team", "personalities = {}"),
    ];
    let mut files = default_team().files.clone();
    files.extend(stored.map(|(key, text)| (key.to_owned(), text.to_owned())));
    files.insert(file.to_owned(), source(input).text);
    reported(Team::from_files(&files)).is_some_and(|team| plays(&team, Rules::default()))
}

fn evaluators(input: &[u8]) -> bool {
    plays_with("evaluators", input)
}

fn script(input: &[u8]) -> bool {
    plays_with("scripts/v1.lua", input)
}

fn models(input: &[u8]) -> bool {
    let team = reported(default_team().with_file(Kind::Models, source(input).text));
    team.is_some_and(|team| plays(&team, Rules::default()))
}

/// What is merged must still be TOML, and its errors must point somewhere.
fn heir(input: &[u8]) -> bool {
    let base = default_team().source(Kind::Network);
    let Some(merged) = reported(inherit(&source(input), &base)) else { return false };
    Document::parse(&merged).unwrap();
    reported(default_team().playbook.catalog.parse_network(&merged));
    true
}

fn coach(input: &[u8]) -> bool {
    let mut files = default_team().files.clone();
    files.insert("coach".into(), source(input).text);
    reported(Team::from_files(&files)).is_some_and(|team| plays(&team, Rules::default()))
}

fn set_play(input: &[u8]) -> bool {
    let mut files = Team::shipped("corner-routine").unwrap().files;
    files.insert("plays/cut_back".into(), source(input).text);
    reported(Team::from_files(&files)).is_some_and(|team| plays(&team, Rules::default()))
}

fn scenario(input: &[u8]) -> bool {
    let source = source(input);
    Scenario::resembles(&source);
    reported(Scenario::parse(&source)).is_some()
}

fn librcsc(input: &[u8]) -> bool {
    let purposes =
        [Purpose::BeforeKickOff, Purpose::OurSetPlay, Purpose::OurKickIn, Purpose::Normal];
    let imported = import(&purposes.map(|purpose| (purpose, source(input))));
    // The conversion is parsed in its turn, which must never be what fails.
    assert!(imported.as_ref().err().is_none_or(|error| error.file() == "input"), "{imported:?}");
    reported(imported).is_some()
}

fn rules(input: &[u8]) -> bool {
    let (mut rules, mut again) = (Rules::default(), Rules::default());
    if reported(rules.read_conf(&source(input))).is_none() {
        return false;
    }
    for (name, value) in rules.changes() {
        let text =
            if let ParameterValue::Text(text) = value { text.into() } else { value.to_string() };
        again.set_named(&name, &text).unwrap();
    }
    assert_eq!(again, rules);
    plays(default_team(), rules)
}

/// What `tune --vary` takes.
fn knob(input: &[u8]) -> bool {
    let knobs = reported(Knobs::new(default_team(), &[source(input).text]));
    knobs.and_then(|knobs| reported(knobs.team(&knobs.start()))).is_some()
}
