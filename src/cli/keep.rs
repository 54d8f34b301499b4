//! `reasm keep`, which `match --server` starts for itself.

use std::ffi::OsString;

/// Run a program, and end all of its processes when standard input closes
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  sleep 60 | reasm keep -- ./start.sh")]
pub struct Args {
    program: OsString,
    arguments: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    crate::lab::hosted::keep(&args.program, &args.arguments)
}
