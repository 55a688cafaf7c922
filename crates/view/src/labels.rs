//! The words on the screen and the accessible names of their widgets, for a program that drives the game.

use std::time::Duration;

use egui::{
    Context, Id, LayerId, Rect, Shape,
    accesskit::{Action, Role, TreeUpdate},
};
use serde::Serialize;

/// While the world moves its figures change in every frame, which nobody needs to hear.
const PERIOD: Duration = Duration::from_millis(500);

/// One piece of text, or a control that has none. Later ones are on top.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Label {
    pub text: String,
    /// What a screen reader calls the control that it is on, if it is on one.
    pub name: Option<String>,
    /// In points from the top left corner.
    pub centre: [f32; 2],
}

#[derive(Default)]
pub(crate) struct Labels {
    /// Of the pass that is ending.
    gathered: Option<Vec<Label>>,
    told: Vec<Label>,
    gathered_at: Duration,
}

impl Labels {
    /// Call it when all has been drawn.
    pub(crate) fn gather(&mut self, context: &Context, now: Duration, moving: bool) {
        context.enable_accesskit();
        if moving && now < self.gathered_at + PERIOD {
            return;
        }
        let labels = self.gathered.insert(Vec::new());
        each_text(context, |text, centre| labels.push(Label { text: text.into(), name: None, centre }));
        self.gathered_at = now;
    }

    /// `tree` is what that pass has told screen readers.
    pub(crate) fn if_changed(&mut self, tree: Option<&TreeUpdate>) -> Option<&[Label]> {
        let mut labels = self.gathered.take()?;
        let controls =
            tree.iter().flat_map(|tree| &tree.nodes).filter(|(_, node)| node.supports_action(Action::Click));
        let controls = Vec::from_iter(
            controls.filter_map(|(_, node)| Some((node.bounds()?, node.label().or(node.value())?))),
        );
        for Label { text, name, centre } in &mut labels {
            let [x, y] = centre.map(f64::from);
            let under = controls
                .iter()
                .filter(|(it, _)| (it.x0..=it.x1).contains(&x) && (it.y0..=it.y1).contains(&y));
            // Controls can lie over each other. A word is on the one that it names, and a sign on the smallest.
            let is_a_word = text.contains(char::is_alphabetic);
            let words = text.trim_start_matches(|letter: char| !letter.is_alphanumeric());
            let own = under.filter(|(_, name)| !is_a_word || text.contains(name) || name.contains(words));
            *name = own.min_by(|a, b| a.0.area().total_cmp(&b.0.area())).map(|it| it.1.into());
        }
        // These show a value or nothing, which does not say which they are.
        let roles = [Role::Slider, Role::TextInput, Role::ComboBox];
        for (_, node) in
            tree.iter().flat_map(|tree| &tree.nodes).filter(|(_, node)| roles.contains(&node.role()))
        {
            if let Some((bounds, name)) = node.bounds().zip(node.label().filter(|it| !it.is_empty())) {
                let centre = [bounds.x0.midpoint(bounds.x1), bounds.y0.midpoint(bounds.y1)]
                    .map(|it| it.round() as f32);
                labels.push(Label { text: String::new(), name: Some(name.into()), centre });
            }
        }
        (labels != self.told).then(|| {
            self.told = labels;
            self.told.as_slice()
        })
    }
}

/// Visits all text of the pass under way, with its centre.
pub(crate) fn each_text(context: &Context, mut visit: impl FnMut(&str, [f32; 2])) {
    let mut layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
    layers.retain(|layer| *layer != LayerId::background() && layer.id != Id::new("debug"));
    layers.insert(0, LayerId::background());
    context.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        for drawn in lists.flat_map(|list| list.all_entries()) {
            each_text_in(&drawn.shape, drawn.clip_rect, &mut visit);
        }
    });
}

fn each_text_in(shape: &Shape, clip: Rect, visit: &mut impl FnMut(&str, [f32; 2])) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| each_text_in(shape, clip, visit)),
        Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
            visit(text.galley.text(), text.visual_bounding_rect().center().round().into());
        }
        _ => {}
    }
}
