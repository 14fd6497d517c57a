//! Pixels as characters.

use gol::{Raster, Viewport};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

const OUTSIDE: Color = Color::DarkGray;

/// How one pixel looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dot {
    /// `None` if it has no cell.
    pub(crate) ink: Option<Color>,
    /// `None` if it is outside the grid.
    pub(crate) paper: Option<Color>,
}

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
    pub(crate) fn columns(self) -> u32 {
        if self.pixels() == (1, 1) { 2 } else { 1 }
    }

    pub(crate) fn lines(self, raster: &Raster) -> impl Iterator<Item = String> {
        let (across, down) = self.pixels();
        let viewport = raster.viewport();
        (0..viewport.height()).step_by(down as usize).map(move |y| {
            let mut line = String::new();
            for x in (0..viewport.width()).step_by(across as usize) {
                self.push(
                    |dx, dy| usize::from(raster.is_lit(x + dx, y + dy)),
                    &mut line,
                );
            }
            line
        })
    }

    /// As [`lines`](Self::lines), in colour. A glyph has one ink on one paper, but a half block has
    /// one for each half.
    pub(crate) fn coloured_lines(
        self,
        viewport: &Viewport,
        dot: impl Fn(u32, u32) -> Dot,
    ) -> Vec<Line<'static>> {
        let (across, down) = self.pixels();
        let glyph = |x: u32, y: u32| {
            let dots =
                Vec::from_iter((0..across * down).map(|at| dot(x + at % across, y + at / across)));
            let ink = dots.iter().find_map(|dot| dot.ink);
            let paper = dots.iter().find_map(|dot| dot.paper);
            match dots[..] {
                _ if ink.or(paper).is_none() => {
                    Span::styled("░".repeat(self.columns() as usize), OUTSIDE)
                }
                [upper, lower] if upper != lower => halves(upper, lower),
                _ => {
                    let mut text = String::new();
                    self.push(
                        |dx, dy| usize::from(dots[(dy * across + dx) as usize].ink.is_some()),
                        &mut text,
                    );
                    Span::styled(
                        text,
                        Style::new()
                            .fg(ink.unwrap_or(Color::Gray))
                            .bg(paper.unwrap_or(OUTSIDE)),
                    )
                }
            }
        };
        let line = |y| {
            Line::from_iter(
                (0..viewport.width())
                    .step_by(across as usize)
                    .map(|x| glyph(x, y)),
            )
        };
        (0..viewport.height())
            .step_by(down as usize)
            .map(line)
            .collect()
    }

    fn push(self, lit: impl Fn(u32, u32) -> usize, line: &mut String) {
        /// Where Unicode's braille dots are, from the lowest bit.
        const DOTS: [(u32, u32); 8] = [
            (0, 0),
            (0, 1),
            (0, 2),
            (1, 0),
            (1, 1),
            (1, 2),
            (0, 3),
            (1, 3),
        ];
        match self {
            Self::Emoji => line.push(['💀', '🦠'][lit(0, 0)]),
            Self::Squares => line.push_str(["· ", "██"][lit(0, 0)]),
            Self::HalfBlocks => line.push([' ', '▀', '▄', '█'][lit(0, 0) + 2 * lit(0, 1)]),
            Self::Braille => {
                let dots = DOTS
                    .iter()
                    .rev()
                    .fold(0, |dots, &(x, y)| 2 * dots + lit(x, y) as u32);
                line.push(
                    char::from_u32(0x2800 + dots)
                        .filter(|_| dots != 0)
                        .unwrap_or(' '),
                );
            }
        }
    }
}

/// The terminal's own ink can only be a foreground, and its own paper only a background. That says
/// which half is drawn.
fn halves(upper: Dot, lower: Dot) -> Span<'static> {
    let claim = |dot: Dot| {
        (
            dot.ink == Some(Color::Reset),
            dot.ink.is_some(),
            dot.paper != Some(Color::Reset),
        )
    };
    let (glyph, front, back) = if claim(upper) >= claim(lower) {
        ("▀", upper, lower)
    } else {
        ("▄", lower, upper)
    };
    let colour = |dot: Dot| dot.ink.or(dot.paper).unwrap_or(OUTSIDE);
    Span::styled(
        if front.ink == back.ink && front.ink.is_some() {
            "█"
        } else {
            glyph
        },
        Style::new().fg(colour(front)).bg(colour(back)),
    )
}
