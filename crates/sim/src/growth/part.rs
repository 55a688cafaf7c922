//! The table of parts. The rules of growth are generated from it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tidepool_wfc::{
    Bounds,
    Face::{East, North, South, West},
    Faces, Rules,
};

use crate::settings::creatures::CreaturesSettings;

/// A kind of body part. Void, the lack of one, is `None` wherever it can occur.
// Snapshots and genomes store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    Core,
    Flesh,
    Armor,
    Leg,
    PowerLeg,
    Spike,
    Hand,
    Claw,
    Mouth,
    Healer,
    Joint,
    Bone,
    Fin,
    Eye,
}

struct Row {
    part: Part,
    /// Its column in history, which is its name after [`MEAN`].
    measure: &'static str,
    label: &'static str,
    faces: Faces,
    /// The part whose effects this one has too.
    extends: Option<Part>,
    /// Other bodies cannot pass over it.
    solid: bool,
    rgb: [u8; 3],
    effect: &'static str,
}

/// Stored rule weights always cover this many parts, and the rest only where a genome can grow them.
const ALWAYS_STORED: usize = 10;
const MEAN: &str = "mean_";
const LIMB: Faces = Faces::of(&[South]);
const LINK: Faces = Faces::of(&[North, South]);

/// In the order of [`Part`].
const TABLE: &[Row] = &[
    Row {
        part: Part::Core,
        measure: "mean_core",
        label: "Core",
        faces: Faces::ALL,
        extends: None,
        solid: true,
        rgb: [245, 245, 250],
        effect: "The one part that every body grows from.",
    },
    Row {
        part: Part::Flesh,
        measure: "mean_flesh",
        label: "Flesh",
        faces: Faces::ALL,
        extends: None,
        solid: true,
        rgb: [235, 150, 150],
        effect: "Adds health and storage.",
    },
    Row {
        part: Part::Armor,
        measure: "mean_armor",
        label: "Armor",
        faces: Faces::of(&[East, South, West]),
        extends: None,
        solid: true,
        rgb: [150, 170, 200],
        effect: "Absorbs the damage that lands on it.",
    },
    Row {
        part: Part::Leg,
        measure: "mean_leg",
        label: "Leg",
        faces: LIMB,
        extends: None,
        solid: false,
        rgb: [215, 200, 160],
        effect: "Pushes the body along the way that it points.",
    },
    Row {
        part: Part::PowerLeg,
        measure: "mean_power_leg",
        label: "Power leg",
        faces: LIMB,
        extends: Some(Part::Leg),
        solid: false,
        rgb: [255, 160, 50],
        effect: "A leg that pushes three times as hard in a sprint.",
    },
    Row {
        part: Part::Spike,
        measure: "mean_spike",
        label: "Spike",
        faces: LIMB,
        extends: None,
        solid: true,
        rgb: [250, 240, 110],
        effect: "Hurts what it touches.",
    },
    Row {
        part: Part::Hand,
        measure: "mean_hand",
        label: "Hand",
        faces: LIMB,
        extends: None,
        solid: true,
        rgb: [110, 205, 245],
        effect: "Grabs food or a Creature, holds it and lets go.",
    },
    Row {
        part: Part::Claw,
        measure: "mean_claw",
        label: "Claw",
        faces: LIMB,
        extends: Some(Part::Hand),
        solid: true,
        rgb: [190, 130, 255],
        effect: "A hand that hurts the Creature that it holds.",
    },
    Row {
        part: Part::Mouth,
        measure: "mean_mouth",
        label: "Mouth",
        faces: LIMB,
        extends: Some(Part::Claw),
        solid: true,
        rgb: [255, 85, 95],
        effect: "A claw that eats what it holds.",
    },
    Row {
        part: Part::Healer,
        measure: "mean_healer",
        label: "Healer",
        faces: LINK,
        extends: None,
        solid: true,
        rgb: [110, 240, 150],
        effect: "Turns energy into health.",
    },
    Row {
        part: Part::Joint,
        measure: "mean_joint",
        label: "Joint",
        faces: LINK,
        extends: None,
        solid: false,
        rgb: [255, 205, 235],
        effect: "Swings all that grows beyond it.",
    },
    Row {
        part: Part::Bone,
        measure: "mean_bone",
        label: "Bone",
        faces: LINK,
        extends: None,
        solid: false,
        rgb: [225, 225, 205],
        effect: "Lengthens a limb, and weighs little.",
    },
    Row {
        part: Part::Fin,
        measure: "mean_fin",
        label: "Fin",
        faces: LIMB,
        extends: None,
        solid: false,
        rgb: [90, 225, 225],
        effect: "Pushes the water harder than any other part.",
    },
    Row {
        part: Part::Eye,
        measure: "mean_eye",
        label: "Eye",
        faces: LIMB,
        extends: None,
        solid: false,
        rgb: [255, 255, 255],
        effect: "Sees far in the way that it faces.",
    },
];

