//! What a player said and heard, in words.

use reasm_base::geometry::Point;
use reasm_rules::protocol::Unum;
use serde::Serialize;

use crate::agent::Brain;
use crate::agent::agreement::read_call;
use crate::belief::{BallReport, Party, PlayerReport, Report, Stage};

#[derive(Clone, Serialize)]
pub struct Speech {
    pub said: Option<String>,
    /// The teammate who was heard in this step, and its words.
    pub heard: Option<(Unum, String)>,
}

impl Speech {
    pub(super) fn of(brain: &Brain) -> Self {
        let world = brain.world();
        let heard = world.signs.last_report.filter(|(step, ..)| *step == world.step);
        Self {
            said: brain.said().map(|report| in_words(brain, world.identity.unum, report)),
            heard: heard.map(|(_, speaker, report)| (speaker, in_words(brain, speaker, report))),
        }
    }
}

fn in_words(brain: &Brain, speaker: Unum, report: Report) -> String {
    let at = |place: Point| {
        let place = brain.world().in_server_frame(place);
        format!("({:.1}, {:.1})", place.x, place.y)
    };
    let ball = |ball: BallReport| {
        format!(
            "the ball is at {}, rolling {:.1} m a cycle",
            at(ball.position),
            ball.velocity.length()
        )
    };
    let player = |PlayerReport { party, unum, position }| {
        format!(
            "{} {unum} is at {}",
            if party == Party::Us { "our" } else { "their" },
            at(position)
        )
    };
    let catalog = &brain.playbook().catalog;
    match report {
        Report::Ball { ball: seen, player: own } => format!("{}; {}", ball(seen), player(own)),
        Report::Pass { receiver, target, ball: None } => {
            format!("a pass for {receiver} will go to {}", at(target))
        }
        Report::Pass { receiver, target, ball: Some(seen) } => {
            format!("a pass for {receiver} is on its way to {}; {}", at(target), ball(seen))
        }
        Report::Players { speaker, others: [first, second] } => {
            format!("I am at {}; {}; {}", at(speaker), player(first), player(second))
        }
        Report::Signal(signal) => {
            let own = catalog.messages.get(signal.kind).map(|form| {
                let fields =
                    form.unpack(signal.value).map(|(name, number)| format!(", {name} {number}"));
                form.name.clone() + &String::from_iter(fields)
            });
            let call = read_call(speaker, signal).and_then(|(play, stage, _, cast)| {
                let roles = catalog.set_plays.get(play)?.roles.iter().zip(cast);
                let cast =
                    Vec::from_iter(roles.map(|(role, unum)| format!("{unum} as {}", role.name)));
                let stage = match stage {
                    Stage::SettingUp => "take your places",
                    Stage::Going => "go",
                    Stage::Over => "it is off",
                };
                Some(format!(
                    "{}: {stage}, with {}",
                    catalog.name_of_set_play(play)?,
                    cast.join(", ")
                ))
            });
            own.or(call).unwrap_or("a message that this team does not define".into())
        }
    }
}
