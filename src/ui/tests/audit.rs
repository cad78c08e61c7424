//! The layout check: what is on screen, at every size and in both languages.
//!
//! `SHOTS=WORD` also saves each picture whose name holds the word, in `target/shots`.

use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::gfx::{Frame, Inked, Rect};
use crate::store::settings::LanguageChoice;
use crate::ui::widgets::Widget;

pub(super) const DESKS: [Vec2; 2] = [DESKTOP, vec2(800.0, 600.0)];
pub(super) const PHONES: [Vec2; 3] = [vec2(844.0, 390.0), vec2(568.0, 320.0), UPRIGHT];
const LEAST_TEXT: f32 = 12.0;
const LEAST_TARGET: f32 = 44.0;
const NAME_ENDS: [char; 10] = ['Q', 'X', 'Z', 'J', 'K', 'V', 'Y', 'M', 'H', 'U'];

/// As long and as wide as a name can be. Its letters tell it from any label.
pub(super) fn long_name(number: usize) -> String {
    format!("{}{}", ["W", "鑫"][number % 2].repeat(31), NAME_ENDS[number])
}

/// Only names may be cut, and not to less than six letters or three Chinese characters.
fn is_wrongly_cut(Inked { text, shown, .. }: &Inked) -> bool {
    let Some(kept) = shown.strip_suffix('…').filter(|_| shown != text) else { return false };
    let is_of_name = |letter| "W鑫, ".contains(letter) || NAME_ENDS.contains(&letter);
    let is_list = text.contains(", ")
        && (text.contains("WWW") || text.contains('鑫') || text.contains("bot "));
    let halves: usize = kept.chars().map(|letter| 2 - usize::from(letter.is_ascii())).sum();
    halves < 6 || !is_list && !text[kept.len()..].chars().all(is_of_name)
}

fn crosses(one: Rect, other: Rect) -> bool {
    !one.overlap(other).inset(0.5).is_empty()
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.inset(-1.5).overlap(inner).inset(-0.1).overlap(inner) == inner.overlap(inner)
}

fn text_faults(inked: &[Inked], scrolled: &[Rect], is_phone: bool) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, it) in inked.iter().enumerate() {
        let mut fault = |what: &str| faults.push(format!("{:?} {what}", it.shown));
        if is_phone && it.glyph_height < LEAST_TEXT {
            fault("is too small");
        }
        if it.is_passing && !it.is_label || it.clip.is_empty() {
            continue;
        }
        if is_wrongly_cut(it) {
            fault(&format!("is cut from {:?}", it.text));
        }
        let scrolls = scrolled.iter().any(|view| holds(view.inset(-4.0), it.clip));
        if !holds(
            if scrolls { Rect { y: it.rect.y, h: it.rect.h, ..it.clip } } else { it.clip },
            it.rect,
        ) {
            fault("runs over the edge");
        }
        // A screen may write over a game's labels, which move, but no label may go over other text.
        let counts = |other: &&Inked| !other.is_passing || other.is_label && it.is_label;
        for other in inked[..index].iter().filter(counts) {
            let seen = |text: &Inked| {
                if it.clip == other.clip { text.rect } else { text.rect.overlap(text.clip) }
            };
            if crosses(seen(it), seen(other)) {
                fault(&format!("overlaps {:?}", other.shown));
            }
        }
    }
    faults
}

/// A next queue, a player's own figure, or whatever else a view has asked to keep clear.
fn cover_faults(frame: &Frame) -> Vec<String> {
    let inked = frame.inked.borrow();
    let fault = |(what, _, intruder): (&str, Rect, Option<Rect>)| {
        let intruder = intruder?;
        let text = inked.iter().rfind(|text| crosses(text.rect, intruder));
        let by = text.map_or(format!("{intruder:?}"), |text| format!("{:?}", text.shown));
        Some(format!("{what} is covered by {by}"))
    };
    frame.kept_clear().into_iter().filter_map(fault).collect()
}

/// Of a picture with no widgets.
pub(super) fn picture_faults(frame: &Frame) -> Vec<String> {
    [text_faults(&frame.inked.borrow(), &[], PHONES.contains(&frame.size)), cover_faults(frame)]
        .concat()
}

