//! The words on the screen, so that a program that drives the game can read them and aim at them.

use std::time::Duration;

use egui::{Context, Id, LayerId, Rect, Shape};
use serde::Serialize;

/// While the world moves its figures change in every frame, which nobody needs to hear.
const PERIOD: Duration = Duration::from_millis(500);

/// One piece of text. Later ones are on top.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Label {
    pub text: String,
    /// In points from the top left corner.
    pub centre: [f32; 2],
}

#[derive(Default)]
pub(crate) struct Labels {
    told: Vec<Label>,
    told_at: Duration,
}

impl Labels {
    /// Call it when all has been drawn.
    pub(crate) fn if_changed(&mut self, context: &Context, now: Duration, moving: bool) -> Option<&[Label]> {
        if moving && now < self.told_at + PERIOD {
            return None;
        }
        let mut layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
        layers.retain(|layer| *layer != LayerId::background() && layer.id != Id::new("debug"));
        layers.insert(0, LayerId::background());
        let mut labels = Vec::new();
        context.graphics(|graphics| {
            let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
            for drawn in lists.flat_map(|list| list.all_entries()) {
                gather(&drawn.shape, drawn.clip_rect, &mut labels);
            }
        });
        (labels != self.told).then(|| {
            (self.told, self.told_at) = (labels, now);
            self.told.as_slice()
        })
    }
}

fn gather(shape: &Shape, clip: Rect, labels: &mut Vec<Label>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, labels)),
        Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
            let centre = text.visual_bounding_rect().center().round().into();
            labels.push(Label { text: text.galley.text().into(), centre });
        }
        _ => {}
    }
}
