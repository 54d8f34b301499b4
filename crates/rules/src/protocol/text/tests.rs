use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use reasm_base::geometry::{Angle, Point, Vector};

use super::samples::{COACH_COMMANDS, COMMANDS, MESSAGES};
use crate::protocol::sexpr::Number;
use crate::protocol::*;

fn commands(text: &str) -> Result<Vec<Command>, ParseError> {
    let mut commands = Vec::new();
    parse_commands(text, &mut commands).map(|()| commands)
}

/// A number of any size and precision that the protocol allows.
fn any_number(rng: &mut Pcg64) -> f64 {
    let value = rng.random::<f64>() * 10_f64.powi(rng.random_range(-20..=10));
    if rng.random() { value } else { value.round() }
}

/// The text with each `….5` swapped for a random number.
fn with_random_numbers(text: &str, rng: &mut Pcg64) -> String {
    let swap = |token: &str| {
        let digits = token.trim_end_matches([' ', ')']);
        if !digits.ends_with(".5") || digits.ends_with("52.5") {
            return token.to_owned();
        }
        let sign = if digits.starts_with('-') { -1.0 } else { 1.0 };
        format!("{}{}", Number(sign * any_number(rng)), &token[digits.len()..])
    };
    text.split_inclusive([' ', ')']).map(swap).collect()
}

#[test]
fn every_form_prints_as_it_was_read_whatever_its_numbers() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..200 {
        for text in MESSAGES.iter().map(|text| with_random_numbers(text, &mut rng)) {
            let message: Message = text.parse().expect(&text);
            assert_eq!(message.to_string(), text);
            assert_eq!(format!("{message}\n\0").parse(), Ok(message));
        }
        for text in COMMANDS.iter().map(|text| with_random_numbers(text, &mut rng)) {
            assert_eq!(Datagram(&commands(&text).expect(&text)).to_string(), text);
        }
        for text in COACH_COMMANDS.iter().map(|text| with_random_numbers(text, &mut rng)) {
            assert_eq!(text.parse::<CoachCommand>().expect(&text).to_string(), text);
        }
    }
}

#[test]
fn a_number_reads_back_bit_for_bit() {
    let mut rng = Pcg64::seed_from_u64(2);
    let random = std::iter::repeat_with(|| any_number(&mut rng)).take(20_000);
    for value in random.chain([0.0, f64::MIN_POSITIVE, 3e9]).flat_map(|value| [value, -value]) {
        let text = Number(value).to_string();
        assert_eq!(sexpr::to_number(&text).map(f64::to_bits), Some(value.to_bits()), "{text}");
        assert!(text.contains(['.', 'e']) || text.parse::<i32>().is_ok(), "{text} overflows");
    }
}

#[test]
fn values_land_in_their_fields() {
    let Ok(Message::See(see)) = MESSAGES[9].parse() else { panic!("not a see") };
    let degrees = |angle: Option<Angle>| angle.map(Angle::to_degrees);
    let [goalie, _, pointing, ..] = see.players[..] else { panic!("too few players") };
    assert_eq!([goalie.body, goalie.face, goalie.arm].map(degrees), [30.0, 40.0, -20.0].map(Some));
    assert_eq!((goalie.goalie, goalie.mark), (true, Some(ActionMark::Tackling)));
    assert_eq!((pointing.unum, degrees(pointing.arm), pointing.body), (None, Some(15.0), None));
    assert_eq!(see.ball.and_then(|ball| ball.at.change).map(|change| change.distance), Some(-0.5));

    let Ok(Message::SenseBody(body)) = MESSAGES[11].parse() else { panic!("not a sense_body") };
    let CommandCounts { kick, teleport, point_to, attention_to, tackle, .. } = body.counts;
    assert_eq!([kick, teleport, point_to, attention_to, tackle], [1, 7, 10, 11, 12]);
    assert_eq!(body.collisions, Collisions { ball: true, player: false, post: true });

    let ball = CoachCommand::MoveBall { position: Point::new(1.0, 2.0), velocity: Vector::zero() };
    assert_eq!("(move (ball) 1 2)".parse(), Ok(ball));
}

#[test]
fn every_name_reads_back() {
    assert!(Landmark::all().all(|landmark| Landmark::from_name(landmark.name()) == Some(landmark)));
    let modes = PlayMode::ALL.iter().map(|mode| mode.name());
    let calls = "goal_r_12 goalie_catch_ball_l foul_r red_card_l_3 half_time time_extended time_up \
        time_up_without_a_team penalty_onfield_l penalty_foul_r penalty_winner_l penalty_draw";
    for name in modes.chain(calls.split_whitespace()) {
        let call = RefereeCall::from_name(name);
        assert!(!matches!(call, RefereeCall::Other(_)), "{name}");
        assert_eq!(call.to_string(), name);
    }
}

