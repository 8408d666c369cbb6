//! Random words about hands and drops.

use super::super::Dice;
use super::Writer;
use super::conditions::AMOUNTS;

impl Writer<'_, '_> {
    /// True one time in `rarity`, in a game with hands.
    pub(super) fn speaks_of_hands(&mut self, rarity: usize) -> bool {
        self.words.has_hands && self.u.one_in(rarity)
    }

    pub(super) fn drop_pattern(&mut self) -> String {
        let to = self.either("to", "on");
        format!("a drop{}{}", self.optional(2, "of", Self::some_kinds), self.optional(3, to, Self::set))
    }

    pub(super) fn test_of_hand(&mut self) -> String {
        let ((side, holder), kinds) = (self.u.pick(&[("my", "I have"), ("enemy", "enemy has")]), self.held());
        if self.u.one_in(2) {
            return format!("{holder} {}{kinds} in hand", self.u.pick(&["", "no "]));
        }
        let ((sign, words), amount) = (self.u.pick(&AMOUNTS), self.u.below(4));
        self.either(
            format!("count({kinds} in {side} hand) {sign} {amount}"),
            format!("{holder} {words} {amount} {kinds} in hand"),
        )
    }

    pub(super) fn count_in_hand(&mut self) -> String {
        format!("count({} in {} hand)", self.held(), self.u.pick(&["my", "enemy"]))
    }

    pub(super) fn effect_on_hand(&mut self) -> String {
        let (kind, side) = (self.kind(), self.u.pick(&["my", "enemy"]));
        match self.u.below(3) {
            0 => format!("put a {kind} in {side} hand"),
            1 => format!("remove a {kind} from {side} hand"),
            _ => format!("drop a {kind} on {}", self.single()),
        }
    }

    fn held(&mut self) -> String {
        if self.u.one_in(3) { "pieces".into() } else { self.some_kinds() }
    }

    fn some_kinds(&mut self) -> String {
        Vec::from_iter((0..=self.u.below(2)).map(|_| self.kind())).join("/")
    }
}
