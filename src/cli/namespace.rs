//! `reasm namespace`, which `match --server` starts for itself.

/// Hold a network namespace open until standard input, a Unix socket, closes
#[derive(clap::Args)]
#[command(
    hide = true,
    after_help = "Example:\n  reasm match --server rcssserver  # runs reasm namespace"
)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        crate::hosted::hold_namespace()
    }
}
