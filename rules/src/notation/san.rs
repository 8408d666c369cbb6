//! Moves in standard algebraic notation: `Nf3`, `e8=Q`, `N@f3`, `Nf3/H` for gating, `--` for a pass,
//! `Kh2=Qe5` for a rebirth, and `e4/duck:d5` for a sentence's choice.

use std::fmt::Write;

use super::layout::bitboards::Move;
use super::layout::compile::Rules;
use super::layout::compile::program::PASS;
use super::layout::insight::Choosing;
use super::layout::play::{Position, Scope};
use super::layout::{Color, File, Piece, Rank, Square, WIDE};
use super::{Cursor, LISTED, MoveError};
use crate::board::{Letter, Reason};
use crate::spec::keys::Manner;
use crate::spelling::{excerpt, list};

impl Position<'_> {
    /// A legal move in SAN.
    pub fn san(&self, mv: Move) -> String {
        let mut san = if mv.is_instead() { String::new() } else { self.ordinary_san(mv) };
        self.write_choice(mv, &mut san);
        san.extend(self.after(mv).mark());
        san
    }

    /// The `#` or `+` of the move that made this position.
    fn mark(&self) -> Option<char> {
        let is_royal = self.rules().set().side(self.turn()).king.is_royal();
        let is_stuck = || self.find_move(Scope::All, &|_| true).is_none();
        let is_won = match self.sudden_outcome() {
            Some(outcome) if outcome.reason == Reason::Sentence => outcome.result.winner().is_some(),
            Some(outcome) => outcome.reason != Reason::Equalled,
            None if self.in_check() => is_stuck(),
            None => !is_royal && is_stuck() && self.outcome_without_moves().result.winner().is_some(),
        };
        if is_won { Some('#') } else { self.in_check().then_some('+') }
    }

    /// Reads a legal move in SAN. It also takes longer forms than needed, `0-0`, `e8Q`, `e.p.`, figurines,
    /// annotations such as `!?`, and missing or surplus check marks.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let pattern = Pattern::parse(self.rules(), text).ok_or_else(|| self.no_such_move(text))?;
        let fitting = self.fitting(&pattern);
        match fitting[..] {
            [mv] => Ok(mv),
            [] => Err(self.no_such_move(text)),
            _ => {
                let others = (fitting.len() > LISTED).then(|| "the like".into());
                let choices =
                    list(fitting.iter().take(LISTED).map(|&mv| format!("`{}`", self.san(mv))).chain(others), "or");
                Err(MoveError(format!("`{}` is ambiguous in {}; write {choices}", excerpt(text), self.fen())))
            }
        }
    }

    pub(super) fn fitting(&self, pattern: &Pattern) -> Vec<Move> {
        let mut fitting = Vec::new();
        let scope =
            if let Path::Plain { to, .. } | Path::Drop { to, .. } = pattern.path { Scope::To(to) } else { Scope::All };
        self.each_move_slowly(scope, &mut |mv| fitting.extend(Some(mv).filter(|&mv| pattern.fits(self, mv))));
        // One piece may go to a square quietly, and another en passant. A text without `x` then means the first.
        if fitting.iter().any(|&mv| self.victim(mv).is_none()) {
            fitting.retain(|&mv| self.victim(mv).is_none());
        }
        fitting
    }

    fn ordinary_san(&self, mv: Move) -> String {
        if mv.is_castling() {
            return if mv.to() > mv.from() { "O-O" } else { "O-O-O" }.into();
        }
        let capital = |piece| self.rules().spelling.letter(piece).to_string();
        let letter = if mv.piece() == Piece::Pawn { String::new() } else { capital(mv.piece()) };
        if mv.is_drop() {
            return format!("{letter}@{}", mv.to());
        }
        let (from, is_capture) = (mv.from(), self.victim(mv).is_some());
        let mut rivals: Vec<Square> = Vec::new();
        self.each_stem(Scope::To(mv.to()), |rival| {
            let is_alike = (rival.piece(), self.victim(rival).is_some()) == (mv.piece(), is_capture);
            rivals.extend(
                (is_alike && !rival.is_instead() && !rival.is_drop() && rival.from() != from).then_some(rival.from()),
            );
        });
        let is_alone_on_file = rivals.iter().all(|rival| rival.file() != from.file());
        let origin = match mv.piece() {
            Piece::Pawn if is_capture && is_alone_on_file => from.file().to_string(),
            _ if rivals.is_empty() => String::new(),
            // With a check mark, the two squares alone would read as a promotion in UCI.
            Piece::Pawn if !is_capture && self.rules().spelling.has_plus() => format!("{from}-"),
            Piece::Pawn => from.to_string(),
            _ if is_alone_on_file => from.file().to_string(),
            _ if rivals.iter().all(|rival| rival.rank() != from.rank()) => from.rank().to_string(),
            _ => from.to_string(),
        };
        let promotion = mv.promotion().map(|piece| format!("={}", capital(piece))).unwrap_or_default();
        format!("{letter}{origin}{}{}{promotion}", if is_capture { "x" } else { "" }, mv.to())
    }

    /// Its squares are written only where another legal move would otherwise read alike.
    fn write_choice(&self, mv: Move, san: &mut String) {
        let (Some(choice), Some(mut choosing)) = (self.choice_of(mv), Choosing::of(self, mv)) else { return };
        let has_sibling = |is_alike: &dyn Fn(Move) -> bool| {
            let is_sibling =
                |other: Move| (other.ordinary(), other.choice()) == (mv.ordinary(), mv.choice()) && other != mv;
            self.find_move(Scope::From(mv.from()), &|other| is_sibling(other) && is_alike(other)).is_some()
        };
        let Some(result) = choice.label.suffix() else {
            let has_two_gates = mv.is_castling() && matches!(choice.label.manner, Some(Manner::Gate(_)));
            if !has_two_gates && !has_sibling(&|_| true) {
                choosing.squares.clear();
            }
            let slash = if choice.label.manner == Some(Manner::Pass) { "" } else { "/" };
            return san.push_str(&format!("{slash}{choosing}"));
        };
        let [base, middle, ..] = mv.chosen();
        _ = write!(san, "={}", self.rules().spelling.letter(result));
        if has_sibling(&|_| true) || could_promote(self.rules(), mv.piece(), mv.to()) {
            _ = write!(san, "{base}");
        }
        if has_sibling(&|other| other.chosen()[0] == base) {
            _ = write!(san, ":{middle}");
        }
    }
}

