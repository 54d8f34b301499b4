//! What one cycle offers: the best shot, pass, dribble, interception and marking job.
//!
//! Each search runs when it is first asked for, at most once, and only reads the world. None of
//! them chooses between kinds of action: that is the network's job.

mod block;
mod clear;
mod crowd;
pub mod cues;
mod curves;
mod dribble;
mod hold;
mod intercept;
mod keeper;
mod kick;
mod kicker;
mod mark;
mod pass;
mod place;
mod restart;
mod rivals;
mod shot;
mod space;
mod tackle;
mod value;
mod weighed;
mod zone;

use std::cell::OnceCell;

pub use curves::ramp;
pub use kick::{Kick, Manner, Outlook};
pub use place::{RULE_MARGIN_M, TAKERS_ROOM_M};

use super::formation::{Formation, Role};
use super::models::Models;
use super::script::Calls;
use super::{Playbook, SteeringProfiles, Tuning};
use crate::geometry::{Point, Vector};
use crate::mind::idle::Habits;
use crate::protocol::{ServerParams, TEAM_SIZE, Unum};
use crate::world::{Race, World};
use block::Block;
use crowd::Crowds;
use curves::logistic;
use hold::Hold;
use intercept::Interception;
use kicker::Kicker;
use mark::Mark;
use rivals::Rivals;

pub struct Situation<'a> {
    pub world: &'a World,
    pub server: &'a ServerParams,
    pub tuning: &'a Tuning,
    pub steering: &'a SteeringProfiles,
    pub habits: &'a Habits,
    pub scripts: Calls<'a>,
    formation: &'a Formation,
    models: &'a Models,
    crowds: OnceCell<Crowds>,
    race: OnceCell<Race>,
    offside_line: OnceCell<f64>,
    rivals: OnceCell<Rivals>,
    places: OnceCell<[Point; TEAM_SIZE]>,
    kicker: OnceCell<Option<Kicker<'a>>>,
    shot: OnceCell<Option<Kick>>,
    pass: OnceCell<Option<Kick>>,
    dribbles: OnceCell<dribble::Runs>,
    dribble: OnceCell<Option<Kick>>,
    clearance: OnceCell<Option<Kick>>,
    hold: OnceCell<Option<Hold>>,
    touches: OnceCell<hold::Touches>,
    interception: OnceCell<Interception>,
    block: OnceCell<Option<Block>>,
    mark: OnceCell<Option<Mark>>,
    is_taker: OnceCell<bool>,
    notebook: weighed::Notebook,
}

impl<'a> Situation<'a> {
    pub fn new(world: &'a World, playbook: &'a Playbook) -> Self {
        Self {
            world,
            server: &world.rules.server,
            tuning: &playbook.tuning,
            steering: &playbook.steering,
            habits: &playbook.habits,
            scripts: Calls::new(playbook),
            formation: &playbook.formation,
            models: &playbook.models,
            crowds: OnceCell::new(),
            race: OnceCell::new(),
            offside_line: OnceCell::new(),
            rivals: OnceCell::new(),
            places: OnceCell::new(),
            kicker: OnceCell::new(),
            shot: OnceCell::new(),
            pass: OnceCell::new(),
            dribbles: OnceCell::new(),
            dribble: OnceCell::new(),
            clearance: OnceCell::new(),
            hold: OnceCell::new(),
            touches: OnceCell::new(),
            interception: OnceCell::new(),
            block: OnceCell::new(),
            mark: OnceCell::new(),
            is_taker: OnceCell::new(),
            notebook: None,
        }
    }

    pub fn role(&self) -> Role {
        self.formation.role(self.world.identity.unum)
    }

    pub fn race(&self) -> &Race {
        self.race.get_or_init(|| Race::new(self.world))
    }

    pub fn offside_line(&self) -> f64 {
        *self.offside_line.get_or_init(|| self.world.offside_line())
    }

    fn rivals(&self) -> &Rivals {
        self.rivals.get_or_init(|| Rivals::new(self.world, &self.tuning.rivals))
    }

    fn crowds(&self) -> &Crowds {
        self.crowds.get_or_init(|| Crowds::new(self))
    }

    /// What the player can do to the ball, if it can kick it.
    pub fn kicker(&self) -> Option<&Kicker<'a>> {
        self.kicker.get_or_init(|| Kicker::new(self.world)).as_ref()
    }

    pub fn shot(&self) -> Option<Kick> {
        *self.shot.get_or_init(|| shot::search(self, self.kicker()?))
    }

    pub fn pass(&self) -> Option<Kick> {
        *self.pass.get_or_init(|| pass::search(self, self.kicker()?, None))
    }

    /// Searched anew at each call.
    pub fn pass_to(&self, receiver: Unum) -> Option<Kick> {
        pass::search(self, self.kicker()?, Some(receiver))
    }

    pub fn dribble(&self) -> Option<Kick> {
        *self.dribble.get_or_init(|| {
            let kicks = self.dribbles().iter().map(|(_, kick)| *kick);
            kicks.min_by(|a, b| self.worth(b.outlook).total_cmp(&self.worth(a.outlook)))
        })
    }

    /// The best dribble in each direction that has one, with the unit vector of the run.
    pub fn dribbles(&self) -> &[(Vector, Kick)] {
        let search = |kicker| dribble::search(self, kicker);
        self.dribbles.get_or_init(|| self.kicker().map(search).unwrap_or_default())
    }

    pub fn clearance(&self) -> Option<Kick> {
        *self.clearance.get_or_init(|| clear::search(self, self.kicker()?))
    }

    pub fn hold(&self) -> Option<Hold> {
        *self.hold.get_or_init(|| hold::search(self, self.kicker()?))
    }

    pub fn interception(&self) -> Interception {
        *self.interception.get_or_init(|| intercept::search(self))
    }

    pub fn block(&self) -> Option<Block> {
        *self.block.get_or_init(|| block::search(self))
    }

    pub fn mark(&self) -> Option<Mark> {
        *self.mark.get_or_init(|| mark::search(self))
    }

    /// The measure by which a search ranks its own candidates.
    pub fn worth(&self, outlook: Outlook) -> f64 {
        outlook.gain - self.tuning.value.risk_weight * outlook.risk
    }

    /// Keeps the better of a kick and the best one so far.
    fn keep_better(&self, best: &mut Option<Kick>, kick: Kick) {
        self.note(true, || kick);
        if best.is_none_or(|best| self.worth(kick.outlook) > self.worth(best.outlook)) {
            *best = Some(kick);
        }
    }
}
