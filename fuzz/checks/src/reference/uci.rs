//! Moves in the notation of UCI.

use std::fmt::Write;

use rulesmith_rules::Color;
use rulesmith_rules::general::{Letter, Piece, Square};

use super::{Action, Board, Choice, Model, Motion, Turn};

impl Model {
    /// A turn that is legal on `board` as UCI text.
    pub fn uci(&self, board: &Board, turn: &Turn) -> String {
        let (color, from, to) = (turn.mover(), turn.from, turn.to);
        let names_rook = || turn.is_ambiguous || self.castling_names_rook(turn);
        let mut text = match (turn.motion, turn.gating) {
            (Motion::Instead, _) => String::new(),
            (Motion::Pass, _) => {
                let first = board.squares_of(color, self.king(color)).next().or(board.occupied_by(color).next_square());
                first.unwrap_or(Square::A1).to_string().repeat(2)
            }
            (Motion::Drop, _) => format!("{}@{to}", self.written(turn.piece)),
            (Motion::Castling(rook), Some((_, gate))) if gate == rook => format!("{rook}{from}"),
            (Motion::Castling(rook), _) if names_rook() => format!("{from}{rook}"),
            _ => format!("{from}{to}"),
        };
        let gated = turn.gating.map(|(piece, _)| piece);
        let is_gated_apart = turn.promotion.is_some()
            || self.set.side(color).promotion.optional && !matches!(turn.motion, Motion::Castling(_));
        if let Some(piece) = turn.promotion.or(gated.filter(|_| !is_gated_apart)) {
            let letter = self.written(piece);
            let is_own_promotion = letter.has_plus && letter.capital == self.written(turn.piece).capital;
            text.push(if is_own_promotion { '+' } else { letter.capital.to_ascii_lowercase() });
        }
        let may_castle = self.side(color).castling.allowed && self.army(color).castling_files.is_some();
        let is_partner = |piece| piece == Piece::Rook || may_castle && self.army(color).partners.contains(&piece);
        let takes_partner = |(owner, piece)| owner == color && is_partner(piece);
        let could_be_castling =
            || if self.is_narrow { names_rook() } else { self.is_chess960() || board.castling_rooks.has(to) };
        if turn.piece == self.king(color) && turn.captured.is_some_and(takes_partner) && could_be_castling() {
            text.push('x');
        }
        if let Some(piece) = gated.filter(|_| is_gated_apart) {
            _ = write!(text, ",{}", self.written(piece));
        }
        if let Some(formation) = turn.rebirth {
            _ = write!(text, ",{}{}", formation.base, formation.middle);
        }
        if let Some(choice) = &turn.choice {
            _ = write!(text, ",{}", self.choice_text(color, choice, true));
        }
        text
    }

    pub(super) fn written(&self, piece: Piece) -> Letter {
        self.letter(piece).expect("a piece that moves or arises is in the game")
    }

    /// Such as `enter.knight:f3`.
    pub(super) fn choice_text(&self, color: Color, choice: &Choice, with_squares: bool) -> String {
        let mut text = self.sentence_name(color, choice.sentence).to_owned();
        text.extend(choice.kind.map(|kind| format!(".{}", self.name(kind))));
        if with_squares && !choice.squares.is_empty() {
            text.push(':');
            text.extend(choice.squares.iter().map(Square::to_string));
        }
        text
    }

    fn castling_names_rook(&self, turn: &Turn) -> bool {
        let color = turn.mover();
        if !self.castles_from_any_file() {
            return self.king_steps_to_landing(color);
        }
        let is_short = (turn.from.file() as u8).abs_diff(turn.to.file() as u8) < 2;
        self.is_chess960() || is_short
    }

    /// Whether a king on the board of chess could step from its own square to one that it castles to.
    pub fn king_steps_to_landing(&self, color: Color) -> bool {
        let [home, queenside, kingside] =
            [Square::E1, Square::C1, Square::G1].map(|square| self.size.relative(square, color));
        let steps = self.reach(Action::Move, (color, Piece::King), home, |_| false);
        steps.has(queenside) || steps.has(kingside)
    }

    /// Whether it could capture its own rook in a corner from there.
    pub fn king_could_take_partner(&self, color: Color) -> bool {
        let [home, queenside, kingside] =
            [Square::E1, Square::A1, Square::H1].map(|square| self.size.relative(square, color));
        let captures = self.reach(Action::Capture, (color, Piece::King), home, |_| false);
        self.side(color).capture.own_pieces && (captures.has(queenside) || captures.has(kingside))
    }
}
