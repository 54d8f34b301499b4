//! One game as tables of numbers, for the trainer in `python/reasm/training`.

use reasm_arena::{Game, Lineup};
use reasm_base::geometry::Point;
use reasm_player::Brain;
use reasm_player::belief::{Party, Track, World};
use reasm_player::evaluate::{PLACING_UNIT_M, inputs};
use reasm_player::models::Subject;
use reasm_player::predict::{MOVEMENT_UNIT_M, Motion, State};
use reasm_rules::physics::motion::top_speed;
use reasm_rules::protocol::{PlayMode, Side};
use reasm_sim::{Field, PlayerId, Rules, frame_of, taker};

pub use super::examples::DISCOUNT;
use super::kick_tracker::{Attempt, Consequence, KickTracker};

/// The places of the players off the ball are noted once in so many steps.
const PLACING_EVERY: usize = 12;
/// The other players' movements are noted for one kick in so many.
const MOVEMENT_EVERY: usize = 8;
/// A shirt's number that was read within so many steps of a sighting is trusted.
const NUMBER_STEPS: u32 = 10;

/// Each table is a run of rows. `lessons.py` names the columns.
#[derive(Default)]
pub struct Lesson {
    pub frames: Vec<f32>,
    pub kicks: Vec<f32>,
    pub movements: Vec<f32>,
    pub places: Vec<f32>,
    pub score: [u32; 2],
}

/// A player's cues, until the frame that shows where it went.
struct Watched {
    cues: Vec<f32>,
    track: Track,
    player: PlayerId,
    /// The believer's side.
    side: Side,
    frame: usize,
}

/// Plays a game. Only the sides that `learn` give examples.
pub fn play(
    lineups: [Lineup; 2],
    learn: [bool; 2],
    rules: &Rules,
    seed: u64,
) -> anyhow::Result<Lesson> {
    let mut game = Game::new(lineups, rules, seed)?;
    let (mut lesson, mut tracker, mut watched, mut kicks) =
        (Lesson::default(), KickTracker::default(), Vec::new(), 0);
    tracker.watch(frame_of(game.field()), Vec::new());
    for frame in 0.. {
        lesson.add_frame(game.field());
        if game.is_over() {
            break;
        }
        game.think();
        let mut attempts = Vec::new();
        for (id, brain) in PlayerId::all().filter_map(|id| Some((id, game.player(id)?.brain()?))) {
            let (attempt, learns) = (Attempt::of(brain), learn[id.side().index()]);
            kicks += usize::from(attempt.is_some());
            if learns && attempt.is_some() && kicks % MOVEMENT_EVERY == 0 {
                watch_movements(brain, game.field(), frame, &mut watched);
            }
            if learns && frame % PLACING_EVERY == 0 {
                lesson.add_place(brain, id, frame);
            }
            attempts.extend(attempt);
        }
        for seen in watched.extract_if(.., |it| it.frame <= frame) {
            let way = game.field()[seen.player].position * seen.side.sign() - seen.track.position;
            let way = Motion::mirrored(&seen.track, way) / MOVEMENT_UNIT_M;
            lesson.movements.extend(way.to_f32().to_array().into_iter().chain(seen.cues));
        }
        game.advance();
        tracker.watch(frame_of(game.field()), attempts);
    }
    for event in tracker.events {
        if let Consequence::Kick(attempt, came_off, [began, ended]) = event
            && learn[attempt.side.index()]
        {
            let head =
                [began, ended, attempt.side.index(), attempt.subject as usize, came_off.into()];
            lesson.kicks.extend(head.map(|it| it as f32));
            lesson.kicks.extend(
                [&attempt.success[..], &attempt.keeping, &attempt.losing].into_iter().flatten(),
            );
        }
    }
    Ok(Lesson { score: game.field().score(), ..lesson })
}

