//! Puts another run in the place of this one, and loses no edit without asking.

use egui::Context;
use tidepool_sim::{Cycle, Simulation};

use super::Game;
use crate::{frame::NewRun, requests::Successor, widgets::dialog};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    SaveFirst,
    Leave,
    Stay,
}

fn ask(context: &Context, losses: &[String]) -> Option<Answer> {
    let shown = dialog(context, "leaving", 400.0, |ui| {
        ui.heading("Save your edits first?");
        losses.iter().for_each(|loss| drop(ui.label(loss)));
        ui.add_space(6.0);
        let answers = [
            ("Save and leave", Answer::SaveFirst),
            ("Leave without saving", Answer::Leave),
            ("Stay", Answer::Stay),
        ];
        let row =
            |ui: &mut egui::Ui| answers.map(|(label, answer)| ui.button(label).clicked().then_some(answer));
        ui.horizontal_wrapped(row).inner.into_iter().flatten().next()
    });
    shown.inner.or(shown.should_close().then_some(Answer::Stay))
}

impl Game {
    /// Replaces the run with `world`, which is new, and goes to `cycle` as [`Playback::hurry_to`](crate::Playback::hurry_to) does.
    pub fn start(&mut self, world: Simulation, cycle: Option<Cycle>) {
        self.requests.successor = Some(Successor::Made(Box::new(world), cycle));
    }

    /// The user wants the window closed. See [`Self::is_over`].
    pub fn ask_to_close(&mut self) {
        self.requests.successor = Some(Successor::Nothing);
    }

    /// Whether another run is waiting to take the place of this one.
    pub fn is_leaving(&self) -> bool {
        self.requests.successor.is_some()
    }

    /// Calls that off.
    pub fn stay(&mut self) {
        self.requests.successor = None;
    }

    /// What leaving this run would lose, in sentences. Genomes outlast it, unless the window closes.
    fn losses(&self, closing: bool) -> Vec<String> {
        let all = self.player.timelines().iter().chain(self.player.set_aside());
        let timelines = all.filter(|it| it.is_unsaved() && !self.player.is_stored()).map(|it| it.name());
        let genomes = self.interface.studio.unsaved().filter(|_| closing);
        let sentence = |names: Vec<&str>, what: &str, place: &str| match names.as_slice() {
            [] => None,
            [name] => Some(format!("The {what} “{name}” has edits that are {place}.")),
            names => Some(format!("{} {what}s have edits that are {place}.", names.len())),
        };
        let timelines = sentence(timelines.collect(), "timeline", "in no file");
        timelines.into_iter().chain(sentence(genomes.collect(), "genome", "not in the library")).collect()
    }

    /// A successor waits until the host has put the run away, and for as long as the question is open.
    pub(super) fn attend_to_succession(&mut self, context: &Context) -> Option<NewRun> {
        let successor = self.requests.successor.take()?;
        if self.host.put_away(&mut self.player).is_pending() {
            context.request_repaint();
            self.requests.successor = Some(successor);
            return None;
        }
        let closing = matches!(successor, Successor::Nothing);
        let losses = self.losses(closing);
        let answer = if losses.is_empty() { Some(Answer::Leave) } else { ask(context, &losses) };
        let leave = match answer {
            None => {
                self.requests.successor = Some(successor);
                return None;
            }
            Some(Answer::SaveFirst) if closing => self.save_the_unsaved(),
            Some(Answer::SaveFirst) => self.save_timelines(),
            Some(answer) => answer == Answer::Leave,
        };
        context.request_repaint();
        let succeeded = leave.then(|| self.succeed(successor))?;
        succeeded.map_err(|fault| self.note(format!("no new world: {fault}"))).ok()?
    }

    fn succeed(&mut self, successor: Successor) -> Result<Option<NewRun>, String> {
        let mut resumed = None;
        let (player, cycle) = match successor {
            Successor::NewWorld { settings, seed } => {
                self.host.admit(&settings)?;
                let world = Simulation::new(&settings, seed).map_err(|error| error.to_string())?;
                (self.host.start(world)?, None)
            }
            Successor::Made(world, cycle) => (self.host.start(*world)?, cycle),
            Successor::Replay(player) => (*player, None),
            Successor::Resumed { key, player, playing } => {
                resumed = Some((key, playing));
                (*player, None)
            }
            Successor::Nothing => {
                self.over = true;
                return Ok(None);
            }
        };
        self.runs += 1;
        self.interface.start_over();
        if let Err(error) = std::mem::replace(&mut self.player, player).close() {
            self.note(format!("the recording of the last run could not be finished: {error}"));
        }
        resumed.iter().for_each(|(key, _)| self.host.resumed(key));
        Ok(Some(NewRun { playing: resumed.is_none_or(|it| it.1), hurry_to: cycle }))
    }
}
