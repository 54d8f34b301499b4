//! One player's way from belief to commands: situation, network, goal trees.

use crate::policy::ObservationKind;
use crate::situation::Situation;
use std::sync::Arc;

use reasm_base::geometry::{Angle, Point, Polar};
use reasm_mind::goal_tree::Status;
use reasm_mind::network::{Activation, Network};
use reasm_mind::possession::Possession;
use reasm_rules::protocol::{BodyCommand, Command, Message, Stride, TeamRef};

use super::plan::Plans;
use super::{GoalLine, Intervention, Refusal, agreement};
use crate::behaviors::{Actor, GoalContext, GoalMessage, Idler, Order};
use crate::belief::{Identity, Part, Play, REPORT_LENGTH, Report, World};
use crate::evaluate::{Kick, Placed};
use crate::playbook::Playbook;
use crate::scripts::{Context, Recall};
use crate::skills::{Actions, BODY, RESOURCES, SteeringState};

/// What `RUST_LOG` names in order to see each decision.
const TRACE_TARGET: &str = "reasm::agent::brain";
/// Commands are rounded to this many parts of a unit, far finer than the server's noise.
const COMMAND_GRID: f64 = 100.0;

#[derive(Clone, Debug)]
pub struct Brain {
    playbook: Arc<Playbook>,
    world: World,
    activation: Activation,
    steering: SteeringState,
    idler: Idler,
    plans: Plans,
    recall: Recall,
    script_calls: u32,
    /// The state of play at the last decision.
    play: Play,
    played: Option<Kick>,
    placed: Option<Placed>,
    said: Option<Report>,
    /// The part in a set play, and the formation, that the next decision goes by.
    agreed: (Option<Part>, Option<usize>),
}

