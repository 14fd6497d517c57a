//! The `gol` command. No library that it uses prints.
//!
//! It is a library only for the Python package, which carries the command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod batch;
mod build;
mod catalogue;
mod census;
mod console;
mod failure;
mod glyphs;
mod identify;
mod info;
mod input;
mod interrupt;
mod options;
mod output;
mod plot;
mod progress;
mod quantity;
mod render;
mod replacing;
mod report;
mod run;
mod soup;
mod view;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use failure::Outcome;
use options::Limits;

/// Conway's Game of Life, and most other rules that Golly runs.
///
/// A PATTERN is a file, - for standard input, RLE text, an apgcode, or a name from `gol patterns`.
#[derive(Debug, Parser)]
#[command(
    name = "gol",
    version,
    max_term_width = 100,
    after_help = "Example:\n  gol run acorn -g 5206"
)]
enum Command {
    /// Advance a pattern, and report or save the result
    #[command(
        after_help = "Examples:\n  gol run acorn -g 5206\n  gol run gosper-gun -g 1e12 -o far.mc\n  \
                      gol run diehard --until dies"
    )]
    Run(run::Run),
    /// Describe a pattern as it is
    #[command(after_help = "Example:\n  gol info pulsar")]
    Info(info::Info),
    /// Save a pattern in another format, or cropped, flipped, rotated or shifted
    #[command(
        after_help = "Examples:\n  gol convert xq4_153 glider.cells\n  gol convert gosper-gun gun.rle --rotate 90"
    )]
    Convert(build::Convert),
    /// Put patterns together, each flipped, rotated, run and moved to its place
    #[command(
        after_help = "Example:\n  gol place glider@0,0 glider@14,2:flip-x:+3 -o collision.rle"
    )]
    Place(build::Place),
    /// Find the copies of one pattern in another
    #[command(after_help = "Example:\n  gol find blinker pulsar --any-orientation")]
    Find(build::Find),
    /// Watch and edit a pattern in the terminal
    #[command(
        after_help = "Press ? in the viewer for its keys.\n\nExample:\n  gol view gosper-gun"
    )]
    View(view::View),
    /// Draw a pattern as PNG, SVG or animated GIF
    #[command(
        after_help = "Examples:\n  gol render acorn -g 500 -o acorn.png\n  gol render lwss --follow --grid -o lwss.gif"
    )]
    Render(render::Render),
    /// Chart a pattern's population against its generation, as SVG or PNG
    #[command(after_help = "Example:\n  gol plot r-pentomino -g 1200 -o population.svg")]
    Plot(plot::Plot),
    /// Say what a pattern is: its period and speed, when it settles and what it leaves, or how it
    /// grows
    #[command(after_help = "Examples:\n  gol identify r-pentomino\n  gol identify gosper-gun")]
    Identify(identify::Identify),
    /// Make a random rectangle of cells, or one of Catagolue's soups
    #[command(
        after_help = "Examples:\n  gol soup 256x256 --seed 7 -o soup.rle\n  gol soup --hashsoup k_test0 --symmetry D8_1"
    )]
    #[command(
        override_usage = "gol soup [OPTIONS] <WIDTHxHEIGHT>\n       gol soup [OPTIONS] --hashsoup <SEED>"
    )]
    Soup(soup::Soup),
    /// Run many soups until they settle, and count the objects
    #[command(
        after_help = "Examples:\n  gol census --root k_test --symmetry D2_x --soups 100 --rare\n  \
                      gol census --soups 1000 --shard 0/2 -o first.json"
    )]
    Census(census::Take),
    /// Add up the files of a census's shards
    #[command(after_help = "Example:\n  gol merge first.json second.json -o all.json")]
    Merge(census::Merge),
    /// List the backends in this build
    #[command(after_help = "Example:\n  gol backends --json")]
    Backends(options::Json),
    /// List the built-in patterns
    #[command(after_help = "Example:\n  gol patterns")]
    Patterns,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  gol completions bash > gol.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn limits(&self) -> &Limits {
        match self {
            Self::Run(run::Run { limits, .. })
            | Self::Info(info::Info { limits, .. })
            | Self::Convert(build::Convert { limits, .. })
            | Self::Place(build::Place { limits, .. })
            | Self::Find(build::Find { limits, .. })
            | Self::Plot(plot::Plot { limits, .. })
            | Self::View(view::View { limits, .. })
            | Self::Render(render::Render { limits, .. })
            | Self::Identify(identify::Identify { limits, .. })
            | Self::Soup(soup::Soup { limits, .. })
            | Self::Census(census::Take { limits, .. })
            | Self::Merge(census::Merge { limits, .. }) => limits,
            Self::Backends(_) | Self::Patterns | Self::Completions { .. } => &Limits::DEFAULT,
        }
    }

    fn execute(self) -> Outcome {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        allocator::configure_for(self.limits().control().memory_limit());
        interrupt::listen(|news| console::note(news))?;
        self.limits().tell_if_lowered();
        gol::engines::InstructionSet::from_environment()
            .map_err(|error| format!("GOL_KERNEL: {error}"))?;
        match self {
            Self::Run(run) => run.execute(),
            Self::Info(info) => info.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Place(place) => place.execute(),
            Self::Find(find) => find.execute(),
            Self::Plot(plot) => plot.execute(),
            Self::View(view) => view.execute(),
            Self::Render(render) => render.execute(),
            Self::Identify(identify) => identify.execute(),
            Self::Soup(soup) => soup.execute(),
            Self::Census(census) => census.execute(),
            Self::Merge(merge) => merge.execute(),
            Self::Backends(format) => catalogue::backends(format.json),
            Self::Patterns => catalogue::patterns(),
            Self::Completions { shell } => {
                // The generator panics if its stream fails, as a closed pipe does.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "gol", &mut script);
                console::print(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// Runs the command, and gives its exit code. The first argument is the program's name. It takes
/// over the process: it handles signals, and may exit.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let exit_code = Command::parse_from(arguments)
        .execute()
        .map_or_else(console::report, |()| 0);
    interrupt::die_if_ctrl_c_came();
    exit_code
}
