//! Other boards, kinds and hands.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rayon::prelude::*;
use rulesmith_checks::invariants::{
    Interpreted, Invariant, Layouts, Legality, MakeUnmake, Mirror, Parsers, Reference, RoundTrip, Verdict,
};
use rulesmith_checks::{Subject, seeded, targets};
use rulesmith_rules::general::Square;
use rulesmith_rules::syntax::{Clause, Effect, MoveSort, Part};
use rulesmith_rules::{Game, RuleSet};

use crate::holds;

const BUILT_INS: [(&str, &[&str]); 12] = [
    ("crazyhouse", &["move:drop", "fen:~"]),
    ("capablanca", &["move:new-movement", "move:castling"]),
    ("grand", &["move:new-promotion", "move:en-passant"]),
    ("gardner", &["move:promotion"]),
    ("los-alamos", &["move:promotion"]),
    ("seirawan", &["move:gating", "move:castling"]),
    ("grasshopper", &["move:new-movement"]),
    ("shatranj", &["move:new-movement", "end:sentence"]),
    ("makruk", &["move:new-promotion"]),
    ("minishogi", &["move:drop", "move:new-promotion"]),
    ("shogi", &["move:drop", "move:new-promotion"]),
    ("xiangqi", &["move:across-the-river", "end:perpetual-check"]),
];

/// Each must be part of the line of some rule set under which a game was checked.
const IN_RULES: &str = r#"board.files=1+ | board.files=12 | board.ranks=2+ | board.ranks=10 | board.holes | zones.camp
    | their camp | letter = "+ | letter = "off" | zone = | drop_zone = | promotions = | limit = | royal = true
    | royal = "last" | pawn = true | stranded = true | moves = "none" | hand.resets_clock
    | white.kinds | mRcpR | gQ | nN | lh | imfnD | hand.captures | black.hand
    | hand.reverts | hand.drops | hand.zone | hand.compulsory | hand.one_per_file | hand.no_check | hand.no_mate
    | hand.gating | promotion.zone | promotion.leaving | promotion.optional | pawn.promotions=[] | double_step_zone
    | triple_step_zone | pawn.en_passant | castling.partners | castling.rank | castling.queenside | castling.kingside
    | shuffle.zone | shuffle.pieces | shuffle.opposite_colours | shuffle.king_between_rooks | "rotated" | "independent"
    | perpetual_check | goal.checkmate | pass.enabled | "stalemated" | rebirth.enabled | blast.enabled | poison.enabled
    | pass_through.enabled | extinction.enabled | king.role | in hand | in enemy hand)
    | home of | sort in piece | gates | marks. | counters."#;

/// Each must be seen in some game that was checked, or in its sentences.
const IN_GAMES: &str = "move:drop move:gating move:pass move:first-move move:new-promotion move:new-movement move:castling \
    move:en-passant move:triple-step move:rebirth move:blast fen:~ fen:+ fen:* end:perpetual-check end:checkmate \
    end:stalemate end:insufficient-material end:extinction end:sentence word:drop word:put-in-hand word:drop-effect \
    word:remove-from-hand";

/// Notes what the cases have had in them.
#[derive(Default)]
struct Census {
    lines: Mutex<String>,
    seen: Mutex<BTreeSet<String>>,
}

