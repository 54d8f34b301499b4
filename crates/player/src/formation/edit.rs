//! Changing a formation's file by its samples, with its comments and layout kept.

use reasm_base::files::{Document, FileError, Source, Value, spelling};
use reasm_base::geometry::Point;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, TableLike};

use super::load::{PHASES, read_partners};
use super::samples::{Partners, Sample, flip, sample_at};
use super::{Formation, Phase, print};

/// Places that the editor adds are rounded to a tenth of a metre.
const PARTS_OF_A_METRE: f64 = 10.0;
const INDENT: &str = "\n  ";

/// One phase of a formation's file.
pub struct PhaseFile<'a> {
    source: &'a Source,
    phase: Phase,
    pub formation: Formation,
    partners: Option<Partners>,
    /// How many of the samples the file gives. They come first, and their mirror images after them.
    pub written: usize,
}

impl Phase {
    pub fn all() -> impl Iterator<Item = Self> {
        PHASES.into_iter().map(|(phase, ..)| phase)
    }
}

fn samples_in<'d>(document: &'d Document, phase: Phase) -> Result<Vec<Value<'d>>, FileError> {
    let listed = document.top().child("phases").and_then(|phases| phases.child(phase.key()));
    listed.map_or(Ok(Vec::new()), Value::list)
}

impl<'a> PhaseFile<'a> {
    pub fn read(source: &'a Source, phase: Phase) -> Result<Self, FileError> {
        let (formation, document) = (Formation::parse(source)?, Document::parse(source)?);
        let partners = document.top().child("mirror").map(read_partners).transpose()?;
        let written = samples_in(&document, phase)?.len();
        Ok(Self { source, phase, formation, partners, written })
    }

    fn samples(&self) -> &[Sample] {
        &self.formation.phases[self.phase as usize].samples
    }

    /// The place of the ball in each sample.
    pub fn balls(&self) -> impl Iterator<Item = Point> {
        self.samples().iter().map(|sample| sample.ball)
    }

    /// The samples at the corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.formation.phases[self.phase as usize].triangles.iter().map(|(corners, _)| *corners)
    }

    /// The written sample that has the ball here, and the partners if it is by its mirror image.
    fn written_at(&self, ball: Point) -> Option<(usize, Option<&Partners>)> {
        let written = &self.samples()[..self.written];
        let find = |ball| written.element_offset(sample_at(written, ball)?);
        let mirrored = || Some((find(flip(ball))?, Some(self.partners.as_ref()?)));
        find(ball).map(|index| (index, None)).or_else(mirrored)
    }

    /// The text with a player, counted from 0, at `to` while the ball is at `ball`. Where there is
    /// no sample, one is added that keeps the others where they were.
    pub fn with_place(&self, ball: Point, player: usize, to: Point) -> Result<Source, FileError> {
        let Some((index, partners)) = self.written_at(ball) else {
            let source = self.with_sample(ball)?;
            return PhaseFile::read(&source, self.phase)?.with_place(ball, player, to);
        };
        let (player, to) = partners.map_or((player, to), |partners| (partners[player], flip(to)));
        let document = Document::parse(self.source)?;
        let places = samples_in(&document, self.phase)?[index].child("places");
        let span = places.expect("a sample that loads has places").list()?[player].span();
        self.checked(self.source.edited(vec![(span, print::point(to))]))
    }

    /// A phase that another stands in for first takes over that one's samples.
    fn with_sample(&self, ball: Point) -> Result<Source, FileError> {
        let mut added: Vec<Sample> = Vec::new();
        let round = |place: Point| (place * PARTS_OF_A_METRE).round() / PARTS_OF_A_METRE;
        for sample in self.samples().iter().filter(|_| self.written == 0) {
            let image = self.partners.as_ref().map(|partners| sample.mirrored(partners));
            if image.is_none_or(|image| !added.contains(&image)) {
                added.push(sample.clone());
            }
        }
        if sample_at(self.samples(), ball).is_none() {
            added.push(Sample { ball, places: self.formation.places(self.phase, ball).map(round) });
        }
        self.rewritten(|list| added.iter().for_each(|sample| append(list, sample)))
    }

    /// The text without the sample that has the ball here.
    pub fn without_sample(&self, ball: Point) -> Result<Source, FileError> {
        let missing = || FileError::new(&self.source.name, "there is no sample here to remove");
        let (index, _) = self.written_at(ball).ok_or_else(missing)?;
        self.rewritten(
            |list| if self.written == 1 { *list = Item::None } else { remove(list, index) },
        )
    }

    fn rewritten(&self, change: impl FnOnce(&mut Item)) -> Result<Source, FileError> {
        let mut document: DocumentMut =
            self.source.text.parse().map_err(|error| FileError::new(&self.source.name, error))?;
        let phases = entry(document.as_table_mut(), "phases").as_table_like_mut();
        change(entry(phases.expect("a formation that loads has phases"), self.phase.key()));
        self.checked(document.to_string())
    }

    fn checked(&self, text: String) -> Result<Source, FileError> {
        let source = Source { name: self.source.name.clone(), text };
        Formation::parse(&source).map(|_| source)
    }
}

/// The entry of a key in any letter case. A missing one becomes an empty list.
fn entry<'t>(table: &'t mut dyn TableLike, key: &str) -> &'t mut Item {
    table.entry(&spelling(table, key)).or_insert(Item::Value(Array::new().into()))
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().trim_end().to_owned()
}

