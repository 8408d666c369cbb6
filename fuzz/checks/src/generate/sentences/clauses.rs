//! Random clauses and effects.

use super::super::Dice;
use super::sets::EACH;
use super::{Place, Writer};

const CHOSEN: [&str; 3] = ["spot", "other", "third"];
const ENDINGS: [&str; 3] = ["win", "lose", "draw"];
const ABOUT_MOVES: Place =
    Place { names: &["mover", "mover", "origin", "target", "victim"], is_before_move: false, is_in_can_play: false };
const ABOUT_PIECES: Place = Place { names: &["mover", "origin"], is_before_move: true, is_in_can_play: false };

impl Writer<'_, '_> {
    pub(super) fn sentence(&mut self) -> String {
        self.has_each = self.u.one_in(8);
        let kinds = self.has_each.then(|| {
            let count = self.words.kinds.len().min(3);
            self.u.several(&self.words.kinds, count).split_off(self.u.below(count))
        });
        let each =
            kinds.map(
                |kinds| if self.words.is_for_any_board && self.u.one_in(3) { "pieces".into() } else { kinds.join("/") },
            );
        let each = each.map(|kinds| format!("for each {EACH} in {kinds}: ")).unwrap_or_default();
        let clause = match self.u.below(20) {
            0..=6 => self.at(ABOUT_PIECES, Self::about_pieces),
            7..=18 => self.at(ABOUT_MOVES, Self::about_moves),
            _ => self.ending(),
        };
        format!("{each}{clause}{}", self.either("", ". # a note\n"))
    }

    fn about_pieces(&mut self) -> String {
        let pieces = self.pieces(&["my ", "my ", ""]);
        let verb = self.u.pick(&["move", "move", "move quietly", "capture"]);
        let power = match self.u.below(10) {
            0..=3 => {
                let moves = if self.u.one_in(4) { format!("a {}", self.kind()) } else { self.moves() };
                format!("can {}{verb} as {moves}", if self.u.one_in(5) { "only " } else { "" })
            }
            4 | 5 => format!("can pass through {}", self.pieces(&["my ", "enemy ", ""])),
            6 => format!("cannot be captured{}", self.optional(2, "by", |writer| writer.pieces(&["", "enemy "]))),
            _ if self.u.one_in(3) => format!("cannot {verb}"),
            _ if verb == "capture" => format!("cannot capture {}", self.pieces(&["", "enemy "])),
            _ => format!("cannot {verb} to {}", self.set()),
        };
        format!("{pieces} {power}{}", self.guard(2))
    }

    fn about_moves(&mut self) -> String {
        match self.u.below(24) {
            0..=8 => format!("{}: {}", self.after(), self.effects()),
            9..=13 => format!("{}: {}", self.after(), self.choice()),
            14..=17 => {
                let (forbid, pattern, guard) = (self.either("forbid", "Forbid"), self.pattern(), self.guard(2));
                let rarity = if guard.is_empty() { 1 } else { 3 };
                format!("{forbid} {pattern}{guard}{}", self.optional(rarity, "leaving", Self::condition))
            }
            18..=20 => format!("instead of moving{}: {}", self.guard(2), self.choice()),
            21 if self.u.one_in(3) => self.either("forbid castling", "I cannot castle").to_owned() + &self.guard(1),
            21 => format!("{}: {}move again", self.after(), self.u.pick(&["", "may "])),
            22 => format!("{}: {}move again", self.after(), self.u.pick(&["", "may ", "may "])),
            _ => {
                let (may, limit) = (self.u.pick(&["", "", "may "]), self.u.pick(&["step = 1", "step < 3"]));
                let condition = if self.u.one_in(2) { self.condition() } else { limit.into() };
                self.either(
                    format!("{may}move again where {condition}"),
                    format!("after a move where {condition}: {may}move again"),
                )
            }
        }
    }

    /// Mostly with two tests, since a game that has ended shows little.
    fn ending(&mut self) -> String {
        let ending = self.u.pick(&ENDINGS);
        match self.u.below(4) {
            0 if self.looks_ahead => format!("{ending} if {}", self.can_play()),
            0 => format!("{ending}{}", self.guard(1)),
            _ => format!("{ending} if {} and {}", self.test(), self.test()),
        }
    }

