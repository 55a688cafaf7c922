//! What is fuzzed: the inputs that each target starts from, and what it does with one.
//!
//! A refusal is a good outcome. What is accepted must work, and must survive being written and read again.

use std::{
    error::Error,
    fs,
    io::{self, Cursor},
    sync::Arc,
};

use tidepool::{
    Ancestry, Cycle, Genome, GenomeFile, Kind, OrganismId, Recorder, Recording, Settings, Simulation,
    edit::{Area, Brush, Edit, Founder},
};
use tidepool_lab::{
    Parcel,
    export::{Export, Format, Pruning, Subject},
    lesson::{Answers, Class, Lesson, Submission},
    sweep::Plan,
};
use tidepool_replay::{History, Player};
use tidepool_sim::{Internal, config::Loader, genome::Draft, settings::Value, world::Cell};
use tidepool_web::Link;

use crate::{
    mutate::{self, Dice},
    recording,
    texts::*,
};

/// A run can be as long as it likes, so one that claims more cycles than this is only opened.
const MOST_CYCLES: u64 = 64;

type Verdict = Result<(), Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Recording,
    Settings,
    Genome,
    Plan,
    /// The folder of a sweep.
    Folder,
    Link,
    Lesson,
    /// A student's result.
    Result,
    /// A link to a genome or a lesson.
    Parcel,
}

impl Target {
    pub fn seeds(self) -> Vec<Vec<u8>> {
        let pond = settings(b"()").unwrap();
        let genomes =
            Kind::ALL.iter().map(|&kind| GenomeFile::new("Seed", Genome::random(kind, &pond, 1)).to_ron());
        let texts: Vec<String> = match self {
            Self::Recording => {
                let plain =
                    ["()", SCHEDULE, FLAT, MINDS].map(|text| record(&settings(text.as_bytes()).unwrap()));
                return plain.into_iter().chain([with_timelines(&pond)]).collect();
            }
            Self::Settings => {
                let inline =
                    genomes.take(2).map(|genome| format!("(founders: [(count: 2, genome: {genome})])"));
                inline
                    .chain(
                        ["()", "(preset: \"protozoa\")", SCHEDULE, FLAT, MINDS, &pond.to_ron()]
                            .map(String::from),
                    )
                    .collect()
            }
            Self::Genome => genomes.chain([SWIMMER, ON_ONE_LINE].map(String::from)).collect(),
            Self::Folder => FOLDER.iter().zip(0..).map(|((_, text), at)| format!("{at}{text}")).collect(),
            Self::Plan => {
                vec![
                    PLAN.into(),
                    TREATMENTS.into(),
                    "{\"settings\": {}, \"vary\": {\"world.width\": [20, 30]}}".into(),
                ]
            }
            Self::Lesson => vec![LESSON.into(), format!("{}{PUZZLE}", &LESSON[..LESSON.len() - 1])],
            Self::Result => {
                let lesson = Arc::new(Lesson::read(PRESETS, "", LESSON.as_bytes()).unwrap());
                vec![Submission::new(&lesson.play(1, 0).unwrap(), &Answers::default()).to_json()]
            }
            Self::Parcel => {
                let files = genomes.map(|it| (Parcel::GENOME, it)).chain([(Parcel::LESSON, LESSON.into())]);
                files.map(|(key, text)| Parcel { key, bytes: text.into_bytes() }.write().unwrap()).collect()
            }
            Self::Link => {
                ["()", SCHEDULE, MINDS].map(|text| link_to(settings(text.as_bytes()).unwrap())).into()
            }
        };
        texts.into_iter().map(String::into_bytes).collect()
    }

    pub fn mutate(self, parent: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
        if self == Self::Recording {
            return recording::mutate(parent, donor, dice);
        }
        let mut input = parent.to_vec();
        (0..*dice.pick(&[1, 1, 2, 4])).for_each(|_| mutate::text(&mut input, donor, dice));
        if self != Self::Link && dice.below(50) == 0 {
            let marked = format!("\u{feff}{}", String::from_utf8_lossy(&input));
            input = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            mutate::bytes(&mut input, donor, dice);
        }
        input
    }

