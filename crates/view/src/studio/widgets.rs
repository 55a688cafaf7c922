//! The studio's sliders.

use crate::number_field::NumberField;

/// A range that goes beyond `linear` is logarithmic, to be aimed in.
pub(super) fn slider(value: &mut f64, range: [f64; 2], whole: bool, linear: f64) -> NumberField<'_, f64> {
    let least = (range[0] >= 0.0 && range[1] > linear).then_some(if whole { 1.0 } else { 0.01 });
    NumberField::new(value, range).step(whole.then_some(1.0)).logarithmic_from(least)
}
