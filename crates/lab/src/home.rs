//! Where a genome that comes from no world is at home.

use std::cmp::Reverse;

use tidepool_sim::{
    Kind, Settings, Species,
    creatures::Part,
    genome::{Draft, Genome},
};

/// The preset whose rules a genome is tried under, unless told otherwise.
pub fn home_preset(genome: &Genome) -> &'static str {
    let body = Draft::of(genome, &Settings::default()).body;
    match genome.kind() {
        Kind::Protozoa => "protozoa",
        Kind::Things => "tsg",
        _ if body.is_some_and(|body| body.weights.parts() > Part::Joint.index()) => "swimmers",
        _ => "creatures",
    }
}

/// The species whose limits `genome` is held to: the `chosen` one if this world has it, or else the
/// first of its kind that allows it, can grow its parts and has founders.
pub fn home_species(genome: &Genome, chosen: Option<&str>, settings: &Settings) -> Species {
    let (kind, table) = (genome.kind(), &settings.species);
    if !table.shares_kind(kind.into()) {
        return kind.into();
    }
    let chosen = chosen.and_then(|name| table.find(name).ok()).filter(|species| species.kind() == kind);
    chosen.unwrap_or_else(|| {
        let of_its_kind = settings.random_founders().filter(|(species, _)| species.kind() == kind);
        let best = of_its_kind.max_by_key(|&(species, founders)| {
            let own = settings.of_species(species);
            let plan = Draft::of(genome, &own).grow(&own);
            let has_its_parts =
                plan.is_none_or(|plan| plan.parts().iter().all(|it| it.part.can_grow(&own.creatures)));
            (genome.check(&own).is_ok(), has_its_parts, founders > 0, Reverse(species))
        });
        best.map_or(kind.into(), |(species, _)| species)
    })
}
