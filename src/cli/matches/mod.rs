//! `reasm match`

mod args;
mod inside;
mod outside;
mod series;
mod text;

pub use args::Args;
use text::summary_text;

use super::Output;
use crate::series::Ledger;

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let summary = match &args.server {
        _ if !args.merge.is_empty() => Ledger::merge(&args.merge, args.sprt())?,
        Some(server) => outside::play(&args, server)?,
        None => inside::play(&args)?,
    };
    output.report(&summary, || summary_text(&summary))?;
    let (failed, finished) = (summary.failures.len(), summary.games.len());
    anyhow::ensure!(failed == 0, "{failed} of {} games had no result", failed + finished);
    Ok(())
}
