//! The *stamp*: a comment in a checkpoint file that says which run the file belongs to.
//!
//! A checkpoint is a generation that `gol run --checkpoint` saves so that the run can be resumed.
//! Its stamp holds two hashes, each made by [`fingerprint`]:
//!
//! ```text
//! Checkpoint <hash of this file's pattern> of the gol run <hash of the run's first pattern>
//! ```

use std::fmt;

use gol::{Block, Control, Error, Pattern, PatternFile, Universe};
use sha2::{Digest, Sha256};

/// The comment that marks a file as a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// The fingerprint of the pattern in the same file. A comment can survive an edit to the cells,
    /// so the stamp is valid only while this fingerprint matches the cells.
    pub(super) content_fingerprint: String,
    /// The fingerprint of the pattern that the run started from, which identifies the run.
    pub(super) run_id: String,
}

impl Stamp {
    /// Removes the stamp from the file's comments and returns it, if the file has one.
    pub(super) fn take_from(file: &mut PatternFile) -> Option<Self> {
        for index in 0..file.comments.len() {
            if let Some(stamp) = Self::parse(&file.comments[index]) {
                file.comments.remove(index);
                return Some(stamp);
            }
        }
        None
    }

    fn parse(comment: &str) -> Option<Self> {
        let rest = comment.strip_prefix("Checkpoint ")?;
        let (content_fingerprint, run_id) = rest.split_once(" of the gol run ")?;
        Some(Self {
            content_fingerprint: content_fingerprint.to_owned(),
            run_id: run_id.to_owned(),
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Checkpoint {} of the gol run {}",
            self.content_fingerprint, self.run_id
        )
    }
}

/// The first 12 bytes of a SHA-256 hash.
type ShortHash = [u8; 12];

/// What is hashed in place of a pattern or a quadrant that has no cells.
const EMPTY_HASH: ShortHash = [0; 12];

/// Hashes the cells, rule, grid and generation of `universe`, together with `flags`: the
/// command-line flags that affect the run, as text. The result is in hexadecimal, and is the same
/// on every machine.
///
/// Saved checkpoints hold fingerprints, so the way in which they are computed must never change.
pub(super) fn fingerprint(
    universe: &Universe,
    flags: &str,
    control: &Control,
) -> Result<String, Error> {
    let rule_string = universe.rule_string();
    let generation = universe.generation();
    let mut hasher = Sha256::new();
    hasher.update(format!("{flags}\n{rule_string}\n{generation}\n"));

    let rule = universe.rule();
    if rule.is_defined_by_file()
        && let Some(rule_file) = rule.rule_file()
    {
        // Saving a rule file changes its white space, so only its words are hashed.
        let words: Vec<&str> = rule_file.split_whitespace().collect();
        hasher.update(words.join(" "));
    }

    // The states of the cells are stored as layers, each of which has one bit for each cell.
    for layer in universe.states().layers() {
        hasher.update(hash_of_layer(layer, control)?);
    }
    Ok(hex::encode(finish_short(hasher)))
}

/// Hashes a layer from its leaves up. A layer is a *quadtree*, in which each square is made of four
/// smaller squares. A square that appears many times is hashed only once, so this is quick even for
/// a huge regular pattern.
fn hash_of_layer(layer: &Pattern, control: &Control) -> Result<ShortHash, Error> {
    let no_context = &mut ();
    let root_hash = layer.fold(
        no_context,
        |_context, block| Ok(hash_of_block(block)),
        |_context, _level, quadrants| Ok::<_, Error>(hash_of_branch(quadrants)),
        control,
    )?;
    Ok(root_hash.unwrap_or(EMPTY_HASH))
}

/// Hashes a leaf of the quadtree, which is 64 rows of 64 cells.
fn hash_of_block(block: &Block) -> ShortHash {
    let rows_as_bytes = block.map(u64::to_le_bytes);
    finish_short(Sha256::new_with_prefix(rows_as_bytes.as_flattened()))
}

/// Hashes a square of the quadtree, given the hashes of its quadrants. An empty quadrant has none.
fn hash_of_branch(quadrant_hashes: [Option<&ShortHash>; 4]) -> ShortHash {
    let mut hasher = Sha256::new();
    for hash in quadrant_hashes {
        hasher.update(hash.unwrap_or(&EMPTY_HASH));
    }
    finish_short(hasher)
}

fn finish_short(hasher: Sha256) -> ShortHash {
    let full_hash = hasher.finalize();
    *full_hash.first_chunk().expect("SHA-256 has 32 bytes")
}
