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
    fn equal_groups_have_the_entropy_of_the_log_of_their_number() {
        assert!((shannon([5, 5, 5, 5].into_iter()) - 4_f64.ln()).abs() < 1e-12);
        assert_eq!((shannon([9].into_iter()), shannon([].into_iter())), (0.0, 0.0));
    }
}
