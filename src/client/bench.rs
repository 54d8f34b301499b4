//! A player whose welcome was lost learns its side and number from where the server has put it.

use reasm_base::geometry::pitch::bench_place;
use reasm_player::belief::{Identity, World};
use reasm_rules::protocol::{Message, PlayMode, Side, TEAM_SIZE, TeamName, Unum};

/// Far more than the error of one look, and far less than the gap between two places.
const TOLERANCE_M: f64 = 1.0;

/// The welcome that fits what a newcomer has been sent, once that holds a look from the bench.
pub fn welcome<'a>(team: TeamName, sent: impl Iterator<Item = &'a Message>) -> Option<Message> {
    // The left team's frame is the server's.
    let mut world = World::new(Identity { team, side: Side::Left, unum: 1, goalie: false });
    sent.filter(|message| !matches!(message, Message::Hear { .. }))
        .for_each(|message| world.perceive(message));
    let shirts =
        Side::BOTH.into_iter().flat_map(|side| (1..=TEAM_SIZE as Unum).map(move |n| (side, n)));
    let (side, unum) = { shirts }.find(|(side, unum)| {
        bench_place(side.sign(), *unum).distance_to(world.me.position) <= TOLERANCE_M
    })?;
    let mode = if world.cycle == 0 { PlayMode::BeforeKickOff } else { PlayMode::PlayOn };
    Some(Message::Init { side, unum, mode })
}
