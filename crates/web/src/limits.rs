//! What a page can hold. It has one thread, and running out of memory would end its world.

use tidepool_sim::{
    Kind, Settings,
    edit::{Brush, Edit, Script},
};

/// Of a link's parameters. Mail, chat and servers pass on about this much.
pub const MAX_LINK_BYTES: usize = 8_000;
pub const MAX_UPLOAD_BYTES: u64 = 256 << 20;
const MAX_CELLS: u64 = 1 << 20;
const MAX_FOUNDERS: u64 = 50_000;
/// Each must grow a body, which takes far longer.
const MAX_CREATURES: u64 = 5_000;

/// Refuses a world that is too large for a page.
pub fn admit(settings: &Settings) -> Result<(), String> {
    let (width, height) = (settings.world.width, settings.world.height);
    if u64::from(width) * u64::from(height) > MAX_CELLS {
        return refuse(format!(
            "`world.width` {width} by `world.height` {height} is over the page's limit of {MAX_CELLS} cells"
        ));
    }
    let random = settings.random_founders().map(|(species, count)| (species.kind(), count as u32));
    admit_at_once(random.chain(settings.schedule.founders().iter().filter_map(placed)))?;
    admit_edits(settings.schedule.interventions())
}

/// Refuses edits that place too many organisms in any one cycle.
pub(crate) fn admit_edits(script: &Script) -> Result<(), String> {
    let mut cycles = script.interventions().chunk_by(|a, b| a.cycle == b.cycle);
    cycles.try_for_each(|edits| admit_at_once(edits.iter().filter_map(|it| placed(&it.edit))))
}

fn placed(edit: &Edit) -> Option<(Kind, u32)> {
    let Edit::Paint { brush: Brush::Place { founder, count }, .. } = edit else { return None };
    Some((founder.kind(), *count))
}

fn admit_at_once(arrivals: impl Iterator<Item = (Kind, u32)>) -> Result<(), String> {
    let (mut all, mut creatures) = (0, 0);
    for (kind, count) in arrivals {
        all += u64::from(count);
        creatures += if kind == Kind::Creatures { u64::from(count) } else { 0 };
    }
    if all > MAX_FOUNDERS {
        refuse(format!("{all} `founders` are over the page's limit of {MAX_FOUNDERS}"))
    } else if creatures > MAX_CREATURES {
        refuse(format!("{creatures} `founders` of Creatures are over the page's limit of {MAX_CREATURES}"))
    } else {
        Ok(())
    }
}

fn refuse(excess: String) -> Result<(), String> {
    Err(format!("{excess}; the desktop program can run it"))
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{
        Cycle,
        edit::{Area, Founder},
        genome::Genome,
    };

    use super::*;

    #[test]
    fn founders_from_genomes_and_those_that_edits_place_count_too() {
        let genome = Genome::random(Kind::Creatures, &Settings::default(), 1);
        let (mut listed, mut scheduled) = (Settings::default(), Settings::default());
        listed.schedule.add_founders(genome.clone(), 5_001, Area::Everywhere).unwrap();
        assert!(admit(&listed).unwrap_err().starts_with("5001 `founders` of Creatures"));

        let place =
            Edit::paint(Brush::Place { founder: Founder::Of(genome), count: 3_000 }, Area::Everywhere);
        let mut add = |cycle| {
            scheduled.schedule.add(Cycle(cycle), place.clone()).map(|()| admit(&scheduled).is_ok()).unwrap()
        };
        assert_eq!([add(5), add(6), add(6)], [true, true, false]);
    }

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
