//! Illegal defence and keepaway, which are off unless the rules switch them on.

use super::*;

/// Three of the right team stand before their goal, and left 9 has just touched the ball there.
fn besieged(number: u32) -> Scene {
    let mut scene = Scene::in_play(&[&format!("illegal_defense_number={number}")]);
    scene.put(Right, 1, [53.0, 0.0]).put(Right, 2, [36.1, 20.0]);
    scene.put(Right, 3, [42.0, 0.0]).put(Right, 4, [35.9, 0.0]);
    scene.ball([20.0, 0.0], [0.0; 2]).put(Left, 9, [19.5, 0.0]).put(Right, 5, [20.5, 0.0]);
    scene.send(Left, 9, Command::Body(kick(0.0, 0.0)));
    scene
}

#[test]
fn too_many_before_their_goal_for_too_long_give_a_free_kick_away() {
    let mut scene = besieged(3);
    scene.run(19).called("").run(1).called("illegal_defense_r").ball_at([41.5, 0.0]);
    scene.run(30).called("");
    assert!((scene.player(Right, 3).position.x - 47.3).abs() < 1e-3);
    scene.run(1).called("free_kick_l");
    besieged(4).run(40).called("");
    besieged(0).run(40).called("");
}

#[test]
fn the_count_of_illegal_defence_needs_their_kick_and_the_ball_in_our_half() {
    besieged(3).run(19).play(Right, 5, kick(0.0, 0.0)).run(30).called("");
    besieged(3).play(Right, 5, kick(0.0, 0.0)).run(30).called("");
    let mut scene = besieged(3);
    scene.run(19).ball([-1.0, 0.0], [0.0; 2]).run(1).ball([1.0, 0.0], [0.0; 2]);
    scene.run(19).called("").run(1).called("illegal_defense_r");
}

#[test]
fn a_stoppage_only_pauses_the_count_of_illegal_defence() {
    let mut scene = besieged(3);
    scene.run(15).mode(PlayMode::FreeKick(Left)).run(10).mode(PlayMode::PlayOn);
    scene.run(4).called("").run(1).called("illegal_defense_r");
}

/// Four keepers against two takers, in a region of 30 by 20 metres.
fn keepaway(settings: &[&str]) -> Scene {
    let mut scene =
        Scene::before_kick_off(&[&["keepaway=on", "keepaway_length=30"], settings].concat());
    let spare = PlayerId::all().filter(|id| id.unum() > [4, 2][id.side().index()]);
    spare.for_each(|id| scene.sim.leave(Client::Player(id)));
    scene
}

#[test]
fn an_episode_of_keepaway_starts_with_everybody_in_a_corner() {
    let mut scene = keepaway(&[]);
    scene.sim.kick_off(&mut scene.mail);
    scene.called("play_on").ball_at([-11.0, -6.0]);
    let near = |side, x: f64, y: f64| {
        let offsets = scene.sim.field().team(side).map(|it| it.position - Point::new(x, y));
        offsets.filter(|offset| offset.x.abs() <= 1.5 && offset.y.abs() <= 1.5).count()
    };
    let keepers = [(-13.5, -8.5), (13.5, -8.5), (13.5, 8.5), (0.0, 0.0)];
    assert_eq!(keepers.map(|(x, y)| near(Left, x, y)), [1; 4]);
    assert_eq!(near(Right, -13.5, 8.5), 2);
}

#[test]
fn an_episode_ends_when_the_ball_leaves_the_region_or_is_taken() {
    let mut scene = keepaway(&[]);
    scene.mode(PlayMode::PlayOn).ball([14.9, 0.0], [0.0; 2]).run(1).called("");
    scene.sim.set_stamina(id(Left, 2), 100.0);
    scene.ball([0.0, 10.0], [0.0; 2]).play(Left, 2, DASH).called("training Keepaway 1");
    assert_eq!(scene.ball_at([-11.0, -6.0]).player(Left, 2).stamina.level, 8000.0);

    scene.put(Right, 2, [-10.5, -6.0]).run(3).put(Right, 2, [5.0, 0.0]);
    scene.put(Left, 2, [-11.5, -6.0]).run(1).put(Right, 2, [-10.5, -6.0]);
    scene.run(4).called("").run(1).called("training Keepaway 1");
}

#[test]
fn keepaway_starts_by_itself_and_then_has_no_end() {
    let mut scene = keepaway(&["keepaway_start=2"]);
    scene.run(29).called("").run(1).called("play_on");
    assert!(scene.sim.rules().check_ends().unwrap_err().to_string().contains("keepaway_start"));
}

#[test]
fn keepaway_knows_no_fouls() {
    let mut scene = keepaway(&["foul_detect_probability=1"]);
    scene.mode(PlayMode::PlayOn).ball([5.0, 0.0], [0.0; 2]);
    scene.put(Left, 2, [5.0, 0.6]).put(Right, 2, [4.4, 0.0]);
    scene.play(Right, 2, BodyCommand::Tackle { direction: Angle::ZERO, foul: true }).called("");
    assert!(scene.sim.field().ball.position.x > 6.0);
}
