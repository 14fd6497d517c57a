//! A generation as rows of numbers in the palette. They are made a strip at a time.

use gol::{BigInt, Control, Coordinate, Universe, Viewport};

use crate::layout::Layout;
use crate::outcome::Outcome;
use crate::palette::Palette;

/// A strip takes this share of the memory limit, within these sizes. Shading looks at every cell
/// for each strip, so few are best.
const STRIP_SHARE: u64 = 16;
const STRIP_BYTES: (u64, u64) = (1 << 20, 32 << 20);

pub(crate) struct Dots<'a> {
    pub(crate) layout: Layout,
    pub(crate) palette: Palette,
    pub(crate) control: &'a Control,
    /// The cells under a dot that gets the strongest shade.
    fullest: f64,
}

impl<'a> Dots<'a> {
    pub(crate) fn new(layout: Layout, palette: Palette, control: &'a Control) -> Self {
        Self {
            layout,
            palette,
            control,
            fullest: 1.0,
        }
    }

    /// Sees that this generation's fullest dot is within the shades.
    pub(crate) fn note_fullest(&mut self, cells: &Universe) -> Outcome {
        let fullest = self.strips().try_fold(self.fullest, |fullest, strip| {
            let populations = self
                .control
                .check_cancelled()
                .map(|()| cells.pattern().pixel_populations(&strip));
            populations
                .map(|populations| populations.pixels().iter().copied().fold(fullest, f64::max))
        });
        self.fullest = fullest?;
        Ok(())
    }

    fn strips(&self) -> impl Iterator<Item = Viewport> {
        let viewport = &self.layout.viewport;
        let bytes =
            (self.control.memory_limit() / STRIP_SHARE).clamp(STRIP_BYTES.0, STRIP_BYTES.1) as u32;
        let corner = viewport.corner();
        let rows = bytes / viewport.width() / if self.palette.is_shaded() { 10 } else { 2 };
        (0..viewport.height())
            .step_by(rows as usize)
            .map(move |top| {
                let corner = Coordinate::new(
                    corner.x.clone(),
                    &corner.y + (BigInt::from(top) << viewport.scale()),
                );
                Viewport::new(
                    &corner,
                    viewport.scale(),
                    viewport.width(),
                    rows.min(viewport.height() - top),
                )
            })
    }

    /// Calls `visit` with each row of dots, from the top.
    pub(crate) fn for_each_row(
        &self,
        cells: &Universe,
        mut visit: impl FnMut(&[u8]) -> Outcome,
    ) -> Outcome {
        self.strips().try_for_each(|strip| {
            self.control.check_cancelled()?;
            let mut dots = cells.states().raster(&strip);
            if self.palette.is_shaded() {
                let populations = cells.pattern().pixel_populations(&strip);
                for (dot, population) in dots.pixels_mut().iter_mut().zip(populations.pixels()) {
                    if *dot != 0 {
                        *dot = self.palette.shade_of(*dot, population / self.fullest);
                    }
                }
            }
            dots.rows().try_for_each(&mut visit)
        })
    }

    /// Calls `write` with each row of pixels, from the top.
    pub(crate) fn for_each_line(
        &self,
        cells: &Universe,
        mut write: impl FnMut(&[u8]) -> Outcome,
    ) -> Outcome {
        let Layout {
            ref viewport,
            dot,
            has_lines,
            size: (width, height),
            margin: (left, top),
        } = self.layout;
        let line = u32::from(has_lines);
        let blank = vec![0; width as usize];
        let used = left as usize..(left + viewport.width() * dot + line) as usize;
        let mut ruled = blank.clone();
        ruled[used.clone()].fill(self.palette.line);
        let mut pixels = ruled.clone();
        (0..top).try_for_each(|_| write(&blank))?;
        self.for_each_row(cells, |row| {
            let dots = pixels[used.clone()].chunks_mut(dot as usize).zip(row);
            dots.for_each(|(pixels, &colour)| pixels[line as usize..].fill(colour));
            (0..dot).try_for_each(|y| write(if y < line { &ruled } else { &pixels }))
        })?;
        (0..height - top - viewport.height() * dot)
            .try_for_each(|y| write(if y < line { &ruled } else { &blank }))
    }
}
