//! Draws a pattern as PNG or SVG, or its generations as an animated GIF.
//!
//! ```
//! use gol::{Control, Reader};
//! use gol_render::{ImageFormat, Renderer};
//!
//! let lwss = gol::load("lwss", &Reader::new())?.file;
//! let mut renderer = Renderer::new(ImageFormat::Gif);
//! renderer.follow = true;
//! let mut gif = Vec::new();
//! let notes = renderer.write(&lwss, &mut gif, &Control::new())?;
//! assert!(gif.starts_with(b"GIF89a") && notes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colour;
mod dots;
mod encode;
mod film;
mod layout;
mod outcome;
mod palette;
mod renderer;
mod settings;

pub use colour::{Colour, Theme};
pub use outcome::{Note, RenderError};
pub use settings::{ImageFormat, Renderer};
