//! Sets of squares.

use super::super::syntax::{Filter, Kind, Mark, Relation, Role, Set, Side};
use super::{Expected, Parsed, Parser};
use crate::board::grid::{File, Square};
use crate::board::{KindName, betza};
use crate::spelling::excerpt;

const ROLES: [(&str, Role); 4] =
    [("mover", Role::Mover), ("victim", Role::Victim), ("origin", Role::Origin), ("target", Role::Target)];

impl Parser<'_> {
    pub(super) fn set(&mut self) -> Parsed<Set> {
        let term = self.term()?;
        self.filtered(term)
    }

    /// `base` under the filters that come next, if any do. Brackets around earlier filters make no other tree.
    pub(super) fn filtered(&mut self, base: Set) -> Parsed<Set> {
        let (base, mut filters) =
            if let Set::Filtered(base, filters) = base { (*base, filters) } else { (base, Vec::new()) };
        while let Some((relation, negated)) = self.relation() {
            filters.push(Filter { relation, negated, operand: self.term()? });
        }
        Ok(if filters.is_empty() { base } else { Set::Filtered(Box::new(base), filters) })
    }

    fn relation(&mut self) -> Option<(Relation, bool)> {
        let found = self.eat_any(&[
            ("on", (Relation::On, false)),
            ("except", (Relation::On, true)),
            ("next to", (Relation::NextTo, false)),
            ("attacked by", (Relation::AttackedBy, false)),
            ("seen by", (Relation::SeenBy, false)),
            ("not next to", (Relation::NextTo, true)),
            ("not attacked by", (Relation::AttackedBy, true)),
            ("not seen by", (Relation::SeenBy, true)),
        ]);
        found.or_else(|| self.eat_alias("not on").then_some((Relation::On, true)))
    }

    pub(super) fn term(&mut self) -> Parsed<Set> {
        let set = union(self.separated("/", Self::atom)?);
        if !self.eat("shifted from") {
            return Ok(set);
        }
        let (from, to) = (self.inner_atom()?, self.then("to", Self::inner_atom)?);
        Ok(Set::Shifted { set: Box::new(set), from, to })
    }

    fn inner_atom(&mut self) -> Parsed<Box<Set>> {
        self.nested(Self::atom).map(Box::new)
    }

    fn atom(&mut self) -> Parsed<Set> {
        if self.is_reach() {
            return Ok(Set::Reach(self.betza()?, self.then("from", Self::inner_atom)?));
        }
        if self.eat_alias("home of") {
            let (side, kind) = (self.require(|parser| Ok(parser.side()))?, self.require(|parser| Ok(parser.kind()))?);
            return Ok(Set::Home(side, kind, self.then("from", Self::inner_atom)?));
        }
        if let Some(set) = self.pieces_or_places()? {
            return Ok(set);
        }
        let shades = [("empty", 0), ("light", 1), ("dark", 2)];
        if let Some(index) = self.eat_any(&shades) {
            self.eat("square");
            return Ok([Set::Empty, Set::Light, Set::Dark][index].clone());
        }
        if let Some(role) = self.eat_any(&ROLES) {
            return self.role(role);
        }
        if let Some(name) = self.eat_name(&self.chosen.clone()) {
            return Ok(Set::Chosen(name));
        }
        Ok(if self.eat("square") {
            Set::All
        } else if self.vocabulary.has_gates && self.eat("gates") {
            Set::Gates
        } else if self.eat("file of") {
            Set::FileOf(self.inner_atom()?)
        } else if self.eat("rank of") {
            Set::RankOf(self.inner_atom()?)
        } else if self.eat("colour of") {
            Set::ColourOf(self.inner_atom()?)
        } else if self.eat("file") || !self.is_name("files") && self.eat_alias("files") {
            union(self.files()?)
        } else if self.eat("between") {
            Set::Between(self.inner_atom()?, self.then("and", Self::inner_atom)?)
        } else {
            self.note(0, Expected::Class("moves from a square, such as `N from`"));
            self.expect("(")?;
            let set = self.nested(Self::set)?;
            self.expect(")").map(|()| set)?
        })
    }

    fn role(&self, role: Role) -> Parsed<Set> {
        match self.context.refused.filter(|(roles, _)| roles.contains(&role)) {
            Some((_, reason)) => {
                let cause = format!("cannot speak of the `{}` in this kind of clause", ROLES[role as usize].0);
                Err(self.mistake(self.next - 1, cause, reason))
            }
            None => Ok(Set::Named(role)),
        }
    }

    /// Whether `BETZA from` comes next, or a try at it.
    fn is_reach(&self) -> bool {
        let word = self.peek(0);
        let is_unknown = word.starts_with(char::is_alphabetic)
            && !super::names::is_reserved(word)
            && !self.is_name(word.strip_suffix('s').unwrap_or(word))
            && !self.is_name(word)
            && word.parse::<Square>().is_err();
        self.peek(1) == "from" && (is_unknown || betza::parse(self.written(0), self.vocabulary.size).is_ok())
    }

    pub(super) fn betza(&mut self) -> Parsed<String> {
        if !self.peek(0).starts_with(char::is_alphabetic) {
            self.note(0, Expected::Class("moves in Betza's notation, such as `N` or `mRcB`"));
            return Err(self.unexpected());
        }
        let written = self.written(0);
        let terms = betza::parse(written, self.vocabulary.size).map_err(|cause| {
            let help = "name a kind, as in `as a knight`, or write moves in Betza's notation, such as `N` or `mRcB`";
            self.mistake(self.next, format!("reads `{}` as moves, and that {cause}", excerpt(written)), help)
        })?;
        if terms.iter().any(|term| term.is_first_move) {
            let help = "a sentence says that with a word, as in `my unmoved king can move as N`";
            return Err(self.mistake(self.next, "has an `i` for a first move", help));
        }
        let text = betza::write(&terms);
        self.tokens[self.next].word.clone_from(&text);
        self.next += 1;
        Ok(text)
    }

    pub(super) fn side(&mut self) -> Option<Side> {
        self.eat_any(&[("my", Side::Mine), ("enemy", Side::Enemy)])
    }

    fn pieces_or_places(&mut self) -> Parsed<Option<Set>> {
        let start = self.next;
        let side = if self.eat("their") { Some(Side::Enemy) } else { self.side() };
        let unmoved = self.eat("unmoved");
        if let Some(first) = self.man() {
            let men = self.list_from(first, |parser| Ok(parser.man()))?;
            return Ok(Some(Set::Pieces { side, unmoved, kinds: men.into_iter().collect() }));
        }
        let viewer = side.unwrap_or(Side::Mine);
        if !unmoved && let Some(first) = self.place(viewer, None)? {
            let mut last = first.clone();
            let places = self.list_from(first, |parser| {
                Ok(parser.place(viewer, Some(&last))?.inspect(|place| last.clone_from(place)))
            })?;
            return Ok(Some(union(places)));
        }
        if self.next == start { Ok(None) } else { Err(self.unexpected()) }
    }

    /// `first`, and as many more as `read` finds after a `/`.
    fn list_from<T>(&mut self, first: T, mut read: impl FnMut(&mut Self) -> Parsed<Option<T>>) -> Parsed<Vec<T>> {
        let mut items = vec![first];
        while self.eat("/") {
            let item = if self.is_reach() { None } else { read(self)? };
            let Some(item) = item else {
                self.next -= 1;
                break;
            };
            items.push(item);
        }
        Ok(items)
    }

    /// A kind, or `None` within for `piece`.
    fn man(&mut self) -> Option<Option<Kind>> {
        if self.eat("piece") { Some(None) } else { self.kind().map(Some) }
    }

    pub(super) fn kind(&mut self) -> Option<Kind> {
        let is_each = self.each.clone().is_some_and(|name| {
            let plural = format!("{name}s");
            self.eat(&name) || !self.is_name(&plural) && self.eat_alias(&plural)
        });
        if is_each { Some(Kind::Each) } else { self.fixed_kind().map(Kind::Fixed) }
    }

    /// The lexer knows only the plurals of the kinds of chess.
    pub(super) fn fixed_kind(&mut self) -> Option<KindName> {
        let (kinds, word) = (&self.vocabulary.kinds, self.peek(0));
        let is_plural =
            |kind: &&KindName| matches!(word.strip_prefix(kind.as_str()), Some("s" | "es")) && !self.is_name(word);
        if let Some(kind) = kinds.iter().find(is_plural) {
            self.tokens[self.next].word = kind.to_string();
        }
        kinds.iter().copied().find(|kind| self.eat(kind.as_str()))
    }

    /// `in hand`, `in my hand` or `in enemy hand`, if that comes next. Gives its side, if it names one.
    pub(super) fn hand(&mut self, preposition: &str) -> Option<Option<Side>> {
        let owners =
            [("", None), ("my ", Some(Side::Mine)), ("enemy ", Some(Side::Enemy)), ("their ", Some(Side::Enemy))];
        owners
            .into_iter()
            .find(|(owner, _)| self.eat_alias(&format!("{preposition} {owner}hand")))
            .map(|(_, side)| side)
    }

    /// The side and the kinds of the `pieces` that stand before a `hand`.
    pub(super) fn held(&self, pieces: Set, owner: Option<Side>) -> Parsed<(Side, Option<Vec<Kind>>)> {
        match pieces {
            Set::Pieces { side, unmoved: false, kinds } => Ok((owner.or(side).unwrap_or(Side::Mine), kinds)),
            _ => {
                Err(self.mistake(self.next - 1, "speaks of squares in a hand", "name kinds, as in `pawns in my hand`"))
            }
        }
    }

    /// After a rank in a list, bare digits are ranks too.
    fn place(&mut self, side: Side, previous: Option<&Set>) -> Parsed<Option<Set>> {
        let size = self.vocabulary.size;
        if let Some(square) = self.eat_class("a square such as `e4`", |word| word.parse().ok()) {
            self.be_on_board(size.has(square))?;
            return Ok(Some(Set::Square(side, square)));
        }
        if let Some(name) = self.eat_name(&self.vocabulary.marks) {
            return Ok(Some(Set::Mark(Mark { side, name })));
        }
        if let Some(name) = self.eat_name(&self.vocabulary.zones) {
            return Ok(Some(Set::Zone(side, name)));
        }
        let is_bare =
            matches!(previous, Some(Set::Ranks(..))) && self.peek(0).starts_with(|c: char| c.is_ascii_digit());
        let is_rank =
            is_bare || self.peek(1) != "of" && (self.eat("rank") || !self.is_name("ranks") && self.eat_alias("ranks"));
        let read = |word: &str| word.parse().ok().filter(|&rank: &u8| rank > 0);
        let range = is_rank.then(|| self.range("a rank, such as `7`", read, |rank| rank <= size.ranks)).transpose()?;
        Ok(range.map(|(first, last)| Set::Ranks(side, first, last)))
    }

    fn files(&mut self) -> Parsed<Vec<Set>> {
        let count = self.vocabulary.size.files;
        let files = |parser: &mut Self| {
            let (first, last) =
                parser.range("a file, such as `e`", |word| word.parse::<File>().ok(), |file| (file as u8) < count)?;
            Ok(Set::Files(first, last))
        };
        let first = files(self)?;
        self.list_from(first, |parser| {
            let is_letter = parser.peek(0).parse::<File>().is_ok() && !parser.is_name(parser.peek(0));
            is_letter.then(|| files(parser)).transpose()
        })
    }

    /// Fails unless the square, rank or file that was just read `is_on_board`.
    fn be_on_board(&self, is_on_board: bool) -> Parsed<()> {
        let (word, last) = (&self.tokens[self.next - 1].word, self.vocabulary.size.last_square());
        let help = format!("the board has the files a to {} and the ranks 1 to {}", last.file(), last.rank());
        if is_on_board {
            Ok(())
        } else {
            Err(self.mistake(self.next - 1, format!("names `{word}`, which is off the board"), help))
        }
    }

    fn range<T: Copy + Ord>(
        &mut self,
        class: &'static str,
        read: impl Fn(&str) -> Option<T> + Copy,
        is_on_board: impl Fn(T) -> bool + Copy,
    ) -> Parsed<(T, T)> {
        let end = |parser: &mut Self| {
            let value = parser.require(|parser| Ok(parser.eat_class(class, read)))?;
            parser.be_on_board(is_on_board(value)).map(|()| value)
        };
        let first = end(self)?;
        let last = self.after("-", end)?.unwrap_or(first);
        if last < first {
            return Err(self.mistake(self.next - 1, "has a range that goes downward", "write the lower end first"));
        }
        Ok((first, last))
    }
}

/// A union within a union is opened, so that its brackets make no other tree.
fn union(parts: Vec<Set>) -> Set {
    let opened = |part| if let Set::Union(inner) = part { inner } else { vec![part] };
    match <[Set; 1]>::try_from(Vec::from_iter(parts.into_iter().flat_map(opened))) {
        Ok([single]) => single,
        Err(parts) => Set::Union(parts),
    }
}
