//! A player's belief about the match, in its team's frame: our goal at -x, theirs at +x.
//!
//! Every belief carries its age in steps. A step is one `sense_body`; steps go on while the
//! match clock stands still.

mod ball;
mod ball_filter;
mod hearing;
mod localise;
mod me;
mod play;
mod race;
mod ranging;
mod rules;
pub mod runners;
mod seeing;
mod sight;
mod squad;
mod stepping;
mod talk;

pub use ball::Ball;
pub use me::Me;
pub use play::{Match, Party, PenaltyStage, Play, Restart};
pub use race::{BallPath, Race};
pub use rules::{Build, Rules};
pub use sight::Compass;
pub use squad::{FORGOTTEN_STEPS, Squad, Track};
pub use talk::{BallNews, REPORT_LENGTH, Report, Whereabouts};

use crate::geometry::Point;
use crate::geometry::pitch::HALF_LENGTH;
use crate::protocol::{
    Command, Cycle, Heard, Message, PlayMode, RefereeCall, Side, TEAM_SIZE, TeamName, Unum,
};
use me::Intent;
use ranging::Ranging;

/// The age of what has never been known.
pub const NEVER: u32 = 1000;
/// A ball that has not been seen for longer cannot be kicked by memory.
const BLIND_KICK_STEPS: u32 = 4;

/// Who a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub team: TeamName,
    pub side: Side,
    pub unum: Unum,
    pub goalie: bool,
}

/// A pass that a teammate has announced, or this player has.
#[derive(Clone, Copy, Debug)]
pub struct CalledPass {
    pub receiver: Unum,
    pub target: Point,
    /// False while the passer is still setting the ball up.
    pub kicked: bool,
    pub age: u32,
}

#[derive(Clone, Debug)]
pub struct World {
    pub identity: Identity,
    pub rules: Rules,
    pub cycle: Cycle,
    /// Steps since the player joined.
    pub step: u32,
    pub game: Match,
    pub me: Me,
    pub ball: Ball,
    pub teammates: Squad,
    pub opponents: Squad,
    pub compass: Compass,
    /// Steps since the last `see`.
    pub look_age: u32,
    /// Who last played the ball, as far as the player knows.
    pub last_touch: Option<Party>,
    pub called_pass: Option<CalledPass>,
    /// Set while this player has taken a restart and nobody else has played the ball.
    pub own_restart: Option<OwnRestart>,
    /// The `move` commands carried out since play last changed.
    pub moves_in_play: u32,
    /// Steps in a row that the player has had the live ball without running with it.
    pub steps_on_ball: u32,
    /// The share of its last dash that an unseen player is taken to repeat in each step.
    pub run_memory: f64,
    intent: Intent,
    /// For flags, and for the ball and players.
    landmark_ranging: Ranging,
    object_ranging: Ranging,
}

/// A taker may kick the ball again only as long as it has not dashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnRestart {
    pub kind: Restart,
    pub dashed: bool,
}

impl World {
    pub fn new(identity: Identity) -> Self {
        let rules = Rules::default();
        Self {
            identity,
            cycle: 0,
            step: 0,
            game: Match::new(identity.side),
            me: Me::new(&rules),
            ball: Ball::default(),
            teammates: Squad::new(Some(identity.unum)),
            opponents: Squad::new(None),
            compass: Compass::default(),
            look_age: NEVER,
            last_touch: None,
            called_pass: None,
            own_restart: None,
            moves_in_play: 0,
            steps_on_ball: 0,
            run_memory: 0.0,
            intent: Intent::default(),
            landmark_ranging: Ranging::new(rules.server.quantize_step_l),
            object_ranging: Ranging::new(rules.server.quantize_step),
            rules,
        }
    }

    /// Takes in a message from the server. `fullstate` is left unread: the team plays on what it sees.
    pub fn perceive(&mut self, message: &Message) {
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

    /// Notes the commands sent in this cycle, in place of any noted before.
    pub fn intend(&mut self, commands: &[Command]) {
        self.intent = Intent::default();
        for command in commands {
            match command {
                Command::Body(body) => self.intent.body = self.intent.body.or(Some(*body)),
                Command::TurnNeck(moment) => self.intent.neck = *moment,
                _ => {}
            }
        }
    }

    pub fn squad(&self, party: Party) -> &Squad {
        match party {
            Party::Us => &self.teammates,
            Party::Them => &self.opponents,
        }
    }

    fn squad_mut(&mut self, party: Party) -> &mut Squad {
        match party {
            Party::Us => &mut self.teammates,
            Party::Them => &mut self.opponents,
        }
    }

    pub fn my_build(&self) -> &Build {
        self.rules.build(Some(self.me.player_type))
    }

    /// A place of this belief in the server's frame, which the game log uses.
    pub fn in_server_frame(&self, place: Point) -> Point {
        place * self.game.frame_sign()
    }

    pub fn ball_distance(&self) -> f64 {
        self.me.position.distance_to(self.ball.position())
    }

    pub fn ball_is_kickable(&self) -> bool {
        let known = self.ball.age <= BLIND_KICK_STEPS && self.ball.missed_looks == 0;
        let doubt_m = self.ball.position_error().min(self.rules.server.ball_size) / 2.0;
        known && !self.me.is_down() && self.ball_distance() + doubt_m <= self.my_build().kickable
    }

    /// The x beyond which a teammate is offside.
    pub fn offside_line(&self) -> f64 {
        if !self.rules.server.use_offside {
            return HALF_LENGTH;
        }
        let (mut last, mut second_last) = (0.0, 0.0);
        for x in self.opponents.iter().map(|track| track.position.x) {
            (last, second_last) = (x.max(last), x.min(last).max(second_last));
        }
        // A goalie that is not tracked is almost surely on its line, behind all the others.
        let goalie_tracked = self.opponents.goalie().is_some()
            || self.opponents.iter().count() == TEAM_SIZE
            || last
                > crate::geometry::pitch::HALF_LENGTH - crate::geometry::pitch::GOAL_AREA_LENGTH;
        self.ball.position().x.max(if goalie_tracked { second_last } else { last })
    }
}
