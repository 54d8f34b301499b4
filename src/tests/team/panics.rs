//! A live team whose players panic.

use std::path::Path;
use std::time::Duration;

use reasm_player::Tally;
use reasm_player::recording::AgentKind;
use reasm_sim::{Rules, Simulator};

use crate::analysis::replay::{ReplayOptions, replay};
use crate::client::{Connection, Ending, TRAP, TeamReport, play};
use crate::server::{Listeners, Stadium, serve};
use crate::team::Team;

/// Two players, in synch mode on a server that never gives up waiting for them.
fn play_with_trap(trap: fn(Tally), record: &Path) -> TeamReport {
    let settings = "port=0 coach_port=0 olcoach_port=0 synch_mode=on auto_mode=on connect_wait=10 \
                    half_time=6 nr_normal_halfs=1 nr_extra_halfs=0 penalty_shoot_outs=off";
    let mut rules = Rules::default().with(&Vec::from_iter(settings.split_whitespace())).unwrap();
    let listeners = Listeners::bind([127, 0, 0, 1].into(), &mut rules.server).unwrap();
    let connection = Connection {
        host: "127.0.0.1".into(),
        port: rules.server.port.try_into().unwrap(),
        wait: 60,
        record: Some(record.to_owned()),
        ..Connection::default()
    };
    let simulator = Simulator::new(&rules, 1).unwrap();
    std::thread::spawn(|| {
        serve(listeners, Stadium::new(simulator, None), Duration::from_secs(3600)).is_ok()
    });
    TRAP.set(trap);
    play(&Team::load("default").unwrap(), &[AgentKind::Goalie, AgentKind::Player], &connection)
        .unwrap()
}

#[test]
fn a_player_that_panics_plays_on_at_once_and_both_its_recordings_replay() {
    let directory = tempfile::tempdir().unwrap();
    let report = play_with_trap(|tally| assert!(tally.cycles < 45), directory.path());
    for player in &report.players {
        assert_eq!((player.ended, player.restarts), (Ending::TimeOver, 1));
        assert!(player.tally.cycles >= 60 && player.tally.server_errors == 0, "{player:?}");
    }
    let paths = directory.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let replays: Vec<_> = paths.map(|it| replay(&it, ReplayOptions::default()).unwrap()).collect();
    assert!(replays.iter().all(|it| it.diverged == 0 && it.cycles >= 15), "{replays:?}");
    assert_eq!((replays.len(), replays.iter().filter(|it| it.cut_off).count()), (4, 2));
}

#[test]
fn a_player_that_keeps_panicking_leaves() {
    let directory = tempfile::tempdir().unwrap();
    let report = play_with_trap(|tally| assert!(tally.cycles < 2), directory.path());
    let endings: Vec<_> = report.players.iter().map(|it| (it.ended, it.restarts)).collect();
    assert_eq!(endings, [(Ending::Crashed, 10); 2]);
}
