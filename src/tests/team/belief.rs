//! What players believe, against what is so.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_player::Brain;
use reasm_player::belief::Identity;
use reasm_rules::protocol::{Command, Datagram, Message, ServerParams, parse_commands};
use reasm_sim::{Client, Outbox, Simulator};

use super::*;
use crate::analysis::Estimate;

#[test]
fn both_sides_know_themselves_the_ball_and_the_players_near_them() {
    // This team's play never changes, so the errors change only with the belief.
    let team = team("release-1");
    let mut game = kicked_off([&team, &team], &Rules::default(), 3);
    let [mut place, mut facing, mut ball, mut ball_velocity, mut others, mut offside] =
        [Estimate::default(); 6];
    for _ in 0..400 {
        game.think();
        let field = game.field();
        for player in field.active().filter(|_| field.mode == PlayMode::PlayOn) {
            let (world, sign) = (world(&game, player.id), player.side().sign());
            place.add(world.me.position.distance_to(player.position * sign));
            let body = if sign > 0.0 { player.body } else { player.body + Angle::HALF_TURN };
            facing.add(world.me.body.to(body).abs().to_degrees());
            if world.ball.seen_age == 0 && player.position.distance_to(field.ball.position) <= 10.0
            {
                ball.add(world.ball.position().distance_to(field.ball.position * sign));
                ball_velocity.add((world.ball.velocity() - field.ball.velocity * sign).length());
            }
            for track in
                world.opponents.iter().filter(|track| track.age <= 3 && track.unum_age <= 10)
            {
                let actual = field[id(player.side().other(), track.unum)].position * sign;
                others.add(track.position.distance_to(actual));
            }
            if player.id.unum() == 11 {
                let mut xs: Vec<f64> =
                    field.team(player.side().other()).map(|it| it.position.x * sign).collect();
                xs.sort_by(f64::total_cmp);
                let line = xs[xs.len() - 2].max(field.ball.position.x * sign).max(0.0);
                offside.add((world.offside_line() - line).abs());
            }
        }
        game.advance();
    }
    for (error, limit, what) in [
        (place, 0.06, "own position, m"),
        (facing, 0.7, "own body, degrees"),
        (ball, 0.15, "ball, m"),
        (ball_velocity, 0.12, "ball's velocity, m per cycle"),
        (others, 1.2, "opponents by number, m"),
        (offside, 2.0, "offside line, m"),
    ] {
        assert!(error.count() > 100 && error.mean() < Some(limit), "{what}: {error:?}");
    }
}

/// Keeps the text of all that one player is sent.
struct Tap(Client, Vec<String>);

impl Outbox for Tap {
    fn send(&mut self, client: Client, message: &Message) {
        if client == self.0 {
            self.1.push(message.to_string());
        }
    }
}

/// What a striker on the ball is sent, from its welcome on.
fn messages_of_a_striker() -> Vec<String> {
    let mut simulator = Simulator::new(&Rules::default(), 1).unwrap();
    let names = ["us", "them"].map(|name| name.try_into().unwrap());
    let players: Vec<_> =
        (0..12).map(|index| simulator.join(names[index % 2], 19.0, index < 2).unwrap()).collect();
    let mut tap = Tap(Client::Player(players[2]), Vec::new());
    simulator.welcome(tap.0, &mut tap);
    simulator.change_mode(PlayMode::PlayOn, &mut tap);
    for (index, player) in (0..).zip(&players) {
        let place = Point::new(34.0 + f64::from(index), f64::from(index % 3 - 2) * 2.0);
        simulator.move_player(*player, place, None, None, &mut tap);
    }
    simulator.move_ball(Point::new(36.6, 0.0), Vector::zero());
    for _ in 0..12 {
        simulator.open_cycle(&mut tap);
        simulator.step(&mut tap);
    }
    tap.1
}

#[test]
fn wrong_numbers_in_well_formed_messages_never_stop_a_player_or_spoil_its_commands() {
    const WRONG: [&str; 9] = ["0", "-1", "1", "0.001", "-0.5", "12", "255", "99999", "-99999"];
    let (team, messages) = (team("default"), messages_of_a_striker());
    assert!(messages.contains(&Message::ServerParams(Box::<ServerParams>::default()).to_string()));
    let (mut garbled, mut kicks) = (0, 0);
    for seed in 0..300 {
        let mut dice = Pcg32::seed_from_u64(seed);
        let identity = Identity {
            team: "us".try_into().unwrap(),
            side: Side::Left,
            unum: 2,
            goalie: seed % 4 == 0,
        };
        let mut brain = Brain::new(Arc::clone(&team.playbook), identity, seed);
        for text in &messages {
            let garble = |word: &str| {
                let number = word.split(')').next().unwrap_or_default();
                if number.parse::<f64>().is_ok() && dice.random_bool(0.03) {
                    word.replacen(number, WRONG[dice.random_range(0..WRONG.len())], 1)
                } else {
                    word.to_owned()
                }
            };
            let wrong = text.split(' ').map(garble).collect::<Vec<_>>().join(" ");
            let Ok(message) = wrong.parse::<Message>() else { continue };
            garbled += usize::from(wrong != *text);
            brain.perceive(&message);
            if matches!(message, Message::See(_)) {
                let (mut commands, mut read_back) = (Vec::new(), Vec::new());
                brain.decide(&mut commands);
                let sent = Datagram(&commands).to_string();
                assert!(parse_commands(&sent, &mut read_back).is_ok(), "seed {seed}: {sent}");
                kicks += usize::from(matches!(
                    commands[0],
                    Command::Body(reasm_rules::protocol::BodyCommand::Kick { .. })
                ));
            }
        }
    }
    assert!(garbled > 1000 && kicks > 100, "{garbled} garbled messages, {kicks} kicks");
}
