//! The completions that a shell is given.

use std::process::Command;

use crate::program::Sandbox;

#[test]
fn bash_completes_a_command_and_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("reasm.bash", sandbox.run_line("completions bash").exits(0).stdout);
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
    let fish = sandbox.report("completions Fish");
    assert!(fish["script"].as_str().unwrap().contains("complete -c reasm"));
}
