//! What the belief, the skills and the searches promise, checked against the simulator.

use std::sync::Arc;
use std::time::Duration;

use reasm_base::files::{Document, Source};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{BodyCommand, Command, Message, PlayMode, Side, ViewWidth};
use reasm_sim::{Client, Outbox, PlayerId, Rules, Simulator};

use super::belief::{Identity, World};
use super::evaluate::Kick;
use super::formation::Formation;
use super::predict::{Legs, Pace, Sprinter};
use super::situation::Situation;
use super::skills::{Actions, look};
use super::{Agent, Catalog, Coach, Playbook, Player, Tuning};

macro_rules! shipped {
    ($path:literal) => {
        include_str!(concat!("../../../", $path))
    };
}

pub const STANDING: &str = shipped!("networks/standing.toml");

/// A network with the default team's tuning and formation, and no models or scripts.
pub fn playbook(network: &str) -> Arc<Playbook> {
    let source = |text| Source::new("test", text);
    let (team, mut tuning) = (source(shipped!("teams/default.toml")), Tuning::default());
    tuning.overlay(Document::parse(&team).unwrap().top().child("tuning").unwrap()).unwrap();
    let (catalog, scripts, biases, models, steering, habits): (Catalog, _, _, _, _, _) =
        Default::default();
    let network = catalog.parse_network(&source(network)).unwrap();
    let formation = Formation::parse(&source(shipped!("formations/4-3-3.toml"))).unwrap();
    Arc::new(Playbook {
        network,
        catalog,
        scripts,
        biases,
        formation,
        other_formations: Vec::new(),
        coach: crate::Coaching::parse(&source(shipped!("networks/coach.toml"))).unwrap(),
        models,
        tuning,
        steering,
        habits,
    })
}

/// Keeps the messages for the left team's number 1.
#[derive(Default)]
struct Inbox(Vec<Message>);

impl Outbox for Inbox {
    fn send(&mut self, to: Client, message: &Message) {
        if to == Client::Player(me()) {
            self.0.push(message.clone());
        }
    }
}

fn me() -> PlayerId {
    PlayerId::new(Side::Left, 1).unwrap()
}

/// Open play without noise. Everybody faces +x and stands still, but for the first of `ours`.
struct Scene {
    simulator: Simulator,
    world: World,
    playbook: Arc<Playbook>,
    /// All that the player has been sent.
    mail: Inbox,
    is_blind: bool,
}

impl Scene {
    /// The first of `theirs` is their goalie.
    fn new(ours: &[[f64; 2]], theirs: &[[f64; 2]], ball: [f64; 2]) -> Self {
        let calm = ["ball_rand=0", "player_rand=0", "kick_rand=0", "allow_mult_default_type=1"];
        let rules = Rules::default().with(&calm).unwrap();
        let (mut simulator, mut mail) = (Simulator::new(&rules, 1).unwrap(), Inbox::default());
        let [us, them] = ["us", "them"].map(|name| name.try_into().unwrap());
        simulator.change_mode(PlayMode::PlayOn, &mut mail);
        for (team, places) in [(us, ours), (them, theirs)] {
            for (index, &place) in places.iter().enumerate() {
                let id = simulator.join(team, 19.0, team == them && index == 0).unwrap();
                simulator.welcome(Client::Player(id), &mut mail);
                simulator.move_player(id, place.into(), Some(Angle::ZERO), None, &mut mail);
            }
        }
        simulator.move_ball(ball.into(), Vector::zero());
        let mut world = World::new(Identity { team: us, side: Side::Left, unum: 1, goalie: false });
        mail.0.iter().for_each(|message| world.perceive(message));
        let mut scene =
            Self { simulator, world, playbook: playbook(STANDING), mail, is_blind: false };
        scene.wait(6);
        scene
    }

    fn step(&mut self, commands: &[Command]) {
        let read = self.mail.0.len();
        self.world.intend(commands);
        commands.iter().for_each(|command| self.simulator.command(me(), command, &mut self.mail));
        self.simulator.step(&mut self.mail);
        self.simulator.open_cycle(&mut self.mail);
        let arrives = |message: &&Message| !(self.is_blind && matches!(message, Message::See(_)));
        self.mail.0[read..].iter().filter(arrives).for_each(|message| self.world.perceive(message));
    }

    fn wait(&mut self, cycles: usize) {
        (0..cycles).for_each(|_| self.step(&[]));
    }

    fn ask<T>(&self, question: impl FnOnce(&Situation) -> T) -> T {
        question(&self.playbook.context(&self.world).situation)
    }

