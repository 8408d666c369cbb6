//! Why a move is not legal: the steps that make a move legal, walked one by one until one fails.

use super::facts::{Fact, Witness};
use super::layout::bitboards::{DoubleStep, Move};
use super::layout::compile::program::Label;
use super::layout::play::clauses::{Draft, View};
use super::layout::play::{Position, Scope};
use super::layout::{BitBoard, HAND, Piece, Square};
use crate::spec::sentence::Clause;
use crate::spelling::{any_of, color_name, list};

/// A move as its text gives it, which need not be possible.
#[derive(Clone, Default)]
pub(crate) struct Attempt {
    /// `None` for a move that is made instead of moving.
    pub squares: Option<(Square, Square)>,
    /// The kind that comes from the hand, if it is a drop.
    pub dropped: Option<Piece>,
    /// Whether on the king's side, if it is castling.
    pub castles: Option<bool>,
    /// Whether it captures, if the text says.
    pub captures: Option<bool>,
    pub promotion: Option<Piece>,
    /// The letter of a choice that is written like a promotion, if the text has it.
    pub suffix: Option<Piece>,
    pub choosing: Option<Choosing>,
}

/// A choice as notation gives it.
#[derive(Clone, PartialEq)]
pub(crate) struct Choosing {
    /// `None` for that of the keys, which is written without.
    pub name: Option<String>,
    /// The first of its squares, or all.
    pub squares: Vec<Square>,
}

pub(crate) struct Refusal {
    pub stage: Stage,
    pub rule: String,
    pub because: String,
    pub squares: Vec<Square>,
    pub attacks: Box<[[Square; 2]]>,
    pub condition: Box<str>,
    pub is_after_move: bool,
}

/// How far a move came before it was refused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    NoSuchMove,
    Blocked,
    Barred,
    Unlawful,
    NoChoice,
    WrongSquare,
    UnlawfulChoice,
}

pub(super) type Refused<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn of_text(because: String) -> Self {
        Fact::new(because, []).refuses(Stage::NoSuchMove, "movement")
    }
}

impl Fact {
    pub(super) fn refuses(self, stage: Stage, rule: &str) -> Refusal {
        let Self { words, squares, attacks, condition, is_after_move } = self;
        let (attacks, condition) = (attacks.into(), condition.into());
        Refusal { stage, rule: rule.into(), because: words, squares, attacks, condition, is_after_move }
    }
}

impl Position<'_> {
    /// Why an attempt is no legal move. `None` if it holds a choice that the side never has.
    pub(crate) fn refusal(&self, attempt: &Attempt) -> Option<Refusal> {
        self.with_view(|view| {
            let choice = match &attempt.choosing {
                Some(choosing) => Some(view.choice_named(choosing, attempt)?),
                None => None,
            };
            let otherwise = || Refusal::of_text("the move is legal, but is not written so".into());
            let en_passant = self.lapsed_offer(attempt).and_then(|step| {
                let refusal = self.walk(&View { en_passant: Some(step), ..*view }, attempt, choice).err();
                refusal.filter(|refusal| refusal.stage >= Stage::Barred)
            });
            Some(en_passant.or_else(|| self.walk(view, attempt, choice).err()).unwrap_or_else(otherwise))
        })
    }

    /// The double step that an attempt may mean to take. A position forgets one that cannot legally be taken.
    fn lapsed_offer(&self, attempt: &Attempt) -> Option<DoubleStep> {
        let (from, to) = attempt.squares?;
        let is_possible = self.offered_step().is_none() && self.halfmove_clock() == 0 && Some(from) != HAND;
        let is_aimed = is_possible && !self.occupied().has(to) && self.pawns_aimed_at(to).has(from);
        is_aimed.then(|| self.double_steps_over(to).next())?
    }

    fn walk(&self, view: &View<'_>, attempt: &Attempt, choice: Option<usize>) -> Refused {
        if let Some(outcome) = self.sudden_outcome() {
            let reason = self.reason_name(outcome.reason);
            return Err(Fact::new(format!("the game is over, {} by {reason}", outcome.result), [])
                .refuses(Stage::NoSuchMove, reason));
        }
        let squares = attempt.choosing.as_ref().map_or(&[][..], |choosing| &choosing.squares);
        let Some((from, to)) = attempt.squares else {
            let index = choice.unwrap_or_default();
            if !view.side(view.turn).program.choices[index].ends_turn() {
                self.meet_compulsion(None)?;
            }
            return view.make_choice(Move::instead(), index, squares);
        };
        let plain = view.candidate(attempt, from, to)?;
        if let Some(other) = view.compelling_alternative() {
            return Err(Witness::new(view, &other.label)
                .quoting("it must be played instead of moving")
                .refuses(Stage::Barred, &other.label.name));
        }
        let mv = promoted(view, plain, attempt.promotion, choice.is_some())?;
        view.be_lawful(mv, &view.play(mv), Stage::Unlawful)?;
        self.meet_compulsion(Some(mv))?;
        match choice {
            Some(index) => view.make_choice(mv, index, squares),
            None => view.lack_choice(mv),
        }
    }

    fn meet_compulsion(&self, mv: Option<Move>) -> Refused {
        if !self.must_capture() || mv.and_then(|mv| self.victim(mv)).is_some_and(|victim| victim.color != self.turn()) {
            return Ok(());
        }
        let mut victims = BitBoard::EMPTY;
        self.each_stem(Scope::All, |capture| {
            victims |= self.victim(capture).map(|victim| victim.square).into_iter().collect();
        });
        let words = format!("{} can capture on {}, and so must", color_name(self.turn()), list(victims, "or"));
        Err(Fact::new(words, victims).refuses(Stage::Unlawful, "capture.compulsory"))
    }
}

