//! One parser for each format. Each is given a pattern that has been found, and fills in a draft.

mod apgcode;
mod body;
mod header;
mod life;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;

use gol_core::StatePattern;

use super::draft::Draft;
use super::recognise::Found;
use crate::{FileError, Format};

pub(super) fn parse(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    match found.format {
        Format::Rle => rle::read(found, draft),
        Format::Plaintext => plaintext::read(found, draft),
        Format::Life105 | Format::Life106 => life::read(found, draft),
        Format::Macrocell => macrocell::read(found, draft),
        Format::MCell => mcell::read(found, draft),
        Format::Apgcode => apgcode::read(found, draft),
    }
}
