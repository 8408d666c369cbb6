//! From the finished games back through the noted moves, the surest values first.
//!
//! A position is settled at the level of its best move so far, if all its moves have a value, or if that move is better
//! than endless play. Later levels cannot bring a better one. Its value then goes to each move that leads to it.

use rayon::prelude::*;
use rulesmith_rules::Color;

use super::Effort;
use super::component::{Cell, Component, Member};
use crate::refusal::Refusal;
use crate::value::Value;

const CHUNK: usize = 8192;

pub fn settle_all(component: &mut Component<'_>, effort: &mut Effort<'_>) -> Result<(), Refusal> {
    component.edges.par_sort_unstable();
    let cells = component.members.iter().flat_map(|member| &member.cells);
    let (mut plies, mut last) = (0, cells.filter_map(|cell| cell.get().best().plies()).max());
    while Some(plies) <= last {
        if plies >= Value::MAX_PLIES {
            return Err(Refusal::TooLarge(format!("a win in it takes more than {plies} plies")));
        }
        if settle_level(component, Value::win_in(Color::White, plies)) {
            last = last.max(Some(plies + 1));
        }
        plies += 1;
        effort.report(0)?;
    }
    // Where endless play is a draw, the draws need not be followed: they are what is left.
    let draws = (component.endless != Value::DRAW).then_some(Value::DRAW);
    for level in [Value::endless_win(Color::White)].into_iter().chain(draws) {
        while settle_level(component, level) {
            effort.report(0)?;
        }
    }
    Ok(())
}

/// Settles what it can at the value `level`, and at that of the other colour. Gives whether there was anything.
fn settle_level(component: &Component<'_>, level: Value) -> bool {
    let mut has_settled = false;
    for (place, member) in component.members.iter().enumerate() {
        let sources = Vec::from_iter(component.members.iter().filter(|source| source.usual == Some(place)));
        let (mover, chunks) = (member.mover(), member.cells.par_chunks(CHUNK).enumerate());
        let settle_chunk = |(chunk, cells): (usize, &[Cell])| {
            let mut has_settled = false;
            for (number, cell) in (chunk * CHUNK..).zip(cells) {
                let known = cell.get();
                if known.is_at(level)
                    && (known.open_moves() == 0 || known.best().merit(mover) > component.endless.merit(mover))
                {
                    cell.settle();
                    let value = known.best().one_move_earlier();
                    follow_shifts(member, &sources, number, value);
                    follow_edges(component, (member.first + number) as u32, value);
                    has_settled = true;
                }
            }
            has_settled
        };
        has_settled |= chunks.map(settle_chunk).reduce(|| false, |left, right| left || right);
    }
    has_settled
}

fn follow_shifts(member: &Member<'_>, sources: &[&Member<'_>], cell: usize, value: Value) {
    let index = &member.planned.index;
    let squares = index.squares(cell);
    for source in sources {
        let (width, mover) = (source.shifts.bytes(), source.mover());
        source.shifts.each_origin(index, cell, &squares, |origin, bit| {
            let cell = &source.cells[origin];
            if !cell.get().is_settled() && source.masks[origin * width + usize::from(bit / 8)] >> (bit % 8) & 1 == 1 {
                cell.close_move(value, mover);
            }
        });
    }
}

fn follow_edges(Component { members, edges, .. }: &Component<'_>, number: u32, value: Value) {
    let incoming = &edges[edges.partition_point(|&(target, _)| target < number)..];
    for &(_, origin) in incoming.iter().take_while(|&&(target, _)| target == number) {
        let source = &members[members.partition_point(|member| member.first <= origin as usize) - 1];
        source.cells[origin as usize - source.first].close_move(value, source.mover());
    }
}
