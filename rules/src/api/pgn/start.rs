//! Start positions as other programs and people write them.

use cozy_chess::Square;

use super::names::Letters;
use super::tokens::with_plain_dashes;
use crate::api::{Position, Rules};
use crate::spec::PositionError;

/// Places among the fields of a FEN.
const TURN: usize = 1;
const CASTLING: usize = 2;
const EN_PASSANT: usize = 3;

/// Like [`Position::from_fen`], but it also takes typeset dashes, and Fairy-Stockfish's [letters](Letters) and en
/// passant field. It drops each castling right whose king or rook is not in place, and gives the letters of those
/// rights with the position.
///
/// ```
/// use rulesmith_rules::{Rules, pgn};
///
/// let rules = Rules::chess();
/// let (position, dropped) = pgn::read_fen(&rules, "4k3/8/8/8/8/8/8/4K2R w KQ –")?;
/// assert_eq!((position.fen().as_str(), dropped.as_str()), ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Q"));
/// # Ok::<(), rulesmith_rules::PositionError>(())
/// ```
pub fn read_fen<'r>(rules: &'r Rules, fen: &str) -> Result<(Position<'r>, String), PositionError> {
    let fen = Letters::from_fairy(rules.set()).in_fen(&with_plain_dashes(fen));
    let fen = with_skipped_square_first(&fen).filter(|_| rules.is_narrow()).unwrap_or(fen);
    Position::from_fen(rules, &fen).map(|position| (position, String::new())).or_else(|error| {
        // A position of Chess960 keeps its rights, so that other rules refuse it and do not play another game from it.
        if !rules.is_narrow() {
            return Err(error);
        }
        let is_shuffled = rules.is_chess960() || is_of_chess960(&fen);
        let (mut kept, mut dropped) = (String::new(), String::new());
        for (letter, right) in rights(&fen) {
            let is_stale = right == Right::Stale || right == Right::Shuffled && !is_shuffled;
            if is_stale { &mut dropped } else { &mut kept }.push(letter);
        }
        if dropped.is_empty() {
            return Err(error);
        }
        let mut fields = Vec::from_iter(fen.split_whitespace());
        fields[CASTLING] = if kept.is_empty() { "-" } else { &kept };
        Ok((Position::from_fen(rules, &fields.join(" "))?, dropped))
    })
}

/// Where the en passant field has the pawn's square too, Fairy-Stockfish writes the lower square first. After a
/// double step by Black that is the pawn's.
fn with_skipped_square_first(fen: &str) -> Option<String> {
    let mut fields = Vec::from_iter(fen.split_whitespace());
    let (first, second) = fields.get(EN_PASSANT)?.split_at_checked(2)?;
    let is_pawn_first = fields[TURN] == "w" && first.parse::<Square>().ok()? < second.parse().ok()?;
    let swapped = is_pawn_first.then(|| format!("{second}{first}"))?;
    fields[EN_PASSANT] = &swapped;
    Some(fields.join(" "))
}

/// Whether a right names its rook's file, or both sides have one that only Chess960 explains. One side's alone is
/// more likely left over from a king or a rook that has moved.
pub(super) fn is_of_chess960(fen: &str) -> bool {
    let shuffled = || rights(fen).filter(|&(_, right)| right == Right::Shuffled).map(|(letter, _)| letter);
    shuffled().any(|letter| !"KQkq".contains(letter))
        || shuffled().any(char::is_uppercase) && shuffled().any(char::is_lowercase)
}

/// How a letter of the castling field fits the pieces.
#[derive(Clone, Copy, PartialEq)]
enum Right {
    /// The king is on the e-file and the rook in its corner.
    Orthodox,
    /// The king and the rook are on their first rank, and the right holds in Chess960 only.
    Shuffled,
    /// The king or the rook is missing there.
    Stale,
    /// The letter stands for no right.
    Unknown,
}

fn rights(fen: &str) -> impl Iterator<Item = (char, Right)> {
    let field = |index| fen.split_whitespace().nth(index).unwrap_or_default();
    let ranks = field(0);
    let (white, black) = (squares(ranks.rsplit('/').next()), squares(ranks.split('/').next()));
    field(CASTLING).chars().map(move |letter| {
        let right = if letter.is_ascii_uppercase() {
            right(letter.to_ascii_lowercase(), &white, ['K', 'R'])
        } else {
            right(letter, &black, ['k', 'r'])
        };
        (letter, right)
    })
}

/// What stands on each file of a rank of a FEN.
fn squares(rank: Option<&str>) -> [char; 8] {
    let repeated = |symbol: char| std::iter::repeat_n(symbol, symbol.to_digit(10).unwrap_or(1) as usize);
    let mut symbols = rank.unwrap_or_default().chars().flat_map(repeated);
    std::array::from_fn(|_| symbols.next().unwrap_or_default())
}

fn right(small_letter: char, rank: &[char; 8], [king, rook]: [char; 2]) -> Right {
    let king_file = rank.iter().position(|&symbol| symbol == king);
    let is_orthodox = |corner: usize| rank[4] == king && rank[corner] == rook;
    match (small_letter, king_file) {
        ('k', _) if is_orthodox(7) => Right::Orthodox,
        ('q', _) if is_orthodox(0) => Right::Orthodox,
        ('k', Some(file)) if rank[file..].contains(&rook) => Right::Shuffled,
        ('q', Some(file)) if rank[..file].contains(&rook) => Right::Shuffled,
        ('a'..='h', Some(_)) if rank[small_letter as usize - 'a' as usize] == rook => Right::Shuffled,
        ('k' | 'q' | 'a'..='h', _) => Right::Stale,
        _ => Right::Unknown,
    }
}