fn append(list: &mut Item, sample: &Sample) {
    let mut value: toml_edit::Value =
        print::sample(sample).parse().expect("a sample prints as TOML");
    // A phase may be a single table in place of a list of one.
    if list.is_table_like() {
        *list = match std::mem::take(list) {
            Item::Table(table) => Item::ArrayOfTables(ArrayOfTables::from_iter([table])),
            single => Item::Value(Array::from_iter(single.into_value()).into()),
        };
    }
    match (list, value.as_inline_table()) {
        (Item::ArrayOfTables(tables), Some(table)) => tables.push(table.clone().into_table()),
        (Item::Value(toml_edit::Value::Array(array)), _) => {
            // A comment after the last sample stays with it.
            let mut comments = text_of(Some(array.trailing()));
            if let Some(last) = array.iter_mut().last() {
                comments.insert_str(0, &text_of(last.decor().suffix()));
                last.decor_mut().set_suffix("");
            }
            value.decor_mut().set_prefix(comments + INDENT);
            array.push_formatted(value);
            array.set_trailing_comma(true);
            array.set_trailing("\n");
        }
        _ => {}
    }
}

/// The comments above the sample go to what follows it, as they often head several.
fn remove(list: &mut Item, index: usize) {
    if let Some(tables) = list.as_array_of_tables_mut() {
        let comments = text_of(tables.get(index).and_then(|table| table.decor().prefix()));
        tables.remove(index);
        if let Some(next) = tables.get_mut(index).map(|table| table.decor_mut()) {
            next.set_prefix(comments + &text_of(next.prefix()) + "\n");
        }
    } else if let Some(array) = list.as_array_mut() {
        let comments = text_of(array.remove(index).decor().prefix());
        match array.get_mut(index).map(|value| value.decor_mut()) {
            Some(next) => next.set_prefix(comments + &text_of(next.prefix()) + INDENT),
            None => array.set_trailing(comments + &text_of(Some(array.trailing())) + "\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "# Ours.\nroles = ['goalie', 'winger', 'winger', 'winger', 'winger', \
        'winger', 'winger', 'winger', 'winger', 'winger', 'winger']\nmirror = [[2, 3]]\n";

    /// The same two samples in each way of writing them.
    fn files() -> [Source; 2] {
        let places = format!("places = [[-50, 0]{}]", ", [-20,  5.0]".repeat(10));
        [
            format!(
                "{HEAD}[Phases]\nAttack = [\n  # Deep.\n  {{ ball = [0, 9], {places} }},\n  \
                 {{ ball = [30, 0], {places} }}, # Far.\n]\n"
            ),
            format!(
                "{HEAD}# Deep.\n[[phases.attack]]\nball = [0, 9]\n{places}\n\n\
                 [[phases.attack]]\nball = [30, 0] # Far.\n{places}\n"
            ),
        ]
        .map(|text| Source::new("f.toml", &text))
    }

    fn place(source: &Source, phase: Phase, ball: (f64, f64), player: usize) -> Point {
        Formation::parse(source).unwrap().places(phase, ball.into())[player]
    }

    fn moved(source: &Source, phase: Phase, ball: (f64, f64), to: (f64, f64)) -> Source {
        PhaseFile::read(source, phase).unwrap().with_place(ball.into(), 1, to.into()).unwrap()
    }

    #[test]
    fn moving_a_player_changes_its_two_numbers_and_nothing_else() {
        for source in files() {
            let edited = moved(&source, Phase::Attack, (0.0, 9.0), (1.5, 2.0));
            assert_eq!(edited.text, source.text.replacen("[-20,  5.0]", "[1.5, 2]", 1));
            let mirrored = moved(&source, Phase::Attack, (0.0, -9.0), (1.5, 2.0));
            assert_eq!(place(&mirrored, Phase::Attack, (0.0, 9.0), 2), Point::new(1.5, -2.0));
        }
    }

    #[test]
    fn samples_come_and_go_and_the_comments_stay() {
        for source in files() {
            let added = moved(&source, Phase::Attack, (9.0, 1.0), (1.5, 2.0));
            assert_eq!(place(&added, Phase::Attack, (9.0, 1.0), 1), Point::new(1.5, 2.0));
            let without = |ball: (f64, f64)| {
                PhaseFile::read(&added, Phase::Attack).unwrap().without_sample(ball.into()).unwrap()
            };
            assert_eq!(without((9.0, -1.0)).text, source.text);
            let text = without((0.0, 9.0)).text;
            assert!(text.contains("# Deep.") && !text.contains("[0, 9]"), "{text}");
        }
    }

    #[test]
    fn a_missing_phase_starts_from_its_stand_in_and_an_illegal_place_is_refused() {
        for source in files() {
            let edited = moved(&source, Phase::Defence, (30.0, 0.0), (1.5, 2.0));
            assert_eq!(PhaseFile::read(&edited, Phase::Defence).unwrap().written, 2);
            assert_eq!(place(&edited, Phase::Defence, (30.0, 0.0), 1), Point::new(1.5, 2.0));
            assert_eq!(place(&edited, Phase::Attack, (30.0, 0.0), 1), Point::new(-20.0, 5.0));
            let kick_off = PhaseFile::read(&source, Phase::OurKickOff).unwrap();
            let error = kick_off.with_place(Point::origin(), 1, Point::new(5.0, 0.0)).unwrap_err();
            assert!(error.message().contains("our half"), "{error}");
        }
    }
}
