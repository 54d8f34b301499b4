//! Changing a formation's file by its samples, with its comments and layout kept.

use reasm_base::files::{Document, FileError, Source, Value, spelling};
use reasm_base::geometry::Point;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, TableLike};

use super::load::{PHASES, read_partners, read_point};
use super::samples::{Partners, Sample, flip, sample_at};
use super::{Formation, Phase, print};

/// Places that the editor adds are rounded to a tenth of a metre.
const PARTS_OF_A_METRE: f64 = 10.0;
const INDENT: &str = "\n  ";

/// Gives a file's text with all that it inherits.
pub type Completion<'a> = &'a dyn Fn(&Source) -> Result<Source, FileError>;

/// One phase of a formation's file.
pub struct PhaseFile<'a> {
    source: &'a Source,
    complete: Completion<'a>,
    phase: Phase,
    pub formation: Formation,
    unshifted: Formation,
    partners: Option<Partners>,
    /// The balls of the samples that the file itself gives.
    own: Vec<Point>,
    /// How many samples it gives or inherits. They come first, and their mirror images after them.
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
    pub fn read(
        source: &'a Source,
        phase: Phase,
        complete: Completion<'a>,
    ) -> Result<Self, FileError> {
        let whole = complete(source)?;
        let (formation, unshifted) = (Formation::parse(&whole)?, Formation::unshifted(&whole)?);
        let documents = [Document::parse(source)?, Document::parse(&whole)?];
        let partners = documents[1].top().child("mirror").map(read_partners).transpose()?;
        let own = samples_in(&documents[0], phase)?.into_iter().filter_map(|it| it.child("ball"));
        let own = own.map(read_point).collect::<Result<_, _>>()?;
        let written = samples_in(&documents[1], phase)?.len();
        Ok(Self { source, complete, phase, formation, unshifted, partners, own, written })
    }

    /// Each player's partner on the other wing, counted from 0, if the file mirrors its samples.
    pub fn partners(&self) -> Option<Partners> {
        self.partners
    }

    fn samples(&self) -> &[Sample] {
        &self.unshifted.phases[self.phase as usize].samples
    }

    /// The place of the ball in each sample.
    pub fn balls(&self) -> impl Iterator<Item = Point> {
        self.samples().iter().map(|sample| sample.ball)
    }

    /// The samples at the corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.formation.phases[self.phase as usize].triangles.iter().map(|(corners, _)| *corners)
    }

    /// The file's own sample that has the ball here, and the partners if it is by its mirror image.
    fn written_at(&self, ball: Point) -> Option<(usize, Option<&Partners>)> {
        let find = |ball| {
            let sample = sample_at(&self.samples()[..self.written], ball)?;
            Some(self.own.iter().position(|own| *own == sample.ball))
        };
        match find(ball) {
            Some(index) => Some((index?, None)),
            None => Some((find(flip(ball))??, Some(self.partners.as_ref()?))),
        }
    }

    /// The text with a player, counted from 0, at `to` while the ball is at `ball`. Where there is
    /// no sample, one is added that keeps the others where they were.
    pub fn with_place(&self, ball: Point, player: usize, to: Point) -> Result<Source, FileError> {
        let Some((index, partners)) = self.written_at(ball) else {
            let source = self.with_sample(ball)?;
            return PhaseFile::read(&source, self.phase, self.complete)?
                .with_place(ball, player, to);
        };
        let [shown, bare] =
            [&self.formation, &self.unshifted].map(|it| it.places(self.phase, ball));
        let to = if shown[player] == bare[player] {
            to
        } else {
            rounded(to - (shown[player] - bare[player]))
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
        for sample in self.samples().iter().filter(|_| self.written == 0) {
            let image = self.partners.as_ref().map(|partners| sample.mirrored(partners));
            if image.is_none_or(|image| !added.contains(&image)) {
                added.push(sample.clone());
            }
        }
        let written = &self.samples()[..self.written];
        let image = || sample_at(written, flip(ball)).filter(|_| self.partners.is_some());
        if let Some(inherited) = sample_at(written, ball).or_else(image) {
            added.push(inherited.clone());
        } else if sample_at(self.samples(), ball).is_none() {
            let places = self.unshifted.places(self.phase, ball).map(rounded);
            added.push(Sample { ball, places });
        }
        self.rewritten(|list| added.iter().for_each(|sample| append(list, sample)))
    }

    /// The text without the sample that has the ball here.
    pub fn without_sample(&self, ball: Point) -> Result<Source, FileError> {
        let missing =
            || FileError::new(&self.source.name, "this file has no sample here to remove");
        let (index, _) = self.written_at(ball).ok_or_else(missing)?;
        self.rewritten(
            |list| if self.own.len() == 1 { *list = Item::None } else { remove(list, index) },
        )
    }

    fn rewritten(&self, change: impl FnOnce(&mut Item)) -> Result<Source, FileError> {
        let mut document: DocumentMut =
            self.source.text.parse().map_err(|error| FileError::new(&self.source.name, error))?;
        let key = spelling(document.as_table(), "phases");
        let phases = document.entry(&key).or_insert(toml_edit::table());
        let phases = phases.as_table_like_mut();
        change(entry(phases.expect("a formation that loads has phases"), self.phase.key()));
        self.checked(document.to_string())
    }

    fn checked(&self, text: String) -> Result<Source, FileError> {
        let source = Source::new(&self.source.name, &text);
        Formation::parse(&(self.complete)(&source)?).map(|_| source)
    }
}

