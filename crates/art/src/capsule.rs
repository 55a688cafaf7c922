//! The one smooth shape, of which bodies, trails and letters are made.

use crate::Rgba;

pub(crate) type Point = [f32; 2];

/// A line with round ends, which may taper. Lengths are in cells, and north is +y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capsule {
    pub ends: [[f32; 2]; 2],
    /// At each end.
    pub radii: [f32; 2],
    pub colour: Rgba,
}

impl Capsule {
    pub fn new(ends: [[f32; 2]; 2], radii: [f32; 2], colour: Rgba) -> Self {
        Self { ends, radii, colour }
    }

    pub fn disc(centre: [f32; 2], radius: f32, colour: Rgba) -> Self {
        Self::new([centre; 2], [radius; 2], colour)
    }

    /// The centre and the radius of a circle that holds it.
    pub fn bounds(&self) -> ([f32; 2], f32) {
        let [from, to] = self.ends;
        (between(from, to, 0.5), distance(from, to) / 2.0 + self.radii[0].max(self.radii[1]))
    }

    /// Tells how far a point is outside its edge. Inside, that is below 0.
    pub(crate) fn distances(&self) -> impl Fn(Point) -> f32 + use<> {
        let ([from, to], [first, last]) = (self.ends, self.radii);
        let length = distance(from, to);
        let ([east, north], slope) = (minus(to, from).map(|it| it / length), (first - last) / length);
        // Its side slopes, so the circle that is nearest is not the one straight across.
        let lean = slope / (1.0 - slope * slope).sqrt();
        let disc =
            (length <= (first - last).abs()).then_some(if first < last { (to, last) } else { (from, first) });
        move |point| {
            if let Some((centre, radius)) = disc {
                return distance(point, centre) - radius;
            }
            let [x, y] = minus(point, from);
            let (along, across) = (x * east + y * north, (x * north - y * east).abs());
            let nearest = (along - across * lean).max(0.0).min(length);
            distance([along, across], [nearest, 0.0]) - (first - slope * nearest)
        }
    }
}

pub(crate) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn distance(a: Point, b: Point) -> f32 {
    let [x, y] = minus(a, b);
    (x * x + y * y).sqrt()
}

pub(crate) fn between<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * share)
}

/// Along the curve that sets out for the second of three points, and arrives from there.
pub(crate) fn curve<const N: usize>([from, via, to]: [[f32; N]; 3], share: f32) -> [f32; N] {
    between(between(from, via, share), between(via, to, share), share)
}

/// Where `right` and `ahead` lead, for one who faces along the unit vector `forward`.
pub(crate) fn turned([right, ahead]: Point, [x, y]: Point) -> Point {
    [right * y + ahead * x, ahead * y - right * x]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capsule_is_all_the_circles_between_its_ends() {
        for radii in [[1.0, 1.0], [1.5, 0.2], [0.1, 2.0], [4.0, 0.5]] {
            let capsule = Capsule::new([[0.0, 0.0], [2.0, 1.0]], radii, [0; 4]);
            for point in (-9..9).flat_map(|x| (-9..9).map(move |y| [x as f32 / 2.0, y as f32 / 2.0])) {
                let circles = (0..=1000)
                    .map(|step| between([0.0, 0.0, radii[0]], [2.0, 1.0, radii[1]], step as f32 / 1e3));
                let nearest =
                    circles.map(|[x, y, radius]| distance(point, [x, y]) - radius).fold(f32::MAX, f32::min);
                assert!((capsule.distances()(point) - nearest).abs() < 0.01, "{radii:?} at {point:?}");
            }
        }
    }
}