    fn run(&mut self, command: impl FnOnce(Legs) -> BodyCommand) {
        let legs = Legs::new(&self.world, &self.playbook.tuning.run, Pace::Sprint);
        self.step(&[Command::Body(command(legs))]);
    }

    fn kick(&mut self, velocity: Vector) {
        self.step(&[Command::Body(self.ask(|it| it.kicker().unwrap().command(velocity).0))]);
    }

    /// Plays the kick that a search finds, after a touch if it needs one, until it is due.
    fn play(&mut self, search: fn(&Situation) -> Option<Kick>) -> Kick {
        let first = self.ask(search).unwrap();
        if first.needs_set_up {
            self.kick(self.ask(|it| it.hold()?.set_up_touch(it.server, first.velocity)).unwrap());
        }
        let kick = self.ask(search).unwrap();
        self.kick(kick.velocity);
        self.wait(kick.cycles - 1);
        kick
    }

    fn ball(&self) -> Point {
        self.simulator.field().ball.position
    }

    fn place(&self) -> Point {
        self.simulator.field()[me()].position
    }

    fn has_ball(&self) -> bool {
        self.simulator.field()[me()].can_kick(&self.world.rules.server, self.ball())
    }
}

const GOALIE: [f64; 2] = [50.0, 0.0];

#[test]
fn without_a_look_the_belief_follows_the_players_own_kick_and_run() {
    let mut scene = Scene::new(&[[0.0, 0.0]], &[GOALIE], [0.6, 0.2]);
    scene.is_blind = true;
    scene.kick(Vector::new(1.0, 1.0));
    (0..10).for_each(|_| scene.run(|legs| legs.run_to(Point::new(5.0, -9.0))));
    assert!(scene.place().y < -5.0 && scene.ball().y > 7.0 && scene.world.ball.age > 10);
    assert!(scene.world.me.position.distance_to(scene.place()) < 0.3);
    assert!(scene.world.ball.position().distance_to(scene.ball()) < 0.4);
}

#[test]
fn a_run_in_any_direction_takes_as_long_as_the_race_expects() {
    for direction in Angle::evenly_spaced(8) {
        let mut scene = Scene::new(&[[0.0, 0.0]], &[GOALIE], [30.0, 0.0]);
        let goal = Vector::polar(12.0, direction).to_point();
        let expected = Sprinter::me(&scene.world).alone(1.0).arrival_at(goal);
        let taken = (1..30).find(|_| {
            scene.run(|legs| legs.run_to(goal));
            scene.place().distance_to(goal) <= 1.0
        });
        assert!((f64::from(taken.unwrap()) - expected).abs() < 1.5, "{taken:?}, {expected}");
    }
}

#[test]
fn an_interception_has_the_ball_when_it_says_and_the_neck_keeps_it_in_view() {
    let mut scene = Scene::new(&[[0.0, 0.0]], &[GOALIE], [18.0, 2.0]);
    scene.simulator.move_ball(scene.ball(), Vector::new(-1.6, 0.4));
    scene.wait(4);
    let promised = scene.ask(|it| it.interception()).cycles;
    let taken = (1..30u32).find(|_| {
        let meeting = scene.ask(|it| it.interception());
        let legs = Legs::new(&scene.world, &scene.playbook.tuning.run, Pace::Sprint);
        let body = legs.arrive(meeting.place, meeting.cycles, meeting.reach_m / 2.0);
        let mut actions = Actions { body: Some(body), ..Actions::default() };
        scene.ask(|it| look::watch_ball(it, &mut actions));
        let (neck, view) = (actions.neck.unwrap(), actions.view.unwrap());
        scene.step(&[Command::Body(body), Command::TurnNeck(neck), Command::ChangeView(view)]);
        assert!(scene.world.ball.seen_age == 0 || view != ViewWidth::Narrow);
        scene.has_ball()
    });
    assert!(promised > 3 && taken.unwrap().abs_diff(promised) <= 1, "{taken:?}, {promised}");
}

#[test]
fn a_pass_goes_to_the_free_teammate_and_is_at_its_target_when_it_is_due() {
    for side in [-1.0, 1.0] {
        let ours = [[0.0, 0.0], [12.0, 9.0 * side], [12.0, -9.0 * side]];
        let theirs = [GOALIE, [8.0, 6.0 * side], [30.0, 0.0]];
        let mut scene = Scene::new(&ours, &theirs, [0.6, 0.0]);
        let pass = scene.play(|it| it.pass());
        assert!(pass.receiver == Some(3) && pass.outlook.success > 0.7, "{pass:?}");
        assert!(scene.ball().distance_to(pass.target) < 0.5, "{:?}, {pass:?}", scene.ball());
    }
}

