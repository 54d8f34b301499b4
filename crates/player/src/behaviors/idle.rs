//! What a player does with its neck and its legs while no module claims them.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Point, Polar};
use reasm_mind::idle::{
    Behaviors, Controller, Habit, Habits, Head, LookAt, Outlook, Pastime, Stroll, Wander,
    WanderProfile,
};
use reasm_mind::network::Features;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::ViewWidth;

use crate::predict::{Legs, Pace};
use crate::situation::Situation;
use crate::skills::{Actions, BODY, NECK, look};

/// The two resources as bits of a set.
const BODY_BIT: u32 = 1 << BODY;
const NECK_BIT: u32 = 1 << NECK;
/// A walk stays within this share of the distance at which the player would run back to its place.
const LEASH_SHARE: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Idler {
    controller: Controller,
    look: LookAt,
    /// One for each habit.
    walks: Vec<Wander>,
    dice: Pcg32,
}

impl Idler {
    pub fn new(seed: u64) -> Self {
        let (controller, look, walks) = Default::default();
        Self { controller, look, walks, dice: Pcg32::seed_from_u64(seed) }
    }

    /// Lets go of the habits under way, as others have taken their place.
    pub fn forget_habits(&mut self) {
        (self.controller, self.look, self.walks) = Default::default();
    }

    /// Adds to the actions of the modules, which have `claimed` some of the resources.
    pub fn fill(
        &mut self,
        situation: &Situation,
        habits: &Habits,
        features: impl Features + Copy,
        claimed: u32,
        actions: &mut Actions,
    ) {
        if !habits.enabled {
            return;
        }
        // A behavior may order more than its module has declared.
        let ordered = BODY_BIT * u32::from(actions.body.is_some())
            + NECK_BIT * u32::from(actions.neck.is_some());
        self.look.notice(event(situation), &habits.look, &mut self.dice);
        self.walks.resize(habits.list.len(), Wander::default());
        let mut player = Idling {
            situation,
            habits,
            features,
            actions,
            look: &self.look,
            walks: &mut self.walks,
        };
        self.controller.step(habits, !(claimed | ordered), &mut player, &mut self.dice);
    }

    /// The idle behavior that had a resource in the last step.
    pub fn user_of<'a>(&self, resource: usize, habits: &'a Habits) -> Option<&'a Habit> {
        habits.list.get(self.controller.user_of(resource).filter(|_| habits.enabled)?)
    }
}

/// A teammate's shout draws the look to the pass's target, and a kick to where the ball will be met.
fn event(situation: &Situation) -> Option<(Point, f64)> {
    let (world, tuning) = (situation.world, &situation.tuning.look);
    let (place, draw) = match world.called_pass.filter(|pass| pass.age == 0) {
        Some(pass) => (pass.target, tuning.shout_draw),
        None if world.ball.kick_age == 0 => (situation.race().meeting_place(), tuning.kick_draw),
        None => return None,
    };
    Some((place, look::by_distance(situation, draw, place - world.me.position)))
}

struct Idling<'a, 'w, F> {
    situation: &'a Situation<'w>,
    habits: &'a Habits,
    features: F,
    actions: &'a mut Actions,
    look: &'a LookAt,
    walks: &'a mut [Wander],
}

impl<F: Features + Copy> Behaviors for Idling<'_, '_, F> {
    fn needs(&self, pastime: Pastime) -> u32 {
        if pastime == Pastime::LookAt { NECK_BIT } else { BODY_BIT }
    }

    fn precondition_holds(&mut self, habit: &Habit) -> bool {
        habit.precondition_holds(self.features)
    }

    fn begin(&mut self, habit: usize, dice: &mut impl Rng) {
        if let Some(profile) = self.habits.profile_of(habit) {
            self.walks[habit] = Wander::new(profile, dice);
        }
    }

    fn act(&mut self, habit: usize, free: u32, dice: &mut impl Rng) -> Option<u32> {
        match self.habits.profile_of(habit) {
            Some(profile) => self.wander(habit, profile, dice),
            None => Some(self.look_at(free)),
        }
    }
}

impl<F> Idling<'_, '_, F> {
    fn look_at(&mut self, free: u32) -> u32 {
        let (situation, world) = (self.situation, self.situation.world);
        let pose = world.me.pose_for_looking(&world.rules, self.actions.body);
        let head = Head {
            eye: pose.position,
            body: pose.body,
            neck_range: look::neck_range(situation),
            cone: view_angle(situation.server, ViewWidth::Narrow),
            body_is_free: free & BODY_BIT != 0,
        };
        let gaze = self.look.gaze(&self.habits.look, head, || look::survey(situation, head.eye));
        look::turn_neck(situation, self.actions, gaze.neck, ViewWidth::Narrow);
        let Some(turn) = gaze.body_turn else { return NECK_BIT };
        self.actions.body =
            Some(Legs::new(world, &situation.tuning.run, Pace::Stroll).turn_by(turn));
        NECK_BIT | BODY_BIT
    }

    /// It sidesteps and never turns, so a module that has the neck keeps its view.
    fn wander(
        &mut self,
        habit: usize,
        profile: &WanderProfile,
        dice: &mut impl Rng,
    ) -> Option<u32> {
        let (situation, me) = (self.situation, &self.situation.world.me);
        let legs = Legs::new(situation.world, &situation.tuning.run, Pace::Stroll);
        if !legs.may_dash() {
            return None;
        }
        let cone = view_angle(situation.server, me.sensed.view_width);
        let outlook = Outlook { place: me.position, facing: me.body + me.neck, cone };
        let positioning = situation.positioning();
        let (home, leash_m) = (positioning.home(), LEASH_SHARE * positioning.place_tolerance_m());
        let allowed = |place: Point| {
            place.distance_to(home) <= leash_m && positioning.legal_place(place) == place
        };
        let Stroll::Walk(velocity) = self.walks[habit].step(profile, outlook, allowed, dice)?
        else {
            return Some(0);
        };
        let push = velocity - me.velocity;
        self.actions.body = Some(legs.sidestep(me.body.to(push.direction()), push.length()));
        Some(BODY_BIT)
    }
}
