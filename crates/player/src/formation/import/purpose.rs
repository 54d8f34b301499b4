//! What each of a librcsc team's files is for, which only its name tells.

use crate::formation::Phase;
use crate::formation::load::PHASES;

/// The situation in which a file is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The user has named the phase.
    Phase(Phase),
    Normal,
    Offense,
    Defense,
    BeforeKickOff,
    OurSetPlay,
    TheirSetPlay,
    OurKickIn,
    OurIndirectFreeKick,
    TheirIndirectFreeKick,
    OurGoalKick,
    TheirGoalKick,
    OurCatch,
    TheirCatch,
}

/// What a file's name holds, once it is only lower-case letters and digits.
const MARKS: [(&str, Purpose); 15] = [
    ("beforekickoff", Purpose::BeforeKickOff),
    ("setplayour", Purpose::OurSetPlay),
    ("setplayopp", Purpose::TheirSetPlay),
    ("kickinour", Purpose::OurKickIn),
    ("indirectfreekickour", Purpose::OurIndirectFreeKick),
    ("indirectfreekickopp", Purpose::TheirIndirectFreeKick),
    ("goalkickour", Purpose::OurGoalKick),
    ("goalkickopp", Purpose::TheirGoalKick),
    ("goaliecatchour", Purpose::OurCatch),
    ("goaliecatchopp", Purpose::TheirCatch),
    ("normal", Purpose::Normal),
    ("offense", Purpose::Offense),
    ("offence", Purpose::Offense),
    ("defense", Purpose::Defense),
    ("defence", Purpose::Defense),
];

/// The parts of a name such as `F433_defense-formation_no5.conf`.
pub(super) struct FileName {
    pub purpose: Purpose,
    /// The system of play, as `F433`, or empty.
    pub prefix: String,
    /// Whether more follows helios-base's name, as `_no5` does.
    pub has_suffix: bool,
    /// Whether it has the extension of the files that teams load.
    pub is_conf: bool,
}

impl FileName {
    /// By helios-base's names, in any letter case and punctuation.
    pub fn read(name: &str) -> Option<Self> {
        let name = name.trim_end_matches(".gz");
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let letters = letters_and_digits(stem);
        let found = MARKS.iter().filter_map(|&(mark, purpose)| {
            let start = letters.find(mark)?;
            Some((start, &letters[start + mark.len()..], purpose))
        });
        // A prefix or a suffix may hold a mark too, but `formation` follows only the real one.
        let (start, rest, purpose) = found.min_by_key(|&(start, rest, purpose)| {
            (!rest.starts_with("formation"), purpose.is_open_play(), start)
        })?;
        let (prefix_bytes, _) =
            stem.char_indices().filter(|(_, it)| it.is_ascii_alphanumeric()).nth(start)?;
        Some(Self {
            purpose,
            prefix: stem[..prefix_bytes].trim_matches(|it: char| !it.is_alphanumeric()).to_owned(),
            has_suffix: !matches!(rest, "" | "formation"),
            is_conf: extension.eq_ignore_ascii_case("conf"),
        })
    }
}

/// A name in lower case, without its punctuation.
pub(super) fn letters_and_digits(name: &str) -> String {
    name.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "")
}

impl Purpose {
    /// Whether this is one of helios-base's files for open play.
    pub(super) fn is_open_play(self) -> bool {
        matches!(self, Self::Normal | Self::Offense | Self::Defense)
    }

    /// Each of our phases, by its key.
    pub fn phases() -> [(&'static str, Self); PHASES.len()] {
        PHASES.map(|(phase, key, _)| (key, Self::Phase(phase)))
    }

    /// The files that a phase may come from, the best first.
    pub(super) fn suiting(phase: Phase) -> Vec<Self> {
        let by_name: &[Self] = match phase {
            Phase::Attack => &[Self::Offense, Self::Normal],
            Phase::Defence => &[Self::Defense, Self::Normal],
            Phase::OurKickOff | Phase::TheirKickOff => &[Self::BeforeKickOff],
            Phase::OurRestart => &[Self::OurSetPlay, Self::OurKickIn, Self::OurIndirectFreeKick],
            Phase::TheirRestart => &[Self::TheirSetPlay, Self::TheirIndirectFreeKick],
            Phase::OurGoalKick => &[Self::OurGoalKick, Self::OurCatch],
            Phase::TheirGoalKick => &[Self::TheirGoalKick, Self::TheirCatch],
        };
        [&[Self::Phase(phase)], by_name].concat()
    }
}
