//! The samples are short matches of our own team, which rcssserver 19 logged.

use std::io::Read;
use std::path::Path;

use reasm_base::geometry::Point;

use crate::logs::PlayerFlags;
use crate::logs::rcg::tests::read;
use crate::protocol::{PlayMode, PlayerParams, ServerParams, Side};

/// The bytes of a show, with its kind, in versions 1 to 3.
const SHOW_BYTES: [usize; 3] = [2052, 318, 1430];

fn sample(version: usize) -> Vec<u8> {
    let name = format!("tests/formats/logs/v{version}.rcg.gz");
    let mut file =
        reasm_base::files::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name))
            .unwrap();
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_version_shows_the_kick_off_and_the_final_whistle() {
    for version in 1..=3 {
        let (_, frames) = read("a.rcg", &sample(version)).unwrap();
        let (first, last) = (&frames[0], frames.last().unwrap());
        assert_eq!(first.teams.each_ref().map(|team| team.name.as_str()), ["Reds", "Blues"]);
        assert_eq!((first.time, first.mode), (1, PlayMode::KickOff(Side::Left)));
        assert_eq!((last.time, last.mode), (20, PlayMode::TimeOver));
        assert_eq!((first.ball.position, first.playing().count()), (Point::origin(), 22));
        let goalies = first.playing().filter(|it| it.flags.contains(PlayerFlags::GOALIE));
        assert_eq!(Vec::from_iter(goalies.map(|it| it.unum)), [1, 1]);
        // Number 2 has not left its place for the kick-off, on either side.
        let places = [1, 12].map(|index| first.players[index].position);
        assert_eq!(places, [Point::new(-17.0, -5.0), Point::new(19.0, 4.5)], "{version}");
    }
}

#[test]
fn version_3_holds_the_parameters_and_the_whole_state() {
    let (params, frames) = read("a.rcg", &sample(3)).unwrap();
    // The match had the default rules, but for these and those that only run the server.
    let server = ServerParams { ball_decay: 0.93, send_vi_step: 200, ..ServerParams::default() };
    assert_eq!((&params.server, &params.player), (&server, &PlayerParams::default()));
    assert_eq!(Vec::from_iter(params.types.iter().map(|it| it.id)), Vec::from_iter(0..18));
    assert_eq!((params.types[0].player_decay, params.types[0].effort_min), (0.4, 0.6));

    // A player's step is its velocity before the decay, and a dash is counted and costs stamina.
    let [before, after] = [&frames[0], &frames[1]].map(|frame| frame.players[0]);
    let step = after.position - before.position;
    let decay = params.types[after.kind as usize].player_decay;
    assert!(step.length() > 0.3 && (step * decay - after.velocity).length() < 1e-3, "{after:?}");
    assert_eq!(after.counts.dash, before.counts.dash + 1);
    assert!((7800.0..before.stamina).contains(&after.stamina), "{after:?}");
    assert_eq!((after.counts.teleport, after.view_angle.to_degrees().round()), (1, 60.0));
}

#[test]
fn a_log_cut_off_anywhere_gives_only_whole_frames() {
    for version in 1..=3 {
        let bytes = sample(version);
        let (_, whole) = read("a.rcg", &bytes).unwrap();
        for length in (4..bytes.len()).step_by(211) {
            let (_, frames) = read("a.rcg", &bytes[..length]).unwrap();
            assert!(whole.starts_with(&frames), "version {version}, {length} bytes");
            let most_lost = (bytes.len() - length).div_ceil(SHOW_BYTES[version - 1]);
            assert!(whole.len() - frames.len() <= most_lost, "version {version}, {length} bytes");
        }
    }
}

#[test]
fn damage_is_named_with_its_byte() {
    for (log, cause) in [
        (&b"ULG\x03\0\x05\x03\0\x63"[..], "at byte 7, there is no kind of record 99"),
        (b"ULG\x03\0\x05\xc8", "at byte 4, unknown play mode 200"),
    ] {
        let message = read("a.rcg", log).unwrap_err().message();
        assert!(message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_shoot_out_is_tallied_from_the_play_modes() {
    let mode = |mode| [0, 5, PlayMode::ALL.iter().position(|&it| it == mode).unwrap() as u8 + 1];
    let (score, miss) = (PlayMode::PenaltyScore(Side::Left), PlayMode::PenaltyMiss(Side::Right));
    let mut log = b"ULG\x03".to_vec();
    log.extend([score, score, miss, score].into_iter().flat_map(mode));
    log.extend([0, 1].into_iter().chain([0; SHOW_BYTES[2] - 2]));
    let teams = read("a.rcg", &log).unwrap().1[0].teams;
    assert_eq!(teams.map(|it| [it.penalties_scored, it.penalties_missed]), [[2, 0], [0, 1]]);
}
