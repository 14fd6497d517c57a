//! The memory budget that `gol` keeps to. A pattern reserves its bytes when it is made, and frees
//! them when it is dropped.
//!
//! With the feature `system`, the default limit follows from what the machine has free. Without it
//! nothing is asked of the system, and the default is 4 GiB. The fast backends and the file formats
//! turn the feature on. The teaching backends do not.

mod budget;
mod system;

pub use budget::{Budget, Reservation};
pub use system::max_threads;
