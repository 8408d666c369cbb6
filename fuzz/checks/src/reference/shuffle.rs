//! Which orders of the start `[shuffle]` allows.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece, Setup, Square};
use rulesmith_rules::keys::BlackOrder;

use super::Model;

impl Model {
    /// Whether the pieces of a setup stand in an order that `[shuffle]` gives.
    pub fn is_shuffled_start(&self, setup: &Setup) -> bool {
        let (start, places) = (self.start_squares(), Color::ALL.map(|color| self.shuffled_squares(color)));
        let mut others = (self.squares - places[0] - places[1]).into_iter();
        let has_image = |square: Square| {
            let mirrored = self.size.relative(square, Color::Black);
            let file = File::index(usize::from(self.size.files) - 1 - square.file() as usize);
            let image = match self.set.shuffle.black {
                BlackOrder::Mirrored => mirrored,
                BlackOrder::Rotated => Square::new(file, mirrored.rank()),
                _ => return true,
            };
            setup.squares[image as usize] == setup.squares[square as usize].map(|(_, piece)| (Color::Black, piece))
        };
        others.all(|square| setup.squares[square as usize] == start[square as usize])
            && self.is_allowed_order(setup, Color::White, places[0])
            && (self.set.shuffle.black != BlackOrder::Independent
                || self.is_allowed_order(setup, Color::Black, places[1]))
            && places[0].into_iter().all(has_image)
    }

    /// The squares whose pieces change places.
    fn shuffled_squares(&self, color: Color) -> BitBoard {
        let (rule, start) = (&self.set.shuffle, self.start_squares());
        let zone = rule.zone.as_ref().map_or(self.rank(1, color), |zone| zone.squares(&self.set, color));
        let takes_part =
            |(owner, piece)| owner == color && (rule.pieces.is_empty() || self.is_among(piece, &rule.pieces));
        zone.into_iter().filter(|&square| start[square as usize].is_some_and(takes_part)).collect()
    }

    fn is_allowed_order(&self, setup: &Setup, color: Color, places: BitBoard) -> bool {
        let (rule, start) = (&self.set.shuffle, self.start_squares());
        let holding = |squares: &[Option<(Color, Piece)>], piece| {
            Vec::from_iter(places.into_iter().filter(|&square| squares[square as usize] == Some((color, piece))))
        };
        let kings = holding(&setup.squares, self.king(color));
        let flanking = self.army(color).partners.iter().find(|&&partner| holding(&start, partner).len() == 2);
        self.pieces.iter().all(|&piece| {
            let squares = holding(&setup.squares, piece);
            let pair_fits = |first: Square, second: Square| {
                let are_opposite = BitBoard::DARK_SQUARES.has(first) != BitBoard::DARK_SQUARES.has(second);
                let may_flank = rule.king_between_rooks && flanking == Some(&piece);
                match kings[..] {
                    [king] if may_flank => first < king && king < second,
                    _ => are_opposite || !self.is_among(piece, &rule.opposite_colours),
                }
            };
            squares.len() == holding(&start, piece).len()
                && !matches!(squares[..], [first, second] if !pair_fits(first, second))
        })
    }
}
