//! The manual's commands work, and its links lead somewhere.
//!
//! A page's `sh` blocks run in order in an empty directory, with matches and series cut short. A
//! `console` block needs something from outside, such as a server, so only its flags are checked.

use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;

use crate::program::Sandbox;

/// The commands that play, and what makes each short unless the page says otherwise.
const SHORT: [(&str, &[&str]); 8] = [
    ("fit", &["--set half_time=2", "--games 2", "--rounds 1"]),
    ("match", &["--set half_time=2"]),
    ("scout", &["--set half_time=2", "--games 2"]),
    ("bench", &["--set half_time=2"]),
    ("learn", &["--set half_time=2", "--games 2"]),
    ("experiment", &["--set half_time=2", "--games 2"]),
    ("tune", &["--set half_time=1", "--games 2", "--rounds 1"]),
    ("scenario run", &["--trials 2"]),
];
/// Flags whose numbers are cut down, and to what.
const COUNTS: [(&str, &str); 3] = [("--games", "2"), ("--trials", "2"), ("--rounds", "1")];
/// With these, a command plays nothing.
const NOT_PLAYING: [&str; 2] = ["--merge", "--recordings"];

/// The pages that show what a match prints. Each is followed by a test of its own.
const FIRST_BEHAVIOR: &str = "docs/start/first-behavior.md";
pub const ONE_DECISION: &str = "docs/design/one-decision.md";

/// The path of a file of the repository.
pub fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn pages() -> Vec<PathBuf> {
    fn below(path: PathBuf) -> Vec<PathBuf> {
        if path.is_dir() {
            path.read_dir().unwrap().flat_map(|entry| below(entry.unwrap().path())).collect()
        } else {
            Vec::from_iter(path.extension().is_some_and(|it| it == "md").then_some(path))
        }
    }
    let places = ["docs", "README.md", "CONTRIBUTING.md", "CHANGELOG.md"];
    places.into_iter().map(in_repository).flat_map(below).collect()
}

/// The lines of a page's blocks of one language, with continued lines joined.
pub fn lines_of(page: &Path, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```").skip(1).step_by(2);
    let own = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    own.flat_map(str::lines).map(String::from).collect()
}

/// A line that calls the program, without its prompt and its comment.
fn call(line: &str) -> Option<String> {
    let line = line.trim_start_matches("$ ").split(" # ").next()?.trim_end_matches(['&', ' ']);
    let line = line.replace("cargo run --release -- ", "reasm ").replace("cargo run -- ", "reasm ");
    line.starts_with("reasm ").then_some(line)
}

fn shortened(call: &str) -> String {
    let mut words: Vec<_> = call.split(' ').collect();
    for place in 1..words.len() {
        if let Some((_, count)) = COUNTS.iter().find(|(flag, _)| *flag == words[place - 1]) {
            words[place] = count;
        }
    }
    let plays = SHORT.iter().find(|(command, _)| call.starts_with(&format!("reasm {command}")));
    if let Some((_, flags)) = plays.filter(|_| !NOT_PLAYING.iter().any(|it| call.contains(it))) {
        let is_given = |flag: &str| {
            call.contains(flag.trim_start_matches("--set ").split([' ', '=']).next().unwrap())
        };
        words.extend(flags.iter().copied().filter(|flag| !is_given(flag)));
    }
    words.join(" ")
}

/// Runs a page's `sh` blocks. Gives the directory, and what they printed.
pub fn follow(page: &Path) -> (Sandbox, String) {
    let program = Path::new(env!("CARGO_BIN_EXE_reasm"));
    let path =
        format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let lines = lines_of(page, "sh");
    // This test is part of what `cargo test` runs.
    let own = lines.iter().filter(|line| !line.starts_with("cargo test"));
    let script: Vec<_> =
        own.map(|line| call(line).map_or(line.clone(), |call| shortened(&call))).collect();
    let sandbox = Sandbox::new();
    let mut shell = Command::new("sh");
    shell.args(["-exc", &script.join("\n")]).env("PATH", &path).current_dir(sandbox.path(""));
    let output = shell.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{}:\n{said}", page.display());
    (sandbox, String::from_utf8_lossy(&output.stdout).into_owned())
}

#[test]
fn the_commands_of_every_page_run() {
    let run = |page: &PathBuf| {
        follow(page);
        lines_of(page, "sh").iter().filter_map(|line| call(line)).count()
    };
    let mut pages = pages();
    pages.retain(|page| !page.ends_with(FIRST_BEHAVIOR) && !page.ends_with(ONE_DECISION));
    assert!(pages.par_iter().map(run).sum::<usize>() > 30);
}

#[test]
fn the_tutorial_shows_its_behavior_at_work_and_its_team_follows_the_users_copies() {
    let page = in_repository(FIRST_BEHAVIOR);
    let (sandbox, printed) = follow(&page);
    let shown = lines_of(&page, "text").join("\n");
    assert!(shown.contains("Number 6 chose cover_the_spot"), "{shown}");
    assert!(printed.contains(&shown), "{printed}");

    let play = |out: &str| {
        let team = "mine/teams/cover.toml";
        sandbox.run(&["match", "--left", team, "--set", "half_time=2", "--out", out]).exits(0);
        sandbox.read(&format!("{out}/game-0001.rcl"))
    };
    let edit = |file: &str, old: &str, new: &str| {
        let text = sandbox.read(file);
        assert!(text.contains(old), "{file} has no `{old}`");
        sandbox.write(file, text.replace(old, new));
    };
    let before = play("before");
    assert!(play("again") == before, "the same files play the same game");
    edit("mine/teams/default.toml", "\ntalk_range_m = ", "\ntalk_range_m = 0 # ");
    let retuned = play("retuned");
    assert!(retuned != before, "the edit to the default team is ignored");
    sandbox.write("mine/formations/4-3-3.toml", sandbox.read("mine/formations/3-5-2.toml"));
    assert!(play("reshaped") != retuned, "the edit to the formation is ignored");
}

#[test]
fn the_commands_that_need_something_outside_have_flags_that_exist() {
    let calls = pages().into_iter().flat_map(|page| lines_of(&page, "console"));
    let calls: Vec<_> = calls.filter_map(|line| call(&line)).collect();
    assert!(calls.len() > 10);
    for call in calls {
        let mut quoted = call.split('\'').step_by(2).flat_map(str::split_whitespace).skip(1);
        let words = if call.starts_with("reasm scenario") { 2 } else { 1 };
        let command = Vec::from_iter(quoted.by_ref().take(words).chain(["--help"]));
        let help = Sandbox::new().run(&command);
        assert_eq!(help.status, Some(0), "{call}");
        let known: Vec<_> = help.stdout.split([' ', ',', ']', '\n']).collect();
        for flag in quoted.filter(|word| word.starts_with("--")) {
            assert!(known.contains(&flag), "{call}: no {flag}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        kept.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|part| part.split("](").skip(1));
        for link in
            prose.map(|rest| rest.split(')').next().unwrap()).filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
                assert!(anchors.any(|own| own == heading), "{}: {link}", page.display());
            }
        }
    }
}

#[test]
fn the_index_names_every_page() {
    let docs = in_repository("docs");
    let index = std::fs::read_to_string(docs.join("README.md")).unwrap();
    let pages = pages();
    let names = pages.iter().filter_map(|page| page.strip_prefix(&docs).ok()?.to_str());
    let unlisted: Vec<_> = names.filter(|name| !index.contains(&format!("]({name})"))).collect();
    assert_eq!(unlisted, ["README.md"]);
}
