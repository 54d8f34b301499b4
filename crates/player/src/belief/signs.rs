//! What teammates have signalled, where players point, and this player's part in a set play.

use reasm_base::geometry::{Angle, Point};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::{Party, Report};
use crate::signals::{SIGNAL_KINDS, Signal};

#[derive(Clone, Debug, Default)]
pub struct Signs {
    /// The last of each kind, this player's own included.
    pub heard: [Option<HeardSignal>; SIGNAL_KINDS],
    /// The step in which a teammate was last understood, its number and its report.
    pub last_report: Option<(u32, Unum, Report)>,
    /// For each party and number: where its arm pointed, and the step in which that was seen.
    arms: [[Option<(Angle, u32)>; TEAM_SIZE]; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct HeardSignal {
    pub from: Unum,
    pub step: u32,
    pub value: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    SettingUp,
    Going,
    /// Played out, or called off. No new play is joined for a while.
    Over,
}

/// A set play as its leader has called it, and how far this player has come in it.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// By its place among the team's.
    pub play: usize,
    pub stage: Stage,
    /// The step in which that stage began.
    pub since: u32,
    /// The number of the player in each role.
    pub cast: [Unum; TEAM_SIZE],
    pub role: usize,
    pub steps_done: usize,
    /// Where the play's places count from, and -1 if they are flipped.
    pub origin: Point,
    pub flank: f64,
    pub began_at_restart: bool,
}

impl Part {
    /// A place of the play's file on the pitch.
    pub fn place(&self, written: Point) -> Point {
        Point::new(self.origin.x + written.x, self.origin.y + written.y * self.flank)
    }
}

impl Signs {
    pub(super) fn see_arm(&mut self, party: Party, unum: Unum, direction: Angle, step: u32) {
        self.arms[party as usize][usize::from(unum) - 1] = Some((direction, step));
    }

    /// Where a player was last seen to point, and in which step.
    pub fn arm_of(&self, party: Party, unum: Unum) -> Option<(Angle, u32)> {
        self.arms[party as usize][usize::from(unum) - 1]
    }

    pub(super) fn hear(&mut self, from: Unum, Signal { kind, value }: Signal, step: u32) {
        self.heard[kind] = Some(HeardSignal { from, step, value });
    }
}
