//! Builds one universe from others: turns, moves, cuts and combines them. A universe may have any
//! number of states, and any topology.
//!
//! Cells with many states are stored as several two-state patterns, called **layers**: see
//! [`StatePattern`]. Most operations here do the same thing to each layer.

use std::ops::Range;

use num_bigint::BigInt;

use crate::{
    Axis, Bounds, Control, Coordinate, Error, Orientation, Pattern, Setting, StatePattern, Universe,
};

/// The time that these methods take depends on the number of distinct squares in the pattern's
/// quadtree, and not on the number of cells. Each also fails if it is cancelled, or at the memory
/// limit.
///
/// ```
/// use gol_core::{Control, Orientation, Universe};
///
/// let control = &Control::new();
/// let glider = Universe::new(".O.\n..O\nOOO".parse()?);
/// let mirrored = glider
///     .turned(Orientation::FLIP_X, control)?
///     .placed_at(6, 0, control)?;
/// let both = glider.union(&mirrored, control)?;
/// assert_eq!(
///     both.pattern().to_string(),
///     ".O.....O.\n..O...O..\nOOO...OOO\n"
/// );
/// assert_eq!(both.difference(&glider, control)?, mirrored);
/// # Ok::<(), gol_core::Error>(())
/// ```
impl Universe {
    /// Rotated or reflected about (0, 0), with the [rule](crate::Rule::turned) and the
    /// [grid](crate::Topology::turned) turned too. So turning and then advancing gives the same
    /// result as advancing and then turning.
    ///
    /// The cells turn about (0, 0) on the unbounded plane, and on a *plain torus*, whose edges are
    /// joined with no shift. On any other bounded grid they turn about the grid's middle, which
    /// lies between two cells if a side has an even length.
    /// # Errors
    /// [`Error::RuleCannotTurn`] or [`Error::GridCannotTurn`].
    pub fn turned(&self, turn: Orientation, control: &Control) -> Result<Self, Error> {
        let Some(rule) = self.rule().turned(turn) else {
            return Err(Error::RuleCannotTurn(self.rule().clone()));
        };
        let topology = self.topology().turned(turn)?;

        // A side of 4 cells runs from -2 to 1. Negated, it would run from -1 to 2, which overhangs
        // the grid by one cell. So the cells are moved back by that cell.
        let [negates_x, negates_y] = turn.negated_axes();
        let overhang_x = if negates_x {
            overhang_when_negated(topology.columns())
        } else {
            0
        };
        let overhang_y = if negates_y {
            overhang_when_negated(topology.rows())
        } else {
            0
        };
        let turn_layer = |layer: &Pattern| {
            let turned = layer.turned(turn, control)?;
            turned.shifted(-overhang_x, -overhang_y, control)
        };
        let states = self.states().map_layers(turn_layer, control)?;
        let setting = Setting {
            rule,
            topology,
            generation: self.generation().clone(),
        };
        let turned = Self::of(setting, states)?;

        // `Self::of` needed every cell to be on the grid. Now undo that move along each axis that
        // wraps round: `shifted` brings the overhanging cells in at the other edge.
        let wraps = |axis| topology.circumference(axis).is_some();
        let dx = if wraps(Axis::X) { overhang_x } else { 0 };
        let dy = if wraps(Axis::Y) { overhang_y } else { 0 };
        turned.shifted(dx, dy, control)
    }

    /// Moved `dx` to the right and `dy` down. On a plain torus, cells that pass an edge come in at
    /// the other.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] if a cell would leave a bounded grid that is not a plain torus.
    pub fn shifted(
        &self,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
        control: &Control,
    ) -> Result<Self, Error> {
        let topology = self.topology();
        let mut shift = [dx.into(), dy.into()];
        // Along an axis that wraps round, the cells go the shortest way round. To make them wrap,
        // the grid gets a margin that holds copies of the cells at the opposite edge. Then
        // everything is shifted, and clipped to the grid. The margin must be as deep as the shift
        // is long.
        let mut margin = 0;
        for (distance, axis) in shift.iter_mut().zip(Axis::BOTH) {
            if let Some(circumference) = topology.circumference(axis) {
                let shortest = shortest_way_round(distance, circumference);
                *distance = shortest.into();
                margin = margin.max(shortest.unsigned_abs() as u32);
            }
        }
        let [dx, dy] = &shift;
        let nothing_wraps = margin == 0;
        self.map_layers(control, |layer| {
            if nothing_wraps {
                return layer.shifted(dx.clone(), dy.clone(), control);
            }
            let mut cells = topology.with_margin(layer, margin, control)?;
            cells = cells.shifted(dx.clone(), dy.clone(), control)?;
            topology.clip(&cells, control)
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
        let dx = x.into() - &bounds.top_left.x;
        let dy = y.into() - &bounds.top_left.y;
        self.shifted(dx, dy, control)
    }

    /// The cells that are within `bounds`, each where it was.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn cropped(&self, bounds: &Bounds, control: &Control) -> Result<Self, Error> {
        self.map_layers(control, |layer| layer.cropped(bounds, control))
    }

    /// The cells of both universes, at the generation of `self`.
    ///
    /// Where both have a cell, it takes its state from `other`. History and Super rules, under
    /// which dead cells can be marked, are an exception: a marked dead cell never replaces an alive
    /// cell.
    ///
    /// # Errors
    /// [`Error::RulesDisagree`] unless they [share a rule](crate::Rule::common_rule_with) and have
    /// the same grid. [`Error::BackgroundsDisagree`] if empty space is alive in only one of them,
    /// as it can be under a B0 rule.
    pub fn union(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let this = self.under_shared_rule(other)?;
        let both = self.states().union(other.states(), control)?;
        let is_history_or_super = this.rule().as_history().is_some();
        if !is_history_or_super {
            return this.with_states(both);
        }
        // Under a History or Super rule, the odd states are the alive ones.
        let alive_only_here = {
            let alive_here = self.states().odd_states(control)?;
            let alive_in_other = other.states().odd_states(control)?;
            alive_here.difference(&alive_in_other, control)?
        };
        let keep_alive_cells = |layer: &Pattern| layer.intersection(&alive_only_here, control);
        let kept = self.states().map_layers(keep_alive_cells, control)?;
        // Where both have a cell, `kept` wins. That restores the alive cells that a mark has
        // replaced.
        this.with_states(both.union(&kept, control)?)
    }

    /// Keeps only the cells at which `other` has a cell too. Their states do not change.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn intersection(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let this = self.under_shared_rule(other)?;
        this.map_layers(control, |layer| {
            layer.intersection(other.pattern(), control)
        })
    }

