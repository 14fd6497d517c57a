//! The colours of a picture, by number: those of the states, their shades, and that of the grid
//! lines.

use crate::Colour;

/// PNG and GIF number their colours with a byte.
const MAX_COLOURS: usize = 256;
const MAX_SHADES: usize = 32;
/// How strong the faintest shade is. A lone glider in a dot of a million cells must still show.
const FAINTEST: f64 = 0.25;

pub(crate) struct Palette {
    /// Each state's own colour has the state's number. After them comes each fainter shade of all
    /// but state 0.
    pub(crate) colours: Vec<Colour>,
    pub(crate) states: usize,
    shades: usize,
    pub(crate) line: u8,
}

impl Palette {
    /// A picture has grid lines or shades, but never both: it is shaded only when cells are too
    /// small for lines.
    pub(crate) fn new(mut colours: Vec<Colour>, line: Option<Colour>, is_shaded: bool) -> Self {
        let states = colours.len();
        let shades = if is_shaded {
            ((MAX_COLOURS - 1) / (states - 1)).min(MAX_SHADES)
        } else {
            1
        };
        for shade in 1..shades {
            let strength = 1.0 - (1.0 - FAINTEST) * shade as f64 / (shades - 1) as f64;
            colours.extend(Vec::from_iter(
                colours[1..states]
                    .iter()
                    .map(|&own| colours[0].blended(own, strength)),
            ));
        }
        colours.extend(line.filter(|_| colours.len() < MAX_COLOURS));
        // With 256 states, the lines have to share a colour.
        let distance = |&at: &usize| -> u32 {
            line.iter()
                .flat_map(|line| line.0)
                .zip(colours[at].0)
                .map(|(one, other)| u32::from(one.abs_diff(other)))
                .sum()
        };
        let line = (1..colours.len()).rev().min_by_key(distance).unwrap_or(0) as u8;
        Self {
            colours,
            states,
            shades,
            line,
        }
    }

    /// Red, green and blue, for each colour in turn.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    pub(crate) fn is_shaded(&self) -> bool {
        self.shades > 1
    }

    /// For a dot in a state above 0, that has this share of the cells of the fullest dot. The
    /// square root spreads the sparse dots, which are most, over more shades.
    pub(crate) fn shade_of(&self, state: u8, share: f64) -> u8 {
        let fainter = ((1.0 - share.min(1.0).sqrt()) * (self.shades - 1) as f64).round() as usize;
        (usize::from(state) + fainter * (self.states - 1)) as u8
    }
}
