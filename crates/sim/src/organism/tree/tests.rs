use proptest::prelude::*;

use super::*;
use crate::{
    codec::{decode, encode},
    testing::seeded,
};

words! { enum Act { Sit = "sit", "sitting"; Run = "run", "running"; Hide = "hide", "hiding"; } }

impl Vocabulary for Act {
    const KIND: Kind = Kind::Things;
    const OWN_SENSES: &[Sense] = &[Sense::OnDryGack, Sense::OnWetGack, Sense::CoinLandsHeads];
    const EXCLUSIVE: &[&[Sense]] = &[&[Sense::OnDryGack, Sense::OnWetGack]];

    fn of_net(strengths: &Strengths<Self>) -> Self {
        strengths.strongest(Self::ALL, -1.0).unwrap_or(Self::Sit)
    }

    fn foraging(_: Eats) -> (Vec<Sense>, Vec<Self>) {
        (Vec::new(), vec![Self::Run])
    }
}

fn sample() -> Tree<Act> {
    let wet = Tree::ask(Sense::OnWetGack, Tree::act(Act::Sit), Tree::act(Act::Run));
    Tree::ask(Sense::OnDryGack, wet, Tree::act(Act::Hide))
}

/// Reads one subtree by recursive descent, as a second opinion on the links.
fn well_formed_end(nodes: &[Node<Act>], at: usize) -> Option<usize> {
    match *nodes.get(at)? {
        Node::Do(_) => Some(at + 1),
        Node::If(_, otherwise) => {
            let after_yes = well_formed_end(nodes, at + 1).filter(|&end| end == usize::from(otherwise))?;
            well_formed_end(nodes, after_yes)
        }
    }
}

#[test]
fn a_tree_follows_the_answers_to_an_action() {
    assert_eq!(sample().decide(|_| true), (Act::Sit, 2));
    assert_eq!(sample().decide(|ask| ask == Sense::OnDryGack), (Act::Run, 3));
    assert_eq!(sample().decide(|_| false), (Act::Hide, 4));
}

#[test]
fn an_outline_puts_the_true_branch_first_and_marks_the_way_taken() {
    let lines: Vec<String> = sample().outline(Some(3)).iter().map(TreeLine::to_string).collect();
    assert_eq!(lines, ["If On Dry Gack ◀◀", "├─If On Wet Gack ◀◀", "│ ├─sit", "│ └─run ◀◀", "└─hide"]);
    assert!(sample().outline(None).iter().all(|line| !line.used));
}

#[test]
fn a_node_is_out_of_reach_if_an_answer_above_it_rules_out_the_way() {
    let reach = |first: Sense, second: Sense| {
        let twig = || Tree::ask(second, Tree::act(Act::Sit), Tree::act(Act::Run));
        let lines = Tree::ask(first, twig(), twig()).outline(None);
        lines.iter().map(|line| if line.reachable { 'o' } else { '-' }).collect::<String>()
    };
    assert_eq!(reach(Sense::OnDryGack, Sense::OnDryGack), "ooo-o-o");
    assert_eq!(reach(Sense::OnDryGack, Sense::OnWetGack), "oo-oooo");
    assert_eq!(reach(Sense::OnDryGack, Sense::CoinLandsHeads), "ooooooo");
    assert_eq!(reach(Sense::CoinLandsHeads, Sense::CoinLandsHeads), "ooooooo");
}

#[test]
fn a_tree_on_one_line_nests_its_branches() {
    let text = |tree: &Tree<Act>| TreeLine::on_one_line(&tree.outline(None));
    assert_eq!(text(&sample()), "If On Dry Gack (If On Wet Gack (sit / run) / hide)");
    assert_eq!(
        text(&Tree::ask(Sense::CoinLandsHeads, Tree::act(Act::Sit), sample())),
        "If Coin Lands Heads (sit / If On Dry Gack (If On Wet Gack (sit / run) / hide))"
    );
    assert_eq!(text(&Tree::act(Act::Sit)), "sit");
}

#[test]
fn an_action_becomes_another_or_a_condition_that_keeps_it_with_even_odds() {
    let mut dice = Dice::seeded(1);
    let (mut grown, mut kept_on_yes_only, mut kept_on_no_only) = (0, 0, 0);
    for _ in 0..3000 {
        match *Tree::act(Act::Sit).mutated(Act::OWN_SENSES, 3, &mut dice).0 {
            [Node::Do(new)] => assert_ne!(new, Act::Sit),
            [Node::If(..), Node::Do(yes), Node::Do(no)] => {
                assert!(yes == Act::Sit || no == Act::Sit);
                grown += 1;
                kept_on_yes_only += i32::from(no != Act::Sit);
                kept_on_no_only += i32::from(yes != Act::Sit);
            }
            ref other => panic!("{other:?}"),
        }
    }
    assert!((1400..1600).contains(&grown), "{grown}");
    assert!((kept_on_yes_only - kept_on_no_only).abs() < 100);
}

#[test]
fn a_condition_becomes_another_or_an_action_with_even_odds() {
    let mut dice = Dice::seeded(2);
    let tree = Tree::ask(Sense::OnDryGack, Tree::act(Act::Sit), Tree::act(Act::Run));
    let roots: Vec<_> = (0..6000).map(|_| tree.mutated(Act::OWN_SENSES, 3, &mut dice).0[0]).collect();
    let pruned = roots.iter().filter(|root| matches!(root, Node::Do(_))).count();
    let swapped = roots
        .iter()
        .filter(|root| matches!(root, Node::If(Sense::OnWetGack | Sense::CoinLandsHeads, _)))
        .count();
    assert!((900..1100).contains(&pruned) && (900..1100).contains(&swapped), "{pruned} {swapped}");
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn mutation_keeps_a_tree_well_formed_and_within_its_limit(seed: u64, limit in 1..40u32) {
        let mut dice = Dice::seeded(seed);
        let mut tree = Tree::act(Act::Sit);
        for _ in 0..200 {
            tree = tree.mutated(Act::OWN_SENSES, limit, &mut dice);
            prop_assert!(tree.size() <= limit);
            prop_assert_eq!(well_formed_end(&tree.0, 0), Some(tree.0.len()));
            prop_assert_eq!(decode(&encode(&tree)), Ok(tree.clone()));
        }
    }

    #[test]
    fn only_nodes_that_form_exactly_one_tree_are_read(shape in prop::collection::vec(any::<bool>(), 0..8)) {
        let nodes: Vec<Stored<u8, Act>> =
            shape.iter().map(|&asks| if asks { Stored::If(0_u8) } else { Stored::Do(Act::Sit) }).collect();
        let open_branches = shape.iter().try_fold(1, |open, &asks| (open > 0).then_some(if asks { open + 1 } else { open - 1 }));
        prop_assert_eq!(decode::<Tree<Act>>(&encode(&nodes)).is_ok(), open_branches == Some(0));
    }
}