/// Whether `=Q` after a move of this kind to this square is read as a promotion.
fn could_promote(rules: &Rules, piece: Piece, to: Square) -> bool {
    Color::ALL
        .into_iter()
        .map(|color| &rules.side(color).promotion)
        .any(|promotion| promotion.kinds.has(piece) && (promotion.zone.has(to) || !promotion.origins.is_empty()))
}

/// What a move's text says. Whatever it leaves out fits any move.
pub(super) struct Pattern {
    pub path: Path,
    pub promotion: Option<Piece>,
    /// The letter of a choice that is written like a promotion.
    pub suffix: Option<Piece>,
    pub choosing: Option<Choosing>,
}

#[derive(Clone, Copy)]
pub(super) enum Path {
    Instead,
    Castling { kingside: bool },
    Drop { piece: Piece, to: Square },
    Plain { piece: Piece, file: Option<File>, rank: Option<Rank>, captures: bool, to: Square },
}

/// `=Q`, `=Qe5` or `=Qe5:d4`.
struct Suffix {
    piece: Piece,
    base: Option<Square>,
    middle: Option<Square>,
}

impl Pattern {
    pub fn parse(rules: &Rules, text: &str) -> Option<Self> {
        let unmarked = |text| str::trim_end_matches(text, ['+', '#', '!', '?', ' ']);
        let text = unmarked(text.trim_start());
        let (text, named) = match text.split_once('/') {
            Some((text, choosing)) => (unmarked(text), Some(Choosing::parse(choosing)?)),
            None if text == PASS => ("", Some(Choosing { name: Some(PASS.into()), squares: Vec::new() })),
            None => (text, None),
        };
        if text.is_empty() {
            return Some(Self { path: Path::Instead, promotion: None, suffix: None, choosing: Some(named?) });
        }
        let mut text = Cursor(unmarked(text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text)));
        let path = Path::parse(rules, &mut text)?;
        let mut last = Suffix::parse(rules, &mut text)?;
        let may_promote = matches!(path, Path::Plain { piece, to, .. } if could_promote(rules, piece, to));
        let promotion = last.take_if(|suffix| may_promote && suffix.base.is_none()).map(|suffix| suffix.piece);
        if promotion.is_some() {
            last = Suffix::parse(rules, &mut text)?;
        }
        let suffix = last.as_ref().map(|suffix| suffix.piece);
        let is_whole = text.0.is_empty() && (suffix.is_none() || named.is_none());
        let unnamed = last.map(|Suffix { base, middle, .. }| Choosing {
            name: None,
            squares: base.into_iter().chain(middle).collect(),
        });
        is_whole.then_some(Self { path, promotion, suffix, choosing: named.or(unnamed) })
    }

    fn fits(&self, position: &Position<'_>, mv: Move) -> bool {
        let has_choice = || match (&self.choosing, position.choice_of(mv)) {
            (Some(Choosing { name, squares }), Some(choice)) => {
                mv.chosen()[..choice.terms.names.len()].starts_with(squares)
                    && choice.label.suffix() == self.suffix
                    && name.as_ref().is_none_or(|name| *name == choice.label.notation)
            }
            (written, held) => written.is_none() && held.is_none(),
        };
        self.path.fits(position, mv) && self.promotion == mv.promotion() && has_choice()
    }
}

