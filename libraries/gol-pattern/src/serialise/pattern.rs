//! Serialises a [`Pattern`] as its [`Quadtree`], so that the size depends on the number of distinct
//! squares, and not on the number of cells. A [`StatePattern`] is serialised as the list of its
//! layers, each of which is a `Pattern`.
//!
//! [`crate::quadtree::id`] explains branches, and the ids by which they refer to their quadrants.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::block::BLOCK_LEVEL;
use crate::quadtree::DynTree;
use crate::quadtree::id::{Branch, EMPTY_ID, ROOT_ID, SquareId, index_of, none_if_empty};
use crate::{Block, Control, Pattern, Quadtree, StatePattern};

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Tree::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tree = Tree::deserialize(deserializer)?;
        tree.validate().map_err(D::Error::custom)?;
        Self::from_quadtree(&tree, &Control::new()).map_err(D::Error::custom)
    }
}

impl Serialize for StatePattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let layers: Vec<&Pattern> = self.layers().collect();
        layers.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for StatePattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let layers: Vec<Pattern> = Vec::deserialize(deserializer)?;
        Self::from_layers(layers, &Control::new()).map_err(D::Error::custom)
    }
}

/// The serialised form of a [`Pattern`]. Do not rename it: some data formats write the name.
#[derive(Serialize, Deserialize)]
struct Tree {
    /// One list of branches for each level, from the root down. The ids in each list refer to the
    /// next list, and those in the last list refer to `blocks`.
    branches: Vec<Vec<Branch>>,
    blocks: Vec<Base64Block>,
}

impl Tree {
    fn of(pattern: &Pattern) -> Self {
        let unlimited = Control::new().with_memory_limit(u64::MAX);
        let distinct = DynTree::of(pattern)
            .distinct_squares(&unlimited)
            .expect("the pattern was built from lists of distinct squares, so it fits in them");
        let blocks = distinct
            .block_ids
            .iter()
            .map(|&id| Base64Block(pattern.block(id)))
            .collect();
        Self {
            branches: distinct.branches_by_depth,
            blocks,
        }
    }

    /// Checks that there is at most one root, that every id refers to a square that exists, and
    /// that every square below the root is referred to.
    fn validate(&self) -> Result<(), String> {
        if self.branches.is_empty() || self.branches[0].len() > 1 {
            return Err("the first list of branches must be the root alone, or empty".into());
        }
        for (depth, branches) in self.branches.iter().enumerate() {
            let count_below = match self.branches.get(depth + 1) {
                Some(branches_below) => branches_below.len(),
                None => self.blocks.len(),
            };
            // Ids start at 1, because 0 stands for an empty quadrant.
            let expected_ids = 1..=count_below;
            if !distinct_ids(branches).into_iter().eq(expected_ids) {
                return Err(format!(
                    "list {depth} of the branches does not name exactly \
                     the {count_below} squares below it"
                ));
            }
        }
        Ok(())
    }
}

/// The ids of the non-empty quadrants of some branches, in order and without repeats.
fn distinct_ids(branches: &[Branch]) -> Vec<usize> {
    let mut ids: Vec<usize> = branches
        .as_flattened()
        .iter()
        .filter(|&&id| id != EMPTY_ID)
        .map(|&id| id as usize)
        .collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

impl Quadtree for Tree {
    type Square = SquareId;

    fn level(&self) -> u32 {
        BLOCK_LEVEL + self.branches.len() as u32
    }

    fn root(&self) -> Option<SquareId> {
        if self.branches[0].is_empty() {
            None
        } else {
            Some(ROOT_ID)
        }
    }

    fn quadrants(&self, level: u32, id: SquareId) -> [Option<SquareId>; 4] {
        let depth = (self.level() - level) as usize;
        self.branches[depth][index_of(id)].map(none_if_empty)
    }

    fn block(&self, id: SquareId) -> Block {
        let Base64Block(block) = self.blocks[index_of(id)];
        block
    }
}

/// A block that is serialised as a string: its rows as little-endian bytes, in base64.
struct Base64Block(Block);

impl Serialize for Base64Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes_of_rows = self.0.map(u64::to_le_bytes);
        let text = BASE64_STANDARD.encode(bytes_of_rows.as_flattened());
        text.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Base64Block {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = BASE64_STANDARD.decode(text).map_err(D::Error::custom)?;
        let found = bytes.len();
        let expected = size_of::<Block>();
        if found != expected {
            let message = format!("a block has {found} bytes, and not {expected}");
            return Err(D::Error::custom(message));
        }
        let (bytes_of_rows, _) = bytes.as_chunks::<8>();
        let block = std::array::from_fn(|y| u64::from_le_bytes(bytes_of_rows[y]));
        Ok(Self(block))
    }
}
