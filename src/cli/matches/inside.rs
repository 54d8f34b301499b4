//! `reasm match` on the embedded simulator.

use super::{Args, league_rules, team_mark};
use crate::cli::UsageError;
use crate::lab::series::{Embedded, Settings, Summary};
use crate::team::Team;

pub fn play(args: &Args) -> anyhow::Result<Summary> {
    let rules = args.rules.apply_to(league_rules())?;
    rules.check_ends().map_err(|error| UsageError(error.to_string()))?;
    let (left, right) = (Team::load(&args.left)?, Team::load(&args.right)?);
    let settings =
        Settings::from([("left".into(), team_mark(&left)), ("right".into(), team_mark(&right))]);
    let recordings = args.out.as_deref().filter(|_| args.record);
    let games =
        Embedded { logs: args.log_files(), recordings, ..Embedded::new([&left, &right], &rules) };
    args.play(&args.series(1), &rules, settings, Some([&left, &right]), |fixture, cancel| {
        games.play(fixture, cancel)
    })
}
