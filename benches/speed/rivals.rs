//! The measures against another program. The two take turns, so that both meet the machine in the same mood.

use crate::{
    Outcome, medians,
    programs::{TIDEPOOL, Work, biosim4, headless, original, release},
    row,
    trial::Trial,
};

/// In the original's keys, so that it can run the same file.
const CROWDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/crowded.json");

/// NaN stands for a peer that is not installed.
fn theirs(work: Option<Work>, figure: impl Fn(Work) -> f64) -> f64 {
    work.map_or(f64::NAN, figure)
}

fn compare(measure: &str, figure: &str, (ratio, target): (f64, f64), peer: &str) {
    let figure = if ratio.is_nan() { figure.into() } else { format!("{figure}: {ratio:.1}× {peer}") };
    row(measure, &figure, &format!("{target}×"), (!ratio.is_nan()).then_some(ratio >= target));
}

fn millions(rate: f64) -> String {
    format!("{:.2} million steps/s", rate / 1e6)
}

fn released(flags: &str) -> Outcome<Option<Work>> {
    release().map(|program| headless(program, flags)).transpose()
}

pub fn early() -> Outcome {
    let [ours, peer] = medians(5, |seed| {
        let ours = headless(TIDEPOOL, &format!("--config protozoa --seed {seed} --cycles 1000"))?;
        Ok([1e3 / ours.seconds, theirs(original(&[&seed.to_string(), "1000"])?, |it| 1e3 / it.seconds)])
    })?;
    compare(
        "`protozoa`, first 1,000 cycles",
        &format!("{ours:.0} cycles/s"),
        (ours / peer, 120.0),
        "the original",
    );
    Ok(())
}

pub fn crowded() -> Outcome {
    let [ours] = medians(3, |seed| {
        let it = Trial { seed, ..Trial::of(CROWDED, 0, 200) }.run()?;
        Ok([it.organism_steps / it.seconds])
    })?;
    let peer = theirs(original(&["1", "200", CROWDED])?, Work::rate);
    compare("A crowd of Protozoa", &millions(ours), (ours / peer, 40.0), "the original");
    Ok(())
}

pub fn kinds() -> Outcome {
    for (preset, cycles) in [("tsg", 5_000), ("creatures", 2_000)] {
        let [ours, peer] = medians(3, |seed| {
            let flags = format!("--config {preset} --seed {seed} --cycles {cycles} --threads 1");
            Ok([headless(TIDEPOOL, &flags)?.rate(), theirs(released(&flags)?, Work::rate)])
        })?;
        compare(&format!("`{preset}`"), &millions(ours), (ours / peer, 3.0), "0.1.0");
    }
    Ok(())
}

pub fn ecosystem() -> Outcome {
    const CYCLES: f64 = 8_000.0;
    let [rate, alive, peer, its_alive] = medians(3, |seed| {
        let flags = format!("--seed {seed} --cycles {CYCLES} --threads 1");
        let (ours, peer) = (headless(TIDEPOOL, &flags)?, released(&flags)?);
        let (rate, alive) = (|it: Work| CYCLES / it.seconds, |it: Work| it.organism_steps / CYCLES);
        Ok([rate(ours), alive(ours), theirs(peer, rate), theirs(peer, alive)])
    })?;
    let beside = format!(": {:.1}× 0.1.0, which has {its_alive:.0}", rate / peer);
    let figure =
        format!("{rate:.0} cycles/s with {alive:.0} alive{}", if peer.is_nan() { "" } else { &beside });
    let is_met = (!peer.is_nan()).then_some(rate >= 2.0 * peer && alive >= its_alive);
    row("The default world", &figure, "2×, with no fewer alive", is_met);
    Ok(())
}

pub fn challenge() -> Outcome {
    let [ours, peer] = medians(3, |seed| {
        let ours = Trial { seed, threads: 2, ..Trial::of("challenge_corners", 0, 3_000) }.run()?;
        Ok([ours.organism_steps / ours.seconds, theirs(biosim4(10)?, Work::rate)])
    })?;
    compare("Nets in `challenge_corners`, on two threads", &millions(ours), (ours / peer, 10.0), "biosim4");
    Ok(())
}
