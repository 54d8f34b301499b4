//! One cycle's cache: each prediction and search runs when it is first asked for, and at most once.
//!
//! Nothing is worked out here. This only gives each search its inputs, and keeps the result.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::{ServerParams, Unum};

use crate::belief::World;
use crate::evaluate::{
    Duty, FieldEvaluator, Kick, KickType, Placed, Positioning, looking, restart,
};
use crate::formation::{Formation, Role};
use crate::models::Models;
use crate::predict::{Kicker, Race};
use crate::search::{
    Block, Candidates, Hold, Interception, Mark, Tackle, block, chain, clear, dribble, hold,
    intercept, mark, shot, tackle,
};
use crate::tuning::Tuning;

pub struct Situation<'a> {
    pub world: &'a World,
    pub server: &'a ServerParams,
    pub tuning: &'a Tuning,
    pub formation: &'a Formation,
    models: &'a Models,
    known: Known<'a>,
}

#[derive(Default)]
struct Known<'a> {
    race: OnceCell<Race>,
    offside_line: OnceCell<f64>,
    kicker: OnceCell<Option<Kicker<'a>>>,
    evaluator: OnceCell<FieldEvaluator<'a>>,
    positioning: OnceCell<Positioning<'a>>,
    is_taker: OnceCell<bool>,
    hold: OnceCell<Option<Hold>>,
    shot: OnceCell<Option<Kick>>,
    pass: OnceCell<Option<Kick>>,
    dribbles: OnceCell<dribble::Runs>,
    dribble: OnceCell<Option<Kick>>,
    clearance: OnceCell<Option<Kick>>,
    interception: OnceCell<Interception>,
    block: OnceCell<Option<Block>>,
    mark: OnceCell<Option<Mark>>,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(
        world: &'a World,
        tuning: &'a Tuning,
        formation: &'a Formation,
        models: &'a Models,
    ) -> Self {
        let server = &world.rules.server;
        Self { world, server, tuning, formation, models, known: Known::default() }
    }

    pub fn role(&self) -> Role {
        self.formation.role(self.world.identity.unum)
    }

    pub fn race(&self) -> &Race {
        self.known.race.get_or_init(|| Race::new(self.world, self.tuning.goalie.lead_cycles))
    }

    pub fn offside_line(&self) -> f64 {
        *self.known.offside_line.get_or_init(|| self.world.offside_line())
    }

    /// What the player can do to the ball, if it can kick it.
    pub fn kicker(&self) -> Option<&Kicker<'a>> {
        self.known.kicker.get_or_init(|| Kicker::new(self.world)).as_ref()
    }

    pub fn evaluator(&self) -> &FieldEvaluator<'a> {
        let make = || FieldEvaluator::new(self.world, self.tuning, self.models);
        self.known.evaluator.get_or_init(make)
    }

    pub fn positioning(&self) -> &Positioning<'a> {
        let make = || Positioning::new(self.world, self.tuning, self.formation, self.race());
        self.known.positioning.get_or_init(make)
    }

    /// Where the player does most good, near a place that it wants for a duty.
    pub fn placed(&self, duty: Duty, wanted: Point) -> Placed {
        Placed::new(self.positioning(), self.race(), self.models, duty, wanted)
    }

    pub fn is_taker(&self) -> bool {
        *self.known.is_taker.get_or_init(|| restart::is_taker(self.world, self.formation))
    }

    pub fn ball_is_due(&self) -> bool {
        looking::ball_is_due(self.world, &self.tuning.look, self.race())
    }

    pub fn hold(&self) -> Option<&Hold> {
        let kicker = self.kicker()?;
        self.known.hold.get_or_init(|| hold::search(self.evaluator(), kicker, self.race())).as_ref()
    }

    pub fn shot(&self) -> Option<Kick> {
        *self.known.shot.get_or_init(|| self.search(KickType::Shot, &mut Candidates::default()))
    }

    pub fn pass(&self) -> Option<Kick> {
        *self.known.pass.get_or_init(|| self.search(KickType::Pass, &mut Candidates::default()))
    }

    /// Searched anew at each call.
    pub fn pass_to(&self, receiver: Unum) -> Option<Kick> {
        let (kicker, candidates) = (self.kicker()?, &mut Candidates::default());
        chain::best_pass(self.evaluator(), kicker, self.hold(), Some(receiver), candidates)
    }

    pub fn dribble(&self) -> Option<Kick> {
        *self.known.dribble.get_or_init(|| dribble::best(self.dribbles(), self.tuning))
    }

    pub fn dribbles(&self) -> &[(Vector, Kick)] {
        let Some(kicker) = self.kicker() else { return &[] };
        self.known.dribbles.get_or_init(|| {
            chain::dribbles(self.evaluator(), kicker, self.race(), &mut Candidates::default())
        })
    }

    pub fn clearance(&self) -> Option<Kick> {
        let search = || self.search(KickType::Clearance, &mut Candidates::default());
        *self.known.clearance.get_or_init(search)
    }

    /// Searches anew for the best kick of a type, so that a caller can have the candidates listed.
    pub fn search(&self, kind: KickType, candidates: &mut Candidates) -> Option<Kick> {
        let (kicker, evaluator) = (self.kicker()?, self.evaluator());
        match kind {
            KickType::Shot => shot::search(evaluator, kicker, self.hold(), candidates),
            KickType::Pass => chain::best_pass(evaluator, kicker, self.hold(), None, candidates),
            KickType::Clearance => clear::search(evaluator, kicker, candidates),
            KickType::Hold => self.hold().map(|hold| hold.kick),
            KickType::Dribble => {
                let runs = chain::dribbles(evaluator, kicker, self.race(), candidates);
                dribble::best(&runs, self.tuning)
            }
        }
    }

    /// Where the player is likeliest to send the ball, if it has it or is about to. Searched anew at each call.
    pub fn foreseen_targets(&self) -> ArrayVec<Point, 8> {
        let (tuning, race) = (&self.tuning.look, self.race());
        let is_next = race.mine
            <= race
                .teammate_cycles()
                .min(race.opponent_cycles())
                .min(tuning.foresight_cycles.into());
        if !is_next || tuning.foreseen_kicks == 0 || self.world.identity.goalie {
            return ArrayVec::new();
        }
        let kicks =
            chain::foresee(self.evaluator(), race.path.at(race.mine), race.mine.ceil() as usize);
        kicks.iter().map(|kick| kick.target).collect()
    }

    /// Searched anew at each call.
    pub fn tackle(&self) -> Option<Tackle> {
        (tackle::chance(self.world) != 0.0).then(|| tackle::search(self.evaluator()))?
    }

    pub fn interception(&self) -> Interception {
        let search = || intercept::search(self.world, self.tuning, self.race());
        *self.known.interception.get_or_init(search)
    }

    pub fn block(&self) -> Option<Block> {
        *self.known.block.get_or_init(|| block::search(self.positioning(), self.race()))
    }

    pub fn mark(&self) -> Option<Mark> {
        *self.known.mark.get_or_init(|| mark::search(self.positioning(), self.race(), self.block()))
    }
}
