//! What an agent asks of the server once it is in.

use std::io;

use tokio::time::{Instant, timeout_at};

use super::handshake::{Applicant, RETRY, SHORT_PATIENCE};
use super::link::{Arrival, Link};
use crate::logs::AgentKind;
use crate::protocol::{Command, FOCUS_VERSION, Message, Packer};

/// What follows each welcome.
pub async fn settle_in(link: &mut Link, applicant: &Applicant) -> io::Result<()> {
    let has_reconnected = applicant.number.is_some();
    if applicant.version < FOCUS_VERSION && applicant.kind != AgentKind::Coach {
        synchronise_sight(link).await?;
    }
    if let Some(level) = applicant.compression {
        compress(link, level, has_reconnected).await?;
    }
    if has_reconnected {
        link.send(&Command::Score.to_string()).await?;
    }
    Ok(())
}

/// Asks for a `see` in step with the cycles, which protocol 18 made the rule.
async fn synchronise_sight(link: &mut Link) -> io::Result<()> {
    let is_granted = |arrival: &Arrival| confirms(arrival, "synch_see");
    for _ in attempts() {
        if ask(link, &Command::SynchSee, is_granted).await?.is_some() {
            return Ok(());
        }
    }
    tracing::warn!("the server did not confirm `synch_see`");
    Ok(())
}

/// Switches compression on, both ways. A server without zlib is played on in plain text.
async fn compress(link: &mut Link, level: u8, has_reconnected: bool) -> io::Result<()> {
    let is_granted = |arrival: &Arrival| arrival.was_compressed || confirms(arrival, "compression");
    let is_answer =
        |arrival: &Arrival| is_granted(arrival) || arrival.text.contains("compression_unsupported");
    let was_on = link.packer.is_some();
    let mut granted = None;
    for attempt in attempts() {
        // After a `reconnect` rcssserver sends plain text, but reads as it did before.
        let packs = was_on || (has_reconnected && attempt % 2 == 0);
        link.packer = packs.then(|| Packer::new(level));
        granted = ask(link, &Command::Compression(level), is_answer).await?.map(|answer| {
            let granted = is_granted(&answer);
            link.backlog.extend(answer.was_compressed.then_some(answer));
            granted
        });
        if granted.is_some() {
            break;
        }
    }
    link.packer = (granted == Some(true)).then(|| Packer::new(level));
    if link.packer.is_none() {
        tracing::warn!("the server does not compress, so the agent plays without");
    }
    Ok(())
}

fn attempts() -> std::ops::Range<u128> {
    0..SHORT_PATIENCE.as_millis() / RETRY.as_millis()
}

fn confirms(arrival: &Arrival, command: &str) -> bool {
    matches!(&arrival.message, Ok(Message::Ok(text)) if text.starts_with(command))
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
