//! Setups for two rule sets at once. A new kind's index depends on the names of the others, so they need indices that
//! both can read.

use rulesmith_rules::general::{BitBoard, KindName, Piece, Setup};

use crate::reference::Model;

/// The names of the kinds of both, by index. Those that do not fit into a setup are left out.
pub(super) struct SharedKinds(Vec<KindName>);

impl SharedKinds {
    pub fn new(models: [&Model; 2]) -> Self {
        let mut names = KindName::of_chess().to_vec();
        for name in models.into_iter().flat_map(|model| model.pieces.iter().map(|&piece| model.name(piece))) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names.truncate(Piece::NUM);
        Self(names)
    }

    /// A setup of one rule set in the shared kinds.
    pub fn shared(&self, setup: &Setup, model: &Model) -> Setup {
        renumbered(setup, |piece| self.0.iter().position(|&name| name == model.name(piece)).map(Piece::index))
    }

    /// A shared setup for one rule set, unless that lacks a kind on its board. What it could not hold in hand is left out.
    pub fn own(&self, setup: &Setup, model: &Model) -> Option<Setup> {
        let mut own = renumbered(setup, |piece| model.piece_named(self.0[piece as usize]));
        for piece in Piece::ALL.into_iter().filter(|&piece| !model.has_hands || model.without_plus(piece) != piece) {
            own.hands.iter_mut().for_each(|hand| hand[piece as usize] = 0);
        }
        if !model.has_hands {
            (own.promoted, own.gates) = (BitBoard::EMPTY, BitBoard::EMPTY);
        }
        (own.squares.iter().flatten().count() == setup.squares.iter().flatten().count()).then_some(own)
    }
}

/// Without the pieces that have no `counterpart`.
fn renumbered(setup: &Setup, counterpart: impl Fn(Piece) -> Option<Piece>) -> Setup {
    let mut new = setup.clone();
    new.squares = setup.squares.map(|content| content.and_then(|(color, piece)| Some((color, counterpart(piece)?))));
    new.hands = setup.hands.map(|hand| {
        let mut counts = [0; Piece::NUM];
        for (piece, count) in Piece::ALL.into_iter().zip(hand).filter(|&(_, count)| count > 0) {
            counterpart(piece).into_iter().for_each(|other| counts[other as usize] = count);
        }
        counts
    });
    new
}
