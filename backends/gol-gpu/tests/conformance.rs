//! These need an adapter, and fail without one. Mesa's software Vulkan driver will do.

gol_conformance::engine_conformance!(engine, gol_gpu::GpuEngine::new(), [Unbounded, Finite, Fast]);
