use std::path::Path;

use super::*;
use crate::lab::Conformance;

/// Plays a match of 40 seconds that may go on to a short shoot-out, and gives its two logs.
fn play_into(directory: &Path, seed: u64) -> [PathBuf; 2] {
    let (team, mut rules) = (Team::load("default").unwrap(), Rules::default());
    for setting in [
        "half_time=20",
        "extra_half_time=2",
        "kick_off_wait=10",
        "pen_nr_kicks=1",
        "pen_max_extra_kicks=0",
    ] {
        rules.set(setting).unwrap();
    }
    let logs = ["rcg", "rcl"].map(|ending| directory.join(format!("game.{ending}")));
    let outputs = Outputs { logs: Some(logs.clone()), ..Outputs::default() };
    let mut game = Game::new([Lineup::full(&team); 2], &rules, seed, &outputs).unwrap();
    while !game.is_over() {
        game.step();
    }
    let result = game.finish().unwrap();
    assert!(result.cycles >= 400 && result.teams[0] != result.teams[1]);
    logs
}

#[test]
fn the_same_seed_gives_the_same_logs_byte_for_byte() {
    let directory = tempfile::tempdir().unwrap();
    let bytes = |seed| play_into(directory.path(), seed).map(|path| std::fs::read(path).unwrap());
    let first = bytes(7);
    assert!(first == bytes(7) && first[0] != bytes(8)[0]);
}

#[test]
fn our_own_logs_conform_and_their_noise_is_uniform() {
    let (directory, mut report) = (tempfile::tempdir().unwrap(), Conformance::default());
    let [rcg, rcl] = play_into(directory.path(), 1);
    report.add_match(&rcg, &rcl, &[]).unwrap();
    assert!(report.passes() && report.checked > 9000, "{report}");
    let noise = report.noise.player;
    assert!((noise.mean - 0.5).abs() < 0.02 && (noise.deviation - 0.289).abs() < 0.02, "{report}");
}

#[test]
fn teams_of_one_name_are_told_apart_within_the_longest_name() {
    for (name, second) in [
        ("reasm", "reasm-2"),
        ("fifteen-letters", "fifteen-lette-2"),
        ("thirteen-long-2", "thirteen-long-"),
    ] {
        assert_eq!(&*distinct([TeamName::from(name).unwrap(); 2])[1], second);
    }
}