fn rounded(place: Point) -> Point {
    (place * PARTS_OF_A_METRE).round() / PARTS_OF_A_METRE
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

    fn read(source: &Source, phase: Phase) -> Result<PhaseFile<'_>, FileError> {
        PhaseFile::read(source, phase, &|source| Ok(source.clone()))
    }

    #[test]
    fn a_file_that_extends_another_gets_only_the_sample_that_changes_and_its_shift_is_allowed_for()
    {
        let complete = |heir: &Source| reasm_base::files::inherit(heir, &files()[0]);
        let heir = Source::new("h.toml", "[[shift]]\nplayers = [2, 3]\nforward_m = 10\n");
        let (ball, to) = (Point::new(0.0, -9.0), Point::new(1.5, 2.0));
        let file = PhaseFile::read(&heir, Phase::Attack, &complete).unwrap();
        let edited = file.with_place(ball, 1, to).unwrap();
        assert_eq!(edited.text.matches("ball").count(), 1);
        assert_eq!(place(&complete(&edited).unwrap(), Phase::Attack, ball.into(), 1), to);
        assert_eq!(place(&complete(&edited).unwrap(), Phase::Attack, (30.0, 0.0), 1).x, -10.0);
    }

    fn place(source: &Source, phase: Phase, ball: (f64, f64), player: usize) -> Point {
        Formation::parse(source).unwrap().places(phase, ball.into())[player]
    }

    fn moved(source: &Source, phase: Phase, ball: (f64, f64), to: (f64, f64)) -> Source {
        read(source, phase).unwrap().with_place(ball.into(), 1, to.into()).unwrap()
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
                read(&added, Phase::Attack).unwrap().without_sample(ball.into()).unwrap()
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
            assert_eq!(read(&edited, Phase::Defence).unwrap().written, 2);
            assert_eq!(place(&edited, Phase::Defence, (30.0, 0.0), 1), Point::new(1.5, 2.0));
            assert_eq!(place(&edited, Phase::Attack, (30.0, 0.0), 1), Point::new(-20.0, 5.0));
            let kick_off = read(&source, Phase::OurKickOff).unwrap();
            let error = kick_off.with_place(Point::origin(), 1, Point::new(5.0, 0.0)).unwrap_err();
            assert!(error.message().contains("our half"), "{error}");
        }
    }
}