impl Path {
    fn parse(rules: &Rules, text: &mut Cursor<'_>) -> Option<Self> {
        for (castling, kingside) in
            [("O-O-O", false), ("0-0-0", false), ("o-o-o", false), ("O-O", true), ("0-0", true), ("o-o", true)]
        {
            if text.eat(castling) {
                return Some(Self::Castling { kingside });
            }
        }
        let piece = take_piece(rules, text, |letter| letter).unwrap_or(Piece::Pawn);
        if WIDE && text.eat("@") {
            return Some(Self::Drop { piece, to: text.square()? });
        }
        let (file, rank) = (text.file(), text.rank());
        let captures = text.eat("x") || text.eat("×");
        let is_joined = captures || text.eat("-");
        match text.square() {
            Some(to) => Some(Self::Plain { piece, file, rank, captures, to }),
            None if is_joined => None,
            // What looked like the origin was the destination.
            None => Some(Self::Plain { piece, file: None, rank: None, captures, to: Square::new(file?, rank?) }),
        }
    }

    fn fits(&self, position: &Position<'_>, mv: Move) -> bool {
        match *self {
            Self::Instead => mv.is_instead(),
            Self::Castling { kingside } => mv.is_castling() && kingside == (mv.to() > mv.from()),
            Self::Drop { piece, to } => mv.is_drop() && (mv.piece(), mv.to()) == (piece, to),
            Self::Plain { piece, file, rank, captures, to } => {
                // A capture may lack its `x`, but a bare square is never a pawn's capture.
                let may_capture = captures || piece != Piece::Pawn || file.is_some();
                (mv.piece(), mv.to()) == (piece, to)
                    && !mv.is_castling()
                    && !mv.is_instead()
                    && !mv.is_drop()
                    && if position.victim(mv).is_some() { may_capture } else { !captures }
                    && file.is_none_or(|file| file == mv.from().file())
                    && rank.is_none_or(|rank| rank == mv.from().rank())
            }
        }
    }
}

impl Suffix {
    /// The outer `None` is for text that starts a suffix and does not finish it.
    fn parse(rules: &Rules, text: &mut Cursor<'_>) -> Option<Option<Self>> {
        let is_announced = text.eat("=");
        let Some(piece) = take_piece(rules, text, |letter| letter.to_ascii_uppercase()) else {
            return (!is_announced).then_some(None);
        };
        let base = text.square();
        let middle = if base.is_some() && text.eat(":") { Some(text.square()?) } else { None };
        Some(Some(Self { piece, base, middle }))
    }
}

/// Takes a kind's letter, which must be a capital once it is `adjusted`, or its figurine.
fn take_piece(rules: &Rules, text: &mut Cursor<'_>, adjusted: fn(char) -> char) -> Option<Piece> {
    let mut rest = Cursor(text.0);
    let has_plus = rest.eat("+");
    let piece = rest.take(|symbol| {
        let figurine = ["♙♟", "♘♞", "♗♝", "♖♜", "♕♛", "♔♚"].iter().position(|symbols| symbols.contains(symbol));
        figurine.map(Piece::index).or_else(|| rules.spelling.piece_with(Letter { has_plus, capital: adjusted(symbol) }))
    })?;
    text.0 = rest.0;
    Some(piece)
}
