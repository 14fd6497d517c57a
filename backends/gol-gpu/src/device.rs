//! Opens a graphics device, gives it work, and turns its failures into errors.
//!
//! The *host* is the processor and main memory, as opposed to the device. A *workgroup* is a group
//! of the device's threads that start together, and a *dispatch* is a command that starts some
//! workgroups. A *band* is the part of the board that is in one buffer.
//!
//! A driver may abort commands and still report them as complete, as Metal does. To detect that,
//! each workgroup increments a counter as it ends. Data that is read back from the device is
//! accepted only if the counter equals the number of workgroups that were started.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock, mpsc};

use gol_core::Error;
use wgpu::BufferUsages;

use crate::adapter::Adapter;

/// A rough allowance for the host memory that a graphics driver and its shader compiler use.
pub(crate) const DRIVER_BYTES: u128 = 128 << 20;

/// The largest band on a discrete card.
///
/// One dispatch runs a whole band, and a desktop system resets a device whose dispatch takes about
/// two seconds. A band of this size is meant to take far less than that.
const MAX_BAND_BYTES_IF_DISCRETE: u64 = 1 << 30;

/// The largest band on integrated graphics or a software driver, which are far slower than a card.
const MAX_BAND_BYTES_IF_INTEGRATED: u64 = 16 << 20;

/// The size of the counter of finished workgroups.
const COUNTER_BYTES: u64 = size_of::<u32>() as u64;

/// The error for a failure of the device or its driver.
pub(crate) fn device_error(cause: impl fmt::Display) -> Error {
    Error::Backend(format!(
        "the graphics device failed ({cause}): try again, or use another backend"
    ))
}

/// The limits of a device, which decide how a board is cut up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub(crate) max_band_bytes: u64,
    /// The most workgroups that one dispatch can start.
    pub(crate) max_workgroups: u32,
    /// Whether the device's buffers take up the host's memory.
    pub(crate) shares_host_memory: bool,
}

impl Capacity {
    fn of(adapter: &Adapter) -> Self {
        let limits = adapter.handle().limits();
        let max_bytes_before_timeout = if adapter.is_discrete() {
            MAX_BAND_BYTES_IF_DISCRETE
        } else {
            MAX_BAND_BYTES_IF_INTEGRATED
        };
        Self {
            max_band_bytes: max_bytes_before_timeout
                .min(limits.max_buffer_size)
                .min(limits.max_storage_buffer_binding_size),
            max_workgroups: limits.max_compute_workgroups_per_dimension,
            shares_host_memory: !adapter.is_discrete(),
        }
    }
}

/// A failure that wgpu reported through a callback.
#[derive(Debug)]
enum Failure {
    OutOfMemory,
    Other { message: String },
}

/// An open graphics device.
#[derive(Debug)]
pub(crate) struct Device {
    pub(crate) handle: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) capacity: Capacity,
    /// Holds one `u32`, which each workgroup increments as it ends. It wraps round on overflow.
    pub(crate) finished_workgroups: wgpu::Buffer,
    /// The value that `finished_workgroups` should have when all the work is done.
    started_workgroups: Cell<u32>,
    first_failure: Arc<OnceLock<Failure>>,
}

