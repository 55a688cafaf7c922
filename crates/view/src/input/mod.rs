//! Turns keys into commands, and a finger that is held into a pointer that rests.

mod keys;

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res};
use egui::{Event, Pos2, RawInput, TouchPhase};
pub(crate) use keys::{Command, show_sheet};

use crate::frame::{Egui, Frame, FrameSet};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Command>().add_systems(Frame, read_keys.in_set(FrameSet::Input));
}

fn read_keys(egui: Res<Egui>, mut commands: MessageWriter<Command>) {
    commands.write_batch(keys::commands(&egui));
}

/// After a long touch the pointer stays where the finger was, so the tooltip there opens and can be read.
#[derive(Default)]
pub struct TouchHold(Option<(Pos2, f64)>);

impl TouchHold {
    /// In seconds. Egui takes no longer press for a click.
    const LONG: f64 = 0.8;
    /// In points.
    const SLACK: f32 = 6.0;

    /// Call it on the input of each pass.
    pub fn attend(&mut self, input: &mut RawInput) {
        let (now, mut was_long) = (input.time.unwrap_or_default(), false);
        for event in &input.events {
            let Event::Touch { phase, pos, .. } = *event else { continue };
            self.0.take_if(|(start, _)| start.distance(pos) > Self::SLACK);
            match phase {
                TouchPhase::Start => self.0 = Some((pos, now)),
                TouchPhase::End | TouchPhase::Cancel => {
                    was_long = self.0.take().is_some_and(|(_, since)| now - since > Self::LONG)
                }
                TouchPhase::Move => {}
            }
        }
        input.events.retain(|event| !(was_long && *event == Event::PointerGone));
    }
}
