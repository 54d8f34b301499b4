//! The first inputs of each target, from our own samples, and a short seeded run from them.

#[path = "../../../crates/rules/src/protocol/text/samples.rs"]
mod samples;

use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::files::Source;
use reasm_player::Coaching;
use samples::{COACH_COMMANDS, COMMANDS, MESSAGES};

use super::{FILES, LOGS, Target, WIRE};
use crate::team::Kind;
use crate::tests::formats::sample;

/// For each of a target's parsers, in their order, inputs that it accepts.
type Seeds = Vec<Vec<String>>;

const MUTANTS_OF_A_SEED: usize = 6;

fn stored(name: &str) -> String {
    reasm_base::files::Source::text_as_saved(&sample(name)).unwrap()
}

fn stored_in(directory: &str) -> Vec<String> {
    let names = sample(directory).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut texts: Vec<_> =
        names.map(|name| stored(&format!("{directory}/{}", name.display()))).collect();
    texts.sort();
    texts
}

/// The first lines of a text, without the long tables of parameters.
fn start_of(text: &str, lines: usize) -> String {
    let is_table = |line: &str| ["_param ", "(player_type "].iter().any(|name| line.contains(name));
    text.split_inclusive('\n').filter(|line| !is_table(line)).take(lines).collect()
}

/// The start of a recording, without the files in its header and its reloads.
fn bare(recording: &str) -> String {
    let (head, rest) = recording.split_once("\"files\":").unwrap();
    let events = rest.split_inclusive('\n').skip(1).filter(|line| !line.contains("\"reload\""));
    format!("{head}\"files\":{{}}}}\n{}", start_of(&String::from_iter(events), 100))
}

