//! A position or a move with a title and a few sentences.

use rulesmith_rules::general::{KindName, Letter};
use rulesmith_rules::{Example, Move, Position};

use super::line::Ply;
use super::step::Step;
use super::{Line, View, color_name};
use crate::shorten;

pub(crate) struct Card {
    pub title: String,
    /// The position, and the one after the move if there is one.
    pub boards: Vec<Captioned>,
    pub text: String,
    /// A command that shows it, or its FEN. May be empty.
    pub source: String,
    pub link: Option<Link>,
}

pub(crate) struct Captioned {
    pub caption: String,
    pub view: View,
}

#[derive(Clone)]
pub(crate) struct Link {
    pub text: String,
    /// What follows the `#`.
    pub target: String,
}

impl Card {
    /// `letters` say what those of new kinds stand for.
    pub fn of_example(example: &Example, letters: &[(Letter, KindName)]) -> Self {
        let (uci, san) = (example.uci.as_deref().unwrap_or_default(), example.san.as_deref().unwrap_or_default());
        let step = Step::new([&example.fen, example.fen_after.as_ref().unwrap_or(&example.fen)], uci, san);
        let (name, arrow) =
            (if san.is_empty() { uci } else { san }, if example.is_forbidden { "forbidden" } else { "move" });
        let board = |caption, fen: &str| Captioned { caption, view: View::of_fen(fen).naming(letters) };

        let mut boards = vec![board(format!("{} to move", color_name(step.mover)), &example.fen)];
        if let Some(fen) = &example.fen_after {
            let caption = match (example.is_forbidden, san.is_empty()) {
                (true, true) => "If it were legal".into(),
                (true, false) => format!("If {san} were legal"),
                (false, _) => format!("After {}", if name.is_empty() { "the move" } else { name }),
            };
            boards.push(board(shorten::name(&caption), fen));
            step.show_before(&mut boards[0].view, arrow);
            step.show_after(&mut boards[1].view, arrow);
        } else {
            Step { effects: Vec::new(), ..step }.show_before(&mut boards[0].view, arrow);
        }

        let with_reason = if example.reason_is_after_move { boards.len() - 1 } else { 0 };
        let view = &mut boards[with_reason].view;
        example.squares.iter().for_each(|&square| view.sign("reason", square));
        example.attacks.iter().for_each(|&[from, to]| view.arrow("attack", from, to));
        Self {
            title: shorten::sentence(&example.kind),
            boards,
            text: shorten::sentence(&example.caption),
            source: example.command.as_ref().unwrap_or(&example.fen).clone(),
            link: None,
        }
    }

    /// A legal move, with what it does.
    pub(super) fn of_move(title: String, position: &Position<'_>, mv: Move) -> Self {
        let (letters, (ply, step)) = (position.rules().general().new_letters(), Ply::new(position, mv, &[]));
        let mut before = View::of(position).naming(&letters);
        step.show_before(&mut before, "move");
        let boards = vec![
            Captioned { caption: Line::turn(position), view: before },
            Captioned { caption: format!("After {}", ply.name), view: ply.view.naming(&letters) },
        ];
        let text = format!("{} {}", ply.words, ply.effects).trim_end().into();
        Self { title, boards, text, source: String::new(), link: None }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn views(fen: &str, uci: &str, san: &str, after: &str) -> [Value; 2] {
        let mut example = Example::default();
        (example.fen, example.fen_after) = (fen.into(), Some(after.into()));
        (example.uci, example.san) = (Some(uci.into()), Some(san.into()));
        let boards = Card::of_example(&example, &[]).boards;
        [0, 1].map(|index| serde_json::to_value(&boards[index].view).unwrap())
    }

    #[test]
    fn a_move_has_an_arrow_and_its_effects_have_signs() {
        let [before, after] = views("7k/8/6R1/5B2/4P3/8/8/K7 w", "a1a2,g6f5", "Ka2=Q", "7k/8/6Q1/8/8/8/K7/8 b");
        assert_eq!(before["arrows"], json!({"move": [["a1", "a2"]]}));
        assert_eq!(after["signs"], json!({"effect": ["e4", "f5", "g6"]}));
        assert_eq!(after["gone"], json!({"e4": "P", "f5": "B"}));
    }

    #[test]
    fn castling_en_passant_and_promotion_are_moves_without_effects() {
        for (fen, uci, san, after, arrows) in [
            ("k3/4/4/1KR1 w", "b1c1", "O-O", "k3/4/4/1RK1 b", json!([["b1", "c1"], ["c1", "b1"]])),
            ("k3/4/1pP1/K3 w", "c2b3", "cxb3", "k3/1P2/4/K3 b", json!([["c2", "b3"]])),
            ("k3/2P1/4/K3[] w", "c3c4q", "c4=Q", "k1Q~1/4/4/K3[] b", json!([["c3", "c4"]])),
            ("k3/2P1/4/K3[] w", "c3c4+", "Pc4=+P", "k1+P1/4/4/K3[] b", json!([["c3", "c4"]])),
        ] {
            let [_, view] = views(fen, uci, san, after);
            assert_eq!((&view["arrows"], view.get("signs")), (&json!({"move": arrows}), None), "{san}");
        }
    }

    #[test]
    fn a_drop_comes_from_the_hand_gating_is_an_effect_and_a_pass_has_no_arrow() {
        let after = |uci, after| views("k2/2P/3/K1N[HPp] w", uci, "", after)[1].take();
        assert_eq!(after("P@b2", "k2/2P/1P1/K1N[Hp] b")["arrows"], json!({"move": [["@P", "b2"]]}));
        assert_eq!(after("c1b3h", "k2/1NP/3/K1H[Pp] b")["signs"], json!({"effect": ["c1"]}));
        assert_eq!(after("a1a1", "k2/2P/3/K1N[HPp] b").get("arrows"), None);
    }

    #[test]
    fn an_arrow_reaches_the_last_file_and_rank_of_the_largest_board() {
        let [before, after] =
            [["k11", "K10R"], ["k10R", "K11"]].map(|[top, low]| format!("{top}/{}{low}", "12/".repeat(8)));
        assert_eq!(views(&before, "l1l10", "Rl10", &after)[0]["arrows"], json!({"move": [["l1", "l10"]]}));
    }
}
