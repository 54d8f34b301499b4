//! A robot vacuum cleaner, run by the same engine as the soccer players: `cargo run --example vacuum`.

use reasm_mind::network::{Activation, Network, Vocabulary};
use reasm_mind::{FileError, Source};

const NETWORK: &str = r#"
goal = [
    { name = "tidy", condition = "!dirt", importance = 0.6, relevance = "dirt" },
    { name = "survive", condition = "charged", importance = 1.0, relevance = "!charged" },
]
module = [
    { name = "sweep", when = "!docked", effects = { "!dirt" = 0.9, "!charged" = 0.2 } },
    { name = "charge", when = "docked", effects = { charged = 1.0 } },
    { name = "dock", when = "!docked", effects = { docked = 1.0 } },
    { name = "leave", when = "docked", effects = { "!docked" = 1.0 } },
]
[propositions]
charged = { feature = "battery", ramp = [10, 100] }
"#;

fn main() -> Result<(), FileError> {
    let vocabulary = Vocabulary {
        features: vec!["battery", "dirt", "docked"],
        behaviors: vec!["sweep", "charge", "dock", "leave"],
        resources: vec!["wheels"],
    };
    let network = Network::parse(&Source::new("vacuum", NETWORK), &vocabulary)?;
    let mut activation = Activation::new(&network);

    let (mut battery, mut dirt, mut docked) = (100.0_f64, 1.0_f64, false);
    for minute in 0..40 {
        let features = [battery, dirt, f64::from(docked)];
        for &chosen in activation.decide(&network, &mut &features[..]) {
            let behavior = vocabulary.behaviors[network.module(chosen).behavior];
            println!("{minute:2} min  battery {battery:3.0}%  dirt {dirt:.2}  {behavior}");
            match behavior {
                "sweep" => (battery, dirt) = (battery - 8.0, (dirt - 0.05).max(0.0)),
                "charge" => battery = (battery + 15.0).min(100.0),
                _ => docked = behavior == "dock",
            }
        }
    }
    Ok(())
}
