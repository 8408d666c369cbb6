//! The words of PGN text, as people write them.

use std::borrow::Cow;

use crate::board::GameResult;

/// The hyphens, dashes and minus sign that word processors put in the place of `-`.
const DASHES: [char; 6] = ['\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'];
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    Comment(&'a str),
    Open,
    Close,
    /// `1.` with one dot or none, which in a file without tags or results is the only sign of a new game.
    FirstMoveNumber,
    Move(&'a str),
    End(Option<GameResult>),
    /// A comment without its end, which is also the end of its game.
    Unclosed,
    Faulty(&'static str),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub rest: &'a str,
    pub line: usize,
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
                '{' => Some(self.comment()),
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
    /// `text` begins on this line.
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line, at_line_start: true }
    }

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

    /// A comment that is not closed ends where the next game plainly begins, so that it takes no other game with it.
    fn comment(&mut self) -> Token<'a> {
        let bytes = self.rest.as_bytes();
        let is_end = |&index: &usize| bytes[index] == b'}' || bytes[index..].starts_with(b"\n[Event \"");
        match (0..bytes.len()).find(is_end) {
            Some(end) if bytes[end] == b'}' => Token::Comment(self.advance(end + 1)),
            end => {
                self.advance(end.unwrap_or(bytes.len()));
                Token::Unclosed
            }
        }
    }

    fn tag(&mut self) -> Token<'a> {
        let inside = self.rest[1..].trim_start_matches(is_space_in_line);
        let ends_name = |c: char| c.is_whitespace() || c == ']' || QUOTES.contains(&c);
        let (name, rest) = inside.split_at(inside.find(ends_name).unwrap_or(inside.len()));
        if let Some(quoted) = rest.trim_start_matches(is_space_in_line).strip_prefix(QUOTES) {
            let (mut is_escaped, mut chars) = (false, quoted.chars());
            while let Some(c) = chars.next().filter(|&c| c != '\n') {
                match c {
                    '\\' if chars.as_str().starts_with(['"', '\\']) => is_escaped = chars.next().is_some(),
                    // A quote that was not escaped is part of the value unless the tag ends there.
                    _ if QUOTES.contains(&c)
                        && let Some(after) = chars.as_str().trim_start_matches(is_space_in_line).strip_prefix(']') =>
                    {
                        self.advance(self.rest.len() - after.len());
                        let value = &quoted[..quoted.len() - chars.as_str().len() - c.len_utf8()];
                        return Token::Tag(name, if is_escaped { unescaped(value).into() } else { value.into() });
                    }
                    _ => {}
                }
            }
            // The end of the line ends a value that lacks its quote or its bracket, or whose last letter is `\`.
            let line = quoted.lines().next().unwrap_or_default().trim_end();
            if let Some(value) = line.strip_suffix(']').or(line.ends_with(QUOTES).then_some(line)) {
                self.until('\n');
                return Token::Tag(name, value.strip_suffix(QUOTES).unwrap_or(value).into());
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
            "1" if self.rest.trim_start().starts_with(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c)) => {
                Some(Token::FirstMoveNumber)
            }
            _ if let Some(result) = read_result(word) => Some(Token::End(Some(result))),
            _ if word.starts_with('$') || word.starts_with("e.p.") || word.chars().all(|c| c.is_ascii_digit()) => None,
            "--" => Some(Token::Move(word)),
            _ => word.chars().any(char::is_alphanumeric).then_some(Token::Move(word)),
        }
    }
}

/// A result as it is typed or typeset.
pub(super) fn read_result(text: &str) -> Option<GameResult> {
    match &*with_plain_dashes(text.trim()) {
        "½-½" | "1/2" => Some(GameResult::DRAW),
        text => GameResult::parse(text),
    }
}

pub(super) fn with_plain_dashes(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(DASHES, "-").into() }
}

fn is_space_in_line(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn unescaped(value: &str) -> String {
    Vec::from_iter(value.split(r"\\").map(|part| part.replace(r#"\""#, "\""))).join("\\")
}
