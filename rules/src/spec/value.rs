//! The types that a key may have, read from TOML and written back.

use cozy_chess::Piece;
use toml::de::DeValue;

use super::Fault;
use super::sentence::Vocabulary;
use crate::board::KindName;
use crate::board::grid::Square;
use crate::spelling::{excerpt, piece_name, suggest};

pub(super) const OFF: &str = "off";

/// A key's name, and the field that holds its value.
pub(crate) type Key<'a> = (&'static str, Box<dyn Value + 'a>);

pub(crate) fn key<'a, T: Item>(name: &'static str, field: &'a mut T) -> Key<'a> {
    (name, Box::new(Field(field)))
}

struct Field<'a, T>(&'a mut T);

pub(crate) trait Value {
    /// Takes the value from TOML, or says what would be accepted.
    fn read(&mut self, toml: &DeValue<'_>) -> Result<(), String>;

    fn write(&self) -> toml::Value;

    /// See [`Item::fit`].
    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String>;
}

/// A value that can also stand in a list.
pub(crate) trait Item: Sized {
    /// An example of a list of these, for messages.
    const LIST: &str = "[…]";
    /// Whether a sorted list starts with the greatest.
    const IS_LISTED_DOWNWARD: bool = false;

    fn parse(toml: &DeValue<'_>) -> Result<Self, String>;

    fn to_toml(&self) -> toml::Value;

    /// Checks the kinds, squares and zones that it names, which any layer may declare. An error continues a sentence
    /// that starts with the key.
    fn fit(&mut self, _: &Vocabulary) -> Result<(), String> {
        Ok(())
    }
}

impl<T: Item> Value for Field<'_, T> {
    fn read(&mut self, toml: &DeValue<'_>) -> Result<(), String> {
        T::parse(toml).map(|value| *self.0 = value)
    }

    fn write(&self) -> toml::Value {
        self.0.to_toml()
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        self.0.fit(vocabulary)
    }
}

impl<T: Item> Item for Vec<T> {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let items = toml.as_array().ok_or_else(|| format!("expected a list in brackets, such as {}", T::LIST))?;
        items.iter().map(|item| T::parse(item.get_ref())).collect()
    }

    fn to_toml(&self) -> toml::Value {
        toml::Value::Array(self.iter().map(T::to_toml).collect())
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        self.iter_mut().try_for_each(|item| item.fit(vocabulary))
    }
}

/// A rule that can be switched off.
impl<T: Item> Item for Option<T> {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        if is_off(toml) {
            return Ok(None);
        }
        T::parse(toml).map(Some).map_err(|help| format!(r#"{help}; or "{OFF}""#))
    }

    fn to_toml(&self) -> toml::Value {
        self.as_ref().map_or(OFF.into(), T::to_toml)
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        self.iter_mut().try_for_each(|item| item.fit(vocabulary))
    }
}

pub(super) fn is_off(toml: &DeValue<'_>) -> bool {
    toml.as_bool() == Some(false) || toml.as_str().is_some_and(|text| text.eq_ignore_ascii_case(OFF))
}

impl Item for u8 {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let number = u32::parse(toml).ok().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| "expected a whole number of at most 255, without quotes".into())
    }

    fn to_toml(&self) -> toml::Value {
        (*self).into()
    }
}

impl Item for bool {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        toml.as_bool().ok_or_else(|| "expected `true` or `false`, without quotes".into())
    }

    fn to_toml(&self) -> toml::Value {
        (*self).into()
    }
}

impl Item for u32 {
    const LIST: &str = "[2, 3]";

    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let integer = toml.as_integer().ok_or("expected a whole number, without quotes")?;
        u32::from_str_radix(integer.as_str(), integer.radix())
            .map_err(|_| format!("expected a whole number that is not negative and at most {}", u32::MAX))
    }

    fn to_toml(&self) -> toml::Value {
        (*self).into()
    }
}

impl Item for String {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        toml.as_str().map(Self::from).ok_or_else(|| "expected text in quotes".into())
    }

    fn to_toml(&self) -> toml::Value {
        self.as_str().into()
    }
}

impl Item for Square {
    const LIST: &str = r#"["d4", "e4"]"#;

    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let square = toml.as_str().and_then(|text| text.to_ascii_lowercase().parse().ok());
        square.ok_or_else(|| r#"expected a square, such as "e4""#.into())
    }

    fn to_toml(&self) -> toml::Value {
        self.to_string().into()
    }

    fn fit(&mut self, Vocabulary { size, .. }: &Vocabulary) -> Result<(), String> {
        let last = size.last_square();
        if size.has(*self) { Ok(()) } else { Err(format!(r#"names {self}, and the squares go from "a1" to "{last}""#)) }
    }
}

impl Item for KindName {
    const LIST: &str = Piece::LIST;
    const IS_LISTED_DOWNWARD: bool = true;

    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let name = toml.as_str().and_then(|text| Self::new(&text.to_ascii_lowercase()));
        name.map_or_else(|| Piece::parse(toml).map(Self::from), Ok)
    }

    fn to_toml(&self) -> toml::Value {
        self.as_str().into()
    }

    fn fit(&mut self, Vocabulary { kinds, .. }: &Vocabulary) -> Result<(), String> {
        if self.in_chess().is_some() || kinds.contains(self) {
            return Ok(());
        }
        let help = suggest(self.as_str(), &Vec::from_iter(kinds.iter().map(Self::as_str)));
        Err(format!("cannot have this value: `{self}` is unknown; {help}"))
    }
}

impl Item for Piece {
    const LIST: &str = r#"["rook", "bishop"]"#;

    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        one_of(toml, &Piece::ALL.map(piece_name)).map(Piece::index)
    }

    fn to_toml(&self) -> toml::Value {
        piece_name(*self).into()
    }
}

/// Which of `words` the value is, in any letter case.
pub(crate) fn one_of(toml: &DeValue<'_>, words: &[&str]) -> Result<usize, String> {
    let text = toml.as_str().ok_or_else(|| format!("expected a word in quotes; {}", suggest("", words)))?;
    let found = words.iter().position(|word| word.eq_ignore_ascii_case(text));
    found.ok_or_else(|| format!("`{}` is unknown; {}", excerpt(text), suggest(text, words)))
}

/// Declares an enum whose variants are the words that a key accepts.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $crate::spec::Item for $name {
            const LIST: &str = stringify!([$($word),+]);

            fn parse(toml: &toml::de::DeValue<'_>) -> Result<Self, String> {
                $crate::spec::one_of(toml, &[$($word),+]).map(|index| [$(Self::$variant),+][index])
            }

            fn to_toml(&self) -> toml::Value {
                [$($word),+][*self as usize].into()
            }
        }
    };
}
pub(crate) use words;

/// Sorts a list whose order means nothing, and refuses a repeated entry.
pub(crate) fn as_set<T: Item + Ord>(key: &'static str, list: &mut [T]) -> Result<(), Fault> {
    list.sort();
    match list.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Fault::new(key, format!("lists {} twice", pair[0].to_toml()))),
        None => Ok(()),
    }
}

/// Like [`as_set`], with the strongest piece first as chess players list them.
pub(crate) fn as_piece_set<T: Item + Ord>(key: &'static str, list: &mut [T]) -> Result<(), Fault> {
    as_set(key, list).map(|()| list.reverse())
}
