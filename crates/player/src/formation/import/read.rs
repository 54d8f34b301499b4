//! Reading one of librcsc's files, which is either JSON or text.

use reasm_base::files::{FileError, Source};

use super::sheet::Sheet;
use super::{json, text};

impl Sheet {
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let mut sheet = Self { name: source.name.clone(), ..Self::default() };
        // librcsc allows comments above a JSON file's first brace. Blank lines keep the numbering.
        let is_comment = |line: &&str| line.trim().is_empty() || line.starts_with('#');
        let comments = Vec::from_iter(source.text.split_inclusive('\n').take_while(is_comment));
        let body = &source.text[comments.concat().len()..];
        if body.trim_start().starts_with('{') {
            json::read(
                &Source::new(&source.name, &("\n".repeat(comments.len()) + body)),
                &mut sheet,
            )?;
        } else {
            text::read(source, &mut sheet)?;
        }
        if sheet.samples.is_empty() {
            return Err(FileError::new(&source.name, "has no samples"));
        }
        match sheet.roles.iter().skip(1).position(|name| Self::is_goalie(name)) {
            Some(other) if !Self::is_goalie(&sheet.roles[0]) => {
                let cause = format!("number {} is the goalie, and ours is number 1", other + 2);
                Err(FileError::new(&source.name, cause).with_help("swap the two in fedit2"))
            }
            _ => Ok(sheet),
        }
    }
}
