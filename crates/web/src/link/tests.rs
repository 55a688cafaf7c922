use proptest::{prelude::*, test_runner::RngSeed};
use tidepool_sim::{
    Internal,
    edit::{Area, Brush, Edit, Intervention},
    world::Cell,
};

use super::*;

const PRESETS: Presets = &[
    ("pond", "(world: (width: 60, height: 50), protozoa: (founders: 50))"),
    ("meadow", "(world: (width: 70, height: 40, bounded: true), things: (founders: 20))"),
    ("famine", r#"(preset: "pond", food: (initial: 7), interventions: [(cycle: 9, brush: "erase")])"#),
];

fn refusal(text: &str) -> String {
    Link::read(PRESETS, text).unwrap_err()
}

/// Each dab is a cycle and a cell.
fn walls(dabs: impl IntoIterator<Item = (u64, u16, u16)>) -> Script {
    let mut script = Script::default();
    for (cycle, x, y) in dabs {
        let edit = Edit::paint(Brush::Wall, Area::spot(Cell { x, y }, 1));
        script.add(Intervention::new(Cycle(cycle), edit)).unwrap();
    }
    script
}

#[test]
fn the_world_of_a_link_goes_through_its_edits() {
    let plain = Link::read(PRESETS, "seed=1").unwrap();
    let edited = Link { script: walls([(3, 10, 10)]), ..plain.clone() };
    let read = Link::read(PRESETS, &edited.write(PRESETS).unwrap()).unwrap();
    let [plain, edited, read] = [plain, edited, read].map(|link| {
        let mut world = link.world(0).unwrap();
        world.run_to(Cycle(5));
        world.hash()
    });
    assert!(read == edited && read != plain);
}

#[test]
fn a_link_carries_the_founders_and_the_schedule_of_its_settings_or_the_lack_of_them() {
    let world = Link::read(PRESETS, "seed=1").unwrap().world(0).unwrap();
    let mut anyone = None;
    world.each_organism(|organism| anyone = Some(organism.id));
    let mut stocked = Link::read(PRESETS, r#"interventions=[{"cycle":4,"brush":"ph","ph":3.3}]"#).unwrap();
    let genome = world.genome(anyone.unwrap()).unwrap();
    stocked.settings.schedule.add_founders(genome, 3, Area::Everywhere).unwrap();
    let spared = Link::read(PRESETS, "preset=famine&interventions=[]").unwrap();
    for link in [stocked, spared] {
        let text = link.write(PRESETS).unwrap();
        assert!(!text.contains(['"', '[', '{', ' ']), "{text}");
        assert_eq!(Link::read(PRESETS, &text), Ok(link));
    }
}

#[test]
fn edits_that_would_not_fit_give_no_link() {
    let link =
        Link { script: walls((1..2_000).map(|cycle| (cycle, 5, 5))), ..Link::read(PRESETS, "").unwrap() };
    assert!(link.write(PRESETS).unwrap_err().ends_with("a link holds 8000"));
}

#[test]
fn a_link_names_the_nearest_preset_and_only_what_differs_from_it() {
    let link = Link::read(PRESETS, "?config=meadow&set=mutation_scale%3D0.5#seed=0&cycles=9").unwrap();
    assert_eq!(link.write(PRESETS).unwrap(), "preset=meadow&seed=0&mutation_scale=0.5&cycle=9");
}

#[test]
fn a_link_is_read_as_leniently_as_a_file() {
    let typed = Link::read(PRESETS, "Preset=MEADOW&SEED=2e2&Set=World.Width%3D%2290%22&Cycle=5.0");
    assert_eq!(typed.unwrap(), Link::read(PRESETS, "preset=meadow&seed=200&world.width=90&cycle=5").unwrap());
    assert!(refusal("mutation_scale=0,5").contains("decimal comma"));
}

#[test]
fn what_trackers_add_to_an_address_is_ignored() {
    assert_eq!(Link::read(PRESETS, "seed=1&utm_source=mail&fbclid=x"), Link::read(PRESETS, "seed=1"));
}

#[test]
fn a_refusal_names_the_key_and_the_cause() {
    for (text, cause) in [
        ("seed=-1", "`seed`: expected a whole number"),
        ("cycle=1e99", "`cycle`: expected a whole number"),
        ("seed=1&seed=1", "`seed` is given twice"),
        ("preset=sea", "there is no preset \"sea\""),
        ("world.widht=9", "`world.widht`: unknown key; did you mean `world.width`?"),
        ("mutation_scale=NaN", "`mutation_scale`: "),
        ("world.width=80&world.width=90", "`world.width`: it is given twice"),
        ("world.width=4000&world.height=4000", "`world.width` 4000 by `world.height` 4000 is over"),
        ("edits=!", "`edits`: they are garbled"),
        ("edits=______8", "`edits`: the edits cannot be read"),
        ("founders=[{", "`founders[0]`: bad JSON syntax"),
        ("seed=%FF", "it holds a % code"),
    ] {
        assert!(refusal(text).starts_with(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_link_is_read_up_to_its_limit_and_no_further() {
    let padded = |length: usize| format!("{:&<length$}", "seed=1");
    assert!(Link::read(PRESETS, &padded(MAX_LINK_BYTES)).is_ok());
    assert!(refusal(&padded(MAX_LINK_BYTES + 1)).contains("over the limit of 8000"));
}

#[test]
fn other_rules_are_pointed_out_whether_or_not_the_link_can_be_read() {
    let caveat = |rules: u32| Link::read(PRESETS, &format!("rules={rules}")).unwrap().caveat();
    assert_eq!(caveat(RULES_VERSION), None);
    assert!(caveat(999).unwrap().contains("rules version 999"));
    assert!(caveat(1).unwrap().contains("this is another run"));
    assert!(refusal("rules=999&tides=1").contains("rules version 999"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_written_link_reads_back_exactly(
        preset in 0..2usize,
        shares in prop::collection::vec((any::<prop::sample::Index>(), 0.0..1.0f64), 0..12),
        dabs in prop::collection::vec((1..9_000u64, 0..4u16, 0..4u16), 0..20),
        seed: u64,
        cycle: Option<u64>,
    ) {
        let mut loader = Loader::preset(PRESETS, PRESETS[preset].0).unwrap();
        for (which, share) in shares {
            let setting = which.get(&loader.settings().list()).clone();
            let number = setting.range.map_or(0.0, |[least, most]| least + (most - least) * share);
            for value in [number.to_string(), number.round().to_string(), (share < 0.5).to_string()] {
                let mut tried = loader.clone();
                let fits = tried.set(&format!("{}={value}", setting.key)).is_ok()
                    && tried.clone().finish().is_ok_and(|loaded| admit(&loaded.settings).is_ok());
                if fits {
                    loader = tried;
                    break;
                }
            }
        }
        let link = Link { script: walls(dabs), cycle: cycle.map(Cycle), ..Link::to(loader.settings(), seed) };
        let text = link.write(PRESETS).unwrap();
        prop_assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"=&._-".contains(&byte)));
        prop_assert_eq!(Link::read(PRESETS, &text), Ok(link));
    }

    #[test]
    fn any_text_gives_valid_settings_or_a_short_refusal(
        text in "((seed|cycle|rules|preset|set|edits|world\\.width|\\PC{0,9})=(\\PC{0,300}|[0-9]{1,22}|%[0-9A-F]{2})[&#]){0,4}",
    ) {
        match Link::read(PRESETS, &text) {
            Ok(link) => prop_assert!(link.settings.validate().is_ok()),
            Err(fault) => prop_assert!(fault.chars().count() < 600, "{fault}"),
        }
    }
}

#[test]
fn a_link_carries_added_species_and_diets() {
    const PRESETS: Presets = &[("bare", "()"), ("farm", r#"(species: {"cows": (kind: "things")})"#)];
    let text = r#"(preset: "bare", things: (eats: ["a&b=c"], sight: 2), species: {"a&b=c": (kind: "protozoa", founders: 3)},
        interventions: [(cycle: 2, brush: "kill", species: "a&b=c")])"#;
    for text in
        [text, r#"(preset: "farm", things: (sight: 2))"#, r#"(preset: "farm", species.cows.sight: 2)"#]
    {
        let link =
            Link::to(Loader::file(PRESETS, "", text.as_bytes()).unwrap().finish().unwrap().settings, 1);
        assert_eq!(Link::read(PRESETS, &link.write(PRESETS).unwrap()), Ok(link));
    }
}
