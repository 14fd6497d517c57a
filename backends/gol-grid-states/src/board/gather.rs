//! Gathers a tile's [`Window`], which is all the cells that can affect its next step.
//!
//! On a bounded grid, a window may reach past an edge. If that edge is joined to another, the
//! window then shows cells from elsewhere on the grid. An edge is [*skewed*](Edges::Skewed) if
//! the join has a shift or a twist.

use gol_core::{Coordinate, Edges, Rectangle};
use gol_kernel::GenerationSpan;

use super::tiles::{AwakeTile, Tiles};
use crate::geometry::{add, displacement, for_each_tile_part, negate, square_at};
use crate::kinds::TileKind;
use crate::window::{Window, WindowPart};

const WHOLE_PLANE: Rectangle = Rectangle::with_corners(
    Coordinate::new(i64::MIN, i64::MIN),
    Coordinate::new(i64::MAX, i64::MAX),
);

/// Away from the edges of the grid, a window has parts of one tile and its eight neighbours.
const USUAL_PARTS_PER_WINDOW: usize = 9;

impl<K: TileKind> Tiles<K> {
    /// The window of the tile `centre`, for a step of `span.generations()` generations.
    pub(super) fn window(&self, centre: &AwakeTile, span: GenerationSpan) -> Window<'_, K::Tile> {
        let on_grid = square_at(centre.top_left, self.kind.side())
            .intersection(self.grid)
            .expect("only tiles on the grid are woken");
        let window_cells = on_grid.grown(self.kind.reach(span.generations()) as i64);
        // Positions in a window are counted from the top left of the centre tile.
        let grid_to_window = negate(centre.top_left);

        let mut parts = Vec::with_capacity(USUAL_PARTS_PER_WINDOW);
        self.for_each_grid_part(window_cells, |grid_part, shift_across_edges| {
            let shift = add(shift_across_edges, grid_to_window);
            self.add_window_parts(grid_part, shift, &mut parts);
        });

        let crosses_edge = !self.grid.contains(window_cells);
        // Past a joined edge, the window shows real cells, so only dead edges clip it.
        let clip_area = if crosses_edge && self.has_dead_edges() {
            self.grid.shifted(grid_to_window)
        } else {
            WHOLE_PLANE
        };
        Window {
            centre: self.tiles.get(&centre.top_left),
            parts,
            on_grid: on_grid.shifted(grid_to_window),
            affected: centre.affected.shifted(grid_to_window),
            clip_area,
        }
    }

    /// Calls `action(part, shift)` for each part of the grid that appears in `cells`, directly or
    /// across an edge. `shift` moves the part from its place on the grid to where it appears.
    #[inline(always)]
    pub(super) fn for_each_grid_part(
        &self,
        cells: Rectangle,
        mut action: impl FnMut(Rectangle, Coordinate),
    ) {
        if self.grid.contains(cells) {
            let no_shift = Coordinate::new(0, 0);
            action(cells, no_shift);
            return;
        }
        for (part, shift) in self.topology.parts_within(cells) {
            action(part, shift);
        }
        for (appears_at, cell) in self.topology.past_skewed_edges(cells) {
            let single_cell = Rectangle::with_corners(cell, cell);
            action(single_cell, displacement(cell, appears_at));
        }
    }

    /// Appends a part for each stored tile that overlaps `grid_part`. `shift` moves a position on
    /// the grid to where it appears in the window.
    #[inline]
    fn add_window_parts<'a>(
        &'a self,
        grid_part: Rectangle,
        shift: Coordinate,
        parts: &mut Vec<WindowPart<'a, K::Tile>>,
    ) {
        for_each_tile_part(grid_part, self.kind.side(), |tile_top_left, overlap| {
            if let Some(tile) = self.tiles.get(&tile_top_left) {
                parts.push(WindowPart {
                    tile,
                    cells: overlap.shifted(shift),
                    tile_top_left: add(tile_top_left, shift),
                });
            }
        });
    }

    /// If this is true, no edges are joined: no grid has both dead and joined edges.
    fn has_dead_edges(&self) -> bool {
        self.topology.left_and_right() == Edges::Dead
            || self.topology.top_and_bottom() == Edges::Dead
    }
}
