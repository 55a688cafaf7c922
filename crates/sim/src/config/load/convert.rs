//! From a written value to that of a setting.

use crate::{
    document::{Written, same_name},
    settings::{BrainKind, Setting, Value, within},
};

/// What was written as a value of the type of `setting`, within its range.
pub(super) fn convert(setting: &Setting, written: &Written, negated: bool) -> Result<Value, String> {
    // Subtracting from 0 gives no negative zero.
    let signed = |number: f64| if negated { 0.0 - number } else { number + 0.0 };
    let range = setting.range.map(|[min, max]| if negated { [signed(max), signed(min)] } else { [min, max] });
    let in_range = |number: f64| within(number, range).map(|()| signed(number));
    match setting.value {
        Value::Number(_) => written.number().and_then(in_range).map(Value::Number),
        Value::Count(_) => {
            // The range is the more useful news.
            written.number().ok().map(in_range).transpose()?;
            written.integer().map(|whole| Value::Count(signed(whole as f64) as u32))
        }
        Value::Switch(_) => written.switch().map(Value::Switch),
        Value::Brain(_) => {
            let is_named = |kind: &BrainKind| written.text().is_ok_and(|it| same_name(kind.name(), &it));
            let named = BrainKind::ALL.into_iter().find(is_named).map(Value::Brain);
            named.ok_or_else(|| format!("expected \"tree\" or \"net\", but found {written}"))
        }
    }
}
