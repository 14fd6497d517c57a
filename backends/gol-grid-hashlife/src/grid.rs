//! HashLife as an immutable [`Grid`].

use gol_core::{
    Backend, BigInt, BigUint, CellState, Control, Coordinate, Error, Grid, LifeLike, Pattern,
    Quadtree, Topology,
};
use gol_kernel::InstructionSet;

use crate::base_case::BaseCase;
use crate::leap::{Leap, PartialStepIds, too_wide_error};
use crate::store::Store;

/// The panic message for a result that does not fit in memory. The methods of a [`Grid`] cannot
/// return an error. So they set no memory limit, and panic if memory runs out.
const TOO_LARGE: &str = "the next generation is too large for this machine";

/// A pattern is accepted only if its quadtree is at least this many levels below
/// [`Pattern::MAX_LEVEL`]. A tick pads the tree by two levels, and cannot return an error if there
/// is no room for them. The third level lets the pattern grow.
const MIN_SPARE_LEVELS: u32 = 3;

fn control_without_memory_limit() -> Control {
    Control::new().with_memory_limit(u64::MAX)
}

/// One generation, stored as a quadtree in which equal squares are shared.
///
/// [`tick`](gol_core::tick) works once on each distinct square, so it can advance far more cells
/// than would fit in memory as a list.
///
/// Each generation owns its tree, so dropping a generation frees the tree. No results are cached
/// from one call to the next, but [`after`](Backend::after) advances by any number of generations
/// in one call. To set a memory limit, or to cancel a long run, use
/// [`HashLifeEngine`](crate::HashLifeEngine).
///
/// ```
/// use gol_core::{Backend, tick};
/// use gol_grid_hashlife::HashLifeGrid;
///
/// // Two blinkers, 2^100 cells apart, repeat after two generations.
/// let blinkers = HashLifeGrid::builder()
///     .picture("OOO")
///     .picture_at(1u128 << 100, 0, "OOO")
///     .build()?;
/// assert_eq!(tick(&tick(&blinkers)), blinkers);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct HashLifeGrid {
    cells: Pattern,
}

impl HashLifeGrid {
    /// The grid after `generations` under `rule`, computed by HashLife with empty caches.
    fn advanced_under(&self, rule: LifeLike, generations: u64) -> Result<Self, Error> {
        let base_case = BaseCase::life_like(rule, InstructionSet::best());
        let control = control_without_memory_limit();
        let mut store = Store::new();
        store.load_two_state(&self.cells, &control)?;
        let leap = Leap {
            store: &mut store,
            step_ids: &mut PartialStepIds::default(),
            base_case: &base_case,
            control: &control,
            start_generation: &BigUint::ZERO,
            generations: &generations.into(),
            topology: Topology::UNBOUNDED,
            work_limit: u64::MAX,
        };
        leap.run()?;
        let cells = Pattern::from_quadtree(&store.two_state_view(), &control)?;
        Ok(Self { cells })
    }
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
        next_state: impl Fn(&Self::Coordinate) -> CellState + Sync,
    ) -> Self {
        // The participating cells are the alive cells and their neighbours. `apply_simultaneously`
        // leaves every other cell dead, whatever the rule. So a rule that always answers "alive"
        // gives exactly the participating cells.
        let participating = self.apply_simultaneously(|_, _| CellState::Alive);
        let alive = participating
            .alive_cells()
            .filter(|cell| next_state(cell).is_alive());
        let cells = Pattern::from_cells(alive, &control_without_memory_limit()).expect(TOO_LARGE);
        Self { cells }
    }

    fn apply_simultaneously(&self, rules: impl Fn(CellState, u8) -> CellState + Sync) -> Self {
        self.advanced_under(LifeLike::from_fn(rules), 1)
            .expect(TOO_LARGE)
    }
}

impl Backend for HashLifeGrid {
    fn from_alive_cells(cells: impl IntoIterator<Item = Self::Coordinate>) -> Result<Self, Error> {
        let control = Control::new();
        let pattern = Pattern::from_cells(cells, &control)?;
        Self::from_pattern(&pattern, Topology::UNBOUNDED, &control)
    }

    fn alive_cells(&self) -> impl Iterator<Item = Self::Coordinate> {
        self.cells.cells().expect("big integers can name any cell")
    }

    fn from_pattern(pattern: &Pattern, topology: Topology, _: &Control) -> Result<Self, Error> {
        topology.require_unbounded()?;
        if pattern.level() + MIN_SPARE_LEVELS > Pattern::MAX_LEVEL {
            return Err(too_wide_error());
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
            // This saves copying the cells into a store and out again.
            return self.clone();
        }
        self.advanced_under(LifeLike::conway(), generations)
            .expect(TOO_LARGE)
    }
}

gol_core::impl_std_traits!(HashLifeGrid);
