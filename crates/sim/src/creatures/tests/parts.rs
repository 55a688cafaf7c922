use super::{
    Action::{Forward, Grab, Release, Rest, Sprint},
    Part::*,
    *,
};

fn stats(plan: BodyPlan) -> Stats {
    Stats::of(&plan, &CreaturesSettings::default())
}

/// The speed that a lone body settles at on land, and what it spent on its last day.
fn cruise(plan: BodyPlan, action: Action) -> (f64, f64) {
    let mut scene = Scene::with(|it| (it.creatures.energy.stamina, it.links.shores) = (200.0, true));
    let id = scene.add(plan, [5.0, 5.0], Vec2::X, action);
    scene.run(19);
    let spent = |scene: &Scene| scene.total(Cause::Living) + scene.total(Cause::Effort);
    let before = spent(&scene);
    scene.run(1);
    (scene.get(id).velocity[0].into(), spent(&scene) - before)
}

#[test]
fn a_bare_core_barely_crawls() {
    let (speed, _) = cruise(bare(), Forward);
    assert!(speed > 0.0 && speed < cruise(plan([Some(Leg); 4]), Forward).0 / 10.0, "{speed}");
}

#[test]
fn every_part_adds_its_weight_and_its_energy_use() {
    let settings = CreaturesSettings::default();
    for &part in &Part::ALL[1..] {
        let (weight, uses) = part.weight_and_use(&settings);
        assert_near(stats(tipped(part)).weight - stats(bare()).weight, weight);
        assert_near(
            cruise(tipped(part), Forward).1 - cruise(bare(), Forward).1,
            uses * settings.energy.upkeep,
        );
    }
    assert_eq!([Spike, Hand].map(|part| part.weight_and_use(&settings).1), [1.0; 2]);
    assert_eq!(Leg.weight_and_use(&settings).1, settings.effects.leg_speed * 2.0);
}

#[test]
fn flesh_adds_health_and_storage() {
    let (with, without, effects) = (stats(tipped(Flesh)), stats(bare()), EffectSettings::default());
    assert_near((with.max_health - without.max_health).units(), effects.flesh_health);
    assert_near((with.storage - without.storage).units(), effects.flesh_storage);
}

#[test]
fn legs_add_speed_against_weight() {
    let settings = CreaturesSettings::default();
    let body = || plan([Some(Leg), Some(Armor), Some(Leg), Some(Armor)]);
    let thrust = settings.body.crawl + 2.0 * settings.effects.leg_speed;
    assert_near(cruise(body(), Forward).0, thrust / stats(body()).weight);
}

#[test]
fn only_a_power_leg_sprints_and_it_adds_twice_its_speed() {
    let settings = CreaturesSettings::default();
    let (walk, sprint) = (cruise(tipped(PowerLeg), Forward), cruise(tipped(PowerLeg), Sprint));
    let boost = 2.0 * settings.effects.leg_speed;
    assert_near(sprint.0 - walk.0, boost / stats(tipped(PowerLeg)).weight);
    assert_near(sprint.1 - walk.1, boost * 2.0 * settings.energy.upkeep);
    assert_eq!(cruise(tipped(Leg), Sprint), cruise(tipped(Leg), Forward));
}

#[test]
fn a_spike_hurts_what_it_touches_even_in_sleep() {
    let mut scene = Scene::new();
    let [spiked, soft] = scene.duel((Spike, Rest), (Flesh, Forward));
    scene.run(1);
    assert_near(scene.harm(soft), scene.settings().effects.spike_damage);
    assert_eq!((scene.harm(spiked), scene.get(soft).wound), (0.0, Some((Cycle(1), 1))));
}

#[test]
fn a_spike_that_points_away_hurts_nobody() {
    let mut scene = Scene::new();
    scene.add(plan([Some(Flesh), None, Some(Spike), None]), [10.5, 10.0], Vec2::Y, Forward);
    let other = scene.add(tipped(Flesh), [10.5, 11.49], -Vec2::Y, Forward);
    scene.run(3);
    assert_eq!(scene.harm(other), 0.0);
}

