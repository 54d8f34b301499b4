//! What a module of the network can name. Each behavior is a goal for the tree.

mod actor;
mod catalog;
mod extended;
mod goal;
mod goalkeeping;
mod idle;
mod keepaway;
mod label;
mod learnt;
pub mod memory;
mod moving;
mod offering;
mod on_ball;
mod order;
mod part;
mod plain;
mod route;
mod scripted;
mod set_piece;
mod table;
mod task;

pub use actor::Actor;
use actor::stand_ready;
pub use catalog::{Catalog, kept_name};
pub use goal::{GoalContext, GoalMessage};
pub use idle::Idler;
pub use memory::Memory;
use on_ball::KickChoice;
pub use order::{AWAIT_ORDERS, Order, on_the_ground};
use route::go_to;
pub use route::{Hurdle, Route};
pub use scripted::{Plan, ScriptGoals, Step};
use table::BEHAVIORS;
use task::Delivery;
pub use task::{ScriptGoal, Task};
