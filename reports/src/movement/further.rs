//! Moves that a kind has beyond its keys, such as a pawn's double step or what a sentence gives. They are found by
//! asking for its legal moves on each square of a board that has only the kings besides.

use rulesmith_rules::general::{BitBoard, Piece, Scope, Setup, Square};
use rulesmith_rules::{Color, Position};

use super::probe::Probe;
use super::{MoveDiagram, Scene};

/// So many squares are tried for the enemy king, to find the one where it hinders the piece least.
const KING_SQUARES_TRIED: usize = 4;

impl Probe<'_> {
    /// From the square where it has the most such moves, if it has any. With `skips_usual_double_step`, that of a pawn
    /// in chess does not count.
    pub fn further_moves(&self, skips_usual_double_step: bool) -> Option<MoveDiagram> {
        let (size, kings) = (self.rules.general().size(), self.kings_alone());
        let further_from = |origin: Square| {
            let probe = Self { origin, ..*self };
            let further @ [steps, attacks] = probe.beyond_keys(&probe.position_with(&kings)?);
            let seen = size.relative(origin, self.color);
            let two_ahead = origin.try_offset(0, if self.color == Color::White { 2 } else { -2 }).map(Square::bitboard);
            let is_usual = skips_usual_double_step && seen.rank() as u8 == 1 && Some(steps | attacks) == two_ahead;
            (!(steps | attacks).is_empty() && !is_usual).then_some((probe, further))
        };
        let merit = |(probe, [steps, attacks]): &(Self, [BitBoard; 2])| ((*steps | *attacks).len(), probe.centrality());
        let (probe, [steps, attacks]) = self.zone.iter().filter_map(further_from).max_by_key(merit)?;
        let [usual_steps, usual_attacks] = probe.steps_and_attacks(BitBoard::EMPTY);
        Some(probe.diagram_of(Scene::Kings, BitBoard::EMPTY, [usual_steps | steps, usual_attacks | attacks]))
    }

    /// The start without its other pieces and its rights, and without the piece's own king if it is one.
    fn kings_alone(&self) -> Setup {
        let (general, mut setup) = (self.rules.general(), self.rules.start().general().setup());
        for content in &mut setup.squares {
            *content = content.filter(|&own| own.1 == general.king(own.0) && own != (self.color, self.piece));
        }
        (setup.castling_rooks, setup.gates, setup.promoted) = (BitBoard::EMPTY, BitBoard::EMPTY, BitBoard::EMPTY);
        (setup.turn, setup.en_passant, setup.double_stepped) = (self.color, None, None);
        (setup.hands, setup.unmoved) = (Setup::default().hands, setup.unmoved.map(|_| BitBoard::EMPTY));
        setup
    }

    fn position_with(&self, kings: &Setup) -> Option<Position<'_>> {
        let (general, mut setup) = (self.rules.general(), kings.clone());
        let content = |setup: &Setup, square: Square| -> Option<(Color, Piece)> { setup.squares[square as usize] };
        if content(&setup, self.origin).is_some() {
            return None;
        }
        let is_enemy = |&square: &Square| content(&setup, square).is_some_and(|(color, _)| color != self.color);
        let home = general.squares().iter().find(is_enemy);
        setup.squares[self.origin as usize] = Some((self.color, self.piece));
        let Some(home) = home else {
            return general.position(&setup).ok().filter(|position| position.check_limits().is_ok());
        };

        let king = setup.squares[home as usize].take();
        let mut squares = Vec::from_iter(general.squares().iter().filter(|&square| content(&setup, square).is_none()));
        squares.sort_by_key(|&square| {
            let (files, ranks) = Self { origin: home, ..*self }.offset(square);
            (ranks, files)
        });
        let with_king_on = |square: Square| {
            let mut setup = setup.clone();
            setup.squares[square as usize] = king;
            general.position(&setup).ok().filter(|position| !position.in_check() && position.check_limits().is_ok())
        };
        let freedom = |position: &Position<'_>| position.general().moves_in(Scope::From(self.origin)).len();
        squares.into_iter().take(KING_SQUARES_TRIED).filter_map(with_king_on).rev().max_by_key(freedom)
    }

    /// The empty squares that it moves to and those that it attacks, and would not by its keys.
    fn beyond_keys(&self, position: &Position<'_>) -> [BitBoard; 2] {
        let (pieces, empty) = (position.general(), self.rules.general().squares() - position.general().occupied());
        let moves = pieces.moves_in(Scope::From(self.origin)).into_iter().map(|mv| mv.general());
        let steps: BitBoard = moves.filter(|mv| mv.from != mv.to).map(|mv| mv.to).collect();
        let attacks = empty.iter().filter(|&square| pieces.attackers(square, self.color).has(self.origin));
        let [by_keys, alone] =
            [pieces.occupied() - self.origin.bitboard(), BitBoard::EMPTY].map(|it| self.steps_and_attacks(it));
        [(steps & empty) - by_keys[0] - alone[0], attacks.collect::<BitBoard>() - by_keys[1] - alone[1]]
    }
}
