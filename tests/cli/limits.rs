//! Input past a limit is refused before it costs memory or time: the system caps both.

use super::*;

/// `ulimit` takes KiB, and seconds of processor time, which a busy machine does not use up.
const CAPS: &str = "ulimit -v 1000000 && ulimit -t 20";
const VAST: &str = "--set world.width=4096 --set world.height=4096";

impl Sandbox {
    fn capped(&self, arguments: &str) -> Ran {
        let script = format!("{CAPS} && exec \"$0\" {arguments} --threads 2");
        self.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tidepool")]).output().unwrap().into()
    }

    /// It takes no room on the disk.
    fn write_zeros(&self, name: &str, bytes: u64) {
        std::fs::File::create(self.path(name)).unwrap().set_len(bytes).unwrap();
    }
}

fn list(count: usize, item: &str) -> String {
    format!("[{}]", vec![item; count].join(","))
}

#[test]
fn an_ordinary_run_fits_under_the_caps() {
    let sandbox = Sandbox::new();
    sandbox.capped(&format!("--headless {SMALL} --cycles 5 --checkpoint it.pzr")).succeeded();
    sandbox.capped("verify it.pzr").succeeded();
}

#[test]
fn oversized_files_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write_zeros("huge", 8 << 30);
    sandbox.write("long", " ".repeat(2 << 20));
    sandbox.write("deep", "(a:[".repeat(200_000));
    sandbox.write("wide", format!("({}: {})", "k".repeat(500_000), list(100_000, "1")));
    for file in ["/dev/zero", "huge", "long", "deep", "wide"] {
        sandbox.capped(&format!("--headless --config {file}")).exited(2, &[file, "over the limit"]);
        sandbox.capped(&format!("sweep {file} --out results")).exited(2, &[file, "over the limit"]);
        sandbox.write("names.ron", format!("(founders: [(genome: {file:?})])"));
        let cause = if file == "/dev/zero" { "not a file" } else { "over the limit" };
        sandbox.capped("--headless --config names.ron").exited(2, &["`founders[0].genome`", cause]);
        sandbox.capped(&format!("inspect {file}")).exited(1, &[file, "it is not a"]);
    }
    sandbox.write_zeros("plan.json", 8 << 30);
    sandbox.capped("report . --out it.html").exited(1, &["plan.json", "over the limit"]);
}

#[test]
fn one_large_genome_file_cannot_be_named_without_end() {
    let sandbox = Sandbox::new();
    let genome = tidepool::Genome::random(tidepool::Kind::Things, &Default::default(), 1);
    sandbox.write("it.ron", tidepool::GenomeFile::new("", genome).to_ron() + "//" + &"x".repeat(1_000_000));
    sandbox.write("names.ron", format!("(founders: {})", list(10_000, "(genome: it.ron)")));
    sandbox.capped("--headless --config names.ron").exited(2, &["over the limit of 32 MiB"]);
}

#[test]
fn oversized_worlds_and_batches_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("crowd.ron", format!("(founders: {})", list(5_000, "(kind: things)")));
    for (arguments, phrases) in [
        ("--set world.width=16384 --set world.height=16384".into(), ["`world.width`", "the limit is"]),
        ("--set world.width=1e30".into(), ["`world.width`", "out of range"]),
        ("--set things.max_population=4000000000".into(), ["`things.max_population`", "out of range"]),
        ("--set protozoa.founders=16000000".into(), ["`protozoa.founders`", "free"]),
        (format!("{VAST} --set protozoa.founders=16000000"), ["`protozoa.founders`", "over the limit"]),
        (
            format!("{VAST} --set protozoa.founders=1e6 --set protozoa.tree.founder_mutations=1000"),
            ["founder_mutations`", "over the limit"],
        ),
        (
            format!("{VAST} --set creatures.founders=1e5 --set creatures.body.max_parts=1024"),
            ["max_parts`", "over the limit"],
        ),
        (format!("{VAST} --config crowd.ron"), ["crowd.ron: `founders`", "over the limit"]),
        ("--trials 4000000000".into(), ["--trials", "100000"]),
        ("--trials 99999999999999999999999".into(), ["--trials", "too large"]),
    ] {
        sandbox.capped(&format!("--headless {arguments}")).exited(2, &phrases);
    }
    assert_eq!(sandbox.files(), ["crowd.ron"]);
}

#[test]
fn a_world_within_the_limits_that_the_memory_cannot_hold_is_refused_too() {
    let arguments = format!("--headless --config protozoa {VAST} --set protozoa.founders=5e6");
    Sandbox::new().capped(&arguments).exited(1, &["`world.width` 4096", "MiB of memory"]);
}

#[test]
fn oversized_sweeps_are_refused() {
    let sandbox = Sandbox::new();
    let axis = |key: &str, steps: u64| format!("{key}: (from: 0, to: 1, steps: {steps}),");
    let edits = list(100, "(cycle: 1, brush: food)");
    for (plan, key) in [
        ("(replicates: 4000000000)".into(), "`replicates`"),
        (format!("(vary: ({}))", axis("ph.diffusion", 1 << 40)), "`steps`"),
        (format!("(vary: ({}{}))", axis("ph.diffusion", 10_000), axis("mutation_scale", 10_000)), "`vary`"),
        (format!("(vary: ({}), replicates: 100000)", axis("ph.diffusion", 10_000)), "`replicates`"),
        (format!("(vary: ({}), settings.interventions: {edits})", axis("ph.diffusion", 10_000)), "`vary`"),
    ] {
        sandbox.write("plan.ron", plan);
        sandbox.capped("sweep plan.ron --out results").exited(2, &["plan.ron", key]);
    }
    assert_eq!(sandbox.files(), ["plan.ron"]);
}

/// A chunk with sound checksums, of about 8 MB, that truly decompresses to almost 2 GiB of zeros.
fn bomb(tag: &[u8; 4]) -> Vec<u8> {
    const RUNS: u32 = 8_000_000;
    let stored = [&[0x1f, 0, 1, 0][..], &vec![0xff; RUNS as usize], &[0, 0x50, 0, 0, 0, 0, 0]].concat();
    let lengths =
        [stored.len() as u32, 1 + 19 + 255 * RUNS + 5, crc32fast::hash(&stored)].map(u32::to_le_bytes);
    let header = [tag, &[0; 8][..], lengths.as_flattened()].concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes(), &stored].concat()
}

#[test]
fn a_recording_that_decompresses_to_too_much_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 0 --checkpoint it.pzr"));
    let sound = sandbox.read("it.pzr");
    let head_ends = 16 + 28 + u32::from_le_bytes(sound[28..32].try_into().unwrap()) as usize;
    for (kept, tag, cause) in [
        (16, b"HEAD", "over the limit of 8 MiB"),
        (head_ends, b"EDIT", "over the limit of 8 MiB"),
        (head_ends, b"HIST", "over the limit of 32 MiB"),
        (head_ends, b"LINE", "over the limit of 256 MiB"),
        (head_ends, b"SNAP", "limit on memory"),
    ] {
        sandbox.write("bomb.pzr", [&sound[..kept], &bomb(tag)].concat());
        sandbox.capped("verify bomb.pzr").exited(1, &["bomb.pzr", cause]);
    }
}
