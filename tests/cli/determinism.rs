//! A seed fixes the run.

use super::*;

/// If this changes on purpose, raise `RULES_VERSION` and compare with the original again.
#[test]
fn the_golden_hash_of_the_protozoa_preset_is_unchanged() {
    let summary = Sandbox::new().json("--headless --config protozoa --seed 4 --cycles 2500");
    assert_eq!(summary["hash"], "d2b9ef820c16eb14");
}

#[test]
fn one_two_and_eight_threads_give_one_hash_with_or_without_a_recording() {
    let crowd = "--set world.width=400 --set world.height=320 --set protozoa.founders=100000 \
        --set protozoa.max_population=100000 --set protozoa.energy.ph_cost=0 --set protozoa.energy.chemosynthesis=0.1 --set food.fall_rate=20";
    let runs =
        ["--threads 1", "--threads 2 --no-record", "--threads 8 --set recording.checkpoint_interval=7"].map(
            |flags| {
                outcome(
                    Sandbox::new()
                        .json(&format!("--headless --config protozoa --seed 5 --cycles 15 {crowd} {flags}")),
                )
            },
        );
    assert!(
        runs[0]["population"]["protozoa"].as_u64().unwrap() > 32_768,
        "deciding is split only in a large crowd"
    );
    assert_eq!([&runs[1], &runs[2]], [&runs[0]; 2]);
}

/// If this changes on purpose, raise `RULES_VERSION` and run the validation experiments again.
#[test]
fn the_default_world_has_its_golden_hash_on_any_threads_after_a_seek_and_when_verified() {
    let sandbox = Sandbox::new();
    // Enough Things and Creatures that both decide in parallel at first.
    let crowd = "--headless --seed 3 --cycles 40 --set world.width=320 --set world.height=224 \
        --set protozoa.founders=9000 --set things.founders=5000 --set creatures.founders=600";
    let [one, many] =
        [1, 5].map(|threads| outcome(sandbox.json(&format!("{crowd} --no-record --threads {threads}"))));
    assert_eq!(one, many);

    let straight = sandbox.json("--headless --seed 3 --cycles 400 --no-record");
    assert_eq!(straight["hash"], "fadfbd08bef517ed");
    sandbox.json("--headless --seed 3 --cycles 450 --checkpoint run.pzr");
    assert_eq!(sandbox.json("inspect run.pzr --cycle 400")["hash"], straight["hash"]);
    sandbox.run("verify run.pzr").succeeded();
}
