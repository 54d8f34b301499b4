use reasm_base::files::{FileError, Source};

use crate::network::{Activation, Network, Vocabulary};

/// The paper's bot, whose features are its health, its weapons and the way to a health pack.
fn bot(evaluators: &str) -> Result<Network, FileError> {
    let vocabulary = Vocabulary {
        features: vec!["health", "weapons", "pack.distance"],
        behaviors: vec!["get_health", "attack", "explore"],
        resources: vec!["body"],
    };
    let lender = "propositions.hurt = { feature = 'health', ramp = [1, 0] }
        module = [{ name = 'explore' }]";
    Network::parse(&Source::new("network.toml", lender), &vocabulary)?.with_evaluators(
        &Source::new("bot.toml", evaluators),
        &vocabulary,
        &|_| None,
    )
}

const RAVEN: &str = "
    evaluator = [
        { name = 'get_health', weight = 0.2, desirability = 'hurt / pack.distance' },
        { name = 'attack', desirability = 'weapons * health' },
        { name = 'explore', desirability = 0.05 },
    ]";

fn choice<'a>(bot: &'a Network, state: &mut Activation, features: [f64; 3]) -> &'a str {
    &bot.modules[state.decide(bot, &mut &features[..])[0]].name
}

#[test]
fn the_most_desirable_goal_is_pursued_and_one_that_is_undefined_drops_out() {
    let bot = bot(RAVEN).unwrap();
    let mut state = Activation::new(&bot);
    for (features, expected) in [
        ([1.0, 0.5, 0.1], "attack"),
        ([0.3, 0.5, 0.2], "get_health"),
        ([0.3, 0.5, 1.0], "attack"),
        ([1.0, 0.0, 0.1], "explore"),
        ([0.1, 0.0, f64::NAN], "explore"),
    ] {
        assert_eq!(choice(&bot, &mut state, features), expected, "{features:?}");
    }
    assert_eq!(state.executability(0), 0.0);
}

#[test]
fn a_personality_and_commitment_each_turn_a_near_tie() {
    let (fickle, committed) =
        (bot(RAVEN).unwrap(), bot(&format!("commitment = 0.2{RAVEN}")).unwrap());
    let near_tie = [0.3, 0.5, 1.0];
    let mut cautious = Activation::biased(&fickle, &[1.2, 1.0, 1.0]);
    assert_eq!(choice(&fickle, &mut cautious, near_tie), "get_health");
    for (bot, expected) in [(&fickle, "attack"), (&committed, "get_health")] {
        let mut state = Activation::new(bot);
        choice(bot, &mut state, [0.3, 0.5, 0.2]);
        assert_eq!(choice(bot, &mut state, near_tie), expected);
    }
}

fn with_desirability(text: &str) -> Result<Network, FileError> {
    bot(&format!("\nevaluator = [{{ name = 'attack', desirability = '{text}' }}]"))
}

#[test]
fn expressions_follow_the_usual_precedence_and_end_between_0_and_1() {
    for (text, expected) in [
        ("1 - 0.5 - 0.25", 0.25),
        ("1 + -health^2 * 2", 0.5),
        ("2^-1^2 / (1 + 1) / 2", 0.125),
        ("MAX(0.1, min(Hurt, 4e-1), .2)", 0.4),
        ("pack.distance / 100", 0.3),
        ("1 / weapons", 1.0),
        ("-1", 0.0),
    ] {
        let bot = with_desirability(text).unwrap();
        let mut state = Activation::new(&bot);
        choice(&bot, &mut state, [0.5, 0.0, 30.0]);
        assert_eq!(state.activation(0), expected, "{text}");
    }
}

#[test]
fn a_bad_expression_is_named_with_its_line() {
    for (text, cause) in [
        ("helth", "did you mean `health`"),
        ("1 +", "at the end"),
        ("(1", "expected `)`"),
        ("health & hurt", "expected an operator before `& hurt`"),
        (&"(".repeat(100_000), "nests more than"),
    ] {
        let error = with_desirability(text).unwrap_err();
        assert!(error.line() == Some(2) && error.message().contains(cause), "{error}");
    }
}
