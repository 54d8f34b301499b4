//! Drawing and changing one phase of a formation.

use anyhow::Context;
use reasm_base::files::Source;
use reasm_base::geometry::Place;
use reasm_player::formation::{Completion, Phase, PhaseFile};
use reasm_rules::protocol::{TEAM_SIZE, Unum};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Asked {
    phase: String,
    ball: Place,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Places(Vec<(Unum, Place)>),
    Remove,
}

impl Asked {
    fn phase(&self) -> anyhow::Result<Phase> {
        Phase::all().find(|phase| phase.key() == self.phase).context("there is no such phase")
    }

    pub fn sketch(self, source: &Source, complete: Completion) -> anyhow::Result<Value> {
        let file = PhaseFile::read(source, self.phase()?, complete)?;
        let samples = file.balls().enumerate().map(|(index, ball)| {
            json!({ "x": ball.x, "y": ball.y, "mirrored": (1..=index).contains(&file.written) })
        });
        let roles = (1..=TEAM_SIZE as Unum).map(|unum| file.formation.role(unum).key());
        Ok(json!({
            "roles": Vec::from_iter(roles),
            "written": file.written > 0,
            "partners": file.partners(),
            "samples": Vec::from_iter(samples),
            "triangles": Vec::from_iter(file.triangles()),
            "places": file.formation.places(self.phase()?, self.ball.into()).map(Place::from),
        }))
    }

    pub fn change(self, source: Source, complete: Completion) -> anyhow::Result<Source> {
        let (phase, ball) = (self.phase()?, self.ball.into());
        match self.change.context("no change is named")? {
            Change::Remove => Ok(PhaseFile::read(&source, phase, complete)?.without_sample(ball)?),
            Change::Places(places) => places.into_iter().try_fold(source, |source, (unum, to)| {
                let player = usize::from(unum).checked_sub(1).filter(|&player| player < TEAM_SIZE);
                let player = player.context("no player has this number")?;
                Ok(PhaseFile::read(&source, phase, complete)?.with_place(
                    ball,
                    player,
                    to.into(),
                )?)
            }),
        }
    }
}
