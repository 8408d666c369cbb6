use std::fs;

use rulesmith_rules::{Color, RuleSet};

use crate::{file, set};

fn names(set: &RuleSet, color: Color) -> Vec<&str> {
    set.side(color).sentences.iter().map(|sentence| sentence.name()).collect()
}

fn examples() -> Vec<RuleSet> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/sentences")).unwrap();
    let files = files.map(|entry| set(&entry.unwrap().path().display().to_string()));
    files.chain(RuleSet::builtin_names().map(set).filter(RuleSet::has_sentences)).collect()
}

#[test]
fn the_examples_do_not_warn_and_survive_being_written_and_read_back() {
    let examples = examples();
    assert_eq!(examples.len(), 26);
    for example in examples {
        assert_eq!(example.warnings(), [""; 0], "{}", example.name);
        assert!(RuleSet::from_line(&example.to_line()).unwrap().same_rules(&example), "{}", example.to_line());
        assert_eq!(RuleSet::from_toml(&example.to_toml()).unwrap(), example);
        for sentence in &example.sides[0].sentences {
            let reading = format!("{}+rule.{}=\"{}\"", example.to_line(), sentence.name(), sentence.tree().reading());
            let read = set(&reading.replace(" = ", "="));
            let mut readings = read.sides[0].sentences.iter().map(|read| read.tree().reading());
            assert!(readings.any(|again| again == sentence.tree().reading()), "{reading}");
        }
    }
}

#[test]
fn sentences_run_in_the_order_written_and_a_later_layer_replaces_or_removes_one() {
    let text = "black.rule.mid = 'forbid castling'\n[rule]\nzed = 'forbid en passant'\nable = 'forbid promotion'";
    let line = set(text).to_line();
    assert_eq!(
        (names(&set(&line), Color::White), names(&set(&line), Color::Black)),
        (vec!["zed", "able"], vec!["zed", "able", "mid"])
    );

    let changed = set(&format!("{line}+rule.zed=forbid a capture+white.rule.able=off"));
    assert_eq!(
        (names(&changed, Color::White), names(&changed, Color::Black)),
        (vec!["zed"], vec!["zed", "able", "mid"])
    );
    assert_eq!(changed.sides[1].sentences[0].text(), "forbid capture");
    assert!(set(&format!("{line}+rule.zed=off+rule.able=off+rule.mid=off")).same_rules(&RuleSet::default()));
}

/// This text is part of a sample's identity, so a change to it would orphan every study of sentences.
#[test]
fn an_identity_ignores_spacing_comments_and_letter_case_outside_betza() {
    let line = r#"chess+counters.fuel={ max = 9, start = 0 }+marks.zone={ start = [], shared = false, blocks = false, travels = false }+rule.idea="my knight/bishop can move as mWfF if count(zone on rank 2-4) >= my fuel""#;
    for text in [
        "my knight/bishop can move as mWfF if count(zone on rank 2-4) >= my fuel",
        "My  Knights / BISHOPS # both\n can move as fFmW if count ( the Zone on rank 2 - 4 )>=my FUEL.",
    ] {
        assert_eq!(set(&file(text)).to_line(), line);
    }
    assert_ne!(set(&file("my knight can move as fF")).to_line(), set(&file("my knight can move as FF")).to_line());
}

#[test]
fn a_later_layer_may_declare_a_name_or_change_one_of_its_keys() {
    let set = set("rule.late=draw if my clock>2+counters.clock={max=3}+counters.clock.start=1");
    assert_eq!(Vec::from_iter(set.counters.iter().map(|counter| (counter.max, counter.start))), [(3, 1)]);
}

#[test]
fn in_a_mixed_game_each_colour_has_its_sentences_and_names_must_be_declared_alike() {
    let mixed = RuleSet::mixed(&set("rifle"), &set("duck")).unwrap();
    assert_eq!(
        (names(&mixed, Color::White), names(&mixed, Color::Black), mixed.marks.len()),
        (vec!["shoot"], vec!["duck"], 1)
    );
    let error = RuleSet::mixed(&set("duck"), &set("duck+marks.duck.blocks=false")).unwrap_err().to_string();
    assert!(error.contains("they declare `duck` differently"), "{error}");
}

#[test]
fn an_example_that_does_not_hold_refuses_its_file_and_says_what_is_so() {
    let load =
        |claim: &str| RuleSet::from_toml(&format!("extends = 'rifle'\n[[example]]\nplay = ['e4', 'd5']\n{claim}"));
    let after = "move = 'exd5'\nafter = 'rnbqkbnr/ppp1pppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b'";
    for claim in ["legal = ['exd5']\nillegal = ['e6', 'Nd4']", after, "outcome = 'none'"] {
        assert!(load(claim).is_ok(), "{claim}");
    }
    for (claim, words) in [
        ("legal = ['Ke3']", "the king on e1 cannot move to e3"),
        ("illegal = ['e5']", "`e5` is legal"),
        ("illegal = ['e9']", "is not written as a move"),
        (
            "move = 'exd5'\nafter = 'rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR'",
            "the position is rnbqkbnr/ppp1pppp/8/8/4P3",
        ),
        ("outcome = '1-0'", "the outcome is \"none\""),
        ("name = 'idle'", "claims nothing"),
        ("legel = []", "did you mean `legal`"),
    ] {
        let error = load(claim).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn examples_are_held_to_their_own_file_alone_and_are_no_part_of_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        (fs::write(folder.path().join(name), text).unwrap(), folder.path().join(name).display().to_string()).1
    };
    let base =
        write("base.toml", "rule.calm = 'forbid any move by knights'\n[[example]]\nillegal = ['Nf3']\nlegal = ['e4']");
    let child = write("child.toml", "extends = 'base.toml'\nrule.calm = 'off'\n[[example]]\nlegal = ['Nf3']");
    assert!(set(&child).same_rules(&RuleSet::default()));
    assert!(
        set(&format!("pawn-one-square+{base}"))
            .same_rules(&set("pawn-one-square+rule.calm=forbid any move by knights"))
    );

    write("base.toml", "[[example]]\nillegal = ['Nf3']");
    assert!(RuleSet::load(&child).unwrap_err().to_string().contains("base.toml:2"));
}
