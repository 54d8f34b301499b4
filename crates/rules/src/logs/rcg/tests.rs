use reasm_base::files::{FileError, write_atomic};
use reasm_base::geometry::{Angle, Point, Vector};

use super::*;
use crate::logs::{Frame, PlayerFlags, ShownPlayer, TeamScore};
use crate::protocol::{PlayMode, Side};

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<(LoggedParams, Vec<Frame>), FileError> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(name);
    write_atomic(&path, bytes).unwrap();
    let (mut reader, mut frames) = (RcgReader::open(&path)?, Vec::new());
    while let Some(frame) = reader.next_frame()? {
        frames.push(frame.clone());
    }
    assert!(reader.next_frame()?.is_none());
    Ok((reader.params().clone(), frames))
}

/// A frame in which no two fields of its one player are alike.
fn frame() -> Frame {
    let mut frame = Frame { time: 12, mode: PlayMode::KickIn(Side::Right), ..Frame::default() };
    frame.teams[0] = TeamScore {
        name: "A_b".try_into().unwrap(),
        goals: 2,
        penalties_scored: 3,
        penalties_missed: 1,
    };
    frame.ball.position = Point::new(-0.0007, 34.0);
    frame.ball.velocity = Vector::new(1.5, -2.0);
    let mut player = ShownPlayer {
        kind: 17,
        flags: PlayerFlags::STAND
            | PlayerFlags::GOALIE
            | PlayerFlags::YELLOW_CARD
            | PlayerFlags::KICK,
        position: Point::new(50.1234, -3.0),
        velocity: Vector::new(0.25, -0.05),
        body: Angle::degrees(-179.999),
        neck: Angle::degrees(45.0),
        pointing_at: Some(Point::new(7.0, 8.0)),
        view_angle: Angle::degrees(120.0),
        focus_distance: 9.5,
        focus_direction: Angle::degrees(-11.0),
        stamina: 7654.32,
        effort: 0.912345,
        recovery: 0.5,
        stamina_capacity: 99000.0,
        attention: Some((Side::Right, 4)),
        ..ShownPlayer::absent(Side::Right, 11)
    };
    counters(&mut player.counts)
        .into_iter()
        .zip(1..)
        .for_each(|((_, counter), count)| *counter = count);
    frame.set_player(player);
    frame
}

const TEXT: &str = "ULG6
(server_param (ball_decay 0.9)(from_the_future 1))
(playmode 12 kick_in_r)
(msg 12 1 \"(team_graphic_l (0 0 \"8 8\")\")
(team 12 A_b null 2 0 3 1 0 0)
(show 12 ((b) -0.0007 34 1.5 -2) ((r 11) 17 0x4000b 50.1234 -3 0.25 -5e-02 -179.999 45 7 8 \
(v h 120) (fp 9.5 -11) (s 7654.32 0.912345 0.5 99000) (f r 4) (c 1 2 3 4 5 6 7 8 9 10 11 12)))
";

const JSON: &str = r#"[
{"version":"19.0.0"},
{"server_param":{"ball_decay":0.9,"from_the_future":true,"landmark_file":"}"}},
{"playmode":{"time":12,"mode":"kick_in_r"}},{"msg":{"message":"\"{\q"}},
{"team":{"time":12,"l":{"name":"A_b","score":2,"pen_score":3,"pen_miss":1},"r":{"name":null,"score":0}}},
{"show":{"time":12,"ball":{"x":-0.0007,"y":34,"vx":1.5,"vy":-2},"players":[{"side":"r","unum":11,
"type":17,"state":262155,"x":50.1234,"y":-3,"vx":0.25,"vy":-0.05,"body":-179.999,"neck":45,"px":7,"py":8,
"vq":"h","vw":120,"fdist":9.5,"fdir":-11,"stamina":7654.32,"effort":0.912345,"recovery":0.5,"capacity":99000,
"fside":"r","fnum":4,"kick":1,"dash":2,"turn":3,"catch":4,"move":5,"turn_neck":6,"change_view":7,"say":8,
"tackle":9,"pointto":10,"attentionto":11,"change_focus":12}]}}
]
"#;

/// As rcssserver 17 writes it. Version 18 has `JSON` for its first line.
const FLAT_JSON: &str = r#"ULG6
[
{"type":"header","version":"17.0.1"},
{"type":"server_param","params":{"ball_decay":0.9,"from_the_future":true}},
{"type":"player_type","id":3,"params":{"kick_rand":0.25}},
{"type":"playmode","time":12,"mode":"kick_in_r"},
{"type":"team","time":12,"teams":[{"side":"l","name":"A_b","score":2,"pen_score":3,"pen_miss":1},
{"side":"r","name":null,"score":0}]},
{"type":"show","time":12,"ball":{"x":-0.0007,"y":34,"vx":1.5,"vy":-2},"players":[{"side":"r","unum":11,
"type":17,"state":262155,"x":50.1234,"y":-3,"vx":0.25,"vy":-0.05,"body":-179.999,"neck":45,"px":7,"py":8,
"vq":"h","vw":120,"fdist":9.5,"fdir":-11,"stamina":7654.32,"effort":0.912345,"recovery":0.5,"capacity":99000,
"fside":"r","fnum":4,"count":{"kick":1,"dash":2,"turn":3,"catch":4,"move":5,"turn_neck":6,"change_view":7,
"say":8,"tackle":9,"pointto":10,"attentionto":11,"change_focus":12}}]}
]
"#;

