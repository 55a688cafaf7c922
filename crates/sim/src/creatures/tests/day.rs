use super::{
    Action::{Forward, Rest, Sprint, TurnLeft, TurnRight},
    Part::*,
    *,
};
use crate::{Internal, creatures::brain::working_tree, organism::Sense};

fn walker() -> BodyPlan {
    plan([Some(Mouth), Some(Leg), Some(Leg), Some(Leg)])
}

/// Its legs are off its centre line, and so can turn it.
fn steerer() -> BodyPlan {
    let mut body = plan([Some(Mouth), Some(Flesh), None, Some(Flesh)]);
    body.0.extend([-1, 1].map(|x| BodyPart { spot: Spot { x, y: -1 }, part: Leg, facing: Face::South }));
    body
}

/// Which of `conditions` hold for a Creature at (16.5, 16.5) that faces north.
fn senses(conditions: &[Sense], set: impl Fn(&mut Scene, OrganismId)) -> Vec<Sense> {
    let holds = |&condition: &Sense| {
        let mut scene = Scene::new();
        let id = scene.add(walker(), [16.5, 16.5], Vec2::Y, Rest);
        scene.component::<Genome>(id).brain =
            Brain::Tree(Tree::ask(condition, Tree::act(Forward), Tree::act(Rest)));
        set(&mut scene, id);
        scene.run(1);
        !scene.get(id).asleep
    };
    conditions.iter().copied().filter(holds).collect()
}

#[test]
fn moving_costs_energy_by_distance_and_parts() {
    let mut scene = Scene::new();
    let id = scene.add(walker(), [5.0, 5.0], Vec2::X, Forward);
    let start = scene.get(id).position[0];
    scene.run(50);
    let distance = f64::from(scene.get(id).position[0] - start);
    assert_near(scene.total(Cause::Moving), distance * 5.0 * scene.settings().energy.moving);
    assert_near(scene.get(id).travelled, distance);
}

#[test]
fn left_is_anticlockwise() {
    for (action, sign) in [(TurnLeft, -1.0), (TurnRight, 1.0)] {
        let mut scene = Scene::new();
        let id = scene.add(steerer(), [5.0, 5.0], Vec2::Y, action);
        scene.run(5);
        assert!(scene.get(id).direction[0] * sign > 0.3);
    }
}

#[test]
fn a_sleeper_stays_put_and_uses_little() {
    let mut scene = Scene::new();
    let id = scene.add(walker(), [5.0, 5.0], Vec2::X, Rest);
    scene.run(10);
    let upkeep = scene.get(id).stats.upkeep.units();
    assert_near(scene.total(Cause::Living), 10.0 * upkeep * scene.settings().energy.asleep);
    assert_eq!(scene.get(id).travelled, 0.0);
}

#[test]
fn a_long_sprint_ends_in_sleep_until_half_the_energy_is_back() {
    let mut scene = Scene::with(|settings| {
        (settings.creatures.energy.stamina, settings.creatures.energy.digestion) = (5.0, 1.0);
    });
    let id = scene.add(plan([Some(PowerLeg); 4]), [5.0, 5.0], Vec2::X, Sprint);
    scene.edit(id, |life, _| life.hunger = Energy::whole(30));
    assert!((0..100).any(|_| {
        scene.run(1);
        scene.get(id).exhausted
    }));
    assert_eq!(scene.get(id).energy, Energy::ZERO);
    while scene.get(id).energy < scene.get(id).stats.max_energy.times(0.5) {
        scene.run(1);
        assert!(scene.get(id).asleep);
    }
    scene.run(1);
    assert!(scene.get(id).sprinting);
}

#[test]
fn hunger_below_zero_drains_health_until_the_body_becomes_food() {
    let mut scene = Scene::new();
    let id = scene.add(walker(), [5.0, 5.0], Vec2::X, Forward);
    scene.run(5);
    assert_eq!(scene.harm(id), 0.0);
    scene.edit(id, |life, _| life.hunger = Energy::ZERO);
    scene.run(1);
    assert!(scene.harm(id) > 0.0);
    assert_near(scene.harm(id), -scene.get(id).hunger.units());

    let Stats { cost, max_energy, .. } = *scene.get(id).stats;
    assert_eq!(scene.next_death(1_000), (id, DeathCause::Starvation));
    let mut food = Energy::ZERO;
    scene.0.each_food(|_, energy| food += energy);
    assert_near(food.units(), (cost + max_energy).units() * scene.settings().energy.corpse);
}

