//! The `tidepool` program. Only this crate prints and exits.

mod allocator;
mod arena;
mod assay;
mod body;
mod config;
mod console;
mod failure;
mod flags;
mod folders;
mod headless;
mod lab;
mod lesson;
mod output;
mod recording_file;
mod recordings;
mod render;
mod report;
mod runs;
mod signals;
mod watch;
#[cfg(feature = "gui")]
mod window;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::{
    failure::{Failure, Outcome},
    flags::{Command, Flags, Format},
};

fn main() -> ExitCode {
    allocator::heed_the_limit();
    let flags = Flags::read();
    signals::exit_on_interrupt();
    tidepool_sim::set_threads(flags.threads());
    let status = run(&flags).map_or_else(console::report, |()| ExitCode::SUCCESS);
    signals::die_if_interrupted();
    status
}

fn run(flags: &Flags) -> Outcome {
    match &flags.command {
        Some(Command::Inspect { file, cycle }) => recordings::inspect(file, *cycle, flags.json),
        Some(Command::Verify { file }) => recordings::verify(file, flags.json),
        Some(Command::Continue(further)) => headless::resume(further, flags.json),
        Some(Command::Runs) => runs::list(flags.json),
        Some(Command::Export(export)) => lab::export(export, flags.json),
        Some(Command::Render(render)) => render::render(render),
        Some(Command::Assay(assay)) => assay::assay(assay, flags.json),
        Some(Command::Body(body)) => body::grow(body, flags.json),
        Some(Command::Arena(own)) => arena::rank(own, flags),
        Some(Command::Lesson(command)) => lesson::run(command, flags),
        Some(Command::Sweep { plan, out, shard }) => lab::sweep(plan, out, *shard, flags),
        Some(Command::Report { source, out }) => lab::report(source, out),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Flags::command(), "tidepool", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())
        }
        None => match flags.dump_config {
            Format::Json => console::print(config::load(flags)?.settings.to_json().trim_end()),
            Format::Ron => console::print(config::load(flags)?.settings.to_ron().trim_end()),
            Format::Off if flags.headless => headless::run(flags),
            Format::Off => play(flags),
        },
    }
}

/// Opens the window, or says in one line why not and runs headless.
fn play(flags: &Flags) -> Result<(), Failure> {
    #[cfg(feature = "gui")]
    let obstacle = match window::obstacle(flags) {
        Some(obstacle) => obstacle,
        None => return window::open(flags),
    };
    #[cfg(not(feature = "gui"))]
    let obstacle = "this build has no display support";
    console::note(format!("{obstacle}, so running headless"));
    headless::run(flags)
}
