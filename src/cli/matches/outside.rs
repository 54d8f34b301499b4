//! `reasm match --server`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use signal_hook::consts::TERM_SIGNALS;

use super::{Args, league_rules};
use crate::cli::UsageError;
use crate::lab::hosted::{Entrant, Host, is_managed};
use crate::lab::series::{Settings, Summary};

/// A server and two teams keep about this many cores busy.
const CORES_PER_GAME: usize = 2;

pub fn play(args: &Args, server: &Path) -> anyhow::Result<Summary> {
    for setting in &args.rules.set {
        let name =
            setting.split('=').next().and_then(|name| name.rsplit(':').next()).unwrap_or_default();
        if is_managed(&name.trim().to_ascii_lowercase()) {
            let cause = "the series sets this itself; see --real-time, --out and --logs";
            return Err(UsageError(format!("--set {setting}: {cause}")).into());
        }
    }
    let rules = args.rules.read(league_rules())?;
    rules.check_ends().map_err(|error| UsageError(error.to_string()))?;
    let mut settings = Settings::from([
        ("server".into(), server.display().to_string()),
        ("real_time".into(), args.real_time.to_string()),
    ]);
    let (Some(left), Some(right)) = (&args.left_command, &args.right_command) else {
        return Err(UsageError("give --left-command and --right-command".into()).into());
    };
    settings.extend([("left".into(), left.clone()), ("right".into(), right.clone())]);
    let entrants = [left, right].map(|command| Entrant::Command(command.clone()));

    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    let host = Host {
        reasm: std::env::current_exe().context("cannot find this program's file")?,
        server: find_program(server)?,
        entrants,
        rules,
        real_time: args.real_time,
        connect_timeout: Duration::from_secs(args.connect_timeout.get().into()),
        out: args.out.clone(),
        logs: args.log_files(),
        record: args.record,
        interrupted,
    };
    let played =
        args.play(&args.series(CORES_PER_GAME), &host.rules, settings, |fixture, cancel| {
            host.play(fixture, cancel)
        });
    if args.out.is_some() && played.is_err() && host.interrupted.load(Ordering::Relaxed) {
        anyhow::bail!("interrupted; the same command plays the games that are left");
    }
    played
}

/// The absolute path of a program, which the server's working directory does not change.
fn find_program(program: &Path) -> anyhow::Result<PathBuf> {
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
