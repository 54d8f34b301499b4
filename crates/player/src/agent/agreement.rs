//! How players agree on a set play. The player at the ball leads: it casts the roles by what it
//! sees, and calls the cast and the stage in every cycle. The others go by what they hear, and by
//! the ball.

use reasm_base::geometry::Point;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use crate::belief::{Part, Play, Stage, World};
use crate::evaluate::restart;
use crate::scripts::Context;
use crate::set_play::SetPlay;
use crate::signals::{SIGNAL_KINDS, Signal};
use crate::situation::Situation;
use crate::skills::Actions;

/// As many as a call can tell apart.
pub const MAX_SET_PLAYS: usize = 32;
const CALL: usize = SIGNAL_KINDS - 1;
const STAGES: [Stage; 3] = [Stage::SettingUp, Stage::Going, Stage::Over];
/// The leader repeats that a play is on its way, or off, for so many steps.
const REPEATS: u32 = 4;
/// A player who has not heard the leader for so many steps stops setting up.
const SILENCE_STEPS: u32 = 12;
/// In open play, no new play begins for so many steps after one.
const REST_STEPS: u32 = 20;
/// A teammate is in place within this, and a share of its distance, by which a sighting may be off.
const IN_PLACE_M: f64 = 1.5;
const DOUBT_SHARE: f64 = 0.08;

/// The player's part after this cycle. A leader's call is added to its actions.
#[inline]
pub fn next_part(plays: &[SetPlay], context: &Context, actions: &mut Actions) -> Option<Part> {
    if plays.is_empty() {
        return None;
    }
    let world = context.situation.world;
    let whistled = world.game.steps_in_play == 0 && world.game.play != Play::Open;
    let has_rested = |part: &Part| world.ball_is_running() && world.step > part.since + REST_STEPS;
    let is_past = |part: &Part| whistled || part.stage == Stage::Over && has_rested(part);
    let part = world.part.filter(|part| !is_past(part));
    let heard = heard_part(plays, world).filter(|_| !whistled);
    let mut part = part.or(heard).or_else(|| begin(plays, context))?;
    part.steps_done += actions.steps_done;
    // Of two who each take themselves for the leader, the one who has left the ball gives way.
    if let Some(heard) =
        heard.filter(|_| part.stage != Stage::Going && !is_at_ball(&context.situation))
        && (heard.play, heard.cast) != (part.play, part.cast)
    {
        part = heard;
    }
    let stage = next_stage(&plays[part.play], &part, heard, context);
    if stage != part.stage {
        (part.stage, part.since) = (stage, world.step);
    }
    if part.role == 0 && (stage == Stage::SettingUp || world.step < part.since + REPEATS) {
        actions.signal(call(&part));
    }
    // A leader who was called off before the start may be cast by another.
    Some(part).filter(|part| part.stage != Stage::Over || part.role == 0 || world.ball_is_running())
}

fn is_at_ball(situation: &Situation) -> bool {
    if situation.world.ball_is_running() {
        situation.kicker().is_some()
    } else {
        situation.is_taker()
    }
}

fn next_stage(play: &SetPlay, part: &Part, heard: Option<Part>, mut context: &Context) -> Stage {
    let (situation, world) = (&context.situation, context.situation.world);
    let (waited, said) = (world.step - part.since, heard.map(|heard| heard.stage));
    let is_kicked = part.began_at_restart && world.ball_is_running();
    if part.stage == Stage::Over
        || said == Some(Stage::Over)
        || play.abort.as_ref().is_some_and(|abort| abort.holds(&mut context))
    {
        return Stage::Over;
    }
    let is_silent =
        || world.signs.heard[CALL].is_none_or(|it| world.step > it.step + SILENCE_STEPS);
    match (part.stage, part.role) {
        (Stage::Going, _) if waited >= play.cycles => Stage::Over,
        (Stage::Going, _) => Stage::Going,
        (_, 0) if is_kicked || !is_at_ball(situation) => Stage::Over,
        (_, 0) => {
            let is_set = world.ball_is_running() || restart::taker_is_set(world, true);
            let is_time =
                is_set && (waited >= play.patience || all_in_place(play, part, situation));
            if is_time { Stage::Going } else { Stage::SettingUp }
        }
        _ if is_kicked || said == Some(Stage::Going) => Stage::Going,
        _ if is_silent() => Stage::Over,
        _ => Stage::SettingUp,
    }
}

