//! A series as people read it.

use reasm_rules::logs::CommandFaults;

use crate::progress::Progress;
use crate::series::{Finished, SprtState, Summary, Verdict};

/// A longer series is only summed up.
const MAX_GAMES_LISTED: usize = 20;

/// Shows how a series stands, and logs the failures after those that have been `told`.
pub fn show(progress: &Progress, summary: &Summary, told: &mut usize) {
    for failure in &summary.failures[std::mem::replace(told, summary.failures.len())..] {
        let cause = failure.message.lines().next().unwrap_or_default();
        progress.aside(|| tracing::warn!("game {}: {cause}", failure.fixture.number));
    }
    let test = summary.sprt.map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
    let standing = format!("goal difference {}{test}", summary.goal_difference);
    progress.stand_at(summary.games.len() + summary.failures.len(), standing);
}

pub fn summary_text(summary: &Summary) -> String {
    let Summary {
        games,
        failures,
        wins,
        draws,
        losses,
        goals,
        goal_difference,
        threat_difference,
        sprt,
    } = summary;
    let listed = games.iter().filter(|_| games.len() <= MAX_GAMES_LISTED);
    let mut lines: Vec<_> = listed.map(game_text).collect();
    lines.extend(failures.iter().map(|failure| {
        format!("game {} has no result: {}", failure.fixture.number, failure.message)
    }));
    let Some(Finished { teams: teams @ [first, second], .. }) = games.first() else {
        return if lines.is_empty() { "no game was played".into() } else { lines.join("\n") };
    };
    if let Some(([low, high], mean)) = goal_difference.ci95().zip(goal_difference.mean()) {
        let (count, [scored, conceded]) = (games.len(), goals);
        let tally = format!("{wins} won, {draws} drawn, {losses} lost, goals {scored}-{conceded}");
        lines.push(format!("{first} against {second} in {count} games: {tally}"));
        lines.push(format!(
            "goal difference {mean:+.2} a game, 95% interval {low:+.2} to {high:+.2}"
        ));
    }
    if let Some(([low, high], mean)) = threat_difference.ci95().zip(threat_difference.mean()) {
        lines.push(format!(
            "threat difference {mean:+.2} a game, 95% interval {low:+.2} to {high:+.2}"
        ));
    }
    for (team, name) in teams.iter().enumerate() {
        let mut sum = CommandFaults::default();
        games.iter().filter_map(|game| game.faults).for_each(|faults| sum += faults[team]);
        lines.extend((sum.player_cycles > 0).then(|| format!("{name}: {sum}")));
    }
    lines.extend(sprt.map(sprt_text));
    lines.join("\n")
}

fn game_text(game: &Finished) -> String {
    let Finished { fixture, teams, score, cycles, .. } = game;
    let penalties = game
        .penalties
        .map(|[first, second]| format!(", {first}-{second} on penalties"))
        .unwrap_or_default();
    let ends = if game.swapped { ", ends changed" } else { "" };
    format!(
        "game {}: {} {}-{} {}{penalties} (seed {}, {cycles} cycles{ends})",
        fixture.number, teams[0], score[0], score[1], teams[1], fixture.seed
    )
}

fn sprt_text(SprtState { test, llr, bound, verdict }: SprtState) -> String {
    let verdict = match verdict {
        Verdict::Better => "the left team is better",
        Verdict::NotBetter => "the left team is not better",
        Verdict::Undecided => "undecided",
    };
    format!(
        "SPRT of {:+} against {:+} goals a game: {verdict} (LLR {llr:.2}, bounds ±{bound:.2})",
        test.low, test.high
    )
}
