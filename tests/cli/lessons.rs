//! Lessons and puzzles as files, and a class's results.

use std::sync::Arc;

use tidepool::{
    Cycle, PRESETS,
    edit::{Area, Brush, Edit, Intervention, Script},
};
use tidepool_lab::lesson::{Answers, Course, LESSONS, Lesson, PUZZLES, Submission, all_built_in};

use crate::Sandbox;

/// As a teacher might write one.
pub const POND: &str = r#"(
  title: "Cull", question: "Do they come back?", guesses: ["Yes", "No"],
  settings: (preset: "protozoa", scale: 0.02, history: (interval: 5), protozoa: (founders: 4000)),
  measures: [(name: "alive")],
  steps: [
    (text: "Guess.", guess: true),
    (text: "Play.", play: 10, name: "before"),
    (text: "Kill them.", edit: (brush: "kill")),
    (text: "Play on.", play: 500, until: "alive = 0", name: "after"),
    (text: "Why?", write: true),
  ],
  graphs: [(title: "Alive", lines: [(measure: "alive"), (measure: "control.alive")])],
  measured: "{alive.before.start} became {alive.after.end}.",
  answers: [(when: ["alive.after.end < 0.5 * control.alive.after.end - 1"], guess: 2, why: "The dead have no children.")],
)"#;

fn read(text: &str) -> Arc<Lesson> {
    Arc::new(Lesson::read(PRESETS, "pond.ron", text.as_bytes()).unwrap())
}

pub fn result(lesson: &str, seed: u64, name: &str, answer: &str) -> String {
    let answers = Answers {
        name: name.into(),
        guess: Some(seed as usize % 2),
        written: [(4, answer.into())].into(),
        ..Answers::default()
    };
    Submission::new(&read(lesson).play(seed, 0).unwrap(), &answers).to_json()
}

#[test]
fn every_lesson_shows_what_it_should_and_every_puzzle_is_solved_by_its_solution_and_not_by_doing_nothing() {
    assert_eq!((LESSONS.len(), PUZZLES.len(), all_built_in(PRESETS).len()), (8, 8, 16));
    for (name, lesson) in all_built_in(PRESETS) {
        assert_eq!(lesson.puzzle.is_some(), PUZZLES.iter().any(|it| it.0 == *name));
        assert_eq!(
            lesson.seed.is_some(),
            lesson.puzzle.is_some(),
            "each student of {name} has their own seed"
        );
        for way in 0..lesson.ways() {
            let rehearsal = lesson.rehearse(lesson.seed.unwrap_or(1), way).unwrap();
            assert!(rehearsal.as_expected, "{name}: {rehearsal:?}");
        }
    }
}

#[test]
fn a_solution_over_the_budget_or_with_another_brush_does_not_count() {
    let gate = &all_built_in(PRESETS).iter().find(|it| it.0 == "gate").unwrap().1;
    for (brush, cause) in
        [(Brush::Erase, "the budget is 1"), (Brush::Food, "not among this puzzle's brushes")]
    {
        let (mut script, mut course) =
            (gate.puzzle.as_ref().unwrap().solution.clone(), Course::new(gate.clone(), 1).unwrap());
        script
            .add(Intervention::new(
                Cycle(590),
                Edit::paint(brush, Area::spot(tidepool::Cell { x: 3, y: 3 }, 0)),
            ))
            .unwrap();
        assert!(course.follow(&script, Cycle(600), || true));
        let finding = course.finding().unwrap();
        assert!(!finding.is_expected && finding.why.contains(cause), "{finding:?}");
    }
}

#[test]
fn a_course_finds_the_same_in_any_slices_and_takes_back_what_is_undone() {
    let (lesson, none) = (read(POND), Script::default());
    let whole = lesson.play(3, 0).unwrap();
    assert_eq!(whole.world().cycle(), Cycle(15), "`until` ends the step at the first reading after the cull");
    let (script, mut sliced) = (whole.world().script().clone(), Course::new(lesson, 3).unwrap());
    for (script, end, done) in
        [(&none, 10, 2), (&script, 10, 3), (&none, 10, 2), (&none, 40, 2), (&none, 4, 1), (&script, 99, 5)]
    {
        let mut turns = [true, false].into_iter().cycle();
        while !sliced.follow(script, Cycle(end), || turns.next().unwrap()) {}
        assert_eq!(sliced.steps_done(), done, "at {end}");
    }
    assert_eq!(sliced.finding(), whole.finding());
}

#[test]
fn check_passes_a_sound_lesson_however_it_is_saved_and_fails_one_whose_conclusion_does_not_hold() {
    let sandbox = Sandbox::new();
    let saved = format!("\u{feff}{}", POND.replace('\n', "\r\n").replace("title", "Title"));
    assert_eq!(read(&saved).id, read(POND).id);
    sandbox.write("pond.ron", saved);
    sandbox.run("lesson check pond.ron --seeds 3").exited(0, &["as expected on 3 of 3"]);
    sandbox.write("wrong.ron", POND.replace("end < 0.5", "end > 0.5"));
    sandbox.run("lesson check wrong.ron --seeds 3").exited(1, &["as expected on 0 of 3"]);
    let link = sandbox.run("lesson link pond.ron --page https://example.org/pond/").succeeded().out;
    let parameters = link.trim().strip_prefix("https://example.org/pond/#").unwrap();
    assert_eq!(tidepool_web::Link::read(PRESETS, parameters).unwrap().lesson, Some(read(POND)));
}

