//! A shortcut for squares that hold only *streams*: ships that all move along one axis, and never
//! touch.
//!
//! Two streams that pass each other are HashLife's worst case. Each new offset between them makes
//! new squares all along them, although nothing happens. As in Adam P. Goucher's StreamLife, they
//! are taken apart:
//!
//! ```text
//!                                       > . > > . .                      . > . > > .
//!   > . > > . .      split by lane      . . . . . .      each moved      . . . . . .      kept as
//!   . < . < . <      ------------->                      ---------->                      an overlay
//!                                       . . . . . .                      . . . . . .
//!                                       . < . < . <                      < . < . < .
//! ```
//!
//! StreamLife keeps the whole universe as two trees, which doubles the work wherever there is
//! anything else. Here a square is split only when that pays, and is merged again when it reaches
//! something else.
//!
//! The split is a guess, but the result is exact. A square that four generations move as a whole
//! goes on moving, but for a border that grows no faster than HashLife's own. Two such squares that
//! share no lane never affect each other.

mod lanes;
mod lookout;
mod motion;
mod overlay;
mod split;
mod survey;
mod traffic;

use std::array::from_fn;

use gol_core::Error;

use lanes::{Axis, Lanes};
pub(crate) use lookout::Lookout;
pub(crate) use overlay::Overlay;
pub(crate) use traffic::Traffic;

use crate::leap::Worker;
use crate::store::{EMPTY, Id, PENDING, prefetch_square};

/// The index of the lowest level on which a glider moves a whole leaf in a full step.
pub(crate) const LOWEST_SHORTCUT: usize = 3;

impl Worker<'_> {
    /// Records the full results of those squares that hold only passing streams, moves them to the
    /// front, and returns how many they are. No id changes meanwhile, so it stops early if the
    /// collector is needed.
    pub(crate) fn take_shortcuts(&mut self, at: usize, squares: &mut [Id]) -> Result<usize, Error> {
        if self.lookout.rests_through(squares.len()) {
            return Ok(0);
        }
        let mut taken = 0;
        let branches = self.tables.branches(at);
        let below = self.tables.branches(at - 1);
        for &square in &*squares {
            branches[square as usize]
                .quadrants()
                .into_iter()
                .for_each(|quadrant| prefetch_square(below, quadrant));
        }
        for place in 0..squares.len() {
            match self.shortcut(at, squares[place]) {
                Ok(None) => {}
                Ok(Some(result)) => {
                    self.tables.branches(at)[squares[place] as usize]
                        .result
                        .set(result);
                    squares.swap(taken, place);
                    taken += 1;
                }
                Err(Error::MemoryLimit { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        self.lookout.has_looked(squares.len(), taken);
        Ok(taken)
    }

    #[inline]
    fn shortcut(&mut self, at: usize, square: Id) -> Result<Option<Id>, Error> {
        let Some(axis) = self.headings(at, square)?.two_way() else {
            return Ok(None);
        };
        let Some([forward, backward]) = self.proved_layers(at, square, axis)? else {
            Traffic::JAMMED.write(self.traffic(at, square));
            return Ok(None);
        };
        let (dx, dy) = axis.velocity();
        let layers = [
            self.moved(at, forward, dx, dy)?,
            self.moved(at, backward, -dx, -dy)?,
        ];
        self.tables.join(at - 1, layers, axis).map(Some)
    }

    /// The square as two layers, if the first is proved to move forwards and the second backwards,
    /// and they are apart.
    fn proved_layers(
        &mut self,
        at: usize,
        square: Id,
        axis: Axis,
    ) -> Result<Option<[Id; 2]>, Error> {
        let quadrants = self.tables.branches(at)[square as usize].quadrants();
        let below = self.tables.branches(at - 1);
        let is_split =
            |&part: &Id| part == EMPTY || Overlay::of(below[part as usize].quadrants()).is_some();
        let needs_no_hint = Overlay::of(quadrants).is_some() || quadrants.iter().all(is_split);
        let hint = if needs_no_hint {
            Lanes::default()
        } else {
            self.lanes(at, square, axis)?
        };
        if hint == Lanes::JAMMED {
            return Ok(None);
        }
        let layers = self.split(at, square, axis, hint.of_second_layer());
        self.lookout.splits = Default::default();
        let layers = layers?;
        let first = self.lanes(at, layers[0], axis)?;
        let second = self.lanes(at, layers[1], axis)?;
        Ok(
            (first.backward == 0 && second.forward == 0 && first.occupied & second.occupied == 0)
                .then_some(layers),
        )
    }

    /// The full result of a square that moves as a whole, by this much in four generations.
    fn moved(&mut self, at: usize, square: Id, dx: i32, dy: i32) -> Result<Id, Error> {
        let branch = &self.tables.branches(at)[square as usize];
        if let known @ ..PENDING = branch.result.get() {
            return Ok(known);
        }
        // In a quarter of its width in generations, it moves by that many eighths of its middle's
        // width.
        let result = self.window(
            at - 1,
            branch.quadrants(),
            (4 - dx) as usize,
            (4 - dy) as usize,
        )?;
        self.tables.branches(at)[square as usize].result.set(result);
        Ok(result)
    }

    /// The square that starts `x` and `y` eighths of the way into the first of two by two of its
    /// own size.
    fn window(&mut self, at: usize, squares: [Id; 4], x: usize, y: usize) -> Result<Id, Error> {
        let parts = squares.map(|square| self.tables.branches(at)[square as usize].quadrants());
        let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let mut quadrants = [EMPTY; 4];
        for (corner, quadrant) in quadrants.iter_mut().enumerate() {
            let under: [Id; 4] =
                from_fn(|at| part(x / 4 + corner % 2 + at % 2, y / 4 + corner / 2 + at / 2));
            let is_at_hand = under == [EMPTY; 4] || (x % 4, y % 4) == (0, 0);
            *quadrant = if is_at_hand {
                under[0]
            } else {
                self.window(at - 1, under, x % 4 * 2, y % 4 * 2)?
            };
        }
        self.tables.intern_branch(at, quadrants)
    }
}
