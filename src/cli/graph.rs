//! `reasm graph`

use std::path::PathBuf;

use reasm_mind::network::Picture;
use serde_json::json;

use super::{Force, Output, UsageError};
use crate::team;

/// Draw a network, as DOT or SVG
///
/// Goals are yellow, modules blue, and the preconditions that link modules grey. Arrows run the way
/// that activation flows: green activates, dashed red inhibits. Each is labelled with its expectation.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm graph default --out network.svg")]
pub struct Args {
    /// A network or a team: a path, or a shipped name
    network: PathBuf,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: svg if FILE ends in .svg, otherwise dot]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Dot,
    Svg,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let claim = self.force.claim("graph");
        self.out.iter().try_for_each(|path| claim.check(path))?;
        let checked = team::check(&self.network, None);
        checked.error.map_or(Ok(()), Err)?;
        let no_network = || {
            UsageError(format!(
                "{} is a {}, not a network",
                self.network.display(),
                checked.kind.map_or("file", team::Kind::name)
            ))
        };
        let picture =
            Picture::of(&checked.network.ok_or_else(no_network)?, &checked.vocabulary.features);

        let extension =
            self.out.as_ref().and_then(|out| out.extension()).map(|end| end.to_ascii_lowercase());
        let format = match (self.format, extension.as_ref().and_then(|end| end.to_str())) {
            (Some(format), _) => format,
            (None, Some("svg")) => Format::Svg,
            (None, None | Some("dot" | "gv")) => Format::Dot,
            (None, Some(other)) => {
                Err(UsageError(format!("cannot draw a .{other} file: name a .svg or a .dot file")))?
            }
        };
        let text = match format {
            Format::Dot => picture.dot(),
            Format::Svg => picture.svg(),
        };
        match self.out {
            Some(path) => {
                claim.write(&path, text.as_bytes())?;
                let path = path.display().to_string();
                output
                    .report(&json!({ "format": format, "path": path }), || format!("wrote {path}"))
            }
            None => output.report(&json!({ "format": format, "text": text }), || &text),
        }
    }
}
