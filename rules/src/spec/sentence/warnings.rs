//! Sentences that are valid, but seldom mean what their author thought.

use cozy_chess::Piece;

use super::lexer::{kind_named, written_words};
use super::syntax::{
    Action, Choice, Clause, Condition, Effect, Filter, Kind, MoveSort, Relation, Role, Set, Side, Trigger, Verb,
};
use super::{Part, Reader, Sentence};

/// Why a clause misleads, and the words of the clause that was probably meant if there is one.
type Doubt = (String, Option<String>);

impl Sentence {
    /// Its warnings, among `all` the sentences of its side.
    pub(crate) fn warnings(&self, all: &[Self]) -> Vec<String> {
        let (clause, reader) = (&self.tree.clause, self.tree.reader());
        let doubts = [
            acts_on_enemy(clause, reader),
            asks_for_check_too_early(clause, reader),
            acts_on_victim(clause, reader),
            needs_single_piece(clause, reader),
            self.doubt_of_article.map(|why| (why.into(), None)),
            self.dodged_must(all),
            power_without_check(clause, reader),
        ];
        let words = |(why, meant): Doubt| {
            let guess = meant.map(|meant| format!(" You probably meant: \"{}{meant}\".", self.tree.preamble()));
            format!("the sentence `{}` {why}.{}", self.name, guess.unwrap_or_default())
        };
        doubts.into_iter().flatten().filter(|_| !self.accepts_warnings).map(words).collect()
    }

    fn dodged_must(&self, all: &[Self]) -> Option<Doubt> {
        let Clause::After { trigger, action: Action::Choice(Choice { must: true, .. }), .. } = &self.tree.clause else {
            return None;
        };
        let is_rival = |other: &&Self| match &other.tree.clause {
            Clause::After { trigger: theirs, action: Action::Choice(_), .. } => {
                other.name != self.name && may_both_fit(trigger.pattern.sort, theirs.pattern.sort)
            }
            Clause::Instead { .. } => true,
            _ => false,
        };
        let why = |rival: &Self| {
            format!(
                "has a `must` that can be dodged by `{}`, since a move holds one choice. To demand both, join them in \
                 one sentence, as in \"must choose first in …, second in …: …\"",
                rival.name
            )
        };
        all.iter().find(is_rival).map(|rival| (why(rival), None))
    }
}

/// Articles are ignored, but in an effect they suggest that one piece or square is meant.
pub(super) fn doubt_of_article(text: &str) -> Option<&'static str> {
    const ANY_ONE: &str = "says `a` or `an`, but an effect takes a whole set and picks no one of it. To pick one, start \
        with a choice, as in \"must choose one in enemy pawns: remove one\". To mean them all, leave the article out";
    const THAT_ONE: &str = "has `the` before a kind, which stands for all pieces of that kind, of both colours. Write \
        `the mover` for the piece that moved, or say `my` or `enemy`";
    let written = written_words(text);
    let words = Vec::from_iter(written.iter().map(String::as_str));
    let effects = words.split(|&word| matches!(word, ":" | ",")).skip(1);
    effects.filter_map(|effect| effect.split(|&word| word == "leaving").next()).find_map(|effect| {
        let fills = effect.windows(3).any(|words| matches!(words, ["on" | "to", "an", "empty"]));
        let names_one = effect.windows(2).any(|words| words[0] == "the" && kind_named(words[1]).is_some());
        match effect {
            ["remove" | "turn" | "convert", "a" | "an", ..] => Some(ANY_ONE),
            ["put" | "move", ..] if fills => Some(ANY_ONE),
            ["remove" | "turn" | "convert" | "move" | "swap", ..] if names_one => Some(THAT_ONE),
            _ => None,
        }
    })
}

fn may_both_fit(first: MoveSort, second: MoveSort) -> bool {
    let captures = |sort| match sort {
        MoveSort::Quiet | MoveSort::Castling | MoveSort::Drop => Some(false),
        MoveSort::Capture | MoveSort::EnPassant => Some(true),
        MoveSort::Any | MoveSort::Promotion => None,
    };
    captures(first).zip(captures(second)).is_none_or(|(first, second)| first == second)
}

/// Whether a set holds only the enemy's pieces.
fn is_enemy(set: &Set) -> bool {
    match set {
        Set::Pieces { side, .. } => *side == Some(Side::Enemy),
        Set::Filtered(base, _) => is_enemy(base),
        Set::Union(parts) => parts.iter().all(is_enemy),
        _ => false,
    }
}

fn acts_on_enemy(clause: &Clause, reader: Reader<'_>) -> Option<Doubt> {
    let is_by_enemy = |Trigger { pattern, condition }: &Trigger| {
        let says_so =
            |test: &&Condition| matches!(test, Condition::Meets(Set::Named(Role::Mover), set) if is_enemy(set));
        pattern.by.as_ref().is_some_and(is_enemy)
            || condition.iter().flat_map(Condition::conjuncts).any(|test| says_so(&test))
    };
    let never_fires = match clause {
        Clause::Can { pieces, .. }
        | Clause::PassThrough { pieces, .. }
        | Clause::Cannot { pieces, .. }
        | Clause::Immune { pieces, .. } => is_enemy(pieces),
        Clause::Forbid { trigger, .. } | Clause::After { trigger, .. } | Clause::Again { trigger, .. } => {
            is_by_enemy(trigger)
        }
        Clause::Instead { .. } | Clause::End { .. } => false,
    };
    let why = "never fires: a sentence acts on the pieces and moves of its own side, so it must be turned round";
    never_fires.then(|| (why.into(), Some(Reader { is_turned: true, ..reader }.clause(clause))))
}

