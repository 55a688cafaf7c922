//! Protozoa in a world that they share.

use super::*;
use crate::{Internal, Simulation, quantities::Ground};

fn on(ground: Ground, scene: Scene) -> Stage {
    let mut stage = scene.build();
    stage.0.cover(ground);
    stage
}

#[test]
fn wet_gack_slows_protozoa_only_through_its_link() {
    let travelled = |share| {
        let free =
            |it: &mut Settings| (it.links.gack_hinders_all, it.protozoa.energy.move_cost) = (share, 0.0);
        let stage = on(Ground::Wet, scene(&[">.."], [doing(Action::Move)]).set(free));
        (0..900).fold(stage, |stage, _| stage.step()).part::<Career>(1).travelled
    };
    assert_eq!(travelled(0.0), 900);
    assert!((260..340).contains(&travelled(1.0)), "a wet cell takes three times as long");
}

#[test]
fn dry_gack_costs_protozoa_only_through_its_link() {
    let health = |share| {
        on(Ground::Dry, scene(&[">."], [doing(Action::Move)]).set(|it| it.links.gack_hinders_all = share))
            .step()
            .health(1)
    };
    assert_eq!([0.0, 0.5].map(health), [7.8, 7.7]);
}

#[test]
fn bad_gack_mutates_protozoa_as_far_as_the_link_and_the_mutation_scale_allow() {
    let mutates = |ground, chance, scale| {
        let set = |it: &mut Settings| (it.links.bad_gack_mutates_all, it.mutation_scale) = (chance, scale);
        on(ground, scene(&[">"], [resting()]).set(set)).step().part::<Genome>(1) != resting().genome
    };
    assert!(mutates(Ground::Bad, 1.0, 1.0));
    assert!(
        !mutates(Ground::Bad, 0.0, 1.0) && !mutates(Ground::Bad, 1.0, 0.0) && !mutates(Ground::Dry, 1.0, 1.0)
    );
}

#[test]
fn chemosynthesis_yields_less_on_land_in_a_crowd_and_in_winter() {
    let health = |ground, change: fn(&mut Settings)| {
        on(ground, scene(&[">>.", "...", "..."], [doing(Action::Chemosynthesis)]).set(change))
            .step()
            .health(1)
    };
    assert_eq!(health(Ground::Wet, |it| it.protozoa.energy.land_yield = 0.25), 8.2);
    assert_eq!(health(Ground::Dry, |it| it.protozoa.energy.land_yield = 0.25), 8.05);
    assert_eq!(health(Ground::Wet, |it| it.protozoa.energy.crowding = 0.1), 8.18);
    assert_eq!(health(Ground::Wet, |it| (it.seasons.length, it.seasons.growth_swing) = (2, 1.0)), 8.1);
}

#[test]
fn with_no_free_energy_a_parent_pays_for_its_childs_body_too() {
    let stage = |strict| scene(&[">."], [parent()]).set(|it| it.links.no_free_energy = strict).step();
    assert_eq!([false, true].map(|strict| stage(strict).health(1)), [6.0, 4.0]);
    assert_eq!([false, true].map(|strict| stage(strict).0.ledger().total(Cause::FreeBody)), [2.0, 0.0]);
}

#[test]
fn with_no_free_energy_what_the_dying_owe_comes_out_of_their_corpse() {
    let stage =
        |strict| scene(&[">>"], [doing(Action::Attack)]).set(|it| it.links.no_free_energy = strict).step();
    assert_eq!([false, true].map(|strict| stage(strict).food()), [[10.0], [7.0]]);
    assert_eq!([false, true].map(|strict| stage(strict).0.ledger().total(Cause::Overdraft)), [2.1, 0.0]);
}

#[test]
fn a_corpse_and_a_meal_change_unit_at_the_exchange_rate() {
    let rate = |it: &mut Settings| it.protozoa.exchange_rate = 2;
    assert_eq!(scene(&[">>"], [doing(Action::Attack)]).set(rate).step().food(), [20.0]);
    let fed = scene(&[">*"], [doing(Action::Eat).body(10.0, 0.1)]).set(rate).step();
    assert_eq!((fed.food(), fed.health(1)), (vec![10.0], 10.0));
}

#[test]
fn accidents_kill_at_the_death_rate() {
    let mut settings = Settings::default();
    (settings.protozoa.founders, settings.protozoa.death_rate) = (4_000, 0.1);
    let stage = Stage(Simulation::new(&settings, 1).unwrap()).step();
    let accidents = stage.0.deaths(KIND).find(|(cause, _)| *cause == DeathCause::Accident).unwrap().1;
    assert!((330..460).contains(&accidents), "{accidents}");
}
