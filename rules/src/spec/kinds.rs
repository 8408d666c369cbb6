//! `[kinds]`: new kinds of piece, and what else than its moves is particular to any kind.

use cozy_chess::{Color, Piece};
use toml::de::DeValue;

use super::declarations::Declaration;
use super::keys::Clauses;
use super::sentence::{self, Vocabulary};
use super::{Explanation, Fault, Item, Key, RuleSet, Zone, as_set, key, one_of};
use crate::board::betza::{self, Term};
use crate::board::{KindName, Letter, grid};
use crate::spelling::{any_of, list};

/// The `moves` of a kind that never moves.
pub(crate) const NO_MOVES: &str = "none";

/// An entry of `[kinds]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// In sentences and keys.
    pub name: KindName,
    /// In FEN and in moves. A kind of chess that has none is not in the game.
    pub letter: Option<Letter>,
    /// In Betza's notation, or `none`. Empty for a kind of chess, whose moves are in `[pieces]` or `[pawn]`.
    pub moves: String,
    /// The only squares that it may move to or attack.
    pub zone: Option<Zone>,
    /// The only squares that it may be dropped on.
    pub drop_zone: Option<Zone>,
    /// What it may promote to.
    pub promotions: Vec<KindName>,
    /// No promotion gives a side more of it than this.
    pub limit: Option<u32>,
    /// When it may not be left in check.
    pub royal: Royalty,
    /// Whether it promotes, captures en passant and resets the count of quiet moves as a pawn does.
    pub pawn: bool,
    /// Whether it may be dropped, or stay unpromoted, on a square from which it has no move.
    pub stranded: bool,
}

/// When a kind is royal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Royalty {
    /// `false`. The king is royal by `king.role`.
    Never,
    /// `true`: it takes the king's place in all rules.
    Always,
    /// `"last"`: while its side has only one.
    WhileLast,
}

impl Item for Royalty {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        match toml.as_bool() {
            Some(is_royal) => Ok(if is_royal { Self::Always } else { Self::Never }),
            None => {
                one_of(toml, &["last"]).map(|_| Self::WhileLast).map_err(|help| format!("{help}, `true` or `false`"))
            }
        }
    }

    fn to_toml(&self) -> toml::Value {
        if *self == Self::WhileLast { "last".into() } else { (*self == Self::Always).into() }
    }
}

impl Item for Letter {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let help = r#"expected one letter such as "A", or "+B" for what the kind with the letter B promotes to"#;
        toml.as_str().and_then(Self::parse).ok_or(help.into())
    }

    fn to_toml(&self) -> toml::Value {
        self.to_string().into()
    }
}

impl Kind {
    /// A kind of chess as it is there, or a new one of which nothing has been said.
    fn unchanged(name: KindName) -> Self {
        Self {
            name,
            letter: name.in_chess().map(|piece| Letter::plain(piece.into())),
            moves: String::new(),
            zone: None,
            drop_zone: None,
            promotions: Vec::new(),
            limit: None,
            royal: Royalty::Never,
            pawn: false,
            stranded: false,
        }
    }

    /// The entry that takes this one back.
    pub(super) fn undoing(&self) -> Option<String> {
        self.name.in_chess().map(|_| Self::unchanged(self.name).written(|_, _| true))
    }

    pub(super) fn explain(&self, out: &mut Explanation) {
        let name = self.name;
        let Some(letter) = self.letter else { return out.rules.push(format!("There is no {name}.")) };
        if name.in_chess().is_none() {
            let moves = list(betza::settled(&self.moves).iter().map(Term::words), "or");
            out.rules.push(format!("The {name} ({letter}) {}.", if moves.is_empty() { "never moves" } else { &moves }));
        } else if self.letter != Self::unchanged(name).letter {
            out.rules.push(format!("The {name} is written {letter}."));
        }
        let facts = [
            self.zone.as_ref().map(|zone| format!("moves only within {zone}, counted from its own side")),
            self.drop_zone.as_ref().map(|zone| format!("is dropped only on {zone}, counted from its own side")),
            (!self.promotions.is_empty()).then(|| format!("promotes to {}", any_of(&self.promotions))),
            self.limit.map(|limit| format!("comes from a promotion only while its side has fewer than {limit}")),
            (self.royal == Royalty::Always).then(|| "takes the place of the king, which is an ordinary piece".into()),
            (self.royal == Royalty::WhileLast).then(|| "may not be left in check while it is its side's last".into()),
            self.pawn.then(|| "counts as a pawn for promotion, en passant and the count of quiet moves".into()),
            self.stranded.then(|| "may be dropped, or stay unpromoted, where it has no move".into()),
        ];
        out.rules.extend(facts.into_iter().flatten().map(|fact| format!("The {name} {fact}.")));
    }

