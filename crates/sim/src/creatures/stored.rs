//! A genome as bytes. It takes the shortest form that holds it, so one that grows only the first ten
//! parts, has no symmetry and thinks with a tree has the bytes and the hash that it has in any release.

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use super::{Genome, Stroke};
use crate::growth::{Part, RuleWeights, rules_among};

const FIELDS: &[&str] = &["weights", "development_seed", "traits", "niche", "tree", "stroke", "symmetrical"];

/// A stroke follows if there are weights for joints.
fn has_stroke(levels: &[u8]) -> bool {
    levels.len() > rules_among(Part::Joint.index()).count()
}

impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_plain = self.stroke == Stroke::default() && !self.symmetrical;
        let levels =
            self.weights.levels(self.weights.parts().max(if is_plain { 0 } else { Part::Joint.index() + 1 }));
        let mut fields = serializer.serialize_struct("Genome", FIELDS.len())?;
        fields.serialize_field("weights", &levels)?;
        fields.serialize_field("development_seed", &self.development_seed)?;
        fields.serialize_field("traits", &self.traits)?;
        fields.serialize_field("niche", &self.niche)?;
        fields.serialize_field(self.brain.key(), &self.brain)?;
        if has_stroke(&levels) {
            fields.serialize_field("stroke", &self.stroke)?;
            fields.serialize_field("symmetrical", &self.symmetrical)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Genome", FIELDS, Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Genome;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the genome of a Creature")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut fields: S) -> Result<Genome, S::Error> {
        let cut_short = || S::Error::custom("the genome is cut short");
        let levels: Vec<u8> = fields.next_element()?.ok_or_else(cut_short)?;
        let weights = RuleWeights::of_levels(&levels);
        let weights = weights.ok_or_else(|| S::Error::custom("there is not one weight for each rule"))?;
        let (development_seed, traits, niche, brain) = fields.next_element()?.ok_or_else(cut_short)?;
        let (stroke, symmetrical) = if has_stroke(&levels) {
            fields.next_element()?.ok_or_else(cut_short)?
        } else {
            Default::default()
        };
        Ok(Genome { weights, development_seed, symmetrical, stroke, traits, niche, brain })
    }
}
