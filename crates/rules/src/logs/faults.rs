//! How well a team's players kept time with the server, by its command log.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use reasm_base::files::FileError;
use serde::{Deserialize, Serialize};

use super::{RclEntry, RclLine, RclReader, Sender};
use crate::protocol::{Command, Cycle, PlayMode, RefereeCall, Side, TEAM_SIZE, parse_commands};

/// Sums over a team's players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CommandFaults {
    /// Cycles in which the clock ran, once for each player who had joined and not been sent off.
    pub player_cycles: u64,
    /// Those in which the player sent no command, `(done)` aside.
    pub missed_cycles: u64,
    /// Those in which it sent more than one body command, of which the server obeys the first.
    pub double_commands: u64,
    /// Datagrams that break the grammar, which the server answers with an error.
    pub server_errors: u64,
}

impl std::ops::AddAssign for CommandFaults {
    fn add_assign(&mut self, other: Self) {
        self.player_cycles += other.player_cycles;
        self.missed_cycles += other.missed_cycles;
        self.double_commands += other.double_commands;
        self.server_errors += other.server_errors;
    }
}

impl fmt::Display for CommandFaults {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player_cycles, missed_cycles, double_commands, server_errors } = self;
        write!(formatter, "{missed_cycles} of {player_cycles} player cycles missed, ")?;
        write!(formatter, "{double_commands} with two body commands, {server_errors} server errors")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TeamFaults {
    pub name: String,
    #[serde(flatten)]
    pub faults: CommandFaults,
    #[serde(skip)]
    players: [Activity; TEAM_SIZE],
}

/// A player in the current cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Activity {
    joined: bool,
    sent_off: bool,
    has_sent: bool,
    body_commands: u32,
}

impl TeamFaults {
    /// Counts the faults of each team in a `.rcl`. The left team, which joined first, comes first.
    ///
    /// `refused` holds datagrams that the server is known to have refused, whatever our grammar says.
    pub fn read(path: &Path, refused: &HashSet<String>) -> Result<Vec<Self>, FileError> {
        let mut reader = RclReader::open(path)?;
        let (mut teams, mut commands) = (Vec::<Self>::new(), Vec::new());
        // Cycle 0 is the wait for the kick-off.
        let (mut now, mut clock_ran): (Cycle, bool) = (0, false);
        while let Some(RclLine { time, stoppage, entry }) = reader.next_line()? {
            if time > now {
                teams.iter_mut().for_each(|team| team.close_cycle(clock_ran, time - now - 1));
                (now, clock_ran) = (time, true);
            }
            clock_ran &= stoppage == 0;
            match entry {
                RclEntry::Received { from: Sender::Player { team: name, unum }, text } => {
                    if teams.len() < Side::BOTH.len() && teams.iter().all(|team| team.name != name)
                    {
                        teams.push(Self { name: name.into(), ..Self::default() });
                    }
                    if let Some(team) = teams.iter_mut().find(|team| team.name == name) {
                        commands.clear();
                        team.faults.server_errors += u64::from(
                            parse_commands(text, &mut commands).is_err() || refused.contains(text),
                        );
                        team.players[usize::from(unum) - 1].note(&commands);
                    }
                }
                RclEntry::Referee(RefereeCall::RedCard(side, unum)) => {
                    if let Some(team) = teams.get_mut(side.index()) {
                        team.players[usize::from(unum) - 1].sent_off = true;
                    }
                }
                RclEntry::Referee(RefereeCall::Mode(PlayMode::TimeOver)) => break,
                _ => {}
            }
        }
        Ok(teams)
    }

    /// Ends a cycle, after which the log has no line at all for `silent_cycles`.
    fn close_cycle(&mut self, clock_ran: bool, silent_cycles: u32) {
        for player in self.players.iter_mut().filter(|player| player.joined && !player.sent_off) {
            self.faults += CommandFaults {
                player_cycles: u64::from(clock_ran) + u64::from(silent_cycles),
                missed_cycles: u64::from(clock_ran && !player.has_sent) + u64::from(silent_cycles),
                double_commands: u64::from(clock_ran && player.body_commands > 1),
                server_errors: 0,
            };
            (player.has_sent, player.body_commands) = (false, 0);
        }
    }
}

impl Activity {
    fn note(&mut self, commands: &[Command]) {
        self.joined = true;
        for command in commands {
            self.has_sent |= *command != Command::Done;
            self.body_commands += u32::from(matches!(command, Command::Body(_)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_fault_is_counted_in_running_cycles_only() {
        let log = "\
0,1\tRecv A_1: (init A (version 19))
0,1\tRecv B_1: (init B (version 19))
0,2\tRecv B_2: (init B (version 19))
1,0\tRecv A_1: (dash 100)(done)
1,0\tRecv B_1: (done)
1,0\tRecv B_2: (turn 5)
1,0\tRecv B_2: (turn_neck 5)(dash 5)
2,0\t(referee red_card_r_2)
2,0\tRecv A_1: (turn 1)
2,1\tRecv A_1: (turn 1)
3,0\tRecv A_1: (turn one)
3,0\tRecv B_1: (turn_neck 1)
5,0\t(referee time_over)
";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, log).unwrap();
        let teams = TeamFaults::read(file.path(), &["(turn 5)".into()].into()).unwrap();
        let faults = |player_cycles, missed_cycles, double_commands, server_errors| CommandFaults {
            player_cycles,
            missed_cycles,
            double_commands,
            server_errors,
        };
        assert_eq!((teams[0].name.as_str(), teams[0].faults), ("A", faults(3, 2, 0, 1)));
        assert_eq!((teams[1].name.as_str(), teams[1].faults), ("B", faults(4, 2, 1, 1)));
    }
}
