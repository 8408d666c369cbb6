//! A move's score as the comment command `[%eval 0.35]` or `[%eval #-2]`.

use crate::record::GameRecord;

pub(super) fn write(score: i16) -> String {
    let sign = if score < 0 { "-" } else { "" };
    let size = score.saturating_abs();
    if size >= GameRecord::FORCED {
        format!("[%eval #{sign}{}]", ((GameRecord::WIN - size + 1) / 2).max(1))
    } else {
        format!("[%eval {sign}{}.{:02}]", size / 100, size % 100)
    }
}

/// The score in a comment, if it has one. A forced result comes back as an odd number of plies.
pub(super) fn read(comment: &str) -> Option<i16> {
    let value = comment.split('%').find_map(|command| command.strip_prefix("eval"))?.split([']', ',']).next()?.trim();
    let limit = GameRecord::FORCED - 1;
    match value.strip_prefix('#') {
        Some(moves) => {
            let plies = 2 * moves.parse::<i16>().ok()?.saturating_abs().clamp(1, 500) - 1;
            Some(if moves.starts_with('-') { plies - GameRecord::WIN } else { GameRecord::WIN - plies })
        }
        None => {
            let pawns = value.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
            Some(((pawns * 100.0).round() as i16).clamp(-limit, limit))
        }
    }
}
