//! The part of the settings that names founders by their genomes, and edits by their cycles.

mod read;
mod write;

use std::{io, sync::Arc};

use super::{Declared, Field, Rules, Settings, SettingsError, Syntax};
use crate::{
    Cycle,
    edit::{Area, Brush, Edit, Founder, Intervention, Script},
    genome::Genome,
};

/// Reads a file that settings name by its path.
pub type Files = Arc<dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync>;

pub(super) const FOUNDERS: &str = "founders";
pub(super) const INTERVENTIONS: &str = "interventions";

/// What a settings file lists under `founders` and `interventions`, with every genome embedded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    /// Each places organisms, in cycle 0.
    founders: Arc<Vec<Edit>>,
    script: Script,
    /// The length of each as text.
    text_bytes: [usize; 2],
}

/// It holds no setting with a key.
impl Declared for Schedule {
    fn visit(&mut self, _: &str, _: &'static str, _: Rules, _: &mut dyn FnMut(Field)) {}
}

impl Schedule {
    /// As text, which leaves room for the other settings in a file that can be read again.
    #[doc(hidden)]
    pub const MAX_TEXT_BYTES: usize = 900 << 10;

    /// Whether it has neither founders nor edits.
    pub fn is_empty(&self) -> bool {
        self.founders.is_empty() && self.script.is_empty()
    }

    /// In each cycle these come before the player's edits.
    pub fn interventions(&self) -> &Script {
        &self.script
    }

    /// Each places organisms, in cycle 0.
    pub fn founders(&self) -> &[Edit] {
        &self.founders
    }

    /// Starts `count` organisms with `genome` on random cells of `area`, after any random founders.
    pub fn add_founders(&mut self, genome: Genome, count: u32, area: Area) -> Result<(), SettingsError> {
        self.found(Edit::paint(Brush::Place { founder: Founder::Of(genome), count }, area))
    }

    fn found(&mut self, edit: Edit) -> Result<(), SettingsError> {
        edit.check_limits()?;
        self.text_bytes[0] += self.room_for(None, &edit)?;
        Arc::make_mut(&mut self.founders).push(edit);
        Ok(())
    }

    /// Makes `edit` at the start of `cycle`.
    pub fn add(&mut self, cycle: Cycle, edit: Edit) -> Result<(), SettingsError> {
        let bytes = self.room_for(Some(cycle), &edit)?;
        self.script.add(Intervention::new(cycle, edit))?;
        self.text_bytes[1] += bytes;
        Ok(())
    }

    fn room_for(&self, cycle: Option<Cycle>, edit: &Edit) -> Result<usize, SettingsError> {
        let text = write::edit(cycle, edit);
        let bytes = 8 + text.write(&Syntax::RON, 2).len().max(text.write(&Syntax::JSON, 2).len());
        if self.text_bytes.iter().sum::<usize>() + bytes > Self::MAX_TEXT_BYTES {
            let limit = Self::MAX_TEXT_BYTES >> 10;
            let cause =
                format!("with their genomes, `{FOUNDERS}` and `{INTERVENTIONS}` are limited to {limit} KiB");
            return Err(SettingsError::new("", cause));
        }
        Ok(bytes)
    }

    pub(super) fn validate(&self, settings: &Settings) -> Result<(), SettingsError> {
        for (at, edit) in self.founders.iter().enumerate() {
            edit.rehearse(&mut settings.clone())
                .map_err(|error| error.under(&format!("{FOUNDERS}[{at}]")))?;
        }
        self.script.check(settings).map_err(|error| SettingsError::new(INTERVENTIONS, error.to_string()))
    }
}
