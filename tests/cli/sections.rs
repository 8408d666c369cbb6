//! Fairy-Stockfish's `variants.ini` on the command line, and in outside engines.

use crate::sandbox::{QUICK, Sandbox, column, fairy_stockfish, python_succeeds};

const FILE: &str = "[tiny:gardner]\nmustCapture = True\ncountingRule = asean\n\n[pair:bughouse]\n\n[plain:chess]\n";

fn with_file() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a@b.ini", FILE);
    sandbox
}

#[test]
fn a_file_lists_its_sections_with_their_warnings_and_refusals() {
    let (sandbox, file) = (with_file(), "a@b.ini");
    let listing = sandbox.run(&format!("rules {file}")).stdout;
    for part in [
        "tiny   loads, with warnings:\n    a@b.ini:2: `True`",
        "pair   is refused: a@b.ini:5: `twoBoards`",
        "plain  loads\n",
        "2 of 3 load",
    ] {
        assert!(listing.contains(part), "{listing}");
    }
    sandbox.refuses(&format!("moves {file}"), "name a section, as in `a@b.ini:NAME`");
    sandbox.refuses("moves fairy:sparta", "did you mean `spartan`?");
}

#[test]
fn a_change_to_a_section_is_compared_with_it_and_the_report_says_what_is_left_out() {
    let sandbox = with_file();
    sandbox.write(
        "ideas/far.toml",
        "name = 'far'\nextends = '../a@b.ini:tiny'\nrule.far = 'win if I have a pawn on rank 4'",
    );
    let output = sandbox.run(&format!("run ideas/far.toml a@b.ini:tiny --games 6 {QUICK}"));
    assert!(output.stderr.contains("a@b.ini:2: `True` is read as `false`"), "{}", output.stderr);
    assert_eq!(column(&sandbox.json("report study")["samples"], "white"), serde_json::json!(["tiny", "far"]));
    assert!(sandbox.read("study/report.md").contains("leaves out its counting rules"));
}

#[test]
fn a_written_section_has_a_name_that_fairy_stockfish_does_not_ignore() {
    let sandbox = Sandbox::new();
    sandbox.write("out.ini", sandbox.run("rules shogi --format ini").stdout);
    assert!(sandbox.run("perft out.ini:my-shogi 3").stdout.ends_with("25470\n"));
    sandbox.refuses("rules rebirth --format ini", "cannot state `rebirth.enabled`");
}

#[test]
#[ignore = "needs pyffish"]
fn random_sections_and_written_rule_sets_agree_with_pyffish() {
    assert!(python_succeeds("pyffish_sections.py"));
}

#[test]
#[ignore = "needs pyffish"]
fn an_engine_with_variant_path_plays_a_designers_own_game() {
    let engine = format!("--engine 'fairy=python3 {}/../tests/pyffish_engine.py'", env!("CARGO_MANIFEST_DIR"));
    for rules in ["white.pieces.bishop=BN", "duck", "minishogi+pieces.rook=RN"] {
        let sandbox = Sandbox::new();
        let output = sandbox.run(&format!("run {rules}@fairy:200 --baseline none --games 4 --learn 0 {engine}"));
        assert!(sandbox.games("study").len() == 4 && !output.stderr.contains("fault"), "{rules}: {}", output.stderr);
    }
}

#[test]
#[ignore = "needs Fairy-Stockfish 11.1"]
fn an_engine_that_misreads_the_section_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    let run = format!("run pieces.knight=NC@old:200 --baseline none --engine old={}", fairy_stockfish());
    sandbox.refuses(&run, "the engine `old` does not play `pieces.knight=NC` from its section");
    assert!(!sandbox.path("study").exists());
}