    /// Removes every cell at which `other` has a cell, in any state.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let this = self.under_shared_rule(other)?;
        this.map_layers(control, |layer| layer.difference(other.pattern(), control))
    }

    /// The cells that are in exactly one of the two universes. Their states do not change.
    ///
    /// # Errors
    /// As [`union`](Self::union).
    pub fn symmetric_difference(&self, other: &Self, control: &Control) -> Result<Self, Error> {
        let only_here = self.difference(other, control)?;
        let only_in_other = other.difference(self, control)?;
        only_here.union(&only_in_other, control)
    }

    /// Finds each place where `part` occurs, without turning it. The result has one cell for each
    /// match, at the top left of the bounds of the matched cells.
    ///
    /// At a match, every cell of the part is there in the same state, and the cells around the part
    /// are all dead. A match may lie across the edges of a plain torus. An empty part matches
    /// nowhere.
    ///
    /// ```
    /// use gol_core::{Control, Pattern, Universe};
    ///
    /// let rows = Universe::new("OO.OOO.OO".parse()?);
    /// let pair: Pattern = "OO".parse()?;
    /// assert_eq!(
    ///     rows.matches(&pair.into(), &Control::new())?.to_string(),
    ///     "O......O\n"
    /// );
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::SizeLimit`] if the part and the cells that touch it lie in more than 2^18 blocks of
    /// 64x64 cells.
    pub fn matches(&self, part: &StatePattern, control: &Control) -> Result<Pattern, Error> {
        let Some(bounds) = part.occupied().bounds() else {
            return Ok(Pattern::default());
        };
        let topology = self.topology();
        if topology.is_unbounded() {
            return self.states().matches(part, control);
        }

        // A margin of copied cells, as deep as the part is long, lets a match lie across an edge.
        let longer_side = bounds.width().max(bounds.height());
        let margin = u32::try_from(longer_side).unwrap_or(u32::MAX);
        let add_margin = |layer: &Pattern| topology.with_margin(layer, margin, control);
        let cells = self.states().map_layers(add_margin, control)?;
        let matches = cells.matches(part, control)?;
        if topology.is_skewed()
            && let (Some(columns), Some(rows)) = (topology.columns(), topology.rows())
        {
            // Here the margin is only one cell deep. That shows the cells around a match on the
            // grid, but not those around a match that sticks out of it.
            let first_position = Coordinate::new(columns.start.into(), rows.start.into());
            let last_x = columns.end - BigInt::from(bounds.width());
            let last_y = rows.end - BigInt::from(bounds.height());
            let positions = Bounds::with_corners(first_position, Coordinate::new(last_x, last_y));
            return matches.cropped(&positions, control);
        }
        topology.clip(&matches, control)
    }

    /// This universe, with `change` applied to each layer of its cells.
    fn map_layers(
        &self,
        control: &Control,
        change: impl FnMut(&Pattern) -> Result<Pattern, Error>,
    ) -> Result<Self, Error> {
        self.with_states(self.states().map_layers(change, control)?)
    }

    /// This universe, under the rule that it shares with another.
    fn under_shared_rule(&self, other: &Self) -> Result<Self, Error> {
        let rule = match self.rule().common_rule_with(other.rule()) {
            Some(rule) if self.topology() == other.topology() => rule,
            _ => {
                let rule_strings = [self.rule_string(), other.rule_string()];
                return Err(Error::RulesDisagree(Box::new(rule_strings)));
            }
        };
        if self.background() != other.background() {
            return Err(Error::BackgroundsDisagree);
        }
        self.clone().with_rule(rule)
    }
}

/// By how many cells a side of a grid would stick out if its coordinates were negated: 1 if its
/// length is even, and otherwise 0. `None` is an endless side.
fn overhang_when_negated(side: Option<Range<i64>>) -> i64 {
    match side {
        Some(side) if (side.end - side.start) % 2 == 0 => 1,
        _ => 0,
    }
}

/// The shortest shift that has the same effect as `distance`, on an axis that wraps round. With a
/// circumference of 10, a distance of 27 gives -3.
fn shortest_way_round(distance: &BigInt, circumference: i64) -> i64 {
    let remainder = i64::try_from(distance % circumference)
        .expect("the remainder is less than the circumference");
    // `rem_euclid` gives a number from 0 upwards. Adding and removing `half` centres it on 0.
    let half = circumference / 2;
    (remainder + half).rem_euclid(circumference) - half
}