#[test]
fn a_spike_reaches_across_the_seam() {
    let mut scene = Scene::new();
    scene.add(tipped(Spike), [31.25, 5.0], Vec2::X, Forward);
    let other = scene.add(bare(), [0.24, 5.0], Vec2::Y, Rest);
    scene.run(1);
    assert_near(scene.harm(other), scene.settings().effects.spike_damage);
}

#[test]
fn armor_absorbs_only_what_lands_on_it() {
    let effects = EffectSettings::default();
    let harm = |body: BodyPlan| {
        let mut scene = Scene::new();
        scene.add(tipped(Spike), [10.5, 10.0], Vec2::Y, Forward);
        let victim = scene.add(body, [10.5, 11.49], -Vec2::Y, Forward);
        scene.run(1);
        scene.harm(victim)
    };
    assert_near(harm(tipped(Armor)), effects.spike_damage * (1.0 - effects.armor_absorbs));
    assert_near(harm(plan([Some(Flesh), None, Some(Armor), None])), effects.spike_damage);
}

#[test]
fn a_hand_grabs_holds_without_harm_and_lets_go() {
    let mut scene = Scene::new();
    let holder = scene.add(tipped(Hand), [10.5, 10.0], Vec2::Y, Forward);
    let runner = scene.add(plan([Some(Leg), None, None, None]), [10.5, 10.99], Vec2::Y, Rest);
    scene.run(1);
    assert_eq!(scene.grip(holder, 1), Grip::Open);
    scene.order(holder, Grab);
    scene.run(1);
    assert_eq!(scene.grip(holder, 1), Grip::Creature(Target { creature: runner, part: 0 }));

    let apart = |scene: &Scene| scene.get(runner).position[1] - scene.get(holder).position[1];
    scene.order(runner, Forward);
    scene.run(60);
    assert!(apart(&scene) < 1.2 && scene.get(holder).position[1] > 11.0, "the runner drags its holder");
    assert_eq!(scene.harm(runner), 0.0);
    scene.order(holder, Release);
    scene.run(60);
    assert!(apart(&scene) > 2.5 && scene.grip(holder, 1) == Grip::Open);
}

#[test]
fn a_hand_holds_food_without_eating_it_and_puts_it_back() {
    let mut scene = Scene::with(|settings| settings.creatures.body.crawl = 0.0);
    let id = scene.add(tipped(Hand), [10.5, 9.6], Vec2::Y, Forward);
    scene.food(10, 10, 30.0);
    scene.run(10);
    assert_eq!((scene.grip(id, 1), scene.0.measure().measure("food")), (Grip::Food(Energy::whole(30)), 0.0));
    scene.order(id, Release);
    scene.run(1);
    assert_eq!((scene.grip(id, 1), scene.0.measure().measure("food")), (Grip::Open, 1.0));
}

#[test]
fn a_hand_passes_food_to_a_mouth() {
    let mut scene = Scene::new();
    let id = scene.add(plan([Some(Hand), None, Some(Mouth), None]), [10.5, 9.4], Vec2::Y, Forward);
    scene.food(10, 10, 30.0);
    scene.run(2);
    assert_eq!([scene.grip(id, 1), scene.grip(id, 2)], [Grip::Open, Grip::Food(Energy::whole(30))]);
}

#[test]
fn a_claw_hurts_only_what_it_holds() {
    for (action, blows) in [(Forward, 0.0), (Grab, 4.0)] {
        let mut scene = Scene::new();
        let [_, victim] = scene.duel((Claw, action), (Flesh, Forward));
        scene.run(5);
        assert_near(scene.harm(victim), blows * scene.settings().effects.claw_damage);
        assert_eq!(scene.total(Cause::Predation), 0.0);
    }
}

