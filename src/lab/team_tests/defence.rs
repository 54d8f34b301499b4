//! Marking, and finding a ball that has gone missing.

use super::*;
use crate::soccer::Situation;

/// Where the opponent stands that a player means to mark.
fn man_of(game: &Game, id: PlayerId) -> Option<Point> {
    let brain = brain(game, id);
    Situation::new(brain.world(), brain.playbook()).mark().map(|mark| mark.opponent)
}

fn attackers(places: &[(f64, f64)]) -> impl Iterator<Item = (PlayerId, Seat, Point)> {
    (7..).zip(places).map(|(unum, place)| (id(Side::Right, unum), Seat::Standing, (*place).into()))
}

#[test]
fn two_backs_who_are_both_nearest_to_one_man_mark_one_each() {
    let backs = [(2, -48.0), (3, -44.0)]
        .map(|(unum, x)| (id(Side::Left, unum), Seat::Playing, Point::new(x, 0.0)));
    let players =
        Vec::from_iter(attackers(&[(-45.5, 3.5), (-39.0, 6.0), (-44.0, 33.0)]).chain(backs));
    let mut game = scene(&team("default"), &players, Point::new(-44.0, 33.5), 1);
    call(&mut game, PlayMode::KickIn(Side::Right), Point::new(-44.0, 34.0));
    look_round(&mut game, 30);
    let men = backs.map(|(back, ..)| man_of(&game, back).unwrap());
    assert!(men[0].x < -44.0 && men[1].x > -44.0, "{men:?}");
}

#[test]
fn a_back_leaves_its_zone_for_a_man_before_the_goal() {
    let marks = |lines: &str| {
        let back = (id(Side::Left, 4), Seat::Playing, Point::new(-46.0, -8.0));
        let players = Vec::from_iter(attackers(&[(-48.0, 4.0), (-48.0, 20.0)]).chain([back]));
        let mut game = scene(&team_with(lines), &players, Point::new(-48.0, 20.5), 1);
        look_round(&mut game, 12);
        man_of(&game, back.0).is_some()
    };
    assert!(marks("") && !marks("tuning.defence.threat_pull_m = 0"));
}

#[test]
fn a_ball_that_has_gone_is_found_again_within_one_look_round() {
    let (player, team) = (id(Side::Left, 6), team("default"));
    for direction in Angle::evenly_spaced(8).skip(1) {
        let players = Vec::from_iter(attackers(&[(10.5, 0.0)]).chain([(
            player,
            Seat::Playing,
            Point::origin(),
        )]));
        let mut game = scene(&team, &players, Point::new(10.0, 0.0), 1);
        (0..6).for_each(|_| game.step());
        let place = game.field()[player].position
            + crate::geometry::Polar::rotated(Vector::new(12.0, 0.0), direction);
        game.trainer().0.move_ball(place, Vector::zero());
        until(&mut game, 9, |game| world(game, player).ball.position().distance_to(place) < 2.0);
    }
}