    pub fn run(self, input: &[u8]) -> Result<(), String> {
        let verdict = match self {
            Self::Recording => try_recording(input),
            Self::Settings => try_settings(input),
            Self::Genome => try_genome(input),
            Self::Plan => Plan::read(PRESETS, "fuzz", input).map(drop).map_err(Into::into),
            Self::Folder => try_folder(input),
            Self::Lesson => try_lesson(input),
            Self::Result => try_result(input),
            Self::Parcel => {
                Parcel::read(&String::from_utf8_lossy(input)).transpose().map(drop).map_err(Into::into)
            }
            Self::Link => try_link(&String::from_utf8_lossy(input)),
        };
        verdict.map_err(|error| error.to_string()).inspect_err(|message| {
            assert!(message.len() < 2_000 && !message.contains(char::is_control), "unprintable: {message:?}");
        })
    }
}

fn settings(input: &[u8]) -> Result<Settings, tidepool::SettingsError> {
    Ok(Loader::file(PRESETS, "fuzz", input)?.finish()?.settings)
}

fn edited(settings: &Settings) -> Simulation {
    let mut world = Simulation::new(settings, 1).unwrap();
    let founder = Founder::Of(Genome::random(Kind::Protozoa, settings, 1));
    world.queue(Edit::paint(Brush::Place { founder, count: 2 }, Area::spot(Cell { x: 5, y: 5 }, 2))).unwrap();
    world.queue(Edit::paint(Brush::Mutate(None), Area::Everywhere)).unwrap();
    world.queue(Edit::set("ph.diffusion", Value::Number(0.1))).unwrap();
    world
}

fn record(settings: &Settings) -> Vec<u8> {
    let mut world = edited(settings);
    let mut recorder = Recorder::start(Vec::new(), &world, None).unwrap();
    for _ in 0..6 {
        world.step();
        recorder.record(&world).unwrap();
    }
    recorder.finish(&world).unwrap()
}

fn with_timelines(settings: &Settings) -> Vec<u8> {
    let mut player = Player::live(edited(settings), None, None);
    (0..5).for_each(|_| player.step());
    player.edit_in_branch(Edit::paint(Brush::Food, Area::spot(Cell { x: 9, y: 9 }, 2))).unwrap();
    (0..2).for_each(|_| player.step());
    player.save_whole(Vec::new()).unwrap()
}

fn link_to(settings: Settings) -> String {
    let mut link = Link::to(settings, 1);
    (link.script, link.cycle) = (edited(&link.settings).script().clone(), Some(Cycle(3)));
    link.write(PRESETS).unwrap()
}

/// A large world is rightly slow.
fn is_small(settings: &Settings) -> bool {
    settings.memory_needed() < 1_000_000 && settings.creatures.population_floor < 100
}

fn live_on(mut world: Simulation) {
    for _ in 0..3 {
        world.step();
        world.check().unwrap();
    }
    assert_eq!(world.copy().hash(), world.hash());
}

/// The first byte says which file the rest takes the place of.
fn try_folder(input: &[u8]) -> Verdict {
    let (folder, (&first, rest)) = (tempfile::tempdir()?, input.split_first().ok_or("it is empty")?);
    ["runs", "histories"].iter().try_for_each(|name| fs::create_dir(folder.path().join(name)))?;
    for (at, (name, text)) in FOLDER.iter().enumerate() {
        let is_replaced = usize::from(first) % FOLDER.len() == at;
        fs::write(folder.path().join(name), if is_replaced { rest } else { text.as_bytes() })?;
    }
    assert!(!tidepool_lab::report::of_sweep(folder.path())?.contains("<script"));
    Ok(())
}

fn try_lesson(input: &[u8]) -> Verdict {
    let lesson = Arc::new(Lesson::read(PRESETS, "fuzz", input)?);
    if is_small(&lesson.settings) && lesson.length().0 <= MOST_CYCLES {
        (0..lesson.ways()).try_for_each(|way| lesson.rehearse(1, way).map(drop))?;
    }
    Ok(())
}

fn try_result(input: &[u8]) -> Verdict {
    let mut class = Class::new(PRESETS, vec![("fuzz".into(), Ok(input.into()))], None);
    let is_quick = class.lesson.as_ref().is_some_and(|it| is_small(&it.settings));
    if let Some(result) = class.waiting.first().filter(|it| is_quick && it.1.cycle.0 <= MOST_CYCLES) {
        let graded = class.grade(result, &mut None, || true).expect("nothing stops it");
        class.add("fuzz", graded);
    }
    assert!(!tidepool_lab::report::of_class(&class).contains("<script"));
    Ok(class.write_csv(&mut io::sink())?)
}

