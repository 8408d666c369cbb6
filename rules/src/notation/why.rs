//! Why the move that a text names is or is not legal.

use super::MoveError;
use super::layout::bitboards::{Move, Placed, wing};
use super::layout::compile::program::PASS;
use super::layout::insight::{Attempt, Choosing, Missed, Refusal};
use super::layout::play::{Position, castling};
use super::layout::{BitBoard, File, HAND, Piece, Rank, Square};
use super::san::{Path, Pattern};
use super::uci::{Uci, places_wall};
use crate::board::Letter;
use crate::spec::{Explained, NearMiss};
use crate::spelling::{color_name, excerpt, list};

impl Position<'_> {
    /// Why the move with this text, in UCI notation or in SAN, is or is not legal. Fails if the text is no move under
    /// these rules in any position, or fits several legal ones.
    pub fn why(&self, text: &str) -> Result<Explained, MoveError> {
        let pattern = Pattern::parse(self.rules(), text);
        if self.find_uci(text).is_some() || pattern.is_some_and(|pattern| !self.fitting(&pattern).is_empty()) {
            return self.parse_move(text).map(|mv| self.explain_legal(mv));
        }
        let refusal = self.refusal_of(text).ok_or_else(|| {
            let choices =
                self.rules().side(self.turn()).program.choices.iter().filter(|choice| choice.label.manner.is_none());
            let help = match list(choices.map(|choice| format!("`/{}`", choice.label.notation)), "or") {
                none if none.is_empty() => none,
                names => format!(", and a choice like {names}"),
            };
            MoveError(format!(
                "`{}` is not written as a move of these rules; a move is written like `Nf3` or `g1f3`{help}",
                excerpt(text)
            ))
        })?;
        Ok(explain_refusal(refusal))
    }

    /// Moves that a clause would give but for a condition: one for each such condition.
    pub fn near_misses(&self) -> Vec<NearMiss> {
        let explain = |Missed { clause, mv, after, refusal }| NearMiss {
            clause,
            uci: self.uci(mv),
            after,
            refusal: explain_refusal(refusal),
        };
        self.missed_moves().into_iter().map(explain).collect()
    }

    fn explain_legal(&self, mv: Move) -> Explained {
        let (rules, tags) = (self.rules(), self.tags(mv));
        let because = match list(tags.iter().map(|tag| rules.tag_description(tag)), "and") {
            none if none.is_empty() => {
                format!("the {} has that move, and no rule forbids it", rules.spelling.name(mv.piece()))
            }
            sorts => format!("it is {sorts}, and no rule forbids it"),
        };
        let mut squares = Vec::from_iter(mv.squares().into_iter().flat_map(<[Square; 2]>::from));
        squares.extend(self.chosen(mv) - squares.iter().copied().collect());
        let squares = squares.into_iter().filter(|&square| Some(square) != HAND).map(Into::into).collect();
        let rule = tags.iter().next().map(|tag| rules.tag_name(tag).into());
        Explained { legal: true, rule, because, squares, attacks: Vec::new(), condition: None, is_after_move: false }
    }

    /// For text that names no legal move. Of the moves that it could mean, the one that comes nearest is explained.
    pub(super) fn refusal_of(&self, text: &str) -> Option<Refusal> {
        let attempts = match Uci::read(self, text) {
            Some(uci) => vec![self.attempt_of(uci)?],
            None => match self.attempts_of(Pattern::parse(self.rules(), text)?) {
                Ok(attempts) => attempts,
                Err(because) => return Some(Refusal::of_text(because)),
            },
        };
        let refusals: Vec<Refusal> = attempts.iter().map(|attempt| self.refusal(attempt)).collect::<Option<_>>()?;
        refusals.into_iter().rev().max_by_key(|refusal| refusal.stage)
    }

    /// `None` if it has a letter that no kind has.
    fn attempt_of(&self, Uci { path, choosing }: Uci) -> Option<Attempt> {
        let (rules, us) = (self.rules(), self.turn());
        let wall = |Choosing { squares, .. }: Choosing| {
            let name = rules.side(us).program.choices.first().map(|choice| choice.label.notation.clone());
            Choosing { name, squares: squares.into_iter().skip(1).collect() }
        };
        let choosing = choosing.map(|own| if own.name.is_none() && places_wall(self) { wall(own) } else { own });
        let mut attempt = Attempt { choosing, ..Attempt::default() };
        let Some(path) = path else { return Some(attempt) };
        if path.from == path.to && rules.set().side(us).pass.enabled {
            return Some(Attempt {
                choosing: Some(Choosing { name: Some(PASS.into()), squares: Vec::new() }),
                ..attempt
            });
        }
        let (king, squares) = (castling::king(rules, self.board(), us), &rules.side(us).castling);
        let partners = (squares.partners.on(self.board()) | self.pieces(us, Piece::Rook)) & self.occupied_by(us);
        let names_rook = partners.has(path.to) && !path.takes_own_rook;
        let names_landing = (path.from.file() == File::E || !rules.is_chess960())
            && squares.king_files.contains(&path.to.file())
            && !self.with_view(|view| {
                view.reach(Placed { color: us, piece: rules.king(us), square: path.from }).steps().has(path.to)
            });
        let is_castling =
            king == Some(path.from) && path.to.rank() == path.from.rank() && (names_rook || names_landing);
        (attempt.castles, attempt.squares) = (is_castling.then_some(path.to > path.from), Some((path.from, path.to)));
        if let Some(capital) = path.dropped {
            attempt.dropped = Some(rules.spelling.piece_with(Letter::plain(capital))?);
        }
        let mover = self.piece_on(path.from).map(|placed| placed.piece);
        match path.letter {
            None => {}
            Some('+') => {
                attempt.promotion =
                    Some(rules.spelling.piece_with(Letter { has_plus: true, ..rules.spelling.letter(mover?) })?);
            }
            Some(letter) if rules.set().side(us).hand.gating && mover != Some(Piece::Pawn) => {
                attempt.choosing =
                    Some(Choosing { name: Some(Letter::plain(letter).to_string()), squares: Vec::new() });
            }
            Some(letter) => attempt.promotion = Some(rules.spelling.piece_with(Letter::plain(letter))?),
        }
        Some(attempt)
    }

    /// An error says that no piece fits.
    fn attempts_of(&self, Pattern { path, promotion, suffix, choosing }: Pattern) -> Result<Vec<Attempt>, String> {
        let attempt = Attempt { promotion, suffix, choosing, ..Attempt::default() };
        match path {
            Path::Instead => Ok(vec![attempt]),
            Path::Drop { piece, to } => {
                Ok(vec![Attempt { squares: HAND.map(|hand| (hand, to)), dropped: Some(piece), ..attempt }])
            }
            Path::Castling { kingside } => {
                let king = castling::king(self.rules(), self.board(), self.turn());
                let king = king.unwrap_or(Square::new(File::E, self.rules().side(self.turn()).castling.rank));
                let to = wing(king, kingside).next_square().unwrap_or(king);
                Ok(vec![Attempt { squares: Some((king, to)), castles: Some(kingside), ..attempt }])
            }
            Path::Plain { piece, file, rank, captures, to } => {
                let is_bare_pawn_move = piece == Piece::Pawn && !captures && file.is_none();
                let all = self.pieces(self.turn(), piece)
                    & file.map_or(BitBoard::FULL, File::bitboard)
                    & rank.map_or(BitBoard::FULL, Rank::bitboard);
                // The nearest come first, since the first of equal refusals is given.
                let distance = |from: &Square| {
                    let (files, ranks) =
                        ((from.file() as u8).abs_diff(to.file() as u8), (from.rank() as u8).abs_diff(to.rank() as u8));
                    (is_bare_pawn_move && files > 0, *from == to, files.max(ranks))
                };
                let mut origins = Vec::from_iter(all);
                origins.sort_by_key(distance);
                let place = if file.is_some() || rank.is_some() { " there" } else { "" };
                origins.first().ok_or_else(|| {
                    format!("{} has no {}{place}", color_name(self.turn()), self.rules().spelling.name(piece))
                })?;
                let captures = if is_bare_pawn_move { Some(false) } else { captures.then_some(true) };
                Ok(origins
                    .into_iter()
                    .map(|from| Attempt { squares: Some((from, to)), captures, ..attempt.clone() })
                    .collect())
            }
        }
    }
}

fn explain_refusal(Refusal { rule, because, squares, attacks, condition, is_after_move, .. }: Refusal) -> Explained {
    Explained {
        legal: false,
        rule: Some(rule),
        because,
        squares: squares.into_iter().map(Into::into).collect(),
        attacks: attacks.into_iter().map(|ends| ends.map(Into::into)).collect(),
        condition: (!condition.is_empty()).then(|| condition.into()),
        is_after_move,
    }
}
