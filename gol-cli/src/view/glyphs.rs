//! Pixels as characters.

use gol::{Raster, StateRaster};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyphs {
    Emoji,
    Squares,
    HalfBlocks,
    Braille,
}

impl Glyphs {
    /// The pixels in one glyph, across and down.
    pub(crate) fn pixels(self) -> (u32, u32) {
        match self {
            Self::Emoji | Self::Squares => (1, 1),
            Self::HalfBlocks => (1, 2),
            Self::Braille => (2, 4),
        }
    }

    /// The columns of the terminal that one glyph takes.
    pub(super) fn columns(self) -> u32 {
        if self.pixels() == (1, 1) { 2 } else { 1 }
    }

    pub(crate) fn lines(self, raster: &Raster) -> impl Iterator<Item = String> {
        let ((across, down), viewport) = (self.pixels(), raster.viewport());
        (0..viewport.height()).step_by(down as usize).map(move |y| {
            let mut line = String::new();
            for x in (0..viewport.width()).step_by(across as usize) {
                self.push(|dx, dy| usize::from(raster.is_lit(x + dx, y + dy)), &mut line);
            }
            line
        })
    }

    /// As [`lines`](Self::lines), with a colour for each state. A glyph has one colour on the background's, that of its
    /// lowest state. But a half block has one for each half.
    pub(super) fn coloured_lines(self, raster: &StateRaster, colours: &[[u8; 3]]) -> Vec<Line<'static>> {
        let ((across, down), viewport) = (self.pixels(), raster.viewport());
        let colour = |state: u8| Color::from(colours[usize::from(state)]);
        let glyph = |x: u32, y: u32| {
            let state = |dx, dy| raster.state(x + dx, y + dy);
            if self == Self::HalfBlocks && state(0, 0) != 0 && state(0, 1) != 0 {
                return Span::styled("▀", Style::new().fg(colour(state(0, 0))).bg(colour(state(0, 1))));
            }
            let lowest = (0..across * down).map(|at| state(at % across, at / across)).filter(|&state| state != 0).min();
            let mut text = String::new();
            self.push(|dx, dy| usize::from(state(dx, dy) != 0), &mut text);
            Span::styled(text, Style::new().fg(lowest.map_or(Color::Gray, colour)).bg(colour(0)))
        };
        let line = |y| Line::from_iter((0..viewport.width()).step_by(across as usize).map(|x| glyph(x, y)));
        (0..viewport.height()).step_by(down as usize).map(line).collect()
    }

    fn push(self, lit: impl Fn(u32, u32) -> usize, line: &mut String) {
        /// Where Unicode's braille dots are, from the lowest bit.
        const DOTS: [(u32, u32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        match self {
            Self::Emoji => line.push(['💀', '🦠'][lit(0, 0)]),
            Self::Squares => line.push_str(["· ", "██"][lit(0, 0)]),
            Self::HalfBlocks => line.push([' ', '▀', '▄', '█'][lit(0, 0) + 2 * lit(0, 1)]),
            Self::Braille => {
                let dots = DOTS.iter().rev().fold(0, |dots, &(x, y)| 2 * dots + lit(x, y) as u32);
                line.push(char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' '));
            }
        }
    }
}
