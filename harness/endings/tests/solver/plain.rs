//! Plain searches, which use only the rules' public positions, and no symmetry.

use std::collections::HashMap;

use rulesmith_endings::{Forecast, Refusal, Solver};
use rulesmith_rules::general::{BitBoard, Piece, Setup, Square};
use rulesmith_rules::{Color, Position, Reason, Rules};

/// A position late in a game, in which every piece has moved.
pub fn position<'r>(rules: &'r Rules, men: &[(Color, Piece, Square)], turn: Color) -> Option<Position<'r>> {
    let mut setup = Setup::default();
    (setup.turn, setup.fullmove_number, setup.unmoved) = (turn, u32::MAX, Some(BitBoard::EMPTY));
    for &(color, piece, square) in men {
        if setup.squares[square as usize].replace((color, piece)).is_some() {
            return None;
        }
    }
    rules.general().position(&setup).ok()
}

fn finished(position: &Position<'_>) -> Option<Forecast> {
    let winner = position.outcome(1).filter(|outcome| outcome.reason != Reason::QuietMoves)?.result.winner();
    Some(Forecast { winner, plies: winner.map(|_| 0) })
}

pub fn children<'r>(position: &Position<'r>) -> impl Iterator<Item = Position<'r>> {
    position.legal_moves().into_iter().map(|mv| {
        let mut child = position.clone();
        child.make(mv);
        child
    })
}

/// Whether `color` can force the game to end in its win within so many plies.
pub fn wins_within(position: &Position<'_>, color: Color, plies: u32) -> bool {
    match finished(position) {
        Some(forecast) => forecast.winner == Some(color),
        None if plies == 0 => false,
        None if position.turn() == color => children(position).any(|child| wins_within(&child, color, plies - 1)),
        None => children(position).all(|child| wins_within(&child, color, plies - 1)),
    }
}

/// Every position that play can reach from some, with all moves.
pub struct Graph<'r> {
    pub positions: Vec<Position<'r>>,
    /// Empty where the game is over.
    moves: Vec<Vec<usize>>,
}

impl<'r> Graph<'r> {
    /// `None` if there are more moves than `most`.
    pub fn from(starts: impl IntoIterator<Item = Position<'r>>, mut most: usize) -> Option<Self> {
        let (mut graph, mut places) = (Self { positions: Vec::new(), moves: Vec::new() }, HashMap::new());
        let mut place = |positions: &mut Vec<_>, position: Position<'r>| {
            *places.entry(position.hash()).or_insert_with(|| {
                positions.push(position);
                positions.len() - 1
            })
        };
        starts.into_iter().for_each(|start| _ = place(&mut graph.positions, start));
        while let Some(position) = graph.positions.get(graph.moves.len()).cloned() {
            let next = children(&position).take(if finished(&position).is_some() { 0 } else { usize::MAX });
            let moves = Vec::from_iter(next.map(|child| place(&mut graph.positions, child)));
            most = most.checked_sub(moves.len())?;
            graph.moves.push(moves);
        }
        Some(graph)
    }

    pub fn forecasts(&self) -> Vec<Forecast> {
        let mut all = vec![Forecast { winner: None, plies: None }; self.positions.len()];
        for color in Color::ALL {
            let is_won = |position| finished(position).is_some_and(|forecast| forecast.winner == Some(color));
            let won = Vec::from_iter(self.positions.iter().map(is_won));
            let (plies, in_the_end) = (self.plies_to(&won, color), self.wins_in_the_end(&won, color));
            for place in (0..all.len()).filter(|&place| in_the_end[place]) {
                assert_eq!(all[place].winner, None, "both sides win {:?}", self.positions[place]);
                all[place] = Forecast { winner: Some(color), plies: plies[place] };
            }
        }
        all
    }

    /// Panics unless the solver agrees on every position. Gives how many are won but not yet over.
    pub fn hold(&self, solver: &mut Solver<'r>) -> Result<usize, Refusal> {
        // The solver goes first, since the search too has no answer under rules that it refuses.
        let forecasts =
            self.positions.iter().map(|position| solver.forecast(position)).collect::<Result<Vec<_>, _>>()?;
        for ((position, forecast), expected) in self.positions.iter().zip(&forecasts).zip(self.forecasts()) {
            assert_eq!(*forecast, expected, "{position:?} under {}", position.rules().set().to_line());
        }
        Ok(forecasts.iter().filter(|forecast| forecast.winner.is_some() && forecast.plies != Some(0)).count())
    }

    /// Whether `color` can make the next position one that `is_good`.
    fn forces(&self, place: usize, color: Color, is_good: impl Fn(usize) -> bool) -> bool {
        let (mut moves, is_own_turn) = (self.moves[place].iter().copied(), self.positions[place].turn() == color);
        moves.len() > 0 && if is_own_turn { moves.any(is_good) } else { moves.all(is_good) }
    }

    /// How soon `color` can force one of the `goals`.
    fn plies_to(&self, goals: &[bool], color: Color) -> Vec<Option<u32>> {
        let mut plies = Vec::from_iter(goals.iter().map(|&is_goal| is_goal.then_some(0)));
        for count in 1.. {
            let is_next =
                |&place: &usize| plies[place].is_none() && self.forces(place, color, |next| plies[next].is_some());
            let next = Vec::from_iter((0..goals.len()).filter(is_next));
            if next.is_empty() {
                break;
            }
            next.into_iter().for_each(|place| plies[place] = Some(count));
        }
        plies
    }

    /// Where `color` can force a game that is `won`, or come again and again to positions in which it would win a repetition.
    fn wins_in_the_end(&self, won: &[bool], color: Color) -> Vec<bool> {
        let mut kept = vec![true; won.len()];
        loop {
            let repeated = |place: usize| self.positions[place].outcome_despite_moves(u32::MAX).unwrap().result;
            let holds_draw = |place: usize| repeated(place).winner() == Some(color);
            let is_goal =
                |place: usize| won[place] || holds_draw(place) && self.forces(place, color, |next| kept[next]);
            let goals = Vec::from_iter((0..won.len()).map(is_goal));
            let next = Vec::from_iter(self.plies_to(&goals, color).iter().map(Option::is_some));
            if next == kept {
                return kept;
            }
            kept = next;
        }
    }
}
