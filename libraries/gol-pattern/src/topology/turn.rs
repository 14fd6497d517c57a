//! Turns a grid, which means to rotate or reflect it. A turned pattern on the turned grid evolves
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
    /// let grid: Topology = ":T30+5,20".parse()?;
    /// assert_eq!(
    ///     grid.turned(Orientation::ROTATE_90)?.to_string(),
    ///     ":T20,30-5"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GridCannotTurn`] if no suffix of a rule string names the result. That happens to a
    /// sphere whose poles (its top left and bottom right corners) would move to the other two
    /// corners, and to a Klein bottle whose shifted edges would be reversed.
    pub fn turned(&self, turn: Orientation) -> Result<Self, Error> {
        // A turn may first swap the two axes, and may then flip each of them.
        let [mut horizontal, mut vertical] =
            turn.swap_if_axes_swap([self.horizontal, self.vertical]);
        let [flips_x, flips_y] = turn.negated_axes();
        let flips_one_axis = flips_x != flips_y;
        let reverses_shifted_edges =
            (flips_x && horizontal.shift != 0) || (flips_y && vertical.shift != 0);

        let can_turn = match self.surface {
            Surface::Sphere => !flips_one_axis,
            Surface::KleinBottle => !reverses_shifted_edges,
            Surface::Plane | Surface::Torus | Surface::CrossSurface => true,
        };
        if !can_turn {
            return Err(Error::GridCannotTurn(*self));
        }

        // On a torus, a flip along the shifted edges negates the shift. So does a flip that swaps
        // those edges with each other. Both flips together cancel out.
        if self.surface == Surface::Torus && flips_one_axis {
            horizontal.shift = -horizontal.shift;
            vertical.shift = -vertical.shift;
        }
        Ok(Self {
            surface: self.surface,
            horizontal,
            vertical,
        })
    }
}
