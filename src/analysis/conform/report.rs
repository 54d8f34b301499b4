//! What `conform` found, over one match or many.

use std::fmt;

use serde::Serialize;

use super::sight::SightReport;
use super::spread::{Spread, share};

/// The most transitions, as a share, that may lie outside the noise.
const MOST_OUTSIDE: f64 = 0.001;
/// The most calls, as a share, that may differ.
const MOST_MISMATCHES: f64 = 0.01;
/// So many differences of each kind are described; `RUST_LOG=debug` shows them all.
const MOST_EXAMPLES: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct Conformance {
    pub matches: u64,
    /// Transitions: one step of the ball or of one player.
    pub checked: u64,
    pub outside_noise: u64,
    pub referee_calls: u64,
    pub referee_mismatches: u64,
    pub unchecked: Unchecked,
    /// Of the players whom the referee moved, those whom ours put within twice their noise.
    pub moved_alike: u64,
    pub noise: Noise,
    pub chances: Chances,
    pub sight: Option<SightReport>,
    pub outside_examples: Vec<String>,
    pub mismatch_examples: Vec<String>,
}

/// Transitions whose noise the log does not show, by cause.
#[derive(Debug, Default, Serialize)]
pub struct Unchecked {
    pub no_frame_before: u64,
    pub ball_put_down: u64,
    pub player_moved_by_referee: u64,
    pub player_came_or_went: u64,
    pub pile_up: u64,
    pub trainer: u64,
    pub monitor: u64,
}

/// The size of each kind of noise, as a share of its bound.
#[derive(Debug, Default, Serialize)]
pub struct Noise {
    pub ball: Spread,
    pub player: Spread,
    pub turn: Spread,
    /// A kick's error together with the ball's first drift.
    pub kick: Spread,
}

#[derive(Debug, Default, Serialize)]
pub struct Chances {
    pub tackle: Odds,
    pub catch: Odds,
    pub foul_seen: Odds,
}

/// How often something happened, and how often our laws expect it to.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Odds {
    pub tries: u64,
    pub happened: u64,
    pub expected: f64,
}

impl Odds {
    pub(super) fn add(&mut self, chance: f64, happened: bool) {
        self.tries += 1;
        self.happened += u64::from(happened);
        self.expected += chance;
    }
}

impl Conformance {
    pub fn passes(&self) -> bool {
        share(self.outside_noise, self.checked) <= MOST_OUTSIDE
            && share(self.referee_mismatches, self.referee_calls) <= MOST_MISMATCHES
            && self.sight.as_ref().is_none_or(SightReport::passes)
    }
}

pub fn note(examples: &mut Vec<String>, describe: impl Fn() -> String) {
    tracing::debug!("{}", describe());
    if examples.len() < MOST_EXAMPLES {
        examples.push(describe());
    }
}

impl fmt::Display for Conformance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { checked, outside_noise, referee_calls, referee_mismatches, unchecked, .. } =
            self;
        let (outside, differing) =
            (share(*outside_noise, *checked), share(*referee_mismatches, *referee_calls));
        writeln!(f, "matches        {}", self.matches)?;
        writeln!(
            f,
            "transitions    {checked} checked, {outside_noise} outside the noise ({:.4}%)",
            100.0 * outside
        )?;
        writeln!(
            f,
            "referee calls  {referee_calls}, of which {referee_mismatches} differ ({:.2}%)",
            100.0 * differing
        )?;
        writeln!(f, "\nnot checkable")?;
        let moved = format!("player moved by the referee ({} to the same place)", self.moved_alike);
        for (count, cause) in [
            (unchecked.no_frame_before, "no frame before"),
            (unchecked.ball_put_down, "ball put down at a call"),
            (unchecked.player_moved_by_referee, &moved),
            (unchecked.player_came_or_went, "player came or went"),
            (unchecked.pile_up, "a pile-up whose outcome the log leaves open"),
            (unchecked.trainer, "a trainer stepped in"),
            (unchecked.monitor, "a monitor dropped the ball, or gave a free kick or a card"),
        ] {
            writeln!(f, "  {count:>9}  {cause}")?;
        }
        writeln!(f, "\nnoise / bound    samples    mean  deviation")?;
        let Noise { ball, player, turn, kick } = &self.noise;
        for (name, it) in [("ball", ball), ("player", player), ("turn", turn), ("kick", kick)] {
            writeln!(f, "  {name:<12} {:>9} {:>7.4} {:>10.4}", it.samples, it.mean, it.deviation)?;
        }
        writeln!(f, "\nchance             tries  happened  expected")?;
        let Chances { tackle, catch, foul_seen } = &self.chances;
        for (name, it) in [("tackle", tackle), ("catch", catch), ("foul seen", foul_seen)] {
            writeln!(f, "  {name:<12} {:>9} {:>9} {:>9.1}", it.tries, it.happened, it.expected)?;
        }
        if let Some(sight) = &self.sight {
            write!(f, "\n{sight}")?;
        }
        let mut examples = self.outside_examples.iter().chain(&self.mismatch_examples).peekable();
        if examples.peek().is_some() {
            writeln!(f, "\nfirst differences")?;
        }
        examples.try_for_each(|example| writeln!(f, "  {example}"))
    }
}
