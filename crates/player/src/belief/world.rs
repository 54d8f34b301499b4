//! All that a player believes, in one value.

use super::senses::Senses;
use reasm_base::geometry::pitch::{GOAL_AREA_LENGTH, HALF_LENGTH};
use reasm_base::geometry::{Angle, Point};
use reasm_rules::protocol::{Command, Cycle, Side, TEAM_SIZE, TeamName, Unum};

use super::{
    Advice, Ball, Build, GameState, Intent, Me, Part, Party, Ranging, Restart, Rules, Signs, Squad,
    Track, ViewHistory,
};

/// A ball that has not been seen for longer cannot be kicked by memory.
const BLIND_KICK_STEPS: u32 = 4;
/// A ball faster than this has been kicked, though a goal kick is still on until it leaves the area.
const ROLLING_SPEED: f64 = 0.3;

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
    pub game: GameState,
    pub me: Me,
    pub ball: Ball,
    pub teammates: Squad,
    pub opponents: Squad,
    pub view_history: ViewHistory,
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
    /// What the coach has last said of the rival.
    pub advice: Advice,
    pub signs: Signs,
    pub part: Option<Part>,
    /// Which of the team's other formations it goes by, if not by the main one.
    pub formation: Option<usize>,
    /// Kept only for a policy that reads them.
    pub senses: Option<Box<Senses>>,
    pub(super) intent: Intent,
    /// For flags, and for the ball and players.
    pub(super) landmark_ranging: Ranging,
    pub(super) object_ranging: Ranging,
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
            game: GameState::new(identity.side),
            me: Me::new(&rules),
            ball: Ball::default(),
            teammates: Squad::new(Some(identity.unum)),
            opponents: Squad::new(None),
            view_history: ViewHistory::default(),
            last_touch: None,
            called_pass: None,
            own_restart: None,
            moves_in_play: 0,
            steps_on_ball: 0,
            run_memory: 0.0,
            advice: Advice::default(),
            signs: Signs::default(),
            part: None,
            formation: None,
            senses: None,
            intent: Intent::default(),
            landmark_ranging: Ranging::new(rules.server.quantize_step_l),
            object_ranging: Ranging::new(rules.server.quantize_step),
            rules,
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

    pub(super) fn squad_mut(&mut self, party: Party) -> &mut Squad {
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

    /// Whether the ball may be chased: in play, or on its way from our goal kick.
    pub fn ball_is_running(&self) -> bool {
        let our_goal_kick = self.game.restart() == Some((Restart::GoalKick, Party::Us));
        let kicked = self.called_pass.is_some()
            || self.own_restart.is_some()
            || self.ball.velocity().length() > ROLLING_SPEED;
        self.game.ball_is_live() || (our_goal_kick && kicked)
    }

    /// Where a player was last seen to point and how many steps ago, unless its arm has sunk since.
    pub fn pointing(&self, party: Party, unum: Unum) -> Option<(Angle, u32)> {
        let (direction, step) = self.signs.arm_of(party, unum)?;
        let age = self.step - step;
        (i64::from(age) < self.rules.server.point_to_duration.into()).then_some((direction, age))
    }

    /// The x beyond which a teammate is offside.
    pub fn offside_line(&self) -> f64 {
        self.offside_line_of(self.opponents.iter(), self.ball.position())
    }

    /// The same with the opponents and the ball at other places.
    pub fn offside_line_of<'a>(
        &self,
        opponents: impl Iterator<Item = &'a Track>,
        ball: Point,
    ) -> f64 {
        if !self.rules.server.use_offside {
            return HALF_LENGTH;
        }
        let (mut last, mut second_last, mut count, mut has_goalie) = (0.0, 0.0, 0, false);
        for track in opponents {
            let x = track.position.x;
            (last, second_last) = (x.max(last), x.min(last).max(second_last));
            (count, has_goalie) = (count + 1, has_goalie | track.goalie);
        }
        // A goalie that is not tracked is almost surely on its line, behind all the others.
        let goalie_tracked =
            has_goalie || count == TEAM_SIZE || last > HALF_LENGTH - GOAL_AREA_LENGTH;
        ball.x.max(if goalie_tracked { second_last } else { last })
    }
}
