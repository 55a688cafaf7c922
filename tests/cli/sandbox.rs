//! Genomes and edits in settings files, and recordings that hold edits.

use tidepool::{
    Cycle, Genome, GenomeFile, Kind, Simulation,
    edit::{Area, Brush, Edit},
};
use tidepool_replay::Player;

use crate::Sandbox;

/// The `ron` examples of the manual's page: an experiment, a list of interventions, and a genome.
fn examples() -> Vec<&'static str> {
    let blocks = include_str!("../../docs/sandbox.md").split("```ron").skip(1);
    blocks.filter_map(|rest| rest.split("```").next()).collect()
}

fn experiment() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("lab")).unwrap();
    sandbox.write("lab/contest.ron", examples()[0]);
    for (name, seed) in [("grazer", 1), ("hunter", 2)] {
        let genome = Genome::random(Kind::Things, &tidepool::preset("tsg").unwrap(), seed);
        sandbox.write(&format!("lab/{name}.ron"), GenomeFile::new(name, genome).to_ron());
    }
    sandbox
}

#[test]
fn an_experiment_with_genomes_and_catastrophes_stands_alone_once_dumped_or_recorded() {
    let sandbox = experiment();
    let run = |flags: &str| sandbox.json(&format!("--headless --seed 1 {flags}"));
    let alive = |cycles: u64| {
        run(&format!("--config lab/contest.ron --no-record --cycles {cycles}"))["population"]["things"]
            .as_u64()
            .unwrap()
    };
    assert!(alive(0) == 70 && alive(500) * 4 < alive(499));

    let summary = run("--config lab/contest.ron --cycles 1010 --checkpoint run.pzr");
    sandbox.write("dump.ron", sandbox.run("--config lab/contest.ron --dump-config=ron").succeeded().out);
    std::fs::remove_dir_all(sandbox.path("lab")).unwrap();
    assert_eq!(run("--config dump.ron --cycles 1010 --no-record")["hash"], summary["hash"]);
    assert_eq!(sandbox.json("verify run.pzr")["last_cycle"], summary["cycles"]);
}

#[test]
fn a_sweep_takes_founders_by_path() {
    let sandbox = experiment();
    let settings = r#"things: (founders: 0), founders: [(genome: "hunter.ron", count: 7)]"#;
    sandbox.write(
        "lab/plan.ron",
        format!(
            r#"(preset: "tsg", cycles: 0, settings: ({settings}), vary: (mutation_scale: [1]), record: true)"#
        ),
    );
    assert_eq!(sandbox.json("sweep lab/plan.ron --out out")["done"], 1);
    assert!(String::from_utf8(sandbox.read("out/plan.json")).unwrap().contains("genome_version"));
}

#[test]
fn a_faulty_genome_is_bad_settings_and_the_message_names_its_file_and_field() {
    let sandbox = Sandbox::new();
    sandbox.write("one.ron", r#"(preset: "small", founders: [(genome: "sunbather.ron")])"#);
    sandbox.write("sunbather.ron", examples()[2]);
    assert_eq!(
        sandbox.json("--headless --config one.ron --cycles 0 --no-record")["population"]["protozoa"],
        801
    );

    for (value, expected) in [
        ("99", "one.ron: `founders[0].genome`: sunbather.ron: `traits.ideal_ph`: 99.0 is out of range"),
        ("9", "one.ron: `founders[0].genome.traits.ideal_ph`: 9.0 is out of range; this world allows"),
    ] {
        sandbox.write("sunbather.ron", examples()[2].replace("ideal_ph: 5.0", &format!("ideal_ph: {value}")));
        sandbox.run("--headless --config one.ron --checkpoint run.pzr").exited(2, &[expected]);
        assert!(!sandbox.path("run.pzr").exists());
    }
}

#[test]
fn every_command_follows_the_edits_in_a_recording() {
    let mut player =
        Player::live(Simulation::new(&tidepool::preset("small").unwrap(), 1).unwrap(), None, None);
    let founder = tidepool::edit::Founder::Random(Kind::Creatures);
    for brush in [Brush::Kill(None), Brush::Place { founder, count: 3 }] {
        (0..20).for_each(|_| player.step());
        player.edit(Edit::paint(brush, Area::Everywhere)).unwrap();
    }
    (0..20).for_each(|_| player.step());
    let (sandbox, mut world) = (Sandbox::new(), player.world().copy());
    sandbox.write("run.pzr", player.save(Vec::new()).unwrap());

    assert_eq!(sandbox.json("--headless --replay run.pzr")["hash"], world.hash().to_string());
    assert_eq!(sandbox.json("inspect run.pzr")["interventions"], 2);
    assert_eq!(sandbox.run("export run.pzr organisms --cycle 45").succeeded().out.lines().count(), 1 + 3);
    for command in [
        "export run.pzr phylogeny --format newick",
        "report run.pzr --out run.html",
        "render run.pzr --out run.png",
    ] {
        sandbox.run(command).succeeded();
    }
    world.run_to(Cycle(70));
    assert_eq!(
        sandbox.json("continue run.pzr --cycles 10 --checkpoint more.pzr")["hash"],
        world.hash().to_string()
    );
    assert_eq!(sandbox.json("verify more.pzr")["last_cycle"], 70);
}
