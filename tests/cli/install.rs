//! What an installation needs: licences that allow it, and completions.

use std::process::Command;

use crate::program::Sandbox;

/// Licences under which a dependency may be part of a program that is under the MIT licence.
const PERMISSIVE: &[&str] = &[
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// Whether an SPDX expression leaves a choice of permissive licences alone.
fn is_permissive(expression: &str) -> bool {
    if let Some((before, after)) = expression.split_once(')') {
        let Some((before, inner)) = before.rsplit_once('(') else { return false };
        let verdict = if is_permissive(inner) { PERMISSIVE[0] } else { "other" };
        return is_permissive(&format!("{before}{verdict}{after}"));
    }
    let mut choices = expression.split(" OR ").flat_map(|part| part.split('/'));
    choices.any(|choice| choice.split(" AND ").all(|name| PERMISSIVE.contains(&name.trim())))
}

#[test]
fn every_dependency_has_a_licence_that_allows_ours() {
    assert!(is_permissive("(GPL-3.0 OR MIT) AND Zlib") && is_permissive("MPL-2.0/MIT"));
    assert!(!["(MIT OR Zlib) AND GPL-3.0", "LGPL-2.1", ""].into_iter().any(is_permissive));

    let arguments = "metadata --locked --offline --format-version 1 --filter-platform host-tuple";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert!(packages.iter().any(|package| package["name"] == "tokio"));
    for package in packages {
        let licence = package["license"].as_str().unwrap_or_default();
        assert!(is_permissive(licence), "{} is under {licence:?}", package["name"]);
    }
}

#[test]
fn bash_completes_a_command_and_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("reasm.bash", sandbox.run(&["completions", "bash"]).exits(0).stdout);
    let complete = |words: &str| {
        let script = format!(
            "source reasm.bash; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _reasm reasm ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!([complete("reasm imp"), complete("reasm match --ga")], ["import\n", "--games\n"]);
    let fish = sandbox.run(&["completions", "Fish", "--json"]).exits(0).json();
    assert!(fish["script"].as_str().unwrap().contains("complete -c reasm"));
}
