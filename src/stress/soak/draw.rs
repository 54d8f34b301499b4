//! A match's rules, teams and line-ups, from its seed.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_arena::Seat;
use reasm_rules::protocol::TEAM_SIZE;
use reasm_sim::Rules;

/// The share of matches with halves of the usual length. The others' last 3 to 40 seconds.
const FULL_LENGTH: f64 = 0.02;
/// The chance of each rule below to leave its default.
const CHANGED: f64 = 0.25;
/// The chance of a side to be eleven players and a coach.
const FULL_SIDE: f64 = 0.6;
const TEAMS: [&str; 5] = ["default", "evaluators", "4-4-2", "3-5-2", "paper"];

/// `name low high`. A range written without a point gives whole numbers; a switch is `0 1`.
const RANGES: &str = "
    ball_decay 0.8 0.99, ball_size 0.02 0.3, ball_weight 0.1 1.0, ball_speed_max 1.5 5.0,
    ball_accel_max 1.0 5.0, player_size 0.1 0.8, player_weight 30.0 100.0, player_decay 0.2 0.7,
    player_speed_max 0.6 2.0, player_accel_max 0.5 2.0, inertia_moment 0.0 10.0,
    dash_power_rate 0.003 0.012, dash_angle_step 0.0 90.0, side_dash_rate 0.1 1.0,
    back_dash_rate 0.1 1.0, min_dash_power -100 0, max_dash_power 50.0 150.0,
    kick_power_rate 0.015 0.05, kickable_margin 0.3 1.5, maxpower 50.0 150.0, maxmoment 60.0 180.0,
    minmoment -180.0 -60.0, maxneckang 0.0 180.0, minneckang -180.0 0.0, goal_width 4.0 30.0,
    catchable_area_l 0.5 3.0, catchable_area_w 0.5 2.0, catch_probability 0.0 1.0,
    catch_ban_cycle 0 20, goalie_max_moves -1 4, tackle_dist 0.0 4.0, tackle_back_dist 0.0 2.0,
    tackle_width 0.5 2.5, tackle_cycles 0 30, tackle_power_rate 0.01 0.05, stamina_max 2000.0 16000.0,
    stamina_inc_max 10.0 100.0, stamina_capacity 5000.0 200000.0, extra_stamina 0.0 100.0,
    effort_min 0.3 1.0, recover_min 0.2 1.0, slowness_on_top_for_left_team 0.5 1.0,

    ball_rand 0.0 0.3, player_rand 0.0 0.4, kick_rand 0.0 0.5, tackle_rand_factor 0.0 4.0,
    team_actuator_noise 0 1, prand_factor_l 0.0 3.0, kick_rand_factor_r 0.0 3.0, wind_random 0 1,
    wind_force 0.0 50.0, wind_dir -180.0 180.0, wind_rand 0.0 0.5, quantize_step 0.01 0.3,
    quantize_step_l 0.001 0.05, visible_angle 45.0 180.0, visible_distance 0.0 10.0,
    fullstate_l 0 1, fullstate_r 0 1, audio_cut_dist 0.0 120.0, hear_max 0 3, say_msg_size 0 20,
    point_to_ban 0 10,

    player::player_types 1 30, player::pt_max 1 11, player::subs_max 0 11,
    player::allow_mult_default_type 0 1, player::player_decay_delta_max 0.0 0.2,
    player::kickable_margin_delta_min -0.25 0.0, player::new_dash_power_rate_delta_max 0.0 0.002,
    player::player_speed_max_delta_max 0.0 0.3, player::kick_power_rate_delta_max 0.0 0.01,
    player::catchable_area_l_stretch_max 1.0 1.8,

    use_offside 0 1, offside_active_area_size 0.0 10.0, offside_kick_margin 3.0 15.0,
    forbid_kick_off_offside 0 1, free_kick_faults 0 1, back_passes 0 1, proper_goal_kicks 0 1,
    max_goal_kicks 1 5, drop_ball_time 10 200, ball_stuck_area 0.0 6.0, ckick_margin 0.0 2.0,
    foul_detect_probability 0.0 1.0, foul_cycles 0 20, red_card_probability 0.0 1.0,
    start_goal_l 0 1, nr_normal_halfs 1 3, golden_goal 0 1, pen_dist_x 11.0 45.0,
    pen_max_goalie_dist_x 1.0 16.0, pen_allow_mult_kicks 0 1, pen_coach_moves_players 0 1,
    pen_random_winner 0 1, pen_setup_wait 5 100, pen_ready_wait 3 30, pen_taken_wait 20 200";

pub struct Draw {
    /// As `--set` takes them.
    pub settings: Vec<String>,
    pub sides: [DrawnSide; 2],
}

#[derive(Debug)]
pub struct DrawnSide {
    pub team: &'static str,
    pub seats: [Seat; TEAM_SIZE],
    pub coach: bool,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let half_time =
            if random.random_bool(FULL_LENGTH) { 300 } else { random.random_range(3..=40) };
        let mut settings = vec![
            format!("half_time={half_time}"),
            format!("nr_extra_halfs={}", random.random_range(0..=2)),
            format!("extra_half_time={}", half_time / 3),
            format!("penalty_shoot_outs={}", random.random_bool(0.3)),
            format!("pen_nr_kicks={}", random.random_range(0..=3)),
            format!("pen_max_extra_kicks={}", random.random_range(0..=2)),
            format!("kick_off_wait={}", random.random_range(1..=20)),
            format!("connect_wait={}", random.random_range(1..=20)),
        ];
        settings.extend(RANGES.split(',').filter_map(|range| setting(range, &mut random)));
        Self { settings, sides: [(); 2].map(|()| side(&mut random)) }
    }

    pub fn rules(&self) -> Rules {
        Rules::default().with(&self.settings).unwrap()
    }
}

fn setting(range: &str, random: &mut Pcg32) -> Option<String> {
    let [name, low, high] = Vec::from_iter(range.split_whitespace()).try_into().unwrap();
    let value = match (low.parse::<i32>(), high.parse::<i32>()) {
        (Ok(low), Ok(high)) => random.random_range(low..=high).to_string(),
        _ => format!(
            "{:.4}",
            random.random_range::<f64, _>(low.parse().unwrap()..=high.parse().unwrap())
        ),
    };
    random.random_bool(CHANGED).then(|| format!("{name}={value}"))
}

/// A side that is not full has from one to ten players, of any numbers, and perhaps a coach.
fn side(random: &mut Pcg32) -> DrawnSide {
    let (team, mut seats) = (*TEAMS.choose(random).unwrap(), [Seat::Playing; TEAM_SIZE]);
    let is_full = random.random_bool(FULL_SIDE);
    if !is_full {
        seats[random.random_range(1..TEAM_SIZE)..].fill(Seat::Empty);
        seats.shuffle(random);
    }
    DrawnSide { team, seats, coach: is_full || random.random() }
}
