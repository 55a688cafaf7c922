//! How Creatures come into the world: as founders, as buds, or as the children of two that meet.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Gender, Genome, Grip, KIND,
    activate::Requests,
    body::{Body, Builds},
    crowd::{Crowd, Figure},
    life::{Life, Mind},
    movement::Journey,
    physics::{Motion, Pose, direction, walls_near},
    stroke::Effort,
};
use crate::{
    Cause, Cycle, Energy, Settings, SettingsError, Species,
    census::Origin,
    dice::{Dice, Purpose},
    growth::Part,
    identity::{Career, Identity, Vitals},
    organism::{Heritable, Memory, Sex},
    quantities::Cell,
    settings::creatures::CreaturesSettings,
    world::{Habitat, geometry::Bins},
};

const FOUNDING: Purpose = Purpose::named("creatures.founding");
const BIRTH: Purpose = Purpose::named("creatures.birth");
/// Parents that lack the room or the food for a child try again after this many cycles.
const RETRY_GAP: u64 = 20;
/// How many places are tried for a child, and for a founder.
const BIRTH_SITES: u32 = 12;
const LANDINGS: u32 = 200;
/// A random founder may be too large for any gap between the walls, and is then drawn again.
const FOUNDER_TRIES: u32 = 10;

/// A Creature that is grown but not yet in the world.
pub(super) struct Embryo {
    pub genome: Genome,
    pub body: Body,
    pub vitals: Vitals,
    pub life: Life,
}

impl Embryo {
    /// It starts whole and rested, with its storage as full as its endowment.
    pub fn new(
        genome: Genome,
        body: Body,
        settings: &CreaturesSettings,
        now: Cycle,
        dice: &mut Dice,
    ) -> Self {
        let life = Life {
            gender: dice.pick(&[Gender::Female, Gender::Male]),
            newcomer: false,
            hunger: body.stats.storage.times(genome.traits.endowment.into()),
            energy: body.stats.max_energy,
            exhausted: false,
            fertile_from: now.plus(genome.traits.maturity(&settings.life)),
            wound: None,
            stride: 0.0,
        };
        Self { vitals: Vitals { health: body.stats.max_health, size: body.stats.cost }, genome, body, life }
    }

    pub fn grow(genome: Genome, species: Species, habitat: &Habitat, dice: &mut Dice) -> Self {
        let settings = &habitat.roster[species].creatures;
        let body = Body::new(genome.grow(settings), settings);
        Self::new(genome, body, settings, habitat.now.cycle, dice)
    }

    fn worth(&self) -> Energy {
        self.vitals.total() + self.life.reserves()
    }

    /// Makes the entities of the Creature and its parts.
    pub fn embody(
        mut self,
        commands: &mut Commands,
        state: (Identity, Career, Mind, Memory, Pose, Motion),
        grips: &[Grip],
    ) -> Entity {
        let entity = commands.spawn_empty().id();
        self.body.spawn_parts(commands, entity, grips);
        let scratch = (Effort::default(), Journey::default(), Requests::default());
        commands.entity(entity).insert((state, self.genome, self.vitals, self.life, self.body, scratch));
        entity
    }

    fn hatch(self, origin: Origin, pose: Pose, habitat: &mut Habitat) -> Identity {
        let identity = habitat.admit(origin, &self.genome, self.worth());
        let entity = self.embody(
            &mut habitat.commands,
            (identity, default(), Mind::NEWBORN, default(), pose, default()),
            &[],
        );
        habitat.census.enrol(identity.id, identity.species, entity);
        identity
    }

    /// Enters the world with no parents to pay for it.
    pub fn found(self, species: Species, pose: Pose, habitat: &mut Habitat) -> Identity {
        self.hatch(Origin::Founder(species, Cause::Founding), pose, habitat)
    }

    /// Places it on `cell`, if there is room.
    pub fn land_on(
        self,
        cell: Cell,
        origin: Origin,
        bins: &mut Bins,
        habitat: &mut Habitat,
        dice: &mut Dice,
    ) {
        let pose = Pose { position: cell.centre().into(), direction: direction(dice.unit() as f32 * TAU) };
        if self.has_room(origin.species(), pose, bins, habitat) {
            bins.push(pose.position, self.body.hull.radius);
            self.hatch(origin, pose, habitat);
        }
    }

