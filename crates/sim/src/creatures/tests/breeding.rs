use super::{
    Action::Rest,
    Gender::{Female, Male},
    *,
};
use crate::{Internal, Settings, growth::rules_among};

impl Scene {
    pub(super) fn make_ready(&mut self, id: OrganismId, gender: Gender) {
        let storage = self.get(id).stats.storage;
        self.edit(id, |life, _| (life.gender, life.hunger, life.fertile_from) = (gender, storage, Cycle(0)));
    }

    /// Two sleepers that meet, with full storage and genomes that grow a bare core.
    fn couple(&mut self, genders: [Gender; 2]) -> [OrganismId; 2] {
        [(10.4, genders[0]), (11.2, genders[1])].map(|(x, gender)| {
            let id = self.add(bare(), [x, 10.5], Vec2::Y, Rest);
            self.make_ready(id, gender);
            self.component::<Genome>(id).weights = RuleWeights::from_fn(|_| 0.0);
            id
        })
    }

    fn births(&self) -> u64 {
        self.0.totals().births
    }
}

#[test]
fn parents_share_the_whole_cost_of_a_child_and_then_wait() {
    let mut scene = Scene::with(|settings| settings.creatures.body.storage = 1_000.0);
    let parents = scene.couple([Female, Male]);
    scene.run(1);
    let child = scene.get(OrganismId(3));
    let worth = (child.vitals.health + child.vitals.size + child.hunger + child.energy).units();
    assert_near(scene.total(Cause::Birth), worth);
    for id in parents {
        assert!(child.identity.parents.contains(&Some(id)));
        assert_near(scene.get(id).hunger.units(), 1_000.0 - worth / 2.0);
        assert_eq!(scene.get(id).career.children, 1);
    }
    scene.run(scene.settings().life.breeding_gap - 1);
    assert_eq!(scene.births(), 1);
    scene.run(1);
    assert_eq!(scene.births(), 2);
}

#[test]
fn only_the_grown_and_fed_of_different_gender_breed() {
    let births = |genders, spoil: fn(&mut Life)| {
        let mut scene = Scene::new();
        let [first, _] = scene.couple(genders);
        scene.edit(first, |life, _| spoil(life));
        scene.run(3);
        scene.births()
    };
    assert_eq!(births([Male, Female], |_| {}), 1);
    assert_eq!(births([Male, Male], |_| {}), 0);
    assert_eq!(births([Male, Female], |life| life.fertile_from = Cycle(10)), 0);
    assert_eq!(births([Male, Female], |life| life.hunger = life.hunger.times(0.45)), 0);
}

#[test]
fn a_birth_with_no_room_waits_and_costs_nothing() {
    let mut scene = Scene::new();
    scene.walls(
        (9..13)
            .flat_map(|x| (9..12).map(move |y| (x, y)))
            .filter(|&cell| cell != (10, 10) && cell != (11, 10)),
    );
    let parents = scene.couple([Female, Male]);
    for id in parents {
        scene.component::<Genome>(id).weights =
            RuleWeights::from_fn(|rule| f32::from(rule.joins.is_some_and(|it| it.part == Part::Leg.index())));
    }
    scene.run(45);
    assert_eq!((scene.births(), scene.total(Cause::Birth)), (0, 0.0));

    for (id, x) in parents.into_iter().zip([20.0, 20.8]) {
        scene.component::<Pose>(id).position = Vec2::new(x, 20.0);
    }
    scene.run(20);
    assert_eq!(scene.births(), 1);
}

#[test]
fn a_child_that_its_parents_cannot_afford_is_not_born() {
    let mut scene = Scene::with(|settings| settings.creatures.body.cost = 100.0);
    scene.couple([Female, Male]);
    scene.run(3);
    assert_eq!(scene.births(), 0);
}

#[test]
fn births_stop_at_the_cap() {
    let mut scene = Scene::with(|settings| settings.creatures.max_population = 2);
    scene.couple([Female, Male]);
    scene.run(3);
    assert_eq!(scene.births(), 0);
}

fn scaled(creatures: &CreaturesSettings, mutation_scale: f64) -> Settings {
    Settings { creatures: creatures.clone(), mutation_scale, ..default() }
}

