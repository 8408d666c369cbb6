//! Positions in Forsyth-Edwards notation.

use std::fmt;

use super::layout::compile::Rules;
use super::layout::play::{Position, Setup};
use super::layout::{BitBoard, Color, Square, WIDE, from_grid};
use super::{Cursor, counts, fairy, fields, rights};
use crate::board::Diagram;
use crate::spec::PositionError;
use crate::spelling::excerpt;

impl<'r> Position<'r> {
    /// Reads a FEN and checks it as [`from_setup`](Self::from_setup) does. The two counters may be left out.
    pub fn from_fen(rules: &'r Rules, fen: &str) -> Result<Self, PositionError> {
        let (setup, listed) = parse(rules, fen).map_err(PositionError)?;
        fairy::with_en_passant(rules, setup, listed)
    }

    /// Likewise for a start. One that `is_array` loses the kings of a side that has none, and in one that `is_fresh` no
    /// piece has moved.
    pub(crate) fn starting(rules: &'r Rules, fen: &str, is_array: bool, is_fresh: bool) -> Result<Self, PositionError> {
        let (mut setup, listed) = parse(rules, fen).map_err(PositionError)?;
        let is_absent = |&mut (color, piece): &mut _| {
            is_array && piece == rules.king(color) && !rules.set().side(color).king.exists()
        };
        setup.squares.iter_mut().for_each(|square| _ = square.take_if(is_absent));
        setup.unmoved = is_fresh.then_some(BitBoard::FULL).or(setup.unmoved);
        fairy::with_en_passant(rules, setup, listed)
    }

    /// The position as a FEN, with an en passant square only if such a capture is legal.
    pub fn fen(&self) -> String {
        let turn = char::from(self.turn());
        let (set, mut figures) = (self.rules().set(), self.figures());
        let squares = match set.notation.is_fairy() {
            true => fairy::en_passant_squares(self),
            false => self.en_passant().into_iter().chain(self.ambiguous_double_step()).collect(),
        };
        let en_passant = squares.iter().map(Square::to_string).reduce(|all, next| all + &next).unwrap_or("-".into());
        if let Some(wall) = set.written_wall() {
            figures.holes |= (self.setup().marks[&wall.name][0] - self.occupied()).into();
        }
        let (clock, number) = (self.halfmove_clock(), self.fullmove_number());
        let (checks, holder) = counts::write(self);
        format!(
            "{figures} {turn} {} {en_passant}{checks} {clock} {number}{holder}{}",
            self.castling_field(),
            fields::write(self),
        )
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}

/// In Fairy-Stockfish's notation, the squares of the en passant field come beside the setup.
fn parse(rules: &Rules, fen: &str) -> Result<(Setup, BitBoard), String> {
    let is_fairy = rules.set().notation.is_fairy();
    let mut fields: Vec<&str> = fen.split_whitespace().collect();
    // Fairy-Stockfish's starts for shogi have the counters straight after the side to move.
    if WIDE && fields.len() == 4 && fields[2..].iter().all(|field| field.parse::<u32>().is_ok()) {
        fields.splice(2..2, ["-"; 2]);
    }
    let remembered = fields::take(rules, &mut fields)?;
    if is_fairy && !fields.is_empty() {
        fairy::complete(&mut fields);
    }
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
    let squares = match is_fairy {
        true => fairy::listed_squares(en_passant).map(|listed| ((None, None), listed)),
        false => parse_en_passant(en_passant).map(|step| (step, BitBoard::EMPTY)),
    };
    let ((en_passant, double_stepped), listed) =
        squares.ok_or_else(|| format!("the en passant field is a square or `-`, not `{}`", excerpt(en_passant)))?;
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
    rights::take(rules, castling, &mut setup)?;
    Ok((setup, listed))
}

fn take_pieces(rules: &Rules, diagram: &Diagram, setup: &mut Setup) -> Result<(), String> {
    setup.squares = rules.spelling.placement(diagram)?;
    let (walls, is_fairy) = (from_grid(diagram.holes) - rules.shape.holes, rules.set().notation.is_fairy());
    if let Some(wall) = rules.set().written_wall() {
        setup.marks.entry(wall.name.clone()).or_insert([walls; Color::NUM]);
    } else if let Some(square) = walls.next_square() {
        return Err(format!("rank {} has `*` for {square}, which is not among `board.holes`", square.rank()));
    }
    setup.promoted =
        from_grid(diagram.figures.iter().filter(|(_, figure)| figure.is_promoted).map(|&(square, _)| square).collect());
    if !rules.has_hands && !is_fairy && (diagram.hands.is_some() && !WIDE || !setup.promoted.is_empty()) {
        return Err("it has hands or a `~`, as in crazyhouse, and these rules have no hands".into());
    }
    for &figure in diagram.hands.iter().flatten() {
        let piece = rules.spelling.piece_of(figure).map_err(|cause| format!("the hands have {cause}"))?;
        let count = &mut setup.hands[figure.color as usize][piece as usize];
        *count = count.checked_add(1).ok_or("a hand holds at most 255 pieces of a kind")?;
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
