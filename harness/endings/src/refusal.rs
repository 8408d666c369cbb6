//! Why an ending has no answer.

/// Why an ending was not solved. It prints as a clause, without the ending's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The material is misspelt, or makes no position under the rules.
    #[error("{0}")]
    Material(String),
    /// It needs more memory than is allowed.
    #[error("{0}")]
    Memory(String),
    /// It has more positions than the budget, or than can be numbered.
    #[error("{0}")]
    TooLarge(String),
    /// Who wins depends on more than the position, or its moves cannot all be listed.
    #[error("{0}")]
    NotEnumerable(String),
    /// The solver's watcher asked it to stop.
    #[error("the work was stopped")]
    Stopped,
}
