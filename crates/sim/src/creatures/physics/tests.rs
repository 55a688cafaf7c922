use proptest::prelude::*;

use super::*;

const TORUS: Space = Space { size: Vec2::splat(32.0), wraps: bevy::math::BVec2::TRUE };
const OPEN: fn(IVec2) -> bool = |_| false;

/// A line of parts that runs north from part 0.
fn rod(parts: usize, weight: f32) -> Hull {
    let offsets = (0..parts).map(|part| Vec2::Y * PART_WIDTH * (part as f32 - (parts - 1) as f32 / 2.0));
    Hull::new(vec![Disc { weight, solid: true, armed: true }; parts].into(), offsets.collect())
}

fn mover(hull: &Hull, position: [f32; 2], velocity: [f32; 2]) -> Mover<'_> {
    Mover {
        open_water: 0.0,
        last_direction: Vec2::Y,
        hull,
        pose: Pose { position: position.into(), direction: Vec2::Y },
        motion: Motion { velocity: velocity.into(), spin: 0.0 },
    }
}

/// Steps with each body's motion renewed every cycle, as legs renew it.
fn drive(
    is_wall: &impl Fn(IVec2) -> bool,
    movers: &mut [Mover],
    grips: &[[Member; 2]],
    cycles: u32,
) -> Outcome {
    let mut outcome = Outcome::default();
    for _ in 0..cycles {
        outcome = step(TORUS, is_wall, movers, grips, 4);
        for (mover, moved) in movers.iter_mut().zip(&outcome.moved) {
            mover.pose = moved.map_or(mover.pose, |(pose, _)| pose);
            mover.last_direction = mover.pose.direction;
        }
    }
    outcome
}

#[test]
fn mass_is_the_sum_of_the_weights_and_centres_the_body() {
    let pieces =
        [(Vec2::ZERO, 3.0), (Vec2::X, 1.0)].map(|(at, weight)| Piece { at, weight, is_joint: false });
    let skeleton = Skeleton::new(&pieces, &[[1, 0]]);
    let offsets = skeleton.offsets(&skeleton.posture(Vec::new())).collect();
    let hull =
        Hull::new(pieces.map(|it| Disc { weight: it.weight, solid: true, armed: false }).into(), offsets);
    assert_eq!((hull.mass, hull.radius), (4.0, 1.0));
    assert_eq!(hull.offsets, [Vec2::X * -0.25, Vec2::X * 0.75]);
}

#[test]
fn a_lone_body_coasts_through_the_seam() {
    let hull = rod(3, 1.0);
    let outcome = step(TORUS, &OPEN, &[mover(&hull, [31.75, 0.25], [0.5, 0.0])], &[], 4);
    assert_eq!(outcome.moved[0].unwrap().0.position, Vec2::new(0.25, 0.25));
}

#[test]
fn a_collision_shares_momentum_by_mass_even_across_the_seam() {
    let (heavy, light) = (rod(1, 3.0), rod(1, 1.0));
    for x in [10.0, 31.8] {
        let movers =
            [mover(&heavy, [x, 5.0], [0.4, 0.0]), mover(&light, [(x + 0.5) % 32.0, 5.0], [0.0, 0.0])];
        let outcome = step(TORUS, &OPEN, &movers, &[], 4);
        for (_, motion) in outcome.moved.iter().flatten() {
            assert!(motion.velocity.abs_diff_eq(Vec2::X * 0.3, 0.01), "at {x}: {motion:?}");
        }
        assert_eq!(outcome.touches.len(), 2);
    }
}

#[test]
fn a_touch_names_both_parts() {
    let (long, short) = (rod(5, 1.0), rod(2, 1.0));
    let movers = [mover(&long, [5.0, 5.0], [0.0; 2]), mover(&short, [5.0, 3.26], [0.0; 2])];
    let (tail, head) = (Member { body: 0, part: 0 }, Member { body: 1, part: 1 });
    assert_eq!(step(TORUS, &OPEN, &movers, &[], 4).touches, [[tail, head], [head, tail]]);
}

