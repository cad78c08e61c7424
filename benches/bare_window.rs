//! The least that a macroquad program can do with a key, for `key_to_picture` to hold Tandem against.

use macroquad::prelude::*;

#[macroquad::main("Bare")]
async fn main() {
    let mut is_lit = false;
    loop {
        is_lit ^= get_last_key_pressed().is_some();
        clear_background(if is_lit { WHITE } else { BLACK });
        next_frame().await;
    }
}
