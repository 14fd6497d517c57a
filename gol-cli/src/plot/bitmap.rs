//! Pixels for plotters to draw on, with a font that is part of the program.
//!
//! plotters can draw text itself. But its feature for that would change how every chart in a build lays out its text,
//! those of the benchmarks too.

use std::convert::Infallible;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use gol_render::Colour;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontTransform,
};

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// The size that plotters gives a font is this many times what text takes in its SVG.
const SIZE_PER_HEIGHT: f32 = 1.1;

pub(super) struct Bitmap<'a> {
    pixels: &'a mut [[u8; 3]],
    size: (u32, u32),
    font: FontRef<'static>,
}

impl<'a> Bitmap<'a> {
    pub(super) fn new(pixels: &'a mut [[u8; 3]], size: (u32, u32)) -> Self {
        Self { pixels, size, font: FontRef::try_from_slice(dejavu::sans::regular()).expect("the font is valid") }
    }

    /// The glyphs of a line whose top left is at (0, 0), and its width and height.
    fn set(&self, text: &str, size: f64) -> (Vec<Glyph>, (f32, f32)) {
        let (font, mut x) = (self.font.as_scaled(size as f32 / SIZE_PER_HEIGHT), 0.0);
        let glyphs = Vec::from_iter(text.chars().map(|symbol| {
            let glyph = Glyph { position: point(x, font.ascent().round()), ..font.scaled_glyph(symbol) };
            x += font.h_advance(glyph.id);
            glyph
        }));
        (glyphs, (x, font.height()))
    }
}

impl DrawingBackend for Bitmap<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        if (0..self.size.0 as i32).contains(&x) && (0..self.size.1 as i32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.size.0 as usize + x as usize];
            *pixel = Colour(*pixel).blended(Colour(colour.rgb.into()), colour.alpha.clamp(0.0, 1.0)).0;
        }
        Ok(())
    }

    /// plotters would fill a thick line as one polygon, which has holes wherever a jagged line crosses itself.
    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        let (points, width) = (Vec::from_iter(path), style.stroke_width() as i32);
        for (dx, dy) in (0..width * width).map(|at| (at % width - width / 2, at / width - width / 2)) {
            for &[(x, y), (next_x, next_y)] in points.array_windows() {
                self.draw_line((x + dx, y + dy), (next_x + dx, next_y + dy), &style.color())?;
            }
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let (_, (width, height)) = self.set(text, style.size());
        Ok((width as u32, height as u32))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let ((glyphs, (width, height)), anchor) = (self.set(text, style.size()), style.anchor());
        let left = match anchor.h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        let top = match anchor.v_pos {
            VPos::Top => 0.0,
            VPos::Center => -height / 2.0,
            VPos::Bottom => -height,
        };
        let (turn, colour): (FontTransform, _) = (style.transform(), style.color());
        for outline in Vec::from_iter(glyphs.into_iter().filter_map(|glyph| self.font.outline_glyph(glyph))) {
            let corner = outline.px_bounds().min + point(left.round(), top.round());
            outline.draw(|across, down, cover| {
                let (dx, dy) = turn.transform(corner.x as i32 + across as i32, corner.y as i32 + down as i32);
                let _ = self
                    .draw_pixel((x + dx, y + dy), BackendColor { alpha: colour.alpha * f64::from(cover), ..colour });
            });
        }
        Ok(())
    }
}
