//! Matches between players who flail at the ball, under random rules.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::Polar;

use super::*;

/// Longer than any restart or shoot-out kick may take under the rules drawn here.
const LONGEST_RESTART: u32 = 600;

const CHOICES: &[(&str, &[&str])] = &[
    ("use_offside", &["0", "1"]),
    ("forbid_kick_off_offside", &["0", "1"]),
    ("free_kick_faults", &["0", "1"]),
    ("back_passes", &["0", "1"]),
    ("proper_goal_kicks", &["0", "1"]),
    ("golden_goal", &["0", "1"]),
    ("wind_random", &["0", "1"]),
    ("fullstate_l", &["0", "1"]),
    ("pen_coach_moves_players", &["0", "1"]),
    ("pen_allow_mult_kicks", &["0", "1"]),
    ("pen_random_winner", &["0", "1"]),
    ("pen_nr_kicks", &["0", "1", "3"]),
    ("nr_normal_halfs", &["0", "1", "2"]),
    ("nr_extra_halfs", &["0", "1", "2"]),
    ("drop_ball_time", &["1", "30", "100"]),
    ("red_card_probability", &["0", "0.5"]),
    ("catch_probability", &["0.5", "1"]),
    ("ball_decay", &["0.5", "0.94", "1"]),
    ("ball_rand", &["0", "0.05", "1"]),
    ("player_size", &["0.05", "0.3", "2"]),
    ("goal_width", &["1", "14.02", "60"]),
    ("visible_angle", &["10", "90", "360"]),
    ("stamina_capacity", &["-1", "0", "130600"]),
    ("min_dash_power", &["-100", "0"]),
    ("player_types", &["1", "18"]),
];

/// Keeps nothing, but lets no NaN through.
struct Sieve;

impl Outbox for Sieve {
    fn send(&mut self, _: Client, message: &Message) {
        if let Message::See(see) = message {
            let all = see.players.iter().map(|it| it.at).chain(see.ball.map(|it| it.at));
            let sum: f64 =
                all.map(|at| at.distance + at.change.map_or(0.0, |it| it.distance)).sum();
            assert!(
                sum.is_finite() && see.lines.iter().all(|line| line.distance.is_finite()),
                "{see:?}"
            );
        }
    }
}

fn flail(dice: &mut Pcg32, field: &Field, me: &Player) -> BodyCommand {
    let ball = me.relative(field.ball.position);
    let direction = Angle::degrees(dice.random_range(-200.0..200.0));
    let power = dice.random_range(-120.0..120.0);
    match dice.random_range(0..20) {
        0 => BodyCommand::Move(field.ball.position * me.side().sign()),
        1 => BodyCommand::DashLegs { left: Some(Stride { power, direction }), right: None },
        2 | 3 if ball.length() < 2.0 => BodyCommand::Tackle { direction, foul: power > 0.0 },
        4..10 if me.goalie && ball.length() < 1.5 => BodyCommand::Catch(ball.direction()),
        _ if me.can_kick(&field.server, field.ball.position) => {
            BodyCommand::Kick { power, direction }
        }
        _ if ball.direction().abs() > Angle::degrees(30.0) => BodyCommand::Turn(ball.direction()),
        _ => BodyCommand::Dash(Stride { power: 100.0, direction: Angle::ZERO }),
    }
}

/// Plays to the end, and gives the modes that were met.
fn play_out(seed: u64) -> Vec<PlayMode> {
    let short = "half_time=25 extra_half_time=5 auto_mode=1 kick_off_wait=3 connect_wait=3 pen_max_extra_kicks=1";
    let mut rules = Rules::default().with(&Vec::from_iter(short.split(' '))).unwrap();
    let mut dice = Pcg32::seed_from_u64(seed);
    for (name, values) in CHOICES {
        rules.set_named(name, values.choose(&mut dice).unwrap()).unwrap();
    }
    let mut sim = Simulator::new(&rules, seed).unwrap();
    for side in Side::BOTH {
        for place in 0..dice.random_range(1..=11) {
            let goalie = place == 0 && dice.random_bool(0.9);
            let id = sim.join(TeamName::from(side.name()).unwrap(), 19.0, goalie).unwrap();
            sim.welcome(Client::Player(id), &mut Sieve);
        }
    }
    let (mut modes, mut unchanged) = (vec![PlayMode::BeforeKickOff], 0);
    while sim.field().mode != PlayMode::TimeOver {
        sim.open_cycle(&mut Sieve);
        for id in PlayerId::all() {
            let command = Command::Body(flail(&mut dice, sim.field(), &sim.field()[id]));
            sim.command(id, &command, &mut Sieve);
        }
        sim.step(&mut Sieve);
        let field = sim.field();
        let finite = |p: &Player| (p.position + p.velocity).is_finite() && p.stamina.level >= 0.0;
        assert!(
            field.ball.position.is_finite() && field.active().all(finite),
            "seed {seed}: {field:?}"
        );
        unchanged += 1;
        if modes.last() != Some(&field.mode) {
            modes.push(field.mode);
            unchanged = 0;
        }
        assert!(
            unchanged < LONGEST_RESTART && modes.len() < 2000,
            "seed {seed} is stuck in {}",
            field.mode
        );
    }
    modes
}

#[test]
fn random_matches_end_without_a_nan_or_a_stuck_restart() {
    let matches = std::env::var("REASM_CHAOS_MATCHES").map_or(80, |text| text.parse().unwrap());
    let met: Vec<_> = (0..matches).flat_map(play_out).map(|mode| mode.name()).collect();
    for mode in [
        "goal_l",
        "kick_in",
        "corner_kick",
        "offside",
        "foul_charge",
        "catch_fault",
        "free_kick_fault",
        "penalty_taken",
        "penalty_score",
    ] {
        assert!(met.iter().any(|name| name.starts_with(mode)), "no match came to {mode}");
    }
}
