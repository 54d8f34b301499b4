//! The simulator in named situations, through the calls that its drivers use.

mod chaos;
mod clients;
mod laws;
mod match_time;
mod optional_rules;

use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::protocol::Side::{Left, Right};
use reasm_rules::protocol::{
    BodyCommand, Command, Message, PlayMode, RefereeCall, Side, Stride, TeamName, Unum,
};

use super::*;

/// Keeps what the simulator sends.
#[derive(Default)]
struct Mail {
    messages: Vec<(Client, Message)>,
    calls: Vec<String>,
}

impl Outbox for Mail {
    fn send(&mut self, to: Client, message: &Message) {
        self.messages.push((to, message.clone()));
    }

    fn note_call(&mut self, _: Clock, call: &RefereeCall) {
        self.calls.push(call.to_string());
    }
}

/// Two full teams of the standard type, off the pitch until they are put on it, without noise.
struct Scene {
    sim: Simulator,
    mail: Mail,
}

fn id(side: Side, unum: Unum) -> PlayerId {
    PlayerId::new(side, unum).unwrap()
}

fn kick(power: f64, degrees: f64) -> BodyCommand {
    BodyCommand::Kick { power, direction: Angle::degrees(degrees) }
}

const DASH: BodyCommand = BodyCommand::Dash(Stride { power: 20.0, direction: Angle::ZERO });
const CATCH: BodyCommand = BodyCommand::Catch(Angle::ZERO);

impl Scene {
    fn before_kick_off(settings: &[&str]) -> Self {
        let calm = ["ball_rand=0", "player_rand=0", "kick_rand=0", "allow_mult_default_type=1"];
        let rules = Rules::default().with(&[&calm, settings].concat()).unwrap();
        let mut scene = Self { sim: Simulator::new(&rules, 1).unwrap(), mail: Mail::default() };
        for place in PlayerId::all() {
            let team = TeamName::from(place.side().name()).unwrap();
            let joined = scene.sim.join(team, 19.0, place.unum() == 1).unwrap();
            scene.sim.welcome(Client::Player(joined), &mut scene.mail);
        }
        scene
    }

    fn in_play(settings: &[&str]) -> Self {
        let mut scene = Self::before_kick_off(settings);
        scene.sim.kick_off(&mut scene.mail);
        scene.mode(PlayMode::PlayOn).run(1);
        scene.mail = Mail::default();
        scene
    }

    fn mode(&mut self, mode: PlayMode) -> &mut Self {
        self.sim.change_mode(mode, &mut self.mail);
        self.mail.calls.clear();
        self
    }

    fn ball(&mut self, at: [f64; 2], velocity: [f64; 2]) -> &mut Self {
        self.sim.move_ball(at.into(), velocity.into());
        self
    }

    fn put(&mut self, side: Side, unum: Unum, at: [f64; 2]) -> &mut Self {
        self.put_facing(side, unum, at, 0.0)
    }

    fn put_facing(&mut self, side: Side, unum: Unum, at: [f64; 2], facing: f64) -> &mut Self {
        let body = Some(Angle::degrees(facing));
        self.sim.move_player(id(side, unum), at.into(), body, Some(Vector::zero()), &mut self.mail);
        self
    }

    fn send(&mut self, side: Side, unum: Unum, command: Command) -> &mut Self {
        self.sim.command(id(side, unum), &command, &mut self.mail);
        self
    }

    /// A body command, and the step after it.
    fn play(&mut self, side: Side, unum: Unum, command: BodyCommand) -> &mut Self {
        self.send(side, unum, Command::Body(command)).run(1)
    }

    fn run(&mut self, steps: u32) -> &mut Self {
        for _ in 0..steps {
            self.mail.messages.clear();
            self.sim.step(&mut self.mail);
            self.sim.open_cycle(&mut self.mail);
        }
        self
    }

    /// Asserts the calls since this was last asked, with spaces between them.
    #[track_caller]
    fn called(&mut self, expected: &str) -> &mut Self {
        assert_eq!(std::mem::take(&mut self.mail.calls).join(" "), expected);
        self
    }

    #[track_caller]
    fn ball_at(&mut self, expected: [f64; 2]) -> &mut Self {
        let ball = self.sim.field().ball.position;
        assert!(ball.distance_to(expected.into()) < 1e-6, "the ball is at {ball:?}");
        self
    }

    fn player(&self, side: Side, unum: Unum) -> &Player {
        &self.sim.field()[id(side, unum)]
    }
}
