//! A quadtree as an immutable `Grid`.

use gol_core::{
    Backend, BigInt, BigUint, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern,
    Topology,
};
use gol_kernel::{InstructionSet, Kernel};

use crate::base::Base;
use crate::leap::{Leap, Spans};
use crate::store::Store;

/// A [`Grid`]'s methods cannot fail, so, like a `Vec`, they have no limits but the system's.
const TOO_LARGE: &str = "the next generation is too large for this machine";

fn unlimited() -> Control {
    Control::new().with_memory_limit(u64::MAX)
}

/// A quadtree as a value. [`tick`](gol_core::tick) works once on each distinct square, so it can
/// step far more cells than memory could list.
///
/// Each generation owns its tree, so there is no lock to take, and dropping one frees it. Nothing
/// is remembered from call to call, but [`after`](Backend::after) is one leap, however far. For a
/// memory limit, or to stop on the way, use [`HashLifeEngine`](crate::HashLifeEngine).
///
/// ```
/// use gol_core::{Backend, tick};
/// use gol_grid_hashlife::HashLifeGrid;
///
/// let far_apart = HashLifeGrid::builder().picture("OOO").picture_at(1u128 << 100, 0, "OOO").build()?;
/// assert_eq!(tick(&tick(&far_apart)), far_apart);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct HashLifeGrid {
    cells: Pattern,
}

impl Grid for HashLifeGrid {
    type Coordinate = Coordinate<BigInt>;

    fn at(&self, coordinate: &Self::Coordinate) -> CellState {
        self.cells.at(coordinate)
    }

    fn number_of_alive_neighbours(&self, coordinate: &Self::Coordinate) -> u8 {
        coordinate
            .neighbours()
            .filter(|neighbour| self.at(neighbour).is_alive())
            .count() as u8
    }

    fn map_participating_cells(
        &self,
        next: impl Fn(&Self::Coordinate) -> CellState + Sync,
    ) -> Self {
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        let alive = participating
            .alive_cells()
            .filter(|cell| next(cell).is_alive());
        Self {
            cells: Pattern::from_cells(alive, &unlimited()).expect(TOO_LARGE),
        }
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        self.leap(LifeLike::from_fn(rules), 1)
    }
}

impl HashLifeGrid {
    fn leap(&self, rule: LifeLike, generations: u64) -> Self {
        let base = &Base::TwoStates(Kernel::life_like(rule, InstructionSet::best()));
        let store = &mut Store::new();
        let control = &unlimited();
        store.load(&self.cells, control).expect(TOO_LARGE);
        let leap = Leap {
            store,
            base,
            control,
            start: &BigUint::ZERO,
            generations: &generations.into(),
            topology: Topology::UNBOUNDED,
        };
        leap.take(&mut Spans::new()).expect(TOO_LARGE);
        let cells = Pattern::from_quadtree(&store.view(), control).expect(TOO_LARGE);
        Self { cells }
    }
}

impl Backend for HashLifeGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error> {
        let control = Control::new();
        Self::from_pattern(
            &Pattern::from_cells(cells, &control)?,
            Topology::UNBOUNDED,
            &control,
        )
    }

    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate> {
        self.cells.cells().expect("big integers can name any cell")
    }

    fn from_pattern(pattern: &Pattern, topology: Topology, _: &Control) -> Result<Self, Error> {
        topology.require_unbounded()?;
        // A tick pads the root by two levels, and cannot fail.
        if gol_core::Quadtree::level(pattern) + 3 > Pattern::MAX_LEVEL {
            return Err(crate::leap::too_deep());
        }
        Ok(Self {
            cells: pattern.clone(),
        })
    }

    fn to_pattern(&self, _: &Control) -> Result<Pattern, Error> {
        Ok(self.cells.clone())
    }

    fn population(&self) -> u64 {
        self.cells.population().try_into().unwrap_or(u64::MAX)
    }

    fn after(&self, generations: u64) -> Self {
        if generations == 0 {
            self.clone()
        } else {
            self.leap(LifeLike::conway(), generations)
        }
    }
}

gol_core::impl_std_traits!(HashLifeGrid);
