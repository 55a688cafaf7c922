//! Fills a schedule, within the limit on its length as text.

mod read;
mod write;

pub(super) use read::edit as read_edit;

use std::{io, num::NonZeroU32, sync::Arc};

use crate::{
    Cycle, Settings, SettingsError,
    document::Syntax,
    identity::Genome,
    settings::{
        Repeat, Schedule,
        edits::{Area, Brush, Edit, Founder, Intervention},
    },
};

/// Reads a file that settings name by its path.
pub type Files = Arc<dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync>;

pub(super) const FOUNDERS: &str = "founders";
pub(super) const ZONE: &str = "zone";
pub(super) const INTERVENTIONS: &str = "interventions";

impl Schedule {
    /// As text, which leaves room for the other settings in a file that can be read again.
    pub const MAX_TEXT_BYTES: usize = 900 << 10;

    /// Adds `area` to the zone.
    pub fn add_to_zone(&mut self, area: Area) -> Result<(), SettingsError> {
        let edit = Edit::paint(Brush::Zone(true), area.clone());
        edit.check_limits()?;
        self.text_bytes[2] += self.room_for(None, &edit)?;
        Arc::make_mut(&mut self.zone).push(area);
        Ok(())
    }

    /// With each edit, and each area of the zone, changed.
    pub(super) fn changed(
        &self,
        edit: impl Fn(&Edit) -> Result<Edit, SettingsError>,
        area: impl Fn(&Area) -> Area,
    ) -> Result<Self, SettingsError> {
        let mut new = Self::default();
        for founders in self.founders.iter() {
            if let Edit::Paint { brush: Brush::Place { founder, count }, area, .. } = edit(founders)? {
                new.place(founder, count, area)?;
            }
        }
        self.zone.iter().try_for_each(|it| new.add_to_zone(area(it)))?;
        let mut repeats = self.repeats.iter().peekable();
        for it in self.script.interventions() {
            match repeats
                .next_if(|repeat| repeat.first == *it)
                .and_then(|it| Some((NonZeroU32::new(it.every)?, it.until)))
            {
                Some((every, until)) => new.repeat(it.cycle, every, until, edit(&it.edit)?)?,
                None => new.add(it.cycle, edit(&it.edit)?)?,
            }
        }
        Ok(new)
    }

    /// Each time that an edit is due from `first` to `last`, in order. One that is only due earlier is a fault.
    pub(crate) fn unrolled(&self, first: Cycle, last: Cycle) -> Result<Vec<Intervention>, SettingsError> {
        const MOST: usize = 100_000;
        let (past, coming) = self.script.interventions().split_at(self.script.up_to(first.minus(1)).len());
        if let Some(it) = past.iter().find(|&it| self.repeats.iter().all(|repeat| repeat.first != *it)) {
            let cause = format!("cycle {} is past; the run goes on with cycle {first}", it.cycle);
            return Err(SettingsError::new(INTERVENTIONS, cause));
        }
        let again = self.repeats.iter().flat_map(|it| {
            let (every, until) = (u64::from(it.every), it.until.unwrap_or(last).min(last));
            let start = it.first.cycle.plus(first.since(it.first.cycle).div_ceil(every).max(1) * every);
            (start.0..=until.0)
                .step_by(every as usize)
                .map(|cycle| Intervention::new(Cycle(cycle), it.first.edit.clone()))
        });
        let mut all = Vec::from_iter(coming.iter().cloned().chain(again).take(MOST + 1));
        if all.len() > MOST {
            return Err(SettingsError::new(
                INTERVENTIONS,
                format!("they come to over {MOST} edits; give `until`"),
            ));
        }
        all.sort_by_key(|it| it.cycle);
        Ok(all)
    }

    /// Makes `edit` at the start of `cycle`, and again `every` so many cycles, up to `until` or for ever.
    pub fn repeat(
        &mut self,
        cycle: Cycle,
        every: NonZeroU32,
        until: Option<Cycle>,
        edit: Edit,
    ) -> Result<(), SettingsError> {
        if let Some(last) = until.filter(|&last| last < cycle) {
            return Err(SettingsError::new("until", format!("{last} is before its first cycle, {cycle}")));
        }
        self.add(cycle, edit.clone())?;
        self.text_bytes[1] += 64;
        let at = self.repeats.partition_point(|it| it.first.cycle <= cycle);
        Arc::make_mut(&mut self.repeats)
            .insert(at, Repeat { first: Intervention::new(cycle, edit), every: every.get(), until });
        Ok(())
    }

    /// Starts `count` organisms with `genome` on random cells of `area`, after any random founders.
    pub fn add_founders(&mut self, genome: Genome, count: u32, area: Area) -> Result<(), SettingsError> {
        self.place(Founder::Of(genome), count, area)
    }

    /// The same for any `founder`.
    pub fn place(&mut self, founder: Founder, count: u32, area: Area) -> Result<(), SettingsError> {
        self.found(Edit::paint(Brush::Place { founder, count }, area))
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
        for (at, area) in self.zone.iter().enumerate() {
            let edit = Edit::paint(Brush::Zone(true), area.clone());
            edit.rehearse(&mut settings.clone()).map_err(|error| error.under(&format!("{ZONE}[{at}]")))?;
        }
        self.script.check(settings).map_err(|error| SettingsError::new(INTERVENTIONS, error.to_string()))
    }
}
