//! A whole match as the page plays it.

use std::collections::HashMap;
use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::logs::{Frame, PlayerFlags, RcgReader};
use reasm_rules::protocol::{Cycle, ServerParams, Side};
use reasm_sim::{Clock, PlayerId};
use serde::Serialize;

use super::Shirt;
use crate::analysis::stats::{Observer, Report};

/// Places go to the page in centimetres, and stamina in hundredths of a per cent.
const PER_METRE: f64 = 100.0;
const FULL_STAMINA: f64 = 10_000.0;
/// The flags that the page draws, from the lowest bit up.
const SHOWN_FLAGS: [PlayerFlags; 5] = [
    PlayerFlags::STAND,
    PlayerFlags::GOALIE,
    PlayerFlags::KICK,
    PlayerFlags::TACKLE,
    PlayerFlags::YELLOW_CARD,
];

/// The frames of a match, and what happened in it.
#[derive(Default, Serialize)]
pub struct Footage {
    teams: [String; 2],
    /// The clock of each frame. `stoppage` counts the earlier frames of the same cycle.
    cycles: Vec<Cycle>,
    stoppages: Vec<u32>,
    scenes: Vec<Scene>,
    /// The passer and the receiver of each completed pass.
    passes: Vec<(Shirt, Shirt)>,
    /// The decision of each shot, and of each player's last touch before another's, by cycle and stoppage.
    pub touches: Vec<(Shirt, Cycle, u32)>,
    /// `None` without a game log, when the frames show nobody.
    report: Option<Report>,
    /// The [`figures`] of each frame, little-endian.
    #[serde(skip)]
    pub figures: Vec<u8>,
    #[serde(skip)]
    frames_of_cycle: HashMap<Cycle, u32>,
}

/// The play mode and the score, from one frame on.
#[derive(PartialEq, Serialize)]
pub struct Scene {
    frame: usize,
    mode: String,
    score: [u32; 2],
    penalties: Option<[u32; 2]>,
}

impl Scene {
    pub fn of(frame: &Frame, index: usize) -> Self {
        let (score, penalties) = (frame.score(), frame.penalties());
        Self { frame: index, mode: frame.mode.to_string(), score, penalties }
    }
}

/// The ball's place, then seven numbers for each player. `page/footage.js` reads them.
pub fn figures(frame: &Frame, server: &ServerParams) -> impl Iterator<Item = i16> {
    let ball = frame.ball.position * PER_METRE;
    let players = frame.players.iter().flat_map(|player| {
        let shown =
            SHOWN_FLAGS.iter().enumerate().filter(|(_, flag)| player.flags.contains(**flag));
        [
            player.position.x * PER_METRE,
            player.position.y * PER_METRE,
            player.body.to_degrees(),
            player.neck.to_degrees(),
            player.view_angle.to_degrees(),
            player.stamina / server.stamina_max * FULL_STAMINA,
            shown.map(|(bit, _)| f64::from(1 << bit)).sum(),
        ]
    });
    [ball.x, ball.y].into_iter().chain(players).map(|figure| figure.round() as i16)
}

impl Footage {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let mut reader = RcgReader::open(path)?;
        let server = reader.params().server.clone();
        let (mut footage, mut observer) = (Self::default(), Observer::of_log(&reader));
        let mut on_ball = None;
        while let Some(frame) = reader.next_frame()? {
            let passes_before = observer.passes_completed();
            let touch = observer.watch(frame);
            let toucher = touch.and_then(|touch| PlayerId::new(touch.side, touch.unum)).map(Shirt);
            if let Some((toucher, at)) = toucher.zip(footage.last_clock()) {
                footage.touches.push((toucher, at.cycle, at.stoppage));
            }
            if observer.passes_completed() > passes_before {
                footage.passes.extend(on_ball.zip(toucher));
            } else if observer.passes_completed() < passes_before {
                footage.passes.pop();
            }
            on_ball = toucher.or(on_ball);
            footage.push(frame, &server);
        }
        if footage.cycles.is_empty() {
            return Err(FileError::new(path.display(), "ends before its first cycle"));
        }
        let report = observer.report();
        let is_shot = |cycle| report.events.shots.iter().any(|shot| shot.from.cycle == cycle);
        let spells = footage.touches.chunk_by(|touch, next| touch.0 == next.0 && !is_shot(touch.1));
        let touches = spells.filter_map(|spell| spell.last().copied()).collect();
        Ok(Self { touches, report: Some(report), ..footage })
    }

    pub fn push(&mut self, frame: &Frame, server: &ServerParams) {
        let scene = Scene::of(frame, self.cycles.len());
        if self.scenes.last().is_none_or(|last| *last != Scene::of(frame, last.frame)) {
            self.scenes.push(scene);
        }
        for side in Side::BOTH.map(Side::index) {
            if self.teams[side].is_empty() {
                self.teams[side] = frame.teams[side].name.to_string();
            }
        }
        let earlier = self.frames_of_cycle.entry(frame.time).or_default();
        self.cycles.push(frame.time);
        self.stoppages.push(*earlier);
        *earlier += 1;
        self.figures.extend(figures(frame, server).flat_map(i16::to_le_bytes));
    }

    pub fn clocks(&self) -> impl DoubleEndedIterator<Item = Clock> {
        let pairs = self.cycles.iter().zip(&self.stoppages);
        pairs.map(|(&cycle, &stoppage)| Clock { cycle, stoppage })
    }

    fn last_clock(&self) -> Option<Clock> {
        self.clocks().next_back()
    }
}
