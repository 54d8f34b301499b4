//! What all commands share: `--force`, and the error for arguments that make no sense.

use std::fmt::Debug;

use reasm_base::files::{Claim, fingerprint, program_fingerprint};

/// The flag of every command that writes files.
#[derive(clap::Args)]
pub struct Force {
    /// Replace files that this command did not make, or that have been changed since
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn claim(&self, job: impl Into<String>) -> Claim {
        Claim::new(job, self.force)
    }

    /// The claim of a job whose result depends on these settings, and on this build.
    pub fn claim_with(&self, command: &str, settings: impl Debug) -> std::io::Result<Claim> {
        let mark = fingerprint([program_fingerprint()?, format!("{settings:?}")]);
        Ok(self.claim(format!("{command} {mark}")))
    }

    pub fn once(&self) -> Claim {
        Claim::once(self.force)
    }
}

/// Arguments that parse but make no sense. Like a [`FileError`], it ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);
