//! A board in the device's memory, and the commands that work on it.

use gol_core::{Canvas, Control, Error, Pattern, Position, Rectangle};
use wgpu::BufferUsages as Usage;

use crate::context::Context;
use crate::device::{Device, failed};
use crate::layout::{Band, HALO, Layout};
use crate::shader::Pass;
use crate::transfer;

/// Bytes that cross the bus at once.
const PARCEL: u64 = 16 << 20;
const SURVEY_WORDS: usize = 6;

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) layout: Layout,
    bands: Vec<Buffers>,
    /// Which of each band's two buffers holds the current generation.
    current: usize,
    survey: wgpu::Buffer,
}

#[derive(Debug)]
struct Buffers {
    band: Band,
    cells: [wgpu::Buffer; 2],
    /// From each buffer to the other.
    advance: [wgpu::BindGroup; 2],
    survey: [wgpu::BindGroup; 2],
}

pub(crate) struct Survey {
    pub(crate) population: u64,
    /// The rectangle around the alive cells.
    pub(crate) extent: Option<Rectangle>,
}

impl Board {
    pub(crate) fn new(
        pattern: &Pattern,
        layout: Layout,
        context: &mut Context,
        control: &Control,
    ) -> Result<Self, Error> {
        let device = &context.device;
        let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        let survey = device.buffer(4 * SURVEY_WORDS as u64, usage)?;
        let buffers = |band: Band| {
            let shape =
                device.buffer(size_of::<Band>() as u64, Usage::UNIFORM | Usage::COPY_DST)?;
            device
                .queue
                .write_buffer(&shape, 0, bytemuck::bytes_of(&band));
            let size = u64::from(band.rows) * layout.row_bytes();
            let cells = [device.buffer(size, usage)?, device.buffer(size, usage)?];
            let advance = [0, 1].map(|from| context.bind([&shape, &cells[from], &cells[1 - from]]));
            let survey = [0, 1].map(|from| context.bind([&shape, &cells[from], &survey]));
            Ok(Buffers {
                band,
                cells,
                advance,
                survey,
            })
        };
        let bands = (0..layout.bands)
            .map(|band| buffers(layout.band(band)))
            .collect::<Result<_, Error>>()?;
        let board = Self {
            layout,
            bands,
            current: 0,
            survey,
        };
        let words = transfer::words_of(pattern, &layout, control)?;
        for (buffer, offset, rows) in board.parcels() {
            control.check_cancelled()?;
            let [start, end] =
                [rows.start, rows.end].map(|row| row as usize * layout.columns as usize);
            device
                .queue
                .write_buffer(buffer, offset, bytemuck::cast_slice(&words[start..end]));
            device.wait(Some(device.submit(|_| {})?))?;
        }
        if pattern.population() != board.survey(context)?.population.into() {
            return Err(failed("not all the cells reached it"));
        }
        Ok(board)
    }

    /// The board's rows a few at a time, after the buffer and the offset that hold them.
    fn parcels(&self) -> impl Iterator<Item = (&wgpu::Buffer, u64, std::ops::Range<u32>)> {
        let rows = (PARCEL / self.layout.row_bytes()).max(1) as u32;
        self.bands
            .iter()
            .flat_map(move |Buffers { band, cells, .. }| {
                (0..band.own_rows).step_by(rows as usize).map(move |row| {
                    let offset = u64::from(band.first_own + row) * self.layout.row_bytes();
                    (
                        &cells[self.current],
                        offset,
                        band.top + row..band.top + band.own_rows.min(row + rows),
                    )
                })
            })
    }

    pub(crate) fn to_pattern(&self, device: &Device, control: &Control) -> Result<Pattern, Error> {
        let mut canvas = Canvas::new(control);
        let mut words = Vec::new();
        for (buffer, offset, rows) in self.parcels() {
            control.check_cancelled()?;
            words.resize(rows.len() * self.layout.columns as usize, 0u128);
            device.read(buffer, offset, bytemuck::cast_slice_mut(&mut words))?;
            transfer::draw(&words, rows.start, &self.layout, &mut canvas)?;
        }
        canvas.finish()
    }

    /// Submits passes, and does not wait for them.
    pub(crate) fn start(
        &mut self,
        pass: Pass,
        count: u64,
        context: &mut Context,
    ) -> Result<wgpu::SubmissionIndex, Error> {
        let kernel = context.kernel(Some(pass));
        // Copies cannot be recorded within a compute pass, and a lone band needs none.
        let (rounds, passes) = if self.bands.len() == 1 {
            (1, count)
        } else {
            (count, 1)
        };
        context.device.submit(|encoder| {
            for _ in 0..rounds {
                self.lend_rows(encoder);
                let mut commands = encoder.begin_compute_pass(&Default::default());
                commands.set_pipeline(&kernel);
                for _ in 0..passes {
                    self.dispatch(&context.device, &mut commands, |buffers| &buffers.advance);
                    self.current = 1 - self.current;
                }
            }
        })
    }

    fn dispatch(
        &self,
        device: &Device,
        commands: &mut wgpu::ComputePass<'_>,
        bindings: fn(&Buffers) -> &[wgpu::BindGroup; 2],
    ) {
        for buffers in &self.bands {
            commands.set_bind_group(0, &bindings(buffers)[self.current], &[]);
            device.dispatch(commands, buffers.band.workgroups());
        }
    }

    /// Fills each band's halo from the bands above and below it.
    fn lend_rows(&self, encoder: &mut wgpu::CommandEncoder) {
        let bytes = |rows: u32| u64::from(rows) * self.layout.row_bytes();
        let pairs = self.bands.iter().zip(self.bands.iter().cycle().skip(1));
        for (upper, lower) in pairs.filter(|_| self.bands.len() > 1) {
            let above = &upper.cells[self.current];
            let below = &lower.cells[self.current];
            let rows = upper.band.own_rows;
            encoder.copy_buffer_to_buffer(above, bytes(rows), below, 0, bytes(HALO));
            encoder.copy_buffer_to_buffer(
                below,
                bytes(HALO),
                above,
                bytes(HALO + rows),
                bytes(HALO),
            );
        }
    }

    pub(crate) fn survey(&self, context: &mut Context) -> Result<Survey, Error> {
        let kernel = context.kernel(None);
        let mut words = [0u32; SURVEY_WORDS];
        context.device.submit(|encoder| {
            encoder.clear_buffer(&self.survey, 0, None);
            let mut commands = encoder.begin_compute_pass(&Default::default());
            commands.set_pipeline(&kernel);
            self.dispatch(&context.device, &mut commands, |buffers| &buffers.survey);
        })?;
        context
            .device
            .read(&self.survey, 0, bytemuck::cast_slice_mut(&mut words))?;
        let [low, high, not_left, not_top, right, bottom] = words;
        let population = (u64::from(high) << 32) | u64::from(low);
        let cell = |x: u32, y: u32| self.layout.corner.offset(x.into(), y.into());
        let extent = cell(!not_left, !not_top)
            .zip(cell(right, bottom))
            .filter(|_| population > 0);
        Ok(Survey {
            population,
            extent: extent.map(|(first, last)| Rectangle::with_corners(first, last)),
        })
    }
}
