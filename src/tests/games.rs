//! Whole games: their logs, and a game as a value.

use std::path::{Path, PathBuf};

use reasm_arena::{Game, Seat, distinct};
use reasm_base::geometry::Point;
use reasm_rules::protocol::{BodyCommand, Command, Message, Side, TeamName};
use reasm_sim::{PlayerId, Rules, frame_of};

use crate::analysis::Conformance;
use crate::records::{Outputs, play_recorded};
use crate::team::Team;

/// Plays a match of 40 seconds that may go on to a short shoot-out, and gives its two logs.
fn play_into(directory: &Path, seed: u64) -> [PathBuf; 2] {
    let team = Team::load("default").unwrap();
    let rules = Rules::default().with(&["half_time=20", "extra_half_time=2", "kick_off_wait=10"]);
    let rules = rules.unwrap().with(&["pen_nr_kicks=1", "pen_max_extra_kicks=0"]).unwrap();
    let outputs = Outputs { recordings: None, ..Outputs::beside(&directory.join("game")) };
    let result = play_recorded(&team, &team, &rules, seed, &outputs).unwrap();
    assert!(result.cycles >= 400 && result.teams[0] != result.teams[1]);
    outputs.logs.unwrap()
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

#[test]
fn a_clone_goes_on_as_the_original_and_a_reset_starts_anew() {
    let (team, mut rules) = (Team::load("default").unwrap(), Rules::default());
    rules.server.kick_off_wait = 5;
    let after = |game: &mut Game, cycles| {
        (0..cycles).for_each(|_| game.step());
        frame_of(game.field())
    };
    let mut game = Game::new([&team; 2].map(Team::lineup), &rules, 1).unwrap();
    let early = after(&mut game, 40);
    assert!(after(&mut game.clone(), 40) == after(&mut game, 40));
    for (seed, is_same) in [(1, true), (2, false)] {
        game.reset(seed).unwrap();
        assert_eq!(after(&mut game, 40) == early, is_same);
    }
}

#[test]
fn a_caller_gets_its_seats_messages_and_gives_its_commands() {
    let mut lineups = [(); 2].map(|()| Team::load("standing").unwrap().lineup().emptied());
    lineups[0].seats[8] = Seat::Caller;
    let mut game = Game::new(lineups, &Rules::default(), 1).unwrap();
    let (nine, place) = (PlayerId::new(Side::Left, 9).unwrap(), Point::new(-10.0, 5.0));
    game.think();
    let messages = game.take_messages(nine);
    assert!(matches!(messages[..], [Message::Init { unum: 9, .. }, .., Message::Think]));
    game.commands_mut(nine).unwrap().push(Command::Body(BodyCommand::Move(place)));
    game.advance();
    assert_eq!(game.field()[nine].position, place);
}
