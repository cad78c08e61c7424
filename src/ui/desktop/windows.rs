//! Windows: the layout's legends, both Shift keys, and no console beside the window.

use std::io::{self, IsTerminal};
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyState, GetKeyboardLayout, HKL, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx, VK_LSHIFT,
    VK_RSHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetQueueStatus, QS_KEY};

use super::{System, TITLE};
use crate::store::settings::Control;
use crate::ui::input::{InputEvent, legends};

/// Asks `ToUnicodeEx` not to arm a dead key.
const KEEP_STATE: u32 = 1 << 2;

pub(in crate::ui) struct Desktop {
    layout: HKL,
}

impl Desktop {
    pub(in crate::ui) fn attach() -> Self {
        Self { layout: null_mut() }
    }

    /// `MAPVK_VK_TO_CHAR` would give Latin letters under every layout.
    fn typed_by(&self, code: u32) -> Option<char> {
        let (no_modifiers, mut text) = ([0; 256], [0]);
        // SAFETY: the state has the 256 bytes that are read, and `text` the length that is stated.
        let count = unsafe {
            let (state, layout) = (no_modifiers.as_ptr(), self.layout);
            let key = MapVirtualKeyExW(code, MAPVK_VSC_TO_VK, layout);
            ToUnicodeEx(key, code, state, text.as_mut_ptr(), 1, KEEP_STATE, layout)
        };
        char::from_u32(text[0].into()).filter(|_| count != 0)
    }
}

impl System for Desktop {
    /// `WHEEL_DELTA`. A trackpad sends parts of it.
    const NOTCH: f32 = 120.0;

    /// The program stays a console program, or a shell would not wait for its commands. So a double
    /// click opens a console, which nobody else uses, and which closes here.
    fn prepare() -> String {
        let streams = [
            (STD_INPUT_HANDLE, io::stdin().is_terminal()),
            (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
            (STD_ERROR_HANDLE, io::stderr().is_terminal()),
        ];
        // SAFETY: the list has the length that is stated, and std takes a null stream as closed.
        unsafe {
            if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
                // A file opened later could get the number of a closed handle, and with it our output.
                for (stream, _) in streams.into_iter().filter(|(_, is_console)| *is_console) {
                    SetStdHandle(stream, null_mut());
                }
                FreeConsole();
            }
        }
        TITLE.to_owned()
    }

    /// While both Shift keys are down, Windows sends no message for the first that goes up.
    fn has_lost_release(&self, key: Control) -> bool {
        let code = match key.name() {
            "LeftShift" => VK_LSHIFT,
            "RightShift" => VK_RSHIFT,
            _ => return false,
        };
        // SAFETY: it takes no pointer. The sign bit is set while the key is down.
        unsafe { GetKeyState(code.into()) >= 0 }
    }

    fn has_new_keys(&mut self) -> bool {
        // SAFETY: it takes no pointer. The low word has what is new in the queue.
        unsafe { GetQueueStatus(QS_KEY) & QS_KEY != 0 }
    }

    fn follow_layout(&mut self, _: &[InputEvent]) {
        // SAFETY: it takes no pointer.
        let layout = unsafe { GetKeyboardLayout(0) };
        if std::mem::replace(&mut self.layout, layout) != layout {
            for (code, place) in legends::places() {
                self.typed_by(code.into()).inspect(|&typed| legends::learn(place, typed));
            }
        }
    }
}
