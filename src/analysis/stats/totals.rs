//! Figures across many matches, by team and not by side.

use serde::Serialize;

use super::Report;
use super::report::{Figure, by_name};
use crate::analysis::Estimate;

/// The name of a column whose team is not the same in every log.
const SEVERAL: &str = "(several)";

/// Pairs hold the first team and then its opponents, wherever they stood.
#[derive(Debug, Default, Serialize)]
pub struct Totals {
    pub logs: u32,
    pub teams: [String; 2],
    pub score: [u64; 2],
    pub cycles: u64,
    /// Counts are summed; shares and means are averaged. A log that lacks a figure has no part in it.
    #[serde(flatten, serialize_with = "by_name")]
    figures: Vec<(&'static str, [Figure; 2])>,
    #[serde(serialize_with = "by_name")]
    pub means: Vec<(&'static str, Means)>,
}

/// A figure's mean per match.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Means {
    pub teams: [Estimate; 2],
    /// Of the two teams' average in each match, since the two are not independent.
    pub both: Estimate,
}

impl Totals {
    /// Adds a match. The first team is `first` if one is named, or else the left one of the first match.
    pub fn add(&mut self, report: &Report, first: Option<&str>) {
        let [left, right] = &report.teams;
        let first = first.or((self.logs > 0).then_some(self.teams[0].as_str())).unwrap_or(left);
        let swapped = left != first && (right == first || *left == self.teams[1]);
        let order = if swapped { [1, 0] } else { [0, 1] };

        if self.logs == 0 {
            self.teams = order.map(|side| report.teams[side].clone());
            self.figures =
                report.figures.iter().map(|&(name, _)| (name, [Figure::Unknown; 2])).collect();
            self.means = report.figures.iter().map(|&(name, _)| (name, Means::default())).collect();
        }
        self.logs += 1;
        self.cycles += u64::from(report.cycles);
        for (team, side) in order.into_iter().enumerate() {
            self.score[team] += u64::from(report.score[side]);
            if self.teams[team] != report.teams[side] {
                self.teams[team] = SEVERAL.into();
            }
        }
        for (((_, pair), (_, totals)), (_, means)) in
            report.figures.iter().zip(&mut self.figures).zip(&mut self.means)
        {
            for (team, figure) in order.map(|side| pair[side]).into_iter().enumerate() {
                figure.value().into_iter().for_each(|value| means.teams[team].add(value));
                totals[team] = match (totals[team], figure) {
                    (total, Figure::Unknown) => total,
                    (Figure::Unknown, Figure::Count(_)) => figure,
                    (Figure::Count(total), Figure::Count(count)) => Figure::Count(total + count),
                    _ => Figure::Mean(means.teams[team].mean()),
                };
            }
            let both = Estimate::from_iter(pair.iter().filter_map(|figure| figure.value()));
            both.mean().into_iter().for_each(|value| means.both.add(value));
        }
    }
}
