//! A body as a tree of rigid segments, one for the core and one for each joint, and how it bends.

use bevy::math::Vec2;

/// One part, as a skeleton is built from it.
#[derive(Clone, Copy)]
pub struct Piece {
    /// Its centre, from the core's, in a body that is not bent.
    pub at: Vec2,
    pub weight: f32,
    pub is_joint: bool,
}

/// Where one segment hangs on another. Joint `n` starts segment `n + 1`.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// How many joints there are from the core to here, with this one.
    pub depth: u16,
    /// The signs of its place in the body: x is 1 on the right, and y is 1 in front.
    pub side: Vec2,
    /// An earlier segment.
    parent: usize,
    /// From the pivot of that.
    arm: Vec2,
}

/// Where a segment is, from the body's centre of mass and along the axes of its core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub pivot: Vec2,
    /// Anticlockwise, in radians.
    pub angle: f32,
    /// The cosine and sine of that.
    pub turn: Vec2,
}

impl Frame {
    pub fn place(self, arm: Vec2) -> Vec2 {
        self.turn.rotate(arm) + self.pivot
    }
}

/// The shape of a body at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Posture {
    /// Of each joint, anticlockwise from straight.
    pub angles: Vec<f32>,
    /// Of each segment.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub struct Skeleton {
    pub joints: Vec<Joint>,
    /// For each part, its segment and the way to it from the pivot of that.
    pub parts: Vec<(usize, Vec2)>,
    /// For each segment, its weight, and the sum of its parts' weights times the ways to them.
    masses: Vec<(f32, Vec2)>,
    mass: f32,
}

impl Skeleton {
    /// The first piece is the core. `tree` has each other with the one that it hangs by, parents first.
    pub fn new(pieces: &[Piece], tree: &[[usize; 2]]) -> Self {
        let (mut joints, mut pivots) = (Vec::<Joint>::new(), vec![Vec2::ZERO]);
        let mut segments = vec![0; pieces.len()];
        for &[part, hangs_by] in tree {
            let (Piece { at, is_joint, .. }, parent) = (pieces[part], segments[hangs_by]);
            segments[part] = if is_joint { pivots.len() } else { parent };
            if is_joint {
                let depth = 1 + parent.checked_sub(1).map_or(0, |joint| joints[joint].depth);
                let side = at.map(|along| if along == 0.0 { 0.0 } else { along.signum() });
                joints.push(Joint { depth, side, parent, arm: at - pivots[parent] });
                pivots.push(at);
            }
        }
        let parts = Vec::from_iter(
            pieces.iter().zip(segments).map(|(it, segment)| (segment, it.at - pivots[segment])),
        );
        let mut masses = vec![(0.0, Vec2::ZERO); pivots.len()];
        for (piece, &(segment, arm)) in pieces.iter().zip(&parts) {
            masses[segment].0 += piece.weight;
            masses[segment].1 += arm * piece.weight;
        }
        Self { joints, parts, mass: masses.iter().map(|&(weight, _)| weight).sum(), masses }
    }

    /// With each joint at its angle.
    pub fn posture(&self, angles: Vec<f32>) -> Posture {
        let mut posture = Posture { angles, frames: Vec::with_capacity(self.masses.len()) };
        self.follow_angles(&mut posture);
        posture
    }

    /// Puts the segments of `posture` where its angles say.
    pub fn follow_angles(&self, Posture { angles, frames }: &mut Posture) {
        frames.clear();
        frames.push(Frame { pivot: Vec2::ZERO, angle: 0.0, turn: Vec2::X });
        for (joint, bend) in self.joints.iter().zip(angles) {
            let (parent, angle) = (frames[joint.parent], frames[joint.parent].angle + *bend);
            frames.push(Frame { pivot: parent.place(joint.arm), angle, turn: super::direction(angle) });
        }
        let moments = frames
            .iter()
            .zip(&self.masses)
            .map(|(it, &(weight, moment))| it.turn.rotate(moment) + it.pivot * weight);
        let centre = moments.sum::<Vec2>() / self.mass;
        frames.iter_mut().for_each(|frame| frame.pivot -= centre);
    }

    /// The centre of each part, from the centre of mass.
    pub fn offsets<'a>(&'a self, posture: &'a Posture) -> impl Iterator<Item = Vec2> + 'a {
        self.parts.iter().map(|&(segment, arm)| posture.frames[segment].place(arm))
    }
}
