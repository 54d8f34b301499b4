//! A team's agents in one match: joining them in order, and waiting for them all.

use std::time::Duration;

use reasm_player::recording::AgentKind;
use reasm_player::{Coach, Player};
use reasm_rules::protocol::{Message, PROTOCOL_VERSION};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tracing::Instrument;

use super::handshake::{Applicant, SHORT_PATIENCE};
use super::seat::{Member, Part, Seat};
use super::session::Session;
use super::{AgentReport, ClientError, Connection, Ending, TeamReport};
use crate::team::Team;

/// An agent that is still there so long after a teammate has heard the final whistle has missed it.
const WHISTLE_GRACE: Duration = Duration::from_secs(1);

pub struct TeamSession<'a> {
    pub teams: &'a watch::Receiver<Team>,
    pub at: &'a Connection,
    /// Ends every session, for this reason.
    pub stop: &'a watch::Sender<Option<Ending>>,
    pub sessions: JoinSet<(AgentReport, Result<(), ClientError>)>,
}

impl TeamSession<'_> {
    pub async fn play(mut self, agents: &[AgentKind]) -> Result<TeamReport, ClientError> {
        let mut stopped = self.stop.subscribe();
        let joined = tokio::select! {
            joined = self.join_all(agents) => joined,
            _ = stopped.wait_for(Option::is_some) => Ok(()),
        };
        if joined.is_err() {
            self.stop.send_replace(Some(Ending::Stopped));
        }
        joined.and(self.collect().await)
    }

    async fn join_all(&mut self, agents: &[AgentKind]) -> Result<(), ClientError> {
        let patience = Duration::from_secs(self.at.wait);
        for (place, &kind) in (0..).zip(agents) {
            let seed = self.at.seed.wrapping_add(place);
            if kind != AgentKind::Coach {
                self.join::<Player>(kind, seed, patience).await?;
            } else if agents.len() == 1 {
                self.join::<Coach>(kind, seed, patience).await?;
            } else if let Err(error) = self.join::<Coach>(kind, seed, SHORT_PATIENCE).await {
                tracing::warn!("playing without a coach: {error}");
            }
        }
        Ok(())
    }

    async fn join<A: Member>(
        &mut self,
        kind: AgentKind,
        seed: u64,
        patience: Duration,
    ) -> Result<(), ClientError> {
        let (at, mut teams) = (self.at, self.teams.clone());
        let team = teams.borrow_and_update().clone();
        let mut applicant = Applicant {
            host: at.host.clone(),
            port: at.port_for_coach().filter(|_| kind == AgentKind::Coach).unwrap_or(at.port),
            patience,
            team: team.name,
            kind,
            number: at.reconnect,
            version: PROTOCOL_VERSION,
            compression: at.compression,
        };
        let (link, welcome) = applicant.join().await?;

        let label = match welcome {
            Message::Init { unum, .. } => format!("{}-{unum}", team.name),
            _ => format!("{}-coach", team.name),
        };
        let span = tracing::error_span!("agent", message = %label);
        span.in_scope(|| match applicant.version {
            PROTOCOL_VERSION => tracing::info!("joined: {welcome}"),
            older => tracing::info!("joined with protocol {older}: {welcome}"),
        });
        let seat = Seat::<A>::new(Part { team, kind, seed, record: at.record.clone(), label });
        let mut session = Session::new(seat, link, applicant, welcome);
        if self.sessions.is_empty() {
            session.lead();
        }
        self.sessions.spawn_local(session.run(teams, self.stop.subscribe()).instrument(span));
        Ok(())
    }

    /// Waits for every agent, so that one's failure costs the others nothing.
    async fn collect(mut self) -> Result<TeamReport, ClientError> {
        let (mut report, mut outcome) = (TeamReport::default(), Ok(()));
        loop {
            let finished = tokio::select! {
                biased;
                finished = self.sessions.join_next() => finished,
                () = tokio::time::sleep(WHISTLE_GRACE), if report.has_ended(Ending::TimeOver) => {
                    self.stop.send_replace(Some(Ending::TimeOver));
                    continue;
                }
            };
            match finished {
                Some(Ok((agent, played))) => {
                    outcome = outcome.and(played);
                    match agent.unum {
                        Some(_) => report.players.push(agent),
                        None => report.coach = Some(agent),
                    }
                }
                Some(Err(crash)) => outcome = outcome.and(Err(crash.into())),
                None => break,
            }
        }
        report.players.sort_by_key(|player| player.unum);
        outcome.map(|()| report)
    }
}
