//! Arbitration by evaluators against the network, on the same skills.

use super::{Row, Setting, tally};
use crate::team::{Kind, Team, shipped};

/// A team's evaluators, or else the shipped ones, meet its network. Neither side has personalities,
/// as those name the goals of one brain only.
pub fn rows(setting: &Setting) -> anyhow::Result<Vec<Row>> {
    let team = setting.team_or_default()?;
    let mut files = team.files.clone();
    let mut file: toml::Table = team.source(Kind::Team).text.parse()?;
    file.retain(|key, _| !key.eq_ignore_ascii_case("personalities"));
    file.insert("personalities".into(), toml::Table::new().into());
    files.insert(Kind::Team.name().into(), file.to_string());
    let evaluators = files.remove(Kind::Evaluators.name());
    let shipped = || Some(Kind::Evaluators.shipped_file(shipped::DEFAULT)?.text);
    let evaluators = evaluators.or_else(shipped).expect("the default evaluators are compiled in");
    let network = Team::from_files(&files)?;
    file.retain(|key, _| !key.eq_ignore_ascii_case("parameters"));
    files.insert(Kind::Team.name().into(), file.to_string());
    files.insert(Kind::Evaluators.name().into(), evaluators);
    setting.compare([&Team::from_files(&files)?, &network], &tally::PAPERS)
}
