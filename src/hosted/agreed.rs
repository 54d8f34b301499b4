//! The rules that a server is told, and the check that it plays by them.

use std::collections::BTreeSet;

use reasm_rules::protocol::{Message, ParameterValue};
use reasm_sim::Rules;

/// The server prints its parameters to six digits.
const SAME_SHARE: f64 = 1e-5;

/// What every game needs of the server. It never kicks off with a player missing, and it ends
/// soon after the final whistle.
pub const FIXED: [(&str, &str); 5] = [
    ("auto_mode", "true"),
    ("connect_wait", "2000000000"),
    ("game_over_wait", "10"),
    ("game_logging", "true"),
    ("text_logging", "true"),
];

/// Whether the series sets this `server::` parameter itself, or depends on its default.
pub fn is_managed(name: &str) -> bool {
    let others =
        ["port", "coach_port", "olcoach_port", "synch_mode", "team_l_start", "team_r_start"];
    FIXED.iter().any(|&(fixed, _)| fixed == name)
        || others.contains(&name)
        || (name != "game_log_version"
            && (name.starts_with("game_log_") || name.starts_with("text_log_")))
}

/// Rules for an outside server.
#[derive(Clone, Debug)]
pub struct Agreed {
    pub rules: Rules,
    /// The names that the user gave. They are passed on even at version 19's default, since an
    /// older server has other defaults.
    pub said: BTreeSet<String>,
}

impl Agreed {
    /// Each rule that the server is told, with a name such as `server::ball_decay`.
    pub fn told(&self) -> impl Iterator<Item = (String, ParameterValue<'_>)> {
        let changed: BTreeSet<_> = self.rules.changes().map(|(name, _)| name).collect();
        self.rules.entries().filter(move |(name, _)| {
            (self.said.contains(name) || changed.contains(name))
                && !name.strip_prefix("server::").is_some_and(is_managed)
        })
    }

    pub fn arguments(&self) -> impl Iterator<Item = String> {
        self.told().map(|(name, value)| match value {
            ParameterValue::Switch(on) => format!("{name}={on}"),
            value => format!("{name}={value}"),
        })
    }

    /// Compares what the server was told with its `server_param` and `player_param` messages.
    pub fn check(&self, reported: &Reported) -> Result<(), String> {
        let values: Vec<_> = reported.rules.entries().collect();
        for (name, told) in self.told() {
            let value = values.iter().find(|(other, _)| *other == name).map(|(_, value)| *value);
            match (told, value.filter(|_| reported.names.contains(&name))) {
                (ParameterValue::Real(a), Some(ParameterValue::Real(b)))
                    if (a - b).abs() <= SAME_SHARE * a.abs() => {}
                // Texts are paths and names, which the server expands.
                (ParameterValue::Text(_), _) => {}
                (_, Some(value)) if value == told => {}
                // With a seed below 0 the server draws one, and reports that.
                _ if name == "player::random_seed" && self.rules.player.random_seed < 0 => {}
                (_, Some(value)) => {
                    return Err(format!("was told {name}={told}, and plays with {value}"));
                }
                (_, None) => return Err(format!("was told {name}={told}, and has no such rule")),
            }
        }
        Ok(())
    }
}

/// The rules as a server has reported them.
#[derive(Default)]
pub struct Reported {
    pub rules: Rules,
    /// The names that its messages held. An older server knows fewer.
    pub names: BTreeSet<String>,
}

impl Reported {
    /// Takes note of a message, if it is about the rules.
    pub fn hear(&mut self, text: &str) {
        let table = match text.parse() {
            Ok(Message::ServerParams(server)) => {
                self.rules.server = *server;
                "server"
            }
            Ok(Message::PlayerParams(player)) => {
                self.rules.player = *player;
                "player"
            }
            _ => return,
        };
        let names = text.split('(').filter_map(|entry| entry.split_whitespace().next());
        self.names.extend(names.map(|name| format!("{table}::{name}")));
    }

    pub fn is_complete(&self) -> bool {
        self.names.contains("server::server_param") && self.names.contains("player::player_param")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agreed(settings: &[&str]) -> Agreed {
        let mut rules = Rules::default();
        let said = settings.iter().flat_map(|setting| rules.set(setting).unwrap()).collect();
        Agreed { rules, said }
    }

    #[test]
    fn the_server_is_told_all_that_the_user_said_but_what_the_series_manages() {
        let agreed = agreed(&["use_offside=off", "dash_angle_step=1", "port=1", "subs_max=5"]);
        assert_eq!(
            BTreeSet::from_iter(agreed.arguments()),
            ["server::dash_angle_step=1", "server::use_offside=false", "player::subs_max=5"]
                .map(String::from)
                .into()
        );
    }

    #[test]
    fn a_server_that_reports_other_rules_is_caught() {
        let check = |message| {
            let mut reported = Reported::default();
            reported.hear(message);
            agreed(&["dash_angle_step=1", "ball_decay=0.12345678"]).check(&reported)
        };
        assert_eq!(check("(server_param (ball_decay 0.123457)(dash_angle_step 1))"), Ok(()));
        let other = check("(server_param (ball_decay 0.123457)(dash_angle_step 45))");
        assert!(other.unwrap_err().contains("dash_angle_step=1, and plays with 45"));
        assert!(
            check("(server_param (ball_decay 0.123457))").unwrap_err().contains("no such rule")
        );
    }
}
