//! What is counted of each team in a study's game.

use reasm_arena::Game;
use reasm_player::belief::{FORGOTTEN_STEPS, World};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::{PlayerId, frame_of};
use serde::{Deserialize, Serialize};

use super::Contest;
use crate::analysis::stats::{Observer, TouchKind};
use crate::team::Team;

/// What one team did in a game. Ages are in steps, and are summed over its players' cycles of open play.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    goals: u32,
    shots: u32,
    /// Cycles of open play in which the team had touched the ball last.
    possession: u32,
    /// How often a player's first chosen module was another than in the cycle before.
    switches: u32,
    dribble_kicks: u32,
    /// Dribbles after which an opponent was next to play the ball, or it went out.
    balls_lost: u32,
    /// Cycles in which a player ran into another.
    collisions: u32,
    player_cycles: u32,
    ball_age: f64,
    players_age: f64,
}

pub type Measure = (&'static str, fn(&Tally) -> f64);

/// The measures of the paper's tables.
pub const PAPERS: [Measure; 4] = [
    ("score", |it| it.goals.into()),
    ("shots", |it| it.shots.into()),
    ("possession", |it| it.possession.into()),
    ("behavior switches", |it| it.switches.into()),
];
pub const GOALS: Measure = ("goals", |it| it.goals.into());
pub const BALLS_LOST: Measure = ("balls lost while dribbling", |it| it.balls_lost.into());
pub const COLLISIONS: Measure = ("collisions", |it| it.collisions.into());
pub const CONDUCT: [Measure; 6] = [
    GOALS,
    BALLS_LOST,
    ("dribble kicks", |it| it.dribble_kicks.into()),
    COLLISIONS,
    ("age of the ball", |it| it.ball_age / f64::from(it.player_cycles.max(1))),
    ("age of other players", |it| it.players_age / f64::from(it.player_cycles.max(1))),
];

pub fn play(contest: &Contest, teams: [&Team; 2], seed: u64) -> anyhow::Result<[Tally; 2]> {
    let mut observer = Observer::new(&contest.rules.server);
    let (mut by_side, mut dribbling) = ([Tally::default(); 2], None::<Side>);
    let mut running = [None; PlayerId::COUNT];
    let goals = contest.watch(teams, seed, |game| {
        let touch = observer.watch(&frame_of(game.field()));
        let lost = |side: Side| match game.field().mode {
            PlayMode::KickIn(taker) | PlayMode::GoalKick(taker) | PlayMode::CornerKick(taker) => {
                taker != side
            }
            _ => touch.is_some_and(|touch| touch.side != side && touch.kind != TouchKind::Body),
        };
        if let Some(side) = dribbling.take_if(|side| lost(*side)) {
            by_side[side.index()].balls_lost += 1;
        }
        if let Some(touch) = touch.filter(|touch| touch.kind != TouchKind::Body) {
            let player = PlayerId::new(touch.side, touch.unum);
            dribbling = player.is_some_and(|id| dribbles(game, id)).then_some(touch.side);
            by_side[touch.side.index()].dribble_kicks += u32::from(dribbling.is_some());
        }
        let is_open_play = game.field().mode == PlayMode::PlayOn;
        dribbling = dribbling.filter(|_| is_open_play);
        if let Some(owner) = observer.owner().filter(|_| is_open_play) {
            by_side[owner.index()].possession += 1;
        }
        for (id, brain) in PlayerId::all().filter_map(|id| Some((id, game.player(id)?.brain()?))) {
            let tally = &mut by_side[id.side().index()];
            if let Some(&module) = brain.activation().chosen().first() {
                let before = running[id.index()].replace(module);
                tally.switches += u32::from(before.is_some_and(|before| before != module));
            }
            if is_open_play {
                tally.count_belief(brain.world());
            }
        }
    })?;
    for shot in observer.report().events.shots {
        by_side[shot.from.side.index()].shots += 1;
    }
    Ok([0, 1]
        .map(|team| Tally { goals: goals[team], ..by_side[Contest::sides(seed)[team].index()] }))
}

fn dribbles(game: &Game, id: PlayerId) -> bool {
    let brain = game.player(id).and_then(|player| player.brain());
    brain.is_some_and(|brain| {
        brain.goals().iter().any(|goal| goal.name == "dribble" && !goal.suspended)
    })
}

impl Tally {
    /// A player that has been forgotten counts as just forgotten.
    fn count_belief(&mut self, world: &World) {
        let others = 2 * TEAM_SIZE as u32 - 1;
        let tracks = world.teammates.iter().chain(world.opponents.iter());
        let freshness: u32 = tracks.map(|track| FORGOTTEN_STEPS - track.age).sum();
        self.players_age += f64::from(FORGOTTEN_STEPS) - f64::from(freshness) / f64::from(others);
        self.ball_age += f64::from(world.ball.age.min(FORGOTTEN_STEPS));
        self.collisions += u32::from(world.me.sensed.collisions.player);
        self.player_cycles += 1;
    }
}
