//! What steering and Look-At do for a team: it plays itself with one of them changed.

use reasm_base::files::FileError;
use reasm_player::Job;

use super::crowd::variants;
use super::tally::{BALLS_LOST, COLLISIONS, CONDUCT, GOALS};
use super::{Findings, Ranking, Row, Setting};
use crate::team::{Kind, Team};

/// The team with one key of its file set, at each of these paths.
fn changed<'k>(
    team: &Team,
    paths: impl IntoIterator<Item = impl AsRef<[&'k str]>>,
    value: impl Into<toml_edit::Value> + Copy,
) -> Result<Team, FileError> {
    paths
        .into_iter()
        .try_fold(team.clone(), |team, path| team.with_value(Kind::Team, path.as_ref(), value))
}

fn in_every_job(key: &'static str) -> [[&'static str; 3]; Job::NAMES.len()] {
    Job::NAMES.map(|job| ["steering", job, key])
}

pub fn without_steering(setting: &Setting) -> anyhow::Result<Findings> {
    let mut team = setting.team_or_default()?;
    let unsteered = changed(&team, in_every_job("enabled"), false)?;
    // A team that does not steer is compared with one that does in the two jobs that it suits best.
    if team.playbook.steering == unsteered.playbook.steering {
        team = changed(
            &team,
            [Job::GetFree, Job::Dribble].map(|job| ["steering", job.name(), "enabled"]),
            true,
        )?;
    }
    Ok(setting.compare([&unsteered, &team], &CONDUCT)?.into())
}

pub fn without_look_at(setting: &Setting) -> anyhow::Result<Findings> {
    let team = setting.team_or_default()?;
    let looks = team.playbook.habits.look_ats().map(|it| ["idle", "behavior", it, "probability"]);
    Ok(setting.compare([&changed(&team, looks, 0.0)?, &team], &CONDUCT)?.into())
}

/// Each aggregation plays the same team without steering, on the same seeds.
pub fn aggregations(setting: &Setting) -> anyhow::Result<Findings> {
    let team = setting.team_or_default()?;
    let unsteered = changed(&team, in_every_job("enabled"), false)?;
    let steered = changed(&team, in_every_job("enabled"), true)?;
    let (measures, mut rows) = ([GOALS, BALLS_LOST, COLLISIONS], Vec::new());
    for (name, key) in variants() {
        let variant = changed(&steered, in_every_job(key), name)?;
        let own = setting.compare([&unsteered, &variant], &measures)?;
        rows.extend(own.into_iter().map(|row| Row { variant: Some(name), ..row }));
    }
    rows.sort_by_key(|row| measures.iter().position(|measure| measure.0 == row.measure));
    let goals = rows.iter().filter(|row| row.measure == GOALS.0);
    let ranking = Ranking::by(goals.filter_map(|row| Some((row.variant?, row.b - row.a))), None);
    Ok(Findings { ranking: Some(ranking), ..rows.into() })
}
