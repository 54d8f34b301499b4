//! The first pass over one piece of evidence, and the jumps that its checkpoints allow.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use reasm_rules::protocol::PlayMode;
use reasm_sim::{Clock, PlayerId};

use super::feed::{Feed, Stretch};
use super::follower::{Follower, Hindrances, Step};
use super::{Evidence, Origin, recorded, simulated};
use crate::analysis::replay::Divergence;
use crate::viewer::Explanation;

/// A player's whole match in brief.
#[derive(Clone, Default)]
pub struct Story {
    pub steps: Vec<Step>,
    pub hindrances: Hindrances,
    pub first_divergence: Option<Divergence>,
    /// Why the steps end before the evidence does.
    pub trouble: Option<String>,
}

pub struct Tape {
    pub origin: Origin,
    progress: Mutex<Progress>,
    extended: Condvar,
}

struct Progress {
    /// Taken out by the thread that works on the next stretch.
    pass: Option<(Box<dyn Feed>, Vec<Follower>)>,
    ended: bool,
    checkpoints: Vec<Arc<Checkpoint>>,
    /// In the order of the origin's players.
    stories: Vec<Story>,
}

struct Checkpoint {
    followers: Vec<Follower>,
    stretch: Box<dyn Stretch>,
}

impl Tape {
    pub fn open(origin: Origin) -> anyhow::Result<Self> {
        let mut followers: Vec<_> = origin.players.iter().map(Follower::new).collect();
        let feed = match &origin.evidence {
            Evidence::Recording(path) => recorded::open(path)?,
            Evidence::Simulated { log, commands, seed } => {
                simulated::open(log, commands, *seed, &mut followers)?
            }
        };
        let stories = vec![Story::default(); followers.len()];
        let pass = Some((feed, followers));
        let progress = Progress { pass, ended: false, checkpoints: Vec::new(), stories };
        Ok(Self { origin, progress: Mutex::new(progress), extended: Condvar::new() })
    }

    /// Adds a stretch, or waits for the thread that is adding one. False once there are no more.
    pub fn extend(&self) -> bool {
        let mut progress = self.progress.lock();
        if progress.ended {
            return false;
        }
        let Some((mut feed, mut followers)) = progress.pass.take() else {
            self.extended.wait(&mut progress);
            return true;
        };
        drop(progress);
        let start = followers.clone();
        // A recording may end with the very event that felled its player.
        let next = catch_unwind(AssertUnwindSafe(|| feed.next(&mut followers)));

        let mut progress = self.progress.lock();
        let Ok((stretch, goes_on)) = next else {
            let trouble = "a player panics soon after this cycle; standard error has the place";
            progress.stories.iter_mut().for_each(|story| story.trouble = Some(trouble.into()));
            progress.ended = true;
            self.extended.notify_all();
            return true;
        };
        progress.checkpoints.push(Arc::new(Checkpoint { followers: start, stretch }));
        for (story, follower) in progress.stories.iter_mut().zip(&mut followers) {
            story.steps.append(&mut follower.steps);
            story.hindrances.clone_from(&follower.hindrances);
            story.first_divergence.clone_from(&follower.first_divergence);
            story.trouble = goes_on.as_ref().err().map(ToString::to_string);
        }
        progress.ended = !goes_on.unwrap_or(false);
        progress.pass = (!progress.ended).then_some((feed, followers));
        self.extended.notify_all();
        true
    }

    fn seat(&self, id: PlayerId) -> Option<usize> {
        self.origin.players.iter().position(|player| player.id == id)
    }

    pub fn story(&self, id: PlayerId) -> Story {
        while self.extend() {}
        self.seat(id).map(|seat| self.progress.lock().stories[seat].clone()).unwrap_or_default()
    }

    /// Those of the decisions that this tape knows. Each stretch is played once at most.
    pub fn explain(&self, wanted: &[(PlayerId, Clock)]) -> Vec<Explanation> {
        let mut casts: BTreeMap<usize, BTreeMap<usize, Vec<(usize, Clock)>>> = BTreeMap::new();
        for &(id, at) in wanted {
            let Some(seat) = self.seat(id) else { continue };
            while self.progress.lock().stories[seat].exactly(at).is_none() && self.extend() {}
            let progress = self.progress.lock();
            if let Some((step, at)) = progress.stories[seat].nearest(at) {
                let later =
                    progress.checkpoints.partition_point(|it| it.followers[seat].opened <= step);
                casts.entry(later - 1).or_default().entry(seat).or_default().push((step, at));
            }
        }
        let replay = |(checkpoint, cast): (usize, BTreeMap<usize, _>)| {
            let checkpoint = Arc::clone(&self.progress.lock().checkpoints[checkpoint]);
            let asked = |(seat, wanted): (usize, _)| checkpoint.followers[seat].asked_for(wanted);
            let mut followers: Vec<_> = cast.into_iter().map(asked).collect();
            checkpoint.stretch.play(&mut followers);
            followers.into_iter().flat_map(|follower| follower.explained)
        };
        casts.into_iter().flat_map(replay).collect()
    }
}

impl Story {
    /// The steps that a game log shows, which leaves out the wait for a kick-off, with their places.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().enumerate().filter(|(_, step)| step.mode != PlayMode::BeforeKickOff)
    }

    fn exactly(&self, at: Clock) -> Option<usize> {
        let mut of_cycle = self.shown().filter(|(_, step)| step.cycle == at.cycle);
        of_cycle.nth(at.stoppage as usize).map(|(index, _)| index)
    }

    /// That step, or else the last of its cycle, with its own clock.
    fn nearest(&self, at: Clock) -> Option<(usize, Clock)> {
        self.exactly(at).map(|index| (index, at)).or_else(|| {
            let last = self.steps.iter().rposition(|step| step.cycle == at.cycle)?;
            let earlier =
                self.shown().filter(|(index, step)| step.cycle == at.cycle && *index < last);
            Some((last, Clock { stoppage: earlier.count() as u32, ..at }))
        })
    }
}
