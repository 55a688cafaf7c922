//! Reads a lesson's file. Every error names its key.

use std::{io, sync::Arc};

use tidepool_art::{Palette, Rgba};
use tidepool_sim::{
    Internal, SettingsError, Simulation,
    config::{Files, Loader, Presets},
    document::{Form, Written, decode},
    edit::{Brush, Edit, Founder},
    genome::{GenomeFile, read_form},
};

use super::{
    Answer, Choice, Graph, Lesson, Line, Measure, Puzzle, Step, Task,
    figure::{Condition, Figure, Names, Template},
};

const VERSION_KEY: &str = "lesson_version";
/// In any one list.
const MOST_ITEMS: usize = 40;

pub(super) type Read<T> = Result<T, SettingsError>;

/// Text that runs over several lines is one paragraph.
pub(super) fn prose(written: &Written) -> Result<String, String> {
    Ok(Vec::from_iter(written.text()?.replace(char::is_control, " ").split_whitespace()).join(" "))
}

pub(super) fn name(written: &Written) -> Result<String, String> {
    let name = written.text()?;
    let is_a_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let is_free = is_a_word && !name.eq_ignore_ascii_case("control");
    is_free.then_some(name).ok_or("a name is one word of letters, digits and `_`, and not `control`".into())
}

pub(super) fn pair(written: &Written) -> Result<[f64; 2], String> {
    match written.list()? {
        [first, second] => Ok([first.number()?, second.number()?]),
        _ => Err("expected two numbers in [ ]".into()),
    }
}

/// The list `key`, or else none. One item needs no list. `read` is also given the items before.
pub(super) fn items<T>(form: &mut Form, key: &str, read: impl Fn(&Written, &[T]) -> Read<T>) -> Read<Vec<T>> {
    let list = |written: &Written| match written {
        Written::List(all) if all.len() > MOST_ITEMS => {
            Err(format!("a list holds at most {MOST_ITEMS} items"))
        }
        Written::List(all) => Ok(all.clone()),
        Written::Nothing => Ok(Vec::new()),
        one => Ok(vec![one.clone()]),
    };
    let mut found = Vec::new();
    for (at, item) in form.take(key, list)?.unwrap_or_default().iter().enumerate() {
        found.push(read(item, &found).map_err(|error| error.under(&format!("{key}[{at}]")))?);
    }
    Ok(found)
}

pub(super) fn values<T>(
    form: &mut Form,
    key: &str,
    read: impl Fn(&Written) -> Result<T, String>,
) -> Read<Vec<T>> {
    items(form, key, |item, _| read(item).map_err(|cause| SettingsError::new("", cause)))
}

fn form_of(item: &Written) -> Read<Form> {
    match item {
        Written::Group(entries) => Ok(Form::new(entries.clone())),
        other => Err(SettingsError::new("", format!("expected a group of keys, but found {other}"))),
    }
}

pub(super) fn groups<T>(
    form: &mut Form,
    key: &str,
    read: impl Fn(&mut Form, &[T]) -> Read<T>,
) -> Read<Vec<T>> {
    items(form, key, |item, before| {
        let mut form = form_of(item)?;
        let found = read(&mut form, before)?;
        form.finish().map(|()| found)
    })
}

pub(super) fn conditions(form: &mut Form, key: &str, names: Names) -> Read<Vec<Condition>> {
    values(form, key, |it| Condition::read(&it.text()?, names))
}

/// A lesson is handed out alone, so it names its own genomes and the specimens, and no file.
fn by_name(own: Vec<GenomeFile>) -> Files {
    Arc::new(move |name| {
        let all = || own.iter().chain(crate::specimens());
        let known = || {
            format!(
                "a lesson names one of its `genomes` or a specimen: {}",
                Vec::from_iter(all().map(|it| &*it.name)).join(", ")
            )
        };
        let found = all().find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|it| it.to_ron().into_bytes()).ok_or_else(|| io::Error::other(known()))
    })
}

impl Lesson {
    /// Whether `bytes` are meant as a lesson, however faulty.
    pub fn recognises(bytes: &[u8]) -> bool {
        Form::read(bytes).map_or_else(
            |_| decode(bytes).contains("steps"),
            |form| form.has(VERSION_KEY) || form.has("steps"),
        )
    }

    /// Reads RON or JSON. `origin` is the file's name.
    pub fn read(presets: Presets, origin: &str, bytes: &[u8]) -> Read<Self> {
        Form::read(bytes)
            .and_then(|form| Self::of_form(presets, form, decode(bytes)))
            .map_err(|error| error.within(origin))
    }

