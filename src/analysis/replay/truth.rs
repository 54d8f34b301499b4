//! Measures a player's belief against the server's game log.
//!
//! Only steps in which the clock advanced are measured: while it stands still, a game log leaves
//! steps out, so nothing says which frame a `sense_body` belongs to.

use std::path::Path;

use reasm_base::files::FileError;
use reasm_base::geometry::Point;
use reasm_player::belief::World;
use reasm_rules::logs::{Frame, PlayerFlags, RcgReader};
use reasm_rules::protocol::{Cycle, Message};
use serde::Serialize;

use super::errors::{ErrorSize, Errors};

/// The ball's error counts while it is seen within this distance.
const NEAR_BALL_M: f64 = 10.0;

#[derive(Debug, Default, Serialize)]
pub struct BeliefErrors<Size = ErrorSize> {
    #[serde(rename = "self")]
    pub own: Size,
    pub ball: Size,
    pub players: Size,
}

pub struct Truth {
    name: String,
    log: RcgReader,
    /// The first frame that is not earlier than the last measured cycle.
    frame: Option<Frame>,
    /// The latest cycle that the player has begun, and whether it is still in its first step.
    cycle: Cycle,
    in_first_step: bool,
    saw_ball: bool,
    errors: BeliefErrors<Errors>,
}

impl Truth {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut log = RcgReader::open(path)?;
        let frame = log.next_frame()?.cloned();
        let (name, errors) = (path.display().to_string(), BeliefErrors::default());
        Ok(Self { name, log, frame, cycle: 0, in_first_step: false, saw_ball: false, errors })
    }

    /// Takes each message before the player does. A step's belief is measured when the next begins,
    /// or the referee ends it: by then it holds all that the step had to tell.
    pub fn before(&mut self, message: &Message, world: &World) -> Result<(), FileError> {
        let cycle = match message {
            Message::See(see) => {
                self.saw_ball = see.ball.is_some_and(|ball| ball.in_view);
                return Ok(());
            }
            Message::SenseBody(body) => body.cycle,
            Message::Hear { cycle, heard: reasm_rules::protocol::Heard::Referee(_) } => *cycle,
            _ => return Ok(()),
        };
        if std::mem::take(&mut self.in_first_step) {
            self.measure(world)?;
        }
        if matches!(message, Message::SenseBody(_)) && cycle > self.cycle {
            (self.cycle, self.in_first_step, self.saw_ball) = (cycle, true, false);
        }
        Ok(())
    }

    fn measure(&mut self, world: &World) -> Result<(), FileError> {
        while self.frame.as_ref().is_some_and(|frame| frame.time < self.cycle) {
            self.frame = self.log.next_frame()?.cloned();
        }
        let Some(frame) = self.frame.as_ref().filter(|frame| frame.time == self.cycle) else {
            return Ok(());
        };
        let side = world.identity.side;
        let error =
            |believed: Point, truth: Point| world.in_server_frame(believed).distance_to(truth);
        let player = |side, unum| {
            let player = &frame.players[Frame::index(side, unum)?];
            player.flags.contains(PlayerFlags::STAND).then_some(player.position)
        };
        let Some(own) = player(side, world.identity.unum) else { return Ok(()) };
        self.errors.own.add(error(world.me.position, own));
        if self.saw_ball && own.distance_to(frame.ball.position) <= NEAR_BALL_M {
            self.errors.ball.add(error(world.ball.position(), frame.ball.position));
        }
        for (squad, side) in [(&world.teammates, side), (&world.opponents, side.other())] {
            // A far player's number is a guess, so each is held to the nearest of its team.
            let seen = squad.iter().filter(|track| track.age == 0).filter_map(|track| {
                let team = frame.playing().filter(|player| player.side == side);
                team.map(|player| error(track.position, player.position)).min_by(f64::total_cmp)
            });
            seen.for_each(|metres| self.errors.players.add(metres));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<BeliefErrors, FileError> {
        let BeliefErrors { own, ball, players } = self.errors;
        let [own, ball, players] = [own, ball, players].map(|errors| errors.size());
        if own.samples == 0 {
            return Err(FileError::new(&self.name, "shares no cycle of play with the recording"));
        }
        Ok(BeliefErrors { own, ball, players })
    }
}
