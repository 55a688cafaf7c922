//! Summaries of samples.

/// The mean of a sample, and how far its values spread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub count: usize,
    pub mean: f64,
    /// With Bessel's correction, and 0 for one value.
    pub deviation: f64,
}

impl Sample {
    /// Nothing for no values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let count = values.len();
        let mean = values.iter().sum::<f64>() / count as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        (count > 0).then(|| Self { count, mean, deviation: (squares / (count.max(2) - 1) as f64).sqrt() })
    }

    /// Half the width of the 95% confidence interval of the mean, by Student's t. It needs two values.
    pub fn margin(self) -> Option<f64> {
        (self.count > 1).then(|| student_t(self.count - 1) * self.deviation / (self.count as f64).sqrt())
    }
}

/// How much more `other` is than `first`, and half the width of the 95% interval of that by Welch's t.
pub(crate) fn unpaired_difference(first: Sample, other: Sample) -> (f64, Option<f64>) {
    let [a, b] = [first, other].map(|it| it.deviation * it.deviation / it.count as f64);
    let margin = || {
        let freedom =
            (a + b) * (a + b) / (a * a / (first.count - 1) as f64 + b * b / (other.count - 1) as f64);
        student_t((freedom as usize).max(1)) * (a + b).sqrt()
    };
    (other.mean - first.mean, (first.count.min(other.count) > 1).then(margin))
}

/// The Kaplan-Meier share that is left after each time at which some died. Each life is its end, and whether that
/// was a death.
pub(crate) fn survival(mut lives: Vec<(u64, bool)>) -> Vec<(u64, f64)> {
    lives.sort_unstable();
    let (mut at_risk, mut share, mut curve) = (lives.len(), 1.0, Vec::new());
    for ended in lives.chunk_by(|a, b| a.0 == b.0) {
        let died = ended.iter().filter(|life| life.1).count();
        share *= 1.0 - died as f64 / at_risk as f64;
        curve.extend((died > 0).then_some((ended[0].0, share)));
        at_risk -= ended.len();
    }
    curve
}

/// The 97.5th percentile of Student's t, to within 0.002. It is plain arithmetic, so that a report is
/// the same on every platform.
fn student_t(freedom: usize) -> f64 {
    const FEW: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    // The first terms of its expansion about the normal percentile.
    let inverse = 1.0 / freedom as f64;
    FEW.get(freedom - 1)
        .copied()
        .unwrap_or(1.959_964 + inverse * (2.372_272 + inverse * (2.822_499 + inverse * 2.555_850)))
}

/// The Shannon entropy of groups of these sizes, in nats.
pub(crate) fn shannon(sizes: impl Iterator<Item = u64> + Clone) -> f64 {
    let total = sizes.clone().sum::<u64>() as f64;
    sizes.map(|size| size as f64 / total).fold(0.0, |sum, share| sum - share * libm::log(share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_students_t_times_the_standard_error() {
        let sample = Sample::of(&[2.0, 4.0, 6.0]).unwrap();
        assert_eq!((sample.mean, sample.deviation), (4.0, 2.0));
        assert!((sample.margin().unwrap() - 4.968).abs() < 0.001);
        assert_eq!((Sample::of(&[3.0]).unwrap().margin(), Sample::of(&[])), (None, None));
        for (freedom, tabled) in [(10, 2.228), (19, 2.093), (30, 2.042), (120, 1.980)] {
            assert!((student_t(freedom) - tabled).abs() < 0.002);
        }
    }

    #[test]
    fn welchs_interval_has_the_freedom_of_the_wider_sample_when_the_other_never_varies() {
        let [flat, wide] = [&[1.0; 5][..], &[2.0, 4.0, 6.0]].map(|values| Sample::of(values).unwrap());
        let (difference, margin) = unpaired_difference(flat, wide);
        assert!(difference == 3.0 && (margin.unwrap() - 4.968).abs() < 0.001);
        assert_eq!(unpaired_difference(flat, flat), (0.0, Some(0.0)));
    }

    #[test]
    fn one_that_was_stopped_alive_is_at_risk_only_until_then() {
        let lives = vec![(30, true), (10, true), (20, false), (50, false)];
        assert_eq!(survival(lives), [(10, 0.75), (30, 0.375)]);
    }

    #[test]
    fn equal_groups_have_the_entropy_of_the_log_of_their_number() {
        assert!((shannon([5, 5, 5, 5].into_iter()) - 4_f64.ln()).abs() < 1e-12);
        assert_eq!((shannon([9].into_iter()), shannon([].into_iter())), (0.0, 0.0));
    }
}
