//! Standard algebraic notation, written by looking at every other legal turn.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};

use super::{Model, Motion, Turn};

impl Model {
    /// One of the legal `turns` in SAN, without its check mark.
    pub fn san(&self, turn: &Turn, turns: &[Turn]) -> String {
        let (color, mut san) = (turn.mover(), self.ordinary_san(turn, turns));
        if let Some((piece, gate)) = turn.gating {
            let square = if matches!(turn.motion, Motion::Castling(_)) { gate.to_string() } else { String::new() };
            return format!("{san}/{}{square}", self.written(piece));
        }
        let ordinary = |turn: &Turn| (turn.piece, turn.from, turn.to, turn.motion, turn.promotion);
        if let Some(choice) = &turn.choice {
            let label = |turn: &Turn| turn.choice.as_ref().map(|choice| (choice.sentence, choice.kind));
            let alike = turns.iter().filter(|other| (ordinary(other), label(other)) == (ordinary(turn), label(turn)));
            return format!("{san}/{}", self.choice_text(color, choice, alike.count() > 1));
        }
        let Some(formation) = turn.rebirth else { return san };

        let rebirths = turns.iter().filter(|other| ordinary(other) == ordinary(turn)).filter_map(|other| other.rebirth);
        let bases: Vec<Square> = rebirths.map(|other| other.base).collect();
        san += &format!("={}", self.written(self.side(color).rebirth.result.into()));
        if bases.len() > 1 || self.could_be_promotion(turn) {
            san += &formation.base.to_string();
        }
        if bases.iter().filter(|&&base| base == formation.base).count() > 1 {
            san += &format!(":{}", formation.middle);
        }
        san
    }

    /// Whether a letter after the move could be read as a promotion, by one who does not know whose move it is.
    fn could_be_promotion(&self, turn: &Turn) -> bool {
        Color::ALL.into_iter().any(|color| {
            let has_results = self
                .army(color)
                .promotion_zone
                .into_iter()
                .any(|square| !self.promotions(color, turn.piece, square).is_empty());
            has_results && (self.army(color).promotion_zone.has(turn.to) || self.side(color).promotion.leaving)
        })
    }

    fn ordinary_san(&self, turn: &Turn, turns: &[Turn]) -> String {
        let Turn { piece, from, to, .. } = *turn;
        match turn.motion {
            Motion::Castling(rook) => return if rook.file() > from.file() { "O-O" } else { "O-O-O" }.into(),
            Motion::Instead => return String::new(),
            Motion::Pass => return "--".into(),
            Motion::Drop if piece == Piece::Pawn => return format!("@{to}"),
            Motion::Drop => return format!("{}@{to}", self.written(piece)),
            _ => {}
        }
        let captures = turn.captured.is_some();
        let is_rival = |other: &&Turn| {
            (other.piece, other.to, other.captured.is_some()) == (piece, to, captures)
                && other.from != from
                && !matches!(other.motion, Motion::Castling(_) | Motion::Instead | Motion::Pass | Motion::Drop)
        };
        let rivals: Vec<Square> = turns.iter().filter(is_rival).map(|other| other.from).collect();
        let shares_file = rivals.iter().any(|rival| rival.file() == from.file());
        let origin = match piece {
            Piece::Pawn if captures && !shares_file => from.file().to_string(),
            _ if rivals.is_empty() => String::new(),
            Piece::Pawn if !captures && self.pieces.iter().any(|&kind| self.written(kind).has_plus) => {
                format!("{from}-")
            }
            Piece::Pawn => from.to_string(),
            _ if !shares_file => from.file().to_string(),
            _ if !rivals.iter().any(|rival| rival.rank() == from.rank()) => from.rank().to_string(),
            _ => from.to_string(),
        };
        let name = if piece == Piece::Pawn { String::new() } else { self.written(piece).to_string() };
        let promotion = turn.promotion.map(|piece| format!("={}", self.written(piece))).unwrap_or_default();
        format!("{name}{origin}{}{to}{promotion}", if captures { "x" } else { "" })
    }
}
