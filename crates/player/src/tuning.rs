//! The numbers that a team file's `[tuning]` tables set. `teams/default.toml` says what each means.

use reasm_base::files::{FileError, Value};

/// One number of the tuning, with its legal range.
#[derive(Clone, Copy, Debug)]
pub struct TuningKey {
    pub table: &'static str,
    pub key: &'static str,
    pub min: f64,
    pub max: f64,
    /// Whether it counts something.
    pub whole: bool,
    read: fn(&Tuning) -> f64,
    write: fn(&mut Tuning, f64),
}

macro_rules! tuning {
    ($($table:ident: $group:ident { $($key:ident: $kind:ty = $min:literal..=$max:literal,)* })*) => {
        $(
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct $group {
                $(pub $key: $kind,)*
            }
        )*

        /// All zero until a team file has filled it in.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Tuning {
            $(pub $table: $group,)*
        }

        impl Tuning {
            pub const KEYS: &[TuningKey] = &[$($(TuningKey {
                table: stringify!($table),
                key: stringify!($key),
                min: $min,
                max: $max,
                whole: matches!(stringify!($kind).as_bytes(), b"u32"),
                read: |tuning| tuning.$table.$key.into(),
                write: |tuning, value| tuning.$table.$key = value as $kind,
            },)*)*];
        }
    };
}

impl Tuning {
    pub fn get(&self, key: &TuningKey) -> f64 {
        (key.read)(self)
    }

    pub fn set(&mut self, key: &TuningKey, value: f64) {
        (key.write)(self, if key.whole { value.round() } else { value });
    }

    /// Replaces the numbers that a team file's `[tuning]` gives.
    pub fn overlay(&mut self, tables: Value) -> Result<(), FileError> {
        let mut names: Vec<_> = Self::KEYS.iter().map(|key| key.table).collect();
        names.dedup();
        let tables = tables.table(&names)?;
        for name in names {
            let keys = Self::KEYS.iter().filter(|key| key.table == name);
            let known: Vec<_> = keys.clone().map(|key| key.key).collect();
            let Some(table) = tables.read(name, |table| table.table(&known))? else { continue };
            for (key, value) in keys.filter_map(|key| Some((key, table.get(key.key)?))) {
                let number = value.number(key.min..=key.max)?;
                if key.whole && number.fract() != 0.0 {
                    return Err(value.refused("a whole number"));
                }
                self.set(key, number);
            }
        }
        Ok(())
    }
}

