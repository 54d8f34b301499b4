//! Getting a place on the server, over a network that may lose any datagram of the exchange.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use reasm_player::recording::AgentKind;
use reasm_rules::protocol::{CoachCommand, Command, Message, Side, TeamName, Unum};
use tokio::time::{Instant, sleep, timeout_at};

use super::connection::{OLDEST_VERSION, RETRY};
use super::link::{Link, REPEATED_INIT};
use super::{ClientError, address, bench};

/// A server that has just answered will answer again within this time, or never.
pub const SHORT_PATIENCE: Duration = Duration::from_secs(3);
/// How often a player asks to come back during play. In synch mode a stoppage is over in moments.
const KNOCK: Duration = Duration::from_millis(50);
/// The time that the server gets to forget a player after its `bye`. rcssserver would serve a
/// player twice over if it came back any sooner.
const ABSENCE: Duration = Duration::from_millis(250);

/// The refusals that time may lift.
const NO_TEAM_YET: &str = "no_such_team";
const IN_PLAY: &str = "cannot_reconnect_while_playon";

/// An agent that wants a place.
pub struct Applicant {
    pub host: String,
    pub port: u16,
    pub patience: Duration,
    pub team: TeamName,
    pub kind: AgentKind,
    /// The number to take back with `reconnect`; a newcomer has none.
    pub number: Option<Unum>,
    /// The protocol to ask for, and afterwards the one that was granted.
    pub version: u32,
    /// The level of compression to ask for once it is in.
    pub compression: Option<u8>,
}

enum Answer {
    Welcome(Message),
    /// This port of the server says that the agent is in, so the welcome was lost.
    AlreadyIn(SocketAddr),
    Refused(String),
    Silence,
}

impl Applicant {
    /// Gives the link, and the welcome that a newcomer gets, however the place was come by.
    pub async fn join(&mut self) -> Result<(Link, Message), ClientError> {
        let mut wait = Wait::new(self.patience);
        let lobby = loop {
            match address::resolve(&self.host, self.port).await {
                Ok(addresses) => break addresses[0],
                Err(error) => wait.go_on(self, &error.to_string())?,
            }
            sleep(RETRY).await;
        };
        let mut link = Link::open(lobby).await?;
        let welcome = match (self.enter(&mut link, wait).await?, self.number) {
            (Message::Reconnect { side, mode }, Some(unum)) => Message::Init { side, unum, mode },
            (welcome, _) => welcome,
        };
        Ok((link, welcome))
    }

    /// Leaves and reconnects, which is the only way to have the server's briefing repeated.
    pub async fn come_back(&mut self, link: &mut Link, unum: Unum) -> Result<Message, ClientError> {
        self.number = Some(unum);
        leave(link).await?;
        self.enter(link, Wait::new(self.patience.max(SHORT_PATIENCE))).await
    }

    async fn enter(&mut self, link: &mut Link, mut wait: Wait) -> Result<Message, ClientError> {
        loop {
            let deadline = Instant::now() + RETRY;
            let answer = match link.send_to(link.lobby, &self.greeting()).await {
                Ok(()) => listen(link, deadline).await?,
                Err(error) => {
                    wait.go_on(self, &error.to_string())?;
                    sleep(RETRY).await;
                    self.try_other_addresses(link).await;
                    continue;
                }
            };
            match answer {
                Answer::Welcome(welcome) => return Ok(welcome),
                Answer::AlreadyIn(port) => {
                    if let Some(welcome) = self.make_up_for_welcome(link, port).await? {
                        return Ok(welcome);
                    }
                    wait.go_on(self, "its welcome was lost")?;
                }
                Answer::Refused(reason) if reason == NO_TEAM_YET => {
                    wait.go_on(self, "no player of the team has joined")?;
                    sleep(RETRY).await;
                }
                Answer::Refused(reason) if reason == IN_PLAY => {
                    wait.until = Wait::new(self.patience.max(SHORT_PATIENCE)).until;
                    wait.go_on(self, "it takes a player back only while play is stopped")?;
                    sleep(KNOCK).await;
                }
                Answer::Refused(reason) if self.may_step_down(&reason) => {
                    self.version -= 1;
                    (wait.until, wait.refusal) = (Instant::now() + SHORT_PATIENCE, Some(reason));
                }
                Answer::Refused(reason) => {
                    // It may be the late answer to an earlier attempt, with a welcome behind it.
                    let deadline =
                        Instant::now() + if wait.has_waited { SHORT_PATIENCE } else { RETRY };
                    loop {
                        match listen(link, deadline).await? {
                            Answer::Welcome(welcome) => return Ok(welcome),
                            Answer::Refused(_) => {}
                            _ => return Err(ClientError::Refused(reason)),
                        }
                    }
                }
                Answer::Silence => {
                    wait.go_on(self, "no answer")?;
                    self.try_other_addresses(link).await;
                }
            }
        }
    }

