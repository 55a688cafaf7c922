use proptest::prelude::*;

use super::*;
use crate::{
    codec::{decode, encode},
    creatures::Action,
    dice::Dice,
    organism::Sense,
    settings::NetSettings,
};

fn net(links: &[(&str, &str, f32)]) -> Result<Net<Action>, (usize, String)> {
    Net::of_wiring(&Vec::from_iter(links.iter().map(|&(from, to, weight)| NetLink::new(from, to, weight))))
}

fn all(value: f32) -> super::net::Readings {
    super::net::Readings::of(Input::all().map(|input| (input, value)))
}

fn evolved(seed: u64, generations: u32) -> Net<Action> {
    let (mut settings, mut dice) = (Settings::default(), Dice::seeded(seed));
    let net = &mut settings.creatures.net;
    (net.link_mutation_chance, net.neuron_mutation_chance, net.weight_step) = (0.6, 0.5, 16.0);
    (0..generations).fold(Net::of_founder(&settings, &mut dice), |net, _| net.mutated(&settings, &mut dice))
}

#[test]
fn an_action_is_as_strong_as_the_squashed_sum_of_its_links() {
    let net = net(&[("Bias", "Rest", 1.0), ("hungry", "rest", -0.5), ("Bias", "Grab", -2.4)]).unwrap();
    let strengths = net.step(&mut Memory::default(), &mut all(0.5));
    let [rest, grab, sprint] = [Action::Rest, Action::Grab, Action::Sprint].map(|it| strengths.of(it));
    assert_eq!((rest, sprint), (0.6, 0.0));
    assert!((grab + 12.0 / 13.0).abs() < 1e-6);
    assert_eq!([0.5, 0.7].map(|least| strengths.strongest(Action::ALL, least)), [Some(Action::Rest), None]);
}

#[test]
fn a_neuron_that_feeds_itself_remembers() {
    let links = [("Hurt", "Neuron 1", 4.0), ("Neuron 1", "Neuron 1", 4.0), ("Neuron 1", "Sprint", 4.0)];
    let (net, mut memory) = (net(&links).unwrap(), Memory::default());
    let sprints =
        [0.0, 1.0, 0.0, 0.0, 0.0].map(|hurt| net.step(&mut memory, &mut all(hurt)).of(Action::Sprint) > 0.9);
    assert_eq!(sprints, [false, false, true, true, true]);
}

#[test]
fn a_faulty_link_is_named() {
    let sound = ("Bias", "Rest", 1.0);
    for (faulty, words) in [
        (("Fod Seen Left", "Rest", 1.0), "did you mean \"Food Seen Left\""),
        (("Bias", "Neuron 9", 1.0), "no action or neuron"),
        (("Hurt", "Rest", f32::NAN), "out of range"),
        (("Hurt", "Rest", 17.0), "out of range"),
        (sound, "already"),
    ] {
        let (at, cause) = net(&[sound, faulty]).unwrap_err();
        assert!(at == 1 && cause.contains(words), "{cause}");
    }
}

#[test]
fn a_blinded_brain_keeps_all_that_needs_no_sight() {
    let (sighted, felt) =
        ([("Food Seen Left", "Turn Left", 1.0), ("Prey Ahead", "Grab", 1.0)], ("Hurt", "Rest", 1.0));
    let blind = Lesion::Blind(Blindness::of_sight());
    let brain = Brain::Net(net(&[sighted[0], sighted[1], felt]).unwrap());
    assert_eq!(brain.without(&blind), Brain::Net(net(&[felt]).unwrap()));

    let [rest, grab, go] = [Action::Rest, Action::Grab, Action::Forward].map(Tree::act);
    let tree = Tree::ask(Sense::Hurt, rest.clone(), Tree::ask(Sense::PreyAhead, grab, go.clone()));
    assert_eq!(Brain::Tree(tree).without(&blind), Brain::Tree(Tree::ask(Sense::Hurt, rest, go)));
}

#[test]
fn a_child_has_the_links_of_its_first_parent_with_weights_of_both() {
    let first = net(&[("Bias", "Rest", 1.0), ("Hurt", "Rest", 1.0)]).unwrap();
    let second = net(&[("Bias", "Rest", 2.0), ("Tired", "Rest", 2.0)]).unwrap();
    let children = Vec::from_iter((0..20).map(|seed| first.crossed(&second, &mut Dice::seeded(seed))));
    let mixed = net(&[("Bias", "Rest", 2.0), ("Hurt", "Rest", 1.0)]).unwrap();
    assert!(children.contains(&first) && children.contains(&mixed));
    assert!(children.iter().all(|child| [&first, &mixed].contains(&child)));
}

#[test]
fn mutation_grows_neurons_and_stops_at_the_limit_of_links() {
    let nets = Vec::from_iter((0..8).map(|seed| evolved(seed, 400)));
    assert!(nets.iter().all(|net| net.size() <= NetSettings::default().max_links));
    assert!(nets.iter().any(|net| net.wiring().iter().any(|link| link.from == link.to)), "no recurrence");
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn any_evolved_net_is_stored_exactly_and_thinks_within_bounds(seed: u64, generations in 0_u32..200) {
        let (net, mut memory) = (evolved(seed, generations), Memory::default());
        prop_assert_eq!(Net::of_wiring(&net.wiring()), Ok(net.clone()));
        let brain = Brain::Net(net.clone());
        prop_assert_eq!(decode(&encode(&(&brain, 7_u8))), Ok((brain, 7_u8)));
        for _ in 0..20 {
            let strengths = net.step(&mut memory, &mut all(1.0));
            prop_assert!(memory.check().is_ok() && Action::ALL.iter().all(|&it| strengths.of(it).abs() <= 1.0));
        }
    }
}
