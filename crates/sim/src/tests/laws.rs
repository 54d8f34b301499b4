//! The calls of open play and of restarts.

use super::*;

/// Left 9 passes to left 10, who stands at x = 30, with the second-last defender at `line`.
fn pass_to_forward(line: f64, mode: PlayMode, settings: &[&str]) -> Scene {
    let mut scene = Scene::in_play(settings);
    (2..=11).for_each(|unum| _ = scene.put(Right, unum, [0.0, -3.0 * f64::from(unum)]));
    scene.put_facing(Right, 1, [50.0, 0.0], 180.0).put_facing(Right, 2, [line, 20.0], 180.0);
    scene.ball([10.0, 0.0], [0.0; 2]).put(Left, 9, [9.5, 0.0]).put(Left, 10, [30.0, 0.7]);
    scene.mode(mode).play(Left, 9, kick(100.0, 0.0)).run(9);
    scene.mail.calls.clear();
    scene
}

#[test]
fn a_forward_beyond_the_line_is_offside_only_once_it_goes_for_the_ball() {
    let mut scene = pass_to_forward(25.0, PlayMode::PlayOn, &[]);
    scene.called("").play(Left, 10, kick(50.0, 0.0)).called("offside_l").ball_at([25.0, 0.7]);
    let cycle = scene.sim.field().clock.cycle;
    scene.run(29).called("");
    assert_eq!(scene.sim.field().clock, Clock { cycle, stoppage: 30 });
    assert!(scene.player(Left, 10).position.x < 25.0);
    scene.run(1).called("free_kick_r");
}

#[test]
fn nobody_is_offside_when_level_or_from_a_kick_in_or_with_the_rule_off() {
    pass_to_forward(30.0, PlayMode::PlayOn, &[]).play(Left, 10, kick(50.0, 0.0)).called("");
    pass_to_forward(25.0, PlayMode::KickIn(Left), &[]).play(Left, 10, kick(50.0, 0.0)).called("");
    pass_to_forward(25.0, PlayMode::PlayOn, &["use_offside=0"])
        .play(Left, 10, kick(50.0, 0.0))
        .called("");
}

#[test]
fn a_ball_over_a_line_goes_to_the_side_that_did_not_touch_it() {
    for (side, from, degrees, call, spot) in [
        (Left, [10.0, 33.0], 90.0, "kick_in_r", [10.0, 34.0]),
        (Left, [51.0, 20.0], 0.0, "goal_kick_r", [47.0, 9.16]),
        (Right, [51.0, -20.0], 0.0, "corner_kick_l", [51.5, -33.0]),
    ] {
        let mut scene = Scene::in_play(&[]);
        scene.ball(from, [0.0; 2]).put(side, 5, [from[0] - 0.5, from[1]]);
        scene.play(side, 5, kick(100.0, degrees)).called(call).ball_at(spot);
    }
}

#[test]
fn a_goal_needs_the_whole_ball_over_and_is_followed_by_the_other_sides_kick_off() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([52.5, 0.0], [0.05, 0.0]).run(1).called("").run(1).called("goal_l_1");
    scene
        .put(Left, 9, [20.0, 0.0])
        .run(50)
        .called("")
        .run(1)
        .called("kick_off_r")
        .ball_at([0.0; 2]);
    assert!(scene.player(Left, 9).position.x <= -9.15);
    assert_eq!(scene.sim.field().score(), [1, 0]);
}

#[test]
fn no_goal_counts_straight_from_an_indirect_free_kick() {
    for (mode, calls) in [
        (PlayMode::FreeKick(Left), "play_on goal_l_1"),
        (PlayMode::IndirectFreeKick(Left), "play_on goal_kick_r"),
    ] {
        let mut scene = Scene::in_play(&[]);
        scene.ball([45.0, 0.0], [0.0; 2]).put(Left, 9, [44.5, 0.0]).mode(mode);
        scene.play(Left, 9, kick(100.0, 0.0)).run(5).called(calls);
    }
}

#[test]
fn a_taker_may_kick_twice_but_not_dribble() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([0.0; 2], [0.0; 2]).put(Left, 9, [-0.6, 0.0]).mode(PlayMode::FreeKick(Left));
    scene.play(Left, 9, kick(1.0, 0.0)).play(Left, 9, kick(1.0, 0.0)).called("play_on");
    scene.play(Left, 9, DASH).play(Left, 9, kick(1.0, 0.0)).called("free_kick_fault_l");
    scene.run(30).called("free_kick_r");
}

