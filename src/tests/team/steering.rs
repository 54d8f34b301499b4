//! The jobs that steer.

use std::collections::BTreeSet;

use reasm_player::{Intervention, Job, Order};

use super::*;
use crate::team::Kind;

#[test]
fn a_runner_goes_round_the_players_in_its_way() {
    let collisions = |team: &Team| {
        let (runner, goal) = (id(Side::Left, 9), Point::new(-10.0, 10.0));
        let wall = (2..6).map(|unum| standing(unum, 4.0 * f64::from(unum) - 34.0, 10.0));
        let players: Vec<_> = wall.chain([playing(runner, -30.0, 10.0)]).collect();
        let mut collisions = 0;
        for seed in 0..5 {
            let mut game = scene(team, &players, Point::new(0.0, 10.0), seed);
            game.intervene(runner, &Intervention::Queue(Order::GoTo(goal.into()))).unwrap();
            until(&mut game, 100, |game| {
                collisions += u32::from(world(game, runner).me.sensed.collisions.player);
                game.field()[runner].position.distance_to(goal) < 1.5
            });
        }
        collisions
    };
    let steered = collisions(&team_with("steering.enabled = true"));
    let straight = collisions(&team_with("steering.enabled = false"));
    assert!(straight >= 10 && steered <= straight / 4, "{steered} against {straight}");
}

#[test]
fn the_dribbling_profile_decides_which_way_a_dribble_goes() {
    let drift_m = |lines: &str| {
        let dribbler = id(Side::Left, 9);
        let players = [playing(dribbler, 0.0, 0.0), standing(2, 9.0, 9.0)];
        let steering = team("release-1");
        let own = steering.source(Kind::Team).text.replace("steering = {", "# {");
        let team = steering
            .with_file(Kind::Team, format!("steering.dribble.enabled = true\n{lines}\n{own}"))
            .unwrap();
        let mut game = scene(&team, &players, Point::new(0.7, 0.0), 1);
        (0..20).for_each(|_| game.step());
        game.field().ball.position.y
    };
    let (wary, bold) =
        (drift_m(""), drift_m("steering.dribble.behaviors = [{ seek = 'opponent' }]"));
    assert!(wary < -3.0 && bold > 3.0, "{wary} and {bold}");
}

#[test]
fn all_four_jobs_steer_in_a_match() {
    let team = team_with("steering.enabled = true");
    let (mut game, mut jobs) = (kicked_off([&team; 2], &Rules::default(), 1), BTreeSet::new());
    until(&mut game, 1000, |game| {
        let steered = |id| brain(game, id).steering().this_step(world(game, id));
        jobs.extend(PlayerId::all().filter_map(steered).map(|(steered, ..)| steered.job.name()));
        jobs == Job::NAMES.into()
    });
}

#[test]
fn a_job_with_a_table_of_its_own_is_on_unless_the_file_says_otherwise() {
    let steering = |lines: &str| team_with(lines).playbook.steering.clone();
    let own = "steering.run.caution = 0.5";
    let said = |key: &str, enabled: bool| steering(&format!("{own}\nsteering.{key} = {enabled}"));
    assert_eq!(steering(own), said("run.enabled", true));
    assert_ne!(steering(own), said("run.enabled", false));
    assert_ne!(steering(own), said("enabled", false));
}
