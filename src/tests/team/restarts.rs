//! Restarts, extra time and the shoot-out, for both sides.

use std::collections::BTreeSet;

use reasm_rules::protocol::RefereeCall;

use super::*;

#[test]
fn every_restart_has_one_taker_and_reaches_play_without_a_fault() {
    type Mode = fn(Side) -> PlayMode;
    // Places are in the taker's frame. The middle ones are as far from one player as from its twin.
    let restarts: [(Mode, f64, f64); 8] = [
        (PlayMode::KickOff, 0.0, 0.0),
        (PlayMode::KickIn, -20.0, 34.0),
        (PlayMode::KickIn, 30.0, -34.0),
        (PlayMode::CornerKick, 51.5, 33.0),
        (PlayMode::GoalKick, -47.0, -9.16),
        (PlayMode::FreeKick, -25.0, 0.0),
        (PlayMode::FreeKick, 12.0, 0.0),
        (PlayMode::IndirectFreeKick, 42.0, 5.0),
    ];
    let team = team("default");
    for side in Side::BOTH {
        for (seed, (mode, x, y)) in (1..).zip(restarts) {
            let (mode, mut game) =
                (mode(side), kicked_off([&team, &team], &Rules::default(), seed));
            call(&mut game, mode, Point::new(x, y) * side.sign());
            let case = format!("{mode:?} at {x}, {y}");
            let mut at_the_ball = BTreeSet::new();
            let mut kicked = false;
            while game.field().mode == mode && !kicked {
                let field = game.field();
                let near = field
                    .team(side)
                    .filter(|player| player.can_kick(&field.server, field.ball.position));
                at_the_ball.extend(near.map(|player| player.id.unum()));
                game.step();
                kicked |= game.field().team(side).any(|player| player.counts.kick > 0);
                assert!(
                    !game.calls().contains(&RefereeCall::Mode(PlayMode::DropBall)),
                    "{case} ran out"
                );
            }
            assert!(kicked, "{case} ended as {:?}", game.field().mode);
            assert_eq!(at_the_ball.len(), 1, "{case}: {at_the_ball:?}");
            for _ in 0..25 {
                game.step();
                assert_ne!(game.field().mode, PlayMode::FreeKickFault(side), "{case}");
            }
        }
    }
}

#[test]
fn a_drawn_match_goes_through_extra_time_and_a_shoot_out_without_a_foul() {
    let team = team("default");
    let mut rules = Rules::default();
    (rules.server.half_time, rules.server.extra_half_time) = (1, 1);
    let (mut ends, mut goals, mut misses) = (BTreeSet::new(), [0; 2], 0);
    for seed in 1..=5 {
        let mut game = kicked_off([&team, &team], &rules, seed);
        let (mut called_up, mut taken) = (0, 0);
        while !game.is_over() {
            let before = game.field().mode;
            let goalie_kicks = |game: &Game| {
                Side::BOTH.map(|side| {
                    let counts = game.field()[id(side, 1)].counts;
                    counts.kick + counts.tackle
                })
            };
            let kicks_before = goalie_kicks(&game);
            game.step();
            for call in game.calls() {
                match *call {
                    RefereeCall::PenaltyOnField(end) => drop(ends.insert(end)),
                    // The server ends a penalty that the goalie kicks away by calling a foul on the taker.
                    RefereeCall::PenaltyFoul(side)
                        if goalie_kicks(&game)[side.other().index()]
                            > kicks_before[side.other().index()] => {}
                    RefereeCall::PenaltyFoul(side) => {
                        panic!("seed {seed}: {side:?} fouled in {before:?}")
                    }
                    RefereeCall::Mode(PlayMode::PenaltySetup(_)) => called_up += 1,
                    RefereeCall::Mode(PlayMode::PenaltyTaken(_)) => taken += 1,
                    RefereeCall::Mode(PlayMode::PenaltyScore(side)) => goals[side.index()] += 1,
                    RefereeCall::Mode(PlayMode::PenaltyMiss(_)) => misses += 1,
                    _ => {}
                }
            }
        }
        assert!(called_up >= 6 && taken == called_up, "seed {seed}: {taken} of {called_up} taken");
    }
    assert_eq!(ends.len(), 2, "the seeds should cover both goals");
    assert!(goals[0] > 0 && goals[1] > 0, "{goals:?} scored, {misses} missed");
}

#[test]
fn anybody_stands_in_for_a_taker_who_is_missing() {
    let team = team("default");
    for (unum, mode) in [(2, PlayMode::GoalKick(Side::Left)), (1, PlayMode::FreeKick(Side::Left))] {
        let (player, ball) = (id(Side::Left, unum), Point::new(-47.0, 9.16));
        let mut game = scene(&team, &[playing(player, -42.0, 0.0)], ball, 1);
        call(&mut game, mode, ball);
        while game.field()[player].counts.kick == 0 {
            assert_eq!(game.field().mode, mode, "number {unum} let it run out");
            game.step();
        }
    }
}

#[test]
fn a_penalty_of_one_kick_is_a_shot() {
    let team = team("default");
    let mut rules = Rules::default();
    (rules.server.half_time, rules.server.extra_half_time) = (1, 1);
    (rules.server.pen_allow_mult_kicks, rules.server.pen_dist_x) = (false, 11.0);
    let mut game = kicked_off([&team, &team], &rules, 1);
    while !game.is_over() {
        game.step();
    }
    assert!(game.field().active().all(|player| player.goalie || player.counts.kick <= 1));
    assert!(game.field().squads.iter().all(|squad| squad.penalties_scored > 0));
}
