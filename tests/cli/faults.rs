//! The team on a bad network, and coming back from a crash.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use crate::live::Mock;
use crate::program::{Running, Sandbox};
use crate::proxy::{Fate, Faults, Passage, Proxy};
use crate::stadium::{Ports, assert_replay, column, recorded, serve, short_match, start};

/// The network of the figure in `docs/results.md`.
const BAD: Faults =
    Faults { loss: 0.1, copies: 0.0, delay: Duration::ZERO, jitter: Duration::from_millis(30) };

/// Makes `serve` as curt as rcssserver, which never repeats a welcome, and loses these datagrams:
/// for each client and start of text, the first.
fn losing(losses: &[(usize, &'static str)]) -> impl FnMut(&Passage) -> Fate + use<> {
    let (mut losses, mut admitted) = (losses.to_vec(), HashSet::new());
    move |Passage { client, to_server, text }| {
        let is_greeting = text.starts_with("(init ") || text.starts_with("(reconnect ");
        if is_greeting && !to_server {
            admitted.insert(*client);
        }
        if let Some(lost) = losses.iter().position(|it| it.0 == *client && text.starts_with(it.1)) {
            losses.remove(lost);
            return Fate::Lose;
        }
        if text == "(bye)" {
            admitted.remove(client);
        }
        if is_greeting && *to_server && admitted.contains(client) {
            return Fate::Answer("(error only_init_allowed_on_init_port)");
        }
        Fate::Pass
    }
}

/// A server without a referee, and its trainer, who calls the play modes.
fn refereed_by_hand(sandbox: &Sandbox, flags: &str) -> (Running, Ports, impl Fn(&str) + use<>) {
    let (server, ports) =
        serve(sandbox, &format!("--set=coach=true --set=auto_mode=false {flags}"));
    let (trainer, address) = (Mock::new(), ([127, 0, 0, 1], ports.trainer).into());
    trainer.send(address, "(init (version 19))");
    let call = move |mode: &str| {
        trainer.send(address, format!("(change_mode {mode})"));
        trainer.expect("(ok change_mode)");
        if mode == "time_over" {
            trainer.send(address, "(bye)");
        }
    };
    (server, ports, call)
}

/// Plays `standing` through the proxy, and checks that all eleven were still there at the end.
fn finish_with_eleven(sandbox: &Sandbox, server: Ports, proxy: &Proxy) -> Value {
    let reds = start(sandbox, "team", proxy.ports, "--name=Reds --record=kept");
    proxy.expect("(init l ");
    let _blues = start(sandbox, "team", server, "--name=Blues --team=standing");
    let report = reds.finish_within(Duration::from_secs(1800)).exits(0).json();
    assert_eq!(column(&report, "unum"), (1..=11).collect::<Vec<_>>());
    assert_eq!(column(&report, "ended"), ["time_over"; 11]);
    let passages = proxy.passages();
    let whistle = passages.iter().position(|it| it.text.contains("time_over")).unwrap();
    // About the last thirty cycles.
    let last = passages[..whistle].iter().rev().take(1500);
    let acting = last.filter(|it| it.text.starts_with("(dash ") || it.text.starts_with("(turn "));
    assert_eq!(acting.map(|it| it.client).collect::<HashSet<_>>().len(), 11);
    assert_replay(sandbox, &["Reds-9"]);
    report
}

/// At twice the speed, and only up to the first goal, however long a loaded machine takes over it.
#[test]
fn eleven_players_beat_a_standing_team_on_a_bad_network() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "server.conf",
        "server::simulator_step = 50\nserver::send_step = 75\nserver::sense_body_step = 50\n\
         server::send_vi_step = 50\n\
         server::half_time = 1\nserver::nr_normal_halfs = 0\nserver::extra_half_time = 100\n\
         server::golden_goal = true\nserver::connect_wait = 100000\nserver::game_over_wait = 10\n",
    );
    let (server, ports) = serve(&sandbox, "--conf=server.conf --seed=1");
    let faults =
        Faults { copies: 0.05, delay: Duration::from_millis(2), jitter: BAD.jitter / 2, ..BAD };
    finish_with_eleven(&sandbox, ports, &Proxy::start(ports, faults, losing(&[])));
    assert_eq!(server.finish().exits(0).json()["score"], serde_json::json!([1, 0]));
}

