//! A dense board on a graphics card, through wgpu: Vulkan, Metal or DirectX 12.
//!
//! The board is one rectangle with a bit for each cell, and it stays in the graphics device's
//! memory between steps. It runs any Life-like rule (a rule that depends only on the number of
//! alive neighbours) on a torus, a bounded plane or the unbounded plane.
//!
//! A device can fail at any time, and [`tick`](gol_core::tick) cannot return an error. So
//! [`GpuEngine`] implements [`Engine`](gol_core::Engine), and not [`Grid`](gol_core::Grid).
//!
//! ```
//! use gol_core::{Control, Engine, Universe};
//! use gol_gpu::GpuEngine;
//!
//! let torus = ":T500,500".parse()?;
//! let glider = Universe::new(".O.\n..O\nOOO".parse()?).with_topology(torus)?;
//! let control = Control::new();
//!
//! // A glider moves one cell in four generations, so this takes it once round the torus.
//! let mut engine = GpuEngine::new();
//! engine.load(&glider, &control)?;
//! engine.advance(&2000u32.into(), &control)?;
//! assert_eq!(engine.snapshot(&control)?.pattern(), glider.pattern());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapter;
mod board;
mod circuit;
mod context;
mod device;
mod engine;
mod layout;
mod shader;
mod transfer;

pub use adapter::Adapter;
pub use engine::GpuEngine;
