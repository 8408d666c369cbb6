//! Everyday wording: phrases that stand for words of the language, and advice on those that stand for none.
//!
//! No phrase here is valid as it is, so no sentence of the plain language changes its meaning.

use super::lexer::Token;
use crate::board::grid::File;

/// Each phrase as the lexer gives it, with its plain words. A longer one comes before its beginning.
const PHRASES: &[(&str, &str)] = &[
    ("when", "if"),
    ("whenever", "if"),
    ("while", "if"),
    ("as long as", "if"),
    ("can also", "can"),
    ("can never", "cannot"),
    ("may not", "cannot"),
    ("must not", "cannot"),
    ("like", "as"),
    ("take", "capture"),
    ("taken", "captured"),
    ("you win", "win"),
    ("you lose", "lose"),
    ("you is", "i am"),
    ("you", "i"),
    ("your king is in check", "i am in check"),
    ("your opponent", "enemy"),
    ("your own", "my"),
    ("your", "my"),
    ("my opponent", "enemy"),
    ("opponent", "enemy"),
    ("opposing", "enemy"),
    ("my own", "my"),
    ("own", "my"),
    ("friendly", "my"),
    ("adjacent to", "next to"),
    ("beside", "next to"),
    ("next to any", "next to"),
    ("by any", "by"),
    ("of any", "of"),
    ("through any", "through"),
    ("every move", "any move"),
    ("every capture", "capture"),
    ("remove all", "remove"),
    ("remove every", "remove"),
    ("convert all", "convert"),
    ("convert every", "convert"),
    ("turn all", "turn"),
    ("turn every", "turn"),
    ("my king is in check", "i am in check"),
    ("my king is not in check", "i am not in check"),
    ("enemy king is in check", "enemy is in check"),
    ("enemy king is not in check", "enemy is not in check"),
    ("i win", "win"),
    ("i lose", "lose"),
    ("enemy wins", "lose"),
    ("enemy loses", "win"),
    ("game is drawn", "draw"),
    ("game is draw", "draw"),
    ("back rank", "rank 1"),
    ("home rank", "rank 1"),
    ("less than", "fewer than"),
    ("greater than", "more than"),
    ("equals", "="),
    ("i move again", "move again"),
    ("no castling", "forbid castling"),
    ("castling is forbidden", "forbid castling"),
    ("on board", ""),
    ("left", ""),
];

const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

const ORDINALS: [[&str; 2]; 10] = [
    ["first", "1st"],
    ["second", "2nd"],
    ["third", "3rd"],
    ["fourth", "4th"],
    ["fifth", "5th"],
    ["sixth", "6th"],
    ["seventh", "7th"],
    ["eighth", "8th"],
    ["ninth", "9th"],
    ["tenth", "10th"],
];

/// Words that the language lacks, and how it says what they are after.
const ADVICE: &[(&str, &str)] = &[
    ("until before", "say when it holds, as in `if move number < 10`"),
    (
        "white black",
        "a sentence says `my` and `enemy`. For one colour alone, put it under `[white.rule]` or `[black.rule]`",
    ),
    ("centre center hill", "name the squares, as in `d4/d5/e4/e5`"),
    ("edge edges rim corner corners", "name the squares, as in `file a/file h/rank 1/rank 8` or `a1/a8/h1/h8`"),
    (
        "forward forwards backward backwards sideways diagonally orthogonally straight",
        "directions are written in Betza's notation: `can move quietly as bW` is a step back, `sW` a step sideways, \
         `fW` forward and `F` diagonal",
    ),
    (
        "must compulsory mandatory forced",
        "to demand a move, forbid the others, as in `forbid a quiet move if I can play a capture`",
    ),
    ("become becomes promote promotes", "write it as an effect, as in `after a capture: turn the mover into a queen`"),
    (
        "it itself they them capturer capturing attacker",
        "the piece that moves is `the mover`, and the one that it captures is `the victim`",
    ),
    ("jump jumps leap hop over", "write `can pass through`, as in `my rooks can pass through my pawns`"),
    ("defended protected guarded", "write `attacked by my pieces`, or for the enemy's, `attacked by enemy pieces`"),
    (
        "check checks give gives giving",
        "a move gives check if it ends `leaving enemy is in check`, or in an `after`, `where enemy is in check`",
    ),
    ("checkmate mate stalemate", "write `enemy cannot play any move`, with `enemy is in check` or `is not in check`"),
    (
        "once twice times",
        "count it: declare `uses = { max = 1 }` in `[counters]`, ask `if my uses = 0`, and `add 1 to my uses`",
    ),
    ("reach reaches lands", "write `after any move by … to …: …`, or for a position, `if my king is on …`"),
    (
        "teleport anywhere",
        "write a choice, as in `instead of moving: may choose spot in empty squares: move my king to spot`",
    ),
    ("random randomly dice hidden secret secretly", "a rule can use neither chance nor hidden information"),
];

