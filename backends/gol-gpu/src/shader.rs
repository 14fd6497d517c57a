//! Assembles the source of the shaders, which are the programs that the graphics device runs.
//!
//! They are written in WGSL, the WebGPU Shading Language. The fixed parts are in the `.wgsl` files
//! beside this one. The parts that depend on the rule or the board are generated here.

use gol_core::LifeLike;

use crate::circuit;
use crate::layout::WORKGROUP_SIZE;

/// Identifies a shader. The value determines the source, so it serves as the key of a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    /// Advances the board by one pass.
    Advance(Pass),
    /// Finds the population and the bounding box.
    Statistics,
}

/// The settings of a pass, which is one sweep over the board that advances it a few generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pass {
    pub(crate) generations: u32,
    /// The generations of the pass alternate between these rules, starting with the first.
    pub(crate) rules: [LifeLike; 2],
    /// True on a bounded plane, where no cell may be born past an edge.
    pub(crate) has_dead_edges: bool,
    /// The number of cells that are left over when a row is split into *quads* of four cells.
    pub(crate) cells_in_partial_quad: u32,
}

impl Shader {
    /// The complete WGSL source.
    pub(crate) fn source(self) -> String {
        let mut source = format!("const WORKGROUP_SIZE = {WORKGROUP_SIZE}u;\n");
        source += include_str!("band.wgsl");
        match self {
            Self::Advance(pass) => {
                source += &constants_source(pass);
                source += &stages_source(pass.generations);
                source += &rule_source(pass.rules);
                source += include_str!("advance.wgsl");
            }
            Self::Statistics => source += include_str!("statistics.wgsl"),
        }
        source
    }
}

/// Defines the constants that `advance.wgsl` needs.
fn constants_source(pass: Pass) -> String {
    let Pass {
        generations,
        has_dead_edges,
        cells_in_partial_quad,
        ..
    } = pass;
    format!(
        "const GENERATIONS = {generations}u;
         const HAS_DEAD_EDGES = {has_dead_edges};
         const CELLS_IN_PARTIAL_QUAD = {cells_in_partial_quad}u;\n"
    )
}

/// Defines `Stages` and `run_stages`: a pipeline in which each stage advances a row by one
/// generation. The comment at the top of `advance.wgsl` explains it.
///
/// `Stages` has a field for each stage. An array would be simpler, but some drivers would keep it
/// in memory and not in registers.
fn stages_source(generations: u32) -> String {
    let mut fields = String::new();
    let mut statements = String::new();
    for index in 0..generations {
        let is_odd_stage = index % 2 == 1;
        // The output of each stage is one row higher on the board than its input.
        let rows_above_input = index + 1;
        fields += &format!("stage_{index}: Stage, ");
        statements += &format!(
            "stage = (*stages).stage_{index};
             row = run_stage(&stage, row, {is_odd_stage}, input_y - {rows_above_input}u);
             (*stages).stage_{index} = stage;\n"
        );
    }
    format!(
        "struct Stages {{ {fields} }}
         fn run_stages(stages: ptr<function, Stages>, input: Word, input_y: u32) -> Word {{
             var row = input;
             var stage: Stage;
             {statements}
             return row;
         }}\n"
    )
}

/// Defines `apply_rule`, which uses the first rule in even stages and the second in odd stages. Its
/// parameters `a`, `b` and `c` count the alive cells in the three rows of each neighbourhood.
fn rule_source(rules: [LifeLike; 2]) -> String {
    let [even_body, odd_body] = rules.map(circuit::function_body);
    format!(
        "fn apply_rule(a: Sum, b: Sum, c: Sum, cell: Word, is_odd_stage: bool) -> Word {{
             if is_odd_stage {{ {odd_body} }} else {{ {even_body} }}
         }}\n"
    )
}