    /// Founds it wherever there is room. Says whether there was.
    pub fn land(self, species: Species, bins: &mut Bins, habitat: &mut Habitat, dice: &mut Dice) -> bool {
        let space = habitat.grid.space();
        let mut poses = (0..LANDINGS).map(|_| Pose {
            position: space.fold(space.size * Vec2::new(dice.unit() as f32, dice.unit() as f32)),
            direction: direction(dice.unit() as f32 * TAU),
        });
        let Some(pose) = poses.find(|&pose| self.has_room(species, pose, bins, habitat)) else {
            return false;
        };
        bins.push(pose.position, self.body.hull.radius);
        self.found(species, pose, habitat);
        true
    }

    fn has_room(&self, species: Species, pose: Pose, bins: &Bins, habitat: &Habitat) -> bool {
        let grid = &*habitat.grid;
        let mut free =
            self.body.can_cross(habitat.terrain.at(grid.cell_at(pose.position)), &habitat.roster[species]);
        bins.near(pose.position, self.body.hull.radius, |_, way| free &= !grid.is_clear(pose.position, way));
        free && walls_near(&self.body.hull, pose, 0.0, &|square| grid.is_wall(square)).next().is_none()
    }

    /// A place beside a parent and on its side of any wall, facing away.
    fn birth_site(&self, parent: &Figure, bins: &Bins, habitat: &Habitat, dice: &mut Dice) -> Option<Pose> {
        let (grid, from, first) = (&*habitat.grid, parent.pose.position, dice.unit() as f32);
        (0..BIRTH_SITES).find_map(|turn| {
            let direction = direction((first + turn as f32 / BIRTH_SITES as f32) * TAU);
            let way = direction * (parent.radius + self.body.hull.radius + 0.1);
            let pose = Pose { position: grid.space().fold(from + way), direction };
            let to_core = way + (self.body.hull.core_at(pose) - pose.position);
            (parent.sees(to_core, grid) && self.has_room(parent.being.species, pose, bins, habitat))
                .then_some(pose)
        })
    }
}

type Parent<'a> = (&'a Identity, &'a Genome, &'a Body, &'a mut Life, &'a mut Career);

pub(super) fn breed(
    mut habitat: Habitat,
    mut crowd: ResMut<Crowd>,
    mut creatures: Query<Parent<'static>>,
    mut builds: ResMut<Builds>,
) {
    for mut parents in families(&mut crowd, &habitat) {
        let species = parents[0].being.species;
        let Some((suitor, ..)) =
            creatures.get(parents[0].entity).ok().filter(|_| habitat.has_room_for(species, 1))
        else {
            continue;
        };
        let mut dice = habitat.now.dice(suitor.id, BIRTH);
        if dice.coin() {
            parents.reverse();
        }
        let (ids, stores): (Vec<Identity>, Vec<Energy>) =
            creatures.iter_many(parents.iter().map(|it| it.entity)).map(|it| (*it.0, it.3.hunger)).unzip();
        let child = conceive(&parents, &creatures, &mut builds, &habitat, &mut dice).and_then(|child| {
            let shares = shares(child.worth(), &stores)?;
            let pose =
                parents.iter().find_map(|it| child.birth_site(it, &crowd.bins, &habitat, &mut dice))?;
            Some((child, shares, pose))
        });
        let gap = if child.is_some() {
            habitat.roster[species].creatures.life.breeding_gap.into()
        } else {
            RETRY_GAP
        };
        for (at, parent) in parents.iter().enumerate() {
            let Ok((identity, _, _, mut life, mut career)) = creatures.get_mut(parent.entity) else {
                continue;
            };
            life.fertile_from = habitat.now.cycle.plus(gap);
            if let Some((_, shares, _)) = &child {
                life.hunger -= shares[at];
                career.add_children(1);
                habitat.ledger.transfer(identity, species, Cause::Birth, shares[at]);
            }
        }
        let Some((child, _, pose)) = child else { continue };
        crowd.bins.push(pose.position, child.body.hull.radius);
        habitat.census.expect(species, 1);
        child.hatch(Origin::Child(&ids[0], ids.get(1)), pose, &mut habitat);
    }
}

