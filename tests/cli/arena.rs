//! `tidepool arena`.

use tidepool::{Genome, GenomeFile};
use tidepool_lab::{Parcel, specimens};
use tidepool_sim::genome::Draft;

use crate::Sandbox;

fn grazer(name: &str, speed: f64) -> GenomeFile {
    let mut draft = Draft::of(&specimens()[2].genome, &tidepool::preset("tsg").unwrap());
    draft.number_mut("speed_factor").unwrap().value = speed;
    GenomeFile::new(name, draft.finish().unwrap())
}

#[test]
fn a_ranking_is_the_same_whatever_the_order_the_threads_and_the_way_of_entry() {
    let (sandbox, [quick, slow]) = (Sandbox::new(), [grazer("Quick", 1.0), grazer("Slow", 0.2)]);
    sandbox.write("quick.ron", quick.to_ron());
    sandbox.write("slow.ron", slow.to_ron());
    let link = format!("https://example.org/#{}", Parcel::of_genome(&slow).write().unwrap());
    for game in ["", "--pond"] {
        let rank = |entrants: &str| {
            sandbox.run(&format!("arena {entrants} {game} --seeds 4 --cycles 300 --json")).succeeded().json()
        };
        let ranking = rank("quick.ron slow.ron --threads 1");
        assert_eq!(ranking, rank(&format!("{link} quick.ron --threads 2")));
        assert_eq!([&ranking[0]["name"], &ranking[1]["name"]], ["Quick", "Slow"], "{game}");
    }
}

#[test]
fn twins_share_first_place_in_a_race_and_a_pond_has_nobody_but_the_entrants() {
    let sandbox = Sandbox::new();
    sandbox.write("twin.ron", GenomeFile::new("<Twin>, 2", specimens()[2].genome.clone()).to_ron());
    let race = sandbox.run("arena wader twin.ron --seeds 2 --cycles 50 --json").succeeded().json();
    assert!(race.iter().all(|it| it["rank"] == 1 && it["wins"] == 0 && it["score"].as_f64() > Some(0.0)));
    let pond = sandbox
        .run("arena wader twin.ron basker scuttler --pond --seeds 1 --cycles 1 --json")
        .succeeded()
        .json();
    assert!((pond.iter().map(|it| it["score"].as_f64().unwrap()).sum::<f64>() - 100.0).abs() < 1e-9);
}

#[test]
fn a_missing_file_a_cut_link_and_too_many_entrants_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("arena wader nobody.ron").exited(2, &["nobody.ron", "cannot read"]);
    let link = Parcel::of_genome(&GenomeFile::new(
        "",
        Genome::random(tidepool::Kind::Things, &Default::default(), 1),
    ))
    .write()
    .unwrap();
    sandbox.run(&format!("arena wader #{}", &link[..60])).exited(2, &["`genome`", "cut short"]);
    sandbox.run(&format!("arena {}", "wader ".repeat(17))).exited(2, &["2 to 16"]);
}
