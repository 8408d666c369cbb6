//! The `name=value` fields at the end of a FEN: `clock=3/0 duck=e4 step=2 unmoved=e1,h1 visited=e1,e2/-`.

use std::collections::BTreeMap;

use super::layout::compile::Rules;
use super::layout::play::{Position, Setup};
use super::layout::{BitBoard, Color};
use crate::spec::Mark;
use crate::spelling::{excerpt, suggest};

const BUILT_IN: [&str; 4] = ["again", "ended", "step", "unmoved"];

/// Each field after a space, sorted by name.
pub(super) fn write(position: &Position<'_>) -> String {
    let set = position.rules().set();
    if !position.rules().has_sentences
        && position.rules().memory.start.is_none()
        && set.counters.is_empty()
        && set.marks.is_empty()
    {
        return String::new();
    }
    let Setup { counters, marks, unmoved, step, again, ended, .. } = position.setup();
    let mut fields = BTreeMap::new();
    fields.extend(counters.iter().map(|(name, [white, black])| (name.as_str(), format!("{white}/{black}"))));
    // A `*` cannot show a wall that a piece stands on.
    let is_on_board =
        |mark: &&Mark| set.written_wall() == Some(mark) && marks[&mark.name][0].is_disjoint(position.occupied());
    for mark in set.marks.iter().filter(|mark| !is_on_board(mark)) {
        let sets = mark.owners().iter().map(|&color| write_squares(marks[&mark.name][color as usize]));
        fields.insert(&mark.name, Vec::from_iter(sets).join("/"));
    }
    let others = [again, ended, (step > 1).then(|| step.to_string()), unmoved.map(write_squares)];
    fields.extend(BUILT_IN.into_iter().zip(others).filter_map(|(name, value)| Some((name, value?))));
    fields.iter().fold(String::new(), |all, (name, value)| format!("{all} {name}={value}"))
}

fn write_squares(squares: BitBoard) -> String {
    if squares.is_empty() {
        "-".into()
    } else {
        Vec::from_iter(squares.iter().map(|square| square.to_string())).join(",")
    }
}

/// Takes them off the end of a FEN's `fields`, and gives a setup that has nothing else.
pub(super) fn take(rules: &Rules, fields: &mut Vec<&str>) -> Result<Setup, String> {
    let (mut setup, mut seen) = (Setup::default(), Vec::new());
    while let Some(field) = fields.pop_if(|last| last.find('=') > Some(0)).map(str::to_lowercase) {
        let (name, value) = field.split_once('=').unwrap_or_default();
        if seen.iter().any(|other| other == name) {
            return Err(format!("the field `{}` is given twice", excerpt(name)));
        }
        read(rules, &mut setup, name, value).map_err(|wanted| format!("the field `{}` {wanted}", excerpt(&field)))?;
        seen.push(name.to_owned());
    }
    Ok(setup)
}

/// An error says what is wanted.
fn read(rules: &Rules, setup: &mut Setup, name: &str, value: &str) -> Result<(), String> {
    const SQUARES: &str = "needs squares joined by `,`, or `-` for none";
    let set = rules.set();
    if set.counters.iter().any(|counter| counter.name == name) {
        let values = both(value, |text| text.parse().ok()).ok_or("needs White's and Black's number, as in `3/0`")?;
        setup.counters.insert(name.into(), values);
    } else if let Some(mark) = set.marks.iter().find(|mark| mark.name == name) {
        let squares = match mark.shared {
            true => read_squares(value).map(|shared| [shared; Color::NUM]).ok_or(SQUARES),
            false => both(value, read_squares).ok_or("needs White's and Black's squares, as in `e1,e2/-`"),
        };
        setup.marks.insert(name.into(), squares?);
    } else {
        match name {
            "again" => setup.again = Some(value.into()),
            "ended" => setup.ended = Some(value.into()),
            "step" => setup.step = value.parse().map_err(|_| "needs a number from 1 to 99")?,
            "unmoved" => setup.unmoved = Some(read_squares(value).ok_or(SQUARES)?),
            _ => {
                let declared =
                    set.counters.iter().map(|counter| &*counter.name).chain(set.marks.iter().map(|mark| &*mark.name));
                return Err(format!(
                    "is none that these rules have; {}",
                    suggest(name, &Vec::from_iter(declared.chain(BUILT_IN)))
                ));
            }
        }
    }
    Ok(())
}

fn both<T>(value: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; Color::NUM]> {
    let (white, black) = value.split_once('/')?;
    Some([read(white)?, read(black)?])
}

fn read_squares(text: &str) -> Option<BitBoard> {
    if text == "-" { Some(BitBoard::EMPTY) } else { text.split(',').map(|square| square.parse().ok()).collect() }
}
