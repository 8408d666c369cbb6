//! The motif of a sentence: the pieces that its sets and conditions ask for.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::syntax::{
    Action, Choice, Clause, Condition, Filter, Kind, MoveSort, Number, Part, Pattern, Relation, Set, Side, Tree,
};

use super::sketch::Sketch;
use super::{Dice, motifs};

/// A count asks for no more pieces than this.
const MOST_COUNTED: u32 = 9;

/// One sentence of one side, while its pieces are placed.
struct Scene<'s, 'a, 'data> {
    sketch: &'s mut Sketch<'a, 'data>,
    color: Color,
    sentence: usize,
    tree: &'a Tree,
    chosen: Vec<(&'a str, Square)>,
}

pub(super) fn some_sentence(sketch: &mut Sketch<'_, '_>, color: Color) -> Option<()> {
    let sentences = &sketch.side(color).sentences;
    let sentence = sketch.u.below(sentences.len().max(1));
    let tree = sentences.get(sentence)?.tree();
    Scene { sketch, color, sentence, tree, chosen: Vec::new() }.clause();
    Some(())
}

impl<'a> Scene<'_, 'a, '_> {
    fn clause(&mut self) {
        let clause = &self.tree.clause;
        if let Clause::After { action: Action::Choice(choice), .. } | Clause::Instead { choice, .. } = clause {
            self.choose(choice);
        }
        let is_about_moves = match clause {
            Clause::Forbid { trigger, .. } | Clause::After { trigger, .. } | Clause::Again { trigger, .. } => {
                self.offer(self.color, &trigger.pattern);
                true
            }
            _ => matches!(clause, Clause::Instead { .. }),
        };
        for part in Part::Clause(clause).parts() {
            if !matches!(part, Part::Set(_)) || !is_about_moves {
                self.part(part);
            }
        }
    }

    fn choose(&mut self, choice: &'a Choice) -> Option<()> {
        for (name, set) in &choice.names {
            let square = self.furnish(set, BitBoard::FULL)?;
            self.chosen.push((name, square));
        }
        Some(())
    }

    /// Gives `mover` a move of this sort.
    fn offer(&mut self, mover: Color, pattern: &'a Pattern) -> Option<()> {
        let origins = |sketch: &Sketch<'_, '_>, piece, victim: Option<Square>| {
            victim.map_or(BitBoard::FULL, |victim| sketch.attacking(mover, piece, victim))
        };
        let victim = match (pattern.sort, &pattern.of) {
            (MoveSort::Promotion, _) => return motifs::promotion(self.sketch, mover),
            (MoveSort::Drop, _) => {
                let kinds = if let Some(Set::Pieces { kinds, .. }) = &pattern.by { kinds.as_deref() } else { None };
                let piece = self.kind(mover, kinds);
                return self.sketch.hold(mover, piece, 1);
            }
            (MoveSort::Castling, _) => return motifs::castling(self.sketch, mover),
            (MoveSort::EnPassant, _) => return motifs::en_passant(self.sketch, mover),
            (MoveSort::Capture, Some(of)) => self.furnish_with(of, BitBoard::FULL, Some(!mover)),
            (MoveSort::Capture, None) => {
                let region = self.sketch.region();
                self.sketch.put_any(!mover, region)
            }
            _ => None,
        };
        self.sketch.foci.extend(victim);
        let piece = match &pattern.by {
            Some(Set::Pieces { kinds, .. }) => self.kind(mover, kinds.as_deref()),
            _ => self.sketch.kind(mover),
        };
        self.sketch.put_focus(mover, piece, origins(self.sketch, piece, victim)).map(drop)
    }

