//! Lua goals and evaluators: what they can do, what they cannot, and the shipped ones at work.

use reasm_base::files::FileError;
use reasm_base::geometry::Polar;
use reasm_player::Insight;
use reasm_rules::protocol::{BodyCommand, Command};

use super::*;
use crate::analysis::replay::{ReplayOptions, replay};
use crate::records::finish;
use crate::team::Kind;

/// The default team, with a module that runs `test.goal` in place of anything else when it may.
fn scripted(script: &str, when: &str) -> Result<Team, FileError> {
    let mut files = team("default").files;
    files.insert(Kind::Script.path_of("test"), script.into());
    *files.get_mut(Kind::Network.name()).unwrap() += &format!(
        "[[module]]\nname = 'test.goal'\nwhen = '{when}'\neffects = {{ ball_in_their_goal = 1 }}"
    );
    Team::from_files(&files)
}

/// A player on the centre spot who has had a look at a ball 10 m ahead, and then gets the script.
fn alone(script: &str, when: &str) -> (Game, PlayerId) {
    let (mut game, nine) = lone_nine(&team("standing"));
    (0..3).for_each(|_| game.step());
    game.intervene(nine, &scripted(script, when).unwrap().reload()).unwrap();
    (game, nine)
}

fn goal(body: &str) -> String {
    format!("function goals.goal(memory)\n{body}\nend")
}

#[test]
fn a_script_that_goes_wrong_costs_one_goal_and_no_cycle_and_its_line_is_named() {
    let (instructions, memory) = ("more than 20000 instructions", "more than 256 KiB");
    for (body, line, cause) in [
        ("while true do end", 2, instructions),
        ("table.insert({}, -1e15, 0)", 2, instructions),
        ("local t = {} while true do t = { t, t, t, t, t, t, t, t } end", 2, memory),
        ("for _ = 1, 99 do end local s = 'x' while true do s = s .. s end", 2, memory),
        ("local function f() return 1 + f() end f()", 2, memory),
        ("local t = { table.unpack({}, 1, 1e5) }", 2, "too many results"),
        ("local s = ' ' for _ = 1, 9 do s = s .. s end tonumber(s)", 2, "too long for a number"),
        ("local whole = math.floor('1')", 2, "arithmetic on a string"),
        ("return place_of(12)", 2, "no player has the number 12"),
        ("return go_to(me(), -1)", 2, "a number of cycles"),
        ("error('no idea')", 2, "no idea"),
        ("error({})", 2, "table"),
        ("return me().z + 1", 2, "arithmetic on a nil value"),
        ("return go_to({ x = 0 / 0, y = 0 })", 2, "off the ground"),
        ("return kick({ x = 0, y = 0 }, math.huge)", 2, "speed inf"),
        ("return pass_to(1e18)", 2, "out of range"),
        ("return feature('bal.x')", 2, "did you mean `ball.x`"),
        ("return behavior('talk')", 2, "behaviors of the body"),
        ("for _ = 1, 99 do best_pass(2) end", 2, "more than 22 passes"),
        ("return 7", 1, "expected a step"),
        ("return { again(), again() }", 1, "last step"),
        ("return { nil, again() }", 1, "no nil"),
        ("memory.self = memory", 1, "tables deep"),
        ("memory.f = me", 1, "cannot be kept"),
        ("return behavior('test.goal'), behavior('test.goal')", 1, "more than 16 calls"),
    ] {
        let (mut game, nine) = alone(&goal(body), "field_player");
        for _ in 0..2 {
            game.think();
            let sent = game.commands_mut(nine).unwrap()[0].clone();
            assert!(matches!(sent, Command::Body(BodyCommand::Dash(_))), "{body}: {sent}");
            assert_eq!(body_goals(&game, nine), ["intercept"], "{body}");
            game.advance();
        }
        let [error] = &brain(&game, nine).script_errors()[..] else { panic!("{body}") };
        assert!(error.starts_with(&format!("scripts/test.lua:{line}: ")), "{body}: {error}");
        assert!(error.contains(cause), "{body}: {error}");
    }
}

