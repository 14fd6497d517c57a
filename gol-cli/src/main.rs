//! The `gol` program.

fn main() -> std::process::ExitCode {
    gol_cli::main(std::env::args_os()).into()
}
