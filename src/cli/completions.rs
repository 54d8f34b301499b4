//! `reasm completions`

use clap_complete::Shell;
use serde_json::json;

use super::Output;

/// Print the script with which a shell completes reasm's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(reasm completions bash)")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command, output: Output) -> anyhow::Result<()> {
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        let script = String::from_utf8(script)?;
        output.report(&json!({ "shell": self.shell.to_string(), "script": script }), || &script)
    }
}
