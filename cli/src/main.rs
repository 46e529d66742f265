//! The `crosslane` program.

fn main() -> std::process::ExitCode {
    crosslane::main()
}
