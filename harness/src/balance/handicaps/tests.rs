use rulesmith_rules::general::Piece;

use super::*;

fn handicaps(rules: &str) -> Handicaps {
    Handicaps::new(&Entrant::parse(rules).unwrap(), true).unwrap()
}

/// The single handicaps for `side`, in words.
fn offered(rules: &str, side: Color) -> String {
    Vec::from_iter(handicaps(rules).children(0, side).into_iter().map(|(_, words, _)| words)).join("\n")
}

#[test]
fn each_sort_of_handicap_gives_the_rules_that_its_words_say() {
    let children = handicaps("chess").children(0, Color::White);
    let start = |rest: &str| format!(r#"chess+start="rnbqkbnr/{rest} - 0 1""#);
    for (words, text) in [
        ("Black moves first", start("pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq")),
        ("Black's pawn of d7 starts on d5", start("ppp1pppp/8/3p4/8/8/PPPPPPPP/RNBQKBNR w KQkq")),
        ("White has no rook on h1", start("pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 w Qkq")),
        ("White's queen goes at most 2 steps", "chess+white.pieces.queen=Q2".into()),
        ("White may not castle", "chess+white.castling.allowed=false".into()),
        ("White has no double step", "chess+white.pawn.double_step_ranks=[]".into()),
    ] {
        let found = children.iter().find(|(_, own, _)| own == words);
        assert_eq!(found.map(|(entrant, ..)| &entrant.text), Some(&text), "{words}");
    }
}

#[test]
fn no_chain_of_handicaps_touches_the_designers_new_piece() {
    let (mut handicaps, mut parent) = (handicaps("white.pieces.bishop=BN"), 0);
    for depth in 1..=4 {
        let children = handicaps.children(parent, Color::ALL[depth % 2]);
        for (entrant, words, change) in &children {
            let rules = Rules::new(&entrant.rules).unwrap();
            let bishops = Color::ALL.map(|color| {
                (&*rules.set().side(color).pieces.bishop, rules.start().general().pieces(color, Piece::Bishop).len())
            });
            assert_eq!((bishops, change.handicaps as usize), ([("BN", 2), ("B", 2)], depth), "{words}");
        }
        parent = handicaps.recipes.len() - children.len() / 2;
    }
}

#[test]
fn a_handicap_neither_takes_the_designers_change_back_nor_gives_it_to_both() {
    let start = |fen: &str| format!("start={fen} KQkq - 0 1");
    for (rules, side, barred) in [
        (start("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"), Color::White, "no queen"),
        (start("rnbqkbnr/pppppppp/8/8/8/4N3/PPPPPPPP/RNBQKBNR w"), Color::White, "no knight"),
        (start("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR w"), Color::White, "starts on d5"),
        (start("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b"), Color::Black, "moves first"),
        ("black.pieces.rook=R2".into(), Color::White, "rook goes"),
        ("black.castling.allowed=false".into(), Color::White, "may not castle"),
        ("white.pawn.double_step_ranks=[2,3]".into(), Color::White, "double step"),
        ("white.rule.more=my knights can move as W".into(), Color::White, "no knight"),
        ("white.rebirth.enabled=true".into(), Color::White, "no rook"),
    ] {
        let offered_here = offered(&rules, side);
        assert!(!offered_here.contains(barred) && offered_here.lines().count() > 4, "{rules}:\n{offered_here}");
        assert!(side == Color::Black || offered("chess", side).contains(barred), "{barred}");
    }
}

#[test]
fn games_with_other_boards_sentences_or_shuffled_starts_have_handicaps_too() {
    for (rules, expected) in [
        ("capablanca", "White's chancellor goes at most 3 steps"),
        ("shogi", "White has no lance on a1"),
        ("xiangqi", "White has no cannon on b3"),
        ("duck", "White has no queen on d1"),
        ("horde", "Black moves first"),
        ("chess960", "White's rook goes at most 4 steps"),
    ] {
        let offered = offered(rules, Color::White);
        assert!(offered.contains(expected), "{rules}:\n{offered}");
    }
    assert!(!offered("chess960", Color::White).contains(" on "), "a FEN would end the shuffling");
}

#[test]
fn two_orders_of_the_same_handicaps_are_one_candidate() {
    let mut handicaps = handicaps("chess");
    let singles = handicaps.children(0, Color::White);
    let [of_first, of_second] = [1, 2].map(|parent| handicaps.children(parent, Color::White));
    assert!(of_first.iter().any(|(_, words, _)| words.ends_with(&singles[1].1)));
    assert!(of_second.iter().all(|(_, words, _)| !words.ends_with(&singles[0].1)));
}
