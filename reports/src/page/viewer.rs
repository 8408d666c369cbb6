//! Example games for the viewer. Each move comes with the squares that it changed, so the page needs no rules.

use rulesmith_rules::general::{BitBoard, Diagram, Figure, Square};
use rulesmith_rules::{Color, GameRecord, Move, Position, Tag, pgn};
use serde::Serialize;

use super::frame::{Frame, Slot};
use super::marks::{self, Marked};
use super::pieces::NewLetters;
use super::shapes::Shapes;
use crate::shorten;
use crate::study::{Sample, Study};
use crate::summary::Summary;
use crate::tally::{Criterion, Tally};
use crate::words::Labels;

/// The plies of all games in the page. At about 90 bytes each, they stay under 2 MB. A ply with marks, counters,
/// hands or the names of sentences counts as several.
const MOST_PLIES: usize = 20_000;
/// A game's headers and title cost about as much as so many plies.
const OVERHEAD: usize = 20;

/// A game that the page has room for.
pub(crate) struct Pick<'a> {
    sample: &'a Sample,
    label: String,
    criterion: Criterion,
    record: &'a GameRecord,
}

#[derive(Serialize)]
pub(super) struct Replay {
    #[serde(skip)]
    pub sample: String,
    /// Why it was picked.
    #[serde(skip)]
    pub title: String,
    /// The id of the empty board's shape.
    frame: String,
    view: String,
    files: u8,
    /// What the letters of new kinds stand for.
    #[serde(skip_serializing_if = "String::is_empty")]
    legend: String,
    /// For each square, in the order of a FEN, the id of its piece's picture or nothing.
    board: Vec<String>,
    /// For each kind that a side ever holds: the id of its picture, its place as a transform, and its count at the start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slots: Vec<(String, String, usize)>,
    /// Each mark's name and class, and its squares at the start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(String, &'static str, String)>,
    plies: Vec<Ply>,
    outcome: String,
    pgn: String,
}

#[derive(Serialize)]
struct Ply {
    /// With its number, such as `12… Nf6`.
    name: String,
    /// Squares by their place in `board`, with what now stands there.
    changes: Vec<(usize, String)>,
    /// The `slots` that it changed, by their place there, with their new counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    tags: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i16>,
    /// The marks that it changed, by their place in `marks`, with their new squares.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(usize, String)>,
    /// The counters after it.
    #[serde(skip_serializing_if = "String::is_empty")]
    numbers: String,
}

/// The picked games of every sample, as far as the page has room. Special moves are given room first.
pub(crate) fn picks<'a>(study: &'a Study, summary: &Summary, tally: &'a Tally, labels: &Labels) -> Vec<Pick<'a>> {
    let picks_of = |index: usize| tally.sample(&study.samples[index].id).picks.iter().map(move |pick| (index, pick));
    let mut picks: Vec<_> = (0..study.samples.len()).flat_map(picks_of).collect();
    picks.retain(|&(index, (criterion, _))| {
        !matches!(criterion, Criterion::Earliest(tag) if study.samples[index].everyday_tags.contains(&tag))
    });
    picks.sort_by_key(|&(_, (criterion, _))| criterion);
    let mut room = MOST_PLIES;
    picks.retain(|&(index, (_, record))| {
        let set = study.samples[index].rules.set();
        let cost = record.moves.len()
            * (1 + set.marks.len()
                + set.counters.len()
                + set.sides[0].sentences.len().min(2)
                + usize::from(set.has_hands()))
            + OVERHEAD;
        room.checked_sub(cost).map(|left| room = left).is_some()
    });
    picks.sort_by_key(|&(index, _)| (summary.is_baseline(&summary.samples[index]), index));

    let pick = |(index, (criterion, record)): (usize, _)| Pick {
        sample: &study.samples[index],
        label: labels.sample(&summary.samples[index]),
        criterion,
        record,
    };
    picks.into_iter().map(pick).collect()
}

