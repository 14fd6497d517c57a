//! Caches whether a shape repeats when it is left alone, so that a common shape, such as the block,
//! is run only once.
//!
//! A search for clusters has a budget of *work*, which is counted in cell updates: one for each
//! alive cell in each generation. A search's result must not depend on what earlier searches have
//! left in the cache. So the first time that a search uses an entry, the search is charged as if it
//! had run the shape itself.

use std::rc::Rc;

use gol::{Control, Coordinate, Error};
use hashbrown::HashMap;

use crate::cells::{Cells, bounding_box, relative_to};
use crate::cluster::{Cluster, PeriodicShape};
use crate::list_rule::ListRule;
use crate::memory::BYTES_ALWAYS_ALLOWED;
use crate::orbit::{Orbit, OrbitError};

/// The cache is emptied when it is larger than this, so that a long census does not use more and
/// more memory. With a lower limit, shapes would be run again more often.
const MAX_CACHE_BYTES: u64 = 8 << 20;
/// An estimate of the memory that an entry takes apart from its cells.
const OVERHEAD_BYTES_PER_ENTRY: usize = 256;

/// The shapes that have been run under one rule.
#[derive(Debug, Default)]
pub(crate) struct ShapeCache {
    /// One table for shapes that start in an even generation, and one for those that start in an
    /// odd one. The second table is used only under a rule whose
    /// [background flashes](ListRule::is_background_flashed_on). Each key is a shape with its top
    /// left corner at the origin.
    tables: [HashMap<Cells, Entry>; 2],
    /// An estimate of the memory that the tables take.
    bytes: usize,
    /// The number of the search that is in progress.
    current_search: u64,
}

/// The result of running one shape.
#[derive(Debug)]
struct Entry {
    /// This is `None` if the shape does not repeat.
    periodic_shape: Option<Rc<PeriodicShape>>,
    /// The cell updates that running the shape took.
    work: u64,
    /// The number of the last search that was charged for that work.
    last_charged_search: u64,
}

impl ShapeCache {
    /// An estimate of the memory that the cache takes.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Begins a new search. The cache is emptied if it has outgrown either [`MAX_CACHE_BYTES`] or a
    /// quarter of the memory that may be used.
    pub(crate) fn start_search(&mut self, control: &Control) {
        self.current_search += 1;
        let usable_bytes = control.memory_left().max(BYTES_ALWAYS_ALLOWED as u64);
        let max_bytes = MAX_CACHE_BYTES.min(usable_bytes / 4);
        if self.bytes as u64 > max_bytes {
            self.tables = [HashMap::new(), HashMap::new()];
            self.bytes = 0;
        }
    }

    /// Makes one cluster of the sorted cells, if they repeat when left alone.
    ///
    /// `check_memory` is called with the size of the cache whenever the cache is about to grow.
    pub(crate) fn find_cluster(
        &mut self,
        cells: impl Iterator<Item = Coordinate> + Clone,
        generation: u64,
        rule: &ListRule,
        remaining_work: &mut u64,
        check_memory: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Cluster, OrbitError> {
        let corner = bounding_box(cells.clone()).top_left;
        let cells_at_origin: Cells = cells.map(|cell| relative_to(cell, corner)).collect();
        let parity = u64::from(rule.is_background_flashed_on(generation));

        let periodic_shape = match self.tables[parity as usize].get_mut(&cells_at_origin) {
            Some(entry) => {
                entry.charge_once(self.current_search, remaining_work)?;
                entry.periodic_shape.clone()
            }
            None => {
                self.run_and_insert(cells_at_origin, parity, rule, remaining_work, check_memory)?
            }
        };
        match periodic_shape {
            Some(shape) => Ok(Cluster {
                shape,
                position: corner,
            }),
            None => Err(OrbitError::Aperiodic),
        }
    }

    /// Runs a new shape from generation `parity`, which is 0 or 1, and caches the result. Returns
    /// `Ok(None)` if the shape does not repeat.
    fn run_and_insert(
        &mut self,
        cells: Cells,
        parity: u64,
        rule: &ListRule,
        remaining_work: &mut u64,
        check_memory: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Option<Rc<PeriodicShape>>, OrbitError> {
        let work_before = *remaining_work;
        // An *orbit* has the *phases* that a shape goes through in one period. Their memory is in
        // addition to the cache's.
        let check_with_phases = |phase_bytes| check_memory(self.bytes + phase_bytes);
        let orbit = Orbit::find(&cells, parity, rule, remaining_work, check_with_phases);
        let periodic_shape = match orbit {
            Ok(orbit) => Some(Rc::new(PeriodicShape::new(orbit))),
            Err(OrbitError::Aperiodic) => None,
            Err(unfinished) => return Err(unfinished),
        };

        self.bytes += bytes_of_entry(&cells, periodic_shape.as_deref());
        check_memory(self.bytes).map_err(OrbitError::Stopped)?;
        let entry = Entry {
            periodic_shape: periodic_shape.clone(),
            work: work_before - *remaining_work,
            last_charged_search: self.current_search,
        };
        self.tables[parity as usize].insert(cells, entry);
        Ok(periodic_shape)
    }
}

impl Entry {
    /// Subtracts the entry's work from a search's budget, unless that search has already paid.
    fn charge_once(&mut self, search: u64, remaining_work: &mut u64) -> Result<(), OrbitError> {
        if self.last_charged_search != search {
            self.last_charged_search = search;
            *remaining_work = remaining_work
                .checked_sub(self.work)
                .ok_or(OrbitError::OutOfWork)?;
        }
        Ok(())
    }
}

/// An estimate of the memory that one entry and its key take.
fn bytes_of_entry(key: &[Coordinate], periodic_shape: Option<&PeriodicShape>) -> usize {
    let mut cell_count = key.len();
    if let Some(shape) = periodic_shape {
        // The phases count twice, because `shape.envelope` was made from a copy of all their cells.
        let phase_cells: usize = shape.orbit.phases.iter().map(Vec::capacity).sum();
        cell_count += 2 * phase_cells;
    }
    OVERHEAD_BYTES_PER_ENTRY + cell_count * size_of::<Coordinate>()
}
