//! Close-ups, races and contact sheets.

use std::io::Cursor;

use tidepool::{GenomeFile, Kind, Recording};
use tidepool_sim::Internal;

use crate::Sandbox;

/// With a small pool of swimmers in `a.pzr`.
fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    let world = "--config swimmers --set world.width=64 --set world.height=48 --set creatures.founders=30";
    sandbox
        .run(&format!("--headless {world} --set food.initial=600 --seed 1 --cycles 700 --checkpoint a.pzr"))
        .succeeded();
    sandbox
}

/// Its size, and how long each frame stays.
fn gif(sandbox: &Sandbox, flags: &str) -> ([u16; 2], Vec<u16>) {
    sandbox.run(&format!("render a.pzr --out a.gif {flags}")).succeeded();
    let gif = gif::Decoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap();
    ([gif.width(), gif.height()], gif.into_iter().map(|frame| frame.unwrap().delay).collect())
}

#[test]
fn a_race_has_a_lane_for_each_ancestor_and_rests_on_its_finish() {
    let sandbox = recorded();
    let world = Recording::open(Cursor::new(sandbox.read("a.pzr"))).unwrap().last_world().unwrap();
    let child = world.specimens().find(|it| it.identity.generation == 1).unwrap().identity.id;
    let ([width, height], delays) = gif(&sandbox, &format!("--race {child} --size 96 --every 100"));
    assert!(width == 96 && (28..42).contains(&height), "two lanes are not {height} high");
    assert_eq!((delays[0], delays[delays.len() - 1]), (4, 200));
    assert!(gif(&sandbox, "--race 1 --cycle 0 --size 96 --every 500").0[1] < 28);
}

#[test]
fn a_close_up_plays_smoothly_and_keeps_the_followed_organism_in_its_middle() {
    let sandbox = recorded();
    assert_eq!(gif(&sandbox, "--follow 1 --from 0 --to 20 --size 60"), ([60, 40], vec![4; 11]));
    let world = Recording::open(Cursor::new(sandbox.read("a.pzr"))).unwrap().last_world().unwrap();
    let one = world.specimens().last().unwrap();
    let pictures = [
        format!("--follow {}", one.identity.id),
        format!("--at {},{}", one.centre[0], one.centre[1]),
        "--at 1,1".into(),
    ];
    let [followed, there, elsewhere] = pictures.map(|flags| {
        sandbox.run(&format!("render a.pzr --out a.png --size 90 {flags}")).succeeded();
        sandbox.read("a.png")
    });
    assert!(followed == there && there != elsewhere);
}

#[test]
fn a_genome_file_grows_the_body_that_its_organism_had() {
    let (sandbox, world) =
        (Sandbox::new(), tidepool::Simulation::new(&tidepool::preset("swimmers").unwrap(), 1).unwrap());
    for id in (1..=3).map(tidepool::OrganismId) {
        sandbox.write(&format!("{id}.ron"), GenomeFile::new("One", world.genome(id).unwrap()).to_ron());
        let body = sandbox.json(&format!("body {id}.ron"));
        let parts = world.creature(id).unwrap().plan.parts().iter().map(|it| it.part.name());
        assert!(
            body["parts"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).eq(parts),
            "{body}"
        );
    }
    sandbox.run("body 1.ron 2.ron 3.ron --out sheet.png").succeeded();
    assert!(sandbox.read("sheet.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_picture_that_cannot_be_drawn_is_refused_with_the_cause() {
    let sandbox = recorded();
    let thing = tidepool::Genome::random(Kind::Things, &tidepool::Settings::default(), 1);
    sandbox.write("thing.ron", GenomeFile::new("Thing", thing).to_ron());
    for (arguments, blamed) in [
        ("render a.pzr --out b.gif --race 99999", "organism 99999 is not alive in cycle 700"),
        ("render a.pzr --out b.gif --follow 99999", "organism 99999 is not alive"),
        ("render a.pzr --out b.gif --race --zoom 3", "--zoom"),
        ("render a.pzr --out b.gif --race --lanes 1", "--lanes"),
        ("render a.pzr --out b.png --at 900,1", "outside this world"),
        ("render a.pzr --out b.png --at nan,1", "two numbers"),
        ("body thing.ron --out b.png", "grow no body"),
        ("body missing.ron --out b.png", "missing.ron"),
        ("body --config wolves --species wolves --out b.png", "grow no body"),
    ] {
        let ran = sandbox.run(arguments);
        assert!(ran.status == Some(2) && ran.err.contains(blamed), "{arguments}: {ran:?}");
        assert!(!sandbox.files().iter().any(|name| name.starts_with("b.")), "{arguments}");
    }
}
