//! `reasm replay`, on a player's recording from rcssserver 19.

use crate::program::Sandbox;

#[test]
fn a_real_recording_replays_byte_for_byte_with_a_belief_near_the_truth() {
    let line = "replay %real-match.rec.gz --team default --truth %real-match.rcg.gz";
    let report = Sandbox::new().report(line);
    assert!(report["cycles"].as_u64() >= Some(240) && report["compared"] == true, "{report}");
    assert_eq!(report["unparsed"], 0);
    assert_eq!(
        report["diverged"], 0,
        "play has changed; CONTRIBUTING.md says how to accept that\n{report}"
    );
    for (what, limit_m) in [("self", 0.10), ("ball", 0.30)] {
        assert!(report["error_m"][what]["mean"].as_f64().unwrap() <= limit_m, "{report}");
    }
}
