//! Joints, water, legs and eyes: where a part is, and the way that it points, decide what it does.

use proptest::prelude::*;

use super::{Action::*, Part::*, *};
use crate::{
    Arena, Internal, Settings,
    codec::{decode, encode},
    creatures::stroke::Effort,
    genome::{Draft, GenomeFile},
    identity::Genome as AnyGenome,
    organism::{Net, NetLink, Sense},
    quantities::Ground,
    settings::BrainKind,
};

/// A core with a straight limb on each of its sides.
fn limbs(limbs: [&[Part]; 4]) -> BodyPlan {
    let mut body = bare();
    for (limb, facing) in limbs.into_iter().zip(Face::ALL) {
        let spots =
            std::iter::successors(Some(Spot::ORIGIN.beside(facing)), |spot| Some(spot.beside(facing)));
        body.0.extend(limb.iter().zip(spots).map(|(&part, spot)| BodyPart { spot, part, facing }));
    }
    body
}

fn eel() -> BodyPlan {
    limbs([&[], &[], &[Joint, Bone, Joint, Bone, Joint, Bone, Fin], &[]])
}

fn scallop() -> BodyPlan {
    limbs([&[], &[], &[Joint, Bone, Bone, Fin], &[]])
}

/// Nothing but strokes moves a body, and no body tires.
fn swimming(settings: &mut Settings) {
    let it = &mut settings.creatures;
    (it.body.crawl, it.water.weight, it.energy.upkeep, it.energy.stroke, it.energy.moving) =
        (0.0, 0.0, 0.0, 0.0, 0.0);
    it.water.across = 1.0;
    (it.energy.thinking, it.energy.digestion, it.life.lifespan) = (0.0, 100.0, 1_000_000);
}

/// Founders and mutants can grow joints, and think with nets.
fn jointed(settings: &mut Settings) {
    swimming(settings);
    let it = &mut settings.creatures;
    (it.leaning.joint, it.leaning.bone, it.leaning.fin, it.leaning.eye) = (6.0, 2.0, 2.0, 1.0);
    (it.body.max_parts, it.genes.founder_symmetry, it.brain) = (24, 0.5, BrainKind::Net);
}

impl Scene {
    fn add_swimmer(&mut self, plan: BodyPlan, core: [f32; 2], direction: Vec2, lag: f32) -> OrganismId {
        let id = self.add(plan, core, direction, Forward);
        self.component::<Genome>(id).stroke = Stroke { amplitude: 0.7, lag, period: 21.0, ..default() };
        id
    }

    /// How far `id` gets in `cycles`, over any seam.
    fn way(&mut self, id: OrganismId, cycles: u32) -> Vec2 {
        let step = |_| {
            let from = self.get(id).position.into();
            self.run(1);
            self.0.world.resource::<Grid>().space().between(from, self.get(id).position.into())
        };
        (0..cycles).map(step).sum()
    }
}

/// Over ten whole beats, once it is in its stride.
fn swim(plan: BodyPlan, lag: f32, change: impl FnOnce(&mut Settings)) -> Vec2 {
    let mut scene = Scene::with(|settings| {
        swimming(settings);
        change(settings);
    });
    let id = scene.add_swimmer(plan, [16.0, 16.0], Vec2::Y, lag);
    scene.run(42);
    scene.way(id, 210)
}

#[test]
fn a_stroke_that_only_reverses_itself_goes_nowhere() {
    for (plan, lag) in [(scallop(), 1.0), (eel(), 0.0)] {
        let way = swim(plan, lag, |_| {});
        assert!(way.length() < 0.02, "{way}");
    }
}

#[test]
fn a_wave_that_travels_to_the_tail_swims_forward_and_its_reverse_backward() {
    let [forward, backward] = [1.2, -1.2].map(|lag| swim(eel(), lag, |_| {}));
    assert!(forward.y > 4.0 && backward.y < -4.0, "{forward} {backward}");
    assert!((forward.length() - backward.length()).abs() < 0.05, "{forward} {backward}");
}

