//! `reasm play`.

use std::path::PathBuf;

use reasm_arena::GameResult;
use reasm_sim::Rules;

use super::Output;
use super::browser::PageArgs;
use super::listing::fresh_stem;
use super::rules::RuleArgs;
use crate::records::Outputs;
use crate::team::{Team, Watch};
use crate::viewer::Live;

/// Steer a live match in the browser: possess players, move the ball, and edit the teams' files
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  reasm init mine && reasm play --left mine/teams/default.toml

Saving one of a team's files takes effect at once. One with an error leaves the old one in play.")]
pub struct Args {
    /// The team on the left
    #[arg(long, visible_alias = "team", value_name = "TEAM", default_value = "default")]
    left: String,
    /// The team on the right
    #[arg(long, visible_alias = "opponent", value_name = "TEAM", default_value = "default")]
    right: String,
    /// The seed of the noise and the player types
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Wait for the page's play button
    #[arg(long)]
    paused: bool,
    /// Keep the logs and the recordings in this directory, for `view`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    page: PageArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let rules = self.rules.apply_to(Rules::league())?;
        let (left, right) = (Team::load(&self.left)?, Team::load(&self.right)?);
        let server = self.page.listen(output)?;
        let stem = self.out.map(|out| out.join(fresh_stem("play", server.port())));
        let outputs = stem.as_deref().map(Outputs::beside).unwrap_or_default();
        let game = outputs.start([&left, &right], &rules, self.seed)?;
        let watches = [Watch::new(&self.left, &left), Watch::new(&self.right, &right)];
        let GameResult { teams, score, cycles, .. } =
            Live::new(game, watches, self.paused).run(server)?;
        tracing::info!("{} {} - {} {} at cycle {cycles}", teams[0], score[0], score[1], teams[1]);
        if let Some([log, _]) = outputs.logs {
            tracing::info!("to look back: reasm view {}", log.display());
        }
        Ok(())
    }
}
