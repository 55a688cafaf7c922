//! What a Thing's tree can ask and do, and the tree that founders have.

use super::{
    Live, Trait,
    land::{Eye, Land},
};
use crate::{
    Energy, Kind, OrganismId,
    cycle::Now,
    dice::{Dice, Purpose},
    organism::{Niche, Question, Tree, words},
    world::{Cell, Contents, Heading, PhField, gack::Ground, stuff::Meadow},
};

const WHIM: Purpose = Purpose::named("things.whim");

words! {
    /// Stuff and prey count only for a Thing with the Trait to eat them.
    pub(crate) enum Condition {
        Hungry = "If Hungry",
        StuffHere = "If Stuff Here",
        StuffInSight = "If Stuff In Sight",
        PreyAhead = "If Prey Ahead",
        PreyInSight = "If Prey In Sight",
        Blocked = "If Blocked",
        Restless = "If Restless",
        ThingAhead = "If Thing Ahead",
        OnWetGack = "If On Wet Gack",
        OnDryGack = "If On Dry Gack",
        BadGackAhead = "If Bad Gack Ahead",
        CoinLandsHeads = "If Coin Lands Heads",
        HarmfulPhAhead = "If Harmful pH Ahead",
        CreatureAhead = "If Creature Ahead",
    }
}

impl Question for Condition {
    const FICKLE: &[Self] = &[Self::CoinLandsHeads];
    const EXCLUSIVE: &[&[Self]] =
        &[&[Self::OnWetGack, Self::OnDryGack], &[Self::ThingAhead, Self::CreatureAhead]];
}

words! {
    /// What a Thing's tree can choose.
    pub enum Action {
        Graze = "Graze",
        Hunt = "Eat Prey",
        Move = "Move Ahead",
        Spin = "Spin",
        /// Turn toward Stuff in sight, and move.
        Forage = "Head For Stuff",
        /// Turn toward prey in sight, and move up to it.
        Chase = "Head For Prey",
        Rest = "Rest",
    }
}

pub(super) type Brain = Tree<Condition, Action>;

/// The tree of every founder.
pub(super) fn instinct() -> Brain {
    use {Action::*, Condition::*};
    let amble = || Brain::ask(Blocked, Brain::act(Spin), Brain::act(Move));
    let first_of = |choices: &[(Condition, Action)], otherwise: Brain| {
        choices.iter().rfold(otherwise, |no, &(condition, yes)| Brain::ask(condition, Brain::act(yes), no))
    };
    let search = [(StuffHere, Graze), (StuffInSight, Forage), (PreyInSight, Chase), (Restless, Spin)];
    first_of(&[(PreyAhead, Hunt)], Brain::ask(Hungry, first_of(&search, amble()), amble()))
}

/// The world as one Thing perceives it.
pub(super) struct Senses<'a> {
    pub(super) land: Land<'a>,
    pub(super) meadow: &'a Meadow,
    pub(super) ph: &'a PhField,
    pub(super) niche: Niche,
    pub(super) now: Now,
    pub(super) id: OrganismId,
    pub(super) live: &'a Live,
    pub(super) energy: Energy,
    pub(super) eye: Eye,
    pub(super) restless: bool,
}

impl Senses<'_> {
    /// `whim` is made at the first coin toss, as most trees never need it.
    pub(super) fn is_true(&self, condition: Condition, whim: &mut Option<Dice>) -> bool {
        let (land, Eye { cell, heading, .. }) = (self.land, self.eye);
        let ahead = || land.grid.neighbour(cell, heading);
        match condition {
            Condition::Hungry => self.live.is_hungry(self.energy),
            Condition::StuffHere => {
                self.live.has(Trait::Stuff) && self.meadow.is_edible(cell, self.now.cycle)
            }
            Condition::StuffInSight => self.stuff_in_sight().is_some(),
            Condition::PreyAhead => self.live.has(Trait::Thing) && land.prey_ahead(cell, heading).is_some(),
            Condition::PreyInSight => self.prey_in_sight().is_some(),
            Condition::Blocked => land.way(cell, heading, self.live.traits).is_none(),
            Condition::Restless => self.restless,
            Condition::ThingAhead => land.thing_ahead(cell, heading).is_some(),
            Condition::OnWetGack => land.terrain.at(cell) == Ground::Wet,
            Condition::OnDryGack => land.terrain.at(cell) == Ground::Dry,
            Condition::BadGackAhead => ahead().is_some_and(|it| land.terrain.at(it) == Ground::Bad),
            Condition::CoinLandsHeads => whim.get_or_insert_with(|| self.now.dice(self.id, WHIM)).coin(),
            Condition::HarmfulPhAhead => ahead().is_some_and(|it| self.niche.stress(self.ph.at(it)) > 0.0),
            Condition::CreatureAhead => {
                ahead().is_some_and(|it| land.grid.contents(it) == Contents::Organism(Kind::Creatures))
            }
        }
    }

    /// The way that `action` turns it before it moves.
    pub(super) fn aim(&self, action: Action) -> Option<Heading> {
        match action {
            Action::Forage => self.stuff_in_sight(),
            Action::Chase => self.prey_in_sight(),
            _ => None,
        }
    }

    /// Stuff that it could not stand on is no use to it.
    fn stuff_in_sight(&self) -> Option<Heading> {
        let within_reach = |cell: Cell| {
            self.meadow.is_edible(cell, self.now.cycle)
                && self.land.welcomes(self.eye.cell, cell, self.live.traits)
        };
        self.live.has(Trait::Stuff).then(|| self.land.spot(self.eye, within_reach))?
    }

    fn prey_in_sight(&self) -> Option<Heading> {
        let prey = |cell: Cell| self.land.holds_prey(cell, self.eye.cell);
        self.live.has(Trait::Thing).then(|| self.land.spot(self.eye, prey))?
    }
}
