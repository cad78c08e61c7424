//! Which keys, sticks and fingers reach the match, and when.

use web_time::Instant;

use super::{MatchScreen, Role};
use crate::client::Client;
use crate::gfx::{Vec2, vec2};
use crate::room::{Command, Contest};
use crate::ui::input::{ButtonChange, Controls, Device, InputEvent, Press, Touch, TouchPhase};
use crate::ui::session::absence::Wait;
use crate::ui::session::chat::Audience;
use crate::ui::session::{Table, practice};
use crate::ui::touch::{Stage, is_swiped};
use crate::ui::widgets::Ui;

impl MatchScreen {
    /// What is held through a restart, a pause, a wait or a chat counts as held, but not as pressed.
    pub(super) fn adopt_held_keys(&mut self, Table { client, chat, app }: &mut Table<'_>) {
        let is_listening = !self.is_halted() && !self.shows_menu() && !chat.is_open;
        if !std::mem::replace(&mut self.was_listening, is_listening) && is_listening {
            let keys = self.players.adopt(&app.settings.bindings, &app.held);
            for ButtonChange { player, button, down } in
                keys.into_iter().chain(self.thumbs.changes())
            {
                if down {
                    client.hold_button(player, button)
                } else {
                    client.set_button(player, button, false)
                }
            }
        }
    }

    /// A pause or a wait lets go of all keys.
    pub(super) fn follow_halts(&mut self, ui: &Ui<'_>, client: &mut Client, now: Instant) {
        let had_menu = self.shows_menu();
        self.pause = client.contest().and_then(Contest::pause_status);
        if !client.contest().is_some_and(Contest::is_stopped) {
            self.wait = None;
        } else if self.wait.is_none() {
            (self.wait, self.has_own_menu) = (Some(Wait::new(now)), false);
            self.let_go(client);
            client.forget_presses();
        }
        if self.shows_menu() && !had_menu {
            ui.canvas.play("menu-pause");
            self.let_go(client);
        }
    }

    pub(super) fn let_go(&mut self, client: &mut Client) {
        self.players.release_all();
        self.thumbs.forget_told();
        self.practice.iter_mut().for_each(|it| it.keys.release_all());
        client.release_buttons();
    }

    pub(super) fn send_thumbs(&mut self, Table { client, app, .. }: &mut Table<'_>) {
        if !self.is_halted() && !self.shows_menu() {
            let changes = self.thumbs.changes();
            self.hints.hear(&changes, None, &self.players, app);
            self.send(client, changes);
        }
        self.thumbs.forget_swipes();
    }

    pub(super) fn send_axes(&mut self, Table { client, chat, app }: &mut Table<'_>, seconds: f32) {
        if !self.is_halted() && !self.shows_menu() && !chat.is_open {
            let (held, tilts) = (&app.held, &app.tilts);
            let controls =
                Controls { players: &self.players, held, tilts, thumbs: self.thumbs.sticks() };
            for (player, axes, value) in self.analog.read(controls, seconds) {
                client.set_axes(player, axes, value.into());
            }
        }
    }

    /// True if the picture has something to press there. It is the first player's.
    fn click(&self, at: Vec2, client: &mut Client) -> bool {
        let (Role::Playing { view, .. }, false) =
            (&self.role, self.is_halted() || self.practice.is_some())
        else {
            return false;
        };
        let picture = self.thumbs.stage.picture;
        let presses = view.presses_at(at - vec2(picture.x, picture.y));
        for &button in &presses {
            [true, false].into_iter().for_each(|down| client.set_button(0, button, down));
        }
        !presses.is_empty()
    }

    /// A finger stays the match's through a pause, so that it counts again when play resumes.
    fn touch(&mut self, touch: Touch, table: &mut Table<'_>) -> bool {
        if !self.thumbs.has(touch.finger) {
            let is_on_chat = table.chat.is_open && self.chat_place.contains(touch.at);
            let is_free =
                self.people > 0 && !self.shows_menu() && self.wait.is_none() && !is_on_chat;
            // One that was down before the match began may steer, but presses nothing.
            let steers = touch.phase == TouchPhase::Moved
                && !table.chat.is_open
                && !self.thumbs.is_on_a_key(touch.at);
            if !is_free || touch.phase != TouchPhase::Started && !steers {
                return false;
            }
            // Where fingers swipe, the lower half is theirs.
            let Stage { picture, .. } = self.thumbs.stage;
            let is_swipe =
                is_swiped(self.game, table.app.settings.touch) && touch.at.y > picture.center().y;
            if !steers
                && !is_swipe
                && !self.thumbs.is_on_a_key(touch.at)
                && self.click(touch.at, table.client)
            {
                return true;
            }
            self.thumbs.handle(Touch { phase: TouchPhase::Started, ..touch });
        }
        match self.thumbs.handle(touch) {
            Some("chat") if table.chat.is_open => table.chat.is_open = false,
            Some("chat") => {
                let released = self.players.release_all();
                self.send(table.client, released);
                table.chat.open(None, false);
            }
            Some(tool) if tool != "pause" => table.use_tool(tool),
            Some(_) => {
                table.chat.is_open = false;
                self.open_menu(table);
            }
            None => self.send_thumbs(table),
        }
        true
    }

