//! The `.rcg` and `.rcl` of a simulated match.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use reasm_base::files::{AtomicFile, WriteError};
use reasm_rules::logs::{Frame, RcgWriter, RclWriter, Sender};
use reasm_rules::protocol::RefereeCall;
use reasm_sim::{Client, Clock, Field, Simulator};

/// The two logs of a match. They take their names only when it is [finished](Self::finish).
pub struct GameLog {
    rcg: RcgWriter<AtomicFile>,
    rcl: RclWriter<AtomicFile>,
    paths: [PathBuf; 2],
    /// The first failure to write. Nothing more is written after it.
    failure: Option<WriteError>,
}

impl GameLog {
    /// Starts the logs under these names; one that ends in `.gz` is gzipped. The rules give the
    /// version of the `.rcg`.
    pub fn create(rcg: &Path, rcl: &Path, simulator: &Simulator) -> Result<Self, WriteError> {
        let (rules, types) = (simulator.rules(), simulator.player_types());
        Ok(Self {
            rcg: RcgWriter::new(AtomicFile::create(rcg)?, &rules.server, &rules.player, types)
                .map_err(|cause| WriteError::new(rcg, cause))?,
            rcl: RclWriter::new(AtomicFile::create(rcl)?),
            paths: [rcg.to_owned(), rcl.to_owned()],
            failure: None,
        })
    }

    /// Takes the frame of every step.
    pub fn frame(&mut self, frame: &Frame) {
        if self.failure.is_none() {
            self.failure = self.rcg.write(frame).err().map(|e| WriteError::new(&self.paths[0], e));
        }
    }

    /// Takes a client's datagram before it is carried out.
    pub fn datagram(&mut self, field: &Field, from: Client, text: impl Display) {
        let name = |side: reasm_rules::protocol::Side| field.squads[side.index()].name.as_deref();
        let from = match from {
            Client::Player(id) => {
                Sender::Player { team: name(id.side()).unwrap_or_default(), unum: id.unum() }
            }
            Client::Coach(side) => Sender::Coach { team: name(side).unwrap_or_default() },
            Client::Trainer => Sender::Trainer,
        };
        self.line(|rcl| rcl.received(field.clock.cycle, field.clock.stoppage, from, text));
    }

    pub fn call(&mut self, at: Clock, call: &RefereeCall) {
        self.line(|rcl| rcl.referee(at.cycle, at.stoppage, call));
    }

    fn line(&mut self, write: impl FnOnce(&mut RclWriter<AtomicFile>) -> std::io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.rcl).err().map(|e| WriteError::new(&self.paths[1], e));
        }
    }

    /// Whether a write has failed, which [`finish`](Self::finish) will then report.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.failure.map_or(Ok(()), Err)?;
        self.rcl.finish().commit()?;
        self.rcg.finish().map_err(|cause| WriteError::new(&self.paths[0], cause))?.commit()
    }
}
