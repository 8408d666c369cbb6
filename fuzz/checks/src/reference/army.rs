//! One side's keys, with each name and each zone looked up.

use rulesmith_rules::general::{BitBoard, Diagram, File, KindName, Letter, Piece, Size, Square};
use rulesmith_rules::keys::{self, ExtinctionWhen, Royalty, Zone};
use rulesmith_rules::{Color, RuleSet};

use super::movement::{Hop, Movement};

/// What the keys say about the pieces of one colour. Its squares are the real ones.
#[derive(Clone, Debug)]
pub struct Army {
    /// By [`Piece`], with the kinds of chess that are not in the game.
    pub kinds: Vec<Kind>,
    /// The kind that `[king]` is about.
    pub king: Piece,
    pub goals: Vec<Square>,
    pub blast_immune: Vec<Piece>,
    pub poisoned: Vec<Piece>,
    pub poison_immune: Vec<Piece>,
    pub passing: Vec<Piece>,
    /// The kinds that `[extinction]` counts.
    pub counted: Vec<Piece>,
    pub promotion_zone: BitBoard,
    pub double_step_zone: BitBoard,
    pub triple_step_zone: BitBoard,
    pub partners: Vec<Piece>,
    pub castling_rank: BitBoard,
    /// Where the king goes on the queen's side and on its own, if the board has room.
    pub castling_files: Option<[File; 2]>,
}

/// One kind of one colour.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: KindName,
    /// `None` if it is not in the game.
    pub letter: Option<Letter>,
    pub(super) movement: Movement,
    /// What it has besides, while it has not moved.
    pub(super) first_moves: Movement,
    pub zone: BitBoard,
    pub drop_zone: BitBoard,
    pub promotions: Vec<Piece>,
    /// Whether those are the pawn's, so that a file may have others.
    pub promotes_as_pawn: bool,
    pub limit: Option<u32>,
    pub is_royal_while_last: bool,
    /// False for the pawn itself.
    pub counts_as_pawn: bool,
    pub may_be_stranded: bool,
}

impl Army {
    pub fn new(set: &RuleSet, color: Color, start: &Diagram) -> Self {
        let (side, size, declared) = (set.side(color), set.board.size(), set.kinds(color));
        let pieces = |names: &[KindName]| pieces_named(&declared, names);
        let zone = |zone: &Option<Zone>| zone.as_ref().map(|zone| zone.squares(set, color));
        let ranks = |numbers: &[u32]| numbers.iter().flat_map(|&number| rank(size, number, color)).collect();
        let royal = declared.iter().position(|kind| kind.royal == Royalty::Always);
        Self {
            kinds: Piece::ALL
                .into_iter()
                .zip(&declared)
                .map(|(piece, _)| Kind::new(set, color, &declared, piece))
                .collect(),
            king: royal.map_or(Piece::King, Piece::index),
            goals: side.goal.squares().into_iter().map(|square| size.relative(square, color)).collect(),
            blast_immune: pieces(&side.blast.immune_kinds()),
            poisoned: pieces(&side.poison.kinds()),
            poison_immune: pieces(&side.poison.immune_kinds()),
            passing: pieces(&side.pass_through.kinds()),
            counted: pieces(&counted_kinds(set, color, start)),
            promotion_zone: zone(&side.promotion.zone).unwrap_or(rank(size, size.ranks.into(), color)),
            double_step_zone: zone(&side.pawn.double_step_zone).unwrap_or(ranks(&side.pawn.double_step_ranks)),
            triple_step_zone: zone(&side.pawn.triple_step_zone).unwrap_or_default(),
            partners: pieces(&side.castling.partners),
            castling_rank: rank(size, side.castling.rank, color),
            castling_files: castling_files(&side.castling, size),
        }
    }
}

impl Kind {
    /// Whether a piece off its line can bar one of its moves, or one on its line can give it a move.
    pub fn hops_or_is_lame(&self) -> bool {
        self.movement.moves.iter().chain(&self.movement.captures).any(|ray| ray.is_lame || ray.hop != Hop::Never)
    }

    fn new(set: &RuleSet, color: Color, all: &[keys::Kind], piece: Piece) -> Self {
        let (side, kind) = (set.side(color), &all[piece as usize]);
        let zone = |zone: Option<&Zone>| zone.map_or(set.board.squares(), |zone| zone.squares(set, color));
        let (first_moves, movement) = Movement::of(side, piece, &kind.moves).split_off_first_moves();
        let is_like_pawn = piece == Piece::Pawn || kind.pawn && kind.promotions.is_empty();
        let mut promotions = if is_like_pawn { side.pawn.promotion_kinds() } else { kind.promotions.clone() };
        promotions.retain(|&name| name != kind.name);
        Self {
            name: kind.name,
            letter: kind.letter,
            movement,
            first_moves,
            zone: zone(kind.zone.as_ref()),
            drop_zone: zone(kind.drop_zone.as_ref().or(side.hand.zone.as_ref())),
            promotions: pieces_named(all, &promotions),
            promotes_as_pawn: is_like_pawn,
            limit: kind.limit,
            is_royal_while_last: kind.royal == Royalty::WhileLast,
            counts_as_pawn: kind.pawn && piece != Piece::Pawn,
            may_be_stranded: kind.stranded,
        }
    }
}

fn pieces_named(all: &[keys::Kind], names: &[KindName]) -> Vec<Piece> {
    names.iter().filter_map(|&name| all.iter().position(|kind| kind.name == name)).map(Piece::index).collect()
}

/// The squares of a rank, counted from 1 on the side of `color`. None if the board lacks it.
pub(super) fn rank(size: Size, number: u32, color: Color) -> BitBoard {
    size.squares().into_iter().filter(|&square| size.relative(square, color).rank() as u32 + 1 == number).collect()
}

fn castling_files(castling: &keys::Castling, size: Size) -> Option<[File; 2]> {
    let files = usize::from(size.files);
    let queenside = castling.queenside.unwrap_or(File::C);
    let kingside = castling.kingside.or(files.checked_sub(2).map(File::index))?;
    (queenside as usize + 1 < files && kingside != File::A).then_some([queenside, kingside])
}

/// With other kinds or another board, the six of chess together stand for the game's own.
fn counted_kinds(set: &RuleSet, color: Color, start: &Diagram) -> Vec<KindName> {
    let (rule, mut all) = (&set.side(color).extinction, set.kinds(color));
    all.retain(|kind| kind.letter.is_some());
    let is_chess = set.board.size() == Size::CHESS && all.iter().map(|kind| kind.name).eq(KindName::of_chess());
    let is_at_start = |kind: &keys::Kind| {
        start.figures.iter().any(|(_, figure)| figure.color == color && Some(figure.letter) == kind.letter)
    };
    all.retain(|kind| rule.when == ExtinctionWhen::All || is_at_start(kind));
    let has_all_six = KindName::of_chess().iter().all(|name| rule.kinds().contains(name));
    if is_chess || !has_all_six || all.is_empty() { rule.kinds() } else { all.iter().map(|kind| kind.name).collect() }
}
