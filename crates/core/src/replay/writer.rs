//! Turns confirmed frames into bytes as a match goes.

use super::format::{self, Chat, Departure, EpochRecord, Header, MatchResult, tag};
use super::inputs;
use crate::sim::{FRAMES_PER_SECOND, Input, Setup, State};

/// Turns confirmed frames into the bytes of a replay.
pub struct Writer {
    bytes: Vec<u8>,
    /// Each seat's input in the last frame written.
    written: Vec<Input>,
    /// The frames since, seat by seat.
    waiting: Vec<Input>,
}

impl Writer {
    /// A replay with no date, for a match that no room started.
    pub fn undated(setup: &Setup) -> Self {
        Self::new(&Header::new(setup.clone(), 0))
    }

    pub fn new(header: &Header) -> Self {
        let json = serde_json::to_vec(header).expect("a header is plain data");
        let length = (json.len() as u32).to_le_bytes();
        Self {
            bytes: [&format::MAGIC[..], &format::VERSION.to_le_bytes(), &length, &json].concat(),
            written: vec![Input::NONE; header.setup.seats.len()],
            waiting: Vec::new(),
        }
    }

    /// Adds the frame whose `inputs` led to `state`. Bytes appear once a second.
    pub fn frame(&mut self, inputs: &[Input], state: &State) {
        self.waiting.extend(&inputs[..self.written.len()]);
        if state.frame().is_multiple_of(FRAMES_PER_SECOND) {
            self.flush(state);
        }
    }

    /// Writes the waiting frames, and the digest of `state`, to which they led.
    pub fn flush(&mut self, state: &State) {
        let seats = self.written.len();
        let Some(last_frame) = self.waiting.rchunks(seats).next() else { return };
        let mut payload = Vec::new();
        format::push_number(&mut payload, (self.waiting.len() / seats) as u32);
        for (seat, &before) in self.written.iter().enumerate() {
            let events =
                inputs::encode(before, self.waiting[seat..].iter().copied().step_by(seats));
            format::push_number(&mut payload, events.len() as u32);
            payload.extend(events);
        }
        self.written.copy_from_slice(last_frame);
        self.waiting.clear();
        self.bytes.extend(format::record(tag::INPUTS, &payload));
        self.bytes.extend(format::record(tag::DIGEST, &state.digest().to_le_bytes()));
    }

    pub(crate) fn departure(&mut self, departure: Departure) {
        self.bytes.extend(format::json_record(tag::DEPARTURE, &departure));
    }

    pub(crate) fn chat(&mut self, line: &Chat) {
        self.bytes.extend(line.to_record());
    }

    /// `state` is the epoch's first.
    pub(crate) fn epoch(&mut self, state: &State, epoch: &EpochRecord) {
        self.flush(state);
        self.bytes.extend(format::json_record(tag::EPOCH, epoch));
    }

    pub fn finish(&mut self, state: &State, result: &MatchResult) {
        self.flush(state);
        self.bytes.extend(format::json_record(tag::RESULT, result));
        self.bytes.extend(format::record(tag::END, &[]));
    }

    /// The bytes written since the last call. They end on a whole record.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}
