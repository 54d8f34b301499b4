//! Messages, notes, set plays, formations and the coach's network, and the four tactics made of them.

use rayon::prelude::*;
use reasm_arena::scenario::Scenario;
use reasm_base::files::FileError;
use reasm_player::Insight;
use reasm_player::belief::{Party, Stage};
use reasm_sim::frame_of;

use super::*;
use crate::analysis::stats::Observer;
use crate::team::Kind;

const TRIALS: u64 = 24;

fn scenario(name: &str) -> Scenario {
    Scenario::parse(&Kind::Scenario.shipped_file(name).unwrap()).unwrap()
}

/// A shipped team with some of its stored files replaced or added.
fn changed(name: &str, files: &[(&str, &str)]) -> Result<Team, FileError> {
    let mut all = team(name).files;
    all.extend(files.iter().map(|&(key, text)| (key.to_owned(), text.to_owned())));
    Team::from_files(&all)
}

fn staged(name: &str, team: &Team, seed: u64) -> Game {
    scenario(name).stage([team.lineup(), super::team("release-1").lineup()], seed, ()).unwrap()
}

/// Plays a step, and gives the value that a feature had in it.
fn feature(game: &mut Game, id: PlayerId, name: &str) -> Option<f64> {
    let before = brain(game, id).clone();
    game.step();
    Insight::new(&before, brain(game, id)).features[name]
}

#[test]
fn each_tactic_succeeds_in_its_scenario_where_the_default_team_does_not() {
    ["pressing-trap", "corner-routine", "chasing"].par_iter().for_each(|name| {
        let [with, without] = [team(name), team("default")].map(|team| {
            (0..TRIALS)
                .filter(|seed| scenario(name).play_out(&mut staged(name, &team, *seed)).success)
                .count()
        });
        assert!(with >= without + 5, "{name}: {with} against {without}");
    });
}

#[test]
fn the_offside_trap_leaves_more_of_their_players_offside() {
    let [with, without] = [team("offside-trap"), team("default")].map(|team| {
        let offside = |seed| {
            let mut game = staged("offside-trap", &team, seed);
            let mut observer = Observer::new(&game.field().server);
            for _ in 0..25 {
                game.step();
                observer.watch(&frame_of(game.field()));
            }
            let figures = observer.report().figures;
            figures.iter().find(|it| it.0 == "standing_offside").unwrap().1[1]
                .value()
                .unwrap_or(0.0)
        };
        (0..8).map(offside).sum::<f64>() / 8.0
    });
    assert!(with > without + 0.3, "{with} against {without}");
}

#[test]
fn each_tactic_is_under_eighty_lines() {
    use Kind::*;
    for files in [
        &[(Team, "pressing-trap"), (Network, "pressing-trap"), (Script, "pressing_trap")][..],
        &[(Team, "offside-trap"), (Network, "offside-trap"), (Script, "offside_trap")],
        &[(Team, "corner-routine"), (Network, "corner-routine"), (Play, "cut_back")],
        &[
            (Team, "chasing"),
            (Network, "chasing"),
            (Network, "chasing-coach"),
            (Formation, "all-out"),
        ],
    ] {
        let lines =
            files.iter().map(|(kind, name)| kind.shipped_file(name).unwrap().text.lines().count());
        assert!(lines.sum::<usize>() < 80, "{files:?}");
        assert_eq!(team(files[0].1).warnings().unwrap(), []);
    }
}

#[test]
fn a_team_of_tactics_stands_alone_with_all_its_files() {
    for name in ["corner-routine", "chasing"] {
        let (directory, shipped) = (tempfile::tempdir().unwrap(), team(name));
        for (path, bytes) in shipped.standalone().unwrap() {
            reasm_base::files::write_atomic(&directory.path().join(path), &bytes).unwrap();
        }
        let mut files = Team::load(directory.path().join("team.toml")).unwrap().files;
        files.insert("team".into(), shipped.files["team"].clone());
        assert_eq!(files, shipped.files);
    }
}

