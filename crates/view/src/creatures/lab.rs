//! The body lab without its window: a copy of a genome, and how far it has collapsed.

use tidepool_sim::{
    creatures::{
        CreaturesSettings, Genome, Part, RuleWeights, Stage, rules,
        wfc::{Face, Rule, Spot, Wave},
    },
    genome::BodyGenes,
};

use super::heat_map::{added_by, shown_rules};

/// Seconds from one step to the next, unless that would make the whole take longer than the limit.
const STEP_SECONDS: f32 = 0.45;
const PLAY_SECONDS: f32 = 25.0;

pub(super) struct Lab {
    pub settings: CreaturesSettings,
    /// Only the genes of its body count.
    genome: Genome,
    whole: Stage,
    shown: Stage,
    /// Seconds since the last step, while it plays.
    playing: Option<f32>,
    /// The rule whose weight has a slider.
    pub rule: Option<Rule>,
}

/// One thing that a cell could become, with the facings in which it could.
#[derive(Debug, PartialEq)]
pub(super) struct Prospect {
    /// `None` is void.
    pub part: Option<Part>,
    pub facings: Vec<(Face, f64)>,
    pub chance: f64,
}

impl Lab {
    pub fn new(body: &BodyGenes, symmetrical: bool, settings: &CreaturesSettings) -> Self {
        let mut genome = Genome::specimen(settings, 0);
        (genome.weights, genome.development_seed) = (body.weights.clone(), body.seed);
        genome.symmetrical = symmetrical;
        Self {
            whole: genome.stage(settings, usize::MAX),
            shown: genome.stage(settings, 0),
            settings: settings.clone(),
            genome,
            playing: Some(0.0),
            rule: None,
        }
    }

    pub fn genome(&self) -> &Genome {
        &self.genome
    }

    pub fn whole(&self) -> &Stage {
        &self.whole
    }

    pub fn shown(&self) -> &Stage {
        &self.shown
    }

    /// The steps shown, and the steps in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.shown.steps.len(), self.whole.steps.len())
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Pauses at a step.
    pub fn go_to(&mut self, step: usize) {
        (self.shown, self.playing) = (self.genome.stage(&self.settings, step), None);
    }

    /// A whole body plays again from its core.
    pub fn toggle(&mut self) {
        let was_playing = self.is_playing();
        if self.shown.upcoming.is_none() {
            self.go_to(0);
        }
        self.playing = (!was_playing).then_some(0.0);
    }

    pub fn advance(&mut self, seconds: f32) {
        let (Some(waited), (step, steps)) = (self.playing, self.progress()) else { return };
        let (waited, pace) = (waited + seconds, STEP_SECONDS.min(PLAY_SECONDS / steps as f32));
        if waited >= pace {
            self.go_to(step + (waited / pace) as usize);
        }
        self.playing = self.shown.upcoming.map(|_| waited % pace);
    }

    /// The undecided cell at `spot`, or else the one that is decided next.
    pub fn wave(&self, spot: Option<Spot>) -> Option<&Wave> {
        let at = |spot: Option<Spot>| self.shown.frontier.iter().find(|wave| Some(wave.spot()) == spot);
        at(spot).or_else(|| at(self.shown.upcoming))
    }

    pub fn weight(&self, rule: Rule) -> f32 {
        rules().index(rule).and_then(|index| self.genome.weights.iter().nth(index)).unwrap_or_default()
    }

    pub fn set_weight(&mut self, rule: Rule, weight: f32) {
        self.edit(|genome| {
            genome.weights = genome.weights.map(|other, old| if other == rule { weight } else { old })
        });
    }

    /// Doubles or halves every rule that adds `part`.
    pub fn favour(&mut self, part: Option<Part>, more: bool) {
        let change = |weight: f32| if more { (weight * 2.0).max(RuleWeights::LEAST) } else { weight / 2.0 };
        let is_shown = shown_rules(&self.genome.weights, &self.settings);
        self.edit(|genome| {
            genome.weights = genome
                .weights
                .map(|rule, old| if added_by(rule) == part && is_shown(rule) { change(old) } else { old })
        });
    }

