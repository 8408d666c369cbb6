//! Positions in Forsyth-Edwards notation.

use super::layout::bitboards::Placement;
use super::layout::{Piece, WIDE, from_grid};
use crate::board::{Diagram, color_of};
use crate::spec::PositionError;
use std::fmt;

use super::layout::{BitBoard, Color, File, Square};
use super::{Cursor, counts, fields};
use super::layout::bitboards::{wing};
use super::layout::compile::Rules;
use super::layout::play::{Position, Setup, castling};
use crate::spelling::{color_name, excerpt};

impl<'r> Position<'r> {
    /// Reads a FEN and checks it as [`from_setup`](Self::from_setup) does. The two counters may be left out.
    pub fn from_fen(rules: &'r Rules, fen: &str) -> Result<Self, PositionError> {
        Self::from_setup(rules, &parse(rules, fen).map_err(PositionError)?)
    }

    /// Likewise for a start. One that `is_array` loses the kings of a side that has none, and in one that `is_fresh` no
    /// piece has moved.
    pub(crate) fn starting(rules: &'r Rules, fen: &str, is_array: bool, is_fresh: bool) -> Result<Self, PositionError> {
        let mut setup = parse(rules, fen).map_err(PositionError)?;
        let is_absent = |&mut (color, piece): &mut _| is_array && piece == rules.king(color) && !rules.set().side(color).king.exists();
        setup.squares.iter_mut().for_each(|square| _ = square.take_if(is_absent));
        setup.unmoved = is_fresh.then_some(BitBoard::FULL).or(setup.unmoved);
        Self::from_setup(rules, &setup)
    }

    /// The position as a FEN, with an en passant square only if such a capture is legal.
    pub fn fen(&self) -> String {
        let turn = char::from(self.turn());
        let squares = self.en_passant().into_iter().chain(self.ambiguous_double_step());
        let en_passant =
            squares.map(|square| square.to_string()).reduce(|both, pawn| both + &pawn).unwrap_or("-".into());
        let (clock, number) = (self.halfmove_clock(), self.fullmove_number());
        let (checks, holder) = counts::write(self);
        format!(
            "{} {turn} {} {en_passant}{checks} {clock} {number}{holder}{}",
            self.figures(),
            self.castling_field(),
            fields::write(self),
        )
    }


