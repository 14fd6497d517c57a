//! How each [`Edit`] changes the [`State`]. This is the part of [`reduce`](crate::reduce) that
//! handles the cursor, the mouse, the selection and the floating pattern.
//!
//! Nothing here changes the pattern itself. A method that needs such a change returns an [`Order`]
//! for the *player*, which is the part of the editor that owns and runs the pattern.
//!
//! Pasted cells *float* over the pattern until the user *lands* them. To *lift* selected cells is
//! to make them float. A *patch* is the smallest part of the screen that the mouse can point at.

use std::mem;

use gol::{Bounds, Orientation, Pattern, Universe};

use crate::actions::{Edit, Order, Pointer, SelectionAction};
use crate::camera::Cell;
use crate::state::State;
use crate::tool::{Floating, Tool};

impl State {
    pub(crate) fn apply_edit(&mut self, edit: Edit) -> Option<Order> {
        // A paste replaces the floating pattern. If that pattern was lifted, landing the paste must
        // not clear the place that it came from.
        if matches!(edit, Edit::PasteClipboard | Edit::PasteText(_)) {
            self.cancel_lift();
        }
        // The first group of edits may return an order. The second group only changes the state.
        match edit {
            Edit::Apply => return self.apply_tool(),
            Edit::Press(pointer) => return self.press_mouse(pointer),
            Edit::Drag(pointer) => return self.drag_mouse(pointer),
            Edit::UseSelection(action) => return self.use_selection(action),
            Edit::PasteText(text) => return Some(Order::Paste(text)),
            Edit::Turn(orientation) => return self.turn_floating(orientation),
            Edit::Copied { cells, rle } => {
                self.clipboard = Some(cells);
                return rle.map(Order::FillClipboard);
            }

            Edit::Move(dx, dy) => self.move_cursor(dx, dy),
            Edit::ChangePen(steps) => self.change_pen(steps),
            Edit::Select => self.toggle_selection(),
            Edit::SelectAll => self.select_all(),
            Edit::PasteClipboard => self.paste_clipboard(),
            Edit::Floated { cells, top_left } => self.float(cells, top_left),
            Edit::Lifted { cells, lifted_from } => {
                let top_left = lifted_from.bounds().map(|bounds| bounds.top_left.clone());
                self.float(cells, top_left);
                self.lifted = lifted_from;
            }
        }
        None
    }

    /// The cell under the cursor, or the centre of the screen if the cursor is not on the screen.
    fn visible_cursor(&self) -> Cell {
        match &self.cursor {
            Some(cursor) if self.camera.shows(cursor) => cursor.clone(),
            _ => self.camera.centre().clone(),
        }
    }

    /// The centre of the floating pattern if there is one, and otherwise the visible cursor.
    fn tool_position(&self) -> Cell {
        match self.floating() {
            Some(floating) => floating.centre(),
            None => self.visible_cursor(),
        }
    }

    /// Moves the cursor right and down by a number of pixels. A floating pattern follows the
    /// cursor, and so does the end of a selection.
    pub(crate) fn move_cursor(&mut self, dx: i64, dy: i64) {
        let cursor = self.camera.offset_by_pixels(&self.tool_position(), dx, dy);
        if !self.camera.shows(&cursor) {
            self.camera.pan(dx.signum(), dy.signum());
        }
        // One step of panning is not enough after a long move.
        if !self.camera.shows(&cursor) {
            self.camera.centre_on(cursor.clone());
        }
        match &mut self.tool {
            Tool::Pen | Tool::Stroke { .. } => {}
            Tool::Selection { end_bounds, .. } => {
                *end_bounds = self.camera.cells_in_same_pixel(&cursor);
            }
            Tool::Floating(floating) => floating.centre_on(&cursor),
        }
        self.cursor = Some(cursor);
    }

    fn change_pen(&mut self, steps: i16) {
        // The pen is the cell state that the user draws with. It is never 0, so the pens are states
        // 1, 2, 3 and so on, at indices 0, 1, 2 and so on.
        let pen_count = self.scene.rule().number_of_states() as i16 - 1;
        let index = i16::from(self.pen) - 1;
        let new_index = (index + steps).rem_euclid(pen_count);
        self.pen = (new_index + 1) as u8;
    }

    /// Toggles the cell at the cursor, or lands the floating pattern.
    pub(crate) fn apply_tool(&mut self) -> Option<Order> {
        match &self.tool {
            Tool::Pen | Tool::Stroke { .. } => self.toggle_cell(self.visible_cursor()),
            Tool::Selection { .. } => None,
            Tool::Floating(floating) => {
                let order = Order::LandFloating {
                    cells: floating.cells.clone(),
                    top_left: floating.bounds.top_left.clone(),
                    lifted_from: self.lifted.clone(),
                };
                // The cells stop floating now. If they do not fit on the grid, the player makes
                // them float again.
                self.tool = Tool::Pen;
                Some(order)
            }
        }
    }

    /// Moves the cursor to `cell`, and returns the order that toggles it. If the camera is zoomed
    /// too far out to tell cells apart, this centres the camera on the cell instead, ready to zoom
    /// in.
    fn toggle_cell(&mut self, cell: Cell) -> Option<Order> {
        self.cursor = Some(cell.clone());
        if !self.has_a_pixel_for_each_cell() {
            self.camera.centre_on(cell);
            self.message = Some("too far out to draw: press i to zoom in".into());
            return None;
        }
        Some(Order::StartStroke {
            cell,
            pen: self.pen,
        })
    }

    fn has_a_pixel_for_each_cell(&self) -> bool {
        self.camera.scale() == 0
    }
}

