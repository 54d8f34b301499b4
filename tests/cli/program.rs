//! Running the binary in an empty directory.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// A temporary working directory for the program.
pub struct Sandbox(tempfile::TempDir);

/// What a run of the program left.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn copy(&self, sample_name: &str, name: &str) {
        self.write(name, std::fs::read(sample(sample_name)).unwrap());
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files below a folder, by their paths in it. Empty ones are left out, as a journal is
    /// opened before it is written.
    pub fn contents(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn below(root: &Path, folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
            let files = paths.flat_map(|path| match std::fs::read(&path) {
                Ok(bytes) => vec![(path.strip_prefix(root).unwrap().to_owned(), bytes)],
                Err(_) => below(root, &path),
            });
            files.filter(|(_, bytes)| !bytes.is_empty()).collect()
        }
        below(&self.path(folder), &self.path(folder)).into_iter().collect()
    }

    /// Runs the program with the [`words`] of a line.
    pub fn run_line(&self, line: &str) -> Run {
        self.run(&words(line))
    }

    /// The JSON report of a run that must succeed.
    #[track_caller]
    pub fn report(&self, line: &str) -> serde_json::Value {
        self.run_line(&format!("{line} --json")).exits(0).json()
    }

    /// The program with these arguments, ready to be started.
    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reasm"));
        command.args(arguments).current_dir(self.0.path());
        for variable in ["RUST_LOG", "REASM_HOST", "REASM_PORT", "REASM_NAME"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn start(&self, arguments: &[impl AsRef<OsStr>]) -> Running {
        Running::spawn(self.command(arguments))
    }

    /// Runs the program to its end.
    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Run {
        self.start(arguments).finish()
    }
}

/// The program in the background. It is killed if the test ends first.
pub struct Running {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
    patience: Duration,
}

impl Running {
    pub fn spawn(mut command: Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let [out, err]: [File; 2] = [&stdout, &stderr].map(|file| file.reopen().unwrap());
        let child = command.stdout(out).stderr(err).spawn().unwrap();
        Self { child, stdout, stderr, patience: Duration::from_secs(300) }
    }

    /// For a program that may rightly take longer than any other.
    #[track_caller]
    pub fn finish_within(mut self, patience: Duration) -> Run {
        self.patience = patience;
        self.finish()
    }

    /// Waits for a whole line of standard error that holds this text.
    #[track_caller]
    pub fn await_log(&mut self, text: &str) -> String {
        self.poll(text, |running| {
            let has_exited = running.child.try_wait().unwrap().is_some();
            let log = std::fs::read_to_string(&running.stderr).ok()?;
            let mut lines = log.split_inclusive('\n');
            let found = lines.find(|line| line.contains(text) && line.ends_with('\n'));
            assert!(found.is_some() || !has_exited, "it exited without `{text}`:\n{log}");
            found.map(str::to_owned)
        })
    }

    /// Standard output so far.
    pub fn printed(&self) -> String {
        std::fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    #[track_caller]
    pub fn finish(mut self) -> Run {
        let status = self.poll("the exit", |running| running.child.try_wait().unwrap()).code();
        Run {
            status,
            stdout: self.printed(),
            stderr: std::fs::read_to_string(&self.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn poll<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + self.patience;
        while Instant::now() < deadline {
            if let Some(found) = look(self) {
                return found;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("waited in vain for {what}:\n{:?}", std::fs::read_to_string(&self.stderr));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    /// Asserts that the input was refused as bad, for this cause.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Self {
        self.exits(2).says(cause)
    }

    /// Standard output, which must be one JSON document.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The path of a file in `tests/fixtures`.
pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The path of a file in `tests/formats`.
pub fn sample(name: &str) -> String {
    format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Splits a line at its spaces. `@name` stands for the path of a [`sample`], `%name` of a [`fixture`].
pub fn words(line: &str) -> Vec<String> {
    let path =
        |word: &str| word.strip_prefix('@').map(sample).or(word.strip_prefix('%').map(fixture));
    line.split_whitespace().map(|word| path(word).unwrap_or(word.into())).collect()
}
