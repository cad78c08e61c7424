//! Gives the main thread on Windows the stack that it has on Linux and macOS.
//! `cargo install` reads no `.cargo/config.toml`, so the flag is here.

const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc") {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    }
}
