//! A board in the graphics device's memory, and the commands that work on it.
//!
//! The board is cut into *bands* of rows. Each band has two buffers of cells. A *pass* reads the
//! current generation from one buffer and writes a later generation to the other, and then the two
//! swap roles. A band's *halos* are copies of the nearest rows of the bands above and below it.
//! [`layout`](crate::layout) has a diagram.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use gol_core::{Canvas, Control, Error, Pattern, Position, Rectangle};
use wgpu::{BufferUsages, ComputePassDescriptor};

use crate::context::Context;
use crate::device::{Device, device_error};
use crate::layout::{Band, HALO, Layout};
use crate::shader::{Pass, Shader};
use crate::transfer;

/// The most bytes to copy between the host and the device at once. A longer row is copied whole.
///
/// Larger chunks need larger temporary buffers and delay a cancellation, and smaller chunks mean
/// more waits for the device.
const MAX_CHUNK_BYTES: u64 = 16 << 20;

/// The usage of a buffer that shaders work on, and that can be copied in both directions.
const STORAGE_USAGE: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::COPY_SRC)
    .union(BufferUsages::COPY_DST);

/// A rectangle of cells on the device.
#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) layout: Layout,
    /// The bands, from the top of the board down.
    bands: Vec<BandBuffers>,
    /// Which of each band's two buffers holds the current generation: 0 or 1.
    current: usize,
    /// The output of the statistics shader, which is one [`RawStatistics`].
    statistics_buffer: wgpu::Buffer,
}

/// One band's buffers, and the bind groups that pass them to the shaders. In each pair of bind
/// groups, the one at index `i` reads from `cells[i]`.
#[derive(Debug)]
struct BandBuffers {
    band: Band,
    cells: [wgpu::Buffer; 2],
    advance_bind_groups: [wgpu::BindGroup; 2],
    statistics_bind_groups: [wgpu::BindGroup; 2],
}

/// Some rows of the current generation, which are copied to or from the device together.
struct Chunk<'a> {
    buffer: &'a wgpu::Buffer,
    /// Where the rows start in `buffer`.
    byte_offset: u64,
    /// The rows, counted from the top of the board.
    rows: Range<u32>,
}

/// The number and the extent of a board's alive cells.
pub(crate) struct Statistics {
    pub(crate) population: u64,
    /// `None` if no cell is alive.
    pub(crate) bounding_box: Option<Rectangle>,
}

/// The statistics as the shader writes them. This must match `Statistics` in `statistics.wgsl`.
///
/// The population is in two halves of 32 bits. The left and top edges are minima, and are stored
/// with their bits inverted. The shader can then find all four edges as maxima, starting from zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RawStatistics {
    population_low: u32,
    population_high: u32,
    inverted_left: u32,
    inverted_top: u32,
    right: u32,
    bottom: u32,
}

impl BandBuffers {
    fn new(
        band: Band,
        row_bytes: u64,
        statistics_buffer: &wgpu::Buffer,
        context: &Context,
    ) -> Result<Self, Error> {
        let device = &context.device;
        let uniform_usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let description = device.create_buffer(size_of::<Band>() as u64, uniform_usage)?;
        let description_bytes = bytemuck::bytes_of(&band);
        device
            .queue
            .write_buffer(&description, 0, description_bytes);

        let size = u64::from(band.buffer_rows) * row_bytes;
        let first = device.create_buffer(size, STORAGE_USAGE)?;
        let second = device.create_buffer(size, STORAGE_USAGE)?;
        Ok(Self {
            band,
            advance_bind_groups: [
                context.create_bind_group(&description, &first, &second),
                context.create_bind_group(&description, &second, &first),
            ],
            statistics_bind_groups: [
                context.create_bind_group(&description, &first, statistics_buffer),
                context.create_bind_group(&description, &second, statistics_buffer),
            ],
            cells: [first, second],
        })
    }
}

