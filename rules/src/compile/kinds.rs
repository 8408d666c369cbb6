//! The kinds of a rule set, by their indices.

use super::layout::bitboards::{KindSet, Kinds, Placement};
use super::layout::{BitBoard, Color, Piece, from_grid};
use crate::board::betza::{self, Term};
use crate::board::{Diagram, Figure, KindName, Letter};
use crate::spec::{Kind, Royalty, RuleSet, Zone};

/// The index of the kind with this name.
pub(crate) fn piece_named(set: &RuleSet, name: KindName) -> Piece {
    let place =
        name.in_chess().map(|piece| piece as usize).or_else(|| set.kind_names().iter().position(|&own| own == name));
    Piece::index(place.expect("the kind is declared"))
}

pub(super) fn royal_while_last(set: &RuleSet, color: Color) -> impl Iterator<Item = Piece> {
    pieces_where(set, color, |kind| kind.royal == Royalty::WhileLast)
}

fn pieces_where(set: &RuleSet, color: Color, holds: fn(&Kind) -> bool) -> impl Iterator<Item = Piece> {
    Piece::ALL.into_iter().zip(set.kinds(color)).filter(move |(_, kind)| holds(kind)).map(|(piece, _)| piece)
}

/// The squares of a zone as `color` sees it, or else these.
pub(super) fn zone_or(set: &RuleSet, zone: Option<&Zone>, color: Color, otherwise: BitBoard) -> BitBoard {
    zone.map_or(otherwise, |zone| from_grid(zone.squares(set, color)))
}

/// What the kinds are called, and how they are written.
#[derive(Clone, Debug)]
pub(crate) struct Spelling(Vec<(KindName, Option<Letter>)>);

impl Spelling {
    pub fn new(set: &RuleSet) -> Self {
        Self(set.kinds(Color::White).into_iter().map(|kind| (kind.name, kind.letter)).collect())
    }

    /// How many kinds there are, with those of chess that are switched off.
    #[inline]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, piece: Piece) -> KindName {
        self.0[piece as usize].0
    }

    pub fn is_in_game(&self, piece: Piece) -> bool {
        self.0.get(piece as usize).is_some_and(|(_, letter)| letter.is_some())
    }

    /// Of a kind that is in the game.
    pub fn letter(&self, piece: Piece) -> Letter {
        self.0[piece as usize].1.expect("no piece is of a kind that is switched off")
    }

    /// Whether any kind's letter has a `+`.
    pub fn has_plus(&self) -> bool {
        self.0.iter().any(|(_, letter)| letter.is_some_and(|letter| letter.has_plus))
    }

    pub fn piece_with(&self, letter: Letter) -> Option<Piece> {
        self.0.iter().position(|(_, own)| *own == Some(letter)).map(Piece::index)
    }

    /// The kind of a piece as it is written. An error continues a sentence that starts with where it stands.
    pub fn piece_of(&self, figure: Figure) -> Result<Piece, String> {
        self.piece_with(figure.letter).ok_or_else(|| {
            let white: String =
                self.0.iter().filter_map(|(_, letter)| letter.map(|letter| letter.to_string())).collect();
            format!(
                "`{figure}`, which is neither a piece ({white}, {}) nor a number of empty squares",
                white.to_lowercase()
            )
        })
    }

    /// The pieces on the board of a diagram.
    pub fn placement(&self, diagram: &Diagram) -> Result<Placement, String> {
        let mut squares = [None; _];
        for &(square, figure) in &diagram.figures {
            let piece = self.piece_of(figure).map_err(|cause| format!("rank {} has {cause}", square.rank()))?;
            from_grid(square.bitboard())
                .into_iter()
                .for_each(|own| squares[own as usize] = Some((figure.color, piece)));
        }
        Ok(squares)
    }

    /// The kind that is written with the letter of this one, without any `+`.
    pub fn unpromoted(&self, piece: Piece) -> Piece {
        let letter = self.0[piece as usize].1;
        letter.and_then(|letter| self.piece_with(Letter::plain(letter.capital))).unwrap_or(piece)
    }
}

/// What one colour's `[kinds]` and `[pieces]` say.
#[derive(Clone, Debug)]
pub(crate) struct SideKinds {
    /// By kind. The pawn has none.
    pub terms: Vec<Vec<Term>>,
    /// Where each may go.
    pub zones: Kinds,
    /// The kind that `[king]` is about.
    pub king: Piece,
    pub royal_while_last: KindSet,
    /// The kinds that count as a pawn, besides the pawn.
    pub like_pawns: KindSet,
    /// The kinds that count for `[extinction]`.
    pub extinguishable: KindSet,
}

impl SideKinds {
    pub fn new(set: &RuleSet, color: Color) -> Self {
        let kinds = set.kinds(color);
        let of_chess = set.side(color).pieces.terms().map(|(_, terms)| terms);
        let new = kinds.iter().skip(cozy_chess::Piece::NUM).map(|kind| betza::settled(&kind.moves));
        let zone = |piece: Piece| {
            zone_or(set, kinds.get(piece as usize).and_then(|kind| kind.zone.as_ref()), color, BitBoard::FULL)
        };
        Self {
            terms: [Vec::new()].into_iter().chain(of_chess).chain(new).collect(),
            zones: Kinds(Piece::ALL.map(zone)),
            king: piece_named(set, set.king_of(color)),
            royal_while_last: royal_while_last(set, color).collect(),
            extinguishable: set
                .side(color)
                .extinction
                .counted(set, color)
                .into_iter()
                .map(|name| piece_named(set, name))
                .collect(),
            like_pawns: pieces_where(set, color, |kind| kind.pawn).filter(|&piece| piece != Piece::Pawn).collect(),
        }
    }
}
