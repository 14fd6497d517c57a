//! Makes the soups of a census. A *soup* is a patch of random cells, and a *series* is a numbered
//! sequence of soups.
//!
//! A soup's *number* is its position in the series, counting from 0. The results refer to a soup by
//! its *id*. In a [`Series::Seeded`] the id is the soup's random seed. In any other series the id
//! is the same as the number.

use std::sync::Arc;

use gol::{
    Control, Coordinate, Error, FileError, Format, Pattern, Reader, Rule, Soup, Universe, Writer,
};
use gol_identify::Symmetry;
use gol_objects::cells::{Cells, PackedRows, pattern_of_rows, rows_of_cells, sorted};
use sha2::{Digest, Sha256};

use crate::error::{CensusError, require_same};

/// The width and the height of a soup that is made from a random seed.
const SEEDED_SOUP_SIDE: u32 = 16;
/// The most cells in one of the caller's own soups. A census stops running any soup at this
/// population, so a larger soup could only be listed as unsettled.
const MAX_GIVEN_POPULATION: u32 = 20_000;
/// The greatest width or height of one of the caller's own soups.
const MAX_GIVEN_SIDE: u32 = 1 << 20;

/// How to make a soup of a [`Census`](crate::Census) again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipe {
    /// A 16x16 [`Soup`] with this random seed.
    Seed(u64),
    /// One of the soups of Catagolue, the online census: see [`Symmetry::hashsoup`].
    #[non_exhaustive]
    Hashsoup {
        /// The text that is hashed: the census's *root*, such as `k_test`, and then the soup's
        /// number.
        seed: String,
        /// The soup's shape and symmetry.
        symmetry: Symmetry,
        /// Whether the soup is reflected, as [`Symmetry::hashsoup_for_rule`] does for some rules.
        is_mirrored: bool,
    },
    /// One of the caller's own soups, as a line of run-length encoded cells with no header.
    Rle(String),
}

impl Recipe {
    /// Makes the soup.
    ///
    /// # Errors
    /// If the RLE, which may have come from a file, cannot be read.
    pub(crate) fn to_pattern(&self, control: &Control) -> Result<Pattern, FileError> {
        match self {
            Self::Seed(seed) => Ok(seeded_soup(*seed, control)?),
            Self::Hashsoup {
                seed,
                symmetry,
                is_mirrored,
            } => Ok(symmetry.soup(seed, *is_mirrored)),
            Self::Rle(text) => {
                let loaded = Reader::new().with_control(control).read_bytes(text)?;
                Ok(loaded.file.universe.pattern().clone())
            }
        }
    }
}

/// Where the soups of a census come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    /// Square soups. Each soup's random seed is derived from this master seed.
    Seeded(u64),
    /// Catagolue's soups. Each is made by hashing a text: `root`, and then the soup's number.
    Hashed {
        root: String,
        symmetry: Symmetry,
        /// Whether each soup is reflected, to match Catagolue's. That is needed only if the rule
        /// differs from its mirror image. A census from a file of version 1 or 2 is never
        /// reflected.
        is_mirrored: bool,
    },
    /// The caller's own soups.
    Given {
        /// The SHA-256 hash of the soups, which tells one list from another.
        digest: String,
        /// This is empty if the census was read from a file, which holds only the digest.
        soups: Arc<[PackedRows]>,
    },
}

impl Series {
    /// The series of the caller's own soups. Use [`pack_given_soup`] to pack each soup.
    pub(crate) fn given(soups: Vec<PackedRows>) -> Self {
        Self::Given {
            digest: digest_of(&soups),
            soups: soups.into(),
        }
    }

    /// The text that comes before the number in each soup's seed. It is empty unless the soups are
    /// Catagolue's.
    pub(crate) fn root(&self) -> &str {
        match self {
            Self::Hashed { root, .. } => root,
            Self::Seeded(_) | Self::Given { .. } => "",
        }
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        match self {
            Self::Hashed { is_mirrored, .. } => *is_mirrored,
            Self::Seeded(_) | Self::Given { .. } => false,
        }
    }

    /// Sets whether Catagolue's soups are reflected. Any other kind of series is left unchanged.
    pub(crate) fn with_mirroring(mut self, should_mirror: bool) -> Self {
        if let Self::Hashed { is_mirrored, .. } = &mut self {
            *is_mirrored = should_mirror;
        }
        self
    }

    /// Whether the soups must be reflected to give the same results as Catagolue under this rule.
    pub(crate) fn needs_mirror(&self, rule: &Rule) -> bool {
        match self {
            Self::Hashed { root, symmetry, .. } => symmetry.needs_mirror(root, rule),
            Self::Seeded(_) | Self::Given { .. } => false,
        }
    }

    /// The id of the soup that has this number.
    pub(crate) fn soup_id(&self, number: u64) -> u64 {
        match self {
            Self::Seeded(seed) => Soup::seed_in_series(*seed, number),
            Self::Hashed { .. } | Self::Given { .. } => number,
        }
    }

    /// Replaces the contents of `rows` with the cells of the soup that has this id.
    pub(crate) fn draw(
        &self,
        id: u64,
        rows: &mut PackedRows,
        control: &Control,
    ) -> Result<(), Error> {
        rows.clear();
        match self {
            Self::Seeded(_) => append_rows(&seeded_soup(id, control)?, rows)?,
            Self::Hashed {
                root,
                symmetry,
                is_mirrored,
            } => symmetry.draw(&format!("{root}{id}"), *is_mirrored, rows),
            Self::Given { soups, .. } => {
                let Some(soup) = soups.get(id as usize) else {
                    let cause = "a census file does not hold the soups that were given";
                    return Err(Error::Backend(cause.into()));
                };
                rows.extend(soup);
            }
        }
        Ok(())
    }

