//! From the names that a caller types to the setup of an environment.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use pyo3::prelude::*;
use reasm::python::{Kind, Team};
use reasm_arena::learning::{Setup, Sight, Task};
use reasm_arena::scenario::Scenario;
use reasm_base::files::{find_name, suggestion};
use reasm_player::policy::{ActionKind, ObservationKind};
use reasm_rules::protocol::Side;
use reasm_sim::PlayerId;

use crate::errors::raised;

const TASKS: [&str; 3] = ["keepaway", "half_field", "match"];

#[pyclass(frozen, module = "_reasm._native")]
pub struct Setting {
    pub setup: Arc<Setup>,
    pub teams: [Team; 2],
}

fn choice<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> anyhow::Result<T> {
    let names = || choices.iter().map(|(name, _)| name);
    let place = find_name(name, names());
    Ok(choices[place
        .with_context(|| format!("unknown {what} `{name}`; {}", suggestion(name, names())))?]
    .1)
}

/// The task, and the teams that play it unless the caller names others.
fn task_of(name: &str, players: Option<[usize; 2]>) -> anyhow::Result<(Task, [&'static str; 2])> {
    let task = match (find_name(name, TASKS), players) {
        (Some(0), _) => {
            let [keepers, takers] = players.unwrap_or([3, 2]);
            return Ok((Task::keepaway(keepers, takers)?, ["keepers", "takers"]));
        }
        (Some(1), _) => {
            let [attackers, defenders] = players.unwrap_or([1, 1]);
            Task::half_field(attackers, defenders)?
        }
        (_, Some(_)) => bail!("`players` is for keepaway and half_field, and not for `{name}`"),
        (Some(_), None) => Task::Match,
        (None, None) => {
            let shipped = Kind::Scenario.shipped().iter().map(|(name, _)| *name);
            let known = Vec::from_iter(TASKS.into_iter().chain(shipped));
            if !Path::new(name).exists() && find_name(name, &known).is_none() {
                bail!("`{name}` is no task and no scenario file; {}", suggestion(name, known));
            }
            Task::Scenario(Scenario::parse(&Kind::Scenario.find(Path::new(name))?.0)?.into())
        }
    };
    Ok((task, ["default"; 2]))
}

fn seats_of(task: &Task, names: &[String]) -> anyhow::Result<Vec<PlayerId>> {
    let mut seats = Vec::new();
    for name in names {
        let mut players = task.players();
        players.sort();
        let left = players.iter().filter(|id| id.side() == Side::Left);
        match name.to_ascii_lowercase().as_str() {
            "all" => seats.extend(players),
            "left" => seats.extend(left),
            "right" => seats.extend(players.iter().filter(|id| id.side() == Side::Right)),
            "last" => seats.extend(left.max()),
            shirt => seats.push(PlayerId::all().find(|id| id.to_string() == shirt).with_context(|| {
                format!("unknown seat `{name}`; expected `left`, `right`, `all` or a name such as `l9`")
            })?),
        }
    }
    Ok(seats)
}

#[pymethods]
impl Setting {
    #[new]
    fn new(
        task: &str,
        players: Option<[usize; 2]>,
        seats: Vec<String>,
        kinds: [String; 2],
        teams: [Option<String>; 2],
        settings: Vec<String>,
    ) -> PyResult<Self> {
        let build = || {
            let (task, usual) = task_of(task, players)?;
            let own = ObservationKind::NAMED.map(|(name, kind)| (name, Sight::Own(kind)));
            let sight = choice(
                "observations",
                &kinds[0],
                &[&own[..], &[("state", Sight::State)]].concat(),
            )?;
            let actions = choice("actions", &kinds[1], &ActionKind::NAMED)?;
            let load = |side: usize| Team::load(teams[side].as_deref().unwrap_or(usual[side]));
            let (teams, mut rules) = ([load(0)?, load(1)?], task.rules());
            for setting in &settings {
                rules.set(setting).with_context(|| format!("the rule {setting}"))?;
            }
            let (seats, lineups) = (seats_of(&task, &seats)?, teams.each_ref().map(Team::lineup));
            let setup = Setup::new(task, lineups, rules, seats, (sight, actions))?.into();
            anyhow::Ok(Self { setup, teams })
        };
        build().map_err(raised)
    }

    #[getter]
    fn seats(&self) -> Vec<(String, usize)> {
        self.setup.seats().iter().map(|id| (id.to_string(), id.index())).collect()
    }

    /// Those of an observation, an action, a mask and the state.
    #[getter]
    fn names(&self) -> [Vec<String>; 4] {
        let Setup { observation_names, action_names, mask_names, .. } = &*self.setup;
        [observation_names.clone(), action_names.clone(), mask_names.clone(), Setup::state_names()]
    }

    /// Plays an episode again from its seed and its actions, and writes its `.rcg` and `.rcl`.
    fn write_log(
        &self,
        py: Python,
        seed: u64,
        actions: Vec<f32>,
        paths: [std::path::PathBuf; 2],
        force: bool,
    ) -> PyResult<()> {
        let write = || {
            reasm::python::write_episode(
                &self.setup,
                self.teams.each_ref(),
                seed,
                &actions,
                paths,
                force,
            )
        };
        py.detach(write).map_err(raised)
    }
}
