//! `[rebirth]`: a player without a queen may end a turn by fusing a rook, a bishop and a pawn into one.

mod explain;

use cozy_chess::Piece;

use super::{Clauses, Manner, Matchup, Mechanic, union};
use crate::board::Size;
use crate::spec::{Explanation, Fault, Key, as_piece_set, as_set, key, words};
use crate::spelling::piece_name;

/// The table `[rebirth]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rebirth {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The base, the middle and the tip of a formation, or only the first two: different kinds, and no king.
    pub pieces: Vec<Piece>,
    /// The kinds among those, other than the base, that stay on the board.
    pub keep: Vec<Piece>,
    /// What the base becomes: none of the `pieces`, and no king or pawn.
    pub result: Piece,
    /// The lines along which a formation may stand. At least one.
    pub lines: Vec<Line>,
    /// Whether the player must lack a piece of the `result` kind.
    pub when: RebirthWhen,
    /// When the base's square must be free from attack.
    pub guard: Guard,
    /// When the enemy king may not be in check.
    pub check: Check,
}

words! {
    /// A line along which a formation may stand.
    Line {
        /// A diagonal.
        Diagonal = "diagonal",
        /// A rank or a file.
        Orthogonal = "orthogonal",
    }
}

words! {
    /// When a player may use a formation.
    RebirthWhen {
        /// Only without a piece of the `result` kind.
        Missing = "missing",
        /// With or without one.
        Always = "always",
    }
}

words! {
    /// When no enemy piece may attack the base's square.
    Guard {
        /// With the formation still standing.
        Before = "before",
        /// Once the middle and the tip are gone.
        After = "after",
        /// It may be attacked.
        Never = "never",
    }
}

words! {
    /// When the enemy king may not be in check.
    Check {
        /// Neither after the ordinary move nor after the rebirth.
        Either = "either",
        /// Not after the rebirth.
        After = "after",
        /// It may be in check.
        Never = "never",
    }
}

impl Default for Rebirth {
    fn default() -> Self {
        Self {
            enabled: false,
            pieces: vec![Piece::Rook, Piece::Bishop, Piece::Pawn],
            keep: Vec::new(),
            result: Piece::Queen,
            lines: vec![Line::Diagonal],
            when: RebirthWhen::Missing,
            guard: Guard::Before,
            check: Check::Either,
        }
    }
}

impl Mechanic for Rebirth {
    fn table(&self) -> &'static str {
        "rebirth"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("enabled", &mut self.enabled),
            key("pieces", &mut self.pieces),
            key("result", &mut self.result),
            key("lines", &mut self.lines),
            key("when", &mut self.when),
            key("guard", &mut self.guard),
            key("check", &mut self.check),
            key("keep", &mut self.keep),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        Fault::unless(
            matches!(self.pieces.len(), 2 | 3),
            "pieces",
            "needs two or three kinds: the base, the middle and perhaps a tip",
        )?;
        as_set("pieces", &mut self.pieces.clone())?;
        Fault::unless(!self.pieces.contains(&Piece::King), "pieces", "may not hold the king")?;
        Fault::unless(!matches!(self.result, Piece::King | Piece::Pawn), "result", "may not be a king or a pawn")?;
        Fault::unless(!self.pieces.contains(&self.result), "result", "may not be one of `rebirth.pieces`")
            .map_err(|fault| fault.or_key("pieces"))?;
        as_piece_set("keep", &mut self.keep)?;
        let are_members = self.keep.iter().all(|kept| self.pieces[1..].contains(kept));
        Fault::unless(
            are_members,
            "keep",
            "may hold only kinds of `rebirth.pieces` other than the first, which becomes the result",
        )?;
        as_set("lines", &mut self.lines)?;
        Fault::unless(!self.lines.is_empty(), "lines", r#"needs "diagonal", "orthogonal" or both"#)?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn fit(&self, Matchup { color, set, .. }: Matchup<'_>) -> Result<(), Fault> {
        let result = self.result.into();
        let is_possible = !self.enabled || set.vocabulary().kinds.contains(&result) && result != set.king_of(color);
        Fault::unless(is_possible, "result", "may not be a kind that `[kinds]` switches off or makes royal")
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if self.enabled {
            out.rules.push(self.rule());
            out.rulings.extend(self.rulings());
        }
    }

    fn clauses(&self, out: &mut Clauses) {
        if self.enabled {
            out.own("rebirth", Manner::Suffix(self.result), &self.sentence());
        }
    }
}

impl Rebirth {
    /// The rule, with its conditions numbered as in the manual. The fifth, the safety of one's own king, binds every
    /// move.
    pub(crate) fn sentence(&self) -> String {
        let if_so = |holds: bool, words: &str| holds.then(|| words.to_owned());
        let clause =
            |word: &str, conditions: [Option<String>; 2]| match Vec::from_iter(conditions.into_iter().flatten()) {
                none if none.is_empty() => String::new(),
                all => format!("{word} {}", all.join(" and ")),
            };
        let result = piece_name(self.result);

        let began_safely = "if I am not in check"; // 1
        let lacks_result = if_so(self.when == RebirthWhen::Missing, &format!("I have no {result}")); // 2
        let unguarded_before = if_so(self.guard == Guard::Before, "not attacked by enemy pieces").unwrap_or_default(); // 3
        let unguarded_after = if_so(self.guard == Guard::After, "base is not attacked by enemy pieces");
        let no_check_before = if_so(self.check == Check::Either, "enemy is not in check"); // 4
        let no_check_after = if_so(self.check != Check::Never, "enemy is not in check");

        let step = match self.lines[..] {
            [Line::Diagonal] => "F",
            [Line::Orthogonal] => "W",
            _ => "K",
        };
        let places = [unguarded_before, format!("on {step} from base"), "on middle shifted from base to middle".into()];
        let members = || ["base", "middle", "tip"].into_iter().zip(self.pieces.iter().copied());
        let names =
            members().zip(places).map(|((name, kind), place)| format!("{name} in my {} {place}", piece_name(kind)));
        let spent = members().skip(1).filter(|(_, kind)| !self.keep.contains(kind)).map(|(name, _)| name.to_owned());
        format!(
            "after any move {began_safely} {}: may choose {}: turn base into a {result}, remove {} {}",
            clause("where", [lacks_result, no_check_before]),
            Vec::from_iter(names).join(", "),
            union(spent),
            clause("leaving", [unguarded_after, no_check_after]),
        )
    }
}
