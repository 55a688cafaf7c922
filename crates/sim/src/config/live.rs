//! Settings changed by key.

use super::load::SCALE;
use crate::{
    Settings, SettingsError,
    settings::{Declared, Rules, Setting, Value},
};

impl Settings {
    /// These settings with other values for some keys. The result has passed every check.
    pub fn change(&self, changes: &[(String, Value)]) -> Result<Self, SettingsError> {
        let changed = self.change_if(changes, |_| Ok(()))?;
        changed.validate().map(|()| changed)
    }

    /// The same, for a running world.
    pub(crate) fn change_live(&self, changes: &[(String, Value)]) -> Result<Self, SettingsError> {
        let refusal = "it cannot change while a world runs; start a new world with it";
        if changes.iter().any(|(key, _)| key == SCALE) {
            return Err(SettingsError::new(SCALE, refusal));
        }
        self.change_if(changes, |setting| setting.live.then_some(()).ok_or(refusal))
    }

    fn change_if(
        &self,
        changes: &[(String, Value)],
        allow: impl Fn(&Setting) -> Result<(), &'static str>,
    ) -> Result<Self, SettingsError> {
        let declared = self.list();
        for (key, value) in changes {
            let setting = declared.iter().find(|setting| setting.key == *key);
            let setting = setting.ok_or_else(|| SettingsError::new(key, "there is no such setting"))?;
            allow(setting).map_err(|cause| SettingsError::new(key, cause))?;
            if !value.is_like(setting.value) {
                return Err(SettingsError::new(
                    key,
                    format!("it takes a value like {}, not {value}", setting.value),
                ));
            }
        }
        let mut changed = self.clone();
        changed.visit("", "", Rules::NONE, &mut |field| {
            if let Some((_, value)) = changes.iter().rfind(|(key, _)| key == field.key) {
                field.store(*value);
            }
        });
        changes.iter().for_each(|(key, value)| changed.species.store(key, *value));
        changed.validate_values().map(|()| changed)
    }
}
