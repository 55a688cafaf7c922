//! The studio's sliders.

use crate::number_field::NumberField;

/// A range that goes beyond `linear` is logarithmic, to be aimed in.
pub(super) fn slider<'a>(
    name: &'a str,
    value: &'a mut f64,
    range: [f64; 2],
    whole: bool,
    linear: f64,
) -> NumberField<'a, f64> {
    let least = (range[0] >= 0.0 && range[1] > linear).then_some(if whole { 1.0 } else { 0.01 });
    NumberField::new(name, value, range).step(whole.then_some(1.0)).logarithmic_from(least)
}
