//! Why a team could not play.

use reasm_base::files::WriteError;
use reasm_rules::protocol::PROTOCOL_VERSION;

use super::connection::OLDEST_VERSION;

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
    let too_old = format!(
        "speaks none of the protocols {OLDEST_VERSION} to {PROTOCOL_VERSION}, and the team cannot \
         play on an older one"
    );
    match refusal {
        "no_more_team" => "two other teams are on the pitch already".into(),
        "already_have_coach" => "the team has a coach already".into(),
        "no_such_team_or_player" => "no player of this team and number has joined before".into(),
        "red_carded_player" => "the player has been sent off".into(),
        "illegal_client_version" => format!("it {too_old}"),
        _ if refusal.starts_with("no_more_") => format!(
            "the team is full or has a goalie already (another team needs another --name; a player \
             that was killed comes back with --reconnect), or the server {too_old}"
        ),
        _ if refusal.contains("teamname") => "it does not accept the team's name".into(),
        _ => "it gave a reason that this release does not know".into(),
    }
}
