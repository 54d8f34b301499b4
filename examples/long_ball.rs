//! The whole `reasm` program with one more feature and one more behavior, as your own crate would build it.
//!
//! ```sh
//! cargo run --release --example long_ball -- match --left examples/long_ball/team.toml --right paper
//! ```

use std::process::ExitCode;

use reasm::extend::{Action, Extensions, View};

fn furthest_teammate(view: &View) -> Option<[f64; 2]> {
    view.teammates().max_by(|a, b| a[0].total_cmp(&b[0]))
}

/// How many metres the furthest teammate is ahead of the ball.
fn long_ball_gain(view: &View) -> Option<f64> {
    Some(furthest_teammate(view)?[0] - view.ball()[0])
}

fn long_ball(view: &View) -> Option<Action> {
    Some(Action::Kick { toward: furthest_teammate(view)?, speed: 3.0 })
}

fn main() -> ExitCode {
    Extensions::new()
        .feature("long_ball.gain", long_ball_gain)
        .behavior("long_ball", long_ball)
        .install();
    reasm::run_command_line()
}