    fn of_form(presets: Presets, mut form: Form, text: String) -> Read<Self> {
        form.check_version(VERSION_KEY, Self::VERSION)?;
        let said =
            String::from_iter(form.entries().iter().map(|(key, value)| format!("{key}={}", spelled(value))));
        let files = by_name(items(&mut form, "genomes", |item, _| read_form(form_of(item)?))?);
        let loaded =
            Loader::group(presets, "", form.take_group("settings"), files.clone()).and_then(Loader::finish);
        let settings = loaded.map_err(|error| error.under("settings"))?.settings;
        if settings.world.width as usize * settings.world.height as usize > Self::MAX_CELLS {
            return Err(SettingsError::new(
                "settings.world",
                format!("a lesson's world has at most {} cells; `scale` shrinks one", Self::MAX_CELLS),
            ));
        }
        let seed = form.take("seed", |it| it.whole(0, u64::MAX))?;
        let first = Simulation::new(&settings, seed.unwrap_or(1)).map_err(|error| error.under("settings"))?;
        let editor = Editor(Loader::of_settings(&settings).among(files), &first);

        let guesses = values(&mut form, "guesses", prose)?;
        let guess = |written: &Written| written.whole(1, guesses.len() as u64).map(|it| it as usize - 1);
        let measures = groups(&mut form, "measures", |form, before: &[Measure]| {
            let measure = Measure::read(form, &first)?;
            unique(&measure.name, before.iter().map(|it| &it.name)).map(|()| measure)
        })?;
        let steps =
            groups(&mut form, "steps", |form, before| step(form, Names(&measures, before), &editor, &guess))?;
        let names = Names(&measures, &steps);
        let answer = |form: &mut Form, _: &[Answer]| {
            Ok(Answer {
                when: conditions(form, "when", names)?,
                guess: form.take("guess", guess)?,
                why: form.need("why", prose)?,
            })
        };
        let mut lesson = Self {
            id: xxhash_rust::xxh3::xxh3_64(said.to_lowercase().as_bytes()),
            title: form.need("title", prose)?,
            scene: form.take("scene", prose)?.unwrap_or_default(),
            question: form.need("question", prose)?,
            graphs: groups(&mut form, "graphs", |form, _| graph(form, names))?,
            measured: form.take("measured", |it| Template::read(&prose(it)?, names))?.unwrap_or_default(),
            answers: groups(&mut form, "answers", answer)?,
            puzzle: Puzzle::read(&mut form, names, &editor)?,
            has_control: false,
            text,
            guesses,
            settings,
            seed,
            steps,
            measures,
        };
        form.finish()?;
        lesson.has_control = lesson.names_a_control();
        lesson.check_whole().map(|()| lesson)
    }

    fn names_a_control(&self) -> bool {
        let until = self
            .steps
            .iter()
            .flat_map(|it| if let Task::Play { until, .. } = &it.task { &until[..] } else { &[] });
        let conditions = self
            .answers
            .iter()
            .flat_map(|it| &it.when)
            .chain(self.puzzle.iter().flat_map(|it| &it.goal))
            .chain(until);
        let mut figures = conditions.flat_map(Condition::figures).chain(self.measured.figures());
        figures.any(|it| it.control) || self.graphs.iter().flat_map(|it| &it.lines).any(|it| it.control)
    }

    fn check_whole(&self) -> Read<()> {
        let asks_for_a_guess = self.steps.iter().any(|it| matches!(it.task, Task::Guess));
        let (key, cause) = match (self.length().0, self.unknown_strain()) {
            (0, _) => ("steps", "one of them must `play`".into()),
            (cycles, _) if cycles > Self::MAX_CYCLES => {
                ("steps", format!("they play {cycles} cycles, over the limit of {}", Self::MAX_CYCLES))
            }
            _ if asks_for_a_guess && self.guesses.is_empty() => {
                ("guesses", "a step asks for a guess, and there are none".into())
            }
            _ if self.puzzle.is_none() && self.answers.is_empty() => {
                ("answers", "a lesson needs one, or else a `goal`".into())
            }
            _ if self.puzzle.is_some() && self.seed.is_none() => {
                ("seed", "a puzzle needs one, so that its solution is sure".into())
            }
            (_, Some(strain)) => ("measures", format!("no founder or edit places a strain \"{strain}\"")),
            _ => return Ok(()),
        };
        Err(SettingsError::new(key, cause))
    }

    fn unknown_strain(&self) -> Option<&str> {
        let schedule = &self.settings.schedule;
        let choices = self
            .steps
            .iter()
            .flat_map(|it| if let Task::Edit { choices, .. } = &it.task { &choices[..] } else { &[] });
        let edits = schedule
            .founders()
            .iter()
            .chain(schedule.interventions().interventions().iter().map(|it| &it.edit));
        let edits = Vec::from_iter(edits.chain(choices.map(|it| &it.edit)));
        let places = |edit: &Edit, strain: &str| matches!(edit, Edit::Paint { brush: Brush::Place { founder: Founder::Strain { name, .. }, .. }, .. } if name == strain);
        self.measures
            .iter()
            .filter_map(Measure::strain)
            .find(|strain| !edits.iter().any(|edit| places(edit, strain)))
    }
}

