//! A player's recording as a feed. Its stretches stay in memory, gzipped.

use std::io;
use std::io::{BufReader, Cursor};
use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use reasm_base::files::{FileError, Lines};
use reasm_player::Agent;
use reasm_player::recording::{
    AgentKind, EventKind, RecordedEvent, RecordingHeader, RecordingReader, RecordingWriter,
};

use super::feed::{Feed, STRETCH_STEPS, Stretch};
use super::follower::Follower;
use crate::analysis::replay::intervene;

type Events = Box<dyn Iterator<Item = Result<RecordedEvent<'static>, FileError>> + Send>;

struct Recorded {
    events: Peekable<Events>,
    /// False for an `.ocl`, which holds no commands.
    compared: bool,
}

/// A recording of a few steps.
struct Packed {
    bytes: Arc<[u8]>,
    compared: bool,
}

pub fn open(path: &Path) -> Result<Box<dyn Feed>, FileError> {
    let reader = RecordingReader::open(path)?;
    let compared = reader.header().is_some();
    Ok(Box::new(Recorded { events: events_of(reader).peekable(), compared }))
}

fn events_of(mut reader: RecordingReader) -> Events {
    let owned = |RecordedEvent { at, kind, text }: RecordedEvent| RecordedEvent {
        at,
        kind,
        text: text.into_owned().into(),
    };
    Box::new(std::iter::from_fn(move || match reader.next_event() {
        Ok(Some(event)) => Some(Ok(owned(event))),
        Ok(None) => reader.is_cut_off().then(|| Err(reader.error("the recording is cut off here"))),
        Err(error) => Some(Err(error)),
    }))
}

impl Feed for Recorded {
    fn next(&mut self, followers: &mut [Follower]) -> (Box<dyn Stretch>, anyhow::Result<bool>) {
        let (mut events, mut steps) = (Vec::new(), 0);
        let opens_step = |event: &RecordedEvent| event.text.starts_with("(sense_body ");
        let goes_on = loop {
            let is_full = |next: &RecordedEvent| steps == STRETCH_STEPS && opens_step(next);
            if self.events.peek().is_some_and(|next| next.as_ref().is_ok_and(is_full)) {
                break Ok(true);
            }
            match self.events.next() {
                Some(Ok(event)) => {
                    steps += usize::from(opens_step(&event));
                    events.push(event);
                }
                Some(Err(error)) => {
                    // The answer to the last event may be among what was lost.
                    events.pop_if(|last| last.kind != EventKind::Sent);
                    break Err(error.into());
                }
                None => break Ok(false),
            }
        };
        play(&events, self.compared, &mut followers[0]);
        let bytes = pack(&events).expect("memory takes every write").into();
        (Box::new(Packed { bytes, compared: self.compared }), goes_on)
    }
}

fn pack(events: &[RecordedEvent]) -> io::Result<Vec<u8>> {
    let header = RecordingHeader::new(AgentKind::Player, Default::default(), 0, Default::default());
    let sink = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut writer = RecordingWriter::new(sink, &header)?;
    events.iter().try_for_each(|event| writer.write(event))?;
    writer.finish()?.into_inner()?.finish()
}

impl Stretch for Packed {
    fn play(&self, followers: &mut [Follower]) {
        let text = BufReader::new(GzDecoder::new(Cursor::new(Arc::clone(&self.bytes))));
        let events = RecordingReader::new(Lines::new("a stretch", Box::new(text)))
            .and_then(|reader| events_of(reader).collect::<Result<Vec<_>, _>>());
        play(&events.expect("what was packed unpacks"), self.compared, &mut followers[0]);
    }
}

fn play(events: &[RecordedEvent], compared: bool, follower: &mut Follower) {
    let is_answer =
        |event: &RecordedEvent| matches!(event.kind, EventKind::Sent | EventKind::Revised);
    for exchange in events.chunk_by(|_, next| is_answer(next)) {
        let RecordedEvent { at, kind, text } = &exchange[0];
        match (kind, text.parse()) {
            (EventKind::Received, Ok(message)) => follower.receive(*at, &message),
            (EventKind::Woken, _) => follower.give(|player| player.wake(*at)),
            (EventKind::Intervened, _) => {
                let reloads = follower.takes_reloads;
                follower.give(|player| {
                    if let Err(cause) = intervene(player, text, reloads) {
                        tracing::warn!("{cause}");
                    }
                });
            }
            _ => {}
        }
        let of_kind = |kind| exchange.iter().filter(move |event| event.kind == kind);
        let sent: String = of_kind(EventKind::Sent).map(|event| &*event.text).collect();
        let revised = of_kind(EventKind::Revised).next().map(|event| &*event.text);
        follower.settle(&sent, compared.then(|| revised.unwrap_or(&sent)));
    }
}
