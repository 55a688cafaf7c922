//! Things in a world that they share.

use super::*;
use crate::{Account, protozoa};

/// The Thing is on the west cell, and the Protozoan 2 faces it from the east.
fn meeting(thing: Spec, action: protozoa::Action, change: impl FnOnce(&mut Settings)) -> Stage {
    let mut stage = scene(&["1."], [thing]).set(|it| it.protozoa.energy.node_cost = 0.0).set(change).build();
    protozoa::tests::put(&mut stage.0, (Cell { x: 2, y: 1 }, Heading::West), action);
    stage.step()
}

#[test]
fn a_thing_pays_for_ph_beyond_its_tolerance_and_for_the_tolerance() {
    let energy = |linked, shift| {
        let mut stage = scene(&["1"], [resting()]).set(|it| it.links.ph_harms_all = linked).build();
        stage.0.shift_ph(shift);
        stage.step().energy(1)
    };
    assert_eq!([energy(false, 3.5), energy(true, 1.5), energy(true, -3.5)], [100.0, 99.91, 93.91]);
}

#[test]
fn a_thing_leaves_its_body_as_food_only_through_its_link() {
    let food = |linked| {
        let set = |it: &mut Settings| (it.links.things_leave_corpses, it.things.energy.body) = (linked, 30.0);
        let stage = scene(&["1."], [thing().energy(1.0)]).set(set).step();
        assert_eq!(stage.deaths(), [(1, DeathCause::Starvation)]);
        stage.0.flow(Account::Things, Account::Food, Cause::Corpse)
    };
    assert_eq!([false, true].map(food), [0.0, 30.0]);
}

#[test]
fn a_childs_body_comes_out_of_its_share() {
    let parent = resting().with(Factor::Fission, 1.0).energy(300.0);
    let stage = scene(&[".1."], [parent]).set(|it| it.things.energy.body = 30.0).step();
    assert_eq!(
        (stage.energy(1), stage.energy(2), stage.part::<Vitals>(2).size.units()),
        (150.0, 120.0, 30.0)
    );
}

#[test]
fn a_hunter_eats_a_protozoan_whole_at_the_exchange_rate() {
    let hunt = |thing, chance| {
        meeting(thing, protozoa::Action::Eat, |it| {
            (it.links.things_eat_protozoa, it.protozoa.exchange_rate) = (chance, 3)
        })
    };
    let fed = hunt(hunter(), 1.0);
    assert_eq!(
        (fed.deaths(), fed.energy(1), fed.total(Cause::Corpse)),
        (vec![(2, DeathCause::Eaten)], 153.0, 0.0)
    );
    assert_eq!(fed.0.flow(Account::Protozoa, Account::Things, Cause::Predation), 53.7);
    assert!(hunt(hunter(), 0.0).deaths().is_empty() && hunt(thing(), 1.0).deaths().is_empty());
}

#[test]
fn a_protozoans_attack_hurts_a_thing_only_through_its_link() {
    let attack = |linked, energy| {
        meeting(resting().energy(energy), protozoa::Action::Attack, |it| {
            (it.links.protozoa_attack_all, it.protozoa.exchange_rate) = (linked, 3);
        })
    };
    assert_eq!([false, true].map(|linked| attack(linked, 100.0).energy(1)), [100.0, 70.0]);
    assert_eq!(attack(true, 20.0).deaths(), [(1, DeathCause::Wounds)]);
}

#[test]
fn hunters_can_be_kept_from_eating_things() {
    let left = |allowed| {
        scene(&["12"], [hunter(), resting()]).set(|it| it.things.eat_things = allowed).step().population()
    };
    assert_eq!([true, false].map(left), [1, 2]);
}
