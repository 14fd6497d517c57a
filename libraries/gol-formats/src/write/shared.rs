//! What the writers of several formats need.

use std::io::{BufWriter, Write};

use gol_core::{BigUint, Bounds, Universe};

use crate::{FileError, Format, MAX_BYTES};

pub(super) type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Golly's line for the position and the generation.
pub(super) fn extended_line(universe: &Universe, frame: Option<&Bounds>) -> String {
    let corner = frame
        .map(|frame| frame.top_left.clone())
        .unwrap_or_default();
    let has_run = *universe.generation() != BigUint::ZERO;
    let generation = if has_run {
        format!(" Gen={}", universe.generation())
    } else {
        String::new()
    };
    format!("#CXRLE Pos={},{}{generation}", corner.x, corner.y)
}

/// Whether the cells would evolve differently from generation 0. Under some B0 rules, those of odd
/// generations do.
pub(super) fn needs_its_generation(universe: &Universe) -> bool {
    universe.generation().bit(0) && universe.rule().background_flashes()
}

/// Refuses a file that could not be read back.
pub(super) fn check_length(bytes: &BigUint, format: Format) -> Result<(), FileError> {
    if *bytes > MAX_BYTES.into() {
        let advice = if format == Format::Macrocell {
            ""
        } else {
            ". Save it as .mc"
        };
        return Err(FileError::too_large(format!(
            "as {format} this pattern would pass the limit of 4 GiB{advice}"
        )));
    }
    Ok(())
}
