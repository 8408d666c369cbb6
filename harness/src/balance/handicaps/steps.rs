//! The simple handicaps: each is one step from a recipe to the next.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Setup, Square};
use rulesmith_rules::keys::{Kind, Royalty};

use super::range::shortened;
use super::{Handicaps, Recipe};

/// Of a kind with many pieces, such as the pawn, the removal of only so many is tried.
const REMOVALS_OF_A_KIND: usize = 3;
const RANGES: [u32; 4] = [4, 3, 2, 1];
/// The most kinds of which a piece starts further on.
const HEAD_STARTS: usize = 3;

impl Handicaps {
    /// Each handicap for `side` that can be added to `recipe`.
    pub(super) fn steps(&self, recipe: &Recipe, side: Color) -> Vec<Recipe> {
        let mut steps = Vec::new();
        if self.may_change_start {
            steps.extend(self.other_first_mover(recipe, side));
            steps.extend(self.head_starts(recipe, !side));
            steps.extend(self.kinds(side).flat_map(|(piece, kind)| self.removals(recipe, side, piece, &kind)));
        }
        steps.extend(self.kinds(side).flat_map(|(piece, kind)| self.shorter_ranges(recipe, side, piece, &kind)));
        steps.extend(self.lost_rights(recipe, side));
        steps
    }

    /// The kinds of `side` that are not royal.
    fn kinds(&self, side: Color) -> impl Iterator<Item = (Piece, Kind)> {
        let (general, kinds) = (self.rules.general(), self.rules.set().kinds(side));
        let described = move |piece| Some((piece, kinds.iter().find(|kind| kind.name == general.name(piece))?.clone()));
        let all = general.kinds().into_iter().filter_map(described);
        all.filter(move |(piece, kind)| *piece != general.king(side) && kind.royal == Royalty::Never)
    }

    fn other_first_mover(&self, recipe: &Recipe, side: Color) -> Option<Recipe> {
        let is_open = !self.protected.first_move && recipe.start.turn == side && self.recipes[0].start.turn == side;
        is_open.then(|| recipe.and(format!("{} moves first", name(!side)), |next| next.start.turn = !side))
    }

    fn removals(&self, recipe: &Recipe, side: Color, piece: Piece, kind: &Kind) -> Vec<Recipe> {
        let count = |start: &Setup, color| squares_of(start, color, piece).len();
        let (first, left) = (&self.recipes[0].start, count(&recipe.start, side).saturating_sub(1));
        let keeps_most = !self.protected.names(kind.name.as_str()) || 2 * left > count(first, side);
        let keeps_surplus = count(first, side) <= count(first, !side) || left > count(&recipe.start, !side);
        let cancels_another = count(&recipe.start, !side) < count(first, !side);
        if !keeps_most || !keeps_surplus || cancels_another {
            return Vec::new();
        }
        let squares = squares_of(&recipe.start, side, piece) & !self.protected.squares & !recipe.touched;
        let reach = |square| self.rules.general().attacks(side, piece, square, BitBoard::default()).len();
        let most_reach = self.rules.general().squares().into_iter().map(reach).max().unwrap_or(0);
        let remove = |square: Square| {
            recipe.and(format!("{} has no {} on {square}", name(side), kind.name), |next| {
                next.start.squares[square as usize] = None;
                next.start.castling_rooks &= !BitBoard::from_iter([square]);
                next.change.reach_removed += most_reach;
            })
        };
        squares.into_iter().step_by((squares.len() as usize).div_ceil(REMOVALS_OF_A_KIND).max(1)).map(remove).collect()
    }

