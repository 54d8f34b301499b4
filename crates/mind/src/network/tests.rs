//! The engine against figures worked out by hand, and the loader against faulty files.

use reasm_base::files::{FileError, Source};

use super::*;

const FEATURES: [&str; 6] = ["x", "y", "self.x", "shot.success", "ball.kickable", "we_have_ball"];

fn parse(text: &str) -> Result<Network, FileError> {
    let vocabulary = Vocabulary {
        features: FEATURES.into(),
        behaviors: vec!["a", "b", "c", "d", "shoot"],
        resources: vec!["body", "neck", "voice"],
    };
    Network::parse(&Source::new("n.toml", text), &vocabulary)
}

fn decided(text: &str, mut features: &[f64]) -> Activation {
    let network = parse(text).unwrap();
    let mut activation = Activation::new(&network);
    activation.decide(&network, &mut features);
    activation
}

#[track_caller]
fn assert_near(got: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let got: Vec<_> = got.into_iter().collect();
    assert!(
        got.len() == expected.len() && got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12),
        "{got:?}"
    );
}

const BY_HAND: &str = r#"
    parameters = { gamma = 0.8, delta = 0.5, beta = 0.25, theta = 0.3, theta_decay = 0.1 }
    goal = [
        { name = "score", condition = "scored", importance = 0.9, relevance = "y" },
        { name = "rest", condition = "fresh", importance = 0.4 },
    ]
    module = [
        { name = "a", when = "x", effects = { scored = 0.75 } },
        { name = "b", effects = { x = 0.9, scored = 0.1, "!fresh" = 0.2 } },
        { name = "c", effects = { "!x" = 1.0, fresh = 0.5 } },
    ]"#;

#[test]
fn a_small_network_gives_the_numbers_of_the_equations() {
    // τ(x) = 0.25, and "score" has the weight 0.9 · 0.5 = 0.45.
    // Round 1, θ = 0.3:  a = 0.8 · 0.45 · 0.75 = 0.27                          (equation 1)
    //                    b = 0.8 · 0.45 · 0.1 − 0.5 · 0.4 · 0.2 = 0.036 − 0.04 (1 and 2)
    //                    c = 0.8 · 0.4 · 0.5 = 0.16, the best utility, and under θ.
    // Round 2, θ = 0.2:  a gives b 0.8 · 0.27 · 0.9 · 0.75 = 0.1458            (3), which replaces 0.036 (5),
    //                    and c −0.5 · 0.27 · 1 · 0.25 = −0.03375               (4).
    //                    a = 0.25 · 0.27 + 0.27 = 0.3375                       (6)
    //                    b = 0.25 · −0.004 + 0.1458 − 0.04 = 0.1048
    //                    c = 0.25 · 0.16 − 0.03375 + 0.16 = 0.16625, still under θ.
    // Round 3, θ = 0.1:  a = 0.354375, b = 0.132, c = 0.1678125, which wins.
    let state = decided(BY_HAND, &[0.25, 0.5]);
    assert_near(
        (0..3).flat_map(|module| state.activation_from(module, 0)),
        &[0.27, 0.1458, -0.03375],
    );
    assert_near((0..3).flat_map(|module| state.activation_from(module, 1)), &[0.0, -0.04, 0.16]);
    assert_near((0..3).map(|module| state.activation(module)), &[0.354375, 0.132, 0.1678125]);
    assert_near((0..3).map(|module| state.utility(module)), &[0.354375 * 0.25, 0.132, 0.1678125]);
    assert_near([state.threshold()], &[0.1]);
    assert_eq!(state.chosen(), [2]);
}

#[test]
fn each_variant_changes_the_numbers_as_its_function_says() {
    let with = |setting: &str| {
        decided(&BY_HAND.replace("gamma", &format!("{setting}, gamma")), &[0.25, 0.5])
    };
    let from_score = |setting, module| with(setting).activation_from(module, 0);
    assert_near(from_score("goals = 'static'", 0), &[0.8 * 0.9 * 0.75]);
    assert_near(from_score("goal_weight = 'minimum'", 0), &[0.8 * 0.5 * 0.75]);
    assert_near(from_score("goal_weight = 'lukasiewicz'", 0), &[0.8 * 0.4 * 0.75]);
    assert_near(from_score("propositions = 'discrete'", 1), &[0.8 * 0.54 * 0.9]);
    assert_near(from_score("transfer = 'sigmoid', mu = 0.27", 1), &[0.8 * 0.5 * 0.9 * 0.75]);
    assert_near(from_score("transfer = 'capped_sigmoid', mu = 0.27", 1), &[0.1458]);
    assert_near([with("utility = 'minimum'").utility(0)], &[0.25]);
    assert_near([with("utility = 'activation'").utility(0)], &[0.3375]);
}

