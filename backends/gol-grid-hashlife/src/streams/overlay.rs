//! A square that is kept as two layers: the ships that go forwards, and those that go backwards.

use gol_core::Error;

use super::lanes::Axis;
use crate::store::{Access, EMPTY, Id, Quadrants, Square};

/// In place of a branch's last quadrant. No square has this id.
const MARK: Id = 1 << 31;
/// The index of the lowest level that has overlays. Below it, layers are merged.
const LOWEST_OVERLAY: usize = 2;

/// It is stored as a [`Branch`](crate::store::Branch), so it can be a quadrant of any square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Overlay {
    /// Of its own level. Neither is empty, and neither has an overlay within it.
    pub(crate) layers: [Id; 2],
    pub(crate) axis: Axis,
}

impl Overlay {
    #[inline]
    pub(crate) fn of([forward, backward, axis, mark]: [Id; 4]) -> Option<Self> {
        (mark == MARK).then_some(Self {
            layers: [forward, backward],
            axis: Axis(axis as u8),
        })
    }

    pub(crate) fn contents(self) -> Quadrants {
        Quadrants([self.layers[0], self.layers[1], self.axis.0.into(), MARK])
    }
}

impl Access<'_> {
    /// Lists the quadrants of some squares of the level at this index. An overlay's are made now.
    #[inline]
    pub(crate) fn open(
        &mut self,
        at: usize,
        squares: &[Id],
        quadrants: &mut Vec<Quadrants>,
    ) -> Result<(), Error> {
        let branches = self.branches(at);
        let mut marks = 0;
        quadrants.clear();
        quadrants.extend(squares.iter().map(|&square| {
            let quadrants = branches[square as usize].quadrants();
            marks |= quadrants[3];
            Quadrants(quadrants)
        }));
        if marks & MARK == 0 {
            Ok(())
        } else {
            self.open_overlays(at, quadrants)
        }
    }

    pub(crate) fn open_one(&mut self, at: usize, square: Id) -> Result<[Id; 4], Error> {
        let mut quadrants = vec![Quadrants([EMPTY; 4])];
        self.open(at, &[square], &mut quadrants)?;
        Ok(quadrants[0].0)
    }

    #[cold]
    fn open_overlays(&mut self, at: usize, contents: &mut [Quadrants]) -> Result<(), Error> {
        for contents in contents {
            if let Some(Overlay { layers, axis }) = Overlay::of(contents.0) {
                contents.0 = self.join_quadrants(at, layers, axis)?;
            }
        }
        Ok(())
    }

    /// The square that has the cells of both layers, of which either may be empty.
    pub(super) fn join(&mut self, at: usize, layers: [Id; 2], axis: Axis) -> Result<Id, Error> {
        let contents = match layers {
            [only, EMPTY] | [EMPTY, only] => return Ok(only),
            _ if at >= LOWEST_OVERLAY => Overlay { layers, axis }.contents().0,
            _ => self.join_quadrants(at, layers, axis)?,
        };
        self.intern_branch(at, contents)
    }

    fn join_quadrants(&mut self, at: usize, layers: [Id; 2], axis: Axis) -> Result<[Id; 4], Error> {
        let [mut joined, others] =
            layers.map(|layer| self.branches(at)[layer as usize].quadrants());
        for (one, other) in joined.iter_mut().zip(others) {
            *one = if at == 0 {
                self.join_leaves([*one, other])?
            } else {
                self.join(at - 1, [*one, other], axis)?
            };
        }
        Ok(joined)
    }

    fn join_leaves(&mut self, leaves: [Id; 2]) -> Result<Id, Error> {
        if let [only, EMPTY] | [EMPTY, only] = leaves {
            return Ok(only);
        }
        let [one, other] = leaves.map(|leaf| self.leaves.squares()[leaf as usize].contents());
        self.intern_leaf(std::array::from_fn(|at| one[at] | other[at]))
    }
}