#[test]
fn parameters_read_back_and_are_set_by_name() {
    let mut server = ServerParams::default();
    for (name, value) in [("use_offside", "OFF"), ("half_time", "10.0"), ("team_l_start", "a (b")] {
        server.set(name, value).unwrap();
    }
    assert_eq!((server.use_offside, server.half_time), (false, 10));
    let error = |name, value| server.clone().set(name, value).unwrap_err().to_string();
    assert!(error("use_ofside", "1").ends_with("did you mean `use_offside`?"));
    assert!(error("ball_decay", "nan").starts_with("`ball_decay` takes a number"));
    assert!(error("half_time", "1.5").ends_with("not `1.5`"));
    for message in [
        Message::ServerParams(Box::new(server)),
        Message::PlayerParams(Box::default()),
        Message::PlayerType(Box::new(PlayerType { kick_rand: 0.1 + 0.2, ..PlayerType::default() })),
    ] {
        assert_eq!(message.to_string().parse(), Ok(message));
    }
}

#[test]
fn what_a_newer_server_adds_is_skipped() {
    for (newer, known) in [
        ("(player_type (id 2)(wings (a \")\") 2)(tail))", "(player_type (id 2))"),
        ("(see 1 ((drone 4) 1 2) (fog 3) ((b) 1 2 3 4 5 spin (x)))", "(see 1 ((b) 1 2 3 4))"),
        ("(sense_body 1 (pulse (rate 9)) (speed 1 2 3) new)", "(sense_body 1 (speed 1 2))"),
        ("(init l 2 play_on (more))", "(init l 2 play_on)"),
        ("(fullstate 1 (wind 1) ((d) 1 2) (score 1 0))", "(fullstate 1 (score 1 0))"),
    ] {
        assert_eq!(newer.parse(), Ok(known.parse::<Message>().unwrap()), "{newer}");
    }
}

#[test]
fn other_clients_spellings_are_understood() {
    for (theirs, ours) in [
        ("(dash 100) (attentionto our -1)\n", "(dash 100 0)(attentionto our 0)"),
        ("(tackle -1e-05)(turn +.5)", "(tackle -1e-5 off)(turn 0.5)"),
        ("(dash (right 1 2) (left 3 4))", "(dash (l 3 4) (r 1 2))"),
        ("(say ab)(turn 3)", "(say \"ab)(turn 3\")"),
        ("(init Reds (goalie) (version 18))", "(init Reds (version 18) (goalie))"),
    ] {
        assert_eq!(Datagram(&commands(theirs).unwrap()).to_string(), ours);
    }
}

#[test]
fn what_the_trainer_hears_is_read_like_what_a_player_hears() {
    for (trainers, players) in [
        ("(hear referee 3 play_on)", "(hear 3 referee play_on)"),
        ("(hear 3 referee \"go on\")", "(hear 3 coach \"go on\")"),
    ] {
        assert_eq!(trainers.parse(), Ok(players.parse::<Message>().unwrap()));
    }
}

#[test]
fn nonsense_is_refused() {
    let deep = format!("(see 1 (x {}{}))", "(".repeat(100), ")".repeat(100));
    for text in [
        "",
        "(see 1 ((b) nan 0))",
        "(see 1 ((b) 1 0 inf 0))",
        "(see 1 ((b) 1e11 0))",
        "(see 1 ((b) -1 0))",
        "(see -1)",
        "(init l 12 play_on)",
        "(server_param (ball_decay NaN))",
        "(think) (think)",
        &deep,
    ] {
        assert!(text.parse::<Message>().is_err(), "{text}");
    }
    for text in
        ["", "(turn nan)", "(kick 1)", "(say \"a,b\")", "(say \"\")", "(dash)", "(turn 1 2)"]
    {
        assert!(commands(text).is_err(), "{text}");
    }
    assert_eq!("(see 1 ((b) 1 2".parse::<Message>(), Err(ParseError::CutOff));
}

#[test]
fn a_damaged_text_never_panics_and_what_it_gives_reads_back() {
    let mut rng = Pcg64::seed_from_u64(3);
    let splinters = ["(", ")", "\"", " ", "é", "\0", "-", "9", "e9", "((", ""];
    for _ in 0..30_000 {
        let texts = [MESSAGES, COMMANDS, COACH_COMMANDS].choose(&mut rng).copied().unwrap();
        let mut text = texts.choose(&mut rng).unwrap().to_string();
        let start = rng.random_range(0..text.len());
        let end = text.len().min(start + rng.random_range(0..4));
        text.replace_range(start..end, splinters.choose(&mut rng).unwrap());
        if let Ok(message) = text.parse::<Message>() {
            assert_eq!(message.to_string().parse(), Ok(message), "{text}");
        }
        if let Ok(read) = commands(&text) {
            assert_eq!(commands(&Datagram(&read).to_string()), Ok(read), "{text}");
        }
        _ = text.parse::<CoachCommand>();
    }
}
