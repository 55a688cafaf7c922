//! What bodies grow from and into: the parts, the weights of the rules that join them, and plans.

mod part;
mod plan;
mod weights;

pub(crate) use part::rules_among;
pub use part::{Part, rules};
pub use plan::{BodyPart, BodyPlan};
pub use weights::RuleWeights;
