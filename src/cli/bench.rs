//! `reasm bench`

use std::path::PathBuf;

use super::Output;
use super::rules::RuleArgs;
use crate::studies::signature::{Benchmark, benchmark};
use crate::team::Team;

/// Time one seeded match, and print a signature of all its decisions
///
/// A change that is meant to leave play as it is must leave the signature as it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm bench\n  reasm bench --team 4-4-2 --seed 7 --json")]
pub struct Args {
    /// The team, which plays itself
    #[arg(long, default_value = "default")]
    team: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let rules = super::study::contest(false, &self.rules)?.rules;
        let result = benchmark(&Team::load(&self.team)?, &rules, self.seed)?;
        output.report(&result, || {
            let Benchmark { signature, cycles, decisions, cpu_seconds, .. } = &result;
            format!(
                "signature  {signature}\n\
                 CPU time   {cpu_seconds:.2} s for {cycles} cycles and {decisions} decisions\n\
                 speed      {:.0} cycles a second, {:.1} µs a decision with the simulator's share\n",
                *cycles as f64 / cpu_seconds,
                cpu_seconds * 1e6 / *decisions as f64,
            )
        })
    }
}
