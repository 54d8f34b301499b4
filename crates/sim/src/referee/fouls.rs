//! Fouls and cards.

use reasm_base::geometry::{Angle, Point, Polar};
use reasm_rules::protocol::{Card, PlayMode, RefereeCall};

use super::Referee;
use super::places::{half_of, onto_pitch, out_of_goal_area, out_of_penalty_area};
use crate::field::count;
use crate::{Field, Luck, Player, PlayerId, Wager};

/// What the referee makes of a tackle, from the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Fair,
    Foul,
    Booking,
    SendingOff,
}

/// Judges a tackle that reached the ball. One that was `meant` as a foul fells its victims.
pub(super) fn verdict(
    field: &mut Field,
    by: PlayerId,
    meant: bool,
    luck: &mut impl Luck,
) -> Verdict {
    let ball = field.ball.position;
    let mut verdict = Verdict::Fair;
    for id in PlayerId::all().filter(|id| id.side() != by.side()) {
        if !field[id].on_pitch || !field[id].can_kick(&field.server, ball) {
            continue;
        }
        if meant {
            let cycles = count(field.server.foul_cycles);
            let victim = &mut field[id];
            victim.fouled_cycles_left = cycles;
            (victim.pending.body_used, victim.marks.fouled) = (true, true);
        }
        let from_behind = is_through_the_back(&field[by], &field[id], ball);
        let watchfulness = field[by].kind.foul_detect_probability;
        let seen = Wager::FoulIsSeen { offender: by, bookable: meant && from_behind };
        if !(meant || from_behind) || !luck.wins(seen, watchfulness) {
            continue;
        }
        let wager = Wager::FoulIsGrave { offender: by, meant };
        let grave = from_behind && luck.wins(wager, field.server.red_card_probability);
        verdict = verdict.max(match (meant && from_behind, grave) {
            (true, true) => Verdict::SendingOff,
            (true, false) | (false, true) => Verdict::Booking,
            (false, false) => Verdict::Foul,
        });
    }
    verdict
}

/// Whether the victim was running away from the tackler, between it and the ball.
fn is_through_the_back(tackler: &Player, victim: &Player, ball: Point) -> bool {
    let to_ball = ball - tackler.position;
    let heading = to_ball.direction();
    let offset = (victim.position - tackler.position).rotated(-heading);
    victim.steps_since_dash <= 1
        && offset.square_length() <= to_ball.square_length()
        && offset.x >= 0.0
        && offset.y.abs() <= victim.kind.player_size + tackler.kind.player_size
        && heading.to(victim.body).abs() <= Angle::RIGHT
}

impl Referee {
    pub(super) fn judge_tackle(
        &mut self,
        field: &mut Field,
        by: PlayerId,
        meant: bool,
        luck: &mut impl Luck,
    ) {
        let verdict = verdict(field, by, meant, luck);
        if verdict == Verdict::Fair {
            return;
        }
        let place = onto_pitch(field[by].position);
        let spot = out_of_penalty_area(by.side().other(), out_of_goal_area(half_of(place), place));
        self.call_fault(field, PlayMode::FoulCharge(by.side()), spot);
        match verdict {
            Verdict::Booking => show_card(field, by, Card::Yellow),
            Verdict::SendingOff => show_card(field, by, Card::Red),
            Verdict::Fair | Verdict::Foul => {}
        }
    }
}

pub fn show_card(field: &mut Field, id: PlayerId, card: Card) {
    if card == Card::Yellow {
        field.announce(RefereeCall::YellowCard(id.side(), id.unum()));
        if field[id].card.replace(Card::Yellow).is_none() {
            return;
        }
    }
    field.announce(RefereeCall::RedCard(id.side(), id.unum()));
    field[id].card = Some(Card::Red);
    field.send_away(id);
}
