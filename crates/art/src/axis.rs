//! The numbers along the axis of a graph.

/// Round values from `low` to `high`, with at most `gaps` gaps between them.
pub fn ticks(low: f64, high: f64, gaps: u8) -> Vec<f64> {
    let least = (high - low) / f64::from(gaps);
    if !least.is_normal() {
        return vec![low];
    }
    let power = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power);
    (0..=gaps)
        .map(|at| ((low / step).ceil() + f64::from(at)) * step)
        .filter(|&value| value <= high + step * 1e-9)
        .collect()
}

/// A number in three figures: `0.00125`, `12.5`, `20k`.
pub fn short(value: f64) -> String {
    let (scaled, unit) = match value.abs() {
        1e9.. => (value / 1e9, "G"),
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        ..1e-9 => (0.0, ""),
        _ => (value, ""),
    };
    format!("{}{unit}", format!("{scaled:.2e}").parse().unwrap_or(scaled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axis_numbers_are_short() {
        let numbers = [0.0, -0.00125, 12.54, 999.0, 20_000.0, 1_250_000.0, -1e-12];
        assert_eq!(numbers.map(short), ["0", "-0.00125", "12.5", "999", "20k", "1.25M", "0"]);
    }

    #[test]
    fn ticks_are_round_and_within_the_range() {
        assert_eq!(ticks(0.0, 2_837.0, 4), [0.0, 1_000.0, 2_000.0]);
        assert_eq!(ticks(-3.0, 4.5, 4), [-2.0, 0.0, 2.0, 4.0]);
        assert_eq!(ticks(5.0, 5.0, 4), [5.0]);
    }
}
