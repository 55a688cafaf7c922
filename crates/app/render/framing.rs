//! Which part of the world `render` shows.

use std::cmp::Reverse;

use tidepool::{OrganismId, Simulation};
use tidepool_art::{View, creatures::densest_shoal, whereabouts};
use tidepool_lab::LabError;
use tidepool_sim::{Internal, creatures::Part};

use crate::flags::RenderFlags;

/// Pixels to a cell in a close-up.
const USUAL_ZOOM: u16 = 20;

pub struct Framing {
    /// In pixels. A picture of the whole world has only its width from this.
    size: [usize; 2],
    /// The middle of a close-up, and its pixels to a cell.
    close: Option<([f32; 2], f32)>,
    followed: Option<OrganismId>,
}

impl Framing {
    /// `world` is that of the first frame.
    pub fn new(
        flags: &RenderFlags,
        world: &Simulation,
        followed: Option<OrganismId>,
    ) -> Result<Self, LabError> {
        let cells = [world.extent().width, world.extent().height].map(f32::from);
        if let Some([x, y]) = flags.at.filter(|at| at[0] > cells[0] || at[1] > cells[1]) {
            return Err(LabError::Request(format!(
                "--at {x},{y} is outside this world of {} by {} cells",
                cells[0], cells[1]
            )));
        }
        if let Some([west, south, east, north]) = flags.crop {
            if east > cells[0] || north > cells[1] {
                let cause =
                    format!("--crop reaches outside this world of {} by {} cells", cells[0], cells[1]);
                return Err(LabError::Request(cause));
            }
            let (span, side) = ([east - west, north - south], f32::from(flags.size));
            let zoom = side / span[0].max(span[1]);
            let close = Some(([(west + east) / 2.0, (south + north) / 2.0], zoom));
            return Ok(Self { size: span.map(|it| ((it * zoom) as usize).max(1)), close, followed });
        }
        let centre = || flags.at.or_else(|| densest_shoal(world)).unwrap_or(cells.map(|cells| cells / 2.0));
        let close = flags.is_close().then(|| (centre(), flags.zoom.unwrap_or(USUAL_ZOOM).into()));
        Ok(Self { size: [flags.size, flags.size * 2 / 3].map(usize::from), close, followed })
    }

    /// It stays where the followed organism was last seen.
    pub fn view(&mut self, world: &Simulation) -> View {
        let Some((centre, zoom)) = &mut self.close else { return View::whole(world, self.size[0]) };
        *centre =
            self.followed.and_then(|id| whereabouts(world, id, 1.0)).map_or(*centre, |(place, _)| place);
        View::new(*centre, self.size, *zoom)
    }
}

/// The organism that `flag` names, or else the one with most children, and a swimmer if there is one.
pub fn subject(world: &Simulation, id: Option<u64>, flag: &str, when: &str) -> Result<OrganismId, LabError> {
    let mut best = None;
    world.each_organism(|it| {
        if id.is_none_or(|id| id == it.id.0) {
            let swims = world.creature(it.id).is_some_and(|it| it.plan.count(Part::Joint) > 0);
            best = best.max(Some((swims, it.career.children, Reverse(it.id))));
        }
    });
    best.map(|(.., Reverse(id))| id).ok_or_else(|| {
        let who = id.map_or("nobody is".into(), |id| format!("organism {id} is not"));
        LabError::Request(format!(
            "{flag}: {who} alive in cycle {}; choose another with {when}",
            world.cycle()
        ))
    })
}
