//! A graphics device, together with the shaders that have been compiled for it.
//!
//! In wgpu's terms, a *pipeline* is a compiled shader, and a *bind group* is the set of buffers
//! that a shader runs on. All the shaders here take the same four buffers:
//!
//! | Binding | Contents |
//! |---|---|
//! | 0 | the description of a band, which is a range of the board's rows |
//! | 1 | that band's current cells |
//! | 2 | the shader's output |
//! | 3 | a count of finished workgroups |
//!
//! A *workgroup* is a batch of threads that run a shader together. A driver may drop work, so the
//! count is compared with the number of workgroups that were started.

use std::collections::HashMap;

use gol_core::Error;
use wgpu::BufferBindingType::{Storage, Uniform};

use crate::device::Device;
use crate::shader::Shader;

/// A device, and a cache of its compiled shaders.
#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) device: Device,
    bind_group_layout: wgpu::BindGroupLayout,
    pipelines: HashMap<Shader, wgpu::ComputePipeline>,
}

impl Context {
    /// Opens a device. No shader is compiled until it is needed.
    pub(crate) fn open() -> Result<Self, Error> {
        let device = Device::open()?;
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[
                layout_entry(0, Uniform),
                layout_entry(1, Storage { read_only: true }),
                layout_entry(2, Storage { read_only: false }),
                layout_entry(3, Storage { read_only: false }),
            ],
        };
        let bind_group_layout = device.handle.create_bind_group_layout(&descriptor);
        Ok(Self {
            device,
            bind_group_layout,
            pipelines: HashMap::new(),
        })
    }

    /// The pipeline for a shader, which is compiled on first use.
    pub(crate) fn pipeline(&mut self, shader: Shader) -> wgpu::ComputePipeline {
        if let Some(pipeline) = self.pipelines.get(&shader) {
            return pipeline.clone();
        }
        let pipeline = self.compile(shader);
        self.pipelines.insert(shader, pipeline.clone());
        pipeline
    }

    fn compile(&self, shader: Shader) -> wgpu::ComputePipeline {
        let device = &self.device.handle;
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bind_group_layout)],
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(shader.source().into()),
        });
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    }

    /// The bind group with which a shader reads one band's `cells` and writes to `output`.
    pub(crate) fn create_bind_group(
        &self,
        band_description: &wgpu::Buffer,
        cells: &wgpu::Buffer,
        output: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let descriptor = wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bind_group_layout,
            entries: &[
                group_entry(0, band_description),
                group_entry(1, cells),
                group_entry(2, output),
                group_entry(3, &self.device.finished_workgroups),
            ],
        };
        self.device.handle.create_bind_group(&descriptor)
    }
}

/// Declares that a compute shader takes a buffer of this type at this binding.
fn layout_entry(binding: u32, buffer_type: wgpu::BufferBindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: buffer_type,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    }
}

/// Supplies the whole of a buffer for this binding.
fn group_entry(binding: u32, buffer: &wgpu::Buffer) -> wgpu::BindGroupEntry<'_> {
    wgpu::BindGroupEntry {
        binding,
        resource: buffer.as_entire_binding(),
    }
}
