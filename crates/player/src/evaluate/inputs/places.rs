//! The cues of a place that a player off the ball is bound for.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, LEFT_GOAL};
use reasm_base::geometry::{Polar, nearest_on_segment};

use super::*;
use crate::belief::{Advice, Party, Track};
use crate::evaluate::crowd::Crowd;
use crate::evaluate::{Duty, Positioning};
use crate::models::Placing;
use crate::predict::Race;

/// The cues, and the flank: -1 if they are mirrored, and else 1.
pub fn of_placing(
    positioning: &Positioning,
    race: &Race,
    duty: Duty,
    place: Point,
) -> ([f32; Placing::COUNT], f64) {
    let (world, meeting) = (positioning.world, race.meeting_place());
    let (unum, advice, usual) = (world.identity.unum, world.advice, Advice::default());
    let flank = positioning.formation.flank(unum).unwrap_or(1.0_f64.copysign(meeting.y));
    let view = Viewpoint { place, flank };
    let opponents: ArrayVec<&Track, TEAM_SIZE> = world.opponents.iter().collect();
    let (ours, theirs) =
        (Crowd::new(world.teammates.iter()), Crowd::new(opponents.iter().copied()));
    let in_lane = opponents.iter().map(|it| {
        let foot = nearest_on_segment(meeting, place, it.position);
        ((it.position - foot).square_length(), it.position - meeting)
    });
    let lane = (place - meeting).resized(1.0);
    let in_lane = in_lane.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vector::zero(), |it| it.1);
    let restart_by = |party| f64::from(world.game.restart().is_some_and(|(_, by)| by == party));
    let [self_x, self_y] = view.to(world.me.position, AROUND_M);
    let [home_x, home_y] = view.to(positioning.place_of(unum), AROUND_M);
    let [ball_x, ball_y] = view.to(world.ball.position(), FAR_M);
    let [ball_vx, ball_vy] = view.way(world.ball.velocity(), SPEED);
    let [meeting_x, meeting_y] = view.to(meeting, AROUND_M);
    let role = positioning.formation.role(unum);
    let cues = Placing {
        x: place.x / HALF_WIDTH,
        y: place.y * flank / FAR_M,
        self_x,
        self_y,
        home_x,
        home_y,
        stamina: world.me.stamina.level / world.rules.server.stamina_max,
        ball_x,
        ball_y,
        ball_vx,
        ball_vy,
        meeting_x,
        meeting_y,
        meeting_distance: meeting.distance_to(place) / FAR_M,
        meeting_place_x: meeting.x / HALF_WIDTH,
        meeting_place_y: meeting.y * flank / FAR_M,
        our_cycles: race.teammate_cycles() / CYCLES,
        their_cycles: race.opponent_cycles() / CYCLES,
        our_lead: race.our_lead() / STEPS,
        offside_x: (positioning.offside_line - place.x) / AROUND_M,
        our_last_x: (ours.least_x().max(-HALF_LENGTH) - place.x) / AROUND_M,
        our_restart: restart_by(Party::Us),
        their_restart: restart_by(Party::Them),
        lane_along: in_lane.dot(lane) / AROUND_M,
        lane_across: lane.cross(in_lane) * flank / NEAR_M,
        rival_line: (advice.line_m - usual.line_m) / AROUND_M,
        rival_width: (advice.width_m - usual.width_m) / NEAR_M,
        rival_attackers: (advice.attackers - usual.attackers) / FEW_PLAYERS,
        role: std::array::from_fn(|it| [CUE_LIMIT * f64::from(it == role as usize)]),
        job: std::array::from_fn(|it| [CUE_LIMIT * f64::from(it == duty as usize)]),
        opponent: theirs.nearest(place).map(|it| {
            let ([x, y], track) =
                (view.player(it, AROUND_M), it.map(|(index, _)| opponents[index]));
            let [vx, vy] = view.way(track.map_or(Vector::zero(), |it| it.velocity), DRIFT);
            [x, y, vx, vy, track.map_or(CUE_LIMIT, |it| f64::from(it.age) / CYCLES)]
        }),
        teammate: ours.nearest(place).map(|it| view.player(it, AROUND_M)),
        attacker: theirs.nearest(LEFT_GOAL).map(|it| view.player(it, FAR_M)),
    };
    (cues.numbers(), flank)
}
