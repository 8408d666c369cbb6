//! Text stays text: a name never becomes markup, a path, an escape code or a command.

use std::fs;

use crate::sandbox::{QUICK, Sandbox};

const NAME: &str = "../../<script>alert(1)</script><img src=x>[a](javascript:b)";

#[test]
fn a_name_from_a_rule_file_or_a_pgn_tag_is_inert_in_every_file_of_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", format!("name = '{NAME}'\ndescription = '{NAME}'\nextends = 'torpedo'"));
    sandbox.run(&format!("run mine.toml --vary castling.from_move=1,9 --games 2 {QUICK} --out deep/down/a"));
    let tagged = format!(
        "[Variant \"{NAME}\u{1b}[2J\"] [Rules \"torpedo\"] 1. e3 a6 2. e5 1-0\n[Variant \"{NAME}\u{1b}\"] 1. e4 1-0"
    );
    sandbox.write("games.pgn", tagged);
    let output = sandbox.run("report games.pgn --out deep/down/b");
    assert!(output.stdout.contains("alert(1)") && !(output.stdout + &output.stderr).contains('\u{1b}'));

    let names = |folder: &str| {
        Vec::from_iter(
            fs::read_dir(sandbox.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()),
        )
    };
    assert_eq!((names("").len(), names("deep").len(), names("deep/down").len()), (3, 1, 2));
    for study in ["deep/down/a", "deep/down/b"] {
        let charts = names(&format!("{study}/charts")).into_iter().filter(|name| name.ends_with(".svg"));
        for file in charts.map(|name| format!("charts/{name}")).chain(["report.html".into(), "report.md".into()]) {
            let text = sandbox.read(&format!("{study}/{file}")).replace("\\<", "");
            // Markdown shows a block of code as it is.
            let mut outside_code = text.split("```").step_by(if file.ends_with(".md") { 2 } else { 1 });
            assert!(
                !outside_code.any(|part| part.contains("<script>alert") || part.contains("<img src=x")),
                "{study}/{file}"
            );
        }
        assert!(!sandbox.read(&format!("{study}/report.md")).contains("[a](javascript"));
    }
}

#[test]
fn a_pgn_tag_never_opens_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = 'torpedo'");
    for tag in ["Variant \"mine.toml\"", "Rules \"mine.toml\"", "Rules \"extends='mine.toml'\""] {
        sandbox.write("games.pgn", format!("[{tag}] 1. e4 1-0"));
        sandbox.refuses("report games.pgn", "its rules are unknown");
    }
}
