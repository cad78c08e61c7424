//! Reads a replay, whole or as it grows. Nothing is allocated on a length's word alone.

use serde::de::DeserializeOwned;

use super::format::{self, Chat, Departure, EpochRecord, Handover, Header, MatchResult, tag};
use super::{ReplayError, axes, inputs};
use crate::sim::{
    AxesSet, Inputs, Line, MAX_FRAMES, Outcome, SeatSet, Setup, SetupError, State, Word, max_frames,
};

/// A match as it was recorded: its setup, its inputs, and the digests to check them by.
#[derive(Clone)]
pub struct Replay {
    #[doc(hidden)]
    pub header: Header,
    #[doc(hidden)]
    pub chat: Vec<Chat>,
    #[doc(hidden)]
    pub departures: Vec<Departure>,
    /// Every one but the first, which the header describes.
    pub epochs: Vec<EpochRecord>,
    /// The changes of player that took no epoch.
    pub handovers: Vec<Handover>,
    /// Missing if the file was cut off, or the match is still going on.
    pub result: Option<MatchResult>,
    /// `(frame, digest)`, in rising order.
    pub(super) digests: Vec<(u32, u64)>,
    #[doc(hidden)]
    pub first_state: State,
    /// In rising order too.
    pub(super) checksums: Vec<StoredChecksum>,
    /// Frame by frame, seat by seat.
    words: Vec<Word>,
    bytes_read: usize,
    /// The start of a record whose end has not come.
    unread: Vec<u8>,
}

/// The low half of a state's checksum, which holds in any build that has this layout.
#[derive(Clone, Copy)]
pub(super) struct StoredChecksum {
    pub(super) frame: u32,
    pub(super) layout: u32,
    pub(super) checksum: u32,
}

impl Replay {
    /// A file that is cut off after its header gives the match as far as it goes.
    /// `start` checks the setup, fills in what an older file lacks, and gives the first state.
    pub(crate) fn read(
        bytes: &[u8],
        start: impl FnOnce(&mut Setup) -> Result<State, SetupError>,
    ) -> Result<Self, ReplayError> {
        let (mut header, records) = read_header(bytes)?;
        let mut replay = Self {
            first_state: start(&mut header.setup)?,
            header,
            chat: Vec::new(),
            departures: Vec::new(),
            epochs: Vec::new(),
            handovers: Vec::new(),
            result: None,
            digests: Vec::new(),
            checksums: Vec::new(),
            words: Vec::new(),
            bytes_read: bytes.len() - records.len(),
            unread: Vec::new(),
        };
        replay.append(records)?;
        if replay.unread.ends_with(&format::record(tag::END, &[])) {
            return Err(replay.damaged("a record is longer than the file"));
        }
        // A replay that was written again after a return has its team chat at that point.
        replay.chat.sort_by_key(|line| line.frame);
        Ok(replay)
    }

    /// Refuses a file by its first bytes and its size, before the rest is loaded.
    pub fn check_start(first_bytes: &[u8], size: u64) -> Result<(), ReplayError> {
        read_version(first_bytes)?;
        if size > format::MAX_FILE_BYTES as u64 { Err(ReplayError::TooLarge) } else { Ok(()) }
    }

