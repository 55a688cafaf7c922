//! How each part looks. A new part needs only an arm in [`look`].
//!
//! Lengths are in parts, from its centre. It faces +y, so a limb joins its body at the bottom.

use std::sync::LazyLock;

use tidepool_sim::creatures::Part;

use crate::capsule::{Point, turned};

/// What colours a shape. A number runs from -1, black, to 1, white.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    /// The Creature's own colour.
    Skin(f32),
    /// The colour of this kind of part.
    Part(f32),
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub ends: [Point; 2],
    pub radii: [f32; 2],
    pub paint: Paint,
}

/// How the skin covers a part.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Girth {
    /// With this radius.
    Trunk(f32),
    /// The thinner, the nearer it is to the tip of its limb.
    Tapering,
    /// Only its root.
    #[default]
    Bare,
}

#[derive(Default)]
pub(super) struct Look {
    pub girth: Girth,
    /// What juts out from under the skin, and shares its outline.
    pub under: Vec<Shape>,
    /// What lies on top.
    pub over: Vec<Shape>,
}

/// A part has two poses: the ends of a leg's stride, a hand open and closed, or the core awake and asleep.
pub(super) fn look_of(part: Part, flexed: bool) -> &'static Look {
    static LOOKS: LazyLock<[[Look; 2]; Part::COUNT]> =
        LazyLock::new(|| Part::ALL.map(|part| [false, true].map(|flexed| look(part, flexed))));
    &LOOKS[part.index()][usize::from(flexed)]
}

fn look(part: Part, flexed: bool) -> Look {
    use Paint::Skin;
    const OWN: Paint = Paint::Part(0.0);
    let pose = |relaxed: f32, tense: f32| if flexed { tense } else { relaxed };
    let covered = |girth, over| Look { girth, under: Vec::new(), over };
    let jutting = |under| Look { under, ..Look::default() };
    match part {
        Part::Core => covered(
            Girth::Trunk(0.7),
            vec![disc([0.0, 0.0], 0.36, Skin(-0.35)), disc([0.0, 0.0], pose(0.26, 0.12), Skin(0.7))],
        ),
        Part::Armor => {
            let plate =
                |y: f32| both(line(&[[0.0, y + 0.1, 0.11], [0.34, y - 0.08, 0.08]], Paint::Part(0.3)));
            let plates = [-0.3, 0.0, 0.3].into_iter().flat_map(plate);
            covered(
                Girth::Trunk(0.58),
                [disc([0.0, 0.0], 0.53, Paint::Part(-0.55))].into_iter().chain(plates).collect(),
            )
        }
        Part::Healer => {
            let bars = [[[-0.26, 0.0, 0.1], [0.26, 0.0, 0.1]], [[0.0, -0.26, 0.1], [0.0, 0.26, 0.1]]];
            let cross = bars.iter().flat_map(|bar| line(bar, OWN));
            covered(
                Girth::Trunk(0.5),
                [disc([0.0, 0.0], 0.42, Skin(-0.55))].into_iter().chain(cross).collect(),
            )
        }
        Part::Leg | Part::PowerLeg => {
            let (side, thick) = (pose(1.0, -1.0), if part == Part::Leg { 1.0 } else { 1.5 });
            let leg =
                [[0.0, -0.6, 0.13 * thick], [0.2 * side, 0.05, 0.11 * thick], [-0.25 * side, 0.65, 0.05]];
            jutting(line(&leg, OWN))
        }
        Part::Spike => jutting(line(&[[0.0, -0.5, 0.28], [0.0, 0.7, 0.02]], OWN)),
        Part::Hand => {
            let finger = |at: f32| {
                let [x, y] = turned([0.0, pose(0.6, 0.36)], heading(at * pose(0.55, 0.3)));
                line(&[[0.0, -0.15, 0.15], [x, y - 0.15, 0.08]], OWN)
            };
            let wrist = line(&[[0.0, -0.6, 0.12], [0.0, -0.15, 0.2]], OWN);
            jutting([-1.5, -0.5, 0.5, 1.5].into_iter().flat_map(finger).chain(wrist).collect())
        }
        Part::Claw => {
            let pincer = [[0.0, -0.35, 0.17], [pose(0.33, 0.22), 0.1, 0.14], [pose(0.18, 0.0), 0.6, 0.03]];
            jutting(both(line(&pincer, OWN)))
        }
        Part::Mouth => Look {
            girth: Girth::Bare,
            under: both(line(&[[0.08, -0.3, 0.3], [pose(0.32, 0.15), 0.3, 0.15]], OWN)),
            over: line(&[[0.0, -0.12, pose(0.1, 0.04)], [0.0, 0.24, pose(0.17, 0.03)]], Paint::Part(-0.75)),
        },
        Part::Joint => covered(
            Girth::Tapering,
            vec![disc([0.0, 0.0], 0.17, Skin(-0.35)), disc([0.0, 0.0], 0.11, Skin(0.75))],
        ),
        Part::Bone => covered(Girth::Tapering, line(&[[0.0, -0.25, 0.06], [0.0, 0.25, 0.06]], Skin(-0.35))),
        Part::Fin => {
            let ray = |at: f32, [root, tip]: [f32; 2], paint| {
                let [x, y] = turned([0.0, 1.15 + 0.07 * at * at], heading(at * 0.27));
                line(&[[0.0, -0.55, root], [x, y - 0.55, tip]], paint)
            };
            let web = [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().flat_map(|at| ray(at, [0.12, 0.21], Skin(0.5)));
            let rays =
                [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().flat_map(|at| ray(at, [0.07, 0.025], Skin(0.0)));
            Look { girth: Girth::Bare, under: web.collect(), over: rays.collect() }
        }
        Part::Eye => Look {
            girth: Girth::Bare,
            under: vec![disc([0.0, -0.25], 0.47, Skin(0.0))],
            over: vec![
                disc([0.0, -0.18], 0.38, Skin(0.96)),
                disc([0.0, -0.05], 0.22, Skin(-0.92)),
                disc([-0.08, -0.1], 0.06, Skin(1.0)),
            ],
        },
        _ => covered(Girth::Trunk(0.56), vec![disc([0.0, 0.0], 0.14, Skin(-0.18))]),
    }
}

fn disc(centre: Point, radius: f32, paint: Paint) -> Shape {
    Shape { ends: [centre; 2], radii: [radius; 2], paint }
}

/// Through points that are x, y and a radius.
fn line(points: &[[f32; 3]], paint: Paint) -> Vec<Shape> {
    let piece = |it: &[[f32; 3]]| Shape {
        ends: [0, 1].map(|end| [it[end][0], it[end][1]]),
        radii: [it[0][2], it[1][2]],
        paint,
    };
    points.windows(2).map(piece).collect()
}

/// With their mirror images.
fn both(shapes: Vec<Shape>) -> Vec<Shape> {
    shapes.into_iter().flat_map(|it| [it, Shape { ends: it.ends.map(|[x, y]| [-x, y]), ..it }]).collect()
}

fn heading(clockwise: f32) -> Point {
    clockwise.sin_cos().into()
}
