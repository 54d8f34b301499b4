//! The mean of a sample and how far to trust it.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The quantile that leaves 2.5% on either side.
const UPPER_QUANTILE: f64 = 0.975;

/// A running mean and variance, by Welford's method. As JSON it is `{mean, ci95: [low, high]}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    count: u32,
    mean: f64,
    squared_deviations: f64,
}

impl Estimate {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let before = value - self.mean;
        self.mean += before / f64::from(self.count);
        self.squared_deviations += before * (value - self.mean);
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The sample variance, which takes two values.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squared_deviations / f64::from(self.count - 1))
    }

    /// Student's 95% interval for the mean, which takes two values.
    pub fn ci95(&self) -> Option<[f64; 2]> {
        let count = f64::from(self.count);
        let standard_error = (self.variance()? / count).sqrt();
        let t = StudentsT::new(0.0, 1.0, count - 1.0).ok()?.inverse_cdf(UPPER_QUANTILE);
        Some([self.mean - t * standard_error, self.mean + t * standard_error])
    }
}

impl FromIterator<f64> for Estimate {
    fn from_iter<Values: IntoIterator<Item = f64>>(values: Values) -> Self {
        let mut estimate = Self::default();
        values.into_iter().for_each(|value| estimate.add(value));
        estimate
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Estimate", 2)?;
        fields.serialize_field("mean", &self.mean())?;
        fields.serialize_field("ci95", &self.ci95())?;
        fields.end()
    }
}

/// `1.50 ± 0.25`, with the half width of the 95% interval.
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.mean(), self.ci95()) {
            (Some(mean), Some([_, high])) => format!("{mean:.2} ± {:.2}", high - mean),
            (Some(mean), None) if mean.fract() == 0.0 => format!("{mean}"),
            (Some(mean), None) => format!("{mean:.2}"),
            (None, _) => "-".into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_the_t_table() {
        // Mean 3, variance 2.5, and t = 2.776445 for 4 degrees of freedom.
        let [low, high] = Estimate::from_iter([1.0, 2.0, 3.0, 4.0, 5.0]).ci95().unwrap();
        let half_width = 2.776445 * 0.5f64.sqrt();
        assert!(
            (low - (3.0 - half_width)).abs() < 1e-5 && (high - (3.0 + half_width)).abs() < 1e-5
        );
    }

    #[test]
    fn one_value_has_a_mean_and_no_interval() {
        let json = serde_json::to_string(&Estimate::from_iter([2.0])).unwrap();
        assert_eq!(json, r#"{"mean":2.0,"ci95":null}"#);
        assert_eq!(Estimate::default().mean(), None);
    }
}
