//! Cuts a torus open where it has no cells, so that its cells can be studied as if on the plane.
//!
//! A torus is a grid whose opposite edges are joined. An object that lies across such an edge looks
//! like two pieces. *Unrolling* cuts each joined axis at its widest gap. The cells before the cut
//! then move forwards by one whole length of the axis:
//!
//! ```text
//! on the torus   |OO.......O|
//! unrolled       |.........O|OO
//! ```
//!
//! An axis whose ends are not joined is left alone, so on the plane nothing here has any effect.

use std::cmp::Reverse;

use gol::{Axis, Coordinate, Edges, Rectangle, Topology};
use gol_objects::cells::{Cells, bounding_box, shifted, sorted};
use gol_objects::near::group_touching;
use hashbrown::HashSet;

/// [`rejoin_split_groups`] works on up to four copies of every cell, so it does nothing if there
/// are more cells than this.
const MAX_CELLS_TO_REJOIN: usize = 20_000;

/// Where one joined axis is cut open.
#[derive(Clone, Copy)]
struct AxisCut {
    /// The first occupied position after the cut.
    position: i64,
    axis_length: i64,
}

/// The cuts that unroll a particular set of cells.
pub(super) struct Unrolling {
    /// The cut for each axis, or `None` if the axis is not joined or there are no cells.
    cuts: Coordinate<Option<AxisCut>>,
}

impl Unrolling {
    /// Chooses the cuts at the widest gaps between `cells`.
    pub(super) fn new(topology: Topology, cells: impl Iterator<Item = Coordinate> + Clone) -> Self {
        let cuts = Coordinate::from_fn(|axis| cut_at_widest_gap(topology, axis, cells.clone()));
        Self { cuts }
    }

    /// Where `cell` is once the grid is unrolled.
    pub(super) fn apply(&self, cell: Coordinate) -> Coordinate {
        Coordinate::from_fn(|axis| match self.cuts[axis] {
            Some(cut) if cell[axis] < cut.position => cell[axis] + cut.axis_length,
            _ => cell[axis],
        })
    }
}

/// Where `cells` are once the grid is unrolled. The result is not sorted.
pub(super) fn unrolled(
    topology: Topology,
    cells: &[Coordinate],
) -> impl Iterator<Item = Coordinate> {
    let unrolling = Unrolling::new(topology, cells.iter().copied());
    cells.iter().map(move |&cell| unrolling.apply(cell))
}

/// The rectangle around `cells` once the grid is unrolled.
pub(super) fn unrolled_bounding_box(topology: Topology, cells: &[Coordinate]) -> Rectangle {
    bounding_box(unrolled(topology, cells))
}

/// The length of `axis`, or `None` if its ends are not joined.
fn joined_length(topology: Topology, axis: Axis) -> Option<i64> {
    let range = topology.range(axis)?;
    let is_joined = topology.edges_along(axis) == Edges::Joined;
    is_joined.then_some(range.end - range.start)
}

/// Cuts `axis` at the widest gap between the cells, or at the first such gap if there is a tie.
fn cut_at_widest_gap(
    topology: Topology,
    axis: Axis,
    cells: impl Iterator<Item = Coordinate>,
) -> Option<AxisCut> {
    let axis_length = joined_length(topology, axis)?;
    let mut occupied: Vec<i64> = cells.map(|cell| cell[axis]).collect();
    occupied.sort_unstable();
    occupied.dedup();

    // Start with the gap that crosses the edge of the grid.
    let first = *occupied.first()?;
    let last = *occupied.last()?;
    let mut widest_gap = first + axis_length - last;
    let mut position = first;
    for pair in occupied.windows(2) {
        let gap = pair[1] - pair[0];
        if gap > widest_gap {
            widest_gap = gap;
            position = pair[1];
        }
    }
    Some(AxisCut {
        position,
        axis_length,
    })
}

/// Moves some unrolled cells so that no group is split by a cut. Two cells are in the same group if
/// they share a neighbour.
///
/// If there is no empty column or no empty row, a cut may have to pass through an object. To mend
/// that, copies of the cells are laid side by side, so that each group appears whole somewhere. One
/// whole copy of each group is then chosen.
///
/// If a group goes all the way round the grid, the cells are returned as they are.
pub(super) fn rejoin_split_groups(topology: Topology, cells: Cells) -> Cells {
    let offsets = offsets_of_copies(topology);
    let has_joined_axis = offsets.len() > 1;
    if !has_joined_axis || cells.len() > MAX_CELLS_TO_REJOIN {
        return cells;
    }

    let mut copies = Vec::new();
    for offset in offsets {
        copies.extend(cells.iter().map(|&cell| shifted(cell, offset)));
    }
    let copies = sorted(copies);
    let mut groups = group_touching(&copies).group(copies.iter().copied());
    // The outer edge of the copies breaks some groups into fragments. Putting the largest groups
    // first ensures that a whole group comes before its fragments.
    groups.sort_by_key(|group| Reverse(group.len()));

    // Each cell of the torus is claimed by the first group that has a copy of it. A group with a
    // cell that is already claimed is skipped.
    let mut claimed = HashSet::new();
    let mut rejoined = Vec::new();
    'groups: for group in groups {
        for &cell in &group {
            let is_unclaimed = claimed.insert(topology.wrapped(cell));
            if !is_unclaimed {
                continue 'groups;
            }
        }
        rejoined.extend(group);
    }

    // Cells are missing if a group goes all the way round the grid. Such a group has two copies of
    // some cell, so the loop skipped it.
    if rejoined.len() == cells.len() {
        sorted(rejoined)
    } else {
        cells
    }
}

/// The offsets at which copies of the grid are laid: two along each joined axis.
fn offsets_of_copies(topology: Topology) -> Vec<Coordinate> {
    let offsets_along = |axis| match joined_length(topology, axis) {
        Some(length) => vec![0, length],
        None => vec![0],
    };
    let mut offsets = Vec::new();
    for x in offsets_along(Axis::X) {
        for y in offsets_along(Axis::Y) {
            offsets.push(Coordinate::new(x, y));
        }
    }
    offsets
}
