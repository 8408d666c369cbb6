//! Moves in UCI notation: `e2e4`, `e7e8q`, `b2h8+`, `P@e4`, `g1f3h` for gating, `e1e1` for a pass, `g1h2,e5d4`
//! for a rebirth, and `e2e4,duck:d5` for a sentence's choice.

use std::fmt;

use super::layout::bitboards::{Move, Placed, all_if};
use super::layout::compile::program::Occasion;
use super::layout::insight::Choosing;
use super::layout::play::{Position, Scope};
use super::layout::{BitBoard, File, HAND, Piece, Square, WIDE};
use super::{Cursor, MoveError};
use crate::board::Letter;
use crate::spec::keys::Manner;

#[derive(PartialEq)]
pub(super) struct Uci {
    /// `None` for a move that is made instead of moving.
    pub path: Option<Path>,
    pub choosing: Option<Choosing>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Path {
    pub from: Square,
    pub to: Square,
    /// The capital of a piece that is dropped. `from` is then the hand.
    pub dropped: Option<char>,
    /// The small letter of what the piece becomes or of what enters by gating, or the `+` of a promotion.
    pub letter: Option<char>,
    /// Where castling names the rook, a king's capture of its own would otherwise read as castling.
    pub takes_own_rook: bool,
}

impl Uci {
    fn of(position: &Position<'_>, mv: Move) -> Self {
        let (path, choosing) = (Path::of(position, mv), Choosing::of(position, mv));
        let choosing = match position.choice_of(mv).map(|choice| choice.label.manner) {
            Some(Some(Manner::Gate(_))) if gates_apart(position, mv) => {
                choosing.map(|gating| Choosing { squares: Vec::new(), ..gating })
            }
            Some(Some(Manner::Gate(_) | Manner::Pass)) => None,
            Some(None) if places_wall(position) => choosing.map(|wall| Choosing {
                name: None,
                squares: path.map(|path| path.to).into_iter().chain(wall.squares).collect(),
            }),
            _ => choosing,
        };
        Self { path, choosing }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (path, choosing) = text.split_once(',').map_or((text, None), |(path, choosing)| (path, Some(choosing)));
        let path = if path.is_empty() && choosing.is_some() { None } else { Some(Path::parse(path)?) };
        let choosing = match choosing {
            Some(text) => Some(Choosing::parse(text)?),
            None => None,
        };
        Some(Self { path, choosing })
    }

