//! From a rule set's name to its layers: built-ins, files, `extends` and `+`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use toml::de::DeTable;

use super::builtin::BUILTINS;
use super::ini::{Reference, is_ini};
use super::{examples, part};
use crate::api::Rules;
use crate::ini::Translation;
use crate::spec::{Draft, Layer, Place, RuleSet, RulesError, Source};
use crate::spelling::{excerpt, nearest, one_line};
use crate::text;

pub(super) const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_EXTENDS_DEPTH: usize = 32;
/// Bounds the work, since files that each extend the next one twice would double it at every level.
const MAX_LAYERS: usize = 500;

impl RuleSet {
    /// The names of the built-in rule sets.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTINS.iter().map(|(name, _)| *name)
    }

    /// Loads a built-in's name, the path of a rule file, or parts joined by `+`, where a part may also be
    /// `key=value`.
    pub fn load(name: &str) -> Result<Self, RulesError> {
        Loader::resolve(|loader| loader.name(name, Some(Path::new(""))))
    }

    /// Like [`load`](Self::load), but never opens a file. This reads what [`to_line`](Self::to_line) writes.
    pub fn from_line(line: &str) -> Result<Self, RulesError> {
        Loader::resolve(|loader| loader.name(line, None))
    }

    /// Reads the text of a rule file, which may extend built-ins but no other file. Without a `name` it is called
    /// `custom`.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let source = Source::new(None, text.into());
        Loader::resolve(|loader| Ok(loader.document(source, None)?.or_named("custom")))
    }
}

#[derive(Default)]
struct Loader {
    draft: Draft,
    layers: usize,
    depth: usize,
    /// The files whose `extends` is being followed.
    open_files: Vec<PathBuf>,
    /// Whether it is loading one file alone, to hold that to its examples.
    skips_examples: bool,
    /// The game of each section of a `variants.ini` that has been applied.
    sections: Vec<RuleSet>,
}

/// The two keys that are not inherited.
#[derive(Default)]
struct Label {
    name: Option<String>,
    description: Option<String>,
}

impl Label {
    fn or_named(self, name: &str) -> Self {
        Self { name: self.name.or_else(|| Some(one_line(name))), ..self }
    }
}

/// Where relative paths start, or `None` if no file may be opened.
type Folder<'a> = Option<&'a Path>;

impl Loader {
    fn resolve(load: impl FnOnce(&mut Self) -> Result<Label, RulesError>) -> Result<RuleSet, RulesError> {
        let mut loader = Self::default();
        let label = load(&mut loader)?;
        let (name, description) = (label.name.unwrap_or_default(), label.description.unwrap_or_default());
        let ini_warnings = loader.sections.iter().flat_map(|section| section.ini_warnings.clone()).collect();
        let section = loader.sections.into_iter().next().map(Arc::new);
        Ok(RuleSet { name, description, ini_warnings, section, ..loader.draft.finish(Rules::checked)?.set().clone() })
    }

    /// Applies the parts of a name from left to right.
    fn name(&mut self, name: &str, folder: Folder<'_>) -> Result<Label, RulesError> {
        let parts = part::split(name, MAX_LAYERS, |text| {
            file(text, folder).is_some() || Reference::parse(text, folder).is_some()
        })
        .ok_or_else(|| RulesError::new(format!("a rule set may have at most {MAX_LAYERS} parts")))?;
        let (mut names, mut own) = (Vec::new(), Label::default());
        for &part in &parts {
            if let Some(label) = self.whole_set(part, folder)? {
                // Another part could make its description false.
                if parts.len() == 1 {
                    own.description.clone_from(&label.description);
                }
                names.extend(label.or_named(part).name);
            } else if let Some(text) = part::as_toml(part) {
                let label = self.document(Source::new(None, text), folder)?;
                own = Label { name: label.name.or(own.name), description: label.description.or(own.description) };
                names.push(one_line(part));
            } else {
                return Err(unknown(part.trim(), name, folder));
            }
        }
        Ok(Label { name: own.name.or_else(|| Some(names.join("+"))), ..own })
    }

    /// Applies the built-in or the file that `part` names, if there is one.
    fn whole_set(&mut self, part: &str, folder: Folder<'_>) -> Result<Option<Label>, RulesError> {
        let builtin = BUILTINS.iter().find(|(name, _)| name.eq_ignore_ascii_case(part.trim()));
        let is_exact = builtin.is_some_and(|(name, _)| *name == part);
        match (file(part, folder).or_else(|| file(part.trim(), folder)), builtin) {
            (Some(path), _) if !is_exact => self.file(&path).map(Some),
            (_, Some(&(name, text))) => self.document(Source::new(Some(name.into()), text.into()), None).map(Some),
            _ => Reference::parse(part, folder)
                .map(|section| self.section(section.translate()?, &section.label()))
                .transpose(),
        }
    }

    /// Applies a section of a `variants.ini`, which must be a game by itself.
    fn section(&mut self, translation: Translation, name: &str) -> Result<Label, RulesError> {
        self.sections.push(translated(translation.clone(), name)?);
        self.document(translation.source, None).map(|label| label.or_named(name))
    }

