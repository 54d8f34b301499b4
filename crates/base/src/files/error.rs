//! What is wrong with an input file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A cause or an advice that quotes more of a file than this loses its middle.
const LONGEST_TEXT_BYTES: usize = 1000;

/// A fault in an input file. It prints as `file:line: cause`; [`FileError::report`] adds the line's text.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError(Box<Fault>);

#[derive(Clone, Debug, PartialEq)]
struct Fault {
    file: String,
    cause: String,
    place: Option<Place>,
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    line: usize,
    text: String,
    /// The bytes of `text` to underline.
    span: Range<usize>,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_string(), shortened(cause));
        Self(Box::new(Fault { file, cause, place: None, help: None }))
    }

    pub fn unreadable(path: &std::path::Path, cause: std::io::Error) -> Self {
        Self::new(path.display(), format!("cannot be read: {cause}"))
    }

    /// Points at the bytes `span` of `text`, which is the file's line `line`, counted from 1.
    pub fn at(mut self, line: usize, text: &str, span: Range<usize>) -> Self {
        let span =
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        self.0.place = Some(Place { line, text: text.to_owned(), span });
        self
    }

    /// Adds advice on how to mend the file.
    pub fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(shortened(help));
        self
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The cause and any advice, without the place.
    pub fn message(&self) -> String {
        match &self.0.help {
            Some(help) => format!("{}; {help}", self.0.cause),
            None => self.0.cause.clone(),
        }
    }

    /// The fault as an error for a terminal, with the source line underlined.
    pub fn report(&self) -> String {
        self.render(Level::ERROR)
    }

    /// The same as [`FileError::report`], for a fault that does not stop the file from loading.
    pub fn report_as_warning(&self) -> String {
        self.render(Level::WARNING)
    }

    fn render(&self, level: Level<'_>) -> String {
        let Fault { file, cause, place, help } = &*self.0;
        let mut group = match place {
            Some(Place { line, text, span }) => level.primary_title(cause).element(
                Snippet::source(text)
                    .line_start(*line)
                    .path(file)
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            None => Group::with_title(level.primary_title(format!("{file}: {cause}"))),
        };
        if let Some(help) = help {
            group = group.element(Level::HELP.message(help));
        }
        Renderer::plain().render(&[group])
    }
}

fn shortened(text: impl fmt::Display) -> String {
    let mut text = text.to_string();
    if text.len() > LONGEST_TEXT_BYTES {
        let [start, end] = [LONGEST_TEXT_BYTES / 2, text.len() - LONGEST_TEXT_BYTES / 2];
        text.replace_range(text.floor_char_boundary(start)..text.ceil_char_boundary(end), "…");
    }
    text
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file(), self.message()),
            None => write!(formatter, "{}: {}", self.file(), self.message()),
        }
    }
}

impl std::error::Error for FileError {}
