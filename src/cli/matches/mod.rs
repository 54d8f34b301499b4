//! `reasm match`

mod args;
mod inside;
mod outside;
mod series;
mod text;

pub use args::Args;
pub use outside::find_program;
use text::summary_text;

use super::Output;
use crate::series::Ledger;

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let summary = if !args.merge.is_empty() {
        Ledger::merge(&args.merge, args.sprt())?
    } else if args.server.is_some() || args.left_command.is_some() || args.right_command.is_some() {
        outside::play(&args)?
    } else {
        inside::play(&args)?
    };
    output.report(&summary, || summary_text(&summary))?;
    let (failed, finished) = (summary.failures.len(), summary.games.len());
    anyhow::ensure!(failed == 0, "{failed} of {} games had no result", failed + finished);
    Ok(())
}
