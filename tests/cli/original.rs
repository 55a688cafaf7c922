//! The `protozoa` preset behaves like the original Protozoa. `--nocapture` prints the table.

use tidepool::{Cycle, Simulation};

const SEEDS: u32 = 21;
const CYCLES: [u64; 3] = [200, 1_000, 3_000];
const MEASURES: [&str; 3] = ["population", "mean size", "mean tree size"];
/// For each cycle and measure, the least and the most over nine runs of the original.
const RANGES: [[(f64, f64); 3]; 3] = [
    [(58.0, 107.0), (5.3, 12.5), (4.0, 5.7)],
    [(83.0, 585.0), (6.9, 19.6), (3.0, 6.5)],
    [(190.0, 5857.0), (12.8, 40.1), (3.0, 7.2)],
];

#[test]
fn medians_lie_within_the_originals_ranges_through_crash_and_recovery() {
    let settings = tidepool::preset("protozoa").unwrap();
    let run = |seed| {
        let mut world = Simulation::new(&settings, seed).unwrap();
        Some(CYCLES.map(|cycle| {
            world.run_to(Cycle(cycle));
            let row = world.measure();
            [row.population.total() as f64, row.measure("mean_size"), row.measure("mean_tree_size")]
        }))
    };
    let mut runs = Vec::new();
    tidepool_lab::trials(1, SEEDS, 2, run, |figures| runs.push(figures)).unwrap();

    for (when, cycle) in CYCLES.iter().enumerate() {
        for (what, measure) in MEASURES.iter().enumerate() {
            let mut values: Vec<f64> = runs.iter().map(|run| run[when][what]).collect();
            values.sort_by(f64::total_cmp);
            let (median, (least, most)) = (values[values.len() / 2], RANGES[when][what]);
            println!(
                "cycle {cycle}, {measure}: {median:.1} ({:.1} to {:.1})",
                values[0],
                values[values.len() - 1]
            );
            assert!((least..=most).contains(&median), "the original has {least} to {most}");
        }
    }
    let crashed_and_recovered = |run: &&[[f64; 3]; 3]| run[0][0] < 200.0 && run[2][0] > run[0][0];
    assert_eq!(runs.iter().filter(crashed_and_recovered).count(), runs.len());
}
