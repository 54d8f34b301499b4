//! Whether a recording and a game log are of the same game, judged by what they hold.
//!
//! Two games may share their teams, seed and first half, so the whole of both files is compared:
//! what the player felt of its own body, and how far away it saw the ball.

use std::path::{Path, PathBuf};

use reasm_base::files::FileError;
use reasm_player::recording::{AgentKind, RecordingReader};
use reasm_rules::logs::{Frame, RcgReader};
use reasm_rules::protocol::{Cycle, Message, PlayMode, PlayerType, See, SenseBody, TeamName};

/// A trainer or the referee may move things between a frame and the senses, but not so often in a row.
const MOST_MISFITS_IN_A_ROW: u32 = 5;
/// The server and its log print these to different numbers of digits.
const SAME_DECAY: f64 = 1e-4;
const SAME_SPEED_M_PER_CYCLE: f64 = 0.011;
const SAME_STAMINA: f64 = 1.0;
/// Generous for any setting of the noise: a ball is seen within this factor of its distance, plus
/// the way of one step.
const SAME_BALL_FACTOR: f64 = 1.5;
const BALL_STEP_M: f64 = 3.0;

/// For each recording, whether it is of the game in `log`. A coach's is not judged.
pub fn check_pairs(
    log: &Path,
    recordings: &[PathBuf],
) -> Result<Vec<Result<(), FileError>>, FileError> {
    let mut reader = RcgReader::open(log)?;
    let types = reader.params().types.clone();
    let mut pairs: Vec<_> = recordings.iter().map(|path| Pair::open(path, log, &types)).collect();
    let mut cycle = 0;
    while pairs.iter().any(Result::is_ok)
        && let Some(frame) = reader.next_frame()?
    {
        // While the clock stands still a log leaves steps out, so only its ticks are compared.
        let has_ticked = frame.time > std::mem::replace(&mut cycle, frame.time);
        for pair in pairs.iter_mut().filter(|_| has_ticked || frame.mode == PlayMode::TimeOver) {
            if let Ok(Err(error)) = pair.as_mut().map(|pair| pair.follow(frame, has_ticked)) {
                *pair = Err(error);
            }
        }
    }
    Ok(pairs.into_iter().map(|pair| pair?.conclude()).collect())
}

struct Pair<'a> {
    path: &'a Path,
    log: &'a Path,
    reader: RecordingReader,
    team: Option<TeamName>,
    /// The player's place in a frame; `None` for a coach.
    index: Option<usize>,
    /// The first `sense_body` that has not been compared.
    next_body: Option<SenseBody>,
    /// Of the body, and of the ball.
    misfits_in_a_row: [u32; 2],
    cycles_compared: u32,
    cycles_that_fit: u32,
}

impl<'a> Pair<'a> {
    /// Reads what the player was told before its first cycle.
    fn open(path: &'a Path, log: &'a Path, types: &[PlayerType]) -> Result<Self, FileError> {
        let reader = RecordingReader::open(path)?;
        let is_coach = reader.header().is_some_and(|header| header.agent == AgentKind::Coach);
        let team = reader.header().map(|header| header.name);
        let mut pair = Self {
            path,
            log,
            reader,
            team,
            index: None,
            next_body: None,
            misfits_in_a_row: [0; 2],
            cycles_compared: 0,
            cycles_that_fit: 0,
        };
        while pair.next_body.is_none() && !is_coach {
            match pair.reader.next_message(|_| true)? {
                Some(Message::Init { side, unum, .. }) => pair.index = Frame::index(side, unum),
                Some(Message::SenseBody(body)) => pair.next_body = Some(body),
                Some(Message::PlayerType(told)) => {
                    let logged = types.iter().find(|logged| logged.id == told.id);
                    if logged
                        .is_some_and(|it| (it.player_decay - told.player_decay).abs() > SAME_DECAY)
                    {
                        return Err(pair.foreign("the player types differ"));
                    }
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(pair)
    }

    fn follow(&mut self, frame: &Frame, has_ticked: bool) -> Result<(), FileError> {
        let Some(index) = self.index else { return Ok(()) };
        let player = &frame.players[index];
        let logged = frame.teams[player.side.index()].name;
        if let Some(team) = self.team.filter(|team| *team != logged && player.is_playing()) {
            return Err(self.foreign(&format!("`{logged}` plays where `{team}` did")));
        }
        self.read_past(frame.time.saturating_sub(1), false)?;
        if let Some(body) = self.next_body.clone().filter(|it| has_ticked && it.cycle == frame.time)
        {
            let see = self.read_past(frame.time, true)?;
            let body_fits = (body.counts.dash, body.counts.turn)
                == (player.counts.dash, player.counts.turn)
                && (body.speed - player.velocity.length()).abs() < SAME_SPEED_M_PER_CYCLE
                && (body.stamina - player.stamina).abs() < SAME_STAMINA;
            let ball_fits = see.and_then(|see| see.ball).map(|ball| {
                let (seen, is) =
                    (ball.at.distance, player.position.distance_to(frame.ball.position));
                seen.max(is) < seen.min(is) * SAME_BALL_FACTOR + BALL_STEP_M
            });
            self.cycles_compared += 1;
            self.cycles_that_fit += u32::from(body_fits);
            for (misfits, fits) in
                self.misfits_in_a_row.iter_mut().zip([Some(body_fits), ball_fits])
            {
                *misfits = fits.map_or(*misfits, |fits| if fits { 0 } else { *misfits + 1 });
            }
        }
        if self.misfits_in_a_row.iter().any(|&misfits| misfits > MOST_MISFITS_IN_A_ROW) {
            return Err(self.foreign(&format!("they disagree by cycle {}", frame.time)));
        }
        if frame.mode == PlayMode::TimeOver {
            self.read_past(frame.time + MOST_MISFITS_IN_A_ROW, false)?;
            if self.next_body.is_some() {
                return Err(self.foreign("it goes on after the final whistle"));
            }
        }
        Ok(())
    }

    /// Reads on to the first `sense_body` after `cycle`, and gives the first `see` on the way.
    fn read_past(&mut self, cycle: Cycle, wants_see: bool) -> Result<Option<See>, FileError> {
        let mut first = None;
        while self.next_body.as_ref().is_some_and(|body| body.cycle <= cycle) {
            let sees = wants_see && first.is_none();
            let matters = |text: &str| {
                text.starts_with("(sense_body ") || (sees && text.starts_with("(see "))
            };
            match self.reader.next_message(matters)? {
                Some(Message::SenseBody(body)) => self.next_body = Some(body),
                Some(Message::See(see)) => first = Some(see),
                Some(_) => {}
                None => self.next_body = None,
            }
        }
        Ok(first)
    }

    fn conclude(self) -> Result<(), FileError> {
        if 2 * self.cycles_that_fit < self.cycles_compared {
            return Err(self.foreign("they disagree in most of the cycles that they share"));
        }
        Ok(())
    }

    fn foreign(&self, how: &str) -> FileError {
        let cause = format!("is of another match than {}: {how}", self.log.display());
        FileError::new(self.path.display(), cause)
    }
}