    /// Each side's rights, and then the files of its gates that those do not imply.
    fn castling_field(&self) -> String {
        let (rules, mut field) = (self.rules(), String::new());
        let squares = Square::ALL.map(|square| self.piece_on(square).map(|placed| (placed.color, placed.piece)));
        for color in Color::ALL {
            let (mut letters, mut gates) = (String::new(), self.board().gates() & self.occupied_by(color));
            let wings = castling::king(rules, self.board(), color).into_iter().flat_map(|king| [(king, true), (king, false)]);
            for (king, kingside) in wings {
                for rook in self.castling_rooks() & self.occupied_by(color) & wing(king, kingside) {
                    let is_usual = usual_partner(rules, &squares, color, kingside) == Some(rook);
                    letters.push(if !is_usual { rook.file().into() } else if kingside { 'k' } else { 'q' });
                    gates -= king.bitboard() | rook.bitboard();
                }
            }
            letters.extend(gates.into_iter().map(|gate| char::from(gate.file())));
            field += &if color == Color::White { letters.to_ascii_uppercase() } else { letters };
        }
        if field.is_empty() { "-".into() } else { field }
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}

fn parse(rules: &Rules, fen: &str) -> Result<Setup, String> {
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    let remembered = fields::take(rules, &mut fields)?;
    let (checks_given, draw_holder) = counts::take(rules, &mut fields)?;
    let (&[placement, turn, castling, en_passant, ref counters @ ..], 4..=6) = (&fields[..], fields.len()) else {
        return Err(format!(
            "a FEN has 4 to 6 fields (pieces, side to move, castling, en passant and two counters) besides the counts \
             of some rules, and this has {}",
            fields.len()
        ));
    };
    let counter = |index: usize, name: &str, default: u32| match counters.get(index) {
        None => Ok(default),
        Some(text) => {
            text.parse().map_err(|_| format!("the {name} `{}` is not a number from 0 to {}", excerpt(text), u32::MAX))
        }
    };
    let (en_passant, double_stepped) = parse_en_passant(en_passant)
        .ok_or_else(|| format!("the en passant field is a square or `-`, not `{}`", excerpt(en_passant)))?;
    let mut setup = Setup {
        turn: turn
            .to_lowercase()
            .parse()
            .map_err(|_| format!("the side to move is `w` or `b`, not `{}`", excerpt(turn)))?,
        castling_rooks: BitBoard::EMPTY,
        en_passant,
        double_stepped,
        checks_given,
        draw_holder,
        halfmove_clock: counter(0, "halfmove clock", 0)?,
        fullmove_number: counter(1, "move number", 1)?,
        ..remembered
    };
    take_pieces(rules, &Diagram::read(placement, rules.shape.size)?, &mut setup)?;
    castling.chars().filter(|_| castling != "-").try_for_each(|letter| take_right(rules, letter, &mut setup))?;
    Ok(setup)
}

fn take_pieces(rules: &Rules, diagram: &Diagram, setup: &mut Setup) -> Result<(), String> {
    setup.squares = rules.spelling.placement(diagram)?;
    if let Some(square) = (from_grid(diagram.holes) - rules.shape.holes).next_square() {
        return Err(format!("rank {} has `*` for {square}, which is not among `board.holes`", square.rank()));
    }
    setup.promoted = from_grid(diagram.figures.iter().filter(|(_, figure)| figure.is_promoted).map(|&(square, _)| square).collect());
    if !rules.has_hands && (diagram.hands.is_some() && !WIDE || !setup.promoted.is_empty()) {
        return Err("it has hands or a `~`, as in crazyhouse, and these rules have no hands".into());
    }
    for &figure in diagram.hands.iter().flatten() {
        let piece = rules.spelling.piece_of(figure).map_err(|cause| format!("the hands have {cause}"))?;
        let count = &mut setup.hands[figure.color as usize][piece as usize];
        *count = count.checked_add(1).ok_or("a hand holds at most 255 pieces of a kind")?;
    }
    Ok(())
}

/// Takes one letter of the castling field. A right to castle implies the gates of both of its pieces.
fn take_right(rules: &Rules, letter: char, setup: &mut Setup) -> Result<(), String> {
    let (color, small) = (color_of(letter), letter.to_ascii_lowercase());
    if let Some(file) = File::try_from(small).ok().filter(|_| rules.set().side(color).hand.gating && small != 'k') {
        setup.gates |= file.bitboard() & rules.shape.first_rank(color);
    } else if let Some(rook) = castling_rook(rules, setup, letter)? {
        if setup.castling_rooks.has(rook) {
            return Err(format!("the castling right of the rook on {rook} is given twice"));
        }
        setup.castling_rooks |= rook.bitboard();
        setup.gates |= rook.bitboard() | on_castling_rank(rules, &setup.squares, color, |piece| piece == rules.king(color));
    }
    Ok(())
}

/// The skipped square, and the pawn's if that follows.
fn parse_en_passant(field: &str) -> Option<(Option<Square>, Option<Square>)> {
    let field = field.to_lowercase();
    let mut text = Cursor(&field);
    let squares = if text.eat("-") { (None, None) } else { (Some(text.square()?), text.square()) };
    text.0.is_empty().then_some(squares)
}

/// The rook that a letter of the castling field stands for, or `None` if its side may not castle.
fn castling_rook(rules: &Rules, setup: &Setup, letter: char) -> Result<Option<Square>, String> {
    let (color, small) = (color_of(letter), letter.to_ascii_lowercase());
    let (side, is_free) = (rules.side(color), WIDE || rules.is_chess960());
    let home = side.castling.rank;
    let file = match (small, File::try_from(small)) {
        ('k' | 'q', _) | (_, Ok(_)) if side.castling.partners.all_squares().is_empty() => return Ok(None),
        ('k' | 'q', _) if is_free => {
            let (name, rook) = (color_name(color), usual_partner(rules, &setup.squares, color, small == 'k'));
            rook.ok_or_else(|| format!("{name}'s castling right `{letter}` lacks its king or rook on rank {home}"))?.file()
        }
        ('k', _) => File::H,
        ('q', _) => File::A,
        (_, Ok(file)) if is_free => file,
        (_, Ok(_)) => return Err(format!("the castling right `{letter}` names a file, which only Chess960 allows")),
        _ => return Err(format!("castling rights are `-` or some of `KQkq`, not `{}`", excerpt(&letter.to_string()))),
    };
    Ok(Some(Square::new(file, home)))
}

/// The partner that `K` or `Q` stands for: the outermost on that side of the king.
fn usual_partner(rules: &Rules, squares: &Placement, color: Color, kingside: bool) -> Option<Square> {
    let king = on_castling_rank(rules, squares, color, |piece| piece == rules.king(color)).next_square()?;
    let partners = on_castling_rank(rules, squares, color, |piece| rules.side(color).castling.partners.has(piece)) & wing(king, kingside);
    if kingside { partners.into_iter().last() } else { partners.next_square() }
}

fn on_castling_rank(rules: &Rules, squares: &Placement, color: Color, is_wanted: impl Fn(Piece) -> bool) -> BitBoard {
    let holds_one = |&square: &Square| squares[square as usize].is_some_and(|(owner, piece)| owner == color && is_wanted(piece));
    rules.side(color).castling.rank.bitboard().into_iter().filter(holds_one).collect()
}
