//! Turns confirmed frames into bytes as a match goes.

use super::format::{self, Chat, Departure, EpochRecord, Handover, Header, MatchResult, tag};
use super::{axes, inputs};
use crate::sim::{FRAMES_PER_SECOND, Input, Setup, State, Word};

/// A checksum costs a whole state's bytes to check, so there are fewer than digests.
const CHECKSUM_FRAMES: u32 = 10 * FRAMES_PER_SECOND;

/// Turns confirmed frames into the bytes of a replay.
pub struct Writer {
    bytes: Vec<u8>,
    /// The words of the last frame written, seat by seat. Empty before the first.
    written: Vec<Word>,
    /// Those of the frames since.
    waiting: Vec<Word>,
}

impl Writer {
    /// A replay with no date, for a match that no room started.
    pub fn undated(setup: &Setup) -> Self {
        Self::new(&Header::new(setup.clone(), 0))
    }

    #[doc(hidden)]
    pub fn new(header: &Header) -> Self {
        let json = serde_json::to_vec(header).expect("a header is plain data");
        let length = (json.len() as u32).to_le_bytes();
        Self {
            bytes: [&format::MAGIC[..], &format::VERSION.to_le_bytes(), &length, &json].concat(),
            written: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Adds the frame whose `inputs` led to `state`. Bytes appear once a second.
    pub fn frame(&mut self, inputs: &[Input], state: &State) {
        let inputs = &inputs[..state.seats().into()];
        self.waiting.extend(inputs.iter().flat_map(|&input| state.axes().pack(input)));
        if state.frame().is_multiple_of(FRAMES_PER_SECOND) {
            self.flush(state);
        }
        if state.frame().is_multiple_of(CHECKSUM_FRAMES) {
            self.checksum(state);
        }
    }

    /// With the layout that it holds for.
    fn checksum(&mut self, state: &State) {
        if let Some(layout) = state.layout() {
            let payload = [layout, state.checksum().0 as u32].map(u32::to_le_bytes);
            self.bytes.extend(format::record(tag::CHECKSUM, payload.as_flattened()));
        }
    }

    /// Writes the waiting frames, and the digest of `state`, to which they led.
    pub fn flush(&mut self, state: &State) {
        let (declared, stride) = (state.axes(), state.axes().words_a_seat());
        let width = usize::from(state.seats()) * stride;
        let Some(last_frame) = self.waiting.rchunks(width).next() else { return };
        self.written.resize(width, [0; 2]);
        let column = |at: usize| self.waiting[at..].iter().copied().step_by(width);
        let mut payload = Vec::new();
        format::push_number(&mut payload, (self.waiting.len() / width) as u32);
        for at in (0..width).step_by(stride) {
            let events = inputs::encode(self.written[at], column(at));
            format::push_number(&mut payload, events.len() as u32);
            payload.extend(events);
        }
        payload.extend(Some(declared.0).filter(|_| !declared.is_empty()));
        for at in (0..width).filter(|at| at % stride != 0) {
            payload.extend(axes::encode(self.written[at], column(at)));
        }
        self.written.copy_from_slice(last_frame);
        self.waiting.clear();
        self.bytes.extend(format::record(tag::INPUTS, &payload));
        self.bytes.extend(format::record(tag::DIGEST, &state.digest().to_le_bytes()));
    }

    pub(crate) fn departure(&mut self, departure: Departure) {
        self.bytes.extend(format::json_record(tag::DEPARTURE, &departure));
    }

    pub(crate) fn handover(&mut self, handover: &Handover) {
        self.bytes.extend(format::json_record(tag::HANDOVER, handover));
    }

    pub(crate) fn chat(&mut self, line: &Chat) {
        self.bytes.extend(line.to_record());
    }

    /// `state` is the epoch's first.
    pub(crate) fn epoch(&mut self, state: &State, epoch: &EpochRecord) {
        self.flush(state);
        self.bytes.extend(format::json_record(tag::EPOCH, epoch));
    }

    #[doc(hidden)]
    pub fn finish(&mut self, state: &State, result: &MatchResult) {
        self.flush(state);
        self.checksum(state);
        self.bytes.extend(format::json_record(tag::RESULT, result));
        self.bytes.extend(format::record(tag::END, &[]));
    }

    /// The bytes written since the last call. They end on a whole record.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}
