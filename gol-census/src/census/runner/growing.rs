use std::collections::BTreeMap;
use gol::{Control, Error, Universe};
use crate::objects::ash::ClusterFinder;
pub(super) fn objects(_: &Universe, _: &mut ClusterFinder, _: &Control) -> Result<Option<BTreeMap<String, u64>>, Error> { Ok(None) }
