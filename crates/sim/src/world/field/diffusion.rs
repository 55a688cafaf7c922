//! The kernel of diffusion.
//!
//! It runs over the field once, a row at a time and in place, as if there were no walls, which keeps
//! branches out of its loop. What crossed a wall is given back afterwards, exactly, as flows are integers.

use std::hint::black_box;

use super::Level;
use crate::simd::vectorised;

/// Added to a float, 1.5 × 2^23 leaves the nearest integer in the low bits. Unlike a cast, that vectorises.
const SHIFT: f32 = 12_582_912.0;

/// Scratch space. Each flow in it is off by the bits of [`SHIFT`], which cancel.
pub(in crate::world) struct Flows<L> {
    /// From the east, into the cell before a row and each cell of it: for this row and for the next.
    east: [Vec<i32>; 2],
    /// From this row into the one before.
    north: Vec<i32>,
    /// The first row and the last as they were, each with one cell more.
    edges: [Vec<L>; 2],
    /// What crossed each fence.
    leaks: Vec<i32>,
}

impl<L> Default for Flows<L> {
    fn default() -> Self {
        Self { east: Default::default(), north: Vec::new(), edges: Default::default(), leaks: Vec::new() }
    }
}

/// How fast a field flows, with the constants that rounding needs.
#[derive(Clone, Copy)]
struct Current {
    rate: f32,
    sign: i32,
    half: i32,
    shift: f32,
}

impl Current {
    /// Hiding the constants keeps a browser from making each vector of them afresh for every use.
    #[inline(always)]
    fn new(rate: f32) -> Self {
        black_box(Self { rate, sign: i32::MIN, half: 0.5_f32.to_bits() as i32, shift: SHIFT })
    }

    /// What `here` takes from `there`: the rate times their difference, rounded toward zero.
    /// Swapping the two negates it exactly.
    #[inline(always)]
    fn flow<L: Level>(self, here: L, there: L) -> i32 {
        let gap = there.raw().wrapping_sub(here.raw());
        let half = f32::from_bits((gap & self.sign | self.half) as u32);
        (gap as f32 * self.rate - half + self.shift).to_bits() as i32
    }
}

impl<L: Level> Flows<L> {
    /// Diffuses rows of `width` once, but not across `fences`. Says whether anything may have moved.
    pub(in crate::world) fn diffuse(
        &mut self,
        cells: &mut [L],
        width: usize,
        fences: &[[u32; 2]],
        rate: f32,
    ) -> bool {
        vectorised(
            #[inline(always)]
            || self.diffuse_fenced(cells, width, fences, rate),
        )
    }

    #[inline(always)]
    fn diffuse_fenced(&mut self, cells: &mut [L], width: usize, fences: &[[u32; 2]], rate: f32) -> bool {
        let current = Current::new(rate);
        let leak =
            |&[a, b]: &[u32; 2]| current.flow(cells[a as usize], cells[b as usize]) - SHIFT.to_bits() as i32;
        self.leaks.clear();
        self.leaks.extend(fences.iter().map(leak));
        let mut moved = self.diffuse_open_water(cells, width, current);
        for (&[a, b], &leaked) in fences.iter().zip(&self.leaks) {
            cells[a as usize] = L::of_raw(cells[a as usize].raw() - leaked);
            cells[b as usize] = L::of_raw(cells[b as usize].raw() + leaked);
            moved |= leaked;
        }
        moved != 0
    }

    /// Gives 0 if nothing changed.
    #[inline(always)]
    fn diffuse_open_water(&mut self, cells: &mut [L], width: usize, current: Current) -> i32 {
        let (Self { east: [east, next_east], north, edges, .. }, area) = (self, cells.len());
        for (edge, row) in edges.iter_mut().zip([&cells[..width], &cells[area - width..]]) {
            edge.clear();
            edge.extend_from_slice(row);
            edge.push(row[0]);
        }
        let [first, last] = &*edges;
        north.resize(width, 0);
        east.resize(width + 1, 0);
        next_east.resize(width + 1, 0);
        for x in 0..width {
            north[x] = current.flow(last[x], first[x]);
            east[x + 1] = current.flow(first[x], first[x + 1]);
        }
        east[0] = east[width];

        let mut moved = 0;
        for start in (0..area).step_by(width) {
            let (row, rest) = cells[start..].split_at_mut(width);
            let above = rest.get(..=width).unwrap_or(if rest.is_empty() { first } else { last });
            moved |= diffuse_row(row, above, north, east, &mut next_east[1..], current);
            // The end of a row joins its own start.
            let around = current.flow(above[width - 1], above[0]);
            (next_east[0], next_east[width]) = (around, around);
            std::mem::swap(east, next_east);
        }
        moved
    }
}

/// Also works out the flows that the row `above` will need, while it is as it was.
#[inline(always)]
fn diffuse_row<L: Level>(
    row: &mut [L],
    above: &[L],
    north: &mut [i32],
    east: &[i32],
    next_east: &mut [i32],
    current: Current,
) -> i32 {
    let width = row.len();
    let (above, beyond, west, east) =
        (&above[..width], &above[1..][..width], &east[..width], &east[1..][..width]);
    let (north, next_east, mut moved) = (&mut north[..width], &mut next_east[..width], 0);
    for x in 0..width {
        let from_above = current.flow(row[x], above[x]);
        let change = east[x].wrapping_sub(west[x]).wrapping_add(from_above).wrapping_sub(north[x]);
        (row[x], north[x], next_east[x]) =
            (L::of_raw(row[x].raw().wrapping_add(change)), from_above, current.flow(above[x], beyond[x]));
        moved |= change;
    }
    moved
}
