//! The team with the ball in play.

use reasm_base::geometry::pitch::HALF_LENGTH;
use reasm_rules::protocol::{BodyCommand, Command, RefereeCall};

use super::*;
use crate::team::Kind;

/// The default team, less one module of its network's TOML.
fn team_without(module: &str) -> Team {
    let mut files = team("default").files;
    let network = files.get_mut(Kind::Network.name()).unwrap();
    let blocks: Vec<&str> = network.split("[[module]]").collect();
    let is_kept = |block: &&str| !block.contains(&format!("name = \"{module}\""));
    let kept = Vec::from_iter(blocks.iter().copied().filter(is_kept));
    assert_eq!(kept.len() + 1, blocks.len());
    *network = kept.join("[[module]]");
    Team::from_files(&files).unwrap()
}

#[test]
fn deleting_the_shoot_module_stops_a_player_shooting() {
    // A shot is judged by the ball alone: fast, and bound for the goal or just wide of it.
    let shots = |team: &Team| {
        let shoots = |seed: &u64| {
            let striker = playing(id(Side::Left, 11), 40.0, 0.0);
            let goalie = standing(1, 51.0, 0.0);
            let mut game = scene(team, &[striker, goalie], Point::new(40.7, 0.0), *seed);
            (0..40).any(|_| {
                game.step();
                let ball = &game.field().ball;
                let crossing_y = ball.position.y
                    + (HALF_LENGTH - ball.position.x) * ball.velocity.y / ball.velocity.x;
                ball.velocity.x > 1.5
                    && crossing_y.abs() < game.field().server.goal_width / 2.0 + 2.0
            })
        };
        (0..8).filter(shoots).count()
    };
    assert_eq!(shots(&team("default")), 8);
    assert_eq!(shots(&team_without("shoot")), 0);
}

#[test]
fn the_goalie_catches_an_opponents_ball_and_not_a_teammates() {
    let team = team("default");
    let caught = |side: Side| {
        let goalie = playing(id(Side::Left, 1), -49.0, 0.0);
        let kicker = id(side, 2);
        let mut game =
            scene(&team, &[goalie, playing(kicker, -36.0, 0.0)], Point::new(-36.7, 0.0), 1);
        let mut touched = false;
        for cycle in 0..30 {
            game.think();
            let kick = BodyCommand::Kick { power: 80.0, direction: Angle::HALF_TURN };
            *game.commands_mut(kicker).unwrap() =
                if cycle == 8 { vec![Command::Body(kick)] } else { Vec::new() };
            // Until the kick the goalie may look, but not come for the ball.
            if cycle <= 8 {
                use BodyCommand::{Dash, DashLegs};
                let runs = |it: &Command| matches!(it, Command::Body(Dash(_) | DashLegs { .. }));
                game.commands_mut(goalie.0).unwrap().retain(|it| !runs(it));
            }
            game.advance();
            let counts = game.field()[goalie.0].counts;
            touched |= counts.kick + counts.catch > 0;
            assert!(!matches!(game.field().mode, PlayMode::BackPass(_) | PlayMode::AfterGoal(_)));
        }
        assert!(touched);
        game.field()[goalie.0].counts.catch > 0
    };
    assert!(caught(Side::Right));
    assert!(!caught(Side::Left));
}

#[test]
fn either_side_scores_against_a_standing_team_and_keeps_its_recovery() {
    let (ours, standing) = (team("default"), team("standing"));
    for (side, teams) in [(Side::Left, [&ours, &standing]), (Side::Right, [&standing, &ours])] {
        let mut game = kicked_off(teams, &Rules::default(), 5);
        while game.field().clock.cycle < 900 {
            game.step();
            let is_fault = |it: &_| matches!(it, RefereeCall::Mode(PlayMode::FreeKickFault(_)));
            assert!(!game.calls().iter().any(is_fault));
        }
        let score = game.field().score();
        assert!(
            score[side.index()] >= 2 && score[side.other().index()] == 0,
            "{side:?}: {score:?}"
        );
        assert!(game.field().team(side).all(|player| player.stamina.recovery == 1.0));
    }
}

#[test]
fn the_score_the_clock_and_a_restart_act_through_the_goals_relevance() {
    let team = team("default");
    let network = &team.playbook.network;
    // What a module has from a goal, as a back sees it.
    let pull = |goal: &str, module: &str, cycle, score, mode| {
        let back = playing(id(Side::Left, 2), -20.0, 0.0);
        let mut game = scene(&team, &[back], Point::new(10.0, 0.0), 1);
        let (simulator, clients) = game.trainer();
        simulator.resume(cycle, score, clients);
        call(&mut game, mode, Point::new(10.0, 0.0));
        (0..4).for_each(|_| game.step());
        let goal = network.goals.iter().position(|it| it.name == goal).unwrap();
        let module = network.modules.iter().position(|it| it.name == module).unwrap();
        brain(&game, back.0).activation().activation_from(module, goal).unwrap()
    };
    let attack = |cycle, score| pull("score", "get_free", cycle, score, PlayMode::PlayOn);
    let defence = |cycle, score| pull("protect", "mark", cycle, score, PlayMode::PlayOn);
    assert!(attack(5900, [1, 0]) < 0.7 * attack(5900, [0, 0]));
    assert_eq!(attack(1000, [1, 0]), attack(1000, [0, 0]));
    assert!(defence(5900, [0, 1]) < 0.7 * defence(5900, [1, 0]));
    let restarting = |mode| pull("restart_play", "take_restart", 1000, [0, 0], mode);
    assert!(restarting(PlayMode::FreeKick(Side::Left)) > 0.0);
    assert_eq!(restarting(PlayMode::FreeKick(Side::Right)), 0.0);
}

#[test]
fn a_search_follows_a_pass_as_deep_as_it_is_told_and_a_later_holder_has_moved_on() {
    let chains = |depth: u32| {
        let team = team_with(&format!("tuning.chain.depth = {depth}"));
        let players = [
            playing(id(Side::Left, 7), 10.0, 0.0),
            playing(id(Side::Left, 9), 22.0, 8.0),
            playing(id(Side::Left, 11), 30.0, -4.0),
            standing(1, 50.0, 0.0),
            standing(2, 40.0, 20.0),
        ];
        let mut game = scene(&team, &players, Point::new(10.6, 0.0), 1);
        look_round(&mut game, 6);
        let pass = team.playbook.context(world(&game, players[0].0)).situation.pass().unwrap();
        (pass.target, Vec::from_iter(pass.then.into_iter().flatten().map(|link| link.target)))
    };
    assert_eq!([1, 2].map(|depth| chains(depth).1.len()), [0, 1]);
    let (first, later) = chains(3);
    assert!(later.len() == 2 && later[0].x > first.x, "{first:?} {later:?}");
}

#[test]
fn the_players_hear_from_their_coach_how_deep_the_rival_defends() {
    let advised_line_m = |rival: &str| {
        let rules = Rules::league().with(&["half_time=100"]).unwrap();
        let mut game = kicked_off([&team("lean"), &team(rival)], &rules, 1);
        until(&mut game, 3000, Game::is_over);
        world(&game, id(Side::Left, 5)).advice.line_m
    };
    let [deep, high] = ["block", "press"].map(advised_line_m);
    assert!(deep + 3.0 < high, "{deep} against {high}");
}
