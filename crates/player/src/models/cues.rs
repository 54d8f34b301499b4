//! What each model is told. `evaluate/inputs` and `predict/state.rs` measure these cues.
//!
//! A file names the cues that its weights are for, so a cue keeps its meaning once it is released.

use reasm_mind::perceptron::log_odds;

/// Each cue is scaled so that its usual size is 1, and is cut off at this size.
pub const CUE_LIMIT: f64 = 2.0;
/// The usual size of log-odds.
pub const LOG_ODDS: f64 = 4.0;

/// A hand-made chance as the first cue of a model of kicks. It is never so large as to be cut off.
pub fn guess_cue(chance: f64) -> f64 {
    f64::from(log_odds(chance)) / LOG_ODDS
}

/// Declares a struct of cues to fill in. After the plain ones come lists of things, each thing
/// with the same fields, which are named as in `opponent2_x`.
macro_rules! cues {
    ($(#[$doc:meta])* $group:ident: $($name:ident)* $([$list:ident $count:literal: $($field:ident)*])*) => {
        $(#[$doc])*
        pub struct $group {
            $(pub $name: f64,)*
            $(pub $list: [[f64; [$(stringify!($field)),*].len()]; $count],)*
        }

        impl $group {
            pub const COUNT: usize = [$(stringify!($name)),*].len() $(+ $count * [$(stringify!($field)),*].len())*;

            pub fn names() -> Vec<String> {
                let mut names = vec![$(stringify!($name).to_owned()),*];
                $(for nth in 1..=$count {
                    names.extend([$(stringify!($field)),*].map(|it| format!("{}{nth}_{it}", stringify!($list))));
                })*
                names
            }

            #[inline]
            pub fn numbers(&self) -> [f32; Self::COUNT] {
                let mut numbers = [0.0; Self::COUNT];
                let mut rest = &mut numbers[..];
                for values in [&[$(self.$name),*][..], $(self.$list.as_flattened()),*] {
                    let part;
                    (part, rest) = rest.split_at_mut(values.len());
                    for (number, value) in part.iter_mut().zip(values) {
                        *number = value.clamp(-CUE_LIMIT, CUE_LIMIT) as f32;
                    }
                }
                numbers
            }
        }
    };
}

cues!(
    /// Of a kick. The threats are the opponents nearest to its path, as the kick has them.
    Success: guess lane_margin lane_safety weak_spot_distance weak_spot_doubt distance cycles speed
    arrival_speed push forwardness target_x target_width gap_now gap_next gap_after_next
    gap_at_target room density run run_pace runner_age runner_onside blindness goalie_gap
    goalie_age ball_doubt restart length run_along run_start run_facing outwardness
    [threat 3: along across near_along near_across age speed_along speed_across facing_along facing_across goalie down]
);

cues!(
    /// Of the place where a kick arrives, and of the players nearest to it.
    Keeping: guess x width goal_distance squareness shot free_run room room_ahead room_to_goal gap
    second_gap density defenders to_offside_line attackers support next_pass outlets cycles advance
    by_dribble by_hold by_clear sideways length arrival_speed lane_margin run_x run_y runner_age
    offside_x goalie_x goalie_y our_last_x their_first_x time_on_ball restart
    [opponent 6: x y age] [teammate 4: x y] [forward 3: x y gap]
);

cues!(
    /// Of the place where a kick is most likely to be lost.
    Losing: guess x width goal_distance defenders attackers to_last_defender gap second_gap distance
    by_pass by_shot by_clear target_x target_y cycles speed lane_margin their_first_x offside_x
    [opponent 4: x y] [teammate 4: x y]
);

cues!(
    /// Of another player, and of the ball now and some cycles on.
    Moving: ours goalie age cycles x y ball_x ball_y ball_distance ball_vx ball_vy target_x target_y
    target_distance target_lead our_lead to_our_line to_their_line restart down
    [motion 2: x y]
);

cues!(
    /// Of the place that a behavior wants, and of the players nearest to it.
    Placing: x y self_x self_y home_x home_y stamina ball_x ball_y ball_vx ball_vy meeting_x meeting_y
    meeting_distance meeting_place_x meeting_place_y our_cycles their_cycles our_lead offside_x
    our_last_x our_restart their_restart lane_along lane_across rival_line rival_width rival_attackers
    [role 7: is] [job 5: is] [opponent 5: x y vx vy age] [teammate 4: x y] [attacker 2: x y]
);
