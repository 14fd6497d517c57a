//! Draws a pattern as PNG or SVG, or its generations as an animated GIF.
//!
//! ```
//! use gol::{Control, Reader};
//! use gol_render::{ImageFormat, Renderer};
//!
//! let spaceship = gol::load("lwss", &Reader::new())?.file;
//! let mut renderer = Renderer::new(ImageFormat::Gif);
//! renderer.follow = true;
//! let mut gif = Vec::new();
//! let notes = renderer.write(&spaceship, &mut gif, &Control::new())?;
//! assert!(gif.starts_with(b"GIF89a"));
//! assert!(notes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start at [`Renderer`], whose fields are the settings of a picture.

mod colour;
mod encode;
mod error;
mod frames;
mod layout;
mod note;
mod palette;
mod raster;
mod renderer;
mod settings;

pub use colour::{Colour, Theme};
pub use error::RenderError;
pub use note::Note;
pub use settings::{ImageFormat, Renderer};
