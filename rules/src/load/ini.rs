//! `FILE.ini:NAME` and `fairy:NAME` as rule sets, and a rule set as a section.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::layers::{self, MAX_FILE_BYTES};
use crate::api::Rules;
use crate::ini::{File, IniGame, Reader, Translation};
use crate::spec::keys::notation::Notation;
use crate::spec::{RuleSet, RulesError};
use crate::text;

/// What stands before the name of a game that is built into Fairy-Stockfish.
const BUILT_IN: &str = "fairy:";

/// A section of Fairy-Stockfish's `variants.ini`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IniSection {
    /// Without its parent's.
    pub name: String,
    /// That of its header, from 1.
    pub line: usize,
    /// Its game, or why that is refused.
    pub rules: Result<RuleSet, RulesError>,
}

impl IniSection {
    /// The sections of a file whose name ends in `.ini`, or for `fairy:` the games that are built into Fairy-Stockfish.
    /// `None` for any other text.
    pub fn all_in(source: &str) -> Option<Result<Vec<Self>, RulesError>> {
        let file = match source {
            BUILT_IN => Ok(File::built_in()),
            _ => open(&layers::file(source, Some(Path::new(""))).filter(|path| is_ini(path))?),
        };
        Some(file.map(|file| Self::all_of(&file)))
    }

    /// The sections of such a file's `text`. Messages call it `variants.ini`.
    #[doc(hidden)]
    pub fn all_in_text(text: &str) -> Result<Vec<Self>, RulesError> {
        let name = Path::new("variants.ini");
        read(name, text.as_bytes()).map(|file| Self::all_of(&file))
    }

    fn all_of(file: &File) -> Vec<Self> {
        let section = |(name, line): (&str, usize)| Self {
            name: name.into(),
            line,
            rules: file.translate(name).and_then(|translation| layers::translated(translation, name)),
        };
        file.names().map(section).collect()
    }

    /// Whether Fairy-Stockfish has a game of this name built in, so that it would ignore such a section.
    pub fn is_built_in(name: &str) -> bool {
        File::built_in().names().any(|(taken, _)| taken == name)
    }
}

impl RuleSet {
    /// The game of the section that this was loaded from, if later layers have changed it.
    pub fn changed_section(&self) -> Option<&Self> {
        self.section.as_deref().filter(|section| !section.same_rules(self))
    }

    /// A section for Fairy-Stockfish's `variants.ini` that plays the same game there. An error names a rule that such a
    /// file cannot state.
    ///
    /// ```
    /// let section = rulesmith_rules::RuleSet::load("amazon+capture.compulsory=true")?.to_ini("mine")?;
    /// assert!(section.starts_with("[mine]") && section.contains("amazon = q") && section.contains("mustCapture = true"));
    /// # Ok::<(), rulesmith_rules::RulesError>(())
    /// ```
    pub fn to_ini(&self, name: &str) -> Result<String, RulesError> {
        self.to_ini_game(name).map(|game| game.section)
    }

    /// Likewise, with the notation that Fairy-Stockfish then has.
    #[doc(hidden)]
    pub fn to_ini_game(&self, name: &str) -> Result<IniGame, RulesError> {
        let read: Reader<'_> = &|translation| layers::translated(translation, name);
        let notation = self.notation.max(Notation::Fairy);
        IniGame::new(Rules::new(&Self { notation, ..self.clone() })?, name, read)
    }
}

/// A part of a rule set's name that names a section.
pub(super) struct Reference<'a> {
    /// `None` for a built-in game.
    path: Option<PathBuf>,
    name: &'a str,
}

impl<'a> Reference<'a> {
    /// Files are looked for in `folder`, if there is one.
    pub fn parse(part: &'a str, folder: Option<&Path>) -> Option<Self> {
        let part = part.trim();
        let (source, name) = part.rsplit_once(':').filter(|(_, name)| !name.contains('+'))?;
        match part.strip_prefix(BUILT_IN) {
            Some(name) => Some(Self { path: None, name }),
            None => Some(Self { path: Some(layers::file(source, folder).filter(|path| is_ini(path))?), name }),
        }
    }

    /// What reports call it.
    pub fn label(&self) -> String {
        format!("{}{}", if self.path.is_some() { "" } else { BUILT_IN }, self.name)
    }

    pub fn translate(&self) -> Result<Translation, RulesError> {
        self.path.as_deref().map_or_else(|| Ok(File::built_in()), open)?.translate(self.name)
    }
}

pub(super) fn is_ini(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ini"))
}

fn open(path: &Path) -> Result<File, RulesError> {
    read(path, std::fs::File::open(path).map_err(|error| unreadable(path, &error))?)
}

/// The bytes are read here, since a byte-order mark matters to Fairy-Stockfish.
fn read(path: &Path, source: impl Read) -> Result<File, RulesError> {
    let mut bytes = Vec::new();
    let text = source
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .and_then(|_| text::read_from(&bytes[..], MAX_FILE_BYTES));
    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    Ok(File::new(&path.display().to_string(), text.map_err(|error| unreadable(path, &error))?, has_mark))
}

fn unreadable(path: &Path, error: &std::io::Error) -> RulesError {
    RulesError::new(format!("cannot read {}: {error}", path.display()))
}
