//! `reasm scenario`

use crate::program::Sandbox;

#[test]
fn a_trials_log_is_cut_checked_and_played_again() {
    let sandbox = Sandbox::new();
    let run = "scenario run one-on-one --trials 2 --out logs";
    let first = sandbox.report(run);
    assert_eq!(first["scenarios"][0]["trials"][1]["seed"], 2);
    assert_eq!(sandbox.report(run), first);

    sandbox.run_line("scenario cut logs/one-on-one-2.rcg --cycle 15 --out cut.toml").exits(0);
    let checked = sandbox.report("check cut.toml");
    assert_eq!(checked["files"][0]["kind"], "scenario");
    let idle = sandbox.run_line("scenario run cut.toml --left standing --trials 3").exits(0);
    assert!(idle.stdout.starts_with("cut: 0 of 3 succeed"), "{idle:?}");
}

#[test]
fn mistakes_are_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.run_line("scenario run corners").refuses("did you mean `corner`?");
    sandbox.run_line("scenario run corner --set send_vi_step=50").refuses("server::send_vi_step");
    sandbox.write("mine.toml", "[ball]\nposition = [0, 0]\n[sucess]\non = ['goal_l']\n");
    sandbox.run_line("check mine.toml").refuses("mine.toml:3").says("did you mean `success`?");
}