    pub fn reseed(&mut self) {
        self.edit(|genome| genome.development_seed = genome.development_seed.wrapping_add(1));
    }

    /// Regrows the body and shows it whole, so that the effect of the change is seen at once.
    pub fn edit(&mut self, change: impl FnOnce(&mut Genome)) {
        change(&mut self.genome);
        self.whole = self.genome.stage(&self.settings, usize::MAX);
        self.go_to(usize::MAX);
    }
}

/// A cell's options by part, the likeliest first.
pub(super) fn prospects(wave: &Wave) -> Vec<Prospect> {
    let mut prospects: Vec<Prospect> = Vec::new();
    for (piece, chance) in wave.options() {
        let part = piece.map(|piece| Part::ALL[piece.part]);
        if prospects.last().is_none_or(|last| last.part != part) {
            prospects.push(Prospect { part, facings: Vec::new(), chance: 0.0 });
        }
        if let Some(prospect) = prospects.last_mut() {
            prospect.chance += chance;
            prospect.facings.extend(piece.map(|piece| (piece.facing, chance)));
        }
    }
    prospects.retain(|it| it.chance > 0.0);
    prospects.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    prospects
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Internal;
    use tidepool_sim::genome::Draft;
    use tidepool_sim::{Kind, OrganismId, Settings, Simulation, genome};

    use super::*;

    fn lab() -> Lab {
        let settings = Settings::default();
        let draft = Draft::of(&genome::Genome::random(Kind::Creatures, &settings, 3), &settings);
        Lab::new(&draft.body.unwrap(), false, &settings.creatures)
    }

    #[test]
    fn playing_grows_the_creatures_own_body_a_step_at_a_time_and_stops() {
        let mut settings = Settings::default();
        settings.creatures.founders = 1;
        let world = Simulation::new(&settings, 1).unwrap();
        let creature = world.creature(OrganismId(1)).unwrap();
        let body = Draft::of(&world.genome(OrganismId(1)).unwrap(), &settings).body.unwrap();
        let mut lab = Lab::new(&body, false, &settings.creatures);
        assert_eq!(lab.shown().plan.parts().len(), 1);
        while lab.is_playing() {
            let before = lab.progress().0;
            lab.advance(0.05);
            assert!(lab.progress().0 - before <= 1);
        }
        assert_eq!(&lab.shown().plan, creature.plan);
        lab.toggle();
        assert_eq!((lab.progress().0, lab.is_playing()), (0, true));
    }

    #[test]
    fn an_edit_regrows_the_body() {
        let mut spiky = lab();
        (0..10).for_each(|_| spiky.favour(Some(Part::Spike), true));
        assert_eq!(spiky.shown().plan.count(Part::Spike), 4);

        let mut lab = lab();
        let rule = rules().iter().find(|&rule| added_by(rule) == Some(Part::Claw)).unwrap();
        lab.set_weight(rule, 128.0);
        assert_eq!(lab.weight(rule), 128.0);
        assert!(
            lab.shown().plan.parts().iter().any(|it| it.part == Part::Claw && it.spot == Spot { x: 0, y: 1 })
        );
    }

    #[test]
    fn a_cells_prospects_add_up_to_one() {
        let lab = lab();
        assert_eq!(lab.wave(None).map(Wave::spot), lab.shown().upcoming);
        let prospects = prospects(lab.wave(Some(Spot { x: 1, y: 0 })).unwrap());
        assert_eq!(
            prospects.len(),
            Part::ALL.iter().filter(|&&it| it.can_grow(&lab.settings)).count(),
            "void stands for the core"
        );
        assert!((prospects.iter().map(|it| it.chance).sum::<f64>() - 1.0).abs() < 1e-9);
        let leg = prospects.iter().find(|it| it.part == Some(Part::Leg)).unwrap();
        assert_eq!(leg.facings, [(Face::East, leg.chance)]);
    }
}
