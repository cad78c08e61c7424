//! The `tandem` program.

fn main() -> std::process::ExitCode {
    tandem::Arcade::builtin().run()
}