/// Likewise for words that stand in the wrong place. The second phrase is one that could stand there.
const MISPLACED: [(&str, &str, &str); 5] = [
    ("if unless", "forbid", "the condition comes last, as in `my king can move as a knight if I have no queen`"),
    ("and or", "/", "join kinds, squares and sets with `/`, as in `my knights/bishops` or `file d/file e`"),
    ("and or", "unless", "a sentence says one thing, so write a second one"),
    (",", ":", "a colon comes before the effects, as in `after a capture: remove the mover`"),
    ("i my capturing moving", "quiet move", "name the move, as in `a capture of a queen` or `any move by my king`"),
];

/// Puts plain words in the place of each phrase, unless one of its words is a name. The board has so many `ranks`.
pub fn made_plain(tokens: &[Token], ranks: u8, is_name: impl Fn(&str) -> bool) -> Vec<Token> {
    let (mut plain, mut rest) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        let found =
            phrase_at(rest, ranks).filter(|(length, _)| !rest[..*length].iter().any(|token| is_name(&token.word)));
        let (length, words) = found.unwrap_or_else(|| (1, first.word.clone()));
        let span = first.span.start..rest[length - 1].span.end;
        plain.extend(words.split_whitespace().map(|word| Token { word: word.into(), span: span.clone() }));
        rest = &rest[length..];
    }
    plain
}

/// The length and the plain words of the phrase that `tokens` start with.
fn phrase_at(tokens: &[Token], ranks: u8) -> Option<(usize, String)> {
    let word = |index: usize| tokens.get(index).map_or("", |token| &token.word);
    let starts = |phrase: &str| phrase.split(' ').enumerate().all(|(index, part)| word(index) == part);
    if let Some((phrase, plain)) = PHRASES.iter().find(|(phrase, _)| starts(phrase)) {
        return Some((phrase.split(' ').count(), (*plain).into()));
    }
    if starts("last rank") {
        return Some((2, format!("rank {ranks}")));
    }
    if word(0).parse::<File>().is_ok() && word(1) == "-" && word(2) == "file" {
        return Some((3, format!("file {}", word(0))));
    }
    let rank = ORDINALS.iter().position(|names| names.contains(&word(0)) && word(1) == "rank");
    let number = || NUMBERS.iter().position(|&name| name == word(0)).map(|index| (1, (index + 1).to_string()));
    rank.map(|index| (2, format!("rank {}", index + 1))).or_else(number)
}

/// `could_stand` says whether a phrase would be accepted in the place of `word`.
pub fn advice(word: &str, could_stand: impl Fn(&str) -> bool) -> Option<&'static str> {
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    let misplaced = MISPLACED.iter().find(|(words, phrase, _)| is_among(words) && could_stand(phrase));
    let lacking = || ADVICE.iter().find(|(words, _)| is_among(words)).map(|&(_, advice)| advice);
    misplaced.map(|&(.., advice)| advice).or_else(lacking)
}
