//! Finds the parts of a growing pattern that keep their shape, and how each one moves.
//!
//! Take the pattern at two times, a whole number of its periods apart, and note the 7x7 cells
//! around each alive cell: its *surroundings*. Those in a stream or a trail have become more
//! common. The others are *landmarks*. They belong to a source, to the end of a stream, or to
//! debris, and have moved with it.

use std::collections::BTreeMap;

use gol::{Coordinate, Error, Rectangle, Universe};
use hashbrown::HashMap;

use gol_objects::cells::{Cells, bounding_box, for_each_near_pair, moved, sorted};

const REACH: i64 = 3;
/// Fewer landmarks than this can move together by chance.
const MIN_LANDMARKS: usize = 3;

/// Each cell of each layer, after a number that stands for its surroundings. It is sorted.
pub(super) struct Survey(Vec<(u64, Coordinate)>);

/// Landmarks that move together.
pub(super) struct Convoy {
    pub(super) shift: Coordinate,
    /// Where they are in the earlier pattern.
    pub(super) landmarks: Cells,
}

impl Survey {
    pub(super) fn of(universe: &Universe) -> Result<Self, Error> {
        Self::within(universe, Rectangle::default().grown(i64::MAX))
    }

    pub(super) fn within(universe: &Universe, area: Rectangle) -> Result<Self, Error> {
        let mut survey = Vec::new();
        let is_in =
            |area: Rectangle, cell: Coordinate| area.contains(Rectangle::with_corners(cell, cell));
        for (number, layer) in (0..).zip(universe.states().layers()) {
            let cells = sorted(
                layer
                    .cells()?
                    .filter(|&cell| is_in(area.grown(REACH), cell)),
            );
            let mut surroundings = vec![number << 56; cells.len()];
            for_each_near_pair(&cells, REACH, |one, other| {
                let apart = moved(cells[other], cells[one], -1);
                let middle = 2 * REACH * (REACH + 1);
                let distance = apart.y * (2 * REACH + 1) + apart.x;
                surroundings[one] |= 1 << (middle + distance);
                surroundings[other] |= 1 << (middle - distance);
            });
            survey.extend(
                surroundings
                    .into_iter()
                    .zip(cells)
                    .filter(|&(_, cell)| is_in(area, cell)),
            );
        }
        survey.sort_unstable();
        Ok(Self(survey))
    }

    /// Whether the later survey has these surroundings, so far on.
    fn has(&self, (surroundings, cell): (u64, Coordinate), shift: Coordinate) -> bool {
        self.0
            .binary_search(&(surroundings, moved(cell, shift, 1)))
            .is_ok()
    }

    /// The cells whose surroundings are found so far on in the later survey, and only those.
    pub(super) fn kept_in(&self, later: &Self, shift: Coordinate) -> Self {
        Self(
            self.0
                .iter()
                .copied()
                .filter(|&entry| later.has(entry, shift))
                .collect(),
        )
    }

    pub(super) fn is_all_in(&self, later: &Self, shift: Coordinate) -> bool {
        self.0.iter().all(|&entry| later.has(entry, shift))
    }

    /// The largest first. `None` if some surroundings have become rarer, which shows that the time
    /// between the two is not a period.
    pub(super) fn convoys(&self, later: &Self) -> Option<Vec<Convoy>> {
        let later: HashMap<_, _> = later.kinds().map(|kind| (kind[0].0, kind)).collect();
        let mut convoys = BTreeMap::<Coordinate, Cells>::new();
        for before in self.kinds() {
            let after = later
                .get(&before[0].0)
                .filter(|after| after.len() >= before.len())?;
            for (&(_, from), &(_, to)) in before
                .iter()
                .zip(*after)
                .filter(|_| after.len() == before.len())
            {
                convoys.entry(moved(to, from, -1)).or_default().push(from);
            }
        }
        let convoys = convoys.into_iter().map(|(shift, landmarks)| Convoy {
            shift,
            landmarks: sorted(landmarks),
        });
        let mut convoys =
            Vec::from_iter(convoys.filter(|convoy| convoy.landmarks.len() >= MIN_LANDMARKS));
        convoys.sort_by_key(|convoy| std::cmp::Reverse(convoy.landmarks.len()));
        Some(convoys)
    }

    fn kinds(&self) -> impl Iterator<Item = &[(u64, Coordinate)]> {
        self.0.chunk_by(|one, other| one.0 == other.0)
    }
}

impl Convoy {
    pub(super) fn extent(&self) -> Rectangle {
        bounding_box(self.landmarks.iter().copied())
    }
}
