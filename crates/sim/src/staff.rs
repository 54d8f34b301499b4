//! The commands of the online coaches and the trainer.

use reasm_base::geometry::pitch::{GOAL_DEPTH, GOAL_POST_RADIUS, HALF_LENGTH};
use reasm_rules::physics::motion::legal_moment;
use reasm_rules::protocol::{
    CoachCommand, CommandError, Heard, Message, PlayMode, Side, TeamName, is_sayable, switch_text,
};

use super::field::count;
use super::referee::{past_goal_line, past_touch_line};
use super::{Client, Outbox, PlayerId, Refusal, Simulator};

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
            _ => self.obey(coach, command, out),
        };
        out.send(client, &answer.map_or_else(Message::from, Message::Ok));
    }

    /// Carries out a command as [`coach_command`](Self::coach_command) does, and gives the text
    /// after `ok` in place of sending it.
    pub fn obey(
        &mut self,
        coach: Option<Side>,
        command: &CoachCommand,
        out: &mut impl Outbox,
    ) -> Result<String, Refusal> {
        let client = coach.map_or(Client::Trainer, Client::Coach);
        Ok(match *command {
            CoachCommand::ChangePlayerType { team, unum, player_type } => {
                let (side, name) = self.team_meant(coach, team)?;
                match coach {
                    Some(_) => self.substitute(side, unum, player_type, out)?,
                    None => self.change_player_type(side, unum, player_type, out)?,
                }
                format!("change_player_type {name}{unum} {player_type}")
            }
            CoachCommand::MakeGoalie { unum } => {
                self.make_goalie(coach.ok_or(CommandError::IllegalForm)?, unum, out)?;
                format!("change_player_type {unum} goalie")
            }
            CoachCommand::Eye(on) => {
                if let Some(Some(staff)) = self.seat(client) {
                    staff.eye = on;
                }
                format!("eye {}", switch_text(on))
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
                match coach {
                    Some(side) => self.advice.push((side, text.into())),
                    None => self.say_as_trainer(text, out)?,
                }
                "say".to_owned()
            }
            CoachCommand::TeamGraphic { .. } if self.field().mode != PlayMode::BeforeKickOff => {
                return Err(Refusal::Warning("only_before_kick_off"));
            }
            CoachCommand::TeamGraphic { x, y, .. } => format!("team_graphic {x} {y}"),
            _ if coach.is_some() => return Err(CommandError::Unknown.into()),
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
                self.start(out);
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
                self.carry_ball(position, velocity);
                Ok("move")
            }
            CoachCommand::MovePlayer { team, unum, position, body } => {
                // The server confirms the move of a team that it does not know.
                let id = self.field().side_named(&team).and_then(|side| PlayerId::new(side, unum));
                if let Some(id) = id {
                    let heading = body.map(|(angle, _)| legal_moment(&self.rules.server, angle));
                    self.put_player(id, position, heading, body.and_then(|body| body.1), out);
                }
                Ok("move")
            }
            _ => Err(CommandError::Unknown.into()),
        }
    }

    /// The coaches, and the trainer itself, hear it at once; every player in the next cycle.
    fn say_as_trainer(&mut self, text: &str, out: &mut impl Outbox) -> Result<(), Refusal> {
        let longest = count(self.rules.server.say_coach_msg_size) as usize;
        let words = sayable_start(text, longest).ok_or(CommandError::IllegalForm)?;
        self.senses.hearing.announce(words);
        let cycle = self.field().clock.cycle;
        let message =
            Message::Hear { cycle, heard: Heard::Coach { side: None, text: words.into() } };
        self.staff_with(|staff| staff.ear).for_each(|client| out.send(client, &message));
        if self.rules.server.send_comms {
            out.tell_monitors(cycle, format_args!("(referee {words})"));
        }
        Ok(())
    }

    /// Tells what each online coach has said to its players, and to a trainer who listens.
    pub(super) fn pass_on_advice(&mut self, out: &mut impl Outbox) {
        let cycle = self.field().clock.cycle;
        for (side, text) in std::mem::take(&mut self.advice) {
            if self.rules.server.send_comms {
                out.tell_monitors(cycle, format_args!("({} {cycle} {text})", side.coach_name()));
            }
            let message = Message::Hear { cycle, heard: Heard::Coach { side: Some(side), text } };
            let players = self.field().team(side).map(|player| Client::Player(player.id));
            let trainer = self.staff_with(|staff| staff.ear).filter(|&to| to == Client::Trainer);
            players.chain(trainer).for_each(|client| out.send(client, &message));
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
            _ => Err(CommandError::IllegalForm.into()),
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

/// What the server takes of the trainer's words: those before the first character that a player
/// may not say, such as a quote, and no more than `longest` bytes. `None` if that is the first.
fn sayable_start(text: &str, longest: usize) -> Option<&str> {
    let words = match text.find(|character| !is_sayable(character)) {
        Some(0) => return None,
        // The server takes a bracket at the end of what it has read for the command's own.
        Some(end) => text[..end].strip_suffix(')').unwrap_or(&text[..end]),
        None => text,
    };
    Some(&words[..words.len().min(longest)])
}
