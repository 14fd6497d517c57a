//! The subcommands for building patterns. `gol convert` changes one pattern, `gol place` combines
//! several, and `gol find` locates one inside another. `docs/building.md` is their manual.

mod convert;
mod find;
mod place;
mod placement;

pub(crate) use convert::ConvertArgs;
pub(crate) use find::FindArgs;
pub(crate) use place::PlaceArgs;
