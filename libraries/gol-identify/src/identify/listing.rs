//! The current generation of a run as a list of cells, and whether the edges of the grid matter to
//! them.

use gol::{Axis, Coordinate, Edges, Error};
use gol_objects::cells::{Cells, sorted};
use gol_objects::cluster::Cluster;
use gol_objects::memory::{BYTES_PER_CELL, require_room};

use super::seams::Seams;
use crate::measures::Phase;
use crate::run::Run;

/// More cells than this, or cells further apart, are not listed.
const MAX_CELLS: u32 = 1 << 20;
const MAX_COORDINATE_BITS: u64 = 48;

impl Run {
    /// The cells and their states, unless they are too many or too far out.
    pub(super) fn phase(&self) -> Result<Option<Phase>, Error> {
        let universe = self.snapshot()?;
        let pattern = universe.pattern();
        let is_near = u64::from(gol::Quadtree::level(pattern)) <= MAX_COORDINATE_BITS;
        let Some(count) = u32::try_from(pattern.population())
            .ok()
            .filter(|&count| is_near && count <= MAX_CELLS)
        else {
            return Ok(None);
        };
        require_room(
            count as usize * BYTES_PER_CELL + pattern.memory_used() as usize,
            &self.room(),
        )?;
        let mut phase: Phase = sorted(pattern.cells()?)
            .into_iter()
            .map(|cell| (cell, 1))
            .collect();
        for (bit, layer) in universe.states().layers().skip(1).enumerate() {
            for cell in layer.cells::<Coordinate>()? {
                let at = phase.partition_point(|&(other, _)| other < cell);
                phase[at].1 += 1 << bit;
            }
        }
        Ok(Some(phase))
    }

    /// The same without their states.
    pub(super) fn cells(&self) -> Result<Option<Cells>, Error> {
        Ok(self
            .phase()?
            .map(|phase| phase.into_iter().map(|(cell, _)| cell).collect()))
    }

    pub(super) fn seams(&self) -> Seams {
        Seams(self.seed().topology())
    }

    /// The cells, with each pair of joined edges cut open again at the widest gap between them.
    pub(super) fn cells_off_the_edges(&self) -> Result<Option<Cells>, Error> {
        let unrolled = |cells: Cells| {
            sorted(
                cells
                    .iter()
                    .copied()
                    .map(self.seams().unrolling(cells.iter().copied())),
            )
        };
        Ok(self
            .cells()?
            .map(|cells| self.seams().mended(unrolled(cells))))
    }

    /// Whether these clusters, found as if on the plane, keep clear of every edge that would change
    /// them.
    pub(super) fn is_like_the_plane_for(&self, clusters: &[Cluster]) -> bool {
        let topology = self.seed().topology();
        let is_clear = |cluster: &Cluster, axis: Axis| {
            let Some(range) = topology.range(axis) else {
                return true;
            };
            let first = cluster.extent().top_left[axis];
            let last = cluster.extent().bottom_right[axis];
            match topology.ends(axis) {
                Edges::Joined => last - first + 2 < range.end - range.start,
                Edges::Dead => !cluster.moves() && range.start <= first && last < range.end,
                _ => !cluster.moves() && range.start < first && last + 1 < range.end,
            }
        };
        clusters
            .iter()
            .all(|cluster| is_clear(cluster, Axis::X) && is_clear(cluster, Axis::Y))
    }
}