/// The move with its promotion, if that is as it must be.
fn promoted(view: &View<'_>, mv: Move, promotion: Option<Piece>, has_choice: bool) -> Refused<Move> {
    let (rules, spelling) = (&view.side(view.turn).promotion, &view.rules.spelling);
    let (name, can_promote) = (spelling.name(mv.piece()), rules.applies_to(mv));
    let kinds = Vec::from_iter(rules.choices(view.board, view.turn, mv));
    let is_forced = rules.is_forced(mv.piece(), mv.to());
    let words = match (promotion, can_promote && view.leaves_piece_to_promote(mv)) {
        (None, false) => return Ok(mv),
        (None, true) if has_choice || !is_forced => return Ok(mv),
        (Some(piece), true) if kinds.contains(&piece) => return Ok(mv.promoting(piece)),
        (_, true) if kinds.is_empty() => format!("there is nothing that the {name} may become on {}", mv.to()),
        (_, true) => {
            let results = any_of(&Vec::from_iter(kinds.iter().map(|&piece| spelling.name(piece))));
            format!(
                "{} that reaches {} {} {results}",
                any_of(&[name]),
                mv.to(),
                if is_forced { "must become" } else { "may become only" }
            )
        }
        (Some(_), false) if can_promote => format!("the move's effects leave no {name} on {} to promote", mv.to()),
        (Some(_), false)
            if rules.zone == view.rules.shape.last_rank(view.turn) && rules.kinds.iter().eq([Piece::Pawn]) =>
        {
            "only a pawn that reaches its last rank promotes".into()
        }
        (Some(_), false) => format!("the {name} does not promote by this move"),
    };
    Err(Fact::new(words, [mv.to()]).refuses(Stage::Barred, "promotion"))
}

impl View<'_> {
    /// Safety, and then the `forbid` clauses.
    pub(super) fn be_lawful(&self, mv: Move, draft: &Draft, stage: Stage) -> Refused {
        if !self.is_safe(draft) {
            return Err(self.danger(mv, draft, stage));
        }
        let Some(ban) = self.ban(mv, draft, |_| true) else { return Ok(()) };
        let Clause::Forbid { trigger, leaving } = &ban.label.written else { unreachable!("a ban is a `forbid`") };
        let (after, witness) = (self.after(draft), Witness::new(self, &ban.label));
        let before = trigger.condition.as_ref().map(|condition| witness.condition(condition, &self.names(mv)));
        let then = leaving.as_ref().map(|condition| {
            Witness::new(&after, &ban.label).condition(condition, &draft.names).afterwards("after it")
        });
        let facts = Fact::all(before.into_iter().chain(then));
        Err(witness.quoting("the move is forbidden").since(facts).about(mv).refuses(stage, &ban.label.name))
    }

    fn danger(&self, mv: Move, draft: &Draft, stage: Stage) -> Refusal {
        let (after, us) = (self.after(draft), self.turn);
        let mut acting: Option<&Label> = None;
        self.each_reaction(mv, &mut |label, has_changed| acting = acting.or(has_changed.then_some(label)));
        let acting = mv.choice().map(|index| &*self.side(us).program.choices[index].label).or(acting);
        let (own, enemy) = (after.kings(us), after.kings(!us));
        let fact = if self.side(us).is_royal && own.is_empty() {
            Fact::new(format!("{} would lose its own king", color_name(us)), self.kings(us))
        } else if self.side(us).is_royal && own.len() > 1 || self.side(!us).is_royal && enemy.len() > 1 {
            Fact::new("a side with a royal king would have several", own | enemy)
        } else {
            after.check(us).afterwards("after it")
        };
        let unaided = self.begin(us, mv.ordinary());
        match acting.filter(|_| self.is_safe(&unaided)) {
            Some(label) => {
                fact.prefixed(&format!("with the effects of `{}`, ", label.name)).refuses(stage, &label.name)
            }
            None => fact.refuses(stage, "check"),
        }
    }
}
