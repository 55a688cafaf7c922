//! Drift, crossing and Bad Gack.

use std::collections::BTreeMap;

use super::*;
use crate::settings::{Value, edits::Edit};

/// Every Factor is `value`, but for DriftFactor.
fn flat(value: f64, drift: f64) -> Factors {
    Factors::from_fn(|factor| if factor == Factor::Drift { drift } else { value })
}

fn spin_in_thousandths(factors: &Factors) -> u32 {
    factors.exact(Factor::Spin) / 1000
}

/// The percentage of 20,000 trials that gave each outcome, to the nearest 5.
fn odds<T: Ord>(mut trial: impl FnMut(&mut Dice) -> T) -> Vec<(T, u32)> {
    let (mut dice, mut counts) = (Dice::seeded(1), BTreeMap::new());
    (0..20_000).for_each(|_| *counts.entry(trial(&mut dice)).or_insert(0) += 1);
    counts.into_iter().map(|(outcome, count)| (outcome, (count + 500) / 1000 * 5)).collect()
}

#[test]
fn a_factor_drifts_by_plus_or_minus_drift_factor_when_a_draw_exceeds_it() {
    let child =
        |drift, scale| odds(|dice| spin_in_thousandths(&flat(0.5, drift).drifted(&default(), scale, dice)));
    assert_eq!(child(0.1, 1.0), [(400, 45), (500, 10), (600, 45)]);
    assert_eq!(child(0.4, 1.0), [(100, 30), (500, 40), (900, 30)]);
    assert_eq!(child(0.4, 0.5), [(300, 30), (500, 40), (700, 30)]);
}

#[test]
fn every_factor_drifts_and_stays_within_its_bounds() {
    let (settings, mut dice) = (FactorsSettings::default(), Dice::seeded(1));
    let (mut factors, mut extremes) = (flat(0.5, 0.4), [(f64::MAX, f64::MIN); Factor::ALL.len()]);
    for _ in 0..2000 {
        factors = factors.drifted(&settings, 3.0, &mut dice);
        for (&factor, (low, high)) in Factor::ALL.iter().zip(&mut extremes) {
            (*low, *high) = (low.min(factors.get(factor)), high.max(factors.get(factor)));
        }
    }
    let bounds = Factor::ALL.iter().map(|&factor| (settings.of(factor).min, settings.of(factor).max));
    assert_eq!(extremes.to_vec(), bounds.collect::<Vec<_>>());
    assert_eq!(extremes[Factor::Drift as usize], (0.02, 0.5));
}

#[test]
fn fusion_children_take_opposite_parents_values_and_opposite_drift_from_the_other_parent() {
    let parents = [flat(0.5, 0.2), flat(0.75, 0.4)];
    let pairs = odds(|dice| {
        let mut pair =
            Factors::crossed(parents.each_ref(), &default(), 0.5, dice).each_ref().map(spin_in_thousandths);
        // Whichever child has the first parent's value goes first.
        pair.sort_by_key(|value| ![300, 500, 700].contains(value));
        pair
    });
    let both = [([300, 850], 30), ([700, 650], 30)];
    let (one, neither) = ([([500, 650], 10), ([500, 850], 10)], ([500, 750], 20));
    assert_eq!(pairs, [both[0], one[0], neither, one[1], both[1]]);
}

#[test]
fn each_factor_of_a_fusion_child_comes_from_either_parent_by_its_own_toss() {
    let parents = [flat(0.5, 0.2), flat(0.75, 0.4)];
    let mixes = odds(|dice| {
        let [child, _] = Factors::crossed(parents.each_ref(), &default(), 0.0, dice);
        [Factor::Spin, Factor::Feed].map(|factor| child.get(factor) == 0.5)
    });
    assert_eq!(mixes.iter().map(|&(_, share)| share).collect::<Vec<_>>(), [25; 4]);
}

#[test]
fn a_childs_traits_follow_from_its_own_factors() {
    let parent = resting().with(Factor::Fission, 1.0).with(Factor::Thing, 0.45).energy(300.0);
    let hunts = |seed| {
        let stage = scene(&[".1"], [parent.clone()]).seed(seed).step();
        (stage.part::<Genome>(2).factors.exact(Factor::Thing), stage.part::<Live>(2).has(Trait::Thing))
    };
    let children: BTreeMap<u32, bool> = (0..40).map(hunts).collect();
    assert_eq!(Vec::from_iter(children), [(350_000, false), (450_000, false), (550_000, true)]);
}

