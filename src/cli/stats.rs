//! `reasm stats`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use reasm_base::files::{FileError, has_extension, suggestion};
use reasm_rules::logs::{RcgReader, TeamFaults};
use serde::Serialize;
use serde_json::json;

use super::beliefs::Belief;
use super::modules::ModuleReport;
use super::output::Spool;
use super::{Force, Output, beliefs, listing};
use crate::analysis::stats::{Goal, Observer, Report, Table, Totals, TouchKind, fit_threat};

/// Say what happened in one match or in many, from their logs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reasm stats game.rcg game.rcl
  reasm stats results/ --team reasm --csv matches.csv")]
pub struct Args {
    /// Game logs (.rcg), command logs (.rcl), or directories whose game logs are all read
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// The team to put first, on whichever side it played [default: the first log's left team]
    #[arg(long, visible_alias = "name", value_name = "NAME")]
    team: Option<String>,
    /// List each goal with the touches that led to it, as is done for a single log
    #[arg(long)]
    goals: bool,
    /// Also measure the errors of what the players believed, from the recordings beside each log
    #[arg(long)]
    beliefs: bool,
    /// Also say which modules ran, for whom, where and when, and what followed. It replays each match
    #[arg(long)]
    modules: bool,
    /// Write a row for each match to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each cycle to this file
    #[arg(long, value_name = "FILE")]
    cycles_csv: Option<PathBuf>,
    /// Report nothing, and fit the models of expected goals and threat, as the program compiles them in
    #[arg(long, value_name = "FILE", conflicts_with_all = ["team", "goals", "beliefs", "modules", "csv", "cycles_csv"])]
    fit: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    beliefs: Option<Vec<Belief>>,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let (claim, tables) = (args.force.claim("stats"), || args.csv.iter().chain(&args.cycles_csv));
    tables().try_for_each(|table| claim.check(table))?;
    if let (Some(path), Some(other)) = (&args.csv, &args.cycles_csv)
        && std::path::absolute(path)? == std::path::absolute(other)?
    {
        return Err(FileError::new(path.display(), "is named for both tables").into());
    }
    let (command_logs, game_logs): (Vec<_>, Vec<_>) =
        listing::game_logs(&args.logs)?.into_iter().partition(|path| has_extension(path, "rcl"));
    if let Some(path) = &args.fit {
        claim.check(path)?;
        claim.write(path, fit_threat(&game_logs)?.as_bytes())?;
        return output.report(&serde_json::json!({ "path": path.display().to_string() }), || {
            format!("wrote {}", path.display())
        });
    }
    let mut matches = args.csv.as_deref().map(Table::of_matches).transpose()?;
    let mut cycles = args.cycles_csv.as_deref().map(Table::of_cycles).transpose()?;
    // Each log's part waits on disk: memory stays flat, and a bad log leaves no half of a document.
    let mut parts = BufWriter::new(Spool::new());
    let (mut totals, mut left_out) = (Totals::default(), Vec::new());
    let mut modules = ModuleReport::default();

    parts.write_all(if output.json { b"{\"matches\":[" } else { b"" })?;
    let mut unfinished = Vec::new();
    for path in &game_logs {
        let file = &path.display().to_string();
        let Some(report) = read_match(path, file, cycles.as_mut())? else {
            left_out.push(file.clone());
            continue;
        };
        if let Some(name) = args.team.as_ref().filter(|name| !report.teams.contains(name)) {
            let error = FileError::new(file, format!("no team of this match is named `{name}`"));
            return Err(error.with_help(suggestion(name, &report.teams)).into());
        }
        matches.as_mut().map(|table| table.add_match(file, &report)).transpose()?;
        let beliefs = args.beliefs.then(|| beliefs::measure(path)).transpose()?;
        if output.json {
            write_item(&mut parts, totals.logs == 0, &MatchRow { file, report: &report, beliefs })?;
        } else {
            let text = match_text(file, &report, args.goals || game_logs.len() == 1);
            write!(parts, "{text}{}", beliefs.as_deref().map(beliefs::text).unwrap_or_default())?;
        }
        if args.modules {
            modules.add(path, args.team.as_deref())?;
        }
        totals.add(&report, args.team.as_deref());
        if !report.finished {
            unfinished.push(format!("{file}: the log ends at cycle {}", report.cycles));
        }
    }

