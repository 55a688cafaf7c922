//! Results go to stdout, and everything else to stderr.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use serde::Serialize;

use crate::failure::{Failure, Outcome};

pub fn print(text: impl Display) -> Outcome {
    writeln!(io::stdout().lock(), "{text}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Runtime(format!("cannot write to the standard output: {error}")),
    })
}

pub fn print_json(value: &impl Serialize) -> Outcome {
    print(serde_json::to_string(value).map_err(|error| Failure::Runtime(error.to_string()))?)
}

pub fn note(text: impl Display) {
    eprint(format!("note: {text}"));
}

/// With stderr closed there is nowhere to complain, so an error is dropped.
pub fn eprint(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Says why the program ends, and gives its status.
pub fn report(failure: Failure) -> ExitCode {
    let (message, status) = match failure {
        Failure::Usage(message) => (message, 2),
        Failure::Runtime(message) => (message, 1),
        Failure::ClosedPipe => return ExitCode::SUCCESS,
    };
    eprint(format!("error: {message}"));
    ExitCode::from(status)
}
