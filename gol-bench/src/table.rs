//! A table of text.

use std::fmt::{self, Display};

/// Rows of text, which display as a Markdown table.
#[derive(Clone, Debug)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with these headings.
    pub fn new(headings: impl IntoIterator<Item: ToString>) -> Self {
        let mut table = Self(Vec::new());
        table.add(headings);
        table
    }

    /// Adds a row, with a cell for each heading.
    pub fn add(&mut self, cells: impl IntoIterator<Item: ToString>) {
        self.0
            .push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.0
                .iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let rule: Vec<String> = (0..self.0[0].len())
            .map(|column| "-".repeat(width(column)))
            .collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            for (column, cell) in row.iter().enumerate() {
                let width = width(column);
                if column == 0 {
                    write!(f, "| {cell:<width$} ")
                } else {
                    write!(f, "| {cell:>width$} ")
                }?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
