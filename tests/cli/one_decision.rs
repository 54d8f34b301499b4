//! The page that follows one decision has the numbers that the program gives.

use reasm_base::files::Source;
use serde_json::Value;

use crate::manual::{ONE_DECISION, follow, in_repository, lines_of};

const CYCLE: u32 = 92;

/// The rows of the table whose first column has this heading. The first cell of each is cut down
/// to the name that it holds in backticks.
fn table<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let head = format!("| {heading} |");
    let lines = page.lines().skip_while(|line| !line.starts_with(&head)).skip(2);
    let cells = |line: &'a str| {
        let mut cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        cells[0] = cells[0].split('`').nth(1).unwrap_or(cells[0]);
        cells
    };
    let rows: Vec<_> = lines.take_while(|line| line.starts_with('|')).map(cells).collect();
    assert!(!rows.is_empty(), "the page has no table `{heading}`");
    rows
}

/// Asserts that each cell is its value, rounded to the digits that the cell has.
#[track_caller]
fn agree(cells: &[&str], values: &[f64]) {
    assert_eq!(cells.len(), values.len(), "{cells:?}");
    let rounded = cells.iter().zip(values).map(|(cell, value)| {
        let digits = cell.split_once('.').map_or(0, |(_, digits)| digits.len());
        format!("{value:.digits$}").replace('-', "−")
    });
    assert_eq!(cells, rounded.collect::<Vec<_>>());
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn find<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item[key] == name).expect(name)
}

fn check_belief(page: &str, belief: &Value) {
    for row in table(page, "Believed") {
        let body = belief.get(row[0]).unwrap_or_else(|| find(&belief["players"], "player", row[0]));
        agree(&row[1..3], &[number(&body["x"]), number(&body["y"])]);
        assert_eq!(row[3], body.get("age").map(Value::to_string).unwrap_or_default());
    }
}

fn check_truths(page: &str, network: &str, decision: &Value) {
    let features = &decision["features"];
    for row in table(page, "Search") {
        let feature = |part| number(&features[format!("{}.{part}", row[0])]);
        agree(&row[1..], &["success", "gain", "risk"].map(feature));
    }
    for row in table(page, "Proposition") {
        let (name, feature) = (row[0], row[1].trim_matches('`'));
        let ramp = if row[3].is_empty() { String::new() } else { format!(", ramp = {}", row[3]) };
        let line = network.lines().find(|line| line.starts_with(&format!("{name} "))).unwrap();
        assert!(line.ends_with(&format!("{{ feature = \"{feature}\"{ramp} }}")), "{line}");
        match features[feature].as_f64() {
            Some(value) => agree(&row[2..3], &[value]),
            None => assert_eq!(row[2], "undefined"),
        }
        agree(&row[4..], &[number(&find(&decision["propositions"], "name", name)["truth"])]);
    }
}

fn check_activations(page: &str, network: &str, decision: &Value, before: &Value) {
    let goal = |name, key: &str| number(&find(&decision["goals"], "name", name)[key]);
    for row in table(page, "Goal") {
        let [importance, relevance, weight] =
            ["importance", "relevance", "weight"].map(|key| goal(row[0], key));
        agree(&row[1..], &[importance, relevance, weight / importance / relevance, weight]);
    }

    let parameter = |name: &str| -> f64 {
        let start = format!("{name} = ");
        network.lines().find_map(|line| line.strip_prefix(&start)).unwrap().parse().unwrap()
    };
    for row in table(page, "Parameter") {
        agree(&row[1..], &[parameter(row[0])]);
    }

    let feature = |name: &str| number(&decision["features"][name]);
    let terms = [
        vec![parameter("gamma"), goal("score", "weight"), feature("pass.gain")],
        vec![-parameter("delta"), goal("protect", "weight"), feature("pass.risk")],
        vec![parameter("beta"), number(&find(&before["modules"], "name", "pass")["activation"])],
    ];
    let mut sum = 0.0;
    for (row, factors) in table(page, "Term").iter().zip(terms) {
        let product = factors.iter().product();
        agree(&row[1].split(" × ").collect::<Vec<_>>(), &factors);
        agree(&row[2..], &[product]);
        sum += product;
    }
    let pass = find(&decision["modules"], "name", "pass");
    assert!((sum - number(&pass["activation"])).abs() < 1e-9, "the terms add up to {sum}");

    let rows = table(page, "Module");
    let can_run = |module: &&Value| module["uses"][0] == "body" && module["executability"] != 0.0;
    assert_eq!(rows.len(), decision["modules"].as_array().unwrap().iter().filter(can_run).count());
    for row in rows {
        let module = find(&decision["modules"], "name", row[0]);
        let [score, protect] = ["score", "protect"].map(|goal| number(&module["from_goals"][goal]));
        let [activation, executability, utility] =
            ["activation", "executability", "utility"].map(|key| number(&module[key]));
        let kept = activation - score - protect;
        agree(&row[1..], &[score, protect, kept, activation, executability, utility]);
    }
}

#[test]
fn the_page_has_the_messages_and_the_numbers_of_the_real_decision() {
    let path = in_repository(ONE_DECISION);
    let (sandbox, printed) = follow(&path);
    let page = std::fs::read_to_string(&path).unwrap();
    let network = std::fs::read_to_string(in_repository("networks/default.toml")).unwrap();

    let [see, sentence, commands] = lines_of(&path, "text").try_into().unwrap();
    let recording = sandbox.path("short/game-0001.record/release-1-10.rec.gz");
    let recording = Source::read(&recording).unwrap().text;
    assert!(see.starts_with(&format!("(see {CYCLE} ")) && recording.contains(&see), "{see}");
    assert!(printed.contains(&format!("{sentence}\n  {commands}\n")), "{printed}");
    let module = lines_of(&path, "toml").join("\n");
    assert!(module.starts_with("[[module]]") && network.contains(&module), "{module}");

    let [before, decision] = [CYCLE - 1, CYCLE].map(|cycle| {
        sandbox.report(&format!("explain short/game-0001.rcg --cycle {cycle} --player l10"))
    });
    check_belief(&page, &decision["belief"]);
    check_truths(&page, &network, &decision);
    check_activations(&page, &network, &decision, &before);
}
