//! Sentences, their clauses, and the moves that those are about.

use super::super::syntax::{
    Action, Choice, Clause, Condition, Effect, Ending, MoveSort, Moves, Pattern, Role, Set, Tree, Trigger, Verb,
};
use super::{Context, Expected, Parsed, Parser};
use crate::board::KindName;

/// The most squares that one choice names.
const MAX_CHOSEN: usize = 6;

pub(super) const ENDINGS: [(&str, Ending); 3] = [("win", Ending::Win), ("lose", Ending::Lose), ("draw", Ending::Draw)];

const ABOUT_PIECES: Context = Context {
    refused: Some((
        &[Role::Target, Role::Victim],
        "a `can` or `cannot` is about a piece as it stands, before it has a move; to speak of a move, use `forbid`",
    )),
    is_before_move: true,
    is_in_can_play: false,
};

const ABOUT_POSITIONS: Context = Context {
    refused: Some((
        &[Role::Mover, Role::Victim, Role::Origin, Role::Target],
        "`win if`, `lose if` and `draw if` are about a position; to speak of a move, write `after … : win`",
    )),
    is_before_move: false,
    is_in_can_play: false,
};

impl Parser<'_> {
    pub(super) fn sentence(&mut self) -> Parsed<Tree> {
        let for_each = self.after("for each", Self::for_each)?;
        Ok(Tree { for_each, clause: self.clause()? })
    }

    fn for_each(&mut self) -> Parsed<(String, Vec<KindName>)> {
        let name = self.new_name()?;
        self.expect("in")?;
        let kinds = if self.eat_alias("piece") {
            Vec::from_iter(self.vocabulary.kinds.iter().copied().filter(|kind| kind.as_str() != "king"))
        } else {
            self.distinct_kinds()?
        };
        self.expect(":")?;
        self.each = Some(name.clone());
        Ok((name, kinds))
    }

    fn distinct_kinds(&mut self) -> Parsed<Vec<KindName>> {
        let mut kinds = Vec::new();
        self.separated("/", |parser| {
            let kind = parser.require(|parser| Ok(parser.fixed_kind()))?;
            if kinds.contains(&kind) {
                let cause = format!("lists the {kind} twice");
                return Err(parser.mistake(parser.next - 1, cause, "name each kind once"));
            }
            kinds.push(kind);
            Ok(())
        })?;
        Ok(kinds)
    }

    fn clause(&mut self) -> Parsed<Clause> {
        if self.eat("after") {
            self.after_clause()
        } else if self.eat("forbid") {
            Ok(Clause::Forbid { trigger: self.trigger()?, leaving: self.after("leaving", Self::condition)? })
        } else if self.eat("instead of moving") {
            let condition = self.proviso_before_move()?;
            self.expect(":")?;
            Ok(Clause::Instead { condition, choice: self.require(Self::choice)? })
        } else if let Some(optional) = self.eat_any(&[("move again", false), ("may move again", true)]) {
            self.expect("where")?;
            Ok(Clause::Again { trigger: Trigger::default(), proviso: Some(self.condition()?), optional })
        } else if let Some(ending) = self.eat_any(&ENDINGS) {
            let condition = self.require(|parser| parser.within(ABOUT_POSITIONS, Self::if_or_unless))?;
            Ok(Clause::End { ending, condition })
        } else if self.eat("I cannot castle") {
            let pattern = Pattern { sort: MoveSort::Castling, ..Pattern::default() };
            Ok(Clause::Forbid { trigger: Trigger { pattern, condition: self.proviso_before_move()? }, leaving: None })
        } else {
            self.within(ABOUT_PIECES, Self::clause_about_pieces)
        }
    }

    fn clause_about_pieces(&mut self) -> Parsed<Clause> {
        let pieces = self.set()?;
        if self.eat("cannot") || self.eat_alias("can not") {
            return self.cannot(pieces);
        }
        if !self.eat_alias("may") {
            self.expect("can")?;
        }
        if self.eat("pass through") {
            return Ok(Clause::PassThrough { pieces, squares: self.set()?, condition: self.if_or_unless()? });
        }
        let only = self.eat("only");
        let verb = self.verb()?;
        self.expect("as")?;
        let moves = match self.kind() {
            Some(kind) => Moves::Kind(kind),
            None => Moves::Betza(self.betza()?),
        };
        Ok(Clause::Can { pieces, verb, moves, only, condition: self.if_or_unless()? })
    }

    fn cannot(&mut self, pieces: Set) -> Parsed<Clause> {
        if self.eat("be captured") {
            return Ok(Clause::Immune { pieces, by: self.after("by", Self::set)?, condition: self.if_or_unless()? });
        }
        let verb = self.verb()?;
        let squares = match (verb, self.peek(0)) {
            (Verb::Capture, "" | "if" | "unless") => None,
            (Verb::Capture, _) => Some(self.set()?),
            _ => self.after("to", Self::set)?,
        };
        Ok(Clause::Cannot { pieces, verb, squares, condition: self.if_or_unless()? })
    }

    fn verb(&mut self) -> Parsed<Verb> {
        let verbs = [("move quietly", Verb::MoveQuietly), ("move", Verb::Move), ("capture", Verb::Capture)];
        self.require(|parser| Ok(parser.eat_any(&verbs)))
    }

    fn after_clause(&mut self) -> Parsed<Clause> {
        let (trigger, proviso) = (self.trigger()?, self.after("where", Self::condition)?);
        self.expect(":")?;
        let action = match self.choice()? {
            Some(choice) => Action::Choice(choice),
            None => Action::Effects(self.effects()?),
        };
        Ok(match &action {
            Action::Effects(effects) if *effects == [Effect::MoveAgain] => {
                Clause::Again { trigger, proviso, optional: false }
            }
            Action::Choice(Choice { must, names, effects, leaving: None })
                if names.is_empty() && *effects == [Effect::MoveAgain] =>
            {
                Clause::Again { trigger, proviso, optional: !must }
            }
            _ => Clause::After { trigger, proviso, action },
        })
    }

    fn choice(&mut self) -> Parsed<Option<Choice>> {
        let Some(must) = self.eat_any(&[("may", false), ("must", true)]) else { return Ok(None) };
        let mut names = Vec::new();
        if self.eat("choose") {
            names = self.separated(",", Self::chosen_name)?;
            self.expect(":")?;
        }
        Ok(Some(Choice { must, names, effects: self.effects()?, leaving: self.after("leaving", Self::condition)? }))
    }

    fn chosen_name(&mut self) -> Parsed<(String, Set)> {
        if self.chosen.len() == MAX_CHOSEN {
            let cause = format!("chooses too much: a choice may have at most {MAX_CHOSEN} names");
            return Err(self.mistake(self.next, cause, "a square that follows from the others needs no name"));
        }
        let name = self.new_name()?;
        self.expect("in")?;
        let set = self.set()?;
        self.chosen.push(name.clone());
        Ok((name, set))
    }

    fn trigger(&mut self) -> Parsed<Trigger> {
        Ok(Trigger { pattern: self.pattern()?, condition: self.proviso_before_move()? })
    }

    pub(super) fn pattern(&mut self) -> Parsed<Pattern> {
        let sorts = [
            ("quiet move", MoveSort::Quiet),
            ("capture", MoveSort::Capture),
            ("promotion", MoveSort::Promotion),
            ("castling", MoveSort::Castling),
            ("en passant", MoveSort::EnPassant),
            ("drop", MoveSort::Drop),
        ];
        if !self.eat_alias("any") {
            self.note(0, Expected::Words("any move".into()));
        }
        let sort = match self.eat_any(&sorts) {
            Some(sort) => sort,
            None => self.expect("move").map(|()| MoveSort::Any)?,
        };
        if sort == MoveSort::Drop {
            return self.drop_pattern();
        }
        let mut sets = [None, None, None, None];
        let parts = || ["of", "by", "from", "to"].into_iter().enumerate().skip(usize::from(sort != MoveSort::Capture));
        while let Some((place, _)) = parts().find(|&(place, word)| sets[place].is_none() && self.eat(word)) {
            sets[place] = Some(self.set()?);
        }
        let [of, by, from, to] = sets;
        Ok(Pattern { sort, of, by, from, to })
    }

    /// What follows `a drop`. A piece in hand is on no square, so `on` says where it lands.
    fn drop_pattern(&mut self) -> Parsed<Pattern> {
        let mut pattern = Pattern { sort: MoveSort::Drop, ..Pattern::default() };
        for _ in 0..2 {
            if pattern.by.is_none() && self.eat("of") {
                pattern.by = Some(self.term()?);
            } else if pattern.to.is_none() && (self.eat("to") || self.eat_alias("on")) {
                pattern.to = Some(self.set()?);
            }
        }
        Ok(pattern)
    }

    fn proviso_before_move(&mut self) -> Parsed<Option<Condition>> {
        self.within(Context { is_before_move: true, ..self.context }, Self::if_or_unless)
    }

    fn if_or_unless(&mut self) -> Parsed<Option<Condition>> {
        match self.after("if", Self::condition)? {
            None => Ok(self.after("unless", Self::condition)?.map(Condition::negated)),
            condition => Ok(condition),
        }
    }
}
