//! The default team in named situations, on the embedded simulator.

mod allocation;
mod belief;
mod defence;
mod goals;
mod idle;
mod learnt;
mod open_play;
mod orders;
mod panics;
mod restarts;
mod scripts;
mod steering;
mod tactics;

use std::path::Path;

use reasm_arena::{Game, Seat, Watcher};
use reasm_base::geometry::{Angle, Point, Vector};
use reasm_player::belief::World;
use reasm_player::{Brain, Intervention};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::{PlayerId, Rules};

use crate::records::{Outputs, play_recorded};
use crate::team::Team;

fn team(name: &str) -> Team {
    Team::load(name).unwrap()
}

/// The default team with these lines for its team file.
fn team_with(lines: &str) -> Team {
    team("default").with_file(crate::team::Kind::Team, lines.into()).unwrap()
}

/// A game between full teams, just after the kick-off whistle.
fn kicked_off(teams: [&Team; 2], rules: &Rules, seed: u64) -> Game {
    let mut rules = rules.clone();
    rules.server.kick_off_wait = 10;
    let mut game = Game::new(teams.map(Team::lineup), &rules, seed).unwrap();
    while game.field().mode == PlayMode::BeforeKickOff {
        game.step();
    }
    game
}

/// A game in open play with only these players, who face the right goal.
fn scene(team: &Team, players: &[(PlayerId, Seat, Point)], ball: Point, seed: u64) -> Game {
    let mut lineups = [(); 2].map(|()| team.lineup().emptied());
    for (id, seat, _) in players {
        lineups[id.side().index()].seats[usize::from(id.unum()) - 1] = *seat;
    }
    let mut game = Game::new(lineups, &Rules::default(), seed).unwrap();
    call(&mut game, PlayMode::PlayOn, ball);
    let (simulator, clients) = game.trainer();
    for (id, _, place) in players {
        simulator.move_player(*id, *place, Some(Angle::ZERO), None, clients);
    }
    game
}

/// Puts the ball down, and has the referee call a mode.
fn call(game: &mut Game<impl Watcher>, mode: PlayMode, ball: Point) {
    let (simulator, clients) = game.trainer();
    simulator.move_ball(ball, Vector::zero());
    simulator.change_mode(mode, clients);
}

fn put(game: &mut Game<impl Watcher>, id: PlayerId, place: Point) {
    let (simulator, clients) = game.trainer();
    simulator.move_player(id, place, None, None, clients);
}

fn playing(id: PlayerId, x: f64, y: f64) -> (PlayerId, Seat, Point) {
    (id, Seat::Playing, Point::new(x, y))
}

/// An opponent who does nothing.
fn standing(unum: u8, x: f64, y: f64) -> (PlayerId, Seat, Point) {
    (id(Side::Right, unum), Seat::Standing, Point::new(x, y))
}

/// The left team's number 9 on the centre spot, with the ball 10 m ahead.
fn lone_nine(team: &Team) -> (Game, PlayerId) {
    let nine = id(Side::Left, 9);
    (scene(team, &[playing(nine, 0.0, 0.0)], Point::new(10.0, 0.0), 1), nine)
}

/// Where a game leaves its players' recordings.
fn recording_into(directory: &Path) -> Outputs {
    Outputs { recordings: Some(directory.into()), ..Outputs::default() }
}

/// The recordings of a minute's match against the default team.
fn recorded_match(left: &Team) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    let rules = Rules::league().with(&["half_time=30"]).unwrap();
    play_recorded(left, &team("default"), &rules, 1, &recording_into(directory.path())).unwrap();
    directory
}

fn id(side: Side, unum: u8) -> PlayerId {
    PlayerId::new(side, unum).unwrap()
}

fn world(game: &Game, id: PlayerId) -> &World {
    brain(game, id).world()
}

fn brain(game: &Game<impl Watcher>, id: PlayerId) -> &Brain {
    game.player(id).unwrap().brain().unwrap()
}

/// The names of the goals that a player's body is at work on or has yet to start.
fn body_goals(game: &Game<impl Watcher>, id: PlayerId) -> Vec<String> {
    let goals = brain(game, id).goals().into_iter();
    goals.filter(|goal| goal.resource == "body" && !goal.suspended).map(|goal| goal.name).collect()
}

/// Lets everybody look round a scene in which nobody leaves its place.
fn look_round(game: &mut Game, cycles: u32) {
    let tell_all =
        |game: &mut Game, what| PlayerId::all().for_each(|id| _ = game.intervene(id, what));
    tell_all(game, &Intervention::Possess);
    (0..cycles).for_each(|_| game.step());
    tell_all(game, &Intervention::HandBack);
}

/// Steps until something holds, which it must within so many cycles.
#[track_caller]
fn until<W: Watcher>(game: &mut Game<W>, cycles: u32, mut holds: impl FnMut(&Game<W>) -> bool) {
    let held = (0..cycles).any(|_| {
        game.step();
        holds(game)
    });
    assert!(held, "not within {cycles} cycles");
}

fn is_suspended(game: &Game, id: PlayerId, name: &str) -> bool {
    brain(game, id).goals().iter().any(|goal| goal.suspended && goal.name == name)
}

fn has_goal(game: &Game, id: PlayerId, name: &str) -> bool {
    body_goals(game, id).iter().any(|goal| goal == name)
}
