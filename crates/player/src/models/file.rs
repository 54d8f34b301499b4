//! Reading and writing a file of models.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use reasm_base::files::{Document, FileError, Source, Value};
use reasm_mind::perceptron::{MOST_UNITS, Perceptron};

use super::{Models, Subject};

const FORMAT_VERSION: u64 = 2;
/// A weight is stored in 16 bits, as a whole number of these.
const WEIGHT_STEP: f32 = 1.0 / 2048.0;
/// Version 1 has one hidden layer of so many units, with its weights as plain numbers up to this size.
const PLAIN_UNITS: usize = 24;
const LARGEST_PLAIN_WEIGHT: f64 = 1000.0;

type Layers = Vec<(usize, Vec<f32>)>;

impl Models {
    pub const KEYS: &[&str] = &["fitted"];

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let fitted = root.require("fitted")?.table(&Subject::NAMES)?;
        let mut models = Self::default();
        for (model, subject) in models.0.iter_mut().zip(Subject::ALL) {
            *model = fitted.read(subject.name(), |table| read_model(table, subject))?;
        }
        Ok(models)
    }

    pub fn print(&self) -> String {
        let mut text = format!(
            "# Fitted models. docs/reference/models.md has the format.\nversion = {FORMAT_VERSION}\n\n[fitted]\n"
        );
        for subject in Subject::ALL {
            let Some(model) = self.of(subject) else { continue };
            let _ = writeln!(
                text,
                "\n[fitted.{}]\ncues = {:?}\nlayers = [",
                subject.name(),
                subject.cue_names()
            );
            for (units, weights) in model.layers() {
                let bytes =
                    weights.iter().flat_map(|it| ((it / WEIGHT_STEP).round() as i16).to_le_bytes());
                let weights = BASE64_STANDARD.encode(Vec::from_iter(bytes));
                let _ = writeln!(text, "  {{ units = {units}, weights = \"{weights}\" }},");
            }
            text += "]\n";
        }
        text
    }
}

fn read_model(table: Value, subject: Subject) -> Result<Perceptron, FileError> {
    let names = subject.cue_names();
    let is_plain = table.child("output").is_some();
    let (cues, mut layers) =
        if is_plain { read_plain(table, &names) } else { read_packed(table, &names) }?;
    let refused = |(layer, cause)| table.error(format!("layer {}: {cause}", layer + 1));
    let (outputs, wanted) = (
        Perceptron::new(cues.len(), &layers).map_err(refused)?.output_count(),
        subject.output_counts(),
    );
    if !wanted.contains(&outputs) {
        return Err(table.error(format!(
            "the last layer of `{}` takes {} units, not {outputs}",
            subject.name(),
            wanted.end()
        )));
    }
    // A cue that the file leaves out has no weight, so old files still load when cues are added.
    let (units, given) = &layers[0];
    let mut rows = vec![0.0; (names.len() + 1) * units];
    for (row, weights) in
        [0].into_iter().chain(cues.iter().map(|cue| cue + 1)).zip(given.chunks(*units))
    {
        rows[row * units..].iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
    }
    layers[0].1 = rows;
    Perceptron::new(names.len(), &layers).map_err(refused)
}

/// The cues by their places among `names`, and the layers.
fn read_packed(table: Value, names: &[String]) -> Result<(Vec<usize>, Layers), FileError> {
    let table = table.table(&["cues", "layers"])?;
    let layer = |layer: Value| {
        let layer = layer.table(&["units", "weights"])?;
        let (units, weights) =
            (layer.require("units")?.whole(1..=MOST_UNITS as u64)?, layer.require("weights")?);
        let bytes = BASE64_STANDARD.decode(weights.text()?.trim());
        let bytes = bytes
            .map_err(|error| weights.key_error(format!("the weights are not Base64: {error}")))?;
        let weight = |pair: &[u8; 2]| f32::from(i16::from_le_bytes(*pair)) * WEIGHT_STEP;
        Ok((units as usize, bytes.as_chunks().0.iter().map(weight).collect()))
    };
    Ok((
        table.require("cues")?.each(|cue| cue.one_of("cue", names))?,
        table.require("layers")?.each(layer)?,
    ))
}

fn read_plain(table: Value, names: &[String]) -> Result<(Vec<usize>, Layers), FileError> {
    let weight = |it: Value| Ok(it.number(-LARGEST_PLAIN_WEIGHT..=LARGEST_PLAIN_WEIGHT)? as f32);
    let row = |it: Value| it.array::<f32, PLAIN_UNITS>(weight);
    let table = table.table(&["offset", "output", "bias", "cues"])?;
    let given = table.require("cues")?.table(&Vec::from_iter(names.iter().map(String::as_str)))?;
    let mut hidden = row(table.require("bias")?)?.to_vec();
    for name in names {
        hidden.extend(given.read(name, row)?.unwrap_or_default());
    }
    let last = [&[weight(table.require("offset")?)?][..], &row(table.require("output")?)?].concat();
    Ok(((0..names.len()).collect(), vec![(PLAIN_UNITS, hidden), (1, last)]))
}
