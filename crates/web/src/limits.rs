//! What a page can hold. It has one thread, and running out of memory would end its world.

use tidepool_sim::{Settings, settings::Value};

/// Of a link's parameters. Mail, chat and servers pass on about this much.
pub const MAX_LINK_BYTES: usize = 8_000;
pub const MAX_UPLOAD_BYTES: u64 = 256 << 20;
const MAX_CELLS: u64 = 1 << 20;
const MAX_FOUNDERS: u64 = 50_000;

/// Refuses a world that is too large for a page.
pub fn admit(settings: &Settings) -> Result<(), String> {
    let (width, height) = (settings.world.width, settings.world.height);
    let founders = settings.list().into_iter().map(|setting| match setting.value {
        Value::Count(count) if setting.key.ends_with(".founders") => u64::from(count),
        _ => 0,
    });
    let excess = match founders.sum::<u64>() {
        _ if u64::from(width) * u64::from(height) > MAX_CELLS => {
            format!(
                "`world.width` {width} by `world.height` {height} is over the page's limit of {MAX_CELLS} cells"
            )
        }
        founders if founders > MAX_FOUNDERS => {
            format!("{founders} `founders` are over the page's limit of {MAX_FOUNDERS}")
        }
        _ => return Ok(()),
    };
    Err(format!("{excess}; the desktop program can run it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_is_admitted_up_to_the_limits_and_no_further() {
        let verdict = |width, protozoa, things| {
            let mut settings = Settings::default();
            (settings.world.width, settings.world.height) = (width, 1024);
            (settings.protozoa.founders, settings.things.founders) = (protozoa, things);
            admit(&settings)
        };
        assert_eq!(verdict(1024, 25_000, 25_000), Ok(()));
        assert!(verdict(1025, 0, 0).unwrap_err().contains("`world.width` 1025"));
        assert!(verdict(1024, 25_000, 25_001).unwrap_err().starts_with("50001 `founders`"));
    }
}
