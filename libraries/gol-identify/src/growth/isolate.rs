//! Cuts a possible source out of a growing pattern, so that it can be run alone. A *source* is a
//! part of a pattern that repeats and keeps making objects, such as a glider gun.
//!
//! A possible source is known by its [`RigidGroup`]: some cells, called *landmarks*, that have all
//! moved by the same shift between two snapshots of the pattern.

use gol::{Control, Coordinate, Error, Pattern, Rectangle, Universe};
use gol_objects::cells::{Cells, bounding_box, for_each_near_pair, shifted, sorted};
use gol_objects::near::group_touching;
use gol_objects::union_find::UnionFind;

use super::landmarks::RigidGroup;
use super::snapshot_pair::SnapshotPair;
use crate::geometry::is_inside;
use crate::run::advanced;

/// Whatever moves with a source, within this many cells of its landmarks, is taken to be part of
/// it. A larger margin would take in unrelated objects, and a smaller one could miss a piece.
pub(super) const SOURCE_MARGIN: i64 = 16;
/// A *patch* is a cluster of landmarks that is far from all other landmarks. When a patch is
/// removed, the cells within this distance of its bounding box go with it.
const PATCH_MARGIN: i64 = SOURCE_MARGIN / 2;
/// The most patches that are tested for being unrelated to a source. It is small because each test
/// runs the whole pattern.
const MAX_PATCH_TESTS: usize = 8;

/// The sorted cells of the earlier snapshot that belong with `group`.
///
/// The cells are divided into *pieces*, by joining those that share a neighbour. A piece belongs if
/// it has one of the group's landmarks, or if the later snapshot has the same piece moved by the
/// group's shift.
///
/// So a source's output belongs too. A gun's shift is zero, for example, and wherever one of its
/// gliders was, the later snapshot has a newer glider.
pub(super) fn cells_belonging_to(
    group: &RigidGroup,
    snapshots: &SnapshotPair,
) -> Result<Cells, Error> {
    let earlier_cells = sorted(snapshots.earlier.pattern().cells()?);
    let later_cells = sorted(snapshots.later.pattern().cells()?);
    let is_landmark = |cell| group.landmarks.binary_search(&cell).is_ok();
    let is_found_later = |cell| {
        later_cells
            .binary_search(&shifted(cell, group.shift))
            .is_ok()
    };

    let mut belonging = Vec::new();
    let pieces = group_touching(&earlier_cells).group(earlier_cells.iter().copied());
    for piece in pieces {
        let moves_with_group = piece.iter().copied().all(is_found_later);
        if moves_with_group || piece.iter().copied().any(is_landmark) {
            belonging.extend(piece);
        }
    }
    Ok(sorted(belonging))
}

/// A copy of `universe` that has only the cells for which `keep` is true, in the same states.
pub(super) fn filter_cells(
    universe: &Universe,
    keep: impl Fn(Coordinate) -> bool,
    control: &Control,
) -> Result<Universe, Error> {
    let filter_layer = |layer: &Pattern| {
        let cells = layer.cells()?.filter(|&cell| keep(cell));
        Pattern::from_cells(cells, control)
    };
    let states = universe.states().map_layers(filter_layer, control)?;
    universe.with_states(states)
}

/// Removes from `snapshots` the objects that only happen to have the same velocity as a source,
/// such as an oscillator beside a gun. They would make the source's period seem longer than it is.
///
/// The group's landmarks are divided into *patches* that are far apart. A patch is unrelated if it
/// repeats when run alone, and if removing it does not affect the rest of the pattern. Returns the
/// group without the landmarks of the patches that were removed.
pub(super) fn remove_unrelated_objects(
    snapshots: &mut SnapshotPair,
    group: &RigidGroup,
    control: &Control,
) -> Result<RigidGroup, Error> {
    let mut kept_landmarks = Cells::new();
    let mut test_count = 0;
    for patch in patches_smallest_first(&group.landmarks) {
        let area = PatchArea::around(&patch, group.shift);
        let patch_alone = area.select(Region::Inside, snapshots, control)?;
        // A still life changes no period, so it is not worth a test.
        let is_still_life = never_changes(&patch_alone.earlier, control)?;
        let is_only_patch = patch.len() == group.landmarks.len();
        if !is_still_life && !is_only_patch && test_count < MAX_PATCH_TESTS {
            test_count += 1;
            if let Some(rest) = rest_if_unrelated(snapshots, &patch_alone, &area, control)? {
                *snapshots = rest;
                continue;
            }
        }
        kept_landmarks.extend(patch);
    }
    Ok(RigidGroup {
        shift: group.shift,
        landmarks: sorted(kept_landmarks),
    })
}

/// Divides the landmarks into patches, so that no cell is within [`SOURCE_MARGIN`] of two patches.
fn patches_smallest_first(landmarks: &Cells) -> Vec<Cells> {
    let mut union_find = UnionFind::new(landmarks.len());
    for_each_near_pair(landmarks, 2 * SOURCE_MARGIN, |first, second| {
        union_find.join(first, second);
    });
    let mut patches = union_find.group(landmarks.iter().copied());
    patches.sort_by_key(Vec::len);
    patches
}

fn never_changes(universe: &Universe, control: &Control) -> Result<bool, Error> {
    let next_generation = advanced(universe, 1, control)?;
    Ok(next_generation.states() == universe.states())
}

/// The snapshots without the patch in `area`, or `None` if the patch may be related to the source.
///
/// To be unrelated, the patch must have the same population in both snapshots. Also, the patch and
/// the rest must each be *consistent*: run alone, its earlier snapshot must become its later one.
fn rest_if_unrelated(
    snapshots: &SnapshotPair,
    patch_alone: &SnapshotPair,
    area: &PatchArea,
    control: &Control,
) -> Result<Option<SnapshotPair>, Error> {
    if !patch_alone.is_consistent(control)? {
        return Ok(None);
    }
    let rest = area.select(Region::Outside, snapshots, control)?;
    let earlier_population = patch_alone.earlier.pattern().population();
    let later_population = patch_alone.later.pattern().population();
    if earlier_population == later_population && rest.is_consistent(control)? {
        Ok(Some(rest))
    } else {
        Ok(None)
    }
}

/// The rectangle around a patch of landmarks in each of the two snapshots.
struct PatchArea {
    earlier: Rectangle,
    later: Rectangle,
}

#[derive(Clone, Copy)]
enum Region {
    Inside,
    Outside,
}

impl PatchArea {
    fn around(patch: &Cells, shift: Coordinate) -> Self {
        let earlier = bounding_box(patch.iter().copied()).grown(PATCH_MARGIN);
        Self {
            earlier,
            later: earlier.shifted(shift),
        }
    }

    /// Copies of the snapshots that have only the cells inside this area, or only those outside it.
    fn select(
        &self,
        region: Region,
        snapshots: &SnapshotPair,
        control: &Control,
    ) -> Result<SnapshotPair, Error> {
        let keep = |cell, rectangle| match region {
            Region::Inside => is_inside(cell, rectangle),
            Region::Outside => !is_inside(cell, rectangle),
        };
        Ok(SnapshotPair {
            earlier: filter_cells(&snapshots.earlier, |cell| keep(cell, self.earlier), control)?,
            later: filter_cells(&snapshots.later, |cell| keep(cell, self.later), control)?,
            generations: snapshots.generations,
        })
    }
}
