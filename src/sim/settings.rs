//! Rules as the server's users write them: `server::name=value`, alone or in a `.conf` file.

use std::ops::Range;

use super::{Rules, RulesError};
use crate::files::{FileError, Source, suggestion};
use crate::protocol::ParameterTable;

/// What a `.conf` may hold that the server tells no client, and that has no bearing on a match.
const HOUSEKEEPING: [&str; 3] = ["version", "max_monitors", "coach_msg_file"];
/// The tables of the server's result savers, which likewise have none.
const SAVERS: [&str; 3] = ["csvsaver", "stdoutsaver", "mysqlsaver"];

impl Rules {
    /// Applies `server::name=value` or `player::name=value`. Without a table, the name decides.
    pub fn set(&mut self, setting: &str) -> Result<(), RulesError> {
        let (name, value) = setting.split_once('=').ok_or(RulesError::NoValue)?;
        self.set_named(name, unquoted(value.trim()))
    }

    pub fn set_named(&mut self, name: &str, value: &str) -> Result<(), RulesError> {
        let name = name.trim().trim_start_matches('-').to_ascii_lowercase();
        let (table, name) = name.split_once("::").unwrap_or(("", &name));
        match (table.trim(), name.trim()) {
            ("server" | "player", name) if HOUSEKEEPING.contains(&name) => {}
            (table, _) if SAVERS.contains(&table) => {}
            ("server", name) => self.server.set(name, value)?,
            ("player", name) => self.player.set(name, value)?,
            ("", name) if self.player.set_if_known(name, value)? => {}
            ("", name) => self.server.set(name, value)?,
            (table, _) => {
                let help = suggestion(table, ["server", "player"]);
                return Err(RulesError::UnknownTable { table: table.to_owned(), help });
            }
        }
        Ok(())
    }

    /// Applies a `server.conf` or `player.conf`.
    pub fn read_conf(&mut self, source: &Source) -> Result<(), FileError> {
        for span in statements(source)? {
            self.set(&source.text[span.clone()]).map_err(|error| source.error(span, error))?;
        }
        Ok(())
    }
}

fn unquoted(value: &str) -> &str {
    let within = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    within('\'').or_else(|| within('"')).unwrap_or(value)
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
            Some(open) if open == character => quote = None,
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
        rules.read_conf(&Source::new("server.conf", text)).map(|()| rules)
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
        let rules = read("server::illegal_defense_number = 4").unwrap();
        assert!(rules.check().unwrap_err().to_string().contains("server::illegal_defense_number"));
        let blind = read("quantize_step_l = 1e10").unwrap().check().unwrap_err();
        assert!(blind.to_string().ends_with("must be at most 10"), "{blind}");
        assert_eq!(Rules::default().check(), Ok(()));
    }
}