    /// Without a name, two squares are those of a choice of the keys, unless the side has a sentence of that name.
    pub fn read(position: &Position<'_>, text: &str) -> Option<Self> {
        let mut uci = Self::parse(text)?;
        let is_sentence =
            |name: &str| position.rules().set().side(position.turn()).sentences.iter().any(|own| own.name() == name);
        if let Some(Choosing { name: Some(name), squares }) = uci.choosing.as_ref().filter(|_| uci.path.is_some())
            && squares.is_empty()
            && !is_sentence(name)
            && let Some(squares) = Cursor(name).squares().filter(|squares| squares.len() == 2)
        {
            uci.choosing = Some(Choosing { name: None, squares });
        }
        Some(uci)
    }
}

impl Path {
    /// `None` for a move that a sentence makes instead of moving.
    fn of(position: &Position<'_>, mv: Move) -> Option<Self> {
        let (rules, us) = (position.rules(), position.turn());
        let (label, is_fairy) = (position.choice_of(mv).map(|choice| &choice.label), rules.set().notation.is_fairy());
        if mv.is_instead() {
            let kings = position.kings(us) & all_if(!is_fairy || rules.side(us).is_royal);
            let square = kings.next_square().or(position.occupied_by(us).next_square()).unwrap_or(Square::A1);
            let pass = Self { from: square, to: square, dropped: None, letter: None, takes_own_rook: false };
            return label.filter(|label| label.manner == Some(Manner::Pass)).map(|_| pass);
        }
        let is_kings = mv.piece() == rules.king(us) && !mv.is_drop();
        let names_rook = is_kings && (always_names_rook(position) || mv.is_castling() && may_step_to(position, mv));
        let may_read_as_castling =
            names_rook || is_kings && (WIDE || rules.has_sentences) && position.castling_rooks().has(mv.to());
        let own_rooks = rules.side(us).castling.partners.on(position.board()) | position.pieces(us, Piece::Rook);
        let gated = label
            .filter(|label| matches!(label.manner, Some(Manner::Gate(_))) && !gates_apart(position, mv))
            .and_then(|label| label.notation.chars().last());
        let (own, result) =
            (rules.spelling.letter(mv.piece()), mv.promotion().map(|piece| rules.spelling.letter(piece)));
        let is_plus = |result: Letter| result.has_plus && (result.capital == own.capital || is_fairy && own.has_plus);
        let promotion = result.map(|result| if is_plus(result) { '+' } else { result.capital });
        let (from, to) = match gated {
            Some(_) if mv.chosen()[0] != mv.from() => (mv.to(), mv.from()),
            _ => (mv.from(), if names_rook { mv.to() } else { position.landing(mv) }),
        };
        let letter = promotion.or(gated).map(|letter| letter.to_ascii_lowercase());
        let takes_own_rook =
            may_read_as_castling && !mv.is_castling() && (own_rooks & position.occupied_by(us)).has(mv.to());
        // A single `x` is read as that mark, even where it is a kind's letter.
        let (letter, takes_own_rook) =
            if letter == Some('x') && !takes_own_rook { (None, true) } else { (letter, takes_own_rook) };
        Some(Self { from, to, dropped: mv.is_drop().then_some(own.capital), letter, takes_own_rook })
    }

    fn parse(text: &str) -> Option<Self> {
        let (mut text, is_drop) = (Cursor(text), text.get(1..2) == Some("@"));
        let dropped = text.take(|letter| is_drop.then(|| letter.to_ascii_uppercase())).filter(|_| text.eat("@"));
        let (from, to) = (if is_drop { HAND? } else { text.square()? }, text.square()?);
        let takes_own_rook = text.0 == "x";
        let is_letter = |letter: &char| {
            if WIDE { letter.is_ascii_alphabetic() || *letter == '+' } else { "pnbrqk".contains(*letter) }
        };
        let letter =
            text.take(|letter| Some(letter.to_ascii_lowercase()).filter(|letter| !takes_own_rook && is_letter(letter)));
        let path = Self { from, to, dropped, letter, takes_own_rook: text.eat("x") };
        text.0.is_empty().then_some(path)
    }
}

/// Whether the side's one choice is of a square after its move, which Fairy-Stockfish writes as `e2e4,e4e5` for a wall.
pub(super) fn places_wall(position: &Position<'_>) -> bool {
    let (rules, choices) = (position.rules(), &position.rules().side(position.turn()).program.choices);
    rules.set().written_wall().is_some()
        && matches!(&choices[..], [only] if only.occasion == Occasion::AfterMove && only.terms.names.len() == 1)
}

/// Whether gating follows a comma, since a letter after the squares is or could be a promotion.
fn gates_apart(position: &Position<'_>, mv: Move) -> bool {
    let (rules, us) = (position.rules(), position.turn());
    let could_promote = !rules.set().notation.is_fairy() || rules.side(us).promotion.kinds.has(mv.piece());
    mv.promotion().is_some() || rules.set().side(us).promotion.optional && could_promote && !mv.is_castling()
}

/// In Chess960, and for a king that the keys also let move from its square to where castling takes it.
fn always_names_rook(position: &Position<'_>) -> bool {
    let (rules, us) = (position.rules(), position.turn());
    let [home, short, long] = [File::E, File::G, File::C].map(|file| Square::new(file, rules.side(us).castling.rank));
    let reach = rules.steps(us, Piece::King, home, BitBoard::EMPTY);
    rules.castles_as_in_chess960() || !WIDE && !rules.set().notation.is_fairy() && (reach.has(short) || reach.has(long))
}

/// Whether `castling` leaves the king where it is, or takes it where a plain move could.
fn may_step_to(position: &Position<'_>, castling: Move) -> bool {
    let (king, landing) = (
        Placed { color: position.turn(), piece: castling.piece(), square: castling.from() },
        position.landing(castling),
    );
    let is_near = WIDE
        && !position.rules().set().notation.is_fairy()
        && (landing.file() as u8).abs_diff(king.square.file() as u8) < 2;
    is_near || position.with_view(|view| view.reach(king).steps().has(landing))
}

impl Choosing {
    /// `name`, `name:squares`, or for gating a capital and perhaps a square.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some((capital, square)) = text.split_at_checked(1).filter(|(first, _)| WIDE && is_capital(first)) {
            return Some(Self { name: Some(capital.into()), squares: Cursor(square).squares()? });
        }
        let (name, squares) = match text.split_once(':') {
            Some((name, squares)) => (name, Cursor(squares).squares().filter(|squares| !squares.is_empty())?),
            None => (text, Vec::new()),
        };
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '.'));
        is_name.then(|| Self { name: Some(name.into()), squares })
    }

    /// That of a legal move, with all the squares that notation gives.
    pub(super) fn of(position: &Position<'_>, mv: Move) -> Option<Self> {
        let choice = position.choice_of(mv)?;
        let name = choice.label.suffix().is_none().then(|| choice.label.notation.clone());
        let count = if name.is_some() { choice.terms.names.len() } else { 2 };
        Some(Self { name, squares: mv.chosen()[..count].to_vec() })
    }
}

