//! A pattern is stored as its quadtree, so that its size follows its distinct squares and not its
//! cells.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::stored_as;
use crate::block::BLOCK_LEVEL;
use crate::quadtree::tree_of;
use crate::{Block, Control, Pattern, Quadtree};

#[derive(Serialize, Deserialize)]
struct Tree {
    /// The squares of each size, from the root down. A quadrant is 0 if it is empty, or else its
    /// place from 1 in the next list. After the last list come the blocks.
    branches: Vec<Vec<[u32; 4]>>,
    blocks: Vec<Rows>,
}

/// A block's rows as little-endian bytes, in base64.
struct Rows(Block);

stored_as!(
    Rows,
    String,
    |rows| BASE64_STANDARD.encode(rows.0.map(u64::to_le_bytes).as_flattened()),
    |text| {
        let bytes = BASE64_STANDARD.decode(text)?;
        if bytes.len() != size_of::<Block>() {
            return Err(format!(
                "a block has {} bytes, and not {}",
                bytes.len(),
                size_of::<Block>()
            )
            .into());
        }
        Ok(Self(std::array::from_fn(|row| {
            u64::from_le_bytes(bytes.as_chunks().0[row])
        })))
    }
);

stored_as!(Pattern, Tree, Tree::of, |tree| {
    tree.check()?;
    Ok(Self::from_quadtree(&tree, &Control::new())?)
});

impl Tree {
    fn of(pattern: &Pattern) -> Self {
        let outline = tree_of(pattern).outline(&Control::new().with_memory_limit(u64::MAX));
        let outline = outline.expect("a pattern was made from such an outline");
        let blocks = outline
            .blocks
            .iter()
            .map(|&square| Rows(pattern.block(square)))
            .collect();
        Self {
            branches: outline.branches,
            blocks,
        }
    }

    /// Every square that is named must be there, and every square that is there must be named.
    fn check(&self) -> Result<(), String> {
        let sizes = Vec::from_iter(
            self.branches
                .iter()
                .map(Vec::len)
                .chain([self.blocks.len()]),
        );
        if self.branches.is_empty() || sizes[0] > 1 {
            return Err("the first list of branches must be the root alone, or empty".into());
        }
        for (list, squares) in self.branches.iter().enumerate() {
            let mut named = Vec::from_iter(
                squares
                    .as_flattened()
                    .iter()
                    .filter(|&&quadrant| quadrant != 0),
            );
            named.sort_unstable();
            named.dedup();
            let below = sizes[list + 1];
            if !named
                .into_iter()
                .map(|&quadrant| quadrant as usize)
                .eq(1..=below)
            {
                return Err(format!(
                    "list {list} of the branches does not name exactly the {below} squares below it"
                ));
            }
        }
        Ok(())
    }
}

impl Quadtree for Tree {
    type Square = u32;

    fn level(&self) -> u32 {
        BLOCK_LEVEL + self.branches.len() as u32
    }

    fn root(&self) -> Option<u32> {
        (!self.branches[0].is_empty()).then_some(1)
    }

    fn quadrants(&self, level: u32, square: u32) -> [Option<u32>; 4] {
        self.branches[(self.level() - level) as usize][square as usize - 1]
            .map(|id| (id != 0).then_some(id))
    }

    fn block(&self, square: u32) -> Block {
        self.blocks[square as usize - 1].0
    }
}
