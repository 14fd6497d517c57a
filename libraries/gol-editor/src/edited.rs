//! A pattern with the edits that have been made to it since it last ran.
//!
//! Changing one cell of a `Pattern` makes a whole new one. So edits are kept apart, as the cells
//! that were erased and those that were drawn, and cost what they touch. They are put together when
//! the pattern is next run or saved.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use gol::{
    BigUint, Block, Bounds, Control, Error, Pattern, Quadtree, Raster, StatePattern, Universe,
    Viewport,
};

use crate::camera::Cell;

/// Each edit copies those before it. Past this many bytes they are put into the pattern, so that
/// stays quick.
const MAX_EDITS: u64 = 1 << 20;

/// A universe, and the edits that have been made to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditedPattern {
    /// It has the rule, the grid and the generation.
    pub base: Arc<Universe>,
    base_population: BigUint,
    /// Cells of the base that are gone, or drawn over.
    erased: Pattern,
    drawn: StatePattern,
}

impl EditedPattern {
    pub(crate) fn of(base: Universe) -> Self {
        Self {
            base_population: base.pattern().population(),
            base: Arc::new(base),
            ..Self::default()
        }
    }

    pub(crate) fn population(&self) -> BigUint {
        &self.base_population - self.erased.population() + self.drawn.occupied().population()
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        [self.remainder().bounds(), self.drawn.occupied().bounds()]
            .into_iter()
            .flatten()
            .reduce(Bounds::union)
    }

    /// The memory of the edits alone.
    pub(crate) fn edit_bytes(&self) -> u64 {
        self.erased.memory_used() + self.drawn.memory_used()
    }

    pub(crate) fn at(&self, cell: &Cell) -> u8 {
        if self.erased.at(cell).is_alive() {
            self.drawn.at(cell)
        } else {
            self.base.states().at(cell).max(self.drawn.at(cell))
        }
    }

    /// The state of each pixel.
    pub fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = self.remainder().raster(viewport);
        if self.base.states().highest_state() > 1 {
            for (pixel, state) in raster
                .pixels_mut()
                .iter_mut()
                .zip(self.base.states().raster(viewport).pixels())
            {
                *pixel *= state;
            }
        }
        for (pixel, &state) in raster
            .pixels_mut()
            .iter_mut()
            .zip(self.drawn.raster(viewport).pixels())
        {
            if state != 0 {
                *pixel = state;
            }
        }
        raster
    }

    /// With no cell where `cleared` has one, and then with `cells`.
    pub(crate) fn edited(
        &self,
        cleared: &Pattern,
        cells: &StatePattern,
        control: &Control,
    ) -> Result<Self, Error> {
        self.base.with_states(cells.clone())?;
        let covered = self
            .base
            .pattern()
            .intersection(&cleared.union(cells.occupied(), control)?, control)?;
        let drawn = self
            .drawn
            .map_layers(|layer| layer.difference(cleared, control), control)?;
        let edited = Self {
            erased: self.erased.union(&covered, control)?,
            drawn: drawn.union(cells, control)?,
            ..self.clone()
        };
        Ok(if edited.edit_bytes() > MAX_EDITS {
            Self::of(edited.whole(control)?)
        } else {
            edited
        })
    }

    pub(crate) fn cropped(
        &self,
        bounds: &Bounds,
        control: &Control,
    ) -> Result<StatePattern, Error> {
        let crop = |cells: &StatePattern| {
            cells.map_layers(|layer| layer.cropped(bounds, control), control)
        };
        self.applied_to(&crop(self.base.states())?, &crop(&self.drawn)?, control)
    }

    /// The universe with the edits in it.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn whole(&self, control: &Control) -> Result<Universe, Error> {
        if self.erased.is_empty() && self.drawn.occupied().is_empty() {
            return Ok(Universe::clone(&self.base));
        }
        self.base
            .with_states(self.applied_to(self.base.states(), &self.drawn, control)?)
    }

    fn applied_to(
        &self,
        base: &StatePattern,
        drawn: &StatePattern,
        control: &Control,
    ) -> Result<StatePattern, Error> {
        let left = base.map_layers(|layer| layer.difference(&self.erased, control), control)?;
        left.union(drawn, control)
    }

    fn remainder(&self) -> Remainder<'_> {
        Remainder {
            base: self.base.pattern(),
            erased: &self.erased,
            has_cells: RefCell::default(),
        }
    }
}

/// The base less its erased cells, worked out only where it is looked at.
struct Remainder<'a> {
    base: &'a Pattern,
    /// All its cells are in the base, so its root is no larger.
    erased: &'a Pattern,
    has_cells: RefCell<HashMap<(u32, Square), bool>>,
}

/// A square of the base, and the square of the erased cells that is at its place. In a larger
/// square than it has, that is a quadrant of its root, which lies in the corner that is named.
type Square = (u32, Option<(u32, usize)>);

impl Remainder<'_> {
    fn parts(&self, level: u32, (base, erased): Square) -> [Option<Square>; 4] {
        let under = match erased {
            None => [None; 4],
            Some((square, corner)) if level >= self.erased.level() && level < self.base.level() => {
                std::array::from_fn(|at| (at == corner).then_some((square, corner)))
            }
            Some((square, _)) => {
                let quadrants = self
                    .erased
                    .quadrants(level.min(self.erased.level()), square);
                std::array::from_fn(|at| Some((quadrants[at]?, 3 - at)))
            }
        };
        let quadrants = self.base.quadrants(level, base);
        std::array::from_fn(|at| Some((quadrants[at]?, under[at])))
    }

    /// It stops at the first cell that is left, so it looks no further than what was erased.
    fn has_cells(&self, level: u32, square: Square) -> bool {
        if square.1.is_none() {
            return true;
        }
        let known = self.has_cells.borrow().get(&(level, square)).copied();
        known.unwrap_or_else(|| {
            let has_cells = match level {
                6 => self.block(square) != [0; 64],
                _ => self
                    .parts(level, square)
                    .into_iter()
                    .flatten()
                    .any(|part| self.has_cells(level - 1, part)),
            };
            self.has_cells
                .borrow_mut()
                .insert((level, square), has_cells);
            has_cells
        })
    }
}

impl Quadtree for Remainder<'_> {
    type Square = Square;

    fn level(&self) -> u32 {
        self.base.level()
    }

    fn root(&self) -> Option<Square> {
        Some((self.base.root()?, self.erased.root().map(|root| (root, 0))))
            .filter(|&root| self.has_cells(self.level(), root))
    }

    fn quadrants(&self, level: u32, square: Square) -> [Option<Square>; 4] {
        self.parts(level, square)
            .map(|part| part.filter(|&part| self.has_cells(level - 1, part)))
    }

    fn block(&self, (base, erased): Square) -> Block {
        let rows = self.base.block(base);
        let erased = erased.map_or([0; 64], |(square, _)| self.erased.block(square));
        std::array::from_fn(|y| rows[y] & !erased[y])
    }
}
