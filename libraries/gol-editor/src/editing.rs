//! The reducer's part for editing: the cursor, the pen, the selection and the floating pattern.

use gol::{BigInt, Pattern, Universe};

use crate::actions::{Edit, Order, Pointer, SelectionAction};
use crate::camera::Cell;
use crate::state::State;
use crate::tool::{Floating, Tool};

impl State {
    pub(crate) fn edit(&mut self, edit: Edit) -> Option<Order> {
        // What was lifted stays in its place when something else is pasted.
        if matches!(edit, Edit::PasteCopy | Edit::PasteText(_)) && !self.lifted.is_empty() {
            (self.tool, self.lifted) = (Tool::Pen(None), Pattern::default());
        }
        match edit {
            Edit::Move(dx, dy) => self.move_cursor(dx, dy),
            Edit::Apply => return self.apply_tool(),
            Edit::NextPen(steps) => {
                let pens = self.scene.cells.base.rule().number_of_states() as i16 - 1;
                self.pen = ((i16::from(self.pen) - 1 + steps).rem_euclid(pens) + 1) as u8;
            }
            Edit::Press(Pointer { row, .. }) if row >= self.camera.size.1 => {}
            Edit::Press(pointer) => return self.point(pointer, true),
            Edit::Drag(pointer) => return self.point(pointer, false),
            Edit::Select if self.selection().is_some() => self.tool = Tool::Pen(None),
            Edit::Select => {
                let dot = self
                    .camera
                    .dot_of(self.cursor.insert(self.visible_cursor()));
                self.tool = Tool::Selection {
                    anchor: dot.clone(),
                    end: dot,
                };
            }
            Edit::SelectAll => match self.scene.bounds.clone() {
                Some(all) => {
                    self.tool = Tool::Selection {
                        anchor: all.clone(),
                        end: all,
                    }
                }
                None => self.message = Some("there is no cell to select".into()),
            },
            Edit::Take(taking) => return self.take(taking),
            Edit::PasteCopy => match self.copy.clone() {
                Some(cells) => self.float(cells, None),
                None => {
                    self.message = Some(
                        "nothing has been copied here. The terminal's own paste takes RLE".into(),
                    );
                }
            },
            Edit::PasteText(text) => return Some(Order::Paste(text)),
            Edit::Turn(turn) => match &self.tool {
                Tool::Floating(floating) => return Some(Order::Turn(floating.cells.clone(), turn)),
                _ => self.message = Some(
                    "only a floating pattern turns: paste one, or select with v and lift with m"
                        .into(),
                ),
            },
            Edit::Floated(cells, corner) => self.float(cells, corner),
            Edit::Lifted(cells, lifted) => {
                self.float(cells, lifted.bounds().map(|bounds| bounds.top_left.clone()));
                self.lifted = lifted;
            }
            Edit::Copied(cells, text) => {
                self.copy = Some(cells);
                return text.map(Order::FillClipboard);
            }
        }
        None
    }

    /// The cursor, or the middle of the screen if it is not in sight.
    fn visible_cursor(&self) -> Cell {
        let cursor = self
            .cursor
            .as_ref()
            .filter(|cursor| self.camera.place_of(cursor).is_some());
        cursor.unwrap_or(self.camera.centre()).clone()
    }

    fn move_cursor(&mut self, dx: i64, dy: i64) {
        let from = self
            .floating()
            .map_or_else(|| self.visible_cursor(), Floating::middle);
        let cursor = self.camera.moved(&from, dx, dy);
        if self.camera.place_of(&cursor).is_none() {
            self.camera.pan(dx.signum(), dy.signum());
        }
        if self.camera.place_of(&cursor).is_none() {
            self.camera.look_at(cursor.clone());
        }
        match &mut self.tool {
            Tool::Pen(_) => {}
            Tool::Selection { end, .. } => *end = self.camera.dot_of(&cursor),
            Tool::Floating(floating) => floating.centre_on(&cursor),
        }
        self.cursor = Some(cursor);
    }

    fn apply_tool(&mut self) -> Option<Order> {
        match &self.tool {
            Tool::Pen(_) => self.toggle(self.visible_cursor()),
            Tool::Selection { .. } => None,
            // The player says if it does not fit, and it then floats again.
            Tool::Floating(floating) => {
                let order = Order::Land(
                    floating.cells.clone(),
                    floating.bounds.top_left.clone(),
                    self.lifted.clone(),
                );
                self.tool = Tool::Pen(None);
                Some(order)
            }
        }
    }

    fn point(
        &mut self,
        Pointer {
            column,
            row,
            is_right,
            selects,
        }: Pointer,
        is_press: bool,
    ) -> Option<Order> {
        let patch = self
            .camera
            .patch_at(column, row.min(self.camera.size.1.saturating_sub(1)));
        let below = is_right && self.camera.patch().pixels == (1, 2);
        let cell = self.camera.moved(&patch.top_left, 0, below.into());
        self.cursor = Some(cell.clone());
        match &mut self.tool {
            Tool::Floating(floating) => floating.centre_on(&cell),
            Tool::Selection { end, .. } if !is_press => *end = patch,
            Tool::Pen(Some(last)) if !is_press => {
                let from = std::mem::replace(last, cell.clone());
                return line(&from, &cell)
                    .filter(|cells| !cells.is_empty() && self.camera.scale() == 0)
                    .map(Order::Draw);
            }
            Tool::Pen(None) if !is_press => {}
            Tool::Pen(_) if !selects => {
                let order = self.toggle(cell.clone());
                self.tool = Tool::Pen(order.is_some().then_some(cell));
                return order;
            }
            _ => {
                self.tool = Tool::Selection {
                    anchor: patch.clone(),
                    end: patch,
                }
            }
        }
        None
    }

    fn toggle(&mut self, cell: Cell) -> Option<Order> {
        self.cursor = Some(cell.clone());
        if self.camera.scale() > 0 {
            self.camera.look_at(cell);
            self.message = Some("a dot is many cells here: zoom in with i to draw".into());
            return None;
        }
        Some(Order::Toggle {
            cell,
            pen: self.pen,
        })
    }

    fn take(&mut self, taking: SelectionAction) -> Option<Order> {
        let Some(selection) = self.selection() else {
            self.message =
                Some("nothing is selected: v starts a selection, and a selects all".into());
            return None;
        };
        self.tool = Tool::Pen(None);
        Some(Order::Take(selection, taking))
    }

    /// With no corner given, it takes the place of the pattern that is floating, or else lies
    /// around the cursor.
    fn float(&mut self, cells: Box<Universe>, corner: Option<Cell>) {
        let middle = self
            .floating()
            .map_or_else(|| self.visible_cursor(), Floating::middle);
        let around = |[width, height]: [BigInt; 2]| {
            corner.unwrap_or(Cell::new(middle.x - width / 2, middle.y - height / 2))
        };
        self.tool = Floating::at(cells, around).map_or(Tool::Pen(None), Tool::Floating);
    }
}

/// The cells after one, up to another. `None` if they are further apart than any screen is wide.
fn line(from: &Cell, to: &Cell) -> Option<Vec<Cell>> {
    let [dx, dy] = [&to.x - &from.x, &to.y - &from.y]
        .map(|distance| i16::try_from(distance).ok().map(f64::from));
    let dx = dx?;
    let dy = dy?;
    let steps = dx.abs().max(dy.abs());
    let along = |distance: f64, step: u32| (distance * f64::from(step) / steps).round() as i64;
    Some(
        (1..=steps as u32)
            .map(|step| Cell::new(&from.x + along(dx, step), &from.y + along(dy, step)))
            .collect(),
    )
}
