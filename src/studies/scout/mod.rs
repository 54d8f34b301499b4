//! A sparring team that plays as another team's logs show. `docs/guides/scout-a-rival.md` has the method.

mod habits;
mod shape;

use std::array::from_fn;
use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use habits::{Figures, HABITS};
use rayon::prelude::*;
use reasm_base::files::FileError;
use reasm_player::Tuning;
use reasm_player::formation::Places;
use reasm_rules::logs::{Frame, PlayerFlags, RcgReader};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::frame_of;
use serde::Serialize;
use shape::{Shape, phase_of};

use super::Contest;
use crate::analysis::Estimate;
use crate::analysis::stats::Observer;
use crate::progress::Progress;
use crate::team::{Kind, Team};

/// Players stand where the ball wanted them so many frames before.
const LAG_FRAMES: usize = 8;
/// One frame in so many is kept for the shape.
const SHAPE_EVERY: u32 = 2;
/// The copy plays so many games between two changes to its tuning.
pub const GAMES_IN_A_ROUND: u32 = 4;
/// How much the copy's own model may move a player from the rival's place.
const PLACING_SHARE: f64 = 0.5;

#[derive(Default)]
pub struct Dossier {
    shape: Shape,
    figures: Figures,
}

/// One habit of the rival, beside the copy's in its last round.
#[derive(Serialize)]
pub struct Likeness {
    pub habit: &'static str,
    pub rival: Option<f64>,
    pub copy: Option<f64>,
}

/// Values by their names, such as `style.line_m`.
pub type Settings = BTreeMap<&'static str, f64>;

impl Dossier {
    /// Watches the team of this name through a game log.
    pub fn read(&mut self, log: &Path, name: &str) -> Result<(), FileError> {
        let mut reader = RcgReader::open(log)?;
        let (mut observer, mut earlier, mut has_played) =
            (Observer::of_log(&reader), VecDeque::new(), false);
        while let Some(frame) = reader.next_frame()? {
            let touch = observer.watch(frame);
            let Some(side) = frame.side_named(name) else { continue };
            has_played = true;
            self.figures.watch(frame, side, touch, observer.owner());
            let phase = phase_of(frame.mode, side, observer.owner().map(|owner| owner == side));
            earlier.push_back((frame.mode, phase, frame.ball.position * side.sign()));
            // A kick-off may be taken at once, and everybody is in place for it.
            let then = if matches!(frame.mode, PlayMode::KickOff(_)) {
                earlier.back().copied()
            } else {
                earlier.front().copied()
            };
            earlier.drain(..earlier.len().saturating_sub(LAG_FRAMES));
            if let Some((mode, Some(phase), ball)) = then
                && mode == frame.mode
                && (frame.time.is_multiple_of(SHAPE_EVERY) || mode != PlayMode::PlayOn)
                && let Some(places) = places_in(frame, side)
            {
                self.shape.add(phase, ball, places);
            }
        }
        if has_played {
            Ok(())
        } else {
            Err(FileError::new(log.display(), format!("no team is named `{name}`")))
        }
    }

    pub fn formation(&self) -> Option<String> {
        self.shape.formation()
    }

    /// Plays the copy against an opponent, and after each round moves its tuning toward the rival's habits.
    pub fn imitate(
        &self,
        formation: &str,
        opponent: &Team,
        contest: &Contest,
        rounds: u32,
        first_seed: u64,
    ) -> anyhow::Result<(Settings, Vec<Likeness>)> {
        let plain = Team::shipped("default")?.with_file(Kind::Formation, formation.to_owned())?;
        let mut settings = Settings::from([
            ("placing.share", PLACING_SHARE),
            ("style.attack_spread", 0.0),
            ("style.defence_spread", 0.0),
            ("style.line_m", 0.0),
            ("style.overlap_m", 0.0),
            ("style.track_back", 0.0),
        ]);
        let mut seen = [None; HABITS.len()];
        let progress = Progress::new((rounds * GAMES_IN_A_ROUND).into());
        for round in 0..rounds {
            let team = plain.with_file(Kind::Team, tuning_text(&settings))?;
            let seeds = (0..GAMES_IN_A_ROUND)
                .map(|game| first_seed.wrapping_add((round * GAMES_IN_A_ROUND + game).into()));
            let games = Vec::from_iter(seeds)
                .into_par_iter()
                .map(|seed| habits_in_game([&team, opponent], contest, seed))
                .inspect(|_| progress.advance());
            let games = games.collect::<anyhow::Result<Vec<_>>>()?;
            seen = from_fn(|habit| {
                Estimate::from_iter(games.iter().filter_map(|it| it.means[habit].mean())).mean()
            });
            if round + 1 == rounds {
                break;
            }
            for ((habit, rival), copy) in HABITS.iter().zip(&self.figures.means).zip(seen) {
                let miss = rival.mean().zip(copy).map_or(0.0, |(rival, copy)| rival - copy);
                for &(name, rate) in habit.keys {
                    let key = Tuning::KEYS
                        .iter()
                        .find(|it| name.split_once('.') == Some((it.table, it.key)));
                    let key = key.expect("a habit names tuning keys");
                    // The steps shrink, so that the luck of single rounds evens out.
                    let value =
                        team.playbook.tuning.get(key) + rate * miss / f64::from(round + 1).sqrt();
                    settings.insert(name, value.clamp(key.min, key.max));
                }
            }
        }
        let likeness = |habit: usize| Likeness {
            habit: HABITS[habit].name,
            rival: self.figures.means[habit].mean(),
            copy: seen[habit],
        };
        Ok((settings, (0..HABITS.len()).map(likeness).collect()))
    }
}

/// The `[tuning]` of a team file.
pub fn tuning_text(settings: &Settings) -> String {
    let lines = settings.iter().map(|(name, value)| format!("{name} = {value:.3}\n"));
    format!("[tuning]\n{}", String::from_iter(lines))
}

/// In the team's frame, with its goalie first. `None` unless all eleven are on the pitch.
fn places_in(frame: &Frame, side: Side) -> Option<Places> {
    let mut players = Vec::from_iter(frame.playing().filter(|it| it.side == side));
    players.sort_by_key(|it| !it.flags.contains(PlayerFlags::GOALIE));
    (players.len() == TEAM_SIZE).then(|| from_fn(|player| players[player].position * side.sign()))
}

fn habits_in_game(teams: [&Team; 2], contest: &Contest, seed: u64) -> anyhow::Result<Figures> {
    let (mut observer, mut figures) = (Observer::new(&contest.rules.server), Figures::default());
    contest.watch(teams, seed, |game| {
        let frame = frame_of(game.field());
        let touch = observer.watch(&frame);
        figures.watch(&frame, Contest::sides(seed)[0], touch, observer.owner());
    })?;
    Ok(figures)
}
