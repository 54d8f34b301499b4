//! The lines of librcsc's text and CSV files, cut into cells.

use std::fmt::Display;
use std::ops::Range;

use reasm_base::files::{FileError, Source};

/// The lines that are neither blank nor comments.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    source: &'a Source,
    /// Where the next line starts.
    at: usize,
}

pub(super) struct Row<'a> {
    source: &'a Source,
    span: Range<usize>,
    pub cells: Vec<&'a str>,
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        for line in self.source.text[self.at..].split_inclusive('\n') {
            let span = self.at..self.at + line.trim_end().len();
            self.at += line.len();
            // A spreadsheet that parts cells with semicolons writes decimal commas.
            let mark = if line.contains(';') { ';' } else { ',' };
            let cells: Vec<_> = line
                .split(|it: char| it == mark || it == '"' || it.is_whitespace())
                .filter(|cell| !cell.is_empty())
                .take_while(|cell| !cell.starts_with('#') && !cell.starts_with("//"))
                .collect();
            if !cells.is_empty() {
                return Some(Row { source: self.source, span, cells });
            }
        }
        None
    }
}

impl<'a> Rows<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, at: 0 }
    }

    /// The next row, which the file must have.
    pub fn require(&mut self, what: impl Display) -> Result<Row<'a>, FileError> {
        let end = self.source.text.len();
        self.next()
            .ok_or_else(|| self.source.error(end..end, format!("the file ends before {what}")))
    }

    /// The next row, which must start with these words, without them.
    pub fn after(&mut self, words: &str) -> Result<Row<'a>, FileError> {
        self.require(format_args!("`{words}`"))?.after(words)
    }
}

impl<'a> Row<'a> {
    pub fn error(&self, cause: impl Display) -> FileError {
        self.source.error(self.span.clone(), cause)
    }

    pub fn starts_with(&self, words: &str) -> bool {
        let mut cells = self.cells.iter();
        words.split(' ').all(|word| cells.next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
    }

    /// The row without these words, with which it must start.
    pub fn after(mut self, words: &str) -> Result<Self, FileError> {
        if !self.starts_with(words) {
            return Err(self.error(format!("expected `{words}`")));
        }
        self.cells.drain(..words.split(' ').count());
        Ok(self)
    }

    /// All the cells, which must be `N`.
    pub fn exactly<const N: usize>(&self) -> Result<[&'a str; N], FileError> {
        let wrong = |_| self.error(format!("expected {N} values, not {}", self.cells.len()));
        self.cells[..].try_into().map_err(wrong)
    }

    /// All the cells, which must be `N` numbers.
    pub fn numbers<const N: usize>(&self) -> Result<[f64; N], FileError> {
        let mut numbers = [0.0; N];
        for (number, cell) in numbers.iter_mut().zip(self.exactly::<N>()?) {
            *number = self.number(cell)?;
        }
        Ok(numbers)
    }

    pub fn number(&self, cell: &str) -> Result<f64, FileError> {
        let number = cell.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
        number.ok_or_else(|| self.error(format!("expected a finite number, not {cell:?}")))
    }
}
