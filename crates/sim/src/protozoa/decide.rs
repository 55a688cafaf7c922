//! Each Protozoan reads the world and writes its own request.
//!
//! Which way a branch goes is a toss-up from one organism to the next, and a wrong guess costs the
//! processor more than the arithmetic. So a batch goes through each stage together, and the
//! stages that all go through have no branches.

use std::hint::{black_box, select_unpredictable};

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::{
    Action, Deed, KIND, Mind, ProtozoaKind,
    brain::Reflex,
    compiled::CompiledGenome,
    genome::Genome,
    senses::{EMPTY, FOOD, NEVER, ORGANISM, OWN_KIND, SenseBits, SensedBatch},
    shortlist::{BATCH, Shortlist},
};
use crate::{
    Settings, Species,
    identity::{Identity, Vitals},
    organism::{Brain, CellEyes, Decider, Eyes, Feelings, Memory, Subject, Surroundings, Vocabulary},
    quantities::{Cell, Heading},
    settings::LinkSettings,
    simd::vectorised,
    threads::Parallel,
    world::{Contents, Grid, Occupant, Place, geometry::Gaze},
};

type Columns<'a> =
    (&'a [Identity], &'a [Genome], &'a [CompiledGenome], &'a [Vitals], &'a [Place], &'a [Heading]);

/// What is the same for every Protozoan.
struct Outlook<'a> {
    world: &'a Surroundings<'a>,
    /// By species.
    under_cap: [bool; Species::MAX],
    crowding_matters: bool,
    /// By [`Reflex::deed`], with what each [`needs`].
    deeds: [(Deed, u8); Reflex::DEEDS],
}

type Reacting<'w, 's> = Query<'w, 's, (Row<'static>, &'static mut Mind)>;
type Row<'a> = (&'a Identity, &'a Genome, &'a CompiledGenome, &'a Vitals, &'a Place, &'a Heading);
type Thinking<'w, 's> = Query<'w, 's, (Thinker<'static>, &'static mut Mind, &'static mut Memory)>;

#[derive(SystemParam)]
pub(crate) struct Deciding<'w, 's> {
    protozoa: ParamSet<'w, 's, (Reacting<'static, 'static>, Thinking<'static, 'static>)>,
    settings: Res<'w, Settings>,
}

impl Decider for ProtozoaKind {
    type Param = Deciding<'static, 'static>;

    fn load(world: &Surroundings) -> u64 {
        world.census.deciding_load(KIND, &world.roster)
    }

    fn decide(
        Deciding { mut protozoa, settings }: SystemParamItem<Self::Param>,
        world: &Surroundings,
        parallel: Parallel,
    ) {
        if let Some(watched) = world.watched.as_ref().and_then(|watched| world.census.find(watched.id)) {
            reflect(protozoa.p1(), watched, world);
        }
        react(protozoa.p0(), world, &settings, parallel);
        if world.census.may_have_nets() {
            think(protozoa.p1(), world, &settings.links, parallel);
        }
    }
}

fn react(mut protozoa: Reacting, world: &Surroundings, settings: &Settings, parallel: Parallel) {
    let Surroundings { census, roster, .. } = world;
    let mut under_cap = [false; _];
    roster
        .of_kind(KIND)
        .for_each(|(species, _)| under_cap[species.index()] = census.room_for_children(species, roster) > 0);
    let outlook = Outlook {
        world,
        under_cap,
        crowding_matters: roster.of_kind(KIND).any(|(_, own)| own.protozoa.energy.crowding > 0.0),
        deeds: std::array::from_fn(|at| match Action::ALL.get(at) {
            Some(&action) => (Deed::Act(action), needs(action, &settings.links)),
            None => (Deed::Spawn, NEVER),
        }),
    };
    for (columns, mut minds) in protozoa.contiguous_iter_mut().expect("they are all in tables") {
        parallel.for_each_batch(minds.bypass_change_detection(), BATCH, |first, minds| {
            vectorised(
                #[inline(always)]
                || outlook.decide(columns, first, minds),
            );
        });
    }
}

impl Outlook<'_> {
    /// `minds` are those of the rows from `first` on.
    #[inline(always)]
    fn decide(&self, columns: Columns, first: usize, minds: &mut [Mind]) {
        let (identities, genomes, compiled, vitals, places, headings) = columns;
        let (count, grid) = (minds.len().min(BATCH), &*self.world.grid);
        let (compiled, vitals) = (&compiled[first..][..count], &vitals[first..][..count]);
        let (places, headings) = (&places[first..][..count], &headings[first..][..count]);

        let SensedBatch { sensed, stresses } =
            SensedBatch::of((compiled, vitals, places, headings), grid, &self.world.ph);

        let (mut pondering, mut aiming) = (Shortlist::default(), Shortlist::default());
        for row in 0..count {
            let (mind, compiled, bits) = (&mut minds[row], &compiled[row], sensed[row]);
            let waited = mind.cycles_since_spawn.saturating_add(1);
            let spawns = self.under_cap[compiled.species.index() % Species::MAX]
                & compiled.is_ready_to_spawn(vitals[row].health, waited);
            let reflex = compiled.reflexes.to(bits).unless(spawns, Reflex::SPAWN);
            let ((deed, needs), leaf) = (self.deeds[reflex.deed()], reflex.leaf());
            let cycles_since_spawn = select_unpredictable(spawns, 0, waited);
            *mind = Mind { cycles_since_spawn, deed, leaf, stress: stresses[row], ..default() };
            pondering.add_if(reflex == Reflex::UNSURE, row);
            aiming.add_if(spawns | bits.has(needs), row);
        }

        // Fetched together, their trees and identities cost one wait for memory and not one each.
        black_box(pondering.rows().fold(0, |sum, row| {
            sum ^ identities[first + row].id.0 ^ genomes[first + row].brain.tree().map_or(0, |it| it.touch())
        }));
        for row in pondering.rows() {
            let (bits, mut subject) = (sensed[row], None);
            let Brain::Tree(tree) = &genomes[first + row].brain else {
                (minds[row].deed, minds[row].leaf, minds[row].sensed) = (Deed::Hatch, 0, bits);
                continue;
            };
            let look = || {
                subject_of(
                    self.world,
                    &identities[first + row],
                    (&compiled[row], vitals[row], &places[row], headings[row]),
                )
            };
            let (action, leaf) = tree.decide(|asked| match asked.bit() {
                Some(bit) => bits.has(bit),
                None => asked.holds(subject.get_or_insert_with(look)),
            });
            (minds[row].deed, minds[row].leaf) = (Deed::Act(action), leaf);
            aiming.add_if(bits.has(self.deeds[action as usize].1), row);
        }
        for row in aiming.rows() {
            minds[row].aim(sensed[row], (compiled[row].species, places[row].cell(), headings[row]), grid);
        }
        if self.crowding_matters {
            for (mind, place) in minds.iter_mut().zip(places) {
                mind.neighbours = grid.count_neighbours(place.cell(), Contents::Organism(KIND));
            }
        }
    }
}