#[test]
fn a_goal_that_declines_leaves_the_next_best_module_its_plan() {
    let track = |when| {
        let (mut game, nine) = alone(&goal("return false"), when);
        (0..60).for_each(|_| game.step());
        (game.field()[nine].position, game.field()[nine].counts.kick)
    };
    let (declined, never_asked) = (track("field_player"), track("goalie"));
    assert!(declined == never_asked && declined.1 > 2, "{declined:?} and {never_asked:?}");
}

#[test]
fn an_explanation_names_the_module_that_stood_in_and_every_evaluators_value() {
    let evaluators = (0..20).map(|it| format!("\nfunction evaluators.e{it}() return {it} end"));
    let script = goal("error('boom')") + &String::from_iter(evaluators);
    let (mut game, nine) = alone(&script, "field_player");
    let before = brain(&game, nine).clone();
    game.think();
    let Insight { choice, features, script_errors, .. } = Insight::new(&before, brain(&game, nine));
    assert_eq!(choice.winner.as_deref(), Some("intercept"));
    assert_eq!(choice.stood_in_for.as_deref(), Some("test.goal"));
    assert!(script_errors[0].contains("test.lua:2: boom"), "{script_errors:?}");
    assert!((0..20).all(|it| features[&*format!("test.e{it}")] == Some(it.into())));
}

#[test]
fn an_explanation_gives_the_error_of_an_evaluator_that_only_it_has_asked() {
    let script = goal("return nil") + "\nfunction evaluators.unused() error('boom') end";
    let (mut game, nine) = alone(&script, "field_player");
    let before = brain(&game, nine).clone();
    game.think();
    assert_eq!(brain(&game, nine).script_errors(), [""; 0]);
    let [error] = &Insight::new(&before, brain(&game, nine)).script_errors[..] else { panic!() };
    assert!(error.contains("test.lua:4: boom"), "{error}");
}

#[test]
fn a_function_that_has_gone_wrong_rests_and_is_then_tried_again() {
    let script = goal("return wait_at(me(), 99)")
        + "\nfunction evaluators.ready() return feature('mode.steps') > 9 or 0 / 0 end";
    let (mut game, nine) = alone(&script, "test.ready");
    let resting = scripted(&script, "test.ready")
        .unwrap()
        .with_file(Kind::Team, "tuning.script.rest_steps = 12".into());
    game.intervene(nine, &resting.unwrap().reload()).unwrap();
    for step in 0..=12 {
        game.step();
        assert_eq!(has_goal(&game, nine, "test.goal"), step == 12, "{step}");
    }
    assert!(brain(&game, nine).script_errors()[0].contains(":4: an evaluator must return"));
}

