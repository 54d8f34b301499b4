//! `reasm conform`

use std::path::PathBuf;

use reasm_base::files::{beside, existing, has_extension};

use super::UsageError;
use super::output::Output;
use crate::analysis::Conformance;

/// Check the simulator's physics, referee and sensors against a real server's logs
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// Game logs (.rcg) and their command logs (.rcl), in the same order. Without command logs,
    /// each is looked for beside its game log
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Also compare `see` messages with those in players' recordings or .ocl logs of the match
    #[arg(long, value_name = "FILE", num_args = 1..)]
    recordings: Vec<PathBuf>,
}

const EXAMPLE: &str = "\
Examples:
  reasm conform game.rcg game.rcl
  reasm conform logs/*.rcg
  reasm conform game.rcg --recordings recordings/*.rec.gz

The exit status is 1 if over 0.1% of the transitions lie outside the noise, or over 1% of the
referee's calls differ.";

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let matches = pair_up(args.logs)?;
    if matches.len() > 1 && !args.recordings.is_empty() {
        return Err(UsageError("--recordings goes with the logs of one match".into()).into());
    }
    let mut report = Conformance::default();
    for (rcg, rcl) in &matches {
        report.add_match(rcg, rcl, &args.recordings)?;
    }
    output.report(&report, || &report)?;
    anyhow::ensure!(report.passes(), "the simulator does not conform to these logs");
    Ok(())
}

fn pair_up(logs: Vec<PathBuf>) -> Result<Vec<(PathBuf, PathBuf)>, UsageError> {
    let (rcls, rcgs): (Vec<_>, Vec<_>) =
        logs.into_iter().partition(|log| has_extension(log, "rcl"));
    let commands_of = |rcg: &PathBuf| existing(beside(rcg, "rcl")).unwrap_or(beside(rcg, "rcl"));
    match &rcgs[..] {
        _ if rcgs.len() == rcls.len() => Ok(rcgs.into_iter().zip(rcls).collect()),
        [rcg, rcl] if rcls.is_empty() && !has_extension(rcl, "rcg") => {
            Ok(vec![(rcg.clone(), rcl.clone())])
        }
        _ if rcls.is_empty() => {
            Ok(rcgs.iter().map(|rcg| (rcg.clone(), commands_of(rcg))).collect())
        }
        _ => Err(UsageError(format!(
            "got {} game logs and {} command logs; give one .rcl for each .rcg, or none",
            rcgs.len(),
            rcls.len()
        ))),
    }
}
