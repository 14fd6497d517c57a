//! A dense board on a graphics card, through wgpu: Vulkan, Metal or DirectX 12.
//!
//! It runs any Life-like rule on a torus, a bounded plane or the unbounded plane. The board stays
//! on the device between steps. A device can be lost and [`tick`](gol_core::tick) cannot fail, so
//! this is an [`Engine`](gol_core::Engine) and not a `Grid`.
//!
//! ```
//! use gol_core::{Control, Engine, Universe};
//! use gol_gpu::GpuEngine;
//!
//! let glider = Universe::new(".O.\n..O\nOOO".parse()?).with_topology(":T500,500".parse()?)?;
//! let (mut engine, control) = (GpuEngine::new(), Control::new());
//! engine.load(&glider, &control)?;
//! engine.advance(&2000u32.into(), &control)?;
//! assert_eq!(engine.snapshot(&control)?.pattern(), glider.pattern());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod context;
mod device;
mod engine;
mod layout;
mod shader;
mod transfer;

pub use device::Adapter;
pub use engine::GpuEngine;
