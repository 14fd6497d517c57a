//! Prints the public items in each of the rustdoc JSON files that it is given, one a line.
#![allow(clippy::print_stdout)]

fn main() -> Result<(), public_api::Error> {
    for path in std::env::args().skip(1) {
        let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
        // These follow from the fields of a type, and are seldom what a caller relies on.
        let is_noise = |line: &String| {
            ["::Freeze for", "UnwindSafe for", "Unpin for", "::StructuralPartialEq for"]
                .iter()
                .any(|name| line.contains(name))
        };
        api.items().map(ToString::to_string).filter(|line| !is_noise(line)).for_each(|line| println!("{line}"));
    }
    Ok(())
}
