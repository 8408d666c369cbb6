//! Between a position's memory and the plain data of a [`Setup`].

use super::clauses::MAX_STEP;
use super::layout::compile::program::Label;
use super::layout::compile::{Memory, slot};
use super::layout::{BitBoard, Color, from_grid};
use super::{Position, Setup};
use crate::spelling::{color_name, excerpt};

impl Position<'_> {
    /// The memory that `setup` gives a position which has its pieces and its turn.
    pub(super) fn recalled(&self, setup: &Setup) -> Result<Memory, String> {
        let (rules, mut memory) = (self.rules, Memory::BLANK);
        for (index, counter) in rules.set().counters.iter().enumerate() {
            let values = setup.counters.get(&counter.name).copied().unwrap_or([counter.start; _]);
            for (color, value) in Color::ALL.into_iter().zip(values) {
                if value > counter.max {
                    return Err(format!(
                        "{}'s `{}` is {value}, and its `max` is {}",
                        color_name(color),
                        counter.name,
                        counter.max
                    ));
                }
                memory.counters[slot(index, color)] = value;
            }
        }
        for (index, mark) in rules.set().marks.iter().enumerate() {
            let start = Color::ALL.map(|color| {
                from_grid(mark.start.iter().map(|&square| rules.shape.size.relative(square, color)).collect())
            });
            let squares: [BitBoard; Color::NUM] = setup.marks.get(&mark.name).copied().unwrap_or(start);
            let allowed = if mark.travels { self.occupied() } else { rules.shape.squares() };
            mark.owners()
                .iter()
                .for_each(|&color| memory.marks[slot(index, color)] = squares[color as usize] & allowed);
        }
        rules.memory.rebuild_walls(&mut memory);
        if rules.memory.start.is_some() {
            memory.unmoved =
                setup.unmoved.unwrap_or_else(|| rules.memory.as_at_start(&setup.squares)) & self.occupied();
        }
        self.recall_turn(setup, &mut memory).map(|()| memory)
    }

    fn recall_turn(&self, setup: &Setup, memory: &mut Memory) -> Result<(), String> {
        let program = &self.rules.side(setup.turn).program;
        if setup.step > MAX_STEP {
            return Err(format!("the step is {}, and a turn has at most {MAX_STEP}", setup.step));
        }
        if setup.step > 1 && !program.extra_moves.is_empty() {
            memory.step = setup.step;
            if let Some(name) = setup.again.as_ref().filter(|_| program.remembers_extra_move()) {
                memory.extra_move =
                    place_of(name, program.extra_moves.iter().map(|extra| &*extra.label), "lets the side move again")?;
            }
        }
        let last_mover = if memory.step > 1 { setup.turn } else { !setup.turn };
        if let Some(name) = setup.ended.as_ref().filter(|_| self.rules.has_ending_effects()) {
            let endings = self.rules.side(last_mover).program.ending_effects.iter().map(|(label, _)| &**label);
            memory.ended = Some(place_of(name, endings, "ends the game by an effect, for the side that moved last")?);
        }
        Ok(())
    }

    /// Fills in all that the rules remember.
    pub(super) fn recount(&self, setup: &mut Setup) {
        let (set, memory) = (self.rules.set(), &self.memory);
        for (index, counter) in set.counters.iter().enumerate() {
            setup.counters.insert(counter.name.clone(), Color::ALL.map(|color| memory.counters[slot(index, color)]));
        }
        for (index, mark) in set.marks.iter().enumerate() {
            let owner = |color| if mark.shared { Color::White } else { color };
            setup.marks.insert(mark.name.clone(), Color::ALL.map(|color| memory.marks[slot(index, owner(color))]));
        }
        let (own, last) = (&self.rules.side(self.turn()).program, &self.rules.side(self.last_mover()).program);
        setup.unmoved = self.rules.memory.start.as_ref().map(|_| memory.unmoved);
        setup.step = memory.step;
        setup.again = (memory.step > 1 && own.remembers_extra_move())
            .then(|| own.extra_moves[usize::from(memory.extra_move)].label.name.clone());
        setup.ended = memory.ended.map(|index| last.ending_effects[usize::from(index)].0.name.clone());
    }
}

fn place_of<'a>(name: &str, mut labels: impl Iterator<Item = &'a Label>, does: &str) -> Result<u8, String> {
    let place = labels.position(|label| label.name == name);
    place.map(|place| place as u8).ok_or_else(|| format!("there is no sentence `{}` that {does}", excerpt(name)))
}
