//! The papers' experiments, by name.

use reasm_base::files::FileError;

use super::row::Published;
use super::{Findings, Row, Setting, ablation, arbitration, crowd, learn, tally, tyrrell};
use crate::progress::Progress;
use crate::team::{Kind, Team};

/// As many as the paper plays for each table.
const GAMES: u32 = 30;
/// The games that a scrambled network learns from, before the one in which it is tested.
const LESSONS: u64 = 4;
/// Keeps the seeds of those games apart from the tested ones.
const LESSON_SEEDS: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    /// Table 6: discrete against real-valued propositions
    RealValued,
    /// Table 7: static against dynamic goals
    DynamicGoals,
    /// Table 8: MASM against REASM without its extensions
    Masm,
    /// Table 9: MASM against REASM with all of them
    AllExtensions,
    /// Figures 1 to 3: the cases in which MASM chooses wrongly
    Tyrrell,
    /// Scrambled expectations against those that `learn` makes of them
    Learning,
    /// Tables 6 to 9
    Tables,
    /// The steering paper's 100 agents leave a room, with each aggregation
    Escape,
    /// Its agents collect 200 items, with each aggregation
    Collection,
    /// The default team with each aggregation, against itself without steering
    Steering,
    /// The default team without steering, against itself
    NoSteering,
    /// The default team without Look-At, against itself
    NoLookAt,
    /// Desirability evaluators against the network, on the same skills
    Arbitration,
}

/// How much of REASM a side has.
#[derive(Clone, Copy)]
enum Variant {
    Masm,
    Discrete,
    Static,
    Whole,
}

impl Variant {
    /// The paper's team with the parameters tuned for this variant, or else `base` with its switches set.
    fn team(self, base: Option<&Team>) -> Result<Team, FileError> {
        let (shipped, switches) = match self {
            Self::Masm => ("paper-masm", ["masm", "discrete", "static"]),
            Self::Discrete => ("paper-discrete", ["reasm", "discrete", "static"]),
            Self::Static => ("paper-static", ["reasm", "real", "static"]),
            Self::Whole => ("paper", ["reasm", "real", "dynamic"]),
        };
        let Some(base) = base else { return Team::shipped(shipped) };
        let mut keys = ["algorithm", "propositions", "goals"].into_iter().zip(switches);
        keys.try_fold(base.clone(), |team, (key, value)| {
            team.with_value(Kind::Team, &["parameters", key], value)
        })
    }
}

impl Experiment {
    /// The single experiments that this one stands for.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Self::Tables => {
                vec![Self::RealValued, Self::DynamicGoals, Self::Masm, Self::AllExtensions]
            }
            one => vec![one],
        }
    }

    /// Whether it plays no soccer, but walks agents through a room.
    pub fn is_in_a_room(self) -> bool {
        matches!(self, Self::Escape | Self::Collection)
    }

    /// Whether it plays the paper's team two a side, unless it is given another.
    pub fn is_two_a_side(self) -> bool {
        !matches!(self, Self::Steering | Self::NoSteering | Self::NoLookAt | Self::Arbitration)
    }

    pub fn default_games(self) -> u32 {
        if self.is_in_a_room() { crowd::TRIALS } else { GAMES }
    }

    /// The title, and the names of sides a and b.
    pub fn labels(self) -> (&'static str, [&'static str; 2]) {
        match self {
            Self::RealValued => ("Table 6: real-valued propositions", ["discrete", "real-valued"]),
            Self::DynamicGoals => ("Table 7: dynamic goals", ["static", "dynamic"]),
            Self::Masm => ("Table 8: REASM without its extensions", ["MASM", "R(E)ASM"]),
            Self::AllExtensions | Self::Tables => {
                ("Table 9: REASM with all extensions", ["MASM", "REASM"])
            }
            Self::Tyrrell => {
                ("Tyrrell's cases: right choices, in % of 81 parameter settings", ["MASM", "REASM"])
            }
            Self::Learning => ("Learning from scrambled expectations", ["scrambled", "learnt"]),
            Self::Escape => ("Escape", [crowd::BASELINE, "this one"]),
            Self::Collection => ("Collection", [crowd::BASELINE, "this one"]),
            Self::Steering => ("Aggregations in soccer", ["no steering", "this one"]),
            Self::NoSteering => ("What steering does", ["no steering", "steering"]),
            Self::NoLookAt => ("What Look-At does", ["no Look-At", "Look-At"]),
            Self::Arbitration => ("Arbitration", ["evaluators", "network"]),
        }
    }

    pub fn run(self, setting: &Setting) -> anyhow::Result<Findings> {
        let row = |a, b, p| Some(Published { a, b, p });
        let (variants, paper) = match self {
            Self::RealValued => (
                [Variant::Discrete, Variant::Static],
                [
                    row(6.6, 9.0, "0.001"),
                    row(12.4, 24.8, "< 0.001"),
                    row(368.0, 372.0, "0.85"),
                    None,
                ],
            ),
            Self::DynamicGoals => {
                ([Variant::Static, Variant::Whole], [row(6.8, 9.0, "0.003"), None, None, None])
            }
            Self::Masm => (
                [Variant::Masm, Variant::Discrete],
                [row(6.3, 7.8, "0.03"), None, None, row(1105.0, 546.0, "< 0.001")],
            ),
            Self::AllExtensions | Self::Tables => {
                ([Variant::Masm, Variant::Whole], [row(4.2, 10.9, "< 0.001"), None, None, None])
            }
            Self::Tyrrell => return Ok(tyrrell::rows()?.into()),
            Self::Learning => return Ok(learning(setting)?.into()),
            Self::Escape => return crowd::ESCAPE.run(setting.seeds, setting.journal),
            Self::Collection => return crowd::COLLECTION.run(setting.seeds, setting.journal),
            Self::Steering => return ablation::aggregations(setting),
            Self::NoSteering => return ablation::without_steering(setting),
            Self::NoLookAt => return ablation::without_look_at(setting),
            Self::Arbitration => return Ok(arbitration::rows(setting)?.into()),
        };
        let teams = [&variants[0].team(setting.team)?, &variants[1].team(setting.team)?];
        let rows = setting.compare(teams, &tally::PAPERS)?.into_iter().zip(paper);
        Ok(Vec::from_iter(rows.map(|(row, paper)| Row { paper, ..row })).into())
    }
}

/// Each game has a scrambling of its own, so that the result does not hang on one lucky draw.
fn learning(&Setting { contest, team, seeds, journal }: &Setting) -> anyhow::Result<Vec<Row>> {
    let team = team.map_or_else(|| Variant::Whole.team(None), |team| Ok(team.clone()))?;
    let games = journal.results(("learning", contest, [&team; 2]), seeds, |seed| {
        let scrambled = learn::scrambled(&team, seed)?;
        let first = seed.wrapping_mul(LESSONS).wrapping_add(LESSON_SEEDS);
        let lessons: Vec<_> = (0..LESSONS).map(|lesson| first.wrapping_add(lesson)).collect();
        let learnt = learn::from_games(
            &scrambled,
            &team,
            contest,
            &lessons,
            learn::DEFAULT_HORIZON,
            &Progress::hidden(),
        )?;
        contest.goals([&scrambled, &team.with_file(Kind::Network, learnt.network)?], seed)
    })?;
    Ok(vec![Row::of("score", games)])
}
