//! What must hold for every rule set, position and game.

mod interpreted;
mod layouts;
mod legality;
mod make_unmake;
mod material;
mod mirror;
mod parsers;
mod reference;
mod round_trip;
mod search;
mod sentence_text;

use std::fmt::Debug;

use rulesmith_rules::{Game, Move, Position, Setup, general};

pub use interpreted::Interpreted;
pub use layouts::Layouts;
pub use legality::Legality;
pub use make_unmake::MakeUnmake;
pub use mirror::Mirror;
pub use parsers::Parsers;
pub(crate) use parsers::read_as_everything;
pub use reference::Reference;
pub use round_trip::RoundTrip;
pub use search::Search;
pub(crate) use sentence_text::{generated_text_reads, reads_back};

use crate::case::{Case, is_affordable, positions};
use crate::{Subject, chess_setup, panics};

/// The invariants that need nothing from outside this crate.
pub(crate) const OWN: [&dyn Invariant; 7] =
    [&MakeUnmake, &Legality, &Reference, &Interpreted, &Mirror, &RoundTrip, &Parsers];

/// A property of the rules. It says what it has to say about any of four things, and passes the others.
///
/// A check must depend on nothing but its arguments, since shrinking asks it again and again.
pub trait Invariant: Sync {
    /// Its name in reports, such as `make-unmake`.
    fn name(&self) -> &'static str;

    /// Checks the rule set itself.
    fn check_rules(&self, _: &Subject) -> Verdict {
        Ok(())
    }

    /// Checks a setup under [narrow](rulesmith_rules::Rules::is_narrow) rules, which may not be a valid position.
    fn check_setup(&self, _: &Subject, _: &Setup) -> Verdict {
        Ok(())
    }

    /// The same on any board. Unless it is replaced, it asks [`check_setup`](Self::check_setup) under narrow rules.
    fn check_general_setup(&self, subject: &Subject, setup: &general::Setup) -> Verdict {
        if subject.rules.is_narrow() { self.check_setup(subject, &chess_setup::from_general(setup)) } else { Ok(()) }
    }

    /// Checks one position. It is asked about each position of a game.
    fn check_position(&self, _: &Subject, _: &Position<'_>) -> Verdict {
        Ok(())
    }

    /// Checks a game as a whole.
    fn check_game(&self, _: &Subject, _: &Game<'_>) -> Verdict {
        Ok(())
    }
}

/// Whether an invariant holds.
pub type Verdict = Result<(), Failure>;

/// How an invariant is broken.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What went wrong, as a clause.
    pub(crate) cause: String,
    /// The move that it went wrong with.
    pub(crate) mv: Option<Move>,
}

impl Failure {
    /// A failure with this cause, which is a clause such as "a king is captured".
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), mv: None }
    }
}

/// Fails with `cause` unless `holds`.
pub fn require(holds: bool, cause: &str) -> Verdict {
    if holds { Ok(()) } else { Err(Failure::new(cause)) }
}

/// Fails unless the two values of `what` are equal.
pub fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected {
        Ok(())
    } else {
        Err(Failure::new(format!("{what} is {found:?} and should be {expected:?}")))
    }
}

/// Fails unless two lists of written moves are equal but for their order. `other` names the second's source.
pub fn same_moves(mut listed: Vec<String>, mut expected: Vec<String>, other: &str) -> Verdict {
    listed.sort_unstable();
    expected.sort_unstable();
    if listed == expected {
        return Ok(());
    }
    let surplus = listed.iter().find(|uci| !expected.contains(uci));
    let missing = expected.iter().find(|uci| !listed.contains(uci));
    Err(Failure::new(match (surplus, missing) {
        (Some(uci), _) => format!("{uci} is listed, and {other} does not have it"),
        (_, Some(uci)) => format!("{uci} is not listed, and {other} has it"),
        _ => format!("a move is listed more or less often than {other} has it"),
    }))
}

/// Checks each of `moves`, and notes the one that fails.
pub fn each_move(moves: &[Move], mut check: impl FnMut(Move) -> Verdict) -> Verdict {
    moves.iter().try_for_each(|&mv| check(mv).map_err(|failure| Failure { mv: Some(mv), ..failure }))
}

/// Holds the rule set itself to an invariant. A panic is a failure.
pub(crate) fn check_rules(invariant: &dyn Invariant, subject: &Subject) -> Verdict {
    panics::catch(|| invariant.check_rules(subject)).unwrap_or_else(|message| Err(Failure::new(message)))
}

/// Holds a case to an invariant. A panic is a failure.
pub(crate) fn check_case(invariant: &dyn Invariant, subject: &Subject, case: &Case) -> Verdict {
    let check = || {
        invariant.check_general_setup(subject, &case.setup)?;
        let Some(game) = case.game(&subject.rules) else { return Ok(()) };
        // A generated game stops at the first position that has too many moves.
        let is_whole = is_affordable(game.position());
        let mut checked = positions(&game).take(game.moves().len() + usize::from(is_whole));
        checked.try_for_each(|position| invariant.check_position(subject, &position))?;
        if is_whole { invariant.check_game(subject, &game) } else { Ok(()) }
    };
    panics::catch(check).unwrap_or_else(|message| Err(Failure::new(message)))
}
