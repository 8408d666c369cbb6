//! Rebirth: every formation after every ordinary move, held to the five conditions one by one.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};
use rulesmith_rules::keys::{Check, Guard, Line, Rebirth, RebirthWhen};

use super::{Board, Formation, Model, Motion, Turn};

const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const ORTHOGONAL: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

impl Model {
    /// The turns that add a rebirth to one of the legal `ordinary` moves.
    pub(super) fn rebirths(&self, board: &Board, ordinary: &[Turn]) -> Vec<Turn> {
        let color = board.turn;
        let rule = &self.side(color).rebirth;
        let mut turns = Vec::new();
        // Condition 1.
        if !rule.enabled || self.in_check(board, color) {
            return turns;
        }
        for turn in ordinary {
            // Condition 2.
            if rule.when == RebirthWhen::Missing && turn.after.has(color, rule.result.into()) {
                continue;
            }
            for formation in self.formations(&turn.after, color) {
                let reborn = fuse(turn, formation, rule);
                if !self.awaits_rebirth(&reborn) && self.is_permitted(turn, &reborn, formation.base) {
                    turns.push(reborn);
                }
            }
        }
        turns
    }

    pub(super) fn formations(&self, board: &Board, color: Color) -> Vec<Formation> {
        let rule = &self.side(color).rebirth;
        let holds = |square: &Square, place: usize| {
            rule.pieces.get(place).is_some_and(|&piece| board.at(*square) == Some((color, piece.into())))
        };
        let mut formations = Vec::new();
        for base in board.squares_of(color, rule.pieces[0].into()) {
            for (files, ranks) in
                rule.lines.iter().flat_map(|line| if *line == Line::Diagonal { DIAGONAL } else { ORTHOGONAL })
            {
                let Some(middle) = base.try_offset(files, ranks).filter(|square| holds(square, 1)) else { continue };
                let tip = middle.try_offset(files, ranks).filter(|square| holds(square, 2));
                if tip.is_some() || rule.pieces.len() == 2 {
                    formations.push(Formation { base, middle, tip });
                }
            }
        }
        formations
    }

    /// Conditions 3 to 5, on the boards before and after the formation is fused.
    fn is_permitted(&self, ordinary: &Turn, reborn: &Turn, base: Square) -> bool {
        let color = ordinary.mover();
        let rule = &self.side(color).rebirth;
        let is_guarded = (rule.guard == Guard::Before && self.is_attacked(&ordinary.after, base, !color))
            || (rule.guard == Guard::After && self.is_attacked(&reborn.after, base, !color));
        let gives_check = (rule.check == Check::Either && self.gives_check(ordinary))
            || (rule.check != Check::Never && self.gives_check(reborn));
        !is_guarded && !gives_check && self.objection(reborn).is_none()
    }
}

fn fuse(turn: &Turn, formation: Formation, rule: &Rebirth) -> Turn {
    let (color, mut after) = (turn.mover(), turn.after.clone());
    after.put(formation.base, Some((color, rule.result.into())));
    for (square, piece) in std::iter::once(formation.middle).chain(formation.tip).zip(&rule.pieces[1..]) {
        if !rule.keep.contains(piece) {
            after.put(square, None);
        }
    }
    after.halfmove_clock = 0;
    if turn.motion == Motion::DoubleStep && after.at(turn.to) != Some((color, Piece::Pawn)) {
        after.en_passant = None;
    }
    Turn { rebirth: Some(formation), after, ..turn.clone() }
}
