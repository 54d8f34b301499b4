//! Rules as the server's users write them: `server::name=value`, alone or in a `.conf` file.

use std::ops::Range;

use reasm_base::files::{FileError, Source, suggestion};
use reasm_rules::protocol::ParameterTable;

use super::{Rules, RulesError};

/// What a `.conf` may hold that the server tells no client, and that has no bearing on a match.
const HOUSEKEEPING: [&str; 3] = ["version", "max_monitors", "coach_msg_file"];
/// The tables of the server's result savers, which likewise have none.
const SAVERS: [&str; 3] = ["csvsaver", "stdoutsaver", "mysqlsaver"];
/// Shell commands, which the simulator never runs. A `server_param` message cannot hold a double
/// quote, so it shows them with single ones.
const START_COMMANDS: [&str; 2] = ["team_l_start", "team_r_start"];

impl Rules {
    /// These rules with some settings, each as [`Rules::set`] takes it.
    pub fn with(mut self, settings: &[impl AsRef<str>]) -> Result<Self, RulesError> {
        settings.iter().try_for_each(|setting| self.set(setting.as_ref()).map(drop)).map(|()| self)
    }

    /// Applies `server::name=value` or `player::name=value`. Without a table, the name decides.
    /// Gives the full name of the rule, unless it has no bearing on a match.
    pub fn set(&mut self, setting: &str) -> Result<Option<String>, RulesError> {
        let (name, value) = setting.split_once('=').ok_or(RulesError::NoValue)?;
        self.set_named(name, &unquoted(value.trim()))
    }

    pub fn set_named(&mut self, name: &str, value: &str) -> Result<Option<String>, RulesError> {
        let name = name.trim().trim_start_matches('-').to_ascii_lowercase();
        let (table, name) = name.split_once("::").unwrap_or(("", &name));
        let table = match (table.trim(), name.trim()) {
            ("server" | "player", name) if HOUSEKEEPING.contains(&name) => return Ok(None),
            (table, _) if SAVERS.contains(&table) => return Ok(None),
            ("server" | "", name) if START_COMMANDS.contains(&name) => {
                self.server.set(name, &value.replace('"', "'").replace(char::is_control, " "))?;
                return Ok(None);
            }
            ("player", name) => self.player.set(name, value).map(|()| "player")?,
            ("", name) if self.player.set_if_known(name, value)? => "player",
            ("server" | "", name) => self.server.set(name, value).map(|()| "server")?,
            (table, _) => {
                let help = suggestion(table, ["server", "player"]);
                return Err(RulesError::UnknownTable { table: table.to_owned(), help });
            }
        };
        Ok(Some(format!("{table}::{}", name.trim())))
    }

    /// Applies a `server.conf` or `player.conf`, and gives the full names of the rules in it.
    pub fn read_conf(&mut self, source: &Source) -> Result<Vec<String>, FileError> {
        let mut names = Vec::new();
        for span in statements(source)? {
            let name = self.set(&source.text[span.clone()]);
            names.extend(name.map_err(|error| source.error(span, error))?);
        }
        Ok(names)
    }
}

/// The text between a value's quotes, in which a backslash escapes a quote of the same kind.
fn unquoted(value: &str) -> String {
    let within = |quote: &str| {
        Some(value.strip_prefix(quote)?.strip_suffix(quote)?.replace(&format!("\\{quote}"), quote))
    };
    within("'").or_else(|| within("\"")).unwrap_or_else(|| value.to_owned())
}

/// The places of a file's settings, one to a line, between its three kinds of comment.
fn statements(source: &Source) -> Result<Vec<Range<usize>>, FileError> {
    let (text, mut spans, mut at) = (&source.text, Vec::new(), 0);
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        if rest.is_empty() {
            return Ok(spans);
        }
        let line = || rest.lines().next().unwrap_or_default();
        at += if rest.starts_with("/*") {
            let unclosed = || source.error(at..at + 2, "this comment is never closed");
            rest.find("*/").ok_or_else(unclosed)? + 2
        } else if rest.starts_with('#') || rest.starts_with("//") {
            line().len()
        } else {
            let statement = first_statement(rest).trim_end();
            spans.push(at..at + statement.len());
            statement.len()
        };
    }
}

/// The text up to a comment or the end of the line.
fn first_statement(text: &str) -> &str {
    let mut quote = None;
    for (at, character) in text.char_indices() {
        let opens_comment = ["#", "//", "/*"].iter().any(|mark| text[at..].starts_with(mark));
        match quote {
            _ if character == '\n' => return &text[..at],
            None if opens_comment => return &text[..at],
            None if matches!(character, '\'' | '"') => quote = Some(character),
            Some(open) if open == character && !text[..at].ends_with('\\') => quote = None,
            _ => {}
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Rules, FileError> {
        let mut rules = Rules::default();
        rules.read_conf(&Source::new("server.conf", text)).map(|_| rules)
    }

    #[test]
    fn a_conf_reads_with_its_comments_quotes_and_housekeeping() {
        let rules = read(
            "\u{feff}/* over\r\ntwo = lines */\r\n# note\r\nserver::version = '19.0.0'\r\n\
             Server::Use_Offside = off // note\r\nserver::ball_decay=1 /* note */\r\n\
             server::game_log_dir = 'logs/#1//'\r\nplayer::subs_max = 5\r\nCSVSaver::save = false",
        )
        .unwrap();
        assert!(!rules.server.use_offside);
        assert_eq!((rules.server.ball_decay, rules.player.subs_max), (1.0, 5));
        assert_eq!(rules.server.game_log_dir, "logs/#1//");
    }

    #[test]
    fn a_start_command_may_hold_quotes_of_either_kind() {
        for value in [
            r##"'"my team/start.sh" "#1"'"##,
            r##""\"my team/start.sh\" \"#1\"""##,
            r"'\'my team/start.sh\' \'#1\''",
        ] {
            let rules = read(&format!("server::team_l_start = {value} # note\n")).unwrap();
            assert_eq!(rules.server.team_l_start, "'my team/start.sh' '#1'", "{value}");
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("server::use_ofside = 0", "did you mean `use_offside`"),
            ("sever::use_offside = 0", "`server`"),
            ("server::ball_decay = nan", "takes a number"),
            ("server::ball_decay", "NAME=VALUE"),
            ("/* open", "never closed"),
        ] {
            let error = read(&format!("# first\n{line}\n")).unwrap_err();
            assert_eq!(error.line(), Some(2));
            assert!(error.report().contains(cause), "{}", error.report());
        }
    }

    #[test]
    fn a_rule_that_cannot_be_honoured_is_refused_by_name() {
        let rules = read("server::send_vi_step = 50").unwrap();
        assert!(rules.check().unwrap_err().to_string().contains("server::send_vi_step"));
        let blind = read("quantize_step_l = 1e10").unwrap().check().unwrap_err();
        assert!(blind.to_string().ends_with("must be at most 10"), "{blind}");
        assert_eq!(Rules::default().check(), Ok(()));
    }
}
