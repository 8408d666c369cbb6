//! A move and its effects in words.

use rulesmith_rules::general::{Diagram, Figure, Square};
use rulesmith_rules::{Move, Position, Tag};

use super::color_name;
use super::step::{Effect, Motion, Step};
use super::view::{is_number, named_fields};
use crate::words::listed;

/// More pieces than this that leave the board at once are only counted.
const MOST_NAMED: usize = 6;

pub(super) struct Narrator<'a> {
    pub position: &'a Position<'a>,
    pub mv: Move,
    pub step: &'a Step,
}

impl Narrator<'_> {
    /// Such as "White's king moves from a1 to a2."
    pub fn motion(&self) -> String {
        let (Step { motions, taken, promotion, .. }, side) = (self.step, color_name(self.step.mover));
        if self.step.is_castling {
            return format!("{side} castles.");
        }
        let Some(&Motion { figure, from, to }) = motions.first() else {
            return format!("{side} makes no ordinary move.");
        };
        if from == Square::Hand {
            return format!("{side} drops {} on {to}.", self.one(figure));
        }
        let mut deeds = vec![format!("moves from {from} to {to}")];
        deeds.extend(taken.map(|(square, victim)| match self.kind(victim) {
            kind if square != to => format!("takes the {kind} on {square} en passant"),
            kind if victim.color == figure.color => format!("takes its own {kind}"),
            kind => format!("takes the {kind}"),
        }));
        deeds.extend(promotion.map(|new| format!("promotes to {}", self.one(new))));
        format!("{side}'s {} {}.", self.kind(figure), listed(&deeds))
    }

    /// What else happens, or else what makes the move special. `fens` are those before and after it. May be empty.
    pub fn effects(&self, special: &[Tag], fens: [&str; 2], san: &str) -> String {
        let rules = self.position.rules();
        let names = listed(&Vec::from_iter(special.iter().map(|&tag| format!("“{}”", rules.tag_name(tag)))));
        let changes = [self.changes_to_pieces(), changes_beside_pieces(fens)].concat();
        if changes.is_empty() {
            let sorts = Vec::from_iter(
                special.iter().map(|&tag| rules.tag_description(tag).replacen('`', "“", 1).replace('`', "”")),
            );
            return if special.is_empty() { String::new() } else { format!("This is {}.", listed(&sorts)) };
        }
        let by = if special.len() == 1 { format!(", by {names},") } else { String::new() };
        let uses = if special.len() > 1 { format!(" The move uses {names}.") } else { String::new() };
        let written = self.written_choice(san).map(|sign| format!(" That is what “{sign}” stands for."));
        format!("Then{by} {}.{}{uses}", changes.join("; "), written.unwrap_or_default())
    }

    /// The end of a move's name, from where it tells of a choice.
    fn written_choice<'s>(&self, san: &'s str) -> Option<&'s str> {
        let promotions = usize::from(self.mv.general().promotion.is_some());
        let start = san.match_indices('=').nth(promotions).map(|(start, _)| start).or(san.find('/'))?;
        Some(san[start..].trim_end_matches(['+', '#']))
    }

    fn changes_to_pieces(&self) -> Vec<String> {
        let (mut changes, mut removed) = (Vec::new(), Vec::new());
        for effect in &self.step.effects {
            match *effect {
                Effect::Moved(Motion { figure, from, to }) => {
                    changes.push(format!("the {} on {from} goes to {to}", self.kind(figure)));
                }
                Effect::Turned((square, old), new) => {
                    let owner = color_name(new.color);
                    let result = match (old.color == new.color, old.letter == new.letter) {
                        (true, _) => self.one(new),
                        (false, true) => format!("{owner}'s"),
                        (false, false) => format!("{owner}'s {}", self.kind(new)),
                    };
                    changes.push(format!("the {} on {square} becomes {result}", self.kind(old)));
                }
                Effect::Added((square, new)) => {
                    changes.push(format!("{}'s {} is put on {square}", color_name(new.color), self.kind(new)));
                }
                Effect::Removed((square, old)) => removed.push(format!("the {} on {square}", self.kind(old))),
            }
        }
        changes.extend(match removed.len() {
            0 => None,
            1 => Some(format!("{} leaves the board", removed[0])),
            2..=MOST_NAMED => Some(format!("{} leave the board", listed(&removed))),
            many => Some(format!("{many} pieces leave the board")),
        });
        changes
    }

    fn kind(&self, figure: Figure) -> String {
        let rules = self.position.rules().general();
        let piece = rules.kinds().into_iter().find(|&piece| rules.letter(piece) == figure.letter);
        piece.map_or_else(|| "piece".into(), |piece| rules.name(piece).to_string())
    }

    /// Such as "a rook" or "an archbishop".
    fn one(&self, figure: Figure) -> String {
        let kind = self.kind(figure);
        format!("{} {kind}", if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }
}

/// New walls, new squares of marks, new values of counters, and a turn that goes on.
fn changes_beside_pieces(fens @ [before, after]: [&str; 2]) -> Vec<String> {
    let [old_walls, walls] = fens.map(|fen| Diagram::of_fen(fen).unwrap_or_default().holes);
    let mut changes = Vec::from_iter((walls - old_walls).iter().map(|wall| format!("a wall is put on {wall}")));
    for (name, value) in named_fields(after) {
        let old = named_fields(before).find(|field| field.0 == name).map_or("", |field| field.1);
        let is_new = |square: &&str| *square != "-" && !old.split([',', '/']).any(|other| other == *square);
        let squares = Vec::from_iter(value.split([',', '/']).filter(is_new).map(String::from));
        changes.extend(match value.split_once('/') {
            _ if value == old => None,
            _ if !is_number(value) => {
                (!squares.is_empty()).then(|| format!("the mark “{name}” is put on {}", listed(&squares)))
            }
            Some((white, black)) => Some(format!("“{name}” is {white} for White and {black} for Black")),
            None => Some(format!("“{name}” is {value}")),
        });
    }
    let [turn, next_turn] = fens.map(|fen| fen.split_whitespace().nth(1));
    changes.extend((turn == next_turn).then(|| "the same side moves again".into()));
    changes
}
