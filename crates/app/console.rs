//! Results go to stdout, and everything else to stderr.

use std::{
    fmt::Display,
    io::{self, Write},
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
    aside(format!("note: {text}"));
}

/// With stderr closed there is nowhere to complain, so an error is dropped.
pub fn aside(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}