    /// For a few kinds, a piece of `side` starts where one move would bring it nearest to the centre.
    fn head_starts(&self, recipe: &Recipe, side: Color) -> Vec<Recipe> {
        let (general, mut setup) = (self.rules.general(), recipe.start.clone());
        setup.turn = side;
        let Some(start) = general.position(&setup).ok().filter(|_| self.rules.start_count() == 1) else {
            return Vec::new();
        };
        let size = general.size();
        // To copy a change of the designer's for the other side would give it to both.
        let mirrored = self.protected.squares.into_iter().map(|square| size.relative(square, Color::Black)).collect();
        let fixed = self.protected.squares | recipe.touched | setup.castling_rooks | mirrored;
        let free = general.squares() & !start.general().occupied() & !fixed;
        let off_centre = |square: Square| {
            let off = |place: usize, count: u8| (2 * place + 1).abs_diff(count.into());
            off(square.file() as usize, size.files) + off(square.rank() as usize, size.ranks)
        };
        let moves = Vec::from_iter(start.legal_moves().into_iter().map(|mv| mv.general()));
        let best = |(piece, kind): (Piece, Kind)| {
            let movers = squares_of(&setup, side, piece) & !fixed;
            let own = moves.iter().filter(|mv| mv.piece == piece && mv.promotion.is_none() && mv.from != Square::Hand);
            let mv = own
                .filter(|mv| movers.has(mv.from) && free.has(mv.to))
                .min_by_key(|mv| (off_centre(mv.to), mv.to, mv.from))?;
            Some(recipe.and(format!("{}'s {} of {} starts on {}", name(side), kind.name, mv.from, mv.to), |next| {
                next.start.squares.swap(mv.from as usize, mv.to as usize);
                next.touched |= BitBoard::from_iter([mv.from, mv.to]);
            }))
        };
        self.kinds(side).filter_map(best).take(HEAD_STARTS).collect()
    }

    fn shorter_ranges(&self, recipe: &Recipe, side: Color, piece: Piece, kind: &Kind) -> Vec<Recipe> {
        if self.protected.names(kind.name.as_str()) || squares_of(&recipe.start, side, piece).is_empty() {
            return Vec::new();
        }
        let pieces = &self.rules.set().side(side).pieces;
        let of_chess = [&pieces.knight, &pieces.bishop, &pieces.rook, &pieces.queen, &pieces.king];
        let (key, moves) = match kind.name.in_chess().and_then(|piece| (piece as usize).checked_sub(1)) {
            Some(place) => (format!("pieces.{}", kind.name), of_chess[place]),
            None => (format!("kinds.{}.moves", kind.name), &kind.moves),
        };
        let shorten = |range| {
            let steps = if range == 1 { "1 step".into() } else { format!("{range} steps") };
            let words = format!("{}'s {} goes at most {steps}", name(side), kind.name);
            with_key(recipe, words, side, &key, &shortened(moves, range)?)
        };
        RANGES.into_iter().filter_map(shorten).collect()
    }

    fn lost_rights(&self, recipe: &Recipe, side: Color) -> Vec<Recipe> {
        let is_own = |square: Square| recipe.start.squares[square as usize].is_some_and(|(color, _)| color == side);
        let may_castle = recipe.start.castling_rooks.into_iter().any(is_own) && !self.protected.names("castling");
        let has_pawns = !squares_of(&recipe.start, side, Piece::Pawn).is_empty() && !self.protected.names("pawn");
        let rights = [
            (may_castle, "may not castle", "castling.allowed", "false"),
            (has_pawns, "has no double step", "pawn.double_step_ranks", "[]"),
        ];
        let lose = |(has_it, words, key, value): (bool, &str, &str, &str)| {
            with_key(recipe, format!("{} {words}", name(side)), side, key, value).filter(|_| has_it)
        };
        rights.into_iter().filter_map(lose).collect()
    }
}

/// `None` if the recipe has that key of `side` already.
fn with_key(recipe: &Recipe, words: String, side: Color, key: &str, value: &str) -> Option<Recipe> {
    let key = format!("{}.{key}", name(side).to_lowercase());
    let is_new = recipe.keys.iter().all(|(other, _)| *other != key);
    is_new.then(|| recipe.and(words, |next| next.keys.push((key, value.into()))))
}

fn squares_of(start: &Setup, color: Color, piece: Piece) -> BitBoard {
    Square::ALL.into_iter().filter(|&square| start.squares[square as usize] == Some((color, piece))).collect()
}

fn name(color: Color) -> &'static str {
    ["White", "Black"][color as usize]
}
