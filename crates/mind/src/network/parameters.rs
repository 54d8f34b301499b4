//! The `[parameters]` table: the paper's Π, and the choice of each function that it leaves open.

use reasm_base::files::{FileError, Value};

/// The threshold may take this many steps to reach zero, which bounds the work of one decision.
const MAX_THRESHOLD_STEPS: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    pub algorithm: Algorithm,
    /// How much activation a link passes on.
    pub gamma: f64,
    /// How much inhibition a link passes on.
    pub delta: f64,
    /// The inertia of activation.
    pub beta: f64,
    pub theta: f64,
    pub theta_decay: f64,
    /// The expectation where an effect's feature is undefined and the effect has no prior of its own.
    pub prior: f64,
    /// Whether truth values are rounded to 0 or 1.
    pub discrete: bool,
    /// Whether every goal is fully relevant at all times.
    pub static_goals: bool,
    pub and: Norm,
    /// The disjunction is the dual of this norm.
    pub or: Norm,
    /// The paper's f, which joins importance and relevance.
    pub goal_weight: Norm,
    pub utility: Utility,
    pub transfer: Transfer,
    /// The sigmoid's steepness.
    pub kappa: f64,
    /// The sigmoid's midpoint.
    pub mu: f64,
    /// MASM: the activation that a true proposition gives.
    pub phi: f64,
    /// MASM: the mean activation that normalisation keeps.
    pub pi: f64,
    /// MASM: whether activation is shared out among the links that carry it.
    pub divide_by_fan: bool,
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
    pub fn and(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Product => a * b,
            Self::Minimum => a.min(b),
            Self::Lukasiewicz => (a + b - 1.0).max(0.0),
        }
    }

    pub fn or(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Product => a + b * (1.0 - a),
            Self::Minimum => a.max(b),
            Self::Lukasiewicz => (a + b).min(1.0),
        }
    }
}

impl Utility {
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
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "algorithm", "gamma", "delta", "beta", "theta", "theta_decay", "prior", "propositions", "goals", "and", "or",
    "goal_weight", "utility", "transfer", "kappa", "mu", "phi", "pi", "divide_by_fan",
];

impl Parameters {
    pub const DEFAULT: Self = Self {
        algorithm: Algorithm::Reasm,
        gamma: 0.7,
        delta: 0.7,
        beta: 0.2,
        theta: 0.2,
        theta_decay: 0.1,
        prior: 0.5,
        discrete: false,
        static_goals: false,
        and: Norm::Product,
        or: Norm::Minimum,
        goal_weight: Norm::Product,
        utility: Utility::Product,
        transfer: Transfer::Linear,
        kappa: 10.0,
        mu: 0.5,
        phi: 0.2,
        pi: 0.2,
        divide_by_fan: true,
    };

    pub fn is_masm(&self) -> bool {
        self.algorithm == Algorithm::Masm
    }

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
    pub fn overlaid(self, value: Value) -> Result<Self, FileError> {
        let table = value.table(KEYS)?;
        let default = self;
        let number = |key, range, or| {
            Ok::<_, FileError>(table.read(key, |value| value.number(range))?.unwrap_or(or))
        };
        let below_one = |key, or| match table.get(key) {
            Some(value) if !(0.0..1.0).contains(&value.finite()?) => {
                Err(value.refused("at least 0 and below 1"))
            }
            _ => number(key, 0.0..=1.0, or),
        };
        let norm = |key, names, or| {
            Ok::<_, FileError>(table.read(key, |value| value.choice(names))?.unwrap_or(or))
        };
        let switch =
            |key, off, on| table.read(key, |value| value.choice(&[(off, false), (on, true)]));
        let masm = switch("algorithm", "reasm", "masm")?.unwrap_or(self.is_masm());
        let parameters = Self {
            algorithm: if masm { Algorithm::Masm } else { Algorithm::Reasm },
            gamma: below_one("gamma", default.gamma)?,
            delta: below_one("delta", default.delta)?,
            beta: below_one("beta", default.beta)?,
            theta: number("theta", 0.0..=100.0, default.theta)?,
            theta_decay: number("theta_decay", 0.0..=100.0, default.theta_decay)?,
            prior: number("prior", 0.0..=1.0, default.prior)?,
            discrete: switch("propositions", "real", "discrete")?.unwrap_or(default.discrete),
            static_goals: switch("goals", "dynamic", "static")?.unwrap_or(default.static_goals),
            and: norm("and", NORMS, default.and)?,
            or: norm("or", CONORMS, default.or)?,
            goal_weight: norm("goal_weight", NORMS, default.goal_weight)?,
            utility: table
                .read("utility", |value| value.choice(UTILITIES))?
                .unwrap_or(default.utility),
            transfer: table
                .read("transfer", |value| value.choice(TRANSFERS))?
                .unwrap_or(default.transfer),
            kappa: number("kappa", 0.0..=100.0, default.kappa)?,
            mu: number("mu", 0.0..=1.0, default.mu)?,
            phi: number("phi", 0.0..=1.0, default.phi)?,
            pi: number("pi", 0.001..=100.0, default.pi)?,
            divide_by_fan: table
                .read("divide_by_fan", Value::boolean)?
                .unwrap_or(default.divide_by_fan),
        };
        let refuse = |key, wanted| {
            Err(table.get(key).unwrap_or(value).error(format!("`{key}` must be {wanted}")))
        };
        if parameters.theta_decay * MAX_THRESHOLD_STEPS < parameters.theta
            || parameters.theta_decay == 0.0
        {
            return refuse(
                "theta_decay",
                format!("above 0 and at least theta / {MAX_THRESHOLD_STEPS}"),
            );
        }
        if masm && parameters.gamma < MASM_MIN_GAMMA {
            return refuse("gamma", format!("at least {MASM_MIN_GAMMA} for MASM"));
        }
        Ok(parameters)
    }
}

/// MASM divides by γ.
const MASM_MIN_GAMMA: f64 = 0.001;
