//! Converting the formation files of helios-base and fedit2, which librcsc reads, to ours.
//!
//! There a team has a file for each situation. Here they become the phases of one file.

mod folder;
mod json;
mod purpose;
mod read;
mod roles;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod text;

pub use folder::pick_files;
pub use purpose::Purpose;
use reasm_base::files::{FileError, Source};
use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::HALF_WIDTH;
use serde::Serialize;
use sheet::{Sheet, to_centimetres};

use super::load::{PHASES, broken_rule, clear_for_kick_off};
use super::samples::{Partners, Sample, sample_at};
use super::{Formation, Phase, print};

/// A sample with the ball this far out is one for kick-ins and corners.
const TOUCH_LINE_Y: f64 = HALF_WIDTH - 1.0;

/// A formation converted from librcsc's files.
#[derive(Debug, Serialize)]
pub struct Imported {
    /// The text of its file.
    pub formation: String,
    pub phases: Vec<ImportedPhase>,
    /// What was left out, guessed or moved.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct ImportedPhase {
    pub phase: &'static str,
    pub files: Vec<String>,
    /// On both sides of the pitch.
    pub samples: usize,
}

/// A phase in the making.
struct Draft<'a> {
    phase: Phase,
    sheets: Vec<&'a Sheet>,
    samples: Vec<Sample>,
}

/// Makes one formation of these files, of which at least one is given. A file on its own also
/// serves for open play, whatever it is for.
pub fn import(files: &[(Purpose, Source)]) -> Result<Imported, FileError> {
    let sheets = read_all(files)?;
    let mut notes = Vec::new();
    let mut drafts: Vec<_> =
        PHASES.iter().filter_map(|&(phase, ..)| Draft::of(phase, &sheets, &mut notes)).collect();
    if !drafts.iter().any(|draft| matches!(draft.phase, Phase::Attack | Phase::Defence)) {
        let [(_, only)] = &sheets[..] else {
            return Err(FileError::new(&sheets[0].1.name, "none of the files is for open play")
                .with_help("add normal-formation.conf, or name a file as attack=FILE"));
        };
        let samples = only.samples.clone();
        drafts.insert(0, Draft { phase: Phase::Attack, sheets: vec![only], samples });
    }
    for (_, sheet) in &sheets {
        if !drafts.iter().flat_map(|draft| &draft.sheets).any(|used| std::ptr::eq(*used, sheet)) {
            notes.push(format!("{} is left out: its phases come from other files", sheet.name));
        }
    }
    let open_play = drafts[0].sheets[0];
    // A team keeps its lines when it defends, while in attack its backs may push far up.
    let defence = drafts.iter().find(|draft| draft.phase == Phase::Defence);
    let roles = roles::of(open_play, &defence.unwrap_or(&drafts[0]).samples, &mut notes);
    let mirror = mirror(open_play, &drafts, &mut notes);
    let mut formation = print::head(&roles, mirror.as_ref());
    let phases = drafts.iter().map(|draft| draft.print(mirror.as_ref(), &mut formation)).collect();
    Formation::parse(&Source::new(format!("{}, converted", open_play.name), &formation))?;
    Ok(Imported { formation, phases, notes })
}

fn read_all(files: &[(Purpose, Source)]) -> Result<Vec<(Purpose, Sheet)>, FileError> {
    let mut sheets: Vec<(Purpose, Sheet)> = Vec::new();
    for (purpose, source) in files {
        if let Some((_, earlier)) = sheets.iter().find(|(earlier, _)| earlier == purpose) {
            let cause = format!("is for the same situation as {}", earlier.name);
            return Err(FileError::new(&source.name, cause)
                .with_help("name the files of one formation, each as FILE or PHASE=FILE"));
        }
        sheets.push((*purpose, Sheet::parse(source)?));
    }
    Ok(sheets)
}

/// The pairs for `mirror`, if it would add no sample: librcsc mirrors nothing, and its files hold
/// both sides.
fn mirror(open_play: &Sheet, drafts: &[Draft], notes: &mut Vec<String>) -> Option<Partners> {
    let partners = open_play.partners?;
    let lacks_a_side = |Draft { samples, .. }: &&Draft| {
        samples.iter().any(|sample| sample_at(samples, sample.mirrored(&partners).ball).is_none())
    };
    let Some(Draft { phase, .. }) = drafts.iter().find(lacks_a_side) else { return Some(partners) };
    notes.push(format!(
        "`mirror` is not set, as `{}` has a sample with none across from it",
        phase.key()
    ));
    None
}

impl<'a> Draft<'a> {
    /// The phase from the file that suits it best, if any does.
    fn of(phase: Phase, sheets: &'a [(Purpose, Sheet)], notes: &mut Vec<String>) -> Option<Self> {
        let find = |wanted| sheets.iter().find(|(purpose, _)| *purpose == wanted);
        let (purpose, sheet) = Purpose::suiting(phase).into_iter().find_map(find)?;
        let mut draft = Self { phase, sheets: vec![sheet], samples: sheet.samples.clone() };
        if let (Purpose::OurSetPlay, Some((_, kick_in))) = (purpose, find(Purpose::OurKickIn)) {
            draft.take_touch_lines(kick_in);
        }
        draft.make_legal(notes);
        Some(draft)
    }

    fn take_touch_lines(&mut self, kick_in: &'a Sheet) {
        let is_out = |sample: &Sample| sample.ball.y.abs() >= TOUCH_LINE_Y;
        if kick_in.samples.iter().any(is_out) {
            self.samples.retain(|sample| !is_out(sample));
            self.samples.extend(kick_in.samples.iter().filter(|sample| is_out(sample)).cloned());
            self.sheets.push(kick_in);
        }
    }

    fn make_legal(&mut self, notes: &mut Vec<String>) {
        let phase = self.phase;
        for (player, place) in
            self.samples.iter_mut().flat_map(|sample| sample.places.iter_mut().enumerate())
        {
            if let Some(rule) = broken_rule(phase, *place) {
                let Point { x, y, .. } = clear_for_kick_off(phase, *place);
                *place = Point::new(to_centimetres(x), to_centimetres(y));
                notes.push(format!("number {} is moved in `{}`: {rule}", player + 1, phase.key()));
            }
        }
    }

    /// Appends the phase, without the samples that `mirror` gives.
    fn print(&self, mirror: Option<&Partners>, text: &mut String) -> ImportedPhase {
        let is_implied = |sample: &Sample| {
            sample.ball.y < 0.0
                && mirror.is_some_and(|partners| self.samples.contains(&sample.mirrored(partners)))
        };
        let written: Vec<_> = self.samples.iter().filter(|it| !is_implied(it)).cloned().collect();
        let files: Vec<_> = self.sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let names: Vec<_> =
            files.iter().filter_map(|path| path.rsplit(['/', '\\']).next()).collect();
        *text += &print::phase(self.phase, &format!("From {}.", names.join(" and ")), &written);
        ImportedPhase { phase: self.phase.key(), files, samples: self.samples.len() }
    }
}
