//! Games on an installed rcssserver or on `reasm serve`, between teams that run as processes of their own.

mod agreed;
mod game_folder;
mod host;
mod launch;
mod lookout;
mod network;
mod ports;
mod session;
mod supervisor;
mod verdict;

use std::path::PathBuf;

use reasm_arena::scenario::Trial;
use reasm_rules::protocol::Side;

pub use agreed::{Agreed, is_managed};
use game_folder::GameFolder;
pub use host::{CORES_PER_GAME, Entrant, Host, Trouble, is_swapped, named_side};
pub use network::{NAMESPACE_COMMAND, enter_namespace, hold_namespace};
use session::Session;
pub use supervisor::{SUPERVISOR_COMMAND, supervise};

use crate::series::{Cancel, Cause, Failure, Fixture, Played, Staging};

impl Host {
    /// Plays one game. When it returns, no process of that game is left.
    pub fn play(
        &self,
        fixture: Fixture,
        files: Option<&Staging>,
        cancel: &Cancel,
    ) -> anyhow::Result<Played> {
        self.hold(fixture, files, cancel, |folder, gone| verdict::judge(fixture, folder, gone))
    }

    /// Plays one trial of the host's scenario. Its `.rcg` and `.rcl` go to `logs`.
    pub fn trial(
        &self,
        seed: u64,
        logs: Option<[PathBuf; 2]>,
        cancel: &Cancel,
    ) -> anyhow::Result<Trial> {
        let judge = |folder: &GameFolder, _| {
            let trial = verdict::trial(folder)?;
            folder.copy_logs(logs)?;
            Ok(trial)
        };
        let held = self.hold(Fixture { number: 1, seed }, None, cancel, judge)?;
        held.map_err(|failure| anyhow::anyhow!("the trial of seed {seed}: {}", failure.message))
    }

    fn hold<T>(
        &self,
        fixture: Fixture,
        files: Option<&Staging>,
        cancel: &Cancel,
        judge: impl FnOnce(&GameFolder, Option<Side>) -> Result<T, Trouble>,
    ) -> anyhow::Result<Result<T, Failure>> {
        let folder = GameFolder::new(files)?;
        let judged =
            Session::run(self, fixture, &folder, cancel).and_then(|gone| judge(&folder, gone));
        let team = |side, causes: [Cause; 2], what: String| {
            let named = named_side(fixture, side).index();
            let label = match &self.entrants[named] {
                Entrant::Ours { name, .. } => name.clone(),
                Entrant::Command(command) => format!("`{command}`"),
            };
            (causes[named], format!("{label} {what}"), Some(side))
        };
        let (cause, mut message, culprit) = match judged {
            Ok(game) => {
                folder.deliver()?;
                return Ok(Ok(game));
            }
            Err(Trouble::Fatal(error)) => return Err(error),
            Err(Trouble::Absent(side, what)) => {
                team(side, [Cause::LeftAbsent, Cause::RightAbsent], what)
            }
            Err(Trouble::Crashed(side, what)) => {
                team(side, [Cause::LeftCrashed, Cause::RightCrashed], what)
            }
            Err(Trouble::Server(what)) => (Cause::ServerFailed, format!("the server {what}"), None),
        };
        for line in folder.last_words(culprit) {
            message += &format!("\n  | {line}");
        }
        folder.keep_as_failed()?;
        Ok(Err(Failure { fixture, cause, message }))
    }
}
