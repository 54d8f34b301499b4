//! What an agent asks of the server once it is in.

use std::io;

use reasm_player::recording::AgentKind;
use reasm_rules::protocol::{Command, FOCUS_VERSION, Message, Packer};
use tokio::time::{Instant, timeout_at};

use super::connection::RETRY;
use super::handshake::{Applicant, SHORT_PATIENCE};
use super::link::{Arrival, Link};

const ATTEMPTS: u128 = SHORT_PATIENCE.as_millis() / RETRY.as_millis();

/// What follows the welcome of an agent that has joined by itself.
pub async fn settle_in(link: &mut Link, applicant: &Applicant) -> io::Result<()> {
    // A `see` in step with the cycles, which later protocols made the rule.
    if applicant.version < FOCUS_VERSION && applicant.kind != AgentKind::Coach {
        let is_granted = |arrival: &Arrival| confirms(arrival, "synch_see");
        if insist(link, &Command::SynchSee, is_granted).await?.is_none() {
            tracing::warn!("the server did not confirm `synch_see`");
        }
    }
    let Some(level) = applicant.compression else { return Ok(()) };
    let is_granted = |arrival: &Arrival| arrival.was_compressed || confirms(arrival, "compression");
    let is_answer =
        |arrival: &Arrival| is_granted(arrival) || arrival.text.contains("compression_unsupported");
    match insist(link, &Command::Compression(level), is_answer).await?.filter(is_granted) {
        Some(answer) => {
            link.packer = Some(Packer::new(level));
            link.put_aside(answer);
        }
        None => tracing::warn!("the server does not compress, so the agent plays without"),
    }
    Ok(())
}

/// What follows the welcome of a player that takes over from a killed process: it learns the score.
///
/// If that process had compression on, rcssserver now reads only compressed text. It sends plain
/// text, and may fall silent for good if it is asked for compression again.
pub async fn take_over(link: &mut Link, applicant: &Applicant) -> io::Result<()> {
    let is_score = |arrival: &Arrival| matches!(arrival.message, Ok(Message::Score { .. }));
    let packer = |packs: bool| packs.then(|| Packer::new(applicant.compression.unwrap_or(1)));
    let likely = applicant.compression.is_some();
    for attempt in 0..ATTEMPTS {
        link.packer = packer(likely == (attempt % 2 == 0));
        if let Some(score) = ask(link, &Command::Score, is_score).await? {
            link.put_aside(score);
            return Ok(());
        }
    }
    link.packer = packer(likely);
    Ok(())
}

fn confirms(arrival: &Arrival, command: &str) -> bool {
    matches!(&arrival.message, Ok(Message::Ok(text)) if text.starts_with(command))
}

async fn insist(
    link: &mut Link,
    command: &Command,
    is_answer: impl Fn(&Arrival) -> bool,
) -> io::Result<Option<Arrival>> {
    for _ in 0..ATTEMPTS {
        if let Some(answer) = ask(link, command, &is_answer).await? {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// Sends a command, and waits a while for its answer. All else is kept for the agent.
async fn ask(
    link: &mut Link,
    command: &Command,
    is_answer: impl Fn(&Arrival) -> bool,
) -> io::Result<Option<Arrival>> {
    link.send(&command.to_string()).await?;
    let deadline = Instant::now() + RETRY;
    while let Ok(received) = timeout_at(deadline, link.receive_from()).await {
        let (arrival, _) = received?;
        if is_answer(&arrival) {
            return Ok(Some(arrival));
        }
        link.put_aside(arrival);
    }
    Ok(None)
}
