//! What the benchmarks share.

/// The middle one of `values`, which must not be empty.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The most memory that this process has held, in MB. Outside Linux, what it holds now.
pub fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    let held = || memory_stats::memory_stats().map_or(f64::NAN, |memory| memory.physical_mem as f64);
    peak.map_or_else(held, |kibibytes| kibibytes * 1024.0) / 1e6
}
