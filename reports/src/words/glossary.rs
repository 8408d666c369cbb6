//! The words of a report that a club player may not know.

use crate::document::{Block, Section};

const TERMS: [(&str, &str); 13] = [
    (
        "95% interval",
        "The range beside a figure. Endless games between these players would give a figure in it, 19 times in 20.",
    ),
    ("Baseline", "The game that the others are compared with, played by the same players."),
    ("Elo", "A difference in rating. “Logistic” is the usual scale, on which 100 points are a score of 64%."),
    ("FEN, PGN", "The usual ways to write down a position, and a game."),
    ("Key", "One setting of a rule file, such as `castling.allowed`. A sweep tries several values of one."),
    ("Learning", "The games of practice in which the computer player works out how to play new rules."),
    ("Nodes", "The positions that the computer player looks at for one move. More nodes make it stronger."),
    ("Ply", "One side's move. Two plies make a full move."),
    ("Points", "Between two percentages, their plain difference: from 30% to 35% is 5 points."),
    ("Self-play", "Games in which the same computer player has both colours, under the same rules."),
    ("Sentence", "A rule that its designer wrote out in words."),
    ("Significant", "Too large to be luck. Holm's correction raises the bar for having made many comparisons at once."),
    ("SPRT", "A sequential test, which stops a match as soon as its games can choose between two ratings."),
];

pub(super) fn section() -> Section {
    let terms = TERMS.map(|(term, meaning)| (term.into(), meaning.into()));
    Section::new("Words used here", vec![Block::Terms(terms.into())])
}
