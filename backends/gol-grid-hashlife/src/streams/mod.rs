//! A shortcut for squares that hold only *streams*: lines of spaceships that all move along one
//! axis, and never touch.
//!
//! Two streams that pass each other are HashLife's worst case. Each new offset between them makes
//! new squares all along them, although nothing happens. As in Adam P. Goucher's StreamLife, such a
//! square is split into two *layers*, one for each direction, and each layer is simply shifted:
//!
//! ```text
//!                               > . > > . .                . > . > > .
//!   > . > > . .      split      . . . . . .     shift      . . . . . .      store both layers
//!   . < . < . <     ------>                    ------>                      as one *overlay*
//!                               . . . . . .                . . . . . .
//!                               . < . < . <                < . < . < .
//! ```
//!
//! StreamLife keeps the whole universe as two trees, which doubles the work wherever there is
//! anything but streams. Here a square is split only when that pays, and its layers are merged
//! again when they reach something else.
//!
//! The split is a guess, but it is checked, so the result is exact. The check relies on two facts:
//!
//! - If four generations merely shift the cells of a layer, then so do eight, twelve and so on,
//!   except near the square's border. That uncertain border grows by one cell in each generation,
//!   and HashLife discards that much anyway.
//! - Two such layers never affect each other if they are on different *glider lanes*, which are
//!   strips that run along the axis.
//!
//! Start reading at [`shortcut`].

mod analysis;
mod axis;
mod detector;
mod directions;
mod glider_lanes;
mod info;
mod motion;
mod overlay;
mod shortcut;
mod split;
mod split_cache;

pub(crate) use detector::StreamDetector;
pub(crate) use info::StreamInfo;
pub(crate) use overlay::Overlay;
pub(crate) use shortcut::MIN_SHORTCUT_LEVEL_INDEX;
pub(crate) use split_cache::SplitCache;
