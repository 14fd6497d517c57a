//! The camera, which decides which cells are on the screen, and converts between three units:
//!
//! - A *cell* is a cell of the pattern.
//! - A *pixel* is the smallest dot that the screen can draw. It shows one cell or, when the camera
//!   is zoomed far out, a square of 2^`scale` by 2^`scale` cells.
//! - A [`Patch`] is the smallest part of the screen that the mouse can point at, such as one
//!   character of a terminal. Its position is a column and a row, and it may hold several pixels.
//!
//! Zooming out first puts more pixels in each patch, and then more cells in each pixel. For
//! example, in a terminal:
//!
//! ```text
//! zoom   patch                      pixels in a patch   cells in a pixel
//!    0   two full-block characters  1x1                 1x1
//!    1   a half-block character     1x2                 1x1
//!    2   a Braille character        2x4                 1x1
//!    3   a Braille character        2x4                 2x2
//!    4   a Braille character        2x4                 4x4
//! ```

use std::ops::Range;

use gol::{BigInt, Bounds, Coordinate, Pattern, Viewport};

/// The position of a cell. Its coordinates can be of any size.
pub type Cell = Coordinate<BigInt>;

/// How far the centre of a followed pattern may drift before the camera moves. A spaceship's bounds
/// wobble from one generation to the next, so with too little slack the picture would shake, and
/// with too much the pattern would sit off centre.
const FOLLOW_SLACK_PIXELS: i64 = 2;

/// One step of panning moves the camera by an eighth of the screen.
const PAN_STEPS_PER_SCREEN: u32 = 8;

/// The smallest part of the screen that the mouse can point at, such as one character of a
/// terminal. A patch is always one row high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The width and the height of the patch, in pixels.
    pub pixels: (u32, u32),
    /// The width of the patch, in columns of the screen.
    pub columns: u32,
}

/// Which cells are on the screen, and how large they are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The cell at the centre of the screen.
    centre: Cell,
    /// The kinds of patch that the front end can draw, starting with the closest view.
    patches: Vec<Patch>,
    /// An index into `patches`. It may go past the last patch, and each further step then doubles
    /// the number of cells across a pixel.
    zoom: usize,
    initial_zoom: usize,
    /// The number of columns and of rows in the part of the screen that shows cells.
    pub size: (u16, u16),
}

impl Camera {
    /// Takes the kinds of patch that the front end can draw, starting with the closest view. The
    /// camera starts with `patches[initial_zoom]`. When it zooms out past the last patch, it keeps
    /// that patch and puts more cells in each pixel.
    ///
    /// # Panics
    /// If `initial_zoom` is not an index into `patches`.
    pub fn new(patches: Vec<Patch>, initial_zoom: usize) -> Self {
        assert!(initial_zoom < patches.len());
        Self {
            centre: Cell::default(),
            patches,
            zoom: initial_zoom,
            initial_zoom,
            size: (0, 0),
        }
    }

    /// The index of the current patch in the list that was given to [`new`](Self::new).
    pub fn patch_index(&self) -> usize {
        self.zoom.min(self.last_patch_index())
    }

    fn last_patch_index(&self) -> usize {
        self.patches.len() - 1
    }

    pub(crate) fn patch(&self) -> Patch {
        self.patches[self.patch_index()]
    }

    /// A pixel is 2^`scale` cells across.
    pub fn scale(&self) -> u32 {
        let steps_past_last_patch = self.zoom - self.patch_index();
        steps_past_last_patch as u32
    }

    /// The width and the height of the screen, in pixels.
    fn size_in_pixels(&self) -> (u32, u32) {
        // The patch just past the bottom right corner starts at the pixel (width, height).
        let (columns, rows) = self.size;
        self.first_pixel_of_patch(columns, rows)
    }

