//! Plays on a live server over UDP: any number of a team's agents on one thread.

mod link;
mod recorder;
mod report;
mod session;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::task::{JoinSet, LocalSet};
use tracing::Instrument;

use crate::agent::{Agent, Coach, Player};
use crate::files::{WriteError, create_directory};
use crate::logs::{AgentKind, RecordingHeader};
use crate::protocol::{Datagram, Message, PROTOCOL_VERSION};
use crate::team::Team;
use link::Link;
pub use recorder::Recorder;
pub use report::{AgentReport, Ending, Percentiles, TeamReport};
use session::Session;

/// Where and how to play.
#[derive(Clone, Debug)]
pub struct Connection {
    pub host: String,
    pub port: u16,
    pub coach_port: u16,
    /// How long to wait for a server that is not up yet.
    pub patience: Duration,
    pub seed: u64,
    /// The directory for recordings.
    pub record: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("could not join a server at {host}, port {port}, within {seconds} s: {outcome}")]
    NoServer { host: String, port: u16, seconds: u64, outcome: String },
    #[error("the server refused: {} ({})", explain(.0), .0.escape_debug())]
    Refused(String),
    #[error(transparent)]
    Recording(#[from] WriteError),
    #[error("an agent crashed: {0}")]
    Crashed(#[from] tokio::task::JoinError),
    #[error(transparent)]
    System(#[from] std::io::Error),
}

fn explain(refusal: &str) -> String {
    match refusal {
        "no_more_team" => "two other teams are on the pitch already".into(),
        "already_have_coach" => "the team has a coach already".into(),
        "illegal_client_version" => format!("it does not speak protocol {PROTOCOL_VERSION}"),
        _ if refusal.starts_with("no_more_") => format!(
            "the team is full or has a goalie already, or the server does not speak protocol \
             {PROTOCOL_VERSION}"
        ),
        _ if refusal.contains("teamname") => "it does not accept the team's name".into(),
        _ => "it gave a reason that this release does not know".into(),
    }
}

type Sessions = JoinSet<(AgentReport, Result<(), WriteError>)>;

/// Joins with these agents, one after the other so that the numbers come in order, and plays until
/// the match ends, the server is gone, or SIGINT or SIGTERM arrives.
pub fn play(team: &Team, agents: &[AgentKind], at: &Connection) -> Result<TeamReport, ClientError> {
    if let Some(directory) = &at.record {
        create_directory(directory)?;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = LocalSet::new().block_on(&runtime, async {
        let (stop, mut stopped) = watch::channel(false);
        for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
            let (mut signal, stop) = (signal(kind)?, stop.clone());
            tokio::spawn(async move { signal.recv().await.map(|()| stop.send_replace(true)) });
        }
        let mut lineup = Lineup { team, at, stop, sessions: JoinSet::new() };
        let joined = tokio::select! {
            joined = lineup.join_all(agents) => joined,
            _ = stopped.wait_for(|&stop| stop) => Ok(()),
        };
        if joined.is_err() {
            lineup.stop.send_replace(true);
        }
        let report = collect(lineup.sessions).await;
        joined.and(report)
    });
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    report
}

struct Lineup<'a> {
    team: &'a Team,
    at: &'a Connection,
    stop: watch::Sender<bool>,
    sessions: Sessions,
}

impl Lineup<'_> {
    async fn join_all(&mut self, agents: &[AgentKind]) -> Result<(), ClientError> {
        /// A server that has just taken the players answers their coach at once, or never.
        const COACH_PATIENCE: Duration = Duration::from_secs(3);
        let Team { name, playbook, .. } = self.team;
        for (place, &kind) in (0..).zip(agents) {
            let (playbook, seed) = (Arc::clone(playbook), self.at.seed.wrapping_add(place));
            if kind != AgentKind::Coach {
                let player = Player::new(playbook, *name, kind == AgentKind::Goalie, seed);
                self.join(player, kind, seed, self.at.patience).await?;
            } else if agents.len() == 1 {
                self.join(Coach::new(playbook, *name), kind, seed, self.at.patience).await?;
            } else if let Err(error) =
                self.join(Coach::new(playbook, *name), kind, seed, COACH_PATIENCE).await
            {
                tracing::warn!("playing without a coach: {error}");
            }
        }
        Ok(())
    }

    async fn join(
        &mut self,
        mut agent: impl Agent + 'static,
        kind: AgentKind,
        seed: u64,
        patience: Duration,
    ) -> Result<(), ClientError> {
        let mut first = Vec::new();
        agent.take_commands(&mut first);
        let init = Datagram(&first).to_string();
        let port = if kind == AgentKind::Coach { self.at.coach_port } else { self.at.port };
        let (link, welcome) = Link::join(&self.at.host, port, &init, patience).await?;

        let name = self.team.name;
        let label = match welcome.message {
            Ok(Message::Init { unum, .. }) => format!("{name}-{unum}"),
            _ => format!("{name}-coach"),
        };
        let span = tracing::error_span!("agent", message = %label);
        span.in_scope(|| tracing::info!("joined: {}", welcome.text.escape_debug()));
        let recorder = self.at.record.as_ref().map(|directory| {
            let header = RecordingHeader::new(kind, name, seed, self.team.files.clone());
            Recorder::create(directory, &label, &header)
        });
        let (session, stop) = (Session::new(agent, link, recorder), self.stop.subscribe());
        self.sessions
            .spawn_local(async move { session.run(&init, welcome, stop).await }.instrument(span));
        Ok(())
    }
}

/// Waits for every agent, so that one's failure costs the others nothing.
async fn collect(mut sessions: Sessions) -> Result<TeamReport, ClientError> {
    let (mut report, mut outcome) = (TeamReport::default(), Ok(()));
    while let Some(finished) = sessions.join_next().await {
        match finished {
            Ok((agent, recorded)) => {
                outcome = outcome.and(recorded.map_err(ClientError::from));
                match agent.unum {
                    Some(_) => report.players.push(agent),
                    None => report.coach = Some(agent),
                }
            }
            Err(crash) => outcome = outcome.and(Err(crash.into())),
        }
    }
    report.players.sort_by_key(|player| player.unum);
    outcome.map(|()| report)
}
