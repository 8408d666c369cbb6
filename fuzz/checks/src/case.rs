//! A test case: a setup and the moves played from it.

use rulesmith_rules::general::{Setup, Square};
use rulesmith_rules::{Game, Move, Position, Rules};

/// A position with more legal moves is not checked, so that no case takes long. Duck Chess has about 2,000.
pub(crate) const MOST_MOVES: u32 = 6000;
/// Under sentences or wide rules, about this many moves of a position are looked at one by one.
/// Lists are still compared whole.
const SAMPLED_MOVES: usize = 120;

/// A game that is not tied to its rules, so that it can be edited and tried under others. The setup need not be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub setup: Setup,
    pub moves: Vec<Move>,
}

impl Case {
    pub fn at(setup: Setup) -> Self {
        Self { setup, moves: Vec::new() }
    }

    /// The game, if `rules` accept the setup and every move.
    pub fn game<'r>(&self, rules: &'r Rules) -> Option<Game<'r>> {
        let mut game = Game::new(rules.general().position(&self.setup).ok()?);
        for &mv in &self.moves {
            game.position().legal_moves().contains(&mv).then(|| game.play(mv))?;
        }
        Some(game)
    }
}

/// Whether the position has few enough ways of choosing to be checked.
pub(crate) fn is_affordable(position: &Position<'_>) -> bool {
    !position.rules().set().has_sentences() || position.check_limits().is_ok() && position.count_moves() <= MOST_MOVES
}

/// All of the legal `moves`, unless choices or drops make them many. Then some, which depend only on the position.
pub(crate) fn sample(position: &Position<'_>, moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    if moves.len() > SAMPLED_MOVES && (position.rules().set().has_sentences() || !position.rules().is_narrow()) {
        moves.sort_unstable();
        let stride = moves.len().div_ceil(SAMPLED_MOVES);
        let pick =
            |(index, group): (usize, &[Move])| group[position.hash().rotate_left(index as u32) as usize % group.len()];
        moves = moves.chunks(stride).enumerate().map(pick).collect();
    }
    moves
}

/// The names of a move's tags, sorted.
pub(crate) fn tag_names<'r>(position: &Position<'r>, mv: Move) -> Vec<&'r str> {
    let mut names: Vec<&str> = position.tags(mv).iter().map(|tag| position.rules().tag_name(tag)).collect();
    names.sort_unstable();
    names
}

/// Every position of a game, from its start to where it stands.
pub(crate) fn positions<'r>(game: &Game<'r>) -> impl Iterator<Item = Position<'r>> {
    game.plies().map(|(position, _)| position).chain([game.position().clone()])
}

/// The position that a legal move makes.
pub(crate) fn after<'r>(position: &Position<'r>, mv: Move) -> Position<'r> {
    let mut next = position.clone();
    next.make(mv);
    next
}

/// The squares of a move, or `None` for one that is made instead of moving. A drop is from [`Square::Hand`].
pub(crate) fn squares(mv: Move) -> Option<(Square, Square)> {
    let mv = mv.general();
    (mv.from != mv.to).then_some((mv.from, mv.to))
}

/// Whether a move goes back the way that an `earlier` one came.
pub(crate) fn takes_back(mv: Move, earlier: Move) -> bool {
    squares(mv) == squares(earlier).map(|(from, to)| (to, from))
}
