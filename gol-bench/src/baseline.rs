//! The baseline that backends are compared with: Life as a Rust programmer would write it in about
//! fifteen lines, with no library except a fast hash map.

use std::hash::Hash;
use std::ops::Add;

use fxhash::{FxHashMap, FxHashSet};
use gol::{BigUint, Control, Coordinate, Engine, Error, Pattern, Position, Rule, Universe};

/// The alive cells of the next generation. A cell is a pair `(x, y)`, of `i64`s or of `BigInt`s.
/// The `where` clause allows `x + dx` without moving or cloning `x`.
fn step<T: Eq + Hash>(alive: &FxHashSet<(T, T)>) -> FxHashSet<(T, T)>
where
    for<'a> &'a T: Add<i64, Output = T>,
{
    let mut neighbour_counts: FxHashMap<(T, T), u8> = FxHashMap::default();
    for (x, y) in alive {
        for dy in -1..=1 {
            for dx in -1..=1 {
                if (dx, dy) != (0, 0) {
                    *neighbour_counts.entry((x + dx, y + dy)).or_default() += 1;
                }
            }
        }
    }
    neighbour_counts
        .into_iter()
        .filter(|(cell, count)| *count == 3 || (*count == 2 && alive.contains(cell)))
        .map(|(cell, _)| cell)
        .collect()
}

/// Wraps [`step`] as an [`Engine`], with coordinates of type `T`. It runs only Conway's rule, and
/// always starts from generation 0.
#[derive(Default)]
pub(crate) struct Baseline<T> {
    alive: FxHashSet<(T, T)>,
    generation: u64,
}

impl<T: Clone + Eq + Hash + Send> Engine for Baseline<T>
where
    Coordinate<T>: Position,
    for<'a> &'a T: Add<i64, Output = T>,
{
    fn load(&mut self, universe: &Universe, _: &Control) -> Result<(), Error> {
        if *universe.rule() != Rule::default() {
            return Err(Error::UnsupportedRule(universe.rule().clone()));
        }
        universe.topology().require_unbounded()?;
        self.alive = universe
            .pattern()
            .cells::<Coordinate<T>>()?
            .map(Coordinate::into)
            .collect();
        self.generation = 0;
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let generations = u64::try_from(generations).expect("a workload's length fits in a u64");
        for _ in 0..generations {
            control.check_cancelled()?;
            self.alive = step::<T>(&self.alive);
            self.generation += 1;
        }
        Ok(())
    }

    fn generation(&self) -> BigUint {
        self.generation.into()
    }

    fn snapshot(&self, control: &Control) -> Result<Universe, Error> {
        let cells = self.alive.iter().cloned().map(Coordinate::from);
        let pattern = Pattern::from_cells(cells, control)?;
        Ok(Universe::new(pattern).with_generation(self.generation))
    }
}
