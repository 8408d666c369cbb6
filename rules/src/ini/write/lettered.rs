//! What the keys of a rule set say of each side and each kind, with letters in the place of names.

use std::fmt::Debug;

use cozy_chess::Color;

use super::keys::first_move_region;
use super::types::{Man, men, rank};
use crate::board::grid::{BitBoard, Square};
use crate::board::{KindName, Letter};
use crate::spec::RuleSet;
use crate::spec::sentence::syntax::Clause;

/// A rule set, with the letter in the section of each of its kinds.
pub(super) struct Lettered<'a> {
    pub set: &'a RuleSet,
    pub letter: &'a dyn Fn(Color, KindName) -> Option<Letter>,
}

impl Lettered<'_> {
    pub fn letters(&self, color: Color, names: impl IntoIterator<Item = KindName>) -> Vec<Letter> {
        let mut letters = Vec::from_iter(names.into_iter().filter_map(|name| (self.letter)(color, name)));
        letters.sort();
        letters
    }

    pub fn state_side(&self, color: Color, original: &RuleSet, state: &mut dyn FnMut(&str, &dyn Debug)) {
        let (set, side) = (self.set, self.set.side(color));
        state("king.role", &self.letters(color, men(set, color).filter(Man::is_royal).map(|man| man.kind.name)));
        state("pawn.en_passant", &takes_en_passant(set, color));
        state("blast.immune", &side.blast.enabled.then(|| self.letters(color, side.blast.immune_kinds())));
        if men(original, color).any(|man| man.is_pawn_of_chess()) {
            let far = (0..2)
                .flat_map(|back| rank(set, color, u32::from(set.board.size().ranks) - back))
                .collect::<BitBoard>();
            state("pawn.double_step_ranks", &(first_move_region(set, color) - far - rank(set, color, 1)));
        }
        let triples = side.pawn.triple_step_zone.as_ref().map(|zone| zone.squares(set, color));
        state("pawn.triple_step_zone", &triples.is_some_and(|squares| !squares.is_empty()));
        if men(original, color).any(|man| !man.promotions().is_empty()) {
            let last = rank(set, color, set.board.size().ranks.into());
            state("promotion.zone", &side.promotion.zone.as_ref().map_or(last, |zone| zone.squares(set, color)));
            state("promotion.optional", &side.promotion.optional);
            state("promotion.leaving", &side.promotion.leaving);
        }
        if starts_with_right(original, color) {
            let (castling, king) = (&side.castling, self.letters(color, [set.king_of(color)]));
            let partners = self.letters(color, castling.partners.clone());
            state(
                "castling",
                &(starts_with_right(set, color), king, partners, castling.rank, castling.king_files(set.board.size())),
            );
        }
        let held = |names: &[KindName]| {
            let may_be_held = |man: &Man<'_>| !man.is_royal() && man.kind.letter.is_some_and(|letter| !letter.has_plus);
            self.letters(
                color,
                men(set, color).filter(may_be_held).map(|man| man.kind.name).filter(|name| names.contains(name)),
            )
        };
        if original.has_hands() {
            let hand = &side.hand;
            state("hand", &(hand.captures, hand.reverts || !hand.captures, hand.drops, hand.compulsory, hand.gating));
            state("hand.one_per_file", &held(&hand.one_per_file));
        }
        if original.side(!color).king.is_royal() {
            state("check", &side.check);
            state("scoring.perpetual_check", &side.scoring.perpetual_check);
            state("hand.no_check", &held(&side.hand.no_check));
            state("hand.no_mate", &held(&side.hand.no_mate));
        }
    }

    pub fn state_kind(&self, man: &Man<'_>, state: &mut dyn FnMut(&str, &dyn Debug)) {
        let (set, color, side) = (self.set, man.color, self.set.side(man.color));
        // A pawn that is not that of chess has first moves, which are compared as sentences.
        state("moves", &(man.moves(), man.is_pawn_of_chess()));
        state("zone", &man.region());
        state("promotions", &self.letters(color, man.promotions()));
        let is_result = men(set, color).any(|other| other.promotions().contains(&man.kind.name));
        state("limit", &man.kind.limit.filter(|_| is_result));
        state(
            "part in en passant",
            &(man.counts_as_pawn() && Color::ALL.into_iter().any(|color| takes_en_passant(set, color))),
        );
        let is_dropped = set.has_hands()
            && side.hand.drops
            && !man.is_royal()
            && man.kind.letter.is_some_and(|letter| !letter.has_plus);
        state("squares without a move", &(man.kind.stranded && (is_dropped || side.promotion.optional)));
        let zone = man.kind.drop_zone.as_ref().or(side.hand.zone.as_ref());
        let mut squares = zone.map_or(set.board.squares(), |zone| zone.squares(set, color));
        let ends = [(1, side.pawn.first_rank), (set.board.size().ranks.into(), man.kind.stranded)];
        ends.into_iter()
            .filter(|&(_, is_open)| man.is_pawn() && !is_open)
            .for_each(|(number, _)| squares -= rank(set, color, number));
        let offsets = man.moves().offsets();
        let turn = if color == Color::White { 1 } else { -1 };
        let has_move = |from: &Square| {
            offsets.iter().any(|&(files, ranks)| {
                from.try_offset(files * turn, ranks * turn).is_some_and(|to| man.region().has(to))
            })
        };
        squares =
            squares.into_iter().filter(|from| man.kind.stranded || offsets.is_empty() || has_move(from)).collect();
        state("drops", &is_dropped.then_some(squares));
    }
}

/// Whether a colour could ever capture en passant.
fn takes_en_passant(set: &RuleSet, color: Color) -> bool {
    let enemy = set.side(!color);
    let has_first_move = enemy.sentences.iter().any(|sentence| matches!(sentence.tree().clause, Clause::Can { .. }));
    let steps_far = |man: Man<'_>| match man.is_pawn() {
        true => !man.double_steps().is_empty() || enemy.pawn.triple_step_zone.is_some(),
        false => {
            let offsets = [man.moves().only(|way| !way.captures).offsets(), man.first_moves().offsets()].concat();
            man.kind.pawn && (has_first_move || offsets.iter().any(|&(files, ranks)| ranks == 2 && files % 2 == 0))
        }
    };
    set.side(color).pawn.en_passant
        && men(set, color).any(|man| man.counts_as_pawn())
        && men(set, !color).any(steps_far)
}

fn starts_with_right(set: &RuleSet, color: Color) -> bool {
    let (fen, side) = (set.start.fen(0), set.side(color));
    let is_own = |letter: char| letter.is_ascii_alphabetic() && letter.is_ascii_uppercase() == (color == Color::White);
    let is_right = |letter: char| is_own(letter) && (!side.hand.gating || "KQkq".contains(letter));
    side.castling.allowed && side.king.exists() && fen.split(' ').nth(2).is_some_and(|field| field.contains(is_right))
}