#[test]
fn masm_gives_the_numbers_of_maes_equations() {
    let text = BY_HAND.replace("theta = 0.3", "theta = 0, algorithm = 'masm', phi = 0.2, pi = 1");
    let network = parse(&text).unwrap();
    let mut state = Activation::new(&network);
    // a has 0.2 from the situation, and half of 0.8 · 0.9; b the other half, over three effects; c 0.8 · 0.4 over two.
    assert_eq!(state.decide(&network, &mut &[1.0, 0.0][..]), [0]);
    let first = [0.56, 0.12, 0.16].map(|input| input / 0.84 * 3.0);
    assert_near((0..3).map(|module| state.activation(module)), &first);
    // a has run and starts from 0. With x false, b feeds it forward by φ/γ.
    state.decide(&network, &mut &[0.0, 0.0][..]);
    let second = [0.36 + first[1] * 0.25, first[1] + 0.12, first[2] + 0.16];
    let total: f64 = second.iter().sum();
    assert_near(
        (0..3).map(|module| state.activation(module)),
        &second.map(|sum| sum / total * 3.0),
    );
}

#[test]
fn propositions_shape_features_and_join_by_the_chosen_norms() {
    let truth = |parameters: &str, definition: &str, features: &[f64]| {
        let text = format!(
            "{parameters}\npropositions.P = {definition}\nmodule = [{{ name = 'A', when = 'p' }}]"
        );
        decided(&text, features).executability(0)
    };
    for (parameters, definition, features, expected) in [
        ("", "{ feature = 'X', ramp = [-10, 10] }", &[5.0][..], 0.75),
        ("", "{ feature = 'x', ramp = [10, -10] }", &[5.0], 0.25),
        ("", "{ feature = 'x', ramp = [5, 5] }", &[5.0], 1.0),
        ("", "{ feature = 'x', plateau = [0, 1, 4, 8] }", &[5.0], 0.75),
        ("", "{ feature = 'x', plateau = [0, 1, 4, 4] }", &[5.0], 0.0),
        ("", "'x'", &[f64::INFINITY], 1.0),
        ("", "'x'", &[f64::NAN], 0.0),
        ("", "{ feature = 'x', otherwise = 0.3 }", &[], 0.3),
        ("", "'x & !y'", &[0.5, 0.25], 0.375),
        ("", "'y | x & y'", &[0.5, 0.25], 0.25),
        ("", "'!(x | y) && y'", &[0.5, 0.25], 0.125),
        ("parameters.and = 'minimum'", "'x & !y'", &[0.5, 0.25], 0.5),
        ("parameters.and = 'lukasiewicz'", "'x & !y'", &[0.5, 0.25], 0.25),
        ("parameters.or = 'probabilistic_sum'", "'x | y'", &[0.5, 0.25], 0.625),
        ("parameters.or = 'bounded_sum'", "'x | y'", &[0.5, 0.25], 0.75),
    ] {
        assert_eq!(truth(parameters, definition, features), expected, "{parameters} {definition}");
    }
}

const SHOOTING: &str = r#"
    [parameters]
    gamma = 0.7

    [propositions]
    in_their_half = { feature = "self.x", ramp = [-10.0, 10.0] }
    shot_is_open  = { feature = "shot.success", ramp = [0.3, 0.9] }

    [[goal]]
    name = "score"
    condition = "ball_in_their_goal"
    importance = 1.0
    relevance = "in_their_half | we_have_ball"

    [[module]]
    name = "shoot"
    when = "ball_kickable & shot_is_open"
    behavior = "shoot"
    uses = ["body"]
    effects = { ball_in_their_goal = "shot.success", "!we_have_ball" = 0.3 }"#;