fn is_capital(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_uppercase())
}

impl fmt::Display for Choosing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, "{name}{}", if self.squares.is_empty() || is_capital(name) { "" } else { ":" })?;
        }
        self.squares.iter().try_for_each(|square| write!(f, "{square}"))
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Path { from, to, dropped, letter, takes_own_rook }) = self.path {
            if let Some(capital) = dropped { write!(f, "{capital}@{to}") } else { write!(f, "{from}{to}") }?;
            letter.map_or(Ok(()), |letter| write!(f, "{letter}"))?;
            f.write_str(if takes_own_rook { "x" } else { "" })?;
        }
        self.choosing.as_ref().map_or(Ok(()), |choosing| write!(f, ",{choosing}"))
    }
}

impl Position<'_> {
    /// A legal move in UCI notation.
    pub fn uci(&self, mv: Move) -> String {
        Uci::of(self, mv).to_string()
    }

    /// Reads a legal move in UCI notation.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        self.find_uci(text).ok_or_else(|| self.no_such_move(text))
    }

    pub(super) fn find_uci(&self, text: &str) -> Option<Move> {
        let uci = Uci::read(self, text)?;
        let squares = uci.choosing.as_ref().map_or(&[][..], |choosing| &choosing.squares);
        let squares = squares.get(usize::from(places_wall(self))..).unwrap_or_default();
        let is_meant = |mv: Move| {
            let may_fit = |path: Path| mv.is_instead() || mv.is_castling() || mv.to() == path.to;
            mv.chosen().starts_with(squares) && uci.path.is_none_or(may_fit) && Uci::of(self, mv) == uci
        };
        let Some(Path { from, to, .. }) = uci.path.filter(|path| path.from != path.to) else {
            // Castling may leave the king where it is.
            let mut origins = [Square::A1].into_iter().chain(uci.path.map(|path| path.from));
            return origins.find_map(|from| self.find_move(Scope::From(from), &is_meant));
        };
        // Castling that gates on the rook's square is written from there.
        self.find_move(Scope::From(from), &is_meant)
            .or_else(|| self.board().gates().has(from).then(|| self.find_move(Scope::From(to), &is_meant))?)
    }
}
