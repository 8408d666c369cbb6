use rulesmith_checks::{Fuzzer, quick_fuzz};
use rulesmith_rules::{Example, Piece, Position, Reason, Tag};

use crate::{of_kind, on_threads, pieces, position, rules};

fn edge_cases(name: &str) -> Vec<Example> {
    let findings = quick_fuzz(&rules(name));
    assert_eq!(findings.violations, []);
    findings.edge_cases
}

#[test]
fn nothing_is_odd_about_chess() {
    let mut fuzzer = Fuzzer::new(Some(&rules("chess")), 1);
    fuzzer.run(1500);
    assert_eq!(fuzzer.findings().edge_cases, []);
}

#[test]
fn chess960_differs_from_chess_only_in_castling() {
    let found = edge_cases("chess960");
    assert!(!found.is_empty() && found.iter().all(|example| example.kind.contains("castles")), "{found:#?}");
}

#[test]
fn rebirth_can_stalemate_and_competes_with_promotion() {
    let (rules, found) = (rules("rebirth"), edge_cases("rebirth"));

    let stalemate = of_kind(&found, "A rebirth move that stalemates");
    let after = Position::from_fen(&rules, stalemate.fen_after.as_ref().unwrap()).unwrap();
    assert_eq!(after.outcome(1).unwrap().reason, Reason::Stalemate);
    assert_eq!(pieces(stalemate), 5);

    let choice =
        of_kind(&found, "Legal here, not in chess: a rebirth move that reaches the last rank without promotion");
    let step = &choice.uci.as_ref().unwrap()[..4];
    assert!(position(&rules, choice).parse_uci(&format!("{step}q")).is_ok());
    assert!(choice.caption.contains("may instead be played as"), "{}", choice.caption);
}

#[test]
fn rebirth_has_one_card_for_each_cause_and_for_each_condition_that_forbids_it() {
    let (rules, found) = (rules("rebirth"), edge_cases("rebirth"));
    assert_eq!(found.iter().filter(|example| example.kind.starts_with("Legal here")).count(), 2, "{found:#?}");
    for condition in [
        "the player is in check before the move",
        "the player has a queen after the move",
        "the player's rook is attacked by an enemy piece",
        "the opponent is in check after the move",
        "the opponent is in check after the choice",
        "it would leave the player in check",
    ] {
        let example = of_kind(&found, &format!("No rebirth move when {condition}"));
        let answer = position(&rules, example).why(example.uci.as_ref().unwrap()).unwrap();
        assert!(!answer.legal && example.caption.contains(&answer.because), "{example:?}");
        assert!(!example.squares.is_empty() && example.attacks.is_empty() == condition.contains("queen"));
    }
}

#[test]
fn a_last_queen_may_be_safe_from_capture() {
    let (chess, reformed) = (rules("chess"), rules("chessreformed"));
    let found = edge_cases("chessreformed");
    let example = of_kind(&found, "Legal in chess, not here: a move that captures a queen");
    let (in_chess, uci) = (position(&chess, example), example.uci.as_ref().unwrap());

    assert_eq!(in_chess.victim(in_chess.parse_uci(uci).unwrap()).unwrap().piece, Piece::Queen);
    assert!(position(&reformed, example).parse_uci(uci).is_err());
    assert!(
        example.caption.contains("is in check from") && example.caption.contains("from taking a queen"),
        "{example:?}"
    );
    let [attacker, king] = example.attacks[0];
    assert!(example.is_forbidden && example.reason_is_after_move && example.squares == [king, attacker]);
    assert!(pieces(example) <= 5);
}

#[test]
fn passing_through_gives_checks_that_chess_cannot_have() {
    let found = edge_cases("chessreformed");
    for kind in [
        "Three checks at once",
        "Two checks along one line",
        "A check that is neither direct nor discovered",
        "A double check answered without moving the king",
        "A check answered by capturing a piece that does not give it",
        "A check here, not in chess",
        "Two rules in one move: pass-through and poison",
        "Another effect: a poison move that captures a pawn",
    ] {
        assert!(pieces(of_kind(&found, kind)) <= 7, "{kind}");
    }
    let en_passant = of_kind(&found, "Legal in chess, not here: a move that captures en passant");
    assert!(en_passant.caption.contains("is in check from") && !en_passant.attacks.is_empty(), "{en_passant:?}");
    of_kind(&found, "No pass-through move when the player has a queen");
}

