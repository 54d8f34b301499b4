//! Draws the heterogeneous player types. Every strength is paid for with a weakness.

use reasm_rules::protocol::{PlayerType, ServerParams};

use super::Rules;
use super::dice::{Dice, Stream};
use super::field::count;

/// After so many unfit draws in a row, a type is a copy of the standard one.
const MOST_DRAWS: usize = 1000;

/// Type 0, and then the drawn ones. `player::random_seed`, if set, replaces the match's seed.
pub(super) fn generate(rules: &Rules, seed: u64) -> Vec<PlayerType> {
    let seed = u64::try_from(rules.player.random_seed).unwrap_or(seed);
    let mut dice = Dice::new(seed, Stream::PlayerTypes);
    let mut types = vec![standard(&rules.server)];
    for id in 1..count(rules.player.player_types) {
        let fit = std::iter::repeat_with(|| draw(rules, &mut dice))
            .take(MOST_DRAWS)
            .find(|kind| is_fit(&rules.server, kind));
        types.push(PlayerType { id: id as i32, ..fit.unwrap_or_else(|| standard(&rules.server)) });
    }
    types
}

fn standard(server: &ServerParams) -> PlayerType {
    PlayerType {
        player_speed_max: server.player_speed_max,
        stamina_inc_max: server.stamina_inc_max,
        player_decay: server.player_decay,
        inertia_moment: server.inertia_moment,
        dash_power_rate: server.dash_power_rate,
        player_size: server.player_size,
        kickable_margin: server.kickable_margin,
        kick_rand: server.kick_rand,
        extra_stamina: server.extra_stamina,
        effort_max: server.effort_init,
        effort_min: server.effort_min,
        kick_power_rate: server.kick_power_rate,
        foul_detect_probability: server.foul_detect_probability,
        dist_noise_rate: server.dist_noise_rate,
        focus_dist_noise_rate: server.focus_dist_noise_rate,
        land_dist_noise_rate: server.land_dist_noise_rate,
        land_focus_dist_noise_rate: server.land_focus_dist_noise_rate,
        ..PlayerType::default()
    }
}

fn draw(rules: &Rules, dice: &mut Dice) -> PlayerType {
    let (p, mut kind) = (&rules.player, standard(&rules.server));
    kind.player_speed_max +=
        dice.between(p.player_speed_max_delta_min, p.player_speed_max_delta_max);

    let glide = dice.between(p.player_decay_delta_min, p.player_decay_delta_max);
    kind.player_decay += glide;
    kind.inertia_moment += glide * p.inertia_moment_delta_factor;

    // The older range of dash rates now decides the size alone.
    let bulk = dice.between(p.dash_power_rate_delta_min, p.dash_power_rate_delta_max);
    kind.player_size += bulk * p.player_size_delta_factor;

    let thrust = dice.between(p.new_dash_power_rate_delta_min, p.new_dash_power_rate_delta_max);
    kind.dash_power_rate += thrust;
    kind.stamina_inc_max += thrust * p.new_stamina_inc_max_delta_factor;

    let reach = dice.between(p.kickable_margin_delta_min, p.kickable_margin_delta_max);
    kind.kickable_margin += reach;
    kind.kick_rand += reach * p.kick_rand_delta_factor;

    let reserve = dice.between(p.extra_stamina_delta_min, p.extra_stamina_delta_max);
    kind.extra_stamina += reserve;
    kind.effort_max += reserve * p.effort_max_delta_factor;
    kind.effort_min += reserve * p.effort_min_delta_factor;

    let power = dice.between(p.kick_power_rate_delta_min, p.kick_power_rate_delta_max);
    kind.kick_power_rate += power;
    kind.foul_detect_probability += power * p.foul_detect_probability_delta_factor;

    kind.catchable_area_l_stretch =
        dice.between(p.catchable_area_l_stretch_min, p.catchable_area_l_stretch_max);
    kind
}

fn is_fit(server: &ServerParams, kind: &PlayerType) -> bool {
    let positive = [
        kind.stamina_inc_max,
        kind.player_decay,
        kind.dash_power_rate,
        kind.player_size,
        kind.kickable_margin,
        kind.effort_max,
        kind.effort_min,
    ];
    let pace = server.maxpower * kind.dash_power_rate * kind.effort_max / (1.0 - kind.player_decay);
    positive.iter().all(|&value| value > 0.0)
        && [kind.inertia_moment, kind.kick_rand, kind.extra_stamina].iter().all(|&v| v >= 0.0)
        && (server.player_speed_max_min..=kind.player_speed_max).contains(&pace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_differ_by_seed_and_pay_for_their_reach_with_noise() {
        let rules = Rules::default();
        let types = generate(&rules, 1);
        assert_eq!((types.len(), &types[0]), (18, &PlayerType::default()));
        assert_ne!(types, generate(&rules, 2));
        for kind in &types[1..] {
            assert!(is_fit(&rules.server, kind) && kind.player_decay != 0.4);
            assert!((kind.kickable_margin - kind.kick_rand - 0.6).abs() < 1e-12);
        }
    }
}