    /// Reads more of a replay that is still being written. The bytes may end anywhere.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ReplayError> {
        if self.bytes_read + self.unread.len() + bytes.len() > format::MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let joined;
        let mut rest = bytes;
        if !self.unread.is_empty() {
            joined = [&self.unread, bytes].concat();
            rest = &joined;
        }
        while let Some((tag, payload, after)) = self.split_record(rest)? {
            self.read_record(tag, payload)?;
            self.bytes_read += rest.len() - after.len();
            rest = after;
        }
        self.unread = rest.to_vec();
        Ok(())
    }

    /// All that the match started from.
    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// How many frames of inputs it holds.
    pub fn frames(&self) -> u32 {
        (self.words.len() / self.width()) as u32
    }

    /// The inputs that lead from `frame` to the next.
    pub fn inputs(&self, frame: u32) -> Option<Inputs> {
        self.inputs_into(frame, &mut Inputs::default()).cloned()
    }

    /// For loops: making new `Inputs` costs a tenth of a frame of Blocks.
    #[inline]
    pub(super) fn inputs_into<'a>(&self, frame: u32, inputs: &'a mut Inputs) -> Option<&'a Inputs> {
        let (axes, start) = (self.first_state.axes(), (frame as usize).checked_mul(self.width())?);
        let words = self.words.get(start..)?.get(..self.width())?;
        match axes.is_empty() {
            true => inputs.refill(words.chunks_exact(1).map(|seat| axes.unpack(seat))),
            false => inputs.refill(words.chunks(axes.words_a_seat()).map(|seat| axes.unpack(seat))),
        }
        Some(inputs)
    }

    /// Whether it has checksums from a build whose state is laid out like this one's, which cover
    /// every field. Otherwise only its digests can be checked.
    pub fn has_our_layout(&self) -> bool {
        self.checksums.iter().any(|it| Some(it.layout) == self.first_state.layout())
    }

    /// Whether two logs of one match give the same inputs for as long as they share an epoch.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let shared = self.epochs.iter().zip(&other.epochs).take_while(|(a, b)| a == b).count();
        let extent = |log: &Self| log.epochs.get(shared).map_or(log.frames(), |next| next.frame);
        let inputs = ..extent(self).min(extent(other)) as usize * self.width();
        self.words.get(inputs) == other.words.get(inputs)
    }

    /// Whether a match can go on from `frame`.
    pub fn goes_on_from(&self, frame: u32) -> bool {
        let is_over = |result: &MatchResult| {
            result.frames == frame
                && !matches!(result.outcome, Outcome::Limit | Outcome::Interrupted)
        };
        frame <= self.frames() && !self.result.as_ref().is_some_and(is_over)
    }

    /// The seats that have been given up before `frame`.
    pub fn departed_by(&self, frame: u32) -> SeatSet {
        let axes = self.first_state.axes();
        let frames = self.words.chunks(self.width()).take(frame as usize);
        let inputs = frames.flat_map(|words| (0..).zip(words.chunks(axes.words_a_seat())));
        inputs.filter(|(_, words)| axes.unpack(words).has_departed()).map(|it| it.0).collect()
    }

    fn seats(&self) -> usize {
        self.header.setup.seats.len()
    }

    /// How many words a frame has.
    fn width(&self) -> usize {
        self.seats() * self.first_state.axes().words_a_seat()
    }

    /// The first record's tag and payload and what follows it, or `None` if it is not all there.
    fn split_record<'a>(&self, bytes: &'a [u8]) -> Result<Option<Record<'a>>, ReplayError> {
        let Some((&tag, rest)) = bytes.split_first() else { return Ok(None) };
        let (length, rest) = match format::take_number(rest) {
            Ok((length, rest)) if length <= format::MAX_RECORD_BYTES => (length as usize, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(self.damaged("a record is over 256 KiB")),
        };
        let Some((payload, rest)) = rest.split_at_checked(length) else { return Ok(None) };
        let Some((check, after)) = rest.split_first_chunk() else { return Ok(None) };
        if *check == format::check_bytes(&bytes[..bytes.len() - rest.len()]) {
            Ok(Some((tag, payload, after)))
        } else if bytes.iter().all(|&byte| byte == 0) {
            // After a power cut, a file system may leave zeros where the last writes would have been.
            Ok(None)
        } else {
            Err(self.damaged("a record fails its check"))
        }
    }

    fn read_record(&mut self, tag: u8, payload: &[u8]) -> Result<(), ReplayError> {
        match tag {
            tag::INPUTS | tag::RESULT if self.result.is_some() => {
                Err(self.damaged("play goes on after the result"))
            }
            tag::INPUTS => self.read_inputs(payload),
            tag::DIGEST => self.read_digest(payload),
            tag::CHECKSUM => self.read_checksum(payload),
            tag::CHAT => self.json(payload).map(|chat| self.chat.push(chat)),
            tag::DEPARTURE => self.read_departure(payload),
            tag::EPOCH => self.read_epoch(payload),
            tag::HANDOVER => self.read_handover(payload),
            tag::RESULT => self.read_result(payload),
            _ => Ok(()),
        }
    }

    fn read_inputs(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let (frames, events) =
            format::take_number(payload).map_err(|_| self.damaged("a run has no length"))?;
        if frames > max_frames(self.seats()) - self.frames() {
            return Err(ReplayError::TooLong);
        }
        let start = self.words.len();
        self.decode_run(frames as usize, events).ok_or_else(|| {
            self.words.truncate(start);
            self.damaged("a run's events do not fit its length")
        })
    }

    fn decode_run(&mut self, frames: usize, mut bytes: &[u8]) -> Option<()> {
        let (start, width, declared) = (self.words.len(), self.width(), self.first_state.axes());
        self.words.resize(start + frames * width, [0; 2]);
        let (earlier, run) = self.words.split_at_mut(start);
        let before = |at: usize| earlier.rchunks(width).next().map_or([0; 2], |frame| frame[at]);
        let seats = (0..width).step_by(declared.words_a_seat());
        for at in seats.clone() {
            let (length, rest) = format::take_number(bytes).ok()?;
            let (events, rest) = rest.split_at_checked(length as usize)?;
            inputs::decode(before(at), events, run.iter_mut().skip(at).step_by(width))?;
            bytes = rest;
        }
        // An earlier revision of the game may have had fewer axes.
        let Some(&stored) = bytes.split_off_first() else { return Some(()) };
        for (seat, axes) in seats.flat_map(|at| AxesSet(stored).iter().map(move |it| (at, it))) {
            let at = seat + 1 + declared.iter().position(|it| it == axes)?;
            bytes = axes::decode(before(at), bytes, run.iter_mut().skip(at).step_by(width))?;
        }
        Some(())
    }

    fn read_checksum(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let (&[layout, checksum], []) = payload.as_chunks() else {
            return Err(self.damaged("a checksum is not 8 bytes"));
        };
        let ([layout, checksum], frame) =
            ([layout, checksum].map(u32::from_le_bytes), self.frames());
        if self.checksums.last().is_none_or(|last| last.frame < frame) {
            self.checksums.push(StoredChecksum { frame, layout, checksum });
        }
        Ok(())
    }

    fn read_digest(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let previous_frame = self.digests.last().map_or(0, |&(frame, _)| frame);
        match payload.try_into() {
            Ok(digest) if self.frames() > previous_frame => {
                self.digests.push((self.frames(), u64::from_le_bytes(digest)));
                Ok(())
            }
            _ => Err(self.damaged("a digest is misplaced or not 8 bytes")),
        }
    }

    fn read_departure(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let departure: Departure = self.json(payload)?;
        if usize::from(departure.seat) >= self.seats() {
            return Err(self.damaged("a departure names a seat that is not there"));
        }
        self.departures.push(departure);
        Ok(())
    }

    fn read_handover(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let handover: Handover = self.json(payload)?;
        if usize::from(handover.seat) >= self.seats() {
            return Err(self.damaged("a handover names a seat that is not there"));
        }
        self.handovers.push(handover);
        Ok(())
    }

    fn read_epoch(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let epoch: EpochRecord = self.json(payload)?;
        if epoch.frame != self.frames() || epoch.seats.len() != self.seats() {
            return Err(self.damaged("an epoch does not fit the frames and seats before it"));
        }
        self.epochs.push(epoch);
        Ok(())
    }

    fn read_result(&mut self, payload: &[u8]) -> Result<(), ReplayError> {
        let result: MatchResult = self.json(payload)?;
        let seats_fit = result.winners.iter().all(|seat| usize::from(seat) < self.seats());
        if result.frames != self.frames() || result.scores.len() != self.seats() || !seats_fit {
            return Err(self.damaged("the result does not fit the frames and seats before it"));
        }
        self.result = Some(result);
        Ok(())
    }

    fn json<T: DeserializeOwned>(&self, payload: &[u8]) -> Result<T, ReplayError> {
        serde_json::from_slice(payload).map_err(|error| self.damaged(&error.to_string()))
    }

    fn damaged(&self, what: &str) -> ReplayError {
        damaged(self.bytes_read, what)
    }
}

