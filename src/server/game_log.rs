//! The simulator's field as a frame, and the `.rcg` and `.rcl` of a simulated match.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::files::{AtomicFile, WriteError};
use crate::logs::{
    Frame, PlayerFlags, RcgWriter, RclWriter, Sender, ShownBall, ShownPlayer, TeamScore,
};
use crate::protocol::{Card, RefereeCall, ServerParams};
use crate::sim::{Attempt, Client, Clock, Field, Player, Simulator};

/// The field as a log or a monitor shows it. Right after a step, it holds that step's marks.
pub fn frame_of(field: &Field) -> Frame {
    Frame {
        time: field.clock.cycle,
        stoppage: field.clock.stoppage,
        mode: field.mode,
        teams: field.squads.map(|squad| TeamScore {
            name: squad.name.unwrap_or_default(),
            goals: squad.goals,
            penalties_scored: squad.penalties_scored,
            penalties_missed: squad.penalties_missed,
        }),
        ball: ShownBall { position: field.ball.position, velocity: field.ball.velocity },
        players: field.players.each_ref().map(|player| shown(&field.server, player)),
    }
}

fn shown(server: &ServerParams, player: &Player) -> ShownPlayer {
    ShownPlayer {
        side: player.side(),
        unum: player.id.unum(),
        kind: player.kind.id,
        flags: flags_of(player),
        position: player.position,
        velocity: player.velocity,
        body: player.body,
        neck: player.neck,
        pointing_at: player.pointing_at(server),
        high_quality: true,
        view_angle: player.view_angle(server),
        focus_distance: player.focus_distance,
        focus_direction: player.focus_direction,
        stamina: player.stamina.level,
        effort: player.stamina.effort,
        recovery: player.stamina.recovery,
        stamina_capacity: player.stamina.capacity,
        attention: player.attention.map(|id| (id.side(), id.unum())),
        counts: player.counts,
    }
}

fn flags_of(player: &Player) -> PlayerFlags {
    type F = PlayerFlags;
    let (marks, red) = (player.marks, player.card == Some(Card::Red));
    let failed = |attempt: Option<Attempt>| attempt.is_some_and(|it| it != Attempt::Succeeded);
    let booking = [(F::YELLOW_CARD, player.card == Some(Card::Yellow)), (F::RED_CARD, red)];
    let doings = [
        (F::STAND, true),
        (F::GOALIE, player.goalie),
        (F::KICK, marks.kick.is_some()),
        (F::KICK_FAULT, failed(marks.kick)),
        (F::CATCH, marks.catch.is_some()),
        (F::CATCH_FAULT, failed(marks.catch)),
        (F::TACKLE, marks.tackle.is_some_and(|tackle| tackle != Attempt::Futile)),
        (F::TACKLE_FAULT, failed(marks.tackle)),
        (F::BALL_COLLIDE, marks.collisions.ball),
        (F::PLAYER_COLLIDE, marks.collisions.player),
        (F::POST_COLLIDE, marks.collisions.post),
        (F::BACK_PASS, marks.back_pass),
        (F::FREE_KICK_FAULT, marks.free_kick_fault),
        (F::ILLEGAL_DEFENSE, marks.illegal_defence),
        (F::FOUL_CHARGED, marks.fouled),
    ];
    let doings = doings.into_iter().filter(|_| player.on_pitch);
    doings.chain(booking).filter_map(|(flag, set)| set.then_some(flag)).collect()
}

/// The two logs of a match. They take their names only when it is [finished](Self::finish).
pub struct GameLog {
    rcg: RcgWriter<AtomicFile>,
    rcl: RclWriter<AtomicFile>,
    paths: [PathBuf; 2],
    /// The first failure to write. Nothing more is written after it.
    failure: Option<WriteError>,
}

impl GameLog {
    /// Starts the logs under these names; one that ends in `.gz` is gzipped. The rules give the
    /// version of the `.rcg`.
    pub fn create(rcg: &Path, rcl: &Path, simulator: &Simulator) -> Result<Self, WriteError> {
        let (rules, types) = (simulator.rules(), simulator.player_types());
        Ok(Self {
            rcg: RcgWriter::new(AtomicFile::create(rcg)?, &rules.server, &rules.player, types)
                .map_err(|cause| WriteError::new(rcg, cause))?,
            rcl: RclWriter::new(AtomicFile::create(rcl)?),
            paths: [rcg.to_owned(), rcl.to_owned()],
            failure: None,
        })
    }

    /// Takes the frame of every step.
    pub fn frame(&mut self, frame: &Frame) {
        if self.failure.is_none() {
            self.failure = self.rcg.write(frame).err().map(|e| WriteError::new(&self.paths[0], e));
        }
    }

    /// Takes a client's datagram before it is carried out.
    pub fn datagram(&mut self, field: &Field, from: Client, text: impl Display) {
        let name = |side: crate::protocol::Side| field.squads[side.index()].name.as_deref();
        let from = match from {
            Client::Player(id) => {
                Sender::Player { team: name(id.side()).unwrap_or_default(), unum: id.unum() }
            }
            Client::Coach(side) => Sender::Coach { team: name(side).unwrap_or_default() },
            Client::Trainer => Sender::Trainer,
        };
        self.line(|rcl| rcl.received(field.clock.cycle, field.clock.stoppage, from, text));
    }

    pub fn call(&mut self, at: Clock, call: &RefereeCall) {
        self.line(|rcl| rcl.referee(at.cycle, at.stoppage, call));
    }

    fn line(&mut self, write: impl FnOnce(&mut RclWriter<AtomicFile>) -> std::io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.rcl).err().map(|e| WriteError::new(&self.paths[1], e));
        }
    }

    /// Whether a write has failed, which [`finish`](Self::finish) will then report.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.failure.map_or(Ok(()), Err)?;
        self.rcl.finish().commit()?;
        self.rcg.finish().map_err(|cause| WriteError::new(&self.paths[0], cause))?.commit()
    }
}
