//! Times the stages of a player's cycle apart, on recordings.

use std::fmt;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reasm_base::files::files_in;
use reasm_mind::network::Features;
use reasm_player::recording::{AgentKind, EventKind, RecordingReader};
use reasm_player::{Agent, Brain, Context, Playbook, Player};
use reasm_rules::protocol::{Command, Message};
use reasm_sim::Rules;
use rustix::time::{ClockId, clock_gettime};

use crate::analysis::replay::{intervene, recorded_agent};
use crate::client::Percentiles;
use crate::records::{Outputs, play_recorded};
use crate::team::Team;

/// Microseconds of CPU time, one sample of each stage for each decision.
#[derive(Default)]
pub struct Stages {
    parsing: Vec<f64>,
    world: Vec<f64>,
    network: Vec<f64>,
    decision: Vec<f64>,
}

/// Times these players' recordings, or with none all players of an embedded match.
pub fn stages(mut recordings: Vec<PathBuf>) -> anyhow::Result<Stages> {
    let directory = tempfile::tempdir()?;
    if recordings.is_empty() {
        let (team, rules) = (Team::load("default")?, Rules::league());
        let outputs = Outputs { recordings: Some(directory.path().into()), ..Outputs::default() };
        play_recorded(&team, &team, &rules, 1, &outputs)?;
        recordings = files_in(directory.path(), &["rec"])?;
    }
    let mut stages = Stages::default();
    recordings.iter().try_for_each(|path| stages.time(path))?;
    anyhow::ensure!(!stages.decision.is_empty(), "the recordings hold no player's decision");
    Ok(stages)
}

impl Stages {
    fn time(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut reader = RecordingReader::open(path)?;
        let (team, header) = recorded_agent(path, reader.header(), None)?;
        if header.agent == AgentKind::Coach {
            return Ok(());
        }
        let goalie = header.agent == AgentKind::Goalie;
        let mut player = Player::new(Arc::clone(&team.playbook), header.name, goalie, header.seed);
        let (mut parsing, mut world, mut commands) = (0.0, 0.0, Vec::new());
        while let Some(event) = reader.next_event()? {
            commands.clear();
            let message = match event.kind {
                EventKind::Received => match timed(&mut parsing, || event.text.parse()) {
                    Ok(Message::Think) => Some(Message::Think),
                    Ok(message) => {
                        timed(&mut world, || player.receive(event.at, &message));
                        if matches!(message, Message::PlayerType(_)) {
                            // The handshake is no part of a cycle.
                            (parsing, world) = (0.0, 0.0);
                        }
                        continue;
                    }
                    Err(_) => continue,
                },
                EventKind::Woken => None,
                EventKind::Sent => {
                    player.assume_sent_text(&event.text);
                    continue;
                }
                EventKind::Intervened => {
                    intervene(&mut player, &event.text, true).map_err(anyhow::Error::msg)?;
                    continue;
                }
                EventKind::Garbled | EventKind::Revised => continue,
            };
            let (before, mut decision) = (player.brain().cloned(), 0.0);
            timed(&mut decision, || match &message {
                Some(think) => player.receive(event.at, think),
                None => player.wake(event.at),
            });
            player.take_commands(&mut commands);
            if let Some(brain) =
                before.filter(|_| commands.iter().any(|it| matches!(it, Command::Body(_))))
            {
                self.network.push(network_alone(&brain, brain.playbook()));
                self.decision.push(decision);
                self.parsing.push(std::mem::take(&mut parsing));
                self.world.push(std::mem::take(&mut world));
            }
        }
        Ok(())
    }
}

/// Features are searches that run when the network asks, so a first pass gathers their values and
/// only the second is timed.
fn network_alone(brain: &Brain, playbook: &Playbook) -> f64 {
    struct Remembered<'a>(&'a Context<'a>, Vec<Option<Option<f64>>>);
    impl Features for Remembered<'_> {
        fn value(&mut self, feature: usize) -> Option<f64> {
            self.1.resize(self.1.len().max(feature + 1), None);
            *self.1[feature].get_or_insert_with(|| self.0.value(feature))
        }
    }
    let context = playbook.context(brain.world());
    let (mut features, mut time) = (Remembered(&context, Vec::new()), 0.0);
    let [mut first, mut second] = [(); 2].map(|()| brain.activation().clone());
    first.decide(&playbook.network, &mut features);
    timed(&mut time, || second.decide(&playbook.network, &mut features).len());
    time
}

/// Adds the thread's CPU time in `work` to a total, so that other load on the machine is left out.
pub(super) fn timed<T>(total_us: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = clock_gettime(ClockId::ThreadCPUTime);
    let value = black_box(work());
    let spent = clock_gettime(ClockId::ThreadCPUTime) - start;
    *total_us += spent.tv_sec as f64 * 1e6 + spent.tv_nsec as f64 / 1e3;
    value
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cycle = (self.parsing.iter().zip(&self.world).zip(&self.decision))
            .map(|((parsing, world), decision)| parsing + world + decision);
        writeln!(f, "{} decisions, CPU time in µs", self.decision.len())?;
        writeln!(f, "{:<16}{:>9}{:>9}{:>9}", "stage", "p50", "p99", "max")?;
        for (stage, samples) in [
            ("parsing", self.parsing.clone()),
            ("world update", self.world.clone()),
            ("network alone", self.network.clone()),
            ("whole decision", self.decision.clone()),
            ("whole cycle", cycle.collect()),
        ] {
            let Percentiles { p50, p99, max } = Percentiles::of(samples);
            writeln!(f, "{stage:<16}{p50:>9.1}{p99:>9.1}{max:>9.1}")?;
        }
        Ok(())
    }
}