#[test]
fn at_mutation_scale_zero_nothing_mutates() {
    let parent = resting().with(Factor::Fission, 1.0).energy(300.0).on('!');
    let stage = scene(&[".1"], [parent.clone()])
        .set(|s| (s.mutation_scale, s.things.tree.mutation_chance) = (0.0, 1.0))
        .step();
    assert_eq!([stage.part::<Genome>(1), stage.part(2)], [parent.genome.clone(), parent.genome]);
    assert_eq!(stage.fact(1, "Factors", "Jumbled"), "never");
}

#[test]
fn the_tree_is_fixed_unless_it_is_given_a_chance_to_mutate() {
    let changed = |mutation_chance| {
        let mut settings = Settings::default();
        settings.things.tree.mutation_chance = mutation_chance;
        odds(|dice| thing().genome.divided(&settings, dice).brain != thing().genome.brain)
    };
    assert_eq!(changed(0.0), [(false, 100)]);
    assert_eq!(changed(0.25), [(false, 75), (true, 25)]);
}

#[test]
fn bad_gack_moves_each_factor_by_up_to_a_share_of_its_range() {
    let (settings, mut dice, before) = (FactorsSettings::default(), Dice::seeded(1), flat(0.8, 0.25));
    let jumbles: Vec<Factors> = (0..500).map(|_| before.jumbled(&settings, 0.1, &mut dice)).collect();
    for &factor in Factor::ALL {
        let reach = 0.1 * (settings.of(factor).max - settings.of(factor).min);
        let moves = jumbles.iter().map(|after| (after.get(factor) - before.get(factor)) / reach);
        let (down, up) =
            moves.fold((0.0, 0.0), |(down, up): (f64, f64), step| (down.min(step), up.max(step)));
        assert!((-1.001..-0.95).contains(&down) && (0.95..1.001).contains(&up), "{factor:?}: {down}, {up}");
    }
}

#[test]
fn standing_on_or_running_over_bad_gack_jumbles_a_thing_and_the_inspector_says_so() {
    let runner = thing().with(Factor::Speed, 2.0);
    let stage = scene(&["1!.", "2..", "3.."], [runner.clone(), runner.clone(), resting().on('!')]).step();
    assert_eq!(stage.map(), ["..1", "..2", "3.."]);
    assert_ne!(stage.part::<Genome>(1).factors, runner.genome.factors);
    assert_eq!(stage.part::<Genome>(2).factors, runner.genome.factors);
    assert_eq!([1, 2, 3].map(|id| stage.fact(id, "Factors", "Jumbled")), ["once", "never", "once"]);
    assert_eq!(stage.0.measure().measure("things_jumbled"), 2.0);
    let stage = stage.steps(2);
    assert_eq!(stage.fact(3, "Factors", "Jumbled"), "3 times");
    assert!(stage.fact(3, "Factors", "SpeedFactor").ends_with(" (born 1.00)"));
}

#[test]
fn bad_gack_can_give_a_trait_that_children_inherit() {
    let parent = resting().with(Factor::Fission, 1.0).with(Factor::Thing, 0.45).energy(500.0).on('!');
    let heirs = (0..60).filter_map(|seed| {
        let scene =
            scene(&[".1"], [parent.clone()]).set(|s| (s.gack.jumble, s.things.max_population) = (0.2, 1));
        let mut stage = scene.seed(seed).step();
        let factors = stage.part::<Genome>(1).factors;
        // Far enough past the threshold that drift cannot take the child back.
        (factors.get(Factor::Thing) - factors.get(Factor::Drift) > 0.5).then(|| {
            assert!(stage.part::<Live>(1).has(Trait::Thing));
            stage.0.queue(Edit::set("things.max_population", Value::Count(2))).unwrap();
            stage.step().part::<Live>(2).has(Trait::Thing)
        })
    });
    let heirs: Vec<bool> = heirs.collect();
    assert!(heirs.len() >= 3 && heirs.iter().all(|&hunts| hunts), "{heirs:?}");
}