fn widget_faults(widgets: &[Widget], inked: &[Inked], screen: Rect) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, it) in widgets.iter().enumerate() {
        let mut fault = |what: &str| faults.push(format!("{} {what}", it.id));
        if it.rect.w.min(it.rect.h) < LEAST_TARGET - 0.01 {
            fault("is too small to hit");
        }
        if !holds(
            screen,
            if it.scroller.is_some() { Rect { y: 0.0, h: 1.0, ..it.rect } } else { it.rect },
        ) {
            fault("is off the screen");
        }
        for other in widgets[..index].iter().filter(|other| crosses(it.shown, other.shown)) {
            fault(&format!("overlaps {}", other.id));
        }
        for text in inked.iter().filter(|text| !text.is_passing) {
            let seen = text.rect.overlap(text.clip);
            if crosses(seen, it.shown) && !holds(it.shown, seen) {
                fault(&format!("has {:?} across its edge", text.shown));
            }
        }
    }
    faults
}

/// Collects faults, so that one run shows them all.
#[derive(Default)]
pub(super) struct Audit(BTreeSet<String>);

impl Audit {
    /// No time passes for the user.
    pub(super) fn check(&mut self, user: &mut User, scene: &str) {
        let before = (user.size, user.shell.app.settings.language, user.shell.app.uses_touch);
        let desks = DESKS.into_iter().chain(PHONES).map(|size| (size, false));
        for (size, uses_touch) in desks.chain(PHONES.map(|size| (size, true))) {
            for language in [LanguageChoice::English, LanguageChoice::Chinese] {
                user.look_like((size, language, uses_touch));
                let (inked, focus) = (user.frame.inked.borrow(), user.shell.focus());
                let texts = text_faults(
                    &inked,
                    &Vec::from_iter(focus.scroll_views()),
                    PHONES.contains(&size),
                );
                let widgets =
                    widget_faults(focus.widgets(), &inked, Rect::new(0.0, 0.0, size.x, size.y));
                let place = format!("{scene}-{}x{}-{language:?}", size.x, size.y);
                self.0.extend(
                    [texts, widgets, essentials::faults(user)]
                        .concat()
                        .iter()
                        .map(|fault| format!("{place}: {fault}")),
                );
                let is_wanted = std::env::var("SHOTS").is_ok_and(|word| place.contains(&word));
                if is_wanted && uses_touch == PHONES.contains(&size) {
                    std::fs::create_dir_all("target/shots").unwrap();
                    super::screenshot::save_png(&user.frame, &format!("target/shots/{place}.png"));
                }
                drop(inked);
                self.0.extend(user.cover_faults().iter().map(|fault| format!("{place}: {fault}")));
            }
        }
        user.look_like(before);
    }

    #[track_caller]
    pub(super) fn finish(self) {
        assert!(self.0.is_empty(), "faults of layout:\n{}", Vec::from_iter(self.0).join("\n"));
    }
}

impl User {
    /// The verdict on a match that was ended early may lie across anything, and so may a toast.
    fn cover_faults(&mut self) -> Vec<String> {
        if self.screen() == "ending" || cover_faults(&self.frame).is_empty() {
            return Vec::new();
        }
        let toasts = std::mem::take(&mut self.shell.app.toasts);
        self.draw(Duration::ZERO, []);
        self.shell.app.toasts = toasts;
        cover_faults(&self.frame)
    }

