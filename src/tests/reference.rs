//! Makes the tables of the reference from the comments in the lists of features and behaviors.

use std::path::Path;

use reasm_mind::network::Vocabulary;
use reasm_player::{Catalog, Coaching};

/// The names and the description of each row of a list in a source file.
fn rows<'a>(source: &'a str, list: &str) -> Vec<(Vec<&'a str>, String)> {
    let head = format!("pub const {list}");
    let list = source.lines().skip_while(|line| !line.starts_with(&head)).skip(1);
    let mut rows: Vec<(Vec<&str>, String)> = Vec::new();
    for line in list.take_while(|line| *line != "];") {
        if let Some(comment) = line.strip_prefix("    //") {
            match rows.last_mut().filter(|(names, _)| names.is_empty()) {
                Some((_, description)) => *description += comment,
                None => rows.push((Vec::new(), comment.into())),
            }
        } else if line.starts_with("    (\"") || line.starts_with("    named!") {
            rows.last_mut().unwrap().0.extend(line.split('"').nth(1));
        }
    }
    rows
}

fn check_page(page: &str, files: [&str; 2], vocabulary: Vocabulary) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let old = std::fs::read_to_string(root.join(page)).unwrap();
    let (mut new, mut start) = (old.clone(), 0);
    for (file, list, head, names) in [
        (files[0], "FEATURES", "Feature | Value", vocabulary.features),
        (files[1], "BEHAVIORS", "Behavior | Does", vocabulary.behaviors),
    ] {
        let source = std::fs::read_to_string(root.join(file)).unwrap();
        let rows = rows(&source, list);
        assert_eq!(Vec::from_iter(rows.iter().flat_map(|row| row.0.iter().copied())), names);
        let lines =
            rows.iter().map(|(names, text)| format!("| `{}` |{text} |\n", names.join("`, `")));
        let mark = format!("<!-- made from {file} -->\n");
        start += new[start..].find(&mark).unwrap() + mark.len();
        let end = start + new[start..].find("<!-- end -->").unwrap();
        new.replace_range(
            start..end,
            &format!("\n| {head} |\n|---|---|\n{}\n", String::from_iter(lines)),
        );
    }
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(root.join(page), new).unwrap();
    } else {
        assert!(old == new, "run `UPDATE_MANUAL=1 cargo test --lib reference`");
    }
}

#[test]
fn the_manual_holds_the_reference_that_the_code_gives() {
    let files = ["crates/player/src/features.rs", "crates/player/src/behaviors/table.rs"];
    check_page("docs/reference/features.md", files, Catalog::default().vocabulary);
    check_page(
        "docs/reference/coach.md",
        ["crates/player/src/agent/coaching.rs"; 2],
        Coaching::vocabulary(),
    );
}
