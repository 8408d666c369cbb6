//! Clauses of common shapes, as masks that the hand-written paths read. A shape is recognised by what the clause says,
//! whether a key or a sentence said it. `Rules::interpreted` recognises none, and tests hold the two to each other.
//!
//! Those paths apply a shape to attacks too. So a clause that is off there has none, even if its condition always holds.

use std::sync::Arc;

use super::layout::bitboards::{Board, Kinds, Placed, at_most_one};
use super::layout::{BitBoard, Color, Piece, Square, get_king_moves};
use super::program::{Ability, Depth, Effect, Label, Men, MoveSort, Power, Reaction, Role, Squares, Test};
use crate::spec::keys::Manner;

/// `my KINDS can pass through my pieces`, always or `if I have no KIND`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passing {
    /// `None` if the side has no such clause.
    pub label: Option<Arc<Label>>,
    kinds: Kinds,
    /// The kind that the side must lack.
    lacking: Option<Piece>,
}

impl Passing {
    pub fn recognise(power: &Power, color: Color) -> Option<Self> {
        let own = |piece| Test::Exists(Squares::Men(Men::of(color, Kinds::new(&[piece]))));
        let lacking = Piece::ALL.into_iter().find(|&piece| power.condition == own(piece).negated());
        let kinds = as_men(&power.holders)?.kinds;
        let fits = matches!(&power.ability, Ability::Pass(squares) if *squares == Squares::pieces_of(color))
            && power.label.depth == Depth::Attack
            && (power.condition.is_true() || lacking == Some(Piece::Queen))
            && kinds.ignores_squares()
            && !kinds.has(Piece::King);
        fits.then(|| Self { label: Some(Arc::clone(&power.label)), kinds, lacking })
    }

    pub fn has_kind(&self, piece: Piece) -> bool {
        self.kinds.has(piece)
    }

    /// The pieces that have the power on this board.
    #[inline(always)]
    pub fn pieces(&self, board: &Board, color: Color) -> BitBoard {
        if self.is_active(board, color) { self.kinds.on(board) & board.color(color) } else { BitBoard::EMPTY }
    }

    /// The pieces that stop a slide or a double step of this kind.
    #[inline(always)]
    pub fn obstacles(&self, board: &Board, color: Color, piece: Piece) -> BitBoard {
        if self.is_active(board, color) && self.kinds.has(piece) { board.color(!color) } else { board.occupied() }
    }

    /// The piece, if any, whose capture would switch the power on: the last of the kind that must be lacking.
    #[inline(always)]
    pub fn last_inhibitor(&self, board: &Board, color: Color) -> BitBoard {
        let inhibitors = self.lacking.map_or(BitBoard::EMPTY, |piece| board.pieces(color, piece));
        if at_most_one(inhibitors) { inhibitors } else { BitBoard::EMPTY }
    }

    #[inline(always)]
    pub fn is_active(&self, board: &Board, color: Color) -> bool {
        self.label.is_some() && self.lacking.is_none_or(|piece| board.pieces(color, piece).is_empty())
    }
}

/// What one side's captures remove besides their victim.
#[derive(Clone, Debug, Default)]
pub(crate) struct Removals {
    /// The squares on which a capture may remove anything more.
    pub squares: BitBoard,
    /// `after a capture of VICTIMS by CAPTURERS: remove the mover`, by the victim's colour.
    fatal: [Option<(Kinds, Kinds)>; Color::NUM],
    /// `after a capture: remove the mover/(KINDS next to the target)`
    pub bystanders: Option<Kinds>,
}

impl Removals {
    /// Takes a clause in, if it has one of the two shapes and its place is still free.
    pub fn recognise(&mut self, Reaction { label, trigger, proviso, effects, .. }: &Reaction) -> Option<()> {
        let pattern = &trigger.pattern;
        let (victims, capturers) = (as_men(&pattern.victims)?, as_men(&pattern.movers)?.kinds);
        let is_plain = pattern.needs_victim
            && label.depth == Depth::Attack
            && matches!(pattern.sort, MoveSort::Any | MoveSort::Capture)
            && pattern.targets == Squares::FULL
            && capturers.ignores_squares()
            && [&trigger.of_position, &trigger.of_move, proviso].into_iter().all(Test::is_true);
        let ([Effect::Remove(removed)], true) = (&effects[..], is_plain) else { return None };
        let follows_promotion = label.manner == Some(Manner::AfterPromotion);
        if *removed == Squares::Role(Role::Mover) && !follows_promotion {
            let colors = || Color::ALL.into_iter().filter(|&color| victims.has_color(color));
            colors().all(|color| self.fatal[color as usize].is_none()).then_some(())?;
            colors().for_each(|color| self.fatal[color as usize] = Some((victims.kinds, capturers)));
            self.squares |= victims.kinds.all_squares();
        } else {
            let kinds = bystanders(removed)
                .filter(|_| victims == Men::ALL && capturers == Kinds::ALL && self.bystanders.is_none())?;
            (self.bystanders, self.squares) = (Some(kinds), BitBoard::FULL);
        }
        Some(())
    }

    /// The pieces of colour `owner` that may take their capturer with them, by the first shape.
    #[inline(always)]
    pub fn fatal_victims(&self, board: &Board, owner: Color) -> BitBoard {
        self.fatal[owner as usize].map_or(BitBoard::EMPTY, |(victims, _)| victims.on(board) & board.color(owner))
    }

    /// Whether the capturer of `victim` leaves the board.
    #[inline(always)]
    pub fn removes_capturer(&self, victim: Placed, capturer: Piece) -> bool {
        self.bystanders.is_some() || self.is_fatal(victim, capturer)
    }

    /// The pieces that a capture on `target` removes from the squares around.
    #[inline(always)]
    pub fn around(&self, board: &Board, target: Square) -> BitBoard {
        self.bystanders.as_ref().map_or(BitBoard::EMPTY, |kinds| get_king_moves(target) & kinds.on(board))
    }

    #[inline(always)]
    fn is_fatal(&self, victim: Placed, capturer: Piece) -> bool {
        let fits = |(victims, capturers): &(Kinds, Kinds)| {
            victims.squares(victim.piece).has(victim.square) && capturers.has(capturer)
        };
        self.fatal[victim.color as usize].as_ref().is_some_and(fits)
    }
}

/// The kinds in `the mover/(KINDS next to the target)`.
fn bystanders(removed: &Squares) -> Option<Kinds> {
    let men = removed.parts().last().and_then(|around| as_men(around.parts().first()?)).unwrap_or(Men::NONE);
    let around =
        Squares::men(Men { kinds: men.kinds, ..Men::ALL }).and(Squares::NextTo(Box::new(Squares::Role(Role::Target))));
    (*removed == Squares::any([Squares::Role(Role::Mover), around])).then_some(men.kinds)
}

pub(super) fn as_men(squares: &Squares) -> Option<Men> {
    match squares {
        Squares::Men(men) => Some(*men),
        Squares::Fixed(BitBoard::EMPTY) => Some(Men::NONE),
        _ => None,
    }
}
