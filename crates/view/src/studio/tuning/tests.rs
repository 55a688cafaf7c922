use tidepool_sim::{Cycle, Simulation, config::Loader};

use super::*;
use crate::testing::mixed_player;

fn shown(tuning: &Tuning, player: &Player) -> Vec<String> {
    let lines = tuning.all_lines(player).into_iter().filter(|line| tuning.shows(line));
    lines.map(|line| line.setting.key).collect()
}

fn set(tuning: &mut Tuning, player: &mut Player, key: &str, value: Value) {
    let line = tuning.all_lines(player).into_iter().find(|line| line.setting.key == key).unwrap();
    tuning.set(player, &line, value);
}

fn only_changed() -> Tuning {
    Tuning { only_changed: true, ..Tuning::default() }
}

#[test]
fn every_setting_is_listed_and_a_search_finds_it_by_words_of_its_key_and_help() {
    let (mut tuning, player) = (Tuning::default(), mixed_player(0));
    assert_eq!(shown(&tuning, &player).len(), Settings::default().list().len());
    tuning.search = " ACCIDENT  protozoa.death".into();
    assert_eq!(shown(&tuning, &player), ["protozoa.death_rate"]);
}

#[test]
fn a_live_change_is_an_edit_that_shows_at_once_and_can_be_undone() {
    let (mut tuning, mut player) = (only_changed(), mixed_player(3));
    set(&mut tuning, &mut player, "mutation_scale", Value::Number(2.0));
    set(&mut tuning, &mut player, "mutation_scale", Value::Number(2.0));
    assert_eq!(shown(&tuning, &player), ["mutation_scale"]);
    player.step();
    assert_eq!((player.world().settings().mutation_scale, player.script().interventions().len()), (2.0, 1));
    assert!(player.undo() && shown(&tuning, &player).is_empty());
}

#[test]
fn a_fixed_setting_waits_for_a_new_world_and_the_file_has_both_sorts_of_change() {
    let (mut tuning, mut player) = (only_changed(), mixed_player(3));
    set(&mut tuning, &mut player, "world.width", Value::Count(99));
    assert!(player.script().is_empty());
    set(&mut tuning, &mut player, "mutation_scale", Value::Number(0.5));
    let text = tuning.settings(&player).unwrap().to_ron();
    let loaded = Loader::file(&[], "", text.as_bytes()).and_then(Loader::finish).unwrap().settings;
    assert_eq!((loaded.world.width, loaded.mutation_scale, loaded.things.founders), (99, 0.5, 40));
    set(&mut tuning, &mut player, "world.width", Value::Count(64));
    assert!(tuning.waiting.is_empty());
}

#[test]
fn values_that_do_not_fit_together_are_refused_with_the_key() {
    let (mut tuning, mut player) = (only_changed(), mixed_player(3));
    set(&mut tuning, &mut player, "protozoa.traits.min_max_size", Value::Number(500.0));
    assert!(tuning.refusal.as_ref().unwrap().1.contains("`protozoa.traits.max_max_size`"));
    assert!(player.script().is_empty() && shown(&tuning, &player).is_empty());
    set(&mut tuning, &mut player, "protozoa.founders", Value::Count(1_000_000));
    assert_eq!(tuning.settings(&player).unwrap_err().key.unwrap(), "protozoa.founders");
}

#[test]
fn saved_settings_start_as_the_run_did_and_make_each_change_at_its_cycle() {
    let mut settings = mixed_player(0).world().settings().clone();
    settings.schedule.add(Cycle(3), Edit::set("mutation_scale", Value::Number(7.0))).unwrap();
    let mut player = Player::live(Simulation::new(&settings, 1).unwrap(), None, None);
    (0..5).for_each(|_| player.step());
    assert_eq!(
        (settings_of(&player).unwrap(), only_changed().settings(&player).unwrap()),
        (settings.clone(), settings)
    );

    set(&mut only_changed(), &mut player, "protozoa.death_rate", Value::Number(0.2));
    (0..5).for_each(|_| player.step());
    let text = settings_of(&player).unwrap().to_ron();
    let saved = Loader::file(&[], "", text.as_bytes()).and_then(Loader::finish).unwrap().settings;
    let mut again = Simulation::new(&saved, 1).unwrap();
    again.run_to(player.end());
    assert_eq!(again.hash(), player.world().hash());
    let chosen = only_changed().settings(&player).unwrap();
    assert_eq!((chosen.mutation_scale, chosen.protozoa.death_rate), (1.0, 0.2));
}