/// The one or two parents of each child to be, by lot. Newborns join the bins but not the figures, so all are found first.
fn families(crowd: &mut Crowd, habitat: &Habitat) -> Vec<Vec<Figure>> {
    let mut families = Vec::new();
    for index in 0..crowd.figures.len() {
        let own = crowd.figures[index];
        if own.being.sex == Sex::Unready {
            continue;
        }
        let life = &habitat.roster[own.being.species].creatures.life;
        let suits =
            |it: &Figure, _| it.being.species == own.being.species && it.being.sex.pairs_with(own.being.sex);
        let mate = crowd.nearest(&own, life.spawn_range as f32, &habitat.grid, suits).map(|(mate, _)| mate);
        if mate.is_some() || life.budding {
            let parents = [index].into_iter().chain(mate);
            families.push(parents.clone().map(|parent| crowd.figures[parent]).collect());
            parents.for_each(|parent| crowd.figures[parent].being.sex = Sex::Unready);
        }
    }
    families
}

fn conceive(
    parents: &[Figure],
    creatures: &Query<Parent<'static>>,
    builds: &mut Builds,
    habitat: &Habitat,
    dice: &mut Dice,
) -> Option<Embryo> {
    let (species, (_, first, body, life, _)) =
        (parents[0].being.species, creatures.get(parents[0].entity).ok()?);
    let genome = match parents.get(1) {
        Some(mate) => first.bred_with(creatures.get(mate.entity).ok()?.1, &habitat.roster[species], dice),
        // If it tried with less than its like costs, only stunted mutants would be born.
        None if life.hunger < body.stats.newborn_worth(first.traits.endowment) => return None,
        None => first.mutant(&habitat.roster[species], dice),
    };
    let settings = &habitat.roster[species].creatures;
    let body = builds.body(genome.grow(settings), species, settings);
    Some(Embryo::new(genome, body, settings, habitat.now.cycle, dice))
}

/// What each parent pays: half, unless one has too little and the other can make it up.
fn shares(cost: Energy, stores: &[Energy]) -> Option<[Energy; 2]> {
    let second = stores.get(1).copied().unwrap_or_default();
    let first = cost.times(0.5).max(cost - second).min(stores[0]);
    (cost - first <= second).then_some([first, cost - first])
}

/// Scatters so many founders of each species, asking `genome` for each one's.
pub(super) fn scatter_founders(
    habitat: &mut Habitat,
    counts: &[(Species, usize)],
    mut genome: impl FnMut(usize, &Settings, &mut Dice) -> Genome,
) -> Result<(), SettingsError> {
    let mut dice = habitat.now.world_dice(FOUNDING);
    let mut bins = Bins::new(habitat.grid.space(), std::iter::empty());
    for &(species, count) in counts {
        let mut land = |placed: usize| {
            let genome = genome(placed, &habitat.roster[species], &mut dice);
            Embryo::grow(genome, species, habitat, &mut dice).land(species, &mut bins, habitat, &mut dice)
        };
        let Some(placed) = (0..count).find(|&placed| !(0..FOUNDER_TRIES).any(|_| land(placed))) else {
            continue;
        };
        // How much lake there is depends on the seed, and a world with none is no mistake.
        let Settings { creatures: own, links, .. } = &habitat.roster[species];
        if !links.shores || own.body.crawl > 0.0 || Part::Leg.can_grow(own) {
            let cause = format!(
                "there is room for only {placed} of {count} bodies; use fewer, or raise `world.width` and `world.height`"
            );
            return Err(SettingsError::new(
                &format!("{}.founders", habitat.settings.species.key(species)),
                cause,
            ));
        }
    }
    Ok(())
}

/// Scatters founders with these genomes, which get their ids in this order.
pub(crate) fn found(world: &mut World, genomes: &[Genome]) -> Result<(), SettingsError> {
    genomes
        .iter()
        .try_for_each(Genome::check)
        .map_err(|fault| SettingsError::new("creatures.founders", fault))?;
    Habitat::of(world, |habitat| {
        scatter_founders(habitat, &[(KIND.into(), genomes.len())], |at, _, _| genomes[at].clone())
    })
}