#[test]
fn a_shot_goes_in_on_the_side_that_the_goalie_has_left() {
    for side in [-1.0, 1.0] {
        let mut scene = Scene::new(&[[40.0, 0.0]], &[[50.0, 3.0 * side]], [40.6, 0.0]);
        let shot = scene.play(|it| it.shot());
        assert!(shot.target.y * side < 0.0 && shot.outlook.success > 0.8, "{shot:?}");
        assert_eq!(scene.simulator.field().score(), [1, 0]);
    }
}

#[test]
fn a_dribbler_gains_ground_and_has_the_ball_again_when_it_is_due() {
    let mut scene = Scene::new(&[[0.0, 0.0]], &[GOALIE], [0.6, 0.3]);
    let dribble = scene.ask(|it| it.dribble()).unwrap();
    scene.kick(dribble.velocity);
    for left in (1..dribble.cycles as u32).rev() {
        scene.run(|legs| legs.arrive(dribble.target, left, 0.6));
    }
    assert!(scene.has_ball() && scene.ball().x > 2.0, "{:?}, {dribble:?}", scene.ball());
}

#[test]
fn a_hold_moves_the_ball_away_from_an_opponent_and_keeps_it_in_reach() {
    let opponent = Point::new(1.5, 1.0);
    let mut scene = Scene::new(&[[0.0, 0.0]], &[GOALIE, opponent.into()], [0.5, 0.2]);
    scene.play(|it| it.hold().map(|hold| hold.kick));
    assert!(scene.has_ball() && scene.ball().distance_to(opponent) > 2.2, "{:?}", scene.ball());
}

#[test]
fn a_clearance_takes_the_ball_away_from_our_goal_and_past_an_opponent() {
    let mut scene = Scene::new(&[[-45.0, 0.0]], &[GOALIE, [-41.0, 0.0]], [-44.4, 0.0]);
    scene.play(|it| it.clearance());
    assert!(scene.ball().x > -44.0 && scene.ball().y.abs() > 4.0, "{:?}", scene.ball());
}

#[test]
fn a_blocker_is_in_the_dribblers_path_before_the_dribbler() {
    let dribbler = Point::new(-10.0, 0.0);
    let mut scene = Scene::new(&[[-25.0, 6.0]], &[GOALIE, dribbler.into()], [-10.6, 0.0]);
    let place = scene.ask(|it| it.block()).unwrap().place;
    let cycles = dribbler.distance_to(place) / scene.playbook.tuning.defence.dribbler_speed;
    (0..cycles.ceil() as u32).for_each(|_| scene.run(|legs| legs.run_to(place)));
    assert!(place.y.abs() < 0.5 && place.x < dribbler.x, "{place:?}");
    assert!(scene.place().distance_to(place) < 1.0, "{:?}, {place:?}", scene.place());
}

#[test]
fn a_cloned_player_goes_on_in_another_thread_exactly_as_the_original() {
    fn is_a_value<T: Clone + Send>() {}
    is_a_value::<Coach>();
    let mut scene = Scene::new(&[[0.0, 0.0], [20.0, 9.0]], &[GOALIE, [15.0, 0.0]], [4.0, 1.0]);
    let network = "module = [{ name = 'dribble', when = 'ball.kickable' },
        { name = 'intercept', when = '!ball.kickable' }, { name = 'look_around' }]";
    let mut player = Player::new(playbook(network), scene.world.identity.team, false, 1);
    player.take_commands(&mut Vec::new());
    let answer = |player: &mut Player, mail: &[Message]| {
        let mut commands = Vec::new();
        mail.iter().chain([&Message::Think]).for_each(|it| player.receive(Duration::ZERO, it));
        player.take_commands(&mut commands);
        commands
    };
    let mut cycle = |player: &mut Player| {
        let mail = std::mem::take(&mut scene.mail.0);
        let commands = answer(player, &mail);
        scene.step(&commands);
        (mail, commands)
    };
    (0..10).for_each(|_| _ = cycle(&mut player));
    let mut twin = player.clone();
    let (mail, sent): (Vec<_>, Vec<_>) = (0..30).map(|_| cycle(&mut player)).unzip();
    let replay = move || Vec::from_iter(mail.iter().map(|mail| answer(&mut twin, mail)));
    assert_eq!(std::thread::spawn(replay).join().unwrap(), sent);
    assert!(scene.ball().x > 8.0, "{:?}", scene.ball());
}
