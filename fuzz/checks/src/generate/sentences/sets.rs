//! Random sets of squares. Most are of a sort that holds some squares and not all.

use rulesmith_rules::general::Square;

use super::super::{Dice, betza};
use super::{Spelling, Writer};

/// The name of a `for each`.
pub(super) const EACH: &str = "sort";
const COMMON_MOVES: [&str; 12] = ["W", "F", "K", "N", "R", "B", "Q", "fW", "bW", "D", "A", "B2"];
/// Where kings and rooks castle from and to, and pawns step twice.
const BUSY_SQUARES: [Square; 8] =
    [Square::A1, Square::C1, Square::D1, Square::E1, Square::F1, Square::G1, Square::H1, Square::E4];

impl Writer<'_, '_> {
    pub(super) fn set(&mut self) -> String {
        self.term() + &self.filters(3)
    }

    /// A set that starts from pieces. `sides` are the words to choose from before them.
    pub(super) fn pieces(&mut self, sides: &[&str]) -> String {
        if self.adds(8) { self.set() } else { self.men(sides) + &self.filters(3) }
    }

    /// A set that seldom has more than one square.
    pub(super) fn spot(&mut self) -> String {
        match self.u.below(8) {
            0..=4 if let Some(name) = self.name() => name,
            5 if self.adds(1) => format!("{} from {}", self.u.pick(&["fW", "bW", "fD", "sW"]), self.spot()),
            6 if self.adds(1) => format!("({} shifted from {} to {})", self.spot(), self.spot(), self.spot()),
            0 | 1 => format!("{} {}", self.u.pick(&["my", "enemy"]), self.single_kind()),
            _ => self.u.pick(&["", "their "]).to_owned() + &self.square(),
        }
    }

    /// A kind of which a side mostly has one.
    fn single_kind(&mut self) -> &'static str {
        let kind = self.u.pick(&["king", "queen"]);
        if self.words.kinds.contains(&kind) { kind } else { self.kind() }
    }

    fn filters(&mut self, rarity: usize) -> String {
        let mut text = String::new();
        while self.adds(rarity) {
            text += &format!(" {}", self.filter());
        }
        text
    }

    pub(super) fn filter(&mut self) -> String {
        let relation = self.u.pick(&["on", "on", "except", "next to", "attacked by", "seen by"]);
        let not = if !matches!(relation, "on" | "except") && self.u.one_in(3) { "not " } else { "" };
        let is_about_pieces = relation.ends_with("by") && !self.u.one_in(3);
        format!("{not}{relation} {}", if is_about_pieces { self.men(&["enemy ", "my ", ""]) } else { self.term() })
    }

    fn term(&mut self) -> String {
        let mut text = self.atom();
        while self.adds(7) {
            // After a `/`, another spelling could end a list that the plain one continues.
            let spelling = std::mem::replace(&mut self.spelling, Spelling::Plain);
            text += &format!("/{}", self.atom());
            self.spelling = spelling;
        }
        text + &self.optional(16, "shifted from", |writer| format!("{} to {}", writer.spot(), writer.spot()))
    }

    pub(super) fn atom(&mut self) -> String {
        if self.words.has_gates && self.u.one_in(12) {
            return "gates".into();
        } else if !self.words.zones.is_empty() && self.u.one_in(6) {
            return format!("{}{}", self.u.pick(&["", "their "]), self.u.pick(self.words.zones));
        } else if self.words.is_for_any_board && self.adds(12) {
            return format!("home of {} {} from {}", self.u.pick(&["my", "enemy"]), self.kind(), self.inner_atom());
        }
        match self.u.below(20) {
            0..=3 => self.men(&["my ", "enemy ", ""]),
            4..=6 if let Some(name) = self.name() => name,
            7..=9 if !self.marks.is_empty() => self.mark(),
            10 => self.u.pick(&["empty", "empty", "light", "dark"]).to_owned() + self.either("", " squares"),
            11 => self.either("square", "squares").into(),
            12 => self.files(),
            13 | 14 if self.adds(1) => format!("{} from {}", self.moves(), self.inner_atom()),
            15 if self.adds(1) => {
                let (index, colour) = (self.u.below(3), self.either("colour", "the color"));
                format!("{} of {}", ["file", "rank", colour][index], self.inner_atom())
            }
            16 if self.adds(1) => format!("between {} and {}", self.inner_atom(), self.inner_atom()),
            17 if self.adds(1) => format!("({})", self.set()),
            18 => format!("{}{}", self.viewer(), self.square()),
            _ => self.ranks(),
        }
    }

    fn inner_atom(&mut self) -> String {
        if self.u.one_in(2) { self.spot() } else { self.atom() }
    }

    /// One of the four names, or a chosen one.
    pub(super) fn name(&mut self) -> Option<String> {
        if !self.chosen.is_empty() && !self.u.one_in(4) {
            return Some(self.u.pick(self.chosen).into());
        }
        let name = self.u.pick_any(self.place.names)?;
        Some(format!("{}{name}", self.either("", "the ")))
    }

    pub(super) fn men(&mut self, sides: &[&str]) -> String {
        let (side, unmoved) = (self.u.pick(sides), if self.u.one_in(16) { "unmoved " } else { "" });
        if self.u.one_in(3) {
            return format!("{side}{unmoved}{}", self.either("piece", "pieces"));
        }
        let kinds = (0..self.u.pick(&[1, 1, 2, 3])).map(|_| self.kind().to_owned() + self.either("", "s"));
        format!("{side}{unmoved}{}", Vec::from_iter(kinds).join("/"))
    }

    pub(super) fn kind(&mut self) -> &'static str {
        if self.has_each && self.u.one_in(2) { EACH } else { self.u.pick(&self.words.kinds) }
    }

    pub(super) fn moves(&mut self) -> String {
        let draw = if self.words.is_for_any_board { betza::any_movement } else { betza::movement };
        if self.u.one_in(3) { draw(self.u) } else { self.u.pick(&COMMON_MOVES).into() }
    }

    pub(super) fn mark(&mut self) -> String {
        format!("{}{}", self.viewer(), self.u.pick(self.marks))
    }

    fn viewer(&mut self) -> &'static str {
        if self.u.one_in(3) { self.either("their ", "enemy ") } else { self.either("", "my ") }
    }

    fn square(&mut self) -> String {
        let busy =
            self.u.one_in(2).then(|| self.u.pick(&BUSY_SQUARES)).filter(|&square| self.words.grid.squares.has(square));
        busy.unwrap_or_else(|| self.words.square(self.u)).to_string()
    }

    fn ranks(&mut self) -> String {
        let (viewer, [first, second]) = (self.viewer(), [self.words.rank(self.u), self.words.rank(self.u)]);
        match self.u.below(4) {
            0 => format!("{viewer}rank {first}"),
            1 => format!("{viewer}rank {first}/{}{second}", self.either("rank ", "")),
            _ => format!("{viewer}rank {}-{}", first.min(second), first.max(second)),
        }
    }

    fn files(&mut self) -> String {
        let [first, second] = [self.u.pick(self.words.grid.files()), self.u.pick(self.words.grid.files())];
        match self.u.below(4) {
            0 => format!("file {first}"),
            1 => format!("(file {first}/{}{second})", self.either("file ", "")),
            _ => format!("file {}-{}", first.min(second), first.max(second)),
        }
    }
}
