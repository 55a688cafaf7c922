//! Checks that settings fit together.

use crate::{
    Kind, Settings, SettingsError,
    settings::{Rules, Setting},
};

impl Settings {
    /// Checks that every value is in its range and that they fit together.
    pub fn validate(&self) -> Result<(), SettingsError> {
        self.validate_values()?;
        self.validate_size()?;
        self.schedule.validate(self)
    }

    pub(super) fn validate_values(&self) -> Result<(), SettingsError> {
        self.validate_keys()?;
        self.list().iter().try_for_each(Setting::validate)?;
        self.world.validate()?;
        self.ph.validate()?;
        self.food.validate()?;
        self.challenge.validate()?;
        self.gack.validate()?;
        self.stuff.validate()?;
        self.validate_species()?;
        self.validate_room()
    }

    /// Refuses values that are not of a species' kind, which only a program can have given it.
    pub(crate) fn validate_keys(&self) -> Result<(), SettingsError> {
        for species in self.species.all().filter(|species| species.is_added()) {
            let mut values = self.species.get(species).values.clone();
            self.clone().section(species.kind()).visit("", "", Rules::NONE, &mut |field| {
                if values
                    .get(field.key)
                    .zip(field.setting())
                    .is_some_and(|(value, it)| value.is_like(it.value))
                {
                    values.remove(field.key);
                }
            });
            if let Some((key, value)) = values.first_key_value() {
                let cause = format!("{} have no such setting that takes {value}", species.kind().plural());
                return Err(SettingsError::new(&format!("{}.{key}", self.species.key(species)), cause));
            }
        }
        Ok(())
    }

    /// Holds each species to the rules of its kind, and names its own keys in an error.
    pub(crate) fn validate_species(&self) -> Result<(), SettingsError> {
        self.species.all().try_for_each(|species| {
            self.validate_diet(species)?;
            let own = self.with_values_of(species);
            let checked = match species.kind() {
                Kind::Protozoa => own.protozoa.validate(),
                Kind::Things => own.things.validate(&own),
                Kind::Creatures => own.creatures.validate(),
            };
            checked.map_err(|mut error| {
                let (theirs, ours) = (format!("{}.", species.kind().key()), self.species.key(species) + ".");
                error.key = error
                    .key
                    .map(|key| key.strip_prefix(&theirs).map_or(key.clone(), |rest| ours.clone() + rest));
                error.cause = error.cause.replace(&format!("`{theirs}"), &format!("`{ours}"));
                error
            })
        })
    }
}
