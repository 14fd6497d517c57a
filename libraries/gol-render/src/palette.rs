//! [`Palette`]: the list of a picture's colours. Each pixel is stored as an index into it.
//!
//! The list starts with one colour for each state of a cell. State 0 is the background. Next comes
//! either the colour of the grid lines, or fainter *shades* of the other states. Shades are for a
//! picture that is scaled down, in which one *dot* stands for many cells. With three states:
//!
//! ```text
//! index   0   1  2   3  4   5  6   ...
//! state   0   1  2   1  2   1  2   ...
//! shade       0  0   1  1   2  2   ...   (0 is the full colour)
//! ```
//!
//! No picture has both grid lines and shades, since the cells of a shaded one are too small for
//! lines.

use crate::Colour;

/// PNG and GIF store a colour's index in one byte.
const MAX_COLOURS: usize = 256;
/// The most shades that a state has, counting its full colour. More shades would be hard to tell
/// apart, and would compress less well.
const MAX_SHADES: usize = 32;
/// The strength of the faintest shade, where 0 is the background and 1 is the full colour. A lone
/// glider in a dot of a million cells must still be visible.
const FAINTEST_STRENGTH: f64 = 0.25;

pub(crate) struct Palette {
    pub(crate) colours: Vec<Colour>,
    /// The index of the colour of the grid lines. It means nothing if the picture has no lines.
    pub(crate) grid_line_index: u8,
    /// The number of states, not counting the background.
    alive_state_count: usize,
    /// The number of shades of each alive state, counting its full colour.
    shade_count: usize,
}

impl Palette {
    /// A palette that has only the colour of each state.
    pub(crate) fn plain(state_colours: Vec<Colour>) -> Self {
        Self {
            alive_state_count: state_colours.len() - 1,
            colours: state_colours,
            grid_line_index: 0,
            shade_count: 1,
        }
    }

    /// A palette that also has a colour for grid lines.
    pub(crate) fn with_grid_colour(state_colours: Vec<Colour>, grid_colour: Colour) -> Self {
        let mut palette = Self::plain(state_colours);
        if palette.colours.len() < MAX_COLOURS {
            palette.grid_line_index = palette.colours.len() as u8;
            palette.colours.push(grid_colour);
        } else {
            // The palette is full, so the lines share the closest colour of an alive state.
            // The search runs backwards, so if several are equally close, the highest state is
            // used.
            let closest = (1..=u8::MAX)
                .rev()
                .min_by_key(|&index| palette.colours[usize::from(index)].distance_to(grid_colour));
            palette.grid_line_index = closest.expect("the range is not empty");
        }
        palette
    }

    /// A palette that also has as many shades of each alive state as there is room for.
    pub(crate) fn shaded(state_colours: Vec<Colour>) -> Self {
        let mut palette = Self::plain(state_colours);
        let colours_besides_background = MAX_COLOURS - 1;
        palette.shade_count =
            (colours_besides_background / palette.alive_state_count).min(MAX_SHADES);

        let background = palette.colours[0];
        let faintest_shade = palette.shade_count - 1;
        for shade in 1..=faintest_shade {
            let fading = (1.0 - FAINTEST_STRENGTH) * shade as f64 / faintest_shade as f64;
            let strength = 1.0 - fading;
            for state in 1..=palette.alive_state_count {
                let full_colour = palette.colours[state];
                palette
                    .colours
                    .push(background.blended(full_colour, strength));
            }
        }
        palette
    }

    /// The red, green and blue of each colour in turn.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    pub(crate) fn is_shaded(&self) -> bool {
        self.shade_count > 1
    }

    /// The index of the colour for a dot in `state`, which must not be 0. `relative_population` is
    /// the dot's population divided by the greatest population of any dot.
    pub(crate) fn index_of_shade(&self, state: u8, relative_population: f64) -> u8 {
        // Most dots are sparse, and the square root spreads those over more shades.
        let fullness = relative_population.min(1.0).sqrt();
        let faintest_shade = self.shade_count - 1;
        let shade = ((1.0 - fullness) * faintest_shade as f64).round() as usize;
        let index = usize::from(state) + shade * self.alive_state_count;
        index as u8
    }
}
