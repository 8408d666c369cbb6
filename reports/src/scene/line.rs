//! Moves to step through, as `templates/viewer/stepper.js` takes them. Each comes with its board and its words, so the
//! page needs no rules.

use rulesmith_rules::{Color, Game, Move, Position, Rules, Tag};
use serde::Serialize;

use super::narration::Narrator;
use super::step::Step;
use super::{View, color_name};

#[derive(Clone, Serialize)]
pub(crate) struct Line {
    pub start: View,
    #[serde(skip_serializing_if = "String::is_empty")]
    legend: String,
    pub plies: Vec<Ply>,
    /// May be empty.
    pub outcome: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct Ply {
    /// With its number, such as `12… Nf6`.
    pub name: String,
    pub words: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub effects: String,
    /// The names of the rules that make it special.
    #[serde(skip_serializing_if = "String::is_empty")]
    special: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i16>,
    /// The board after it.
    #[serde(flatten)]
    pub view: View,
}

impl Line {
    /// `scores` may be empty. A move is not special for having `everyday_tags`.
    pub fn new(game: &Game<'_>, scores: &[i16], everyday_tags: &[Tag]) -> Self {
        let start = View::of(game.start()).naming(&game.start().rules().general().new_letters());
        let ply = |(index, (position, mv))| Ply {
            score: scores.get(index).copied(),
            ..Ply::new(&position, mv, everyday_tags).0
        };
        let outcome = game.outcome().map(|outcome| game.position().outcome_text(outcome)).unwrap_or_default();
        Self { legend: start.legend(), start, plies: game.plies().enumerate().map(ply).collect(), outcome }
    }

    /// The game of these moves in UCI notation, unless the position or one of them is not legal.
    pub fn play<'r>(rules: &'r Rules, fen: &str, moves: &[String]) -> Option<Game<'r>> {
        let mut game = Game::new(Position::from_fen(rules, fen).ok()?);
        for text in moves {
            game.play(game.position().parse_uci(text).ok()?);
        }
        Some(game)
    }

    /// Such as `1. e4 e5 2. Nf3`.
    pub fn text(&self) -> String {
        let names = self.plies.iter().enumerate().map(|(index, ply)| match ply.name.split_once("… ") {
            Some((_, san)) if index > 0 => san,
            _ => &ply.name,
        });
        Vec::from_iter(names).join(" ")
    }

    /// Such as `White to move`.
    pub fn turn(position: &Position<'_>) -> String {
        format!("{} to move", color_name(position.turn()))
    }
}

impl Ply {
    pub(super) fn new(position: &Position<'_>, mv: Move, everyday_tags: &[Tag]) -> (Self, Step) {
        let mut next = position.clone();
        next.make(mv);
        let (before, after, san) = (position.fen(), next.fen(), position.san(mv));
        let step = Step::new([&before, &after], &position.uci(mv), &san);
        let mut view = View::of(&next);
        step.show_after(&mut view, "move");

        let special = Vec::from_iter(position.tags(mv).iter().filter(|tag| !everyday_tags.contains(tag)));
        let narrator = Narrator { position, mv, step: &step };
        let dots = if position.turn() == Color::White { "." } else { "…" };
        let ply = Self {
            name: format!("{}{dots} {san}", position.fullmove_number()),
            words: narrator.motion(),
            effects: narrator.effects(&special, [&before, &after], &san),
            special: position.rules().tag_names(special.into_iter().collect()).join(", "),
            score: None,
            view,
        };
        (ply, step)
    }
}
