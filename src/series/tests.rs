use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

/// A game whose score follows from its seed: the first team is a goal ahead on average.
fn game(fixture: Fixture) -> Finished {
    Finished {
        fixture,
        teams: ["a".into(), "b".into()],
        score: [(fixture.seed * 7 % 5) as u32, (fixture.seed % 3) as u32],
        cycles: 6000,
        penalties: None,
        swapped: false,
        threat: None,
        faults: None,
    }
}

fn failure(fixture: Fixture) -> Played {
    Err(Failure { fixture, cause: Cause::RightCrashed, message: String::new() })
}

fn on_threads(threads: usize, series: &Series) -> Series {
    Series { threads: NonZero::new(threads).unwrap(), ..series.clone() }
}

fn run(series: &Series, ledger: Option<&Ledger>) -> Summary {
    let play = |fixture: Fixture, _: Option<&Staging>, _: &Cancel| {
        // Games overtake one another.
        std::thread::sleep(std::time::Duration::from_micros(fixture.seed % 4 * 300));
        Ok(Ok(game(fixture)))
    };
    series.play(ledger, play, |_| {}).unwrap()
}

fn settings(team: &str) -> Request<'static> {
    Request { settings: [("left".into(), team.into())].into(), ..Request::default() }
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_number_of_threads() {
    let sprt = Some(Sprt { low: 0.0, high: 0.3, error_rate: 0.05, measure: Measure::Goals });
    let series = Series { sprt, ..Series::new(1, 1000) };
    let alone = run(&on_threads(1, &series), None);
    assert_eq!(alone.sprt.unwrap().verdict, Verdict::Better);
    assert!(alone.games.len() < 100);
    assert_eq!(run(&on_threads(7, &series), None), alone);
}

#[test]
fn an_interrupted_series_plays_only_what_it_lacks() {
    let directory = tempfile::tempdir().unwrap();
    let series = on_threads(1, &Series::new(5, 10));
    let ledger = Ledger::open(directory.path(), &series, settings("a")).unwrap();
    let until_the_fifth = |fixture: Fixture, _: Option<&Staging>, _: &Cancel| {
        anyhow::ensure!(fixture.number < 5, "interrupted");
        Ok(Ok(game(fixture)))
    };
    assert!(series.play(Some(&ledger), until_the_fifth, |_| {}).is_err());

    let played = AtomicU32::new(0);
    let counting = |fixture, _: Option<&Staging>, _: &Cancel| {
        played.fetch_add(1, Ordering::Relaxed);
        Ok(Ok(game(fixture)))
    };
    let ledger = Ledger::open(directory.path(), &series, settings("a")).unwrap();
    assert_eq!(series.play(Some(&ledger), counting, |_| {}).unwrap(), run(&series, None));
    assert_eq!(played.into_inner(), 6);
}

#[test]
fn results_of_version_1_open_and_those_of_a_later_version_are_refused() {
    let directory = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(directory.path().join(name), text).unwrap();
    let merged = || Ledger::merge(&[directory.path().into()], None);
    write("series.json", r#"{"version":1,"first_seed":9,"games":1,"settings":{}}"#);
    write(
        "game-0001.json",
        r#"{"version":1,"game":1,"seed":9,"teams":["a","b"],"score":[2,2],"cycles":8000,
            "penalties":[3,4],"swapped":true,"faults":null}"#,
    );
    let summary = merged().unwrap();
    assert_eq!((summary.losses, summary.goal_difference.mean()), (1, Some(0.0)));
    write("game-0001.json", r#"{"version":2}"#);
    assert!(merged().unwrap_err().message().contains("format version 2"));
}

#[test]
fn a_failure_counts_in_no_figure_and_three_in_a_row_end_the_series() {
    let play = |fixture: Fixture, _: Option<&Staging>, _: &Cancel| {
        Ok(if matches!(fixture.number, 1 | 3 | 4) { Ok(game(fixture)) } else { failure(fixture) })
    };
    let summary = Series::new(1, 100).play(None, play, |_| {}).unwrap();
    let failed: Vec<_> = summary.failures.iter().map(|failure| failure.fixture.number).collect();
    assert_eq!(failed, [2, 5, 6, 7]);
    assert_eq!(summary.wins + summary.draws + summary.losses, 3);
    assert_eq!(summary.goal_difference.count(), 3);
}

#[test]
fn shards_count_from_one() {
    assert!(["0/2", "3/2", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn of_two_series_that_start_together_only_one_gets_the_directory_and_shards_share_it() {
    for teams in [["a", "b"], ["a", "a"]].into_iter().cycle().take(40) {
        let (directory, start) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(2));
        let opens = |team| {
            start.wait();
            Ledger::open(directory.path(), &Series::new(1, 2), settings(team)).is_ok()
        };
        let opened = std::thread::scope(|scope| {
            teams.map(|team| scope.spawn(move || opens(team))).map(|it| it.join().unwrap())
        });
        assert_eq!(opened.iter().filter(|&&it| it).count(), if teams[1] == "a" { 2 } else { 1 });
    }
}