fn messages_of(recording: &str) -> String {
    let recording = bare(recording);
    recording.split_inclusive('\n').filter_map(|line| Some(line.split_once(" < ")?.1)).collect()
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn wire() -> Seeds {
    let tables =
        ["(server_param (ball_decay 0.5)(player_size 1))", "(player_type (id 0)(kick_rand 1))"];
    let in_play = |message: &&str| {
        let (body, see) = (MESSAGES[11], MESSAGES[9]);
        format!("(init l 9 play_on)\n{body}\n{message}\n{see}\n(think)")
    };
    let mut messages: Vec<_> = MESSAGES.iter().chain(&tables).map(in_play).collect();
    messages.extend(stored_in("recording").iter().map(|recording| messages_of(recording)));
    let after_kick_off = |command| format!("(move -0.5 0)\n(start)\n{command}\n(kick 100 0)");
    let monitor = [
        "(dispinit version 5)\n(dispstart)\n(dispfoul 160 -32 0)\n(dispbye)",
        "(dispplayer 1 3 16 16 90)\n(dispdiscard -1 2)",
        "(show 1 (pm 3) (tm A B 0 0) ((b) 0 0 0 0) ((l 1) 0 0x9 -49 0 0 0 90 -90 (v h 60)))",
    ];
    vec![
        messages,
        COMMANDS.iter().chain(COACH_COMMANDS).map(after_kick_off).collect(),
        owned(&monitor),
        owned(&["0123456780\n1000000000\n2222222220"]),
    ]
}

fn logs() -> Seeds {
    let types: String = (0..12).map(|id| format!("(player_type (id {id}))\n")).collect();
    let rcg = start_of(&stored("logs/v6.rcg.gz"), 6).replacen('\n', &format!("\n{types}"), 1);
    let rcl = stored("logs/v6.rcl.gz");
    let until_cycle_4 = rcl.split_inclusive('\n').take_while(|line| !line.starts_with("4,"));
    let short_rcl: String =
        until_cycle_4.filter(|line| line.contains("_11:") || line.contains("referee")).collect();
    let recordings = stored_in("recording");
    let series =
        ["series", "game-0001", "game-0002"].map(|name| stored(&format!("series/v1/{name}.json")));
    vec![
        vec![start_of(&stored("logs/json.rcg.gz"), 6), rcg.clone()],
        vec![start_of(&rcl, 30), short_rcl.clone()],
        vec![format!("{rcg}\0{short_rcl}")],
        recordings.iter().flat_map(|it| [bare(it), messages_of(it)]).collect(),
        vec![series.join("\0")],
        stored_in("journal"),
    ]
}

fn files() -> Seeds {
    let with_shipped = |directory, shipped: &[(&str, &str)]| -> Vec<String> {
        stored_in(directory)
            .into_iter()
            .chain(shipped.iter().map(|file| file.1.to_owned()))
            .collect()
    };
    // A team is given the default network, which has other goals than the stored evaluators.
    let for_default_network = |team: &String| {
        team.replace("chase =", "score =").replace("\"v1.toml\"\nname", "\"default\"\nname")
    };
    let rules = [
        "/* a */ server::ball_decay = 0.9 # b\nplayer::subs_max = 5 // c\ngame_log_dir = 'logs'",
        "minmoment=-90\nmaxpower=50\nplayer_size=1\nvisible_angle=45\nwind_rand=1\ninertia_moment=2",
    ];
    let is_whole = |text: &String| !text.contains("\nextends =");
    let is_coachs = |text: &String| Coaching::resembles(&Source::new("seed", text));
    let (networks, heirs): (Vec<_>, Vec<_>) =
        with_shipped("network", Kind::Network.shipped()).into_iter().partition(is_whole);
    let (coaches, networks) = networks.into_iter().partition(is_coachs);
    vec![
        networks,
        owned(&["a & !(b | c)", "!!a || self.x && (b)"]),
        stored_in("formation").into_iter().filter(is_whole).collect(),
        with_shipped("team", &Kind::Team.shipped()[..1])
            .iter()
            .filter(|it| !it.contains("\nplays ="))
            .map(for_default_network)
            .collect(),
        with_shipped("scenario", Kind::Scenario.shipped()),
        stored_in("librcsc"),
        owned(&rules),
        owned(&["gamma=0.1..0.9", "tuning.shot.range_m", "goal.score.importance"]),
        stored_in("evaluators"),
        stored_in("script"),
        stored_in("models"),
        heirs,
        coaches,
        with_shipped("play", Kind::Play.shipped()),
    ]
}

/// Each target by its name, with its seeds as inputs.
fn corpora() -> [(&'static str, Target, Vec<Vec<u8>>); 3] {
    [("wire", WIRE, wire()), ("logs", LOGS, logs()), ("files", FILES, files())].map(
        |(name, target, seeds)| {
            assert_eq!(seeds.len(), target.0.len(), "a parser of `{name}` has no seeds");
            let inputs = (0..).zip(seeds).flat_map(|(parser, texts)| {
                texts.into_iter().map(move |text| [&[parser], text.as_bytes()].concat())
            });
            (name, target, inputs.collect())
        },
    )
}

#[test]
fn every_seed_is_accepted_and_no_mutant_of_it_does_harm() {
    let mut random = Pcg32::seed_from_u64(1);
    let splinters = ["", "0", "-", "9999999999", "e9", "nan", "(", ")", "\"", "\n", "é", "\0"];
    for (name, target, inputs) in corpora() {
        for input in inputs {
            assert!(target.run(&input), "{name} refuses {}", input.escape_ascii());
            for _ in 0..MUTANTS_OF_A_SEED {
                let (mut mutant, start) = (input.clone(), random.random_range(1..input.len()));
                let end = input.len().min(start + random.random_range(0..4));
                mutant.splice(start..end, splinters.choose(&mut random).unwrap().bytes());
                target.run(&mutant);
            }
        }
    }
}

#[test]
#[ignore = "writes into fuzz/corpus"]
fn write_fuzz_corpora() {
    for (name, _, inputs) in corpora() {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/corpus").join(name);
        for (index, input) in inputs.iter().enumerate() {
            reasm_base::files::write_atomic(&corpus.join(format!("seed-{index}")), input).unwrap();
        }
    }
}
