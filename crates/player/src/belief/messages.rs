//! Passes each message from the server to the part of the belief that it concerns.

use reasm_rules::protocol::{Heard, Message, PlayMode, RefereeCall};

use super::{Ranging, World};

impl World {
    /// Takes in a message from the server. `fullstate` is left unread: the team plays on what it sees.
    pub fn perceive(&mut self, message: &Message) {
        if let Some(senses) = &mut self.senses {
            senses.note(message);
        }
        match message {
            Message::SenseBody(sensed) => self.sense_body(sensed),
            Message::See(see) => self.see(see),
            Message::Hear { cycle, heard } => {
                // At half time the server puts its clock back to the end of the half.
                if *heard == Heard::Referee(RefereeCall::Mode(PlayMode::BeforeKickOff)) {
                    self.cycle = self.cycle.min(*cycle);
                }
                self.hear(heard);
            }
            Message::Init { mode, .. } | Message::Reconnect { mode, .. } => {
                self.game.set_mode(*mode)
            }
            Message::ServerParams(server) => {
                self.rules.set_server(server);
                self.landmark_ranging = Ranging::new(server.quantize_step_l);
                self.object_ranging = Ranging::new(server.quantize_step);
            }
            Message::PlayerType(kind) => self.rules.set_type(kind),
            &Message::ChangePlayerType { unum, player_type } => match player_type {
                Some(id) if unum == self.identity.unum => self.me.player_type = id,
                Some(_) => self.teammates.substitute(unum, player_type),
                None => self.opponents.substitute(unum, None),
            },
            &Message::NewGoalie { side, unum } => {
                if side == self.identity.side {
                    self.identity.goalie = unum == self.identity.unum;
                }
                self.squad_mut(self.game.party(side)).name_goalie(unum);
            }
            &Message::Score { ours, theirs, .. } => self.game.score = [ours, theirs],
            _ => {}
        }
    }
}
