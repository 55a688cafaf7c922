//! How long `tidepool lesson collect` takes over a class of 200, for each lesson that is named after `--`, or all.

use std::{error::Error, fs, process::Command, time::Instant};

use tidepool::PRESETS;
use tidepool_lab::{
    lesson::{Answers, Submission, all_built_in},
    trials,
};

const STUDENTS: u32 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let threads = std::thread::available_parallelism()?.get();
    let lessons = all_built_in(PRESETS).iter().filter(|(_, lesson)| lesson.puzzle.is_none());
    for (name, lesson) in lessons.filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name)) {
        let (folder, mut results) = (tempfile::tempdir()?, Vec::new());
        let hand_in = |seed: u64| {
            let answers = Answers { name: format!("Student {seed}"), guess: Some(0), ..Answers::default() };
            Some(Submission::new(&lesson.play(seed, 0).ok()?, &answers))
        };
        trials(1, STUDENTS, threads, hand_in, |it| results.push(it))?;
        for result in results {
            fs::write(folder.path().join(format!("{}.json", result.seed)), result.to_json())?;
        }
        let (start, mut collect) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_tidepool")));
        let said =
            collect.args(["lesson", "collect", ".", "--out", "class.html"]).current_dir(&folder).output()?;
        println!(
            "{name}, {:.0} s: {}",
            start.elapsed().as_secs_f64(),
            String::from_utf8(said.stdout)?.trim()
        );
    }
    Ok(())
}
