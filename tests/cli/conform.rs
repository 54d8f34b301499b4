//! `reasm conform`, on short matches of our own that rcssserver 19 logged.

use reasm_base::files::Source;

use crate::program::{Sandbox, fixture};

/// A fixture's logs, as if the server had run with one constant changed.
fn altered(name: &str, from: &str, to: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let text = Source::read(fixture(&format!("{name}.rcg.gz")).as_ref()).unwrap().text;
    assert!(text.contains(from), "{from}");
    sandbox.write("game.rcg", text.replace(from, to));
    std::fs::copy(fixture(&format!("{name}.rcl.gz")), sandbox.path("game.rcl.gz")).unwrap();
    sandbox
}

#[test]
fn the_simulator_retraces_a_real_match_and_sees_what_its_player_saw() {
    let logs = "%real-match.rcg.gz %real-match.rcl.gz";
    let report = Sandbox::new().report(&format!("conform {logs} --recordings %real-match.rec.gz"));
    assert!(report["checked"].as_u64() > Some(4000) && report["referee_calls"].as_u64() >= Some(6));
    assert!(report["sight"]["objects"].as_u64().unwrap() > 2000, "{report}");
    assert_eq!([&report["referee_mismatches"], &report["sight"]["mistimed"]], [0, 0]);
}

#[test]
fn one_changed_constant_is_found_out() {
    for (from, to) in [
        ("(ball_decay 0.94)", "(ball_decay 0.935)"),
        ("(player_rand 0.1)", "(player_rand 0.09)"),
        ("(kick_power_rate 0.027)", "(kick_power_rate 0.02)"),
        ("(half_time 12)", "(half_time 11)"),
    ] {
        fails_with("real-match", from, to);
    }
    let blurred = altered("real-match", "(quantize_step_l 0.01)", "(quantize_step_l 0.011)");
    blurred.run_line("conform game.rcg").exits(0);
    blurred.run_line("conform game.rcg --recordings %real-match.rec.gz").exits(1);
}

#[test]
fn logs_that_cannot_be_checked_are_refused() {
    let sandbox = altered("real-match", "(send_vi_step 100)", "(send_vi_step 50)");
    sandbox.run_line("conform game.rcg").refuses("server::send_vi_step");
    let sandbox = altered("real-match", " reasm ", " others ");
    sandbox.run_line("conform game.rcg").refuses("holds commands of `reasm`");
    sandbox.run_line("conform a.rcg b.rcg a.rcl").refuses("one .rcl for each .rcg");
}

#[test]
fn a_monitors_calls_are_not_checkable_and_the_steps_between_them_are() {
    let report = passing("monitor");
    // Twelve steps of four players and the ball.
    assert_eq!(report["unchecked"]["monitor"], 60);
    assert!(report["checked"].as_u64().unwrap() > 600, "{report}");
    fails_with("conform/monitor", "(player_rand 0.1)", "(player_rand 0.09)");
}

#[test]
fn a_pile_up_is_excused_only_as_far_as_the_logs_rounding_explains_it() {
    let report = passing("pile-up");
    assert!((20..100).contains(&report["unchecked"]["pile_up"].as_u64().unwrap()), "{report}");
    // Little but collisions turns on the sizes.
    fails_with("conform/pile-up", "(player_size 0.3)", "(player_size 0.31)");
    fails_with("conform/pile-up", "(ball_size 0.085)", "(ball_size 0.11)");
}

#[test]
fn keepaway_ends_its_episodes_when_the_server_does() {
    assert_eq!(passing("keepaway")["referee_calls"], 6);
    fails_with("conform/keepaway", "(keepaway_length 20)", "(keepaway_length 22)");
    fails_with("conform/keepaway", "(keepaway 1)", "(keepaway 0)");
}

#[test]
fn illegal_defence_is_called_when_the_server_calls_it() {
    assert_eq!(passing("illegal-defence")["referee_calls"], 9);
    for (from, to) in [
        ("(illegal_defense_duration 20)", "(illegal_defense_duration 21)"),
        ("(illegal_defense_number 2)", "(illegal_defense_number 3)"),
        ("(illegal_defense_dist_x 16.5)", "(illegal_defense_dist_x 5)"),
    ] {
        fails_with("conform/illegal-defence", from, to);
    }
}

#[test]
fn gaussian_noise_is_as_large_as_the_servers() {
    let command = "conform game.rcg --recordings %conform/Reds-1.ocl.gz %conform/Reds-2.ocl.gz";
    let with_rate = |rate: &str| {
        let name = "(land_dist_noise_rate";
        altered("conform/gaussian", &format!("{name} 0.00125)"), &format!("{name} {rate})"))
    };
    let same = with_rate("0.00125").run_line(command).exits(0).stdout;
    assert!(same.contains("gaussian flag noise") && !same.contains("differs"), "{same}");
    assert!(with_rate("0.002").run_line(command).exits(1).stdout.contains("differs"));
}

/// The report on a match of scripted players on rcssserver 19, in which nothing may differ.
fn passing(name: &str) -> serde_json::Value {
    let report = Sandbox::new().report(&format!("conform %conform/{name}.rcg.gz"));
    assert_eq!(report["referee_mismatches"], 0, "{report}");
    report
}

#[track_caller]
fn fails_with(name: &str, from: &str, to: &str) {
    altered(name, from, to).run_line("conform game.rcg").exits(1).says("does not conform");
}
