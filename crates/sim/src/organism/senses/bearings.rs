//! Senses that tell a net which way something lies: one number for each of four sectors.

use bevy::math::Vec2;

use super::{Organ, Target};
use crate::organism::{Eyes, Outlook, Subject};

/// Each covers half of the view, and answers most to what lies in its middle. With each middle, in a
/// body's own axes, come its name and its words in a sentence.
pub(crate) const SECTORS: [(Vec2, &str, &str); 4] = [
    (Vec2::Y, "Ahead", "ahead"),
    (Vec2::NEG_X, "Left", "on the left"),
    (Vec2::NEG_Y, "Behind", "behind"),
    (Vec2::X, "Right", "on the right"),
];

/// For each of the [`SECTORS`], from 0 to 1. The strongest in a sector counts, so no order can show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sectors(pub(crate) [f32; SECTORS.len()]);

impl Sectors {
    /// Of one thing that lies at `way`.
    #[inline]
    pub(crate) fn of(outlook: Outlook, way: Vec2, strength: f32) -> Self {
        let bearing = outlook.in_own_axes(way).normalize_or_zero() * strength;
        Self(SECTORS.map(|(middle, ..)| bearing.dot(middle)))
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: Self) {
        self.0 = std::array::from_fn(|at| if other.0[at] > self.0[at] { other.0[at] } else { self.0[at] });
    }
}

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

    #[inline]
    pub(crate) fn read<E: Eyes>(self, it: &Subject<E>) -> Sectors {
        if let Self::Seen(target) = self {
            return E::survey(it, target);
        }
        let (outlook, mut sectors) = (it.outlook(), Sectors::default());
        self.each(it, |way, strength| sectors.add(Sectors::of(outlook, way, strength)));
        sectors
    }

    /// Visits the way to each that it makes out, with how strongly, from 0 to 1.
    #[inline]
    pub(crate) fn each<E: Eyes>(self, it: &Subject<E>, mut visit: impl FnMut(Vec2, f32)) {
        let (world, outlook) = (it.world, it.outlook());
        let (grid, from) = (&*world.grid, outlook.position);
        let ways = || SECTORS.iter().map(|&(middle, ..)| outlook.in_world_axes(middle));
        let around = || {
            let ways = ways().map(|way| way * (outlook.radius + 0.5));
            ways.filter(|&way| it.has_view(way)).map(|way| (way, grid.cell_at(from + way)))
        };
        match self {
            // Against the faintest side and not its own cell, which its own scent would drown.
            Self::Scent(scent) => {
                let (mut sides, mut least) = ([None; SECTORS.len()], f32::MAX);
                for (side, (way, cell)) in sides.iter_mut().zip(around()) {
                    let there = world.scents.at(scent, cell);
                    (*side, least) = (Some((way, there)), least.min(there));
                }
                // A nose tells ratios, so a faint trail guides as well as a strong one.
                sides
                    .into_iter()
                    .flatten()
                    .for_each(|(way, there)| visit(way, (there - least) / (there + least + 0.01)));
            }
            Self::BetterPh => {
                let distance = |cell| it.niche.distance(world.ph.at(cell));
                let here = distance(it.cell);
                for (way, cell) in around() {
                    visit(way, (10.0 * (here - distance(cell)) as f32).clamp(0.0, 1.0));
                }
            }
            Self::Seen(target) => E::glimpse(it, target, visit),
            Self::Wall if grid.open_water(from) > outlook.radius + outlook.range => {}
            Self::Wall => {
                for way in ways() {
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
