//! Shortening the slides and rides of a string in Betza's notation.

/// `moves` with no line longer than `most` steps. `None` if none was.
pub fn shortened(moves: &str, most: u32) -> Option<String> {
    let (mut short, mut rest) = (String::new(), moves);
    while let Some(place) = rest.find(|letter: char| letter.is_ascii_uppercase()) {
        let (head, letter) = (&rest[..=place], &rest[place..=place]);
        let after_letters = rest[head.len()..].strip_prefix(letter);
        let rides = after_letters.is_some() || "RBQ".contains(letter);
        let after_letters = after_letters.unwrap_or(&rest[head.len()..]);
        let after = after_letters.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let is_longer = match after_letters[..after_letters.len() - after.len()].parse::<u32>() {
            Ok(range) => range == 0 || range > most,
            Err(_) => rides,
        };
        short += &if is_longer { format!("{head}{most}") } else { rest[..rest.len() - after.len()].into() };
        rest = after;
    }
    (!short.is_empty() && short != moves).then_some(short)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_that_are_longer_are_cut() {
        for (moves, expected) in
            [("R", "R3"), ("BN", "B3N"), ("mRcpR", "mR3cpR3"), ("NNfR2B5", "N3fR2B3"), ("N0", "N3")]
        {
            assert_eq!(shortened(moves, 3).as_deref(), Some(expected));
        }
        for moves in ["N", "R3", "WFfN2", "none", ""] {
            assert_eq!(shortened(moves, 3), None, "{moves}");
        }
    }
}
