//! Runs the test suite that every engine must pass.
//!
//! These tests need a graphics adapter, and fail without one. Mesa's software Vulkan driver is
//! enough.

use gol_conformance::engine_conformance;
use gol_gpu::GpuEngine;

engine_conformance!(engine, GpuEngine::new(), [Unbounded, Finite, Fast]);