impl Replay {
    pub fn new(pick: &Pick<'_>, shapes: &mut Shapes) -> Option<Self> {
        let Pick { sample, criterion, record, .. } = *pick;
        let game = record.replay(&sample.rules).ok()?;
        let positions = game.plies().map(|(position, _)| position).chain([game.position().clone()]);
        let views: Vec<View> = positions.map(|position| View::of(&position)).collect::<Option<_>>()?;
        let (start, letters) = (&views[0], sample.rules.general().new_letters());
        let frame = Frame::of(&start.pieces);
        let slots = frame.slots(views.iter().map(|view| &view.pieces));
        let mut stage =
            Stage { frame, slots: &slots, letters: NewLetters(&letters), everyday_tags: &sample.everyday_tags, shapes };
        let plies = game.plies().enumerate().map(|(ply, (position, mv))| {
            stage.ply(&position, mv, [&views[ply], &views[ply + 1]], record.scores.get(ply).copied())
        });
        let plies = plies.collect();

        let reason = match criterion {
            Criterion::Earliest(tag) => format!("The earliest {} move", sample.rules.tag_name(tag)),
            Criterion::First => "The first game, as good as a random one".into(),
            Criterion::ShortestWin => "The shortest win".into(),
            Criterion::BiggestComeback => "The biggest comeback".into(),
        };
        let mut set = sample.rules.set().clone();
        set.name = shorten::name(&set.name);
        let (round, rule_tags) = (record.number.to_string(), pgn::rule_tags(&set));
        let [white, black] = sample.sets.each_ref().map(|set| shorten::name(&set.name));
        let mut tags = vec![("Event", "rulesmith"), ("Round", &round), ("White", &white), ("Black", &black)];
        tags.extend(rule_tags.iter().map(|(name, value)| (*name, value.as_str())));
        Some(Self {
            sample: pick.label.clone(),
            title: format!("{reason} (game {})", record.number),
            frame: stage.shapes.frame(frame),
            view: frame.view_box(),
            files: frame.size.files,
            legend: stage.letters.legend(),
            board: frame.squares().into_iter().map(|square| stage.piece_on(start, square)).collect(),
            slots: slots
                .iter()
                .map(|slot| (stage.id(slot.figure), slot.transform(), slot.count(&start.pieces)))
                .collect(),
            marks: start.marks.iter().map(|mark| (mark.name.clone(), mark.class(), stage.bits(mark))).collect(),
            plies,
            outcome: format!("{} by {}", record.outcome.result, record.reason_name()),
            pgn: pgn::write(&game, &tags, &record.scores, Some(record.outcome.result)),
        })
    }
}

/// What there is to see of a position.
struct View {
    pieces: Diagram,
    marks: Vec<Marked>,
    numbers: String,
}

impl View {
    fn of(position: &Position<'_>) -> Option<Self> {
        let fen = position.fen();
        let mut marks = Marked::all_in(&fen);
        if position.rules().set().sides.iter().any(|side| side.hand.gating) {
            marks.push(Marked { name: "gate".into(), owner: None, squares: position.general().setup().gates });
        }
        Some(Self { pieces: Diagram::of_fen(&fen)?, marks, numbers: marks::numbers(&fen) })
    }
}

/// How one game is drawn.
struct Stage<'a> {
    frame: Frame,
    slots: &'a [Slot],
    letters: NewLetters<'a>,
    everyday_tags: &'a [Tag],
    shapes: &'a mut Shapes,
}

impl Stage<'_> {
    fn id(&mut self, figure: Figure) -> String {
        self.shapes.picture(self.letters.picture(figure))
    }

    fn piece_on(&mut self, view: &View, square: Square) -> String {
        view.pieces.figure_on(square).map(|figure| self.id(figure)).unwrap_or_default()
    }

    /// A mark's squares in hexadecimal, with a bit for each in the order of a FEN.
    fn bits(&self, mark: &Marked) -> String {
        format!("{:x}", mark.squares.iter().fold(0_u128, |bits, square| bits | 1 << self.frame.index(square)))
    }

    fn ply(&mut self, position: &Position<'_>, mv: Move, [before, after]: [&View; 2], score: Option<i16>) -> Ply {
        // The changes name a square whose piece gives way to its like. Only the views show a `~` that comes or goes.
        let changes = position.general().changes(mv);
        let named = changes.removed().iter().chain(changes.added()).map(|placed| placed.square);
        let differing = after.pieces.figures.iter().filter(|placed| !before.pieces.figures.contains(placed));
        let touched =
            BitBoard::from_iter(named.chain(differing.map(|&(square, _)| square))) & self.frame.size.squares();
        let counts = self.slots.iter().map(|slot| [before, after].map(|view| slot.count(&view.pieces))).enumerate();
        let marked = after.marks.iter().enumerate().filter(|&(place, mark)| before.marks.get(place) != Some(mark));
        let special = position.tags(mv).iter().filter(|tag| !self.everyday_tags.contains(tag)).collect();
        let dots = if position.turn() == Color::White { "." } else { "…" };
        Ply {
            name: format!("{}{dots} {}", position.fullmove_number(), position.san(mv)),
            held: counts.filter(|(_, [old, new])| old != new).map(|(place, [_, new])| (place, new)).collect(),
            changes: touched.iter().map(|square| (self.frame.index(square), self.piece_on(after, square))).collect(),
            tags: position.rules().tag_names(special).join(", "),
            score,
            marks: marked.map(|(place, mark)| (place, self.bits(mark))).collect(),
            numbers: after.numbers.clone(),
        }
    }
}
