//! Short plays, each staged frame by frame.

use reasm_base::geometry::Point;
use reasm_rules::logs::{Frame, PlayerFlags};
use reasm_rules::protocol::Side::{Left, Right};
use reasm_rules::protocol::{PlayMode, ServerParams, Side, Unum};

use super::events::{LossKind, ShotOutcome};
use super::*;

const KICK: PlayerFlags = PlayerFlags::KICK;
const TACKLE: PlayerFlags = PlayerFlags::TACKLE;
const CATCH: PlayerFlags = PlayerFlags::CATCH;

struct Stage {
    observer: Observer,
    frame: Frame,
}

impl Stage {
    fn new(mode: PlayMode) -> Self {
        let mut stage =
            Self { observer: Observer::new(&ServerParams::default()), frame: Frame::default() };
        stage.frame.players.iter_mut().for_each(|player| player.stamina = 8000.0);
        stage.step(PlayMode::BeforeKickOff).step(mode)
    }

    fn step(mut self, mode: PlayMode) -> Self {
        (self.frame.time, self.frame.mode) = (self.frame.time + 1, mode);
        for player in &mut self.frame.players {
            player.flags |= PlayerFlags::STAND;
            player.flags.set(PlayerFlags::GOALIE, player.unum == 1);
        }
        self.observer.watch(&self.frame);
        self.frame.players.iter_mut().for_each(|player| player.flags = PlayerFlags::empty());
        self
    }

    fn roll_to(mut self, place: (f64, f64)) -> Self {
        self.frame.ball.position = place.into();
        let mode = self.frame.mode;
        self.step(mode)
    }

    /// The ball comes to a player, who sends it off with this velocity; then the mode is `mode`.
    fn act(
        mut self,
        (side, unum): (Side, Unum),
        action: PlayerFlags,
        at: (f64, f64),
        velocity: (f64, f64),
        mode: PlayMode,
    ) -> Self {
        let index = Frame::index(side, unum).unwrap();
        self.frame.players[index].position = at.into();
        self = self.roll_to(at);
        self.frame.players[index].flags = action;
        self.frame.ball.position = Point::new(at.0 + velocity.0, at.1 + velocity.1);
        self.step(mode)
    }

    fn kick(self, player: (Side, Unum), at: (f64, f64), velocity: (f64, f64)) -> Self {
        self.act(player, KICK, at, velocity, PlayMode::PlayOn)
    }

    fn report(self) -> Report {
        self.observer.report()
    }
}

fn figure(report: &Report, name: &str) -> [f64; 2] {
    let (_, pair) = report.figures.iter().find(|(known, _)| *known == name).unwrap();
    pair.map(|figure| figure.value().unwrap_or(-1.0))
}

#[test]
fn balls_are_lost_by_pass_dribble_and_tackle_each_in_its_teams_frame() {
    let report = Stage::new(PlayMode::PlayOn)
        .kick((Left, 5), (-10.0, 0.0), (0.3, 0.0))
        .kick((Left, 5), (-9.7, 0.0), (2.0, 0.0))
        .kick((Left, 9), (5.0, 0.0), (2.0, 0.0))
        .kick((Right, 3), (20.0, 4.0), (-0.5, 0.0))
        .act((Left, 9), TACKLE, (19.0, 4.0), (0.0, 2.0), PlayMode::PlayOn)
        .kick((Right, 4), (19.0, 15.0), (-0.5, 0.0))
        .kick((Left, 11), (18.0, 15.0), (0.0, 2.5))
        .roll_to((18.0, 33.0))
        .step(PlayMode::KickIn(Right))
        .report();
    let losses: Vec<_> = report
        .events
        .losses
        .iter()
        .map(|loss| (loss.from.unum, loss.how, loss.lost_x, loss.to))
        .collect();
    use LossKind::*;
    assert_eq!(
        losses,
        [
            (9, Pass, 20.0, Some(3)),
            (3, Tackle, -19.0, Some(9)),
            (9, Loose, 19.0, Some(4)),
            (4, Dribble, -18.0, Some(11)),
            (11, Pass, 18.0, None)
        ]
    );
    assert_eq!(figure(&report, "passes"), [3.0, 0.0]);
    assert_eq!(figure(&report, "pass_completion"), [1.0 / 3.0, -1.0]);
    assert_eq!(figure(&report, "lost_in_own_third"), [0.0, 2.0]);
    assert_eq!(figure(&report, "tackles_won"), [1.0, 0.0]);
    assert_eq!(figure(&report, "kick_ins"), [0.0, 1.0]);
    assert_eq!(figure(&report, "possession"), [10.0 / 14.0, 4.0 / 14.0]);
}

