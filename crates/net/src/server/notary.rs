//! Vouchers, by which the server that holds the list knows a room's host from whoever else has its code.

use std::time::{Duration, UNIX_EPOCH};

use hmac::Mac;

use super::turn;
use crate::transport::RoomCode;
use crate::transport::listing::{VOUCH_EVERY, Voucher};

const LIFETIME: Duration = VOUCH_EVERY.saturating_mul(4);

/// The servers of a pool share one secret.
pub(super) struct Notary(pub(super) Vec<u8>);

pub(super) fn unix_ms() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

impl Notary {
    fn mac(
        &self,
        code: RoomCode,
        unix_ms: u64,
    ) -> impl Mac<OutputSize = hmac::digest::consts::U20> {
        turn::hmac_sha1(&self.0, format!("{code} is hosted at {unix_ms}").as_bytes())
    }

    pub(super) fn vouch(&self, code: RoomCode, unix_ms: u64) -> Voucher {
        Voucher { unix_ms, seal: self.mac(code, unix_ms).finalize().into_bytes().into() }
    }

    pub(super) fn honours(&self, voucher: Voucher, code: RoomCode, unix_ms: u64) -> bool {
        Duration::from_millis(unix_ms.abs_diff(voucher.unix_ms)) < LIFETIME
            && self.mac(code, voucher.unix_ms).verify_slice(&voucher.seal).is_ok()
    }
}