#[test]
fn a_fin_pushes_more_water_than_a_bone() {
    let [plain, finned] = [1.0, 3.0].map(|fin| {
        let mut scene = Scene::with(|settings| {
            swimming(settings);
            (settings.creatures.water.fin, settings.creatures.energy.stroke) = (fin, 0.1);
        });
        scene.add_swimmer(eel(), [16.0, 16.0], Vec2::Y, 1.2);
        scene.run(42);
        scene.total(Cause::Moving)
    });
    assert!(plain > 0.0 && finned > 1.05 * plain, "{plain} {finned}");
}

#[test]
fn no_stroke_gets_anywhere_on_land() {
    let way = swim(eel(), 1.2, |settings| settings.links.shores = true);
    assert!(way.length() < 1e-3, "{way}");
}

#[test]
fn a_body_that_cannot_walk_is_turned_by_the_shore_and_stays_in_its_lake() {
    let mut scene = Scene::with(|settings| {
        swimming(settings);
        settings.links.shores = true;
    });
    let ground = scene.0.extent().cells().map(|cell| if cell.y < 20 { Ground::Wet } else { Ground::Plain });
    crate::world::gack::Terrain::lay(&mut scene.0.world, ground.collect());
    let id = scene.add_swimmer(eel(), [16.0, 16.0], Vec2::Y, 1.2);
    let farthest = (0..600).map(|_| {
        scene.run(1);
        scene.get(id).position[1]
    });
    assert!((19.9..20.0).contains(&farthest.fold(0.0, f32::max)));
    let (way, free) = (scene.way(id, 210), swim(eel(), 1.2, |_| {}));
    assert!(way.length() > 0.7 * free.length(), "it is stuck: {way}, and not {free}");
}

#[test]
fn a_leg_pushes_along_its_own_line_and_from_where_it_is() {
    let walk = |plan: BodyPlan| {
        let mut scene = Scene::with(swimming);
        let id = scene.add(plan, [16.0, 16.0], Vec2::Y, Forward);
        (scene.way(id, 5), scene.get(id).direction[0])
    };
    let (way, veer) = walk(plan([None, None, Some(Leg), None]));
    assert!(way.y > 0.3 && way.x.abs() + veer.abs() < 1e-4, "{way} {veer}");
    assert_eq!(walk(plan([None, Some(Leg), None, Some(Leg)])), (Vec2::ZERO, 0.0));

    let mut lopsided = plan([None, Some(Flesh), None, None]);
    lopsided.0.push(BodyPart { spot: Spot { x: 1, y: -1 }, part: Leg, facing: Face::South });
    assert!(walk(lopsided).1 < -0.1, "a leg on the right turns it left");
}

#[test]
fn an_eye_sees_far_and_only_the_way_that_it_faces() {
    let sees = |plan: BodyPlan, (x, y): (u16, u16)| {
        let mut scene =
            Scene::with(|it| (it.creatures.life.sight, it.creatures.effects.eye_angle) = (0.0, 90.0));
        let id = scene.add(plan, [16.5, 16.5], Vec2::Y, Rest);
        let any = [Sense::FoodAhead, Sense::FoodLeft, Sense::FoodRight].into_iter();
        scene.component::<Genome>(id).brain =
            Brain::Tree(any.fold(Tree::act(Rest), |no, it| Tree::ask(it, Tree::act(Forward), no)));
        scene.food(x, y, 10.0);
        scene.run(1);
        !scene.get(id).asleep
    };
    let food = [(16, 23), (23, 16), (16, 10), (16, 27)];
    assert_eq!(food.map(|at| sees(tipped(Eye), at)), [true, false, false, false]);
    assert_eq!(food.map(|at| sees(plan([None, Some(Eye), None, None]), at)), [false, true, false, false]);
    assert_eq!(food.map(|at| sees(tipped(Bone), at)), [false; 4]);
}

#[test]
fn a_net_that_links_sight_to_turning_steers_a_swimmer_to_food() {
    let eaten = |weight: f32| {
        let mut scene = Scene::with(|settings| {
            swimming(settings);
            settings.creatures.life.sight = 12.0;
        });
        let id = scene.add_swimmer(eel(), [16.0, 16.0], Vec2::Y, 1.2);
        let links = [
            ("Bias", "Go Forward", 3.0),
            ("Food Seen Left", "Turn Left", weight),
            ("Food Seen Right", "Turn Right", weight),
        ];
        let net = Net::of_wiring(&links.map(|(from, to, weight)| NetLink::new(from, to, weight))).unwrap();
        let mut genome = scene.component::<Genome>(id);
        (genome.brain, genome.stroke.steering) = (Brain::Net(net), [-0.4, 0.0, 0.0]);
        scene.food(8, 20, 10.0);
        scene.run(500);
        scene.total(Cause::Meal)
    };
    assert_eq!([2.0, 0.0].map(eaten), [10.0, 0.0]);
}

