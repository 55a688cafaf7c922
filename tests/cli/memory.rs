//! A world that the memory cannot hold is refused, however it is opened.

use super::*;

impl Sandbox {
    fn within(&self, mebibytes: u64, program: &str, arguments: &str) -> Ran {
        let script = format!("ulimit -v {} && exec \"$0\" {arguments}", mebibytes << 10);
        self.program("sh").args(["-c", &script, program]).output().unwrap().into()
    }

    fn tidepool_within(&self, mebibytes: u64, arguments: &str) -> Ran {
        self.within(mebibytes, env!("CARGO_BIN_EXE_tidepool"), &format!("{arguments} --threads 2"))
    }
}

/// The least of `limits` that `succeeds` under, where it does under all greater ones.
fn least(limits: std::ops::Range<u64>, succeeds: impl Fn(u64) -> bool) -> u64 {
    let limits = Vec::from_iter(limits.step_by(4));
    limits[limits.partition_point(|&limit| !succeeds(limit))]
}

/// What the program takes with next to no world.
fn footprint(sandbox: &Sandbox) -> u64 {
    let run = format!("--headless {SMALL} --cycles 0 --no-record");
    least(16..1_024, |limit| sandbox.tidepool_within(limit, &run).status == Some(0))
}

#[test]
fn every_way_of_opening_a_world_refuses_one_that_will_not_fit() {
    let sandbox = Sandbox::new();
    let world = "--config protozoa --seed 1 --set world.width=2048 --set world.height=2048";
    sandbox.json(&format!("--headless {world} --cycles 0"));
    sandbox.write(
        "plan.ron",
        "(preset: \"protozoa\", settings: (world: (width: 2048, height: 2048)), cycles: 1)",
    );
    let (before, limit) = (sandbox.read(LAST), footprint(&sandbox) + 90);
    for command in [
        format!("--headless {world}"),
        format!("--headless {world} --trials 2"),
        "--resume".into(),
        format!("--headless --replay {LAST}"),
        format!("inspect {LAST}"),
        format!("verify {LAST}"),
        format!("continue {LAST} --cycles 1 --checkpoint more.pzr"),
        format!("export {LAST} organisms"),
        format!("render {LAST} --out a.png"),
        format!("render {LAST} --out a.gif"),
        format!("report {LAST} --out a.html"),
        "sweep plan.ron --out sweep".into(),
    ] {
        let ran = sandbox.tidepool_within(limit, &command);
        assert!(matches!(ran.status, Some(1 | 2)) && ran.err.contains("MiB of memory"), "{command}: {ran:?}");
    }
    assert!(sandbox.read(LAST) == before && !sandbox.path("more.pzr").exists());
}

#[test]
fn a_sweep_runs_as_many_worlds_at_a_time_as_fit() {
    let sandbox = Sandbox::new();
    let world = "preset: \"protozoa\", settings: (world: (width: 2048, height: 2048))";
    sandbox.write("plan.ron", format!("({world}, cycles: 1, replicates: 2)"));
    sandbox
        .tidepool_within(footprint(&sandbox) + 230, "sweep plan.ron --out sweep")
        .exited(0, &["1 at a time"]);
}

/// The search ends on the tightest limit that is not refused, where an abort is likeliest.
#[test]
fn no_limit_on_memory_aborts_the_opening_of_a_world() {
    let sandbox = Sandbox::new();
    let footprint = footprint(&sandbox);
    for world in [
        "protozoa --set world.width=1500 --set world.height=1500",
        "protozoa --set world.width=300 --set world.height=300 --set protozoa.founders=33000",
        "protozoa --set world.width=600 --set world.height=600 --set food.initial=265000",
        "tsg --set world.width=680 --set world.height=680",
        "tsg --set world.width=300 --set world.height=300 --set stuff.coverage=0 --set things.founders=33000",
        "creatures --set world.width=700 --set world.height=700 --set creatures.founders=4200",
    ] {
        let new = format!("--headless --seed 1 --cycles 1 --checkpoint a.pzr --overwrite --config {world}");
        for command in [&new, "continue a.pzr --cycles 1 --checkpoint b.pzr --overwrite"] {
            least(footprint + 8..footprint + 520, |limit| {
                let ran = sandbox.tidepool_within(limit, command);
                let is_refused = matches!(ran.status, Some(1 | 2)) && ran.err.contains("of memory");
                assert!(is_refused || ran.status == Some(0), "{world}: {command} in {limit} MiB: {ran:?}");
                !is_refused
            });
        }
    }
}

/// It runs itself again, under a limit.
#[test]
fn the_library_refuses_a_world_that_will_not_fit() {
    let mut vast = tidepool::preset("tsg").unwrap();
    (vast.world.width, vast.world.height) = (4_096, 4_096);
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some_and(|limit| limit <= 1 << 30)
    {
        let snapshot = tidepool::Simulation::new(&tidepool::preset("tsg").unwrap(), 1).unwrap().snapshot();
        let new = tidepool::Simulation::new(&vast, 1).err().unwrap();
        let restored = tidepool::Simulation::restore(&vast, &snapshot).err().unwrap();
        assert!(
            new.cause.contains("MiB of memory") && matches!(restored, tidepool::SnapshotError::Memory(_))
        );
        return;
    }
    let this = std::env::current_exe().unwrap();
    let ran = Sandbox::new().within(1_024, this.to_str().unwrap(), "the_library_refuses_a_world");
    assert!(ran.succeeded().out.contains("1 passed"));
}
