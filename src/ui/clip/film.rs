//! Writes a clip as an animated GIF, a picture at a time, with no graphics card.

use std::io;

use super::Clip;
use crate::gfx::{Frame, Indexed, Look, vec2};
use crate::sim::FRAMES_PER_SECOND;

const SIZE: [u16; 2] = [768, 432];
/// A GIF counts in hundredths of a second, in which 20 pictures a second come out even.
const FRAMES_A_PICTURE: u32 = 3;
const DELAY: u16 = 5;

pub(crate) struct Film {
    frame: Frame,
    look: Look,
    pictures: Indexed,
    encoder: gif::Encoder<Vec<u8>>,
}

impl Film {
    pub(crate) fn of(clip: &mut Clip, look: Look) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), SIZE[0], SIZE[1], &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        clip.rewind();
        // A shake changes every pixel, and a flash uses up the colours.
        let look = Look { shake: false, flashes: false, ..look };
        let pictures = Indexed::new(usize::from(SIZE[0]) * usize::from(SIZE[1]));
        Ok(Self { frame: Frame::new(), look, pictures, encoder })
    }

    /// Gives how many of the clip's frames are in it, until that is all.
    pub(crate) fn add_picture(&mut self, clip: &mut Clip) -> io::Result<Option<u32>> {
        let seconds = FRAMES_A_PICTURE as f32 / FRAMES_PER_SECOND as f32;
        clip.play(
            &self.frame.begin(vec2(SIZE[0].into(), SIZE[1].into()), self.look, seconds),
            FRAMES_A_PICTURE,
        );
        let picture = gif::Frame {
            buffer: self.pictures.changes(&self.frame).into(),
            palette: Some(self.pictures.table()),
            transparent: Some(Indexed::CLEAR),
            delay: DELAY,
            width: SIZE[0],
            height: SIZE[1],
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&picture).map_err(io::Error::other)?;
        Ok((!clip.is_at_end()).then(|| clip.state.frame().saturating_sub(clip.frames.start)))
    }

    pub(crate) fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
