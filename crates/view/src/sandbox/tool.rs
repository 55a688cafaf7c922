//! The tools of the palette, and the edits that they make as they are set.

use tidepool_art::{Palette, Rgba};
use tidepool_sim::{
    Kind, Settings, Species,
    edit::{Area, Brush, Edit, Founder},
    genome::Genome,
    world::gack::Ground,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Food,
    Stuff,
    Wall,
    Erase,
    Acid,
    Alkali,
    WetGack,
    DryGack,
    BadGack,
    Place,
    Mutate,
    Kill,
    Zone,
}

impl Tool {
    /// In the order of the enum, each with its name and its help.
    pub(super) const ALL: [(Self, &str, &str); 13] = [
        (Self::Food, "Food", "Drops food on empty cells."),
        (Self::Stuff, "Stuff", "Sows plants on bare ground."),
        (Self::Wall, "Wall", "Stops life and pH. Whoever is in the way dies."),
        (Self::Erase, "Erase", "Removes walls, food, Stuff, Gack and the zone, and spares the living."),
        (Self::Acid, "Acid", "Lowers the pH, which then spreads."),
        (Self::Alkali, "Alkali", "Raises the pH, which then spreads."),
        (Self::WetGack, "Wet Gack", "Slows whoever wades in, and bears rich Stuff."),
        (Self::DryGack, "Dry Gack", "Costs more to cross, and bears poor Stuff."),
        (Self::BadGack, "Bad Gack", "Bears nothing, and mutates whoever touches it."),
        (Self::Place, "Place", "Founds new organisms where there is room."),
        (Self::Mutate, "Mutate", "Changes the genes of the living."),
        (Self::Kill, "Kill", "They leave what the dead of their kind leave."),
        (Self::Zone, "Zone", "In a challenge, those that end their generation here breed."),
    ];

    pub(super) fn help(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub(super) fn colour(self, palette: Palette) -> Rgba {
        match self {
            Self::Acid => palette.poles()[0],
            Self::Alkali => palette.poles()[1],
            Self::Food => [176, 168, 148, 255],
            Self::Stuff => [96, 190, 90, 255],
            Self::Wall => [112, 124, 152, 255],
            Self::Erase => [214, 220, 230, 255],
            Self::WetGack => [56, 140, 200, 255],
            Self::DryGack => [190, 150, 96, 255],
            Self::BadGack if palette.colour_blind => [128, 96, 184, 255],
            Self::BadGack => [204, 56, 64, 255],
            Self::Place => [86, 204, 214, 255],
            Self::Mutate => [178, 140, 250, 255],
            Self::Zone => [80, 216, 144, 255],
            Self::Kill => [250, 140, 50, 255],
        }
    }

    /// Whether it can take on only a share of what it covers.
    pub(super) fn scatters(self) -> bool {
        matches!(self, Self::Food | Self::Stuff | Self::Mutate | Self::Kill)
    }
}

/// Whom a brush kills or mutates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Victims {
    /// Nothing for all.
    Kind(Option<Kind>),
    Species(String),
}

impl Victims {
    /// All that a world with these `settings` can tell apart, each with its name.
    pub(super) fn offered(settings: &Settings) -> Vec<(Self, String)> {
        let (table, mut offered) = (&settings.species, vec![(Self::Kind(None), "Every kind".into())]);
        for &kind in Kind::ALL {
            if !table.shares_kind(kind.into()) {
                offered.push((Self::Kind(Some(kind)), format!("Only {}", kind.plural())));
                continue;
            }
            offered.push((Self::Kind(Some(kind)), format!("{} of all species", kind.plural())));
            let own = table.all().filter(|species| species.kind() == kind);
            offered.extend(
                own.map(|it| (Self::Species(table.name(it).into()), format!("Only {}", table.label(it)))),
            );
        }
        offered
    }
}

/// The tool in hand, and how each is set.
pub(super) struct Kit {
    pub(super) tool: Option<Tool>,
    radii: [u8; Tool::ALL.len()],
    percents: [u8; Tool::ALL.len()],
    /// How far acid and alkali go from neutral toward the end of the range, in percent.
    pub(super) strength: u8,
    pub(super) victims: Victims,
    /// The name of the species that it places, which the next world may lack.
    pub(super) species: Option<String>,
    pub(super) held: Option<(String, Genome)>,
    pub(super) count: u32,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            tool: None,
            radii: Tool::ALL.map(|(tool, ..)| if tool == Tool::Wall { 0 } else { 4 }),
            // Food blocks its cell, so a solid patch would be a wall.
            percents: Tool::ALL.map(|(tool, ..)| if tool == Tool::Food { 20 } else { 100 }),
            strength: 80,
            victims: Victims::Kind(None),
            species: None,
            held: None,
            count: 5,
        }
    }
}

