//! A step's `sense_body`, `see` and `hear` as numbers. Directions are relative to the face.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use reasm_base::geometry::Angle;
use reasm_rules::protocol::{Landmark, LandmarkName, Side, Sighting, TEAM_SIZE};

use super::commands::word_of;
use super::sheet::{FAR_M, Sheet};
use crate::belief::{Party, Play, World};

const OTHERS: usize = 2 * TEAM_SIZE - 1;
const MOST_LANDMARKS: usize = 64;

/// Each landmark's place in the list, as the left and as the right team counts. The right team has
/// the pitch turned half round, so that `g r` is the goal that it attacks too.
static PLACES: LazyLock<[Vec<usize>; 2]> = LazyLock::new(|| {
    [1.0, -1.0].map(|sign| {
        let place = |seen: Landmark| {
            let gap = |it: Landmark| it.position(1.0).distance_to(seen.position(1.0) * sign);
            Landmark::all().min_by(|a, b| gap(*a).total_cmp(&gap(*b))).unwrap_or(seen).index()
        };
        Landmark::all().map(place).collect()
    })
});

fn turn(angle: Angle) -> f64 {
    angle.to_degrees() / 180.0
}

fn sighting(at: &Sighting) -> [f64; 3] {
    [1.0, at.distance / FAR_M, turn(at.direction)]
}

/// The state of play, as the referee has called it.
pub fn play(world: &World, sheet: &mut impl Sheet) {
    let restart_by = |party| world.game.restart().is_some_and(|(_, by)| by == party);
    let lining_up = matches!(world.game.play, Play::LineUp { .. });
    let flags =
        [world.game.ball_is_live(), restart_by(Party::Us), restart_by(Party::Them), lining_up];
    sheet.put("play", ["live", "our_restart", "their_restart", "line_up"], flags.map(f64::from));
}

pub fn write(world: &World, sheet: &mut impl Sheet) {
    let (body, senses) = (&world.me.sensed, world.senses.as_deref());
    let see = senses.filter(|senses| senses.saw).map(|senses| &senses.see);
    let stamina = body.stamina / world.rules.server.stamina_max;
    sheet.put(
        "body",
        ["speed", "speed_direction", "neck", "stamina", "effort"],
        [body.speed, turn(body.speed_direction), turn(body.neck), stamina, body.effort],
    );
    let flags = [world.me.is_down(), body.collisions.ball, body.collisions.player];
    sheet.put("body", ["down", "hit_ball", "hit_player"], flags.map(f64::from));
    let width = f64::from(body.view_width.period()) - 2.0;
    sheet.put("view", ["width", "came"], [width, see.is_some().into()]);
    play(world, sheet);

    let heard = senses.and_then(|senses| senses.heard.as_ref()).map_or([0.0; 3], |(unum, text)| {
        [1.0, f64::from(*unum) / TEAM_SIZE as f64, word_of(text).unwrap_or(0.0)]
    });
    sheet.put("heard", ["came", "number", "word"], heard);

    const SIGHTING: [&str; 3] = ["seen", "distance", "direction"];
    let ball = see.and_then(|see| see.ball).map(|ball| ball.at);
    sheet.put("ball", SIGHTING, ball.as_ref().map_or([0.0; 3], sighting));
    let change = ball.and_then(|ball| ball.change);
    let change = change.map_or([0.0; 2], |it| [it.distance, it.direction.to_radians()]);
    sheet.put("ball", ["distance_change", "direction_change"], change);

    let mut players: ArrayVec<_, OTHERS> =
        see.into_iter().flat_map(|see| &see.players).take(OTHERS).collect();
    players.sort_by(|a, b| a.at.distance.total_cmp(&b.at.distance));
    for slot in 0..OTHERS {
        let (name, player) = (format_args!("player{}", slot + 1), players.get(slot));
        sheet.put(name, SIGHTING, player.map_or([0.0; 3], |player| sighting(&player.at)));
        let who = player.map_or([0.0; 3], |player| {
            let side =
                player.team.map_or(0.0, |it| if it == world.identity.team { 1.0 } else { -1.0 });
            [side, f64::from(player.unum.unwrap_or(0)) / TEAM_SIZE as f64, player.goalie.into()]
        });
        sheet.put(name, ["team", "number", "goalie"], who);
    }

    let mut landmarks = [[0.0; 3]; MOST_LANDMARKS];
    let places = &PLACES[usize::from(world.identity.side == Side::Right)];
    for seen in see.into_iter().flat_map(|see| &see.landmarks) {
        if let LandmarkName::Named(landmark) = seen.name {
            landmarks[places[landmark.index()]] = sighting(&seen.at);
        }
    }
    for landmark in Landmark::all() {
        sheet.put(landmark.name(), SIGHTING, landmarks[landmark.index()]);
    }
}
