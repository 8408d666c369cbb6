//! A move told apart from its effects, from its notation and the boards before and after it. No rules are needed.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Diagram, Figure, Letter, Square};

use super::View;

type Placed = (Square, Figure);

pub(super) struct Step {
    pub mover: Color,
    /// The piece that moves, or both of a castling. There is none in a pass, or in a choice made instead of moving.
    pub motions: Vec<Motion>,
    pub is_castling: bool,
    pub taken: Option<Placed>,
    pub promotion: Option<Figure>,
    /// All else that has changed on the board.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Motion {
    pub figure: Figure,
    /// [`Square::Hand`] for a drop.
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Moved(Motion),
    Turned(Placed, Figure),
    Added(Placed),
    Removed(Placed),
}

impl Step {
    /// `san` may be empty. `fens` are those before and after the move.
    pub fn new(fens: [&str; 2], uci: &str, san: &str) -> Self {
        let mover = if fens[0].split_whitespace().nth(1) == Some("b") { Color::Black } else { Color::White };
        let [before, after] = fens.map(|fen| Diagram::of_fen(fen).unwrap_or_default());
        let is_castling = san.starts_with("O-O");
        let mut step = Self { mover, motions: vec![], is_castling, taken: None, promotion: None, effects: vec![] };

        // What the board would be under no rule but that of moving.
        let mut plain = before.figures.clone();
        if let Some((motion, suffix)) = read_motion(&before, mover, uci).filter(|_| !is_castling) {
            step.taken = victim(&before, &after, motion, san);
            step.promotion = promotion(&after, motion, suffix);
            plain.retain(|&placed| placed.0 != motion.from && Some(placed) != step.taken);
            plain.push((motion.to, step.promotion.unwrap_or(motion.figure)));
            step.motions.push(motion);
        }
        for effect in effects(&plain, &after.figures) {
            match effect {
                Effect::Moved(motion) if is_castling && motion.figure.color == mover => step.motions.push(motion),
                _ => step.effects.push(effect),
            }
        }
        step
    }

    /// The move, and the pieces that its effects are about to change.
    pub fn show_before(&self, view: &mut View, arrow: &'static str) {
        self.show_motions(view, arrow);
        for effect in &self.effects {
            match *effect {
                Effect::Moved(Motion { from: square, .. })
                | Effect::Turned((square, _), _)
                | Effect::Removed((square, _)) => view.sign("effect", square),
                Effect::Added(_) => {}
            }
        }
    }

    /// The move, and what its effects have changed.
    pub fn show_after(&self, view: &mut View, arrow: &'static str) {
        self.show_motions(view, arrow);
        for effect in &self.effects {
            match *effect {
                Effect::Moved(Motion { from, to, .. }) => {
                    view.sign("effect", to);
                    view.arrow("effect", from, to);
                }
                Effect::Turned((square, _), _) | Effect::Added((square, _)) => view.sign("effect", square),
                Effect::Removed((square, figure)) => {
                    view.sign("effect", square);
                    view.gone.insert(square.to_string(), figure.to_string());
                }
            }
        }
    }

    fn show_motions(&self, view: &mut View, arrow: &'static str) {
        for &Motion { figure, from, to } in &self.motions {
            view.arrow(arrow, if from == Square::Hand { format!("@{figure}") } else { from.to_string() }, to);
        }
    }
}

/// What a move in UCI notation says before any choice, and the sign that follows its squares.
fn read_motion<'a>(before: &Diagram, mover: Color, uci: &'a str) -> Option<(Motion, &'a str)> {
    let text = uci.split(',').next()?;
    if let Some((letter, to)) = text.split_once('@') {
        let figure = Figure::new(mover, Letter::parse(letter)?);
        return Some((Motion { figure, from: Square::Hand, to: to.parse().ok()? }, ""));
    }
    let (from, rest) = leading_square(text)?;
    let (to, suffix) = leading_square(rest)?;
    (from != to).then_some((Motion { figure: before.figure_on(from)?, from, to }, suffix))
}

/// The square that a text begins with, and the rest of the text.
fn leading_square(text: &str) -> Option<(Square, &str)> {
    let split = |length| text.split_at_checked(length).and_then(|(name, rest)| Some((name.parse().ok()?, rest)));
    split("a10".len()).or_else(|| split("a1".len()))
}

/// A capture on an empty square is en passant, and takes an enemy of the mover's own kind.
fn victim(before: &Diagram, after: &Diagram, Motion { figure, to, .. }: Motion, san: &str) -> Option<Placed> {
    let is_passed = |&&(square, other): &&Placed| {
        other.color != figure.color && other.letter == figure.letter && after.figure_on(square).is_none()
    };
    let en_passant = || before.figures.iter().find(is_passed).copied().filter(|_| san.contains('x'));
    before.figure_on(to).map(|victim| (to, victim)).or_else(en_passant)
}

fn promotion(after: &Diagram, Motion { figure, from, to }: Motion, suffix: &str) -> Option<Figure> {
    let named = Letter::parse(suffix).map(|letter| Figure::new(figure.color, letter));
    // Gating is written alike, but leaves that piece on the first square.
    let is_gating = named.is_some() && after.figure_on(from) == named;
    if suffix.is_empty() || is_gating { None } else { named.or(after.figure_on(to)) }
}

/// What makes the `actual` pieces out of the `plain` ones.
fn effects(plain: &[Placed], actual: &[Placed]) -> Vec<Effect> {
    let is_alike = |first: Figure, second: Figure| (first.color, first.letter) == (second.color, second.letter);
    let only_in = |own: &[Placed], other: &[Placed]| -> Vec<Placed> {
        let is_in_other = |&(square, figure): &Placed| other.iter().any(|it| it.0 == square && is_alike(it.1, figure));
        own.iter().copied().filter(|placed| !is_in_other(placed)).collect()
    };
    let (lost, mut gained) = (only_in(plain, actual), only_in(actual, plain));
    let mut take = |fits: &dyn Fn(&Placed) -> bool| gained.iter().position(fits).map(|place| gained.remove(place));
    let arrivals = Vec::from_iter(lost.iter().map(|&(_, figure)| take(&|new| is_alike(new.1, figure))));
    let fate = |(&(from, figure), arrival): (&Placed, Option<Placed>)| match arrival {
        Some((to, _)) => Effect::Moved(Motion { figure, from, to }),
        None => match take(&|new| new.0 == from) {
            Some((_, new)) => Effect::Turned((from, figure), new),
            None => Effect::Removed((from, figure)),
        },
    };
    let mut all = Vec::from_iter(lost.iter().zip(arrivals).map(fate));
    all.extend(gained.into_iter().map(Effect::Added));
    all
}
