//! Decompositions, routes, interruptions and personalities in the default team.

use reasm_base::geometry::pitch::CENTRE_CIRCLE_RADIUS;
use reasm_player::Order;

use super::*;
use crate::team::Kind;

#[test]
fn an_ordered_run_is_suspended_for_a_loose_ball_or_a_tackle_and_then_carries_on() {
    let (nine, default) = (id(Side::Left, 9), team("default"));
    // Whether the run was suspended for this goal. Either way it must get to its end.
    let meets = |interruption: &str, ball: Point, velocity: Vector, opponent: Point| {
        let players = [playing(nine, 0.0, 0.0), standing(2, opponent.x, opponent.y)];
        let mut game = scene(&default, &players, ball, 1);
        look_round(&mut game, 4);
        game.trainer().0.move_ball(ball, velocity);
        game.intervene(nine, &Intervention::Queue(Order::GoTo([20.0, 0.0]))).unwrap();
        let mut met = false;
        until(&mut game, 90, |game| {
            met |= is_suspended(game, nine, "go to (20.0, 0.0)")
                && body_goals(game, nine) == [interruption];
            brain(game, nine).possession().orders().len() == 0
        });
        assert!(game.field()[nine].position.distance_to(Point::new(20.0, 0.0)) < 1.5);
        met
    };
    assert!(meets(
        "intercept",
        Point::new(8.0, -9.0),
        Vector::new(0.0, 0.9),
        Point::new(0.0, 30.0)
    ));
    // A tackle is sure from a stretch shorter than a stride, so not every run steps into it.
    let tackles = |x| meets("tackle", Point::new(x, 0.0), Vector::zero(), Point::new(x + 0.3, 0.8));
    assert!([7.6, 7.3, 7.9, 8.1].into_iter().any(tackles));
}

/// A striker near their last line, with a teammate who keeps the ball in midfield.
fn striker_at_the_line() -> (Game, PlayerId) {
    let (striker, mate) = (id(Side::Left, 11), id(Side::Left, 7));
    let players = [
        playing(striker, 14.0, 3.0),
        (mate, Seat::Standing, Point::new(9.5, 0.0)),
        standing(1, 50.0, 0.0),
        standing(2, 24.0, 14.0),
        standing(3, 24.0, -14.0),
    ];
    // The striker makes runs, and is far enough from the ball to look round.
    let team = team_with("tuning.shape.run_appeal = 1.2\ntuning.look.close_ball_m = 10");
    let mut game = scene(&team, &players, Point::new(10.0, 0.0), 1);
    until(&mut game, 60, |game| {
        game.field()[striker].position.x > 21.0 && has_goal(game, striker, "run in behind")
    });
    (game, striker)
}

#[test]
fn a_run_in_behind_waits_at_the_offside_line() {
    let (mut game, striker) = striker_at_the_line();
    assert!(has_goal(&game, striker, "wait at the offside line"));
    let xs = [(); 30].map(|()| {
        game.step();
        game.field()[striker].position.x
    });
    assert!(xs.iter().all(|x| *x < 24.0) && xs[29] > 22.0, "{xs:?}");
}

#[test]
fn getting_free_falls_back_on_a_free_spot_when_the_run_is_covered() {
    let (mut game, striker) = striker_at_the_line();
    let goals = body_goals(&game, striker);
    let end = goals
        .iter()
        .find_map(|goal| goal.strip_prefix("go to (")?.strip_suffix(')')?.split_once(", "))
        .unwrap();
    put(&mut game, id(Side::Right, 1), Point::new(end.0.parse().unwrap(), end.1.parse().unwrap()));
    until(&mut game, 15, |game| body_goals(game, striker) == ["get_free", "keep to a free spot"]);
}

#[test]
fn a_route_goes_round_the_ball_at_our_restart_and_keeps_the_legal_distance_at_theirs() {
    let (nine, default) = (id(Side::Left, 9), team("default"));
    for (by, leg, room_m) in [
        (Side::Left, "go round the ball", 3.5),
        (Side::Right, "keep the legal distance", CENTRE_CIRCLE_RADIUS),
    ] {
        let (ball, end) = (Point::new(-20.0, 0.0), Point::new(-32.0, 2.0));
        let mut game = scene(&default, &[playing(nine, -8.0, 2.0)], ball, 1);
        call(&mut game, PlayMode::FreeKick(by), ball);
        look_round(&mut game, 8);
        game.intervene(nine, &Intervention::Queue(Order::GoTo(end.into()))).unwrap();
        game.step();
        assert_eq!(body_goals(&game, nine)[1..], [leg, "run"]);
        until(&mut game, 70, |game| {
            let place = game.field()[nine].position;
            assert!(place.distance_to(ball) > room_m, "{leg}: {place:?}");
            place.distance_to(end) < 1.5
        });
    }
}

#[test]
fn the_goalie_looks_at_the_wing_that_it_faces_first_and_at_both_before_it_picks_one() {
    let (goalie, default) = (id(Side::Left, 1), team("default"));
    for side in [-1.0, 1.0] {
        let start = Point::new(-48.0, 0.0);
        let ball = start + Vector::new(8.0, 5.0 * side);
        let mut game = scene(&default, &[(goalie, Seat::Playing, start)], ball, 1);
        look_round(&mut game, 4);
        game.trainer().0.move_ball(ball, (start - ball) * 0.2);
        until(&mut game, 20, |game| has_goal(game, goalie, "distribute"));
        let (simulator, clients) = game.trainer();
        let place = simulator.field()[goalie].position;
        simulator.move_player(goalie, place, Some(Angle::degrees(40.0 * side)), None, clients);
        let mut steps = Vec::new();
        until(&mut game, 25, |game| {
            steps.push(body_goals(game, goalie).remove(1));
            steps.ends_with(&["face the ball".into()])
        });
        steps.dedup();
        let [first, second] =
            [side, -side].map(|side| format!("look toward (-15.0, {:.1})", 20.0 * side));
        assert_eq!(
            steps[steps.len() - 4..],
            [&first, &second, "carry to the freer wing", "face the ball"]
        );
    }
}

#[test]
fn a_personality_changes_what_its_players_choose_and_nobody_elses() {
    let file =
        "personalities.shy = { players = [4, 'striker'], biases = { score = 0, win_ball = 0 } }";
    let shy = team("default").with_file(Kind::Team, file.into()).unwrap();
    for (unum, chases) in [(4, false), (11, false), (9, true)] {
        let player = id(Side::Left, unum);
        let mut game = scene(&shy, &[playing(player, 0.0, 0.0)], Point::new(9.0, 0.0), 1);
        (0..4).for_each(|_| game.step());
        assert_eq!(has_goal(&game, player, "intercept"), chases, "{unum}");
    }
    let has_any = |team: &Team| team.playbook.biases.iter().flatten().any(|bias| *bias != 1.0);
    assert_eq!(
        ["default", "4-4-2", "paper", "standing"].map(|name| has_any(&team(name))),
        [true, true, false, false]
    );
    let error = shy.with_file(Kind::Team, file.replace("score", "scor")).unwrap_err();
    assert!(error.message().contains("did you mean `score`"), "{error}");
}

#[test]
fn evaluators_play_the_same_skills_well_enough_to_score() {
    let mut game = kicked_off([&team("evaluators"), &team("standing")], &Rules::default(), 5);
    assert!(brain(&game, id(Side::Left, 9)).playbook().network.goals.is_empty());
    until(&mut game, 500, |game| game.field().score() == [1, 0]);
}
