//! Scenarios: the shipped ones as floors for the team, and the reading of their files.

use std::path::Path;

use rayon::prelude::*;
use reasm_arena::scenario::{Scenario, cut};
use reasm_base::files::{FileError, Source};
use reasm_rules::protocol::PlayMode;

use crate::series::Runner;
use crate::studies::trials::Trials;
use crate::team::{Kind, Team};

const TRIALS: u64 = 40;

/// Against a team that never changes, the default team must reach `least`; the standing team must not come near it.
/// Each `least` is one or two trials under what the team scores on these seeds.
fn passes(name: &str, least: f64) {
    let scenario = Scenario::parse(&Kind::Scenario.shipped_file(name).unwrap()).unwrap();
    let [team, standing, rival] =
        ["default", "standing", "release-1"].map(|name| Team::load(name).unwrap());
    let ours = Trials::play(&scenario, [&team, &rival], 0..TRIALS, None, &runner()).unwrap();
    assert!(ours.success_rate >= least, "{name}: {} {:?}", ours.success_rate, ours.endings);
    let idle =
        Trials::play(&scenario, [&standing, &rival], 0..TRIALS / 2, None, &runner()).unwrap();
    assert!(idle.success_rate <= least / 3.0, "{name}: {} {:?}", idle.success_rate, idle.endings);
}

#[test]
fn the_team_reaches_its_floor_in_each_shipped_scenario() {
    let floors = [
        ("one-on-one", 0.7),
        ("through-ball", 0.2),
        ("corner", 0.875),
        ("penalty", 0.625),
        ("goalie-grid", 0.875),
    ];
    floors.par_iter().for_each(|&(name, least)| passes(name, least));
}

fn parse(text: &str) -> Result<Scenario, FileError> {
    Scenario::parse(&Source::new("scene.toml", text))
}

#[test]
fn a_grid_is_taken_in_turn_and_each_trial_names_its_ending() {
    let text = "ball = { position = [45, 0], toward = [[52.5, 0], [52.5, 12]], speed = 2 }\nsuccess.on = 'Goal_L'";
    let team = Team::load("standing").unwrap();
    let played =
        Trials::play(&parse(text).unwrap(), [&team, &team], 0..10, None, &runner()).unwrap();
    assert_eq!(played.endings, [("goal_l".into(), 5), ("goal_kick_r".into(), 5)].into());
    assert!((played.ci95[0] - 0.187).abs() < 1e-3 && (played.ci95[1] - 0.813).abs() < 1e-3);
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (line, cause) in [
        ("mode = 'corner_l'", "unknown play mode"),
        ("failure.on = ['gaol_r']", "did you mean `goal_r`"),
        ("left = [{ unum = 12, position = [0, 0] }]", "from 1 to 11"),
        (
            "left = [{ unum = 2, position = [0, 0] }, { unum = 2, position = [1, 1] }]",
            "two of number 2",
        ),
        ("left = [{ unum = 2, position = [nan, 0] }]", "finite"),
        ("rules.send_vi_step = 50", "server::send_vi_step"),
        ("rules.use_ofside = false", "did you mean `use_offside`"),
        ("cycels = 5", "did you mean `cycles`"),
        ("version = 2", "format version 2"),
    ] {
        let error =
            parse(&format!("ball.position = [0, 0]\n{line}\nsuccess.on = ['goal_l']")).unwrap_err();
        assert!(error.report().contains(cause) && error.line() == Some(2), "{}", error.report());
    }
}

#[test]
fn a_cut_starts_as_the_frame_that_it_was_cut_from() {
    let rcg = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/real-match.rcg.gz"));
    let mut reader = reasm_rules::logs::RcgReader::open(rcg).unwrap();
    let frame = loop {
        let frame = reader.next_frame().unwrap().unwrap();
        if frame.mode == PlayMode::PlayOn && frame.time >= 40 && frame.ball.velocity.length() > 1.0
        {
            break frame.clone();
        }
    };
    let team = Team::load("default").unwrap();
    let scenario = parse(&cut(rcg, frame.time).unwrap()).unwrap();
    let game = scenario.stage([&team; 2].map(Team::lineup), 1, ()).unwrap();
    assert_eq!(
        (game.field().ball.position, game.field().ball.velocity),
        (frame.ball.position, frame.ball.velocity)
    );
    for (player, shown) in game.field().players.iter().zip(&frame.players) {
        assert!(player.position.distance_to(shown.position) < 1e-3, "{:?}", player.id);
        assert_eq!((player.body, player.stamina.level), (shown.body, shown.stamina));
    }
    assert!(cut(rcg, 99_999).unwrap_err().report().contains("it runs from 1 to"));
}

pub(super) fn runner() -> Runner {
    Runner::new(None).unwrap()
}
