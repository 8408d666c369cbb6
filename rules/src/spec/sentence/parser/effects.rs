//! Effects.

use super::super::syntax::{Counter, Effect, Kind, Mark, Side};
use super::clauses::ENDINGS;
use super::{Expected, Parsed, Parser};

impl Parser<'_> {
    pub(super) fn effects(&mut self) -> Parsed<Vec<Effect>> {
        let mut has_ending = false;
        self.separated(",", |parser| {
            let effect = parser.effect()?;
            if matches!(effect, Effect::End(_)) && std::mem::replace(&mut has_ending, true) {
                return Err(parser.mistake(
                    parser.next - 1,
                    "ends the game twice",
                    "keep one of `win`, `lose` and `draw`",
                ));
            }
            Ok(effect)
        })
    }

    fn effect(&mut self) -> Parsed<Effect> {
        Ok(if self.eat("remove") {
            self.removal()?
        } else if self.eat("turn") {
            Effect::Turn(self.set()?, self.then("into", Self::required_kind)?)
        } else if self.eat("convert") {
            Effect::Convert(self.set()?)
        } else if self.eat("put") {
            let (side, kind) = (self.side().unwrap_or(Side::Mine), self.required_kind()?);
            match self.hand("in") {
                Some(owner) => Effect::PutInHand(owner.unwrap_or(side), kind),
                None => Effect::Put(side, kind, self.then("on", Self::set)?),
            }
        } else if self.eat("drop") {
            Effect::Drop(self.required_kind()?, self.then("on", Self::set)?)
        } else if self.eat("move again") {
            Effect::MoveAgain
        } else if self.eat("move") {
            Effect::Move(self.set()?, self.then("to", Self::set)?)
        } else if self.eat("swap") {
            Effect::Swap(self.set()?, if self.eat_alias("with") { self.set()? } else { self.then("and", Self::set)? })
        } else if self.eat("do nothing") {
            Effect::Nothing
        } else if self.eat("mark") {
            Effect::Mark(self.set()?, self.then("as", Self::mark)?)
        } else if self.eat("unmark") {
            Effect::Unmark(self.set()?, self.then("as", Self::mark)?)
        } else if self.eat("clear") {
            Effect::Clear(self.mark()?)
        } else if self.eat("add") {
            Effect::Add(self.number()?, self.then("to", Self::counter)?)
        } else if self.eat("subtract") {
            Effect::Subtract(self.number()?, self.then("from", Self::counter)?)
        } else if self.eat("set") {
            Effect::Assign(self.counter()?, self.then("to", Self::number)?)
        } else {
            Effect::End(self.require(|parser| Ok(parser.eat_any(&ENDINGS)))?)
        })
    }

    fn removal(&mut self) -> Parsed<Effect> {
        let pieces = self.set()?;
        let Some(owner) = self.hand("from") else { return Ok(Effect::Remove(pieces)) };
        match self.held(pieces, owner)? {
            (side, Some(kinds)) if kinds.len() == 1 => Ok(Effect::RemoveFromHand(side, kinds[0])),
            _ => Err(self.mistake(
                self.next - 1,
                "removes several kinds from a hand",
                "name one, as in `remove a pawn from my hand`",
            )),
        }
    }

    /// What `read` gives after `word`, which must come next.
    pub(super) fn then<T>(&mut self, word: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(word)?;
        read(self)
    }

    fn required_kind(&mut self) -> Parsed<Kind> {
        self.require(|parser| Ok(parser.kind()))
    }

    fn mark(&mut self) -> Parsed<Mark> {
        let side = if self.eat("their") { Side::Enemy } else { self.side().unwrap_or(Side::Mine) };
        self.note(0, Expected::Class("a name that is declared in `[marks]`"));
        let marks = &self.vocabulary.marks;
        Ok(Mark { side, name: self.require(|parser| Ok(parser.eat_name(marks)))? })
    }

    fn counter(&mut self) -> Parsed<Counter> {
        let side = self.require(|parser| Ok(parser.side()))?;
        self.note(0, Expected::Class("a name that is declared in `[counters]`"));
        let counters = &self.vocabulary.counters;
        Ok(Counter { side, name: self.require(|parser| Ok(parser.eat_name(counters)))? })
    }
}
