//! `reasm match` with `--server`, or with a team that a command starts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use reasm_arena::distinct;
use reasm_sim::Rules;

use super::Args;
use super::series::team_mark;
use crate::cli::UsageError;
use crate::hosted::{Agreed, CORES_PER_GAME, Entrant, Host, is_managed};
use crate::series::{Request, Settings, Summary};
use crate::team::Team;

pub fn play(args: &Args) -> anyhow::Result<Summary> {
    for setting in &args.rules.set {
        let name =
            setting.split('=').next().and_then(|name| name.rsplit(':').next()).unwrap_or_default();
        if is_managed(&name.trim().to_ascii_lowercase()) {
            let cause = "the series sets this itself; see --real-time, --out and --logs";
            return Err(UsageError(format!("--set {setting}: {cause}")).into());
        }
    }
    let (rules, said) = args.rules.read(Rules::league())?;
    rules.check_ends().map_err(|error| UsageError(error.to_string()))?;
    let mut settings = Settings::from([
        (
            "server".into(),
            args.server.as_ref().map_or("reasm serve".into(), |it| it.display().to_string()),
        ),
        ("real_time".into(), args.real_time.to_string()),
    ]);
    let load = |path: &String, command: &Option<String>| {
        command.is_none().then(|| Team::load(path)).transpose()
    };
    let teams = [load(&args.left, &args.left_command)?, load(&args.right, &args.right_command)?];
    let names = distinct(
        teams.each_ref().map(|team| team.as_ref().map(|team| team.name).unwrap_or_default()),
    );
    let flags =
        [("left", &args.left, &args.left_command), ("right", &args.right, &args.right_command)];
    let entrants = [0, 1].map(|place| {
        let (key, path, command) = flags[place];
        settings.extend(
            teams[place].as_ref().map(team_mark).or(command.clone()).map(|mark| (key.into(), mark)),
        );
        let ours = || Entrant::Ours { team: path.clone(), name: names[place].to_string() };
        command.clone().map_or_else(ours, Entrant::Command)
    });
    let host = Host {
        server: args.server.as_deref().map(find_program).transpose()?,
        real_time: args.real_time,
        connect_timeout: Duration::from_secs(args.connect_timeout.get().into()),
        open_network: args.open_network,
        ..Host::new(entrants, Agreed { rules, said })?
    };
    settings.extend(host.agreed.told().map(|(name, value)| (name, value.to_string())));
    let mut wanted = args.wanted();
    if wanted.recordings && teams.iter().all(Option::is_none) {
        tracing::warn!("--record keeps nothing, since both teams are started by commands");
        wanted.recordings = false;
    }
    let request = Request { settings, wanted, teams: None, force: args.force };
    args.play(&args.series(CORES_PER_GAME), request, |fixture, files, cancel| {
        // Each game's `reasm team` reads the files anew.
        for (team, (_, path, _)) in teams.iter().zip(flags) {
            if let Some(team) = team {
                anyhow::ensure!(
                    Team::load(path)?.files == team.files,
                    "the files of {path} changed during the series"
                );
            }
        }
        host.play(fixture, files, cancel)
    })
}

/// The absolute path of a program, which the server's working directory does not change.
pub fn find_program(program: &Path) -> anyhow::Result<PathBuf> {
    let search_path =
        std::env::var_os("PATH").filter(|_| program.components().count() == 1).unwrap_or_default();
    let mut places = std::env::split_paths(&search_path)
        .map(|directory| directory.join(program))
        .chain([program.to_owned()]);
    let found = places.find(|place| place.is_file());
    Ok(std::path::absolute(found.ok_or_else(|| {
        UsageError(format!("--server {}: there is no such program", program.display()))
    })?)?)
}