    pub(crate) fn clauses(&self, out: &mut Clauses) {
        out.first_moves(self.name, &self.moves);
    }

    fn fit(&mut self, vocabulary: &Vocabulary) -> Result<(), String> {
        for (key, mut value) in self.keys() {
            value.fit(vocabulary).map_err(|cause| format!("has a `{key}` that {cause}"))?;
        }
        if self.name.in_chess().is_none() {
            self.letter.ok_or(r#"needs a `letter`, such as "A""#)?;
            if self.moves != NO_MOVES {
                let terms = betza::parse(&self.moves, vocabulary.size)
                    .map_err(|cause| format!("needs `moves`, and that {cause}"))?;
                self.moves = betza::write(&terms);
            }
        }
        Ok(())
    }
}

impl Declaration for Kind {
    const EXAMPLE: &str = r#"{ letter = "A", moves = "BN" }"#;

    fn named(name: String) -> Result<Self, &'static str> {
        let name =
            KindName::new(&name).ok_or("the name of a kind is made of the letters a to z alone, and of at most 24")?;
        name.in_chess().map_or_else(|| sentence::check_name(name.as_str()), |_| Ok(())).map(|()| Self::unchanged(name))
    }

    fn name(&self) -> &str {
        self.name.as_str()
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("letter", &mut self.letter),
            key("moves", &mut self.moves),
            key("zone", &mut self.zone),
            key("drop_zone", &mut self.drop_zone),
            key("promotions", &mut self.promotions),
            key("limit", &mut self.limit),
            key("royal", &mut self.royal),
            key("pawn", &mut self.pawn),
            key("stranded", &mut self.stranded),
        ]
    }

    fn settle(&mut self) -> Result<(), String> {
        as_set("promotions", &mut self.promotions).map_err(|fault| format!("has a kind twice: {}", fault.message()))?;
        self.promotions.reverse();
        let name = self.name;
        Err(match name.in_chess() {
            Some(Piece::Pawn) if !self.moves.is_empty() => "has its moves in `[pawn]`".into(),
            Some(Piece::Pawn) if !self.promotions.is_empty() => "has its promotions in `pawn.promotions`".into(),
            Some(Piece::Pawn) if self.royal == Royalty::Always => {
                "cannot be royal; declare a new kind that counts as a pawn".into()
            }
            Some(_) if !self.moves.is_empty() => format!("is a kind of chess, whose moves are `pieces.{name}`"),
            _ if self.promotions.contains(&Piece::Pawn.into()) => "cannot promote to a pawn".into(),
            _ if self.promotions.contains(&name) => "cannot promote to itself".into(),
            _ if self.royal == Royalty::Always && (self.pawn || !self.promotions.is_empty()) => {
                "is royal, and so cannot promote; make it royal while it is the \"last\"".into()
            }
            _ => return Ok(()),
        })
    }

    fn switched_off(self) -> Option<Self> {
        self.name.in_chess().map(|_| Self { letter: None, ..Self::unchanged(self.name) })
    }

    fn entry(&self) -> (&str, String) {
        let mut unchanged = Self::unchanged(self.name);
        let defaults = Vec::from_iter(unchanged.keys().into_iter().map(|(_, value)| value.write()));
        (self.name(), self.written(|place, value| *value != defaults[place]))
    }
}

impl RuleSet {
    /// Every kind as it is for `color`: those of chess, with or without a letter, and then the new ones in alphabetical
    /// order. A new kind that only one colour declares is the same for the other.
    pub fn kinds(&self, color: Color) -> Vec<Kind> {
        let declared = |color, name| self.side(color).kinds.iter().find(move |kind: &&Kind| kind.name == name);
        let kind = |name: KindName| match (declared(color, name), declared(!color, name)) {
            (None, Some(other)) if name.in_chess().is_some() => Kind { letter: other.letter, ..Kind::unchanged(name) },
            (None, Some(other)) => Kind { royal: Royalty::Never, ..other.clone() },
            (own, _) => own.cloned().unwrap_or_else(|| Kind::unchanged(name)),
        };
        self.kind_names().into_iter().map(kind).collect()
    }

