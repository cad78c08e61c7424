//! Hands each frame to macroquad and the loudspeaker.

#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;

use std::sync::mpsc::{SyncSender, sync_channel};

use macroquad::miniquad::window::screen_size;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Image, Texture2D};
use macroquad::window::{clear_background, screen_dpi_scale};

use self::device::Device;
use crate::gfx::{
    ATLAS_SIDE as SIDE, Canvas, Frame, Look, Mixer, Quad, Request, Vec2, Volumes, theme, vec2,
};

/// macroquad's draw calls hold 5,000 indices, and a quad takes six.
const QUADS_A_CALL: usize = 800;
/// Past this many frames' sounds that no device has taken, more are dropped.
const MAX_WAITING: usize = 16;

/// The window's picture and sound. It can be made only once the window is open.
pub(crate) struct Output {
    frame: Frame,
    texture: Texture2D,
    mesh: Mesh,
    sounds: SyncSender<Request>,
    /// With no audio device it stays silent.
    _device: Device,
}

impl Output {
    pub(crate) fn new() -> Self {
        let frame = Frame::new();
        let side = SIDE as u16;
        let texture = Texture2D::from_rgba8(side, side, &vec![0; SIDE * SIDE * 4]);
        texture.set_filter(FilterMode::Nearest);
        let mesh = Mesh { vertices: vec![], indices: vec![], texture: Some(texture.clone()) };
        let (sounds, received) = sync_channel(MAX_WAITING);
        Self { frame, texture, mesh, sounds, _device: Device::open(Mixer::new(received)) }
    }

    /// The canvas for a frame that comes `elapsed` seconds after the last.
    pub(crate) fn begin(&mut self, look: Look, elapsed: f32) -> Canvas<'_> {
        // A desktop window's pixels are its own measure, as it opens at 1280 by 720 of them.
        if cfg!(target_family = "wasm") {
            self.frame.density = screen_dpi_scale();
        }
        self.frame.begin(Vec2::from(screen_size()), look, elapsed)
    }

    /// Shows and plays what the canvas was given. macroquad's `next_frame` comes next.
    pub(crate) fn present(&mut self, volumes: Volumes) {
        self.sounds.try_send(self.frame.sound_request(volumes)).ok();
        self.upload_atlas();
        clear_background(theme::GROUND.0.into());
        let points_a_pixel = screen_dpi_scale().recip();
        for quads in self.frame.quads.get_mut().chunks(QUADS_A_CALL) {
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
            for quad in quads {
                let first = self.mesh.vertices.len() as u16;
                self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                self.mesh.vertices.extend(corners(quad, points_a_pixel));
            }
            draw_mesh(&self.mesh);
        }
    }

    fn upload_atlas(&mut self) {
        for (place, bitmap) in self.frame.atlas.get_mut().fresh.drain(..) {
            let bytes = bitmap.pixels.iter().flat_map(|pixel| pixel.0).collect();
            let image = Image { bytes, width: bitmap.width as u16, height: bitmap.height as u16 };
            let [x, y, width, height] =
                [place.x, place.y, place.w, place.h].map(|pixels| pixels as i32);
            self.texture.update_part(&image, x, y, width, height);
        }
    }
}

fn corners(&Quad { target, source, colors }: &Quad, points_a_pixel: f32) -> [Vertex; 4] {
    [(0.0, 0), (1.0, 0), (0.0, 1), (1.0, 1)].map(|(across, row)| {
        let down = row as f32;
        let position = vec2(target.x + across * target.w, target.y + down * target.h);
        Vertex {
            position: (position * points_a_pixel).extend(0.0),
            uv: vec2(source.x + across * source.w, source.y + down * source.h) / SIDE as f32,
            color: colors[row].0,
            normal: Default::default(),
        }
    })
}
