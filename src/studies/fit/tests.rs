use super::*;
use crate::records::{Outputs, play_recorded};

fn outcomes(events: &[Consequence]) -> Vec<(u32, Subject, bool)> {
    let kick = |event: &Consequence| match event {
        Consequence::Kick(attempt, came_off, _) => {
            Some((attempt.cycle, attempt.subject, *came_off))
        }
        Consequence::Goal(..) => None,
    };
    events.iter().filter_map(kick).collect()
}

#[test]
fn a_fitted_chance_beats_the_hand_made_one_on_games_that_it_has_not_seen() {
    let none = Kind::Models.shipped_file("none").unwrap().text;
    let team = Team::load("release-1").unwrap().with_file(Kind::Models, none).unwrap();
    let mut evidence = Evidence::default();
    evidence
        .play(
            &team,
            &Rules::league().with(&["half_time=100"]).unwrap(),
            &Vec::from_iter(1..=HELD_OUT_EVERY as u64),
            &crate::progress::Progress::hidden(),
        )
        .unwrap();
    let (text, qualities) = evidence.fit(&Models::default()).unwrap();
    let pass = &qualities[Subject::Pass as usize];
    assert!(pass.fitted_error.unwrap() < 0.9 * pass.hand_made_error.unwrap());
    let models = team.with_file(Kind::Models, text).unwrap().playbook.models.clone();
    assert!(models.of(Subject::Kept).is_some() && models.of(Subject::Shot).is_none());
}

#[test]
fn a_recorded_match_gives_the_kicks_that_were_seen_as_it_was_played() {
    let (team, rules) =
        (Team::load("default").unwrap(), Rules::league().with(&["half_time=20"]).unwrap());
    let directory = tempfile::tempdir().unwrap();
    let [rcg, record] = ["a.rcg", "a.record"].map(|name| directory.path().join(name));
    play_recorded(&team, &team, &rules, 3, &Outputs::beside(&rcg)).unwrap();
    let recordings = reasm_base::files::files_in(&record, &["rec"]).unwrap();
    let seen = outcomes(&track_game(&team, &rules, 3).unwrap());
    assert!(seen.iter().any(|kick| kick.2) && seen.iter().any(|kick| !kick.2));
    assert_eq!(outcomes(&recorded::track_match(&rcg, &recordings).unwrap()), seen);
}
