use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Each number of a genome: its value, and the most that it may move in a generation.
fn numbers(traits: &Traits) -> [(f32, f32); 11] {
    [
        (traits.max_size, 5.0),
        (traits.spawn_health, 0.5),
        (traits.min_health_to_spawn, 5.0),
        (traits.min_cycles_between_spawns as f32, 5.0),
        (traits.ideal_ph, 0.1),
        (traits.ph_tolerance, 0.1),
        (traits.ph_effect, 0.001),
        (traits.tree_mutation_chance, 0.05),
        (traits.colour.hue, 5.0),
        (traits.colour.saturation, 0.05),
        (traits.colour.lightness, 0.05),
    ]
}

fn far_from_every_limit() -> Genome {
    let middling = resting().with(|traits| {
        (traits.min_health_to_spawn, traits.min_cycles_between_spawns, traits.ph_tolerance) =
            (20.0, 50, 0.75);
        traits.colour = Colour { hue: 100.0, saturation: 0.75, lightness: 0.6 };
    });
    middling.genome
}

fn children(parent: &Genome, scale: f64) -> Vec<Genome> {
    let (mut dice, settings) = (Dice::seeded(3), Settings { mutation_scale: scale, ..default() });
    (0..2000).map(|_| parent.mutated(&settings, &mut dice)).collect()
}

/// The least and the greatest of each number.
fn spans(genomes: &[Genome]) -> [(f32, f32); 11] {
    std::array::from_fn(|at| {
        let values = genomes.iter().map(|genome| numbers(&genome.traits)[at].0);
        values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    })
}

#[test]
fn each_trait_and_the_colour_move_by_up_to_their_step_times_the_mutation_scale() {
    let parent = far_from_every_limit();
    for scale in [1.0, 2.0] {
        for ((value, step), (low, high)) in
            numbers(&parent.traits).into_iter().zip(spans(&children(&parent, scale.into())))
        {
            let reach = [value - low, high - value].map(|reach| reach / (step * scale));
            assert!(reach.iter().all(|reach| (0.98..1.001).contains(reach)), "{value}: {reach:?}");
        }
    }
}

#[test]
fn hue_wraps_around_the_colour_wheel() {
    let red = resting().with(|traits| traits.colour.hue = 1.0).genome;
    let hues: Vec<f32> = children(&red, 1.0).iter().map(|child| child.traits.colour.hue).collect();
    assert!(hues.iter().all(|hue| (0.0..=6.0).contains(hue) || (356.0..=360.0).contains(hue)));
    assert!(hues.iter().any(|&hue| hue > 350.0));
}

#[test]
fn a_childs_tree_mutates_with_its_parents_chance_times_the_mutation_scale() {
    let parent = resting().with(|traits| traits.tree_mutation_chance = 0.2).genome;
    let changed = |scale| children(&parent, scale).iter().filter(|child| child.brain != parent.brain).count();
    assert!((340..460).contains(&changed(1.0)) && (160..240).contains(&changed(0.5)));
}

#[test]
fn at_mutation_scale_zero_a_child_has_exactly_its_parents_genome() {
    let outside_the_limits = parent().with(|traits| (traits.max_size, traits.ph_tolerance) = (10.0, 0.1));
    let stage = scene(&[".^."], [outside_the_limits]).set(|settings| settings.mutation_scale = 0.0).step();
    assert_eq!(stage.part::<Genome>(2), stage.part::<Genome>(1));
}

#[test]
fn founders_draw_each_trait_from_its_whole_range() {
    let mut dice = Dice::seeded(4);
    let founders: Vec<Genome> = (0..5000).map(|_| Genome::random(&Settings::default(), &mut dice)).collect();
    let ranges = [
        (0.0, 100.0),
        (0.0, 50.0),
        (0.0, 100.0),
        (0.0, 100.0),
        (5.0, 5.0),
        (0.0, 1.0),
        (-0.05, 0.05),
        (0.01, 1.0),
        (0.0, 360.0),
        (0.5, 1.0),
        (0.4, 0.8),
    ];
    for ((low, high), (least, most)) in ranges.into_iter().zip(spans(&founders)) {
        let slack = (high - low) * 0.04;
        assert!(
            (low..=low + slack).contains(&least) && (high - slack..=high).contains(&most),
            "{least} to {most}"
        );
    }
}

#[test]
fn a_founder_starts_with_its_own_spawn_health() {
    let stage = scene(&["..."], []).set(|settings| settings.protozoa.founders = 3).build();
    for id in 1..=3 {
        let expected = Energy::new(stage.part::<Genome>(id).traits.spawn_health.into());
        assert_eq!(stage.part::<Vitals>(id), Vitals { health: expected, size: expected });
    }
}

fn range(most: f64) -> impl Strategy<Value = (f64, f64)> {
    (0.001..most, 0.001..most).prop_map(|(a, b)| (a.min(b), a.max(b)))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn traits_stay_within_their_limits_over_generations(
        seed: u64, scale in 0.01..100.0, size in range(200.0), ideal in range(14.0), tolerance in range(3.0),
        chance in range(1.0), least_spawn_health in 0.0..80.0, share in 0.0..1.0, gap in 0..20u32,
    ) {
        let mut settings = ProtozoaSettings::default();
        let limits = &mut settings.traits;
        (limits.min_max_size, limits.max_max_size) = size;
        (limits.min_ideal_ph, limits.max_ideal_ph) = ideal;
        (limits.min_ph_tolerance, limits.max_ph_tolerance) = tolerance;
        (limits.min_spawn_health, limits.max_spawn_health_share, limits.max_cycles_between_spawns) = (least_spawn_health, share, gap);
        (settings.tree.min_mutation_chance, settings.tree.max_mutation_chance) = chance;
        let mut dice = Dice::seeded(seed);
        let all = Settings { protozoa: settings.clone(), mutation_scale: scale, ..default() };
        let mut genome = Genome::random(&all, &mut dice);
        for _ in 0..50 {
            prop_assert_eq!(genome.check(&settings), Ok(()));
            genome = genome.mutated(&all, &mut dice);
            let traits = &genome.traits;
            prop_assert!(traits.max_size >= size.0 as f32 && traits.ph_tolerance >= tolerance.0 as f32);
            prop_assert!(traits.spawn_health >= least_spawn_health.min(f64::from(traits.max_size) * share) as f32);
        }
    }
}
