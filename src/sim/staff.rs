//! The commands of the online coaches and the trainer.

use super::referee::{past_goal_line, past_touch_line};
use super::{Client, Outbox, PlayerId, Refusal, Simulator};
use crate::geometry::pitch::{GOAL_DEPTH, GOAL_POST_RADIUS, HALF_LENGTH};
use crate::protocol::{CoachCommand, Message, PlayMode, Side, TeamName};

const UNKNOWN: Refusal = Refusal::Error("unknown_command");

impl Simulator {
    /// Takes a command of a side's coach, or with no side of the trainer, and answers it. Those
    /// about the connection (`init`, `compression`, `done`) are the driver's.
    pub fn coach_command(
        &mut self,
        coach: Option<Side>,
        command: &CoachCommand,
        out: &mut impl Outbox,
    ) {
        let client = coach.map_or(Client::Trainer, Client::Coach);
        let answer = match command {
            CoachCommand::Init { .. } | CoachCommand::Compression(_) | CoachCommand::Done => return,
            CoachCommand::Bye => return self.leave(client),
            _ => self.obey(client, coach, command, out),
        };
        out.send(client, &answer.map_or_else(Message::from, Message::Ok));
    }

    /// Gives the text after `ok`.
    fn obey(
        &mut self,
        client: Client,
        coach: Option<Side>,
        command: &CoachCommand,
        out: &mut impl Outbox,
    ) -> Result<String, Refusal> {
        Ok(match *command {
            CoachCommand::ChangePlayerType { team, unum, player_type } => {
                let (side, name) = self.team_meant(coach, team)?;
                match coach {
                    Some(_) => self.substitute(side, unum, player_type, out)?,
                    None => self.change_player_type(side, unum, player_type, out)?,
                }
                format!("change_player_type {name}{unum} {player_type}")
            }
            CoachCommand::MakeGoalie { team, unum } => {
                let (side, name) = self.team_meant(coach, team)?;
                self.make_goalie(side, unum, out)?;
                format!("change_player_type {name}{unum} goalie")
            }
            CoachCommand::Eye(on) => {
                if let Some(Some(staff)) = self.seat(client) {
                    staff.eye = on;
                }
                format!("eye {}", switch(on))
            }
            CoachCommand::Look => format!("look {}", self.global_view()),
            CoachCommand::TeamNames => {
                let named = ['l', 'r'].into_iter().zip(self.field().squads);
                let teams =
                    named.filter_map(|(side, it)| Some(format!(" (team {side} {})", it.name?)));
                format!("team_names{}", teams.collect::<String>())
            }
            CoachCommand::CheckBall => {
                format!("check_ball {} {}", self.field().clock.cycle, self.ball_region())
            }
            CoachCommand::Say(_) if coach.is_some() && self.field().mode == PlayMode::PlayOn => {
                return Err(Refusal::Warning("cannot_say_while_playon"));
            }
            CoachCommand::Say(ref text) => {
                self.senses.hearing.advise(coach, text);
                "say".to_owned()
            }
            CoachCommand::TeamGraphic { x, y, .. } => format!("team_graphic {x} {y}"),
            _ if coach.is_some() => return Err(UNKNOWN),
            _ => self.obey_trainer(command, out)?.to_owned(),
        })
    }

    fn obey_trainer(
        &mut self,
        command: &CoachCommand,
        out: &mut impl Outbox,
    ) -> Result<&'static str, Refusal> {
        match *command {
            CoachCommand::Ear(on) => {
                if let Some(Some(staff)) = self.seat(Client::Trainer) {
                    staff.ear = on;
                }
                Ok(if on { "ear on" } else { "ear off" })
            }
            CoachCommand::Start => {
                self.kick_off(out);
                Ok("start")
            }
            CoachCommand::Recover => {
                self.play.recover();
                Ok("recover")
            }
            CoachCommand::ChangeMode(mode) => {
                self.change_mode(mode, out);
                Ok("change_mode")
            }
            CoachCommand::MoveBall { position, velocity } => {
                self.move_ball(position, velocity);
                Ok("move")
            }
            CoachCommand::MovePlayer { team, unum, position, body } => {
                let id = self.field().side_named(&team).and_then(|side| PlayerId::new(side, unum));
                let id = id.ok_or(Refusal::Error("illegal_object_form"))?;
                self.move_player(id, position, body.map(|b| b.0), body.and_then(|b| b.1), out);
                Ok("move")
            }
            _ => Err(UNKNOWN),
        }
    }

    /// A coach means its own team. The trainer names one, and the answer repeats the name.
    fn team_meant(
        &self,
        coach: Option<Side>,
        team: Option<TeamName>,
    ) -> Result<(Side, String), Refusal> {
        match (coach, team) {
            (Some(side), None) => Ok((side, String::new())),
            (None, Some(name)) => match self.field().side_named(&name) {
                Some(side) => Ok((side, format!("{name} "))),
                None => Err(Refusal::Warning("no_team_found")),
            },
            _ => Err(Refusal::Error("illegal_command_form")),
        }
    }

    fn ball_region(&self) -> &'static str {
        let (server, ball) = (&self.rules.server, self.field().ball.position);
        let in_net = ball.x.abs() <= HALF_LENGTH + server.ball_size + GOAL_DEPTH
            && ball.y.abs() <= (server.goal_width + GOAL_POST_RADIUS) / 2.0;
        match past_goal_line(server, ball) {
            true if in_net && ball.x < 0.0 => "goal_l",
            true if in_net => "goal_r",
            false if !past_touch_line(server, ball) => "in_field",
            _ => "out_of_field",
        }
    }
}

fn switch(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}
