//! Prints every measure of speed and scale beside its target, as a table. Name parts after `--` to run only those.
//!
//! Each run is a process of its own, as the pool of threads and the peak of memory belong to one.

mod alone;
#[path = "../measure/mod.rs"]
mod measure;
mod programs;
mod recordings;
mod rivals;
mod trial;

use std::error::Error;

use measure::median;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The median of each figure over seeds from 1 up.
fn medians<const N: usize>(runs: u64, run: impl FnMut(u64) -> Outcome<[f64; N]>) -> Outcome<[f64; N]> {
    let runs: Vec<[f64; N]> = (1..=runs).map(run).collect::<Outcome<_>>()?;
    Ok(std::array::from_fn(|at| median(runs.iter().map(|run| run[at]))))
}

/// `is_met` is nothing where the peer is not installed.
fn row(measure: &str, figure: &str, target: &str, is_met: Option<bool>) {
    println!(
        "| {measure} | {figure} | {target} | {} |",
        is_met.map_or("No peer", |it| if it { "Yes" } else { "No" })
    );
}

fn main() -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, trial] = wanted.as_slice()
        && flag == trial::FLAG
    {
        return trial::obey(trial);
    }
    let parts: [(&str, fn() -> Outcome); 15] = [
        ("early", rivals::early),
        ("crowded", rivals::crowded),
        ("kinds", rivals::kinds),
        ("ecosystem", rivals::ecosystem),
        ("swimmers", alone::swimmers),
        ("challenge", rivals::challenge),
        ("threads", alone::threads),
        ("scale", alone::scale),
        ("creatures", alone::creatures),
        ("million", alone::million),
        ("seeking", recordings::seeking),
        ("gif", recordings::gif),
        ("start", alone::start),
        ("trials", alone::trials),
        ("nets", alone::nets),
    ];
    if let Some(unknown) = wanted.iter().find(|it| parts.iter().all(|(name, _)| name != it)) {
        return Err(
            format!("{unknown} is none of the parts: {}", parts.map(|(name, _)| name).join(", ")).into()
        );
    }
    println!("| Measure | Figure | Target | Met |\n|---|---|---|---|");
    let mut chosen =
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name));
    chosen.try_for_each(|(_, part)| part())
}
