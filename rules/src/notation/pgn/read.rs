//! Reading PGN as people write it: with or without tags and blank lines, and with comments, variations and NAGs.

use super::score;
use crate::game::Game;
use crate::outcome::GameResult;
use crate::position::Position;
use crate::rules::Rules;

/// One game's main line, not yet checked against any rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// The line of the text on which it starts, from 1.
    pub line: usize,
    /// Its tags, in order.
    pub tags: Vec<(String, String)>,
    /// The result after its moves, or else in its `Result` tag. `None` if it is unfinished.
    pub result: Option<GameResult>,
    moves: Vec<WrittenMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct WrittenMove {
    text: String,
    line: usize,
    score: Option<i16>,
}

/// Something in PGN text cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct PgnError {
    /// Where, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
}

impl PgnGame {
    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// The scores as in [`GameRecord::scores`](crate::GameRecord::scores): empty unless every move has one.
    pub fn scores(&self) -> Vec<i16> {
        self.moves.iter().map(|written| written.score).collect::<Option<_>>().unwrap_or_default()
    }

    /// Plays the moves from the `FEN` tag, or else from the start position of `rules`.
    pub fn play<'r>(&self, rules: &'r Rules) -> Result<Game<'r>, PgnError> {
        let start = self.tag("FEN").map_or_else(|| Ok(rules.start()), |fen| Position::from_fen(rules, fen));
        let start =
            start.map_err(|error| PgnError { line: self.line, cause: format!("the FEN tag is refused: {error}") })?;
        let mut game = Game::new(start);
        for WrittenMove { text, line, .. } in &self.moves {
            game.play(
                game.position().parse_move(text).map_err(|error| PgnError { line: *line, cause: error.to_string() })?,
            );
        }
        Ok(game)
    }
}

/// The games of a PGN text, one by one. A game with faulty syntax gives an error, and reading goes on after it.
pub fn read(text: &str) -> impl Iterator<Item = Result<PgnGame, PgnError>> {
    let mut tokens = Tokens { rest: text, line: 1, at_line_start: true }.peekable();
    std::iter::from_fn(move || {
        while tokens.next_if(|(_, token)| matches!(token, Token::Comment(_))).is_some() {}
        let mut game = PgnGame { line: tokens.peek()?.0, ..PgnGame::default() };
        let (mut fault, mut depth, mut last_line) = (None, 0_usize, game.line);
        let mut fail = |line, cause: &str| _ = fault.get_or_insert_with(|| PgnError { line, cause: cause.into() });
        let mut ending = None;
        while let Some((line, token)) = tokens.next_if(|(_, token)| !token.starts_game_after(&game, depth)) {
            last_line = line;
            match token {
                Token::Tag(name, value) => game.tags.push((name.into(), value)),
                Token::Faulty(cause) => fail(line, cause),
                Token::Open => depth += 1,
                Token::Close if depth == 0 => fail(line, "this `)` closes no variation"),
                Token::Close => depth -= 1,
                _ if depth > 0 => {}
                Token::FirstMoveNumber => {}
                Token::Move(text) => game.moves.push(WrittenMove { text: text.into(), line, score: None }),
                Token::Comment(comment) => {
                    game.moves.last_mut().into_iter().for_each(|last| last.score = last.score.or(score::read(comment)));
                }
                Token::End(result) => {
                    ending = result;
                    break;
                }
            }
        }
        if depth > 0 {
            fail(last_line, "a variation is not closed with `)`");
        }
        game.result = ending.or_else(|| game.tag("Result").and_then(GameResult::parse));
        Some(fault.map_or(Ok(game), Err))
    })
}

enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    Open,
    Close,
    /// `1.` with one dot, which in a file without tags or results is the only sign of a new game.
    FirstMoveNumber,
    Move(&'a str),
    End(Option<GameResult>),
    Faulty(&'static str),
}

impl Token<'_> {
    fn starts_game_after(&self, game: &PgnGame, depth: usize) -> bool {
        match self {
            Self::Tag(name, _) => !game.moves.is_empty() || *name == "Event" && game.tag(name).is_some(),
            Self::FirstMoveNumber => depth == 0 && !game.moves.is_empty(),
            _ => false,
        }
    }
}

struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    at_line_start: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let line = self.line;
            let token = match self.rest.chars().next()? {
                '%' if self.at_line_start => Some(Token::Comment(self.until('\n').unwrap_or_default())),
                ';' => Some(Token::Comment(self.until('\n').unwrap_or_default())),
                '{' => Some(self.until('}').map_or(Token::Faulty("a comment is not closed with `}`"), Token::Comment)),
                '[' => Some(self.tag()),
                '(' => self.single(Token::Open),
                ')' => self.single(Token::Close),
                '}' | ']' => self.single(Token::Faulty("this bracket closes nothing")),
                _ => self.word(),
            };
            if let Some(token) = token {
                return Some((line, token));
            }
        }
    }
}

impl<'a> Tokens<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.at_line_start = taken.ends_with('\n') || taken.is_empty() && self.at_line_start;
        self.rest = rest;
        taken
    }

    fn single(&mut self, token: Token<'a>) -> Option<Token<'a>> {
        self.advance(1);
        Some(token)
    }

    /// Takes the text up to and including `end`. Without one it takes everything, and gives `None`.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let length = self.rest.find(end).map(|index| index + 1);
        let taken = self.advance(length.unwrap_or(self.rest.len()));
        length.map(|_| taken)
    }

    fn tag(&mut self) -> Token<'a> {
        let inside = self.rest[1..].trim_start_matches([' ', '\t']);
        let (name, rest) =
            inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(inside.len()));
        if let Some(quoted) = rest.trim_start_matches([' ', '\t']).strip_prefix('"') {
            let (mut value, mut chars) = (String::new(), quoted.chars());
            while let Some(c) = chars.next().filter(|&c| c != '\n') {
                match c {
                    '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
                    // A quote that was not escaped is part of the value unless the tag ends there.
                    '"' if let Some(after) = chars.as_str().trim_start_matches([' ', '\t']).strip_prefix(']') => {
                        self.advance(self.rest.len() - after.len());
                        return Token::Tag(name, value);
                    }
                    _ => value.push(c),
                }
            }
        }
        self.until('\n');
        Token::Faulty(r#"a tag is written `[Name "value"]`, on one line"#)
    }

    /// A move or a result. Gives `None` for what means nothing here: most move numbers, NAGs and annotations.
    fn word(&mut self) -> Option<Token<'a>> {
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        if after_dots.len() < after_digits.len() {
            let number = self.advance(self.rest.len() - after_dots.len());
            return (number == "1." && !after_dots.trim_start().starts_with(['.', '…']))
                .then_some(Token::FirstMoveNumber);
        }
        let ends_word = |&(index, c): &(usize, char)| c.is_whitespace() || index > 0 && "{}()[];$".contains(c);
        let word = self.advance(self.rest.char_indices().find(ends_word).map_or(self.rest.len(), |(index, _)| index));
        match word {
            "*" => Some(Token::End(None)),
            "½-½" | "1/2" => Some(Token::End(Some(GameResult::DRAW))),
            _ if let Some(result) = GameResult::parse(word) => Some(Token::End(Some(result))),
            _ if word.starts_with('$') || word.starts_with("e.p.") || word.chars().all(|c| c.is_ascii_digit()) => None,
            "--" => Some(Token::Move(word)),
            _ => word.chars().any(char::is_alphanumeric).then_some(Token::Move(word)),
        }
    }
}