/// The mouse.
impl State {
    fn press_mouse(&mut self, pointer: Pointer) -> Option<Order> {
        let (_, rows) = self.camera.size;
        // The rows below the cells belong to the front end, for such things as a status line.
        if pointer.row >= rows {
            return None;
        }
        let (patch, cell) = self.patch_and_cell_under(pointer);
        self.cursor = Some(cell.clone());
        match &mut self.tool {
            Tool::Floating(floating) => floating.centre_on(&cell),
            Tool::Pen | Tool::Stroke { .. } if !pointer.has_modifier => {
                return self.start_stroke(cell);
            }
            // A modifier is held, or there is already a selection: start a new selection.
            _ => self.tool = Tool::selection_of(patch),
        }
        None
    }

    fn start_stroke(&mut self, cell: Cell) -> Option<Order> {
        let order = self.toggle_cell(cell.clone());
        self.tool = match order {
            Some(_) => Tool::Stroke { last_cell: cell },
            None => Tool::Pen,
        };
        order
    }

    fn drag_mouse(&mut self, pointer: Pointer) -> Option<Order> {
        let (patch, cell) = self.patch_and_cell_under(pointer);
        self.cursor = Some(cell.clone());
        match &mut self.tool {
            Tool::Pen => {}
            Tool::Floating(floating) => floating.centre_on(&cell),
            Tool::Selection { end_bounds, .. } => *end_bounds = patch,
            Tool::Stroke { last_cell } => {
                let previous_cell = mem::replace(last_cell, cell.clone());
                let line = line_between(&previous_cell, &cell)?;
                if !line.is_empty() && self.has_a_pixel_for_each_cell() {
                    return Some(Order::ContinueStroke(line));
                }
            }
        }
        None
    }

    /// The cells of the patch under the mouse, and the one cell among them that the mouse points
    /// at. A mouse that has been dragged below the last row of cells counts as being on that row.
    fn patch_and_cell_under(&self, pointer: Pointer) -> (Bounds, Cell) {
        let (_, rows) = self.camera.size;
        let row = pointer.row.min(rows.saturating_sub(1));
        let patch = self.camera.cells_in_patch(pointer.column, row);

        // The mouse cannot point within a patch. So where a patch has one pixel above another, the
        // left button chooses the upper pixel and the right button the lower.
        let has_upper_and_lower_pixel = self.camera.patch().pixels == (1, 2);
        let cell = if has_upper_and_lower_pixel && pointer.is_right_button {
            self.camera.offset_by_pixels(&patch.top_left, 0, 1)
        } else {
            patch.top_left.clone()
        };
        (patch, cell)
    }
}

/// The selection.
impl State {
    fn toggle_selection(&mut self) {
        if self.selection().is_some() {
            self.tool = Tool::Pen;
            return;
        }
        let cursor = self.visible_cursor();
        self.tool = Tool::selection_of(self.camera.cells_in_same_pixel(&cursor));
        self.cursor = Some(cursor);
    }

    fn select_all(&mut self) {
        match &self.scene.bounds {
            Some(bounds) => self.tool = Tool::selection_of(bounds.clone()),
            None => self.message = Some("there are no cells to select".into()),
        }
    }

    fn use_selection(&mut self, action: SelectionAction) -> Option<Order> {
        let Some(selection) = self.selection() else {
            let message = "nothing is selected: v starts a selection, and a selects all";
            self.message = Some(message.into());
            return None;
        };
        self.tool = Tool::Pen;
        Some(Order::UseSelection(selection, action))
    }
}

/// The floating pattern.
impl State {
    /// If the floating pattern was lifted, discards it. The lifted cells stay in their original
    /// place.
    fn cancel_lift(&mut self) {
        if !self.lifted.is_empty() {
            self.tool = Tool::Pen;
            self.lifted = Pattern::default();
        }
    }

    fn paste_clipboard(&mut self) {
        let Some(cells) = self.clipboard.clone() else {
            let message =
                "nothing has been copied. To paste a file's text, use the terminal's paste key";
            self.message = Some(message.into());
            return;
        };
        let top_left = None;
        self.float(cells, top_left);
    }

    fn turn_floating(&mut self, orientation: Orientation) -> Option<Order> {
        let Some(floating) = self.floating() else {
            let message = "nothing to turn: paste a pattern, or select with v and lift with m";
            self.message = Some(message.into());
            return None;
        };
        Some(Order::Turn(floating.cells.clone(), orientation))
    }

    /// Makes `cells` the floating pattern. With no `top_left`, the cells are centred on the pattern
    /// that was floating before, or else on the cursor.
    fn float(&mut self, cells: Box<Universe>, top_left: Option<Cell>) {
        let Some(mut floating) = Floating::new(cells) else {
            self.tool = Tool::Pen;
            return;
        };
        match top_left {
            Some(top_left) => floating.move_top_left_to(top_left),
            None => floating.centre_on(&self.tool_position()),
        }
        self.tool = Tool::Floating(floating);
    }
}

/// The cells of an unbroken straight line, excluding `start` and including `end`. Returns `None` if
/// the distance does not fit in an `i16`. No screen is that wide.
fn line_between(start: &Cell, end: &Cell) -> Option<Vec<Cell>> {
    let dx = f64::from(i16::try_from(&end.x - &start.x).ok()?);
    let dy = f64::from(i16::try_from(&end.y - &start.y).ok()?);
    let step_count = dx.abs().max(dy.abs());
    let mut line = Vec::new();
    for step in 1..=step_count as u32 {
        let x_offset = (dx * f64::from(step) / step_count).round() as i64;
        let y_offset = (dy * f64::from(step) / step_count).round() as i64;
        line.push(Cell::new(&start.x + x_offset, &start.y + y_offset));
    }
    Some(line)
}
