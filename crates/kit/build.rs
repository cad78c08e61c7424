//! Lays Unifont out for `gfx/unifont.rs`. It is a quarter of the browser's download, and gzip packs
//! it a quarter smaller as upper halves and then lower halves, column by column.

use std::path::PathBuf;
use std::{env, fs};

const CHARACTERS: usize = 1 << 16;

fn main() {
    let mut widths = vec![0_u8; CHARACTERS];
    let mut halves = [(); 2].map(|()| vec![[0_u8; 16]; CHARACTERS]);
    for (character, glyph) in unifont::enumerate_glyphs() {
        let at = character as usize;
        widths[at] = glyph.get_width() as u8;
        for (x, y) in (0..16).flat_map(|x| (0..16).map(move |y| (x, y))) {
            halves[y / 8][at][x] |= u8::from(glyph.get_pixel(x, y)) << (y % 8);
        }
    }
    let bytes = [&widths, halves[0].as_flattened(), halves[1].as_flattened()].concat();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names a folder"));
    fs::write(folder.join("unifont.bin"), bytes).expect("cargo's folder can be written");
    println!("cargo::rerun-if-changed=build.rs");
}
