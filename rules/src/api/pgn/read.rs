//! Reading PGN as people write it: with or without tags and blank lines, and with comments, variations and NAGs.

use std::io;

use super::game::{PgnError, PgnGame, WrittenMove};
use super::score;
use super::tokens::{Token, Tokens, read_result, with_plain_dashes};

/// The most text that [`read_blocks`] holds for one game.
const MAX_GAME_BYTES: usize = 16 << 20;

/// Other tags are sometimes given twice.
const ONCE_A_GAME: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

type Reading = Result<PgnGame, PgnError>;

/// The games of a PGN text, one by one. A game with faulty syntax gives an error, and reading goes on after it.
pub fn read(text: &str) -> impl Iterator<Item = Reading> {
    let mut tokens = Tokens::new(text, 1);
    std::iter::from_fn(move || next_game(&mut tokens))
}

/// Like [`read`], for text that comes in [blocks](crate::text::blocks). It gives the games that each block completes,
/// and fails if one game is longer than 16 MB.
pub fn read_blocks(blocks: impl Iterator<Item = io::Result<String>>) -> impl Iterator<Item = io::Result<Vec<Reading>>> {
    let (mut blocks, mut text, mut line) = (blocks.peekable(), String::new(), 1);
    std::iter::from_fn(move || {
        Some(blocks.next()?.and_then(|block| {
            text += &block;
            // Only whole lines are read, and a game is whole once another has begun.
            let is_last = blocks.peek().is_none();
            let whole = if is_last { text.len() } else { text.rfind('\n').map_or(0, |end| end + 1) };
            let mut tokens = Tokens::new(&text[..whole], line);
            let (mut games, mut taken) = (Vec::new(), 0);
            while let Some(game) = next_game(&mut tokens).filter(|_| is_last || tokens.clone().next().is_some()) {
                games.push(game);
                (taken, line) = (whole - tokens.rest.len(), tokens.line);
            }
            text.drain(..taken);
            if text.len() > MAX_GAME_BYTES {
                let message =
                    format!("line {line}: a game or a line is longer than the limit of {MAX_GAME_BYTES} bytes");
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
            }
            Ok(games)
        }))
    })
}

fn next_game(tokens: &mut Tokens<'_>) -> Option<Reading> {
    let mut next_if = |is_wanted: &dyn Fn(&Token<'_>) -> bool| {
        let mut ahead = tokens.clone();
        ahead.next().filter(|(_, token)| is_wanted(token)).inspect(|_| *tokens = ahead)
    };
    while next_if(&|token| matches!(token, Token::Comment(_) | Token::End(_))).is_some() {}
    let (mut game, mut fault, mut depth, mut last_line) = (PgnGame::default(), None, 0_usize, None);
    let mut fail = |line, cause: &str| _ = fault.get_or_insert_with(|| PgnError::new(line, cause));
    let mut remark = "";
    while let Some((line, token)) = next_if(&|token| !token.starts_game_after(&game, depth)) {
        if last_line.replace(line).is_none() {
            game.line = line;
        }
        match token {
            Token::Tag(name, value) => {
                let tag = [game.keep(name), game.keep(&value)];
                game.tags.push(tag);
            }
            Token::Faulty(cause) => fail(line, cause),
            Token::Unclosed => {
                fail(line, "a comment is not closed with `}`");
                break;
            }
            Token::Open => depth += 1,
            Token::Close if depth == 0 => fail(line, "this `)` closes no variation"),
            Token::Close => depth -= 1,
            _ if depth > 0 => {}
            Token::FirstMoveNumber => {}
            Token::Move(text) => {
                let text = game.keep(&with_plain_dashes(text));
                game.moves.push(WrittenMove { text, line, eval: None });
                remark = "";
            }
            Token::Comment(comment) => {
                game.moves.last_mut().into_iter().for_each(|last| last.eval = last.eval.or(score::read(comment)));
                remark = comment;
            }
            Token::End(result) => {
                game.result = result;
                if let Some((_, Token::Comment(comment))) =
                    next_if(&|token| matches!(token, Token::Comment(_))).filter(|next| next.0 == line)
                {
                    remark = comment;
                }
                break;
            }
        }
    }
    let last_line = last_line?;
    if depth > 0 {
        fail(last_line, "a variation is not closed with `)`");
    }
    game.result = game.result.or_else(|| game.tag("Result").and_then(read_result));
    game.closing_remark = game.keep(remark);
    Some(fault.map_or(Ok(game), Err))
}

impl Token<'_> {
    fn starts_game_after(&self, game: &PgnGame, depth: usize) -> bool {
        match self {
            Self::Tag(name, _) => !game.moves.is_empty() || ONCE_A_GAME.contains(name) && game.tag(name).is_some(),
            Self::FirstMoveNumber => depth == 0 && !game.moves.is_empty(),
            _ => false,
        }
    }
}
