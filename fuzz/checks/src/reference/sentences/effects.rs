//! What each effect does.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Square};
use rulesmith_rules::syntax::{Counter, Effect, Mark};

use super::play::Play;
use super::sets::{View, single};
use super::{Interpreter, Rule};

impl Interpreter<'_> {
    pub(super) fn run(self, rule: &Rule, effects: &[Effect], chosen: &[(&str, Square)], play: &mut Play<'_>) {
        for effect in effects {
            // The effect reads a copy, so its sets cannot see what it has begun to do.
            let earlier = Play { choice: None, changed_by: Vec::new(), board: play.board.clone(), ..*play };
            play.act(&self.view_during(rule, &earlier, chosen), effect);
        }
    }
}

impl Play<'_> {
    fn act(&mut self, view: &View<'_>, effect: &Effect) {
        let (board, walls) = (view.board, self.model.walls(view.board));
        let pieces = |set| view.set(set).into_iter().filter_map(|square| Some((square, board.at(square)?)));
        let empty = |set| view.set(set) - board.occupied() - walls;
        match effect {
            Effect::Remove(set) => self.remove(view.set(set)),
            Effect::Turn(set, kind) => {
                pieces(set).for_each(|(at, (color, _))| self.change(at, (color, view.kind(*kind))));
            }
            Effect::Convert(set) => pieces(set).for_each(|(at, (color, piece))| self.change(at, (!color, piece))),
            Effect::Put(side, kind, set) => {
                empty(set).into_iter().for_each(|at| self.change(at, (view.color(*side), view.kind(*kind))));
            }
            Effect::Move(from, to) => {
                if let Some(route) = single(view.set(from) & board.occupied()).zip(single(empty(to))) {
                    self.relocate(&[route]);
                }
            }
            Effect::Swap(first, second) => {
                if let Some((first, second)) = single(view.set(first)).zip(single(view.set(second)))
                    && first != second
                    && !walls.has(first)
                    && !walls.has(second)
                {
                    self.relocate(&[(first, second), (second, first)]);
                }
            }
            Effect::Drop(kind, set) => {
                let (color, piece) = (view.rule.side, view.kind(*kind));
                if let Some(square) = single(empty(set)).filter(|_| board.held(color, piece) > 0) {
                    self.drop_from_hand(color, piece, square);
                }
            }
            Effect::PutInHand(side, kind) => {
                self.board.change_hand(view.color(*side), self.model.without_plus(view.kind(*kind)), 1);
            }
            Effect::RemoveFromHand(side, kind) => self.board.change_hand(view.color(*side), view.kind(*kind), -1),
            Effect::Nothing => {}
            Effect::Mark(set, mark) => self.edit_mark(view, mark, |marked| marked | view.set(set)),
            Effect::Unmark(set, mark) => self.edit_mark(view, mark, |marked| marked - view.set(set)),
            Effect::Clear(mark) => self.edit_mark(view, mark, |_| BitBoard::EMPTY),
            Effect::Add(number, counter) => self.edit_counter(view, counter, |value| value + view.number(number)),
            Effect::Subtract(number, counter) => self.edit_counter(view, counter, |value| value - view.number(number)),
            Effect::Assign(counter, number) => self.edit_counter(view, counter, |_| view.number(number)),
            Effect::MoveAgain => self.again = self.again.into_iter().chain([view.rule.sentence]).min(),
            Effect::End(_) => self.board.ended = self.board.ended.or(Some(view.rule.sentence)),
        }
    }

    fn edit_mark(&mut self, view: &View<'_>, mark: &Mark, edit: impl Fn(BitBoard) -> BitBoard) {
        let (index, owner) = (self.model.mark_index(&mark.name), view.color(mark.side));
        let declared = &self.model.set.marks[index];
        let allowed = if declared.travels { self.board.occupied() } else { self.model.squares };
        let marked = edit(self.board.marks[index][owner as usize]) & allowed;
        for color in Color::ALL.into_iter().filter(|&color| color == owner || declared.shared) {
            self.board.marks[index][color as usize] = marked;
        }
    }

    fn edit_counter(&mut self, view: &View<'_>, counter: &Counter, edit: impl Fn(i64) -> i64) {
        let index = self.model.counter_index(&counter.name);
        let value = &mut self.board.counters[index][view.color(counter.side) as usize];
        *value = edit((*value).into()).clamp(0, self.model.set.counters[index].max.into()) as u8;
    }
}
