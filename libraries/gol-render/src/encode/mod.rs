//! Writes a picture in each of the file formats.

mod gif;
mod png;
mod svg;

pub(crate) use self::gif::write_gif;
pub(crate) use self::png::write_png;
pub(crate) use self::svg::write_svg;
