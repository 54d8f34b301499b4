//! Writes an agent's recording while it plays. A full disk stops the recording, not the agent.

use std::fs::File;
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use reasm_base::files::WriteError;
use reasm_player::recording::{EventKind, RecordedEvent, RecordingHeader, RecordingWriter};

/// The events of about ten seconds, which a killed process may lose.
const FLUSH_INTERVAL: u32 = 500;

type Sink = BufWriter<GzEncoder<File>>;
type Writer = RecordingWriter<Sink>;

pub struct Recorder {
    path: PathBuf,
    writer: io::Result<Writer>,
    unflushed: u32,
}

impl Recorder {
    /// Starts `STEM.rec.gz`, or `STEM.2.rec.gz` and so on rather than overwrite an earlier match.
    pub fn create(directory: &Path, stem: &str, header: &RecordingHeader) -> Self {
        let mut path = directory.join(format!("{stem}.rec.gz"));
        let mut take = 1;
        let file = loop {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => take += 1,
                file => break file,
            }
            path = directory.join(format!("{stem}.{take}.rec.gz"));
        };
        let sink = file.map(|file| BufWriter::new(GzEncoder::new(file, Compression::fast())));
        // With its header on the disk, the file opens however soon the process is killed.
        let writer = sink.and_then(|sink| {
            let mut writer = RecordingWriter::new(sink, header)?;
            writer.flush().map(|()| writer)
        });
        Self { path, writer, unflushed: 0 }
    }

    pub fn record(&mut self, at: Duration, kind: EventKind, text: &str) {
        let Ok(writer) = &mut self.writer else { return };
        self.unflushed += 1;
        let mut written = writer.write(&RecordedEvent { at, kind, text: text.into() });
        // Best after commands have left, so that the disk delays no decision; but a coach sends few.
        if self.unflushed
            >= if kind == EventKind::Sent { FLUSH_INTERVAL } else { 2 * FLUSH_INTERVAL }
        {
            self.unflushed = 0;
            written = written.and_then(|()| writer.flush());
        }
        if let Err(error) = written {
            tracing::error!("the recording {} stops here: {error}", self.path.display());
            self.writer = Err(error);
        }
    }

    pub fn finish(self) -> Result<PathBuf, WriteError> {
        self.close(Writer::finish)
    }

    /// Leaves the recording as one that was cut off.
    pub fn break_off(self) -> Result<PathBuf, WriteError> {
        self.close(|writer| Ok(writer.into_inner()))
    }

    fn close(self, end: fn(Writer) -> io::Result<Sink>) -> Result<PathBuf, WriteError> {
        match self.writer.and_then(|writer| end(writer)?.into_inner()?.finish()?.flush()) {
            Ok(()) => Ok(self.path),
            Err(cause) => Err(WriteError::new(&self.path, cause)),
        }
    }
}
