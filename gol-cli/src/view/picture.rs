//! The cells on the screen, with the selection, the floating pattern and the edges of the grid.

use std::ops::Range;

use gol::{Bounds, Quadtree, Viewport};
use gol_editor::{Camera, Cell, Patch, State};
use ratatui::style::Color;
use ratatui::text::Line;

use crate::glyphs::{Dot, Glyphs};

const SELECTED: Color = Color::Blue;
const FLOATING: Color = Color::Magenta;
/// For alive cells on those two, which a whole glyph of them would hide.
const SELECTED_INK: Color = Color::LightCyan;
const FLOATING_INK: Color = Color::LightYellow;

#[derive(Clone, Copy)]
pub(super) enum Style {
    Blocks,
    Emoji,
}

impl Style {
    /// From the closest view.
    fn glyphs(self) -> &'static [Glyphs] {
        match self {
            Self::Blocks => &[Glyphs::Squares, Glyphs::HalfBlocks, Glyphs::Braille],
            Self::Emoji => &[Glyphs::Emoji],
        }
    }

    /// It starts with half blocks, if it has them.
    pub(super) fn camera(self) -> Camera {
        let patches = self.glyphs().iter().map(|glyphs| Patch {
            pixels: glyphs.pixels(),
            columns: glyphs.columns(),
        });
        let first = self
            .glyphs()
            .iter()
            .position(|&glyphs| glyphs == Glyphs::HalfBlocks);
        Camera::new(patches.collect(), first.unwrap_or(0))
    }
}

pub(super) fn lines(state: &State, style: Style) -> Vec<Line<'static>> {
    let camera = &state.camera;
    let setting = &state.scene.cells.base;
    let viewport = camera.viewport();
    let colours = setting.rule().colours();
    let states = state.scene.cells.raster(&viewport);
    let (marked, paper, floating) = match state.floating() {
        Some(floating) => {
            let corner = viewport.corner();
            let place = &floating.bounds.top_left;
            let corner = Cell::new(corner.x - &place.x, corner.y - &place.y);
            let moved = Viewport::new(
                &corner,
                viewport.scale(),
                viewport.width(),
                viewport.height(),
            );
            (
                Some(floating.bounds.clone()),
                FLOATING,
                Some(floating.cells.states().raster(&moved)),
            )
        }
        None => (state.selection(), SELECTED, None),
    };
    let marked = marked
        .map(|bounds| camera.pixels_of(&bounds))
        .unwrap_or_default();
    let lifted = state.lifted.raster(&viewport);
    let grid = setting.topology();
    let [columns, rows] = camera.pixels_of(&Bounds::from(grid.rectangle()));
    let on_the_grid = [
        grid.columns().map_or(0..u32::MAX, |_| columns),
        grid.rows().map_or(0..u32::MAX, |_| rows),
    ];
    let own = |state: u8| {
        colours
            .as_ref()
            .and_then(|colours| colours.get(usize::from(state)).copied().map(Color::from))
    };
    style.glyphs()[camera.patch_index()].coloured_lines(&viewport, |x, y| {
        let is_in = |[columns, rows]: &[Range<u32>; 2]| columns.contains(&x) && rows.contains(&y);
        let ink = match (
            floating.as_ref().map_or(0, |cells| cells.at(x, y)),
            states.at(x, y),
        ) {
            (0, 0) => None,
            (0, _) if lifted.is_lit(x, y) => None,
            (0, state) if is_in(&marked) && floating.is_none() => {
                Some(own(state).unwrap_or(SELECTED_INK))
            }
            (0, state) => Some(own(state).unwrap_or(Color::Reset)),
            (state, _) => Some(own(state).unwrap_or(FLOATING_INK)),
        };
        let paper = if is_in(&marked) {
            Some(paper)
        } else {
            is_in(&on_the_grid).then(|| own(0).unwrap_or(Color::Reset))
        };
        Dot { ink, paper }
    })
}
