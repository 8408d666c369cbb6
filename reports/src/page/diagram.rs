//! Boards drawn from FEN alone. No rules are needed, so a position that breaks them can be shown too.

use rulesmith_rules::general::{Diagram as Placement, Figure, Letter, Square};
use rulesmith_rules::{Color, Example};

use super::frame::{Frame, Place, Point, Slot};
use super::marks::Marked;
use super::pieces::NewLetters;
use super::shapes::Shapes;

pub(super) struct Diagram {
    pub fen: String,
    pub caption: String,
    pub frame: Frame,
    /// Each with the id of its picture.
    pub pieces: Vec<(Place, String)>,
    /// The kinds in hand, each with the id of its picture and its count.
    pub held: Vec<(Slot, String, usize)>,
    /// The squares that the move changed.
    pub marks: Vec<Place>,
    pub tokens: Vec<Token>,
    /// For the piece that moves, and for one that comes from the hand.
    pub arrows: Vec<[Point; 2]>,
}

/// A mark of the rules on one square: a disc, which is small beside a piece.
pub(super) struct Token {
    pub centre: Point,
    pub radius: f32,
    pub class: &'static str,
    pub name: String,
}

impl Token {
    fn all_in(fen: &str, placement: &Placement) -> Vec<Self> {
        let (frame, mut tokens) = (Frame::of(placement), Vec::new());
        let mut counts = [0_u8; Square::NUM];
        for mark in Marked::all_in(fen) {
            for square in mark.squares & frame.size.squares() {
                let ((x, y), earlier) = (frame.place(square), &mut counts[square as usize]);
                let is_alone = placement.figure_on(square).is_none() && *earlier == 0;
                let (right, down, radius) =
                    if is_alone { (0.5, 0.5, 0.3) } else { (0.15 + 0.23 * f32::from(*earlier % 4), 0.15, 0.11) };
                tokens.push(Self {
                    centre: (x as f32 + right, y as f32 + down),
                    radius,
                    class: mark.class(),
                    name: mark.name.clone(),
                });
                *earlier = earlier.saturating_add(1);
            }
        }
        tokens
    }
}

impl Diagram {
    /// The position with its move, and the position after it if the example has one. A FEN that cannot be read gives
    /// an empty board.
    pub fn all_of(example: &Example, letters: NewLetters<'_>, shapes: &mut Shapes) -> Vec<Self> {
        let read = |fen: &str| Placement::of_fen(fen).unwrap_or_default();
        let (old, new) = (read(&example.fen), example.fen_after.as_deref().map(read));
        let mut draw = |fen: &str, placement: &Placement, caption: String| {
            let frame = Frame::of(placement);
            shapes.frame(frame);
            let mut id = |figure| shapes.picture(letters.picture(figure));
            let pieces = placement.figures.iter().map(|&(square, figure)| (frame.place(square), id(figure))).collect();
            let slots = frame.slots([&old].into_iter().chain(&new)).into_iter();
            let held = slots.map(|slot| (slot, id(slot.figure), slot.count(placement))).filter(|held| held.2 > 0);
            let (held, tokens) = (held.collect(), Token::all_in(fen, placement));
            Self { fen: fen.into(), caption, frame, pieces, held, marks: Vec::new(), tokens, arrows: Vec::new() }
        };

        let is_whites_turn = example.fen.split_whitespace().nth(1) != Some("b");
        let (mover, side) = if is_whites_turn { (Color::White, "White") } else { (Color::Black, "Black") };
        let path = example.uci.as_deref().and_then(Path::parse);
        let is_pass = matches!(path, Some(Path::Move { from, to, .. }) if from == to);
        let mut before = draw(&example.fen, &old, format!("{side} {}", if is_pass { "passes" } else { "to move" }));
        before.arrows =
            path.filter(|_| !is_pass).map(|path| before.arrows_of(path, mover, new.as_ref())).unwrap_or_default();
        let Some((fen, new)) = example.fen_after.as_ref().zip(new.as_ref()) else { return vec![before] };

        let name = example.san.as_ref().or(example.uci.as_ref()).map_or("the move", String::as_str);
        let mut after = draw(fen, new, format!("After {}", if is_pass { "the pass" } else { name }));
        let changed =
            after.frame.squares().into_iter().filter(|&square| old.figure_on(square) != new.figure_on(square));
        after.marks = changed.map(|square| after.frame.place(square)).collect();
        vec![before, after]
    }

