//! Holm's correction, which keeps the chance of any false finding among many tests at the level of one.

use super::ALPHA;

/// Which of the tests with these p-values are significant.
pub(crate) fn holm(p_values: &[f64]) -> Vec<bool> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut significant = vec![false; p_values.len()];
    for (passed, test) in order.into_iter().enumerate() {
        if p_values[test] > ALPHA / (p_values.len() - passed) as f64 {
            break;
        }
        significant[test] = true;
    }
    significant
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_finding_eases_the_level_for_the_next() {
        assert_eq!(holm(&[0.04, 0.01, 0.02]), [true, true, true]);
    }

    #[test]
    fn the_first_failure_ends_the_findings() {
        assert_eq!(holm(&[0.04, 0.005, 0.03, 0.01]), [false, true, false, true]);
    }
}
