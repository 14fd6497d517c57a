//! `gol backends` and `gol patterns`.

use gol::engines::InstructionSet;
use serde_json::{Value, json};

use crate::console;
use crate::failure::Outcome;

pub(crate) fn backends(as_json: bool) -> Outcome {
    let kernel = InstructionSet::best().to_string();
    if as_json {
        let described = |backend: &gol::Registered| json!({ "name": backend.name(), "summary": backend.summary(), "device": backend.device() });
        let backends = Value::from_iter(gol::backends().iter().map(described));
        return console::print(json!({ "backends": backends, "kernel": kernel }));
    }
    for backend in gol::backends() {
        let device = backend
            .device()
            .map(|device| format!(" ({})", gol::text::printable(&device)));
        console::print(format_args!(
            "{:<10}{}{}",
            backend.name(),
            backend.summary(),
            device.unwrap_or_default()
        ))?;
    }
    console::print(format_args!("\nThe SIMD kernel is {kernel}."))
}

pub(crate) fn patterns() -> Outcome {
    let mut patterns = gol::built_ins().iter();
    patterns.try_for_each(|pattern| {
        console::print(format_args!("{:<32}{}", pattern.name(), pattern.summary()))
    })
}
