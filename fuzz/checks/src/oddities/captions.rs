//! A difference between two rule sets, in words.

use rulesmith_rules::general::{KindName, Piece, Placed, Setup, Square};
use rulesmith_rules::{Color, Example, GameResult, Move, Outcome, Position, Reason, Rules};

use super::cause::needed_victim;
use super::checks::{checked_kind, named_checkers, passed_pieces, show_check};
use super::consequence::described;
use super::contrast::Contrast;
use super::counterpart::{Listed, is_gating};
use super::difference::{Difference, MoveSort};
use super::refusal::{missing_kind, refusal};
use super::repetition::Repetition;
use crate::case::{after, squares};
use crate::example::{self, color_name, list, one, reason_name, result_name};
use crate::reference::Fault;

/// A command plays a cycle out only if it stays readable.
const MOST_ROUNDS: u32 = 12;
/// How many other ways to play a step a caption names.
const MOST_TWINS: usize = 8;

/// A position under the rule set where something holds, and under the one where it does not.
struct Scene<'a> {
    position: &'a Position<'a>,
    other: &'a Position<'a>,
    /// The first rule set and the second.
    rules: [&'a Rules; 2],
    /// Such as "here".
    place: &'a str,
    /// Such as "in chess".
    elsewhere: &'a str,
}

struct Words {
    kind: String,
    caption: String,
    /// The moves that the commands play to show it.
    line: Vec<String>,
}

impl Difference {
    pub(super) fn describe(self, contrast: &Contrast, setup: &Setup, mv: Option<Move>) -> Example {
        let positions = &contrast.positions(setup).expect("the setup was scanned");
        let side = match self {
            Self::Repetition { side } | Self::Check { side } | Self::Legal { side, .. } => side,
            Self::Clock { side } | Self::Again { side } => side,
            _ => 0,
        };
        // A move that both rule sets have was found as the first one's.
        let mv = match self {
            Self::Clock { side: 1 } | Self::Again { side: 1 } => mv.map(|mv| twin(&positions[0], mv, &positions[1])),
            _ => mv,
        };
        let scene = Scene {
            position: &positions[side],
            other: &positions[1 - side],
            rules: positions.each_ref().map(Position::rules),
            place: &contrast.places[side],
            elsewhere: &contrast.places[1 - side],
        };
        let mut example = example::at(scene.position, mv);
        let words = match (self, mv) {
            (Self::Outcome(_), _) => scene.outcome(&mut example),
            (Self::Repetition { .. }, _) => {
                scene.repetition(&Repetition::between(positions).expect("it was found here"))
            }
            (Self::DrawResult { .. }, _) => scene.draw_result(mv),
            (Self::Check { .. }, _) => scene.check(&mut example),
            (Self::Effect(sort), Some(mv)) => scene.effect(sort, mv, &mut example),
            (Self::Again { .. }, Some(mv)) => scene.again(mv),
            (Self::State(sort), Some(mv)) => scene.state(sort, mv),
            (Self::Clock { .. }, Some(mv)) => scene.clock(mv),
            (Self::Legal { sort, .. }, Some(mv)) => {
                scene.legal(sort, mv, needed_victim(contrast, setup, self, mv), &mut example)
            }
            (Self::Valid { .. }, _) => unreachable!("such a setup is a position under one rule set only"),
            (_, None) => unreachable!("a difference in a move is found with that move"),
        };
        let command = |position: &Position<'_>| {
            // The other rule set may write the one move of a line in another way.
            let line = match (mv, &words.line[..]) {
                (Some(mv), [_]) => vec![position.uci(twin(scene.position, mv, position))],
                _ => words.line.clone(),
            };
            example::command(position.rules().set(), &position.fen(), &line)
        };
        example.command = Some(positions.each_ref().map(command).join("; "));
        (example.kind, example.caption) = (words.kind, words.caption);
        example
    }
}

