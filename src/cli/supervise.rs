//! `reasm supervise`, which `match --server` starts for itself.

use std::ffi::OsString;

use anyhow::Context;

use crate::hosted;

/// Run a program, and end all of its processes when standard input closes
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  sleep 60 | reasm supervise -- ./start.sh")]
pub struct Args {
    /// Enter the network of this process first
    #[arg(long, value_name = "PID")]
    network: Option<u32>,
    program: OsString,
    arguments: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(holder) = args.network {
        hosted::enter_namespace(holder).context("cannot enter the game's network")?;
    }
    hosted::supervise(&args.program, &args.arguments)
}