    /// The x and y of the top left pixel of the patch at a column and row of the screen.
    fn first_pixel_of_patch(&self, column: u16, row: u16) -> (u32, u32) {
        let patch = self.patch();
        let (patch_width, patch_height) = patch.pixels;
        let patches_to_the_left = u32::from(column) / patch.columns;
        let patches_above = u32::from(row);
        (
            patches_to_the_left * patch_width,
            patches_above * patch_height,
        )
    }

    /// The rectangle of pixels that is on the screen.
    pub fn viewport(&self) -> Viewport {
        let (width, height) = self.size_in_pixels();
        let half_width = i64::from(width / 2);
        let half_height = i64::from(height / 2);
        let top_left = self.offset_by_pixels(&self.centre, -half_width, -half_height);
        Viewport::new(&top_left, self.scale(), width, height)
    }

    /// The cell that is `dx` pixels to the right of `cell`, and `dy` pixels below it.
    pub(crate) fn offset_by_pixels(&self, cell: &Cell, dx: i64, dy: i64) -> Cell {
        Cell::new(
            &cell.x + self.pixels_to_cells(dx),
            &cell.y + self.pixels_to_cells(dy),
        )
    }

    /// Converts a distance in pixels to a distance in cells.
    fn pixels_to_cells(&self, pixels: impl Into<BigInt>) -> BigInt {
        pixels.into() << self.scale()
    }

    /// Converts a distance in cells to a distance in pixels, rounding down.
    fn cells_to_pixels(&self, cells: BigInt) -> BigInt {
        cells >> self.scale()
    }

    pub(crate) fn pan(&mut self, steps_right: i64, steps_down: i64) {
        let (width, height) = self.size_in_pixels();
        let dx = steps_right * i64::from(width.div_ceil(PAN_STEPS_PER_SCREEN));
        let dy = steps_down * i64::from(height.div_ceil(PAN_STEPS_PER_SCREEN));
        self.centre = self.offset_by_pixels(&self.centre, dx, dy);
    }

    /// A negative number of steps zooms in.
    pub(crate) fn zoom_out(&mut self, steps: i32) {
        // At `max_zoom`, one pixel is as wide as the largest possible pattern.
        let max_zoom = self.last_patch_index() + Pattern::MAX_LEVEL as usize;
        let zoom = self.zoom.saturating_add_signed(steps as isize);
        self.zoom = zoom.min(max_zoom);
    }

    pub(crate) fn centre(&self) -> &Cell {
        &self.centre
    }

    pub(crate) fn centre_on(&mut self, cell: Cell) {
        self.centre = cell;
    }

    /// Moves just far enough to be within [`FOLLOW_SLACK_PIXELS`] of the centre of `bounds`.
    pub(crate) fn follow(&mut self, bounds: &Bounds) {
        let target = centre_of(bounds);
        let min = self.offset_by_pixels(&target, -FOLLOW_SLACK_PIXELS, -FOLLOW_SLACK_PIXELS);
        let max = self.offset_by_pixels(&target, FOLLOW_SLACK_PIXELS, FOLLOW_SLACK_PIXELS);
        let Cell { x, y } = self.centre.clone();
        self.centre = Cell::new(x.clamp(min.x, max.x), y.clamp(min.y, max.y));
    }

    /// Moves to the closest view that shows all of `bounds`, but no closer than the initial zoom.
    /// With no bounds, moves to the origin.
    pub(crate) fn fit(&mut self, bounds: Option<&Bounds>) {
        self.zoom = self.initial_zoom;
        let Some(bounds) = bounds else {
            self.centre = Cell::default();
            return;
        };
        self.centre = centre_of(bounds);

        // A screen with no rows or columns shows nothing at any zoom, so the loop needs a limit. At
        // `zoom_limit`, one pixel is wider than the bounds.
        let longer_side = bounds.width().max(bounds.height());
        let scale_limit = longer_side.bits() as usize + 1;
        let zoom_limit = self.last_patch_index() + scale_limit;
        while self.zoom < zoom_limit && !self.shows_all_of(bounds) {
            self.zoom += 1;
        }
    }

