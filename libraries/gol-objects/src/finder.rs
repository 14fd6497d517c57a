//! Cuts ash, the cells that are left when a pattern has settled, into clusters that each repeat
//! alone.

use std::rc::Rc;

use gol::{Control, Coordinate, Error};
use hashbrown::HashMap;

use crate::cells::{Cells, TOUCHING, bounding_box, moved};
use crate::cluster::{Cluster, PeriodicShape};
use crate::list_rule::ListRule;
use crate::meetings::{all_meetings, for_each_touching_pair};
use crate::memory::{BYTES_PER_CELL, MIN_ROOM, require_room};
use crate::near::{join_near, touching};
use crate::orbit::{NoOrbit, Orbit};

/// Shapes and their phases are remembered up to this many bytes, and then all are forgotten. It
/// keeps a long census's memory flat.
const MAX_REMEMBERED: usize = 8 << 20;

/// What was found out about a shape.
#[derive(Debug)]
struct Answer {
    /// If it repeats alone.
    periodic: Option<Rc<PeriodicShape>>,
    /// The work that it took. That is charged once in each search that uses it, so that what is
    /// remembered from other searches never changes a result.
    cost: u64,
    /// The last search that was charged.
    charged_in: u64,
}

/// A rule, and the shapes that have been tried under it.
#[derive(Debug)]
pub struct ClusterFinder {
    /// What the shapes are run under.
    pub rule: ListRule,
    /// For even generations and for odd.
    shapes: [HashMap<Cells, Answer>; 2],
    /// In bytes.
    remembered: usize,
    searches: u64,
}

impl ClusterFinder {
    /// A finder that has tried no shape.
    pub fn new(rule: ListRule) -> Self {
        Self {
            rule,
            shapes: Default::default(),
            remembered: 0,
            searches: 0,
        }
    }

    fn start_search(&mut self, control: &Control) {
        self.searches += 1;
        if self.remembered as u64
            > (MAX_REMEMBERED as u64).min(control.memory_limit().max(MIN_ROOM as u64) / 4)
        {
            (self.shapes, self.remembered) = Default::default();
        }
    }

    /// The cells as one cluster, if they are seen to repeat alone within `work` cell updates.
    pub fn cluster(
        &mut self,
        cells: impl Iterator<Item = Coordinate> + Clone,
        generation: u64,
        mut work: u64,
        control: &Control,
    ) -> Result<Option<Cluster>, Error> {
        self.start_search(control);
        match self.look_up(cells, generation, &mut work, |bytes| {
            require_room(bytes, control)
        }) {
            Err(NoOrbit::Stopped(error)) => Err(error),
            found => Ok(found.ok()),
        }
    }

    /// Clusters that each repeat alone, and of which no two that keep their distance ever touch.
    /// `None` if there are none such, or if finding them takes more than `work` cell updates.
    pub fn clusters(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        work: u64,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        self.search(cells, generation, work, false, control)
    }

    /// The same, of which no two meet at all. Those that would may be parts of something larger, as
    /// the gliders in a loop are.
    pub fn clusters_that_never_meet(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        work: u64,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        self.search(cells, generation, work, true, control)
    }

    fn search(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        mut work: u64,
        forbids_meetings: bool,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        self.start_search(control);
        let allow = |bytes: usize| require_room(cells.len() * BYTES_PER_CELL + bytes, control);
        let mut joined = touching(cells);
        let mut reach = TOUCHING;
        loop {
            let sets = joined.gather(0..cells.len());
            let mut clusters = Vec::with_capacity(sets.len());
            let mut is_aperiodic = vec![false; cells.len()];
            for set in &sets {
                match self.look_up(
                    set.iter().map(|&at| cells[at]),
                    generation,
                    &mut work,
                    allow,
                ) {
                    Ok(cluster) => clusters.push(cluster),
                    Err(NoOrbit::Changes) => set.iter().for_each(|&at| is_aperiodic[at] = true),
                    Err(NoOrbit::OutOfWork) => return Ok(None),
                    Err(NoOrbit::Stopped(error)) => return Err(error),
                }
            }
            let mut grew = false;
            if clusters.len() == sets.len() {
                for_each_touching_pair(&clusters, |one, other| {
                    grew |= joined.join(sets[one][0], sets[other][0]);
                });
                if forbids_meetings && !grew {
                    all_meetings(&clusters, |one, other| {
                        [one, other]
                            .iter()
                            .flat_map(|&set| &sets[set])
                            .for_each(|&at| is_aperiodic[at] = true);
                        work = work.saturating_sub(1);
                        work > 0
                    });
                }
                if !grew && !is_aperiodic.contains(&true) {
                    allow(
                        self.remembered
                            + clusters
                                .iter()
                                .map(|one| one.shape.bytes_to_separate())
                                .max()
                                .unwrap_or(0),
                    )?;
                    return Ok(Some(clusters));
                }
            }
            // What does not repeat alone may be part of something that does. Look further and
            // further for the rest.
            while !grew {
                reach += reach / 2;
                if reach > 256 || sets.len() <= 1 {
                    return Ok(None);
                }
                control.check_cancelled()?;
                grew = join_near(&mut joined, cells, &is_aperiodic, reach);
            }
            let Some(left) = work.checked_sub(cells.len() as u64) else {
                return Ok(None);
            };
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
        if let Some(Answer {
            periodic,
            cost,
            charged_in,
        }) = self.shapes[start as usize].get_mut(&shape)
        {
            if std::mem::replace(charged_in, self.searches) != self.searches {
                *work = work.checked_sub(*cost).ok_or(NoOrbit::OutOfWork)?;
            }
            return periodic
                .clone()
                .map(|known| Cluster {
                    shape: known,
                    corner,
                })
                .ok_or(NoOrbit::Changes);
        }
        let before = *work;
        let known = match Orbit::find(&shape, start, &self.rule, work, |bytes| {
            allow(self.remembered + bytes)
        }) {
            Ok(orbit) => Some(Rc::new(PeriodicShape::new(orbit))),
            Err(NoOrbit::Changes) => None,
            Err(other) => return Err(other),
        };
        // A periodic shape has its phases, and an envelope that was made from a copy of them.
        let phases = known.iter().flat_map(|known| &known.orbit.phases);
        let cells = shape.len() + phases.map(|phase| 2 * phase.capacity()).sum::<usize>();
        self.remembered += 256 + cells * size_of::<Coordinate>();
        allow(self.remembered).map_err(NoOrbit::Stopped)?;
        let answer = Answer {
            periodic: known.clone(),
            cost: before - *work,
            charged_in: self.searches,
        };
        self.shapes[start as usize].insert(shape, answer);
        known
            .map(|known| Cluster {
                shape: known,
                corner,
            })
            .ok_or(NoOrbit::Changes)
    }
}
