//! Halves, extra time and the shoot-out.

use super::*;

const SHORT: [&str; 4] = ["half_time=3", "extra_half_time=2", "auto_mode=1", "kick_off_wait=2"];

fn to_the_end(scene: &mut Scene) -> Vec<String> {
    scene.run(6000);
    assert_eq!(scene.sim.field().mode, PlayMode::TimeOver);
    std::mem::take(&mut scene.mail.calls)
}

#[test]
fn a_draw_goes_through_extra_time_to_a_shoot_out_that_nobody_wins() {
    let mut scene = Scene::before_kick_off(&SHORT);
    let calls = to_the_end(&mut scene);
    let halves = "kick_off_l half_time before_kick_off kick_off_r time_extended before_kick_off \
                  kick_off_l time_extended before_kick_off kick_off_r";
    assert_eq!(calls[..10].join(" "), halves);
    assert!(calls[10].starts_with("penalty_onfield_"));
    assert_eq!(calls.iter().filter(|call| call.starts_with("penalty_miss")).count(), 21);
    assert_eq!(calls[calls.len() - 2..], ["penalty_draw", "time_over"]);
}

#[test]
fn a_lead_ends_the_match_after_normal_time() {
    let mut scene = Scene::before_kick_off(&[&SHORT[..], &["start_goal_r=1"]].concat());
    assert_eq!(to_the_end(&mut scene)[4..], ["time_up", "time_over"]);
    assert_eq!(scene.sim.field().clock.cycle, 60);
}

#[test]
fn a_golden_goal_ends_extra_time() {
    let mut scene = Scene::before_kick_off(&[&SHORT[..], &["golden_goal=1"]].concat());
    scene
        .run(70)
        .mode(PlayMode::PlayOn)
        .ball([-52.0, 0.0], [-1.0, 0.0])
        .run(1)
        .called("goal_r_1 time_over");
}

#[test]
fn a_shoot_out_ends_once_one_side_cannot_catch_up() {
    let mut scene = Scene::before_kick_off(&SHORT);
    for _ in 0..3000 {
        if scene.run(1).sim.field().mode == PlayMode::PenaltyTaken(Left) {
            let goal = scene.sim.field().ball.position.x.signum();
            scene.ball([52.0 * goal, 6.0], [goal, 0.0]);
        } else if scene.sim.field().mode == PlayMode::PenaltyReady(Left) {
            let ball = scene.sim.field().ball.position;
            let taker = scene.sim.field().team(Left).find(|p| p.position.distance_to(ball) < 2.1);
            let unum = 2 + scene.sim.field().squads[0].penalties_scored as Unum;
            if let Some(other) = taker.map(|it| it.id.unum()).filter(|&other| other != unum) {
                scene.put(Left, other, [0.0; 2]);
            }
            scene.put(Left, unum, [ball.x, 0.6]).send(Left, unum, Command::Body(kick(1.0, 0.0)));
        }
    }
    let field = scene.sim.field();
    assert_eq!((field.mode, field.shoot_out_winner), (PlayMode::TimeOver, Some(Left)));
    assert_eq!(field.squads.map(|it| (it.penalties_scored, it.penalties_missed)), [(3, 0), (0, 3)]);
}

#[test]
fn players_are_rested_at_half_time_but_not_for_extra_time() {
    let mut scene = Scene::before_kick_off(&[&SHORT[..], &["stamina_inc_max=0"]].concat());
    scene.run(10).play(Left, 2, DASH).run(30);
    assert_eq!(scene.player(Left, 2).stamina.level, 8000.0);
    scene.play(Left, 2, DASH).run(30);
    assert_eq!(
        (scene.player(Left, 2).stamina.level, scene.sim.field().clock.cycle > 60),
        (7980.0, true)
    );
}
