//! Edits of every type, on top of anything, keep every law.

use proptest::{prelude::*, sample::Index};
use tidepool_replay::{Ending, Player};
use tidepool_sim::{
    Kind,
    edit::{Area, Brush, Edit, Founder, Intervention, Script},
    genome::Genome,
    settings::Value,
    world::{Cell, gack::Ground},
};

use super::{
    seeking::{play, seek},
    *,
};

const WIDTH: u16 = 36;
const HEIGHT: u16 = 28;

/// Everything that a world can hold, close together. Half the seeds link the kinds.
pub fn crowded(seed: u64) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (WIDTH.into(), HEIGHT.into());
    (settings.world.reefs.count, settings.world.reefs.length) = (2, 6);
    (settings.food.initial, settings.food.fall_rate) = (40, 0.5);
    (settings.gack.wet_coverage, settings.gack.dry_coverage, settings.gack.bad_coverage) = (0.15, 0.15, 0.05);
    (settings.stuff.coverage, settings.stuff.sprout_chance) = (0.3, 0.001);
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (80, 40, 8);
    (settings.recording.checkpoint_interval, settings.history.interval) = (16, 5);
    if seed % 2 == 1 {
        let links =
            Settings::default().list().into_iter().filter(|setting| setting.key.starts_with("links."));
        let on = |value| if let Value::Switch(_) = value { Value::Switch(true) } else { Value::Number(0.2) };
        settings = settings.change(&Vec::from_iter(links.map(|link| (link.key, on(link.value))))).unwrap();
        (settings.protozoa.exchange_rate, settings.creatures.exchange_rate, settings.seasons.length) =
            (2, 10, 50);
    }
    Simulation::new(&settings, seed).unwrap()
}

fn any_area() -> impl Strategy<Value = Area> {
    let cell = || (0..WIDTH, 0..HEIGHT).prop_map(|(x, y)| Cell { x, y });
    prop_oneof![
        6 => (prop::collection::vec(cell(), 1..4), 0..5u8).prop_map(|(path, radius)| Area::Stroke { path, radius }),
        2 => [cell(), cell()].prop_map(Area::Rectangle),
        1 => Just(Area::Everywhere),
    ]
}

fn any_kind() -> impl Strategy<Value = Kind> {
    prop::sample::select(Kind::ALL)
}

fn any_founder() -> impl Strategy<Value = Founder> {
    let given = |(kind, seed)| Founder::Of(Genome::random(kind, &Settings::default(), seed));
    prop_oneof![any_kind().prop_map(Founder::Random), (any_kind(), any::<u64>()).prop_map(given)]
}

fn any_brush() -> impl Strategy<Value = Brush> {
    let grounds = vec![Ground::Plain, Ground::Wet, Ground::Dry, Ground::Bad];
    prop_oneof![
        Just(Brush::Food),
        Just(Brush::Wall),
        (0.0..=14.0f32).prop_map(Brush::Ph),
        prop::sample::select(grounds).prop_map(Brush::Gack),
        Just(Brush::Stuff),
        Just(Brush::Erase),
        (any_founder(), 0..20u32).prop_map(|(founder, count)| Brush::Place { founder, count }),
        prop::option::of(any_kind()).prop_map(Brush::Kill),
        prop::option::of(any_kind()).prop_map(Brush::Mutate),
    ]
}

/// Any live setting, at an end of its range or near its default. Some do not fit, and are refused.
fn any_change() -> impl Strategy<Value = Edit> {
    (any::<Index>(), prop::sample::select(vec![0.0, 0.3, 0.9, 2.0, 1e12])).prop_map(|(which, factor)| {
        let live: Vec<_> = Settings::default().list().into_iter().filter(|setting| setting.live).collect();
        let setting = which.get(&live);
        let [min, max] = setting.range.unwrap_or_default();
        let value = match setting.value {
            Value::Number(number) => Value::Number((number.max(0.01) * factor).clamp(min, max)),
            Value::Count(count) => {
                Value::Count((f64::from(count.max(1)) * factor).clamp(min, max.min(200.0).max(min)) as u32)
            }
            _ => Value::Switch(factor > 0.5),
        };
        Edit::set(&setting.key, value)
    })
}

pub fn any_edit() -> impl Strategy<Value = Edit> {
    let share = prop_oneof![Just(1.0), 0.0..=1.0f32];
    let paint =
        (any_brush(), any_area(), share).prop_map(|(brush, area, share)| Edit::Paint { brush, area, share });
    prop_oneof![3 => paint, 1 => any_change()]
}

