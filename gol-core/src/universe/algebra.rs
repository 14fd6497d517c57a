//! Builds one universe from others: turns, moves, cuts and combines them, in any states and on any
//! grid.

use num_bigint::BigInt;

use crate::{Axis, Bounds, Control, Error, Orientation, Pattern, Setting, StatePattern, Universe};

/// Each of these takes one step for each distinct square of the cells, and none for each cell. Each
/// also fails if it is cancelled, or at the memory limit.
///
/// ```
/// use gol_core::{Control, Orientation, Universe};
///
/// let (glider, control) = (Universe::new(".O.\n..O\nOOO".parse()?), &Control::new());
/// let mirrored = glider.turned(Orientation::FLIP_X, control)?.placed_at(6, 0, control)?;
/// let both = glider.union(&mirrored, control)?;
/// assert_eq!(both.pattern().to_string(), ".O.....O.\n..O...O..\nOOO...OOO\n");
/// assert_eq!(both.difference(&glider, control)?, mirrored);
/// # Ok::<(), gol_core::Error>(())
/// ```
impl Universe {
    /// Rotated or reflected about (0, 0), with the [rule](crate::Rule::turned) and the
    /// [grid](crate::Topology::turned) turned too. So the result does just what this does, turned.
    ///
    /// The middle of an even side of a bounded grid lies between two cells. Unless the grid is a
    /// plain torus, that is what the cells turn about.
    ///
    /// # Errors
    /// [`Error::RuleCannotTurn`] or [`Error::GridCannotTurn`].
    pub fn turned(&self, turn: Orientation, control: &Control) -> Result<Self, Error> {
        let rule = self
            .rule()
            .turned(turn)
            .ok_or_else(|| Error::RuleCannotTurn(self.rule().clone()))?;
        let grid = self.topology().turned(turn)?;
        // An even side has one more cell before 0 than after it, so a change of sign leaves it one
        // cell off the grid.
        let is_even = [grid.columns(), grid.rows()]
            .map(|side| side.is_some_and(|side| side.start == -side.end));
        let [dx, dy] = [0, 1].map(|axis| i64::from(turn.negates()[axis] && is_even[axis]));
        let on_the_grid = |layer: &Pattern| {
            let turned = layer.turned(turn, control)?;
            turned.shifted(-dx, -dy, control)
        };
        let setting = Setting {
            rule,
            topology: grid,
            generation: self.generation().clone(),
        };
        let turned = Self::of(setting, self.states().map_layers(on_the_grid, control)?)?;
        let [wraps_x, wraps_y] =
            Axis::BOTH.map(|axis| i64::from(grid.circumference(axis).is_some()));
        turned.shifted(dx * wraps_x, dy * wraps_y, control)
    }

