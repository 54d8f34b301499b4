//! A whole short match over UDP: `serve`, two `team`s, and `replay` of what they recorded.

use crate::program::Sandbox;
use crate::stadium::{column, serve, start};

#[test]
fn two_teams_play_a_match_that_replays_to_the_same_commands() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "server.conf",
        "server::half_time = 10\nserver::nr_extra_halfs = 0\nserver::penalty_shoot_outs = false\n\
         server::kick_off_wait = 20\nserver::connect_wait = 100000\n",
    );
    let flags = "--synch --synch-wait=60000 --conf=server.conf --out=logs --seed=1";
    let (mut server, reach) = serve(&sandbox, flags);
    let reds = start(&sandbox, "team", reach, "--name=Reds --record=kept");
    server.await_log("the coach of Reds joined");
    let blues = start(&sandbox, "team", reach, "--name=Blues --record=kept --no-coach");

    for team in [reds, blues].map(|team| team.finish().exits(0).json()) {
        assert_eq!(column(&team, "unum"), Vec::from_iter(1..=11));
        for fault in ["missed_cycles", "server_errors", "unparsed"] {
            assert_eq!(column(&team, fault), [0; 11], "{fault}");
        }
        assert!(column(&team, "cycles").iter().all(|it| it.as_u64() > Some(200)), "{team}");
    }
    let served = server.finish().exits(0).json();
    assert_eq!(served["teams"], serde_json::json!(["Reds", "Blues"]));
    assert_eq!(served["ended"], "time_over");

    let truth = served["rcg"].as_str().unwrap();
    for file in ["kept/Reds-1.rec.gz", "kept/Reds-9.rec.gz", "kept/Blues-9.rec.gz"] {
        let result = sandbox.report(&format!("replay {file} --truth {truth}"));
        assert_eq!([&result["diverged"], &result["unparsed"]], [0, 0], "{result}");
        let own = &result["error_m"]["self"];
        assert!(
            own["samples"].as_u64() > Some(190) && own["mean"].as_f64() < Some(0.3),
            "{result}"
        );
    }
    assert_eq!(sandbox.report("replay kept/Reds-coach.rec.gz")["diverged"], 0);
    another_team_diverges_until_it_is_saved(&sandbox, "kept/Blues-9.rec.gz", truth);
    a_cut_off_recording_and_an_ocl_give_what_they_have(&sandbox, "kept/Blues-9.rec.gz", truth);
}

fn another_team_diverges_until_it_is_saved(sandbox: &Sandbox, file: &str, truth: &str) {
    sandbox.write("other.toml", "formation = \"3-5-2\"\n");
    let other = sandbox
        .report(&format!("replay {file} --team=other.toml --truth {truth} --save=saved.rec"));
    assert!(other["diverged"].as_u64() > Some(0), "{other}");
    assert_ne!(other["first_divergence"]["recorded"], other["first_divergence"]["replayed"]);
    // What was really sent still drives the belief.
    assert!(other["error_m"]["self"]["mean"].as_f64() < Some(0.3), "{other}");
    let saved = sandbox.report(&format!("replay saved.rec --truth {truth}"));
    assert_eq!((&saved["diverged"], &saved["error_m"]), (&0.into(), &other["error_m"]));
}

fn a_cut_off_recording_and_an_ocl_give_what_they_have(sandbox: &Sandbox, file: &str, truth: &str) {
    let packed = std::fs::read(sandbox.path(file)).unwrap();
    let whole = sandbox.report(&format!("replay {file}"));
    sandbox.write("cut.rec.gz", &packed[..packed.len() * 3 / 4]);
    let cut = sandbox.run_line("replay --json cut.rec.gz").exits(0).says("cut off").json();
    assert!((1..whole["cycles"].as_u64().unwrap()).contains(&cut["cycles"].as_u64().unwrap()));
    assert_eq!(cut["diverged"], 0);

    let text = sandbox.read("saved.rec");
    let messages =
        text.lines().skip(2).filter_map(|line| Some(format!("{}\n", line.split_once(" < ")?.1)));
    sandbox.write("Blues-9.ocl", messages.collect::<String>());
    let ocl = sandbox.report(&format!("replay Blues-9.ocl --truth {truth}"));
    assert_eq!((&ocl["cycles"], &ocl["compared"]), (&whole["cycles"], &false.into()));
    sandbox.run(&["replay", truth]).refuses("neither a recording nor");
}

#[test]
fn a_port_in_use_and_a_rule_that_is_not_simulated_are_refused() {
    let (sandbox, taken) = (Sandbox::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let port = format!("--set=server::port={}", taken.local_addr().unwrap().port());
    sandbox.run(&["serve", &port]).exits(1).says("cannot listen on 127.0.0.1:");
    sandbox
        .run_line("serve --port=0 --set=server::send_vi_step=50")
        .refuses("server::send_vi_step");
}