#[test]
#[ignore = "takes a quarter of an hour, and needs rcssserver on the PATH"]
fn a_whole_match_on_rcssserver_is_won_on_a_bad_network() {
    let (sandbox, ports) = (Sandbox::new(), Ports::free());
    let mut command = std::process::Command::new("rcssserver");
    command.current_dir(sandbox.path("")).env("RCSS_CONF_DIR", sandbox.path("")).args([
        &format!("server::port={}", ports.players),
        &format!("server::coach_port={}", ports.trainer),
        &format!("server::olcoach_port={}", ports.coaches),
        "server::auto_mode=true",
        "server::game_log_fixed=true",
        "server::game_log_dated=false",
        "server::game_log_fixed_name=match",
    ]);
    let server = Running::spawn(command);
    let report = finish_with_eleven(&sandbox, ports, &Proxy::start(ports, BAD, |_| Fate::Pass));
    println!("{}", server.finish().stdout);
    let score = &sandbox.report("stats match.rcg")["score"];
    let [cycles, missed] = ["cycles", "missed_cycles"]
        .map(|key| column(&report, key).iter().filter_map(Value::as_u64).sum::<u64>());
    println!("score {score}; the players were told of {cycles} cycles, and missed {missed}");
    assert!(score[0].as_u64() > score[1].as_u64());
}

#[test]
fn whatever_a_handshake_loses_each_agent_gets_one_place_and_all_the_parameters() {
    let sandbox = Sandbox::new();
    let (mut server, ports, call) = refereed_by_hand(&sandbox, "--set=ball_decay=0.9");
    let _left = start(&sandbox, "player", ports, "--name=Blues");
    server.await_log("Blues 1 joined");
    let losses = [
        (0, "(init Reds"),
        (0, "(server_param"),
        (0, "(bye"),
        (1, "(init r"),
        (2, "(player_type (id 7)"),
        (2, "(reconnect r"),
        (3, "(init r"),
        (3, "(eye on"),
        (3, "(change_player_type 2"),
    ];
    let proxy = Proxy::start(ports, Faults::default(), losing(&losses));
    let team = start(&sandbox, "team", proxy.ports, "--name=Reds --players=3 --record=kept");
    let mut awaited =
        vec![(0, "(reconnect r", 1), (2, "(reconnect r", 2), (3, "(ok change_player_type 2", 1)];
    proxy.await_passage("the second attempts", |Passage { client, text, .. }| {
        awaited.retain_mut(|(whose, start, times)| {
            *times -= i32::from(whose == client && text.starts_with(*start));
            *times > 0
        });
        awaited.is_empty()
    });
    proxy.expect("(see ");
    call("time_over");
    let report = team.finish().exits(0).json();
    assert_eq!(column(&report, "unum"), [1, 2, 3]);
    assert_eq!(report["coach"]["ended"], "time_over");
    assert!(recorded(&sandbox, "Reds-1").contains("(ball_decay 0.9)"));
    assert!(recorded(&sandbox, "Reds-2").contains("(init r 2 before_kick_off)"));
    assert!(recorded(&sandbox, "Reds-3").contains("(player_type (id 7)"));
    assert_replay(&sandbox, &["Reds-1", "Reds-2", "Reds-3", "Reds-coach"]);
}

#[test]
fn synch_mode_goes_on_when_think_and_done_are_lost() {
    let sandbox = Sandbox::new();
    // This server would wait for ever.
    let (server, ports) = short_match(&sandbox, "--set=half_time=2");
    let (mut is_lossy, mut count) = (false, 0);
    let proxy = Proxy::start(ports, Faults::default(), move |Passage { text, .. }| {
        is_lossy |= text.starts_with("(sense_body 3 ");
        count += u32::from(is_lossy && (text == "(think)" || text.ends_with("(done)")));
        let is_due = count % 15 == 14 && (text == "(think)" || text.ends_with("(done)"));
        if is_due || text.starts_with("(sense_body 2 ") { Fate::Lose } else { Fate::Pass }
    });
    let team = start(&sandbox, "team", proxy.ports, "--name=Reds --players=1 --record=kept");
    assert_eq!(column(&team.finish().exits(0).json(), "ended"), ["time_over"]);
    assert_eq!(server.finish().exits(0).json()["cycles"], 40);
    assert_replay(&sandbox, &["Reds-1"]);
}

