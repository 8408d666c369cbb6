//! The castling field of a FEN: the rights to castle, and the gates.

use super::layout::bitboards::{Placement, wing};
use super::layout::compile::Rules;
use super::layout::play::{Position, Setup, castling};
use super::layout::{BitBoard, Color, File, Piece, Square, WIDE};
use crate::board::color_of;
use crate::spelling::{color_name, excerpt};

/// These follow the file of a partner, and that of a gate, where the letter alone would mean something else.
const PARTNER: char = '!';
const GATE: char = '@';

impl Position<'_> {
    /// Each side's rights, and then the files of its gates that those do not imply.
    pub(super) fn castling_field(&self) -> String {
        let (rules, mut field) = (self.rules(), String::new());
        let names_files = rules.set().notation.is_fairy() && rules.castles_as_in_chess960();
        let squares = Square::ALL.map(|square| self.piece_on(square).map(|placed| (placed.color, placed.piece)));
        for color in Color::ALL {
            let (mut letters, mut gates) = (String::new(), self.board().gates() & self.occupied_by(color));
            let wings =
                castling::king(rules, self.board(), color).into_iter().flat_map(|king| [(king, true), (king, false)]);
            for (king, kingside) in wings {
                for rook in self.castling_rooks() & self.occupied_by(color) & wing(king, kingside) {
                    if usual_partner(rules, &squares, color, kingside) == Some(rook) && !names_files {
                        letters.push(if kingside { 'k' } else { 'q' });
                    } else {
                        let file = char::from(rook.file());
                        letters.push(file);
                        letters.extend((file == 'k' || rules.set().side(color).hand.gating).then_some(PARTNER));
                    }
                    gates -= king.bitboard() | rook.bitboard();
                }
            }
            for file in gates.into_iter().map(|gate| char::from(gate.file())) {
                letters.push(file);
                letters.extend((file == 'k').then_some(GATE));
            }
            field += &if color == Color::White { letters.to_ascii_uppercase() } else { letters };
        }
        if field.is_empty() { "-".into() } else { field }
    }
}

pub(super) fn take(rules: &Rules, field: &str, setup: &mut Setup) -> Result<(), String> {
    let mut letters = field.chars().filter(|_| field != "-").peekable();
    while let Some(letter) = letters.next() {
        take_right(rules, letter, letters.next_if(|&sign| WIDE && matches!(sign, PARTNER | GATE)), setup)?;
    }
    Ok(())
}

/// A right to castle implies the gates of both of its pieces.
fn take_right(rules: &Rules, letter: char, sign: Option<char>, setup: &mut Setup) -> Result<(), String> {
    let (color, small) = (color_of(letter), letter.to_ascii_lowercase());
    let is_gate = sign.map_or(rules.set().side(color).hand.gating && small != 'k', |sign| sign == GATE);
    if let Some(file) = File::try_from(small).ok().filter(|_| is_gate) {
        setup.gates |= file.bitboard() & rules.shape.first_rank(color);
    } else if let Some(rook) = castling_rook(rules, setup, letter, sign.is_some())? {
        if setup.castling_rooks.has(rook) {
            return Err(format!("the castling right of the rook on {rook} is given twice"));
        }
        setup.castling_rooks |= rook.bitboard();
        setup.gates |=
            rook.bitboard() | on_castling_rank(rules, &setup.squares, color, |piece| piece == rules.king(color));
    }
    Ok(())
}

/// The rook that a letter of the castling field stands for, or `None` if its side may not castle.
fn castling_rook(rules: &Rules, setup: &Setup, letter: char, is_file: bool) -> Result<Option<Square>, String> {
    let (color, small) = (color_of(letter), letter.to_ascii_lowercase());
    let (side, is_free) = (rules.side(color), WIDE || rules.castles_as_in_chess960());
    let home = side.castling.rank;
    let file = match (small, File::try_from(small)) {
        ('k' | 'q', _) | (_, Ok(_)) if side.castling.partners.all_squares().is_empty() => return Ok(None),
        (_, Ok(file)) if is_file => file,
        ('k' | 'q', _) if is_free => {
            let (name, rook) = (color_name(color), usual_partner(rules, &setup.squares, color, small == 'k'));
            rook.ok_or_else(|| format!("{name}'s castling right `{letter}` lacks its king or rook on rank {home}"))?
                .file()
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
    let partners = on_castling_rank(rules, squares, color, |piece| rules.side(color).castling.partners.has(piece))
        & wing(king, kingside);
    if kingside { partners.into_iter().last() } else { partners.next_square() }
}

fn on_castling_rank(rules: &Rules, squares: &Placement, color: Color, is_wanted: impl Fn(Piece) -> bool) -> BitBoard {
    let holds_one =
        |&square: &Square| squares[square as usize].is_some_and(|(owner, piece)| owner == color && is_wanted(piece));
    rules.side(color).castling.rank.bitboard().into_iter().filter(holds_one).collect()
}
