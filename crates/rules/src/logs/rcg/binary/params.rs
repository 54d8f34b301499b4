//! The parameters at the head of a log of version 3.
//!
//! Each struct ends in spare fields, which later servers gave a meaning and earlier ones left
//! unset. A log does not say which server wrote it, so those are not read.

use super::fields::Fields;
use crate::protocol::ParameterTable;

/// Fields of one kind in a row, by the names of today's server. `_` is one that is not read.
pub(super) enum Run {
    Reals(&'static str),
    Wholes(&'static str),
    Switches(&'static str),
}

use Run::*;

/// `half_time` is not read: some servers give it in cycles, and others in seconds.
pub(super) const SERVER: &[Run] = &[
    Reals(
        "goal_width inertia_moment player_size player_decay player_rand player_weight \
         player_speed_max player_accel_max stamina_max stamina_inc_max recover_init recover_dec_thr \
         recover_min recover_dec effort_init effort_dec_thr effort_min effort_dec effort_inc_thr \
         effort_inc kick_rand",
    ),
    Switches("team_actuator_noise"),
    Reals(
        "prand_factor_l prand_factor_r kick_rand_factor_l kick_rand_factor_r ball_size ball_decay \
         ball_rand ball_weight ball_speed_max ball_accel_max dash_power_rate kick_power_rate \
         kickable_margin control_radius _ maxpower minpower maxmoment minmoment maxneckmoment \
         minneckmoment maxneckang minneckang visible_angle visible_distance wind_dir wind_force \
         wind_ang wind_rand _ catchable_area_l catchable_area_w catch_probability",
    ),
    Wholes("goalie_max_moves"),
    Reals("ckick_margin offside_active_area_size"),
    Switches("wind_none wind_random"),
    Wholes(
        "say_coach_cnt_max say_coach_msg_size clang_win_size clang_define_win clang_meta_win \
         clang_advice_win clang_info_win clang_mess_delay clang_mess_per_cycle _ simulator_step \
         send_step recv_step sense_body_step _ say_msg_size hear_max hear_inc hear_decay \
         catch_ban_cycle slow_down_factor",
    ),
    Switches("use_offside forbid_kick_off_offside"),
    Reals("offside_kick_margin audio_cut_dist quantize_step quantize_step_l _ _ _ _ _ _ _"),
    Switches("coach coach_w_referee old_coach_hear"),
    Wholes("send_vi_step"),
];

pub(super) const PLAYER: &[Run] = &[
    Wholes("player_types subs_max pt_max"),
    Reals(
        "player_speed_max_delta_min player_speed_max_delta_max stamina_inc_max_delta_factor \
         player_decay_delta_min player_decay_delta_max inertia_moment_delta_factor \
         dash_power_rate_delta_min dash_power_rate_delta_max player_size_delta_factor \
         kickable_margin_delta_min kickable_margin_delta_max kick_rand_delta_factor \
         extra_stamina_delta_min extra_stamina_delta_max effort_max_delta_factor \
         effort_min_delta_factor",
    ),
];

pub(super) const PLAYER_TYPE: &[Run] = &[
    Wholes("id"),
    Reals(
        "player_speed_max stamina_inc_max player_decay inertia_moment dash_power_rate player_size \
         kickable_margin kick_rand extra_stamina effort_max effort_min",
    ),
];

/// A table with today's defaults for all that the struct lacks.
pub(super) fn read<Table: ParameterTable>(
    layout: &[Run],
    fields: &mut Fields,
) -> Result<Table, String> {
    let mut table = Table::default();
    for run in layout {
        let (Reals(names) | Wholes(names) | Switches(names)) = run;
        for name in names.split(' ') {
            let value = match run {
                Reals(_) => fields.real().to_string(),
                Wholes(_) => fields.signed().to_string(),
                Switches(_) => (fields.signed() != 0).to_string(),
            };
            if name != "_" {
                table.set(name, &value).map_err(|error| error.to_string())?;
            }
        }
    }
    Ok(table)
}
