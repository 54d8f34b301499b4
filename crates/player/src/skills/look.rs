//! Where to turn the neck, and how wide to look.
//!
//! The narrow view comes every cycle and covers as much in a given time as the wider ones, so it
//! is the rule. A wider one serves when the ball lies beyond what the neck can reach.

use reasm_base::geometry::{Angle, Point, Polar, SECTOR, SECTORS, Vector, nearest_on_segment};
use reasm_mind::idle::Survey;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::ViewWidth;

use super::Actions;
use crate::belief::Party;
use crate::situation::Situation;

/// A player or a direction unseen for longer gets no more interesting.
const STALEST: u32 = 12;
/// A missing ball is half as likely this far from its believed bearing.
const SEARCH_SPREAD: Angle = Angle::degrees(45.0);
/// Of a direction that has been searched, for each step since: less than of any that has not.
const SEARCHED_INTEREST: f64 = 0.01;
/// A player has a say in a foreseen kick within this of its path, and further for each metre of flight.
const LANE_M: f64 = 2.0;
const LANE_PER_M: f64 = 0.25;
/// Their goalie matters this much more to a player within shooting range.
const GOALIE_INTEREST: f64 = 3.0;

/// Turns the neck to where most is to be learnt, and keeps the ball in view when it is due.
pub fn look_around(situation: &Situation, actions: &mut Actions) {
    look(situation, actions, actions.kicked.is_none() && situation.ball_is_due());
}

/// Keeps the ball in view, whatever else there is to see.
pub fn watch_ball(situation: &Situation, actions: &mut Actions) {
    look(situation, actions, true);
}

fn look(situation: &Situation, actions: &mut Actions, at_ball: bool) {
    let (world, server) = (situation.world, situation.server);
    let pose = world.me.pose_for_looking(&world.rules, actions.body);
    let [mut least, mut most] = neck_range(situation);
    let mut width = ViewWidth::Narrow;
    if world.ball.missed_looks > 0 {
        let cone = view_angle(server, width);
        let (neck, _) = search_for_ball(situation).best(pose.body, [least, most], cone);
        return turn_neck(situation, actions, neck, width);
    }
    if at_ball {
        let ball = world.ball.position() + actions.kicked.unwrap_or(world.ball.velocity());
        let bearing = pose.body.to((ball - pose.position).direction());
        let slack = |width| {
            view_angle(server, width) / 2.0 - Angle::degrees(situation.tuning.look.ball_margin_deg)
        };
        let reaches =
            |width: &ViewWidth| bearing - slack(*width) <= most && bearing + slack(*width) >= least;
        width = [ViewWidth::Narrow, ViewWidth::Normal]
            .into_iter()
            .find(reaches)
            .unwrap_or(ViewWidth::Wide);
        let room = view_angle(server, width) / 2.0 - ball_stray(situation, ball - pose.position);
        let slack = room.clamp(Angle::ZERO, slack(width).abs());
        (least, most) =
            ((bearing - slack).clamp(least, most), (bearing + slack).clamp(least, most));
    }
    let cone = view_angle(server, width);
    let (neck, _) = survey(situation, pose.position).best(pose.body, [least, most], cone);
    turn_neck(situation, actions, neck, width);
}

/// How far from its expected bearing the ball may show, if another player can have played it.
fn ball_stray(situation: &Situation, to_ball: Vector) -> Angle {
    let (race, unseen) = (situation.race(), situation.world.ball.age);
    if race.opponent_cycles().min(race.teammate_cycles()) > 1.0 {
        return Angle::ZERO;
    }
    let stray_m = situation.tuning.look.ball_stray_m * f64::from(unseen.min(STALEST) + 1);
    Angle::radians(libm::atan2(stray_m, to_ball.length()))
}

/// Where a ball that has gone missing may be: anywhere that no look has covered since, and the
/// likelier the nearer to where it was believed.
pub fn search_for_ball(situation: &Situation) -> Survey {
    let world = situation.world;
    let believed = (world.ball.position() - world.me.position).direction();
    let mut survey = Survey::new(0.0, [0; SECTORS]);
    for direction in (0..SECTORS).map(|sector| SECTOR * sector as f64) {
        let age = world.view_history.age(direction);
        let off = believed.to(direction).abs().to_degrees() / SEARCH_SPREAD.to_degrees();
        if age > world.ball.missing_steps {
            survey.add(direction.sector(), 1.0 / (1.0 + off), 1);
        } else {
            survey.add(direction.sector(), SEARCHED_INTEREST, age.min(STALEST));
        }
    }
    survey
}

pub fn neck_range(situation: &Situation) -> [Angle; 2] {
    [situation.server.minneckang, situation.server.maxneckang].map(Angle::degrees)
}

/// Turns the neck to an angle from the body.
pub fn turn_neck(situation: &Situation, actions: &mut Actions, neck: Angle, width: ViewWidth) {
    // Whole degrees keep the neck's angle exactly known.
    actions.neck = Some(Angle::degrees((neck - situation.world.me.neck).to_degrees().round()));
    actions.view = Some(width);
}

/// What is left of an importance at a distance.
pub fn by_distance(situation: &Situation, importance: f64, way: Vector) -> f64 {
    let range_m = situation.tuning.look.interest_range_m;
    importance / (1.0 + way.square_length() / (range_m * range_m))
}

/// The players and the directions that a look could tell of.
pub fn survey(situation: &Situation, eye: Point) -> Survey {
    let (world, tuning) = (situation.world, &situation.tuning.look);
    let attacking = situation.race().our_lead() >= 0.0 || situation.is_taker();
    let mut ages = world.view_history.ages;
    ages.iter_mut().for_each(|age| *age = STALEST.min(*age));
    let mut survey = Survey::new(tuning.blank_interest, ages);
    let (meeting, foreseen) = (situation.race().meeting_place(), situation.foreseen_targets());
    for party in [Party::Us, Party::Them] {
        let behind_and_ahead = match party {
            _ if attacking => [1.0, tuning.forward_interest],
            Party::Us => [tuning.forward_interest.max(1.0).recip(); 2],
            Party::Them => [1.0; 2],
        };
        for track in world.squad(party).iter() {
            let way = track.position - eye;
            let weight = match party {
                Party::Them if track.goalie && way.length() < situation.tuning.shot.range_m => {
                    GOALIE_INTEREST * tuning.forward_interest
                }
                _ => behind_and_ahead[usize::from(way.x > 0.0)],
            };
            let importance = by_distance(situation, weight, way);
            let is_concerned = |target: &Point| {
                let foot = nearest_on_segment(meeting, *target, track.position);
                foot.distance_to(track.position) < LANE_M + LANE_PER_M * foot.distance_to(meeting)
            };
            let concern =
                if foreseen.iter().any(is_concerned) { tuning.foreseen_interest } else { 0.0 };
            survey.add(way.sector(), importance + concern, track.age.min(STALEST) + 1);
        }
    }
    survey
}
