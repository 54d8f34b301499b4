//! The team's idle behaviors.

use reasm_base::geometry::pitch::CENTRE_CIRCLE_RADIUS;
use reasm_player::recording::{EventKind, RecordingReader};
use reasm_player::{Agent, BODY, NECK, Player};
use reasm_rules::protocol::{BodyCommand, Command, Message};

use super::*;

const RESTLESS: &str = "[idle]\nsample_steps = 1
    behavior.shuffle = { when = [], probability = 1, cooldown_steps = 0 }";

fn resource(command: &Command) -> Option<usize> {
    match command {
        Command::Body(_) => Some(BODY),
        Command::TurnNeck(_) | Command::ChangeView(_) => Some(NECK),
        _ => None,
    }
}

/// Feeds a recording's messages to its player and to a twin with no idle behaviors, which believes
/// that it sent what the player sent. `each` sees every decision of the two.
fn with_twin(path: &Path, team: &Team, mut each: impl FnMut(&Brain, [&[Command]; 2])) {
    let mut reader = RecordingReader::open(path).unwrap();
    let header = reader.header().unwrap().clone();
    let mut players = [team, &team_with("idle.enabled = false")]
        .map(|team| Player::new(team.playbook.clone(), header.name, false, header.seed));
    while let Some(event) = reader.next_event().unwrap() {
        if event.kind == EventKind::Received {
            let message: Message = event.text.parse().unwrap();
            let [sent, alone] = players.each_mut().map(|player| {
                let mut commands = Vec::new();
                player.receive(event.at, &message);
                player.take_commands(&mut commands);
                commands
            });
            if message == Message::Think {
                players[1].assume_sent(&sent);
                each(players[0].brain().unwrap(), [&sent, &alone]);
            }
        }
    }
}

#[test]
fn an_idle_behavior_never_delays_or_displaces_a_chosen_modules_command() {
    let restless = team_with(RESTLESS);
    let directory = recorded_match(&restless);
    let (mut idled, mut pre_empted) = ([0; 2], [0; 2]);
    for unum in 2..=TEAM_SIZE {
        let mut was_idling = [false; 2];
        let path = directory.path().join(format!("reasm-{unum}.rec.gz"));
        with_twin(&path, &restless, |brain, commands| {
            let for_part = |part| {
                let of = |it: &[Command]| {
                    Vec::from_iter(it.iter().filter(|it| resource(it) == part).cloned())
                };
                commands.map(of)
            };
            let [sent, alone] = for_part(None);
            assert_eq!(sent, alone);
            let modules = &brain.playbook().network.modules;
            let claimed =
                brain.activation().chosen().iter().fold(0, |all, &it| all | modules[it].uses);
            for part in [BODY, NECK] {
                let (claimed, idling) = (claimed >> part & 1 == 1, brain.idling(part).is_some());
                let [sent, alone] = for_part(Some(part));
                assert!(!claimed || (!idling && sent == alone), "{unum}: {sent:?}, {alone:?}");
                idled[part] += u32::from(idling);
                pre_empted[part] +=
                    u32::from(std::mem::replace(&mut was_idling[part], idling) && claimed);
            }
        });
    }
    assert!(idled.iter().chain(&pre_empted).all(|count| *count > 10), "{idled:?} {pre_empted:?}");
}

/// The cycles in which left players wander during a long wait for their opponents' kick-in.
fn wandering(rules: &Rules, mut each: impl FnMut(&Game, PlayerId)) -> u32 {
    let (restless, standing, mut rules) = (team_with(RESTLESS), team("standing"), rules.clone());
    rules.server.drop_ball_time = 400;
    let mut game = kicked_off([&restless, &standing], &rules, 1);
    call(&mut game, PlayMode::KickIn(Side::Right), Point::new(-10.0, 34.0));
    let mut cycles = 0;
    for _ in 0..300 {
        game.think();
        for id in PlayerId::all().filter(|id| id.side() == Side::Left) {
            if brain(&game, id).idling(BODY) == Some("shuffle") {
                let sent = &game.commands_mut(id).unwrap()[0];
                assert!(matches!(sent, Command::Body(BodyCommand::Dash(_))), "{sent}");
                cycles += 1;
                each(&game, id);
            }
        }
        game.advance();
    }
    cycles
}

#[test]
fn players_wander_in_a_stoppage_within_the_rules_and_on_stamina_that_is_not_needed() {
    let mut rules = Rules::default();
    rules.server.stamina_capacity = -1.0;
    let cycles = wandering(&rules, |game, id| {
        let (me, ball) = (&world(game, id).me, game.field().ball.position);
        assert!(me.position.distance_to(ball) > CENTRE_CIRCLE_RADIUS);
        assert!(me.position.x < world(game, id).offside_line());
        assert!(me.stamina.level >= 0.8 * rules.server.stamina_max);
    });
    assert!(cycles > 50, "{cycles}");
    // With this capacity, all stamina that is regained now is missing at the end of the half.
    rules.server.stamina_capacity = 60_000.0;
    assert_eq!(wandering(&rules, |_, _| {}), 0);
}

#[test]
fn look_at_keeps_what_a_player_knows_fresh() {
    let mean_age = |team: &Team| {
        let mut game = kicked_off([team, &super::team("standing")], &Rules::default(), 1);
        let mut ages = 0;
        for _ in 0..200 {
            game.step();
            let history = &world(&game, id(Side::Left, 2)).view_history;
            ages += history.ages.iter().map(|&age| age.min(30)).sum::<u32>();
        }
        ages
    };
    let blind = team_with("idle.behavior.look_at.probability = 0");
    let (with, without) = (mean_age(&team("default")), mean_age(&blind));
    assert!(f64::from(with) < 0.8 * f64::from(without), "{with} against {without}");
}