    fn greeting(&self) -> String {
        let (team, version) = (self.team, self.version.into());
        match (self.kind, self.number) {
            (AgentKind::Coach, _) => CoachCommand::Init { team: Some(team), version }.to_string(),
            (_, Some(unum)) => Command::Reconnect { team, unum }.to_string(),
            (kind, None) => {
                Command::Init { team, version, goalie: kind == AgentKind::Goalie }.to_string()
            }
        }
    }

    /// rcssserver has one refusal for a full team and for a protocol that it does not know.
    fn may_step_down(&self, refusal: &str) -> bool {
        refusal.ends_with("illegal_client_version")
            && self.number.is_none()
            && self.version > OLDEST_VERSION
    }

    /// Another `init` from elsewhere would take a second shirt, and rcssserver repeats no welcome.
    async fn make_up_for_welcome(
        &self,
        link: &mut Link,
        port: SocketAddr,
    ) -> io::Result<Option<Message>> {
        if self.number.is_some() {
            link.tie(port).await?;
            return leave(link).await.map(|()| None);
        }
        let welcome = match self.kind {
            // Our coach has no use for its side.
            AgentKind::Coach => Some(Message::CoachInit { side: Side::Left }),
            _ => bench::welcome(self.team, link.backlog.iter().flat_map(|it| &it.message)),
        };
        if welcome.is_some() {
            link.tie(port).await?;
        }
        Ok(welcome)
    }

    async fn try_other_addresses(&self, link: &mut Link) {
        let addresses = address::resolve(&self.host, self.port).await.unwrap_or_default();
        address::try_others(link, addresses).await;
    }
}

/// How long an applicant goes on asking.
struct Wait {
    until: Instant,
    /// The server's last refusal, if the applicant has asked for less since.
    refusal: Option<String>,
    has_waited: bool,
}

impl Wait {
    fn new(patience: Duration) -> Self {
        const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);
        Self { until: Instant::now() + patience.min(FOR_EVER), refusal: None, has_waited: false }
    }

    fn go_on(&mut self, applicant: &Applicant, outcome: &str) -> Result<(), ClientError> {
        let Applicant { host, port, patience, .. } = applicant;
        if Instant::now() >= self.until {
            let (host, port, seconds) = (host.clone(), *port, patience.as_secs());
            let no_server = ClientError::NoServer { host, port, seconds, outcome: outcome.into() };
            return Err(self.refusal.take().map_or(no_server, ClientError::Refused));
        }
        if !std::mem::replace(&mut self.has_waited, true) {
            tracing::info!("waiting for the server at {host}, port {port}: {outcome}");
        }
        Ok(())
    }
}

/// Waits for the answer to a greeting. What overtakes the welcome is kept for the agent.
async fn listen(link: &mut Link, deadline: Instant) -> io::Result<Answer> {
    let mut answer = Answer::Silence;
    while let Ok(received) = timeout_at(deadline, link.receive_from()).await {
        let (arrival, sender) = received?;
        match arrival.message {
            Ok(
                welcome @ (Message::Init { .. }
                | Message::Reconnect { .. }
                | Message::CoachInit { .. }),
            ) => return link.tie(sender).await.map(|()| Answer::Welcome(welcome)),
            Ok(Message::Error(text)) if text == REPEATED_INIT => answer = Answer::AlreadyIn(sender),
            Ok(Message::Error(reason)) => return Ok(Answer::Refused(reason)),
            // Synch mode waits for the agent already.
            Ok(Message::Think) => link.send_to(sender, &Command::Done.to_string()).await?,
            Ok(_) => link.put_aside(arrival),
            Err(cause) => tracing::warn!("skipped a datagram: {cause}"),
        }
    }
    Ok(answer)
}

/// If the `bye` is lost, the server will answer `reconnect` with [`REPEATED_INIT`].
async fn leave(link: &mut Link) -> io::Result<()> {
    // A port that has closed needs no goodbye.
    _ = link.send(&Command::Bye.to_string()).await;
    sleep(ABSENCE).await;
    link.untie().await
}
