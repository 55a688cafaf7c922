//! The schedule of one frame of the interface, and what its systems tell each other.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use tidepool_sim::Cycle;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameSet {
    /// Seeks go on.
    Time,
    /// Whatever has keys of its own takes them.
    Focus,
    /// The other keys become commands.
    Input,
    Commands,
    /// The bars and panels are laid out, and leave the world its canvas.
    Panels,
    Steering,
    Selection,
    /// The camera goes after what it follows.
    Tracking,
    Drawing,
    /// What floats over the world.
    Overlays,
    /// Files are opened and saved, and another run may take the place of this one.
    Requests,
    NewRun,
}

/// The context of the pass under way.
#[derive(Resource, Default, Deref)]
pub(crate) struct Egui(egui::Context);

/// Another run has taken the place of the last.
#[derive(Message, Clone, Copy)]
pub(crate) struct NewRun {
    pub(crate) playing: bool,
    pub(crate) hurry_to: Option<Cycle>,
}

pub(crate) fn plugin(app: &mut App) {
    use FrameSet as Set;
    let sets = (
        (Set::Time, Set::Focus, Set::Input, Set::Commands, Set::Panels).chain(),
        (
            Set::Steering,
            Set::Selection,
            Set::Tracking,
            Set::Drawing,
            Set::Overlays,
            Set::Requests,
            Set::NewRun,
        )
            .chain(),
    );
    // Every system here holds the game, so threads could only wait for each other.
    app.edit_schedule(Frame, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()))
        .configure_sets(Frame, sets.chain())
        .init_resource::<Egui>()
        .add_message::<NewRun>();
}

/// Runs one pass of the interface.
pub fn draw(world: &mut World, context: &egui::Context) {
    world.resource_mut::<Egui>().0 = context.clone();
    world.run_schedule(Frame);
}