    fn part(&mut self, part: Part<'a>) {
        if self.sketch.u.one_in(5) {
            return;
        }
        match part {
            Part::Set(set) | Part::Condition(Condition::Exists(set)) => _ = self.furnish(set, BitBoard::FULL),
            Part::Condition(Condition::Has(side, set)) => {
                _ = self.furnish_with(set, BitBoard::FULL, Some(self.color(*side)));
            }
            Part::Condition(Condition::Meets(first, second) | Condition::Within(first, second)) => {
                let region = self.furnish(second, BitBoard::FULL).map(|_| self.squares(second));
                self.furnish(first, region.unwrap_or(BitBoard::FULL));
            }
            Part::Condition(Condition::Not(inner)) => {
                if let Condition::Has(side, Set::Pieces { kinds: Some(kinds), .. }) = &**inner {
                    let color = self.color(*side);
                    let piece = self.kind(color, Some(kinds));
                    self.sketch.wipe_out(
                        color,
                        Vec::from_iter((piece != self.sketch.model.king(color)).then_some(piece)).as_slice(),
                    );
                }
            }
            Part::Condition(Condition::InCheck(side)) => _ = self.check(self.color(*side)),
            Part::Condition(Condition::CanPlay { side, pattern, .. }) => _ = self.offer(self.color(*side), pattern),
            Part::Condition(Condition::Compare(Number::Count(set), _, Number::Digits(count))) => {
                let count = count.min(&MOST_COUNTED).saturating_sub(self.sketch.u.below(2) as u32);
                (0..count).for_each(|_| _ = self.furnish(set, BitBoard::FULL));
            }
            Part::Number(Number::InHand(side, kinds)) => {
                let (color, count) = (self.color(*side), self.sketch.u.pick(&[1, 2, 3]));
                let piece = self.kind(color, kinds.as_deref());
                self.sketch.hold(color, piece, count);
            }
            _ => part.parts().into_iter().for_each(|inner| self.part(inner)),
        }
    }

    fn check(&mut self, color: Color) -> Option<Square> {
        let (king, piece) = (self.sketch.some_king(color)?, self.sketch.kind(!color));
        self.sketch.put(!color, piece, self.sketch.attacking(!color, piece, king))
    }

    fn furnish(&mut self, set: &'a Set, region: BitBoard) -> Option<Square> {
        self.furnish_with(set, region, None)
    }

    /// Makes a square of `region` one of the set, as far as placing pieces can. A piece of no side goes to `owner`.
    fn furnish_with(&mut self, set: &'a Set, region: BitBoard, owner: Option<Color>) -> Option<Square> {
        match set {
            Set::Pieces { side, kinds, .. } => {
                let color =
                    side.map(|side| self.color(side)).or(owner).unwrap_or_else(|| self.sketch.u.pick(&Color::ALL));
                let piece = self.kind(color, kinds.as_deref());
                self.sketch.put_focus(color, piece, region)
            }
            Set::Union(parts) => {
                let part = &parts[self.sketch.u.below(parts.len())];
                self.furnish_with(part, region, owner)
            }
            Set::Filtered(base, filters) => {
                let region = filters.iter().fold(region, |region, filter| self.narrowed(region, filter));
                self.furnish_with(base, region, owner)
            }
            _ => {
                let square = self.sketch.u.square_in(self.squares(set) & region)?;
                self.sketch.foci.push(square);
                owner.and_then(|color| self.sketch.put_any(color, square.bitboard())).or(Some(square))
            }
        }
    }

    /// The part of `region` that a filter keeps, or all of it where that depends on a move.
    fn narrowed(&mut self, region: BitBoard, filter: &'a Filter) -> BitBoard {
        if !filter.negated && filter.relation != Relation::On {
            self.furnish(&filter.operand, BitBoard::FULL);
        }
        let kept = region & self.squares(&Set::Filtered(Box::new(Set::All), vec![filter.clone()]));
        if kept.is_empty() { region } else { kept }
    }

    fn squares(&self, set: &Set) -> BitBoard {
        let model = self.sketch.model;
        model.squares_in(&model.board(&self.sketch.setup), self.color, self.sentence, &self.chosen, set)
    }

    fn color(&self, side: Side) -> Color {
        if side == Side::Mine { self.color } else { !self.color }
    }

    fn kind(&mut self, color: Color, kinds: Option<&[Kind]>) -> Piece {
        let model = self.sketch.model;
        let named = |name| model.piece_named(name).expect("a sentence names only kinds of the game");
        match (kinds.map(|kinds| self.sketch.u.pick(kinds)), &self.tree.for_each) {
            (Some(Kind::Fixed(name)), _) => named(name),
            (Some(Kind::Each), Some((_, each))) => named(self.sketch.u.pick(each)),
            _ => self.sketch.kind(color),
        }
    }
}
