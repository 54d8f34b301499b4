//! A module may import only from the rows above its own.

use std::path::Path;

const LAYERS: &[&[&str]] = &[
    &["geometry", "files"],
    &["mind"],
    &["protocol"],
    &["physics"],
    &["sim", "logs"],
    &["player"],
    &["team"],
    &["client", "server"],
    &["lab"],
    &["viewer"],
    &["cli"],
    &["lib", "main", "bench"],
];

fn row(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// The first name of each path in `a::b` or `{a::b, c::{d, e}}`.
fn heads(paths: &str) -> Vec<&str> {
    fn head(path: &str) -> &str {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    if !paths.starts_with('{') {
        return vec![head(paths)];
    }
    let (mut depth, mut found) = (0, Vec::new());
    for (at, character) in paths.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (character, depth) {
            (_, 0) => break,
            ('{' | ',', 1) => found.push(head(&paths[at + 1..])),
            _ => {}
        }
    }
    found
}

/// What is wrong with the imports of a file, whose path is given from `src/`.
fn breaches(file: &str, code: &str) -> Vec<String> {
    let module = file.split(['/', '.']).next().unwrap();
    let Some(own_row) = row(module) else {
        return vec![format!("{file} is in no layer")];
    };
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let from_root = code.split("crate::").skip(1).flat_map(heads);
    let depth = file.trim_end_matches("/mod.rs").split('/').count();
    let to_root = "super::".repeat(depth);
    let climbing = code.split(&to_root).skip(1).flat_map(heads).filter(|name| row(name).is_some());
    from_root
        .chain(climbing)
        .filter(|&name| !name.is_empty() && name != module)
        .filter(|name| {
            row(name).unwrap_or(LAYERS.len() - 1) >= own_row && own_row < LAYERS.len() - 1
        })
        .map(|name| format!("{file} imports {name}"))
        .collect()
}

fn walk(root: &Path, directory: &Path, visit: &mut impl FnMut(&str, &str)) {
    for entry in directory.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            walk(root, &path, visit);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let file = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            visit(&file, &std::fs::read_to_string(&path).unwrap());
        }
    }
}

#[test]
fn the_code_keeps_to_its_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut saw_geometry) = (Vec::new(), false);
    walk(&root, &root, &mut |file, code| {
        saw_geometry |= file == "geometry/mod.rs";
        found.extend(breaches(file, code));
    });
    assert!(saw_geometry);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_kind_of_breach_is_caught() {
    for (file, code, breach) in [
        ("mind/idle.rs", "use crate::player::Tuning;", "mind/idle.rs imports player"),
        ("sim/mod.rs", "let x = crate::logs::read();", "sim/mod.rs imports logs"),
        (
            "sim/a.rs",
            "use crate::{\n physics::{cli, b},\n player::Player,\n};",
            "sim/a.rs imports player",
        ),
        ("client/mod.rs", "use super::server::Server;", "client/mod.rs imports server"),
        ("player/a.rs", "use super::super::lab;", "player/a.rs imports lab"),
        ("player/a.rs", "use crate::Team;", "player/a.rs imports Team"),
        ("extras.rs", "", "extras.rs is in no layer"),
    ] {
        assert_eq!(breaches(file, code), [breach]);
    }
    assert!(
        breaches("player/a.rs", "use crate::{player::b, logs::Frame};\n// crate::cli").is_empty()
    );
}
