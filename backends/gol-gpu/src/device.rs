//! Finding a device, and turning its failures into errors.
//!
//! A driver may abort commands and report them as complete, as Metal does. So each workgroup counts
//! itself as it ends, and nothing that is read back is believed unless that count is the number
//! that were started.

use std::cell::Cell;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use gol_core::Error;

pub(crate) fn failed(cause: impl fmt::Display) -> Error {
    Error::Backend(format!(
        "the graphics device failed ({cause}): try again, or use another backend"
    ))
}

fn no_adapter(cause: impl fmt::Display) -> Error {
    let advice = "install a Vulkan, Metal or DirectX 12 driver, or use another backend";
    Error::Backend(format!("no graphics adapter was found ({cause}): {advice}"))
}

/// The graphics adapter that a [`GpuEngine`](crate::GpuEngine) uses. It displays as its name.
///
/// It is the one that wgpu ranks highest for performance. The variable `WGPU_BACKEND` can narrow
/// the choice.
#[derive(Clone, Debug)]
pub struct Adapter(wgpu::Adapter);

impl Adapter {
    /// Looks for it.
    ///
    /// # Errors
    /// [`Error::Backend`] if there is none.
    pub fn find() -> Result<Self, Error> {
        // Validation layers and debug labels slow a debug build several times over.
        let flags = wgpu::InstanceFlags::empty();
        let usual = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..usual }.with_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference,
            ..Default::default()
        });
        pollster::block_on(request).map(Self).map_err(no_adapter)
    }

    /// Whether it is a card with memory of its own, rather than part of the processor or a program.
    pub fn is_discrete(&self) -> bool {
        self.0.get_info().device_type == wgpu::DeviceType::DiscreteGpu
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.0.get_info();
        let kind = if info.device_type == wgpu::DeviceType::Cpu {
            ", in software"
        } else {
            ""
        };
        write!(f, "{} on {:?}{kind}", info.name, info.backend)
    }
}

/// About what a graphics driver and its shader compiler take from the host.
pub(crate) const DRIVER_BYTES: u128 = 128 << 20;
const COUNT_BYTES: u64 = size_of::<u32>() as u64;

/// What a device can be asked for at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub(crate) band_bytes: u64,
    pub(crate) workgroups: u32,
    /// Whether its buffers are in the host's memory.
    pub(crate) shares_memory: bool,
}

#[derive(Debug)]
pub(crate) struct Device {
    pub(crate) handle: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) capacity: Capacity,
    /// One `u32`, which wraps round.
    pub(crate) finished_workgroups: wgpu::Buffer,
    started_workgroups: Cell<u32>,
    /// wgpu reports failures to callbacks. This is the first: whether memory ran out, and wgpu's
    /// words.
    trouble: Arc<OnceLock<(bool, String)>>,
}

impl Device {
    pub(crate) fn open() -> Result<Self, Error> {
        let adapter = Adapter::find()?;
        let limits = adapter.0.limits();
        // One dispatch runs one band, and must end well within a desktop watchdog's two seconds.
        let short_enough = if adapter.is_discrete() {
            1 << 30
        } else {
            16 << 20
        };
        let capacity = Capacity {
            band_bytes: limits
                .max_buffer_size
                .min(limits.max_storage_buffer_binding_size)
                .min(short_enough),
            workgroups: limits.max_compute_workgroups_per_dimension,
            shares_memory: !adapter.is_discrete(),
        };
        let request = adapter.0.request_device(&wgpu::DeviceDescriptor {
            required_limits: limits,
            ..Default::default()
        });
        let (handle, queue) = pollster::block_on(request).map_err(failed)?;
        let trouble = Arc::<OnceLock<_>>::default();
        let on_error = trouble.clone();
        let on_loss = trouble.clone();
        handle.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| {
                (
                    matches!(error, wgpu::Error::OutOfMemory { .. }),
                    error.to_string(),
                )
            });
        }));
        handle.set_device_lost_callback(move |reason, words| {
            on_loss.get_or_init(|| {
                (
                    false,
                    format!("it was lost: {reason:?} {words}").trim_end().into(),
                )
            });
        });
        let finished_workgroups = handle.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: COUNT_BYTES,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        Ok(Self {
            handle,
            queue,
            capacity,
            finished_workgroups,
            started_workgroups: Cell::new(0),
            trouble,
        })
    }

    /// Fails for good once anything has.
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.trouble.get() {
            None => Ok(()),
            Some((true, _)) => Err(Error::SizeLimit(
                "the graphics device has too little memory for this board: use a smaller one, or the dense backend"
                    .into(),
            )),
            Some((false, words)) => Err(failed(words.as_str())),
        }
    }

    pub(crate) fn buffer(
        &self,
        size: u64,
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer, Error> {
        let buffer = self.handle.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        self.check().map(|()| buffer)
    }

    pub(crate) fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<wgpu::SubmissionIndex, Error> {
        let mut encoder = self.handle.create_command_encoder(&Default::default());
        record(&mut encoder);
        let commands = encoder.finish();
        self.check()?;
        let submission = self.queue.submit([commands]);
        self.check()?;
        submission.ok_or_else(|| failed("it took no more commands"))
    }

    pub(crate) fn dispatch(&self, commands: &mut wgpu::ComputePass<'_>, workgroups: u32) {
        commands.dispatch_workgroups(workgroups, 1, 1);
        self.started_workgroups
            .set(self.started_workgroups.get().wrapping_add(workgroups));
    }

    /// Waits for all the work, and fails unless it was done.
    pub(crate) fn finish(&self) -> Result<(), Error> {
        self.read(&self.finished_workgroups, 0, &mut [0; COUNT_BYTES as usize])
    }

    /// Waits for one submission, or for all.
    pub(crate) fn wait(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), Error> {
        self.check()?;
        // wgpu has no error for a device that is lost during the wait: it panics.
        let poll = AssertUnwindSafe(|| {
            self.handle.poll(wgpu::PollType::Wait {
                submission_index,
                timeout: None,
            })
        });
        let outcome = std::panic::catch_unwind(poll);
        self.check()?;
        outcome
            .map_err(|_| failed("it was lost"))?
            .map(drop)
            .map_err(failed)
    }

    /// Copies part of a buffer to the host.
    pub(crate) fn read(
        &self,
        source: &wgpu::Buffer,
        offset: u64,
        destination: &mut [u8],
    ) -> Result<(), Error> {
        let size = destination.len() as u64;
        let staging = self.buffer(
            size + COUNT_BYTES,
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        )?;
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(source, offset, &staging, 0, size);
            encoder.copy_buffer_to_buffer(
                &self.finished_workgroups,
                0,
                &staging,
                size,
                COUNT_BYTES,
            );
        })?;
        let (sender, mapped) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| {
            _ = sender.send(outcome);
        });
        self.wait(None)?;
        mapped.try_recv().map_err(failed)?.map_err(failed)?;
        let bytes = staging.get_mapped_range(..).map_err(failed)?;
        let (wanted, count) = bytes.split_at(destination.len());
        if count != self.started_workgroups.get().to_le_bytes() {
            return Err(failed("it did not do all the work that it was given"));
        }
        destination.copy_from_slice(wanted);
        Ok(())
    }
}
