//! Allowing for chance when many groups are ranked: the best of 960 scores is mostly the luckiest.

use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::{ALPHA, Moments};

/// Each group's mean, pulled toward the overall mean by the share of its distance that chance explains (empirical
/// Bayes, with the variances of a one-way analysis). `None` if the groups differ by no more than chance.
///
/// `repeats` observations count as one.
pub(crate) fn shrink(groups: &[Moments], repeats: f64) -> Option<Vec<f64>> {
    let all: Moments = groups.iter().copied().sum();
    let size = |group: &Moments| group.count as f64 / repeats;
    let weighted = |term: &dyn Fn(&Moments) -> f64| groups.iter().map(|group| size(group) * term(group)).sum::<f64>();
    let (between, within) = (groups.len() as f64 - 1.0, size(&all) - groups.len() as f64);
    let chance = FisherSnedecor::new(between, within).ok()?;

    // One more observation, as variable as any, keeps a few groups of equal results from looking free of noise.
    let noise = (weighted(&|group| group.variance()) + all.variance()) / within;
    let apparent = weighted(&|group| (group.mean() - all.mean()).powi(2)) / between;
    if apparent <= noise || chance.sf(apparent / noise) > ALPHA {
        return None;
    }
    let typical_size = (size(&all) - weighted(&size) / size(&all)) / between;
    let real = (apparent - noise) / typical_size;
    let trust = |group| real / (real + noise / size(group));
    Some(groups.iter().map(|group| all.mean() + trust(group) * (group.mean() - all.mean())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(groups: &[[u64; 2]], repeats: f64) -> Option<Vec<f64>> {
        shrink(&groups.iter().map(|counts| Moments::from_counts(counts)).collect::<Vec<_>>(), repeats)
    }

    #[test]
    fn differences_within_chance_give_no_ranking() {
        assert_eq!(shrunk(&[[3, 7], [5, 5], [7, 3]], 1.0), None);
        assert_eq!(shrunk(&[[0, 1], [1, 0]], 1.0), None);
        assert_eq!(shrunk(&[[0, 2], [2, 0]], 1.0), None);
        assert_eq!(shrunk(&[[0, 9], [0, 9]], 1.0), None);
    }

    #[test]
    fn repeats_do_not_make_a_difference_real() {
        assert_eq!(shrunk(&[[300, 700], [500, 500], [700, 300]], 100.0), None);
    }

    #[test]
    fn many_games_outweigh_a_lucky_few() {
        let scores = shrunk(&[[300, 700], [500, 500], [700, 300], [0, 2]], 1.0).unwrap();
        assert!((scores[0] - 0.7).abs() < 0.005 && scores[3] < scores[0], "{scores:?}");
    }
}