impl Brain {
    pub fn new(playbook: Arc<Playbook>, identity: Identity, seed: u64) -> Self {
        let mut world = World::new(identity);
        fit_to(&mut world, &playbook);
        Self {
            activation: at_rest(&playbook, identity),
            recall: Recall::default(),
            script_calls: 0,
            plans: Default::default(),
            steering: SteeringState::default(),
            idler: Idler::new(seed),
            play: world.game.play,
            played: None,
            placed: None,
            said: None,
            agreed: (None, None),
            world,
            playbook,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The network's state after the last decision.
    pub fn activation(&self) -> &Activation {
        &self.activation
    }

    /// The search's kick that the last decision carried out.
    pub fn played(&self) -> Option<&Kick> {
        self.played.as_ref()
    }

    /// The place off the ball that the last decision was bound for.
    pub fn placed(&self) -> Option<&Placed> {
        self.placed.as_ref()
    }

    /// What the last decision said.
    pub fn said(&self) -> Option<Report> {
        self.said
    }

    /// The steering, with the maps of the last decision.
    pub fn steering(&self) -> &SteeringState {
        &self.steering
    }

    /// The name of the idle behavior that had a resource in the last decision.
    pub fn idling(&self, resource: usize) -> Option<&str> {
        self.idler.user_of(resource, &self.playbook.habits).map(|habit| habit.name.as_str())
    }

    /// The files that the player goes by now, which a reload changes.
    pub fn playbook(&self) -> &Arc<Playbook> {
        &self.playbook
    }

    /// The goal trees as the last decision left them, each goal before its subgoals.
    pub fn goals(&self) -> Vec<GoalLine> {
        self.plans.outline()
    }

    /// The last error of each script's function that has had one.
    pub fn script_errors(&self) -> Vec<String> {
        self.recall.errors().map(ToString::to_string).collect()
    }

    /// The module that had the body in the last decision, in place of a script that did not act.
    pub fn stand_in(&self) -> Option<usize> {
        self.plans.stand_in
    }

    /// How often the last decision called a script.
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn script_calls(&self) -> u32 {
        self.script_calls
    }

    /// Readies a context to show what the next decision would make of the scripts.
    pub fn brief_scripts<'a>(&'a self, context: &mut Context<'a>) {
        context.follow(&self.recall, self.plans.under_way());
        context.is_limited = false;
    }

    pub fn possession(&self) -> &Possession<Order> {
        &self.plans.possession
    }

    /// Whether a controller had the body in the last decision.
    pub fn obeys(&self) -> bool {
        self.plans.obeys()
    }

    pub fn intervene(&mut self, intervention: &Intervention) -> Result<(), Refusal> {
        match intervention {
            Intervention::Possess => self.plans.possession.possess(),
            Intervention::Queue(order) => {
                let vocabulary = &self.playbook.catalog.vocabulary;
                self.plans.queue(order, vocabulary, self.world.identity.unum)?;
            }
            Intervention::Clear => self.plans.possession.clear(),
            Intervention::HandBack => self.plans.possession.hand_back(),
            Intervention::Reload(team) => {
                self.playbook = Arc::clone(&team.playbook);
                self.activation = at_rest(&self.playbook, self.world.identity);
                fit_to(&mut self.world, &self.playbook);
                self.recall = Recall::default();
                (self.agreed, self.world.part) = ((None, None), None);
                self.plans.forget_goals();
                self.steering = SteeringState::default();
                self.idler.forget_habits();
            }
        }
        Ok(())
    }

    pub fn perceive(&mut self, message: &Message) {
        self.world.perceive(message);
    }

    /// Decides this cycle, and appends its commands.
    pub fn decide(&mut self, commands: &mut Vec<Command>) {
        self.decide_with(None, commands);
    }

    /// Acts for this cycle without asking the network.
    pub(super) fn act(&mut self, commands: &mut Vec<Command>, act: impl FnOnce(&mut Actor)) {
        let Playbook { tuning, models, steering: profiles, .. } = &*self.playbook;
        let formation = self.playbook.formation_of(&self.world);
        let situation = &Situation::new(&self.world, tuning, formation, models);
        let steering = &mut self.steering;
        let mut actor = Actor { situation, profiles, steering, actions: Actions::default() };
        act(&mut actor);
        let actions = actor.actions;
        self.send(actions, commands);
    }

    /// Has the belief keep each step's messages too.
    pub fn keep_senses(&mut self) {
        self.world.senses.get_or_insert_default();
    }

    /// `body_module` has the body in place of the network's choice.
    pub(super) fn decide_with(&mut self, body_module: Option<usize>, commands: &mut Vec<Command>) {
        (self.world.part, self.world.formation) = self.agreed;
        let Playbook { network, catalog, steering: profiles, habits, .. } = &*self.playbook;
        let mut context = self.playbook.context(&self.world);
        context.follow(&self.recall, self.plans.under_way());
        self.activation.decide(network, &mut &context);
        let (situation, steering) = (&context.situation, &mut self.steering);
        let actor = Actor { situation, profiles, steering, actions: Actions::default() };
        let mut goals = GoalContext { actor, catalog, scripts: &context };
        let events = [
            (std::mem::replace(&mut self.play, self.world.game.play) != self.play)
                .then_some(GoalMessage::PlayChanged),
            self.world.me.sensed.collisions.ball.then_some(GoalMessage::BallRebounded),
        ];
        // The body goes first, as the neck and the voice follow what it does.
        for resource in 0..RESOURCES.len() {
            for event in events.iter().flatten() {
                self.plans.send(resource, event, &mut goals);
            }
            let instead = body_module.filter(|_| resource == BODY);
            self.plans.run(resource, network, &self.activation, instead, &mut goals);
            if resource == BODY {
                goals.actor.leave_zone_in_time();
            }
        }
        let chosen = self.activation.chosen().iter().chain(&body_module);
        let claimed = chosen.fold(0, |all, index| all | network.modules[*index].uses);
        let mut actions = goals.actor.actions;
        self.idler.fill(situation, habits, &context, claimed, &mut actions);
        (self.played, self.placed) = (actions.played, actions.placed);
        // What follows counts from the next decision on, so that this one can be worked out again.
        context.end_cycle(&mut actions);
        let part = agreement::next_part(&catalog.set_plays, &context, &mut actions);
        let mut others = self.playbook.other_formations.iter();
        let formation = others.position(|(condition, _)| condition.holds(&mut &context));
        self.script_calls = context.calls_made();
        let left = context.take_recall();
        self.recall.add(left, self.world.identity.unum);
        self.agreed = (part, formation);
        if tracing::enabled!(target: TRACE_TARGET, tracing::Level::TRACE) {
            trace_choice(&self.world, network, &self.activation, &self.goals());
        }
        self.send(actions, commands);
    }

    fn send(&mut self, actions: Actions, commands: &mut Vec<Command>) {
        let first = commands.len();
        self.said = actions.say;
        write_commands(&self.world, actions, commands);
        self.world.intend(&commands[first..]);
    }

    /// Replaces the last decision in the belief by what was really sent.
    pub fn assume_sent(&mut self, commands: &[Command]) {
        self.world.intend(commands);
    }
}

/// Sets what a team's files say about the belief.
fn fit_to(world: &mut World, playbook: &Playbook) {
    world.run_memory = playbook.tuning.look.run_memory;
    if playbook.catalog.policies.iter().any(|policy| policy.observations == ObservationKind::Senses)
    {
        world.senses.get_or_insert_default();
    }
}

/// The network of a player who has not decided yet, with its personality.
fn at_rest(playbook: &Playbook, identity: Identity) -> Activation {
    let biases = playbook.biases.get(usize::from(identity.unum).wrapping_sub(1));
    Activation::biased(&playbook.network, biases.map_or(&[], Vec::as_slice))
}

/// Logs the executable modules, the most useful first, and the goals at work.
fn trace_choice(world: &World, network: &Network, activation: &Activation, goals: &[GoalLine]) {
    let mut ranked: Vec<usize> = (0..network.modules.len())
        .filter(|module| activation.executability(*module) > 0.0)
        .collect();
    ranked.sort_by(|a, b| activation.rank(*a, *b));
    let describe = |module: usize| {
        let mark = if activation.chosen().contains(&module) { "*" } else { "" };
        format!("{mark}{} {:.3}", network.modules[module].name, activation.utility(module))
    };
    let modules = ranked.into_iter().map(describe).collect::<Vec<_>>().join(", ");
    let at_work = goals.iter().filter(|goal| goal.status == Status::Active && !goal.suspended);
    let goals = at_work.map(|goal| goal.name.as_str()).collect::<Vec<_>>().join(", ");
    tracing::trace!(target: TRACE_TARGET, cycle = world.cycle, unum = world.identity.unum, goals, "{modules}");
}

fn write_commands(world: &World, actions: Actions, commands: &mut Vec<Command>) {
    if !actions.dictated.is_empty() {
        return commands.extend(actions.dictated);
    }
    // A turn by nothing shows the server, and its log, that the player has not missed the cycle.
    commands.push(Command::Body(rounded(actions.body.unwrap_or(BodyCommand::Turn(Angle::ZERO)))));
    commands.extend(actions.neck.filter(|neck| neck.abs() > Angle::ZERO).map(Command::TurnNeck));
    commands.extend(
        actions.view.filter(|view| *view != world.me.sensed.view_width).map(Command::ChangeView),
    );
    commands.extend(actions.attention.map(|attention| match attention {
        Some(unum) => Command::AttentionTo { team: TeamRef::Ours, unum },
        None => Command::AttentionOff,
    }));
    let may_speak = world.rules.server.say_msg_size >= REPORT_LENGTH as i32;
    commands.extend(actions.say.filter(|_| may_speak).map(|report| Command::Say(report.encode())));
    commands.extend(actions.arm.filter(|_| world.me.sensed.arm.cycles_until_movable == 0).map(
        |place| {
            let way = place - world.me.position;
            let direction =
                Angle::degrees(world.me.face().to(way.direction()).to_degrees().round());
            Command::PointTo { distance: way.length().round().max(1.0), direction }
        },
    ));
}

/// A command that prints short, and holds no number that the server could not read.
fn rounded(command: BodyCommand) -> BodyCommand {
    let number = |value: f64| {
        if value.is_finite() { libm::rint(value * COMMAND_GRID) / COMMAND_GRID + 0.0 } else { 0.0 }
    };
    let angle = |angle: Angle| Angle::degrees(number(angle.to_degrees()));
    let stride =
        |stride: Stride| Stride { power: number(stride.power), direction: angle(stride.direction) };
    match command {
        BodyCommand::Dash(both) => BodyCommand::Dash(stride(both)),
        BodyCommand::DashLegs { left, right } => {
            BodyCommand::DashLegs { left: left.map(stride), right: right.map(stride) }
        }
        BodyCommand::Turn(moment) => BodyCommand::Turn(angle(moment)),
        BodyCommand::Kick { power, direction } => {
            BodyCommand::Kick { power: number(power), direction: angle(direction) }
        }
        BodyCommand::Tackle { direction, foul } => {
            BodyCommand::Tackle { direction: angle(direction), foul }
        }
        BodyCommand::Catch(direction) => BodyCommand::Catch(angle(direction)),
        BodyCommand::Move(place) => BodyCommand::Move(Point::new(number(place.x), number(place.y))),
    }
}
