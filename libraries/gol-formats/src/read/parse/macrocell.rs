//! Macrocell: one line for each distinct square. It is loaded as a tree, and never as cells.

use gol_core::{BLOCK_LEVEL, Block, Coordinate, Pattern, Quadtree, StateBlock, StatePattern};

use crate::read::draft::Draft;
use crate::read::looks;
use crate::read::marks;
use crate::read::recognise::Found;
use crate::read::text::Text;
use crate::{FileError, Warning};

/// Squares up to this level, 8x8, are held as cells, unless they have states above 1.
const LEAF_LEVEL: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u16,
    is_used: bool,
    is_leaf: bool,
    /// Four node numbers, or on level 1 four states. In a leaf, the first two are its cells: one
    /// byte a row, low bit leftmost.
    parts: [u32; 4],
}

impl Node {
    fn leaf(level: u32, cells: u64) -> Self {
        Self {
            level: level as u16,
            is_used: false,
            is_leaf: true,
            parts: [cells as u32, (cells >> 32) as u32, 0, 0],
        }
    }

    fn cells(&self) -> u64 {
        u64::from(self.parts[0]) | (u64::from(self.parts[1]) << 32)
    }
}

/// Node 0 is the empty square, and the last is the root.
struct Nodes(Vec<Node>);

pub(super) fn read(found: &Found<'_>, draft: &mut Draft<'_>) -> Result<StatePattern, FileError> {
    let (first_line, text) = found.pattern.split_line();
    let most_nodes = memchr::memchr_iter(b'\n', text.as_bytes()).count() + 2;
    let control = draft.control;
    let bytes = (most_nodes * size_of::<Node>()) as u64;
    control.check_memory(bytes)?;
    let _nodes = control.reserve(bytes);
    let mut nodes = Nodes(Vec::with_capacity(most_nodes));
    let mut has_timeline = false;
    nodes.0.push(Node::default());
    for line in text
        .lines()
        .chain(found.below.lines())
        .filter(|line| !line.is_empty())
    {
        if nodes.0.len() % (1 << 16) == 0 {
            control.check_cancelled()?;
        }
        if line.starts_with("#FRAME") {
            has_timeline = true;
        } else if line.starts_with('#') {
            marks::obey(line, draft)?;
        } else if line.offset >= text.end() {
            draft.prose(line)?;
        } else if line.as_bytes()[0].is_ascii_digit() {
            let node = nodes.branch(line, draft)?;
            nodes.0.push(node);
        } else if looks::is_macrocell_node(line) {
            nodes.0.push(leaf(line)?);
        } else {
            return Err(line.error(format!("{} is not a macrocell node", line.quoted())));
        }
    }
    draft.commentary(found.above)?;
    if has_timeline {
        draft.warn(Warning::TimelineDropped);
    } else if let Some(sign) = nodes
        .sign_of_a_cut(first_line, text)
        .or_else(|| nodes.sign_of_a_cut_number(found))
    {
        let cause = format!("the file ends early: {sign}. Download it again");
        return Err(FileError::invalid(cause).at(found.pattern.trimmed().end()));
    } else if nodes.0.len() == 1 && stated_level(first_line).is_none() {
        draft.guess("the file has no nodes, and was read as an empty pattern and not as one that was cut short");
    }
    if nodes.level() <= BLOCK_LEVEL {
        let half = (1 << nodes.level()) / 2;
        let states = nodes.states(nodes.0.len() as u32 - 1);
        let cells = (0..)
            .zip(states.as_flattened())
            .map(|(at, &state)| (Coordinate::new(at % 64 - half, at / 64 + 1 - half), state));
        Ok(StatePattern::from_cells(cells, draft.control)?)
    } else if nodes.0.iter().any(|node| node.level == 1 && !node.is_leaf) {
        Ok(StatePattern::from_quadtree(
            &nodes,
            |square| nodes.states(square),
            control,
        )?)
    } else {
        Ok(Pattern::from_quadtree(&nodes, control)?.into())
    }
}

/// The root's level, which gol writes on the first line.
fn stated_level(first_line: Text<'_>) -> Option<u32> {
    first_line.after("[M2] (gol) level")?.trim().parse().ok()
}

fn leaf(line: Text<'_>) -> Result<Node, FileError> {
    let mut cells = 0;
    let mut x = 0;
    let mut y = 0;
    for (at, symbol) in line.bytes().enumerate() {
        let is_cell = (symbol == b'.') | (symbol == b'*');
        if (y >= 8) | (is_cell & (x >= 8)) {
            return Err(line.skip(at).error("this leaf is larger than 8x8"));
        }
        if !is_cell && symbol != b'$' {
            return Err(line.unexpected(
                at,
                "part of a leaf: . is dead, * is alive, and $ ends a row",
            ));
        }
        cells |= u64::from(symbol == b'*') << ((8 * y + x) % 64);
        (x, y) = ((x + 1) * u32::from(is_cell), y + u32::from(!is_cell));
    }
    Ok(Node::leaf(LEAF_LEVEL, cells))
}