#[test]
fn a_script_reaches_nothing_outside_and_nothing_that_differs_between_runs() {
    let absent = "io os require package load loadfile dofile debug string utf8 coroutine pcall \
        xpcall setmetatable getmetatable rawset next collectgarbage _G math.random table.concat table.move";
    let checks = absent.split_whitespace().map(|name| format!("assert({name} == nil, '{name}')\n"));
    let script = checks.collect::<String>()
        + "local seen = ''
        for key in pairs({ b = 1, a = 1, [10] = 1, c = 1, [2] = 1 }) do seen = seen .. key end
        assert(seen == '210abc' and tostring({}) == 'table' and tostring(0 / 0) == 'nan')
        local list = { 'b2', 'a', 'b1' }
        table.insert(list, 1, 'c') table.insert(list, 'd')
        table.sort(list, function(a, b) return #a < #b end)
        assert(table.remove(list, 2) == 'a' and #list == 4)
        assert(list[1] .. list[2] .. list[3] .. list[4] == 'cdb2b1')
        assert(math.pow(2, 10) == 1024 and math.log(math.exp(0)) == 0 and math.atan(0, -1) == math.pi)
        assert(math.sin(0) == 0 and math.cos(0) == 1) -- a ^ in a comment does no harm
        function goals.goal() end";
    scripted(&script, "goalie").unwrap();
    for (script, line, cause) in [
        ("\nlocal a = 2 ^ 3", Some(2), "math.pow"),
        ("\n\nfunction (", Some(3), "expected"),
        ("\x1bLua", None, "binary chunk"),
        ("('x'):rep(1e9)", Some(1), "attempt to index"),
        ("\nrepeat until false", Some(2), "instructions"),
        ("local x = me().x", Some(1), "only by a goal"),
        ("goals.goal = 1", None, "must be a function"),
        ("", None, "defines nothing"),
        ("function goals.goal() end\nfunction goals.Goal() end", Some(1), "is taken"),
    ] {
        let error = scripted(script, "goalie").unwrap_err();
        assert!(error.line() == line && error.message().contains(cause), "{script}: {error}");
    }
}

#[test]
fn only_a_goals_memory_lasts_and_a_cloned_brain_has_its_own() {
    let script = "local upvalue = 0\n".to_owned()
        + &goal(
            "upvalue, global = upvalue + 1, (global or 0) + 1
            assert(not (math.seen or table.seen or goals.seen or evaluators.seen) and ipairs)
            math.seen, table.seen, goals.seen, evaluators.seen, ipairs = 1, 1, 1, 1, nil
            memory.at = { x = memory.at and memory.at.x + 1 or 1, y = upvalue + global }
            return { wait_at(memory.at, 1), again() }",
        );
    let (mut game, nine) = alone(&script, "field_player");
    for x in 1..4 {
        game.step();
        brain(&game, nine).clone().decide(&mut Vec::new());
        assert_eq!(body_goals(&game, nine), ["test.goal".into(), format!("wait at ({x}.0, 2.0)")]);
    }
}

#[test]
fn every_call_has_its_whole_budget_of_memory() {
    // The list takes over half of the budget.
    let body = "local list = {} for item = 1, 5000 do list[item] = item end
        return { wait_at(me(), 1), again() }";
    let (mut game, nine) = alone(&goal(body), "field_player");
    (0..9).for_each(|_| game.step());
    assert!(has_goal(&game, nine, "test.goal") && brain(&game, nine).script_errors().is_empty());
}

#[test]
fn a_scripts_plan_falls_back_on_the_next_and_takes_the_nearer_of_unordered_steps_first() {
    let body = "local function at(y) return go_to({ x = 0, y = y }) end
        return behavior('shoot'), false, { any_order(at(9), at(-3)), at(1) }";
    let (mut game, nine) = alone(&goal(body), "field_player");
    game.step();
    assert_eq!(
        body_goals(&game, nine),
        ["test.goal", "go to (0.0, -3.0)", "run", "go to (0.0, 9.0)", "go to (0.0, 1.0)"]
    );
}

/// Number 7 has the ball and an opponent in its way, and number 11 stands beside them.
fn one_two_scene(seed: u64) -> (Game, [PlayerId; 2]) {
    let (giver, wall) = (id(Side::Left, 7), id(Side::Left, 11));
    let mut players = vec![playing(giver, 15.0, 0.0), playing(wall, 21.0, 8.0)];
    let theirs =
        [(1, 51.0, 0.0), (2, 17.5, -0.5), (3, 34.0, -8.0), (4, 25.0, 9.0), (5, 15.0, -3.0)];
    players.extend(theirs.map(|(unum, x, y)| standing(unum, x, y)));
    let mut game = scene(&team("release-1"), &players, Point::new(15.7, 0.0), seed);
    look_round(&mut game, 9);
    (game, [giver, wall])
}

#[test]
fn the_run_of_a_one_two_is_suspended_for_a_tackle_and_then_carries_on() {
    let resumes = |seed| {
        let (mut game, [giver, wall]) = one_two_scene(seed);
        (0..4).for_each(|_| game.step());
        let run = body_goals(&game, giver);
        // The ball turns up at an opponent's feet, just out of the runner's reach.
        let runner = &game.field()[giver];
        let [ball, beyond] = [1.3, 12.0].map(|m| runner.position + Vector::polar(m, runner.body));
        game.trainer().0.move_ball(ball, Vector::zero());
        put(&mut game, id(Side::Right, 2), ball + Vector::new(0.0, 0.8));
        put(&mut game, wall, beyond);
        let mut tackled = false;
        run.contains(&"run".into())
            && (0..14).any(|_| {
                game.step();
                tackled |=
                    has_goal(&game, giver, "tackle") && is_suspended(&game, giver, "one_two.give");
                tackled && body_goals(&game, giver) == run
            })
    };
    assert!((0..8).any(resumes));
}

#[test]
fn a_one_two_takes_the_ball_past_a_defender() {
    // The wall returns the ball by `back`, or by a `give` that starts a one-two of its own.
    let returned_by = |seed| {
        let (mut game, [giver, wall]) = one_two_scene(seed);
        let touches = touches(&mut game, 50);
        let given = touches.iter().position(|it| (it.0, &*it.1) == (giver, "one_two.give"))?;
        let pair = touches[given..].windows(2).find(|it| it[0].0 == wall && it[1].0 != wall)?;
        let is_past = pair[1].0 == giver && pair[1].2.x > 20.0;
        (is_past && pair[0].1.starts_with("one_two.")).then(|| pair[0].1.clone())
    };
    let returns: Vec<_> = (0..8).filter_map(returned_by).collect();
    assert!(returns.len() >= 3 && returns.contains(&"one_two.back".into()), "{returns:?}");
}

#[test]
fn a_corner_is_played_short_while_two_run_at_the_posts_and_it_replays_byte_for_byte() {
    let (directory, old) = (tempfile::tempdir().unwrap(), team("release-1"));
    let outputs = recording_into(directory.path());
    let mut game = outputs.start([&old; 2], &Rules::default(), 1).unwrap();
    let (simulator, clients) = game.trainer();
    simulator.change_mode(PlayMode::PlayOn, clients);
    let ours = [(28.0, 0.0), (38.0, -18.0), (34.0, 4.0), (45.0, -24.0), (45.0, 12.0), (45.0, -4.0)];
    let theirs = [
        (51.5, -3.0),
        (48.0, -6.0),
        (48.0, 2.0),
        (47.0, 9.0),
        (47.0, -15.0),
        (40.0, -6.0),
        (36.0, 6.0),
        (36.0, -16.0),
    ];
    for (side, first, places) in [(Side::Left, 6, &ours[..]), (Side::Right, 1, &theirs)] {
        for (unum, place) in (first..).zip(places) {
            simulator.move_player(id(side, unum), (*place).into(), None, None, clients);
        }
    }
    call(&mut game, PlayMode::CornerKick(Side::Left), Point::new(51.5, -33.0));
    until(&mut game, 100, |game| game.field().mode == PlayMode::PlayOn);
    let doing = |game: &Game<_>, goal: &str| -> Vec<u8> {
        (1..=11)
            .filter(|unum| {
                body_goals(game, id(Side::Left, *unum)).iter().any(|it| it.starts_with(goal))
            })
            .collect()
    };
    let [taker] = doing(&game, "corner.take")[..] else { panic!("{:?}", doing(&game, "corner")) };
    (0..4).for_each(|_| game.step());
    let runners = [doing(&game, "go to (48.0, -5.0)"), doing(&game, "go to (47.0, 4.0)")].concat();
    assert_eq!(runners.len(), 2);
    let (receiver, _, place) = touches(&mut game, 12).remove(0);
    assert!(
        receiver.unum() != taker && place.distance_to(Point::new(47.0, -27.5)) < 8.0,
        "{place:?}"
    );
    for unum in &runners {
        assert!(game.field()[id(Side::Left, *unum)].position.x > 43.0);
    }
    finish(game).unwrap();
    for unum in [taker, runners[0]] {
        let path = directory.path().join(format!("release-1-{unum}.rec.gz"));
        assert_eq!(replay(&path, ReplayOptions::default()).unwrap().diverged, 0);
    }
}

/// Who kicks the ball in so many cycles, with which root goal, and where.
fn touches(game: &mut Game<impl Watcher>, cycles: u32) -> Vec<(PlayerId, String, Point)> {
    let mut touches = Vec::new();
    for _ in 0..cycles {
        game.think();
        for id in PlayerId::all() {
            let is_kick = |it: &Command| matches!(it, Command::Body(BodyCommand::Kick { .. }));
            if game.commands_mut(id).is_some_and(|sent| sent.iter().any(is_kick)) {
                touches.push((id, body_goals(game, id).remove(0), game.field().ball.position));
            }
        }
        game.advance();
    }
    touches
}