    fn after(&mut self) -> String {
        let after = self.either("after", "AFTER");
        format!("{after} {}{}{}", self.pattern(), self.guard(4), self.optional(4, "where", Self::condition))
    }

    fn choice(&mut self) -> String {
        let verb = self.u.pick(&["may", "may", "must"]);
        let count = self.u.pick(if self.looks_ahead { &[0, 1] } else { &[0, 0, 1, 1, 1, 1, 2, 2, 3] });
        let mut names = Vec::new();
        for (index, name) in CHOSEN.into_iter().enumerate().take(count) {
            names.push(format!("{name} in {}", self.choosable(index)));
            self.chosen = &CHOSEN[..=index];
        }
        let names = if names.is_empty() { String::new() } else { format!("choose {}: ", names.join(", ")) };
        format!("{verb} {names}{}{}", self.effects(), self.optional(4, "leaving", Self::condition))
    }

    /// Few sets to choose from are large, since each square multiplies the moves.
    fn choosable(&mut self, index: usize) -> String {
        let is_large = !self.looks_ahead && self.u.one_in(if index == 0 { 10 } else { 40 });
        match self.u.below(4) {
            _ if is_large => self.set(),
            0 => format!(
                "{} on {} from {}",
                self.u.pick(&["empty", "piece"]),
                self.u.pick(&["W", "F", "fK", "N"]),
                self.spot()
            ),
            1 if !self.marks.is_empty() => format!("{} next to {}", self.mark(), self.spot()),
            _ => {
                let rarity = if index == 0 { 3 } else { 1 };
                format!("{} {}{}", self.u.pick(&["my", "enemy"]), self.kind(), self.optional(rarity, "", Self::filter))
            }
        }
    }

    fn effects(&mut self) -> String {
        let mut effects = vec![self.effect()];
        while self.adds(3) {
            effects.push(self.effect());
        }
        for rare in ["move again", self.u.pick(&ENDINGS)] {
            if self.u.one_in(20) {
                effects.insert(self.u.below(effects.len() + 1), rare.into());
            }
        }
        effects.join(", ")
    }

    fn effect(&mut self) -> String {
        if self.speaks_of_hands(3) {
            return self.effect_on_hand();
        }
        match self.u.below(24) {
            0..=5 if !self.marks.is_empty() => match self.u.below(6) {
                0 => format!("clear {}", self.mark()),
                1 => format!("unmark {} as {}", self.object(), self.mark()),
                _ => format!("mark {} as {}", self.object(), self.mark()),
            },
            6..=10 if !self.counters.is_empty() => {
                let number = if self.u.one_in(2) { self.number() } else { "1".into() };
                match self.u.below(4) {
                    0 => format!("set {} to {number}", self.counter()),
                    1 => format!("subtract {number} from {}", self.counter()),
                    _ => format!("add {number} to {}", self.counter()),
                }
            }
            23 => "do nothing".into(),
            _ => match self.u.below(6) {
                0 => format!("remove {}", self.object()),
                1 => format!("turn {} into {}{}", self.object(), self.either("", "a "), self.kind()),
                2 => format!("convert {}", self.object()),
                3 => {
                    let side = if self.u.one_in(2) { "enemy" } else { self.either("my", "a") };
                    format!("put {side} {} on {}", self.kind(), self.single())
                }
                4 => format!("move {} to {}", self.single(), self.single()),
                _ => format!("swap {} {} {}", self.single(), self.either("and", "with"), self.single()),
            },
        }
    }

    /// What an effect acts on.
    fn object(&mut self) -> String {
        match self.u.below(4) {
            0 | 1 => self.spot(),
            2 => format!("{} next to {}", self.men(&["", "enemy ", "my "]), self.spot()),
            _ => self.set(),
        }
    }

    pub(super) fn single(&mut self) -> String {
        if self.adds(6) { self.set() } else { self.spot() }
    }
}