    /// The names of the [`kinds`](Self::kinds).
    pub(crate) fn kind_names(&self) -> Vec<KindName> {
        let declared = self.sides.iter().flat_map(|side| &side.kinds).map(|kind| kind.name);
        let mut names = Vec::from_iter(declared.chain(KindName::of_chess()));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The kind that `[king]` is about.
    pub(crate) fn king_of(&self, color: Color) -> KindName {
        let royal = self.side(color).kinds.iter().find(|kind| kind.royal == Royalty::Always);
        royal.map_or(Piece::King.into(), |kind| kind.name)
    }

    /// Whether a piece of this kind may come from the hand of `color`. One more king would not fit most roles.
    pub(crate) fn may_enter(&self, color: Color, name: KindName) -> bool {
        let king = &self.side(color).king;
        name != self.king_of(color) || king.may_multiply() || !king.is_royal() && self.has_sentences()
    }

    pub(super) fn settle_kinds(&mut self) -> Result<(), Fault> {
        let (vocabulary, count) = (self.vocabulary(), self.kind_names().len());
        let most = grid::Piece::NUM;
        Fault::unless(
            count <= most,
            "kinds",
            &format!("makes {count} kinds with the six of chess, and the limit is {most}"),
        )?;
        for side in &mut self.sides {
            side.kinds.retain(|kind| kind.name.in_chess().is_none() || *kind != Kind::unchanged(kind.name));
            side.kinds.sort_by_key(|kind| kind.name);
            for kind in &mut side.kinds {
                let name = kind.name;
                let fitted = kind.settle().and_then(|()| kind.fit(&vocabulary));
                fitted.map_err(|cause| Fault::new("kinds", format!("has `{name}`, which {cause}")))?;
            }
            let royals = side.kinds.iter().filter(|kind| kind.royal == Royalty::Always).count();
            let promotes = |kind: &Kind| kind.name == Piece::King.into() && (kind.pawn || !kind.promotions.is_empty());
            Fault::unless(
                royals > 0 || !side.kinds.iter().any(promotes),
                "kinds",
                "lets the king promote, which needs another kind to be `royal`",
            )?;
            Fault::unless(royals <= 1, "kinds", r#"has several royal kinds for one side; give them `royal = "last"`"#)?;
        }
        let [white, black] = Color::ALL.map(|color| self.kinds(color));
        for (side, all) in self.sides.iter().zip([&white, &black]) {
            let mut lists = all.iter().map(|kind| kind.promotions.clone()).chain([side.pawn.promotion_kinds()]);
            lists.try_for_each(|results| check_results(&results, all).map_err(|cause| Fault::new("kinds", cause)))?;
        }
        white
            .iter()
            .zip(&black)
            .try_for_each(|(kind, other)| check_letter(kind, other, &white).map_err(|cause| Fault::new("kinds", cause)))
    }
}

/// A move names what it promotes to by a capital alone.
fn check_results(results: &[KindName], all: &[Kind]) -> Result<(), String> {
    let letters = Vec::from_iter(all.iter().filter(|kind| results.contains(&kind.name)).filter_map(|kind| kind.letter));
    match letters.iter().find(|letter| letter.has_plus && letters.contains(&Letter::plain(letter.capital))) {
        Some(letter) => Err(format!("lets one piece promote to both {} and {letter}; change a letter", letter.capital)),
        None => Ok(()),
    }
}

/// `other` is the same kind as Black has it.
fn check_letter(kind: &Kind, other: &Kind, all: &[Kind]) -> Result<(), String> {
    let name = kind.name;
    if kind.letter != other.letter {
        return Err(format!("gives the {name} one letter for White and another for Black"));
    }
    let Some(letter) = kind.letter else { return Ok(()) };
    let holder = |letter| all.iter().find(|kind| kind.letter == Some(letter)).map(|kind| kind.name);
    match holder(letter).filter(|&first| first != name) {
        Some(first) if first.in_chess().is_some() => Err(format!(
            "gives the letter {letter} to the {name}, but the {first} has it; choose another, or write `{first} = \"off\"`"
        )),
        Some(first) => Err(format!("gives the letter {letter} to both the {first} and the {name}")),
        None if holder(Letter::plain(letter.capital)).is_none() => {
            Err(format!("gives the {name} the letter {letter}, but no kind has the letter {}", letter.capital))
        }
        None => Ok(()),
    }
}
