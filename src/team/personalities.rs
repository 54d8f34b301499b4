//! The `[personalities]` tables: how much more, or less, each player makes of each goal.

use reasm_base::files::{Document, FileError, Source, Value, find_name};
use reasm_mind::network::Network;
use reasm_player::formation::Formation;
use reasm_rules::protocol::TEAM_SIZE;

const MAX_BIAS: f64 = 10.0;

/// For each player, a factor for each of the brain's [`Network::leanings`].
pub type Biases = [Vec<f64>; TEAM_SIZE];

/// The personalities of the first of the `lineage`'s files that has any. The first `binding` files
/// were written for this brain. A later one's count only if the brain has all their goals.
pub fn read(
    lineage: &[&Source],
    binding: usize,
    brain: &Network,
    formation: &Formation,
) -> Result<Biases, FileError> {
    let leanings = brain.leanings();
    let mut biases: Biases = std::array::from_fn(|_| vec![1.0; leanings.len()]);
    let files = lineage.iter().map(|it| Document::parse(it)).collect::<Result<Vec<_>, _>>()?;
    let fits = |table: &Value| {
        let biases = table.all_entries().into_iter().filter_map(|it| it.child("biases"));
        biases.flat_map(Value::all_entries).all(|bias| find_name(bias.key(), &leanings).is_some())
    };
    let mut tables = files.iter().map(|file| file.top().child("personalities")).enumerate();
    let nearest = tables.find_map(|(depth, table)| Some((depth, table?)));
    let Some((_, table)) = nearest.filter(|(depth, table)| *depth < binding || fits(table)) else {
        return Ok(biases);
    };
    for personality in table.entries()? {
        let personality = personality.table(&["players", "biases"])?;
        let players = formation.named_players(personality.require("players")?)?;
        let factors = personality.require("biases")?.table(&leanings)?;
        for (place, name) in leanings.iter().enumerate() {
            let factor = factors.read(name, |value| value.number(0.0..=MAX_BIAS))?.unwrap_or(1.0);
            let chosen = biases.iter_mut().zip(players).filter(|(_, has_it)| *has_it);
            chosen.for_each(|(own, _)| own[place] = (own[place] * factor).min(MAX_BIAS));
        }
    }
    Ok(biases)
}
