//! [`Symmetry`]: the twenty kinds of random pattern, or *soup*, that the online census Catagolue
//! uses. Sixteen of their names also serve to say how symmetric any pattern is.
//!
//! `definitions` lists the kinds, `soup` draws a soup of each kind, and `detect` finds the symmetry
//! of a given pattern.

mod definitions;
mod detect;
mod soup;

use std::fmt;
use std::str::FromStr;

use definitions::{DEFINITIONS, Definition};

/// A kind of soup, by Catagolue's name for it. The default is `C1`: 16x16 random cells.
///
/// - `C2` stays the same after a half turn, and `C4` after a quarter turn.
/// - `D2`, `D4` and `D8` have one, two and four mirror lines. The lines are horizontal or vertical
///   (`+`), or diagonal (`x`).
/// - A final 1, 2 or 4, as in `C2_4`, is the number of cells that meet at the centre. In `D2_+1`
///   the mirror line runs through one row of cells, and in `D2_+2` it runs between two.
/// - `8x32`, `4x64`, `2x128` and `1x256` are rectangles with no symmetry.
///
/// ```
/// let symmetry: gol_identify::Symmetry = "D8_1".parse()?;
/// assert_eq!(symmetry.hashsoup("k_test0").population(), 520u32.into());
/// # Ok::<(), gol_identify::UnknownSymmetry>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// The position of this symmetry in [`DEFINITIONS`].
    index: usize,
}

impl Symmetry {
    /// All twenty symmetries.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len()).map(|index| Self { index })
    }

    fn definition(self) -> Definition {
        DEFINITIONS[self.index]
    }

    fn name(self) -> &'static str {
        self.definition().name
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Parses a name in upper or lower case. `G` is accepted for `C`, and `H` for `D`, since Catagolue
/// uses those letters for the same soups when they are searched on a GPU.
impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let name = text
            .trim()
            .to_ascii_uppercase()
            .replace('G', "C")
            .replace('H', "D");
        Self::all()
            .find(|symmetry| symmetry.name().eq_ignore_ascii_case(&name))
            .ok_or_else(|| UnknownSymmetry(text.into()))
    }
}

/// The error for text that is not the name of a [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no symmetry is named {0:?}: they are {names}", names = list_of_names())]
pub struct UnknownSymmetry(String);

fn list_of_names() -> String {
    DEFINITIONS.map(|definition| definition.name).join(", ")
}
