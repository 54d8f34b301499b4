//! The numbers in a team's files that a search may change.

use std::ops::Range;

use reasm_base::files::{Document, FileError, Value, find_name, suggestion};
use reasm_mind::network::Parameters;
use reasm_player::Tuning;

use crate::team::{Kind, Team};

/// Values are written to about a ten-thousandth of their range.
const DIGITS: f64 = 4.0;

/// A parameter's name, its usual range, and how to read it.
type Parameter = (&'static str, [f64; 2], fn(&Parameters) -> f64);

const PARAMETERS: [Parameter; 9] = [
    ("gamma", [0.0, 0.99], |parameters| parameters.gamma),
    ("delta", [0.0, 0.99], |parameters| parameters.delta),
    ("beta", [0.0, 0.99], |parameters| parameters.beta),
    ("theta", [0.0, 1.0], |parameters| parameters.theta),
    ("theta_decay", [0.01, 1.0], |parameters| parameters.theta_decay),
    ("kappa", [0.0, 20.0], |parameters| parameters.kappa),
    ("mu", [0.0, 1.0], |parameters| parameters.mu),
    ("phi", [0.0, 1.0], |parameters| parameters.phi),
    ("pi", [0.01, 1.0], |parameters| parameters.pi),
];
const REASM_KNOBS: [&str; 5] = ["gamma", "delta", "beta", "theta", "theta_decay"];
const MASM_KNOBS: [&str; 5] = ["gamma=0.01..0.99", "delta", "phi", "theta", "pi"];

pub struct Knob {
    pub name: String,
    pub start: f64,
    pub range: [f64; 2],
    whole: bool,
    file: Kind,
    span: Range<usize>,
}

impl Knob {
    /// The value that lies a `share` of the way through the range, as it would be written.
    pub fn at(&self, share: f64) -> f64 {
        let [low, high] = self.range;
        let places = if self.whole { 0.0 } else { DIGITS - libm::ceil(libm::log10(high - low)) };
        let scale = libm::pow(10.0, places.max(0.0));
        (((low + share * (high - low)) * scale).round() / scale).clamp(low, high)
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }
}

/// A team whose files spell out every knob.
pub struct Knobs {
    team: Team,
    pub list: Vec<Knob>,
}

impl Knobs {
    /// Takes `PATH` or `PATH=LOW..HIGH` for each knob; with none, the parameters that the paper tunes.
    pub fn new(team: &Team, specs: &[String]) -> Result<Self, FileError> {
        let usual =
            if team.playbook.network.parameters.is_masm() { MASM_KNOBS } else { REASM_KNOBS };
        let specs = if specs.is_empty() { &usual.map(String::from) } else { specs };
        let mut team = team.clone();
        let mut places = Vec::new();
        for spec in specs {
            let (name, range) =
                spec.split_once('=').map_or((&**spec, None), |(name, range)| (name, Some(range)));
            places.push((name.trim(), range, spell_out(&mut team, name.trim())?));
        }
        let mut list: Vec<Knob> = Vec::new();
        for (name, range, Place { file, path, usual_range, whole }) in places {
            let source = team.source(file);
            let document = Document::parse(&source)?;
            let refuse = |cause: String| FileError::new(name, cause);
            let value = find(document.top(), &path).map_err(refuse)?;
            let range = match range {
                Some(range) => parse_range(range)
                    .ok_or_else(|| refuse(format!("`{range}` is no range such as 0..10")))?,
                None => usual_range
                    .ok_or_else(|| refuse(format!("give its range, as in {name}=0..10")))?,
            };
            if list.iter().any(|other| (other.file, &other.span) == (file, &value.span())) {
                return Err(refuse("is given twice".into()));
            }
            let (start, span) = (value.finite()?, value.span());
            list.push(Knob { name: name.into(), start, range, whole, file, span });
        }
        let knobs = Self { team, list };
        // A range that the file's format refuses should stop the search before its first game.
        for (index, knob) in knobs.list.iter().enumerate() {
            for end in knob.range {
                let mut values = knobs.start();
                values[index] = end;
                knobs.team(&values).map_err(|error| FileError::new(&knob.name, error.message()))?;
            }
        }
        Ok(knobs)
    }

    pub fn start(&self) -> Vec<f64> {
        self.list.iter().map(|knob| knob.start).collect()
    }

    /// The team with a value for each knob.
    pub fn team(&self, values: &[f64]) -> Result<Team, FileError> {
        let mut files = self.team.files.clone();
        for file in
            Kind::SHIPPED.into_iter().filter(|file| self.team.files.contains_key(file.name()))
        {
            let own = self.list.iter().zip(values).filter(|(knob, _)| knob.file == file);
            let edits = own.map(|(knob, value)| (knob.span.clone(), value.to_string())).collect();
            files.insert(file.name().into(), self.team.source(file).edited(edits));
        }
        Team::from_files(&files)
    }
}

struct Place {
    file: Kind,
    path: String,
    usual_range: Option<[f64; 2]>,
    whole: bool,
}

/// Finds the file that a name belongs to. A number that the team takes by default is written into it.
fn spell_out(team: &mut Team, name: &str) -> Result<Place, FileError> {
    let lower = name.to_ascii_lowercase();
    let tuning_name = |key: &reasm_player::TuningKey| format!("tuning.{}.{}", key.table, key.key);
    let parameter =
        find_name(lower.trim_start_matches("parameters."), PARAMETERS.map(|parameter| parameter.0));
    let arbitrates = team.playbook.network.evaluators.is_some();
    if arbitrates
        && (parameter.is_some() || lower.starts_with("goal.") || lower.starts_with("module."))
    {
        return Err(FileError::new(name, "is a network's, and evaluators decide for this team")
            .with_help("name what to vary, such as --vary evaluator.shoot.weight=0.5..2"));
    }
    let (file, keys, value, range, whole) =
        if let Some((key, range, read)) = parameter.map(|index| PARAMETERS[index]) {
            let file = if team.overrides_parameters()? { Kind::Team } else { Kind::Network };
            (file, vec!["parameters", key], read(&team.playbook.network.parameters), range, false)
        } else if let Some(key) = Tuning::KEYS.iter().find(|key| tuning_name(key) == lower) {
            let (value, range) = (team.playbook.tuning.get(key), [key.min, key.max]);
            (Kind::Team, vec!["tuning", key.table, key.key], value, range, key.whole)
        } else {
            let file = match lower.split('.').next().unwrap_or_default() {
                "goal" | "module" | "propositions" => Kind::Network,
                "evaluator" | "commitment" if arbitrates => Kind::Evaluators,
                "personalities" => Kind::Team,
                "phases" => Kind::Formation,
                _ => {
                    let heads = ["goal.…", "module.…", "propositions.…", "phases.…"].into_iter();
                    let known = PARAMETERS
                        .map(|parameter| parameter.0)
                        .into_iter()
                        .chain(heads)
                        .map(String::from);
                    let help = suggestion(name, known.chain(Tuning::KEYS.iter().map(tuning_name)));
                    return Err(
                        FileError::new(name, "no such number in a team's files").with_help(help)
                    );
                }
            };
            let shapes = lower.contains(".ramp.")
                || lower.contains(".plateau.")
                || matches!(file, Kind::Formation | Kind::Team);
            let usual_range = (!shapes).then_some([0.0, 1.0]);
            return Ok(Place { file, path: name.into(), usual_range, whole: false });
        };
    *team = team.with_value(file, &keys, value)?;
    Ok(Place { file, path: keys.join("."), usual_range: Some(range), whole })
}

/// Follows keys, the names of goals and modules, and places in lists counted from 1.
fn find<'a>(value: Value<'a>, path: &str) -> Result<Value<'a>, String> {
    if path.is_empty() {
        return if value.is_number() { Ok(value) } else { Err("this is not a number".into()) };
    }
    let label = |(index, item): (usize, Value<'a>)| {
        let name = item.child("name").and_then(|name| name.text().ok());
        (name.map_or_else(|| (index + 1).to_string(), |name| name.trim().into()), item)
    };
    let children: Vec<_> = match value.list() {
        Ok(items) => items.into_iter().enumerate().map(label).collect(),
        Err(_) => {
            value.all_entries().into_iter().map(|entry| (entry.key().to_owned(), entry)).collect()
        }
    };
    // A key may itself hold dots, so the longest that fits is taken.
    let fits = |(key, _): &&(String, Value)| {
        path.split_at_checked(key.len()).is_some_and(|(head, rest)| {
            head.eq_ignore_ascii_case(key) && (rest.is_empty() || rest.starts_with('.'))
        })
    };
    match children.iter().filter(fits).max_by_key(|(key, _)| key.len()) {
        Some((key, child)) => find(*child, path[key.len()..].trim_start_matches('.')),
        None => {
            let head = path.split('.').next().unwrap_or(path);
            Err(format!(
                "there is no `{head}` here; {}",
                suggestion(head, children.iter().map(|(key, _)| key))
            ))
        }
    }
}

fn parse_range(text: &str) -> Option<[f64; 2]> {
    let (low, high) = text.split_once("..")?;
    let [low, high]: [f64; 2] = [low.trim().parse().ok()?, high.trim().parse().ok()?];
    (low < high && (high - low).is_finite()).then_some([low, high])
}
