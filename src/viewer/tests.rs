//! Minds worked out again, against the players of the match itself.

use std::path::Path;
use std::sync::Arc;

use reasm_arena::Game;
use reasm_base::geometry::{Point, Vector};
use reasm_player::{Intervention, Order};
use reasm_rules::protocol::{PlayMode, Side};
use reasm_sim::{Clock, PlayerId, Rules};
use serde_json::Value;

use super::footage::Footage;
use super::*;
use crate::records::{Outputs, Records, finish};
use crate::series::Provenance;
use crate::team::Team;

const SEED: u64 = 5;
const WATCHED: [&str; 2] = ["l7", "r9"];

fn id(shirt: &str) -> PlayerId {
    shirt.parse::<Shirt>().unwrap().0
}

/// Plays a short match into `game.*`, and gives the watched players' explanations as it went.
fn play(outputs: &Outputs, mut meddle: impl FnMut(&mut Game<Records>)) -> Vec<Explanation> {
    let team = Team::shipped("default").unwrap();
    let rules = Rules::league().with(&["half_time=6", "kick_off_wait=10"]).unwrap();
    let mut game = outputs.start([&team; 2], &rules, SEED).unwrap();
    let mut lived = Vec::new();
    while !game.is_over() {
        meddle(&mut game);
        let brain =
            |game: &Game<_>, shirt| game.player(id(shirt)).unwrap().brain().unwrap().clone();
        let before = WATCHED.map(|shirt| brain(&game, shirt));
        let (at, is_logged) = (game.field().clock, game.field().mode != PlayMode::BeforeKickOff);
        game.think();
        for (shirt, before) in WATCHED.into_iter().zip(before).filter(|_| is_logged) {
            let (after, commands) = (brain(&game, shirt), game.commands_mut(id(shirt)).unwrap());
            lived.push(Explanation::new(id(shirt), at, [&before, &after], commands));
        }
        game.advance();
    }
    finish(game).unwrap();
    lived
}

fn minds(log: &Path) -> Arc<Minds> {
    let sources = Sources::find(&Request { file: log, recordings: &[], teams: [None, None] });
    Minds::open(sources.unwrap().origins).unwrap()
}

fn assert_relived(minds: &Minds, lived: Vec<Explanation>) {
    let moment = |it: &Explanation| (it.player.0, Clock { cycle: it.cycle, stoppage: it.stoppage });
    let mut replayed = minds.explain_all(&Vec::from_iter(lived.iter().map(moment)));
    replayed.sort_by_key(|it| (it.cycle, it.stoppage, it.player.0.index()));
    assert_eq!(replayed.len(), lived.len());
    for (mut lived, replayed) in lived.into_iter().zip(replayed) {
        lived.recorded = Some(lived.commands.clone());
        let [lived, replayed] = [lived, replayed].map(|it| serde_json::to_string(&it).unwrap());
        assert_eq!(lived, replayed);
    }
}

/// Equation 5: of a goal's links into a module, the strongest is what the module keeps.
fn assert_links_add_up(mind: &Value) {
    let number = |value: &Value| value.as_f64().unwrap();
    for module in mind["modules"].as_array().unwrap() {
        for (goal, kept) in module["from_goals"].as_object().unwrap() {
            let links = mind["links"].as_array().unwrap().iter();
            let links = links.filter(|it| it["goal"] == **goal && it["to"] == module["name"]);
            let strongest = links.map(|it| number(&it["activation"]).abs()).reduce(f64::max);
            assert_eq!(strongest, Some(number(kept).abs()), "{goal} to {}", module["name"]);
        }
    }
}

#[test]
fn a_simulated_match_is_relived_from_its_logs_until_they_disagree() {
    let directory = tempfile::tempdir().unwrap();
    let (path, team) = (|name| directory.path().join(name), Team::shipped("default").unwrap());
    let lived = play(&Outputs { recordings: None, ..Outputs::beside(&path("game")) }, |_| {});
    let result = |seed| {
        let rest = r#""teams":["",""],"score":[0,0],"cycles":0,"swapped":false"#;
        std::fs::write(
            path("game.json"),
            format!(r#"{{"version":1,"game":1,"seed":{seed},{rest}}}"#),
        )
    };
    result(SEED).unwrap();
    Provenance::keep(directory.path(), &reasm_base::files::Claim::once(false), [&team; 2]).unwrap();
    for mind in lived.iter().step_by(7).map(|it| serde_json::to_value(it).unwrap()) {
        assert_links_add_up(&mind);
    }
    assert!(lived.iter().any(|it| it.insight.placing.is_some()));
    assert_relived(&minds(&path("game.rcg")), lived);

    result(SEED + 1).unwrap();
    let trouble = minds(&path("game.rcg")).story(id("l7")).unwrap().trouble;
    assert!(trouble.unwrap().contains("another match"));
}

#[test]
fn recordings_are_relived_through_stoppages_orders_and_reloads() {
    let directory = tempfile::tempdir().unwrap();
    let log = directory.path().join("game.rcg");
    let lived = play(&Outputs::beside(&log), |game| {
        let Clock { cycle, stoppage } = game.field().clock;
        let intervention = match (cycle, stoppage) {
            (10, 0) => Intervention::Queue(Order::GoTo([-30.0, 0.0])),
            (20, 0) => {
                let (simulator, clients) = game.trainer();
                simulator.change_mode(PlayMode::PlayOn, clients);
                return simulator.move_ball(Point::new(52.0, 6.0), Vector::new(2.0, 0.0));
            }
            (90, 0) => Team::shipped("standing").unwrap().reload(),
            _ => return,
        };
        game.intervene(PlayerId::new(Side::Right, 9).unwrap(), &intervention).unwrap();
    });
    assert!(lived.iter().any(|it| it.stoppage > 10));
    assert!(lived.iter().any(|it| it.sentence.contains("followed a controller")));
    let clocks: Vec<_> = Footage::read(&log).unwrap().clocks().collect();
    assert!(
        lived.iter().all(|it| clocks.contains(&Clock { cycle: it.cycle, stoppage: it.stoppage }))
    );
    assert_relived(&minds(&log), lived);
}
