//! `reasm explain`.

use reasm_base::files::FileError;
use reasm_rules::protocol::Cycle;
use reasm_sim::{Clock, PlayerId};

use super::view::MatchArgs;
use super::{Output, UsageError};
use crate::viewer::Minds;

/// Say why a player did what it did in one cycle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reasm explain results/game-0001.rcg --cycle 1234 --player l7
  reasm explain recordings/reasm-7.rec.gz --cycle 1234 --json

Without --player, a recording means its own player, and a game log the one nearest to the ball.")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// The cycle of the decision
    #[arg(long, value_name = "N")]
    cycle: Cycle,
    /// The steps for which the clock had stood still in that cycle
    #[arg(long, value_name = "N", default_value_t = 0)]
    stoppage: u32,
    /// Say only what kept this module from running, and by how much
    #[arg(long, value_name = "MODULE")]
    why_not: Option<String>,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut sources = self.game.sources()?;
        let at = Clock { cycle: self.cycle, stoppage: self.stoppage };
        if sources.origins.is_empty() {
            let help = "name its recordings with --recordings, or keep a simulated match with \
                        `reasm match --out`";
            let error = FileError::new(self.game.file.display(), "has no recordings beside it");
            return Err(error.with_help(help).into());
        }
        let player: PlayerId = match sources.player {
            Some(player) => player,
            None => sources.nearest_to_ball(at)?,
        };
        sources.origins.retain_mut(|origin| {
            origin.players.retain(|other| other.id == player);
            !origin.players.is_empty()
        });
        let explanation = Minds::open(sources.origins)?
            .explain(player, at)
            .map_err(|error| UsageError(format!("{}: {error}", self.game.file.display())))?;
        let answer =
            self.why_not.map(|name| explanation.why_not(&name)).transpose().map_err(UsageError)?;
        output.report(&explanation, || answer.unwrap_or_else(|| explanation.to_string()))
    }
}