    if let [first, others @ ..] = &unfinished[..] {
        let also =
            if others.is_empty() { "".into() } else { format!(", as do {} more", others.len()) };
        tracing::warn!("{first}, before the final whistle{also}");
    }
    warn_of_empty_logs(&left_out, totals.logs)?;
    if output.json {
        write!(parts, "],\n\"left_out\":{},\n\"commands\":[", serde_json::to_string(&left_out)?)?;
    }
    for (place, path) in command_logs.iter().enumerate() {
        let (file, teams) =
            (&path.display().to_string(), TeamFaults::read(path, &Default::default())?);
        if output.json {
            write_item(&mut parts, place == 0, &json!({ "file": file, "teams": teams }))?;
        } else if teams.is_empty() {
            writeln!(parts, "{file}: no player sent anything")?;
        } else {
            teams
                .iter()
                .try_for_each(|team| writeln!(parts, "{file}: {}: {}", team.name, team.faults))?;
        }
    }
    if output.json {
        // The totals' keys join those of the object that is open.
        parts.write_all(b"],")?;
        if args.modules {
            write!(parts, "\n\"modules\":{},", serde_json::to_string(&modules)?)?;
        }
        writeln!(parts, "{}", &serde_json::to_string_pretty(&totals)?[1..])?;
    } else if totals.logs > 0 {
        parts.write_all(totals_text(&totals).as_bytes())?;
        write!(parts, "{modules}")?;
    }

    [matches, cycles].into_iter().flatten().try_for_each(Table::commit)?;
    tables().try_for_each(|table| claim.sign(table))?;
    parts.into_inner().map_err(|error| error.into_error())?.print()
}

fn write_item(
    output: &mut impl Write,
    is_first: bool,
    item: &impl Serialize,
) -> anyhow::Result<()> {
    output.write_all(if is_first { b"\n" } else { b",\n" })?;
    Ok(serde_json::to_writer(output, item)?)
}

/// A failed start leaves a log without frames. Such logs are an error only if there is no other.
fn warn_of_empty_logs(files: &[String], matches_read: u32) -> Result<(), FileError> {
    const CAUSE: &str = "ends before its first cycle";
    if let ([first, others @ ..], 0) = (files, matches_read) {
        let also = if others.is_empty() { "" } else { ", and so do the other logs" };
        return Err(FileError::new(first, format!("{CAUSE}{also}")));
    }
    files.iter().for_each(|file| tracing::warn!("{file} is left out: it {CAUSE}"));
    Ok(())
}

/// The report of a log, unless it has no frame.
fn read_match(
    path: &Path,
    file: &str,
    mut cycles: Option<&mut Table>,
) -> anyhow::Result<Option<Report>> {
    let mut reader = RcgReader::open(path)?;
    let (mut observer, version, mut is_empty) = (Observer::of_log(&reader), reader.version(), true);
    while let Some(frame) = reader.next_frame()? {
        let touch = observer.watch(frame);
        if let Some(table) = &mut cycles {
            table.add_frame(file, version, frame, observer.owner(), touch)?;
        }
        is_empty = false;
    }
    if is_empty {
        return Ok(None);
    }
    Ok(Some(observer.report()))
}

fn match_text(file: &str, report: &Report, with_goals: bool) -> String {
    let Report { teams: [left, right], score: [left_goals, right_goals], cycles, .. } = report;
    let penalties = report
        .penalties
        .map(|[left, right]| format!(" ({left}-{right} on penalties)"))
        .unwrap_or_default();
    let goals =
        report.events.goals.iter().filter(|_| with_goals).map(|goal| goal_text(goal, report));
    format!("{file}: {left} {left_goals}-{right_goals} {right}{penalties}, {cycles} cycles\n")
        + &String::from_iter(goals)
}

/// `  1575 A, from corner_kick_l: l7 (51, 33) > l9 x2 (42, 5) > r1 tackle (51, 5)`
fn goal_text(goal: &Goal, report: &Report) -> String {
    let links = goal.chain.iter().map(|link| {
        let touches = if link.touches > 1 { format!(" x{}", link.touches) } else { String::new() };
        let kind = match link.kind {
            TouchKind::Kick => "",
            TouchKind::Body => " body",
            TouchKind::Tackle => " tackle",
            TouchKind::Catch => " catch",
        };
        format!(
            "{}{}{touches}{kind} ({:.0}, {:.0})",
            link.last.side, link.last.unum, link.last.x, link.last.y
        )
    });
    let (team, own) =
        (&report.teams[goal.side.index()], if goal.own_goal { " (own goal)" } else { "" });
    format!(
        "  {:>4} {team}{own}, from {}: {}\n",
        goal.cycle,
        goal.from,
        Vec::from_iter(links).join(" > ")
    )
}

fn totals_text(totals: &Totals) -> String {
    let [first, second] = &totals.teams;
    let row = |name: &str, cells: [String; 3]| {
        let shown = if totals.logs > 1 { &cells[..] } else { &cells[..2] };
        format!("{name:<22}{}\n", String::from_iter(shown.iter().map(|cell| format!("{cell:>18}"))))
    };
    let mut text = "\n".to_owned();
    if totals.logs > 1 {
        text += &format!("Means of {} matches, ± half the 95% interval\n", totals.logs);
    }
    text += &row("", [first.clone(), second.clone(), "both".into()]);
    for (name, means) in &totals.means {
        text +=
            &row(name, [means.teams[0], means.teams[1], means.both].map(|mean| mean.to_string()));
    }
    text
}
