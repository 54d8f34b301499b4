//! The server's clock: real time, or synch mode's wait for every `done`.

use std::io;
use std::time::Duration;

use reasm_rules::protocol::{PlayMode, ServerParams};
use tokio::time::{Instant, sleep_until};

use super::sockets::{Listeners, Sockets};
use super::stadium::Stadium;
use crate::interrupt;

/// Synch mode's shortest cycle before the first kick-off, as on rcssserver, so that
/// `connect_wait` leaves teams time to start.
const LINE_UP_CYCLE: Duration = Duration::from_millis(50);
/// Its shortest cycle under a monitor's eyes, which would otherwise drown in frames.
const WATCHED_CYCLE: Duration = Duration::from_millis(1);
/// The view timer of older protocols ticks so often in each `send_step`.
const TICKS_PER_SEND_STEP: u32 = 4;
/// No more are read once a deadline has passed, so that a flood cannot stop the clock.
const MOST_OVERTIME_DATAGRAMS: u32 = 256;

/// Why the server stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    TimeOver,
    /// Every player left during the match.
    Abandoned,
    /// By Ctrl-C, SIGTERM or a closed terminal.
    Stopped,
}

/// Serves one match, and gives back the stadium as it left it.
pub fn serve(
    listeners: Listeners,
    stadium: Stadium,
    synch_wait: Duration,
) -> io::Result<(Outcome, Stadium)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut server = Server {
            params: stadium.simulator.rules().server.clone(),
            sockets: Sockets::new(listeners)?,
            stadium,
            synch_wait,
            next_view_tick: Duration::ZERO,
        };
        let outcome = tokio::select! {
            () = server.run() => Outcome::Abandoned,
            () = interrupt::wait() => Outcome::Stopped,
        };
        let is_over = server.stadium.clock().1 == PlayMode::TimeOver;
        Ok((if is_over { Outcome::TimeOver } else { outcome }, server.stadium))
    })
}

struct Server {
    params: ServerParams,
    sockets: Sockets,
    stadium: Stadium,
    synch_wait: Duration,
    /// Counted from the start of the current cycle.
    next_view_tick: Duration,
}

fn milliseconds(value: i32) -> Duration {
    Duration::from_millis(value.max(0).unsigned_abs().into())
}

impl Server {
    /// Until the match is over, or deserted.
    async fn run(&mut self) {
        let step = milliseconds(self.params.simulator_step);
        // `connect_wait` counts from the first arrival, not from the server's start.
        while !self.stadium.has_guests() {
            self.stadium.show();
            self.listen(Instant::now() + step, Stadium::has_guests).await;
        }
        let (mut start, mut cycles_after_end) = (Instant::now(), 0);
        loop {
            self.stadium.open_cycle();
            start = if self.params.synch_mode {
                self.synch_cycle(start, step).await
            } else {
                self.timed_cycle(start, step).await
            };
            self.next_view_tick = self.next_view_tick.saturating_sub(step);
            self.stadium.step();
            let (cycle, mode) = self.stadium.clock();
            cycles_after_end = if mode == PlayMode::TimeOver { cycles_after_end + 1 } else { 0 };
            let deserted = !self.stadium.has_actors();
            if cycles_after_end > self.params.game_over_wait.max(0) || (deserted && cycle > 0) {
                return self.flush().await;
            }
        }
    }

    /// Gives the start of the next cycle.
    async fn timed_cycle(&mut self, start: Instant, step: Duration) -> Instant {
        let slowness = self.params.slow_down_factor.max(1).unsigned_abs();
        while self.next_view_tick < step {
            self.listen(start + self.next_view_tick * slowness, |_| false).await;
            self.tick_view_timer();
        }
        let end = start + step * slowness;
        self.listen(end, |_| false).await;
        // After a stall the clock goes on from now: rushing to catch up would cost the clients cycles.
        let now = Instant::now();
        if now > end + step / 2 { now } else { end }
    }

    async fn synch_cycle(&mut self, start: Instant, step: Duration) -> Instant {
        while self.next_view_tick <= milliseconds(self.params.synch_offset).min(step) {
            self.tick_view_timer();
        }
        self.stadium.send_think();
        self.listen(start + self.synch_wait, |stadium| !stadium.is_waiting()).await;
        while self.next_view_tick < step {
            self.tick_view_timer();
        }
        if self.stadium.clock() == (0, PlayMode::BeforeKickOff) {
            self.listen(start + LINE_UP_CYCLE, |_| false).await;
        } else if !self.stadium.post.monitors.is_empty() {
            self.listen(start + WATCHED_CYCLE, |_| false).await;
        }
        // With nobody to wait for, this is the only chance to notice a signal.
        tokio::task::yield_now().await;
        Instant::now()
    }

    fn tick_view_timer(&mut self) {
        self.stadium.tick_view_timer();
        self.next_view_tick += milliseconds(self.params.send_step) / TICKS_PER_SEND_STEP;
    }

    /// Sends and receives until the deadline, or until it is enough.
    async fn listen(&mut self, deadline: Instant, enough: impl Fn(&Stadium) -> bool) {
        let mut alarm = std::pin::pin!(sleep_until(deadline));
        self.flush().await;
        let mut overtime = 0;
        // What came in time counts, even if this process wakes late: the socket goes first.
        while !enough(&self.stadium) && overtime < MOST_OVERTIME_DATAGRAMS {
            tokio::select! {
                biased;
                (from, datagram) = self.sockets.receive() => self.stadium.receive(from, datagram),
                () = &mut alarm => return,
            }
            self.flush().await;
            overtime += u32::from(Instant::now() >= deadline);
        }
    }

    async fn flush(&mut self) {
        for (to, datagram) in self.stadium.post.outgoing.drain(..) {
            self.sockets.send(to, &datagram).await;
        }
    }
}