/// The log of these frames, in a version as the server numbers it.
fn written(game_log_version: i32, frames: &[Frame]) -> (LoggedParams, String) {
    let mut params = LoggedParams { types: vec![Default::default()], ..Default::default() };
    params.server.game_log_version = game_log_version;
    let mut writer =
        RcgWriter::new(Vec::new(), &params.server, &params.player, &params.types).unwrap();
    frames.iter().for_each(|frame| writer.write(frame).unwrap());
    (params, String::from_utf8(writer.finish().unwrap()).unwrap())
}

#[test]
fn text_and_json_give_every_field() {
    let types = read("a.rcg", FLAT_JSON.as_bytes()).unwrap().0.types;
    assert_eq!(Vec::from_iter(types.iter().map(|it| (it.id, it.kick_rand))), [(3, 0.25)]);
    for log in [TEXT, JSON, FLAT_JSON, &FLAT_JSON.replace("ULG6", "JSON")] {
        let windows = format!("\u{feff}{}", log.replace('\n', "\r\n"));
        for (name, log) in [("a.rcg", log), ("a.rcg.gz", &windows)] {
            let (params, frames) = read(name, log.as_bytes()).unwrap();
            assert_eq!(params.server.ball_decay, 0.9);
            assert_eq!(frames, [frame()]);
        }
    }
}

#[test]
fn versions_4_and_5_lack_the_later_fields() {
    let five = TEXT.replace("ULG6", "ULG5").replace(" (fp 9.5 -11)", "").replace(" 11 12)", " 11)");
    let four = five.replace("ULG5", "ULG4").replace(" 99000", "");
    for (log, capacity) in [(five, 99000.0), (four, -1.0)] {
        let mut expected = frame();
        let player = &mut expected.players[21];
        (player.focus_distance, player.focus_direction) = (0.0, Angle::ZERO);
        (player.counts.change_focus, player.stamina_capacity) = (0, capacity);
        assert_eq!(read("a.rcg", log.as_bytes()).unwrap().1, [expected]);
    }
}

#[test]
fn each_version_is_written_with_its_own_fields() {
    let six = TEXT[TEXT.find("((r 11)").unwrap()..].replace("-5e-02", "-0.05");
    let five = six.replace(" (fp 9.5 -11)", "").replace(" 11 12)", " 11)");
    let four = five.replace(" 99000", "");
    for (version, player) in [(4, four), (5, five), (6, six)] {
        let (_, log) = written(version, &[frame()]);
        assert!(log.starts_with(&format!("ULG{version}\n(server_param ")), "{version}");
        assert!(log.ends_with(&player), "{version}: {}", log.lines().last().unwrap());
    }
    let records = |log: &str| serde_json::from_str::<Vec<serde_json::Value>>(log).unwrap();
    let (ours, expected) = (records(&written(-1, &[frame()]).1), records(&JSON.replace("\\q", "")));
    assert_eq!([&ours[4], &ours[5]], [&expected[2], &expected[4]]);
    assert_eq!(ours[6]["show"]["ball"], expected[5]["show"]["ball"]);
    assert_eq!(ours[6]["show"]["players"][21], expected[5]["show"]["players"][0]);
}

#[test]
fn what_is_written_reads_back_without_the_waits() {
    let at = |time, stoppage, mode| Frame { time, stoppage, mode, ..frame() };
    let goal = PlayMode::AfterGoal(Side::Left);
    let frames = [
        at(0, 0, PlayMode::BeforeKickOff),
        at(1, 0, goal),
        at(1, 1, goal),
        at(2, 0, PlayMode::TimeOver),
        at(2, 1, PlayMode::TimeOver),
    ];
    for version in [6, -1] {
        let (params, log) = written(version, &frames);
        assert_eq!(read("a.rcg", log.as_bytes()).unwrap(), (params, frames[1..4].to_vec()));
    }
}

#[test]
fn a_log_cut_off_anywhere_gives_only_whole_frames() {
    for (log, frame_end) in
        [(TEXT, 1), (JSON, 3), (FLAT_JSON, 3)].map(|(log, tail)| (log, log.len() - tail))
    {
        for length in 4..log.len() {
            let expected = Vec::from_iter((length >= frame_end).then(frame));
            assert_eq!(read("a.rcg", &log.as_bytes()[..length]).unwrap().1, expected, "{length}");
        }
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let fault =
        |log: &str, good, bad| read("a.rcg", log.replace(good, bad).as_bytes()).unwrap_err();
    let nan = fault(TEXT, "50.1234", "nan");
    assert!(nan.line() == Some(6) && nan.message().starts_with("unexpected \"nan -3"), "{nan}");
    assert_eq!(fault(TEXT, "(r 11)", "(r 12)").line(), Some(6));
    assert!(fault(JSON, "50.1234", "1e308").message().contains("1e308 is beyond"));
    assert_eq!(fault(JSON, "kick_in_r", "throw_in").line(), Some(4));
    assert!(fault(JSON, "\"unum\":11", "\"unum\":0").message().contains("no player 'r' 0"));
    assert!(fault(TEXT, "ULG6", "ULG7").message().contains("other than 1 to 6"));
    assert!(fault(TEXT, TEXT, "version = 1").message().starts_with("is not a game log"));
}