type Record<'a> = (u8, &'a [u8], &'a [u8]);

/// A JSON error quotes the file, so it is cleaned like any other text from it.
fn damaged(offset: usize, what: &str) -> ReplayError {
    ReplayError::Damaged { offset, what: Line::<120>::new(what).to_string() }
}

/// Checks the magic and the version, and gives what follows.
fn read_version(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    let Some(rest) = bytes.strip_prefix(format::MAGIC) else {
        return Err(match bytes {
            [] => ReplayError::Empty,
            _ if format::MAGIC.starts_with(bytes) => ReplayError::CutOffHeader,
            _ if bytes.starts_with(b"TANDEM\n") || bytes.starts_with(b"TANDEM\r\r\n") => {
                ReplayError::LineEndsChanged
            }
            _ => ReplayError::NotAReplay,
        });
    };
    let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::CutOffHeader)?;
    match u16::from_le_bytes(*version) {
        1..=format::VERSION => Ok(rest),
        0 => Err(damaged(format::MAGIC.len(), "there is no format version 0")),
        newer => Err(ReplayError::NewerVersion(newer)),
    }
}

fn read_header(bytes: &[u8]) -> Result<(Header, &[u8]), ReplayError> {
    let (length, rest) =
        read_version(bytes)?.split_first_chunk().ok_or(ReplayError::CutOffHeader)?;
    let (length, offset) = (u32::from_le_bytes(*length) as usize, bytes.len() - rest.len());
    if length > format::MAX_HEADER_BYTES {
        return Err(damaged(offset, "the header is over 64 KiB"));
    }
    let (json, records) = rest.split_at_checked(length).ok_or(ReplayError::CutOffHeader)?;
    let header: Header = serde_json::from_slice(json)
        .map_err(|error| damaged(offset, &format!("header: {error}")))?;
    if header.setup.options.frame_limit.is_some_and(|frames| frames > MAX_FRAMES) {
        return Err(ReplayError::TooLong);
    }
    Ok((header, records))
}
