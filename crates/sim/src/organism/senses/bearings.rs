//! Senses that tell a net which way something lies: one number for each of four sectors.

use bevy::math::Vec2;

use super::{Organ, Target};
use crate::organism::{Eyes, Subject};

/// Each covers half of the view, and answers most to what lies in its middle. With each middle, in a
/// body's own axes, come its name and its words in a sentence.
pub(crate) const SECTORS: [(Vec2, &str, &str); 4] = [
    (Vec2::Y, "Ahead", "ahead"),
    (Vec2::NEG_X, "Left", "on the left"),
    (Vec2::NEG_Y, "Behind", "behind"),
    (Vec2::X, "Right", "on the right"),
];

/// What a net can sense the direction of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearing {
    Seen(Target),
    Wall,
    Flash,
    Hazard,
    Scent(usize),
    BetterPh,
    North,
    Middle,
}

impl Bearing {
    /// Each with its name. Stored nets number these: add new ones at the end.
    pub(crate) const ALL: [(Self, &str); 15] = [
        (Self::Seen(Target::Food), "Food"),
        (Self::Seen(Target::Stuff), "Stuff"),
        (Self::Seen(Target::Prey), "Prey"),
        (Self::Seen(Target::Threat), "Threat"),
        (Self::Seen(Target::Mate), "Mate"),
        (Self::Seen(Target::Kin), "Kin"),
        (Self::Seen(Target::Anyone), "Organism"),
        (Self::Wall, "Wall"),
        (Self::Flash, "Flash"),
        (Self::Hazard, "Hazard"),
        (Self::Scent(0), "Scent 1"),
        (Self::Scent(1), "Scent 2"),
        (Self::BetterPh, "Better pH"),
        (Self::North, "North"),
        (Self::Middle, "Middle"),
    ];

    pub(crate) fn organ(self) -> Organ {
        match self {
            Self::Seen(_) | Self::Wall | Self::Flash | Self::Hazard => Organ::Sight,
            Self::Scent(_) => Organ::Smell,
            Self::BetterPh => Organ::Taste,
            Self::North | Self::Middle => Organ::Position,
        }
    }

    /// For each of the [`SECTORS`], from 0 to 1. The strongest in a sector counts, so no order can show.
    #[inline]
    pub(crate) fn read(self, it: &Subject<impl Eyes>) -> [f32; 4] {
        let (outlook, mut sectors) = (it.outlook(), [0.0_f32; 4]);
        self.each(it, |way, strength| {
            let bearing = outlook.in_own_axes(way).normalize_or_zero() * strength;
            for (sector, (middle, ..)) in sectors.iter_mut().zip(SECTORS) {
                *sector = sector.max(bearing.dot(middle));
            }
        });
        sectors
    }

    /// Visits the way to each that it makes out, with how strongly, from 0 to 1.
    #[inline]
    pub(crate) fn each<E: Eyes>(self, it: &Subject<E>, mut visit: impl FnMut(Vec2, f32)) {
        let (world, outlook) = (it.world, it.outlook());
        let (grid, from) = (&*world.grid, outlook.position);
        let ways = SECTORS.map(|(middle, ..)| outlook.in_world_axes(middle));
        let around = || {
            let ways = ways.map(|way| way * (outlook.radius + 0.5));
            ways.map(|way| it.has_view(way).then(|| (way, grid.cell_at(from + way))))
        };
        match self {
            // Against the faintest side and not its own cell, which its own scent would drown.
            Self::Scent(scent) => {
                let sides = around().map(|side| side.map(|(way, cell)| (way, world.scents.at(scent, cell))));
                let least = sides.iter().flatten().fold(f32::MAX, |least, side| least.min(side.1));
                // A nose tells ratios, so a faint trail guides as well as a strong one.
                sides
                    .into_iter()
                    .flatten()
                    .for_each(|(way, there)| visit(way, (there - least) / (there + least + 0.01)));
            }
            Self::BetterPh => around().into_iter().flatten().for_each(|(way, cell)| {
                let [here, there] = [it.cell, cell].map(|cell| it.niche.distance(world.ph.at(cell)));
                visit(way, (10.0 * (here - there) as f32).clamp(0.0, 1.0));
            }),
            Self::Seen(target) => E::glimpse(it, target, visit),
            Self::Wall if grid.open_water(from) > outlook.radius + outlook.range => {}
            Self::Wall => {
                for way in ways {
                    let mut steps = (1..=outlook.range as u32)
                        .map(|step| (step as f32, way * (outlook.radius + step as f32 - 0.5)));
                    if let Some((steps, way)) = steps.find(|&(_, way)| !it.has_view(way)) {
                        visit(way, closeness(steps));
                    }
                }
            }
            Self::Flash => world.cues.flashes_near(from, outlook.radius + outlook.range, |id, way| {
                if id != it.id && it.has_view(way) {
                    visit(way, closeness(way.length()));
                }
            }),
            Self::Hazard => {
                let Some(hazard) = world.cues.hazard else { return };
                let way = hazard.way_from(from);
                let gap = way.length() - hazard.radius;
                if gap <= world.roster[it.own.species].challenge.hazard.warning as f32 {
                    visit(way, closeness(gap));
                }
            }
            Self::North => visit(Vec2::Y, 1.0),
            Self::Middle => visit(grid.space().size / 2.0 - from, 1.0),
        }
    }
}

/// How strongly something is seen from so many cells away.
pub(crate) fn closeness(distance: f32) -> f32 {
    distance.max(1.0).sqrt().recip()
}
