//! A device, and the shaders that have been compiled for it.

use std::collections::HashMap;

use gol_core::Error;

use crate::device::Device;
use crate::shader::{self, Pass};

/// A device, and the kernels that have been compiled for it.
#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) device: Device,
    pub(crate) bindings: wgpu::BindGroupLayout,
    kernels: HashMap<Option<Pass>, wgpu::ComputePipeline>,
}

impl Context {
    pub(crate) fn open() -> Result<Self, Error> {
        use wgpu::BufferBindingType::{Storage, Uniform};
        let device = Device::open()?;
        let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let writable = Storage { read_only: false };
        let entries = &[
            (Uniform, 0),
            (Storage { read_only: true }, 1),
            (writable, 2),
            (writable, 3),
        ]
        .map(entry);
        let bindings = device
            .handle
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries,
            });
        Ok(Self {
            device,
            bindings,
            kernels: HashMap::new(),
        })
    }

    /// The kernel for a pass, or else the survey's.
    pub(crate) fn kernel(&mut self, pass: Option<Pass>) -> wgpu::ComputePipeline {
        let device = &self.device.handle;
        let bind_group_layouts = &[Some(&self.bindings)];
        let compile = || {
            let source =
                wgpu::ShaderSource::Wgsl(pass.map_or_else(shader::survey, shader::advance).into());
            let layout = wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            };
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&device.create_pipeline_layout(&layout)),
                module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source,
                }),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        self.kernels.entry(pass).or_insert_with(compile).clone()
    }

    pub(crate) fn bind(&self, [band, cells, output]: [&wgpu::Buffer; 3]) -> wgpu::BindGroup {
        let buffers = [band, cells, output, &self.device.finished_workgroups];
        let entries = &[0, 1, 2, 3].map(|at| wgpu::BindGroupEntry {
            binding: at as u32,
            resource: buffers[at].as_entire_binding(),
        });
        self.device
            .handle
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.bindings,
                entries,
            })
    }
}