    pub(in crate::ui::session) fn intercept(
        &mut self,
        event: InputEvent,
        table: &mut Table<'_>,
    ) -> bool {
        self.analog.hear(event, &self.players);
        let is_taken = self.handle(event, table);
        // The tick that comes before the next picture should have it.
        self.send_axes(table, 0.0);
        is_taken
    }

    fn handle(&mut self, event: InputEvent, table: &mut Table<'_>) -> bool {
        if let InputEvent::Touch(touch) = event {
            self.wait.iter_mut().for_each(|wait| wait.hear_press(table.app.now));
            return self.touch(touch, table);
        }
        if let InputEvent::Pointer(at) = event {
            self.pointer = at;
        }
        if table.chat.is_open {
            return false;
        }
        if let Some(wait) = &mut self.wait {
            if let InputEvent::Press(press) = event {
                wait.hear_press(table.app.now);
                self.shows_network ^= table.app.general_action(press) == Some("overlay");
            }
            return !wait.has_buttons();
        }
        let is_playing = !self.shows_menu() && matches!(self.role, Role::Playing { .. });
        if is_playing {
            let changes = self.players.handle(table.app.now, &table.app.settings.bindings, event);
            let is_the_games = matches!(event, InputEvent::Press(_)) && !changes.is_empty();
            if self.pause.is_none() {
                if let InputEvent::Press(press) = event {
                    self.hints.hear(&changes, Some(press.device), &self.players, table.app);
                }
                self.send(table.client, changes);
            }
            // A key that is bound to both must still lead out of the match.
            let is_pause = matches!(event, InputEvent::Press(it) if table.app.general_action(it) == Some("pause"));
            if is_the_games && !is_pause {
                return true;
            }
        }
        match event {
            InputEvent::FocusLost if is_playing && !table.client.is_online() => {
                self.open_menu(table)
            }
            InputEvent::Press(press)
                if is_playing && press.is_click() && self.click(self.pointer, table.client) => {}
            InputEvent::Press(press) if self.general_action(press, table) => return true,
            InputEvent::Press(press) if table.app.general_action(press).is_some() => return false,
            InputEvent::Press(press) if is_playing && self.is_practice => {
                practice::tool_of(press).inspect(|tool| table.use_tool(tool));
                return !press.is_click();
            }
            _ => {}
        }
        is_playing
    }

    fn general_action(&mut self, press: Press, table: &mut Table<'_>) -> bool {
        let is_online = table.client.is_online();
        // With no way to the menu, somebody who has unbound it could never leave.
        let is_escape = !press.repeat && press.control.name() == "Escape";
        match table.app.general_action(press).or(is_escape.then_some("pause")) {
            Some("pause") if !self.shows_menu() => self.open_menu(table),
            // It lies among the left player's keys.
            Some("restart") if !is_online && self.people > 1 && !self.shows_menu() => {
                table.app.toasts.tell(tr!("restart-when-paused"));
            }
            Some("restart") if !is_online => table.restart(),
            Some("restart") if self.is_sidelined(table.client) => {
                self.toggle_practice(table.client, table.app)
            }
            Some("overlay") => self.shows_network ^= true,
            Some("desync") if self.shows_network => drop(table.command(Command::InjectDesync)),
            Some(id @ ("chat" | "team_chat")) if table.has_chat() && !self.shows_menu() => {
                self.let_go(table.client);
                let audience = if id == "chat" { Audience::All } else { Audience::Team };
                table.chat.open(Some(audience), press.device != Device::Keyboard);
            }
            _ => return false,
        }
        true
    }

    fn open_menu(&mut self, table: &mut Table<'_>) {
        self.let_go(table.client);
        let may_pause = table.client.contest().is_some_and(|it| it.may_pause());
        match self.role {
            Role::Playing { .. } if self.has_finished() => {}
            // Those who are out do not stop a crowd.
            Role::Playing { .. }
                if self.people == 0 || !may_pause || self.is_sidelined(table.client) =>
            {
                self.has_own_menu = true
            }
            Role::Playing { .. } => self.has_own_menu = !table.command(Command::Pause),
            Role::Watching(_) => self.has_own_menu = true,
        }
    }

    fn send(&mut self, client: &mut Client, changes: Vec<ButtonChange>) {
        for ButtonChange { player, button, down } in changes {
            if down {
                tracing::debug!(player, button, "pressed");
            }
            match &mut self.practice {
                Some(practice) => practice.keys.set(button, down),
                None => client.set_button(player, button, down),
            }
        }
    }
}
