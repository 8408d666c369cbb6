//! Visiting each position of a component once, to find the finished games and to note all moves.

use rayon::prelude::*;

use super::component::{Cell, Component, Member};
use super::cost::{EDGE_BYTES, MAX_CLASSES};
use super::visitor::{Findings, Open, Visitor};
use super::{Effort, Tables};
use crate::class::Class;
use crate::facts::Facts;
use crate::refusal::Refusal;
use crate::value::Value;

/// The cells that one thread takes at a time, and those between two reports.
const CHUNK: usize = 512;
const BATCH: usize = 128 * CHUNK;

/// Gives the classes that moves lead to and that are neither solved nor members, each with the place in the plan of one
/// that leads there. If there are any, the notes are of no use.
pub fn visit_all(
    facts: &Facts<'_>,
    tables: &Tables,
    component: &mut Component<'_>,
    effort: &mut Effort<'_>,
) -> Result<Vec<(usize, Class)>, Refusal> {
    let Component { plan, members, edges, .. } = component;
    let bytes = tables.bytes() + members.iter().map(bytes_of_cells).sum::<u64>();
    let open: Open<'_> =
        members.iter().map(|member| (&member.planned.class, (member.first, &*member.planned.index))).collect();
    let likely_edges: u64 = members.iter().map(|member| likely_edges(&open, member)).sum();
    effort.afford_bytes(bytes + likely_edges * EDGE_BYTES, || plan.causes())?;
    if members.iter().map(|member| member.planned.index.cells()).sum::<usize>() > u32::MAX as usize {
        return Err(Refusal::TooLarge(format!("it has more positions than can be numbered{}", plan.causes())));
    }

    let (mut missing, mut endless) = (Vec::new(), None);
    for Member { place, planned, shifts, cells, masks, .. } in members {
        let (count, width) = (planned.index.cells(), shifts.bytes());
        cells.resize_with(count, Cell::default);
        *masks = vec![0; count * width];
        let visitor = Visitor::new(facts, tables, &open, planned, shifts);
        for (batch, (cells, masks)) in cells.chunks_mut(BATCH).zip(masks.chunks_mut(BATCH * width)).enumerate() {
            let chunks = cells.par_chunks_mut(CHUNK).zip(masks.par_chunks_mut(CHUNK * width)).enumerate();
            let visit = |(chunk, (cells, masks))| visitor.visit(batch * BATCH + chunk * CHUNK, cells, masks);
            // The findings are taken in order, so that not even a refusal depends on the threads.
            for findings in chunks.map(visit).collect::<Vec<_>>() {
                let findings: Findings = findings?;
                edges.extend(findings.edges);
                for found in findings.missing.into_iter().map(|class| (*place, class)) {
                    if missing.len() <= MAX_CLASSES && !missing.contains(&found) {
                        missing.push(found);
                    }
                }
                if findings.endless.is_some_and(|value| *endless.get_or_insert(value) != value) {
                    let cause =
                        "who wins a drawn game can change back and forth, so it depends on when the game is drawn";
                    return Err(Refusal::NotEnumerable(cause.into()));
                }
            }
            effort.afford_bytes(bytes + edges.len() as u64 * EDGE_BYTES, || plan.causes())?;
            effort.report(cells.len())?;
        }
    }
    component.endless = endless.unwrap_or(Value::DRAW);
    Ok(missing)
}

fn bytes_of_cells(member: &Member<'_>) -> u64 {
    (member.planned.index.cells() * (size_of::<Cell>() + member.shifts.bytes())) as u64
}

fn likely_edges(open: &Open<'_>, member: &Member<'_>) -> u64 {
    let survey = member.planned.survey();
    let lack_bits = member.usual.is_none() && open.contains_key(&survey.usual);
    survey.other_moves(|class| open.contains_key(class)) + if lack_bits { survey.usual_moves } else { 0 }
}