impl Lesson {
    fn add_frame(&mut self, field: &Field) {
        let Field { ball, mode, server, .. } = field;
        let lines_up =
            matches!(mode, PlayMode::BeforeKickOff | PlayMode::AfterGoal(_) | PlayMode::TimeOver);
        let restart = taker(*mode).or(reasm_sim::offender(*mode).map(Side::other));
        let flags = [
            lines_up,
            restart == Some(Side::Left),
            restart == Some(Side::Right),
            field.clock.stoppage > 0,
        ];
        self.frames.extend(field.score().map(|goals| goals as f32));
        self.frames.extend(flags.map(f32::from));
        self.frames.extend(
            [ball.position.to_vector(), ball.velocity]
                .map(|it| it.to_f32().to_array())
                .as_flattened(),
        );
        for player in &field.players {
            let ((sin, cos), (place, velocity)) =
                (player.body.sin_cos(), (player.position, player.velocity));
            let (stamina, speed) = (
                player.stamina.level / server.stamina_max,
                top_speed(server, &player.kind, player.stamina.effort),
            );
            let is_down = !player.on_pitch || player.marks.tackle.is_some() || player.marks.fouled;
            let numbers = [
                place.x,
                place.y,
                velocity.x,
                velocity.y,
                cos,
                sin,
                stamina,
                speed,
                is_down.into(),
            ];
            self.frames.extend(numbers.map(|it| it as f32));
        }
    }

    fn add_place(&mut self, brain: &Brain, id: PlayerId, frame: usize) {
        let Some(placed) = brain.placed() else { return };
        let context = brain.playbook().context(brain.world());
        let (positioning, race) = (context.situation.positioning(), context.situation.race());
        let (cues, flank) = inputs::of_placing(positioning, race, placed.duty, placed.wanted);
        // What the rules and the range have cut off the model's shift.
        let [x, y, ..] = brain.playbook().models.ask(Subject::Placing, || cues).unwrap_or_default();
        let shift = (placed.place - placed.wanted) / PLACING_UNIT_M;
        let (cut_x, cut_y) = (x - shift.x as f32, y - (shift.y * flank) as f32);
        self.places.extend([frame as f32, id.index() as f32, flank as f32, cut_x, cut_y]);
        self.places.extend(cues);
    }
}

/// Notes the unseen players, and everybody's place as the kick begins.
fn watch_movements(brain: &Brain, field: &Field, frame: usize, watched: &mut Vec<Watched>) {
    let (world, Some(kick)) = (brain.world(), brain.played()) else { return };
    let believed = State::believed(world);
    let state = State::of(world, &brain.playbook().models);
    let (unseen, rolling) =
        (believed.motion(believed.ball, 0), state.motion(kick.target, kick.cycles as u32));
    for ((party, before), (_, track)) in believed.others().zip(state.others()) {
        let Some(player) = player_of(world, field, party, before) else { continue };
        let side = world.identity.side;
        if before.age > 0 {
            watched.push(Watched {
                cues: unseen.cues(party, before).into(),
                track: *before,
                player,
                side,
                frame,
            });
        }
        if party == Party::Them || kick.receiver != Some(track.unum) {
            let mut track = *track;
            track.age = 0;
            watched.push(Watched {
                cues: rolling.cues(party, &track).into(),
                track,
                player,
                side,
                frame: frame + kick.cycles,
            });
        }
    }
}

/// Whom a track follows: the wearer of its number, or the nearest player if that was only guessed.
fn player_of(world: &World, field: &Field, party: Party, track: &Track) -> Option<PlayerId> {
    let side = if party == Party::Us { world.identity.side } else { world.identity.side.other() };
    if track.unum_age <= track.age + NUMBER_STEPS {
        return PlayerId::new(side, track.unum);
    }
    let gap = |place: Point| place.distance_to(world.in_server_frame(track.position));
    field.team(side).min_by(|a, b| gap(a.position).total_cmp(&gap(b.position))).map(|it| it.id)
}