tuning! {
    value: ValueTuning {
        base: f64 = 0.0..=1.0,
        progress: f64 = 0.0..=1.0,
        threat: f64 = 0.0..=1.0,
        threat_range_m: f64 = 1.0..=100.0,
        risk_weight: f64 = 0.0..=10.0,
        cycle_cost: f64 = 0.0..=0.1,
        pressure_cost: f64 = 0.0..=1.0,
        pressure_cycles: f64 = 0.1..=50.0,
        carry_weight: f64 = 0.0..=1.0,
        carry_speed: f64 = 0.1..=2.0,
        closing_share: f64 = 0.0..=1.0,
        shot_weight: f64 = 0.0..=1.0,
        width_weight: f64 = 0.0..=2.0,
        narrow_angle_cost: f64 = 0.0..=1.0,
        fitted_share: f64 = 0.0..=1.0,
        // The noise that `reasm fit` adds to each kick's gain, in order to explore.
        whim: f64 = 0.0..=1.0,
        least_success: f64 = 0.0..=1.0,
    }
    chain: ChainTuning {
        depth: u32 = 1.0..=4.0,
        width: u32 = 1.0..=8.0,
        dribbles: u32 = 0.0..=16.0,
        shot_targets: u32 = 2.0..=100.0,
        hope: f64 = 0.0..=1.0,
        doubt: f64 = 0.0..=1.0,
        cycle_cost: f64 = 0.0..=0.1,
    }
    style: StyleTuning {
        wing_appeal: f64 = -1.0..=2.0,
        long_ball_appeal: f64 = -1.0..=2.0,
        dribble_appeal: f64 = -1.0..=2.0,
        attack_spread: f64 = -0.5..=0.5,
        defence_spread: f64 = -0.5..=0.5,
        line_m: f64 = -20.0..=20.0,
        overlap_m: f64 = 0.0..=40.0,
        track_back: f64 = 0.0..=1.0,
    }
    placing: PlacingTuning {
        share: f64 = 0.0..=2.0,
        range_m: f64 = 0.0..=50.0,
        near_range_m: f64 = 0.0..=20.0,
        hurry_stake: f64 = 0.0..=1.0,
        tight_share: f64 = 0.05..=1.0,
        whim: f64 = 0.0..=1.0,
    }
    rivals: RivalsTuning {
        reaction_cycles: f64 = 0.0..=5.0,
        extra_reach_m: f64 = -1.0..=2.0,
        goalie_extra_reach_m: f64 = -1.0..=2.0,
        unseen_run_m: f64 = 0.0..=1.0,
        spread_cycles: f64 = 0.01..=5.0,
        spread_per_age: f64 = 0.0..=2.0,
        spread_per_cycle: f64 = 0.0..=1.0,
        blind_risk: f64 = 0.0..=0.1,
        alert_cycles: f64 = 0.0..=5.0,
    }
    shot: ShotTuning {
        range_m: f64 = 0.0..=120.0,
        targets: u32 = 2.0..=100.0,
        scatter: f64 = 0.001..=1.0,
    }
    pass: PassTuning {
        nodes: u32 = 1.0..=100000.0,
        range_m: f64 = 1.0..=120.0,
        shortest_m: f64 = 0.0..=20.0,
        receiver_age: u32 = 0.0..=40.0,
        age_risk: f64 = 0.0..=0.2,
        arrival_speed: f64 = 0.1..=3.0,
        lead_arrival_speed: f64 = 0.1..=3.0,
        lead_delay_cycles: f64 = 0.0..=10.0,
        far_lead_m: f64 = 0.0..=50.0,
        lead_success: f64 = 0.0..=1.0,
        line_margin_m: f64 = 0.0..=10.0,
        offside_spread_m: f64 = 0.01..=5.0,
        usual_speed: f64 = 0.5..=10.0,
        set_up_head_start: f64 = 0.0..=5.0,
    }
    dribble: DribbleTuning {
        directions: u32 = 1.0..=360.0,
        pace: f64 = 0.1..=1.0,
        ahead_m: f64 = 0.0..=2.0,
        beside_m: f64 = 0.0..=2.0,
        line_margin_m: f64 = 0.0..=10.0,
        success: f64 = 0.0..=1.0,
        hold_value: f64 = 0.0..=1.0,
        contest_loss: f64 = 0.0..=1.0,
        tackle_loss: f64 = 0.0..=1.0,
        clear_recovery: f64 = 0.0..=1.0,
        clear_support: f64 = 0.0..=1.0,
        stall_cost: f64 = 0.0..=1.0,
        impatience: f64 = 0.0..=1.0,
    }
    run: RunTuning {
        two_legged: u32 = 0.0..=1.0,
        control_margin_m: f64 = 0.0..=1.0,
        control_margin_per_cycle_m: f64 = 0.0..=0.2,
        reserve: f64 = 0.0..=8000.0,
        hurry_reserve: f64 = 0.0..=8000.0,
        jog_full_share: f64 = 0.0..=1.0,
        jog_rest_share: f64 = 0.0..=1.0,
        jog_rest_power: f64 = 0.0..=2.0,
        tolerance_m: f64 = 0.0..=10.0,
        tolerance_per_ball_m: f64 = 0.0..=1.0,
        capacity_share: f64 = 0.0..=2.0,
        veer_deg: f64 = 0.0..=45.0,
    }
    shape: ShapeTuning {
        look_ahead_cycles: f64 = 0.0..=45.0,
        onside_margin_m: f64 = 0.0..=10.0,
        free_radius_m: f64 = 0.0..=30.0,
        free_cycles: u32 = 1.0..=100.0,
        free_run_cost: f64 = 0.0..=1.0,
        free_spacing_m: f64 = 0.1..=30.0,
        run_depth_m: f64 = 0.0..=30.0,
        run_appeal: f64 = 0.0..=10.0,
        open_stance_deg: f64 = 0.0..=180.0,
        covered_share: f64 = 0.0..=1.0,
    }
    defence: DefenceTuning {
        dribbler_speed: f64 = 0.1..=2.0,
        block_gap_m: f64 = 0.0..=5.0,
        leave_line_cost: f64 = 0.0..=5.0,
        back_zone_m: f64 = 0.0..=50.0,
        midfield_zone_m: f64 = 0.0..=50.0,
        forward_zone_m: f64 = 0.0..=50.0,
        threat_pull_m: f64 = 0.0..=100.0,
        threat_range_m: f64 = 1.0..=120.0,
        restart_pull_m: f64 = 0.0..=50.0,
        standing_share: f64 = 0.0..=1.0,
        step_out_cost: f64 = 0.0..=5.0,
        mark_lead_per_m: f64 = 0.0..=5.0,
        mark_tightness: f64 = 0.1..=10.0,
        mark_run_m: f64 = 0.0..=20.0,
        runner_speed: f64 = 0.0..=2.0,
        mark_goal_side_m: f64 = 0.0..=10.0,
        mark_ball_side_m: f64 = 0.0..=10.0,
        line_cushion_m: f64 = 0.0..=20.0,
        line_drop_m: f64 = 0.0..=30.0,
        tight_x_m: f64 = -60.0..=60.0,
    }
    goalie: GoalieTuning {
        depth_m: f64 = 0.0..=16.0,
        sweep_depth_m: f64 = 0.0..=40.0,
        near_ball_m: f64 = 0.0..=100.0,
        far_ball_m: f64 = 0.0..=200.0,
        tolerance_m: f64 = 0.0..=5.0,
        wide_margin_m: f64 = 0.0..=10.0,
        box_margin_m: f64 = 0.0..=5.0,
        survey_steps: u32 = 0.0..=100.0,
        release_y_m: f64 = 0.0..=19.0,
        lead_cycles: f64 = 0.0..=20.0,
    }
    coach: CoachTuning {
        advice_cycles: u32 = 0.0..=1000000.0,
        substitute_time: f64 = 0.0..=1.0,
        substitute_loss: f64 = 0.0..=10.0,
    }
    script: ScriptTuning {
        instructions: u32 = 100.0..=10000000.0,
        memory_kib: u32 = 16.0..=65536.0,
        calls: u32 = 1.0..=256.0,
        rest_steps: u32 = 1.0..=100000.0,
    }
    look: LookTuning {
        close_ball_m: f64 = 0.0..=200.0,
        far_ball_m: f64 = 0.0..=200.0,
        ball_margin_deg: f64 = 0.0..=30.0,
        ball_stray_m: f64 = 0.0..=10.0,
        run_memory: f64 = 0.0..=1.0,
        interest_range_m: f64 = 1.0..=200.0,
        forward_interest: f64 = 0.0..=10.0,
        blank_interest: f64 = 0.0..=10.0,
        shout_draw: f64 = 0.0..=1.0,
        kick_draw: f64 = 0.0..=1.0,
        foreseen_kicks: u32 = 0.0..=8.0,
        foresight_cycles: u32 = 0.0..=45.0,
        foreseen_interest: f64 = 0.0..=20.0,
        talk_range_m: f64 = 0.0..=200.0,
        talk_period: u32 = 1.0..=100.0,
    }
}
