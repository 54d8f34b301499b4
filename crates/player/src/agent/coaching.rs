//! The features and behaviors of the coach's network. `docs/reference/coach.md` lists them.

use reasm_base::files::{Document, FileError, Source, find_name};
use reasm_mind::network::{Features, Network, Vocabulary};

use super::player_types::Taste;
use super::scouting::Scouting;
use crate::formation::Role;

/// The types and substitutions, the report on the rival, and the advice that stands.
const RESOURCES: [&str; 3] = ["bench", "report", "advice"];

#[derive(Clone, Copy)]
pub enum Deed {
    PickTypes(Taste),
    /// Those of some roles who have run most, and whether a worse type will do.
    Substitute(fn(Role) -> bool, bool),
    Report,
    Advise,
}

/// What the coach knows at one look at the pitch.
pub struct Standing<'a> {
    pub lead: f64,
    pub time_used: Option<f64>,
    pub scouting: &'a Scouting,
    pub is_lining_up: bool,
    pub is_stoppage: bool,
    pub extra_time_called: bool,
    pub substitutions_left: usize,
    pub substitution_is_due: bool,
    pub report_is_due: bool,
}

type Feature = fn(&Standing) -> Option<f64>;

/// The manual is made from the comments here. Each describes the entries up to the next.
pub const FEATURES: &[(&str, Feature)] = &[
    // our goals less theirs
    ("match.lead", |it| Some(it.lead)),
    // share of normal time. Undefined if halves have no end
    ("match.time_used", |it| it.time_used),
    // the share of recent open play in which we had the ball, and in which it was in their half
    ("match.possession", |it| Some(it.scouting.possession)),
    ("match.territory", |it| Some(it.scouting.territory)),
    // flag: before the first kick-off, while types may be changed freely
    ("mode.line_up", |it| Some(it.is_lining_up.into())),
    // flag: the ball is out of play, so the coach may speak and substitute
    ("mode.stoppage", |it| Some(it.is_stoppage.into())),
    // flag: extra time has just been called
    ("mode.extra_time", |it| Some(it.extra_time_called.into())),
    // the substitutions that are left
    ("bench.left", |it| Some(it.substitutions_left as f64)),
    // flag: `tuning.coach.substitute_time` has come, and the coach has not looked to its bench since
    ("bench.due", |it| Some(it.substitution_is_due.into())),
    // flag: `tuning.coach.advice_cycles` have passed since the coach last spoke
    ("report.due", |it| Some(it.report_is_due.into())),
    // as the players' features of these names
    ("rival.line", |it| Some(it.scouting.advice.line_m)),
    ("rival.width", |it| Some(it.scouting.advice.width_m)),
    ("rival.attackers", |it| Some(it.scouting.advice.attackers)),
];

/// The manual is made from the comments here. Each describes the entries up to the next.
pub const BEHAVIORS: &[(&str, Deed)] = &[
    // before the kick-off, gives each role the type that suits it best
    ("pick_types", Deed::PickTypes(Taste::Balanced)),
    // likewise, but cares nothing for stamina, or three times as much
    ("pick_sprinters", Deed::PickTypes(Taste::Sprinters)),
    ("pick_stayers", Deed::PickTypes(Taste::Stayers)),
    // replaces those who have run most, by types that are at most `tuning.coach.substitute_loss` worse
    ("substitute", Deed::Substitute(|_| true, false)),
    // replaces them by the best types that are left, however bad
    ("substitute_any", Deed::Substitute(|_| true, true)),
    // the same in one line of the team
    ("substitute_backs", Deed::Substitute(Role::is_back, true)),
    ("substitute_midfielders", Deed::Substitute(Role::is_midfielder, true)),
    ("substitute_forwards", Deed::Substitute(Role::is_forward, true)),
    // tells the players how the rival plays
    ("report", Deed::Report),
    // makes the module's name the advice that stands
    ("advise", Deed::Advise),
];

/// What a coach's network is read with.
pub struct Coaching;

impl Coaching {
    pub fn vocabulary() -> Vocabulary {
        Vocabulary {
            features: FEATURES.iter().map(|(name, _)| *name).collect(),
            behaviors: BEHAVIORS.iter().map(|(name, _)| *name).collect(),
            resources: RESOURCES.into(),
        }
    }

    pub fn parse(source: &Source) -> Result<Network, FileError> {
        let need = |behavior: usize| match BEHAVIORS[behavior].1 {
            Deed::PickTypes(_) | Deed::Substitute(..) => Some(0),
            Deed::Report => Some(1),
            Deed::Advise => Some(2),
        };
        Network::parse_with_needs(source, &Self::vocabulary(), &need)
    }

    /// Whether a network's file has a module with one of the coach's behaviors.
    pub fn resembles(source: &Source) -> bool {
        let Ok(document) = Document::parse(source) else { return false };
        let modules =
            document.top().child("module").and_then(|it| it.list().ok()).unwrap_or_default();
        let names =
            modules.iter().filter_map(|it| it.child("behavior").or(it.child("name"))?.text().ok());
        names.into_iter().any(|name| find_name(name, Self::vocabulary().behaviors).is_some())
    }

    /// The modules that advise, in the order of the numbers by which the coach tells them apart.
    pub fn advice(network: &Network) -> impl Iterator<Item = usize> {
        (0..network.modules.len()).filter(|it| matches!(Self::deed(network, *it), Deed::Advise))
    }

    pub(super) fn deed(network: &Network, module: usize) -> Deed {
        BEHAVIORS[network.modules[module].behavior].1
    }
}

impl Features for Standing<'_> {
    fn value(&mut self, feature: usize) -> Option<f64> {
        FEATURES[feature].1(self)
    }
}
