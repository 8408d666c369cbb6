//! The fields that some rules add to a FEN: the checks left, `3+2`, and who holds the draws, `=b`.

use super::layout::Color;
use super::layout::compile::Rules;
use super::layout::play::Position;
use crate::spelling::{color_name, excerpt};

/// The fields that every FEN has before these.
const FIRST: usize = 4;

/// Both fields, each after a space, or empty if it is not written.
pub(super) fn write(position: &Position<'_>) -> (String, String) {
    let side = |left: Option<u32>| left.map_or("-".into(), |left| left.to_string());
    let checks = match Color::ALL.map(|color| position.checks_left(color)) {
        [None, None] => String::new(),
        [white, black] => format!(" {}+{}", side(white), side(black)),
    };
    (checks, position.draw_holder().map(|color| format!(" ={color}")).unwrap_or_default())
}

/// Takes them out of a FEN's `fields`. Gives the checks that each side has given, and the holder.
pub(super) fn take(rules: &Rules, fields: &mut Vec<&str>) -> Result<([u8; Color::NUM], Option<Color>), String> {
    let mut pop =
        |is_meant: fn(&str) -> bool| (fields.len() > FIRST).then(|| fields.pop_if(|last| is_meant(last))).flatten();
    let holder = pop(|field| field.starts_with('=')).map(|field| {
        field[1..]
            .to_lowercase()
            .parse()
            .map_err(|_| format!("who holds the draws is `=w` or `=b`, not `{}`", excerpt(field)))
    });
    let given = pop(|field| field.starts_with('+') && field[1..].contains('+'));
    let checks = match (given, fields.get(FIRST).is_some_and(|field| field.rfind('+') > Some(0))) {
        (Some(field), _) => pair(&field[1..])?.map(Option::unwrap_or_default),
        (None, true) => {
            let [white, black] = pair(fields.remove(FIRST))?;
            [given_if_left(rules, Color::White, white)?, given_if_left(rules, Color::Black, black)?]
        }
        (None, false) => [0; Color::NUM],
    };
    Ok((checks, holder.transpose()?))
}

/// Two numbers joined by `+`, either of which may be `-`.
fn pair(field: &str) -> Result<[Option<u8>; Color::NUM], String> {
    let number = |text: &str| if text == "-" { Some(None) } else { text.parse().ok().map(Some) };
    let numbers = field.split_once('+').and_then(|(white, black)| Some([number(white)?, number(black)?]));
    numbers.ok_or_else(|| format!("checks are counted as in `3+2`, not `{}`", excerpt(field)))
}

fn given_if_left(rules: &Rules, color: Color, left: Option<u8>) -> Result<u8, String> {
    let (Some(to_win), Some(left)) = (rules.set().side(color).check.to_win, left) else { return Ok(0) };
    (to_win as u8)
        .checked_sub(left)
        .ok_or_else(|| format!("{} has {left} checks left, but {to_win} win", color_name(color)))
}
