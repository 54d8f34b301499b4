//! Marking, and finding a ball that has gone missing.

use super::*;

/// Where the opponent stands that a player means to mark.
fn man_of(game: &Game, id: PlayerId) -> Option<Point> {
    let brain = brain(game, id);
    brain.playbook().context(brain.world()).situation.mark().map(|mark| mark.opponent)
}

fn attackers(places: &[(f64, f64)]) -> impl Iterator<Item = (PlayerId, Seat, Point)> {
    (7..).zip(places).map(|(unum, &(x, y))| standing(unum, x, y))
}

#[test]
fn two_backs_who_are_both_nearest_to_one_man_mark_one_each() {
    let backs = [(2, -48.0), (3, -44.0)].map(|(unum, x)| playing(id(Side::Left, unum), x, 0.0));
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
        let back = playing(id(Side::Left, 4), -46.0, -8.0);
        let players = Vec::from_iter(attackers(&[(-48.0, 4.0), (-48.0, 20.0)]).chain([back]));
        let mut game = scene(&team_with(lines), &players, Point::new(-48.0, 20.5), 1);
        look_round(&mut game, 12);
        man_of(&game, back.0).is_some()
    };
    assert!(
        marks("tuning.defence.back_zone_m = 8")
            && !marks("tuning.defence = { back_zone_m = 8, threat_pull_m = 0 }")
    );
}

#[test]
fn a_ball_that_has_gone_is_found_again_within_one_look_round() {
    let (player, team) = (id(Side::Left, 6), team("default"));
    for direction in Angle::evenly_spaced(8).skip(1) {
        let players = Vec::from_iter(attackers(&[(10.5, 0.0)]).chain([playing(player, 0.0, 0.0)]));
        let mut game = scene(&team, &players, Point::new(10.0, 0.0), 1);
        (0..6).for_each(|_| game.step());
        let place = game.field()[player].position
            + reasm_base::geometry::Polar::rotated(Vector::new(12.0, 0.0), direction);
        game.trainer().0.move_ball(place, Vector::zero());
        until(&mut game, 9, |game| world(game, player).ball.position().distance_to(place) < 2.0);
    }
}

/// The calls of illegal defence while attackers keep a ball in our penalty area that nobody gets
/// to, and so draw the whole team back. Each is given as its cycle and who was in the zone.
fn calls_under_siege(told_of_the_rule: bool) -> Vec<(u32, Vec<u8>)> {
    let mut rules = Rules::default();
    rules.server.illegal_defense_number = 4;
    let (ours, theirs) = (team("default"), team("standing"));
    let mut game = kicked_off([&ours, &theirs], &rules, 1);
    if !told_of_the_rule {
        let untold = reasm_rules::protocol::Message::ServerParams(Rules::default().server.into());
        for player in PlayerId::all() {
            reasm_sim::Outbox::send(game.trainer().1, reasm_sim::Client::Player(player), &untold);
        }
    }
    let (holder, mut ball) = (id(Side::Right, 9), Point::new(-46.0, 14.0));
    call(&mut game, PlayMode::PlayOn, ball);
    let mut calls = Vec::new();
    for cycle in 0..300 {
        game.think();
        // The ball goes from wing to wing, before it is stuck or within a defender's reach.
        let pressed = game.field().team(Side::Left).any(|it| it.position.distance_to(ball) < 2.5);
        if pressed || cycle % 40 == 39 {
            ball.y = -ball.y;
        }
        game.trainer().0.move_ball(ball, Vector::zero());
        for (attacker, _, place) in attackers(&[(-44.0, 3.0), (-47.0, -4.0)]) {
            put(&mut game, attacker, place);
        }
        put(&mut game, holder, ball + Vector::new(0.5, 0.0));
        for player in PlayerId::all() {
            use reasm_rules::protocol::BodyCommand::*;
            use reasm_rules::protocol::Command::Body;
            let commands = game.commands_mut(player).unwrap();
            commands.retain(|it| !matches!(it, Body(Kick { .. } | Tackle { .. } | Catch(_))));
            if player == holder {
                *commands = vec![Body(Kick { power: 0.0, direction: Angle::ZERO })];
            }
        }
        game.advance();
        if game.field().mode == PlayMode::IllegalDefense(Side::Left) {
            let packed = game.field().team(Side::Left).filter(|it| it.marks.illegal_defence);
            calls.push((cycle, packed.map(|it| it.id.unum()).collect()));
            call(&mut game, PlayMode::PlayOn, ball);
        }
    }
    calls
}

#[test]
fn the_team_keeps_to_the_rule_of_illegal_defence_under_a_siege() {
    let [untold, told] = [false, true].map(calls_under_siege);
    assert!(untold.len() > 3 && told.is_empty(), "{untold:?} without the rule, {told:?} with it");
}

/// Plays on, and gives the longest run of cycles of open play in which none of the left team goes
/// for the ball or has it.
fn longest_neglect(mut game: Game, cycles: u32) -> u32 {
    const CLAIMS: [&str; 6] = ["intercept", "loose_ball", "block", "come_out", "save", "tackle"];
    let (mut neglect, mut longest) = (0, 0);
    for _ in 0..cycles {
        game.step();
        let claims = |player: &reasm_sim::Player| {
            let brain = brain(&game, player.id);
            brain.world().ball_is_kickable()
                || brain.winner().is_some_and(|it| CLAIMS.contains(&it))
        };
        let is_claimed =
            game.field().mode != PlayMode::PlayOn || game.field().team(Side::Left).any(claims);
        neglect = if is_claimed { 0 } else { neglect + 1 };
        longest = longest.max(neglect);
    }
    longest
}

#[test]
fn in_a_whole_match_somebody_always_takes_the_ball_for_his_own() {
    /// Time enough to see that the one who was counted on has not gone.
    const MOST_CYCLES: u32 = 15;
    let game = kicked_off([&team("default"), &team("release-1")], &Rules::league(), 1);
    let longest = longest_neglect(game, 6000);
    assert!(longest <= MOST_CYCLES, "{longest}");
}

#[test]
fn the_backs_do_not_leave_a_through_ball_to_a_goalie_who_may_stay_at_home() {
    let neglect = |team: &Team, runner_x: i32| {
        let (ball, runner) =
            (Point::new(-26.0, 12.0), playing(id(Side::Right, 9), runner_x.into(), 14.0));
        let players = [
            playing(id(Side::Left, 1), -50.0, 2.0),
            playing(id(Side::Left, 3), -22.0, 8.0),
            runner,
        ];
        let mut game = scene(team, &players, ball, 1);
        look_round(&mut game, 12);
        game.trainer().0.move_ball(ball, Vector::new(-1.4, 0.0));
        longest_neglect(game, 16)
    };
    let [counting, doubting] = [team_with("tuning.goalie.lead_cycles = 0"), team("default")]
        .map(|team| Vec::from_iter((-29..-22).map(|runner_x| neglect(&team, runner_x))));
    let [worst, worst_now] = [&counting, &doubting].map(|it| it.iter().max().copied());
    assert!(worst >= Some(5) && worst_now <= Some(2), "{counting:?} and {doubting:?}");
}
