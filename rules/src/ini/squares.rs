//! Sets of squares, as a section writes them and as a zone does.

use cozy_chess::Color;

use crate::board::Size;
use crate::board::grid::{BitBoard, File, Rank, Square};

/// Reads squares such as `d4 *8 a*`, up to a `-`. An error is the word that is none.
pub(super) fn read(text: &str) -> Result<BitBoard, &str> {
    let read_word = |word: &str| match (word.strip_prefix('*'), word.strip_suffix('*')) {
        (Some(rank), _) => rank.parse().ok().map(Rank::bitboard),
        (_, Some(file)) => file.parse().ok().map(File::bitboard),
        _ => word.parse().ok().map(Square::bitboard),
    };
    let mut words = text.split_whitespace().take_while(|&word| word != "-");
    words.try_fold(BitBoard::EMPTY, |all, word| Ok(all | read_word(&word.to_lowercase()).ok_or(word)?))
}

/// What [`read`] reads as these squares of a board.
pub(super) fn write(squares: BitBoard, size: Size) -> String {
    let words = Vec::from_iter(Rank::ALL[..size.ranks.into()].iter().flat_map(|rank| {
        let whole = rank.bitboard() & size.squares();
        match whole.is_subset(squares) {
            true => vec![format!("*{rank}")],
            false => Vec::from_iter((whole & squares).into_iter().map(|square| square.to_string())),
        }
    }));
    if words.is_empty() { "-".into() } else { words.join(" ") }
}

/// The squares of a board as `viewer` sees them.
pub(super) fn seen_by(viewer: Color, squares: BitBoard, size: Size) -> BitBoard {
    (squares & size.squares()).into_iter().map(|square| size.relative(square, viewer)).collect()
}

/// The words of a zone of `viewer` that has these squares of a board.
pub(super) fn zone(viewer: Color, squares: BitBoard, size: Size) -> String {
    let (mut left, mut parts) = (seen_by(viewer, squares, size), Vec::new());
    let span = |first: String, last: String| if first == last { first } else { format!("{first}-{last}") };
    while let Some(corner) = left.next_square() {
        let row = Vec::from_iter((0..).map_while(|files| corner.try_offset(files, 0).filter(|&next| left.has(next))));
        let shifted = |ranks| row.iter().map(|square| square.try_offset(0, ranks)).collect::<Option<BitBoard>>();
        let block: BitBoard =
            (0..).map_while(|ranks| shifted(ranks).filter(|row| row.is_subset(left))).flatten().collect();
        let last = block.into_iter().last().unwrap_or(corner);
        let files = span(corner.file().to_string(), last.file().to_string());
        let ranks = span(corner.rank().to_string(), last.rank().to_string());
        match block.len() {
            _ if row.len() == size.files.into() => parts.push(format!("rank {ranks}")),
            1 | 2 => parts.extend(block.into_iter().map(|square| square.to_string())),
            _ => parts.push(format!("(file {files} on rank {ranks})")),
        }
        left -= block;
    }
    match &parts[..] {
        [] => "squares except squares".into(),
        [only] => only.trim_matches(['(', ')']).into(),
        _ => parts.join("/"),
    }
}