#[test]
fn only_parts_near_the_core_graze_where_settings_say_so() {
    let eaten = |radius: u32| {
        let mut scene = Scene::with(|settings| settings.creatures.effects.graze_radius = radius);
        scene.add(limbs([&[Bone, Bone, Bone, Bone], &[], &[], &[]]), [10.5, 8.2], Vec2::Y, Forward);
        scene.food(10, 10, 10.0);
        scene.run(1);
        scene.total(Cause::Meal)
    };
    assert_eq!([4, 1].map(eaten), [1.0, 0.0]);
}

#[test]
fn swimmers_that_meet_head_on_slide_past_each_other() {
    let mut scene = Scene::with(swimming);
    let body = || limbs([&[], &[Bone, Fin], &[Joint, Bone, Joint, Bone, Joint, Bone, Fin], &[Bone, Fin]]);
    let ids = [([16.0, 14.0], Vec2::Y), ([16.0, 15.5], -Vec2::Y)]
        .map(|(at, way)| scene.add_swimmer(body(), at, way, 1.2));
    let alone = swim(body(), 1.2, |_| {}).length();
    assert!(scene.way(ids[0], 420).length() > 1.4 * alone);
}

#[test]
fn contact_gives_bodies_that_only_flap_no_lasting_speed() {
    let mut scene = Scene::with(swimming);
    let club = || limbs([&[], &[], &[Joint, Flesh, Flesh, Flesh], &[]]);
    let ids = [16.0, 16.6].map(|x| scene.add_swimmer(club(), [x, 16.0], Vec2::Y, 0.0));
    assert!(scene.way(ids[0], 21 * 20).length() > 0.01, "they never touched");
    let other = scene.0.world.resource::<Census>().find(ids[1]).unwrap();
    CreaturesKind::kill(&mut scene.0.world, &[other], DeathCause::Player);
    let way = scene.way(ids[0], 21 * 10);
    assert!(way.length() < 0.02, "{way}");
}

#[test]
fn a_well_fed_creature_buds_only_where_settings_say_so() {
    for budding in [false, true] {
        let mut scene =
            Scene::with(|it| (it.creatures.life.budding, it.creatures.body.storage) = (budding, 200.0));
        let parent = scene.add(bare(), [16.0, 16.0], Vec2::Y, Rest);
        let mut genome = scene.component::<Genome>(parent);
        genome.weights = genome.weights.map(|rule, _| f32::from(rule.joins.is_none()));
        scene.make_ready(parent, Gender::Female);
        scene.run(1);
        let born = LifeEvent::Born { id: OrganismId(2), kind: KIND, parents: [Some(parent), None] };
        assert_eq!(scene.0.life_events() == [born], budding);
        assert!(!budding || scene.get(OrganismId(2)).genome == scene.get(parent).genome);
    }
}

#[test]
fn spawn_reaches_a_mate_as_far_away_as_its_range() {
    for (range, births) in [(3.0, 0), (8.0, 1)] {
        let mut scene =
            Scene::with(|it| (it.creatures.life.spawn_range, it.creatures.body.storage) = (range, 500.0));
        for (x, gender) in [(10.0, Gender::Female), (17.0, Gender::Male)] {
            let id = scene.add(bare(), [x, 16.0], Vec2::Y, Rest);
            scene.make_ready(id, gender);
        }
        scene.run(1);
        assert_eq!(scene.0.totals().births, births);
    }
}