#[test]
fn shots_are_saved_blocked_or_missed_and_a_slow_ball_is_none() {
    let shoot = |stage: Stage, velocity| {
        stage.step(PlayMode::PlayOn).kick((Right, 9), (-40.0, 0.0), velocity)
    };
    let catch = |stage: Stage| {
        stage.act((Left, 1), CATCH, (-50.0, 0.0), (0.0, 0.0), PlayMode::FreeKick(Left))
    };
    let mut stage = catch(shoot(Stage::new(PlayMode::PlayOn), (-2.5, 0.0)));
    stage = shoot(stage, (-2.5, 0.5))
        .act((Left, 2), TACKLE, (-45.0, 1.0), (-1.0, 2.0), PlayMode::PlayOn)
        .step(PlayMode::CornerKick(Right));
    stage = shoot(stage, (-2.4, 1.6)).step(PlayMode::GoalKick(Left));
    let report = catch(shoot(stage, (-1.0, 0.0))).report();
    let shots: Vec<_> = report
        .events
        .shots
        .iter()
        .map(|shot| (shot.from.x, shot.on_target, shot.outcome))
        .collect();
    use ShotOutcome::*;
    assert_eq!(shots, [(40.0, true, Saved), (40.0, true, Blocked), (40.0, false, Missed)]);
    assert_eq!(figure(&report, "saves"), [1.0, 0.0]);
    assert_eq!(figure(&report, "shot_distance_m"), [-1.0, 12.5]);
    assert_eq!((figure(&report, "catches"), figure(&report, "free_kicks")), ([2.0, 0.0], [0.0; 2]));
    assert_eq!(figure(&report, "balls_lost"), [0.0, 1.0]);
}

#[test]
fn a_goal_has_its_chain_and_a_deflected_shot_is_no_own_goal() {
    let report = Stage::new(PlayMode::CornerKick(Left))
        .kick((Left, 7), (51.0, 33.0), (-1.0, -2.0))
        .kick((Left, 9), (42.0, 5.0), (0.2, 0.0))
        .kick((Left, 9), (42.2, 5.0), (2.8, 0.0))
        .act((Right, 1), TACKLE, (51.0, 5.0), (1.0, 0.0), PlayMode::PlayOn)
        .step(PlayMode::AfterGoal(Left))
        .kick((Right, 2), (45.0, 0.0), (2.0, 0.0))
        .step(PlayMode::AfterGoal(Left))
        .report();
    let [scored, own] = &report.events.goals[..] else { panic!("{:?}", report.events.goals) };
    let chain: Vec<_> = scored.chain.iter().map(|link| (link.last.unum, link.touches)).collect();
    assert_eq!(chain, [(7, 1), (9, 2), (1, 1)]);
    assert_eq!(
        (scored.scorer, scored.own_goal, scored.from.as_str()),
        (Some(9), false, "corner_kick_l")
    );
    assert_eq!((own.scorer, own.own_goal), (None, true));
    assert_eq!((figure(&report, "shots"), figure(&report, "saves")), ([1.0, 0.0], [0.0; 2]));
}