#[test]
fn a_mouth_eats_the_creature_that_it_holds_and_then_opens() {
    let mut scene = Scene::new();
    let [hunter, prey] = scene.duel((Mouth, Grab), (Flesh, Forward));
    let (health, hunger) = (scene.get(prey).vitals.health, scene.get(hunter).hunger);
    assert_eq!(scene.next_death(200), (prey, DeathCause::Eaten));
    assert_near(scene.total(Cause::Predation), health.units());
    assert!(scene.get(hunter).hunger > hunger && scene.grip(hunter, 1) == Grip::Open);
}

#[test]
fn a_mouth_eats_food_much_more_efficiently_than_a_body_grazes() {
    let kept = |part| {
        let mut scene = Scene::new();
        scene.add(tipped(part), [10.5, 9.6], Vec2::Y, Forward);
        scene.food(10, 10, 20.0);
        scene.run(40);
        assert_near(scene.total(Cause::Meal), 20.0);
        1.0 - scene.total(Cause::Waste) / 20.0
    };
    let effects = EffectSettings::default();
    assert_near(kept(Mouth), effects.mouth_efficiency);
    assert_near(kept(Flesh), effects.graze_efficiency);
    assert!(effects.mouth_efficiency > 3.0 * effects.graze_efficiency);
}

#[test]
fn a_healer_turns_energy_into_health() {
    let after_a_wound = |part| {
        let mut scene = Scene::new();
        let id = scene.add(tipped(part), [5.0, 5.0], Vec2::Y, Rest);
        scene.edit(id, |_, vitals| vitals.health -= Energy::whole(5));
        scene.run(10);
        scene.harm(id)
    };
    assert_near(after_a_wound(Healer), 5.0 - 10.0 * EffectSettings::default().healing);
    assert_near(after_a_wound(Flesh), 5.0);
}

#[test]
fn an_attack_wakes_a_sleeper_whose_parts_strike_back() {
    let effects = EffectSettings::default();
    for (part, answer) in [(Claw, effects.claw_damage), (Hand, 0.0)] {
        let mut scene = Scene::new();
        let [attacker, sleeper] = scene.duel((Spike, Forward), (part, Rest));
        scene.run(1);
        assert!(!scene.get(sleeper).asleep);
        assert_eq!(scene.grip(sleeper, 1), Grip::Creature(Target { creature: attacker, part: 1 }));
        assert_near(scene.harm(attacker), answer);
    }
}

#[test]
fn an_attacked_spike_strikes_a_second_time() {
    let mut scene = Scene::new();
    let duellists = scene.duel((Spike, Forward), (Spike, Forward));
    scene.run(1);
    for id in duellists {
        assert_near(scene.harm(id), 2.0 * scene.settings().effects.spike_damage);
    }
}

#[test]
fn the_held_break_free_at_the_escape_chance() {
    let mut scene = Scene::with(|settings| settings.creatures.effects.escape_chance = 0.2);
    let [holder, _] = scene.duel((Hand, Grab), (Hand, Rest));
    scene.edit(holder, |life, _| life.hunger = Energy::whole(70));
    let mut escapes = 0;
    for _ in 0..300 {
        // A grip is taken on one cycle and tested on the next.
        let action = if scene.grip(holder, 1) == Grip::Open { Grab } else { Forward };
        scene.order(holder, action);
        scene.run(1);
        escapes += u32::from(action == Forward && scene.grip(holder, 1) == Grip::Open);
    }
    assert!((35..65).contains(&escapes), "{escapes} escapes, where one cycle in six should be one");
}

#[test]
fn each_part_is_an_entity_that_dies_with_its_creature() {
    let mut scene = Scene::with(|settings| settings.creatures.life.lifespan = 4);
    scene.add(plan([Some(Mouth), Some(Leg), None, Some(Leg)]), [5.0, 5.0], Vec2::Y, Rest);
    let parts = |scene: &mut Scene| scene.0.world.query::<&BodyPart>().iter(&scene.0.world).count();
    assert_eq!(parts(&mut scene), 4);
    assert_eq!(scene.next_death(10).1, DeathCause::OldAge);
    assert_eq!(parts(&mut scene), 0);
}