fn all_in_place(play: &SetPlay, part: &Part, situation: &Situation) -> bool {
    let world = situation.world;
    play.roles.iter().zip(part.cast).all(|(role, unum)| {
        role.at.is_none_or(|at| {
            let place = situation.positioning().legal_place(part.place(at));
            let within_m = IN_PLACE_M + DOUBT_SHARE * place.distance_to(world.me.position);
            world.teammates.get(unum).is_some_and(|it| it.position.distance_to(place) <= within_m)
        })
    })
}

fn fresh_part(plays: &[SetPlay], play: usize, world: &World, flank: f64) -> Part {
    Part {
        play,
        stage: Stage::SettingUp,
        since: world.step,
        cast: [world.identity.unum; TEAM_SIZE],
        role: 0,
        steps_done: 0,
        origin: if plays[play].is_relative { world.ball.position() } else { Point::origin() },
        flank,
        began_at_restart: !world.ball_is_running(),
    }
}

/// The first play whose trigger holds and whose roles can be filled, if this player is at the ball.
fn begin(plays: &[SetPlay], mut context: &Context) -> Option<Part> {
    let (situation, world) = (&context.situation, context.situation.world);
    // While it is still on its way to a restart, another may turn out to be the taker.
    if !(is_at_ball(situation) && world.ball_is_kickable()) {
        return None;
    }
    plays.iter().enumerate().find_map(|(number, play)| {
        let may_lead = play.roles[0].players[usize::from(world.identity.unum) - 1];
        (may_lead && play.trigger.holds(&mut context)).then_some(())?;
        let flank = if play.mirrors && world.ball.position().y < 0.0 { -1.0 } else { 1.0 };
        let mut part = fresh_part(plays, number, world, flank);
        for (index, role) in play.roles.iter().enumerate().skip(1) {
            let place = part.place(role.at?);
            let is_free =
                |unum: &Unum| !part.cast.contains(unum) && !world.teammates.is_sent_off(*unum);
            let allowed = (1..).zip(role.players).filter(|it| it.1).map(|it| it.0);
            let gap_m = |unum: &Unum| {
                let seen = world.teammates.get(*unum).map(|track| track.position);
                seen.unwrap_or(situation.positioning().place_of(*unum)).distance_to(place)
            };
            part.cast[index] =
                allowed.filter(is_free).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?;
        }
        Some(part)
    })
}

fn call(part: &Part) -> Signal {
    let cast = part.cast[1..]
        .iter()
        .rev()
        .fold(0, |all, unum| all * TEAM_SIZE as u64 + u64::from(unum - 1));
    let stage = (cast * 2 + u64::from(part.flank < 0.0)) * STAGES.len() as u64 + part.stage as u64;
    Signal { kind: CALL, value: stage * MAX_SET_PLAYS as u64 + part.play as u64 }
}

/// What a call says: the play, its stage, whether it is flipped, and the cast.
pub fn read_call(
    leader: Unum,
    Signal { kind, mut value }: Signal,
) -> Option<(usize, Stage, bool, [Unum; TEAM_SIZE])> {
    let mut digit = |radix: usize| {
        let digit = (value % radix as u64) as usize;
        value /= radix as u64;
        digit
    };
    let (play, stage, is_flipped) =
        (digit(MAX_SET_PLAYS), STAGES[digit(STAGES.len())], digit(2) == 1);
    let cast =
        std::array::from_fn(|role| if role == 0 { leader } else { digit(TEAM_SIZE) as Unum + 1 });
    (kind == CALL).then_some((play, stage, is_flipped, cast))
}

/// The part that a leader has given this player in this step, if any.
fn heard_part(plays: &[SetPlay], world: &World) -> Option<Part> {
    let own = world.identity.unum;
    let heard = world.signs.heard[CALL].filter(|it| it.step == world.step && it.from != own)?;
    let (play, stage, is_flipped, cast) =
        read_call(heard.from, Signal { kind: CALL, value: heard.value })?;
    let role = cast[..plays.get(play)?.roles.len()].iter().position(|unum| *unum == own)?;
    let flank = if is_flipped { -1.0 } else { 1.0 };
    let is_sound = cast.iter().all(|unum| (1..=TEAM_SIZE).contains(&usize::from(*unum)));
    is_sound.then(|| Part { stage, cast, role, ..fresh_part(plays, play, world, flank) })
}