#[test]
fn a_pass_to_a_player_who_is_offside_fails_and_a_foul_wins_nothing() {
    let report = Stage::new(PlayMode::PlayOn)
        .kick((Left, 6), (0.0, 0.0), (2.0, 0.0))
        .act((Left, 9), KICK, (20.0, 0.0), (0.0, 0.0), PlayMode::Offside(Left))
        .step(PlayMode::FreeKick(Right))
        .kick((Right, 2), (20.0, 0.0), (-0.5, 0.0))
        .act((Left, 9), TACKLE, (19.0, 0.0), (1.0, 0.0), PlayMode::FoulCharge(Left))
        .report();
    for (name, expected) in [
        ("passes", [1.0, 0.0]),
        ("passes_completed", [0.0; 2]),
        ("offsides", [1.0, 0.0]),
        ("free_kicks", [0.0, 1.0]),
        ("fouls", [1.0, 0.0]),
        ("balls_lost", [1.0, 0.0]),
    ] {
        assert_eq!(figure(&report, name), expected, "{name}");
    }
}

#[test]
fn stamina_is_averaged_by_period_and_the_shoot_out_is_left_out() {
    let mut stage = Stage::new(PlayMode::PlayOn);
    while stage.frame.time < 600 {
        stage.frame.players[3].stamina = if stage.frame.time < 550 { 8000.0 } else { 2000.0 };
        stage = stage.step(PlayMode::PlayOn);
    }
    let report = stage
        .step(PlayMode::PenaltySetup(Left))
        .kick((Left, 9), (40.0, 0.0), (2.5, 0.0))
        .step(PlayMode::GoalKick(Right))
        .report();
    let player = &report.players[3];
    assert_eq!(
        (
            player.stamina.as_deref().unwrap(),
            player.lowest_stamina.unwrap(),
            player.tired_cycles.unwrap()
        ),
        (&[8000.0, 5000.0][..], 2000.0, 50)
    );
    assert!(report.events.shots.is_empty());
}

#[test]
fn totals_follow_a_team_that_changes_ends() {
    let game = |names: [&str; 2], goals: [u32; 2]| {
        let mut stage = Stage::new(PlayMode::PlayOn);
        for side in 0..2 {
            (stage.frame.teams[side].name, stage.frame.teams[side].goals) =
                (names[side].try_into().unwrap(), goals[side]);
        }
        stage.step(PlayMode::TimeOver).report()
    };
    let games = [game(["A", "B"], [3, 0]), game(["B", "A"], [1, 5]), game(["C", "A"], [0, 1])];
    let mut totals = Totals::default();
    games.iter().for_each(|report| totals.add(report, None));
    assert_eq!((totals.teams, totals.score), (["A".into(), "(several)".into()], [9, 1]));
    assert_eq!(totals.means[0].1.teams[0].variance(), Some(4.0));

    let mut totals = Totals::default();
    games[..2].iter().for_each(|report| totals.add(report, Some("B")));
    assert_eq!(totals.score, [1, 8]);
}

#[test]
fn an_interception_is_late_by_the_cycles_since_the_ball_was_first_within_a_sprint() {
    let mut stage = Stage::new(PlayMode::PlayOn);
    stage.frame.players[8].position = Point::new(12.0, 0.0);
    let report = stage
        .kick((Left, 5), (0.0, 0.0), (3.0, 0.0))
        .roll_to((6.0, 0.0))
        .roll_to((9.0, 0.0))
        .roll_to((10.0, 0.0))
        .kick((Left, 9), (11.0, 0.0), (1.0, 0.0))
        .report();
    assert_eq!(figure(&report, "interception_delay"), [2.0, -1.0]);
}

#[test]
fn what_lies_behind_a_player_grows_older() {
    let mut stage = Stage::new(PlayMode::BeforeKickOff);
    for player in &mut stage.frame.players {
        player.view_angle = reasm_base::geometry::Angle::degrees(60.0);
        player.position = Point::new(-5.0 * player.side.sign(), 0.0);
    }
    // Everybody faces +x, so the right team has its back to the ball and to the left team.
    let report = (0..3).fold(stage, |stage, _| stage.step(PlayMode::PlayOn)).report();
    for name in ["ball_age", "opponents_age"] {
        assert!(matches!(figure(&report, name), [0.0, age] if (age - 2.0).abs() < 1e-9), "{name}");
    }
}
