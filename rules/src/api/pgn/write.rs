//! Writing a game in PGN's export format.

use std::fmt::Write;

use cozy_chess::Color;

use super::score;
use crate::api::Game;
use crate::board::GameResult;
use crate::spec::keys::start::Start;

/// The seven-tag roster but for `Result`, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const LINE_WIDTH: usize = 79;

/// One game in PGN, ending in a newline. Put a blank line between games.
///
/// The roster's tags come first, and are unknown unless `tags` has them. `Result` and, unless the game starts from
/// the orthodox array, `SetUp` and `FEN` are added. Each of `scores` (as in
/// [`GameRecord::scores`](crate::GameRecord::scores)) follows its move as a comment. No `result` is written `*`.
pub fn write(game: &Game<'_>, tags: &[(&str, &str)], scores: &[i16], result: Option<GameResult>) -> String {
    let result = result.map_or("*".into(), |result| result.to_string());
    let fen = game.start().fen();
    let given = |name| tags.iter().find(|tag| tag.0 == name).copied();
    let mut all: Vec<(&str, &str)> = ROSTER.iter().map(|&tag| given(tag.0).unwrap_or(tag)).collect();
    all.push(("Result", &result));
    all.extend(tags.iter().filter(|tag| !ROSTER.iter().any(|known| known.0 == tag.0)));
    if fen != Start::Standard.fen(0) || game.start().rules().set().start != Start::Standard {
        all.extend([("SetUp", "1"), ("FEN", &fen)]);
    }

    let mut out = String::new();
    for (name, value) in all {
        let value = value.replace('\\', r"\\").replace('"', r#"\""#).replace(char::is_control, " ");
        _ = writeln!(out, "[{name} \"{value}\"]");
    }
    out.push('\n');
    let mut column = 0;
    for token in movetext(game, scores).iter().chain([&result]) {
        if column > 0 {
            let fits = column + 1 + token.len() <= LINE_WIDTH;
            out.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        out += token;
        column += token.len();
    }
    out + "\n"
}

/// A game's moves in SAN with their numbers, on one line: `12... Nc6 13. d4`.
pub fn numbered_moves(game: &Game<'_>) -> String {
    movetext(game, &[]).join(" ")
}

fn movetext(game: &Game<'_>, scores: &[i16]) -> Vec<String> {
    let mut tokens = Vec::new();
    for (index, (position, mv)) in game.plies().enumerate() {
        let follows_move = index > scores.len();
        tokens.push(match position.turn() {
            _ if index > 0 && position.step() > 1 => position.san(mv),
            Color::White => format!("{}. {}", position.fullmove_number(), position.san(mv)),
            Color::Black if follows_move => position.san(mv),
            Color::Black => format!("{}... {}", position.fullmove_number(), position.san(mv)),
        });
        tokens.extend(scores.get(index).map(|&value| format!("{{ {} }}", score::write(value))));
    }
    tokens
}