    fn file(&mut self, path: &Path) -> Result<Label, RulesError> {
        if is_ini(path) {
            let path = path.display();
            return Err(RulesError::new(format!(
                "name a section, as in `{path}:NAME`; `rulesmith rules {path}` lists them"
            )));
        }
        let cannot_read = |error| RulesError::new(format!("cannot read {}: {error}", path.display()));
        let identity = path.canonicalize().unwrap_or_else(|_| path.into());
        if self.open_files.contains(&identity) {
            return Err(RulesError::new(format!("{} extends itself", path.display())));
        }
        let text = text::read(path, MAX_FILE_BYTES).map_err(cannot_read)?;
        self.open_files.push(identity);
        let label = self.document(Source::new(Some(path.display().to_string()), text), path.parent());
        self.open_files.pop();
        label
    }

    /// Applies a document's `extends`, and then its own keys.
    fn document(&mut self, source: Source, folder: Folder<'_>) -> Result<Label, RulesError> {
        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err(RulesError::new(format!("a rule set may have at most {MAX_LAYERS} layers")));
        }
        let source = Rc::new(source);
        let table = DeTable::parse(&source.text).map_err(|error| {
            let place = Place { source: Rc::clone(&source), span: error.span().unwrap_or(0..0) };
            place.error("this is not valid TOML", Some(error.message()))
        })?;
        let layer = Layer { source: Rc::clone(&source), table: table.into_inner() };
        self.apply(&layer, folder)?;
        if let Some(entry) = layer.table.get_key_value("example").filter(|_| !self.skips_examples) {
            let (layers, open_files) = (self.layers, self.open_files.clone());
            let mut alone = Self { layers, open_files, skips_examples: true, ..Self::default() };
            alone.apply(&layer, folder)?;
            self.layers = alone.layers;
            examples::check(&alone.draft.finish(Rules::checked)?, &layer, entry)?;
        }
        let name = layer.text("name")?.map(|(name, place)| match one_line(&name) {
            name if name.is_empty() => Err(place.error("`name` is empty", Some("give a name, or leave the key out"))),
            name => Ok(name),
        });
        Ok(Label { name: name.transpose()?, description: layer.text("description")?.map(|(text, _)| one_line(&text)) })
    }

    fn apply(&mut self, layer: &Layer<'_>, folder: Folder<'_>) -> Result<(), RulesError> {
        if let Some((base, place)) = layer.text("extends")? {
            self.extend(&base, &place, folder)?;
        }
        self.draft.apply(layer)
    }

    fn extend(&mut self, base: &str, place: &Place, folder: Folder<'_>) -> Result<(), RulesError> {
        if self.depth == MAX_EXTENDS_DEPTH {
            return Err(place.error(&format!("a chain of `extends` may be at most {MAX_EXTENDS_DEPTH} long"), None));
        }
        self.depth += 1;
        let result = self.name(base, folder);
        self.depth -= 1;
        result.map(drop).map_err(|error| error.or_at(place))
    }
}

/// The rule set of a section.
pub(super) fn translated(
    Translation { source, warnings, header }: Translation,
    name: &str,
) -> Result<RuleSet, RulesError> {
    let at_header = |error: RulesError| header.iter().fold(error, RulesError::or_at);
    let set = Loader::resolve(|loader| Ok(loader.document(source, None)?.or_named(name))).map_err(at_header)?;
    // Fairy-Stockfish would play on from some of these.
    let rules = Rules::new(&set)?;
    match rules.start().sudden_outcome().map(|outcome| rules.start().outcome_text(outcome)) {
        Some(outcome) => Err(at_header(RulesError::new(format!("`{name}` is over at its start: {outcome}")))),
        None => Ok(RuleSet { ini_warnings: warnings, ..set }),
    }
}

/// The file that `text` names, if there is one. A pipe counts, so that a shell can hand over a rule file.
pub(super) fn file(text: &str, folder: Folder<'_>) -> Option<PathBuf> {
    folder.map(|folder| folder.join(text)).filter(|path| path.exists() && !path.is_dir())
}

fn unknown(part: &str, whole: &str, folder: Folder<'_>) -> RulesError {
    if part.is_empty() {
        return RulesError::new(format!("the rule set `{}` has an empty part", excerpt(whole)));
    }
    let beside = Path::new(part).parent().unwrap_or(Path::new(""));
    let siblings = folder.and_then(|folder| Path::new(".").join(folder).join(beside).read_dir().ok());
    let files = siblings.into_iter().flatten().flatten().map(|entry| beside.join(entry.file_name()));
    let rule_files = files.filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")));
    let known = RuleSet::builtin_names().map(String::from).chain(rule_files.map(|path| path.display().to_string()));
    let help = match nearest(part, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the built-ins are {}", RuleSet::builtin_names().collect::<Vec<_>>().join(", ")),
    };
    let file = if folder.is_some() { ", a file" } else { "" };
    RulesError::new(format!("`{}` is not a built-in rule set{file} or a `key=value`; {help}", excerpt(part)))
}
