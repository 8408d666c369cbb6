//! Findings on other boards, with other kinds and with hands.

use rulesmith_checks::invariants::{Invariant, Verdict, require};
use rulesmith_checks::{Diff, Fuzzer, Subject, violation_at, violation_in};
use rulesmith_rules::{Example, Piece, Position, Setup};

use crate::{of_kind, pieces, position, rules};

fn differences(first: &str, second: &str, cases: u64) -> Vec<Example> {
    let mut diff = Diff::new(&rules(first), &rules(second), 1);
    diff.run(cases);
    diff.differences()
}

fn edge_cases(name: &str, cases: u64) -> Vec<Example> {
    let mut fuzzer = Fuzzer::new(Some(&rules(name)), 1);
    fuzzer.run(cases);
    let findings = fuzzer.findings();
    assert_eq!(findings.violations, []);
    findings.edge_cases
}

#[test]
fn hands_show_as_drops_and_as_what_a_capture_leaves() {
    let examples = edge_cases("crazyhouse", 20);
    let drop = of_kind(&examples, "Legal here, not in chess: a drop move");
    assert!(drop.uci.as_ref().unwrap().contains('@') && pieces(drop) <= 4, "{drop:?}");
    let capture = of_kind(&examples, "Another effect beside the pieces: a move that captures a pawn");
    assert_eq!(capture.caption.to_lowercase(), "this move leaves `[p]` in the fen here, and nothing in chess.");
    assert!(examples.iter().all(|example| !example.kind.contains("captures a knight")), "{examples:#?}");
}

#[test]
fn a_move_that_chess_lacks_is_given_its_own_reason() {
    let reasons = [
        ("crazyhouse", "which has no drops."),
        ("seirawan", "which has no elephant."),
        ("seirawan", "where no piece enters with it."),
    ];
    for (name, reason) in reasons {
        let cards = Vec::from_iter(edge_cases(name, 300).iter().map(|card| format!("{}. {}", card.kind, card.caption)));
        let has = |words: &str| cards.iter().any(|card| card.contains(words));
        assert!(has(reason) && !has("no right to castle") && !has("knight in hand"), "{reason} {cards:#?}");
    }
}

#[test]
fn a_change_to_a_built_in_is_compared_with_that_game() {
    let name = "capablanca+capture.own_pieces=true";
    let examples = edge_cases(name, 20);
    assert!(examples.iter().all(|example| !example.kind.contains("in chess")));
    let example = of_kind(&examples, "Legal here, not in capablanca: a self-capture move that captures a pawn");
    assert!(position(&rules(name), example).parse_uci(example.uci.as_ref().unwrap()).is_ok());
    assert_eq!(example.new_letters.len(), 2);
}

#[test]
fn kinds_are_matched_by_name_whatever_their_indices_are() {
    let with_alfil = r#"capablanca+kinds.alfil={letter="E",moves="A"}"#;
    for (first, second) in [(with_alfil, "capablanca"), ("capablanca", with_alfil)] {
        let kinds = Vec::from_iter(differences(first, second, 300).into_iter().map(|example| example.kind));
        assert!(kinds.iter().all(|kind| kind.ends_with("another kind or square")), "{kinds:?}");
        assert_eq!(kinds.len(), 1);
    }
}

#[test]
fn games_that_differ_in_one_new_key_are_told_apart() {
    let changes = [
        ("xiangqi", r#"scoring.perpetual_check="draw""#),
        ("xiangqi", r#"kinds.horse.moves="N""#),
        ("minishogi", "hand.no_mate=[]"),
        ("minishogi", "promotion.leaving=false"),
        ("crazyhouse", "hand.reverts=false"),
        ("seirawan", "hand.drops=true"),
        ("grand", "kinds.queen.limit=2"),
        ("gardner", r#"board.holes=["c3"]"#),
        ("capablanca", "shuffle.enabled=true"),
        ("capablanca", r#"castling.kingside="h""#),
        ("chess", "pass.enabled=true"),
    ];
    for (game, change) in changes {
        let mut diff = Diff::new(&rules(game), &rules(&format!("{game}+{change}")), 1);
        let is_found = (0..40).any(|_| {
            diff.run(100);
            !diff.differences().is_empty()
        });
        assert!(is_found, "{change} made no difference to {game}");
    }
}

/// Claims that no setup has a rook, and that no position has a piece in hand.
struct Sparse;

impl Invariant for Sparse {
    fn name(&self) -> &'static str {
        "planted"
    }

    fn check_setup(&self, _: &Subject, setup: &Setup) -> Verdict {
        require(setup.squares.iter().flatten().all(|&(_, piece)| piece != Piece::Rook), "there is a rook")
    }

    fn check_position(&self, _: &Subject, position: &Position<'_>) -> Verdict {
        require(position.general().figures().hands.is_none_or(|hands| hands.is_empty()), "a piece is in hand")
    }
}

#[test]
fn a_violation_shrinks_in_the_terms_of_chess_and_on_any_board() {
    let chess = Subject::new(rules("chess").set()).unwrap();
    let example = violation_in(&Sparse, &chess, &chess.rules().start().setup()).unwrap();
    assert_eq!((example.caption.as_str(), pieces(&example)), ("Here there is a rook.", 1));

    let seirawan = Subject::new(rules("seirawan").set()).unwrap();
    let example = violation_at(&Sparse, &seirawan, &seirawan.rules().start()).unwrap();
    assert_eq!((example.caption.as_str(), pieces(&example)), ("Here a piece is in hand.", 3));
}