#[test]
fn a_feature_is_asked_for_once_and_only_when_it_is_needed() {
    struct Counting([f64; 6], Vec<&'static str>);
    impl Features for Counting {
        fn value(&mut self, feature: usize) -> Option<f64> {
            self.1.push(FEATURES[feature]);
            Some(self.0[feature])
        }
    }
    let network = parse(SHOOTING).unwrap();
    let mut state = Activation::new(&network);

    let mut off_the_ball = Counting([0.0, 0.0, 20.0, 0.9, 0.0, 0.0], Vec::new());
    assert!(state.decide(&network, &mut off_the_ball).is_empty());
    assert_eq!(off_the_ball.1, ["ball.kickable", "self.x"]);
    assert_near(state.activation_from(0, 0), &[0.7 * Parameters::default().prior]);

    let mut on_the_ball = Counting([0.0, 0.0, 20.0, 0.9, 1.0, 0.0], Vec::new());
    assert_eq!(state.decide(&network, &mut on_the_ball), [0]);
    assert_eq!(on_the_ball.1, ["ball.kickable", "shot.success", "self.x"]);
    assert_near(state.activation_from(0, 0), &[0.7 * 0.9]);
}

fn concurrent(modules: &[(&str, f64)]) -> Activation {
    let mut text =
        "parameters = { beta = 0, theta = 0.5 }\ngoal = [{ name = 'g', condition = 'won' }]\n"
            .to_owned();
    for ((uses, worth), name) in modules.iter().zip(["a", "b", "c", "d"]) {
        let effect = if *worth < 0.0 { "!won" } else { "won" };
        text += &format!(
            "[[module]]\nname = '{name}'\nuses = [{uses}]\neffects.'{effect}' = {}\n",
            worth.abs()
        );
    }
    decided(&text, &[])
}

#[test]
fn the_set_with_the_highest_summed_utility_runs() {
    let (body, neck, both, voice) = ("'body'", "'neck'", "'body', 'neck'", "'voice'");
    assert_eq!(
        concurrent(&[(both, 0.8), (neck, 0.4), (body, 0.5), (voice, 0.1)]).chosen(),
        [2, 1, 3]
    );
    assert_eq!(concurrent(&[(both, 1.0), (neck, 0.4), (body, 0.5), (voice, -0.1)]).chosen(), [0]);
    assert_eq!(concurrent(&[(body, -0.5), (body, -0.2), (neck, 0.4)]).chosen(), [1, 2]);
    assert_eq!(concurrent(&[(body, 0.0), (body, 0.0)]).chosen(), [0]);
}

#[test]
fn a_strong_neck_module_does_not_stop_the_threshold_before_the_body_has_its_own() {
    let state = concurrent(&[("'neck'", 1.0), ("'body'", 0.2)]);
    assert_eq!(state.chosen(), [1, 0]);
    assert_near([state.threshold()], &[0.1]);
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_the_name_that_was_meant() {
    for (right, wrong, line, message) in [
        (
            "& shot_is_open",
            "& shot_is_opne",
            17,
            "unknown proposition `shot_is_opne`; did you mean `shot_is_open`?",
        ),
        ("{ ball_in_their_goal", "{ ball_in_thier_goal", 20, "did you mean `ball_in_their_goal`?"),
        ("!we_have_ball", "!we_have_bal", 20, "did you mean `we_have_ball`?"),
        ("\"self.x\"", "\"slef.x\"", 6, "unknown feature `slef.x`; did you mean `self.x`?"),
        ("behavior = \"shoot", "behavior = \"shot", 18, "did you mean `shoot`?"),
        ("importance", "importence", 12, "did you mean `importance`?"),
        ("[\"body\"]", "[]", 19, "at least one resource"),
        ("gamma = 0.7", "gamma = 1", 3, "`gamma` must be at least 0 and below 1, not 1"),
        ("gamma = 0.7", "theta_decay = 0", 3, "`theta_decay` must be above 0"),
        ("= 0.3 }", "= 3 }", 20, "must be from 0 to 1, not 3"),
        ("| we_have_ball", "| (we_have_ball", 13, "expected `)`"),
        ("| we_have_ball", "| ball_in_their_goal", 13, "unknown proposition `ball_in_their_goal`"),
        ("| we_have_ball", &format!("| {}", "(".repeat(99)), 13, "nests more than 32 deep"),
        (
            "[propositions]",
            "[propositions]\np = 'q'\nq = '!p'",
            6,
            "`p` is defined by itself: p -> q -> p",
        ),
        ("[[goal]]", "[goal]", 9, "two brackets"),
    ] {
        let error = parse(&SHOOTING.replace(right, wrong)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(message), "{error}");
    }
}

#[test]
fn what_can_have_no_influence_is_warned_of() {
    let warnings = |text: &str| -> Vec<_> {
        parse(text)
            .unwrap()
            .warnings(&Source::new("n.toml", text))
            .iter()
            .map(FileError::to_string)
            .collect()
    };
    assert!(warnings(SHOOTING).is_empty());
    assert_eq!(
        warnings(
            &SHOOTING.replace(" & shot_is_open", "").replace("{ ball_in_their_goal", "{ cheered")
        ),
        [
            "n.toml:7: nothing uses the proposition `shot_is_open`",
            "n.toml:10: no module can reach the goal `score`: none has its condition as an effect",
            "n.toml:20: the effect `cheered` does nothing: it is in no goal's condition and no precondition",
        ]
    );
    let unused: String = (0..130).map(|index| format!("p{index} = 'x'\n")).collect();
    let many =
        warnings(&SHOOTING.replace("[propositions]\n", &format!("[propositions]\n{unused}")));
    assert!(many.len() == 100 && many[99].ends_with("`p99`; 30 more warnings are not listed"));
}
