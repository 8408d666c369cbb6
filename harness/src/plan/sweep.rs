//! `--vary KEY=V,V…`: lists and ranges of values, and their combinations.

use anyhow::Result;

use crate::exit::refuse;

const MAX_POINTS: usize = 1000;

/// Each combination of the values in `sweeps`, as keys with their values.
pub fn points(sweeps: &[String]) -> Result<Vec<Vec<(String, String)>>> {
    let mut points = vec![Vec::<(String, String)>::new()];
    for sweep in sweeps {
        let Some((key, list)) = sweep.split_once('=').map(|(key, list)| (key.trim(), list)) else {
            refuse!("--vary {sweep:?} is not KEY=V,V…, such as castling.from_move=1,6,11 or castling.from_move=1..9");
        };
        if points[0].iter().any(|(varied, _)| varied == key) {
            refuse!("--vary names the key `{key}` twice");
        }
        let mut values = Vec::new();
        for item in split_list(list) {
            values.extend(spell_out(item)?);
            if points.len() * values.len() > MAX_POINTS {
                refuse!("--vary may make at most {MAX_POINTS} rule sets");
            }
        }
        let extended = |point: &[_], value: &str| [point, &[(key.into(), value.into())]].concat();
        points = points.iter().flat_map(|point| values.iter().map(|value| extended(point, value))).collect();
    }
    Ok(points)
}

/// Splits at the commas outside brackets and quotes.
fn split_list(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0, None);
    let separates = |c: char| {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, _) => {}
        }
        c == ',' && depth == 0 && quote.is_none()
    };
    text.split(separates).map(str::trim).collect()
}

/// The values of a range such as `1..5`, `10..50:10` or `R2..R5`, up to one too many. Anything else is one value.
fn spell_out(item: &str) -> Result<Vec<String>> {
    let is_plain = item.chars().all(|c| c.is_ascii_alphanumeric() || " .:-".contains(c));
    let ends_in_digit = |(first, _): &(&str, &str)| first.trim_end().ends_with(|c: char| c.is_ascii_digit());
    let Some((first, rest)) = item.split_once("..").filter(ends_in_digit).filter(|_| is_plain) else {
        return Ok(vec![item.into()]);
    };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let letters = first.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    let number = |text: &str| text.trim().strip_prefix(letters).unwrap_or(text.trim()).parse::<u32>().ok();
    match (number(first), number(last), step.trim().parse::<usize>()) {
        (Some(first), Some(last), Ok(step @ 1..)) if first <= last && !letters.ends_with(['-', '.']) => {
            Ok((first..=last).step_by(step).take(MAX_POINTS + 1).map(|number| format!("{letters}{number}")).collect())
        }
        _ => refuse!("--vary cannot count through {item:?}; a range goes upward, as in 1..5, 10..50:10 or R2..R5"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(list: &str) -> Result<String> {
        let points = points(&[format!("key={list}")])?;
        Ok(Vec::from_iter(points.iter().map(|point| point[0].1.as_str())).join(" "))
    }

    #[test]
    fn a_range_holds_both_its_ends_and_may_stand_in_a_list() {
        for (list, expected) in [
            ("1..3", "1 2 3"),
            ("10..35:10, 7 .. 7,off", "10 20 30 7 off"),
            ("NR2..NR4,B1..2", "NR2 NR3 NR4 B1 B2"),
            ("'1..3',[2,3],../a1..b.toml", "'1..3' [2,3] ../a1..b.toml"),
        ] {
            assert_eq!(values(list).unwrap(), expected);
        }
    }

    #[test]
    fn a_range_that_cannot_be_counted_through_is_refused() {
        for list in ["5..1", "1..", "1..5:0", "R1..B3", "-1..3", "0.5..2", "1..2..3", "1..99999999999"] {
            assert!(values(list).unwrap_err().to_string().contains("a range goes upward"), "{list}");
        }
        assert!(values("1..4000000000").unwrap_err().to_string().contains("at most 1000"));
    }
}
