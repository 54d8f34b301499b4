//! Where this program is.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The command that starts the program, and the file that holds its code.
static HOSTED: OnceLock<[PathBuf; 2]> = OnceLock::new();

/// For a program that runs inside another, as it does in Python, whose file is not its own.
pub fn declare_program(command: PathBuf, code: PathBuf) {
    _ = HOSTED.set([command, code]);
}

/// The file that starts this program again.
pub fn program_command() -> io::Result<PathBuf> {
    HOSTED.get().map_or_else(std::env::current_exe, |[command, _]| Ok(command.clone()))
}

pub(super) fn program_code() -> io::Result<PathBuf> {
    HOSTED.get().map_or_else(std::env::current_exe, |[_, code]| Ok(code.clone()))
}
