//! The world as a renderer needs it: the fields of the ground, and a list of shapes.

mod effects;
mod shapes;

use bevy::prelude::{App, IntoScheduleConfigs, Local, ResMut, Resource};
use effects::Effects;
pub use shapes::Shape;
use shapes::Shapes;
use tidepool_art::{Backdrop, Detail, Feature, Style};

use crate::{
    frame::{Frame, FrameSet},
    game::Staging,
    moment::Moment,
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>().add_systems(Frame, draw.in_set(FrameSet::Drawing));
}

/// Where the world is seen from, and in what light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The place in the middle of the whole window, in cells.
    pub centre: [f32; 2],
    /// Physical pixels to a cell.
    pub scale: f32,
    /// The south-west and the north-east corner of what no panel covers, in cells.
    pub seen: [[f32; 2]; 2],
    /// Of the world, in cells.
    pub size: [f32; 2],
    pub wraps: bool,
    pub is_land: bool,
    pub style: Style,
    /// What lies beyond a bound.
    pub beyond: [u8; 4],
    /// In seconds. It stands still while the world does, so a paused window can rest.
    pub time: f32,
}

#[derive(Resource, Default)]
#[non_exhaustive]
pub struct Drawing {
    /// Nothing before the first frame.
    pub viewpoint: Option<Viewpoint>,
    pub backdrop: Backdrop,
    /// From the bottom up.
    pub shapes: Vec<Shape>,
    /// These rise with each change of the backdrop, and of its Gack.
    pub backdrops: u64,
    pub gacks: u64,
    /// What the backdrop was made for.
    made_for: Option<(Moment, Style, bool)>,
}

/// The shaders' waves repeat after this many seconds, before single precision runs out.
const HOUR: f32 = 3_600.0;

fn draw(mut staging: Staging, mut drawing: ResMut<Drawing>, mut effects: Local<Effects>) {
    let (context, _, stage) = staging.open();
    let (Some(camera), drawing) = (stage.scene.camera(), &mut *drawing) else { return };
    let (world, style, detail) = (stage.player.world(), stage.look.style, Detail::at(camera.scale));
    let moment = Moment { cycle: world.cycle(), revision: stage.moment.revision, ..Moment::default() };
    let wanted = Some((moment, style, detail == Detail::Map));
    if std::mem::replace(&mut drawing.made_for, wanted) != wanted {
        drawing.gacks += u64::from(drawing.backdrop.update(world, style, detail));
        drawing.backdrops += 1;
    }

    let seconds = stage.playback.is_playing().then(|| context.input(|input| input.stable_dt.min(0.1)));
    drawing.shapes.clear();
    let mut shapes = Shapes::new(camera, &mut drawing.shapes);
    tidepool_art::draw(world, style, stage.playback.pace.progress(), &mut shapes);
    let is_watched = detail == Detail::Near && style.shows(Feature::Marks);
    effects.show(
        world,
        stage.playback.events.drain(..),
        seconds.filter(|_| is_watched),
        (&mut shapes, style),
    );

    let viewport = camera.viewport;
    drawing.viewpoint = Some(Viewpoint {
        centre: camera.to_world(context.viewport_rect().center()).into(),
        scale: camera.scale * context.pixels_per_point(),
        seen: [viewport.left_bottom(), viewport.right_top()].map(|corner| camera.to_world(corner).into()),
        size: [world.extent().width, world.extent().height].map(f32::from),
        wraps: camera.is_tiled(),
        is_land: tidepool_art::is_land(world) && style.shows(Feature::Gack),
        beyond: theme::to_match(style.palette).well.to_array(),
        time: (drawing.viewpoint.map_or(0.0, |it| it.time) + seconds.unwrap_or(0.0)) % HOUR,
        style,
    });
}
