//! What each of a librcsc team's files is for, which only its name tells.

use super::super::Phase;
use super::super::load::PHASES;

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

/// What a file's name holds, once it is only lower-case letters.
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

impl Purpose {
    /// By helios-base's names, with any prefix, letter case and punctuation.
    pub fn of_file(name: &str) -> Option<Self> {
        let letters = name.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphabetic(), "");
        MARKS.iter().find(|(mark, _)| letters.contains(mark)).map(|(_, purpose)| *purpose)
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
