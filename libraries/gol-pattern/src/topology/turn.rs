//! *Turns* a grid: rotates or reflects it. A turned pattern on the turned grid evolves
//! as the original pattern does on the original grid.

use super::{Surface, Topology};
use crate::{Error, Orientation};

impl Topology {
    /// The grid rotated or reflected, together with the way that its edges are joined.
    ///
    /// ```
    /// use gol_pattern::Topology;
    /// use gol_rules::Orientation;
    ///
    /// // A torus of 30x20 cells, whose top and bottom edges are 5 cells out of line.
    /// let grid: Topology = ":T30+5,20".parse()?;
    /// assert_eq!(
    ///     grid.turned(Orientation::ROTATE_90)?.to_string(),
    ///     ":T20,30-5"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GridCannotTurn`] if rule strings have no notation for the turned grid. There are
    /// two such cases:
    ///
    /// - The poles of a sphere would leave its top left and bottom right corners.
    /// - The edges of a Klein bottle that are shifted where they join would be reversed.
    pub fn turned(&self, turn: Orientation) -> Result<Self, Error> {
        // A turn may first swap the two axes, and may then flip each of them.
        let [mut top_and_bottom_pair, mut left_and_right_pair] =
            turn.permute_axes([self.top_and_bottom_pair, self.left_and_right_pair]);
        let [flips_x, flips_y] = turn.negated_axes();
        let flips_one_axis = flips_x != flips_y;
        let reverses_shifted_edges = (flips_x && top_and_bottom_pair.shift != 0)
            || (flips_y && left_and_right_pair.shift != 0);

        let can_turn = match self.surface {
            Surface::Sphere => !flips_one_axis,
            Surface::KleinBottle => !reverses_shifted_edges,
            Surface::Plane | Surface::Torus | Surface::CrossSurface => true,
        };
        if !can_turn {
            return Err(Error::GridCannotTurn(*self));
        }

        // On a torus, either flip negates the shift: one reverses the shifted edges, and the other
        // swaps them. Both flips together cancel out.
        if self.surface == Surface::Torus && flips_one_axis {
            top_and_bottom_pair.shift = -top_and_bottom_pair.shift;
            left_and_right_pair.shift = -left_and_right_pair.shift;
        }
        Ok(Self {
            surface: self.surface,
            top_and_bottom_pair,
            left_and_right_pair,
        })
    }
}
