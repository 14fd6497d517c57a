//! Chooses the graphics adapter: the card, integrated graphics or software driver to run on.

use std::fmt;

use gol_core::Error;

/// The graphics adapter that a [`GpuEngine`](crate::GpuEngine) uses.
///
/// It displays as its name and its graphics API, followed by ", in software" for a software driver.
///
/// It is the adapter that wgpu ranks highest for performance. The environment variable
/// `WGPU_BACKEND` can narrow the choice.
#[derive(Clone, Debug)]
pub struct Adapter(wgpu::Adapter);

impl Adapter {
    /// Finds the best adapter on this machine.
    ///
    /// # Errors
    /// [`Error::Backend`] if the machine has no adapter.
    pub fn find() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor {
            // The default flags turn on validation layers and debug labels in a debug build, which
            // make it several times slower.
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        });
        match pollster::block_on(request) {
            Ok(adapter) => Ok(Self(adapter)),
            Err(cause) => Err(Error::Backend(format!(
                "no graphics adapter was found ({cause}): \
                 install a Vulkan, Metal or DirectX 12 driver, or use another backend"
            ))),
        }
    }

    /// Whether the adapter is a card with its own memory. Integrated graphics and software drivers
    /// are not.
    pub fn is_discrete(&self) -> bool {
        self.0.get_info().device_type == wgpu::DeviceType::DiscreteGpu
    }

    pub(crate) fn handle(&self) -> &wgpu::Adapter {
        &self.0
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.0.get_info();
        write!(f, "{} on {:?}", info.name, info.backend)?;
        if info.device_type == wgpu::DeviceType::Cpu {
            f.write_str(", in software")?;
        }
        Ok(())
    }
}
