//! What may be typed at a place in a rule file. A word that means nothing is put there, and the rules' own error lists
//! what would have been accepted. So there is no second list of keys or of the language's words to keep right.

use rulesmith_rules::RuleSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::fault::Fault;
use super::page_length;
use crate::request::load;

const NONSENSE: &str = "zzqzzqzz";
/// The string or the list that is being typed may go on for so many lines.
const MOST_LINES_LEFT_OUT: usize = 12;

#[derive(Deserialize)]
pub struct Cursor {
    rules: String,
    at: usize,
}

/// What is open at the end of a text.
#[derive(Default)]
struct Context {
    quote: Option<&'static str>,
    /// What closes each open bracket.
    closers: Vec<char>,
    is_value: bool,
    is_comment: bool,
}

pub fn complete(Cursor { rules: text, at }: &Cursor) -> Value {
    let before = String::from_utf16_lossy(&Vec::from_iter(text.encode_utf16().take(*at)));
    let before = &text[..text.floor_char_boundary(before.len())];
    let stem = before.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    json!({ "from": page_length(stem), "words": words(stem, &text[before.len()..]).unwrap_or_default() })
}

fn words(stem: &str, after: &str) -> Option<Vec<String>> {
    let context = Some(Context::after(stem)).filter(|context| !context.is_comment)?;
    let is_header = !context.is_value && context.closers.first() == Some(&']');
    let nonsense = match context.quote {
        Some(quote) => format!("{NONSENSE}{quote}"),
        None if context.is_value => format!("\"{NONSENSE}\""),
        None if is_header => NONSENSE.into(),
        None => format!("{NONSENSE} = 0"),
    };
    let start = format!("{stem}{nonsense}{}\n", String::from_iter(context.closers.iter().rev()));
    let with_rest = |left_out| start.clone() + &String::from_iter(after.split_inclusive('\n').skip(left_out));
    let mut probes = (1..=MOST_LINES_LEFT_OUT).chain([usize::MAX]).map(with_rest);
    let probe = probes.find(|probe| probe.parse::<toml::Table>().is_ok())?;

    let fault = Fault::of_error(&load(&probe).err()?.to_string(), &probe);
    let message = format!("{}\n{}", fault.cause, fault.help);
    // The error may be about another place.
    if !message.contains(NONSENSE) && !(fault.from..fault.to).contains(&page_length(stem)) {
        return None;
    }
    let words = if fault.cause.contains("not a built-in") {
        RuleSet::builtin_names().map(String::from).collect()
    } else {
        listed(message.rsplit_once("here: ").map_or(&fault.help, |(_, list)| list))
    };
    let needs_quotes = |word: &str| context.is_value && context.quote.is_none() && !["true", "false"].contains(&word);
    Some(words.into_iter().map(|word| if needs_quotes(&word) { format!("\"{word}\"") } else { word }).collect())
}

/// The words between backticks in a list of what is accepted, without those that are only examples.
fn listed(list: &str) -> Vec<String> {
    let pieces = Vec::from_iter(list.split('`'));
    let words = pieces.chunks_exact(2).filter(|pair| !pair[0].ends_with("such as ") && !pair[1].contains(NONSENSE));
    words.map(|pair| pair[1].to_owned()).collect()
}

impl Context {
    fn after(text: &str) -> Self {
        let (mut context, mut rest) = (Self::default(), text);
        while !rest.is_empty() {
            rest = &rest[rest.ceil_char_boundary(context.take(rest))..];
        }
        context
    }

    /// Gives how many bytes at the start of `text` it has read.
    fn take(&mut self, text: &str) -> usize {
        let opening = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote));
        match (self.quote, text.as_bytes()[0]) {
            (Some(quote), _) if text.starts_with(quote) => return self.quote.take().map_or(1, str::len),
            (Some(quote), b'\\') if quote.starts_with('"') => return 2,
            (Some(_), _) => {}
            (None, b'\n') => (self.is_comment, self.is_value) = (false, self.is_value && !self.closers.is_empty()),
            (None, _) if self.is_comment => {}
            (None, b'"' | b'\'') => self.quote = opening,
            (None, b'#') => self.is_comment = true,
            (None, b'=') => self.is_value = true,
            (None, b'[') => self.closers.push(']'),
            (None, b'{') => {
                self.closers.push('}');
                self.is_value = false;
            }
            (None, b']' | b'}') => self.is_value |= self.closers.pop() == Some('}'),
            (None, b',') => self.is_value = self.closers.last() != Some(&'}'),
            (None, _) => {}
        }
        opening.filter(|_| self.quote == opening).map_or(1, str::len)
    }
}