impl Board {
    /// Allocates a board on the device, and copies the pattern onto it.
    pub(crate) fn new(
        pattern: &Pattern,
        layout: Layout,
        context: &mut Context,
        control: &Control,
    ) -> Result<Self, Error> {
        let device = &context.device;
        let statistics_bytes = size_of::<RawStatistics>() as u64;
        let statistics_buffer = device.create_buffer(statistics_bytes, STORAGE_USAGE)?;
        let mut bands = Vec::new();
        for index in 0..layout.band_count {
            let band = layout.band(index);
            let buffers = BandBuffers::new(band, layout.row_bytes(), &statistics_buffer, context)?;
            bands.push(buffers);
        }
        let board = Self {
            layout,
            bands,
            current: 0,
            statistics_buffer,
        };

        board.upload(pattern, device, control)?;
        // A driver can drop a copy without reporting it, so the cells are counted on the device.
        let population_on_device = board.statistics(context)?.population;
        if pattern.population() != population_on_device.into() {
            return Err(device_error("it did not receive all the cells"));
        }
        Ok(board)
    }

    fn upload(&self, pattern: &Pattern, device: &Device, control: &Control) -> Result<(), Error> {
        let words = transfer::pack(pattern, &self.layout, control)?;
        let words_per_row = self.layout.words_per_row();
        for chunk in self.chunks() {
            control.check_cancelled()?;
            let start = chunk.rows.start as usize * words_per_row;
            let end = chunk.rows.end as usize * words_per_row;
            let bytes = bytemuck::cast_slice(&words[start..end]);
            device.write(chunk.buffer, chunk.byte_offset, bytes)?;
        }
        Ok(())
    }

    /// Copies the current generation to the host.
    pub(crate) fn to_pattern(&self, device: &Device, control: &Control) -> Result<Pattern, Error> {
        let words_per_row = self.layout.words_per_row();
        let mut canvas = Canvas::new(control);
        let mut words: Vec<u128> = Vec::new();
        for chunk in self.chunks() {
            control.check_cancelled()?;
            words.resize(chunk.rows.len() * words_per_row, 0);
            let bytes = bytemuck::cast_slice_mut(&mut words);
            device.read(chunk.buffer, chunk.byte_offset, bytes)?;
            transfer::unpack(&words, chunk.rows.start, &self.layout, &mut canvas)?;
        }
        canvas.finish()
    }