/// A value without what differs between two ways of saving it.
fn spelled(written: &Written) -> String {
    match written {
        Written::List(items) => items.iter().map(|it| spelled(it) + ",").collect(),
        Written::Group(entries) => {
            entries.iter().map(|(key, value)| format!("{key}={};", spelled(value))).collect()
        }
        other => other
            .number()
            .map(|it| it.to_string())
            .or_else(|_| prose(other))
            .unwrap_or_else(|_| other.to_string()),
    }
}

fn unique<'a>(name: &str, mut before: impl Iterator<Item = &'a String>) -> Read<()> {
    match before.any(|other| other.eq_ignore_ascii_case(name)) {
        true => Err(SettingsError::new("name", format!("`{name}` is taken"))),
        false => Ok(()),
    }
}

/// Reads edits, and holds them against the lesson's world.
pub(super) struct Editor<'a>(Loader, &'a Simulation);

impl Editor<'_> {
    /// The group `edit`, if there is one.
    pub(super) fn take(&self, form: &mut Form) -> Read<Option<Edit>> {
        let entries = Some(form.take_group("edit")).filter(|it| !it.is_empty());
        let read = |entries| self.0.edit(entries).and_then(|edit| self.1.vet(&edit).map(|()| edit));
        entries.map(read).transpose().map_err(|error| error.under("edit"))
    }

    pub(super) fn need(&self, form: &mut Form) -> Read<Edit> {
        self.take(form)?.ok_or_else(|| SettingsError::new("edit", "it is missing"))
    }
}

fn step(
    form: &mut Form,
    names: Names,
    editor: &Editor,
    guess: &dyn Fn(&Written) -> Result<usize, String>,
) -> Read<Step> {
    let (text, name) = (form.need("text", prose)?, form.take("name", name)?);
    name.iter().try_for_each(|name| unique(name, names.1.iter().flat_map(|it| &it.name)))?;
    let mut choices = groups(form, "choices", |form, _| {
        Ok(Choice {
            label: Some(form.need("label", prose)?),
            edit: editor.need(form)?,
            expect: form.take("expect", guess)?,
        })
    })?;
    choices.extend(editor.take(form)?.map(|edit| Choice { label: None, edit, expect: None }));
    let (any, until) =
        (form.take("any_edit", Written::switch)?.unwrap_or_default(), conditions(form, "until", names)?);
    let cycles = form.take("play", |it| it.whole(1, Lesson::MAX_CYCLES))?;
    if cycles.is_none() && !until.is_empty() {
        return Err(SettingsError::new("until", "it needs `play`, for the most cycles to wait"));
    }
    let tasks = [
        form.take("guess", Written::switch)?.and_then(|on| on.then_some(Task::Guess)),
        form.take("write", Written::switch)?.and_then(|on| on.then_some(Task::Write)),
        form.take("select", |it| Figure::read(&it.text()?, Names(names.0, &[])))?
            .map(|it| Task::Select(it.measure)),
        cycles.map(|cycles| Task::Play { cycles, until }),
        (any || !choices.is_empty()).then_some(Task::Edit { choices, any }),
    ];
    let mut tasks = tasks.into_iter().flatten();
    match (tasks.next(), tasks.next()) {
        (Some(task), None) => Ok(Step { name, text, task }),
        _ => {
            // A misspelled key is the likelier fault.
            form.clone().finish()?;
            Err(SettingsError::new(
                "",
                "a step has one of `guess`, `select`, `play`, `edit`, `choices`, `any_edit` and `write`",
            ))
        }
    }
}

fn graph(form: &mut Form, names: Names) -> Read<Graph> {
    let line = |form: &mut Form, before: &[Line]| {
        let Figure { measure, control, .. } =
            form.need("measure", |it| Figure::read(&it.text()?, Names(names.0, &[])))?;
        let colour = form.take("colour", colour)?.unwrap_or(Palette::default().distinct(before.len()));
        Ok(Line { label: form.take("label", prose)?.unwrap_or_default(), colour, measure, control })
    };
    let top = |written: &Written| {
        written.number().and_then(|it| (it > 0.0).then_some(it).ok_or("it must be over 0".into()))
    };
    Ok(Graph {
        title: form.need("title", prose)?,
        lines: groups(form, "lines", line)?,
        top: form.take("top", top)?,
    })
}

fn colour(written: &Written) -> Result<Rgba, String> {
    let text = written.text()?;
    let digits = Some(text.trim().trim_start_matches('#')).filter(|it| it.len() == 6);
    let hex = digits
        .and_then(|it| u32::from_str_radix(it, 16).ok())
        .ok_or("expected a colour such as \"#46a0f0\"")?;
    Ok((hex << 8 | 0xff).to_be_bytes())
}
