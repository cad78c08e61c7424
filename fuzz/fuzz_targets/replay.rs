//! Reads arbitrary bytes as a replay, and plays what it can of them.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tandem::Arcade;
use tandem::replay::Seeker;
use twox_hash::XxHash3_64;

/// Enough to get past the countdown and a keyframe.
const FRAMES: u32 = 400;
/// The magic and the version, which the header's length follows.
const SIGNATURE_BYTES: usize = 10;

/// Mends the records' checks, or hardly any mutation would get past them.
fn mend_checks(bytes: &mut [u8]) -> Option<()> {
    let (length, rest) = bytes.get_mut(SIGNATURE_BYTES..)?.split_first_chunk_mut()?;
    let mut records = rest.get_mut(u32::from_le_bytes(*length) as usize..)?;
    loop {
        let (head, payload) = match *records.get(1..3)? {
            [short @ ..0x80, _] => (2, usize::from(short)),
            [low, high] => (3, usize::from(low & 0x7F) | usize::from(high) << 7),
            _ => return None,
        };
        let (record, rest) = records.split_at_mut_checked(head + payload)?;
        let (check, rest) = rest.split_first_chunk_mut()?;
        *check = (XxHash3_64::oneshot(record) as u16).to_le_bytes();
        records = rest;
    }
}

fuzz_target!(|bytes: &[u8]| {
    let mut mended = bytes.to_vec();
    mend_checks(&mut mended);
    for replay in [bytes, &mended].into_iter().flat_map(|it| Arcade::builtin().read_replay(it)) {
        assert!(Seeker::new(&replay).state_at(&replay, FRAMES).frame() <= replay.frames());
    }
});
