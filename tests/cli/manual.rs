//! The manual's tutorial and its example files, held to the program.

use std::fs;
use std::path::Path;

use rulesmith_rules::RuleSet;

use crate::sandbox::{QUICK, Sandbox};

/// The blocks of `language` in a page.
fn blocks<'p>(page: &'p str, language: &'p str) -> impl Iterator<Item = &'p str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

fn docs() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs"))
}

#[test]
fn the_tutorials_commands_lead_from_its_rule_file_to_a_report() {
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(docs().join("tutorial.md")).unwrap());
    sandbox.write("ram.toml", blocks(&page, "toml").next().unwrap());
    let commands =
        Vec::from_iter(blocks(&page, "sh").flat_map(str::lines).filter_map(|line| line.strip_prefix("rulesmith ")));
    assert!(commands.len() >= 6, "{commands:?}");
    for command in commands {
        let (command, redirect) =
            command.split_once(" > ").map_or((command, None), |(command, file)| (command, Some(file)));
        let smaller = match command.split(' ').next().unwrap() {
            // The tests of the page follow those steps.
            "serve" => continue,
            "run" | "match" => format!("{QUICK} --games 8"),
            "balance" => format!("{QUICK} --games 16 --score 0..100"),
            "fuzz" => "--cases 100".into(),
            _ => String::new(),
        };
        let output = sandbox.run(&format!("{command} {smaller}"));
        assert!(redirect.is_none() || output.stdout.contains("[Variant \"ram\"]"), "{command}");
    }
    for file in ["report.html", "report.md", "charts/draw-rate.png"] {
        assert!(sandbox.path("study").join(file).is_file(), "{file}");
    }
    assert!(sandbox.read("fair/balance/best-1.toml").contains("[white.pawn]"));
}

#[test]
fn each_example_loads_under_its_own_name_and_passes_the_fuzzer() {
    let examples = Vec::from_iter(fs::read_dir(docs().join("examples")).unwrap().map(|entry| entry.unwrap().path()));
    assert!(examples.len() >= 3);
    for path in examples {
        let (sandbox, name) = (Sandbox::new(), path.file_stem().unwrap().to_str().unwrap());
        sandbox.write("example.toml", fs::read(&path).unwrap());
        assert!(sandbox.run("rules example.toml").stdout.contains(&format!("name = \"{name}\"")), "{name}");
        sandbox.run("fuzz example.toml --cases 50");
    }
}

#[test]
fn each_rule_file_in_the_pages_on_sentences_loads_without_a_warning() {
    for (page, fewest) in [("../README.md", 1), ("sentences.md", 8), ("cookbook.md", 20)] {
        let text = fs::read_to_string(docs().join(page)).unwrap();
        assert!(blocks(&text, "toml").count() >= fewest, "{page}");
        for block in blocks(&text, "toml") {
            let set = RuleSet::from_toml(block).unwrap_or_else(|error| panic!("{page}: {error}"));
            assert_eq!(set.warnings(), [""; 0], "{page}");
        }
    }
}
