//! Keys whose public field can hold only the kinds or the squares of chess, though a rule file may give others.

use toml::de::DeValue;

use super::sentence::Vocabulary;
use super::value::{Item, Value};
use super::{Fault, Key, as_set};
use crate::board::KindName;
use crate::board::grid::Square;

/// A kind or a square, which chess may have.
pub(crate) trait Widened: Item + Copy + Ord + From<Self::InChess> {
    type InChess: Copy + PartialEq;

    fn narrowed(self) -> Option<Self::InChess>;
}

impl Widened for KindName {
    type InChess = cozy_chess::Piece;

    fn narrowed(self) -> Option<Self::InChess> {
        self.in_chess()
    }
}

impl Widened for Square {
    type InChess = cozy_chess::Square;

    fn narrowed(self) -> Option<Self::InChess> {
        self.in_chess()
    }
}

/// The whole list of such a key, or nothing if its public `field` holds all. A program that changes the field replaces
/// the whole list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wider<T>(Vec<T>);

impl<T> Default for Wider<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Widened> Wider<T> {
    pub fn get(&self, field: &[T::InChess]) -> Vec<T> {
        let is_current = self.0.iter().filter_map(|item| item.narrowed()).eq(field.iter().copied());
        if is_current { self.0.clone() } else { field.iter().map(|&item| item.into()).collect() }
    }

    fn set(&mut self, field: &mut Vec<T::InChess>, all: Vec<T>) {
        *field = all.iter().filter_map(|item| item.narrowed()).collect();
        self.0 = if field.len() == all.len() { Vec::new() } else { all };
    }

    pub fn key<'a>(&'a mut self, name: &'static str, field: &'a mut Vec<T::InChess>) -> Key<'a> {
        (name, Box::new((self, field)))
    }

    /// Sorts the list, and refuses a repeated entry.
    pub fn settle(&mut self, key: &'static str, field: &mut Vec<T::InChess>) -> Result<(), Fault> {
        let mut all = self.get(field);
        as_set(key, &mut all)?;
        if T::IS_LISTED_DOWNWARD {
            all.reverse();
        }
        self.set(field, all);
        Ok(())
    }
}

impl<T: Widened> Value for (&mut Wider<T>, &mut Vec<T::InChess>) {
    fn read(&mut self, toml: &DeValue<'_>) -> Result<(), String> {
        Vec::parse(toml).map(|all| self.0.set(self.1, all))
    }

    fn write(&self) -> toml::Value {
        self.0.get(self.1).to_toml()
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        Item::fit(&mut self.0.get(self.1), vocabulary)
    }
}