#[test]
fn a_script_remembers_says_points_and_is_heard_and_seen() {
    let script = "function each_cycle()
          notes.cycles = (notes.cycles or 0) + 1
          if me().number == 9 then say('go', { lane = 3, y = -7.4 }) point_to({ x = 10, y = 30 }) end
        end
        function evaluators.cycles() return notes.cycles end
        function evaluators.asked() notes.asked = (notes.asked or 0) + 1 return notes.asked end
        function evaluators.caller() return heard('go') and heard('go').from end
        function evaluators.arm()
          for _, mate in ipairs(teammates()) do if mate.pointing then return mate.pointing.y end end
        end";
    let lines = "messages.go = { lane = [1, 5], y = [-34, 34, 0.5] }";
    let network = "module = [{ name = 'stand', when = 't.asked' }]";
    let team =
        changed("default", &[("team", lines), ("scripts/t.lua", script), ("network", network)])
            .unwrap();
    let [eight, nine] = [8, 9].map(|unum| id(Side::Left, unum));
    let mut game = scene(
        &team,
        &[playing(eight, 0.0, 0.0), playing(nine, 10.0, 0.0)],
        Point::new(20.0, 0.0),
        1,
    );
    (0..6).for_each(|_| game.step());
    let mut value = |name| feature(&mut game, eight, name).unwrap();
    assert_eq!([value("t.cycles"), value("t.cycles"), value("t.asked")], [6.0, 7.0, 9.0]);
    assert_eq!(
        [value("t.caller"), value("heard.go"), value("heard.go.lane"), value("heard.go.y")],
        [9.0, 0.0, 3.0, -7.5]
    );
    assert!(value("t.arm") > 0.9);
}

#[test]
fn a_script_has_the_predictions_of_the_searches() {
    let script = "local function at(x, y) return { x = x, y = y } end
        function evaluators.blocked() return lane_safety(at(0, 0), at(30, 0)) end
        function evaluators.open() return lane_safety(at(0, 0), at(0, 15), 2.5) end
        function evaluators.lead() return their_arrival(at(5, 0), 2) - arrival(at(5, 0)) end
        function evaluators.first() return race().opponent.number end
        function evaluators.gain() return value_at(at(45, 0)) - value_at(ball_at(5)) end";
    let network = "module = [{ name = 'stand' }]";
    let team = changed("default", &[("team", ""), ("scripts/t.lua", script), ("network", network)])
        .unwrap();
    let nine = id(Side::Left, 9);
    let mut game =
        scene(&team, &[playing(nine, 0.0, 0.0), standing(2, 15.0, 0.0)], Point::new(3.0, 0.0), 1);
    // This network has no module for the neck, so only Look-At finds the opponent.
    (0..20).for_each(|_| game.step());
    assert_eq!(world(&game, nine).squad(Party::Them).iter().count(), 1);
    let mut value = |name| feature(&mut game, nine, name).unwrap();
    let lanes = [value("t.blocked"), value("t.open")];
    assert!(lanes[0] < 0.1 && lanes[1] > 0.9, "{lanes:?}");
    assert!((3.0..9.0).contains(&value("t.lead")) && value("t.gain") > 0.1);
    assert_eq!(value("t.first"), 2.0);
}

/// The left players who have a part, with their roles, at the step in which the leader says go.
fn cast_at_the_start(game: &mut Game) -> Option<Vec<(usize, u8)>> {
    let parts = |game: &Game| {
        Vec::from_iter(
            (1..=11).filter_map(|unum| Some((world(game, id(Side::Left, unum)).part?, unum))),
        )
    };
    for _ in 0..90 {
        game.step();
        if parts(game).iter().any(|(part, _)| part.stage == Stage::Going) {
            let mut cast =
                Vec::from_iter(parts(game).iter().map(|(part, unum)| (part.role, *unum)));
            cast.sort_unstable();
            return Some(cast);
        }
    }
    None
}

#[test]
fn the_players_agree_on_one_role_each_at_either_corner_and_an_abort_ends_the_play() {
    let routine = team("corner-routine");
    for (seed, flank) in [(1, 1.0), (2, -1.0)] {
        let mut game = kicked_off([&routine, &team("standing")], &Rules::default(), seed);
        (6..=11).for_each(|unum| {
            put(
                &mut game,
                id(Side::Left, unum),
                Point::new(40.0, flank * (4.0 * f64::from(unum) - 18.0)),
            )
        });
        call(&mut game, PlayMode::CornerKick(Side::Left), Point::new(51.5, 33.0 * flank));
        let cast = cast_at_the_start(&mut game).unwrap();
        assert_eq!(Vec::from_iter(cast.iter().map(|it| it.0)), [0, 1, 2, 3]);
        assert_eq!(cast[2].1, 7);
        let short = game.field()[id(Side::Left, cast[1].1)].position;
        assert!(short.distance_to(Point::new(46.0, 27.0 * flank)) < 3.0, "{short:?}");
    }
    let play =
        routine.files["plays/cut_back"].replace("ball_running & they_attack", "team_is_ready");
    let aborting =
        changed("corner-routine", &[("plays/cut_back", &play.replace("[29, 18]", "[-40, 0]"))])
            .unwrap();
    let mut game = staged("corner-routine", &aborting, 1);
    assert_eq!(cast_at_the_start(&mut game), None);
    assert!(game.field().team(Side::Left).any(|player| player.counts.kick > 0));
}

