//! Births, deaths and kills, which linger for a moment while the world plays.

use rustc_hash::FxHashMap;
use tidepool_art::{Canvas, Effect, Feature, Happened, Style};
use tidepool_sim::{
    Internal, OrganismId, Simulation,
    organism::{DeathCause, LifeEvent},
};

/// In seconds.
const LIFETIME: f32 = 0.55;
/// More would hide the living.
const MOST: usize = 60;

#[derive(Default)]
pub(super) struct Effects {
    /// Each with its age in seconds.
    showing: Vec<(Effect, f32)>,
    /// Those in view in the last frame, as the dead are gone by the time that it hears of them.
    seen: FxHashMap<OrganismId, Effect>,
}

impl Effects {
    /// `seconds` have passed. With none, the world is not being watched as it plays.
    pub(super) fn show(
        &mut self,
        world: &Simulation,
        events: impl Iterator<Item = LifeEvent>,
        seconds: Option<f32>,
        (canvas, style): (&mut dyn Canvas, Style),
    ) {
        let Some(seconds) = seconds else { return *self = Self::default() };
        self.showing.iter_mut().for_each(|(_, age)| *age += seconds);
        self.showing.retain(|(_, age)| *age < LIFETIME);
        let events = Vec::from_iter(events);
        self.add(events.iter().filter_map(|event| match *event {
            LifeEvent::Died { id, cause: DeathCause::Eaten | DeathCause::Wounds } => {
                Some((id, Happened::Kill))
            }
            LifeEvent::Died { id, .. } => Some((id, Happened::Death)),
            _ => None,
        }));
        self.seen.clear();
        world.each_organism(|it| {
            // In a crowd, some stand for all.
            if self.seen.len() < 20 * MOST
                && style.shows(Feature::Life(it.kind))
                && canvas.shows(it.centre, 0.0)
            {
                let colour = style.palette.organism(it.colour);
                self.seen.insert(
                    it.id,
                    Effect { happened: Happened::Birth, centre: it.centre, radius: it.radius, colour },
                );
            }
        });
        self.add(events.iter().filter_map(|event| match *event {
            LifeEvent::Born { id, .. } => Some((id, Happened::Birth)),
            _ => None,
        }));
        self.showing.iter().for_each(|(effect, age)| effect.draw(age / LIFETIME, canvas));
    }

    fn add(&mut self, events: impl Iterator<Item = (OrganismId, Happened)>) {
        let effects =
            events.filter_map(|(id, happened)| Some((Effect { happened, ..*self.seen.get(&id)? }, 0.0)));
        let room = MOST.saturating_sub(self.showing.len());
        self.showing.extend(effects.take(room));
    }
}
