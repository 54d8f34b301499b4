//! The shipped policies, and the teams for keepaway.

use std::sync::Arc;

use reasm_arena::learning::{Batch, Observed, Setup, Sight, Task};
use reasm_arena::scenario::Scenario;
use reasm_base::files::Source;
use reasm_player::policy::ActionKind;

use super::{id, team};
use crate::studies::trials::Trials;
use crate::team::{Kind, Team};

#[test]
fn each_learnt_skill_does_what_it_was_trained_for_after_a_trip_through_a_recording() {
    for (behavior, scenario, least) in [
        ("hold", include_str!("../../../policies/keep_ball.toml"), 0.04),
        ("dribble", include_str!("../../../policies/beat_goalie.toml"), 0.8),
    ] {
        let network = format!("module = [{{ name = '{behavior}' }}, {{ name = 'look_around' }}]");
        let learnt = team("learnt").with_file(Kind::Network, network).unwrap();
        let teams = [&Team::from_files(&learnt.files).unwrap(), &team("default")];
        let scenario = Scenario::parse(&Source::new(behavior, scenario)).unwrap();
        let trials =
            Trials::play(&scenario, teams, 0..100, None, &crate::tests::scenarios::runner())
                .unwrap();
        assert!(trials.success_rate >= least, "{behavior}: {:?}", trials.endings);
    }
}

#[test]
fn the_keepers_keep_the_ball_from_one_taker_longer_than_a_team_that_stands() {
    let episodes = |keepers: &str| {
        // The caller has the second taker, and does nothing.
        let (task, seats) =
            (Task::Keepaway([3, 2]), vec![id(reasm_rules::protocol::Side::Right, 3)]);
        let (rules, lineups) = (task.rules(), [keepers, "takers"].map(|it| team(it).lineup()));
        let setup = Setup::new(task, lineups, rules, seats, (Sight::State, ActionKind::Skills));
        let setup = Arc::new(setup.unwrap());
        let mut batch = Batch::new(&setup, &[0], true, None).unwrap();
        let numbers = &mut vec![0.0; setup.observation_names.len()];
        let masks = &mut vec![false; setup.mask_names.len()];
        (0..1000).for_each(|_| _ = batch.step(&[0.0], Observed { numbers, masks }, None).unwrap());
        batch.games()[0].seed()
    };
    assert!(3 * episodes("keepers") < 2 * episodes("standing"));
}
