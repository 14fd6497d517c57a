//! The comment by which a checkpoint says which run it belongs to.

use std::fmt;

use gol::{Block, Control, Error, PatternFile, Universe};
use sha2::{Digest, Sha256};

/// Two [`fingerprint`]s. Comments outlive edits, so a stamp counts only while `cells` matches the
/// file's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub(super) cells: String,
    /// Of the pattern that the run started from.
    pub(super) origin: String,
}

impl Stamp {
    /// Removes it from the comments, if it is there.
    pub(super) fn take_from(file: &mut PatternFile) -> Option<Self> {
        let (at, stamp) = file
            .comments
            .iter()
            .enumerate()
            .find_map(|(at, line)| Some((at, Self::parse(line)?)))?;
        file.comments.remove(at);
        Some(stamp)
    }

    fn parse(comment: &str) -> Option<Self> {
        let (cells, origin) = comment
            .strip_prefix("Checkpoint ")?
            .split_once(" of the gol run ")?;
        Some(Self {
            cells: cells.into(),
            origin: origin.into(),
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Checkpoint {} of the gol run {}",
            self.cells, self.origin
        )
    }
}

/// A hash of the cells, the rule, the grid, the generation and some flags. It is the same on every
/// machine, and takes one step for each distinct square. Saved checkpoints hold it, so it must not
/// change.
pub(super) fn fingerprint(
    universe: &Universe,
    flags: &str,
    control: &Control,
) -> Result<String, Error> {
    let rule_file = universe
        .rule()
        .rule_file()
        .filter(|_| universe.rule().needs_its_file())
        .unwrap_or_default();
    let mut hasher = Sha256::new();
    hasher.update(format!(
        "{flags}\n{}\n{}\n",
        universe.rule_string(),
        universe.generation()
    ));
    // Saving a rule file changes its blanks.
    hasher.update(rule_file.split_whitespace().collect::<Vec<_>>().join(" "));
    for layer in universe.states().layers() {
        let root = layer.fold(
            &mut (),
            |(), block| Ok(hash_of_block(block)),
            |(), _, quadrants| Ok::<_, Error>(hash_of_branch(quadrants)),
            control,
        )?;
        hasher.update(root.unwrap_or_default());
    }
    Ok(hex::encode(shortened(hasher)))
}

type Hash = [u8; 12];

fn hash_of_block(block: &Block) -> Hash {
    shortened(Sha256::new_with_prefix(
        block.map(u64::to_le_bytes).as_flattened(),
    ))
}

fn hash_of_branch(quadrants: [Option<&Hash>; 4]) -> Hash {
    shortened(Sha256::new_with_prefix(
        quadrants
            .map(|hash| hash.copied().unwrap_or_default())
            .as_flattened(),
    ))
}

fn shortened(hasher: Sha256) -> Hash {
    *hasher
        .finalize()
        .first_chunk()
        .expect("SHA-256 has 32 bytes")
}