#[test]
fn a_child_has_one_parents_seed_and_tree_and_weights_from_both() {
    let settings = CreaturesSettings::default();
    let [mut first, mut second] = [1, 2].map(|seed| Genome::specimen(&settings, seed));
    (first.weights, second.weights) = (RuleWeights::from_fn(|_| 1.0), RuleWeights::from_fn(|_| 2.0));
    let child = first.bred_with(&second, &scaled(&settings, 0.0), &mut Dice::seeded(1));
    assert_eq!((child.development_seed, &child.brain), (first.development_seed, &first.brain));
    let weights: Vec<f32> = child.weights.iter().collect();
    assert!(weights.contains(&1.0) && weights.contains(&2.0));
    assert!(weights.iter().all(|weight| [1.0, 2.0].contains(weight)));
}

#[test]
fn mutation_follows_its_scale() {
    let mut settings = CreaturesSettings::default();
    settings.genes.part_mutation_chance = 0.0;
    let (parent, mut dice) = (Genome::specimen(&settings, 1), Dice::seeded(1));
    assert_eq!(parent.bred_with(&parent, &scaled(&settings, 0.0), &mut dice), parent);
    for scale in [1.0, 3.0] {
        let mut changed = 0;
        for _ in 0..200 {
            let child = parent.bred_with(&parent, &scaled(&settings, scale), &mut dice);
            child.check().unwrap();
            changed +=
                child.weights.iter().zip(parent.weights.iter()).filter(|(new, old)| new != old).count();
        }
        let expected = 200.0 * rules_among(0).count() as f64 * settings.genes.weight_mutation_chance * scale;
        assert!((0.9..1.05).contains(&(changed as f64 / expected)), "{changed} for {expected}");
    }
}

#[test]
fn children_resemble_their_parents_more_than_strangers() {
    let (settings, mut dice) = (CreaturesSettings::default(), Dice::seeded(1));
    let (mut to_parents, mut to_strangers) = (0.0, 0.0);
    for _ in 0..300 {
        let [first, second, third, fourth] =
            [(); 4].map(|()| Genome::founder(&scaled(&settings, 1.0), &mut dice));
        let child = first.bred_with(&second, &scaled(&settings, 1.0), &mut dice).grow(&settings);
        let likeness =
            |pair: [&Genome; 2]| pair.map(|it| child.likeness(&it.grow(&settings))).iter().sum::<f64>();
        to_parents += likeness([&first, &second]);
        to_strangers += likeness([&third, &fourth]);
    }
    assert!(to_parents > 2.0 * to_strangers, "{to_parents} and {to_strangers}");
}

#[test]
fn the_floor_refills_a_starving_world_with_counted_newcomers() {
    let starving = |floor| {
        let mut scene = Scene::with(|settings| {
            (settings.creatures.founders, settings.creatures.population_floor) = (8, floor)
        });
        scene.run(1_500);
        scene
    };
    assert_eq!(starving(0).0.population().creatures, 0);
    let scene = starving(5);
    assert!(scene.0.population().creatures >= 5);
    assert_eq!(scene.0.measure().measure("newcomers"), (scene.0.totals().founders - 8) as f64);
    scene.0.each_creature(|it| {
        assert_eq!(it.newcomer, it.identity.parents[0].is_none() && it.identity.id.0 > 8)
    });
}

#[test]
fn the_floor_breeds_from_the_most_successful() {
    let mut scene = Scene::with(|settings| settings.creatures.population_floor = 80);
    let [success, failure] = [5.0, 9.0].map(|x| scene.add(bare(), [x, 5.0], Vec2::Y, Rest));
    scene.component::<crate::organism::Career>(success).children = 3;
    scene.run(1);
    let heirs = |id| {
        let (seed, mut heirs) = (scene.get(id).genome.development_seed, 0);
        scene.0.each_creature(|it| heirs += u32::from(it.newcomer && it.genome.development_seed == seed));
        heirs
    };
    assert!(heirs(success) > 3 * heirs(failure), "{} and {}", heirs(success), heirs(failure));
}
