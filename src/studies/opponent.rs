//! Whom a study's candidates play: one of our teams, or any team that a command starts.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::PathBuf;

use reasm_base::files::create_directory;

use super::{Contest, Journal};
use crate::hosted::{Agreed, Entrant, Host};
use crate::series::{Fixture, Measure};
use crate::team::Team;

pub enum Opponent {
    Ours(Team),
    /// As `match` takes them. Without a server, the games are on our own.
    Outside {
        command: String,
        server: Option<PathBuf>,
    },
}

impl Opponent {
    /// What tells it from other opponents.
    pub fn mark(&self) -> impl Hash + Debug {
        match self {
            Self::Ours(team) => (Some(&team.files), None),
            Self::Outside { command, server } => (None, Some((command, server))),
        }
    }

    /// What the team and this opponent make in each game.
    pub fn play(
        &self,
        team: &Team,
        (contest, journal): (&Contest, &Journal),
        measure: Measure,
        seeds: &[u64],
    ) -> anyhow::Result<Vec<[f64; 2]>> {
        let (command, server) = match (self, measure) {
            (Self::Outside { command, server }, _) => (command.clone(), server.clone()),
            (Self::Ours(opponent), Measure::Goals) => {
                let games = journal.goals(contest, [team, opponent], seeds)?;
                return Ok(games.iter().map(|goals| goals.map(f64::from)).collect());
            }
            (Self::Ours(opponent), Measure::Threat) => {
                let teams = [team, opponent];
                let play = |seed| contest.threats(teams, seed);
                return journal.results(("threat", contest, teams), seeds, play);
            }
        };
        let folder = tempfile::tempdir()?;
        for (name, text) in team.standalone()? {
            let path = folder.path().join(name);
            path.parent().map(create_directory).transpose()?;
            std::fs::write(path, text)?;
        }
        let file = folder.path().join("team.toml").display().to_string();
        let ours = Entrant::Ours { team: file, name: team.name.to_string() };
        let agreed = Agreed { rules: contest.rules.clone(), said: Default::default() };
        let host = Host { server, ..Host::new([ours, Entrant::Command(command)], agreed)? };
        let setting = (self.mark(), format!("{contest:?}"), &team.files);
        let games = journal.cancellable(setting, seeds, |seed, cancel| {
            // The teams change ends with each seed.
            let fixture = Fixture { number: 2 - (seed % 2) as u32, seed };
            let played = host.play(fixture, None, cancel)?;
            played
                .map_err(|failure| anyhow::anyhow!("the game of seed {seed}: {}", failure.message))
        })?;
        let made = games.into_iter().map(|game| match measure {
            Measure::Goals => game.score.map(f64::from),
            Measure::Threat => game.threat.unwrap_or_default(),
        });
        Ok(made.collect())
    }
}
