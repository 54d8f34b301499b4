//! Logs and results, read from files as the commands read them. A NUL parts the files of a pair.

use std::path::PathBuf;

use reasm_arena::scenario;
use reasm_arena::scenario::Scenario;
use reasm_base::files::{FileError, Lines, Source};
use reasm_player::recording::{RecordingReader, RecordingWriter};
use reasm_rules::logs::{
    RcgReader, RcgVersion, RcgWriter, RclEntry, RclLine, RclReader, RclWriter, TeamFaults,
};
use reasm_rules::protocol::PlayMode;
use tempfile::TempDir;

use super::{Parser, default_team, reported};
use crate::analysis::Conformance;
use crate::analysis::replay::{ReplayOptions, replay};
use crate::analysis::stats::Observer;
use crate::series::Ledger;
use crate::studies::Journal;

pub const PARSERS: &[Parser] = &[game_log, command_log, both_logs, recording, series, journal];

/// A directory in which the input is saved under these names.
fn saved<const N: usize>(input: &[u8], names: [&str; N]) -> (TempDir, [PathBuf; N]) {
    let (directory, mut parts) = (tempfile::tempdir().unwrap(), input.splitn(N, |&byte| byte == 0));
    let paths = names.map(|name| directory.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, parts.next().unwrap_or_default()).unwrap());
    (directory, paths)
}

/// Whether `rewrite` accepts the input. What it prints, it must print again unchanged.
fn rewrites_stably(input: &[u8], rewrite: fn(&[u8]) -> Result<Vec<u8>, FileError>) -> bool {
    let Some(once) = reported(rewrite(input)) else { return false };
    assert_eq!(String::from_utf8_lossy(&rewrite(&once).unwrap()), String::from_utf8_lossy(&once));
    true
}

fn game_log(input: &[u8]) -> bool {
    rewrites_stably(input, |input| {
        let (_directory, [path]) = saved(input, ["a.rcg"]);
        let mut reader = RcgReader::open(&path)?;
        let mut params = reader.params().clone();
        if RcgVersion::to_write(&params.server).is_err() {
            params.server.game_log_version = 6;
        }
        let mut writer =
            RcgWriter::new(Vec::new(), &params.server, &params.player, &params.types).unwrap();
        let (mut observer, mut in_play) = (Observer::of_log(&reader), None);
        while let Some(frame) = reader.next_frame()? {
            observer.watch(frame);
            writer.write(frame).unwrap();
            in_play = in_play.or((frame.mode == PlayMode::PlayOn).then_some(frame.time));
        }
        serde_json::to_string(&observer.report()).unwrap();
        if let Some(cycle) = in_play {
            reported(Scenario::parse(&Source::new("cut", &scenario::cut(&path, cycle)?)));
        }
        Ok(writer.finish().unwrap())
    })
}

fn command_log(input: &[u8]) -> bool {
    rewrites_stably(input, |input| {
        let (_directory, [path]) = saved(input, ["a.rcl"]);
        TeamFaults::read(&path, &Default::default())?;
        let (mut reader, mut writer) = (RclReader::open(&path)?, RclWriter::new(Vec::new()));
        while let Some(RclLine { time, stoppage, entry }) = reader.next_line()? {
            match entry {
                // The writer makes spaces of these, so that no client can forge a line.
                RclEntry::Received { text, .. } if text.contains(['\r', '\0']) => {}
                RclEntry::Received { from, text } => {
                    writer.received(time, stoppage, from, text).unwrap()
                }
                RclEntry::Referee(call) => writer.referee(time, stoppage, &call).unwrap(),
                RclEntry::Other => {}
            }
        }
        Ok(writer.finish())
    })
}

fn both_logs(input: &[u8]) -> bool {
    let (_directory, [rcg, rcl]) = saved(input, ["a.rcg", "a.rcl"]);
    reported(Conformance::default().add_match(&rcg, &rcl, &[])).is_some()
}

/// Ours or an `.ocl`. The files in its header are left to the other target.
fn recording(input: &[u8]) -> bool {
    rewrites_stably(input, |input| {
        let lines = Lines::new("a.rec", Box::new(std::io::Cursor::new(input.to_vec())));
        let mut reader = RecordingReader::new(lines)?;
        let Some(header) = reader.header() else { return Ok(input.to_vec()) };
        let mut writer = RecordingWriter::new(Vec::new(), header).unwrap();
        while let Some(event) = reader.next_event()? {
            writer.write(&event).unwrap();
        }
        Ok(writer.finish().unwrap())
    });
    let (_directory, [path]) = saved(input, ["Reds-1.ocl"]);
    replay(&path, ReplayOptions { team: Some(default_team()), ..Default::default() }).is_ok()
}

fn series(input: &[u8]) -> bool {
    let (directory, _) = saved(input, ["series.json", "game-0001.json", "game-0002.json"]);
    let summary = reported(Ledger::merge(&[directory.path().to_owned()], None));
    summary.is_some_and(|summary| serde_json::to_string(&summary).is_ok())
}

fn journal(input: &[u8]) -> bool {
    let (_directory, [path]) = saved(input, ["a.jsonl"]);
    reported(Journal::results_in(&path)).is_some_and(|results| !results.is_empty())
}
