//! The `[parameters]` table: the paper's Π, and the choice of each function that it leaves open.

use reasm_base::files::{FileError, Value};

/// The threshold may take this many steps to reach zero, which bounds the work of one decision.
const MAX_THRESHOLD_STEPS: f64 = 1000.0;

reasm_base::settings! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Parameters {
        pub algorithm: Algorithm = Algorithm::Reasm => |it| it.choice(ALGORITHMS),
        /// How much activation a link passes on.
        pub gamma: f64 = 0.7 => below_one,
        /// How much inhibition a link passes on.
        pub delta: f64 = 0.7 => below_one,
        /// The inertia of activation.
        pub beta: f64 = 0.2 => below_one,
        pub theta: f64 = 0.2 => |it| it.number(0.0..=100.0),
        pub theta_decay: f64 = 0.1 => |it| it.number(0.0..=100.0),
        /// The expectation where an effect's feature is undefined and the effect has no prior of its own.
        pub prior: f64 = 0.5 => Value::share,
        /// Whether truth values are rounded to 0 or 1.
        pub discrete as "propositions": bool = false => switch("real", "discrete"),
        /// Whether every goal is fully relevant at all times.
        pub static_goals as "goals": bool = false => switch("dynamic", "static"),
        pub and: Norm = Norm::Product => |it| it.choice(NORMS),
        /// The disjunction is the dual of this norm.
        pub or: Norm = Norm::Minimum => |it| it.choice(CONORMS),
        /// The paper's f, which joins importance and relevance.
        pub goal_weight: Norm = Norm::Product => |it| it.choice(NORMS),
        pub utility: Utility = Utility::Product => |it| it.choice(UTILITIES),
        pub transfer: Transfer = Transfer::Linear => |it| it.choice(TRANSFERS),
        /// The sigmoid's steepness.
        pub kappa: f64 = 10.0 => |it| it.number(0.0..=100.0),
        /// The sigmoid's midpoint.
        pub mu: f64 = 0.5 => Value::share,
        /// MASM: the activation that a true proposition gives.
        pub phi: f64 = 0.2 => Value::share,
        /// MASM: the mean activation that normalisation keeps.
        pub pi: f64 = 0.2 => |it| it.number(0.001..=100.0),
        /// MASM: whether activation is shared out among the links that carry it.
        pub divide_by_fan: bool = true => Value::boolean,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    Reasm,
    Masm,
}

/// A continuous triangular norm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Norm {
    Product,
    Minimum,
    Lukasiewicz,
}

/// The paper's h, which joins activation and executability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Utility {
    Product,
    Minimum,
    /// The activation alone, for any module that is executable at all.
    Activation,
}

/// The paper's σ. All but the plain sigmoid keep |σ(a)| ≤ |a|, which the proof of stability needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    /// An inhibited module passes nothing on.
    Linear,
    /// An inhibited module passes its inhibition on.
    Signed,
    Sigmoid,
    CappedSigmoid,
}

impl Norm {
    #[inline]
    pub fn and(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Product => a * b,
            Self::Minimum => a.min(b),
            Self::Lukasiewicz => (a + b - 1.0).max(0.0),
        }
    }

    #[inline]
    pub fn or(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Product => a + b * (1.0 - a),
            Self::Minimum => a.max(b),
            Self::Lukasiewicz => (a + b).min(1.0),
        }
    }
}

impl Utility {
    #[inline]
    pub fn of(self, activation: f64, executability: f64) -> f64 {
        match self {
            _ if executability == 0.0 => 0.0,
            // Scaling an inhibition down would favour the module that is least executable.
            _ if activation < 0.0 => activation,
            Self::Product => activation * executability,
            Self::Minimum => activation.min(executability),
            Self::Activation => activation,
        }
    }
}

const ALGORITHMS: &[(&str, Algorithm)] = &[("reasm", Algorithm::Reasm), ("masm", Algorithm::Masm)];
const NORMS: &[(&str, Norm)] =
    &[("product", Norm::Product), ("minimum", Norm::Minimum), ("lukasiewicz", Norm::Lukasiewicz)];
const CONORMS: &[(&str, Norm)] = &[
    ("maximum", Norm::Minimum),
    ("probabilistic_sum", Norm::Product),
    ("bounded_sum", Norm::Lukasiewicz),
];
const UTILITIES: &[(&str, Utility)] = &[
    ("product", Utility::Product),
    ("minimum", Utility::Minimum),
    ("activation", Utility::Activation),
];
const TRANSFERS: &[(&str, Transfer)] = &[
    ("linear", Transfer::Linear),
    ("signed", Transfer::Signed),
    ("sigmoid", Transfer::Sigmoid),
    ("capped_sigmoid", Transfer::CappedSigmoid),
];

impl Parameters {
    #[inline]
    pub fn is_masm(&self) -> bool {
        self.algorithm == Algorithm::Masm
    }

    #[inline]
    pub fn sigma(&self, activation: f64) -> f64 {
        let sigmoid = || 1.0 / (1.0 + libm::exp(self.kappa * (self.mu - activation)));
        match self.transfer {
            Transfer::Signed => activation,
            Transfer::Sigmoid => sigmoid(),
            _ if activation <= 0.0 => 0.0,
            Transfer::Linear => activation,
            Transfer::CappedSigmoid => sigmoid().min(activation),
        }
    }

    /// These parameters, but for those that the table gives.
    pub fn overlaid(mut self, value: Value) -> Result<Self, FileError> {
        let table = value.table(Self::KEYS)?;
        self.overlay(&table)?;
        let refuse = |key, wanted| {
            Err(table.get(key).unwrap_or(value).error(format!("`{key}` must be {wanted}")))
        };
        if self.theta_decay * MAX_THRESHOLD_STEPS < self.theta || self.theta_decay == 0.0 {
            return refuse(
                "theta_decay",
                format!("above 0 and at least theta / {MAX_THRESHOLD_STEPS}"),
            );
        }
        if self.is_masm() && self.gamma < MASM_MIN_GAMMA {
            return refuse("gamma", format!("at least {MASM_MIN_GAMMA} for MASM"));
        }
        Ok(self)
    }
}

fn below_one(value: Value) -> Result<f64, FileError> {
    let number = Some(value.finite()?).filter(|number| (0.0..1.0).contains(number));
    number.ok_or_else(|| value.refused("at least 0 and below 1"))
}

fn switch(off: &str, on: &str) -> impl Fn(Value) -> Result<bool, FileError> {
    move |value| value.choice(&[(off, false), (on, true)])
}

/// MASM divides by γ.
const MASM_MIN_GAMMA: f64 = 0.001;
