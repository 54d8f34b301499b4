//! `stats --modules`: what each team's modules did over some matches.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use reasm_base::files::FileError;
use serde::Serialize;

use super::study::{cells, columns};
use crate::viewer::{Course, Minds, ModuleUse, Request, Sources, Usage};

/// So many of the players for whom a module ran most are named.
const PLAYERS_NAMED: usize = 3;

/// By the teams' names.
#[derive(Default, Serialize)]
pub struct ModuleReport(BTreeMap<String, Usage>);

impl ModuleReport {
    /// Replays the players of a match, or those of one team.
    pub fn add(&mut self, log: &Path, team: Option<&str>) -> anyhow::Result<()> {
        let mut sources =
            Sources::find(&Request { file: log, recordings: &[], teams: [None, None] })?;
        sources.origins.retain(|origin| team.is_none_or(|name| *origin.players[0].name == *name));
        if sources.origins.is_empty() {
            let help = sources
                .notes
                .pop()
                .unwrap_or("keep its players' minds with `match --record`".into());
            return Err(FileError::new(log.display(), "has no recordings beside it")
                .with_help(help)
                .into());
        }
        let minds = Minds::open(sources.origins)?;
        minds.prepare();
        let course = Course::read(sources.log.as_deref())?;
        for player in minds.players().into_iter().rev() {
            let story = minds.story(player.id)?;
            if let Some(trouble) = &story.trouble {
                tracing::warn!(
                    "{}: the mind of {} {} ends early: {trouble}",
                    log.display(),
                    player.name,
                    player.id.unum()
                );
            }
            self.0.entry(player.name.to_string()).or_default().add(player, &story, &course);
        }
        Ok(())
    }
}

impl fmt::Display for ModuleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (team, usage) in &self.0 {
            let (ran, idle): (Vec<_>, Vec<_>) = usage.modules.iter().partition(|it| it.steps > 0);
            let head = [
                "module",
                "most for",
                "steps",
                "runs",
                "x",
                "|y|",
                "by sixths of the match, %",
                "ball ours",
                "ball on",
                "goal for",
                "against",
            ];
            let lines = Vec::from_iter([cells(head)].into_iter().chain(ran.into_iter().map(line)));
            write!(f, "\nThe modules of {team}\n{}", columns(&lines, 2))?;
            for module in idle {
                writeln!(f, "{} never ran: {}", module.name, module.excuse())?;
            }
            if usage.steps_after_reload > 0 {
                writeln!(f, "{} steps after a reload are not counted.", usage.steps_after_reload)?;
            }
        }
        Ok(())
    }
}

fn line(module: &ModuleUse) -> Vec<String> {
    let mut players =
        Vec::from_iter((1..).zip(module.steps_by_player).filter(|(_, steps)| *steps > 0));
    players.sort_by_key(|(_, steps)| std::cmp::Reverse(*steps));
    let players =
        Vec::from_iter(players.iter().take(PLAYERS_NAMED).map(|(unum, _)| u8::to_string(unum)));
    let percent = |count: u32, of: u32| format!("{:.0}", 100.0 * f64::from(count) / f64::from(of));
    let of_runs = |count| percent(count, module.runs_followed) + "%";
    let [x, y] = module.summed_place.map(|sum| format!("{:.0}", sum / f64::from(module.steps)));
    vec![
        module.name.clone(),
        players.join(" "),
        module.steps.to_string(),
        module.runs.to_string(),
        x,
        y,
        module.steps_by_sixth.map(|steps| format!("{:>3}", percent(steps, module.steps))).join(" "),
        of_runs(module.then_ball_ours),
        format!("{:+.1} m", module.then_ball_gain_m / f64::from(module.runs_followed)),
        of_runs(module.then_goal_for),
        of_runs(module.then_goal_against),
    ]
}
