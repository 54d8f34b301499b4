//! Random input and random rules, and what must hold whatever they are.

pub mod fuzz;
#[cfg(test)]
mod soak;

use reasm_arena::Game;
use reasm_rules::protocol::Command;
use reasm_sim::{Field, PlayerId};

/// One cycle, in which no belief, command or body may hold a NaN or an infinity.
fn step_soundly(game: &mut Game) {
    game.think();
    for id in PlayerId::all() {
        if let Some(world) = game.player(id).and_then(|player| Some(player.brain()?.world())) {
            let tracks = world.teammates.iter().chain(world.opponents.iter());
            let mut places = tracks
                .map(|track| track.position)
                .chain([world.me.position, world.ball.position()]);
            assert!(places.all(|place| place.is_finite()), "{id:?} believes in a NaN");
        }
        if let Some(commands) = game.commands_mut(id) {
            assert_finite_commands(commands);
        }
    }
    game.advance();
    assert_finite(game.field());
}

fn assert_finite_commands(commands: &[Command]) {
    for command in commands.iter().filter(|command| !matches!(command, Command::Say(_))) {
        let text = command.to_string();
        assert!(!text.contains("NaN") && !text.contains("inf"), "sends {text}");
    }
}

fn assert_finite(field: &Field) {
    assert!((field.ball.position + field.ball.velocity).is_finite(), "{:?}", field.ball);
    for player in field.active() {
        let stamina = player.stamina.level + player.stamina.effort + player.stamina.recovery;
        let rest = stamina + (player.body + player.neck).to_degrees();
        assert!((player.position + player.velocity).is_finite() && rest.is_finite(), "{player:?}");
    }
}