#[test]
fn bodies_at_full_speed_do_not_pass_through_each_other() {
    let hull = rod(5, 1.0);
    let mut movers =
        [mover(&hull, [5.0, 5.0], [MAX_SPEED, 0.0]), mover(&hull, [9.3, 5.0], [-MAX_SPEED, 0.0])];
    drive(&OPEN, &mut movers, &[], 6);
    assert!(movers[1].pose.position.x - movers[0].pose.position.x > 0.4);
}

#[test]
fn a_grip_drags_the_held_body_through_the_seam() {
    let hull = rod(1, 1.0);
    let mut movers = [mover(&hull, [30.0, 5.0], [0.4, 0.0]), mover(&hull, [29.5, 5.0], [0.0; 2])];
    let grip = [Member { body: 0, part: 0 }, Member { body: 1, part: 0 }];
    for _ in 0..30 {
        drive(&OPEN, &mut movers, &[grip], 1);
        let apart = TORUS.between(movers[0].pose.position, movers[1].pose.position).length();
        assert!(apart < GRIP_LENGTH + 0.02, "{apart}");
    }
    assert!((3.0..4.0).contains(&movers[1].pose.position.x), "the two share the pull");
}

#[test]
fn a_wall_stops_a_body_and_lets_it_slide() {
    let hull = rod(1, 1.0);
    let mut movers = [mover(&hull, [8.0, 5.0], [0.5, 0.2])];
    drive(&|square| square.x == 10, &mut movers, &[], 40);
    let position = movers[0].pose.position;
    assert!((position.x - 9.75).abs() < 0.05 && position.y > 11.0, "{position}");
}

#[test]
fn a_buried_body_is_pushed_out() {
    let hull = rod(3, 1.0);
    let mut movers = [mover(&hull, [10.2, 5.5], [0.0; 2])];
    drive(&|square| square == IVec2::new(10, 5), &mut movers, &[], 20);
    assert!(hull.parts_at(movers[0].pose).all(|part| square(part) != IVec2::new(10, 5)));
}

proptest! {
    #![proptest_config(crate::testing::seeded(12))]

    #[test]
    fn a_crush_stays_inside_a_diagonal_fence(
        bodies in prop::collection::vec((1usize..4, 0.1f32..100.0, -1.0f32..1.0), 25),
        angle in 0.0f32..6.3,
    ) {
        let from_centre = |square: IVec2| (square - 16).abs().element_sum();
        let hulls: Vec<_> = bodies.iter().map(|&(parts, weight, _)| rod(parts, weight)).collect();
        let mut movers: Vec<_> = (hulls.iter().zip(&bodies).enumerate()).map(|(index, (hull, body))| {
            let at = [14.5 + (index % 5) as f32, 13.3 + 1.6 * (index / 5) as f32];
            Mover { motion: Motion { velocity: direction(angle) * 9.0, spin: body.2 }, ..mover(hull, at, [0.0; 2]) }
        }).collect();
        for _ in 0..100 {
            drive(&|square| from_centre(square) == 8, &mut movers, &[], 1);
            for mover in &movers {
                prop_assert!(mover.hull.parts_at(mover.pose).all(|part| part.is_finite() && from_centre(square(part)) < 8));
            }
        }
    }

    #[test]
    fn bins_find_exactly_the_discs_in_reach(
        discs in prop::collection::vec((0.0f32..1.0, 0.0f32..1.0, 0.1f32..4.0), 60),
        (width, height, reach) in (4u8..90, 4u8..90, 0.0f32..20.0),
    ) {
        let space = Space { size: Vec2::new(width.into(), height.into()), ..TORUS };
        let discs: Vec<_> = discs.iter().map(|&(x, y, radius)| (space.size * Vec2::new(x, y), radius)).collect();
        let bins = Bins::new(space, discs.iter().copied());
        for &(point, _) in &discs {
            let mut found = Vec::new();
            bins.near(point, reach, |index, _| found.push(index));
            found.sort_unstable();
            let in_reach = |&index: &usize| space.between(point, discs[index].0).length() <= reach + discs[index].1;
            prop_assert_eq!(found, (0..discs.len()).filter(in_reach).collect::<Vec<_>>());
        }
    }
}
