//! Tells how a pattern grows, by running it far into the future.
//!
//! A *source* is a part of a pattern that repeats and keeps making objects, such as a glider gun.
//! `look_ahead` is the entry point for one pattern, and takes these steps:
//!
//! 1. `long_run` samples the population up to about generation 10^12. That shows whether the growth
//!    is linear or quadratic. The remaining steps are only for linear growth.
//! 2. `period` finds the period of the growth: the population gains the same number of cells in
//!    each such period.
//! 3. `sources` finds the sources. It uses `landmarks` to see which parts move together, and
//!    `isolate` to cut each part out.
//! 4. `products` names what each source makes, and `other_objects` names whatever else is there.
//! 5. `codes` computes the standard code for the growth.
//!
//! `growing_soup` is the entry point for a census of random patterns. It finds the growing objects
//! in a pattern that has not settled, and uses `chaos` to give up early on irregular growth.
//!
//! Each step is limited by an amount of work, and never by time. So the answer does not depend on
//! the machine's speed. It can depend on the memory limit, but only if that is below 512 MiB.

mod chaos;
mod codes;
mod growing_soup;
mod isolate;
mod landmarks;
mod long_run;
mod look_ahead;
mod other_objects;
mod period;
mod products;
mod snapshot_pair;
mod soup_parts;
mod sources;
mod touching_groups;
mod types;

pub use chaos::{is_chaotic, is_disordered};
pub use growing_soup::objects_of_growing_soup;
pub(crate) use look_ahead::LookAhead;
pub use types::{Growth, Source, SourceKind};