#[test]
fn mutation_brings_in_no_part_that_the_species_cannot_grow() {
    let (mut settings, mut dice) = (Settings { mutation_scale: 10.0, ..default() }, Dice::seeded(1));
    settings.creatures.leaning.spike = 0.0;
    let genome =
        (0..200).fold(Genome::founder(&settings, &mut dice), |genome, _| genome.mutant(&settings, &mut dice));
    let adds = |part: Part| {
        rules()
            .iter()
            .any(|it| it.joins.is_some_and(|it| it.part == part.index()) && genome.weights.of(it) > 0.0)
    };
    assert_eq!([Spike, Joint, Eye, Mouth].map(adds), [false, false, false, true]);
    assert_eq!(genome.stroke, Stroke::default());
}

#[test]
fn a_stocked_species_has_as_many_of_the_ten_swimmers_as_its_lakes_hold() {
    let founded = |wet: f64| {
        let scene = Scene::with(|it| {
            jointed(it);
            (it.world.width, it.world.height, it.gack.wet_coverage, it.links.shores) = (96, 96, wet, true);
            (it.creatures.founders, it.creatures.genes.stocked, it.creatures.leaning.leg) = (80, true, 0.0);
        });
        let mut genomes = std::collections::BTreeSet::new();
        scene.0.each_creature(|it| {
            let [x, y] = it.position.map(|at| at as u16);
            assert_eq!(scene.0.ground()[scene.0.extent().index(Cell { x, y })], Ground::Wet);
            genomes.insert(encode(it.genome));
        });
        (scene.0.population().creatures, genomes.len())
    };
    assert_eq!([0.6, 0.0].map(founded), [(80, 10), (0, 0)]);
}

