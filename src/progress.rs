//! How far long work has come, and the time that is left.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::Mutex;

/// The least time between two lines that say no more than the count.
const LINE_PERIOD: Duration = Duration::from_secs(10);

/// A bar on a terminal. Elsewhere, such as in a batch job's output, a line now and then.
pub struct Progress {
    bar: ProgressBar,
    /// When the last line was logged; `None` for work that shows nothing.
    told: Option<Mutex<Instant>>,
}

impl Progress {
    pub fn new(games: u64) -> Self {
        let style = ProgressStyle::with_template(
            "{bar:30} {pos}/{len} games, {elapsed}, {eta} to go  {msg}",
        );
        let bar = ProgressBar::new(games).with_style(style.expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, told: Some(Mutex::new(Instant::now())) }
    }

    /// For a part of some work that shows its own.
    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), told: None }
    }

    /// Makes room for so many more games, if the work has turned out longer than was known.
    pub fn expect(&self, games: usize) {
        let least = self.bar.position() + games as u64;
        self.bar.set_length(least.max(self.bar.length().unwrap_or(0)));
    }

    /// Counts a game.
    pub fn advance(&self) {
        self.bar.inc(1);
        if let Some(mut told) =
            self.told.as_ref().map(Mutex::lock).filter(|it| it.elapsed() > LINE_PERIOD)
        {
            *told = Instant::now();
            self.log("");
        }
    }

    /// Shows how the work stands after so many games.
    pub fn stand_at(&self, games: usize, standing: String) {
        self.bar.set_position(games as u64);
        self.log(format_args!(", {standing}"));
        self.bar.set_message(standing);
    }

    /// Lets `log` write without tearing the bar.
    pub fn aside(&self, log: impl FnOnce()) {
        self.bar.suspend(log);
    }

    fn log(&self, standing: impl Display) {
        let (done, games) = (self.bar.position(), self.bar.length().unwrap_or(0));
        if self.bar.is_hidden() && games > 1 {
            let left =
                self.bar.elapsed().mul_f64(games.saturating_sub(done) as f64 / done.max(1) as f64);
            tracing::info!("{done}/{games} games{standing}, {} to go", HumanDuration(left));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
