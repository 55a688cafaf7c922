//! Creatures through the binary, as a user meets them.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Output},
};

use serde_json::{Value, json};
use tidepool::{Cycle, Recording, Simulation};
use tidepool_sim::{Internal, creatures::Grip};

/// Enough Creatures that their work is split between threads, and so close that they fight.
const CROWD: &str = "--headless --json --seed 4 --config creatures --set creatures.founders=560 \
    --set world.width=112 --set world.height=96 --set creatures.life.lifespan=300";

fn tidepool(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tidepool"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap()
}

#[track_caller]
fn lines(folder: &Path, arguments: &str) -> Vec<Value> {
    let output = tidepool(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn grips(world: &Simulation) -> usize {
    let mut grips = 0;
    world.each_creature(|it| {
        grips += it.parts().filter(|part| matches!(part.grip, Some(Grip::Creature(_)))).count()
    });
    grips
}

#[test]
fn threads_seeking_continuing_and_verifying_agree_while_bodies_grab() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| lines(folder.path(), arguments).remove(0);
    let straight = run(&format!("{CROWD} --cycles 90 --threads 1 --no-record"));
    assert!(straight["births"].as_u64() > Some(0) && straight["deaths"].as_u64() > Some(0), "{straight}");
    assert!(straight["population"]["creatures"].as_u64() >= Some(512), "{straight}");

    for (threads, interval) in [(2, 1), (5, 37)] {
        let recorded = format!(
            "--threads {threads} --set recording.checkpoint_interval={interval} --checkpoint first.pzr"
        );
        let halfway = run(&format!("{CROWD} --cycles 50 {recorded}"));
        assert_eq!(
            run("continue first.pzr --cycles 40 --checkpoint second.pzr --json")["hash"],
            straight["hash"]
        );
        assert_eq!(run("inspect second.pzr --cycle 50 --json")["hash"], halfway["hash"]);
        assert!(tidepool(folder.path(), "verify second.pzr").status.success());

        let mut recording = Recording::open(File::open(folder.path().join("second.pzr")).unwrap()).unwrap();
        let mut sought = recording.world_at(Cycle(81)).unwrap();
        assert!(grips(&sought) > 5);
        sought.run_to(Cycle(90));
        assert_eq!(sought.hash().to_string(), straight["hash"]);
    }
}

#[test]
fn the_preset_breeds_without_a_floor() {
    let settings = tidepool::preset("creatures").unwrap();
    assert_eq!((settings.creatures.founders, settings.creatures.population_floor), (200, 0));
    let mut world = Simulation::new(&settings, 1).unwrap();
    world.run_to(Cycle(700));
    world.check().unwrap();
    assert!(world.totals().births > 50 && world.population().creatures > 150, "{:?}", world.totals());
}

#[test]
fn body_prints_one_body_for_each_seed() {
    let bodies = lines(Path::new("."), "body --seed 7 --count 30 --json");
    assert_eq!(bodies.len(), 30);
    assert_eq!(bodies[2..3], lines(Path::new("."), "body --seed 9 --json"));
    for (body, seed) in bodies.iter().zip(7..) {
        let parts = body["parts"].as_array().unwrap();
        assert_eq!(body["seed"], seed);
        assert_eq!(
            parts[0],
            json!({"kind": "core", "x": 0, "y": 0, "facing": "north", "faces": [true, true, true, true]})
        );
        // A leg's one face points back at the part that it grew from.
        for leg in parts.iter().filter(|part| part["kind"] == "leg") {
            let facing =
                ["north", "east", "south", "west"].iter().position(|name| leg["facing"] == *name).unwrap();
            assert_eq!(leg["faces"], json!([0, 1, 2, 3].map(|side| side == (facing + 2) % 4)));
            let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][facing];
            let (x, y) = (leg["x"].as_i64().unwrap() - dx, leg["y"].as_i64().unwrap() - dy);
            assert!(
                parts.iter().any(|base| base["x"] == x && base["y"] == y && base["faces"][facing] == true)
            );
        }
    }
}

#[test]
fn body_draws_a_map_or_a_contact_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let map = tidepool(folder.path(), "body --seed 1 --set creatures.body.max_parts=1");
    assert_eq!(String::from_utf8_lossy(&map.stdout), "seed 1: core 1\n Co\n\n");
    assert!(lines(folder.path(), "body --seed 1 --count 4 --out new/sheet.png").is_empty());
    assert!(fs::read(folder.path().join("new/sheet.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn bad_input_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("taken.png")).unwrap();
    for (arguments, status, blamed) in [
        ("body --count 0", 2, "--count"),
        ("body --count 5000 --out sheet.png", 2, "--count"),
        ("body --set creatures.body.max_parts=0", 2, "creatures.body.max_parts"),
        ("body --seed 1 --out taken.png", 2, "taken.png"),
        ("--headless --no-record --config creatures --set creatures.founders=90000", 2, "creatures.founders"),
        (
            "--headless --no-record --config creatures --set creatures.population_floor=60000",
            2,
            "creatures.max_population",
        ),
    ] {
        let output = tidepool(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(blamed), "{arguments}: {message}");
    }
}

#[test]
fn the_mean_giant_has_over_a_hundred_parts() {
    for seed in 1..=3 {
        let world = Simulation::new(&tidepool::preset("giants").unwrap(), seed).unwrap();
        assert!(world.measure().measure("mean_parts") > 100.0, "seed {seed}");
    }
}
