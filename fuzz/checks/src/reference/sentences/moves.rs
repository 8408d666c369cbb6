//! Steps 3 to 6: which plays are legal, and the choices that they bring.

use rulesmith_rules::general::{Piece, Square};
use rulesmith_rules::keys::{Check, Guard, PassWhen, RebirthWhen};
use rulesmith_rules::syntax::{self, Action, Clause, Condition, Set};

use super::candidates::Candidate;
use super::play::{Blast, Play};
use super::progress::Stage;
use super::sets::View;
use super::{Interpreter, Rule, Task};
use crate::reference::{Board, Choice, Motion};

/// The language's limit. A position beyond it is never compared, but its setup is still judged.
const MOST_WAYS: usize = 100_000;

/// A square for each name of a choice.
type Way<'a> = Vec<(&'a str, Square)>;

/// The `forbid` clauses that fit a move, each with its `leaving`.
type Forbids<'a> = Vec<(&'a Rule, &'a Option<Condition>)>;

impl<'a> Interpreter<'a> {
    /// The legal plays that come of the `wanted` candidates, leaving aside compulsory captures and the end of the game.
    pub(super) fn plays(self, board: &'a Board, wanted: impl Fn(&Candidate) -> bool) -> impl Iterator<Item = Play<'a>> {
        let pass = Candidate { motion: Motion::Pass, ..Candidate::instead_of_moving(board.turn) };
        let pass = wanted(&pass).then_some(pass);
        self.plays_without_pass(board, wanted).chain(pass.into_iter().filter_map(move |pass| self.pass(board, pass)))
    }

    fn pass(self, board: &'a Board, pass: Candidate) -> Option<Play<'a>> {
        let rule = &self.model.side(board.turn).pass;
        // Asking for any other move is off within a `can play`.
        let is_stalemated = || self.task == Task::Moves && self.plays_without_pass(board, |_| true).next().is_none();
        if !rule.enabled || self.in_check(board, board.turn) || rule.when == PassWhen::Stalemated && !is_stalemated() {
            return None;
        }
        let mut play = Play::begin(self.model, board, pass);
        self.run_after_clauses(&mut play);
        self.is_allowed(&play, &self.forbids(&play)).then_some(play)
    }

    fn plays_without_pass(
        self,
        board: &'a Board,
        wanted: impl Fn(&Candidate) -> bool,
    ) -> impl Iterator<Item = Play<'a>> {
        let start = Play::begin(self.model, board, Candidate::instead_of_moving(board.turn));
        let mut instead = self.ways_instead_of_moving(&start, wanted(&start.candidate));
        let candidates =
            if instead.iter().any(|(_, choice, _)| choice.must) { Vec::new() } else { self.candidates(board) };
        if !wanted(&start.candidate) {
            instead.clear();
        }

        let en_passant = candidates.iter().filter(|candidate| candidate.motion == Motion::EnPassant);
        let legal = en_passant.filter(|&&capture| !self.completions(board, capture).is_empty());
        let replaced = Vec::from_iter(legal.map(|capture| (capture.from, capture.to)));
        let stays =
            move |step: &Candidate| step.motion == Motion::EnPassant || !replaced.contains(&(step.from, step.to));
        let moves =
            candidates.into_iter().filter(stays).filter(wanted).flat_map(move |step| self.completions(board, step));

        moves.chain(instead.into_iter().filter_map(move |(rule, choice, way)| {
            let mut play = self.chosen(rule, choice, &way, &start)?;
            self.run_after_clauses(&mut play);
            self.is_allowed(&play, &self.forbids(&play)).then(|| self.note(rule, Stage::Fired, 0)).map(|()| play)
        }))
    }

    /// Unless they `are_wanted`, only those of a `must`.
    fn ways_instead_of_moving(
        self,
        start: &Play<'_>,
        are_wanted: bool,
    ) -> Vec<(&'a Rule, &'a syntax::Choice, Way<'a>)> {
        let mut found = Vec::new();
        for rule in self.rules(start.candidate.color) {
            if let Clause::Instead { condition, choice } = &rule.clause
                && (are_wanted || choice.must)
                && self.view(rule, start.before, start.candidate.names()).meets(Stage::If, condition)
            {
                let ways = ways(&self.view_during(rule, start, &[]), &choice.names, Vec::new());
                found.extend(ways.into_iter().map(|way| (rule, choice, way)));
            }
        }
        found
    }

    /// The legal plays that one candidate gives, with each promotion and each choice.
    fn completions(self, board: &'a Board, candidate: Candidate) -> Vec<Play<'a>> {
        let play = self.play(board, candidate, Blast::Explodes);
        if !candidate.may_promote(self.model) || !self.play(board, candidate, Blast::LeftOut).awaits_promotion() {
            return self.with_choices(play);
        }
        let promoted =
            |piece: Piece| self.play(board, Candidate { promotion: Some(piece), ..candidate }, Blast::Explodes);
        let (model, Candidate { color, piece, to, .. }) = (self.model, candidate);
        let results = model.promotions(color, piece, to).into_iter();
        let promotions = results.filter(|&result| model.is_below_limit(board, color, result)).map(promoted);
        let mut plays = Vec::from_iter(promotions.flat_map(|play| self.with_choices(play)));
        if model.may_decline(color, piece, to) {
            plays.extend(self.with_choices(play));
        } else if play.awaits_promotion() {
            let unpromoted = self.with_choices(Play { forgoes_promotion: true, ..play });
            plays.extend(unpromoted.into_iter().filter(|play| !play.awaits_promotion()));
        }
        plays
    }

    fn with_choices(self, plain: Play<'a>) -> Vec<Play<'a>> {
        let forbids = self.forbids(&plain);
        if !self.is_allowed(&plain, &forbids) {
            return Vec::new();
        }
        let (mut plays, mut must_choose) = (self.rebirths(&plain), false);
        plays.extend(self.gatings(&plain));
        plays.retain(|play| self.is_allowed(play, &forbids));
        for rule in self.rules(plain.candidate.color) {
            if let Clause::After { trigger, proviso, action: Action::Choice(choice) } = &rule.clause
                && self.is_triggered(rule, trigger, &plain)
                && let view = self.view_during(rule, &plain, &[])
                && view.meets(Stage::Where, proviso)
            {
                let ways = ways(&view, &choice.names, Vec::new());
                must_choose |= choice.must && !ways.is_empty();
                view.notes(Stage::Fired, choice.must && !ways.is_empty());
                let chosen = ways.iter().filter_map(|way| self.chosen(rule, choice, way, &plain));
                let allowed = chosen.filter(|play| self.is_allowed(play, &forbids));
                plays.extend(allowed.inspect(|_| self.note(rule, Stage::Fired, 0)));
            }
        }
        plays.extend((!must_choose).then_some(plain));
        plays
    }

    /// The play after one way of choosing, if that passes its `leaving`.
    fn chosen(self, rule: &Rule, choice: &syntax::Choice, way: &Way<'_>, plain: &Play<'a>) -> Option<Play<'a>> {
        let squares = way.iter().map(|&(_, square)| square).collect();
        let mut play =
            Play { choice: Some(Choice { sentence: rule.sentence, kind: rule.kind, squares }), ..plain.clone() };
        self.run(rule, &choice.effects, way, &mut play);
        self.view_during(rule, &play, way).meets(Stage::Leaving, &choice.leaving).then_some(play)
    }

    /// The plays that add the rebirth of the keys, held to its first four conditions.
    fn rebirths(self, plain: &Play<'a>) -> Vec<Play<'a>> {
        let color = plain.candidate.color;
        let rule = &self.model.side(color).rebirth;
        if !rule.enabled || rule.when == RebirthWhen::Missing && plain.board.has(color, rule.result.into()) {
            return Vec::new();
        }
        let is_attacked =
            |board: &Board, base| board.pieces(!color).any(|(from, _)| self.attacks(board, from).has(base));
        let mut plays = Vec::new();
        for formation in self.model.formations(&plain.board, color) {
            let mut play = Play { rebirth: Some(formation), ..plain.clone() };
            play.change(formation.base, (color, rule.result.into()));
            let members = std::iter::once(formation.middle).chain(formation.tip).zip(&rule.pieces[1..]);
            play.remove(members.filter(|(_, piece)| !rule.keep.contains(piece)).map(|(square, _)| square).collect());
            let is_refused = self.in_check(plain.before, color)
                || rule.guard == Guard::Before && is_attacked(&plain.board, formation.base)
                || rule.guard == Guard::After && is_attacked(&play.board, formation.base)
                || rule.check == Check::Either && self.in_check(&plain.board, !color)
                || rule.check != Check::Never && self.in_check(&play.board, !color);
            plays.extend((!is_refused).then_some(play));
        }
        plays
    }

    fn forbids(self, play: &Play<'_>) -> Forbids<'a> {
        let fitting = |rule: &'a Rule| match &rule.clause {
            Clause::Forbid { trigger, leaving } if self.is_triggered(rule, trigger, play) => Some((rule, leaving)),
            _ => None,
        };
        self.rules(play.candidate.color).filter_map(fitting).collect()
    }

    /// Whether a king could move onto its goal and be safe there, whatever else forbids that.
    pub fn has_safe_step_to_goal(self, board: &'a Board) -> bool {
        let is_such = |step: Candidate| {
            let play = self.play(board, step, Blast::Explodes);
            play.board.at(step.to) == Some((step.color, self.model.king(step.color))) && self.is_safe(&play)
        };
        let kings = self
            .candidates(board)
            .into_iter()
            .filter(|step| (step.piece, step.motion) == (self.model.king(step.color), Motion::Plain));
        kings.filter(|step| self.model.goals(step.color).any(|goal| goal == step.to)).any(is_such)
    }

    /// Step 3.
    fn is_safe(self, play: &Play<'_>) -> bool {
        let (color, board) = (play.candidate.color, &play.board);
        let royal_kings =
            |color| self.model.is_royal(color).then(|| board.squares_of(color, self.model.king(color)).count());
        match (royal_kings(color), royal_kings(!color)) {
            (Some(0 | 2..), _) | (_, Some(2..)) => false,
            (_, Some(0)) => true,
            _ => !self.in_check(board, color),
        }
    }

    /// Steps 3 and 4.
    fn is_allowed(self, play: &Play<'_>, forbids: &Forbids<'_>) -> bool {
        let (color, board) = (play.candidate.color, &play.board);
        let forbidding = forbids.iter().filter(|(rule, leaving)| {
            let view = self.view_during(rule, play, &[]);
            view.notes(Stage::Fired, view.meets(Stage::Leaving, leaving))
        });
        self.is_safe(play)
            && forbidding.count() == 0
            && !self.is_barred_drop(play)
            && (self.model.side(color).check.allowed || !self.in_check(board, !color))
    }
}

/// Every way to go on from the squares that have been `chosen`.
fn ways<'a>(view: &View<'_>, names: &'a [(String, Set)], chosen: Way<'a>) -> Vec<Way<'a>> {
    let Some((name, set)) = names.get(chosen.len()) else { return vec![chosen] };
    let squares = View { chosen: &chosen, ..*view }.set(set);
    if !squares.is_empty() {
        view.interpreter.note(view.rule, Stage::Choose, chosen.len());
    }
    let ways = squares.into_iter().flat_map(|square| ways(view, names, [&chosen[..], &[(name, square)]].concat()));
    ways.take(MOST_WAYS).collect()
}
