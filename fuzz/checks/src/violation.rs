//! A broken invariant, shrunk and put into words.

use rulesmith_rules::{Example, Position, RuleSet, Setup, general};

use crate::case::Case;
use crate::invariants::{self, Failure, Invariant};
use crate::raw_fen::raw_fen;
use crate::{Subject, chess_setup, example, panics, shrink};

/// Holds one setup to an invariant, and gives a shrunk example if it is broken.
pub fn violation_in(invariant: &dyn Invariant, subject: &Subject, setup: &Setup) -> Option<Example> {
    shrunk_violation(invariant, subject, chess_setup::to_general(setup))
}

/// The same for a position on any board.
pub fn violation_at(invariant: &dyn Invariant, subject: &Subject, position: &Position<'_>) -> Option<Example> {
    shrunk_violation(invariant, subject, position.general().setup())
}

fn shrunk_violation(invariant: &dyn Invariant, subject: &Subject, setup: general::Setup) -> Option<Example> {
    Some(Violation::find(invariant, subject, Some(&Case::at(setup)))?.with_smallest_case().example())
}

/// An invariant and what breaks it.
#[derive(Clone)]
pub(crate) struct Violation<'a> {
    pub invariant: &'a dyn Invariant,
    pub set: RuleSet,
    /// `None` if the rule set alone breaks it.
    pub case: Option<Case>,
}

impl<'a> Violation<'a> {
    /// Holds a case to an invariant, or without one the rule set itself.
    pub fn find(invariant: &'a dyn Invariant, subject: &Subject, case: Option<&Case>) -> Option<Self> {
        failure(invariant, subject, case)?;
        Some(Self { invariant, set: subject.model.set().clone(), case: case.cloned() })
    }

    /// Shrinks the case, under the same rules.
    pub fn with_smallest_case(self) -> Self {
        let subject = self.subject();
        let still_fails = |case: &Case| failure(self.invariant, &subject, Some(case)).is_some();
        Self { case: self.case.clone().map(|case| shrink::case(&subject.rules, case, still_fails)), ..self }
    }

    /// Shrinks the rule set too, for one that nobody asked about.
    pub fn with_fewest_keys(self) -> Self {
        let small = self.with_smallest_case();
        let still_fails = |set: &RuleSet| {
            Subject::new(set).is_ok_and(|subject| failure(small.invariant, &subject, small.case.as_ref()).is_some())
        };
        let mut set = shrink::rule_set(small.set.clone(), still_fails);
        set.name = set.to_line();
        Self { set, ..small }.with_smallest_case()
    }

    /// Its kind is the invariant's name.
    pub fn example(&self) -> Example {
        let subject = self.subject();
        let failure = failure(self.invariant, &subject, self.case.as_ref())
            .unwrap_or_else(|| Failure::new("the check failed once and holds when it is repeated"));
        let case = self.case.clone().unwrap_or_else(|| Case::at(subject.rules.start().general().setup()));

        // The rules are known to be broken here, so they may not get as far as writing the position down.
        let described = panics::catch(|| {
            let game = case.game(&subject.rules)?;
            let line: Vec<String> = game.plies().map(|(position, mv)| position.uci(mv)).collect();
            let mut example = example::at(game.position(), failure.mv.filter(|&mv| game.position().is_legal(mv)));
            example.command = Some(example::command(&self.set, &game.start().fen(), &line));
            Some(example)
        });
        let mut example = described.ok().flatten().unwrap_or_else(|| {
            let mut example = Example::default();
            example.fen = raw_fen(&case.setup, &subject.model);
            example.new_letters = subject.rules.general().new_letters();
            let line: Vec<String> = case.moves.iter().map(|mv| format!("{mv:?}")).collect();
            example.command = Some(example::command(&self.set, &example.fen, &line));
            example
        });
        example.rules.clone_from(&self.set.name);
        example.kind = self.invariant.name().into();
        example.caption = match failure.mv {
            Some(mv) => format!("With the move {mv:?}, {}.", failure.cause),
            None => format!("Here {}.", failure.cause),
        };
        example
    }

    fn subject(&self) -> Subject {
        Subject::new(&self.set).expect("only rules that compile are checked")
    }
}

fn failure(invariant: &dyn Invariant, subject: &Subject, case: Option<&Case>) -> Option<Failure> {
    match case {
        Some(case) => invariants::check_case(invariant, subject, case).err(),
        None => invariants::check_rules(invariant, subject).err(),
    }
}
