//! The `gol` command: this file lists the subcommands, and runs the one that the user chose.
//!
//! All printing happens in this crate, and none in the libraries that it uses. The crate is
//! itself a library for one reason: so that the Python package can ship the command too.
//!
//! The doc comments on the variants of `Command`, and on the fields of the structs that derive
//! `clap::Args`, are the text of `--help`.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod batch;
mod build;
mod census;
mod console;
mod failure;
mod glyphs;
mod identify;
mod info;
mod input;
mod interrupt;
mod listing;
#[cfg(unix)]
mod nohup;
mod options;
mod output;
mod parse;
mod plot;
mod progress;
mod render;
mod replacing;
mod report;
mod run;
mod soup;
mod view;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use gol::engines::InstructionSet;

use failure::{CommandResult, Failure};
use options::{JsonFlag, Limits};

/// Conway's Game of Life, and most of the other rules that the program Golly runs.
/// A PATTERN is a file, - for standard input, RLE text such as 'bo$2bo$3o!', an apgcode such as
/// xq4_153, or a name from `gol patterns`.
#[derive(Debug, Parser)]
#[command(
    name = "gol",
    version,
    max_term_width = 100,
    after_help = "Example:\n  gol run acorn -g 5206"
)]
enum Command {
    /// Advance a pattern, and report or save the result
    #[command(after_help = "Examples:\
        \n  gol run acorn -g 5206\
        \n  gol run gosper-gun -g 1e12 -o far.mc\
        \n  gol run diehard --until dies")]
    Run(run::RunArgs),

    /// Describe a pattern without running it
    #[command(after_help = "Example:\n  gol info pulsar")]
    Info(info::InfoArgs),

    /// Save a pattern in another format, or cropped, flipped, rotated or shifted
    #[command(after_help = "Examples:\
        \n  gol convert xq4_153 glider.cells\
        \n  gol convert gosper-gun gun.rle --rotate 90")]
    Convert(build::ConvertArgs),

    /// Combine patterns into one. Each can be flipped, rotated, advanced and moved first
    #[command(after_help = "Example:\
        \n  gol place glider@0,0 glider@14,2:flip-x:+3 -o collision.rle")]
    Place(build::PlaceArgs),

    /// Find the copies of one pattern in another
    #[command(after_help = "Example:\n  gol find blinker pulsar --any-orientation")]
    Find(build::FindArgs),

    /// Watch and edit a pattern in the terminal
    #[command(after_help = "Press ? in the viewer for its keys.\n\nExample:\
        \n  gol view gosper-gun")]
    View(view::ViewArgs),

    /// Draw a pattern as PNG, SVG or animated GIF
    #[command(after_help = "Examples:\
        \n  gol render acorn -g 500 -o acorn.png\
        \n  gol render lwss --follow --grid -o lwss.gif")]
    Render(render::RenderArgs),

    /// Chart a pattern's population against its generation, as SVG or PNG
    #[command(after_help = "Example:\n  gol plot r-pentomino -g 1200 -o population.svg")]
    Plot(plot::PlotArgs),

    /// Say what a pattern is: its period and speed, when it settles and what it leaves, or how it
    /// grows
    #[command(after_help = "Examples:\
        \n  gol identify r-pentomino\
        \n  gol identify gosper-gun")]
    Identify(identify::IdentifyArgs),

    /// Make a soup: a rectangle of random cells, or one from the online census Catagolue
    #[command(override_usage = "gol soup [OPTIONS] <WIDTHxHEIGHT>\
        \n       gol soup [OPTIONS] --hashsoup <SEED>")]
    #[command(after_help = "Examples:\
        \n  gol soup 256x256 --seed 7 -o soup.rle\
        \n  gol soup --hashsoup k_test0 --symmetry D8_1")]
    Soup(soup::SoupArgs),

    /// Run many soups (random patterns) until they settle, and count the objects that they leave
    #[command(after_help = "Examples:\
        \n  gol census --root k_test --symmetry D2_x --soups 100 --rare\
        \n  gol census --soups 1000 --shard 0/2 -o first.json")]
    Census(census::CensusArgs),

    /// Add up the files of a census that was split with --shard
    #[command(after_help = "Example:\n  gol merge first.json second.json -o all.json")]
    Merge(census::MergeArgs),

    /// List the backends in this build: the algorithms that can run a pattern
    #[command(after_help = "Example:\n  gol backends --json")]
    Backends(JsonFlag),

    /// List the built-in patterns
    #[command(after_help = "Example:\n  gol patterns")]
    Patterns,

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  gol completions bash > gol.bash")]
    Completions {
        /// The shell that the script is for
        shell: Shell,
    },
}

impl Command {
    /// The subcommand's `--threads` and `--memory`, or the defaults if it has no such flags.
    fn limits(&self) -> &Limits {
        match self {
            Self::Run(args) => &args.limits,
            Self::Info(args) => &args.limits,
            Self::Convert(args) => &args.limits,
            Self::Place(args) => &args.limits,
            Self::Find(args) => &args.limits,
            Self::View(args) => &args.limits,
            Self::Render(args) => &args.limits,
            Self::Plot(args) => &args.limits,
            Self::Identify(args) => &args.limits,
            Self::Soup(args) => &args.limits,
            Self::Census(args) => &args.limits,
            Self::Merge(args) => &args.limits,
            Self::Backends(_) | Self::Patterns | Self::Completions { .. } => &Limits::DEFAULT,
        }
    }

    fn execute(self) -> CommandResult {
        set_up_process(self.limits())?;
        match self {
            Self::Run(args) => args.execute(),
            Self::Info(args) => args.execute(),
            Self::Convert(args) => args.execute(),
            Self::Place(args) => args.execute(),
            Self::Find(args) => args.execute(),
            Self::View(args) => args.execute(),
            Self::Render(args) => args.execute(),
            Self::Plot(args) => args.execute(),
            Self::Identify(args) => args.execute(),
            Self::Soup(args) => args.execute(),
            Self::Census(args) => args.execute(),
            Self::Merge(args) => args.execute(),
            Self::Backends(json_flag) if json_flag.json => listing::print_backends_as_json(),
            Self::Backends(_) => listing::print_backends(),
            Self::Patterns => listing::print_patterns(),
            Self::Completions { shell } => print_completion_script(shell),
        }
    }
}

/// Does what every subcommand needs first: configures the allocator, starts to handle signals, and
/// checks the environment.
fn set_up_process(limits: &Limits) -> CommandResult {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::configure_for(limits.control().memory_left());
    interrupt::handle_signals(|message| console::note(message))?;
    limits.note_if_memory_is_lowered();

    // The variable GOL_KERNEL can choose the SIMD instruction set. This only checks its value.
    if let Err(error) = InstructionSet::from_environment() {
        return Err(Failure::new(format!("GOL_KERNEL: {error}")));
    }
    Ok(())
}

fn print_completion_script(shell: Shell) -> CommandResult {
    // The script goes to a buffer, because `generate` would panic on writing to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "gol", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}

/// Runs the command, and returns its exit code. The first argument is the program's name.
///
/// This function takes over the process: it installs signal handlers, and may exit without
/// returning.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Command::parse_from(arguments);
    let exit_code = match command.execute() {
        Ok(()) => 0,
        Err(failure) => {
            console::print_failure(&failure);
            failure.exit_code()
        }
    };
    interrupt::reraise_ctrl_c_if_received();
    exit_code
}
