//! The grid on which a turned pattern does what it did before.

use super::{Shape, Side, Topology};
use crate::{Error, Orientation};

impl Topology {
    /// The grid, rotated or reflected with its joins.
    ///
    /// ```
    /// use gol_pattern::Topology;
    /// use gol_rules::Orientation;
    ///
    /// let grid: Topology = ":T30+5,20".parse()?;
    /// assert_eq!(grid.turned(Orientation::ROTATE_90)?.to_string(), ":T20,30-5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GridCannotTurn`] if no suffix names the result: for a sphere whose poles would go
    /// to the other diagonal, and a Klein bottle whose shifted edges would be reversed.
    pub fn turned(&self, turn: Orientation) -> Result<Self, Error> {
        let sides = turn.in_order([self.across, self.down]);
        let [flips_x, flips_y] = turn.negates();
        let is_named = match self.shape {
            Shape::Sphere => flips_x == flips_y,
            Shape::KleinBottle => sides
                .iter()
                .zip(turn.negates())
                .all(|(side, flips)| side.shift == 0 || !flips),
            _ => true,
        };
        // On a torus, a shift changes sign if it is reversed, and again if the way of crossing the
        // edges is.
        let sign = if self.shape == Shape::Torus && flips_x != flips_y {
            -1
        } else {
            1
        };
        let [across, down] = sides.map(|side| Side {
            shift: sign * side.shift,
            ..side
        });
        if is_named {
            Ok(Self {
                across,
                down,
                ..*self
            })
        } else {
            Err(Error::GridCannotTurn(*self))
        }
    }
}
