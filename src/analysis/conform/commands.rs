//! Cuts a command log into the stretches between frames.

use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::logs::{Frame, RclEntry, RclReader, Sender};
use reasm_rules::protocol::{
    BodyCommand, CoachCommand, Command, PlayMode, RefereeCall, commands_in,
};
use reasm_sim::{Clock, PlayerId};

/// What was sent and called in one step.
#[derive(Debug, Default)]
pub struct Stretch {
    pub acts: Vec<Act>,
    pub calls: Vec<RefereeCall>,
    /// Who changed the match by hand.
    pub meddler: Option<Meddler>,
}

/// Something that reached the server between two frames.
#[derive(Debug)]
pub enum Act {
    Command(PlayerId, Command),
    /// A monitor put the ball down for this mode.
    Award(PlayMode),
}

#[derive(Clone, Copy, Debug)]
pub enum Meddler {
    Trainer,
    /// Its commands are in no log. Only the calls that they cause give it away.
    Monitor,
}

impl Stretch {
    pub fn has_moves(&self) -> bool {
        self.acts
            .iter()
            .any(|it| matches!(it, Act::Command(_, Command::Body(BodyCommand::Move(_)))))
    }

    /// `between_steps` says that the call bears the time of the frame before.
    fn add_call(&mut self, call: RefereeCall, between_steps: bool) {
        use PlayMode::*;
        use RefereeCall::*;
        let is_foul = |call: &RefereeCall| matches!(call, Mode(FoulCharge(_)) | PenaltyFoul(_));
        let awards: Option<&[PlayMode]> = match call {
            // The referee drops the ball only in a step.
            Mode(DropBall) if between_steps => Some(&[DropBall, PlayOn]),
            Foul(side) => Some(&[FreeKick(side.other())]),
            YellowCard(..) | RedCard(..) if !self.calls.iter().any(is_foul) => Some(&[]),
            _ => None,
        };
        if let Some(awards) = awards {
            self.acts.extend(awards.iter().copied().map(Act::Award));
            self.meddler.get_or_insert(Meddler::Monitor);
        }
        self.calls.push(call);
    }
}

/// Whether a call that bears a frame's time came in the step to it. A monitor's can bear the same
/// time and stand in the same place, if it was quicker than every player.
fn came_in_step(call: &RefereeCall, is_referees_drop: impl Fn() -> bool) -> bool {
    match call {
        RefereeCall::Mode(PlayMode::DropBall) => is_referees_drop(),
        RefereeCall::Foul(_) | RefereeCall::YellowCard(..) | RefereeCall::RedCard(..) => false,
        _ => true,
    }
}

/// What led to a frame. Game logs leave out the wait before a kick-off, and so does this.
#[derive(Debug, Default)]
pub struct Lead {
    /// The step from the frame before, which may end a half.
    pub step: Stretch,
    /// The step from a kick-off, if a half began.
    pub kick_off: Option<Stretch>,
}

enum Entry {
    Commands(PlayerId, Vec<Command>),
    /// A command of a team that the frame does not show.
    Stranger(String),
    Call(RefereeCall),
    Meddling,
}

pub struct CommandLog {
    reader: RclReader,
    /// A line that was read and belongs to a later frame.
    held: Option<(Clock, Entry)>,
    /// The time of the last line read.
    reached: Clock,
    /// The time of the frame before.
    previous: Option<Clock>,
    name: String,
}

impl CommandLog {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let reader = RclReader::open(path)?;
        Ok(Self {
            reader,
            held: None,
            reached: Clock::default(),
            previous: None,
            name: path.display().to_string(),
        })
    }

    /// Reads on to the first command that was sent after a frame. `None` if the log stops short.
    pub fn up_to(
        &mut self,
        frame: &Frame,
        is_referees_drop: impl Fn() -> bool,
    ) -> Result<Option<Lead>, FileError> {
        let shown = Clock { cycle: frame.time, stoppage: frame.stoppage };
        let previous = self.previous.replace(shown);
        let (mut lead, mut waiting) = (Lead::default(), previous.is_none());
        loop {
            let Some((at, entry)) = self.next_entry(frame)? else {
                return Ok((self.reached >= shown).then_some(lead));
            };
            // Play that begins within a step, by `keepaway_start`, has its first frame at cycle 0.
            if waiting && frame.time == 0 && at.cycle == 0 {
                if matches!(entry, Entry::Call(RefereeCall::Mode(mode)) if mode == frame.mode) {
                    return Ok(Some(lead));
                }
                continue;
            }
            // The calls of a step bear its new time, and stand before that cycle's commands.
            let in_step = matches!(&entry, Entry::Call(call) if at == shown && came_in_step(call, &is_referees_drop));
            if at >= shown && !in_step {
                self.held = Some((at, entry));
                return Ok(Some(lead));
            }
            if waiting && matches!(entry, Entry::Call(RefereeCall::Mode(PlayMode::KickOff(_)))) {
                (lead.kick_off, waiting) = (Some(Stretch::default()), false);
            }
            let stretch = lead.kick_off.as_mut().unwrap_or(&mut lead.step);
            match entry {
                _ if waiting => {}
                Entry::Commands(id, commands) => {
                    stretch.acts.extend(commands.into_iter().map(|it| Act::Command(id, it)));
                }
                Entry::Stranger(team) => {
                    let cause = format!(
                        "holds commands of `{team}`, a team that the game log does not show"
                    );
                    return Err(FileError::new(&self.name, cause)
                        .with_help("give the .rcl of the same match"));
                }
                Entry::Meddling => stretch.meddler = Some(Meddler::Trainer),
                Entry::Call(call) => {
                    waiting = call == RefereeCall::Mode(PlayMode::BeforeKickOff);
                    stretch.add_call(
                        call,
                        previous.is_some_and(|previous| at.cycle == previous.cycle) && at < shown,
                    );
                }
            }
        }
    }

    fn next_entry(&mut self, frame: &Frame) -> Result<Option<(Clock, Entry)>, FileError> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        while let Some(line) = self.reader.next_line()? {
            self.reached = Clock { cycle: line.time, stoppage: line.stoppage };
            let entry = match line.entry {
                RclEntry::Referee(call) => Entry::Call(call),
                RclEntry::Received { from: Sender::Player { team, unum }, text } => {
                    match frame.side_named(team).and_then(|side| PlayerId::new(side, unum)) {
                        Some(id) => Entry::Commands(id, commands_in(text)),
                        None => Entry::Stranger(team.to_owned()),
                    }
                }
                RclEntry::Received { from: Sender::Trainer, text } if meddles(text) => {
                    Entry::Meddling
                }
                _ => continue,
            };
            return Ok(Some((self.reached, entry)));
        }
        Ok(None)
    }
}

fn meddles(text: &str) -> bool {
    use CoachCommand::{ChangeMode, MoveBall, MovePlayer, Recover};
    matches!(text.parse(), Ok(ChangeMode(_) | MoveBall { .. } | MovePlayer { .. } | Recover))
}