#[test]
fn a_faulty_set_play_is_refused_at_its_line() {
    for (line, cause) in [
        ("steps = [{ pass_to = 'b' }]", "unknown role `b`"),
        ("steps = [{ pass_to = 'a' }]", "cannot pass to itself"),
        ("steps = ['shot']", "did you mean `shoot`?"),
        ("steps = [{ wait = 2, go_to = [0, 0] }]", "cannot have `wait` too"),
        ("steps = [{ go_to = [0, 90] }]", "must be from"),
        ("steps = [{ pass_to = [] }]", "one role or more"),
        ("players = []", "too few players may have the roles `a`"),
        ("at = [0, 0]", "has no `at`"),
    ] {
        let play = format!("trigger = 'on_ball'\n[[role]]\nname = 'a'\n{line}");
        let error = changed("corner-routine", &[("plays/cut_back", &play)]).unwrap_err();
        assert!(error.line() == Some(4) && error.message().contains(cause), "{error}");
    }
}

#[test]
fn two_roles_for_one_player_are_refused() {
    let play = team("corner-routine").files["plays/cut_back"].replace("[8, 9, 10]", "[7]");
    let error = changed("corner-routine", &[("plays/cut_back", &play)]).unwrap_err();
    assert_eq!(error.message(), "too few players may have the roles `short`, `late`");
}

#[test]
fn a_pass_with_alternatives_goes_to_the_first_that_is_safe() {
    let play = "trigger = 'ball.kickable & has_looked'
        propositions.has_looked = { feature = 'mode.steps', ramp = [20, 20] }
        patience = 6
        role = [
          { name = 'leader', steps = [{ pass_to = ['first', 'second'] }] },
          { name = 'first', players = [7], at = [0, 15], steps = ['receive'] },
          { name = 'second', players = [8], at = [0, -15], steps = ['receive'] },
        ]
        mirror = false";
    let network = "module = [
          { name = 'play.cut_back', when = 'play.cut_back' },
          { name = 'look_around', uses = ['neck'] },
        ]";
    let files = [("team", "plays = ['cut_back']"), ("plays/cut_back", play), ("network", network)];
    let team = changed("corner-routine", &files).unwrap();
    let [seven, eight, nine] = [7, 8, 9].map(|unum| id(Side::Left, unum));
    for (blocker_y, flank) in [(14.0, -1.0), (-14.0, 1.0), (33.0, 1.0)] {
        let players = [
            playing(nine, 0.0, 0.0),
            playing(seven, 0.0, 15.0),
            playing(eight, 0.0, -15.0),
            standing(2, 1.0, blocker_y),
        ];
        let mut game = scene(&team, &players, Point::new(0.6, 0.0), 1);
        let ball_y = (0..80).find_map(|_| {
            game.step();
            Some(game.field().ball.position.y).filter(|y| y.abs() > 6.0)
        });
        assert_eq!(ball_y.map(f64::signum), Some(flank), "{blocker_y}");
    }
}

#[test]
fn a_player_who_wants_to_turn_looks_round_in_the_warm_up() {
    let team = team("default");
    for seed in 0..4 {
        let game = staged("pressing-trap", &team, seed);
        for player in scenario("pressing-trap").players().filter(|id| id.side() == Side::Left) {
            let world = world(&game, player);
            assert!(world.ball.age < 4 && world.opponents.iter().count() > 2, "{player:?}");
        }
    }
}

#[test]
fn the_coach_advises_and_substitutes_at_a_stoppage_and_the_players_change_shape() {
    let coach = team("chasing").files["coach"].replace("[0.9, 0.9]", "[0, 0]");
    let chasing = changed("chasing", &[("coach", &coach)]).unwrap();
    let mut game = kicked_off([&chasing, &team("standing")], &Rules::default(), 1);
    let (back, types) = (id(Side::Left, 3), |game: &Game| {
        Vec::from_iter(game.field().team(Side::Left).map(|player| player.kind.id))
    });
    let lined_up = types(&game);
    call(&mut game, PlayMode::PlayOn, Point::origin());
    let (simulator, clients) = game.trainer();
    simulator.resume(100, [0, 2], clients);
    call(&mut game, PlayMode::PlayOn, Point::origin());
    (0..5).for_each(|_| game.step());
    assert_eq!(
        (feature(&mut game, back, "advice.push_up"), types(&game)),
        (Some(0.0), lined_up.clone())
    );
    call(&mut game, PlayMode::KickIn(Side::Left), Point::new(0.0, 34.0));
    (0..5).for_each(|_| game.step());
    assert_eq!(feature(&mut game, back, "formation.all_out"), Some(1.0));
    let replaced =
        (1..).zip(types(&game).into_iter().zip(lined_up)).filter(|(_, (now, then))| now != then);
    assert_eq!(Vec::from_iter(replaced.map(|it| it.0)), [9, 10, 11]);
}
