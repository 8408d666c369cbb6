//! `startFen`, whose fields after the first may be left out, and the board.

use cozy_chess::Color;

use super::{Game, Output, refusal};
use crate::board::grid::BitBoard;
use crate::board::{Diagram, Figure, Letter, Size};
use crate::ini::variant::Variant;
use crate::spec::RulesError;

pub(super) struct Start {
    /// Without hands, if no piece could leave them.
    pub diagram: Diagram,
    pub turn: Color,
    pub castling: String,
    pub en_passant: String,
    /// The checks that each colour has left to give.
    pub checks: [u32; Color::NUM],
    /// The halfmove clock and the move number.
    pub counters: [u32; 2],
}

impl Start {
    pub fn read(variant: &Variant) -> Result<Self, RulesError> {
        let (value, refuse) =
            (|key| variant.value(key, Color::White), |cause: &str| refusal(variant, "startFen", Color::White, cause));
        let mut fields = value("startFen").text().split_whitespace().peekable();
        let diagram = Diagram::read(fields.next().unwrap_or_default(), variant.size());
        let mut diagram = diagram.map_err(|cause| refuse(&format!("does not fit the board: {cause}")))?;
        if !value("pieceDrops").flag() && !value("seirawanGating").flag() {
            let holds_pieces = diagram.hands.take().is_some_and(|hands| !hands.is_empty());
            if holds_pieces {
                return Err(refuse("has pieces in hand, which needs `pieceDrops = true`"));
            }
        }
        let turn = if fields.next().is_some_and(|field| field.starts_with('b')) { Color::Black } else { Color::White };
        let is_word = |field: &&str| !field.starts_with(|first: char| first.is_ascii_digit());
        let [castling, en_passant] = [(); 2].map(|()| fields.next_if(is_word).unwrap_or("-").to_owned());
        let (mut checks, mut numbers) = ([1, 1], Vec::new());
        for field in fields {
            let parts =
                field.trim_start_matches('+').split('+').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
            match parts.as_deref() {
                Some(&[white, black]) if field.starts_with('+') => {
                    checks = [white, black].map(|given| 3 - given.min(3));
                }
                Some(&[white @ 0..10, black @ 0..10]) => checks = [white, black],
                Some(&[number]) => numbers.push(number),
                _ => return Err(refuse(&format!("has `{field}`, which is no number and no count of checks up to 9"))),
            }
        }
        let counters = [numbers.first().copied().unwrap_or(0), numbers.get(1).copied().unwrap_or(1)];
        Ok(Self { diagram, turn, castling, en_passant, checks, counters })
    }

    /// The pieces on the board, and then those in hand.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.diagram.figures.iter().map(|&(_, figure)| figure).chain(self.held())
    }

    pub fn held(&self) -> impl Iterator<Item = Figure> {
        self.diagram.hands.iter().flatten().copied()
    }

    pub fn squares(&self, color: Color, letter: Letter) -> BitBoard {
        let own = self.diagram.figures.iter().filter(|(_, figure)| (figure.color, figure.letter) == (color, letter));
        own.map(|&(square, _)| square).collect()
    }
}

pub(super) fn translate(game: &Game<'_>, out: &mut Output<'_>) {
    let (white, start) = (game.side(Color::White), game.start);
    out.set_for_game("notation", if white.flag("chess960") { "fairy960" } else { "fairy" }, "chess960");
    if white.flag("chess960") {
        out.warn(
            "chess960",
            "`chess960` only changes how castling is written; add `+shuffle.enabled=true` to shuffle the start",
        );
    }
    if game.size != Size::CHESS {
        out.set_for_game("board.files", game.size.files, "maxFile");
        out.set_for_game("board.ranks", game.size.ranks, "maxRank");
    }
    if !start.diagram.holes.is_empty() && !white.has_walls() {
        let holes = Vec::from_iter(start.diagram.holes.into_iter().map(|square| square.to_string()));
        out.set_for_game("board.holes", holes, "startFen");
    }
    let rights = Color::ALL.map(|color| game.side(color).castling_field()).concat();
    let rights = if rights.is_empty() { "-" } else { &rights };
    let [clock, number] = start.counters;
    let fen = format!("{} {} {rights} {} {clock} {number}", start.diagram, char::from(start.turn), start.en_passant);
    if fen != crate::ini::keys::CHESS_START {
        out.set_for_game("start", fen, "startFen");
    }
}