    /// Splits the whole board into chunks, from the top down.
    fn chunks(&self) -> Vec<Chunk<'_>> {
        let row_bytes = self.layout.row_bytes();
        // A chunk has at least one row, however wide the board is.
        let rows_per_chunk = (MAX_CHUNK_BYTES / row_bytes).max(1) as u32;
        let mut chunks = Vec::new();
        for BandBuffers { band, cells, .. } in &self.bands {
            for start in (0..band.own_rows).step_by(rows_per_chunk as usize) {
                let end = (start + rows_per_chunk).min(band.own_rows);
                chunks.push(Chunk {
                    buffer: &cells[self.current],
                    byte_offset: u64::from(band.first_own_row + start) * row_bytes,
                    rows: (band.top + start)..(band.top + end),
                });
            }
        }
        chunks
    }

    /// Tells the device to run the pass `pass_count` times, and does not wait for it to finish.
    pub(crate) fn submit_passes(
        &mut self,
        pass: Pass,
        pass_count: u64,
        context: &mut Context,
    ) -> Result<wgpu::SubmissionIndex, Error> {
        let pipeline = context.pipeline(Shader::Advance(pass));
        let device = &context.device;
        device.submit(|encoder| {
            if self.bands.len() == 1 {
                // A single band has no halos, so nothing need be copied between the passes.
                self.record_passes(pass_count, &pipeline, device, encoder);
            } else {
                for _ in 0..pass_count {
                    self.record_halo_copies(encoder);
                    self.record_passes(1, &pipeline, device, encoder);
                }
            }
        })
    }

    /// Records the commands for `pass_count` passes over the board.
    ///
    /// They all go in one `wgpu::ComputePass`, which is wgpu's name for a group of shader runs.
    /// Such a group cannot contain a copy, so the halos are not refreshed between these passes.
    fn record_passes(
        &mut self,
        pass_count: u64,
        pipeline: &wgpu::ComputePipeline,
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let mut commands = encoder.begin_compute_pass(&ComputePassDescriptor::default());
        commands.set_pipeline(pipeline);
        for _ in 0..pass_count {
            for buffers in &self.bands {
                commands.set_bind_group(0, &buffers.advance_bind_groups[self.current], &[]);
                device.dispatch(&mut commands, buffers.band.workgroup_count());
            }
            // The two buffers swap roles.
            self.current = 1 - self.current;
        }
    }

    /// Records the copies that fill each band's halos. The last band counts as lying above the
    /// first, which joins the bottom of a torus to its top.
    ///
    /// ```text
    /// upper band's buffer      lower band's buffer
    ///   top halo
    ///   ...
    ///   last own rows    --->    top halo
    ///   bottom halo      <---    first own rows
    ///                            ...
    ///                            bottom halo
    /// ```
    fn record_halo_copies(&self, encoder: &mut wgpu::CommandEncoder) {
        let row_bytes = self.layout.row_bytes();
        let halo_bytes = u64::from(HALO) * row_bytes;
        for (index, upper_band) in self.bands.iter().enumerate() {
            let lower_band = &self.bands[(index + 1) % self.bands.len()];
            let upper = &upper_band.cells[self.current];
            let lower = &lower_band.cells[self.current];

            // These are byte offsets, named as in the diagram.
            let top_halo = 0;
            let first_own_rows = halo_bytes;
            let bottom_halo = halo_bytes + u64::from(upper_band.band.own_rows) * row_bytes;
            let last_own_rows = bottom_halo - halo_bytes;
            encoder.copy_buffer_to_buffer(upper, last_own_rows, lower, top_halo, halo_bytes);
            encoder.copy_buffer_to_buffer(lower, first_own_rows, upper, bottom_halo, halo_bytes);
        }
    }

    /// Measures the current generation on the device, without copying its cells to the host.
    pub(crate) fn statistics(&self, context: &mut Context) -> Result<Statistics, Error> {
        let pipeline = context.pipeline(Shader::Statistics);
        let device = &context.device;
        device.submit(|encoder| {
            encoder.clear_buffer(&self.statistics_buffer, 0, None);
            let mut commands = encoder.begin_compute_pass(&ComputePassDescriptor::default());
            commands.set_pipeline(&pipeline);
            for buffers in &self.bands {
                commands.set_bind_group(0, &buffers.statistics_bind_groups[self.current], &[]);
                device.dispatch(&mut commands, buffers.band.workgroup_count());
            }
        })?;

        let mut raw = RawStatistics::zeroed();
        device.read(&self.statistics_buffer, 0, bytemuck::bytes_of_mut(&mut raw))?;
        Ok(Statistics {
            population: raw.population(),
            bounding_box: raw.bounding_box(&self.layout),
        })
    }
}

impl RawStatistics {
    fn population(&self) -> u64 {
        (u64::from(self.population_high) << 32) | u64::from(self.population_low)
    }

    /// The rectangle around the alive cells, in the grid's coordinates and not the board's.
    fn bounding_box(&self, layout: &Layout) -> Option<Rectangle> {
        if self.population() == 0 {
            return None;
        }
        let left = !self.inverted_left;
        let top = !self.inverted_top;
        let origin = layout.top_left;
        let top_left = origin.offset(left.into(), top.into())?;
        let bottom_right = origin.offset(self.right.into(), self.bottom.into())?;
        Some(Rectangle::with_corners(top_left, bottom_right))
    }
}