#[test]
fn opponents_keep_their_distance_until_an_untaken_restart_is_dropped() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([10.0, 0.0], [0.0; 2]).put(Right, 4, [12.0, 0.0]).mode(PlayMode::FreeKick(Left));
    assert!((scene.player(Right, 4).position.x - 19.45).abs() < 1e-4);
    scene.run(99).called("").run(1).called("drop_ball play_on");
    scene.run(99).called("").run(1).called("drop_ball play_on");
}

#[test]
fn a_goal_kick_is_in_play_once_it_has_left_the_area() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([-47.0, 9.16], [0.0; 2]).put(Left, 1, [-47.5, 9.16]).put(Right, 9, [-37.0, 0.0]);
    scene.mode(PlayMode::GoalKick(Left)).play(Left, 1, kick(100.0, 0.0)).run(2).called("");
    assert!(scene.player(Right, 9).position.x > -36.0);
    scene.run(3).called("play_on");
}

/// Somebody rolls the ball to the left goalie, who catches it at this depth.
fn catch_from(side: Side, x: f64) -> Scene {
    let mut scene = Scene::in_play(&[]);
    scene.ball([x + 2.0, 0.0], [0.0; 2]).put_facing(side, 5, [x + 2.5, 0.0], 180.0).put(
        Left,
        1,
        [x, 0.0],
    );
    scene.play(side, 5, kick(20.0, 0.0)).run(1).play(Left, 1, CATCH);
    scene
}

#[test]
fn a_goalie_may_catch_an_opponents_ball_in_its_area_only() {
    catch_from(Right, -45.0).called("goalie_catch_ball_l free_kick_l");
    catch_from(Right, -30.0)
        .called("goalie_catch_ball_l catch_fault_l")
        .run(30)
        .called("free_kick_r");
    let mut back_pass = catch_from(Left, -50.0);
    back_pass.called("goalie_catch_ball_l back_pass_l").ball_at([-47.0, 0.0]);
    back_pass.run(30).called("indirect_free_kick_r");
}

#[test]
fn a_goalie_carries_the_ball_twice() {
    let mut scene = catch_from(Right, -45.0);
    for y in [5.0, 10.0, 15.0] {
        scene.play(Left, 1, BodyCommand::Move(Point::new(-40.0, y)));
    }
    scene.ball_at([-39.615, 10.0]);
}

#[test]
fn a_second_deliberate_foul_from_behind_is_a_sending_off() {
    let mut scene = Scene::in_play(&["foul_detect_probability=1", "foul_exponent=100"]);
    for calls in ["foul_charge_r yellow_card_r_4", "foul_charge_r yellow_card_r_4 red_card_r_4"] {
        scene.mode(PlayMode::PlayOn).ball([1.5, 0.0], [0.0; 2]);
        scene.put(Left, 9, [0.7, 0.0]).put(Right, 4, [0.0; 2]).play(Left, 9, DASH);
        scene
            .play(Right, 4, BodyCommand::Tackle { direction: Angle::ZERO, foul: true })
            .called(calls);
        assert!(scene.player(Left, 9).marks.fouled);
        scene.run(30).called("free_kick_l");
    }
    assert!(!scene.player(Right, 4).on_pitch);
    assert_eq!(scene.sim.rejoin("r", 4), Err(Refusal::Error("red_carded_player")));
}

#[test]
fn a_ball_rebounds_from_a_player_at_a_tenth_of_its_speed() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([0.0; 2], [1.0, 0.0]).put(Left, 9, [1.2, 0.0]).run(1).ball_at([0.9075, 0.0]);
    assert!((scene.sim.field().ball.velocity.x + 0.094).abs() < 1e-12);
}

#[test]
fn wind_carries_a_rolling_ball() {
    let mut scene = Scene::in_play(&["wind_force=100", "wind_dir=90", "wind_rand=0.000001"]);
    scene.ball([0.0; 2], [2.0, 0.0]).run(1).ball_at([2.0, 0.1]);
}

#[test]
fn players_who_stand_for_a_whole_half_stay_where_they_stopped() {
    let mut scene = Scene::in_play(&["player_rand=0.1", "drop_ball_time=0"]);
    let stopped = scene
        .put_facing(Left, 9, [-5.0, 3.0], 30.0)
        .play(Left, 9, DASH)
        .run(50)
        .player(Left, 9)
        .position;
    assert_eq!(scene.run(2900).player(Left, 9).position, stopped);
}
