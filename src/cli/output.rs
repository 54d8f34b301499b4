//! Standard output, as text or as JSON.

use std::fmt::Display;
use std::io;
use std::io::{Seek, Write};

use anyhow::Context;
use serde::Serialize;
use tempfile::SpooledTempFile;

/// Output up to this size waits in memory.
const SPOOLED_BYTES: usize = 1 << 18;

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
        print(|| writeln!(io::stdout(), "{}", text.trim_end()))
    }
}

/// Runs `write`, which writes to standard output, and sees that all of it has got out.
pub fn print(write: impl FnOnce() -> io::Result<()>) -> anyhow::Result<()> {
    write().and_then(|()| io::stdout().flush()).context("cannot write to standard output")
}

/// Output that waits until it is complete, on disk if it is long.
pub struct Spool(SpooledTempFile);

impl Spool {
    pub fn new() -> Self {
        Self(tempfile::spooled_tempfile(SPOOLED_BYTES))
    }

    pub fn print(mut self) -> anyhow::Result<()> {
        self.0.rewind()?;
        print(|| io::copy(&mut self.0, &mut io::stdout()).map(drop))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|cause| {
            let directory = std::env::temp_dir();
            io::Error::other(format!("cannot write in {}: {cause}", directory.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
