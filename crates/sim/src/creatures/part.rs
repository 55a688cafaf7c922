//! The table of parts. The rules of growth are generated from it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tidepool_wfc::Face::{East, North, South, West};
use tidepool_wfc::{Faces, Rules};

/// A kind of body part. Void, the lack of one, is `None` wherever it can occur.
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
}

struct Row {
    part: Part,
    name: &'static str,
    label: &'static str,
    faces: Faces,
    /// The part whose effects this one has too.
    extends: Option<Part>,
    /// How much founders' rules favour it, beside void's [`VOID_LEANING`].
    leaning: f64,
    rgb: [u8; 3],
    effect: &'static str,
}

pub(super) const VOID_LEANING: f64 = 1.0;
const LIMB: Faces = Faces::of(&[South]);

/// In the order of [`Part`].
const TABLE: [Row; Part::COUNT] = [
    Row {
        part: Part::Core,
        name: "core",
        label: "Core",
        faces: Faces::ALL,
        extends: None,
        leaning: 0.0,
        rgb: [245, 245, 250],
        effect: "The one part that every body grows from.",
    },
    Row {
        part: Part::Flesh,
        name: "flesh",
        label: "Flesh",
        faces: Faces::ALL,
        extends: None,
        leaning: 3.9,
        rgb: [235, 150, 150],
        effect: "Adds health and storage.",
    },
    Row {
        part: Part::Armor,
        name: "armor",
        label: "Armor",
        faces: Faces::of(&[East, South, West]),
        extends: None,
        leaning: 0.6,
        rgb: [150, 170, 200],
        effect: "Absorbs the damage that lands on it.",
    },
    Row {
        part: Part::Leg,
        name: "leg",
        label: "Leg",
        faces: LIMB,
        extends: None,
        leaning: 3.5,
        rgb: [215, 200, 160],
        effect: "Adds speed.",
    },
    Row {
        part: Part::PowerLeg,
        name: "power_leg",
        label: "Power leg",
        faces: LIMB,
        extends: Some(Part::Leg),
        leaning: 0.7,
        rgb: [255, 160, 50],
        effect: "A leg that adds twice its speed again in a sprint.",
    },
    Row {
        part: Part::Spike,
        name: "spike",
        label: "Spike",
        faces: LIMB,
        extends: None,
        leaning: 0.4,
        rgb: [250, 240, 110],
        effect: "Hurts what it touches.",
    },
    Row {
        part: Part::Hand,
        name: "hand",
        label: "Hand",
        faces: LIMB,
        extends: None,
        leaning: 0.4,
        rgb: [110, 205, 245],
        effect: "Grabs food or a Creature, holds it and lets go.",
    },
    Row {
        part: Part::Claw,
        name: "claw",
        label: "Claw",
        faces: LIMB,
        extends: Some(Part::Hand),
        leaning: 0.4,
        rgb: [190, 130, 255],
        effect: "A hand that hurts the Creature that it holds.",
    },
    Row {
        part: Part::Mouth,
        name: "mouth",
        label: "Mouth",
        faces: LIMB,
        extends: Some(Part::Claw),
        leaning: 2.2,
        rgb: [255, 85, 95],
        effect: "A claw that eats what it holds.",
    },
    Row {
        part: Part::Healer,
        name: "healer",
        label: "Healer",
        faces: Faces::of(&[North, South]),
        extends: None,
        leaning: 0.5,
        rgb: [110, 240, 150],
        effect: "Turns energy into health.",
    },
];

impl Part {
    pub const COUNT: usize = 10;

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
        TABLE[self.index()].name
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

    pub(super) const fn leaning(self) -> f64 {
        TABLE[self.index()].leaning
    }

    /// Whether it has the effects of `other`: a mouth is a claw, and a claw is a hand.
    pub fn is_a(self, other: Part) -> bool {
        self == other || TABLE[self.index()].extends.is_some_and(|base| base.is_a(other))
    }
}

/// Every way to join two parts.
pub fn rules() -> &'static Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| {
        Rules::new(&Part::ALL.map(Part::faces), Part::Core.index()).expect("the core is in the table")
    });
    &RULES
}
