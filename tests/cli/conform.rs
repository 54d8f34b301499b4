//! `reasm conform`, on a short match of our own team that rcssserver 19 logged.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::program::{Sandbox, fixture};

/// The fixture's game log, as if the server had run with one constant changed.
fn with_constant(from: &str, to: &str) -> Sandbox {
    let (sandbox, mut text) = (Sandbox::new(), String::new());
    let packed = std::fs::File::open(fixture("real-match.rcg.gz")).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_string(&mut text).unwrap();
    assert!(text.contains(from), "{from}");
    sandbox.write("game.rcg", text.replace(from, to));
    std::fs::copy(fixture("real-match.rcl.gz"), sandbox.path("game.rcl.gz")).unwrap();
    sandbox
}

#[test]
fn the_simulator_retraces_a_real_match_and_sees_what_its_player_saw() {
    let [rcg, rcl, seen] =
        ["rcg", "rcl", "rec"].map(|kind| fixture(&format!("real-match.{kind}.gz")));
    let report = Sandbox::new()
        .run(&["conform", &rcg, &rcl, "--recordings", &seen, "--json"])
        .exits(0)
        .json();
    assert!(
        report["checked"].as_u64().unwrap() > 4000
            && report["referee_calls"].as_u64().unwrap() >= 6
    );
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
        with_constant(from, to).run(&["conform", "game.rcg"]).exits(1).says("does not conform");
    }
    let blurred = with_constant("(quantize_step_l 0.01)", "(quantize_step_l 0.011)");
    blurred.run(&["conform", "game.rcg"]).exits(0);
    blurred.run(&["conform", "game.rcg", "--recordings", &fixture("real-match.rec.gz")]).exits(1);
}

#[test]
fn logs_that_cannot_be_checked_are_refused() {
    let sandbox = with_constant("(send_vi_step 100)", "(send_vi_step 50)");
    sandbox.run(&["conform", "game.rcg"]).exits(2).says("server::send_vi_step");
    let sandbox = with_constant(" reasm ", " others ");
    sandbox.run(&["conform", "game.rcg"]).exits(2).says("holds commands of `reasm`");
    sandbox.run(&["conform", "a.rcg", "b.rcg", "a.rcl"]).exits(2).says("one .rcl for each .rcg");
}

#[test]
fn real_logs_beside_the_repository_conform() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let logs = game_logs(&shared);
    if logs.is_empty() {
        // Past the harness's capture, so that the run does not look like a check.
        let note = "note: ../shared holds no .rcg with its .rcl, so no outside log was checked\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    let logs = logs.iter().map(|path| path.to_str().unwrap());
    Sandbox::new().run(&std::iter::once("conform").chain(logs).collect::<Vec<_>>()).exits(0);
}

/// The game logs under a directory that have a command log beside them.
fn game_logs(directory: &Path) -> Vec<PathBuf> {
    let mut logs = Vec::new();
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            logs.extend(game_logs(&entry.path()));
        } else if let Some(stem) = name.trim_end_matches(".gz").strip_suffix(".rcg")
            && ["rcl", "rcl.gz"]
                .iter()
                .any(|ending| directory.join(format!("{stem}.{ending}")).exists())
        {
            logs.push(entry.path());
        }
    }
    logs
}
