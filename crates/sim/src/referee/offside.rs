//! Offside: who stood beyond the line when the ball was last played, and whether they go for it.

use reasm_base::geometry::pitch::{FIELD, HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Area, Point, Vector};
use reasm_rules::protocol::{PlayMode, Side};

use super::Referee;
use super::memory::Offside;
use super::places::{
    depth, goal_kick_spot, half_of, in_goal_area, onto_circle, onto_edge, onto_end,
};
use super::spacing::keep_on_ground;
use crate::{Field, PlayerId};

/// The ring round the place of an offside that the offenders leave at once.
const OFFENCE_RING: f64 = 2.5;

impl Offside {
    pub fn forget(&mut self) {
        self.suspects.clear();
    }

    /// Puts the offenders back on their own side of the offence.
    pub fn herd_back(&self, field: &mut Field, side: Side) {
        let own_line = Point::new(-side.sign() * HALF_LENGTH, -HALF_WIDTH);
        let onside = Area::from_points([own_line, Point::new(self.offence.x, HALF_WIDTH)]);
        let back = Vector::new(-side.sign() * field.server.offside_kick_margin, 0.0);
        for player in field.team_mut(side) {
            if player.position.distance_to(self.offence) <= OFFENCE_RING {
                player.position = onto_circle(self.offence, OFFENCE_RING, player.position);
            }
            if !onside.contains_inclusive(player.position) {
                player.position = onto_end(onside, player.position) + back;
            }
        }
    }

    fn place_of(&self, id: PlayerId) -> Option<Point> {
        self.suspects.iter().find(|(suspect, _)| *suspect == id).map(|&(_, place)| place)
    }
}

impl Referee {
    pub(super) fn watch_offside(&mut self, field: &mut Field) {
        match field.mode {
            PlayMode::Offside(_) => self.wait_out_fault(field),
            _ if !field.server.use_offside => {}
            PlayMode::BeforeKickOff | PlayMode::KickOff(_) => {
                if field.server.forbid_kick_off_offside {
                    self.line_up_for_kick_off(field);
                }
            }
            PlayMode::PlayOn => {}
            _ => self.offside.forget(),
        }
    }

    /// Calls a suspect who played the ball, or else notes who is offside now.
    pub(super) fn mark_offside(&mut self, field: &mut Field, by: PlayerId, strength: f64) {
        let law = &mut self.offside;
        if !field.server.use_offside {
            return;
        }
        let earlier = law.touched_at.replace(field.clock);
        if earlier == Some(field.clock) {
            // Nobody is offside from a ball that was touched twice in one cycle.
            law.pusher = None;
            return law.forget();
        }
        if earlier.is_none_or(|earlier| earlier.cycle != field.clock.cycle) {
            law.strength = 0.0;
        }
        if strength > law.strength {
            (law.pusher, law.strength) = (Some(by.side()), strength);
        }
        if let Some(place) = law.place_of(by) {
            return self.call_offside(field, place);
        }
        law.forget();
        if matches!(
            field.mode,
            PlayMode::GoalKick(_) | PlayMode::KickIn(_) | PlayMode::CornerKick(_)
        ) {
            return;
        }
        let (sign, line) = (by.side().sign(), offside_line(field, by.side()));
        let beyond = field.team(by.side()).filter(|p| p.id != by && p.position.x * sign > line);
        law.suspects.extend(beyond.map(|p| (p.id, Point::new(line * sign, p.position.y))));
    }

    pub fn punish_if_offside(&mut self, field: &mut Field, by: PlayerId) {
        let distance = field[by].position.distance_to(field.ball.position);
        if let Some(place) = self.offside.place_of(by)
            && distance < field.server.offside_active_area_size
        {
            self.call_offside(field, place);
        }
    }

    fn call_offside(&mut self, field: &mut Field, offence: Point) {
        self.offside.offence = offence;
        let Some(side) = self.offside.pusher else { return };
        let (end, margin) = (half_of(offence), field.server.ckick_margin);
        let inner = FIELD.inflate(-margin, -margin);
        let spot = if depth(end, offence) < 0.0 || in_goal_area(end, offence) {
            goal_kick_spot(end, offence)
        } else if inner.contains_inclusive(offence) {
            offence
        } else {
            onto_edge(inner, offence)
        };
        self.call_fault(field, PlayMode::Offside(side), spot);
        keep_on_ground(field);
    }
}

/// How far into the other half a side's players may stand.
fn offside_line(field: &Field, attackers: Side) -> f64 {
    let sign = attackers.sign();
    let (mut last, mut second_last) = (0.0_f64, 0.0_f64);
    for x in field.team(attackers.other()).map(|defender| defender.position.x * sign) {
        (last, second_last) = (last.max(x), second_last.max(last.min(x)));
    }
    second_last.max(field.ball.position.x * sign)
}
