//! The shipped team allocates nothing, from the server's text to its own, unless it calls a script.

use std::fmt::Write;
use std::time::Duration;

use reasm_player::recording::{EventKind, RecordingReader};
use reasm_player::{Agent, Player};
use reasm_rules::protocol::{Datagram, Message, See};

use super::*;

/// By then a player's lists have been made.
const WARM_UP_CYCLES: u32 = 20;

#[test]
fn only_the_few_decisions_that_call_a_script_allocate() {
    let team = team("default");
    let directory = recorded_match(&team);
    let (mut decisions, mut scripted) = (0, 0);
    for unum in 2..=11 {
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
            let (brain, decided) = (player.brain().unwrap(), event.text == "(think)");
            let (cycle, ran_lua) = (brain.world().cycle, decided && brain.script_calls() > 0);
            decisions += u32::from(decided);
            scripted += u32::from(ran_lua);
            // The coach's words are too long for the room that a message has, and come a few times a half.
            let is_advice = event.text.contains("online_coach");
            if counted.count_total > 0 && cycle > WARM_UP_CYCLES && !ran_lua && !is_advice {
                allocating.push((
                    cycle,
                    counted.count_total,
                    event.text.chars().take(30).collect::<String>(),
                ));
            }
        }
        assert_eq!(allocating, [], "number {unum}");
    }
    assert!(scripted < decisions / 50, "{scripted} of {decisions} called a script");
}
