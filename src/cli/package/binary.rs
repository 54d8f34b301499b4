//! Coming by a static binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use reasm_base::files::FileError;

use crate::cli::UsageError;

const RUSTFLAGS: &str = "-C target-feature=+crt-static -C strip=symbols";

/// The bytes of `given`, else of this program if it is static, else of a static build of it.
pub fn static_binary(given: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    if let Some(path) = given {
        return Ok(read_static(path).map_err(|error| error.with_help(advice("reasm")))?);
    }
    let own =
        reasm_base::files::program_command().context("cannot find this program's own file")?;
    if let Ok(bytes) = read_static(&own) {
        return Ok(bytes);
    }
    // A crate that extends the team has a program of another name.
    let program = own.file_stem().unwrap_or_default().to_string_lossy();
    if !has_source_here(&program) {
        let cause =
            format!("this program is not static, and its source is not here; {}", advice(&program));
        return Err(UsageError(cause).into());
    }
    Ok(read_static(&build(&program)?)?)
}

fn target() -> String {
    format!("{}-unknown-linux-gnu", std::env::consts::ARCH)
}

fn advice(program: &str) -> String {
    let target = target();
    format!(
        "on Linux, run `package` in the directory of the source, or build there with\n  \
         RUSTFLAGS='{RUSTFLAGS}' cargo build --release --bin {program} --target {target}\n\
         and give --binary target/{target}/release/{program}"
    )
}

/// Whether the working directory is in a Cargo project that builds this program.
fn has_source_here(program: &str) -> bool {
    let asked =
        Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]).output();
    let project =
        asked.ok().and_then(|it| serde_json::from_slice::<serde_json::Value>(&it.stdout).ok());
    let list = |value: &serde_json::Value| value.as_array().cloned().unwrap_or_default();
    let packages = list(&project.unwrap_or_default()["packages"]);
    let mut targets = packages.iter().flat_map(|package| list(&package["targets"]));
    cfg!(target_os = "linux") && targets.any(|it| it["name"] == program && it["kind"][0] == "bin")
}

fn build(program: &str) -> anyhow::Result<PathBuf> {
    tracing::info!("building a static {program}, which takes some minutes the first time");
    // Naming the target keeps the static linking away from the procedural macros, which cannot have it.
    let built = Command::new("cargo")
        .args(["build", "--release", "--bin", program, "--target", &target()])
        .arg("--message-format=json-render-diagnostics")
        .env("RUSTFLAGS", RUSTFLAGS)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(built.status.success(), "the static build failed; it needs the C library's libc.a");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let paths = messages
        .map_while(Result::ok)
        .filter_map(|it| it["executable"].as_str().map(PathBuf::from));
    paths.last().context("cargo named no binary")
}

fn read_static(path: &Path) -> Result<Vec<u8>, FileError> {
    let refuse = |cause: &str| Err(FileError::new(path.display(), cause));
    if !path.is_file() {
        return refuse("no such file");
    }
    match std::fs::read(path) {
        Err(error) => refuse(&format!("cannot be read: {error}")),
        Ok(bytes) => match needs_loader(&bytes) {
            Some(false) => Ok(bytes),
            Some(true) => refuse("is linked dynamically, so it may not run on another machine"),
            None => refuse("is not a whole 64-bit Linux program"),
        },
    }
}

/// Whether a little-endian ELF64 program names a dynamic loader. `None` for any other file.
fn needs_loader(elf: &[u8]) -> Option<bool> {
    const MAGIC: &[u8] = b"\x7fELF\x02\x01";
    const INTERPRETER: u64 = 3;
    // Offsets and widths in the file's header, and in a segment's.
    let field = |(at, width): (u64, usize)| {
        let bytes = elf.get(usize::try_from(at).ok()?..)?.get(..width)?;
        Some(bytes.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte)))
    };
    let [entry, table, stride, count] = [(24, 8), (32, 8), (54, 2), (56, 2)].map(field);
    if !elf.starts_with(MAGIC) || entry? == 0 || count? == 0 {
        return None;
    }
    let mut needs_loader = false;
    for segment in 0..count? {
        let at = table?.checked_add(segment * stride?).filter(|at| *at < elf.len() as u64)?;
        let [kind, start, length] = [(at, 4), (at + 8, 8), (at + 32, 8)].map(field);
        if start?.checked_add(length?)? > elf.len() as u64 {
            return None;
        }
        needs_loader |= kind? == INTERPRETER;
    }
    Some(needs_loader)
}