impl Device {
    /// Opens a device on the best adapter.
    pub(crate) fn open() -> Result<Self, Error> {
        let adapter = Adapter::find()?;
        let request = adapter.handle().request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.handle().limits(),
            ..Default::default()
        });
        let (handle, queue) = pollster::block_on(request).map_err(device_error)?;
        let first_failure = record_first_failure(&handle);
        let finished_workgroups = handle.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: COUNTER_BYTES,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        Ok(Self {
            handle,
            queue,
            capacity: Capacity::of(&adapter),
            finished_workgroups,
            started_workgroups: Cell::new(0),
            first_failure,
        })
    }

    /// Returns an error if wgpu has ever reported a failure of this device.
    pub(crate) fn check_health(&self) -> Result<(), Error> {
        match self.first_failure.get() {
            None => Ok(()),
            Some(Failure::OutOfMemory) => Err(Error::SizeLimit(
                "the graphics device has too little memory for this board: \
                 use a smaller one, or the dense backend"
                    .into(),
            )),
            Some(Failure::Other { message }) => Err(device_error(message)),
        }
    }

    /// Allocates a buffer of `size` bytes, all zero.
    pub(crate) fn create_buffer(
        &self,
        size: u64,
        usage: BufferUsages,
    ) -> Result<wgpu::Buffer, Error> {
        let buffer = self.handle.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        self.check_health()?;
        Ok(buffer)
    }

    /// Sends the device the commands that `record` encodes, and does not wait for them to run.
    pub(crate) fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<wgpu::SubmissionIndex, Error> {
        let descriptor = wgpu::CommandEncoderDescriptor::default();
        let mut encoder = self.handle.create_command_encoder(&descriptor);
        record(&mut encoder);
        let commands = encoder.finish();
        self.check_health()?;
        let submission = self.queue.submit([commands]);
        self.check_health()?;
        submission.ok_or_else(|| device_error("it stopped accepting commands"))
    }

    /// Records a dispatch, and counts its workgroups as started.
    pub(crate) fn dispatch(&self, commands: &mut wgpu::ComputePass<'_>, workgroup_count: u32) {
        commands.dispatch_workgroups(workgroup_count, 1, 1);
        let started = self.started_workgroups.get().wrapping_add(workgroup_count);
        self.started_workgroups.set(started);
    }

    /// Waits for all the submitted work, and returns an error unless every workgroup finished.
    pub(crate) fn finish(&self) -> Result<(), Error> {
        // `read` does both the waiting and the checking. The bytes that it reads are not needed.
        let mut unused = [0; COUNTER_BYTES as usize];
        self.read(&self.finished_workgroups, 0, &mut unused)
    }

    /// Waits until the driver reports that one submission is complete.
    pub(crate) fn wait_for(&self, submission: wgpu::SubmissionIndex) -> Result<(), Error> {
        self.wait(wgpu::PollType::Wait {
            submission_index: Some(submission),
            timeout: None,
        })
    }

    fn wait(&self, poll_type: wgpu::PollType) -> Result<(), Error> {
        self.check_health()?;
        // If the device is lost during the wait, wgpu panics instead of returning an error.
        let result = panic::catch_unwind(AssertUnwindSafe(|| self.handle.poll(poll_type)));
        self.check_health()?;
        match result {
            Ok(Ok(_status)) => Ok(()),
            Ok(Err(error)) => Err(device_error(error)),
            Err(_panic) => Err(device_error("it was lost")),
        }
    }

    /// Copies bytes from the host into a buffer, starting at byte `offset`, and waits for the copy.
    pub(crate) fn write(
        &self,
        destination: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
    ) -> Result<(), Error> {
        self.queue.write_buffer(destination, offset, bytes);
        // A queued write does not start until the next submission, so make an empty submission.
        let submission = self.submit(|_| {})?;
        self.wait_for(submission)
    }

    /// Waits for all the submitted work, then fills `destination` from a buffer, starting at byte
    /// `offset`. Returns an error unless every workgroup finished.
    pub(crate) fn read(
        &self,
        source: &wgpu::Buffer,
        offset: u64,
        destination: &mut [u8],
    ) -> Result<(), Error> {
        // The host cannot read a shader's buffer directly, but it can read a temporary *staging*
        // buffer. The staging buffer gets the data, followed by the four bytes of the counter of
        // finished workgroups.
        let size = destination.len() as u64;
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let staging = self.create_buffer(size + COUNTER_BYTES, usage)?;
        self.submit(|encoder| {
            let counter = &self.finished_workgroups;
            encoder.copy_buffer_to_buffer(source, offset, &staging, 0, size);
            encoder.copy_buffer_to_buffer(counter, 0, &staging, size, COUNTER_BYTES);
        })?;

        self.map_for_reading(&staging)?;
        let bytes = staging.get_mapped_range(..).map_err(device_error)?;
        let (data, counter_bytes) = bytes.split_at(destination.len());
        let have_all_finished = counter_bytes == self.started_workgroups.get().to_le_bytes();
        if !have_all_finished {
            return Err(device_error("it did not do all the work that it was given"));
        }
        destination.copy_from_slice(data);
        Ok(())
    }

    /// Waits for all the submitted work, and makes a buffer's contents visible to the host.
    fn map_for_reading(&self, buffer: &wgpu::Buffer) -> Result<(), Error> {
        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |map_result| {
            // The receiver is gone if the wait has already failed.
            _ = sender.send(map_result);
        });
        self.wait(wgpu::PollType::wait_indefinitely())?;
        let map_result = receiver.try_recv().map_err(device_error)?;
        map_result.map_err(device_error)
    }
}

/// Installs the callbacks through which wgpu reports failures. They store the first failure in the
/// `OnceLock` that is returned, and ignore any later ones.
fn record_first_failure(device: &wgpu::Device) -> Arc<OnceLock<Failure>> {
    let first_failure = Arc::new(OnceLock::new());

    let failure_slot = Arc::clone(&first_failure);
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        _ = failure_slot.set(match error {
            wgpu::Error::OutOfMemory { .. } => Failure::OutOfMemory,
            _ => Failure::Other {
                message: error.to_string(),
            },
        });
    }));

    let failure_slot = Arc::clone(&first_failure);
    device.set_device_lost_callback(move |reason, details| {
        let message = format!("it was lost: {reason:?} {details}");
        _ = failure_slot.set(Failure::Other {
            message: message.trim_end().into(),
        });
    });

    first_failure
}
