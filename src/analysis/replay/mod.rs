//! Runs a recording through today's agent, and tells where it would decide otherwise.

mod errors;
mod pairing;
mod truth;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use errors::ErrorSize;
pub use pairing::check_pairs;
use reasm_base::files::{AtomicFile, FileError, WriteError};
use reasm_player::recording::{
    AgentKind, EventKind, RecordedEvent, RecordingHeader, RecordingReader, RecordingWriter,
};
use reasm_player::{Agent, Brain, Coach, Intervention, Player};
use reasm_rules::protocol::{Cycle, Datagram, Message};
use serde::Serialize;
pub use truth::BeliefErrors;
use truth::Truth;

use crate::team::Team;

/// What to do besides replaying.
#[derive(Clone, Copy, Default)]
pub struct ReplayOptions<'a> {
    /// Decides with this team instead of the recorded one.
    pub team: Option<&'a Team>,
    /// The match's game log, to measure the belief against. [`check_pairs`] has accepted it.
    pub truth: Option<&'a Path>,
    /// Where to write the recording again, with today's decisions beside what was sent.
    pub save: Option<&'a Path>,
}

#[derive(Debug, Default, Serialize)]
pub struct Replay {
    pub messages: u64,
    pub unparsed: u64,
    pub cycles: u64,
    /// The number of decisions that differ from the recorded ones.
    pub diverged: u64,
    pub first_divergence: Option<Divergence>,
    /// False for an `.ocl`, which holds no commands.
    pub compared: bool,
    pub cut_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_m: Option<BeliefErrors>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    pub cycle: Cycle,
    pub recorded: String,
    pub replayed: String,
}

/// Replays a recording of ours or an `.ocl` log.
pub fn replay(path: &Path, options: ReplayOptions) -> anyhow::Result<Replay> {
    replay_watching(path, options, &mut |_, _| {})
}

/// Replays, and shows a player's brain to `watch` after each decision, with the commands that
/// it gives now and those that were sent.
pub fn replay_watching(
    path: &Path,
    options: ReplayOptions,
    watch: &mut dyn FnMut(&Brain, [&str; 2]),
) -> anyhow::Result<Replay> {
    let reader = RecordingReader::open(path)?;
    let (team, header) = recorded_agent(path, reader.header(), options.team)?;
    let refuse = |cause| Err(FileError::new(path.display(), cause).into());
    if options.save.is_some() && reader.header().is_none() {
        return refuse("is an .ocl log, which holds no commands to revise");
    }
    let (playbook, name) = (Arc::clone(&team.playbook), header.name);
    match header.agent {
        AgentKind::Coach if options.truth.is_some() => {
            refuse("is a coach's recording: a coach is told the truth, so it has no errors")
        }
        AgentKind::Coach => run(Coach::new(playbook, name), reader, &header, options, watch),
        kind => {
            let player = Player::new(playbook, name, kind == AgentKind::Goalie, header.seed);
            run(player, reader, &header, options, watch)
        }
    }
}

/// The team to decide with, and the header that describes the replayed agent.
pub fn recorded_agent(
    path: &Path,
    recorded: Option<&RecordingHeader>,
    chosen: Option<&Team>,
) -> Result<(Team, RecordingHeader), FileError> {
    let team = match (chosen, recorded) {
        (Some(team), _) => team.clone(),
        (None, Some(header)) => Team::from_files(&header.files).map_err(|error| {
            FileError::new(path.display(), format!("its team does not load: {error}"))
                .with_help("name a team to decide in its place")
        })?,
        (None, None) => Team::load("default")?,
    };
    let (agent, name, seed) = match recorded {
        Some(header) => (header.agent, header.name, header.seed),
        None => {
            let (agent, name) = reasm_player::recording::ocl_identity(path)?;
            (agent, name, 0)
        }
    };
    let header = RecordingHeader::new(agent, name, seed, team.files.clone());
    Ok((team, header))
}

/// Gives an agent the intervention of a recorded line, and returns whether it has taken it. One
/// that decides with another team than the recorded one keeps that team, so it gets no `reloads`.
pub fn intervene(agent: &mut impl Agent, text: &str, reloads: bool) -> Result<bool, String> {
    let recorded: Intervention<BTreeMap<String, String>> = serde_json::from_str(text)
        .map_err(|cause| format!("this order or reload is damaged: {cause}"))?;
    if matches!(recorded, Intervention::Reload(_)) && !reloads {
        return Ok(false);
    }
    let intervention = recorded
        .try_map(|files| Team::from_files(&files).map(|team| team.reloaded()))
        .map_err(|error| format!("the team of this reload does not load: {error}"))?;
    let taken = agent.intervene(&intervention);
    Ok(taken.inspect_err(|why| tracing::warn!("an order is left out: {}", why.0)).is_ok())
}

