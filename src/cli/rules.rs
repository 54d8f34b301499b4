//! The flags that change the rules of a simulated match.

use std::collections::BTreeSet;
use std::path::PathBuf;

use reasm_base::files::Source;
use reasm_rules::logs::RcgVersion;
use reasm_sim::Rules;

use super::UsageError;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct RuleArgs {
    /// Read rules from a server.conf or player.conf; may be repeated
    #[arg(long, value_name = "FILE")]
    pub conf: Vec<PathBuf>,
    /// Set a rule by the server's name, such as server::use_offside=false; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
}

impl RuleArgs {
    /// Applies the files and then the settings, and refuses what the simulator cannot honour.
    pub fn apply_to(&self, rules: Rules) -> anyhow::Result<Rules> {
        let (rules, _) = self.read(rules)?;
        rules.check().map_err(|error| UsageError(error.to_string()))?;
        Ok(rules)
    }

    /// Applies the files and then the settings, for a server that may honour more. Also gives the
    /// full names of the rules that they set.
    pub fn read(&self, mut rules: Rules) -> anyhow::Result<(Rules, BTreeSet<String>)> {
        let mut said = BTreeSet::new();
        for path in &self.conf {
            said.extend(rules.read_conf(&Source::read(path)?)?);
        }
        for setting in &self.set {
            let name = rules.set(setting);
            said.extend(name.map_err(|error| UsageError(format!("--set {setting}: {error}")))?);
        }
        RcgVersion::to_write(&rules.server).map_err(|error| UsageError(error.to_string()))?;
        Ok((rules, said))
    }
}
