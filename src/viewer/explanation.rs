//! The answer to "why did it do that?", which `explain` prints and the page draws.

use std::fmt;

use reasm_base::files::{find_name, suggestion};
use reasm_player::{Brain, Insight};
use reasm_rules::protocol::{Command, Cycle, Datagram, TeamName};
use reasm_sim::{Clock, PlayerId};
use serde::Serialize;

use super::Shirt;
use super::sentence::sentence;
use crate::analysis::replay::Divergence;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Serialize)]
pub struct Explanation {
    version: u32,
    pub team: TeamName,
    pub player: Shirt,
    pub cycle: Cycle,
    pub stoppage: u32,
    pub sentence: String,
    /// What this version decides.
    pub commands: String,
    /// What the match has in their place, if it is known.
    pub recorded: Option<String>,
    /// The first decision, up to this one, in which the two differ.
    pub first_divergence: Option<Divergence>,
    #[serde(flatten)]
    pub insight: Insight,
}

impl Explanation {
    /// `before` and `after` are a player's brain on either side of the decision.
    pub fn new(
        id: PlayerId,
        at: Clock,
        [before, after]: [&Brain; 2],
        commands: &[Command],
    ) -> Self {
        let insight = Insight::new(before, after);
        Self {
            version: FORMAT_VERSION,
            team: after.world().identity.team,
            player: Shirt(id),
            cycle: at.cycle,
            stoppage: at.stoppage,
            sentence: sentence(id.unum(), &insight),
            commands: Datagram(commands).to_string(),
            recorded: None,
            first_divergence: None,
            insight,
        }
    }

    fn write_choice(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choice = &self.insight.choice;
        let mark = |chosen| if chosen { '*' } else { ' ' };
        let mut runnable =
            Vec::from_iter(choice.modules.iter().filter(|it| it.executability > 0.0));
        runnable.sort_by(|a, b| b.utility.total_cmp(&a.utility));
        if !runnable.is_empty() {
            writeln!(f, "\n  {:<20} utility  activation  executability  uses", "module")?;
        }
        for it in runnable {
            let (name, uses) = (&it.name, it.uses.join(", "));
            write!(
                f,
                "{} {name:<20} {:>7.3} {:>11.3}",
                mark(it.chosen),
                it.utility,
                it.activation
            )?;
            writeln!(f, " {:>14.2}  {uses}", it.executability)?;
        }
        if !choice.evaluators.is_empty() {
            writeln!(f, "\n  {:<20} desirability  uses", "evaluator")?;
        }
        for it in &choice.evaluators {
            let (name, uses) = (&it.name, it.uses.join(", "));
            writeln!(f, "{} {name:<20} {:>12.3}  {uses}", mark(it.chosen), it.desirability)?;
        }
        let barred = choice.why_not.iter().filter(|it| !it.lacks.is_empty());
        let lacks = barred.map(|it| {
            let more = if it.lacks.len() > 1 {
                format!(", and {} more", it.lacks.len() - 1)
            } else {
                String::new()
            };
            format!("{:<20} lacks {}{more}", it.name, it.reasons[0])
        });
        list(f, "cannot run, the nearest first", lacks)
    }

    /// All that kept one module from running, the largest lack first.
    pub fn why_not(&self, name: &str) -> Result<String, String> {
        let choice = &self.insight.choice;
        let unchosen = choice.why_not.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let modules = choice.modules.iter().map(|it| &it.name);
        let names = modules.chain(choice.evaluators.iter().map(|it| &it.name));
        let names = Vec::from_iter(names.chain(choice.why_not.iter().map(|it| &it.name)));
        let answer = match unchosen {
            Some(it) => format!("Why not {}?\n  {}", it.name, it.reasons.join("\n  ")),
            None if find_name(name, &names).is_some() => format!("{name} was chosen."),
            None => {
                return Err(format!("there is no module `{name}`; {}", suggestion(name, names)));
            }
        };
        let errors = self.insight.script_errors.iter().map(|error| format!("\n\n{error}"));
        Ok(format!("{}\n\n{answer}{}", self.sentence, String::from_iter(errors)))
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    lines: impl Iterator<Item = String>,
) -> fmt::Result {
    let text: String = lines.map(|line| format!("  {line}\n")).collect();
    if text.is_empty() { Ok(()) } else { write!(f, "\n{title}\n{text}") }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { team, player, cycle, stoppage, sentence, commands, insight, .. } = self;
        let stopped = if *stoppage > 0 { format!(" + {stoppage}") } else { String::new() };
        writeln!(f, "{team} ({player}), cycle {cycle}{stopped}\n{sentence}\n  {commands}")?;
        if let Some(Divergence { cycle, .. }) = self.first_divergence {
            writeln!(f, "This version decides otherwise than the match did, from cycle {cycle}.")?;
        }
        if let Some(recorded) = self.recorded.as_ref().filter(|recorded| *recorded != commands) {
            writeln!(f, "In the match it sent\n  {}", recorded.replace(char::is_control, " "))?;
        }
        self.write_choice(f)?;
        let goals = insight.goal_tree.iter().map(|goal| {
            let status =
                if goal.suspended { "suspended".into() } else { format!("{:?}", goal.status) };
            let indent = "  ".repeat(goal.depth.into());
            format!("{:<6} {indent}{} ({})", goal.resource, goal.name, status.to_lowercase())
        });
        let idle =
            insight.idle.iter().map(|(resource, name)| format!("{resource:<6} {name} (idle)"));
        list(f, "goal tree", goals.chain(idle))?;
        let said = insight.speech.said.iter().map(|words| format!("said: {words}"));
        let heard =
            insight.speech.heard.iter().map(|(unum, words)| format!("heard from {unum}: {words}"));
        list(f, "talk", said.chain(heard))?;
        list(f, "errors of scripts so far", insight.script_errors.iter().cloned())?;
        let kicks = insight.kicks.iter().filter(|kick| kick.best).map(|kick| {
            let tried = insight.kicks.iter().filter(|other| other.kind == kick.kind).count();
            let to = kick.receiver.map(|unum| format!(" for {unum}")).unwrap_or_default();
            let [gain, risk] = [kick.gain, kick.risk].map(Option::unwrap_or_default);
            format!(
                "{:<7} of {tried:>3}: success {:.2}, gain {gain:.3}, risk {risk:.3}, to ({:.1}, {:.1}){to}",
                kick.kind, kick.success, kick.target.x, kick.target.y
            )
        });
        list(f, "best kicks", kicks)?;
        let values = insight.choice.propositions.iter().map(|proposition| &proposition.value);
        let true_ones = values.filter(|value| value.truth > 0.0);
        list(f, "τ above 0", true_ones.map(|it| format!("{:.2} {}", it.truth, it.name)))
    }
}
