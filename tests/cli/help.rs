//! `--help` and shell completions.

use crate::sandbox::Sandbox;

#[test]
fn each_command_shows_an_example_of_itself_and_can_be_completed() {
    let sandbox = Sandbox::new();
    let (help, completions) = (sandbox.run("--help").stdout, sandbox.run("completions BASH").stdout);
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(
        listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name)),
    );
    assert!(commands.len() >= 15, "{commands:?}");
    for command in commands {
        let help = sandbox.run(&format!("{command} --help")).stdout;
        assert!(
            help.split_once("Example").is_some_and(|(_, examples)| examples.contains(&format!("rulesmith {command}"))),
            "{help}"
        );
        assert!(completions.contains(&format!("rulesmith,{command})")), "{command}");
    }
}

#[test]
fn the_program_carries_the_notices_of_its_font_and_its_editor() {
    let notices = Sandbox::new().run("licenses").stdout;
    assert!(notices.contains("Copyright (c) 2003 by Bitstream, Inc.") && notices.contains("Marijn Haverbeke"));
}
