//! The parameters of a match, and the refusal of those that cannot be honoured.

use reasm_rules::protocol::{
    ParameterError, ParameterTable, ParameterValue, PlayerParams, ServerParams,
};

use super::referee::Periods;

/// More types than this would only slow every handshake down.
const MOST_PLAYER_TYPES: i32 = 1000;
/// Distances are rounded on a logarithmic scale, where this step is already a factor of 22,000.
const COARSEST_QUANTIZE_STEP: f64 = 10.0;

/// The server's and the players' parameters. The default is rcssserver 19's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub server: ServerParams,
    pub player: PlayerParams,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RulesError {
    #[error("{name} switches on {what}, which is not simulated; set it to {off}")]
    NotSimulated { name: &'static str, what: &'static str, off: &'static str },
    #[error("{name} is {value}, but must be {range}")]
    OutOfRange { name: &'static str, value: f64, range: &'static str },
    #[error("expected NAME=VALUE, such as server::use_offside=false")]
    NoValue,
    #[error("there is no table of parameters `{table}`; {help}")]
    UnknownTable { table: String, help: String },
    #[error(transparent)]
    Parameter(#[from] ParameterError),
}

/// Pairs each named field of a parameter table with its full name.
macro_rules! named {
    ($rules:ident.$table:ident: $($name:ident),*) => {
        [$((concat!(stringify!($table), "::", stringify!($name)), f64::from($rules.$table.$name))),*]
    };
}

impl Rules {
    /// The defaults, except that a game ends after normal time, as in a league.
    pub fn league() -> Self {
        let server =
            ServerParams { nr_extra_halfs: 0, penalty_shoot_outs: false, ..Default::default() };
        Self { server, ..Self::default() }
    }

    /// Every parameter, with a name such as `server::ball_decay`.
    pub fn entries(&self) -> impl Iterator<Item = (String, ParameterValue<'_>)> {
        let named = |table| move |(name, value)| (format!("{table}::{name}"), value);
        self.server.entries().map(named("server")).chain(self.player.entries().map(named("player")))
    }

    /// The parameters that are not at the server's defaults.
    pub fn changes(&self) -> impl Iterator<Item = (String, ParameterValue<'_>)> {
        static DEFAULT: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(Rules::default);
        let pairs = self.entries().zip(DEFAULT.entries());
        pairs.filter(|(entry, default)| entry != default).map(|(entry, _)| entry)
    }

    /// Normal and extra time, in cycles.
    pub fn full_time(&self) -> reasm_rules::protocol::Cycle {
        Periods::of(&self.server).full_time()
    }

    /// Refuses, by name, a rule that is not simulated or a value that the physics cannot bear.
    pub fn check(&self) -> Result<(), RulesError> {
        self.check_simulated()?;
        let positive = named!(self.server: simulator_step, send_step, ball_size, ball_weight,
            ball_decay, ball_speed_max, ball_accel_max, player_size, player_weight, player_speed_max,
            player_accel_max, kickable_margin, maxpower, goal_width, tackle_width, visible_angle,
            stamina_max, quantize_step, quantize_step_l, slowness_on_top_for_left_team,
            slowness_on_top_for_right_team);
        require(&positive, "above 0", |value| value > 0.0)?;
        let shares = named!(self.server: ball_decay, player_decay, ball_rand, player_rand,
            catch_probability, foul_detect_probability, red_card_probability);
        require(&shares, "from 0 to 1", |value| (0.0..=1.0).contains(&value))?;
        let sizes = named!(self.server: kick_rand, inertia_moment, extra_stamina, tackle_dist,
            tackle_back_dist, tackle_exponent, foul_exponent, tackle_rand_factor, wind_rand,
            hear_decay, nr_normal_halfs, nr_extra_halfs, extra_half_time, start_goal_l, start_goal_r,
            pen_nr_kicks, pen_max_extra_kicks, pen_setup_wait, pen_ready_wait, pen_taken_wait,
            pen_before_setup_wait, illegal_defense_number);
        require(&sizes, "0 or more", |value| value >= 0.0)?;
        let server = &self.server;
        let duration = named!(self.server: illegal_defense_duration);
        require(&duration, "above 0", |value| value > 0.0 || server.illegal_defense_number == 0)?;
        let region = named!(self.server: keepaway_length, keepaway_width);
        require(&region, "above 0", |value| value > 0.0 || !server.keepaway)?;
        let steps = named!(self.server: quantize_step, quantize_step_l);
        require(&steps, "at most 10", |value| value <= COARSEST_QUANTIZE_STEP)?;
        let types = 1.0..=f64::from(MOST_PLAYER_TYPES);
        require(&named!(self.player: player_types), "from 1 to 1000", |value| {
            types.contains(&value)
        })
    }

    /// Refuses rules under which a match that nobody watches over would never end.
    pub fn check_ends(&self) -> Result<(), RulesError> {
        let server = &self.server;
        let timed = Periods::of(server).are_timed();
        require(&named!(self.server: half_time), "above 0 for the match to end", |_| timed)?;
        // That timer puts the ball back in play whenever it is not, even after the final whistle.
        let start = named!(self.server: keepaway_start);
        require(&start, "below 0 for the match to end", |value| value < 0.0 || !server.keepaway)?;
        let refereed = !server.coach || server.coach_w_referee;
        require(&named!(self.server: coach), "0 for the match to have a referee", |_| refereed)
    }

    fn check_simulated(&self) -> Result<(), RulesError> {
        let server = &self.server;
        let (step, same) = (server.simulator_step, "the value of server::simulator_step");
        let unsimulated = [
            (!server.fixed_teamname_l.is_empty(), "server::fixed_teamname_l", "an alias", "''"),
            (!server.fixed_teamname_r.is_empty(), "server::fixed_teamname_r", "an alias", "''"),
            (server.sense_body_step != step, "server::sense_body_step", "a timer of its own", same),
            (server.send_vi_step != step, "server::send_vi_step", "a timer of its own", same),
        ];
        match unsimulated.into_iter().find(|rule| rule.0) {
            Some((_, name, what, off)) => Err(RulesError::NotSimulated { name, what, off }),
            None => Ok(()),
        }
    }
}

fn require(
    values: &[(&'static str, f64)],
    range: &'static str,
    holds: impl Fn(f64) -> bool,
) -> Result<(), RulesError> {
    match values.iter().find(|&&(_, value)| !holds(value)) {
        Some(&(name, value)) => Err(RulesError::OutOfRange { name, value, range }),
        None => Ok(()),
    }
}
