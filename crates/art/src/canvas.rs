//! Where sprites go, and who draws them.

use tidepool_sim::{Internal, Kind, OrganismId, Simulation, world::Heading};

use crate::{
    Capsule, Feature, LAYERS, Palette, Rgba, Sprite, Style,
    capsule::turned,
    colouring::{Coats, Colouring, Dye},
    palette::{faded, shade},
};

/// One sprite, placed in the world. Lengths are in cells, and north is +y.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Stamp {
    pub sprite: &'static Sprite,
    pub centre: [f32; 2],
    /// The length of its side.
    pub size: f32,
    /// The unit vector that its top points along.
    pub forward: [f32; 2],
    /// Multiplies the sprite's shades.
    pub colour: Rgba,
    /// Its top bends in the wind, on a canvas that has any.
    pub sways: bool,
}

impl Stamp {
    /// Upright.
    pub fn new(sprite: &'static Sprite, centre: [f32; 2], size: f32, colour: Rgba) -> Self {
        Self { sprite, centre, size, forward: [0.0, 1.0], colour, sways: false }
    }

    /// What it is made of, from the bottom up.
    pub fn capsules(self) -> impl ExactSizeIterator<Item = Capsule> {
        self.sprite.pieces().iter().map(move |piece| {
            let ends = piece.ends.map(|end| turned(end, self.forward));
            Capsule::new(
                ends.map(|end| [0, 1].map(|axis| self.centre[axis] + end[axis] * self.size)),
                piece.radii.map(|it| it * self.size),
                faded(shade(self.colour, piece.light), (f32::from(self.colour[3]) * piece.opacity) as u8),
            )
        })
    }

    pub fn toward(self, forward: [f32; 2]) -> Self {
        Self { forward, ..self }
    }

    pub fn facing(self, heading: Heading) -> Self {
        let [x, y] = heading.offset().map(|step| step as f32);
        let length = if x * y == 0.0 { 1.0 } else { std::f32::consts::SQRT_2 };
        self.toward([x / length, y / length])
    }
}

/// How much can be made out at some scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Whatever is one to a cell is a pixel of the [`Backdrop`](crate::Backdrop), so crowds cost no sprites.
    Map,
    /// Plain shapes: a dot, an arrowhead or a plain body for the three kinds.
    Far,
    /// Outlines, eyes and plants.
    Near,
}

impl Detail {
    pub fn at(pixels_per_cell: f32) -> Self {
        match pixels_per_cell {
            ..2.0 => Self::Map,
            ..10.0 => Self::Far,
            _ => Self::Near,
        }
    }
}

/// Something that sprites can be drawn on.
pub trait Canvas {
    /// In logical pixels, so that a sharper screen shows the same picture.
    fn pixels_per_cell(&self) -> f32;

    /// Whether anything within `radius` of `centre` could show. It lets a layer skip work.
    fn shows(&self, centre: [f32; 2], radius: f32) -> bool;

    fn stamp(&mut self, stamp: Stamp) {
        if self.shows(stamp.centre, stamp.size) {
            stamp.capsules().for_each(|capsule| self.capsule(capsule));
        }
    }

    /// Its edge is smoothed.
    fn capsule(&mut self, capsule: Capsule);
}

/// One line of the legend.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Key {
    pub sprite: &'static Sprite,
    pub colour: Rgba,
    pub label: &'static str,
}

/// One moment of a world, while it is being drawn.
pub(crate) struct Shot<'a> {
    pub(crate) world: &'a Simulation,
    pub(crate) palette: Palette,
    pub(crate) coats: Coats,
    pub(crate) detail: Detail,
    /// How much of the last cycle has played out, from 0 to 1.
    pub(crate) progress: f32,
    /// Stamped last, as they reach over the neighbours.
    pub(crate) marks: Vec<Stamp>,
}

/// The poses that a cycle goes through.
pub(crate) const FRAMES: usize = 4;

impl Shot<'_> {
    pub(crate) fn frame(&self) -> usize {
        ((self.progress * FRAMES as f32) as usize).min(FRAMES - 1)
    }
}

/// One sort of thing in the world, and its sprites.
pub(crate) trait Layer: Sync {
    fn feature(&self) -> Feature;

    /// The sprites that it stamps in numbers, for the atlas.
    fn sprites(&self) -> Vec<&'static Sprite> {
        Vec::new()
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas);

    /// What it shows of this world, if anything.
    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key>;

    /// See [`emblem`].
    fn emblem(&self) -> Option<(&'static Sprite, &'static str)> {
        None
    }

    /// How one organism looks in natural colours, if that is not its kind's emblem in its inherited colour.
    fn likeness(&self, _world: &Simulation, _id: OrganismId, _palette: Palette) -> Option<Key> {
        None
    }

    /// See [`whereabouts`].
    fn whereabouts(&self, _world: &Simulation, _id: OrganismId, _progress: f32) -> Option<([f32; 2], f32)> {
        None
    }
}

/// Stamps everything in `world`. As `progress` runs from 0 to 1, the last cycle plays out.
pub fn draw(world: &Simulation, style: Style, progress: f32, canvas: &mut dyn Canvas) {
    let (coats, detail) = (Coats::new(world, style), Detail::at(canvas.pixels_per_cell()));
    let mut shot = Shot { world, palette: style.palette, coats, detail, progress, marks: Vec::new() };
    for layer in LAYERS.iter().filter(|layer| style.shows(layer.feature())) {
        layer.draw(&mut shot, canvas);
    }
    if style.shows(Feature::Marks) {
        for mark in shot.marks {
            canvas.stamp(Stamp { colour: style.palette.ink(mark.colour), ..mark });
        }
    }
}

/// What the picture of `world` means, layer by layer, with life first.
pub fn legend(world: &Simulation, palette: Palette) -> Vec<(Feature, Vec<Key>)> {
    let keys = |feature: Feature| match LAYERS.iter().find(|layer| layer.feature() == feature) {
        Some(layer) => layer.legend(world, palette),
        None if feature == Feature::Gack => crate::terrain::legend(world, palette),
        None => Vec::new(),
    };
    Feature::all().map(|feature| (feature, keys(feature))).filter(|(_, keys)| !keys.is_empty()).collect()
}

/// What stands for a kind. Its label says what they are, and how to spot one.
pub fn emblem(kind: Kind, palette: Palette) -> Key {
    let own = LAYERS.iter().find(|layer| layer.feature() == Feature::Life(kind));
    let (sprite, label) = own.and_then(|layer| layer.emblem()).unwrap_or((&crate::sprite::DOT, ""));
    Key { sprite, colour: palette.kind(kind), label }
}

/// What stands for one living organism, in the colour that [`draw`] gives it.
pub fn likeness(world: &Simulation, id: OrganismId, style: Style) -> Option<Key> {
    let mut found = None;
    world.each_organism(|it| found = found.or((it.id == id).then_some(*it)));
    let (it, palette) = (found?, style.palette);
    let natural = LAYERS.iter().find_map(|layer| layer.likeness(world, id, palette));
    let key = natural.unwrap_or(Key { colour: palette.organism(it.colour), ..emblem(it.kind, palette) });
    let is_dyed = style.colouring != Colouring::Natural;
    Some(if is_dyed { Key { colour: Dye::new(world, style).of(&it), ..key } } else { key })
}

/// Where [`draw`] puts a living organism, on its way from one cycle's place to the next, and
/// its radius.
pub fn whereabouts(world: &Simulation, id: OrganismId, progress: f32) -> Option<([f32; 2], f32)> {
    LAYERS.iter().rev().find_map(|layer| layer.whereabouts(world, id, progress))
}
