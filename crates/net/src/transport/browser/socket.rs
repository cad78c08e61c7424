//! A WebSocket that is polled.

use url::Url;
use wasm_bindgen::prelude::*;

use crate::transport::Detail;
use crate::transport::platform::{Payload, Socket, SocketEvent};
use crate::transport::wire::MAX_MESSAGE_BYTES;

#[wasm_bindgen(module = "/js/socket.js")]
extern "C" {
    type PolledSocket;
    #[wasm_bindgen(constructor)]
    fn new(url: &str, subprotocol: Option<&str>, max_message_bytes: usize) -> PolledSocket;
    #[wasm_bindgen(method, js_name = send)]
    fn send_text(this: &PolledSocket, text: &str);
    #[wasm_bindgen(method, js_name = send)]
    fn send_bytes(this: &PolledSocket, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn take(this: &PolledSocket) -> Option<Arrival>;
    #[wasm_bindgen(method)]
    fn close(this: &PolledSocket);

    /// It has one of these, or none if it says that the socket has opened.
    type Arrival;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Arrival) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Arrival) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn closed(this: &Arrival) -> Option<String>;
}

pub(super) struct WebSocket(PolledSocket);

impl WebSocket {
    pub(super) fn open(url: &Url, subprotocol: Option<&str>) -> Self {
        Self(PolledSocket::new(url.as_str(), subprotocol, MAX_MESSAGE_BYTES))
    }
}

impl Socket for WebSocket {
    fn send(&mut self, payload: Payload) {
        match payload {
            Payload::Text(text) => self.0.send_text(&text),
            Payload::Binary(bytes) => self.0.send_bytes(&bytes),
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let arrival = self.0.take()?;
        let payload = arrival.text().map(Payload::Text).or(arrival.bytes().map(Payload::Binary));
        Some(match (payload, arrival.closed()) {
            (Some(payload), _) => SocketEvent::Message(payload),
            (None, Some(cause)) => SocketEvent::Closed(Detail::new(&cause)),
            (None, None) => SocketEvent::Opened,
        })
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        self.0.close();
    }
}
