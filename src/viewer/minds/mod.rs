//! The players' minds at any cycle, worked out again by replay.
//!
//! A first pass, in the background, follows each player through the match and keeps a copy of it
//! every hundred steps. A jump then replays one such stretch.

mod feed;
mod follower;
mod origin;
mod recorded;
mod simulated;
mod tape;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
pub use origin::{Evidence, Origin, Starter};
use reasm_sim::{Clock, PlayerId};
pub use tape::Story;
use tape::Tape;

use super::{Explanation, Shirt};

pub struct Minds {
    tapes: Vec<Tape>,
}

impl Minds {
    /// Replays nothing yet.
    pub fn open(origins: Vec<Origin>) -> anyhow::Result<Arc<Self>> {
        let tapes = origins.into_iter().map(Tape::open).collect::<Result<_, _>>()?;
        Ok(Arc::new(Self { tapes }))
    }

    /// Makes the first pass on other threads, for as long as anybody holds these minds.
    pub fn prepare(self: &Arc<Self>) {
        let next = Arc::new(AtomicUsize::new(0));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // One core is left for the page, and for the player that it asks about.
        for _ in 0..(cores - 1).max(1).min(self.tapes.len()) {
            let (minds, next) = (Arc::downgrade(self), Arc::clone(&next));
            std::thread::spawn(move || {
                let mut index = next.fetch_add(1, Ordering::Relaxed);
                while let Some(minds) = minds.upgrade().filter(|minds| index < minds.tapes.len()) {
                    if !minds.tapes[index].extend() {
                        index = next.fetch_add(1, Ordering::Relaxed);
                    }
                }
            });
        }
    }

    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.tapes.iter().map(|tape| &tape.origin)
    }

    /// The players whose minds are known, in the order of a frame's.
    pub fn players(&self) -> Vec<&Starter> {
        let mut players: Vec<_> = self.origins().flat_map(|origin| &origin.players).collect();
        players.sort_by_key(|player| player.id.index());
        players
    }

    /// One decision. It waits for the first pass to come that far.
    pub fn explain(&self, id: PlayerId, at: Clock) -> anyhow::Result<Explanation> {
        let tape = self.tape(id)?;
        tape.explain(&[(id, at)]).pop().with_context(|| {
            let reason = tape.story(id).trouble.map(|it| format!(": {it}")).unwrap_or_default();
            format!("no decision of {} in cycle {} is known{reason}", Shirt(id), at.cycle)
        })
    }

    /// Those of the decisions that are known, in no particular order.
    pub fn explain_all(&self, wanted: &[(PlayerId, Clock)]) -> Vec<Explanation> {
        self.tapes.iter().flat_map(|tape| tape.explain(wanted)).collect()
    }

    /// A player's whole match in brief. It waits for the first pass to end.
    pub fn story(&self, id: PlayerId) -> anyhow::Result<Story> {
        Ok(self.tape(id)?.story(id))
    }

    fn tape(&self, id: PlayerId) -> anyhow::Result<&Tape> {
        let has = |tape: &&Tape| tape.origin.players.iter().any(|player| player.id == id);
        self.tapes.iter().find(has).with_context(|| format!("{} has no recording", Shirt(id)))
    }
}
