//! Players under an outside controller, and reloads.

use reasm_player::Order;

use super::*;
use crate::analysis::replay::{ReplayOptions, replay};
use crate::records::finish;

fn queue(game: &mut Game, id: PlayerId, orders: impl IntoIterator<Item = Order>) {
    orders.into_iter().for_each(|order| game.intervene(id, &Intervention::Queue(order)).unwrap());
}

fn waiting(game: &Game, id: PlayerId) -> usize {
    brain(game, id).possession().orders().len()
}

/// Steps until only so many orders are left.
fn run_down_to(game: &mut Game, id: PlayerId, left: usize) {
    until(game, 80, |game| waiting(game, id) <= left);
}

fn behavior(name: &str, cycles: u32) -> Order {
    Order::Behavior { name: name.into(), cycles }
}

#[test]
fn a_possessed_player_carries_out_its_orders_in_turn_then_waits_until_it_is_handed_back() {
    let (mut game, nine) = lone_nine(&team("default"));
    game.intervene(nine, &Intervention::Possess).unwrap();
    let places = [[0.0, 8.0], [5.0, -5.0]];
    queue(&mut game, nine, places.map(Order::GoTo));
    for (place, left) in places.into_iter().zip([1, 0]) {
        run_down_to(&mut game, nine, left);
        assert!(game.field()[nine].position.distance_to(place.into()) < 1.5);
    }
    (0..30).for_each(|_| game.step());
    assert!(game.field()[nine].position.distance_to(places[1].into()) < 1.5);
    assert_eq!(body_goals(&game, nine), ["wait for orders"]);
    game.intervene(nine, &Intervention::HandBack).unwrap();
    until(&mut game, 30, |game| game.field()[nine].counts.kick > 0);
}

#[test]
fn an_ordered_kick_or_pass_fetches_the_ball_and_goes_where_it_is_told() {
    let (nine, seven, target) = (id(Side::Right, 9), id(Side::Right, 7), Point::new(8.0, -14.0));
    let players = [playing(nine, 0.0, 0.0), (seven, Seat::Playing, target)];
    // Orders are in the team's frame, which for the right team is turned half round.
    for order in [Order::Kick { toward: (-target).into(), speed: 2.0 }, Order::PassTo(7)] {
        let mut game = scene(&team("default"), &players, Point::new(5.0, 0.0), 1);
        game.intervene(nine, &Intervention::Possess).unwrap();
        game.intervene(seven, &Intervention::Possess).unwrap();
        (0..5).for_each(|_| game.step());
        queue(&mut game, nine, [order]);
        run_down_to(&mut game, nine, 0);
        game.intervene(seven, &Intervention::HandBack).unwrap();
        assert!(game.field().ball.velocity.y < -0.3, "{:?}", game.field().ball);
        until(&mut game, 50, |game| game.field()[seven].counts.kick > 0);
    }
}

#[test]
fn a_named_behavior_runs_for_its_cycles_and_a_player_who_is_not_possessed_then_plays_on() {
    let (mut game, nine) = lone_nine(&team("default"));
    (0..3).for_each(|_| game.step());
    // There is no ball to shoot, so that order fails and costs no cycle.
    queue(&mut game, nine, [behavior("shoot", 9), behavior("STAND", 2), behavior("watch_ball", 1)]);
    for expected in [&["for 1 more cycles", "stand"][..], &["for 0 more cycles", "stand"]] {
        game.step();
        assert_eq!(body_goals(&game, nine), expected);
    }
    game.step();
    assert_eq!(body_goals(&game, nine), ["intercept"]);
    assert!(brain(&game, nine).goals().iter().any(|goal| goal.name == "watch_ball"));
    game.step();
    assert_eq!(waiting(&game, nine), 0);
}

#[test]
fn an_order_that_makes_no_sense_is_refused() {
    let (mut game, nine) = lone_nine(&team("default"));
    for (order, cause) in [
        (Order::GoTo([f64::NAN, 0.0]), "off the ground"),
        (Order::GoTo([0.0, 1e9]), "off the ground"),
        (Order::Kick { toward: [0.0, 0.0], speed: -1.0 }, "speed -1"),
        (Order::PassTo(9), "no teammate"),
        (Order::PassTo(12), "no teammate"),
        (behavior("shot", 1), "did you mean `shoot`"),
        (behavior("shoot", 0), "at least 1"),
    ] {
        let refusal = game.intervene(nine, &Intervention::Queue(order)).unwrap_err();
        assert!(refusal.0.contains(cause), "{refusal}");
    }
    assert_eq!(waiting(&game, nine), 0);
    assert!(game.intervene(id(Side::Left, 2), &Intervention::Possess).is_err());
}

#[test]
fn orders_and_reloads_replay_byte_for_byte_and_only_they_raise_the_format() {
    let (directory, default) = (tempfile::tempdir().unwrap(), team("default"));
    let outputs = recording_into(directory.path());
    let mut lineups = [(); 2].map(|()| default.lineup().emptied());
    lineups[0].seats[7..9].fill(Seat::Playing);
    let mut game =
        Game::watched(lineups, &Rules::default(), 1, outputs.records([&default; 2])).unwrap();
    let nine = id(Side::Left, 9);
    game.step();
    call(&mut game, PlayMode::PlayOn, Point::origin());
    let mut dashes = Vec::new();
    for intervention in [
        Intervention::Possess,
        Intervention::Queue(Order::GoTo([-40.1, 0.3])),
        Intervention::Clear,
        Intervention::HandBack,
        team("standing").reload(),
        default.reload(),
    ] {
        game.intervene(nine, &intervention).unwrap();
        let before = game.field()[nine].counts.dash;
        (0..8).for_each(|_| game.step());
        dashes.push(game.field()[nine].counts.dash > before);
    }
    assert_eq!(dashes, [false, true, false, true, false, true]);
    finish(game).unwrap();

    let path = |unum| directory.path().join(format!("reasm-{unum}.rec.gz"));
    let raises =
        |unum| reasm_base::files::Source::read(&path(unum)).unwrap().text.contains("recording 2");
    assert_eq!((raises(8), raises(9)), (false, true));
    let copy = directory.path().join("copy.rec");
    let saving = ReplayOptions { save: Some(&copy), ..ReplayOptions::default() };
    assert_eq!(replay(&path(9), saving).unwrap().diverged, 0);
    assert_eq!(replay(&copy, ReplayOptions::default()).unwrap().diverged, 0);
    let unreloaded = ReplayOptions { team: Some(&default), ..ReplayOptions::default() };
    assert!(replay(&path(9), unreloaded).unwrap().first_divergence.unwrap().cycle >= 30);
}
