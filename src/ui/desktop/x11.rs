//! X11, where miniquad reports what a key types and hides which key it was.
//!
//! X sends a window's key events to every client that asks, in one order. So a second connection
//! listens to our window, and each of miniquad's events is paired with the next of ours.

use std::collections::VecDeque;
use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

use super::{System, TITLE};
use crate::store::settings::Control;
use crate::ui::input::{InputEvent, legends};

/// An X key code is this much more than the PC scan code.
const CODE_OFFSET: u8 = 8;
/// Of the frames that a window manager puts around a window.
const MAX_DEPTH: usize = 8;
/// They type nothing by themselves, but have these printed on them.
const DEAD_KEYS: [(Keysym, char); 5] = [
    (Keysym::dead_grave, '`'),
    (Keysym::dead_acute, '´'),
    (Keysym::dead_circumflex, '^'),
    (Keysym::dead_tilde, '~'),
    (Keysym::dead_diaeresis, '¨'),
];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// With no listener, keys go by what they type.
pub(in crate::ui) struct Desktop(Option<Listener>);

struct Listener {
    connection: RustConnection,
    /// Key codes that wait for miniquad's event, and whether each went down.
    keys: VecDeque<(u8, bool)>,
    /// One of those has come since `has_new_keys` was asked.
    has_news: bool,
}

impl Desktop {
    pub(in crate::ui) fn attach() -> Self {
        let warn = |cause: &_| tracing::warn!(%cause, "keys follow the layout, not their places");
        Self(Listener::new().inspect_err(warn).ok())
    }
}

impl System for Desktop {
    /// A notch is a press of a button, also from a trackpad.
    const NOTCH: f32 = 1.0;

    /// miniquad hides the window's id too, so it opens under a title that finds it.
    fn prepare() -> String {
        format!("{TITLE} {}", std::process::id())
    }

    /// Other keys go by their meaning, so a Caps Lock that was made an Escape stays one.
    fn locate(&mut self, _: &str, is_down: bool) -> Option<Control> {
        let code = self.0.as_mut()?.next_key(is_down)?;
        legends::places().find(|it| it.0 + CODE_OFFSET == code).map(|it| it.1)
    }

    fn has_new_keys(&mut self) -> bool {
        self.0.as_mut().is_some_and(|listener| {
            listener.receive().ok();
            std::mem::take(&mut listener.has_news) && !listener.keys.is_empty()
        })
    }

    fn follow_layout(&mut self, _: &[InputEvent]) {
        self.0.iter_mut().for_each(|listener| _ = listener.receive());
    }
}

impl Listener {
    fn new() -> Outcome<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let window = find(&connection, connection.setup().roots[screen].root)?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(keys);
        connection.change_window_attributes(window, &attributes)?.check()?;
        let atom = |name: &str| -> Outcome<_> {
            Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        for (prefix, kind) in [("WM", "STRING"), ("_NET_WM", "UTF8_STRING")] {
            for name in ["NAME", "ICON_NAME"] {
                let (name, kind) = (atom(&format!("{prefix}_{name}"))?, atom(kind)?);
                connection.change_property8(
                    PropMode::REPLACE,
                    window,
                    name,
                    kind,
                    TITLE.as_bytes(),
                )?;
            }
        }
        let listener = Self { connection, keys: VecDeque::new(), has_news: false };
        listener.read_layout()?;
        Ok(listener)
    }

    /// The first of the user's layouts, which is usually the one printed on the keys.
    fn read_layout(&self) -> Outcome {
        let map = self.connection.get_keyboard_mapping(CODE_OFFSET, 128)?.reply()?;
        for (code, place) in legends::places() {
            let symbol = map.keysyms.get(usize::from(code) * usize::from(map.keysyms_per_keycode));
            let symbol = Keysym::new(*symbol.ok_or("the keyboard has no map")?);
            let dead = DEAD_KEYS.iter().find(|it| it.0 == symbol).map(|it| it.1);
            dead.or(symbol.key_char()).inspect(|&typed| legends::learn(place, typed));
        }
        Ok(())
    }

    fn receive(&mut self) -> Outcome {
        while let Some(event) = self.connection.poll_for_event()? {
            self.has_news = true;
            match event {
                Event::KeyPress(key) => self.keys.push_back((key.detail, true)),
                Event::KeyRelease(key) => self.keys.push_back((key.detail, false)),
                Event::MappingNotify(_) => self.read_layout()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn next_key(&mut self, is_down: bool) -> Option<u8> {
        // A repeat comes to us as a release and a press, and to miniquad as a press alone.
        let position = |keys: &VecDeque<(u8, bool)>| keys.iter().position(|it| it.1 == is_down);
        self.receive().ok()?;
        if position(&self.keys).is_none() {
            self.connection.sync().ok()?;
            self.receive().ok()?;
        }
        self.keys.drain(..=position(&self.keys)?).next_back().map(|it| it.0)
    }
}

/// A level of the tree at a time, so that it takes few round trips. Windows may close meanwhile.
fn find(connection: &RustConnection, root: Window) -> Outcome<Window> {
    let (title, mut level) = (Desktop::prepare(), vec![root]);
    for _ in 0..MAX_DEPTH {
        let ask = |&window| -> Outcome<_> {
            let name =
                connection.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16)?;
            Ok((window, name, connection.query_tree(window)?))
        };
        let asked: Vec<_> = level.iter().map(ask).collect::<Result<_, _>>()?;
        level.clear();
        for (window, name, tree) in asked {
            if name.reply().is_ok_and(|name| name.value == title.as_bytes()) {
                return Ok(window);
            }
            level.extend(tree.reply().map(|tree| tree.children).unwrap_or_default());
        }
    }
    Err("the window was not found".into())
}