fn asks_for_check_too_early(clause: &Clause, reader: Reader<'_>) -> Option<Doubt> {
    let is_check = |test: &Condition| {
        let test = if let Condition::Not(inner) = test { inner } else { test };
        *test == Condition::InCheck(Side::Enemy)
    };
    let mut meant = clause.clone();
    let (Clause::Forbid { trigger, leaving: later }
    | Clause::After { trigger, proviso: later, .. }
    | Clause::Again { trigger, proviso: later, .. }) = &mut meant
    else {
        return None;
    };
    let condition = trigger.condition.take()?;
    let (checks, others): (Vec<&Condition>, _) = condition.conjuncts().into_iter().partition(|test| is_check(test));
    let all = |parts: Vec<&Condition>| match parts[..] {
        [] => None,
        [single] => Some(single.clone()),
        _ => Some(Condition::And(parts.into_iter().cloned().collect())),
    };
    checks.first()?;
    trigger.condition = all(others);
    *later = all(later.iter().flat_map(Condition::conjuncts).chain(checks).collect());
    let why = "asks with `if` whether the enemy is in check, but `if` reads the position before the move";
    Some((why.into(), Some(reader.clause(&meant))))
}

fn effects(clause: &mut Clause) -> Option<&mut Vec<Effect>> {
    match clause {
        Clause::After { action: Action::Effects(effects) | Action::Choice(Choice { effects, .. }), .. }
        | Clause::Instead { choice: Choice { effects, .. }, .. } => Some(effects),
        _ => None,
    }
}

fn acts_on_victim(clause: &Clause, reader: Reader<'_>) -> Option<Doubt> {
    let mut meant = clause.clone();
    // After an earlier effect, something else may stand on the victim's square.
    let (Effect::Convert(set) | Effect::Remove(set) | Effect::Turn(set, _) | Effect::Move(set, _)) =
        effects(&mut meant)?.first_mut()?
    else {
        return None;
    };
    (*set == Set::Named(Role::Victim)).then(|| *set = Set::Named(Role::Mover))?;
    let why = "acts on the `victim`, which has gone by then, and the mover stands there. To bring a captured piece \
               back, use `put`, as in \"for each kind in pawn/knight: after a capture of a kind: put my kind on the origin\"";
    Some((why.into(), Some(reader.clause(&meant))))
}

/// Whether a set is all of a side's pieces of a kind that it usually has several of.
fn is_several(set: &Set) -> bool {
    let is_single = |kinds: &[Kind]| matches!(kinds, [Kind::Fixed(name)] if matches!(name.in_chess(), Some(Piece::King | Piece::Queen)));
    matches!(set, Set::Pieces { side, kinds, .. } if side.is_none() || !kinds.as_deref().is_some_and(is_single))
}

fn needs_single_piece(clause: &Clause, reader: Reader<'_>) -> Option<Doubt> {
    const NAME: &str = "chosen";
    let mut meant = clause.clone();
    let mut operands = effects(&mut meant)?.iter_mut().flat_map(|effect| match effect {
        Effect::Swap(first, second) => vec![first, second],
        Effect::Move(piece, _) => vec![piece],
        _ => Vec::new(),
    });
    let several = std::mem::replace(operands.find(|set| is_several(set))?, Set::Chosen(NAME.into()));
    if let Clause::After { action, .. } = &mut meant
        && let Action::Effects(effects) = action
    {
        *action = Action::Choice(Choice { must: true, names: Vec::new(), effects: effects.clone(), leaving: None });
    }
    if let Clause::After { action: Action::Choice(choice), .. } | Clause::Instead { choice, .. } = &mut meant {
        choice.names.push((NAME.into(), several));
    }
    let why = "moves or swaps a set of pieces, which does nothing while there are several of them; one must be chosen";
    Some((why.into(), Some(reader.clause(&meant))))
}

fn power_without_check(clause: &Clause, reader: Reader<'_>) -> Option<Doubt> {
    let changes_attacks = match clause {
        Clause::Can { verb, .. } | Clause::Cannot { verb, .. } => *verb != Verb::MoveQuietly,
        Clause::PassThrough { .. } | Clause::Immune { .. } => true,
        _ => false,
    };
    let is_attack = |filter: &Filter| filter.relation == Relation::AttackedBy;
    let holds_attack = |part| matches!(part, Part::Set(Set::Filtered(_, filters)) if filters.iter().any(is_attack));
    let why = "has `attacked by`, so it is off while attacks are worked out, and neither gives nor ends a check";
    (changes_attacks && Part::Clause(clause).walk().any(holds_attack))
        .then(|| (why.into(), Some(reader.clause(clause).replace("attacked by", "seen by"))))
}
