//! Which cells a picture shows, and which pixels each of them has.

use gol::{BigInt, Bounds, Coordinate, Viewport};

use crate::outcome::MIN_CELL_WITH_LINES;
use crate::{Note, Renderer};

/// With no size given, cells are as large as keeps to these, in pixels.
const COMFORTABLE_SIDE: u32 = 1024;
const COMFORTABLE_CELL: u32 = 12;

pub(crate) struct Layout {
    /// Each of its pixels is a *dot* of the picture: one cell, or many if the picture is scaled
    /// down.
    pub(crate) viewport: Viewport,
    /// The pixels across a dot. A grid line takes the first of them, and there is one more after
    /// the last dot.
    pub(crate) dot: u32,
    pub(crate) has_lines: bool,
    /// Of the whole picture, in pixels.
    pub(crate) size: (u32, u32),
    /// The pixels to the left of the dots, and above them.
    pub(crate) margin: (u32, u32),
}

impl Layout {
    pub(crate) fn new(region: &Bounds, options: &Renderer) -> Self {
        let (width, height) = options.size.unwrap_or((options.max_size, options.max_size));
        let mut viewport = Viewport::fitting(region, width, height);
        let across = viewport.width();
        let down = viewport.height();
        let wanted = options.cell_size.unwrap_or_else(|| match options.size {
            Some(_) => u32::MAX,
            None => (COMFORTABLE_SIDE / across.max(down))
                .clamp(if options.grid { 4 } else { 1 }, COMFORTABLE_CELL),
        });
        let dot_with = |line: u32| {
            wanted
                .min((width - line) / across)
                .min((height - line) / down)
        };
        let has_lines = options.grid && viewport.scale() == 0 && dot_with(1) >= MIN_CELL_WITH_LINES;
        let line = u32::from(has_lines);
        let dot = dot_with(has_lines.into());
        if options.size.is_some() && options.region.is_none() {
            viewport = widened(&viewport, (width - line) / dot, (height - line) / dot);
        }
        let used = (
            viewport.width() * dot + line,
            viewport.height() * dot + line,
        );
        let size = options.size.unwrap_or(used);
        Self {
            viewport,
            dot,
            has_lines,
            size,
            margin: ((size.0 - used.0) / 2, (size.1 - used.1) / 2),
        }
    }

    /// What was given up.
    pub(crate) fn notes(&self, options: &Renderer) -> impl Iterator<Item = Note> {
        let smaller = match self.viewport.scale() {
            0 => options
                .cell_size
                .filter(|&wanted| self.dot < wanted)
                .map(|_| Note::SmallerCells(self.dot)),
            scale => Some(Note::ScaledDown(scale)),
        };
        smaller
            .into_iter()
            .chain((options.grid && !self.has_lines).then_some(Note::NoGridLines))
    }
}

/// So many dots, with the viewport's in the middle.
fn widened(viewport: &Viewport, across: u32, down: u32) -> Viewport {
    let corner = viewport.corner();
    let cells = |dots: u32| BigInt::from(dots / 2) << viewport.scale();
    let corner = Coordinate::new(
        corner.x - cells(across - viewport.width()),
        corner.y - cells(down - viewport.height()),
    );
    Viewport::new(&corner, viewport.scale(), across, down)
}
