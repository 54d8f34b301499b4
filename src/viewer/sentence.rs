//! A decision in one plain sentence.

use reasm_player::{Choice, DecidedBy, Insight, WeighedKick};
use reasm_rules::protocol::Unum;

/// A close choice gets more digits than the least.
const DIGITS: std::ops::RangeInclusive<usize> = 3..=6;

pub fn sentence(unum: Unum, insight: &Insight) -> String {
    let choice = &insight.choice;
    let Some(winner) = &choice.winner else {
        let idle = insight.idle.get("body").map(|habit| format!(", which was left to {habit}"));
        return format!("Number {unum} chose nothing for its body{}.", idle.unwrap_or_default());
    };
    if choice.decided_by == DecidedBy::Orders {
        let goal = insight.goal_tree.iter().find(|goal| goal.resource == "body" && !goal.suspended);
        let goal = goal.map(|goal| format!(" ({})", goal.name)).unwrap_or_default();
        let own = choice.runner_up.as_ref().map(|own| format!("; by itself it would choose {own}"));
        return format!("Number {unum} followed a controller{goal}{}.", own.unwrap_or_default());
    }
    if let Some(first) = &choice.stood_in_for {
        return format!(
            "Number {unum} chose {first}, which did not act, so {winner} had the cycle."
        );
    }
    let score = |wanted: &str| choice.contenders().find(|(name, _)| *name == wanted).map(|it| it.1);
    let own = score(winner).unwrap_or_default();
    let measure = if choice.threshold.is_some() { "utility" } else { "desirability" };
    let rival = choice.runner_up.as_ref().and_then(|name| Some((name, score(name)?)));
    let tells_apart = |&digits: &usize| {
        rival.is_none_or(|(_, other)| format!("{own:.digits$}") != format!("{other:.digits$}"))
    };
    let digits = DIGITS.clone().find(tells_apart).unwrap_or(*DIGITS.start());
    let threshold = choice.threshold.map(|threshold| match own > threshold && threshold > 0.0 {
        true => format!(", above the threshold of {threshold:.3}"),
        false => format!(", with the threshold down to {threshold:.3}"),
    });
    let rival = match rival {
        Some((name, score)) => format!("the runner-up was {name}, at {score:.digits$}"),
        None => "nothing else could run".into(),
    };
    format!(
        "Number {unum} chose {winner}{}{}: its {measure} was {own:.digits$}{}, and {rival}.{}",
        best_kick(insight, winner)
            .and_then(|it| Some(format!(" (to {})", it.receiver?)))
            .unwrap_or_default(),
        motive(choice, winner).unwrap_or_default(),
        threshold.unwrap_or_default(),
        best_kick(insight, winner).and_then(sequel).unwrap_or_default(),
    )
}

fn best_kick<'a>(insight: &'a Insight, winner: &str) -> Option<&'a WeighedKick> {
    let Choice { modules, evaluators, .. } = &insight.choice;
    let modules = modules.iter().map(|it| (&it.name, &it.behavior));
    let mut all = modules.chain(evaluators.iter().map(|it| (&it.name, &it.behavior)));
    let (_, behavior) = all.find(|(name, _)| *name == winner)?;
    insight.kicks.iter().find(|kick| kick.best && kick.kind == behavior)
}

/// The rest of the chain that a kick begins.
fn sequel(kick: &WeighedKick) -> Option<String> {
    let steps = kick.then.iter().map(|later| match later.receiver {
        Some(unum) => format!("a {} to {unum}", later.kind),
        None => format!("a {}", later.kind),
    });
    Some(format!(
        " It foresaw {} after that.",
        steps.reduce(|all, next| format!("{all} and {next}"))?
    ))
}

/// The goal that gave the winner most.
fn motive(choice: &Choice, winner: &str) -> Option<String> {
    let module = choice.modules.iter().find(|module| module.name == winner)?;
    let givers = module.from_goals.iter().filter(|(_, activation)| **activation > 0.0);
    let (goal, _) = givers.clone().max_by(|a, b| a.1.total_cmp(b.1))?;
    Some(format!(" {}for the goal “{goal}”", if givers.count() > 1 { "mostly " } else { "" }))
}