#[test]
fn players_that_hear_no_call_still_kick_off_and_play_on() {
    let sandbox = Sandbox::new();
    let (server, ports) = short_match(&sandbox, "--set=half_time=10 --set=nr_normal_halfs=1");
    let proxy = Proxy::start(ports, Faults::default(), |Passage { client, text, .. }| {
        let is_call = text.contains(" referee ") && !(*client == 0 && text.contains("time_over"));
        if is_call || text.starts_with("(sense_body 2 ") { Fate::Lose } else { Fate::Pass }
    });
    let team = start(&sandbox, "team", proxy.ports, "--name=Reds --no-coach");
    assert_eq!(column(&team.finish().exits(0).json(), "ended"), ["time_over"; 11]);
    let commands = sandbox.read(server.finish().exits(0).json()["rcl"].as_str().unwrap());
    // Only a player that takes play to be open goes after the ball that has been kicked off.
    let open_play = commands.split_once("(referee play_on)").unwrap().1;
    let kicks = open_play.split("(referee ").next().unwrap().matches("(kick ").count();
    assert!(kicks > 0 && !commands.contains("drop_ball"));
    assert!(!commands.contains("free_kick_fault"), "the taker played the ball twice");
}

#[test]
fn a_stall_is_sat_out_and_a_restarted_server_is_joined_anew() {
    let sandbox = Sandbox::new();
    let (server, ports, call) = refereed_by_hand(&sandbox, "");
    let proxy = Proxy::start(ports, Faults::default(), |_| Fate::Pass);
    let flags = "--name=Reds --players=2 --no-coach --rejoin --record=kept";
    let team = start(&sandbox, "team", proxy.ports, flags);
    proxy.expect("(init l 2 ");
    proxy.stall(Duration::from_secs(3));
    call("play_on");
    proxy.await_dash();

    drop(server);
    let same_port = format!("--set=port={}", ports.players);
    let (mut server, _, call) = refereed_by_hand(&sandbox, &same_port);
    server.await_log("Reds 2 joined");
    call("time_over");
    let run = team.finish().exits(0).says("joining anew");
    assert_eq!(column(&run.json(), "ended"), ["time_over"; 2]);
    assert_replay(&sandbox, &["Reds-2", "Reds-2.2"]);
}

#[test]
fn a_killed_player_takes_its_number_back_at_the_next_stoppage() {
    let sandbox = Sandbox::new();
    let (mut server, ports, call) = refereed_by_hand(&sandbox, "");
    let flags = "--name=Reds --record=kept";
    let others = start(&sandbox, "team", ports, "--name=Reds --players=10 --no-coach");
    server.await_log("Reds 10 joined");
    let proxy = Proxy::start(ports, Faults::default(), |_| Fate::Pass);
    let doomed = start(&sandbox, "player", proxy.ports, flags);
    proxy.expect("(move ");
    call("play_on");
    doomed.signal("KILL");
    doomed.finish();

    let unknown = start(&sandbox, "player", ports, "--name=Blues --reconnect=11");
    let back = start(&sandbox, "player", proxy.ports, &format!("{flags} --reconnect=11"));
    (0..3).for_each(|_| _ = proxy.expect("cannot_reconnect_while_playon"));
    call("kick_in_l");
    unknown.finish().exits(1).says("no player of this team and number");
    proxy.expect("(reconnect l kick_in_l)");
    assert_eq!(proxy.await_dash(), 1);
    call("time_over");
    assert_eq!(column(&back.finish().exits(0).json(), "unum"), [11]);
    assert_eq!(column(&others.finish().exits(0).json(), "ended"), ["time_over"; 10]);
    sandbox.run_line("replay kept/Reds-11.rec.gz").exits(0).says("cut off");
    assert_replay(&sandbox, &["Reds-11.2"]);
}

#[test]
fn saved_files_take_effect_at_once_and_a_broken_one_leaves_the_old_in_play() {
    let sandbox = Sandbox::new();
    let (_server, ports, call) = refereed_by_hand(&sandbox, "");
    let proxy = Proxy::start(ports, Faults::default(), |_| Fate::Pass);
    sandbox.write("team.toml", "network = \"standing\"");
    let flags = "--name=Reds --team=team.toml --players=2 --watch --record=kept";
    let mut team = start(&sandbox, "team", proxy.ports, flags);
    proxy.expect("(see_global ");
    call("play_on");
    sandbox.write("team.toml", "network = \"defautl\"");
    team.await_log("plays on with its old files");
    proxy.expect("(sense_body 5 ");
    assert!(!proxy.passages().iter().any(|it| it.to_server && it.text.contains("(dash")));

    sandbox.write("team.toml", "network = \"default\"");
    team.await_log("reloaded");
    proxy.await_dash();
    call("time_over");
    team.finish().exits(0).says("team.toml:1:");
    assert_replay(&sandbox, &["Reds-1", "Reds-2", "Reds-coach"]);
}