#[test]
fn the_arena_counts_meals_and_net_distance_for_every_kind() {
    let mut settings = Settings::default();
    settings.protozoa.tree.founder_mutations = 0;
    let run = |genome: &AnyGenome| {
        let mut arena = Arena::new(&settings, genome.kind().into(), genome, 1).unwrap();
        (0..1_000).for_each(|_| arena.step());
        assert_eq!((arena.world().population().total(), arena.world().totals().births), (1, 0));
        (arena.meals(), Vec2::from(arena.way()).length())
    };
    let mut draft = Draft::of(&AnyGenome::random(Kind::Protozoa, &settings, 1), &settings);
    draft.set_node(0, "Move Ahead").unwrap();
    draft.set_node(0, "If Food Ahead").unwrap();
    draft.set_node(1, "Eat").unwrap();
    let (meals, way) = run(&draft.finish().unwrap());
    assert!(way > 900.0 && (meals > 0.0) == (way < 1_000.0), "{meals} meals in {way} cells");

    for kind in [Kind::Things, Kind::Creatures] {
        let genomes = Vec::from_iter((0..6).map(|seed| AnyGenome::random(kind, &settings, seed)));
        let [sighted, blind] = [|it: &AnyGenome| it.clone(), AnyGenome::blinded]
            .map(|treat| genomes.iter().map(|it| run(&treat(it)).0).sum::<f64>());
        assert!(sighted > 1.2 * blind && blind > 0.0, "{kind:?}: {sighted} and {blind}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn a_mirrored_body_takes_the_mirrored_path(seed: u64) {
        let mut settings = Settings::default();
        jointed(&mut settings);
        settings.creatures.leaning.flesh = 0.0;
        let genome = Genome { symmetrical: false, ..Genome::specimen(&settings.creatures, seed) };
        let plan = genome.grow(&settings.creatures);
        let mirror = |it: &BodyPart| BodyPart { spot: Spot { x: -it.spot.x, ..it.spot }, facing: it.facing.mirrored(), ..*it };
        let mut bodies = [plan.clone(), BodyPlan(plan.0.iter().map(mirror).collect())].map(|it| Body::new(it, &settings.creatures));
        // Each joint bends by a rule of its place, so that it is known in the mirror too.
        for step in 0..30 {
            let flows = [0, 1].map(|side| {
                let (body, sign) = (&mut bodies[side], [1.0, -1.0][side]);
                let joints = Vec::from_iter(body.plan.tree().into_iter().map(|[at, _]| body.plan.0[at]).filter(|it| it.part == Joint));
                let bend = |it: &BodyPart| sign * libm::sinf(0.3 * step as f32 + sign * f32::from(it.spot.x) + 0.7 * f32::from(it.spot.y));
                body.bend(|_, angles| angles.iter_mut().zip(&joints).for_each(|(angle, it)| *angle = 0.5 * bend(it)));
                let effort = Effort { drive: 1.0, turn: 0.3 * sign };
                body.propulsion.flow(body.postures.each_ref(), propulsion::Medium::Water, effort, false)
            });
            let [own, mirrored] = flows.map(|it| it.stroke + it.thrust);
            prop_assert!(own.abs_diff_eq(mirrored * Vec3::new(-1.0, 1.0, -1.0), 1e-3), "{own} {mirrored}");
            prop_assert!((flows[0].work - flows[1].work).abs() < 1e-3);
        }
    }

    #[test]
    fn a_step_of_any_stroke_and_its_reverse_cancel_and_both_cost_work(seed: u64) {
        let (mut settings, mut dice) = (Settings::default(), Dice::seeded(seed));
        jointed(&mut settings);
        let mut body = Body::new(Genome::specimen(&settings.creatures, seed).grow(&settings.creatures), &settings.creatures);
        (0..2).for_each(|_| body.bend(|_, angles| angles.iter_mut().for_each(|it| *it += dice.spread(0.4) as f32)));
        let [from, to] = &body.postures;
        let [there, back] = [[from, to], [to, from]].map(|it| body.propulsion.flow(it, propulsion::Medium::Water, default(), false));
        prop_assert_eq!((there.stroke, there.work), (-back.stroke, back.work));
        prop_assert_eq!(there.work > 0.0, body.is_jointed());
    }

    #[test]
    fn a_symmetrical_genome_grows_a_sound_body_that_is_its_own_mirror_image(seed: u64, max_parts in 1_u32..40) {
        let mut settings = Settings::default();
        jointed(&mut settings);
        settings.creatures.body.max_parts = max_parts;
        let plan = Genome { symmetrical: true, ..Genome::specimen(&settings.creatures, seed) }.grow(&settings.creatures);
        prop_assert_eq!(plan.check(settings.creatures.bounds()), Ok(()));
        for it in plan.parts() {
            let image = BodyPart { spot: Spot { x: -it.spot.x, ..it.spot }, facing: it.facing.mirrored(), ..*it };
            prop_assert!(plan.parts().contains(&image));
        }
    }

    #[test]
    fn a_swimmers_genome_is_the_same_after_a_snapshot_or_a_file(seed: u64) {
        let mut settings = Settings::default();
        jointed(&mut settings);
        let genome = Genome::specimen(&settings.creatures, seed).mutant(&settings, &mut Dice::seeded(seed));
        prop_assert_eq!(decode(&encode(&genome)), Ok(genome.clone()));
        let file = GenomeFile::new("Eel", AnyGenome::of(&genome));
        for text in [file.to_ron(), file.to_json()] {
            prop_assert_eq!(&GenomeFile::read("eel", text.as_bytes()).unwrap(), &file);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(6))]

    #[test]
    fn thrashing_limbs_never_pass_a_diagonal_wall_and_a_restored_world_goes_on_alike(seed: u64) {
        let mut scene = Scene::with(jointed);
        let from_centre = |[x, y]: [f32; 2]| (x as i32 - 16).abs() + (y as i32 - 16).abs();
        scene.walls(scene.0.extent().cells().filter(|it| from_centre(it.centre()) == 8).map(|it| (it.x, it.y)));
        let (long, mut dice) = ([Joint, Bone, Joint, Flesh, Joint, Bone, Fin], Dice::seeded(seed));
        for at in 0..8 {
            let id = scene.add(limbs([&[], &long[2..], &long, &[]]), [13.0 + 0.7 * at as f32, 18.0], Vec2::Y, Forward);
            scene.component::<Genome>(id).stroke = Stroke { amplitude: 1.0, period: 12.0, ..Stroke::random(&mut dice) };
        }
        scene.run(100);
        let mut copy = Simulation::restore(scene.0.settings(), &scene.0.snapshot()).unwrap();
        for _ in 0..300 {
            scene.run(1);
            scene.0.each_creature(|it| assert!(it.parts().all(|part| from_centre(part.position) < 8)));
        }
        copy.run_to(scene.0.cycle());
        prop_assert_eq!(copy.hash(), scene.0.hash());
    }
}
