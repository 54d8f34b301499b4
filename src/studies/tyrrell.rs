//! Tyrrell's cases against MASM, reconstructed from the captions of the paper's Figures 1 to 3.

use reasm_base::files::{FileError, Source};
use reasm_mind::network::{Activation, Network, Vocabulary};

use super::Row;

/// Each case is decided at every pair of these values: of γ and φ under MASM, of γ and β under REASM.
const GRID: [f64; 9] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/// A threshold that no module reaches until activation has had dozens of rounds to spread, and a
/// mean activation under MASM that lets it build up, as the argument for Figure 1 assumes.
const PATIENT: &str = "theta = 100\ntheta_decay = 1\npi = 1";

struct Case {
    name: &'static str,
    divide_by_fan: bool,
    /// Name, which is also the condition, and importance.
    goals: &'static [(&'static str, f64)],
    /// Precondition and effects. The first is the right choice. `ready_*` are true, all else is false.
    modules: &'static [(&'static str, &'static [&'static str])],
}

const CASES: [Case; 5] = [
    Case {
        name: "Figure 1: consummatory before appetitive",
        divide_by_fan: true,
        goals: &[("a", 1.0)],
        modules: &[("ready_1", &["a"]), ("ready_2", &["p"]), ("p", &["a"])],
    },
    Case {
        name: "Figure 2, left: a goal with alternatives",
        divide_by_fan: true,
        goals: &[("a", 1.0), ("b", 0.8)],
        modules: &[("ready_1", &["a"]), ("ready_2", &["b"]), ("p", &["a"])],
    },
    Case {
        name: "Figure 2, right: a module for two goals",
        divide_by_fan: true,
        goals: &[("a", 0.6), ("b", 0.6), ("c", 0.8)],
        modules: &[("ready_1", &["a", "b"]), ("ready_2", &["c"])],
    },
    Case {
        name: "Figure 3, left: two paths from one goal",
        divide_by_fan: false,
        goals: &[("a", 0.6), ("c", 0.8)],
        modules: &[
            ("ready_1", &["q"]),
            ("ready_2", &["p"]),
            ("p", &["a"]),
            ("p", &["a"]),
            ("q", &["c"]),
        ],
    },
    Case {
        name: "Figure 3, right: paths from two goals",
        divide_by_fan: false,
        goals: &[("a", 0.6), ("b", 0.6), ("c", 0.8)],
        modules: &[
            ("ready_1", &["p"]),
            ("ready_2", &["q"]),
            ("p", &["a"]),
            ("p", &["b"]),
            ("q", &["c"]),
        ],
    },
];

impl Case {
    fn chooses_rightly(&self, parameters: &str) -> Result<bool, FileError> {
        let mut text = format!(
            "[parameters]\n{PATIENT}\ndivide_by_fan = {}\n{parameters}\n",
            self.divide_by_fan
        );
        for (name, importance) in self.goals {
            text += &format!(
                "[[goal]]\nname = '{name}'\ncondition = '{name}'\nimportance = {importance}\n"
            );
        }
        // The right module goes last, where it loses a tie.
        for (index, (when, effects)) in self.modules.iter().enumerate().rev() {
            text += &format!("[[module]]\nname = '{index}'\nbehavior = 'act'\nwhen = '{when}'\n");
            text.extend(effects.iter().map(|effect| format!("effects.{effect} = 1\n")));
        }
        let features = vec!["ready_1", "ready_2", "p", "q", "a", "b", "c"];
        let vocabulary = Vocabulary { features, behaviors: vec!["act"], resources: vec![] };
        let network = Network::parse(&Source::new(self.name, &text), &vocabulary)?;
        Ok(Activation::new(&network).decide(&network, &mut &[1.0, 1.0][..])
            == [self.modules.len() - 1])
    }

    fn percent_right(&self, algorithm: &str, second_parameter: &str) -> Result<f64, FileError> {
        let mut right = 0;
        for (gamma, second) in GRID.into_iter().flat_map(|gamma| GRID.map(|second| (gamma, second)))
        {
            let parameters = format!(
                "algorithm = '{algorithm}'\ngamma = {gamma}\n{second_parameter} = {second}"
            );
            right += u32::from(self.chooses_rightly(&parameters)?);
        }
        Ok(100.0 * f64::from(right) / GRID.len().pow(2) as f64)
    }
}

/// For each case, the percentage of parameter settings at which MASM and REASM choose rightly.
pub fn rows() -> Result<Vec<Row>, FileError> {
    let row = |case: &Case| {
        let (a, b) = (case.percent_right("masm", "phi")?, case.percent_right("reasm", "beta")?);
        Ok(Row::of(case.name, [[a, b]]))
    };
    CASES.iter().map(row).collect()
}
