//! Undoes what a network does to the order of a cycle's datagrams, and drops their copies.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use reasm_rules::protocol::{Cycle, Heard, Message, See, ServerParams};

use super::link::Arrival;

/// More than one cycle's `see` and words.
const MOST_EARLY: usize = 8;
/// More than the datagrams of half a cycle.
const MOST_RECENT: usize = 32;

pub struct Inbox {
    /// The same text within this time is a copy. A cycle later it may be news, while the clock stands.
    echo: Duration,
    /// The arrival times and hashes of the latest datagrams.
    recent: Vec<(Duration, u64)>,
    /// The cycle of the last `sense_body`.
    cycle: Option<Cycle>,
    /// What has overtaken the `sense_body` of its cycle.
    early: Vec<(Cycle, Arrival)>,
}

impl Default for Inbox {
    fn default() -> Self {
        let echo = echo(&ServerParams::default());
        Self { echo, recent: Vec::new(), cycle: None, early: Vec::new() }
    }
}

fn echo(server: &ServerParams) -> Duration {
    Duration::from_millis(server.simulator_step.unsigned_abs().into()) / 2
}

impl Inbox {
    /// Takes a datagram in, and appends what is now due to `due`.
    pub fn sort(&mut self, now: Duration, arrival: Arrival, due: &mut Vec<Arrival>) {
        match arrival.message {
            Ok(Message::ServerParams(ref server)) => self.echo = echo(server),
            // Synch mode's cycles take no time.
            Ok(Message::Think) => self.recent.clear(),
            Ok(Message::SenseBody(_) | Message::See(_) | Message::Hear { .. })
                if self.is_copy(now, &arrival.text) =>
            {
                return;
            }
            Ok(Message::SenseBody(ref body)) => {
                let cycle = *self.cycle.insert(body.cycle);
                due.push(arrival);
                let waiting = self.early.drain(..).filter(|early| early.0 == cycle);
                return due.extend(waiting.map(|early| early.1));
            }
            Ok(
                Message::See(See { cycle, .. })
                | Message::Hear { cycle, heard: Heard::Teammate { .. } },
            ) if self.cycle.is_some_and(|last| cycle > last) && self.early.len() < MOST_EARLY => {
                return self.early.push((cycle, arrival));
            }
            _ => {}
        }
        due.push(arrival);
    }

    fn is_copy(&mut self, now: Duration, text: &str) -> bool {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let hash = hasher.finish();
        self.recent.retain(|(at, _)| now - *at < self.echo);
        let is_copy = self.recent.iter().any(|recent| recent.1 == hash);
        if !is_copy && self.recent.len() < MOST_RECENT {
            self.recent.push((now, hash));
        }
        is_copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_are_dropped_and_a_look_waits_for_its_cycle() {
        let mut inbox = Inbox::default();
        for (at_ms, text, expected) in [
            (0, "(sense_body 1)", "(sense_body 1)"),
            (20, "(sense_body 1)", ""),
            // The clock stands still.
            (100, "(sense_body 1)", "(sense_body 1)"),
            (190, "(hear 2 referee play_on)", "(hear 2 referee play_on)"),
            (195, "(hear 2 referee play_on)", ""),
            (200, "(see 2)", ""),
            (205, "(hear 2 0 our 3 \"a\")", ""),
            (210, "(sense_body 2)", "(sense_body 2)(see 2)(hear 2 0 our 3 \"a\")"),
            // This look's `sense_body` is lost.
            (300, "(see 3)", ""),
            (400, "(sense_body 4)", "(sense_body 4)"),
            (401, "(think)", "(think)"),
            (402, "(sense_body 4)", "(sense_body 4)"),
        ] {
            let mut due = Vec::new();
            inbox.sort(Duration::from_millis(at_ms), Arrival::of(text.as_bytes()), &mut due);
            assert_eq!(due.iter().map(|it| &*it.text).collect::<String>(), expected, "{at_ms}");
        }
    }
}
