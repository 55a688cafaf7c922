//! The one way to choose a number: a slider, with a box that takes a number as people type it.

use std::cell::Cell;

use egui::{Event, Response, Slider, SliderClamping, Ui, Widget, emath::Numeric};

use crate::{theme, widgets::called};

pub(crate) struct NumberField<'a, N> {
    /// For a screen reader.
    pub(crate) name: &'a str,
    value: &'a mut N,
    range: [f64; 2],
    /// Nothing if it can have a fraction.
    step: Option<f64>,
    /// The least value above 0 that a logarithmic slider aims at.
    logarithmic_from: Option<f64>,
    suffix: &'static str,
}

impl<'a, N: Numeric> NumberField<'a, N> {
    pub(crate) fn new(name: &'a str, value: &'a mut N, range: [f64; 2]) -> Self {
        Self { name, value, range, step: N::INTEGRAL.then_some(1.0), logarithmic_from: None, suffix: "" }
    }

    /// It takes only whole numbers, this far apart.
    pub(crate) fn step(self, step: Option<f64>) -> Self {
        Self { step, ..self }
    }

    pub(crate) fn logarithmic_from(self, least: Option<f64>) -> Self {
        Self { logarithmic_from: least, ..self }
    }

    pub(crate) fn suffix(self, suffix: &'static str) -> Self {
        Self { suffix, ..self }
    }
}

impl<N: Numeric> Widget for NumberField<'_, N> {
    /// What it refuses leaves the value as it was. It says why until the next key or click.
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { name, value, range, step, logarithmic_from, suffix } = self;
        let (id, shown, refusal) = (ui.next_auto_id(), value.to_f64(), Cell::new(None));
        let write = |value: f64| if step.is_some() { format!("{value:.0}") } else { figure(value) };
        let parse = |text: &str| {
            let text = text.trim().trim_end_matches(suffix);
            // The box shows a rounded number, which must not replace the true one for being looked at.
            if text.is_empty() || text == write(shown) {
                return None;
            }
            read(text, range, step.is_some()).map_err(|cause| refusal.set(Some(cause))).ok()
        };
        let slider = Slider::new(value, N::from_f64(range[0])..=N::from_f64(range[1]))
            .clamping(SliderClamping::Edits)
            .update_while_editing(false)
            .logarithmic(logarithmic_from.is_some())
            .smallest_positive(logarithmic_from.unwrap_or(1.0))
            .step_by(step.unwrap_or(0.0))
            .suffix(suffix)
            .custom_formatter(|value, _| write(value))
            .custom_parser(parse);
        let response = called(ui.add(slider), name);

        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let moved_on = ui.input(|input| input.events.iter().any(is_press));
        let earlier = ui.data_mut(|data| data.remove_temp::<String>(id)).filter(|_| !moved_on);
        if let Some(cause) = refusal.take().or(earlier) {
            response.show_tooltip_ui(|ui| {
                ui.colored_label(theme::of(ui).bad, format!("Not changed: {cause}."));
            });
            ui.data_mut(|data| data.insert_temp(id, cause));
        }
        response
    }
}

/// With no more digits than single precision holds, and no zeros at the end.
pub(crate) fn figure(value: f64) -> String {
    format!("{value:.5e}").parse().unwrap_or(value).to_string()
}

/// A comma is a decimal mark, or else parts thousands as the game itself does.
fn read(typed: &str, range: [f64; 2], whole: bool) -> Result<f64, String> {
    let text = typed.replace(char::is_whitespace, "").replace('−', "-");
    let number = |text: String| text.parse().ok().filter(|number: &f64| number.is_finite());
    let as_decimal = number(text.replace(',', "."));
    let as_thousands = |mark: char, digits: &str| {
        let (first, rest) = digits.trim_start_matches(['-', '+']).split_once(mark)?;
        let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
        number(text.replace(mark, "")).filter(|_| leads && rest.split(mark).all(|group| group.len() == 3))
    };
    let by_commas = as_thousands(',', text.split('.').next().unwrap_or_default());
    let by_points = as_thousands('.', &text).filter(|_| whole);
    let value = match (as_decimal.filter(|_| !(whole && by_commas.is_some())), by_commas.or(by_points)) {
        (Some(one), Some(other)) => {
            return Err(format!("“{typed}” could be {one} or {other}; type one of those"));
        }
        (Some(value), None) | (None, Some(value)) => value,
        (None, None) => return Err(format!("“{typed}” is not a number")),
    };
    // The limits are shown rounded, and to type one of them is to ask for it.
    let [low, high] = range.map(figure);
    if !(range[0]..=range[1]).contains(&value) && ![&low, &high].contains(&&figure(value)) {
        Err(format!("{typed} is out of range; use a number from {low} to {high}"))
    } else if whole && value.fract() != 0.0 {
        Err(format!("{typed} is not a whole number"))
    } else {
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: [f64; 2] = [-1e7, 1e7];

    #[test]
    fn a_number_is_read_as_people_type_it() {
        let typed = ["0,5", "0.5", ",5", "0,500", "−2,25", "1 000", "1,000.5", "1,000,000", "1e3", "2.500"];
        let meant = [0.5, 0.5, 0.5, 0.5, -2.25, 1e3, 1000.5, 1e6, 1e3, 2.5];
        assert_eq!(typed.map(|text| read(text, WIDE, false)), meant.map(Ok));
        assert_eq!(["2,500", "3,0", "7"].map(|text| read(text, WIDE, true)), [2500.0, 3.0, 7.0].map(Ok));
        assert_eq!(read("0.333333", [1.0 / 3.0, 1.0], false), Ok(0.333333));
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        for (text, whole, cause) in [
            ("NaN", false, "is not a number"),
            ("-inf", false, "is not a number"),
            ("1e999", false, "is not a number"),
            ("1,2,3", false, "is not a number"),
            ("2,500", false, "could be 2.5 or 2500"),
            ("1.000", true, "could be 1 or 1000"),
            ("2e7", false, "is out of range; use a number from -10000000 to 10000000"),
            ("0,5", true, "is not a whole number"),
        ] {
            let refusal = read(text, WIDE, whole).unwrap_err();
            assert!(refusal.contains(text) && refusal.contains(cause), "{refusal}");
        }
    }
}