impl Mind {
    /// Finds the target of a deed that has a chance of working.
    #[inline(always)]
    fn aim(&mut self, sensed: SenseBits, (species, from, heading): (Species, Cell, Heading), grid: &Grid) {
        let turn = select_unpredictable(self.deed == Deed::Spawn, sensed.birth_site(), Some(0));
        let cell = grid.extent().step(from, heading.turned(turn.unwrap_or(0)));
        let is_stranger = || grid.organism(cell).is_none_or(|it| it.species != species);
        let is_wasted = self.deed == Deed::Act(Action::Feed) && is_stranger();
        self.target = turn.and(Some(cell)).filter(|_| !is_wasted);
    }
}

type Thinker<'a> = (&'a Identity, &'a Genome, (&'a CompiledGenome, &'a Vitals, &'a Place, &'a Heading));

/// The nets, which [`react`] has left undecided.
fn think(mut protozoa: Thinking, world: &Surroundings, links: &LinkSettings, parallel: Parallel) {
    parallel.for_each(
        &mut protozoa,
        ProtozoaKind::load(world),
        |((identity, genome, body), mut mind, mut memory)| {
            let (Deed::Hatch, Brain::Net(net)) = (mind.deed, &genome.brain) else { return };
            let (compiled, &vitals, place, &heading) = body;
            let subject = subject_of(world, identity, (compiled, vitals, place, heading));
            let (action, sensed) = (Action::of_net(&net.think(&subject, &mut memory)), mind.sensed);
            mind.deed = Deed::Act(action);
            if sensed.has(needs(action, links)) {
                mind.aim(sensed, (identity.species, place.cell(), heading), &world.grid);
            }
        },
    );
}

/// Most decide by reflex and never become a subject, so the one that is watched is made one here.
fn reflect(protozoa: Thinking, watched: Entity, world: &Surroundings) {
    if let Ok(((identity, genome, (compiled, &vitals, place, &heading)), _, memory)) = protozoa.get(watched) {
        subject_of(world, identity, (compiled, vitals, place, heading)).reflect(&genome.brain, memory);
    }
}

/// One Protozoan, as its senses know it.
#[inline(always)]
pub(super) fn subject_of<'a>(
    world: &'a Surroundings<'a>,
    identity: &Identity,
    (compiled, vitals, place, heading): (&CompiledGenome, Vitals, &Place, Heading),
) -> Subject<'a, impl Eyes + use<'a>> {
    let cell = place.cell();
    let gaze = Gaze { cell, heading, depth: world.roster[identity].protozoa.sight, side: 1 };
    Subject {
        world,
        id: identity.id,
        born: identity.born,
        own: Occupant::of(identity, &vitals, 0).into(),
        cell,
        niche: compiled.niche,
        eats: world.roster.eats(identity.species),
        feelings: Feelings::of(vitals.health, vitals.size),
        eyes: CellEyes::new(gaze, &world.grid, |to: Cell| world.grid.is_empty(to), false),
        coin: default(),
    }
}

/// The sense bit that gives `action` a chance of working on the cell ahead.
fn needs(action: Action, links: &LinkSettings) -> u8 {
    match action {
        Action::Move => EMPTY,
        Action::Eat => FOOD,
        Action::Attack if links.protozoa_attack_all => ORGANISM,
        Action::Attack | Action::Feed => OWN_KIND,
        Action::Chemosynthesis | Action::TurnLeft | Action::TurnRight => NEVER,
    }
}
