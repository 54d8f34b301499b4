//! Aggregation: from many preferences to one map.

use super::Map;
use super::behavior::Preference;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aggregation {
    #[default]
    Max,
    Min,
    Sum,
    Mean,
    Median,
    DempsterShafer,
}

impl Aggregation {
    pub const NAMES: [(&str, Self); 6] = [
        ("max", Self::Max),
        ("min", Self::Min),
        ("sum", Self::Sum),
        ("mean", Self::Mean),
        ("median", Self::Median),
        ("dempster_shafer", Self::DempsterShafer),
    ];
}

/// A map in the making.
#[derive(Clone, Debug, Default)]
pub struct Aggregate {
    aggregation: Aggregation,
    count: u32,
    total: Map,
    /// Dempster-Shafer: the mass that is committed to no direction.
    uncertainty: f32,
    /// Median: every map so far, and one direction's values.
    kept: Vec<Map>,
    column: Vec<f32>,
}

impl Aggregate {
    pub fn begin(&mut self, aggregation: Aggregation) {
        (self.aggregation, self.count) = (aggregation, 0);
        (self.total, self.uncertainty) = (Map::default(), 1.0);
        self.kept.clear();
    }

    pub fn add(&mut self, &Preference { ref shape, certainty, .. }: &Preference) {
        let mut values = *shape;
        values.iter_mut().for_each(|liking| *liking *= certainty);
        match self.aggregation {
            Aggregation::Max => self.join(&values, f32::max),
            Aggregation::Min if self.count == 0 => self.total = values,
            Aggregation::Min => self.join(&values, f32::min),
            Aggregation::Sum | Aggregation::Mean => self.join(&values, |sum, value| sum + value),
            Aggregation::Median => self.kept.push(values),
            Aggregation::DempsterShafer => {
                let (share, doubt, so_far) =
                    (shape.iter().sum::<f32>().recip(), 1.0 - certainty, self.uncertainty);
                self.join(&values, |joint, value| {
                    let mass = value * share;
                    doubt * joint + joint * mass + so_far * mass
                });
                self.uncertainty *= doubt;
            }
        }
        self.count += 1;
    }

    fn join(&mut self, values: &Map, join: impl Fn(f32, f32) -> f32) {
        for (total, value) in self.total.iter_mut().zip(values) {
            *total = join(*total, *value);
        }
    }

    fn scaled(&mut self, factor: f32) -> Map {
        self.total.iter_mut().for_each(|total| *total *= factor);
        self.total
    }

    pub fn finish(&mut self) -> Map {
        match self.aggregation {
            _ if self.count == 0 => Map::default(),
            Aggregation::Mean => self.scaled((self.count as f32).recip()),
            Aggregation::Median => std::array::from_fn(|slot| {
                self.column.clear();
                self.column.extend(self.kept.iter().map(|map| map[slot]));
                self.column.sort_unstable_by(f32::total_cmp);
                (self.column[self.column.len() / 2] + self.column[(self.column.len() - 1) / 2])
                    / 2.0
            }),
            // Masses shrink as they spread over more directions. Scaled so that the top one is the
            // whole committed mass, they compare with the other aggregations' values.
            Aggregation::DempsterShafer => {
                let top = self.total.into_iter().fold(f32::MIN_POSITIVE, f32::max);
                self.scaled((1.0 - self.uncertainty) / top)
            }
            Aggregation::Max | Aggregation::Min | Aggregation::Sum => self.total,
        }
    }
}
