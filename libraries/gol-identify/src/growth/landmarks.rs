//! Finds the parts of a growing pattern that keep their shape, and how far each one moves.
//!
//! The *surroundings* of an alive cell are the 7x7 cells around it. Take the pattern at two times,
//! a whole number of periods apart, and count the cells that have each kind of surroundings:
//!
//! ```text
//! earlier   GUN  g  g  g
//! later     GUN  g  g  g  g
//! ```
//!
//! The surroundings that occur in the gliders `g` have become more common. Those in the gun are as
//! common as before, so each cell of the earlier gun can be matched with a cell of the later gun. A
//! cell that can be matched in this way is a *landmark*. Landmarks belong to whatever causes the
//! growth, to the far end of its output, or to debris. The landmarks that have all moved by the
//! same shift form a [`RigidGroup`].

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gol::{Coordinate, Error, Rectangle, Universe};
use gol_objects::cells::{Cells, for_each_near_pair, relative_to, shifted, sorted};
use hashbrown::HashMap;

use crate::geometry::is_inside;

/// The surroundings of a cell reach this many cells in each direction.
const RADIUS: i64 = 3;
const SIDE: i64 = 2 * RADIUS + 1;
/// Surroundings have one bit for each cell, row by row. This bit is the cell in the middle.
const CENTRE_BIT: i64 = RADIUS * SIDE + RADIUS;
/// A pattern with many states is stored as several layers of two-state patterns. So that cells of
/// different layers never match, the layer's number is stored from this bit upwards, clear of the
/// 49 bits of the surroundings.
const LAYER_NUMBER_SHIFT: u32 = 56;
/// A group needs this many landmarks, since fewer can move together by chance.
const MIN_LANDMARKS_PER_GROUP: usize = 3;

/// Landmarks that have all moved by the same shift.
pub(super) struct RigidGroup {
    pub(super) shift: Coordinate,
    /// The sorted positions of the landmarks at the earlier time.
    pub(super) landmarks: Cells,
}

/// An alive cell with its surroundings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    surroundings: u64,
    cell: Coordinate,
}

/// The alive cells of a pattern, in a form that can be searched by their surroundings.
pub(super) struct SurroundingsIndex {
    /// The entries are sorted by their surroundings, and then by their positions.
    entries: Vec<Entry>,
}

impl SurroundingsIndex {
    /// Indexes all the cells of `universe`.
    pub(super) fn new(universe: &Universe) -> Result<Self, Error> {
        let whole_plane = Rectangle::default().grown(i64::MAX);
        Self::within(universe, whole_plane)
    }

    /// Indexes the cells of `universe` that are inside `area`. Their surroundings may reach outside
    /// it.
    pub(super) fn within(universe: &Universe, area: Rectangle) -> Result<Self, Error> {
        let area_with_margin = area.grown(RADIUS);
        let mut entries = Vec::new();
        for (layer_number, layer) in universe.states().layers().enumerate() {
            let is_near_area = |&cell: &Coordinate| is_inside(cell, area_with_margin);
            let cells = sorted(layer.cells()?.filter(is_near_area));
            let all_surroundings = surroundings_of(&cells, layer_number);
            for (cell, surroundings) in cells.into_iter().zip(all_surroundings) {
                if is_inside(cell, area) {
                    entries.push(Entry { surroundings, cell });
                }
            }
        }
        entries.sort_unstable();
        Ok(Self { entries })
    }

    /// Keeps only the cells that `later` also has, moved by `shift` and with the same surroundings.
    pub(super) fn retain_found_in(&mut self, later: &Self, shift: Coordinate) {
        self.entries
            .retain(|&entry| later.contains_shifted(entry, shift));
    }

    /// Whether `later` has every one of these cells, moved by `shift` and with the same
    /// surroundings.
    pub(super) fn is_all_found_in(&self, later: &Self, shift: Coordinate) -> bool {
        self.entries
            .iter()
            .all(|&entry| later.contains_shifted(entry, shift))
    }

    fn contains_shifted(&self, entry: Entry, shift: Coordinate) -> bool {
        let wanted = Entry {
            surroundings: entry.surroundings,
            cell: shifted(entry.cell, shift),
        };
        self.entries.binary_search(&wanted).is_ok()
    }

    /// Matches the landmarks with those of `later`, and returns their groups, largest first.
    ///
    /// Returns `None` if some surroundings have become rarer, which shows that the time between the
    /// two patterns is not a whole number of periods.
    pub(super) fn rigid_groups(&self, later: &Self) -> Option<Vec<RigidGroup>> {
        let later_by_surroundings: HashMap<u64, &[Entry]> = later.by_surroundings().collect();
        let mut landmarks_by_shift: BTreeMap<Coordinate, Cells> = BTreeMap::new();
        for (surroundings, earlier_entries) in self.by_surroundings() {
            // If these surroundings no longer occur at all, they too have become rarer.
            let later_entries = *later_by_surroundings.get(&surroundings)?;
            if later_entries.len() < earlier_entries.len() {
                return None;
            }
            if later_entries.len() == earlier_entries.len() {
                // Cells with equal surroundings are matched in order of position.
                for (from, to) in earlier_entries.iter().zip(later_entries) {
                    let shift = relative_to(to.cell, from.cell);
                    landmarks_by_shift.entry(shift).or_default().push(from.cell);
                }
            }
        }

        let mut groups = Vec::new();
        for (shift, landmarks) in landmarks_by_shift {
            let landmarks = sorted(landmarks);
            if landmarks.len() >= MIN_LANDMARKS_PER_GROUP {
                groups.push(RigidGroup { shift, landmarks });
            }
        }
        groups.sort_by_key(|group| Reverse(group.landmarks.len()));
        Some(groups)
    }

    /// Each distinct value of the surroundings, with all the entries that have it.
    fn by_surroundings(&self) -> impl Iterator<Item = (u64, &[Entry])> {
        self.entries
            .chunk_by(|a, b| a.surroundings == b.surroundings)
            .map(|entries| (entries[0].surroundings, entries))
    }
}

/// The surroundings of each of the sorted `cells` of one layer.
fn surroundings_of(cells: &Cells, layer_number: usize) -> Vec<u64> {
    let layer_tag = (layer_number as u64) << LAYER_NUMBER_SHIFT;
    let mut surroundings = vec![layer_tag; cells.len()];
    for_each_near_pair(cells, RADIUS, |first, second| {
        // Each cell of the pair sees the other in the opposite direction.
        let offset = relative_to(cells[second], cells[first]);
        let bit_offset = offset.y * SIDE + offset.x;
        surroundings[first] |= 1 << (CENTRE_BIT + bit_offset);
        surroundings[second] |= 1 << (CENTRE_BIT - bit_offset);
    });
    surroundings
}