    /// Moved `dx` to the right and `dy` down. On a plain torus, cells that pass an edge come in at
    /// the other.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] if a cell would leave any other bounded grid.
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let grid = self.topology();
        let mut shift = [dx.into(), dy.into()];
        let mut depth = 0;
        // Along a joined axis, the shortest way round is taken. The margin has the cells that come
        // round.
        for (distance, axis) in shift.iter_mut().zip(Axis::BOTH) {
            if let Some(length) = grid.circumference(axis) {
                let rest = i64::try_from(&*distance % length).expect("it is less than a side");
                let shortest = (rest + length / 2).rem_euclid(length) - length / 2;
                (*distance, depth) = (shortest.into(), depth.max(shortest.unsigned_abs() as u32));
            }
        }
        let [dx, dy] = &shift;
        self.with_layers(control, |layer| {
            if depth == 0 {
                return layer.shifted(dx.clone(), dy.clone(), control);
            }
            let mut cells = grid.with_margin(layer, depth, control)?;
            cells = cells.shifted(dx.clone(), dy.clone(), control)?;
            grid.clip(&cells, control)
        })
    }

    /// [Shifted](Self::shifted) so that the top left of its bounds is at (`x`, `y`).
    ///
    /// # Errors
    /// As `shifted`.
    pub fn placed_at(
        &self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let Some(bounds) = self.pattern().bounds() else {
            return Ok(self.clone());
        };
        self.shifted(
            x.into() - &bounds.top_left.x,
            y.into() - &bounds.top_left.y,
            control,
        )
    }

    /// The cells that are within `bounds`, each where it was.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn cropped(&self, bounds: &Bounds, control: &Control) -> Result<Self, Error> {
        self.with_layers(control, |layer| layer.cropped(bounds, control))
    }

    /// The cells of both, at this one's generation. Where both have a cell, it is in `other`'s
    /// state. But under a History or Super rule, the marking of a dead cell never covers an alive
    /// one.
    ///
    /// # Errors
    /// [`Error::RulesDisagree`] unless they [share a rule](crate::Rule::shared_with) and have the
    /// same grid. [`Error::BackgroundsDisagree`] if, under a B0 rule, empty space is alive in only
    /// one.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let setting = self.beside(other)?;
        let both = self.states().union(other.states(), control)?;
        if setting.rule().as_history().is_none() {
            return setting.with_states(both);
        }
        let alive_only_here = self
            .states()
            .odd_states(control)?
            .difference(&other.states().odd_states(control)?, control)?;
        let kept = self.states().map_layers(
            |layer| layer.intersection(&alive_only_here, control),
            control,
        )?;
        setting.with_states(both.union(&kept, control)?)
    }

    /// The cells of this one, in their states, where `other` has a cell too.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn intersection(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.beside(other)?.with_layers(control, |layer| {
            layer.intersection(other.pattern(), control)
        })
    }

    /// The cells of this one, in their states, where `other` has none.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        self.beside(other)?
            .with_layers(control, |layer| layer.difference(other.pattern(), control))
    }

    /// The cells of each, in their states, where the other has none.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn symmetric_difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let own = self.difference(other, control)?;
        let others = other.difference(self, control)?;
        own.union(&others, control)
    }

    /// Where `part` occurs just as it is: a cell for each match, at the top left of the matched
    /// cells' bounds.
    ///
    /// A match has every cell of the part in its state, and every dead cell that touches one. It
    /// may lie across the edges of a plain torus. An empty part matches nowhere.
    ///
    /// ```
    /// use gol_core::{Control, Pattern, Universe};
    ///
    /// let (rows, pair) = (Universe::new("OO.OOO.OO".parse()?), "OO".parse::<Pattern>()?);
    /// assert_eq!(rows.matches(&pair.into(), &Control::new())?.to_string(), "O......O\n");
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the part and the cells that touch it lie in more than 2^18 blocks.
    pub fn matches(&self, part: &StatePattern, control: &Control) -> Result<Pattern, Error> {
        let (grid, Some(bounds)) = (self.topology(), part.occupied().bounds()) else {
            return Ok(Pattern::default());
        };
        let depth = u32::try_from(bounds.width().max(bounds.height())).unwrap_or(u32::MAX);
        if grid.is_unbounded() {
            return self.states().matches(part, control);
        }
        let cells = self
            .states()
            .map_layers(|layer| grid.with_margin(layer, depth, control), control)?;
        grid.clip(&cells.matches(part, control)?, control)
    }

    fn with_layers(
        &self,
        control: &Control,
        change: impl FnMut(&Pattern) -> Result<Pattern, Error>,
    ) -> Result<Self, Error> {
        self.with_states(self.states().map_layers(change, control)?)
    }

    /// This universe, under the rule that it shares with another.
    fn beside(&self, other: &Self) -> Result<Self, Error> {
        let shared = self.rule().shared_with(other.rule());
        let Some(rule) = shared.filter(|_| self.topology() == other.topology()) else {
            return Err(Error::RulesDisagree(Box::new([
                self.rule_string(),
                other.rule_string(),
            ])));
        };
        if self.background() != other.background() {
            return Err(Error::BackgroundsDisagree);
        }
        self.clone().with_rule(rule)
    }
}
