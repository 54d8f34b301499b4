//! Cargo keeps the crates in order. This keeps the modules inside each free of import circles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The code of each module, by its path in the crate.
type Modules = BTreeMap<Vec<String>, String>;

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_top = ["mod", "lib"].contains(&&*name);
        let module = [parent, Some(name.clone()).filter(|_| !is_top).as_slice()].concat();
        if name != "tests" && path.is_dir() {
            read_modules(&path, &module, modules);
        } else if name != "tests" && path.extension().is_some_and(|it| it == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.split("mod tests {").next().unwrap().lines();
            let code = lines.map(|line| line.split("//").next().unwrap());
            modules.insert(module, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

/// Each path in the code, with `a::{b, c}` spelt out, and whether it is a re-export.
fn paths(code: &str) -> Vec<(Vec<&str>, bool)> {
    let mut found = Vec::new();
    for statement in code.split(';') {
        let is_export = statement.contains("pub use ") || statement.contains(") use ");
        let mut words = statement.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        while let Some(word) = words.find(|word| word.contains("::")) {
            let path = Vec::from_iter(word.split("::").filter(|part| !part.is_empty()));
            if word.ends_with("::") && statement.contains("use ") {
                let names = words.by_ref().filter(|name| !name.is_empty());
                found.extend(names.map(|name| ([&path[..], &[name]].concat(), is_export)));
            } else {
                found.push((path, is_export));
            }
        }
    }
    found
}

/// The module that defines what a path names, if it is in this crate.
fn home(modules: &Modules, from: &[String], path: &[&str]) -> Option<Vec<String>> {
    let is_child = |at: &[String], name: &str| modules.contains_key(&[at, &[name.into()]].concat());
    let mut at = from.to_vec();
    for (place, &name) in path.iter().enumerate() {
        match name {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            _ if is_child(&at, name) => at.push(name.into()),
            _ if place == 0 => return None,
            _ => {
                // A module may hand on a name of its child's.
                let mut known = paths(&modules[&at]).into_iter().map(|(path, _)| path);
                let source =
                    known.find(|path| path.last() == Some(&name) && is_child(&at, path[0]));
                return source.map_or(Some(at.clone()), |source| home(modules, &at, &source));
            }
        }
    }
    Some(at)
}

/// The imports between siblings, or between a module and its children, that a circle keeps alive.
fn circles(modules: &Modules) -> BTreeSet<[String; 2]> {
    let mut imports = BTreeSet::new();
    for (from, code) in modules {
        let used = paths(code).into_iter().filter(|(_, is_export)| !is_export);
        for to in used.filter_map(|(path, _)| home(modules, from, &path)).filter(|to| to != from) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            imports.insert([from, &to].map(|path| match path.get(shared) {
                Some(_) => path[..=shared].join("::"),
                None => format!("{} itself", path.join("::")),
            }));
        }
    }
    while let Some(end) = imports.iter().find(|[_, to]| imports.iter().all(|[from, _]| from != to))
    {
        imports.remove(&end.clone());
    }
    imports
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = root.join("crates").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for package in crates.chain([root.to_owned()]) {
        let mut modules = Modules::new();
        read_modules(&package.join("src"), &[], &mut modules);
        assert!(modules.len() > 5, "{package:?}");
        assert_eq!(circles(&modules), BTreeSet::new(), "{package:?}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let modules = |b: &str| {
        let files = [("", "pub use a::{A, Other};"), ("a", "use super::b::B;"), ("b", b)];
        files.map(|(name, code)| {
            (name.split_terminator(' ').map(String::from).collect(), code.into())
        })
    };
    assert_eq!(circles(&modules("use std::fmt;").into()).len(), 0);
    assert_eq!(circles(&modules("use crate::{A, C};").into()).len(), 2);
}
