//! The `cgtproof` command.

mod cli;

/// Checking and rewriting make many small allocations, which this serves about twice as fast as the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
