//! Draws a few grids side by side, as rows of `.` and `O`, leaving out the empty stretches between
//! their cells.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::ops::Range;

use crate::oracle::{Cell, Cells, Space};

const MAX_COLUMNS: usize = 20;
const MAX_ROWS: usize = 16;
/// Empty stretches shorter than this are drawn.
const MIN_GAP: u64 = 4;

#[derive(Debug)]
pub(crate) struct Figure {
    space: Space,
    panels: Vec<Panel>,
    /// What is drawn if there is not room for all.
    pub(crate) focus: Cell,
    pub(crate) before: Option<Cells>,
}

#[derive(Debug)]
struct Panel {
    title: &'static str,
    symbol: char,
    cells: Cells,
}

/// A column or a row of the drawing.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    At(i64),
    Gap,
    Edge,
}

impl Figure {
    pub(crate) fn of(space: &Space, title: &'static str, cells: &Cells) -> Self {
        let panels = vec![Panel {
            title,
            symbol: 'O',
            cells: cells.clone(),
        }];
        Self {
            space: *space,
            panels,
            focus: cells.first().copied().unwrap_or_default(),
            before: None,
        }
    }

    pub(crate) fn listing(
        space: &Space,
        before: Option<&Cells>,
        expected: &Cells,
        got: &Cells,
    ) -> Self {
        let mut figure = Self::of(space, "expected", expected);
        figure.panels.splice(
            ..0,
            before.map(|cells| Panel {
                title: "before",
                symbol: 'O',
                cells: cells.clone(),
            }),
        );
        figure.panels.push(Panel {
            title: "got",
            symbol: 'O',
            cells: got.clone(),
        });
        Self {
            before: before.cloned(),
            ..figure
        }
    }

    pub(crate) fn comparing(
        space: &Space,
        before: Option<&Cells>,
        expected: &Cells,
        got: &Cells,
    ) -> Self {
        Self::listing(space, before, expected, got).marking("differs", got ^ expected)
    }

    pub(crate) fn marking(mut self, title: &'static str, cells: Cells) -> Self {
        self.focus = cells.first().copied().unwrap_or(self.focus);
        self.panels.push(Panel {
            title,
            symbol: 'X',
            cells,
        });
        self
    }

    /// The lines along one axis, and whether some cells were left out.
    fn lines(
        &self,
        of: fn(&Cell) -> i64,
        ends: Option<Range<i64>>,
        most: usize,
    ) -> (Vec<Line>, bool) {
        let cells = self.panels.iter().flat_map(|panel| &panel.cells);
        let used = BTreeSet::from_iter(cells.chain([&self.focus]).map(of));
        let margins = used
            .iter()
            .flat_map(|at| [at.saturating_sub(1), at.saturating_add(1)]);
        let mut shown = &used
            | &margins
                .filter(|at| ends.as_ref().is_none_or(|ends| ends.contains(at)))
                .collect();
        let stretches = shown
            .iter()
            .zip(shown.iter().skip(1))
            .filter(|(from, to)| from.abs_diff(**to) <= MIN_GAP);
        shown.extend(Vec::from_iter(stretches.flat_map(|(&from, &to)| from..to)));

        let mut shown = Vec::from_iter(shown);
        shown.sort_by_key(|at| at.abs_diff(of(&self.focus)));
        let is_cut = shown.iter().skip(most).any(|at| used.contains(at));
        shown.truncate(most);
        shown.sort_unstable();

        let mut lines = Vec::new();
        for (index, &at) in shown.iter().enumerate() {
            lines.extend((index > 0 && shown[index - 1] + 1 != at).then_some(Line::Gap));
            lines.extend(
                ends.as_ref()
                    .filter(|ends| ends.start == at)
                    .map(|_| Line::Edge),
            );
            lines.push(Line::At(at));
            lines.extend(
                ends.as_ref()
                    .filter(|ends| ends.end - 1 == at)
                    .map(|_| Line::Edge),
            );
        }
        (lines, is_cut)
    }

    fn legend(&self, columns: &[Line], rows: &[Line], is_cut: bool) -> String {
        let runs = columns.split(|&line| line == Line::Gap).filter_map(|run| {
            let mut places = run.iter().filter_map(|line| {
                if let Line::At(x) = line {
                    Some(x)
                } else {
                    None
                }
            });
            let first = places.next()?;
            Some(format!(
                "{first} to {}",
                places.next_back().unwrap_or(first)
            ))
        });
        let mut legend = format!("x runs from {}.", Vec::from_iter(runs).join(", then "));
        if [columns, rows]
            .iter()
            .any(|lines| lines.contains(&Line::Gap))
        {
            legend += " ~ is empty space, left out.";
        }
        if is_cut {
            legend += " There are more cells than are shown.";
        }
        let Space { width, height, .. } = self.space;
        let edges = if self.space.wraps() {
            "wrap round"
        } else {
            "have dead cells past them"
        };
        match self.space {
            Space::UNBOUNDED => legend,
            space if space.is_board() => {
                format!("{legend}\n  The board is {width}x{height}, and its edges {edges}.")
            }
            space if space.is_plain() => format!(
                "{legend}\n  The grid is {}, and its edges {edges}.",
                space.suffix()
            ),
            space => format!("{legend}\n  The grid is {}.", space.suffix()),
        }
    }
}

impl Panel {
    fn symbol(&self, column: Line, row: Line) -> char {
        match (column, row) {
            (Line::Edge, Line::Edge) => '+',
            (Line::Edge, _) => '|',
            (_, Line::Edge) => '-',
            (Line::At(x), Line::At(y)) if self.cells.contains(&(x, y)) => self.symbol,
            (Line::At(_), Line::At(_)) => '.',
            (Line::Gap, _) | (_, Line::Gap) => '~',
        }
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [across, down] = self.space.ends();
        let (columns, is_narrowed) = self.lines(|cell| cell.0, across, MAX_COLUMNS);
        let (rows, is_shortened) = self.lines(|cell| cell.1, down, MAX_ROWS);
        let label = |row: &Line| {
            if let Line::At(y) = row {
                y.to_string()
            } else {
                String::new()
            }
        };
        let margin = 2 + rows.iter().map(|row| label(row).len()).max().unwrap_or(0);
        let mut write_line = |label: &str, text: &dyn Fn(&Panel) -> String| {
            let padded = |panel: &Panel| {
                format!(
                    "   {:1$}",
                    text(panel),
                    columns.len().max(panel.title.len())
                )
            };
            writeln!(
                f,
                "{label:>margin$}{}",
                String::from_iter(self.panels.iter().map(padded)).trim_end()
            )
        };
        write_line("y", &|panel| panel.title.into())?;
        for row in &rows {
            write_line(&label(row), &|panel| {
                columns
                    .iter()
                    .map(|&column| panel.symbol(column, *row))
                    .collect()
            })?;
        }
        write!(
            f,
            "  {}",
            self.legend(&columns, &rows, is_narrowed || is_shortened)
        )
    }
}