impl Part {
    pub const COUNT: usize = TABLE.len();

    pub const ALL: [Part; Part::COUNT] = {
        let mut all = [Part::Core; Part::COUNT];
        let mut index = 0;
        while index < Part::COUNT {
            all[index] = TABLE[index].part;
            assert!(all[index].index() == index);
            index += 1;
        }
        all
    };

    /// Its place in [`Part::ALL`], and its number in the [`rules`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// As in settings and JSON.
    pub const fn name(self) -> &'static str {
        self.measure().split_at(MEAN.len()).1
    }

    pub(crate) const fn measure(self) -> &'static str {
        TABLE[self.index()].measure
    }

    /// Its name for a reader.
    pub const fn label(self) -> &'static str {
        TABLE[self.index()].label
    }

    /// What it does, in a sentence.
    pub const fn effect(self) -> &'static str {
        TABLE[self.index()].effect
    }

    /// Its colour in pictures and graphs.
    pub const fn rgb(self) -> [u8; 3] {
        TABLE[self.index()].rgb
    }

    /// Its open faces when it faces north.
    pub const fn faces(self) -> Faces {
        TABLE[self.index()].faces
    }

    pub(crate) const fn is_solid(self) -> bool {
        TABLE[self.index()].solid
    }

    /// Its weight and its energy use.
    pub fn weight_and_use(self, settings: &CreaturesSettings) -> (f64, f64) {
        let [weight, uses, _] = settings.of_part(self);
        (weight, if self.is_a(Part::Leg) { uses * settings.effects.leg_speed } else { uses })
    }

    /// Whether founders' bodies, or mutation, can bring it in.
    pub fn can_grow(self, settings: &CreaturesSettings) -> bool {
        self == Part::Core || settings.of_part(self)[2] > 0.0
    }

    /// Whether it has the effects of `other`: a mouth is a claw, and a claw is a hand.
    pub fn is_a(self, other: Part) -> bool {
        self == other || TABLE[self.index()].extends.is_some_and(|base| base.is_a(other))
    }
}

/// Every way to join two parts.
pub fn rules() -> &'static Rules {
    rules_among(Part::COUNT)
}

/// Those between the first `parts` of the table, or as many more as are always stored.
pub(crate) fn rules_among(parts: usize) -> &'static Rules {
    static RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
        let faces = Part::ALL.map(Part::faces);
        let among =
            |parts| Rules::new(&faces[..parts], Part::Core.index()).expect("the core is in the table");
        (ALWAYS_STORED..=Part::COUNT).map(among).collect()
    });
    &RULES[parts.saturating_sub(ALWAYS_STORED)]
}

impl CreaturesSettings {
    /// Within range even if the settings were never validated.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { radius: self.body.max_radius.min(32) as u8, max_parts: self.body.max_parts.max(1) as usize }
    }

    /// How much founders favour `part`. No rule adds a core, so that stands for void.
    pub(crate) fn leaning(&self, part: Part) -> f64 {
        self.of_part(part)[2] * if part == Part::Flesh { self.genes.founder_flesh } else { 1.0 }
    }

    fn of_part(&self, part: Part) -> [f64; 3] {
        let (weight, uses, leaning) = (&self.weight, &self.energy_use, &self.leaning);
        match part {
            Part::Core => [weight.core, uses.core, leaning.void],
            Part::Flesh => [weight.flesh, uses.flesh, leaning.flesh],
            Part::Armor => [weight.armor, uses.armor, leaning.armor],
            Part::Leg => [weight.leg, uses.leg, leaning.leg],
            Part::PowerLeg => [weight.power_leg, uses.leg, leaning.power_leg],
            Part::Spike => [weight.spike, uses.spike, leaning.spike],
            Part::Hand => [weight.hand, uses.hand, leaning.hand],
            Part::Claw => [weight.claw, uses.claw, leaning.claw],
            Part::Mouth => [weight.mouth, uses.mouth, leaning.mouth],
            Part::Healer => [weight.healer, uses.healer, leaning.healer],
            Part::Joint => [weight.joint, uses.joint, leaning.joint],
            Part::Bone => [weight.bone, uses.bone, leaning.bone],
            Part::Fin => [weight.fin, uses.fin, leaning.fin],
            Part::Eye => [weight.eye, uses.eye, leaning.eye],
        }
    }
}
