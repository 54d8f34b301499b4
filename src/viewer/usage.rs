//! Which modules ran, for whom, where and when, and what followed; and what kept the others from running.

use reasm_rules::protocol::{Cycle, TEAM_SIZE, Unum};
use serde::Serialize;

use super::course::Course;
use super::minds::{Starter, Story};

const PERIODS: usize = 6;

/// One team's, over any number of players and matches.
#[derive(Default, Serialize)]
pub struct Usage {
    pub modules: Vec<ModuleUse>,
    /// These are not counted.
    pub steps_after_reload: u32,
}

#[derive(Default, Serialize)]
pub struct ModuleUse {
    pub name: String,
    pub steps: u32,
    /// A run is some steps in a row.
    pub runs: u32,
    pub steps_by_player: [u32; TEAM_SIZE],
    pub steps_by_sixth: [u32; PERIODS],
    /// The sums of x and of |y| over its steps.
    pub summed_place: [f64; 2],
    /// The runs that a game log shows, and sums over them.
    pub runs_followed: u32,
    pub then_ball_ours: u32,
    pub then_ball_gain_m: f64,
    pub then_goal_for: u32,
    pub then_goal_against: u32,
    /// How often each precondition was the first that was false, in the order of the file.
    pub stopped_by: Vec<(String, u32)>,
    /// How often each other module ran when this one could have.
    pub outranked_by: Vec<(String, u32)>,
}

/// One run of a module, in its team's frame.
#[derive(Serialize)]
pub struct Run {
    unum: Unum,
    cycle: Cycle,
    steps: usize,
    place: [f32; 2],
}

fn count(counts: &mut Vec<(String, u32)>, name: String, more: u32) {
    match counts.iter_mut().find(|(own, _)| *own == name) {
        Some((_, count)) => *count += more,
        None => counts.push((name, more)),
    }
}

impl Usage {
    pub fn add(&mut self, player: &Starter, story: &Story, course: &Course) {
        let (network, side) = (&player.team.playbook.network, player.id.side());
        let steps = Vec::from_iter(story.shown().map(|(_, step)| step));
        let cycles = steps.last().map_or(0, |step| step.cycle as usize) + 1;
        self.steps_after_reload +=
            steps.iter().filter(|it| it.ran.is_none() && it.winner.is_some()).count() as u32;
        for (index, module) in network.modules.iter().enumerate() {
            let own = self.named(&module.name);
            for (first, length) in runs_in(story, index) {
                own.runs += 1;
                for step in &steps[first..][..length] {
                    own.steps += 1;
                    own.steps_by_player[usize::from(player.id.unum()) - 1] += 1;
                    own.steps_by_sixth
                        [(step.cycle as usize * PERIODS / cycles).min(PERIODS - 1)] += 1;
                    own.summed_place[0] += f64::from(step.place[0]);
                    own.summed_place[1] += f64::from(step.place[1].abs());
                }
                if let Some(then) = course.after(steps[first].cycle, steps[first].score, side) {
                    own.runs_followed += 1;
                    own.then_ball_ours += u32::from(then.ball_ours);
                    own.then_ball_gain_m += then.ball_gain_m;
                    own.then_goal_for += u32::from(then.goal_for);
                    own.then_goal_against += u32::from(then.goal_against);
                }
            }
            let stopped = story.hindrances.stopped.get(index).into_iter().flatten();
            for (literal, times) in module.preconditions.iter().zip(stopped) {
                count(&mut own.stopped_by, network.spell(*literal), *times);
            }
            for ([_, rival], times) in story.hindrances.outranked.range([index, 0]..[index + 1, 0])
            {
                count(&mut own.outranked_by, network.modules[*rival].name.clone(), *times);
            }
        }
    }

    fn named(&mut self, name: &str) -> &mut ModuleUse {
        let place =
            self.modules.iter().position(|module| module.name == name).unwrap_or_else(|| {
                self.modules.push(ModuleUse { name: name.into(), ..ModuleUse::default() });
                self.modules.len() - 1
            });
        &mut self.modules[place]
    }
}

impl ModuleUse {
    /// What kept it from running, in words.
    pub fn excuse(&self) -> String {
        let most = |counts: &[(String, u32)]| {
            counts.iter().filter(|it| it.1 > 0).max_by_key(|it| it.1).cloned()
        };
        let (often, last) = (most(&self.stopped_by), self.stopped_by.iter().rfind(|it| it.1 > 0));
        let mut parts = Vec::from_iter(
            often
                .iter()
                .map(|(name, times)| format!("{name} stopped it most often, {times} times")),
        );
        match (most(&self.outranked_by), last) {
            (Some((rival, _)), _) => {
                let times: u32 = self.outranked_by.iter().map(|it| it.1).sum();
                parts.push(format!("it could run {times} times, and lost most often to {rival}"));
            }
            (None, Some(last)) if Some(last) != often.as_ref() => {
                parts.push(format!(
                    "it never got past {}, which stopped it {} times",
                    last.0, last.1
                ));
            }
            _ => {}
        }
        parts.join("; ")
    }
}

impl Run {
    /// A player's runs of the module of this name.
    pub fn all(player: &Starter, story: &Story, name: &str) -> Vec<Self> {
        let steps = Vec::from_iter(story.shown().map(|(_, step)| step));
        let module = player.team.playbook.network.modules.iter().position(|it| it.name == name);
        let runs = module.into_iter().flat_map(|module| runs_in(story, module));
        runs.map(|(first, length)| Self {
            unum: player.id.unum(),
            cycle: steps[first].cycle,
            steps: length,
            place: steps[first].place,
        })
        .collect()
    }
}

/// Each run's first step among those that are shown, and its length.
fn runs_in(story: &Story, module: usize) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (place, (_, step)) in story.shown().enumerate() {
        if step.ran.iter().flatten().any(|ran| *ran as usize == module) {
            match runs.last_mut() {
                Some((first, length)) if *first + *length == place => *length += 1,
                _ => runs.push((place, 1)),
            }
        }
    }
    runs
}
