//! One parser for each format.
//!
//! A parser is given a pattern that has been found in a text. It returns the cells, and puts
//! everything else that the file says, such as its rule and its comments, in a [`Draft`].

mod apgcode;
mod body;
mod life;
mod macrocell;
mod mcell;
mod picture_row;
mod plaintext;
mod rle;

use gol_core::StatePattern;

use super::draft::Draft;
use super::recognise::FoundPattern;
use crate::{FileError, Format};

pub(super) fn parse(
    found: &FoundPattern<'_>,
    draft: &mut Draft<'_>,
) -> Result<StatePattern, FileError> {
    match found.format {
        Format::Rle => rle::read(found, draft),
        Format::Plaintext => plaintext::read(found, draft),
        Format::Life105 | Format::Life106 => life::read(found, draft),
        Format::Macrocell => macrocell::read(found, draft),
        Format::MCell => mcell::read(found, draft),
        Format::Apgcode => apgcode::read(found, draft),
    }
}
