//! What players and coaches see, hear and may ask for.

use reasm_rules::protocol::{CoachCommand, EarMode, See, TeamRef, ViewWidth};

use super::*;

impl Scene {
    fn inbox(&self, side: Side, unum: Unum) -> impl Iterator<Item = &Message> {
        let me = Client::Player(id(side, unum));
        self.mail.messages.iter().filter(move |(to, _)| *to == me).map(|(_, message)| message)
    }

    fn see(&self, side: Side, unum: Unum) -> Option<&See> {
        self.inbox(side, unum)
            .find_map(|it| if let Message::See(see) = it { Some(see) } else { None })
    }

    fn heard(&self, side: Side, unum: Unum) -> Vec<String> {
        self.inbox(side, unum)
            .filter(|it| matches!(it, Message::Hear { .. }))
            .map(Message::to_string)
            .collect()
    }

    fn coach(&mut self, unum: Unum, player_type: i32) -> String {
        let command = CoachCommand::ChangePlayerType { team: None, unum, player_type };
        self.sim.coach_command(Some(Left), &command, &mut self.mail);
        self.mail.messages.last().unwrap().1.to_string()
    }
}

#[test]
fn a_wider_view_comes_less_often() {
    for (width, sees) in [(ViewWidth::Narrow, 12), (ViewWidth::Normal, 6), (ViewWidth::Wide, 4)] {
        let mut scene = Scene::in_play(&[]);
        scene.send(Left, 2, Command::ChangeView(width));
        assert_eq!((0..12).filter(|_| scene.run(1).see(Left, 2).is_some()).count(), sees);
    }
}

#[test]
fn an_old_client_sees_on_the_timer_until_it_asks_for_synch_see() {
    let (mut sim, mut mail) = (Simulator::new(&Rules::default(), 1).unwrap(), Mail::default());
    let old = sim.join(TeamName::from("old").unwrap(), 15.1, false).unwrap();
    let mut sees = |sim: &mut Simulator, call: fn(&mut Simulator, &mut Mail)| {
        (0..8).for_each(|_| call(sim, &mut mail));
        mail.messages.drain(..).filter(|(_, message)| matches!(message, Message::See(_))).count()
    };
    assert_eq!(
        (sees(&mut sim, Simulator::tick_view_timer), sees(&mut sim, Simulator::open_cycle)),
        (2, 0)
    );
    sim.command(old, &Command::SynchSee, &mut Mail::default());
    assert_eq!(
        (sees(&mut sim, Simulator::tick_view_timer), sees(&mut sim, Simulator::open_cycle)),
        (0, 4)
    );
}

#[test]
fn things_lose_detail_with_distance_and_are_only_felt_behind() {
    let mut scene = Scene::in_play(&[]);
    scene.ball([-2.0, 0.0], [0.0; 2]);
    scene.put(Left, 2, [0.0; 2]).put_facing(Right, 3, [10.0, 0.0], 90.0).put(Right, 4, [45.0, 0.0]);
    scene.send(Left, 2, Command::ChangeView(ViewWidth::Narrow)).run(1);
    let text = Message::See(scene.see(Left, 2).unwrap().clone()).to_string();
    for part in
        ["((B) 2 180)", "((p \"r\" 3) 10 0 0 0 90 90)", "((p \"r\") 44.7 0)", "((l r) 52.5 90)"]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn gaussian_distances_scatter_by_the_types_rate() {
    let mut scene = Scene::in_play(&["drop_ball_time=0"]);
    scene.put(Left, 2, [0.0; 2]).ball([20.0, 0.0], [0.0; 2]).send(Left, 2, Command::GaussianSee);
    let errors: Vec<f64> = (0..800)
        .filter_map(|_| Some(scene.run(1).see(Left, 2)?.ball?.at.distance - 20.0))
        .collect();
    let deviation =
        (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt();
    assert!((0.45..0.55).contains(&deviation), "{deviation}");
}

#[test]
fn a_player_hears_one_teammate_a_cycle_and_first_the_one_it_heeds() {
    let mut scene = Scene::in_play(&[]);
    scene.put(Left, 2, [0.0, 10.0]).put(Left, 3, [5.0, 10.0]).put(Left, 4, [0.0, 15.0]);
    scene.put(Right, 2, [-5.0, 10.0]).put(Left, 5, [51.0, 10.0]);
    scene.send(Left, 2, Command::AttentionTo { team: TeamRef::Ours, unum: 4 });
    scene.send(Left, 2, Command::Ear { on: false, team: Some(TeamRef::Theirs), mode: None });
    scene.send(
        Left,
        2,
        Command::Ear { on: true, team: Some(TeamRef::Ours), mode: Some(EarMode::Partial) },
    );
    for cycle in 2..8 {
        for (side, unum) in [(Left, 3), (Left, 4), (Left, 5), (Right, 2)] {
            scene.send(side, unum, Command::Say("go".into()));
        }
        let expected = [format!("(hear {cycle} 90 our 4 \"go\")"), format!("(hear {cycle} our 3)")];
        assert_eq!(scene.run(1).heard(Left, 2), expected);
    }
}

#[test]
fn a_coach_has_three_substitutions_and_each_type_once() {
    let mut scene = Scene::before_kick_off(&["allow_mult_default_type=0"]);
    scene.sim.join_coach("l").unwrap();
    assert_eq!(scene.coach(9, 17), "(ok change_player_type 9 17)");
    assert_eq!(scene.coach(10, 17), "(warning max_of_that_type_on_field)");
    scene.sim.kick_off(&mut scene.mail);
    let types: Vec<_> = scene.sim.field().team(Left).map(|player| player.kind.id).collect();
    assert_eq!(types, [0, 1, 2, 3, 4, 5, 6, 7, 17, 8, 9]);
    assert_eq!(
        scene.mode(PlayMode::PlayOn).run(1).coach(2, 11),
        "(warning cannot_sub_while_playon)"
    );
    scene.mode(PlayMode::KickIn(Left));
    let answers = [11, 1, 12, 13, 14].map(|kind| scene.coach(2, kind));
    assert_eq!(answers[1], "(warning no_left_of_that_type)");
    assert_eq!(answers[3..], ["(ok change_player_type 2 13)", "(warning no_subs_left)"]);
    assert!(
        scene
            .inbox(Right, 1)
            .any(|it| *it == Message::ChangePlayerType { unum: 2, player_type: None })
    );
}
