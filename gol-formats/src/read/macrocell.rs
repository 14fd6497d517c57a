//! Macrocell: one line for each distinct square. It is loaded as a tree, and never as cells.

use gol_core::{Block, Canvas, Coordinate, Pattern, Quadtree};

use super::draft::Draft;
use super::text::Text;
use crate::{FileError, Warning};

/// Squares up to this level, 8x8, are held as cells.
const LEAF_LEVEL: u32 = 3;
const BLOCK_LEVEL: u32 = 6;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u16,
    is_used: bool,
    /// Four node numbers. In a leaf, the first two are its cells: one byte a row, low bit leftmost.
    parts: [u32; 4],
}

impl Node {
    fn leaf(level: u32, cells: u64) -> Self {
        Self { level: level as u16, is_used: false, parts: [cells as u32, (cells >> 32) as u32, 0, 0] }
    }

    fn cells(&self) -> u64 {
        u64::from(self.parts[0]) | u64::from(self.parts[1]) << 32
    }
}

/// Node 0 is the empty square, and the last is the root.
struct Nodes(Vec<Node>);

pub(super) fn read(text: Text<'_>, draft: &mut Draft<'_>) -> Result<Pattern, FileError> {
    let (mut nodes, mut has_timeline, mut chatter) = (Nodes(vec![Node::default()]), false, None::<Text<'_>>);
    for line in text.lines().skip(1).filter(|line| !line.is_empty()) {
        if nodes.0.len() % (1 << 16) == 0 {
            draft.control.check_cancelled()?;
            draft.control.check_memory(text.len() + nodes.0.len() * size_of::<Node>())?;
        }
        if line.starts_with('#') {
            has_timeline |= line.starts_with("#FRAME");
            remark(line, draft)?;
        } else if !line.starts_with(|first| matches!(first, '0'..='9' | '.' | '*' | '$'))
            && !line.is_mostly("0123456789.*$", 60)
        {
            chatter = chatter.or(Some(line));
        } else if let Some(chatter) = chatter {
            return Err(chatter.error(format!("{} is not a macrocell node", chatter.quoted())));
        } else {
            let node = if line.as_bytes()[0].is_ascii_digit() { nodes.branch(line, draft)? } else { leaf(line)? };
            nodes.0.push(node);
        }
    }
    if let Some(chatter) = chatter.filter(|_| nodes.0.len() == 1) {
        return Err(chatter.error(format!("{} is not a macrocell node", chatter.quoted())));
    }
    let (root, others) = nodes.0.split_last().expect("node 0 is there");
    if has_timeline {
        draft.warn(Warning::TimelineDropped);
    } else if let Some(orphan) = others.iter().position(|node| !node.is_used && node.level >= root.level) {
        let cause = format!(
            "the file ends early: its last node is not the root, since node {orphan} is not part of it. Download it again"
        );
        return Err(FileError::invalid(cause).at(text.trimmed().end()));
    }
    if nodes.level() > BLOCK_LEVEL {
        return Ok(Pattern::from_quadtree(&nodes, draft.control)?);
    }
    let (mut canvas, half) = (Canvas::new(draft.control), (1 << nodes.level()) / 2);
    canvas.draw(Coordinate::new(-half, 1 - half), &nodes.block(others.len() as u32))?;
    Ok(canvas.finish()?)
}

fn remark(line: Text<'_>, draft: &mut Draft<'_>) -> Result<(), FileError> {
    if let Some(rule) = line.after("#R ").map(Text::trimmed) {
        draft.state_rule(&rule, rule.offset)?;
    } else if let Some(generation) = line.after("#G ") {
        draft.generation = generation.trimmed().number("a generation")?;
    } else if !line.starts_with("#FRAME") {
        draft.hash_comment(line)?;
    }
    Ok(())
}

fn leaf(line: Text<'_>) -> Result<Node, FileError> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (at, symbol) in line.bytes().enumerate() {
        let is_cell = (symbol == b'.') | (symbol == b'*');
        if (y >= 8) | (is_cell & (x >= 8)) {
            return Err(line.skip(at).error("this leaf is larger than 8x8"));
        }
        if !is_cell && symbol != b'$' {
            return Err(line.unexpected(at, "part of a leaf: . is dead, * is alive, and $ ends a row"));
        }
        cells |= u64::from(symbol == b'*') << ((8 * y + x) % 64);
        (x, y) = ((x + 1) * u32::from(is_cell), y + u32::from(!is_cell));
    }
    Ok(Node::leaf(LEAF_LEVEL, cells))
}

impl Nodes {
    fn branch(&mut self, line: Text<'_>, draft: &mut Draft<'_>) -> Result<Node, FileError> {
        let malformed = || line.error("a node is five numbers: its level, and its four quadrants");
        let mut words = line.words();
        let mut next = || words.next().ok_or_else(malformed);
        let level: u32 = next()?.number("a level")?;
        if level > Pattern::MAX_LEVEL {
            let cause = format!("the tree is more than {} levels deep, which is the limit", Pattern::MAX_LEVEL);
            return Err(FileError::too_large(cause).at(line.offset));
        }
        let (mut parts, mut cells) = ([0; 4], 0);
        for (corner, part) in (0..).zip(&mut parts) {
            let word = next()?;
            *part = word.number(if level == 1 { "a state" } else { "a node number" })?;
            let quadrant = match level {
                0 => return Err(line.error("0 is not a level")),
                1 => draft.is_alive(*part, word.offset)?.into(),
                _ => self.use_node(*part, level - 1).map_err(|cause| word.error(cause))?.cells(),
            };
            if level <= LEAF_LEVEL {
                cells |= quadrant << ((corner / 2 * 8 + corner % 2) << (level - 1));
            }
        }
        if words.next().is_some() {
            return Err(malformed());
        }
        Ok(if level <= LEAF_LEVEL {
            Node::leaf(level, cells)
        } else {
            Node { level: level as u16, is_used: false, parts }
        })
    }

    fn use_node(&mut self, number: u32, level: u32) -> Result<&Node, String> {
        let node = self
            .0
            .get_mut(number as usize)
            .ok_or_else(|| format!("this line uses node {number} before it is defined"))?;
        if number != 0 && u32::from(node.level) != level {
            return Err(format!("node {number} is of level {}, where level {level} is needed", node.level));
        }
        node.is_used = true;
        Ok(node)
    }

    fn draw(&self, number: u32, (x, y): (usize, usize), block: &mut Block) {
        let node = &self.0[number as usize];
        if u32::from(node.level) <= LEAF_LEVEL {
            let rows = block[y..].iter_mut().zip(node.cells().to_le_bytes());
            return rows.for_each(|(row, cells)| *row |= u64::from(cells) << x);
        }
        let half = 1 << (node.level - 1);
        for (corner, &part) in node.parts.iter().enumerate().filter(|&(_, &part)| part != 0) {
            self.draw(part, (x + corner % 2 * half, y + corner / 2 * half), block);
        }
    }
}

impl Quadtree for Nodes {
    type Square = u32;

    fn level(&self) -> u32 {
        self.0.last().map_or(0, |root| root.level.into())
    }

    fn root(&self) -> Option<u32> {
        Some(self.0.len() as u32 - 1)
    }

    fn quadrants(&self, _: u32, square: u32) -> [Option<u32>; 4] {
        self.0[square as usize].parts.map(|part| (part != 0).then_some(part))
    }

    fn block(&self, square: u32) -> Block {
        let mut block = [0; 64];
        self.draw(square, (0, 0), &mut block);
        block
    }
}
