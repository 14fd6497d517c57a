//! Works out what is lost when a pattern is written in a format that cannot hold everything.

use gol_core::Bounds;

use super::placement::{
    depends_on_generation, is_at_generation_zero, is_at_origin, position_or_generation_matters,
};
use crate::{Format, PatternFile};

/// Names each part of `file` that is lost when it is written in `format`, for
/// [`Warning::NotWritten`](crate::Warning::NotWritten). `frame` is the rectangle that is written.
///
/// The position can affect how the cells evolve on a bounded grid, and so can the generation under
/// a rule with B0. Every writer then adds a line to keep it, so it is not lost.
pub(super) fn list_losses(
    file: &PatternFile,
    frame: Option<&Bounds>,
    format: Format,
) -> Vec<&'static str> {
    let universe = &file.universe;
    let loses_generation = !is_at_generation_zero(universe) && !depends_on_generation(universe);
    let possible_losses = match format {
        Format::Life105 => vec![("generation", loses_generation)],
        Format::Life106 => vec![
            ("name", file.name.is_some()),
            ("author", file.author.is_some()),
            ("comments", !file.comments.is_empty()),
            ("generation", loses_generation),
        ],
        // If either one matters, plaintext adds a line that has both the position and the
        // generation.
        Format::Plaintext if position_or_generation_matters(universe) => Vec::new(),
        Format::Plaintext => vec![
            ("position", !is_at_origin(frame)),
            ("generation", loses_generation),
        ],
        // These formats hold everything.
        Format::Rle | Format::Macrocell => Vec::new(),
        // These formats are never written.
        Format::MCell | Format::Apgcode => Vec::new(),
    };

    let mut losses = Vec::new();
    for (name, is_lost) in possible_losses {
        if is_lost {
            losses.push(name);
        }
    }
    losses
}
