//! The soups of a census: numbered random ones, Catagolue's, or the caller's own.
//!
//! A soup's *place* is its number in the series. Its *id* is what is kept of it: its random seed if
//! it has one, and otherwise its place.

use std::sync::Arc;

use gol::{
    Control, Coordinate, Error, FileError, Format, Pattern, Reader, Rule, Soup, Universe, Writer,
};
use gol_identify::Symmetry;
use gol_objects::cells::{Rows, pattern_of_rows, rows_of_cells, sorted};
use sha2::{Digest, Sha256};

use crate::error::{CensusError, require_same};

/// The width and height of a soup with a random seed.
const SIDE: u32 = 16;
/// A given soup may have so many cells, and be so many across.
const MAX_CELLS: u32 = 20_000;
const MAX_ACROSS: u32 = 1 << 20;

/// How to make a soup of a [`Census`](crate::Census) again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipe {
    /// A 16x16 [`Soup`] with this random seed.
    Seed(u64),
    /// One of Catagolue's soups: see [`Symmetry::hashsoup`].
    #[non_exhaustive]
    Hashsoup {
        /// The census's root, followed by the soup's number.
        seed: String,
        /// The kind of soup.
        symmetry: Symmetry,
        /// Whether it is the mirror image, from [`Symmetry::hashsoup_under`].
        is_mirrored: bool,
    },
    /// The cells of a soup that was given, as one line of RLE with no header.
    Rle(String),
}

