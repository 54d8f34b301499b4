//! `reasm experiment`

use std::num::NonZero;
use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;
use serde_json::json;

use super::rules::RuleArgs;
use super::study::{MAX_GAMES, cell, cells, columns, contest, ends, write_csv};
use super::{Force, Output, UsageError};
use crate::series::{Series, Shard};
use crate::studies::experiment::Experiment;
use crate::studies::{Journal, Ranking, Row, Setting, plot};
use crate::team::Team;

/// Run one of the papers' experiments, and show its figures beside ours
///
/// For Tables 6 to 9 the paper's team plays two against two, each variant with its own tuned parameters.
/// NAME.csv and NAME.svg are written to DIR. Games already played there are not played again.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  reasm experiment tables\n  reasm experiment masm --team default"
)]
pub struct Args {
    #[arg(ignore_case = true)]
    name: Experiment,
    /// Switch the variants on this team instead, eleven a side, with its own parameters
    #[arg(long)]
    team: Option<PathBuf>,
    /// Let --team play two against two under the paper's rules
    #[arg(long, requires = "team")]
    two_a_side: bool,
    /// Games for each comparison [default: 30, and 25 trials in a room]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: Option<u32>,
    /// The first game's seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the results go
    #[arg(long, value_name = "DIR", default_value = "experiments")]
    out: PathBuf,
    /// Play only every N-th game; a last run without --shard, on the same DIR, merges them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Games at a time [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Labelled {
    experiment: Experiment,
    sides: [&'static str; 2],
    #[serde(flatten)]
    row: Row,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let team = self.team.as_ref().map(Team::load).transpose()?;
        anyhow::ensure!(
            !self.name.is_in_a_room() || team.is_none(),
            UsageError("this experiment plays no soccer, so it takes no --team".into())
        );
        let games = self.games.unwrap_or(self.name.default_games());
        let two_a_side = self.two_a_side || (team.is_none() && self.name.is_two_a_side());
        let contest = contest(two_a_side, &self.rules)?;
        let series =
            Series { shard: self.shard.unwrap_or(Shard::WHOLE), ..Series::new(self.seed, games) };
        let seeds: Vec<_> = series.fixtures().map(|fixture| fixture.seed).collect();
        anyhow::ensure!(
            !seeds.is_empty(),
            UsageError(format!("this shard has none of the {games} games"))
        );
        // More games extend an experiment, so their number is no part of the job.
        let settings = (team.as_ref().map(|team| &team.files), &contest, self.seed);
        let claim = self.force.claim_with("experiment", settings)?;
        let paths = |experiment: Experiment| {
            let name = experiment.to_possible_value();
            let mut stem = name.map(|name| name.get_name().to_owned()).unwrap_or_default();
            stem.extend(team.iter().map(|team| format!("-{}", team.name)));
            ["csv", "svg"].map(|kind| self.out.join(format!("{stem}.{kind}")))
        };
        self.name.parts().into_iter().flat_map(paths).try_for_each(|path| claim.check(&path))?;
        let journal = Journal::open(&self.out, self.jobs)?;
        journal.progress.expect(seeds.len() * self.name.parts().len());
        let setting =
            Setting { contest: &contest, team: team.as_ref(), seeds: &seeds, journal: &journal };

        let (mut text, mut all, mut ranking) = (String::new(), Vec::new(), None);
        for experiment in self.name.parts() {
            let (title, sides) = experiment.labels();
            journal.progress.aside(|| tracing::info!("{title}"));
            let findings = experiment.run(&setting)?;
            let (count, a_side) = (seeds.len(), if two_a_side { 2 } else { 11 });
            let title = match experiment {
                Experiment::Tyrrell => title.to_owned(),
                _ if experiment.is_in_a_room() => format!("{title} ({count} trials)"),
                _ => format!("{title} ({count} games, {a_side} a side)"),
            };
            if self.shard.is_none() {
                let [csv, svg] = paths(experiment);
                write_csv(&claim, &csv, &records(sides, &findings.rows))?;
                claim.write(&svg, plot::findings(&title, sides, &findings)?.as_bytes())?;
            }
            text += &format!("{title}\n{}\n", table(sides, &findings.rows));
            text.extend(findings.ranking.as_ref().map(ranking_text));
            ranking = findings.ranking;
            let label = |row: Row| Labelled { experiment, sides: row.sides(sides), row };
            all.extend(findings.rows.into_iter().map(label));
        }
        drop(journal);
        output.report(&json!({ "games": seeds.len(), "rows": all, "ranking": ranking }), || text)
    }
}

fn ranking_text(Ranking { ours, paper }: &Ranking) -> String {
    let paper = paper.map(|paper| format!("The paper: {paper}\n")).unwrap_or_default();
    format!("Best first: {}\n{paper}", ours.join(", "))
}

fn table([a, b]: [&str; 2], rows: &[Row]) -> String {
    let mut lines = vec![cells(["", a, b, "difference", "p"])];
    if rows.iter().any(|row| row.paper.is_some()) {
        lines[0].extend([format!("   paper: {a}"), b.into(), "p".into()]);
    }
    for row in rows {
        let variant = row.variant.map(|name| format!(": {name}")).unwrap_or_default();
        let mut line = vec![row.measure.to_owned() + &variant];
        line.extend([row.a, row.b].map(|mean| format!("{mean:.2}")));
        line.extend([row.difference.to_string(), row.p_text()]);
        if let Some(paper) = row.paper {
            line.extend([paper.a.to_string(), paper.b.to_string(), paper.p.into()]);
        }
        lines.push(line);
    }
    columns(&lines, 1)
}

fn records(sides: [&'static str; 2], rows: &[Row]) -> Vec<Vec<String>> {
    let head = [
        "measure",
        "side_a",
        "side_b",
        "a",
        "b",
        "p",
        "ci95_low",
        "ci95_high",
        "paper_a",
        "paper_b",
        "paper_p",
    ];
    let record = |row: &Row| {
        let ([low, high], paper) = (ends(&row.difference), row.paper);
        let [side_a, side_b] = row.sides(sides);
        let mut record = cells([row.measure, side_a, side_b]);
        record.extend([Some(row.a), Some(row.b), row.p, low, high].map(cell));
        record.extend([paper.map(|paper| paper.a), paper.map(|paper| paper.b)].map(cell));
        record.push(paper.map_or("", |paper| paper.p).into());
        record
    };
    [cells(head)].into_iter().chain(rows.iter().map(record)).collect()
}