    fn arrows_of(&self, path: Path, mover: Color, after: Option<&Placement>) -> Vec<[Point; 2]> {
        let centre = |square| self.frame.size.has(square).then(|| self.frame.centre(square));
        let from_hand = |letter, square| {
            let (slot, ..) = self.held.iter().find(|(slot, ..)| slot.figure == Figure::new(mover, letter))?;
            Some([slot.centre(), centre(square)?])
        };
        match path {
            Path::Drop { letter, to } => from_hand(letter, to).into_iter().collect(),
            Path::Move { from, to, letter } => {
                // A promotion is written alike, but leaves nothing on the first square.
                let gated = letter.filter(|&letter| {
                    after.and_then(|after| after.figure_on(from)) == Some(Figure::new(mover, letter))
                });
                let moved = centre(from).zip(centre(to)).map(<[Point; 2]>::from);
                moved.into_iter().chain(gated.and_then(|letter| from_hand(letter, from))).collect()
            }
        }
    }
}

/// What a move in UCI notation says before any choice.
#[derive(Clone, Copy)]
enum Path {
    Drop {
        letter: Letter,
        to: Square,
    },
    /// The letter is that of a promotion or of gating.
    Move {
        from: Square,
        to: Square,
        letter: Option<Letter>,
    },
}

impl Path {
    fn parse(uci: &str) -> Option<Self> {
        let text = uci.split(',').next()?;
        if let Some((letter, to)) = text.split_once('@') {
            return Some(Self::Drop { letter: Letter::parse(letter)?, to: to.parse().ok()? });
        }
        let (from, rest) = leading_square(text)?;
        let (to, rest) = leading_square(rest)?;
        Some(Self::Move { from, to, letter: Letter::parse(rest) })
    }
}

/// The square that a text begins with, and the rest of the text.
fn leading_square(text: &str) -> Option<(Square, &str)> {
    let split = |length| text.split_at_checked(length).and_then(|(name, rest)| Some((name.parse().ok()?, rest)));
    split("a10".len()).or_else(|| split("a1".len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(fen: &str, uci: &str, after: &str) -> Vec<Diagram> {
        let mut example = Example::default();
        (example.fen, example.uci, example.fen_after) = (fen.into(), Some(uci.into()), Some(after.into()));
        Diagram::all_of(&example, NewLetters(&[]), &mut Shapes::default())
    }

    #[test]
    fn the_second_board_marks_every_square_that_changed() {
        let boards = boards("7k/8/6R1/5B2/4P3/8/8/K7 w - - 0 1", "a1a2,g6f5", "7k/8/6Q1/8/8/8/K7/8 b - - 0 1");
        assert_eq!(boards[0].arrows, [[(0.5, 7.5), (0.5, 6.5)]]);
        assert_eq!(boards[1].marks, [(6, 2), (5, 3), (4, 4), (0, 6), (0, 7)]);
    }

    #[test]
    fn an_arrow_reaches_the_last_file_and_rank_of_the_largest_board() {
        let fen = format!("k11/{}K10R w - - 0 1", "12/".repeat(8));
        assert_eq!(boards(&fen, "l1l10", &fen)[0].arrows, [[(11.5, 9.5), (11.5, 0.5)]]);
    }

    #[test]
    fn a_drop_and_gating_have_an_arrow_from_the_hand_but_a_promotion_has_not() {
        let arrows = |uci, after| boards("k2/2P/3/K1N[HPp] w - - 0 1", uci, after).remove(0).arrows;
        assert_eq!(arrows("P@b2", "k2/2P/1P1/K1N[Hp] b"), [[(1.5, 5.0), (1.5, 2.5)]]);
        assert_eq!(arrows("c1b3h", "k2/1NP/3/K1H[Pp] b"), [[(2.5, 3.5), (1.5, 1.5)], [(0.5, 5.0), (2.5, 3.5)]]);
        assert_eq!(arrows("c3c4h", "k1H/3/3/K1N[HPp] b"), [[(2.5, 1.5), (2.5, 0.5)]]);
    }

    #[test]
    fn a_pass_is_named_and_has_no_arrow() {
        let boards = boards("k2/3/K2 b - - 0 1", "a3a3", "k2/3/K2 w - - 1 2");
        assert_eq!([&boards[0].caption, &boards[1].caption], ["Black passes", "After the pass"]);
        assert!(boards[0].arrows.is_empty());
    }

    #[test]
    fn what_cannot_be_read_or_is_off_the_board_is_not_drawn() {
        let boards = boards("k2/3/K2 w - - 0 1 duck=h8", "a1l10", "k<9999Q/\"K/////////Q");
        assert_eq!((boards[0].arrows.len(), boards[0].tokens.len(), boards[1].pieces.len()), (0, 0, 0));
    }
}
