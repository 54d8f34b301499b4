//! Matching the names that users type.

/// More names than this are too many to list in an error.
const MAX_LISTED: usize = 24;
/// A name this alike (1 is equal) is offered as the one that was meant.
const LIKENESS: f64 = 0.6;
/// A longer name is no slip for another. Comparing two takes the product of their lengths.
pub const LONGEST_NAME: usize = 100;

/// The place of `name` among `known`, in any letter case.
pub fn find_name<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<usize> {
    known.into_iter().position(|known| known.as_ref().eq_ignore_ascii_case(name))
}

/// The known name that `name` is most likely a slip for.
pub fn nearest_name<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = (name.len() <= LONGEST_NAME).then(|| name.to_lowercase())?;
    known
        .into_iter()
        .filter(|known| known.as_ref().len() <= LONGEST_NAME)
        .map(|known| {
            (strsim::normalized_damerau_levenshtein(&name, &known.as_ref().to_lowercase()), known)
        })
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, known)| known)
}

/// Advice for an unknown name: the one that was meant, or else those to choose from.
pub fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    if let Some(meant) = nearest_name(name, &known) {
        return format!("did you mean `{}`?", meant.as_ref());
    }
    let listed: Vec<_> =
        known.iter().take(MAX_LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
    match known.len() {
        0 => "none is defined".into(),
        1..=MAX_LISTED => format!("expected one of {}", listed.join(", ")),
        count => format!("expected one of {} or {} more", listed.join(", "), count - MAX_LISTED),
    }
}
