//! `reasm match` on the embedded simulator.

use reasm_sim::Rules;

use super::Args;
use super::series::team_mark;
use crate::cli::UsageError;
use crate::series::{Logs, Request, Settings, Summary, Wanted, play_simulated};
use crate::team::Team;

pub fn play(args: &Args) -> anyhow::Result<Summary> {
    let rules = args.rules.apply_to(Rules::league())?;
    rules.check_ends().map_err(|error| UsageError(error.to_string()))?;
    let (left, right) = (Team::load(&args.left)?, Team::load(&args.right)?);
    let mut settings =
        Settings::from([("left".into(), team_mark(&left)), ("right".into(), team_mark(&right))]);
    settings.extend(rules.changes().map(|(name, value)| (name, value.to_string())));
    let (teams, wanted) = ([&left, &right], Wanted { games_repeat: true, ..args.wanted() });
    let kept = Some(teams).filter(|_| args.logs != Logs::None);
    let request = Request { settings, wanted, teams: kept, force: args.force };
    args.play(&args.series(1), request, |fixture, files, cancel| {
        play_simulated(teams, &rules, fixture, files, cancel)
    })
}
