//! Which cells are on the screen.

use std::ops::Range;

use gol::{BigInt, Bounds, Coordinate, Pattern, Viewport};

use super::Glyphs;

pub(super) type Cell = Coordinate<BigInt>;

const SQUARES: i32 = -2;
const HALF_BLOCKS: i32 = -1;
/// A spaceship's bounds sway as it goes. A camera that follows lets them stray by so many pixels.
const SLACK: i64 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Camera {
    centre: Cell,
    /// From 0 up, a pixel is 2^`zoom` cells across. Below that a pixel is a cell, and the glyphs grow.
    zoom: i32,
    is_emoji: bool,
    /// The room for cells, in the terminal's columns and rows.
    pub(super) size: (u16, u16),
}

impl Camera {
    pub(super) fn new(is_emoji: bool) -> Self {
        Self { centre: Cell::default(), zoom: if is_emoji { 0 } else { HALF_BLOCKS }, is_emoji, size: (0, 0) }
    }

    pub(super) fn glyphs(&self) -> Glyphs {
        match self.zoom {
            _ if self.is_emoji => Glyphs::Emoji,
            SQUARES => Glyphs::Squares,
            HALF_BLOCKS => Glyphs::HalfBlocks,
            _ => Glyphs::Braille,
        }
    }

    pub(super) fn scale(&self) -> u32 {
        self.zoom.max(0) as u32
    }

    fn pixels(&self) -> (u32, u32) {
        let (across, down) = self.glyphs().pixels();
        (u32::from(self.size.0) / self.glyphs().columns() * across, u32::from(self.size.1) * down)
    }

    pub(super) fn viewport(&self) -> Viewport {
        let (width, height) = self.pixels();
        let corner = self.moved(&self.centre, -i64::from(width / 2), -i64::from(height / 2));
        Viewport::new(&corner, self.scale(), width, height)
    }

    /// The cell that is some pixels away from another.
    pub(super) fn moved(&self, cell: &Cell, dx: i64, dy: i64) -> Cell {
        Cell::new(&cell.x + (BigInt::from(dx) << self.scale()), &cell.y + (BigInt::from(dy) << self.scale()))
    }

    /// Moves by eighths of the screen.
    pub(super) fn pan(&mut self, dx: i64, dy: i64) {
        let (width, height) = self.pixels();
        self.centre = self.moved(&self.centre, dx * i64::from(width.div_ceil(8)), dy * i64::from(height.div_ceil(8)));
    }

    pub(super) fn zoom_out(&mut self, steps: i32) {
        self.zoom = (self.zoom + steps).clamp(if self.is_emoji { 0 } else { SQUARES }, Pattern::MAX_LEVEL as i32);
    }

    pub(super) fn centre(&self) -> &Cell {
        &self.centre
    }

    pub(super) fn look_at(&mut self, cell: Cell) {
        self.centre = cell;
    }

    pub(super) fn keep_up_with(&mut self, bounds: &Bounds) {
        let [least, most] = [-SLACK, SLACK].map(|slack| self.moved(&middle_of(bounds), slack, slack));
        let Cell { x, y } = self.centre.clone();
        self.centre = Cell::new(x.clamp(least.x, most.x), y.clamp(least.y, most.y));
    }

    /// The closest view of all the cells, but no closer than at the start.
    pub(super) fn fit(&mut self, bounds: Option<&Bounds>) {
        *self = Self { size: self.size, ..Self::new(self.is_emoji) };
        let Some(bounds) = bounds else { return };
        let (first, last) = (&bounds.top_left, &bounds.bottom_right);
        self.centre = middle_of(bounds);
        let is_hidden = |camera: &Self| camera.place_of(first).and(camera.place_of(last)).is_none();
        // A screen with no room never shows both.
        let enough = bounds.width().max(bounds.height()).bits() as i32 + 1;
        while self.zoom < enough && is_hidden(self) {
            self.zoom += 1;
        }
    }

    /// The column and row of the terminal that show a cell, if any does.
    pub(super) fn place_of(&self, cell: &Cell) -> Option<(u16, u16)> {
        let (viewport, (across, down)) = (self.viewport(), self.glyphs().pixels());
        let pixel = |offset: BigInt, size| u32::try_from(offset >> self.scale()).ok().filter(|&pixel| pixel < size);
        let x = pixel(&cell.x - viewport.corner().x, viewport.width())?;
        let y = pixel(&cell.y - viewport.corner().y, viewport.height())?;
        Some(((x / across * self.glyphs().columns()) as u16, (y / down) as u16))
    }

    /// The columns and rows of pixels that show any of some cells.
    pub(super) fn pixels_of(&self, bounds: &Bounds) -> [Range<u32>; 2] {
        let (corner, first, last) = (self.viewport().corner(), &bounds.top_left, &bounds.bottom_right);
        let pixel = |offset: BigInt, more: u32| {
            u32::try_from(((offset >> self.scale()) + more).max(BigInt::ZERO)).unwrap_or(u32::MAX)
        };
        [
            pixel(&first.x - &corner.x, 0)..pixel(&last.x - &corner.x, 1),
            pixel(&first.y - &corner.y, 0)..pixel(&last.y - &corner.y, 1),
        ]
    }

    /// The cells of the pixel that a cell is in.
    pub(super) fn dot_of(&self, cell: &Cell) -> Bounds {
        self.cells_from(Viewport::new(cell, self.scale(), 1, 1).corner(), (1, 1))
    }

    /// The cells of the glyph in a column and row of the terminal.
    pub(super) fn glyph_at(&self, column: u16, row: u16) -> Bounds {
        let (across, down) = self.glyphs().pixels();
        let (x, y) = (u32::from(column) / self.glyphs().columns() * across, u32::from(row) * down);
        self.cells_from(self.moved(&self.viewport().corner(), x.into(), y.into()), (across, down))
    }

    fn cells_from(&self, Cell { x, y }: Cell, pixels: (u32, u32)) -> Bounds {
        let [width, height] = [pixels.0, pixels.1].map(|pixels| BigInt::from(pixels) << self.scale());
        Bounds::new(x, y, width, height).expect("a pixel has a cell")
    }
}

fn middle_of(bounds: &Bounds) -> Cell {
    let (first, last) = (&bounds.top_left, &bounds.bottom_right);
    Cell::new((&first.x + &last.x + 1) >> 1, (&first.y + &last.y + 1) >> 1)
}
