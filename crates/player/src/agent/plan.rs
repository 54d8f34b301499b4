//! The goals that a player pursues: those of the modules chosen, or of a controller's orders.

use crate::policy::ActionKind;
use reasm_mind::goal_tree::{Agenda, Status};
use reasm_mind::network::{Activation, Module, Network, Vocabulary};
use reasm_mind::possession::Possession;

use super::Refusal;
use crate::behaviors::{AWAIT_ORDERS, GoalContext, GoalMessage, Order, Task};
use crate::skills::{BODY, RESOURCES};

/// For each resource, room for so many goals is made at the start, so that a cycle allocates nothing.
const USUAL_GOALS: [usize; RESOURCES.len()] = [12, 2, 2, 2];
/// The most orders that wait at a time.
const MAX_ORDERS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Job {
    Behavior(usize),
    /// By its number in the queue.
    Order(u64),
    AwaitOrders,
}

/// One goal of a player's trees.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct GoalLine {
    pub resource: &'static str,
    pub name: String,
    /// 0 for a root.
    pub depth: u8,
    pub status: Status,
    /// Whether it waits for the end of an interruption.
    pub suspended: bool,
}

/// An agenda for each resource.
#[derive(Clone, Debug)]
pub struct Plans {
    agendas: [Agenda<Job, Task>; RESOURCES.len()],
    pub possession: Possession<Order>,
    /// The module that had the body in the last cycle, in place of a script that did not act.
    pub stand_in: Option<usize>,
}

impl Default for Plans {
    fn default() -> Self {
        let agendas = USUAL_GOALS.map(Agenda::with_room);
        Self { agendas, possession: Possession::default(), stand_in: None }
    }
}

impl Plans {
    pub fn queue(
        &mut self,
        order: &Order,
        vocabulary: &Vocabulary,
        own: u8,
    ) -> Result<(), Refusal> {
        order.task(vocabulary, own).map_err(Refusal)?;
        if self.possession.orders().len() == MAX_ORDERS {
            return Err(Refusal(format!("{MAX_ORDERS} orders wait already")));
        }
        self.possession.queue(order.clone());
        Ok(())
    }

    pub fn obeys(&self) -> bool {
        matches!(self.agendas[BODY].jobs()[0], Some(Job::Order(_) | Job::AwaitOrders))
    }

    pub fn forget_goals(&mut self) {
        (self.agendas, self.stand_in) = (USUAL_GOALS.map(Agenda::with_room), None);
    }

    pub fn outline(&self) -> Vec<GoalLine> {
        let lines = RESOURCES.into_iter().zip(&self.agendas).flat_map(|(resource, agenda)| {
            agenda.outline().map(move |(line, suspended)| GoalLine {
                resource,
                name: line.goal.label(),
                depth: line.depth,
                status: line.status,
                suspended,
            })
        });
        lines.collect()
    }

    pub fn send(&mut self, resource: usize, event: &GoalMessage, context: &mut GoalContext) {
        self.agendas[resource].send(context, event);
    }

    /// The behaviors that the body is at work on, or has suspended.
    pub fn under_way(&self) -> [Option<usize>; 2] {
        self.agendas[BODY].jobs().map(|job| match job? {
            Job::Behavior(behavior) => Some(behavior),
            _ => None,
        })
    }

    /// Works for a cycle with one resource. Orders come before its module, unless that interrupts.
    /// `instead` is a module that a caller has chosen in place of the network.
    pub fn run(
        &mut self,
        resource: usize,
        network: &Network,
        activation: &Activation,
        instead: Option<usize>,
        context: &mut GoalContext,
    ) {
        let serves =
            |module: &usize| network.modules[*module].uses.trailing_zeros() as usize == resource;
        self.stand_in.take_if(|_| resource == BODY);
        let mut module = match instead {
            Some(module) => Some(module).filter(|&it| activation.executability(it) > 0.0),
            None => activation.chosen().iter().copied().find(serves),
        };
        let policy = module.and_then(|it| context.catalog.policy(network.modules[it].behavior));
        if let Some(policy) = policy.filter(|it| it.actions == Some(ActionKind::Modules)) {
            let offered = Vec::from_iter(context.catalog.body_modules(network));
            let can_run = |place: usize| activation.executability(offered[place]) > 0.0;
            module = policy.choose(context.actor.situation, can_run).map(|place| offered[place]);
        }
        let chosen = module.map(|module| &network.modules[module]);
        let (interruption, plain) =
            (chosen.filter(|it| it.interrupts), chosen.filter(|it| !it.interrupts));
        if interruption.is_some_and(|module| self.pursue(resource, module, context))
            || self.obey(resource, context)
            || plain.is_some_and(|module| self.pursue(resource, module, context))
        {
            return;
        }
        if chosen.is_none() {
            self.agendas[resource].clear(context);
        }
        // A script's goal or a set play that has not acted must not cost the cycle, so the next best module has it.
        while let Some(failed) =
            module.filter(|it| context.catalog.may_decline(network.modules[*it].behavior))
        {
            let executable =
                (0..network.modules.len()).filter(|it| activation.executability(*it) > 0.0);
            let rank = |a: &usize, b: &usize| activation.rank(*a, *b);
            module = executable.filter(serves).filter(|it| rank(it, &failed).is_gt()).min_by(rank);
            if module.is_some_and(|module| self.pursue(resource, &network.modules[module], context))
            {
                self.stand_in = module.filter(|_| resource == BODY).or(self.stand_in);
                return;
            }
        }
    }

    /// Returns whether the module's behavior has acted.
    fn pursue(&mut self, resource: usize, module: &Module, context: &mut GoalContext) -> bool {
        let agenda = &mut self.agendas[resource];
        let Module { behavior, interrupts, .. } = *module;
        let (job, catalog) = (Job::Behavior(behavior), context.catalog);
        let work = |agenda: &mut Agenda<Job, Task>, context: &mut GoalContext| {
            agenda.work(job, interrupts, || catalog.task(behavior), context) == Status::Active
        };
        let script_goal = catalog.script_goal(behavior);
        if script_goal.is_some_and(|goal| context.scripts.is_resting(goal)) {
            return false;
        }
        // A behavior that has just come to its end without acting starts again.
        if agenda.holds(job) && work(agenda, context) {
            return true;
        }
        let notice = interrupts.then_some(&GoalMessage::Interrupted);
        // If a script declines, the goal that stands in for it keeps its plan.
        if catalog.may_decline(behavior) {
            return agenda.try_out(job, notice, catalog.task(behavior), context) == Status::Active;
        }
        notice.inspect(|notice| agenda.send(context, notice));
        work(agenda, context)
    }

    /// Returns whether the controller has the resource in this cycle.
    fn obey(&mut self, resource: usize, context: &mut GoalContext) -> bool {
        let agenda = &mut self.agendas[resource];
        let unum = context.actor.situation.world.identity.unum;
        let mut work = |job, task, context: &mut GoalContext| {
            agenda.work(job, false, || task, context) == Status::Active
        };
        while let Some((number, order)) = self.possession.current() {
            // A reload may have taken away the behavior that an order names.
            if let Ok(task) = order.task(&context.catalog.vocabulary, unum) {
                if context.catalog.resource_of(&task) != resource {
                    break;
                }
                if work(Job::Order(number), task, context) {
                    return true;
                }
            }
            self.possession.finish();
        }
        resource == BODY
            && self.possession.is_possessed()
            && work(Job::AwaitOrders, AWAIT_ORDERS, context)
    }
}
