//! `reasm tune`

use std::num::NonZero;
use std::path::PathBuf;

use reasm_base::files::Claim;
use serde_json::json;

use super::matches::find_program;
use super::study::{
    ContestArgs, MAX_GAMES, TeamArgs, cell, cells, columns, ends, seeds, write_csv,
};
use super::{Force, Output};
use crate::hosted::CORES_PER_GAME;
use crate::series::{Measure, Runner};
use crate::studies::tune::{Found, Search};
use crate::studies::{Journal, Knobs, Opponent, Row, plot};
use crate::team::Team;

const TABLE: &str = "search.csv";
const PLOT: &str = "search.svg";

/// Search for better values of numbers in a team's files
///
/// DIR gets the tuned team.toml, the files that it names with their comments, search.csv and
/// search.svg. If the search is stopped, the same command resumes it and gives the same answer.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reasm tune paper --two-a-side
  reasm tune default --method cma-es --vary tuning.shot.range_m=15..35 --vary goal.protect.importance")]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// A number to tune, such as gamma, tuning.TABLE.KEY, goal.NAME.importance, module.NAME.effects.EFFECT
    /// or propositions.NAME.ramp.1; may be repeated [default: the five parameters that the paper tunes]
    #[arg(long, value_name = "PATH[=LOW..HIGH]")]
    vary: Vec<String>,
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Sweep)]
    method: Method,
    /// The team to play against [default: the team's own kind]
    #[arg(long, value_name = "TEAM")]
    opponent: Option<PathBuf>,
    /// A shell command that starts the team to play against, as in `match`
    #[arg(long, value_name = "CMD", conflicts_with_all = ["opponent", "two_a_side"])]
    opponent_command: Option<String>,
    /// Play that team on this rcssserver, and not on our own server
    #[arg(long, value_name = "PATH", requires = "opponent_command")]
    server: Option<PathBuf>,
    /// What candidates are judged by; the final comparison always counts goals
    #[arg(long, value_enum, default_value_t)]
    measure: Measure,
    /// Games for each candidate
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The most passes or generations [default: 3 passes, 20 generations]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Games on fresh seeds that compare the result with the team as it was
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    test_games: u32,
    /// The first seed; the default keeps clear of those that `match` and `experiment` start with
    #[arg(long, default_value_t = 1_000_001)]
    seed: u64,
    /// Where the results go
    #[arg(long, value_name = "DIR", default_value = "tuned")]
    out: PathBuf,
    /// Games at a time [default: one for each core; with a command, for every two]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Method {
    /// The paper's: eleven values of one number at a time, until none moves a tenth of its range
    Sweep,
    /// An evolution strategy over all the numbers at once
    CmaEs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let (team, opponent) = (Team::load(self.team.path())?, self.opponent()?);
        let (knobs, contest) = (Knobs::new(&team, &self.vary)?, self.contest.contest()?);
        let rounds = self.rounds.unwrap_or(if self.method == Method::Sweep { 3 } else { 20 });
        let teams = (&team.files, opponent.as_ref().map(Opponent::mark));
        let settings = (
            teams,
            &self.vary,
            (self.method, self.measure),
            self.games,
            rounds,
            self.seed,
            &contest,
        );
        let claim = self.force.claim_with("tune", settings)?;
        for name in team.standalone()?.iter().map(|(name, _)| &**name).chain([TABLE, PLOT]) {
            claim.check(&self.out.join(name))?;
        }
        let cores = if self.opponent_command.is_some() { CORES_PER_GAME } else { 1 };
        let journal = Journal::open(&self.out, self.jobs.or(Some(Runner::games_at_a_time(cores))))?;
        let search = Search {
            knobs: &knobs,
            contest: &contest,
            journal: &journal,
            opponent: opponent.as_ref(),
            measure: self.measure,
            first_seed: self.seed,
            games: self.games,
            rounds,
        };
        let found = if self.method == Method::Sweep { search.sweep()? } else { search.cma_es()? };
        let tuned = knobs.team(&found.values)?;
        self.write(&claim, &tuned, &knobs, &found)?;
        let fresh_seeds = seeds(search.fresh_seed(), self.test_games);
        let row = Row::of("score", journal.goals(&contest, [&team, &tuned], &fresh_seeds)?);
        drop(journal);

        let pairs = || knobs.list.iter().zip(&found.values);
        let values: Vec<_> = pairs()
            .map(|(knob, to)| json!({ "name": knob.name, "from": knob.start, "to": to }))
            .collect();
        let games = found.trials.len() as u64 * u64::from(self.games);
        let path = self.out.join("team.toml").display().to_string();
        let result = json!({ "values": values, "settled": found.settled, "games": games, "team": path, "rows": [row] });
        output.report(&result, || {
            let lines = pairs().map(|(knob, to)| vec![knob.name.clone(), knob.start.to_string(), to.to_string()]);
            format!(
                "{}\n{} after {games} games, and wrote {path}.\nGoal difference against the team as it was, in {} fresh games: {} (p {})",
                columns(&[cells(["", "from", "to"])].into_iter().chain(lines).collect::<Vec<_>>(), 1),
                if found.settled { "Settled" } else { "Stopped at the limit of --rounds" },
                self.test_games,
                row.difference,
                row.p_text()
            )
        })
    }

    fn opponent(&self) -> anyhow::Result<Option<Opponent>> {
        let Some(command) = self.opponent_command.clone() else {
            return Ok(self.opponent.as_ref().map(Team::load).transpose()?.map(Opponent::Ours));
        };
        let server = self.server.as_deref().map(find_program).transpose()?;
        Ok(Some(Opponent::Outside { command, server }))
    }

    fn write(
        &self,
        claim: &Claim,
        tuned: &Team,
        knobs: &Knobs,
        found: &Found,
    ) -> anyhow::Result<()> {
        for (path, text) in tuned.standalone()? {
            claim.write(&self.out.join(path), &text)?;
        }
        let mut records = vec![cells(["round", "goal_difference", "ci95_low", "ci95_high"])];
        records[0].extend(knobs.list.iter().map(|knob| knob.name.clone()));
        for trial in &found.trials {
            let [low, high] = ends(&trial.goal_difference);
            let mut figures =
                vec![Some(trial.round.into()), trial.goal_difference.mean(), low, high];
            figures.extend(trial.values.iter().copied().map(Some));
            records.push(figures.into_iter().map(cell).collect());
        }
        write_csv(claim, &self.out.join(TABLE), &records)?;
        claim.write(&self.out.join(PLOT), plot::search(knobs, &found.trials)?.as_bytes())
    }
}
