//! Comments, which are stored as JavaScript's `escape` writes them, and the quizzes in them.

use tandem_core::diagram::{MAX_QUEUE, Mino, Supply};

/// Of an escaped comment.
pub(super) const MAX_LENGTH: usize = 4095;
/// Four characters make a number in this base, with a space as 0.
pub(super) const BASE: u32 = 96;

pub(super) fn escape(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).into()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escaped).collect()
}

pub(super) fn unescape(mut bytes: &[u8]) -> String {
    let unit = |digits: &[u8]| {
        let mut values = digits.iter().map(|&digit| char::from(digit).to_digit(16));
        values.try_fold(0, |unit: u16, value| Some(unit << 4 | value? as u16))
    };
    let mut units = Vec::new();
    while let Some(&first) = bytes.first() {
        let long = || Some((unit(bytes.strip_prefix(b"%u")?.get(..4)?)?, 6));
        let short = || Some((unit(bytes.strip_prefix(b"%")?.get(..2)?)?, 3));
        let (unit, length) = long().or_else(short).unwrap_or((first.into(), 1));
        units.push(unit);
        bytes = &bytes[length..];
    }
    String::from_utf16_lossy(&units)
}

pub(super) fn of_quiz(supply: &Supply) -> String {
    let (current, next) = supply.queue.split_at(supply.queue.len().min(1));
    let [hold, current, next] = [supply.hold.as_slice(), current, next].map(Supply::letters);
    format!("#Q=[{hold}]({current}){next}")
}

/// After a `;` may come a remark.
pub(super) fn quiz(comment: &str) -> Option<Supply> {
    let (hold, rest) = comment.split(';').next()?.strip_prefix("#Q=[")?.split_once(']')?;
    let mut queue = Supply::read_queue(&rest.replace(['(', ')'], "")).ok()?;
    queue.truncate(MAX_QUEUE);
    Some(Supply { hold: Supply::read_queue(hold).ok()?.pop(), queue })
}

/// Takes a piece from the front, through hold if it has to.
pub(super) fn play(Supply { hold, queue }: &mut Supply, piece: Mino) {
    let mut next = queue.iter().copied();
    match (next.next(), *hold, next.next()) {
        (Some(first), ..) if first == piece => drop(queue.remove(0)),
        (first, Some(held), _) if held == piece => *hold = first.map(|_| queue.remove(0)),
        (_, None, Some(second)) if second == piece => *hold = queue.drain(..2).next(),
        _ => {}
    }
}
