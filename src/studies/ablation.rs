//! What steering and Look-At do for a team: it plays itself with one of them changed.

use reasm_arena::Game;
use reasm_base::files::FileError;
use reasm_player::Job;
use reasm_player::belief::{FORGOTTEN_STEPS, World};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::{PlayerId, frame_of};
use serde::{Deserialize, Serialize};

use super::crowd::variants;
use super::findings::{Findings, Ranking};
use super::setting::Setting;
use super::{Contest, Row};
use crate::analysis::stats::{Observer, TouchKind};
use crate::team::{Kind, Team};

/// What one team did in a game. Ages are in steps, and are summed over its players' cycles of open play.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Conduct {
    goals: u32,
    dribble_kicks: u32,
    /// Dribbles after which an opponent was next to play the ball, or it went out.
    balls_lost: u32,
    /// Cycles in which a player ran into another.
    collisions: u32,
    player_cycles: u32,
    ball_age: f64,
    players_age: f64,
}

type Measure = (&'static str, fn(&Conduct) -> f64);

const GOALS: Measure = ("goals", |it| it.goals.into());
const BALLS_LOST: Measure = ("balls lost while dribbling", |it| it.balls_lost.into());
const COLLISIONS: Measure = ("collisions", |it| it.collisions.into());
const MEASURES: [Measure; 6] = [
    GOALS,
    BALLS_LOST,
    ("dribble kicks", |it| it.dribble_kicks.into()),
    COLLISIONS,
    ("age of the ball", |it| it.ball_age / f64::from(it.player_cycles.max(1))),
    ("age of other players", |it| it.players_age / f64::from(it.player_cycles.max(1))),
];

/// The team with one key of its file set, at each of these paths.
fn changed<'k>(
    team: &Team,
    paths: impl IntoIterator<Item = impl AsRef<[&'k str]>>,
    value: impl Into<toml_edit::Value> + Copy,
) -> Result<Team, FileError> {
    paths
        .into_iter()
        .try_fold(team.clone(), |team, path| team.with_value(Kind::Team, path.as_ref(), value))
}

fn in_every_job(key: &'static str) -> [[&'static str; 3]; Job::NAMES.len()] {
    Job::NAMES.map(|job| ["steering", job, key])
}

pub fn without_steering(setting: &Setting) -> anyhow::Result<Findings> {
    let team = setting.team_or_default()?;
    let unsteered = changed(&team, in_every_job("enabled"), false)?;
    Ok(compare(setting, [&unsteered, &team], &MEASURES)?.into())
}

pub fn without_look_at(setting: &Setting) -> anyhow::Result<Findings> {
    let team = setting.team_or_default()?;
    let looks = team.playbook.habits.look_ats().map(|it| ["idle", "behavior", it, "probability"]);
    Ok(compare(setting, [&changed(&team, looks, 0.0)?, &team], &MEASURES)?.into())
}

/// Each aggregation plays the same team without steering, on the same seeds.
pub fn aggregations(setting: &Setting) -> anyhow::Result<Findings> {
    let team = setting.team_or_default()?;
    let unsteered = changed(&team, in_every_job("enabled"), false)?;
    let steered = changed(&team, in_every_job("enabled"), true)?;
    let (measures, mut rows) = ([GOALS, BALLS_LOST, COLLISIONS], Vec::new());
    for (name, key) in variants() {
        let variant = changed(&steered, in_every_job(key), name)?;
        let own = compare(setting, [&unsteered, &variant], &measures)?;
        rows.extend(own.into_iter().map(|row| Row { variant: Some(name), ..row }));
    }
    rows.sort_by_key(|row| measures.iter().position(|measure| measure.0 == row.measure));
    let goals = rows.iter().filter(|row| row.measure == GOALS.0);
    let ranking = Ranking::by(goals.filter_map(|row| Some((row.variant?, row.b - row.a))), None);
    Ok(Findings { ranking: Some(ranking), ..rows.into() })
}

fn compare(setting: &Setting, teams: [&Team; 2], measures: &[Measure]) -> anyhow::Result<Vec<Row>> {
    let Setting { contest, seeds, journal, .. } = *setting;
    let games =
        journal.results(("conduct", contest, teams), seeds, |seed| play(contest, teams, seed))?;
    let row =
        |(name, figure): &Measure| Row::of(name, games.iter().map(|it| it.each_ref().map(figure)));
    Ok(measures.iter().map(row).collect())
}

fn play(contest: &Contest, teams: [&Team; 2], seed: u64) -> anyhow::Result<[Conduct; 2]> {
    let mut observer = Observer::new(&contest.rules.server);
    let (mut by_side, mut dribbling) = ([Conduct::default(); 2], None::<Side>);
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
        if game.field().mode != PlayMode::PlayOn {
            dribbling = None;
            return;
        }
        for id in PlayerId::all() {
            if let Some(brain) = game.player(id).and_then(|player| player.brain()) {
                by_side[id.side().index()].count_belief(brain.world());
            }
        }
    })?;
    Ok([0, 1]
        .map(|team| Conduct { goals: goals[team], ..by_side[Contest::sides(seed)[team].index()] }))
}

fn dribbles(game: &Game, id: PlayerId) -> bool {
    let brain = game.player(id).and_then(|player| player.brain());
    brain.is_some_and(|brain| {
        brain.goals().iter().any(|goal| goal.name == "dribble" && !goal.suspended)
    })
}

impl Conduct {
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