    /// One of the caller's own soups, as the text of a [`Recipe::Rle`]. Returns `None` if the
    /// series does not hold that soup.
    pub(crate) fn given_rle(&self, id: u64) -> Option<String> {
        let Self::Given { soups, .. } = self else {
            return None;
        };
        let rows = soups.get(id as usize)?;
        // No memory limit applies: the soup is small, and must be saved even if memory has run out.
        let control = Control::new().with_memory_limit(u64::MAX);
        let soup = Universe::new(pattern_of_rows(rows, &control).ok()?);

        let mut bytes = Vec::new();
        let writer = Writer::new(Format::Rle).with_control(&control);
        writer.write(&soup.into(), &mut bytes).ok()?;

        // In an RLE file, a comment starts with `#` and the header starts with `x`.
        let text = String::from_utf8_lossy(&bytes);
        let lines_of_cells = text.lines().filter(|line| !line.starts_with(['#', 'x']));
        Some(lines_of_cells.collect())
    }

    /// Fails unless the two series have the same soups.
    ///
    /// If `self` is a list of the caller's own soups, it may continue past the end of `other`. So
    /// only its first `other_soup_count` soups are compared.
    pub(crate) fn require_same(
        &self,
        other: &Self,
        other_soup_count: u64,
    ) -> Result<(), CensusError> {
        match (self, other) {
            (Self::Seeded(ours), Self::Seeded(theirs)) => require_same("seed", ours, theirs),
            (
                Self::Hashed { root, symmetry, .. },
                Self::Hashed {
                    root: their_root,
                    symmetry: their_symmetry,
                    ..
                },
            ) => {
                // The roots are put in quotation marks for the error message.
                require_same("root", format!("{root:?}"), format!("{their_root:?}"))?;
                require_same("symmetry", symmetry, their_symmetry)?;
                require_same(
                    "layout of each soup",
                    self.layout_name(),
                    other.layout_name(),
                )
            }
            (Self::Given { digest, soups }, Self::Given { digest: theirs, .. }) => {
                let ours = match soups.get(..other_soup_count as usize) {
                    Some(first_soups) => digest_of(first_soups),
                    // Our list is shorter than theirs, or came from a file and has only a digest.
                    None => digest.clone(),
                };
                require_same("SHA-256 of the soups", &ours, theirs)
            }
            _ => require_same("source of soups", self.source_name(), other.source_name()),
        }
    }

    /// What an error message calls mirrored soups, or the unmirrored soups of earlier releases.
    fn layout_name(&self) -> &'static str {
        if self.is_mirrored() {
            "Catagolue's"
        } else {
            "that of gol 0.5"
        }
    }

    /// What an error message calls the source of the soups.
    fn source_name(&self) -> &'static str {
        match self {
            Self::Seeded(_) => "a seed",
            Self::Hashed { .. } => "a root",
            Self::Given { .. } => "a list",
        }
    }
}

fn seeded_soup(seed: u64, control: &Control) -> Result<Pattern, Error> {
    let soup = Soup::new(SEEDED_SOUP_SIDE, SEEDED_SOUP_SIDE).with_seed(seed);
    soup.to_pattern(control)
}

/// Appends each row of the pattern that has an alive cell.
fn append_rows(pattern: &Pattern, rows: &mut PackedRows) -> Result<(), Error> {
    for (corner, block) in pattern.blocks::<Coordinate>()? {
        for (y, bits) in (corner.y..).zip(block) {
            if bits != 0 {
                rows.push((Coordinate::new(corner.x, y), bits));
            }
        }
    }
    Ok(())
}

/// Moves one of the caller's own soups to the origin, and packs its cells into rows. The error is
/// the reason why the soup is too large.
pub(crate) fn pack_given_soup(soup: &Pattern) -> Result<PackedRows, String> {
    let population = soup.population();
    if population > MAX_GIVEN_POPULATION.into() {
        return Err(format!(
            "it has {population} cells, and the limit is {MAX_GIVEN_POPULATION}"
        ));
    }
    if let Some(bounds) = soup.bounds()
        && bounds.width().max(bounds.height()) > MAX_GIVEN_SIDE.into()
    {
        return Err(format!(
            "it is more than {MAX_GIVEN_SIDE} cells across, which is the limit"
        ));
    }
    let cells = cells_at_origin(soup).map_err(|error| error.to_string())?;
    let mut rows = rows_of_cells(&cells);
    rows.shrink_to_fit();
    Ok(rows)
}

fn cells_at_origin(soup: &Pattern) -> Result<Cells, Error> {
    let placed = Universe::new(soup.clone()).placed_at(0, 0, &Control::new())?;
    Ok(sorted(placed.pattern().cells()?))
}

/// The SHA-256 hash of a list of soups, in hexadecimal. Census files store it, so what is hashed
/// must never change.
fn digest_of(soups: &[PackedRows]) -> String {
    let mut hasher = Sha256::new();
    for rows in soups {
        hasher.update((rows.len() as u64).to_le_bytes());
        for (start, bits) in rows {
            hasher.update(start.x.to_le_bytes());
            hasher.update(start.y.to_le_bytes());
            hasher.update(bits.to_le_bytes());
        }
    }
    hex::encode(hasher.finalize())
}
