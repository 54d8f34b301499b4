//! A match as one HTML file that needs no server.
//!
//! The file holds the page's modules and the server's answers, all in base64, so that no name from
//! a log or a network ever stands in the markup.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use reasm_rules::protocol::{Cycle, Side};
use reasm_sim::Clock;
use serde_json::{Map, Value, json};

use super::review::{Band, Start};
use super::{Review, Shirt, assets};

/// The file carries the chosen player's mind for this many cycles on either side of the chosen one.
const CYCLES_AROUND: Cycle = 50;
/// Numbers are rounded to a ten-thousandth, which is more than the page shows.
const PARTS_OF_ONE: f64 = 1e4;
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; \
    img-src data:; connect-src data:; base-uri 'none'; form-action 'none'; \
    require-trusted-types-for 'script'";

/// The file's text, and the number of decisions that it explains.
pub fn export(review: &Review) -> anyhow::Result<(String, usize)> {
    let Start { footage, player, cycle, .. } = &*review.start;
    let touches = footage.touches.iter();
    let mut wanted: Vec<_> =
        touches.map(|&(Shirt(id), cycle, stoppage)| (id, Clock { cycle, stoppage })).collect();
    if let Some((Shirt(player), cycle)) = player.zip(*cycle) {
        let around = footage.clocks().filter(|at| at.cycle.abs_diff(cycle) <= CYCLES_AROUND);
        wanted.extend(around.map(|at| (player, at)));
    }
    // Each answer stays text until the page asks for it.
    let mut answers = Map::new();
    for explanation in review.minds.explain_all(&wanted) {
        let (player, cycle, stoppage) =
            (explanation.player, explanation.cycle, explanation.stoppage);
        let mut answer = serde_json::to_value(explanation)?;
        round(&mut answer);
        let route = format!("mind?player={player}&cycle={cycle}&stoppage={stoppage}");
        answers.insert(route, answer.to_string().into());
    }
    let decisions = answers.len();
    for player in review.minds.players() {
        let band = serde_json::to_string(&Band::from(review.minds.story(player.id)?))?;
        answers.insert(format!("band?player={}", Shirt(player.id)), band.into());
    }
    for side in Side::BOTH {
        let Some(first) = review.minds.players().into_iter().find(|it| it.id.side() == side) else {
            continue;
        };
        let usage = serde_json::to_string(&review.usage(side)?)?;
        answers.insert(format!("usage?player={}", Shirt(first.id)), usage.into());
    }
    answers.insert("start".into(), serde_json::to_string(&review.start)?.into());

    let imports: Map<_, _> = assets::MODULES
        .iter()
        .map(|&(name, code)| {
            // A module at a `data:` address has no directory, so it imports by bare names.
            let code = code.replace(" from \"./", " from \"");
            (name.to_owned(), data_url("text/javascript", code.as_bytes()).into())
        })
        .collect();
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">
    <script type="importmap">{}</script>
    <script type="text/plain" id="answers">{}</script>
    <script type="text/plain" id="figures">{}</script>
    <script type="module">import "main.js";</script>"#,
        json!({ "imports": imports }),
        packed(&serde_json::to_vec(&answers)?)?,
        packed(&footage.figures)?,
    );
    Ok((assets::page(|(_, style)| data_url("text/css", style.as_bytes()), &head), decisions))
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};charset=utf-8;base64,{}", BASE64_STANDARD.encode(bytes))
}

fn packed(bytes: &[u8]) -> std::io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(data_url("application/gzip", &encoder.finish()?))
}

fn round(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(round),
        Value::Object(entries) => entries.values_mut().for_each(round),
        Value::Number(number) if number.is_f64() => {
            *value = number.as_f64().map(|it| (it * PARTS_OF_ONE).round() / PARTS_OF_ONE).into();
        }
        _ => {}
    }
}
