//! A player's steady cycle allocates nothing, from the server's text to its own.

use std::fmt::Write;
use std::time::Duration;

use super::*;
use crate::agent::{Agent, Player};
use crate::lab::embedded::play_embedded;
use crate::logs::{EventKind, RecordingReader};
use crate::protocol::{Datagram, Message, See};
use crate::team::Kind;

/// By then a player's lists have been made.
const WARM_UP_CYCLES: u32 = 20;

#[test]
fn a_steady_cycle_allocates_nothing() {
    // A call of a script makes a Lua state, so it is no steady cycle.
    let mut network = team("default").source(Kind::Network).text;
    for script in ["one_two.", "corner."] {
        let blocks = network.split("[[module]]").enumerate();
        let kept: Vec<_> = blocks
            .filter(|(place, it)| *place == 0 || !it.contains(script))
            .map(|it| it.1)
            .collect();
        network = kept.join("[[module]]");
    }
    let team = team("default").with_file(Kind::Network, network).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let mut rules = Rules::default();
    let server = &mut rules.server;
    (server.half_time, server.nr_extra_halfs, server.penalty_shoot_outs) = (30, 0, false);
    let outputs = Outputs { recordings: Some(directory.path().into()), ..Outputs::default() };
    play_embedded(&team, &team, &rules, 1, &outputs).unwrap();
    for unum in [2, 6, 9, 11] {
        let path = directory.path().join(format!("reasm-{unum}.rec.gz"));
        let mut reader = RecordingReader::open(&path).unwrap();
        let mut player =
            Player::new(team.playbook.clone(), team.name, false, reader.header().unwrap().seed);
        let (mut spare, mut commands) = (See::default(), Vec::with_capacity(16));
        let (mut datagram, mut allocating) = (String::with_capacity(1024), Vec::new());
        while let Some(event) = reader.next_event().unwrap() {
            if event.kind != EventKind::Received {
                continue;
            }
            let counted = allocation_counter::measure(|| {
                let message = Message::parse_reusing(&event.text, &mut spare).unwrap();
                player.receive(Duration::ZERO, &message);
                player.take_commands(&mut commands);
                write!(datagram, "{}", Datagram(&commands)).unwrap();
                commands.clear();
                datagram.clear();
                if let Message::See(see) = message {
                    spare = see;
                }
            });
            let cycle = player.brain().unwrap().world().cycle;
            if counted.count_total > 0 && cycle > WARM_UP_CYCLES {
                allocating.push((
                    cycle,
                    counted.count_total,
                    event.text.chars().take(30).collect::<String>(),
                ));
            }
        }
        assert_eq!(allocating, [], "number {unum}");
    }
}
