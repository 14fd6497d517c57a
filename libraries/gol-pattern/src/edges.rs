//! Applies a topology to a whole pattern: checks that it fits, clips it, or adds a margin of the
//! cells past the edges.

use std::ops::Range;

use num_bigint::BigInt;

use crate::{Bounds, Canvas, Control, Coordinate, Edges, Error, Pattern, Quadtree, Topology};

impl Topology {
    /// For backends with no bounded grids.
    ///
    /// # Errors
    /// [`Error::UnsupportedTopology`] unless this is the unbounded plane.
    pub fn require_unbounded(&self) -> Result<(), Error> {
        if self.is_unbounded() {
            Ok(())
        } else {
            Err(Error::UnsupportedTopology(*self))
        }
    }

    /// For backends with bounded grids.
    ///
    /// # Errors
    /// [`Error::DoesNotFit`] unless every cell of the pattern is on the grid.
    pub fn require_fit(&self, pattern: &Pattern) -> Result<(), Error> {
        if self.is_unbounded() {
            return Ok(());
        }
        let Some(bounds) = pattern.bounds() else {
            return Ok(());
        };
        let within = |range: Option<Range<i64>>, at: &BigInt| {
            range.is_none_or(|range| i64::try_from(at).is_ok_and(|at| range.contains(&at)))
        };
        let corners = [&bounds.top_left, &bounds.bottom_right];
        if corners
            .iter()
            .all(|corner| within(self.columns(), &corner.x) && within(self.rows(), &corner.y))
        {
            return Ok(());
        }
        Err(Error::DoesNotFit {
            bounds: Box::new(bounds),
            topology: *self,
        })
    }

    /// For backends: the cells of the pattern that are on the grid.
    ///
    /// # Errors
    /// If cancelled, or at the memory limit.
    pub fn clip(&self, pattern: &Pattern, control: &Control) -> Result<Pattern, Error> {
        crop(pattern, self.columns(), self.rows(), control)
    }

    /// For backends: the pattern, and past each edge the cells that are seen there. Run on the
    /// unbounded plane and then [clipped](Self::clip), it does what it would on the grid, for as
    /// many generations as the margin is deep.
    ///
    /// Past [joined](Edges::Joined) edges the margin is `depth` cells deep, or as deep as the grid
    /// if that is less. On a grid with [dead](Edges::Dead) or [skewed](Edges::Skewed) edges it
    /// holds for one generation.
    ///
    /// ```
    /// use gol_pattern::{Control, Pattern, Topology};
    ///
    /// let (tube, control): (Topology, _) = (":T4,0".parse()?, Control::new());
    /// let pair: Pattern = "OO".parse()?;
    /// let unrolled = tube.with_margin(&pair, 2, &control)?;
    /// assert_eq!(unrolled.to_string(), "OO..OO\n");
    /// assert_eq!(tube.clip(&unrolled, &control)?, pair);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern does not fit the grid, if cancelled, or at the memory limit.
    pub fn with_margin(
        &self,
        pattern: &Pattern,
        depth: u32,
        control: &Control,
    ) -> Result<Pattern, Error> {
        self.require_fit(pattern)?;
        if self.is_skewed() {
            return self.with_skewed_margin(pattern, control);
        }
        let mut all = pattern.clone();
        if let (Edges::Joined, Some(columns)) = (self.left_and_right(), self.columns()) {
            for (strip, dx) in ends(columns, depth) {
                let strip = crop(pattern, Some(strip), None, control)?;
                all = with_copy(&all, strip, Coordinate::new(dx, BigInt::ZERO), control)?;
            }
        }
        if let (Edges::Joined, Some(rows)) = (self.top_and_bottom(), self.rows()) {
            let widened = all.clone();
            for (strip, dy) in ends(rows, depth) {
                let strip = crop(&widened, None, Some(strip), control)?;
                all = with_copy(&all, strip, Coordinate::new(BigInt::ZERO, dy), control)?;
            }
        }
        Ok(all)
    }

    /// Copies the cells along the edges one by one. A cell is seen by its neighbours and by no
    /// others.
    fn with_skewed_margin(&self, pattern: &Pattern, control: &Control) -> Result<Pattern, Error> {
        let inner = |range: Option<Range<i64>>| range.map(|range| range.start + 1..range.end - 1);
        let inside = crop(pattern, inner(self.columns()), inner(self.rows()), control)?;
        let rim = pattern.symmetric_difference(&inside, control)?;
        drop(inside);
        let mut margin = Canvas::new(control);
        for cell in rim.cells()? {
            for place in self
                .neighbours(cell)
                .flat_map(|neighbour| neighbour.neighbours())
            {
                if place != cell && self.resolve(place) == Some(cell) {
                    margin.draw_cell(&place)?;
                }
            }
        }
        let margin = margin.finish()?;
        pattern.union(&margin, control)
    }
}

/// The cells of `all`, and those of `strip` moved by `shift`.
fn with_copy(
    all: &Pattern,
    strip: Pattern,
    shift: Coordinate<BigInt>,
    control: &Control,
) -> Result<Pattern, Error> {
    let copy = strip.shifted(shift.x, shift.y, control)?;
    all.union(&copy, control)
}

/// The first and the last `depth` of some columns or rows, each with the shift that puts it past
/// the other end.
fn ends(range: Range<i64>, depth: u32) -> [(Range<i64>, BigInt); 2] {
    let length = range.end - range.start;
    let depth = length.min(depth.into());
    [
        (range.start..range.start + depth, length.into()),
        (range.end - depth..range.end, (-length).into()),
    ]
}

/// The cells in these columns and rows. `None` is all of them.
fn crop(
    pattern: &Pattern,
    columns: Option<Range<i64>>,
    rows: Option<Range<i64>>,
    control: &Control,
) -> Result<Pattern, Error> {
    if [&columns, &rows].into_iter().flatten().any(Range::is_empty) {
        return Ok(Pattern::default());
    }
    let far = BigInt::from(1) << pattern.level();
    let [(left, right), (top, bottom)] = [columns, rows].map(|range| match range {
        Some(range) => (range.start.into(), (range.end - 1).into()),
        None => (-&far, far.clone()),
    });
    pattern.cropped(
        &Bounds::with_corners(Coordinate::new(left, top), Coordinate::new(right, bottom)),
        control,
    )
}
