//! Makes the tables of `docs/reference/features.md` from the comments in the lists of features and behaviors.

use std::path::Path;

/// The names and the description of each row of the list in a source file.
fn rows(source: &str) -> Vec<(Vec<&str>, String)> {
    let list = source.lines().skip_while(|line| !line.starts_with("pub const")).skip(1);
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

#[test]
fn the_manual_holds_the_reference_that_the_code_gives() {
    let (root, vocabulary) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), reasm_player::Catalog::default().vocabulary);
    let page = root.join("docs/reference/features.md");
    let old = std::fs::read_to_string(&page).unwrap();
    let mut new = old.clone();
    for (file, head, names) in [
        ("crates/player/src/features.rs", "Feature | Value", vocabulary.features),
        ("crates/player/src/behaviors/table.rs", "Behavior | Does", vocabulary.behaviors),
    ] {
        let source = std::fs::read_to_string(root.join(file)).unwrap();
        let rows = rows(&source);
        assert_eq!(Vec::from_iter(rows.iter().flat_map(|row| row.0.iter().copied())), names);
        let lines =
            rows.iter().map(|(names, text)| format!("| `{}` |{text} |\n", names.join("`, `")));
        let mark = format!("<!-- made from {file} -->\n");
        let start = new.find(&mark).unwrap() + mark.len();
        let end = start + new[start..].find("<!-- end -->").unwrap();
        new.replace_range(
            start..end,
            &format!("\n| {head} |\n|---|---|\n{}\n", String::from_iter(lines)),
        );
    }
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(page, new).unwrap();
    } else {
        assert!(old == new, "run `UPDATE_MANUAL=1 cargo test --lib reference`");
    }
}
