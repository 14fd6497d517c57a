//! Formats rows of text as a Markdown table with aligned columns.

use std::fmt::{self, Display};

/// Rows of text, which display as a Markdown table. The first column is aligned to the left, and
/// the others to the right.
#[derive(Clone, Debug)]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these headings, and no rows yet.
    pub fn new(headings: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            headings: to_strings(headings),
            rows: Vec::new(),
        }
    }

    /// Adds a row, which must have one cell for each heading.
    pub fn add(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.rows.push(to_strings(cells));
    }

    /// The number of characters in a column's longest cell or heading.
    fn column_width(&self, column: usize) -> usize {
        let mut width = self.headings[column].chars().count();
        for row in &self.rows {
            width = width.max(row[column].chars().count());
        }
        width
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..self.headings.len())
            .map(|column| self.column_width(column))
            .collect();
        let dashes: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        write_row(f, &self.headings, &widths)?;
        write_row(f, &dashes, &widths)?;
        for row in &self.rows {
            write_row(f, row, &widths)?;
        }
        Ok(())
    }
}

fn to_strings(cells: impl IntoIterator<Item: ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

fn write_row(f: &mut fmt::Formatter<'_>, cells: &[String], widths: &[usize]) -> fmt::Result {
    for (column, cell) in cells.iter().enumerate() {
        let width = widths[column];
        if column == 0 {
            write!(f, "| {cell:<width$} ")?;
        } else {
            write!(f, "| {cell:>width$} ")?;
        }
    }
    writeln!(f, "|")
}