/// A method that takes the example has it show the squares of its reason.
impl Scene<'_> {
    fn outcome(&self, example: &mut Example) -> Words {
        let Self { place, elsewhere, .. } = self;
        let positions = [self.position, self.other];
        let reason = |position: &Position<'_>| position.outcome(1).map(|outcome| reason_name(position, outcome.reason));
        let kind = match positions.map(|position| reason(position).unwrap_or("play goes on".into())) {
            [first, second] if first == second => format!("Another outcome: {first} has another result"),
            [first, second] => format!("Another outcome: {first} {place}, {second} {elsewhere}"),
        };
        let [first, second] = positions.map(|position| ending(position, position.outcome(1)));
        let mover = color_name(self.position.turn());
        let caption = format!("With {mover} to move, {first} {place}, and {second} {elsewhere}.");
        positions.into_iter().for_each(|position| show_check(example, position, false));
        Words { kind, caption: caption + &self.way_out(example).unwrap_or_default(), line: Vec::new() }
    }

    /// Where only one rule set has a legal move, a sentence after a space on why the other refuses it.
    fn way_out(&self, example: &mut Example) -> Option<String> {
        let mut sides = [(self.position, self.place), (self.other, self.elsewhere)];
        sides.sort_by_key(|(position, _)| position.count_moves());
        let [(stuck, place), (free, _)] = sides;
        let is_stuck = stuck.count_moves() == 0 && stuck.sudden_outcome().is_none();
        let mv = free.legal_moves().into_iter().min().filter(|_| is_stuck)?;
        let refusal = refusal(free, mv, stuck)?;
        if example.attacks.is_empty() {
            example.squares.clone_from(&refusal.squares);
            example.attacks.clone_from(&refusal.attacks);
        }
        Some(format!(" {} is not legal {place}, because {}.", free.san(mv), refusal.because))
    }

    fn repetition(&self, &Repetition { cycle, rounds, outcomes, .. }: &Repetition) -> Words {
        let Self { place, elsewhere, .. } = self;
        let mut position = self.position.clone();
        let cycle = cycle.map(|mv| {
            let san = position.san(mv);
            position.make(mv);
            san
        });
        let (moves, times) = (cycle.join(" "), if rounds == 1 { "once".into() } else { format!("{rounds} times") });
        let is_draw = outcomes[0].is_some_and(|outcome| outcome.result == GameResult::DRAW);
        let kind = match outcomes[1] {
            _ if outcomes[0].is_some_and(|own| own.reason == Reason::PerpetualCheck) => {
                "Another outcome: perpetual check has another result".into()
            }
            Some(_) => "Another outcome: repetition has another result".into(),
            None if is_draw => format!("A draw by repetition {place}, not yet {elsewhere}"),
            None => format!("A win by repetition {place}, not yet {elsewhere}"),
        };
        let [first, second] = outcomes.map(|outcome| ending(self.position, outcome));
        let shown = if rounds <= MOST_ROUNDS { rounds as usize } else { 0 };
        Words {
            kind,
            caption: format!("After {moves} has been played {times}, {first} {place}, and {second} {elsewhere}."),
            line: std::iter::repeat_n(cycle, shown).flatten().collect(),
        }
    }

    fn draw_result(&self, mv: Option<Move>) -> Words {
        let Self { place, elsewhere, .. } = self;
        let [first, second] = [self.position, self.other].map(|position| {
            let next = mv.map(|mv| after(position, twin(self.position, mv, position)));
            result_name(next.as_ref().unwrap_or(position).result_if_drawn())
        });
        let (kind, when) = match mv {
            Some(_) => ("A move after which a draw has another result", "after this move"),
            None => ("A draw has another result", "now"),
        };
        Words {
            kind: kind.into(),
            caption: format!(
                "If the game were drawn {when}, that would count as {first} {place}, and as {second} {elsewhere}."
            ),
            line: Vec::from_iter(mv.map(|mv| self.position.uci(mv))),
        }
    }

    fn check(&self, example: &mut Example) -> Words {
        show_check(example, self.position, false);
        let Self { place, elsewhere, other, .. } = self;
        let (mover, checkers) = (color_name(self.position.turn()), named_checkers(self.position));
        let mut kings = other.general().kings(other.turn()).into_iter();
        let is_safe = kings.all(|king| other.general().attackers(king, !other.turn()).is_empty());
        let (royal, rules) = (checked_kind(self.position), other.rules().general());
        let otherwise =
            if is_safe && royal == rules.name(rules.king(other.turn())) { "is safe" } else { "is not in check" };
        Words {
            kind: format!("A check {place}, not {elsewhere}"),
            caption: format!("{mover}'s {royal} is attacked by {checkers} {place}, and {otherwise} {elsewhere}.")
                + &passed_pieces(self.position, &example.attacks),
            line: Vec::new(),
        }
    }

    fn effect(&self, sort: MoveSort, mv: Move, example: &mut Example) -> Words {
        let Self { place, elsewhere, .. } = self;
        let (own, other) = ((self.position, mv), (self.other, twin(self.position, mv, self.other)));
        let (first, second) = (arrivals(own, other), arrivals(other, own));
        let [mine, theirs] = [own, other].map(|(position, mv)| after(position, mv).general().figures());
        let differs = |&square: &Square| mine.figure_on(square) != theirs.figure_on(square);
        (example.squares, example.reason_is_after_move) = (mine.size.squares().iter().filter(differs).collect(), true);
        Words {
            kind: format!("Another effect: {}", sort.phrase(self.rules)),
            caption: format!("This move leaves {first} {place}, and {second} {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    fn again(&self, mv: Move) -> Words {
        let (Self { place, elsewhere, .. }, mover) = (self, color_name(self.position.turn()));
        Words {
            kind: format!("A side moves again {place}, not {elsewhere}"),
            caption: format!("After this move it is still {mover}'s turn {place}, and not {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    fn state(&self, sort: MoveSort, mv: Move) -> Words {
        let Self { place, elsewhere, .. } = self;
        let [first, second] = [self.position, self.other].map(|position| {
            let fen = after(position, twin(self.position, mv, position)).fen();
            let hands = fen.find('[').zip(fen.find(']')).map(|(open, close)| &fen[open..=close]);
            let fields = hands.into_iter().chain(fen.split(' ').filter(|field| field.find('=') > Some(0)));
            let fields = list(fields.map(|field| format!("`{field}`")), "and");
            if fields.is_empty() { "nothing".into() } else { fields }
        });
        Words {
            kind: format!("Another effect beside the pieces: {}", sort.phrase(self.rules)),
            caption: format!("This move leaves {first} in the FEN {place}, and {second} {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    fn clock(&self, mv: Move) -> Words {
        let Self { place, elsewhere, .. } = self;
        Words {
            kind: format!("A move that resets the halfmove clock {place}, not {elsewhere}"),
            caption: format!("This move starts the count of quiet moves again {place}, and adds to it {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    /// `victim` is the kind that the move must capture to differ.
    fn legal(&self, sort: MoveSort, mv: Move, victim: Option<KindName>, example: &mut Example) -> Words {
        let Self { place, elsewhere, .. } = self;
        let is_plain = self.position.tags(mv).is_empty();
        let mut why_not = match missing_kind(self.position, mv, self.other.rules()) {
            Some(kind) => format!(", which has no {kind}."),
            None if mv.general().from == Square::Hand => ", which has no drops.".into(),
            None if mv.is_en_passant() && is_plain => ", where that pawn may not be taken en passant.".into(),
            None if is_gating(self.position, mv) => ", where no piece enters with it.".into(),
            None => ", where it can be played only without its choice.".into(),
        };
        if let Some(refusal) = refusal(self.position, mv, self.other) {
            example::give_reason(example, &refusal);
            let board = if refusal.is_after_move { after(self.position, mv) } else { self.position.clone() };
            why_not = format!(", because {}.", refusal.because);
            // Where another rule is the cause, its effects may have cleared the line.
            if matches!(refusal.rule.as_deref(), Some("check" | "castling")) {
                why_not += &passed_pieces(&board, &refusal.attacks);
                why_not.extend(victim.map(|kind| format!(" The difference comes from taking {}.", one(kind))));
            }
        }
        let choices = choices(self.position, mv);
        let nature = if is_plain { String::new() } else { format!(" It is {}.", described(self.position, mv)) };
        Words {
            kind: format!("Legal {place}, not {elsewhere}: {}", sort.phrase(self.rules)),
            caption: format!("This move is legal {place} but not {elsewhere}{why_not}{nature}{choices}"),
            line: Vec::new(),
        }
    }
}

/// An example of a setup that is a position under one rule set, and has a `fault` under the other.
pub(super) fn valid_under_one(contrast: &Contrast, setup: &Setup, side: usize, fault: Fault) -> Example {
    let (place, elsewhere) = (&contrast.places[side], &contrast.places[1 - side]);
    let (position, other) =
        (contrast.position(side, setup).expect("it was found to be valid"), &contrast.subjects[1 - side].model);
    let (pieces, rules) = (position.general(), position.rules().general());
    let kings = |color| match (pieces.kings(color).len(), rules.name(rules.king(color))) {
        (0, king) => format!("{} has no {king}", color_name(color)),
        (1, king) => format!("{} has one {king}", color_name(color)),
        (count, king) => format!("{} has {count} {king}s", color_name(color)),
    };
    let mut all = pieces.occupied().into_iter().filter_map(|square| pieces.piece_on(square));
    let is_foreign =
        |placed: &Placed| other.piece_named(rules.name(placed.piece)).is_none() || !other.squares.has(placed.square);
    let is_too_far =
        |placed: Placed| placed.piece == Piece::Pawn && other.is_barred_last_rank(placed.color, placed.square);
    let (what, fact) = match fault {
        Fault::Piece => {
            let foreign =
                all.find(is_foreign).map(|placed| format!("{} on {}", one(rules.name(placed.piece)), placed.square));
            ("another kind or square", format!("There is {}", foreign.unwrap_or("a piece in hand".into())))
        }
        Fault::Kings => ("another number of kings", list(Color::ALL.map(kings), "and")),
        _ if all.any(is_too_far) => ("a pawn where it would promote", "A pawn stands where it would promote".into()),
        _ => ("a pawn on its first rank", "A pawn stands on its first rank".into()),
    };
    let mut example = example::at(&position, None);
    example.kind = format!("A position {place}, not {elsewhere}: {what}");
    example.caption = format!("{fact}. That is allowed {place}, and not {elsewhere}.");
    example
}

/// What a move that both positions have is in the `other`.
fn twin(position: &Position<'_>, mv: Move, other: &Position<'_>) -> Move {
    Listed::new(other).counterpart(position, mv).expect("it was found to be legal under both")
}

fn ending(position: &Position<'_>, outcome: Option<Outcome>) -> String {
    let Some(Outcome { result, reason }) = outcome else { return "the game goes on".into() };
    if reason == Reason::TooManyChoices {
        return "there are too many ways of choosing to play on".into();
    }
    let reason = reason_name(position, reason);
    match result.winner() {
        Some(color) if result == GameResult::win_for(color) => format!("{} has won by {reason}", color_name(color)),
        Some(color) => format!("{} has three quarters of a point by {reason}", color_name(color)),
        None => format!("the game is drawn by {reason}"),
    }
}

/// What a move puts on the board, as in "a rook on d2", and the squares that it clears under these rules only.
fn arrivals((position, mv): (&Position<'_>, Move), (other, twin): (&Position<'_>, Move)) -> String {
    let name = |placed: &Placed| format!("{} on {}", one(position.rules().general().name(placed.piece)), placed.square);
    let mut added = position.general().changes(mv).added().to_vec();
    added.retain(|placed| placed.square != Square::Hand);
    let occupied = after(position, mv).general().occupied();
    let mut cleared = after(other, twin).general().occupied() - occupied;
    if let Some((_, to)) = squares(mv).filter(|&(_, to)| added.is_empty() && !occupied.has(to)) {
        cleared |= to.bitboard();
    }
    if added.is_empty() && cleared.is_empty() {
        return "no piece on a new square".into();
    }
    let squares = list(cleared.into_iter().map(|square| square.to_string()), "or");
    let nothing = (!cleared.is_empty()).then(|| format!("nothing on {squares}"));
    list(added.iter().map(name).chain(nothing), "and")
}

/// A sentence on the other turns that begin with the same step, if that is a choice beyond the usual promotions.
fn choices(position: &Position<'_>, mv: Move) -> String {
    let mut twins = position.legal_moves();
    twins.retain(|twin| {
        *twin != mv
            && squares(mv).is_some()
            && squares(*twin) == squares(mv)
            && twin.general().piece == mv.general().piece
    });
    twins.sort_unstable();
    if twins.iter().all(|&twin| position.tags(twin) == position.tags(mv)) {
        return String::new();
    }
    let named = twins.iter().take(MOST_TWINS).map(|&twin| position.san(twin));
    let others = (twins.len() > MOST_TWINS).then(|| "in other ways".to_owned());
    format!(" The same step may instead be played as {}.", list(named.chain(others), "or"))
}
