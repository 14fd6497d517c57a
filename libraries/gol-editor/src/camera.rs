//! Which cells are on the screen.

use std::ops::Range;

use gol::{BigInt, Bounds, Coordinate, Pattern, Viewport};

/// A cell, however far out.
pub type Cell = Coordinate<BigInt>;

/// A spaceship's bounds sway as it goes. A camera that follows lets them stray by so many pixels.
const SLACK: i64 = 2;

/// The smallest part of the screen that can be pointed at, such as one character of a terminal. It
/// is one row high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The pixels in it, across and down.
    pub pixels: (u32, u32),
    /// The columns that it takes.
    pub columns: u32,
}

/// Which cells are on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    centre: Cell,
    /// The ways in which the screen can be divided, from the closest view.
    patches: Vec<Patch>,
    /// The place in `patches`. Each step past the last doubles the cells across a pixel.
    zoom: usize,
    first_zoom: usize,
    /// The room for cells, in columns and rows.
    pub size: (u16, u16),
}

impl Camera {
    /// The patches are those that the screen has when a pixel is one cell, from the closest view.
    /// Further out, the last is used. The camera starts with the one at `first_zoom`.
    ///
    /// # Panics
    /// If there is no such patch.
    pub fn new(patches: Vec<Patch>, first_zoom: usize) -> Self {
        assert!(first_zoom < patches.len());
        Self {
            centre: Cell::default(),
            patches,
            zoom: first_zoom,
            first_zoom,
            size: (0, 0),
        }
    }

    /// The place of the present patch among those that it was given.
    pub fn patch_index(&self) -> usize {
        self.zoom.min(self.patches.len() - 1)
    }

    pub(crate) fn patch(&self) -> Patch {
        self.patches[self.patch_index()]
    }

    /// A pixel is 2^`scale` cells across.
    pub fn scale(&self) -> u32 {
        (self.zoom - self.patch_index()) as u32
    }

    fn pixels(&self) -> (u32, u32) {
        let Patch {
            pixels: (across, down),
            columns,
        } = self.patch();
        (
            u32::from(self.size.0) / columns * across,
            u32::from(self.size.1) * down,
        )
    }

    /// The pixels on the screen.
    pub fn viewport(&self) -> Viewport {
        let (width, height) = self.pixels();
        let corner = self.moved(&self.centre, -i64::from(width / 2), -i64::from(height / 2));
        Viewport::new(&corner, self.scale(), width, height)
    }

    /// The cell that is some pixels away from another.
    pub(crate) fn moved(&self, cell: &Cell, dx: i64, dy: i64) -> Cell {
        Cell::new(
            &cell.x + (BigInt::from(dx) << self.scale()),
            &cell.y + (BigInt::from(dy) << self.scale()),
        )
    }

    /// Moves by eighths of the screen.
    pub(crate) fn pan(&mut self, dx: i64, dy: i64) {
        let (width, height) = self.pixels();
        self.centre = self.moved(
            &self.centre,
            dx * i64::from(width.div_ceil(8)),
            dy * i64::from(height.div_ceil(8)),
        );
    }

    pub(crate) fn zoom_out(&mut self, steps: i32) {
        let furthest = self.patches.len() - 1 + Pattern::MAX_LEVEL as usize;
        self.zoom = self
            .zoom
            .saturating_add_signed(steps as isize)
            .min(furthest);
    }

    pub(crate) fn centre(&self) -> &Cell {
        &self.centre
    }

    pub(crate) fn look_at(&mut self, cell: Cell) {
        self.centre = cell;
    }

    pub(crate) fn keep_up_with(&mut self, bounds: &Bounds) {
        let [least, most] =
            [-SLACK, SLACK].map(|slack| self.moved(&middle_of(bounds), slack, slack));
        let Cell { x, y } = self.centre.clone();
        self.centre = Cell::new(x.clamp(least.x, most.x), y.clamp(least.y, most.y));
    }

    /// The closest view of all the cells, but no closer than at the start.
    pub(crate) fn fit(&mut self, bounds: Option<&Bounds>) {
        self.centre = Cell::default();
        self.zoom = self.first_zoom;
        let Some(bounds) = bounds else { return };
        let first = &bounds.top_left;
        let last = &bounds.bottom_right;
        self.centre = middle_of(bounds);
        let is_hidden = |camera: &Self| camera.place_of(first).and(camera.place_of(last)).is_none();
        // A screen with no room never shows both.
        let enough = bounds.width().max(bounds.height()).bits() as usize + self.patches.len();
        while self.zoom < enough && is_hidden(self) {
            self.zoom += 1;
        }
    }

    /// The column and row of the screen that show a cell, if any does.
    pub fn place_of(&self, cell: &Cell) -> Option<(u16, u16)> {
        let viewport = self.viewport();
        let (across, down) = self.patch().pixels;
        let pixel = |offset: BigInt, size| {
            u32::try_from(offset >> self.scale())
                .ok()
                .filter(|&pixel| pixel < size)
        };
        let x = pixel(&cell.x - viewport.corner().x, viewport.width())?;
        let y = pixel(&cell.y - viewport.corner().y, viewport.height())?;
        Some((
            (x / across * self.patch().columns) as u16,
            (y / down) as u16,
        ))
    }

    /// The columns and rows of pixels that show any of some cells.
    pub fn pixels_of(&self, bounds: &Bounds) -> [Range<u32>; 2] {
        let corner = self.viewport().corner();
        let first = &bounds.top_left;
        let last = &bounds.bottom_right;
        let pixel = |offset: BigInt, more: u32| {
            u32::try_from(((offset >> self.scale()) + more).max(BigInt::ZERO)).unwrap_or(u32::MAX)
        };
        [
            pixel(&first.x - &corner.x, 0)..pixel(&last.x - &corner.x, 1),
            pixel(&first.y - &corner.y, 0)..pixel(&last.y - &corner.y, 1),
        ]
    }

    /// The cells of the pixel that a cell is in.
    pub(crate) fn dot_of(&self, cell: &Cell) -> Bounds {
        self.cells_from(Viewport::new(cell, self.scale(), 1, 1).corner(), (1, 1))
    }

    /// The cells of the patch in a column and row of the screen.
    pub(crate) fn patch_at(&self, column: u16, row: u16) -> Bounds {
        let (across, down) = self.patch().pixels;
        let x = u32::from(column) / self.patch().columns * across;
        let y = u32::from(row) * down;
        self.cells_from(
            self.moved(&self.viewport().corner(), x.into(), y.into()),
            (across, down),
        )
    }

    fn cells_from(&self, Cell { x, y }: Cell, pixels: (u32, u32)) -> Bounds {
        let [width, height] =
            [pixels.0, pixels.1].map(|pixels| BigInt::from(pixels) << self.scale());
        Bounds::new(x, y, width, height).expect("a pixel has a cell")
    }
}

fn middle_of(bounds: &Bounds) -> Cell {
    let first = &bounds.top_left;
    let last = &bounds.bottom_right;
    Cell::new((&first.x + &last.x + 1) >> 1, (&first.y + &last.y + 1) >> 1)
}
