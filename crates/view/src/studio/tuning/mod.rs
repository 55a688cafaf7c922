//! The settings panel, made from the declarations of the settings.

mod new_species;
#[cfg(test)]
mod tests;
mod window;

use tidepool_replay::Player;
use tidepool_sim::{
    Settings, SettingsError,
    edit::{Edit, Intervention},
    settings::{Setting, Value},
};
pub(super) use window::TuningWindow;

/// How the keys of added species begin.
const SPECIES: &str = "species.";

/// The settings of a run: those that it began with, and each of the player's changes at its cycle.
pub(crate) fn settings_of(player: &Player) -> Result<Settings, SettingsError> {
    let mut settings = player.world().initial_settings().clone();
    for Intervention { cycle, edit, .. } in player.script().interventions() {
        if matches!(edit, Edit::Set(_)) {
            settings.schedule.add(*cycle, edit.clone())?;
        }
    }
    Ok(settings)
}

fn changes_in(edits: &[Intervention]) -> impl Iterator<Item = &(String, Value)> {
    edits.iter().flat_map(|due| match &due.edit {
        Edit::Set(changes) => &changes[..],
        _ => &[],
    })
}

#[derive(Default)]
struct Tuning {
    search: String,
    only_changed: bool,
    /// New values of settings that cannot change while a world runs.
    waiting: Vec<(String, Value)>,
    /// The key whose last change was refused, and why.
    refusal: Option<(String, String)>,
}

/// One setting as the panel shows it.
struct Line {
    /// With the value that the player has chosen.
    setting: Setting,
    /// Its value when the run began.
    start: Value,
}

impl Line {
    fn is_changed(&self) -> bool {
        self.setting.value != self.start
    }

    /// `protozoa`, `tree` and `max_nodes`. The first two may be empty. The section of an added species is
    /// `species.NAME`.
    fn place(&self) -> [&str; 3] {
        let (path, name) = self.setting.key.rsplit_once('.').unwrap_or(("", &self.setting.key));
        let dot = path.match_indices('.').nth(usize::from(path.starts_with(SPECIES)));
        let (section, group) = dot.map_or((path, ""), |(at, _)| (&path[..at], &path[at + 1..]));
        [section, group, name]
    }
}

impl Tuning {
    /// The changes that the shown world has not taken yet: edits that wait for their cycle, and
    /// values that wait for a new world.
    fn changes(&self, player: &Player) -> Vec<(String, Value)> {
        let next = player.script().at(player.world().cycle().plus(1));
        changes_in(next).filter(|_| !player.is_in_the_past()).chain(&self.waiting).cloned().collect()
    }

    fn all_lines(&self, player: &Player) -> Vec<Line> {
        let (world, changes) = (player.world(), self.changes(player));
        let line = |(mut setting, start): (Setting, Setting)| {
            let chosen = changes.iter().rfind(|(key, _)| *key == setting.key);
            setting.value = chosen.map_or(setting.value, |&(_, value)| value);
            Line { setting, start: start.value }
        };
        world.settings().list().into_iter().zip(world.initial_settings().list()).map(line).collect()
    }

    /// Every word of the search must be in its key or its help.
    fn shows(&self, line: &Line) -> bool {
        let has = |word: &str| {
            let word = word.to_lowercase();
            line.setting.key.to_lowercase().contains(&word)
                || line.setting.help.to_lowercase().contains(&word)
        };
        (line.is_changed() || !self.only_changed) && self.search.split_whitespace().all(has)
    }

    fn is_filtered(&self) -> bool {
        self.only_changed || !self.search.trim().is_empty()
    }

    /// Makes the change as an edit if it can be one, or else keeps it for a new world.
    fn set(&mut self, player: &mut Player, line: &Line, value: Value) {
        let key = &line.setting.key;
        self.refusal = None;
        if value == line.setting.value {
            return;
        }
        if line.setting.live {
            self.refusal = player.edit(Edit::set(key, value)).err().map(|why| (key.clone(), why.to_string()));
        } else {
            self.waiting.retain(|(other, _)| other != key);
            self.waiting.extend((value != line.start).then(|| (key.clone(), value)));
        }
    }

    /// For a new world or a file, which starts with all that the player has changed so far. What the
    /// run's own settings change on schedule, they will change again.
    fn settings(&self, player: &Player) -> Result<Settings, SettingsError> {
        let made = changes_in(player.script().up_to(player.world().cycle())).cloned();
        player.world().initial_settings().change(&Vec::from_iter(made.chain(self.changes(player))))
    }
}