impl Recipe {
    /// The soup's cells.
    ///
    /// # Errors
    /// If the RLE, which may have come from a file, cannot be read.
    pub(crate) fn to_pattern(&self, control: &Control) -> Result<Pattern, FileError> {
        Ok(match self {
            Self::Seed(seed) => Soup::new(SIDE, SIDE).with_seed(*seed).to_pattern(control)?,
            Self::Hashsoup {
                seed,
                symmetry,
                is_mirrored,
            } => symmetry.soup(seed, *is_mirrored),
            Self::Rle(text) => Reader::new()
                .with_control(control)
                .read_bytes(text)?
                .file
                .universe
                .pattern()
                .clone(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Seeded(u64),
    Hashed {
        root: String,
        symmetry: Symmetry,
        /// True under a rule that a mirror changes, unless the census was begun in a file of
        /// version 1 or 2.
        is_mirrored: bool,
    },
    /// The digest tells one list of soups from another. A census that was read from its file has
    /// only that.
    Given {
        digest: String,
        soups: Arc<[Rows]>,
    },
}

impl Series {
    pub(crate) fn given(soups: Vec<Rows>) -> Self {
        Self::Given {
            digest: digest_of(&soups),
            soups: soups.into(),
        }
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        matches!(
            self,
            Self::Hashed {
                is_mirrored: true,
                ..
            }
        )
    }

    /// Catagolue's soups, drawn one way round or the other. Any others are as they were.
    pub(crate) fn with_mirror(mut self, is_wanted: bool) -> Self {
        if let Self::Hashed { is_mirrored, .. } = &mut self {
            *is_mirrored = is_wanted;
        }
        self
    }

    /// Whether Catagolue's census of this rule has the mirror images of these soups.
    pub(crate) fn needs_mirror(&self, rule: &Rule) -> bool {
        matches!(self, Self::Hashed { root, symmetry, .. } if symmetry.needs_mirror(root, rule))
    }

    pub(crate) fn id_at(&self, place: u64) -> u64 {
        match self {
            Self::Seeded(seed) => Soup::seed_in_series(*seed, place),
            _ => place,
        }
    }

    /// Replaces `rows` with a soup's.
    pub(crate) fn draw(&self, id: u64, rows: &mut Rows, control: &Control) -> Result<(), Error> {
        rows.clear();
        match self {
            Self::Seeded(_) => {
                for (corner, block) in Soup::new(SIDE, SIDE)
                    .with_seed(id)
                    .to_pattern(control)?
                    .blocks::<Coordinate>()?
                {
                    let starts = (corner.y..).map(|y| Coordinate::new(corner.x, y));
                    rows.extend(starts.zip(block).filter(|&(_, cells)| cells != 0));
                }
            }
            Self::Hashed {
                root,
                symmetry,
                is_mirrored,
            } => symmetry.draw(&format!("{root}{id}"), *is_mirrored, rows),
            Self::Given { soups, .. } => {
                let absent = || {
                    Error::Backend("a census file does not hold the soups that were given".into())
                };
                rows.extend(soups.get(id as usize).ok_or_else(absent)?);
            }
        }
        Ok(())
    }

    /// A given soup, as in [`Recipe::Rle`].
    pub(crate) fn rle(&self, id: u64) -> Option<String> {
        let Self::Given { soups, .. } = self else {
            return None;
        };
        let control = Control::new().with_memory_limit(u64::MAX);
        let mut text = Vec::new();
        let soup = Universe::new(pattern_of_rows(soups.get(id as usize)?, &control).ok()?);
        Writer::new(Format::Rle)
            .with_control(&control)
            .write(&soup.into(), &mut text)
            .ok()?;
        Some(
            String::from_utf8_lossy(&text)
                .lines()
                .filter(|line| !line.starts_with(['#', 'x']))
                .collect(),
        )
    }

    /// The two must have the same soups. Of given ones, only the first `count` of these are
    /// compared.
    pub(crate) fn require_same(&self, other: &Self, count: u64) -> Result<(), CensusError> {
        match (self, other) {
            (Self::Seeded(ours), Self::Seeded(theirs)) => require_same("seed", ours, theirs),
            (
                Self::Hashed { root, symmetry, .. },
                Self::Hashed {
                    root: their_root,
                    symmetry: theirs,
                    ..
                },
            ) => {
                require_same("root", format!("{root:?}"), format!("{their_root:?}"))?;
                require_same("symmetry", symmetry, theirs)?;
                let side = |series: &Self| {
                    if series.is_mirrored() {
                        "Catagolue's"
                    } else {
                        "that of gol 0.5"
                    }
                };
                require_same("layout of each soup", side(self), side(other))
            }
            (Self::Given { digest, soups }, Self::Given { digest: theirs, .. }) => {
                let ours = soups
                    .get(..count as usize)
                    .map_or_else(|| digest.clone(), digest_of);
                require_same("SHA-256 of the soups", &ours, theirs)
            }
            _ => require_same("source of soups", self.source(), other.source()),
        }
    }

    fn source(&self) -> &'static str {
        match self {
            Self::Seeded(_) => "a seed",
            Self::Hashed { .. } => "a root",
            Self::Given { .. } => "a list",
        }
    }
}

/// A soup's cells, moved to the origin, or the reason why it is too large.
pub(crate) fn rows_of(soup: &Pattern) -> Result<Rows, String> {
    if soup.population() > MAX_CELLS.into() {
        return Err(format!(
            "it has {} cells, and the limit is {MAX_CELLS}",
            soup.population()
        ));
    }
    if soup
        .bounds()
        .is_some_and(|bounds| bounds.width().max(bounds.height()) > MAX_ACROSS.into())
    {
        return Err(format!(
            "it is more than {MAX_ACROSS} cells across, which is the limit"
        ));
    }
    let at_the_origin = Universe::new(soup.clone()).placed_at(0, 0, &Control::new());
    let cells = at_the_origin.and_then(|soup| Ok(sorted(soup.pattern().cells()?)));
    let mut rows = rows_of_cells(&cells.map_err(|error| error.to_string())?);
    rows.shrink_to_fit();
    Ok(rows)
}

fn digest_of(soups: &[Rows]) -> String {
    let mut hasher = Sha256::new();
    for rows in soups {
        let words = rows
            .iter()
            .flat_map(|&(start, cells)| [start.x as u64, start.y as u64, cells]);
        std::iter::once(rows.len() as u64)
            .chain(words)
            .for_each(|word| hasher.update(word.to_le_bytes()));
    }
    hex::encode(hasher.finalize())
}