impl Nodes {
    /// The format has no mark for its end, so any first lines of a file parse. These signs tell
    /// them from the whole.
    fn sign_of_a_cut(&self, first_line: Text<'_>, text: Text<'_>) -> Option<String> {
        let (root, others) = self.0.split_last().expect("node 0 is there");
        // Scripts that fill in a template leave spare nodes. Others write each square before the
        // next, so a cut leaves one that is at least as large as the last. gol writes in another
        // order, and leaves none spare.
        let is_ours = first_line.starts_with("[M2] (gol)");
        let is_left_by_a_cut = |node: &Node| !node.is_used && (is_ours || node.level >= root.level);
        if let Some(orphan) = others.iter().skip(1).position(is_left_by_a_cut) {
            return Some(format!(
                "its last node is not the root, since node {} is not part of it",
                orphan + 1
            ));
        }
        // gol always writes a rule, and a root of more than a block. Golly's root is more than a
        // leaf.
        let least_level = match first_line.after("[M2] (gol") {
            Some(rest) if rest.starts_with(')') => BLOCK_LEVEL + 1,
            Some(_)
                if u32::from(root.level) == LEAF_LEVEL
                    && !text.lines().any(|line| line.starts_with("1 ")) =>
            {
                LEAF_LEVEL + 1
            }
            _ => 0,
        };
        let is_cut_above_the_nodes = self.0.len() == 1
            && (text.trimmed().is_empty() || !text.trim_end_matches(' ').ends_with('\n'));
        if is_cut_above_the_nodes {
            Some("it has no nodes".into())
        } else if stated_level(first_line)
            .map_or((1..least_level).contains(&self.level()), |level| {
                level != self.level()
            })
        {
            Some(format!(
                "its last node, of level {}, is not its root",
                self.level()
            ))
        } else {
            None
        }
    }

    /// With no line end after it, the last number may be the start of another that would fit there
    /// too.
    fn sign_of_a_cut_number(&self, found: &Found<'_>) -> Option<String> {
        if !found.is_end_of_file(found.pattern.trimmed().end()) {
            return None;
        }
        let last = found.pattern.trim_end().rsplit(' ').next()?;
        let quadrants = self
            .0
            .iter()
            .enumerate()
            .filter(|(_, node)| u32::from(node.level) + 1 == self.level());
        let mut numbers = quadrants.map(|(number, _)| number.to_string());
        let longer =
            numbers.find(|number| number.len() > last.len() && number.starts_with(last))?;
        Some(format!(
            "its last line has no line end, and its last number may be the start of {longer}"
        ))
    }

    fn branch(&mut self, line: Text<'_>, draft: &mut Draft<'_>) -> Result<Node, FileError> {
        let malformed = || line.error("a node is five numbers: its level, and its four quadrants");
        let mut words = line.words();
        let mut next = || words.next().ok_or_else(malformed);
        let level: u32 = next()?.number("a level")?;
        if level > Pattern::MAX_LEVEL {
            let cause = format!(
                "the tree is more than {} levels deep, which is the limit",
                Pattern::MAX_LEVEL
            );
            return Err(FileError::too_large(cause).at(line.offset));
        }
        let mut parts = [0; 4];
        let mut cells = 0;
        let mut is_leaf = level <= LEAF_LEVEL;
        for (corner, part) in (0..).zip(&mut parts) {
            let word = next()?;
            *part = word.number(if level == 1 {
                "a state"
            } else {
                "a node number"
            })?;
            let quadrant = match level {
                0 => return Err(line.error("0 is not a level")),
                1 => {
                    *part = draft.cell_state(*part, word.offset)?.into();
                    Node {
                        is_leaf: *part < 2,
                        ..Node::leaf(0, (*part).into())
                    }
                }
                _ => *self
                    .use_node(*part, level - 1)
                    .map_err(|cause| word.error(cause))?,
            };
            is_leaf &= quadrant.is_leaf || *part == 0;
            if is_leaf {
                cells |= quadrant.cells() << ((corner / 2 * 8 + corner % 2) << (level - 1));
            }
        }
        if words.next().is_some() {
            return Err(malformed());
        }
        Ok(if is_leaf {
            Node::leaf(level, cells)
        } else {
            Node {
                level: level as u16,
                is_used: false,
                is_leaf,
                parts,
            }
        })
    }

    fn use_node(&mut self, number: u32, level: u32) -> Result<&Node, String> {
        let node = self
            .0
            .get_mut(number as usize)
            .ok_or_else(|| format!("this line uses node {number} before it is defined"))?;
        if number != 0 && u32::from(node.level) != level {
            return Err(format!(
                "node {number} is of level {}, where level {level} is needed",
                node.level
            ));
        }
        node.is_used = true;
        Ok(node)
    }

    /// Calls `draw` with each leaf and each square of level 1 under a node, after the place of its
    /// first cell.
    fn walk(
        &self,
        number: u32,
        (x, y): (usize, usize),
        draw: &mut impl FnMut(usize, usize, &Node),
    ) {
        let node = &self.0[number as usize];
        if node.is_leaf || node.level <= 1 {
            return draw(x, y, node);
        }
        let half = 1 << (node.level - 1);
        for (corner, &part) in node
            .parts
            .iter()
            .enumerate()
            .filter(|&(_, &part)| part != 0)
        {
            self.walk(part, (x + corner % 2 * half, y + corner / 2 * half), draw);
        }
    }

    fn states(&self, square: u32) -> StateBlock {
        let mut states = [[0; 64]; 64];
        self.walk(square, (0, 0), &mut |x, y, node| {
            if !node.is_leaf {
                return (0..4).for_each(|at| states[y + at / 2][x + at % 2] = node.parts[at] as u8);
            }
            let side = 1 << node.level;
            (0..side * side).for_each(|at| {
                states[y + at / side][x + at % side] =
                    (node.cells() >> (at / side * 8 + at % side)) as u8 & 1;
            });
        });
        states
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
        self.0[square as usize]
            .parts
            .map(|part| (part != 0).then_some(part))
    }

    /// For nodes with no state above 1.
    fn block(&self, square: u32) -> Block {
        let mut block = [0; 64];
        self.walk(square, (0, 0), &mut |x, y, leaf| {
            block[y..]
                .iter_mut()
                .zip(leaf.cells().to_le_bytes())
                .for_each(|(row, cells)| *row |= u64::from(cells) << x);
        });
        block
    }
}
