//! Cuts ash, the cells that are left when a pattern has settled, into clusters that each repeat alone.

use std::rc::Rc;

use gol::{Control, Coordinate, Error};
use hashbrown::HashMap;

use crate::cells::{Cells, bounding_box, for_each_near_pair, moved};
use crate::cluster::{Cluster, PeriodicShape, TOUCHING, for_each_touching_pair};
use crate::list_rule::ListRule;
use crate::orbit::{NoOrbit, Orbit};
use crate::union_find::UnionFind;

/// Shapes and their phases are remembered up to this many bytes, and then all are forgotten. It keeps a long
/// census's memory flat.
const MOST_REMEMBERED: usize = 8 << 20;
/// Ordinary ash is cut up within this many bytes, which are allowed under any memory limit.
const LEAST_ROOM: usize = 8 << 20;
/// What a listed cell costs, in the list and in the sets that it is sorted into.
pub(crate) const BYTES_PER_CELL: usize = 128;

/// Whether so many bytes can be taken.
pub(crate) fn require_room(bytes: usize, control: &Control) -> Result<(), Error> {
    control.check_cancelled()?;
    if bytes <= LEAST_ROOM { Ok(()) } else { control.check_memory(bytes) }
}

/// Whether a shape repeats alone, and the work that it took to find out. That is charged again at each
/// use, so that what is remembered never changes a result.
type Answer = (Option<Rc<PeriodicShape>>, u64);

/// A rule, and the shapes that have been tried under it.
#[derive(Debug)]
pub(crate) struct ClusterFinder {
    pub(crate) rule: ListRule,
    /// For even generations and for odd.
    shapes: [HashMap<Cells, Answer>; 2],
    /// In bytes.
    remembered: usize,
}

impl ClusterFinder {
    pub(crate) fn new(rule: ListRule) -> Self {
        Self { rule, shapes: Default::default(), remembered: 0 }
    }

    /// Clusters that each repeat alone, and of which no two that keep their distance ever touch. `None`
    /// if there are none such, or if finding them takes more than `work` cell updates.
    pub(crate) fn clusters(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        mut work: u64,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        if self.remembered as u64 > (MOST_REMEMBERED as u64).min(control.memory_limit().max(LEAST_ROOM as u64) / 4) {
            (self.shapes, self.remembered) = Default::default();
        }
        let allow = |bytes: usize| require_room(cells.len() * BYTES_PER_CELL + bytes, control);
        let mut joined = UnionFind::new(cells.len());
        for_each_near_pair(cells, TOUCHING, |one, other| _ = joined.join(one, other));
        let mut reach = TOUCHING;
        loop {
            let sets = joined.gather(0..cells.len());
            let mut clusters = Vec::with_capacity(sets.len());
            let mut is_restless = vec![false; cells.len()];
            for set in &sets {
                match self.look_up(set.iter().map(|&at| cells[at]), generation, &mut work, allow) {
                    Ok(cluster) => clusters.push(cluster),
                    Err(NoOrbit::Changes) => set.iter().for_each(|&at| is_restless[at] = true),
                    Err(NoOrbit::OutOfWork) => return Ok(None),
                    Err(NoOrbit::Stopped(error)) => return Err(error),
                }
            }
            let mut grew = false;
            if clusters.len() == sets.len() {
                for_each_touching_pair(&clusters, |one, other| grew |= joined.join(sets[one][0], sets[other][0]));
                if !grew {
                    allow(self.remembered + clusters.iter().map(Cluster::bytes_to_separate).max().unwrap_or(0))?;
                    return Ok(Some(clusters));
                }
            }
            // What does not repeat alone may be part of something that does. Look further and further for the rest.
            while !grew {
                reach += reach / 2;
                if reach > 256 || sets.len() <= 1 {
                    return Ok(None);
                }
                control.check_cancelled()?;
                for_each_near_pair(cells, reach, |one, other| {
                    grew |= (is_restless[one] || is_restless[other]) && joined.join(one, other)
                });
            }
            let Some(left) = work.checked_sub(cells.len() as u64) else { return Ok(None) };
            work = left;
        }
    }

    fn look_up(
        &mut self,
        cells: impl Iterator<Item = Coordinate> + Clone,
        generation: u64,
        work: &mut u64,
        allow: impl Fn(usize) -> Result<(), Error>,
    ) -> Result<Cluster, NoOrbit> {
        let corner = bounding_box(cells.clone()).top_left;
        let shape: Cells = cells.map(|cell| moved(cell, corner, -1)).collect();
        let start = u64::from(self.rule.is_odd(generation));
        if let Some((known, cost)) = self.shapes[start as usize].get(&shape) {
            *work = work.checked_sub(*cost).ok_or(NoOrbit::OutOfWork)?;
            return known.clone().map(|known| Cluster { shape: known, corner }).ok_or(NoOrbit::Changes);
        }
        let before = *work;
        let known = match Orbit::find(&shape, start, &self.rule, work, |bytes| allow(self.remembered + bytes)) {
            Ok(orbit) => Some(Rc::new(PeriodicShape::new(orbit))),
            Err(NoOrbit::Changes) => None,
            Err(other) => return Err(other),
        };
        // A periodic shape has its phases, and an envelope that was made from a copy of them.
        let phases = known.iter().flat_map(|known| &known.orbit.phases);
        let cells = shape.len() + phases.map(|phase| 2 * phase.capacity()).sum::<usize>();
        self.remembered += 256 + cells * size_of::<Coordinate>();
        allow(self.remembered).map_err(NoOrbit::Stopped)?;
        self.shapes[start as usize].insert(shape, (known.clone(), before - *work));
        known.map(|known| Cluster { shape: known, corner }).ok_or(NoOrbit::Changes)
    }
}
