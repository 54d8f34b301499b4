//! The kinds of action that a policy can have, and the list of skills.

use std::sync::LazyLock;

use reasm_base::geometry::Angle;
use reasm_rules::protocol::TEAM_SIZE;

use crate::belief::Play;
use crate::search::{goalie, tackle};
use crate::situation::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// The server's commands, with neck, view and `say`.
    Commands,
    /// One of the [`SKILLS`] for the body. The neck and the voice look after themselves.
    Skills,
    /// One of the network's modules for the body, in place of the network's choice.
    Modules,
}

impl ActionKind {
    pub const NAMED: [(&str, Self); 3] =
        [("commands", Self::Commands), ("skills", Self::Skills), ("modules", Self::Modules)];
}

/// What the body does for one cycle. A skill remembers nothing, so a policy may change it at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skill {
    Stand,
    Intercept,
    GetOpen,
    TakePosition,
    Block,
    Mark,
    Tackle,
    Catch,
    GuardGoal,
    LineUp,
    Hold,
    Shoot,
    Pass,
    Clear,
    Run(Angle),
    Dribble(Angle),
    /// To the nearest teammate for 0, and so on.
    PassTo(usize),
}

/// Directions are degrees from straight at their goal line, toward +y.
pub static SKILLS: LazyLock<Vec<(String, Skill)>> = LazyLock::new(|| {
    use Skill::*;
    let plain = [
        ("stand", Stand),
        ("intercept", Intercept),
        ("get_open", GetOpen),
        ("take_position", TakePosition),
        ("block", Block),
        ("mark", Mark),
        ("tackle", Tackle),
        ("catch", Catch),
        ("guard_goal", GuardGoal),
        ("line_up", LineUp),
        ("hold", Hold),
        ("shoot", Shoot),
        ("pass", Pass),
        ("clear", Clear),
    ];
    let round = |name: &'static str, skill: fn(Angle) -> Skill| {
        (0..360)
            .step_by(45)
            .map(move |it| (format!("{name}_{it}"), skill(Angle::degrees(it.into()))))
    };
    let passes = (1..TEAM_SIZE).map(|nth| (format!("pass_to_teammate{nth}"), PassTo(nth - 1)));
    let plain = plain.into_iter().map(|(name, skill)| (name.to_owned(), skill));
    plain.chain(round("run", Run)).chain(round("dribble", Dribble)).chain(passes).collect()
});

impl Skill {
    /// Whether it makes sense now, as far as the player knows.
    pub fn is_possible(self, situation: &Situation) -> bool {
        let (world, on_ball) = (situation.world, situation.kicker());
        let lining_up = matches!(world.game.play, Play::LineUp { .. });
        match self {
            Self::Stand => true,
            Self::LineUp => lining_up,
            _ if lining_up || world.me.is_down() => false,
            Self::Run(_) => true,
            Self::Intercept | Self::GetOpen | Self::TakePosition => on_ball.is_none(),
            Self::Block | Self::Mark => on_ball.is_none() && !world.identity.goalie,
            Self::Tackle => tackle::chance(world) > 0.0,
            Self::Catch => goalie::catch(world, situation.tuning).is_some(),
            Self::GuardGoal => world.identity.goalie,
            Self::Hold | Self::Dribble(_) => on_ball.is_some_and(|it| it.may_touch_twice),
            Self::Shoot | Self::Clear => on_ball.is_some(),
            Self::Pass => Self::PassTo(0).is_possible(situation),
            Self::PassTo(nth) => on_ball.is_some() && world.teammates.iter().count() > nth,
        }
    }
}
