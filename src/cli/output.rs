//! Standard output, as text or as JSON.

use std::fmt::Display;
use std::io::Write;

use anyhow::Context;
use serde::Serialize;

/// Where a command's result goes. Unlike `println!`, it makes an error of a closed pipe or a full disk.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a command's result: `result` under `--json`, otherwise the text.
    pub fn report<T: Display>(
        self,
        result: &impl Serialize,
        text: impl FnOnce() -> T,
    ) -> anyhow::Result<()> {
        let text =
            if self.json { serde_json::to_string_pretty(result)? } else { text().to_string() };
        let mut stdout = std::io::stdout().lock();
        writeln!(stdout, "{}", text.trim_end())
            .and_then(|()| stdout.flush())
            .context("cannot write to standard output")
    }
}