fn try_settings(input: &[u8]) -> Verdict {
    let read = settings(input)?;
    let dump = if input.len().is_multiple_of(2) { read.to_json() } else { read.to_ron() };
    assert!(settings(dump.as_bytes()).unwrap() == read, "the dump loads as other settings");
    if is_small(&read) {
        live_on(Simulation::new(&read, 1)?);
    }
    Ok(())
}

fn try_genome(input: &[u8]) -> Verdict {
    let is_recognised = GenomeFile::recognises(input);
    let file = GenomeFile::read("fuzz", input)?;
    assert!(is_recognised);
    assert_eq!(GenomeFile::read("fuzz", file.to_ron().as_bytes()).unwrap().genome, file.genome);
    let mut pond = settings(b"()")?;
    let mut draft = Draft::of(&file.genome, &pond);
    draft.fit(&pond);
    pond.schedule.add_founders(draft.finish().unwrap(), 1, Area::Everywhere).unwrap();
    pond.validate().unwrap();
    live_on(Simulation::new(&pond, 1)?);
    Ok(())
}

fn try_link(text: &str) -> Verdict {
    let link = Link::read(PRESETS, text)?;
    assert!(Link::read(PRESETS, &link.write(PRESETS)?).unwrap() == link, "the link reads back as another");
    if is_small(&link.settings) {
        live_on(link.world(1)?);
    }
    Ok(())
}

/// What the graphs and the report make of history and lineage.
fn summarise(recording: &mut Recording) -> Verdict {
    let (mut history, mut ancestry) =
        (History::new(recording.settings().history.interval), Ancestry::default());
    recording.each_row(|row| history.push(&row))?;
    tidepool_art::columns(history.rows(), 4).iter().for_each(|row| _ = row.population.total());
    recording.each_life_event(recording.last_cycle(), |cycle, event| ancestry.add(cycle, event))?;
    ancestry.common_ancestor_born();
    Ok(())
}

fn try_recording(input: &[u8]) -> Verdict {
    let mut recording = <Recording>::open(Box::new(Cursor::new(input.to_vec())))?;
    let last = recording.last_cycle();
    recording.caveats();
    if last.0 > MOST_CYCLES || !is_small(recording.settings()) {
        return Ok(recording.each_row(drop)?);
    }
    let world = recording.world_at(last)?;
    let passed_over = recording.take_notes().pop();
    let mut anyone = OrganismId(1);
    world.each_organism(|organism| anyone = organism.id);
    live_on(world);
    // Each reader is slow beside opening, so an input gets only one, chosen by its own bytes.
    let subjects = [
        Subject::History,
        Subject::Organisms,
        Subject::Phylogeny(Pruning::default()),
        Subject::Descent(anyone),
    ];
    match crc32fast::hash(input) as usize % 32 {
        turn @ 0..8 => {
            Export::new(subjects[turn % 4], Format::Csv).write(&mut recording, &mut io::sink()).map(drop)?
        }
        8..16 => summarise(&mut recording)?,
        16..20 => {
            Export::new(subjects[2], Format::Newick).write(&mut recording, &mut io::sink()).map(drop)?
        }
        20..24 => drop(recording.verify(drop)?),
        24..27 => drop(Recorder::continuing(io::sink(), &mut recording)?),
        // Unoptimised, its pictures take seconds.
        27 if !cfg!(debug_assertions) => drop(tidepool_lab::report::of_run(&mut recording, "fuzz")?),
        _ => {
            let mut player = Player::replay(recording)?;
            player.seek(last);
            (0..=last.0).for_each(|_| player.step());
        }
    }
    passed_over.map_or(Ok(()), |note| Err(note.into()))
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    /// Mutants of a refused input would never get past its first fault.
    #[test]
    fn every_input_that_is_started_from_is_accepted() {
        for target in Target::value_variants() {
            for (at, seed) in target.seeds().iter().enumerate() {
                assert_eq!(target.run(seed), Ok(()), "{target:?} {at}");
            }
        }
    }
}
