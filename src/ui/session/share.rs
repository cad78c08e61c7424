//! A room's code and links, to copy or to scan.

use qrcodegen::{QrCode, QrCodeEcc};

use super::Table;
use crate::gfx::{Canvas, Color, Font, Rect, theme};
use crate::transport::Invite;
use crate::transport::live::Station;
use crate::ui::clipboard;
use crate::ui::notice::Toasts;
use crate::ui::widgets::{Button, GAP, ROW, Ui};

/// The light border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

struct SharedLink {
    id: &'static str,
    text: String,
    /// Missing if the link is too long for one.
    code: Option<QrCode>,
}

pub(super) fn copy_link(invite: &Invite, toasts: &mut Toasts) {
    clipboard::copy(invite.link.as_ref().unwrap_or(&invite.room), "copied-link", toasts);
}

/// The code to read out or copy, the link, and the way to the other links, which it gives when asked.
pub(super) fn row(ui: &mut Ui<'_>, table: &mut Table<'_>, mut row: Rect) -> Option<Share> {
    let (invite, station) = (table.client.invite()?, table.client.station());
    let take = |row: &mut Rect, label: &str| {
        let width = (ui.canvas.text_width(label, Font::Heading) + 2.5 * GAP).max(ROW).min(row.w);
        row.cut_right(width + GAP).cut_right(width)
    };
    let [more, link] = [tr!("share"), tr!("copy-link")];
    let more_place =
        (invite.watch_link.is_some() || station.is_some()).then(|| take(&mut row, &more));
    let link_place = take(&mut row, &link);
    // Under the title, it fills the row.
    let code_place = if ui.canvas.area().is_upright() { row } else { take(&mut row, &invite.room) };
    if ui.tile("copy-code", code_place) {
        clipboard::copy(&invite.room, "copied", &mut table.app.toasts);
    }
    let style = Font::Heading.color(theme::GOLD).centered();
    ui.canvas.fit(&invite.room, code_place.narrowed(GAP / 2.0), style);
    if ui.main_button("copy", link_place, &link) {
        copy_link(invite, &mut table.app.toasts);
    }
    ui.button("share", more_place?, &more).then(|| Share::new(invite, station.as_ref()))?
}

pub(super) struct Share(Vec<SharedLink>);

impl Share {
    /// `None` without a link.
    fn new(invite: &Invite, station: Option<&Station>) -> Option<Self> {
        let links = [
            ("share-join", Some(invite.link.clone()?)),
            ("share-watch", invite.watch_link.clone()),
            ("share-broadcast", station.map(Station::to_string)),
        ];
        let link = |(id, text): (_, Option<String>)| {
            Some(SharedLink {
                id,
                code: QrCode::encode_text(text.as_ref()?, QrCodeEcc::Low).ok(),
                text: text?,
            })
        };
        Some(Self(links.into_iter().filter_map(link).collect()))
    }

    /// False once it is closed.
    pub(super) fn show(&self, ui: &mut Ui<'_>, toasts: &mut Toasts) -> bool {
        let ok = [Button::way_out("ok", tr!("ok"))];
        let side =
            (0.46 * ui.canvas.area().h).min(if ui.canvas.is_compact() { 220.0 } else { 340.0 });
        let pressed = ui.dialog(&tr!("share-title"), 1040.0, &ok, |ui| {
            for pair in self.0.chunks(2) {
                let mut columns = ui.columns([1.0; 2]);
                for link in pair {
                    columns.fill(ui, |ui| {
                        if ui.button(link.id, ui.row(), &tr!(link.id)) {
                            clipboard::copy(&link.text, "copied", toasts);
                        }
                        if let Some(code) = &link.code {
                            draw_code(
                                &ui.canvas,
                                code,
                                Rect::around(ui.strip(side).center(), side, side),
                            );
                        }
                        let place = ui.lines(std::slice::from_ref(&link.text), ui.width());
                        ui.canvas.fit(
                            &link.text,
                            place,
                            Font::Small.color(theme::MUTED).centered(),
                        );
                        ui.strip(GAP);
                    });
                }
            }
        });
        pressed.is_none()
    }
}

fn draw_code(canvas: &Canvas<'_>, code: &QrCode, area: Rect) {
    let modules = (code.size() + 2 * QUIET_ZONE) as f32;
    let side = canvas.whole(area.w / modules);
    let paper = Rect::around(area.center(), side * modules, side * modules);
    canvas.fill(paper, Color::hex(0xFFFFFF));
    let offset = |module: i32| (module + QUIET_ZONE) as f32 * side;
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            canvas
                .fill(Rect::new(paper.x + offset(x), paper.y + offset(y), side, side), theme::WELL);
        }
    }
}
