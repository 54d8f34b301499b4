//! What all commands share.

use crate::program::Sandbox;

#[test]
fn bad_usage_exits_with_2_and_leaves_standard_output_empty() {
    let run = Sandbox::new().run(&["--no-such-flag"]).exits(2).says("--no-such-flag");
    assert_eq!(run.stdout, "");
}
