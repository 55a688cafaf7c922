use tidepool_wfc::{Bounds, Rule};

use super::*;

fn adds(rule: Rule, part: Part) -> bool {
    rule.joins.is_some_and(|socket| socket.part == part.index())
}

#[test]
fn ten_thousand_genomes_grow_connected_bounded_bodies_that_obey_the_faces() {
    let (settings, mut dice) = (CreaturesSettings::default(), Dice::seeded(1));
    let (mut sizes, mut seen) = (Vec::new(), [false; Part::COUNT]);
    for seed in 0..10_000 {
        let mut genome = Genome::specimen(&settings, seed);
        genome.weights = genome.weights.map(|rule, weight| match seed % 8 {
            0 => dice.pick(&[0.0, weight]),
            1 => dice.pick(&[0.0, RuleWeights::LEAST, RuleWeights::MOST]),
            2 => libm::exp2(dice.spread(8.0)) as f32,
            3 if adds(rule, Part::Flesh) => weight * 8.0,
            _ if seed % 1_000 == 4 => 0.0,
            _ => weight,
        });
        let plan = genome.grow(&settings);
        plan.check(settings.bounds()).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        plan.parts().iter().for_each(|it| seen[it.part.index()] = true);
        sizes.push(plan.parts().len());
    }
    assert_eq!((sizes.iter().min(), sizes.iter().max(), seen), (Some(&1), Some(&128), [true; Part::COUNT]));
}

#[test]
fn the_body_of_a_seed_is_pinned() {
    use Part::*;
    let settings = CreaturesSettings::default();
    let shape = Genome::specimen(&settings, 1).grow(&settings).shape();
    let parts: Vec<_> = shape.into_iter().map(|(spot, part, _)| (spot.x, spot.y, part)).collect();
    let spine = [(0, -2, Hand), (0, -1, Flesh), (0, 0, Core), (0, 1, Mouth)];
    assert_eq!(parts, [&[(-1, -1, Leg), (-1, 0, Leg)], &spine[..], &[(1, -1, Hand)]].concat());
}

#[test]
fn the_checker_refuses_each_kind_of_broken_body() {
    let fault = |extra: (Part, i16, i16, u8)| {
        let mut plan = tipped(Part::Leg);
        plan.0.push(extra.into());
        plan.check(Bounds { radius: 3, max_parts: 9 }).unwrap_err()
    };
    assert!(fault((Part::Core, 1, 0, 0)).contains("one core"));
    assert!(fault((Part::Flesh, 0, 2, 0)).contains("open face meets a closed"));
    assert!(fault((Part::Flesh, 2, 0, 0)).contains("joined to nothing"));
    assert!(fault((Part::Flesh, 0, 1, 0)).contains("two parts"));
    assert!(fault((Part::Flesh, i16::MAX, 0, 0)).contains("too far"));
}

#[test]
fn parts_are_drawn_as_often_as_their_weights_say() {
    let settings = CreaturesSettings::default();
    let shares = [(Part::Leg, 4.0), (Part::Mouth, 2.0), (Part::Spike, 1.0)];
    let mut genome = Genome::specimen(&settings, 1);
    genome.weights = RuleWeights::from_fn(|rule| {
        shares
            .iter()
            .find(|(part, _)| adds(rule, *part))
            .map_or(f32::from(rule.joins.is_none()), |&(_, weight)| weight)
    });
    let plans: Vec<BodyPlan> = (0..4_000)
        .map(|development_seed| Genome { development_seed, ..genome.clone() }.grow(&settings))
        .collect();
    for (part, weight) in shares {
        // Void has the last eighth of the core's four faces.
        let expected = 4.0 * 4_000.0 * weight / 8.0;
        let count = plans.iter().map(|plan| plan.count(part)).sum::<usize>() as f32;
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{count} for {expected} of {part:?}");
    }
}

#[test]
fn stages_lead_one_cell_at_a_time_to_the_grown_body() {
    let settings = CreaturesSettings::default();
    let genome = Genome::specimen(&settings, 3);
    let whole = genome.stage(&settings, usize::MAX);
    assert_eq!((&whole.plan, whole.upcoming), (&genome.grow(&settings), None));
    assert!(whole.steps.len() >= 4);
    for (taken, step) in whole.steps.iter().enumerate() {
        assert_eq!(genome.stage(&settings, taken).upcoming, Some(step.wave.spot()));
    }
}

#[test]
fn weights_survive_being_read_and_written_back() {
    let mut level = 0;
    let weights = RuleWeights::of_levels(&Vec::from_iter(rules().iter().map(|_| {
        level = u8::wrapping_add(level, 1);
        level
    })))
    .unwrap();
    assert_eq!(weights.map(|_, weight| weight), weights);
    let extremes = [f32::NAN, -1.0, 1e-30, f32::INFINITY]
        .map(|weight| RuleWeights::from_fn(|_| weight).iter().next().unwrap());
    assert_eq!(extremes[..2], [0.0; 2]);
    assert!(
        (extremes[2] / RuleWeights::LEAST - 1.0).abs() < 0.03
            && (extremes[3] / RuleWeights::MOST - 1.0).abs() < 0.03
    );
}

#[test]
fn likeness_is_the_share_of_places_with_the_same_part() {
    let first = plan([Some(Part::Mouth), Some(Part::Leg), None, None]);
    let second = plan([Some(Part::Mouth), Some(Part::Spike), Some(Part::Leg), None]);
    assert_eq!([first.likeness(&first), first.likeness(&second), second.likeness(&first)], [1.0, 0.5, 0.5]);
}
