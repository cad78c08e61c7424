//! A timer that keeps its pace in a hidden tab.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/timer.js")]
extern "C" {
    type Timer;
    #[wasm_bindgen(constructor)]
    fn new(milliseconds: f64, tick: &Closure<dyn FnMut()>) -> Timer;
    #[wasm_bindgen(method)]
    fn stop(this: &Timer);
}

/// Calls a function again and again, between the page's other events, until it is dropped.
pub struct Ticker {
    timer: Timer,
    _tick: Closure<dyn FnMut()>,
}

impl Ticker {
    pub fn start(interval: Duration, tick: impl FnMut() + 'static) -> Self {
        let tick = Closure::new(tick);
        Self { timer: Timer::new(interval.as_millis() as f64, &tick), _tick: tick }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.timer.stop();
    }
}
