use rulesmith_rules::{Piece, Position, Square, general};

use crate::{played, rules};

/// The rule set, the position, the move, the rule that refuses it, some of the reason, and its squares.
const REFUSALS: [[&str; 6]; 27] = [
    [
        "rebirth",
        "8/7k/4BP2/3R4/8/8/6K1/3r4 w - - 0 1",
        "f7=Q",
        "rebirth",
        "the rook on d5 is attacked from d1",
        "d5 d1",
    ],
    [
        "rebirth",
        "8/7k/4BP2/3R4/8/8/6K1/3r4 w - - 0 1",
        "f6f7,d5e6",
        "rebirth",
        "the rook on d5 is attacked from d1",
        "d5 d1",
    ],
    ["rebirth", "8/7k/4BP2/3R4/8/8/6K1/Q7 w - - 0 1", "f7=Q", "rebirth", "White has the queen on a1", "a1"],
    ["rebirth", "7k/8/8/4R3/8/2P1B3/6P1/6K1 w - - 0 1", "Bd4=Q", "rebirth", "king on h8 is in check from e5", "h8 e5"],
    ["rebirth", "4r2k/8/8/3R4/4B3/5P2/P7/4K3 w - - 0 1", "a3=Q", "rebirth", "king on e1 is in check from e8", "e1 e8"],
    ["rebirth", "8/7k/4BP2/3R4/8/8/6K1/8 w - - 0 1", "Kg3=Q", "rebirth", "no square for `tip`", "d5 e6"],
    ["chess", "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "check", "king on e1 is in check from e8", "e1 e8"],
    ["chess", "7k/8/8/K2pP2r/8/8/8/8 w - d6 0 1", "exd6", "check", "king on a5 is in check from h5", "a5 h5"],
    ["chess", "7k/8/8/K2pP3/8/8/8/8 w - - 0 1", "e5d6", "movement", "there is nothing to take", "e5 d6"],
    ["chess", "", "Bc4", "movement", "blocked by the pawn on e2", "e2"],
    ["chess", "", "e5", "movement", "the pawn on e2 cannot move to e5", "e2 e5"],
    ["chess", "", "Nd2", "movement", "the pawn on d2 is of its own side", "d2"],
    ["chess", "5rk1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "castling", "king on f1 is in check from f8", "f1 f8"],
    ["chess", "6k1/P7/8/8/8/8/8/4K3 w - - 0 1", "a8", "promotion", "must become a queen", "a8"],
    ["no-castling-10", "6k1/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "castling.from_move", "before move 11", ""],
    ["antichess", "8/8/8/3p4/4P3/8/8/8 w - - 0 1", "e5", "capture.compulsory", "can capture on d5", "d5"],
    [
        "racing-kings",
        "8/8/8/8/8/8/k6K/6R1 w - - 0 1",
        "Ra1",
        "check.allowed",
        "king on a2 is in check from a1",
        "a2 a1",
    ],
    ["atomic", "4k3/8/8/8/8/8/3p4/3RK3 w - - 0 1", "Rxd2", "blast", "White would lose its own king", "e1"],
    ["chessreformed", "", "Ra4", "pass-through", "White has the queen on d1", "a2 d1"],
    ["madrasi", "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", "e5", "paralysis", "the pawn on e4 is seen from d5", "e4 d5 e5"],
    ["conditional-powers", "4k3/8/8/8/8/8/8/K7 w - - 0 1", "Kb3", "mounted", "White has no knight", ""],
    ["queen-hunt", "4k3/8/8/3q4/4P3/8/8/K7 w - - 0 1", "e5", "hunt", "from e4 to d5", "e4 d5"],
    ["faceoff", "4k3/8/8/8/8/8/8/3K4 w - - 0 1", "Ke1", "faceoff", "Black has the king on e8", "e8"],
    ["duck", "", "e4", "duck", "needs the choice `/duck`", "e2 e4"],
    ["duck", "", "e4/duck:e7", "duck", "the pawn on e7 is not in \"empty squares\"", "e7"],
    ["royal-swap", "4k3/8/8/8/8/8/8/3Q1K2 w - - 0 1", "/trade", "trade", "White has no unmoved king", ""],
    ["king-of-the-hill", "7k/8/8/8/3K4/8/8/8 b - - 0 1", "Kh7", "king-goal", "the game is over", ""],
];

#[test]
fn a_refusal_names_the_rule_and_the_condition_that_failed_with_its_squares() {
    for [set, fen, text, rule, because, squares] in REFUSALS {
        let rules = rules(set);
        let position = played(&rules, fen, "").position().clone();
        let why = position.why(text).unwrap();
        let named = Vec::from_iter(why.squares.iter().map(ToString::to_string)).join(" ");
        assert!(
            !why.legal && why.rule.as_deref() == Some(rule) && why.because.contains(because) && named == squares,
            "{set}, {text}: {why:?}"
        );
        assert!(position.parse_move(text).unwrap_err().to_string().contains(&why.because));
    }
}

#[test]
fn a_legal_move_is_said_to_be_so_and_nonsense_is_an_error() {
    let rules = rules("duck");
    let why = rules.start().why("e2e4,duck:e5").unwrap();
    assert_eq!(
        (why.legal, why.rule.as_deref(), why.squares),
        (true, Some("duck"), vec![general::Square::E2, general::Square::E4, general::Square::E5])
    );
    for text in ["", "hello", "e4/goose", "e4/duck"] {
        assert!(rules.start().why(text).is_err(), "{text}");
    }
}

/// The walk that explains is separate from the one that lists, so each pair of squares holds the two to each other.
#[test]
fn every_illegal_move_has_a_reason() {
    let fens = [
        "r3k2r/1P2qppp/2n5/3pP3/1b3B2/2N2Q2/P4PPP/R3K2R w KQkq d6 0 12",
        "r3k2r/8/2N2n2/1B6/4p3/5R2/1p3P2/R3K3 b Qkq - 3 20",
    ];
    let sets = [
        "chess",
        "chessreformed+self-capture",
        "atomic",
        "antichess",
        "berolina",
        "madrasi",
        "monochromatic",
        "rifle",
        "benedict",
        "checkless",
        "warrior-king",
        "avalanche",
    ];
    for (set, fen) in sets.into_iter().flat_map(|set| fens.map(|fen| (set, fen))) {
        let rules = rules(set);
        let position =
            Position::from_fen(&rules, &if set == "berolina" { fen.replace("d6", "-") } else { fen.into() }).unwrap();
        for from in position.occupied_by(position.turn()) {
            let letters: &[&str] =
                if position.pieces(position.turn(), Piece::Pawn).has(from) { &["", "q", "k"] } else { &[""] };
            for text in
                Square::ALL.into_iter().flat_map(|to| letters.iter().map(move |letter| format!("{from}{to}{letter}")))
            {
                let why = position.why(&text).unwrap();
                let is_castling_by_rook = matches!(&*text, "e1h1" | "e1a1" | "e8h8" | "e8a8");
                assert!(
                    why.legal || is_castling_by_rook || !why.because.contains("the move is legal"),
                    "{set}, {fen}: {text}"
                );
            }
        }
    }
}