impl Invariant for Census {
    fn name(&self) -> &'static str {
        "census"
    }

    fn check_game(&self, subject: &Subject, game: &Game<'_>) -> Verdict {
        let (start, rules) = (game.start(), subject.rules());
        let mut seen = Vec::from_iter(start.fen().matches(['~', '+', '*']).map(|sign| format!("fen:{sign}")));
        seen.extend(game.outcome().map(|outcome| format!("end:{}", outcome.reason.name())));
        for mv in start.legal_moves() {
            let parts = mv.general();
            let is_pawns = rules.general().name(parts.piece).as_str() == "pawn" && parts.from != Square::Hand;
            let sorts = [
                ("castling", mv.is_castling()),
                ("en-passant", mv.is_en_passant()),
                ("promotion", parts.promotion.is_some()),
                ("triple-step", is_pawns && (parts.from.rank() as u8).abs_diff(parts.to.rank() as u8) == 3),
            ];
            let sorts = sorts.into_iter().filter_map(|(name, holds)| holds.then_some(name));
            seen.extend(sorts.chain(rules.tag_names(start.tags(mv))).map(|name| format!("move:{name}")));
        }
        self.seen.lock().unwrap().extend(seen);
        Ok(())
    }

    fn check_rules(&self, subject: &Subject) -> Verdict {
        *self.lines.lock().unwrap() += &subject.rules().set().to_line();
        let sentences = subject.rules().set().sides.iter().flat_map(|side| &side.sentences);
        let words =
            sentences.flat_map(|sentence| Part::Clause(&sentence.tree().clause).walk()).filter_map(|part| match part {
                Part::Clause(Clause::Forbid { trigger, .. } | Clause::After { trigger, .. })
                    if trigger.pattern.sort == MoveSort::Drop =>
                {
                    Some("word:drop")
                }
                Part::Effect(Effect::PutInHand(..)) => Some("word:put-in-hand"),
                Part::Effect(Effect::RemoveFromHand(..)) => Some("word:remove-from-hand"),
                Part::Effect(Effect::Drop(..)) => Some("word:drop-effect"),
                _ => None,
            });
        self.seen.lock().unwrap().extend(words.map(String::from));
        Ok(())
    }
}

impl Census {
    fn unseen<'a>(&self, wanted: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        let seen = self.seen.lock().unwrap();
        wanted.into_iter().filter(|&name| !seen.contains(name)).collect()
    }
}

#[test]
fn random_boards_kinds_and_hands_agree_with_the_reference_model() {
    let census = Census::default();
    holds(600, |u| targets::any_board(&[&Reference, &census], u));

    let lines = census.lines.lock().unwrap();
    let mut missing = census.unseen(IN_GAMES.split_whitespace());
    missing.extend(IN_RULES.split('|').map(str::trim).filter(|&words| !lines.contains(words)));
    assert!(missing.is_empty(), "no case had {missing:?}");
}

#[test]
fn each_built_in_beyond_the_board_of_chess_holds_every_invariant() {
    BUILT_INS.par_iter().for_each(|(name, wanted)| {
        let (subject, census) = (Subject::new(&RuleSet::load(name).unwrap()).unwrap(), Census::default());
        let others: [&dyn Invariant; 5] = [&MakeUnmake, &Legality, &Interpreted, &Mirror, &RoundTrip];
        for number in 0..100 {
            for invariant in [&Reference as &dyn Invariant, &census, others[number as usize % others.len()]] {
                seeded(1, number, |u| targets::these_rules(invariant, &subject, u));
            }
        }
        let missing = census.unseen(wanted.iter().copied());
        assert!(missing.is_empty(), "no case of {name} had {missing:?}");
    });
}

#[test]
fn on_any_board_unmaking_restores_everything_and_listed_moves_are_legal() {
    holds(80, |u| targets::any_board(&[&MakeUnmake, &Legality], u));
}

#[test]
fn any_board_plays_the_same_when_mirrored_without_shortcuts_and_in_the_other_layout() {
    holds(80, |u| targets::any_board(&[&Mirror, &Interpreted, &Layouts], u));
}

#[test]
fn notation_on_any_board_survives_a_round_trip_and_garbling() {
    holds(80, |u| targets::any_board(&[&RoundTrip, &Parsers], u));
}

#[test]
fn narrow_rules_play_the_same_in_the_wide_layout() {
    holds(600, |u| targets::any_rules(&Layouts, u));
    holds(100, |u| targets::any_sentences(&[&Layouts], u));
}