#[test]
fn only_the_nearest_food_in_sight_is_sensed() {
    use Sense::{FoodAhead, FoodLeft, FoodRight};
    let sensed = |food: &[(u16, u16)], walls: &[(u16, u16)]| {
        senses(&[FoodAhead, FoodLeft, FoodRight], |scene, _| {
            food.iter().for_each(|&(x, y)| scene.food(x, y, 10.0));
            scene.walls(walls.iter().copied());
        })
    };
    assert_eq!(sensed(&[(16, 20)], &[]), [FoodAhead]);
    assert_eq!(sensed(&[(16, 20), (13, 16)], &[]), [FoodLeft]);
    assert_eq!(sensed(&[(18, 13)], &[]), [FoodRight]);
    assert_eq!(sensed(&[(16, 20), (13, 16)], &[(14, 16)]), [FoodAhead]);
    assert_eq!(sensed(&[(16, 28)], &[]), []);
}

#[test]
fn walls_are_felt_on_each_side() {
    use Sense::{WallAhead, WallLeft, WallRight};
    for (wall, expected) in [((16, 18), WallAhead), ((14, 16), WallLeft), ((18, 16), WallRight)] {
        assert_eq!(senses(&[WallAhead, WallLeft, WallRight], |scene, _| scene.walls([wall])), [expected]);
    }
}

#[test]
fn the_better_armed_are_threats_and_the_lighter_are_prey() {
    use Sense::*;
    let sensed =
        senses(&[ThreatAhead, ThreatLeft, ThreatRight, PreyAhead, PreyLeft, PreyRight], |scene, _| {
            scene.add(plan([Some(Spike); 4]), [13.0, 16.5], Vec2::Y, Rest);
            scene.add(bare(), [16.5, 20.0], Vec2::Y, Rest);
        });
    assert_eq!(sensed, [ThreatLeft, PreyAhead]);
}

#[test]
fn a_mate_is_a_ready_creature_of_the_other_gender() {
    use Sense::{MateAhead, MateLeft, MateRight};
    let sensed = senses(&[MateAhead, MateLeft, MateRight], |scene, id| {
        scene.make_ready(id, Gender::Female);
        let rival = scene.add(bare(), [13.0, 16.5], Vec2::Y, Rest);
        scene.make_ready(rival, Gender::Female);
        let child = scene.add(bare(), [16.5, 20.0], Vec2::Y, Rest);
        scene.edit(child, |life, _| life.gender = Gender::Male);
        let mate = scene.add(bare(), [26.0, 16.5], Vec2::Y, Rest);
        scene.make_ready(mate, Gender::Male);
    });
    assert_eq!(sensed, [MateRight]);
}

#[test]
fn a_creature_feels_its_own_state() {
    use Sense::{Holding, Hungry, Hurt, Tired};
    let all = [Hungry, Hurt, Tired, Holding];
    assert_eq!(senses(&all, |_, _| {}), [Hungry]);
    let worn = |scene: &mut Scene, id| {
        scene.food(16, 17, 30.0);
        let tree =
            std::mem::replace(&mut scene.component::<Genome>(id).brain, Brain::Tree(Tree::act(Forward)));
        scene.run(1);
        scene.component::<Genome>(id).brain = tree;
        scene.edit(id, |life, vitals| {
            (life.hunger, life.energy, vitals.health) =
                (Energy::whole(60), Energy::new(0.5), Energy::whole(1))
        });
    };
    assert_eq!(senses(&all, worn), [Hurt, Tired, Holding]);
}

#[test]
fn the_founders_tree_finds_food_on_every_side_and_across_the_seam() {
    for (x, y) in [(1, 5), (29, 1), (5, 30), (1, 29)] {
        let mut scene = Scene::new();
        let id = scene.add(steerer(), [1.5, 1.5], Vec2::Y, Rest);
        scene.component::<Genome>(id).brain = Brain::Tree(working_tree());
        scene.food(x, y, 10.0);
        scene.run(80);
        assert_near(scene.total(Cause::Meal), 10.0);
    }
}

#[test]
fn the_profile_has_every_field_of_a_creature() {
    let mut scene = Scene::new();
    let id = scene.add(walker(), [5.0, 5.0], Vec2::X, Rest);
    scene.run(1);
    let profile = scene.0.profile(id).unwrap();
    let fact = |label| {
        profile
            .sections
            .iter()
            .flat_map(|it| &it.facts)
            .find(|it| it.label == label)
            .map(|it| it.value.as_str())
    };
    for label in
        ["Hunger", "Energy", "Dead", "Can reproduce", "Gender", "Total weight", "Position", "Velocity"]
    {
        assert!(fact(label).is_some(), "{label}");
    }
    assert_eq!(
        [fact("Asleep"), fact("Direction"), fact("Parts")],
        [Some("yes"), Some("(1.00, 0.00)"), Some("5")]
    );
    assert_eq!((profile.activity.as_str(), profile.full_health), ("Slept", scene.get(id).stats.max_health));
}