#[test]
fn a_fault_in_a_lesson_is_named_by_file_key_and_cause() {
    for (sound, faulty, said) in [
        ("play: 10,", "paly: 10,", "`steps[1].paly`: unknown key; did you mean `play`?"),
        (
            "{alive.before.start}",
            "{alive.befor.start}",
            "`measured`: `befor` is no earlier step that plays; there are: before, after",
        ),
        ("alive = 0", "alive", "`steps[3].until[0]`: a condition compares"),
        ("alive = 0", "al\\u{1b}ive = 0", "`al ive` is no measure"),
        ("guess: 2", "guess: 3", "`answers[0].guess`"),
        ("brush: \"kill\"", "brush: \"place\", genome: \"mine.ron\"", "one of its `genomes` or a specimen"),
        ("scale: 0.02", "scale: 9", "`settings.world`: a lesson's world has at most 65536 cells"),
        (
            "(name: \"alive\")",
            "(name: \"alive\", strain: \"Blue\")",
            "no founder or edit places a strain \"Blue\"",
        ),
        ("play: 500", "play: 50000", "`steps`: they play 50010 cycles"),
        ("title:", "lesson_version: 2, title:", "newer Tidepool"),
    ] {
        let error = Lesson::read(PRESETS, "pond.ron", POND.replacen(sound, faulty, 1).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("pond.ron: ") && error.contains(said), "{error}");
    }
}

#[test]
fn collect_replays_each_result_names_the_bad_ones_and_keeps_what_students_type_as_text() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("class/Zoë")).unwrap();
    let honest = result(POND, 3, "Ada", "Because.");
    for (name, text) in [
        ("ada.json", honest.clone()),
        ("ada (1).json", honest.replace("Ada", "Bob")),
        (
            "Zoë/result.json",
            format!(
                "\u{feff}{}",
                result(POND, 4, "=1+1", "<script>alert(1)</script>\n\"x\", y").replace('\n', "\r\n")
            ),
        ),
        ("cut.json", honest[..300].into()),
        ("forged.json", result(POND, 5, "Eve", "").replace("\"seed\": \"5\"", "\"seed\": \"6\"")),
        ("other.json", result(&POND.replace("Cull", "Other"), 7, "Oli", "")),
        ("notes.txt", "Bring pens".into()),
        (".DS_Store", "".into()),
    ] {
        sandbox.write(&format!("class/{name}"), text);
    }
    let causes = [
        "ada (1).json\": it repeats the run of ada.json",
        "cut.json",
        "forged.json\": run again",
        "another lesson, “Other”",
        "notes.txt",
    ];
    for _ in 0..2 {
        let ran = sandbox.run("lesson collect class --out class/all.html --json").exited(0, &causes).json();
        assert_eq!([&ran[0]["results"], &ran[0]["skipped"]], [2, 5]);
    }
    let page = String::from_utf8(sandbox.read("class/all.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains("forged.json"));
    assert_eq!(page.matches("<polyline").count(), 2 * 2);
    let gradebook = sandbox.read("class/all.csv");
    let rows = Vec::from_iter(csv::Reader::from_reader(&*gradebook).into_records().map(Result::unwrap));
    let cells = |row: usize| [0, 3, 4, 5, 8, 9].map(|at| &rows[row][at]);
    assert_eq!(cells(0), ["'=1+1", "Yes", "No", "false", "0.0", "<script>alert(1)</script>\n\"x\", y"]);
    assert_eq!(cells(1), ["Ada", "No", "No", "true", "0.0", "Because."]);
}

#[test]
fn a_link_to_a_solved_puzzle_is_short_and_replays_it() {
    for (name, lesson) in all_built_in(PRESETS).iter().filter(|it| it.1.puzzle.is_some()) {
        let mut link = tidepool_web::Link::to(lesson.settings.clone(), lesson.seed.unwrap());
        link.script = lesson.puzzle.as_ref().unwrap().solution.clone();
        let text = link.write(PRESETS).unwrap();
        let read = tidepool_web::Link::read(PRESETS, &text).unwrap();
        assert!(text.starts_with(&format!("lesson={name}&")) && text.len() < 1_000, "{text}");
        assert_eq!((&read.settings, read.seed, &read.script), (&link.settings, link.seed, &link.script));
    }
}

#[test]
fn the_golden_lesson_result_and_links_still_open() {
    let golden = |name: &str| {
        std::fs::read(format!("{}/tests/golden/classroom/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let lesson = Lesson::read(PRESETS, "", &golden("lesson.ron")).unwrap();
    assert_eq!((&*lesson.title, lesson.steps.len(), lesson.length()), ("Selection", 6, Cycle(1_200)));
    let result = Submission::read(&golden("result.json")).unwrap();
    assert_eq!((&*result.name, result.cycle), ("Golden", Cycle(1_200)));
    let carried = |name: &str| {
        tidepool_lab::Parcel::read(&String::from_utf8(golden(name)).unwrap()).unwrap().unwrap().bytes
    };
    assert_eq!(carried("lesson.link"), golden("lesson.ron"));
    assert_eq!(tidepool::GenomeFile::read("", &carried("genome.link")).unwrap().name, "Wader");
}