    fn look_like(&mut self, look: (Vec2, LanguageChoice, bool)) {
        (self.size, self.shell.app.settings.language, self.shell.app.uses_touch) = look;
        // A dialog finds its height, and then its place. A match that is at its very end may
        // turn into its result meanwhile, which then needs those frames too.
        for _ in 0..2 {
            let screen = self.screen();
            (0..3).for_each(|_| self.draw(Duration::ZERO, []));
            if self.screen() == screen {
                break;
            }
        }
    }
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    let screen = Rect::new(0.0, 0.0, 390.0, 844.0);
    let text = |text: &str, shown: &str, x, glyph_height| {
        let rect = Rect::new(x, 100.0, 80.0, 13.0);
        Inked {
            text: text.into(),
            shown: shown.into(),
            rect,
            clip: screen,
            glyph_height,
            is_passing: false,
            is_label: false,
        }
    };
    let count = |inked: &[Inked]| text_faults(inked, &[], true).len();
    let (name, wins) = (long_name(0), format!("{} wins", long_name(0)));
    assert_eq!(count(&[text("Ready", "Ready", 0.0, 12.0), text(&name, "WWWWWW…", 80.0, 12.0)]), 0);
    assert_eq!(count(&[text("NOT READY", "NOT REA…", 0.0, 12.0)]), 1);
    assert_eq!(count(&[text(&wins, "WWWWWWWW…", 0.0, 12.0)]), 1);
    assert_eq!(count(&[text(&name, "WW…", 0.0, 12.0)]), 1);
    assert_eq!(count(&[text("a", "a", 0.0, 7.0)]), 1);
    assert_eq!(count(&[text("a", "a", 350.0, 12.0)]), 1);
    assert_eq!(count(&[text("a", "a", 0.0, 12.0), text("b", "b", 70.0, 12.0)]), 1);
    let widget = |x, h| {
        let rect = Rect::new(x, 90.0, 60.0, h);
        Widget { id: String::new(), rect, shown: rect, aim: rect.center(), scroller: None }
    };
    let all = [widget(0.0, 44.0), widget(50.0, 44.0), widget(200.0, 30.0), widget(360.0, 44.0)];
    assert_eq!(widget_faults(&all, &[text("a", "a", 230.0, 12.0)], screen).len(), 4);
}

#[test]
fn the_check_finds_each_kind_of_fault_over_a_board() {
    use crate::gfx::{Canvas, Font, Look, theme};
    const QUEUE: Rect = Rect::new(200.0, 200.0, 60.0, 200.0);
    let faults = |draw: &dyn Fn(&Canvas<'_>)| {
        let mut frame = Frame::new();
        let canvas = frame.begin(UPRIGHT, Look::default(), 0.0);
        canvas.fill(QUEUE, theme::PANEL);
        canvas.keep_clear("the queue", QUEUE);
        draw(&canvas);
        picture_faults(&frame).join(", ")
    };
    let write = |canvas: Canvas<'_>, text, x, y| {
        _ = canvas.text(text, x, y, Font::Label.color(theme::TEXT))
    };
    let band = Rect::new(0.0, 390.0, 390.0, 40.0);
    assert_eq!(faults(&|it| write(it.passing(), "3", 100.0, 300.0)), "");
    assert_eq!(
        faults(&|it| write(it.passing(), "3", 220.0, 300.0)),
        r#"the queue is covered by "3""#
    );
    assert!(
        faults(&|it| it.fill(band, theme::WELL.alpha(0.5))).starts_with("the queue is covered")
    );
    assert_eq!(faults(&|it| it.cover(band, theme::WELL)), "", "as by a dialog");
    assert_eq!(faults(&|it| write(it.labels(), "YOU", 370.0, 9.0)), r#""YOU" runs over the edge"#);
    let two = |first: fn(Canvas<'_>) -> Canvas<'_>| {
        faults(&|it| {
            write(first(*it), "Speed", 9.0, 50.0);
            write(it.labels(), "Chilli", 9.0, 59.0);
        })
    };
    assert_eq!(two(|it| it.labels()), r#""Chilli" overlaps "Speed""#);
    assert_eq!(two(|it| it), r#""Chilli" overlaps "Speed""#);
    assert_eq!(two(|it| it.passing()), "");
    let sight = Rect::new(0.0, 500.0, 390.0, 300.0);
    let roster = |it: &Canvas<'_>| it.fill(sight.inset(99.0), theme::PANEL);
    assert!(
        faults(&|it| it.keep_clear_of("the sight", sight, || roster(it))).contains("the sight")
    );
    let later = |it: &Canvas<'_>| {
        it.keep_clear_of("the sight", sight, || ());
        roster(it);
    };
    assert_eq!(faults(&later), "");
    let behind = |it: &Canvas<'_>| {
        let depth = it.depth();
        roster(it);
        it.keep_clear("the sight", sight);
        it.under(depth, roster);
    };
    assert_eq!(faults(&behind), "");
}
