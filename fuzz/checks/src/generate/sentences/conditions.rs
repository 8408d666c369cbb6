//! Random conditions, numbers and sorts of move.

use super::super::Dice;
use super::{Place, Writer};

pub(super) const AMOUNTS: [(&str, &str); 3] = [(">=", "at least"), ("<=", "at most"), ("=", "exactly")];

impl Writer<'_, '_> {
    pub(super) fn condition(&mut self) -> String {
        let mut text = self.test();
        while self.adds(4) {
            text += &format!(" {} {}", self.u.pick(&["and", "or"]), self.test());
        }
        text
    }

    /// An `if` with its condition, one time in `rarity`.
    pub(super) fn guard(&mut self, rarity: usize) -> String {
        if !self.adds(rarity) {
            return String::new();
        }
        let condition = self.at(Place { is_before_move: true, ..self.place }, Self::condition);
        match self.u.one_in(5) {
            true => self.either(format!(" if not ({condition})"), format!(" unless {condition}")),
            false => format!(" if {condition}"),
        }
    }

    pub(super) fn test(&mut self) -> String {
        if self.speaks_of_hands(5) {
            return self.test_of_hand();
        }
        match self.u.below(20) {
            0..=2 => {
                let (holder, no) = (self.u.pick(&["I have", "enemy has", "there is"]), self.u.pick(&["", "no "]));
                format!("{holder} {no}{}", self.pieces(&[""]))
            }
            3..=7 if self.looks_ahead && !self.place.is_in_can_play && self.adds(1) => format!("({})", self.can_play()),
            3..=9 => self.meeting(),
            10 => format!("all {} {} {}", self.pieces(&["my ", "enemy "]), self.either("is", "are"), self.predicate()),
            11..=13 => self.state(),
            14 => {
                let ((sign, words), amount, men) = (self.u.pick(&AMOUNTS), self.u.below(4), self.men(&[""]));
                let (side, holder) = self.u.pick(&[("my ", "I have"), ("enemy ", "enemy has"), ("", "there are")]);
                self.either(format!("count({side}{men}) {sign} {amount}"), format!("{holder} {words} {amount} {men}"))
            }
            15 if self.adds(1) => format!("not {}", self.test()),
            16 if self.adds(1) => format!("({})", self.condition()),
            _ => self.comparison(),
        }
    }

    fn meeting(&mut self) -> String {
        let subject = match self.name() {
            Some(name) if !self.u.one_in(4) && (self.place.is_before_move || !name.ends_with("victim")) => name,
            _ => self.men(&["my ", "enemy ", ""]),
        };
        format!("{subject} {} {}{}", self.either("is", "are"), self.u.pick(&["", "not "]), self.predicate())
    }

    fn predicate(&mut self) -> String {
        match self.u.below(3) {
            0 => self.men(&["", "", "my ", "enemy "]),
            1 => self.set(),
            _ => format!("{}{}", self.filter(), self.optional(4, "", Self::filter)),
        }
    }

    fn state(&mut self) -> String {
        let (who, not) = (self.u.pick(&["I am", "enemy is"]), self.u.pick(&["", "not "]));
        match (self.u.pick(&["in check", "in check", "in check", "to move", "white"]), not) {
            ("white", "not ") => format!("{who} {}", self.either("not white", "black")),
            (state, _) => format!("{who} {not}{state}"),
        }
    }

    pub(super) fn can_play(&mut self) -> String {
        let (who, can) = (self.u.pick(&["I", "enemy"]), self.u.pick(&["can", "cannot"]));
        self.at(Place { is_in_can_play: true, ..self.place }, |writer| {
            format!("{who} {can} play {}{}", writer.pattern(), writer.optional(3, "leaving", Self::condition))
        })
    }

    fn comparison(&mut self) -> String {
        let left = self.number();
        let right = if self.u.one_in(3) { self.number() } else { self.u.below(4).to_string() };
        match self.u.pick(&["=", "<", ">", "<=", ">=", "!="]) {
            "!=" => self.either(format!("not {left} = {right}"), format!("{left} != {right}")),
            sign => format!("{left} {sign} {right}"),
        }
    }

    pub(super) fn number(&mut self) -> String {
        let term = match self.u.below(10) {
            _ if self.speaks_of_hands(4) => self.count_in_hand(),
            0..=4 if !self.counters.is_empty() => self.counter(),
            5 => "move number".into(),
            6 => "step".into(),
            7 => self.u.pick(&[0, 1, 2, 3, 300]).to_string(),
            _ => format!("count({})", self.pieces(&["my ", "enemy ", ""])),
        };
        let sign = self.u.pick(&["+", "-"]);
        term + &self.optional(8, sign, Self::number)
    }

    pub(super) fn counter(&mut self) -> String {
        format!("{} {}", self.u.pick(&["my", "my", "enemy"]), self.u.pick(self.counters))
    }

    /// A `MOVE`.
    pub(super) fn pattern(&mut self) -> String {
        if self.speaks_of_hands(5) {
            return self.drop_pattern();
        }
        let sort = match self.u.below(16) {
            0..=5 => self.either("any move", "a move").into(),
            6 | 7 => self.either("quiet move", "a quiet move").into(),
            8..=12 => {
                let capture = self.either("capture", "any capture");
                format!("{capture}{}", self.optional(2, "of", |writer| writer.pieces(&["", "", "enemy "])))
            }
            13 => "promotion".into(),
            14 => "castling".into(),
            _ => "en passant".into(),
        };
        let by = self.optional(4, "by", |writer| writer.pieces(&["", "my "]));
        [sort, by, self.optional(12, "from", Self::set), self.optional(12, "to", Self::set)].concat()
    }
}
