//! `gol backends` and `gol patterns`: list what is built into the command.
//!
//! A *backend* is an algorithm that runs patterns. The *kernel* is the SIMD code, chosen for this
//! CPU, that the fast backends share.

use gol::engines::InstructionSet;
use gol::text::printable;
use serde_json::json;

use crate::console;
use crate::failure::CommandResult;

pub(crate) fn print_backends() -> CommandResult {
    for backend in gol::backends() {
        let mut line = format!("{:<10}{}", backend.name(), backend.summary());
        if let Some(device) = backend.device() {
            line += &format!(" ({})", printable(&device));
        }
        console::print(line)?;
    }
    let kernel = InstructionSet::best();
    console::print(format_args!("\nThe SIMD kernel is {kernel}."))
}

pub(crate) fn print_backends_as_json() -> CommandResult {
    let mut backends = Vec::new();
    for backend in gol::backends() {
        backends.push(json!({
            "name": backend.name(),
            "summary": backend.summary(),
            "device": backend.device(),
        }));
    }
    let kernel = InstructionSet::best().to_string();
    console::print(json!({ "backends": backends, "kernel": kernel }))
}

pub(crate) fn print_patterns() -> CommandResult {
    for pattern in gol::built_ins() {
        console::print(format_args!("{:<32}{}", pattern.name(), pattern.summary()))?;
    }
    Ok(())
}
