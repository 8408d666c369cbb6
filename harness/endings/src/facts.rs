//! What the solver needs to know of a rule set before it looks at any position.

use rulesmith_rules::general::{BitBoard, Figure, Piece, Square};
use rulesmith_rules::keys::{Kind, Mark};
use rulesmith_rules::{Color, RuleSet, Rules};

use crate::history;
use crate::refusal::Refusal;

pub struct Facts<'r> {
    pub rules: &'r Rules,
    /// By colour, and then by [`Piece`].
    kinds: [Vec<Kind>; Color::NUM],
    usual_squares: [Vec<BitBoard>; Color::NUM],
    /// That of all positions.
    pub move_number: u32,
    pub has_memory: bool,
    /// Why no ending can be solved under these rules.
    pub refusal: Option<Refusal>,
}

impl<'r> Facts<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let set = rules.set();
        let kinds = Color::ALL.map(|color| set.kinds(color));
        let usual = |color| Vec::from_iter(kinds[color as usize].iter().map(|kind| usual_squares(set, color, kind)));
        let move_number = history::late_move_number(set);
        Self {
            rules,
            usual_squares: Color::ALL.map(usual),
            kinds,
            has_memory: history::has_memory(set),
            move_number: *move_number.as_ref().unwrap_or(&1),
            refusal: move_number.err().or_else(|| history::repetition_refusal(set)),
        }
    }

    pub fn set(&self) -> &'r RuleSet {
        self.rules.set()
    }

    /// By [`Piece`].
    pub fn kinds(&self, color: Color) -> &[Kind] {
        &self.kinds[color as usize]
    }

    pub fn kind(&self, color: Color, piece: Piece) -> &Kind {
        &self.kinds(color)[piece as usize]
    }

    /// Whether it is a pawn, or counts as one.
    pub fn is_pawn(&self, color: Color, piece: Piece) -> bool {
        piece == Piece::Pawn || self.kind(color, piece).pawn
    }

    /// Where such a piece can stand, unless an effect or a promotion has put it elsewhere.
    pub fn usual_squares(&self, color: Color, piece: Piece) -> BitBoard {
        self.usual_squares[color as usize][piece as usize]
    }

    /// Before any shuffle.
    pub fn squares_at_start(&self, color: Color, piece: Piece) -> BitBoard {
        let narrow = self.rules.narrow().map(|rules| rules.start_diagram());
        let start = narrow.or_else(|| self.rules.wide().map(|rules| rules.start_diagram())).unwrap_or_default();
        let is_such = |figure: &Figure| figure.color == color && Some(figure.letter) == self.kind(color, piece).letter;
        start.figures.iter().filter(|(_, figure)| is_such(figure)).map(|&(square, _)| square).collect()
    }

    /// White's and Black's squares of a mark when an ending starts.
    pub fn start_of(&self, mark: &Mark) -> [BitBoard; Color::NUM] {
        let board = &self.set().board;
        Color::ALL.map(|color| {
            let owner = if mark.shared { Color::White } else { color };
            let squares = mark.start.iter().filter(|_| !mark.travels);
            BitBoard::from_iter(squares.map(|&square| board.size().relative(square, owner))) & board.squares()
        })
    }
}

/// The squares of one rank, which `color` counts from 1.
pub fn rank(set: &RuleSet, color: Color, number: u32) -> BitBoard {
    let (size, squares) = (set.board.size(), set.board.squares().into_iter());
    squares.filter(|&square: &Square| size.relative(square, color).rank() as u32 + 1 == number).collect()
}

pub fn promotion_zone(set: &RuleSet, color: Color) -> BitBoard {
    let zone = set.side(color).promotion.zone.as_ref();
    zone.map_or_else(|| rank(set, color, set.board.ranks), |zone| zone.squares(set, color))
}

fn usual_squares(set: &RuleSet, color: Color, kind: &Kind) -> BitBoard {
    let side = set.side(color);
    let mut squares = kind.zone.as_ref().map_or(set.board.squares(), |zone| zone.squares(set, color));
    if kind.name.in_chess() == Some(rulesmith_rules::Piece::Pawn) {
        if !side.pawn.first_rank {
            squares -= rank(set, color, 1);
        }
        if !side.pawn.promotion_kinds().is_empty() && !side.promotion.optional {
            squares -= rank(set, color, set.board.ranks) & promotion_zone(set, color);
        }
    }
    squares
}
