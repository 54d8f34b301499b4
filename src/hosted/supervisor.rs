//! Running a program so that none of its processes outlives the game.
//!
//! Start scripts put their players in the background and exit. So each program runs under a
//! supervisor, a second `reasm` process that adopts its orphans and lives as long as any of them. When
//! the supervisor's standard input closes it ends them all, and that happens however the series dies.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::Context;
use rustix::process::{self, Pid, Signal, WaitOptions};

/// The hidden command that runs [`supervise`].
pub const SUPERVISOR_COMMAND: &str = "supervise";

/// A program under a supervisor. Dropping it ends the program and waits until it is gone.
pub struct Supervised(Child);

impl Supervised {
    /// The command that runs `program` under the supervisor in the binary `reasm`; add its arguments.
    /// `network` is the process whose network it enters.
    pub fn command(reasm: &Path, network: Option<u32>, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(reasm);
        command.arg(SUPERVISOR_COMMAND).args(network.map(|holder| format!("--network={holder}")));
        command.arg("--").arg(program).stdin(Stdio::piped());
        // Out of reach of the terminal's Ctrl-C, which would end the supervisor before its charges.
        command.process_group(0);
        command
    }

    /// Starts a [`Supervised::command`] with all that it prints going to the file `output`.
    pub fn start(command: &mut Command, output: &Path) -> io::Result<Self> {
        let file = File::create(output)?;
        command.stdout(file.try_clone()?).stderr(file).spawn().map(Self)
    }

    /// Whether the program and all that it started have ended.
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    /// Asks the supervisor to end the program, without waiting.
    pub fn stop(&mut self) {
        self.0.stdin = None;
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.stop();
        // The only failure is that the supervisor is gone already.
        let _ = self.0.wait();
    }
}

const POLL: Duration = Duration::from_millis(25);
/// The time between SIGTERM and SIGKILL, in which a server closes its logs.
const GRACE: Duration = Duration::from_secs(2);
/// Only Linux lets a process adopt orphans. Elsewhere the program's process group stands for them.
const ADOPTS: bool = cfg!(target_os = "linux");

/// Runs a program until all of its processes have ended, or standard input does.
pub fn supervise(program: &OsStr, arguments: &[OsString]) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let started =
        Command::new(program).args(arguments).stdin(Stdio::null()).process_group(0).spawn();
    let group =
        Pid::from_child(&started.with_context(|| format!("cannot start {}", program.display()))?);
    let input = std::thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));

    let (mut stopping_since, mut asked) = (None, HashSet::new());
    while reap(stopping_since.is_none())
        || (!ADOPTS && process::test_kill_process_group(group).is_ok())
    {
        if input.is_finished() {
            let overdue = stopping_since.get_or_insert_with(Instant::now).elapsed() > GRACE;
            let signal = if overdue { Signal::KILL } else { Signal::TERM };
            let targets = if ADOPTS { children() } else { vec![group] };
            for target in targets.into_iter().filter(|&target| asked.insert(target) || overdue) {
                let send = if ADOPTS { process::kill_process } else { process::kill_process_group };
                // It may have ended by itself just now.
                let _ = send(target, signal);
            }
        }
        std::thread::sleep(POLL);
    }
    Ok(())
}

/// Collects the children that have ended, and tells whether any is left.
fn reap(report_failures: bool) -> bool {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some((pid, status))) => {
                let status = ExitStatus::from_raw(status.as_raw());
                if report_failures && !status.success() {
                    let _ = writeln!(io::stderr(), "process {pid} ended with {status}");
                }
            }
            Ok(None) => return true,
            Err(error) => return error != rustix::io::Errno::CHILD,
        }
    }
}

/// This process's children. Their ids cannot pass to others before [`reap`] has seen them.
fn children() -> Vec<Pid> {
    let own_id = std::process::id().to_string();
    let child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // `pid (name) state parent ...`, where the name may hold anything.
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        (stat.rsplit_once(')')?.1.split_whitespace().nth(1)? == own_id).then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
