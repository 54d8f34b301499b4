//! All that the episodes of one environment have in common.

use reasm_player::policy::{ActionKind, BODY_COMMANDS, COMMAND_FIELDS, ObservationKind, SKILLS};
use reasm_sim::{PlayerId, Rules};

use super::{Task, state};
use crate::{Lineup, Seat};

/// What the caller's seats observe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Only what the player could know.
    Own(ObservationKind),
    /// The truth.
    State,
}

pub struct Setup {
    pub(super) task: Task,
    pub(super) lineups: [Lineup; 2],
    pub(super) rules: Rules,
    pub(super) seats: Vec<PlayerId>,
    pub(super) sight: Sight,
    pub(super) actions: ActionKind,
    pub observation_names: Vec<String>,
    /// The fields of an action of commands, or else the choices.
    pub action_names: Vec<String>,
    /// What each flag of a mask stands for.
    pub mask_names: Vec<String>,
}

impl Setup {
    /// `seats` are the players whom the caller moves. The lineups play the others.
    pub fn new(
        task: Task,
        mut lineups: [Lineup; 2],
        rules: Rules,
        seats: Vec<PlayerId>,
        (sight, actions): (Sight, ActionKind),
    ) -> anyhow::Result<Self> {
        rules.check()?;
        if matches!(task, Task::Match) {
            rules.check_ends()?;
        }
        anyhow::ensure!(!seats.is_empty(), "the caller has no seat");
        let players = task.players();
        let needs_no_belief = (sight, actions) == (Sight::State, ActionKind::Commands);
        for (place, id) in seats.iter().enumerate() {
            anyhow::ensure!(!seats[..place].contains(id), "seat {id} is named twice");
            anyhow::ensure!(
                players.contains(id),
                "seat {id} is not in this task, whose seats are {}",
                Vec::from_iter(players.iter().map(PlayerId::to_string)).join(", ")
            );
            lineups[id.side().index()].seats[usize::from(id.unum()) - 1] =
                if needs_no_belief { Seat::Senseless } else { Seat::Guided };
        }
        for lineup in &mut lineups {
            lineup.coach &= lineup.seats.iter().any(|seat| *seat != Seat::Senseless);
        }
        let names_of = |id: &PlayerId| -> Vec<String> {
            let playbook = &lineups[id.side().index()].playbook;
            match actions {
                ActionKind::Commands => COMMAND_FIELDS.map(String::from).into(),
                ActionKind::Skills => SKILLS.iter().map(|(name, _)| name.clone()).collect(),
                ActionKind::Modules => playbook
                    .body_modules()
                    .map(|it| playbook.network.modules[it].name.clone())
                    .collect(),
            }
        };
        let action_names = names_of(&seats[0]);
        if let Some(id) =
            seats.iter().find(|id| action_names.is_empty() || names_of(id) != action_names)
        {
            anyhow::bail!(
                "the team of seat {id} has no modules for the body, or others than the first seat's"
            );
        }
        let masked =
            if actions == ActionKind::Commands { BODY_COMMANDS } else { action_names.len() };
        let observation_names = match sight {
            Sight::Own(kind) => kind.names().to_vec(),
            Sight::State => state::names(true),
        };
        let mask_names = action_names[..masked].to_vec();
        Ok(Self {
            task,
            lineups,
            rules,
            seats,
            sight,
            actions,
            observation_names,
            action_names,
            mask_names,
        })
    }

    pub fn seats(&self) -> &[PlayerId] {
        &self.seats
    }

    /// The names of the numbers of [`Episode::state`](super::Episode::state).
    pub fn state_names() -> Vec<String> {
        state::names(false)
    }

    /// The numbers in one seat's action.
    pub fn action_size(&self) -> usize {
        if self.actions == ActionKind::Commands { COMMAND_FIELDS.len() } else { 1 }
    }

    /// Refuses one game's actions, naming the seat, if any is no action.
    pub(super) fn check(&self, actions: &[f32]) -> anyhow::Result<()> {
        let (is_choice, choices) = (self.actions != ActionKind::Commands, self.action_names.len());
        let is_sound = |it: &f32| {
            if is_choice {
                (0.0..choices as f32).contains(it) && it.fract() == 0.0
            } else {
                it.is_finite()
            }
        };
        // The first pass has no early exit, so that it runs in vector instructions.
        if actions.iter().fold(true, |all, it| all & is_sound(it)) {
            return Ok(());
        }
        let place = actions.iter().position(|it| !is_sound(it)).unwrap_or_default();
        let (id, value) = (self.seats[place / self.action_size()], actions[place]);
        anyhow::ensure!(
            !is_choice,
            "seat {id}: the action {value} is no whole number from 0 to {}",
            choices - 1
        );
        anyhow::bail!(
            "seat {id}: the action's `{}` is {value}",
            COMMAND_FIELDS[place % COMMAND_FIELDS.len()]
        )
    }
}
