//! Where one colour's pieces promote, to what, and whether they must.

use super::kinds::{SideKinds, piece_named, zone_or};
use super::layout::bitboards::{Board, KindSet, Kinds, Move, Shape, all_if};
use super::layout::{BitBoard, Color, File, Piece, Square};
use super::movement::Movement;
use crate::spec::RuleSet;

#[derive(Clone, Debug)]
pub(crate) struct Promotions {
    pub zone: BitBoard,
    /// A move from one of these promotes wherever it lands.
    pub origins: BitBoard,
    /// The kinds that promote.
    pub kinds: KindSet,
    /// For each kind, where a move that could promote it must.
    pub forced: Kinds,
    /// Whether all moves of a kind have the same results, in any position.
    pub are_uniform: bool,
    /// By kind, and then by the file that it lands on.
    results: Vec<[Vec<Piece>; File::NUM]>,
    /// By kind: no promotion makes more than this.
    limits: Vec<u32>,
}

impl Promotions {
    pub fn new(set: &RuleSet, color: Color, shape: &Shape, kinds: &SideKinds, movement: &Movement) -> Self {
        let (keys, declared) = (set.side(color), set.kinds(color));
        let results = Vec::from_iter(Piece::ALL.into_iter().zip(&declared).map(|(piece, kind)| {
            let is_as_pawn = piece == Piece::Pawn || kinds.like_pawns.has(piece) && kind.promotions.is_empty();
            File::ALL.map(|file| {
                let names = if is_as_pawn { keys.promotions(file as usize) } else { kind.promotions.clone() };
                let exists = |name: &_| kind.letter.is_some() && *name != kind.name;
                Vec::from_iter(names.into_iter().filter(exists).map(|name| piece_named(set, name)))
            })
        }));
        let files = |piece: Piece| {
            let promoting = File::ALL
                .into_iter()
                .filter(|&file| results.get(piece as usize).is_some_and(|own| !own[file as usize].is_empty()));
            promoting.fold(BitBoard::EMPTY, |all, file| all | file.bitboard())
        };
        let may_stay = |piece: Piece| {
            (movement.mobile_squares(piece) | all_if(declared[piece as usize].stranded))
                & all_if(keys.promotion.optional)
        };
        let zone = zone_or(set, keys.promotion.zone.as_ref(), color, shape.last_rank(color));
        Self {
            zone,
            origins: if keys.promotion.leaving { zone } else { BitBoard::EMPTY },
            kinds: Piece::ALL.into_iter().filter(|&piece| !files(piece).is_empty()).collect(),
            forced: Kinds(
                Piece::ALL.map(
                    |piece| if files(piece).is_empty() { BitBoard::EMPTY } else { files(piece) - may_stay(piece) },
                ),
            ),
            are_uniform: !keys.promotion.depends_on_file() && declared.iter().all(|kind| kind.limit.is_none()),
            limits: declared.iter().map(|kind| kind.limit.unwrap_or(u32::MAX)).collect(),
            results,
        }
    }

    /// What a kind may become on a file, limits aside.
    #[inline]
    pub fn results(&self, piece: Piece, file: File) -> &[Piece] {
        &self.results[piece as usize][file as usize]
    }

    /// What the piece of a move that can promote may become.
    #[inline]
    pub fn choices(&self, board: &Board, color: Color, mv: Move) -> impl Iterator<Item = Piece> {
        let has_room =
            move |&piece: &Piece| self.are_uniform || board.pieces(color, piece).len() < self.limits[piece as usize];
        self.results(mv.piece(), mv.to().file()).iter().copied().filter(has_room)
    }

    /// Whether a move can promote, by its piece and its squares.
    #[inline]
    pub fn applies_to(&self, mv: Move) -> bool {
        let is_of_piece = !mv.is_drop() && !mv.is_castling() && !mv.is_instead() && self.kinds.has(mv.piece());
        is_of_piece && (self.zone.has(mv.to()) || self.origins.has(mv.from()))
    }

    /// Whether a move that can promote must.
    #[inline]
    pub fn is_forced(&self, piece: Piece, target: Square) -> bool {
        self.forced.squares(piece).has(target)
    }
}
