//! Zones: sets of squares that no move changes, as the values of keys and by name in `[zones]`.

use std::fmt;

use cozy_chess::Color;
use toml::de::DeValue;

use super::sentence::syntax::{Relation, Set, Side};
use super::sentence::{self, Vocabulary};
use super::value::{Item, is_off};
use super::{Entry, Fault, Layer, RuleSet, RulesError};
use crate::board::grid::{BitBoard, File, Rank, Square};
use crate::spelling::excerpt;

const MAX_ZONES: usize = 32;

/// Squares in the words of the language, such as `file d-f on rank 1-3`, as a side sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Zone(String);

impl Zone {
    /// Its squares as `color` sees it. The rule set must be settled.
    pub fn squares(&self, set: &RuleSet, color: Color) -> BitBoard {
        let (words, _) = sentence::parse_zone(&self.0, &set.vocabulary()).expect("the zone was read in settling");
        set.fixed_squares(&words, color).expect("no zone depends on the position")
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Item for Zone {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let parts = toml.as_str().map(|text| vec![text.to_owned()]).or_else(|| Vec::<String>::parse(toml).ok());
        let help = r#"expected squares in quotes, such as "rank 8", "file d-f on rank 1-3" or ["d4", "e4"]"#;
        parts.filter(|parts| !parts.is_empty()).map(|parts| Self(parts.join("/"))).ok_or(help.into())
    }

    fn to_toml(&self) -> toml::Value {
        self.0.as_str().into()
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        let read = sentence::parse_zone(&self.0, vocabulary);
        read.map(|(_, text)| self.0 = text).map_err(|mistake| format!("{}; {}", mistake.cause, mistake.help))
    }
}

/// Lays the table `[zones]` over `all`. `"off"` removes an entry.
pub(super) fn apply(all: &mut Vec<(String, Zone)>, layer: &Layer<'_>, table: Entry<'_>) -> Result<(), RulesError> {
    for entry @ (key, value) in layer.subtable(table, &[r#"palace = "file d-f on rank 1-3""#])? {
        let (name, written) = (key.get_ref().to_lowercase(), excerpt(key.get_ref()));
        sentence::check_name(&name)
            .map_err(|reason| layer.place(key).error(&format!("`{written}` cannot be a name"), Some(reason)))?;
        all.retain(|(other, _)| *other != name);
        if !is_off(value.get_ref()) {
            let mut zone = Zone::default();
            layer.read(&mut zone, entry)?;
            all.push((name, zone));
        }
    }
    Ok(())
}

impl RuleSet {
    /// The squares of a set in a sentence of `speaker`, if they are the same in all positions.
    pub(crate) fn fixed_squares(&self, set: &Set, speaker: Color) -> Option<BitBoard> {
        let (size, viewer) = (self.board.size(), |side: &Side| if *side == Side::Mine { speaker } else { !speaker });
        let rank = |number: u8, side| {
            size.relative(Square::new(File::A, Rank::index(usize::from(number) - 1)), viewer(side)).rank()
        };
        let squares = match set {
            Set::Square(side, square) => size.relative(*square, viewer(side)).bitboard(),
            Set::Ranks(side, first, last) => {
                (*first..=*last).flat_map(|number| rank(number, side).bitboard()).collect()
            }
            Set::Files(first, last) => {
                File::ALL[*first as usize..=*last as usize].iter().flat_map(|file| file.bitboard()).collect()
            }
            Set::Zone(side, name) => self.zones.iter().find(|(own, _)| own == name)?.1.squares(self, viewer(side)),
            Set::All => BitBoard::GRID,
            Set::Light => BitBoard::LIGHT_SQUARES,
            Set::Dark => BitBoard::DARK_SQUARES,
            Set::Union(parts) => {
                parts.iter().try_fold(BitBoard::EMPTY, |all, part| Some(all | self.fixed_squares(part, speaker)?))?
            }
            Set::Filtered(base, filters) => {
                filters.iter().try_fold(self.fixed_squares(base, speaker)?, |left, filter| {
                    let operand =
                        self.fixed_squares(&filter.operand, speaker).filter(|_| filter.relation == Relation::On)?;
                    Some(if filter.negated { left - operand } else { left & operand })
                })?
            }
            _ => return None,
        };
        Some(squares & self.board.squares())
    }

    /// A zone may name no other, so none can name itself.
    pub(super) fn settle_zones(&mut self) -> Result<(), Fault> {
        self.zones.sort_by(|first, second| first.0.cmp(&second.0));
        Fault::unless(
            self.zones.len() <= MAX_ZONES,
            "zones",
            &format!("has more than {MAX_ZONES} entries, which is the limit"),
        )?;
        let vocabulary = Vocabulary { zones: Vec::new(), ..self.vocabulary() };
        self.zones.iter_mut().try_for_each(|(name, zone)| {
            zone.fit(&vocabulary).map_err(|cause| Fault::new("zones", format!("has `{name}`, which {cause}")))
        })
    }
}
