//! Finds every place at which one pattern occurs in another, without listing cells or places.
//!
//! The places are a pattern too. At first they are all those that would put one cell of the part on
//! an occupied cell. The part is cut into blocks, and each block in turn sifts the places. A
//! sifting takes one step for each distinct square that still has a place in it, so a million
//! copies of something cost little more than one.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use super::padded::Padded;
use super::translate::Window;
use super::{Id, Pattern, StatePattern};
use crate::block::{CENTRE_ROW, set_bits};
use crate::{Block, Control, Coordinate, Error, Quadtree};

/// A part has at most so many blocks, counting those of the dead cells around it.
const MAX_BLOCKS: u32 = 1 << 18;

impl StatePattern {
    /// The top left corner of each copy of `part` that has only dead cells around it.
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the part and the cells that touch it lie in more than 2^18 blocks.
    pub fn matches(&self, part: &Self, control: &Control) -> Result<Pattern, Error> {
        // With its border, the part starts at the corner of a block.
        let Some(bounds) = part.occupied().bounds() else {
            return Ok(Pattern::default());
        };
        let dx = 1 - &bounds.top_left.x;
        let dy = CENTRE_ROW + 1 - &bounds.top_left.y;
        let part = part.shifted(dx, dy, control)?;
        let outline = with_border(part.occupied(), control)?;
        if outline.block_count() > MAX_BLOCKS.into() {
            return Err(Error::SizeLimit(
                "the part covers more than 2^18 blocks of 64x64 cells, which is the limit".into(),
            ));
        }
        let first: Coordinate<BigInt> = part.occupied().cells()?.next().expect("it has bounds");
        let mut places = self
            .occupied()
            .shifted(-first.x, CENTRE_ROW - first.y, control)?;

        let empty = Pattern::default();
        let depth = self.layers().count().max(part.layers().count());
        for at in 0..depth {
            let [source, wanted] =
                [self, &part].map(|cells| cells.layers().nth(at).unwrap_or(&empty));
            let wanted = BTreeMap::from_iter(wanted.blocks::<Coordinate<BigInt>>()?);
            // Once the border is known to be dead, the later layers are empty there.
            for (corner, tested) in
                if at == 0 { &outline } else { part.occupied() }.blocks::<Coordinate<BigInt>>()?
            {
                let tests = tests_of(&tested, wanted.get(&corner).unwrap_or(&[0; 64]));
                let window =
                    Window::new(source, &-corner.x, &(CENTRE_ROW - corner.y), places.level());
                let sieve = Sieve {
                    places: Padded::new(&places, window.level()),
                    window,
                    tests,
                };
                places = Pattern::from_quadtree(&sieve, control)?;
                if places.is_empty() {
                    return Ok(places);
                }
            }
        }
        places.shifted(1, 1, control)
    }
}

/// The cells, and all that touch them.
fn with_border(cells: &Pattern, control: &Control) -> Result<Pattern, Error> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .try_fold(cells.clone(), |all, (dx, dy)| {
            all.union(&all.shifted(dx, dy, control)?, control)
        })
}

/// A cell's column and row from a place, and whether it must be in the layer or out of it.
type Test = (u32, usize, bool);

fn tests_of(tested: &Block, wanted: &Block) -> Vec<Test> {
    let cells =
        (0..64).flat_map(|y| set_bits(tested[y]).map(move |x| (x, y, (wanted[y] >> x) & 1 == 1)));
    let mut tests = Vec::from_iter(cells);
    // Most cells are dead, so the alive ones rule out more.
    tests.sort_by_key(|&(.., is_wanted)| !is_wanted);
    tests
}

/// The places that pass the tests of one block of the part.
struct Sieve {
    places: Padded,
    /// A layer, moved by whole blocks so that the tests reach at most 63 cells to the right and
    /// down.
    window: Window,
    tests: Vec<Test>,
}

impl Quadtree for Sieve {
    type Square = (Id, [Id; 4]);

    fn level(&self) -> u32 {
        self.window.level()
    }

    fn root(&self) -> Option<Self::Square> {
        Some((self.places.root(), self.window.root()?))
    }

    fn quadrants(&self, level: u32, (places, under): Self::Square) -> [Option<Self::Square>; 4] {
        let places = self.places.parts(level, places);
        let under = self.window.quadrants(level, under);
        std::array::from_fn(|at| {
            (places[at] != 0).then(|| (places[at], under[at].unwrap_or_default()))
        })
    }

    fn block(&self, (places, under): Self::Square) -> Block {
        let places = self.places.rows(places);
        let row = self.window.rows_under(under);
        std::array::from_fn(|y| {
            let passing = |left: u64, &(dx, dy, is_wanted): &Test| {
                let cells = (row(y + dy) >> dx) as u64;
                Some(left & if is_wanted { cells } else { !cells }).filter(|&left| left != 0)
            };
            if places[y] == 0 {
                0
            } else {
                self.tests.iter().try_fold(places[y], passing).unwrap_or(0)
            }
        })
    }
}