pub fn wall(x: u16) -> Edit {
    Edit::paint(Brush::Wall, Area::Stroke { path: vec![Cell { x, y: 1 }, Cell { x, y: 8 }], radius: 0 })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn under_any_edits_the_invariants_hold_and_replay_seek_and_verify_agree(
        seed in 0..1_000u64,
        edits in prop::collection::vec((1..=60u64, any_edit()), 1..30),
        targets in prop::collection::vec(0..=70u64, 4),
    ) {
        let mut world = crowded(seed);
        let mut recorder = Recorder::start(Vec::new(), &world, None).unwrap();
        let mut hashes = vec![world.hash()];
        for cycle in 1..=70 {
            for (_, edit) in edits.iter().filter(|(due, _)| *due == cycle) {
                prop_assert!(world.queue(edit.clone()).is_ok() || matches!(edit, Edit::Set(_)));
            }
            run(&mut world, &mut recorder, 1).unwrap();
            prop_assert_eq!(world.check(), Ok(()));
            hashes.push(world.hash());
        }
        let bytes = recorder.finish(&world).unwrap();
        let mut recording = open(&bytes).unwrap();
        prop_assert_eq!(recording.script(), world.script());
        prop_assert_eq!(recording.verify(|_| ()).unwrap().last_cycle, Cycle(70));

        let script = Script::from_bytes(&world.script().to_bytes(), world.initial_settings()).unwrap();
        let mut linked = crowded(seed);
        linked.set_script(script);
        linked.run_to(Cycle(70));
        prop_assert_eq!(linked.hash(), hashes[70]);

        let mut player = Player::replay(open(&bytes).unwrap()).unwrap();
        for target in targets {
            seek(&mut player, target);
            prop_assert_eq!(player.world().hash(), hashes[target as usize]);
            prop_assert_eq!(recording.world_at(Cycle(target)).unwrap().hash(), hashes[target as usize]);
        }
    }

    #[test]
    fn no_bytes_read_as_a_script_can_break_a_world(
        edits in prop::collection::vec(any_edit(), 6), flips in prop::collection::vec((any::<Index>(), any::<u8>()), 1..3),
    ) {
        let list: Vec<Intervention> = (1..).map(Cycle).zip(edits).map(|(at, edit)| Intervention::new(at, edit)).collect();
        let mut bytes = Script::encode(&list);
        flips.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        // Unchecked against the world, as in a recording.
        let (mut script, mut world) = (Script::default(), crowded(1));
        let _ = script.extend_from_bytes(&bytes);
        world.set_script(script);
        world.run_to(Cycle(8));
        prop_assert_eq!(world.check(), Ok(()));
    }
}

#[test]
fn every_live_setting_can_be_lowered_and_raised_in_a_running_world() {
    let mut running = crowded(1);
    running.run_to(Cycle(40));
    for setting in running.settings().list().into_iter().filter(|setting| setting.live) {
        let values = match setting.value {
            Value::Number(number) => [number / 3.0, number * 2.0 + 0.01].map(Value::Number),
            Value::Count(count) => [count / 3, count * 2 + 1].map(Value::Count),
            _ => [false, true].map(Value::Switch),
        };
        let is_sound = |&value: &Value| running.settings().change(&[(setting.key.clone(), value)]).is_ok();
        for value in values.into_iter().filter(is_sound) {
            let mut world = running.copy();
            assert_eq!(world.queue(Edit::set(&setting.key, value)), Ok(()));
            world.run_to(Cycle(44));
            assert_eq!(world.check(), Ok(()), "{} = {value}", setting.key);
        }
    }
}

/// 60 cycles, with a wall in cycle 31 and another that waits for cycle 61.
fn walled() -> (Vec<u8>, Simulation) {
    let mut world = pond(10);
    let mut recorder = Recorder::start(Vec::new(), &world, None).unwrap();
    for x in [3, 7] {
        run(&mut world, &mut recorder, 30).unwrap();
        world.queue(wall(x)).unwrap();
    }
    (recorder.finish(&world).unwrap(), world)
}

#[test]
fn continuing_a_recording_keeps_its_edits_and_makes_those_that_were_waiting() {
    let (bytes, mut straight) = walled();
    let mut earlier = open(&bytes).unwrap();
    let mut world = earlier.world_at(Cycle(60)).unwrap();
    let mut recorder = Recorder::continuing(Vec::new(), &mut earlier).unwrap();
    run(&mut world, &mut recorder, 20).unwrap();
    straight.run_to(Cycle(80));

    let mut whole = open(&recorder.finish(&world).unwrap()).unwrap();
    assert_eq!((whole.script(), whole.script().interventions().len()), (straight.script(), 2));
    assert_eq!(whole.last_hash().unwrap(), Some(straight.hash()));
    whole.verify(|_| ()).unwrap();
}

#[test]
fn a_recording_ends_before_an_edit_that_is_damaged() {
    let (mut bytes, _) = walled();
    let chunk = bytes.windows(4).position(|tag| tag == b"EDIT").unwrap();
    bytes[chunk + 30] ^= 1;
    let mut recording = open(&bytes).unwrap();
    assert!(matches!(recording.ending(), Ending::Damaged(_)) && recording.verify(|_| ()).is_err());
    assert_eq!((recording.last_cycle(), recording.script().is_empty()), (Cycle(30), true));
}

#[test]
fn a_recording_cut_anywhere_has_every_edit_up_to_its_last_cycle() {
    let (bytes, _) = walled();
    for length in (bytes.len() / 3..bytes.len()).step_by(97) {
        if let Ok(mut recording) = open(&bytes[..length]) {
            recording.verify(|_| ()).unwrap();
        }
    }
    let mut player = Player::replay(open(&bytes[..bytes.len() - 1]).unwrap()).unwrap();
    play(&mut player, 60);
    assert_eq!(player.world().hash(), walled().1.hash());
}
