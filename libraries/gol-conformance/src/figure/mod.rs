//! The drawing in a report. A **figure** is a few sets of cells, drawn side by side as **panels**:
//!
//! ```text
//!    y   expected   got        differs
//!   25   |..~..|    |..~..|    |..~..|
//!   26   |O.~.O|    |..~.O|    |X.~..|
//!   27   |..~..|    |..~..|    |..~..|
//!   x runs from 0 to 1, then 62 to 63. ~ is empty space, left out.
//!   The board is 64x48, and its edges wrap round.
//! ```

mod axis;

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use self::axis::{Axis, Line};
use crate::oracle::{Cell, Cells, Space};

// A panel has at most this many columns and rows of cells, so that four panels and the rest of a
// report fit on a screen.
const MAX_COLUMNS: usize = 20;
const MAX_ROWS: usize = 16;

#[derive(Debug)]
pub(crate) struct Figure {
    space: Space,
    panels: Vec<Panel>,
    /// If the cells do not all fit, the drawing shows those around this cell.
    pub(crate) focus: Cell,
    /// The cells of the panel titled "before", if there is such a panel.
    pub(crate) before: Option<Cells>,
}

#[derive(Debug)]
struct Panel {
    title: &'static str,
    /// The character that is drawn for each of `cells`.
    symbol: char,
    cells: Cells,
}

impl Figure {
    /// A figure with a single panel.
    pub(crate) fn of_cells(space: &Space, cells: &Cells) -> Self {
        Self {
            space: *space,
            panels: vec![Panel::of_alive_cells("the cells", cells)],
            focus: cells.first().copied().unwrap_or_default(),
            before: None,
        }
    }

    /// A figure with the panels "before" (if it is given), "expected" and "got".
    pub(crate) fn side_by_side(
        space: &Space,
        before: Option<&Cells>,
        expected: &Cells,
        got: &Cells,
    ) -> Self {
        let mut panels = Vec::new();
        if let Some(before) = before {
            panels.push(Panel::of_alive_cells("before", before));
        }
        panels.push(Panel::of_alive_cells("expected", expected));
        panels.push(Panel::of_alive_cells("got", got));
        Self {
            space: *space,
            panels,
            focus: expected.first().copied().unwrap_or_default(),
            before: before.cloned(),
        }
    }

    /// As [`side_by_side`](Self::side_by_side), with a last panel that marks the differences.
    pub(crate) fn of_differences(
        space: &Space,
        before: Option<&Cells>,
        expected: &Cells,
        got: &Cells,
    ) -> Self {
        let differences = got.symmetric_difference(expected).copied().collect();
        Self::side_by_side(space, before, expected, got).with_marks("differs", differences)
    }

    /// Adds a panel that draws each of `cells` as an `X`, and moves the focus to the first of them.
    pub(crate) fn with_marks(mut self, title: &'static str, cells: Cells) -> Self {
        if let Some(&first) = cells.first() {
            self.focus = first;
        }
        self.panels.push(Panel {
            title,
            symbol: 'X',
            cells,
        });
        self
    }

    /// The columns and the rows to draw, which all the panels share.
    fn axes(&self) -> (Axis, Axis) {
        let (focus_x, focus_y) = self.focus;
        let mut occupied_x = BTreeSet::from([focus_x]);
        let mut occupied_y = BTreeSet::from([focus_y]);
        for &(x, y) in self.panels.iter().flat_map(|panel| &panel.cells) {
            occupied_x.insert(x);
            occupied_y.insert(y);
        }
        let columns = Axis::new(
            &occupied_x,
            focus_x,
            self.space.columns().as_ref(),
            MAX_COLUMNS,
        );
        let rows = Axis::new(&occupied_y, focus_y, self.space.rows().as_ref(), MAX_ROWS);
        (columns, rows)
    }

    /// One line of text across all the panels. `text_of` gives each panel's part of the line.
    fn join_panels(&self, columns: &Axis, text_of: impl Fn(&Panel) -> String) -> String {
        let mut line = String::new();
        for panel in &self.panels {
            let width = columns.lines.len().max(panel.title.len());
            line += &format!("   {:width$}", text_of(panel));
        }
        line.trim_end().to_string()
    }

    /// The text under the panels.
    fn legend(&self, columns: &Axis, rows: &Axis) -> String {
        let mut legend = format!("  x runs from {}.", columns.describe_ranges());
        if columns.has_gap() || rows.has_gap() {
            legend += " ~ is empty space, left out.";
        }
        if columns.is_cropped || rows.is_cropped {
            legend += " There are more cells than are shown.";
        }
        if self.space != Space::UNBOUNDED {
            legend += "\n  ";
            legend += &describe_grid(&self.space);
        }
        legend
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const INDENT: usize = 2;
        let (columns, rows) = self.axes();
        let longest_label = rows.lines.iter().map(|&row| row_label(row).len()).max();
        let label_width = INDENT + longest_label.unwrap_or(0);

        let titles = self.join_panels(&columns, |panel| panel.title.to_string());
        writeln!(f, "{:>label_width$}{titles}", "y")?;
        for &row in &rows.lines {
            let symbols = self.join_panels(&columns, |panel| panel.draw_row(&columns, row));
            writeln!(f, "{:>label_width$}{symbols}", row_label(row))?;
        }
        f.write_str(&self.legend(&columns, &rows))
    }
}

impl Panel {
    fn of_alive_cells(title: &'static str, cells: &Cells) -> Self {
        Self {
            title,
            symbol: 'O',
            cells: cells.clone(),
        }
    }

    fn draw_row(&self, columns: &Axis, row: Line) -> String {
        columns
            .lines
            .iter()
            .map(|&column| self.symbol_at(column, row))
            .collect()
    }

    fn symbol_at(&self, column: Line, row: Line) -> char {
        match (column, row) {
            (Line::Edge, Line::Edge) => '+',
            (Line::Edge, _) => '|',
            (_, Line::Edge) => '-',
            (Line::Gap, _) | (_, Line::Gap) => '~',
            (Line::Coordinate(x), Line::Coordinate(y)) => {
                if self.cells.contains(&(x, y)) {
                    self.symbol
                } else {
                    '.'
                }
            }
        }
    }
}

/// The row's y, or nothing for a gap or an edge.
fn row_label(row: Line) -> String {
    match row.coordinate() {
        Some(y) => y.to_string(),
        None => String::new(),
    }
}

/// A sentence that describes a bounded grid and its edges. A *board* is a backend's own grid of
/// fixed size, and is described by that size. Any other grid is described by its suffix in a rule
/// string, such as `:T30,20`.
fn describe_grid(space: &Space) -> String {
    let edges = if space.wraps() {
        "wrap round"
    } else {
        "have dead cells past them"
    };
    if space.is_board() {
        let Space { width, height, .. } = space;
        format!("The board is {width}x{height}, and its edges {edges}.")
    } else if space.has_simple_edges() {
        format!("The grid is {}, and its edges {edges}.", space.suffix())
    } else {
        format!("The grid is {}.", space.suffix())
    }
}