    fn shows_all_of(&self, bounds: &Bounds) -> bool {
        self.shows(&bounds.top_left) && self.shows(&bounds.bottom_right)
    }

    /// Whether a cell is on the screen.
    pub(crate) fn shows(&self, cell: &Cell) -> bool {
        self.screen_position_of(cell).is_some()
    }

    /// The column and row at which a cell is shown, or `None` if the cell is off the screen.
    pub fn screen_position_of(&self, cell: &Cell) -> Option<(u16, u16)> {
        let viewport = self.viewport();
        let top_left = viewport.corner();
        let x = u32::try_from(self.cells_to_pixels(&cell.x - top_left.x)).ok()?;
        let y = u32::try_from(self.cells_to_pixels(&cell.y - top_left.y)).ok()?;
        if x >= viewport.width() || y >= viewport.height() {
            return None;
        }
        let patch = self.patch();
        let (patch_width, patch_height) = patch.pixels;
        let column = x / patch_width * patch.columns;
        let row = y / patch_height;
        Some((column as u16, row as u16))
    }

    /// The ranges of x and of y of the pixels that show any part of `bounds`, counted from the top
    /// left of the screen. The ranges may reach past the right and the bottom of the screen.
    pub fn pixels_of(&self, bounds: &Bounds) -> [Range<u32>; 2] {
        let origin = self.viewport().corner();
        let left = self.cells_to_pixels(&bounds.top_left.x - &origin.x);
        let right = self.cells_to_pixels(&bounds.bottom_right.x - &origin.x);
        let top = self.cells_to_pixels(&bounds.top_left.y - &origin.y);
        let bottom = self.cells_to_pixels(&bounds.bottom_right.y - &origin.y);
        // `right` and `bottom` are the last pixels, and a range ends one past its last.
        [
            clamp_to_u32(left)..clamp_to_u32(right + 1),
            clamp_to_u32(top)..clamp_to_u32(bottom + 1),
        ]
    }

    /// The square of cells that share a pixel with `cell`.
    pub(crate) fn cells_in_same_pixel(&self, cell: &Cell) -> Bounds {
        // A viewport's corner is rounded down to a whole pixel.
        let top_left_of_pixel = Viewport::new(cell, self.scale(), 1, 1).corner();
        self.cells_in_pixels(top_left_of_pixel, 1, 1)
    }

    /// The rectangle of cells that is shown by the patch at a column and row of the screen.
    pub(crate) fn cells_in_patch(&self, column: u16, row: u16) -> Bounds {
        let (x, y) = self.first_pixel_of_patch(column, row);
        let top_left = self.offset_by_pixels(&self.viewport().corner(), x.into(), y.into());
        let (width, height) = self.patch().pixels;
        self.cells_in_pixels(top_left, width, height)
    }

    /// The rectangle of cells that starts at `top_left` and is `width` by `height` pixels.
    fn cells_in_pixels(&self, top_left: Cell, width: u32, height: u32) -> Bounds {
        let width = self.pixels_to_cells(width);
        let height = self.pixels_to_cells(height);
        Bounds::new(top_left.x, top_left.y, width, height).expect("a pixel has at least one cell")
    }
}

/// The cell at the centre of `bounds`. If the centre lies between two cells, the result is the
/// right or the lower of the two.
fn centre_of(bounds: &Bounds) -> Cell {
    // Adding 1 before halving rounds up. `>> 1` halves negative numbers in the same way as positive
    // ones, whereas `/ 2` would round them towards zero.
    let x = (&bounds.top_left.x + &bounds.bottom_right.x + 1) >> 1;
    let y = (&bounds.top_left.y + &bounds.bottom_right.y + 1) >> 1;
    Cell::new(x, y)
}

fn clamp_to_u32(number: BigInt) -> u32 {
    u32::try_from(number.max(BigInt::ZERO)).unwrap_or(u32::MAX)
}