#[test]
fn a_side_without_a_king_is_an_edge_case_although_chess_has_no_such_position() {
    let found = edge_cases("horde");
    let example = of_kind(&found, "A position here, not in chess: another number of kings");
    assert!(example.caption.starts_with("White has no king and Black has one king."), "{}", example.caption);
    assert_eq!(pieces(example), 1);
}

#[test]
fn a_move_that_only_chess_has_comes_with_the_rule_that_forbids_it() {
    for (name, cause) in [
        ("atomic", "would lose its own king"),
        ("capture.compulsory=true", ", and so must"),
        ("check.allowed=false", "because the move is forbidden by"),
        ("pawn.en_passant=false", "may not be taken en passant"),
    ] {
        let found = edge_cases(name);
        assert!(found.iter().any(|example| example.caption.contains(cause)), "{name}: {found:#?}");
    }
}

#[test]
fn each_way_to_end_a_game_is_shown_by_a_move() {
    for (name, kind, result) in [
        ("atomic", "A blast move that ends the game by the loss of a king", "a win for"),
        ("three-check", "A counted-check move that ends the game by the count of checks", "a win for"),
        ("extinction", "An extinction move that ends the game by extinction", "a win for"),
        ("racing-kings", "A last-word move that ends the game by a sudden win for both sides", "a draw"),
        ("graded-wins", "A bare-king move that ends the game by a bare king", "three quarters of a point for"),
    ] {
        let found = edge_cases(name);
        let caption = &of_kind(&found, kind).caption;
        assert!(caption.contains(result), "{caption}");
    }
}

#[test]
fn only_the_key_that_changes_nothing_is_called_idle() {
    let found =
        edge_cases("rebirth+rebirth.check=after+castling.allowed=false+castling.from_move=5+draws.repetitions=4");
    let idle: Vec<_> =
        found.iter().filter_map(|example| example.kind.strip_prefix("A key that never made a difference: ")).collect();
    assert_eq!(idle, ["castling.from_move"]);
}

#[test]
fn a_short_forced_win_is_found_for_either_colour() {
    for (name, words) in [
        ("goal.king_squares=[e2]", "White wins within 2 moves"),
        ("black.goal.king_squares=[d2,e2,f2]", "Black wins within 2 moves"),
    ] {
        let found = edge_cases(name);
        let caption = &of_kind(&found, "A forced win from the start position").caption;
        assert!(caption.starts_with(words), "{caption}");
    }
    of_kind(&edge_cases("goal.king_squares=[e1]"), "The game is over at the start");
}

#[test]
fn findings_depend_on_the_seed_and_not_on_threads_or_batches() {
    let rules = rules("rebirth+chessreformed");
    let fuzz = |seed, threads, batches: &[u64]| {
        on_threads(threads, || {
            let mut fuzzer = Fuzzer::new(Some(&rules), seed);
            batches.iter().for_each(|&count| fuzzer.run(count));
            fuzzer.findings()
        })
    };
    assert_eq!(fuzz(7, 1, &[60]), fuzz(7, 5, &[1, 40, 19]));
    assert_ne!(fuzz(7, 2, &[60]).edge_cases, fuzz(8, 2, &[60]).edge_cases);
}

#[test]
fn random_rule_sets_reach_every_tag_often() {
    let mut fuzzer = Fuzzer::new(None, 1);
    fuzzer.run(2500);
    let findings = fuzzer.findings();
    assert_eq!(findings.violations, []);
    for tag in Tag::all() {
        assert!(findings.tags[&tag] >= 15, "{tag:?} came up {} times", findings.tags[&tag]);
    }
}