fn run(
    agent: impl Agent,
    mut reader: RecordingReader,
    header: &RecordingHeader,
    options: ReplayOptions,
    watch: &mut dyn FnMut(&Brain, [&str; 2]),
) -> anyhow::Result<Replay> {
    let unwritable = |cause| WriteError::new(options.save.unwrap_or(Path::new("")), cause);
    let file = options.save.map(AtomicFile::create).transpose()?;
    let copy =
        file.map(|file| RecordingWriter::new(file, header)).transpose().map_err(unwritable)?;
    let mut truth = options.truth.map(Truth::open).transpose()?;
    let result = Replay { compared: reader.header().is_some(), ..Replay::default() };
    let mut run = Run {
        agent,
        result,
        copy,
        at: Duration::ZERO,
        cycle: 0,
        sent: String::new(),
        revised: None,
    };

    while let Some(event) = reader.next_event()? {
        match event.kind {
            EventKind::Sent => run.sent.push_str(&event.text),
            EventKind::Revised => {
                run.revised = Some(event.text.into_owned());
                continue;
            }
            EventKind::Intervened => {
                run.settle(watch).map_err(unwritable)?;
                match intervene(&mut run.agent, &event.text, options.team.is_none()) {
                    Ok(true) => {}
                    Ok(false) => continue,
                    Err(cause) => return Err(reader.error(cause).into()),
                }
            }
            _ => {
                run.settle(watch).map_err(unwritable)?;
                if let Some(message) = run.read(&event) {
                    if let (Some(truth), Some(world)) =
                        (&mut truth, run.agent.brain().map(Brain::world))
                    {
                        truth.before(&message, world)?;
                    }
                    run.agent.receive(event.at, &message);
                }
            }
        }
        run.copy.as_mut().map_or(Ok(()), |copy| copy.write(&event)).map_err(unwritable)?;
    }

    run.result.cut_off = reader.is_cut_off();
    if run.result.cut_off {
        tracing::warn!(
            "{}",
            reader.error("the file is cut off here; what came before is replayed")
        );
    }
    // The answer to the last event of a file that is cut off may be among what was lost.
    if !run.result.cut_off || !run.sent.is_empty() {
        run.settle(watch).map_err(unwritable)?;
    }
    let error_m = truth.map(Truth::finish).transpose()?;
    if let Some(copy) = run.copy {
        let file = if run.result.cut_off { Ok(copy.into_inner()) } else { copy.finish() };
        file.map_err(unwritable)?.commit()?;
    }
    Ok(Replay { cycles: run.agent.tally().cycles, error_m, ..run.result })
}

struct Run<A> {
    agent: A,
    result: Replay,
    copy: Option<RecordingWriter<AtomicFile>>,
    /// The time and the cycle of the last event.
    at: Duration,
    cycle: Cycle,
    /// What the recording says of the answer to the last event.
    sent: String,
    revised: Option<String>,
}

impl<A: Agent> Run<A> {
    /// Carries out a wake-up, or gives the message to deliver.
    fn read(&mut self, event: &RecordedEvent) -> Option<Message> {
        self.at = event.at;
        if event.kind == EventKind::Woken {
            self.agent.wake(event.at);
            return None;
        }
        self.result.messages += 1;
        let message = event.text.parse().ok().filter(|_| event.kind == EventKind::Received);
        match &message {
            Some(Message::SenseBody(body)) => self.cycle = body.cycle,
            Some(Message::SeeGlobal(view)) => self.cycle = view.cycle,
            Some(_) => {}
            None => {
                tracing::debug!("unparsed: {}", event.text.escape_debug());
                self.result.unparsed += 1;
            }
        }
        message
    }

    /// Compares the agent's answer to the last event with the recorded one.
    fn settle(&mut self, watch: &mut dyn FnMut(&Brain, [&str; 2])) -> std::io::Result<()> {
        let mut commands = Vec::new();
        self.agent.take_commands(&mut commands);
        let replayed = Datagram(&commands).to_string();
        let sent = std::mem::take(&mut self.sent);
        if let Some(brain) = self.agent.brain().filter(|_| !commands.is_empty()) {
            watch(brain, [&replayed, &sent]);
        }
        let recorded = self.revised.take().unwrap_or_else(|| sent.clone());
        if replayed != sent {
            self.agent.assume_sent_text(&sent);
            if let Some(copy) = &mut self.copy {
                let text = (&replayed).into();
                copy.write(&RecordedEvent { at: self.at, kind: EventKind::Revised, text })?;
            }
        }
        if replayed != recorded && self.result.compared {
            self.result.diverged += 1;
            let divergence = Divergence { cycle: self.cycle, recorded, replayed };
            self.result.first_divergence.get_or_insert(divergence);
        }
        Ok(())
    }
}