impl Kit {
    pub(super) const MAX_RADIUS: u8 = 32;

    pub(super) fn radius(&self, tool: Tool) -> u8 {
        self.radii[tool as usize]
    }

    pub(super) fn set_radius(&mut self, tool: Tool, radius: u8) {
        self.radii[tool as usize] = radius.min(Self::MAX_RADIUS);
    }

    pub(super) fn resize(&mut self, step: i8) {
        if let Some(tool) = self.tool {
            self.set_radius(tool, self.radius(tool).saturating_add_signed(step));
        }
    }

    pub(super) fn percent_mut(&mut self, tool: Tool) -> &mut u8 {
        &mut self.percents[tool as usize]
    }

    /// What acid, or else alkali, sets the pH to.
    pub(super) fn ph(&self, tool: Tool, settings: &Settings) -> f32 {
        let ph = &settings.ph;
        let (neutral, end) =
            (ph.min_initial.midpoint(ph.max_initial), if tool == Tool::Acid { ph.min } else { ph.max });
        ((neutral + (end - neutral) * f64::from(self.strength) / 100.0) as f32 * 10.0).round() / 10.0
    }

    /// The species that it places.
    pub(super) fn placed(&self, settings: &Settings) -> Species {
        let (name, table) = (self.species.as_deref(), &settings.species);
        if let Some((_, genome)) = &self.held {
            return tidepool_lab::home_species(genome, name, settings);
        }
        let chosen = name.and_then(|name| table.find(name).ok());
        chosen.or(table.all().find(|species| species.is_added())).unwrap_or(Kind::ALL[0].into())
    }

    pub(super) fn edit(&self, tool: Tool, area: Area, settings: &Settings) -> Edit {
        let brush = match tool {
            Tool::Food => Brush::Food,
            Tool::Stuff => Brush::Stuff,
            Tool::Wall => Brush::Wall,
            Tool::Erase => Brush::Erase,
            Tool::Zone => Brush::Zone(true),
            Tool::Acid | Tool::Alkali => Brush::Ph(self.ph(tool, settings)),
            Tool::WetGack => Brush::Gack(Ground::Wet),
            Tool::DryGack => Brush::Gack(Ground::Dry),
            Tool::BadGack => Brush::Gack(Ground::Bad),
            Tool::Mutate => match &self.victims {
                Victims::Kind(kind) => Brush::Mutate(*kind),
                Victims::Species(name) => Brush::MutateSpecies(name.clone()),
            },
            Tool::Kill => match &self.victims {
                Victims::Kind(kind) => Brush::Kill(*kind),
                Victims::Species(name) => Brush::KillSpecies(name.clone()),
            },
            Tool::Place => {
                let (species, genome) = (self.placed(settings), self.held.as_ref().map(|(_, it)| it.clone()));
                let (name, kind) = (settings.species.name(species), species.kind());
                let founder = match species.is_added() {
                    true => Founder::OfSpecies { species: name.into(), kind, genome },
                    false => genome.map_or(Founder::Random(kind), Founder::Of),
                };
                Brush::Place { founder, count: self.count }
            }
        };
        Edit::Paint { brush, area, share: f32::from(self.percents[tool as usize]) / 100.0 }
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::world::Cell;

    use super::*;

    #[test]
    fn every_tool_changes_a_paused_world_at_once_and_in_its_own_way() {
        let (mut player, mut hashes) = (crate::testing::mixed_player(2), Vec::new());
        hashes.push(player.world().hash());
        for (at, (tool, name, _)) in Tool::ALL.into_iter().enumerate() {
            assert_eq!(at, tool as usize);
            let area = Area::spot(Cell { x: 30, y: 20 }, 6);
            player.edit(Kit::default().edit(tool, area, player.world().settings())).unwrap();
            player.show_edits();
            assert!(!hashes.contains(&player.world().hash()), "{name}");
            hashes.push(player.world().hash());
            player.undo();
        }
    }
}
