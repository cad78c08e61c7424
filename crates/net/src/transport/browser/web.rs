//! `fetch`, polled.

use url::Url;
use wasm_bindgen::prelude::*;

use super::System;
use crate::transport::Detail;
use crate::transport::web::{MAX_REPLY_BYTES, Reply, TIME_LIMIT, Web, WebError};

#[wasm_bindgen(module = "/js/request.js")]
extern "C" {
    type PolledRequest;
    #[wasm_bindgen(constructor)]
    fn new(url: &str, body: Option<Vec<u8>>, seconds: u32, max_bytes: usize) -> PolledRequest;
    #[wasm_bindgen(method, getter)]
    fn status(this: &PolledRequest) -> u16;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &PolledRequest) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failure(this: &PolledRequest) -> Option<String>;
}

impl Web for System {
    fn request(&self, url: &Url, body: Option<Vec<u8>>) -> Reply {
        let seconds = TIME_LIMIT.as_secs() as u32;
        let request = PolledRequest::new(url.as_str(), body, seconds, MAX_REPLY_BYTES);
        Box::new(move || match request.failure() {
            Some(cause) => Some(Err(WebError::Unreachable(Detail::new(&cause)))),
            None => Some(WebError::check(request.status(), request.bytes()?)),
        })
    }
}
