//! The lines of a `variants.ini`, cut up as Fairy-Stockfish cuts them. A general reader of such files would trim what
//! Fairy-Stockfish does not, and would not say where each value stands.

use std::rc::Rc;

use super::read::{self, Translation};
use super::variant::Variant;
use crate::spec::{Place, RulesError, Source};
use crate::spelling::{excerpt, nearest};

const BUILT_IN: &str = include_str!("../../builtin/fairy.ini");
/// The longest chain of sections that inherit from each other.
const MAX_PARENTS: usize = 100;

/// A whole `variants.ini`.
pub(crate) struct File {
    sections: Vec<Section>,
    /// What a message calls it. `None` for the games that are built into Fairy-Stockfish.
    path: Option<String>,
}

/// A header and the lines under it.
pub(super) struct Section {
    pub name: String,
    parent: Option<String>,
    pub header: Place,
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

/// A line `key = value`. The key keeps the spaces before it, and the value those after it.
pub(super) struct Entry {
    pub key: String,
    pub value: String,
    pub place: Place,
}

impl File {
    /// The games that are built into Fairy-Stockfish.
    pub fn built_in() -> Self {
        Self { path: None, ..Self::new("fairy", BUILT_IN.into(), false) }
    }

    /// `has_mark` says whether a byte-order mark stood before the text.
    pub fn new(path: &str, text: String, has_mark: bool) -> Self {
        let (source, mut sections, mut start) = (Rc::new(Source::new(Some(path.into()), text)), Vec::new(), 0);
        for line in source.text.split('\n') {
            let place = Place { source: Rc::clone(&source), span: start..start + line.len() };
            if let Some(header) = line.strip_prefix('[') {
                sections.push(Section::new(header, place, has_mark && start == 0));
            } else if let Some(section) = sections.last_mut() {
                section.take(line, place);
            }
            start += line.len() + 1;
        }
        Self { sections, path: Some(path.into()) }
    }

    /// The name and the line of each section. Of several with one name, only the first counts.
    pub fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        let is_first = |&(index, section): &(usize, &Section)| self.find(&section.name) == Some(index);
        self.sections.iter().enumerate().filter(is_first).map(|(_, section)| (&*section.name, section.header.line()))
    }

    /// The rule file that plays the game of a section.
    pub fn translate(&self, name: &str) -> Result<Translation, RulesError> {
        read::translate(&self.variant(name)?, read::Form::Shortest)
    }

    pub(super) fn variant(&self, name: &str) -> Result<Variant, RulesError> {
        let index = self.find(name).ok_or_else(|| self.unknown(name))?;
        let (built_in, section) = (Self::built_in(), &self.sections[index]);
        let mut variant = self.resolve(index, &built_in, MAX_PARENTS)?;
        if self.path.is_some() && built_in.find(name).is_some() {
            let cause = format!("Fairy-Stockfish ignores this section, since it has a game called `{name}` built in");
            variant.warnings.push(section.header.warning(&cause));
        }
        for later in self.sections[index + 1..].iter().filter(|later| later.name == name) {
            variant.warnings.push(later.header.warning("this section is ignored, since an earlier one has its name"));
        }
        Ok(variant)
    }

    fn resolve(&self, index: usize, built_in: &Self, depth: usize) -> Result<Variant, RulesError> {
        let section = &self.sections[index];
        let refuse = |cause: String, help| Err(section.header.error(&cause, help));
        let mut variant = match section.parent.as_deref() {
            None => Variant::without_pieces(),
            Some(_) if depth == 0 => {
                return refuse(format!("a section may have at most {MAX_PARENTS} ancestors"), None);
            }
            Some(parent) => match (built_in.find(parent), self.find(parent)) {
                (Some(parent), _) => built_in.resolve(parent, built_in, MAX_PARENTS)?,
                (None, Some(parent)) if parent < index => self.resolve(parent, built_in, depth - 1)?,
                (None, Some(_)) => {
                    return refuse(format!("the parent `{parent}` must stand above this section"), Some("move it up"));
                }
                (None, None) => {
                    let near = nearest(parent, self.names().chain(built_in.names()).map(|(name, _)| name));
                    let help = near.map(|near| format!("did you mean `{near}`?"));
                    let cause = format!("the parent `{}` is no section and no built-in game", excerpt(parent));
                    return refuse(cause, help.as_deref());
                }
            },
        };
        variant.apply(section, self.path.is_none())?;
        Ok(variant)
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.sections.iter().position(|section| section.name == name)
    }

    fn unknown(&self, name: &str) -> RulesError {
        let (lack, listing) = match &self.path {
            Some(path) => (format!("{path} has no section"), path.as_str()),
            None => ("Fairy-Stockfish has no built-in game".into(), "fairy:"),
        };
        let help = match nearest(name, self.names().map(|(name, _)| name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("`rulesmith rules {listing}` lists them"),
        };
        RulesError::new(format!("{lack} `{}`; {help}", excerpt(name)))
    }
}

impl Section {
    /// `header` is the line without its `[`.
    fn new(header: &str, place: Place, follows_mark: bool) -> Self {
        let inside = header.split(']').next().unwrap_or_default();
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let traps = [
            (follows_mark, "Fairy-Stockfish loses this section after the file's byte-order mark; save it without one"),
            (!header.contains(']'), "Fairy-Stockfish misreads this header, since it has no `]`"),
        ];
        let warnings = traps.iter().filter(|(is_there, _)| *is_there).map(|(_, trap)| place.warning(trap)).collect();
        let parent = (!parent.is_empty()).then(|| parent.into());
        Self { name: name.into(), parent, header: place, entries: Vec::new(), warnings }
    }

    fn take(&mut self, line: &str, place: Place) {
        let trimmed = line.trim_start();
        let trap = match line.split_once('=') {
            _ if trimmed.is_empty() || trimmed.starts_with(['#', ';']) => return,
            _ if trimmed.starts_with('[') => {
                "an indented header starts no section, so its keys belong to the one above"
            }
            None => "this line is ignored, since it has no `=`",
            Some((_, value)) if value.trim().is_empty() => "this line is ignored, since it has no value; `-` is none",
            Some((key, value)) => {
                let (key, value) = (key.trim_end_matches(' ').to_owned(), value.trim_start().to_owned());
                if let Some(earlier) = self.entries.iter().position(|entry| entry.key == key) {
                    let cause = format!("this line is ignored, since line {} sets the key again", place.line());
                    self.warnings.push(self.entries.remove(earlier).place.warning(&cause));
                }
                return self.entries.push(Entry { key, value, place });
            }
        };
        self.warnings.push(place.warning(trap));
    }
}
