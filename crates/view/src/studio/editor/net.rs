//! A neural net, with a row for each link.

use egui::{Button, ComboBox, Label, Sides, Ui};
use tidepool_sim::{
    genome::Words,
    organism::NetLink,
    settings::{MAX_LINKS, MAX_WEIGHT},
};

use crate::{
    net_diagram,
    number_field::NumberField,
    widgets::{called, named},
};

#[derive(Clone, Debug)]
pub(super) enum Rewiring {
    Add(NetLink),
    Remove(usize),
    Weigh(usize, f32),
}

impl Rewiring {
    pub(super) fn make(self, net: &mut Vec<NetLink>) {
        match self {
            Self::Add(link) => net.push(link),
            Self::Remove(at) => drop(net.remove(at)),
            Self::Weigh(at, weight) => net[at].weight = weight,
        }
    }
}

/// `ends` are those chosen for a new link, as places among the inputs and the outputs.
pub(super) fn show(ui: &mut Ui, net: &[NetLink], words: &Words, ends: &mut [usize; 2]) -> Option<Rewiring> {
    let mut change = ui.horizontal_wrapped(|ui| show_new(ui, net, words, ends)).inner;
    net_diagram::show(ui, net, None);
    ui.add_space(6.0);
    ui.spacing_mut().slider_width = (ui.available_width() - 350.0).clamp(50.0, 160.0);
    ui.spacing_mut().interact_size.x = 60.0;
    for (at, link) in net.iter().enumerate() {
        let ends = format!("{} to {}", link.from, link.to);
        let (name, weight_of) = (|ui: &mut Ui| ui.add(Label::new(&ends)), format!("Weight of {ends}"));
        let controls = |ui: &mut Ui| {
            let (removed, mut weight) = (named(ui.button("×"), "Remove this link").clicked(), link.weight);
            let weighed = ui
                .add(NumberField::new(&weight_of, &mut weight, [-MAX_WEIGHT, MAX_WEIGHT].map(f64::from)))
                .changed();
            removed.then_some(Rewiring::Remove(at)).or(weighed.then_some(Rewiring::Weigh(at, weight)))
        };
        let row = ui.push_id((&link.from, &link.to), |ui| {
            Sides::new().shrink_left().wrap().show(ui, name, controls).1
        });
        change = row.inner.or(change);
    }
    change
}

fn show_new(ui: &mut Ui, net: &[NetLink], words: &Words, ends: &mut [usize; 2]) -> Option<Rewiring> {
    for ((label, names), end) in [("From", &words.inputs), ("to", &words.outputs)].into_iter().zip(&mut *ends)
    {
        ui.label(label);
        let menu = ComboBox::from_id_salt(label).width(130.0).height(320.0);
        called(
            menu.show_index(ui, end, names.len(), |at| &names[at]),
            &format!("Link {}", label.to_lowercase()),
        );
    }
    let (from, to) = (&words.inputs[ends[0]], &words.outputs[ends[1]]);
    let refusal = match net.iter().any(|link| (&link.from, &link.to) == (from, to)) {
        true => Some("Those two are linked already"),
        false => (net.len() >= MAX_LINKS as usize).then_some("It has as many links as a net can"),
    };
    let add = ui
        .add_enabled(refusal.is_none(), Button::new("Add link"))
        .on_disabled_hover_text(refusal.unwrap_or_default());
    add.clicked().then(|| Rewiring::Add(NetLink::new(from, to, 1.0)))
}
