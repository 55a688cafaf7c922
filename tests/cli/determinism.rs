//! A seed fixes the run.

use super::*;

/// If this changes on purpose, raise `RULES_VERSION` and compare with the original again.
#[test]
fn the_golden_hash_of_the_protozoa_preset_is_unchanged() {
    let summary = Sandbox::new().json("--headless --config protozoa --seed 4 --cycles 2500");
    assert_eq!(summary["hash"], "d7612fe33546c3c8");
}

#[test]
fn one_two_and_eight_threads_give_one_hash_with_or_without_a_recording() {
    let crowd =
        "--set protozoa.founders=25000 --set protozoa.energy.chemosynthesis=0.1 --set food.fall_rate=20";
    let runs =
        ["--threads 1", "--threads 2 --no-record", "--threads 8 --set recording.checkpoint_interval=7"].map(
            |flags| {
                outcome(
                    Sandbox::new()
                        .json(&format!("--headless --config protozoa --seed 5 --cycles 60 {crowd} {flags}")),
                )
            },
        );
    assert!(
        runs[0]["population"]["protozoa"].as_u64().unwrap() > 4096,
        "deciding is split only in a large crowd"
    );
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}
