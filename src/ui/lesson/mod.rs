//! Plays the lesson that a game declares, and leads on to its first match.

mod card;
mod course;

use tandem_kit::presentation::Presentation;
use tandem_kit::view::{MatchView, Scene, Viewer};

use card::Card;
use course::{Course, News, Phase};

use super::app::App;
use super::input::{Analog, ButtonChange, Controls, Device, InputEvent, Players, TouchPhase};
use super::notice::Notice;
use super::prompts::{self, Means};
use super::screen::{Activity, Go, Screen};
use super::session::Session;
use super::touch::{Extras, Stage, Thumbs};
use super::widgets::{Button, Ui};
use super::words;
use crate::catalogue::{GameEntry, Lesson};
use crate::client::{Client, Plan};
use crate::gfx::{Canvas, Words, theme};
use crate::room::{Edit, RoomSettings};
use crate::sim::{FRAMES_PER_SECOND, InputQueue, SeatSet};
use crate::store::settings::Layout;

/// `None` for a game that has no lesson.
pub(in crate::ui) fn open(game: &'static GameEntry, app: &mut App) -> Option<Go> {
    LessonScreen::new(game, app).map(Go::open)
}

pub(super) struct LessonScreen {
    game: &'static GameEntry,
    lesson: &'static Lesson,
    words: Words,
    course: Course,
    view: MatchView,
    players: Players,
    thumbs: Thumbs,
    analog: Analog,
    keys: InputQueue,
    /// Where the card ends, and the fingers are the game's.
    top: f32,
    frames_owed: f32,
    glow: f32,
    is_skipped: bool,
}

impl LessonScreen {
    pub(super) fn new(game: &'static GameEntry, app: &App) -> Option<Self> {
        let (lesson, course) = (game.lesson?, Course::new(game, app.person())?);
        Some(Self {
            game,
            lesson,
            words: Words::new(lesson.words[0], lesson.words[1]),
            view: MatchView::new(game, course.setup()),
            course,
            players: Players::new(game.id, 1),
            thumbs: Thumbs::new(game),
            analog: Analog::new(game, 1),
            keys: InputQueue::default(),
            top: 0.0,
            frames_owed: 0.0,
            glow: 0.0,
            is_skipped: false,
        })
    }

    fn is_over(&self) -> bool {
        self.is_skipped || self.course.phase == Phase::Finished
    }

    fn card(&self, app: &App) -> Card {
        let (means, skip) = match app.last_device {
            _ if app.uses_touch => (Means::Fingers, tr!("skip")),
            Device::Keyboard => (Means::Bound(Layout::Keys), tr!("skip-by", key = "Esc")),
            Device::Pad(_) => (Means::Bound(Layout::Pad), tr!("skip-by", key = "Start")),
        };
        let (steps, taught) = (self.lesson.steps.iter(), (self.game, &self.course.setup().options));
        let steps =
            steps.map(|it| (self.words.get(it.id), prompts::of(app, taught, means, it.buttons)));
        let Course { place, phase, .. } = self.course;
        Card { steps: steps.collect(), place, phase, glow: self.glow, skip }
    }

    fn press(&mut self, changes: Vec<ButtonChange>) {
        changes.into_iter().for_each(|it| self.keys.set(it.button, it.down));
    }

    /// Plays the frames that are due, and draws them.
    fn play(&mut self, canvas: &Canvas<'_>, app: &App) {
        let (elapsed, mut cues) = (if self.is_over() { 0.0 } else { canvas.elapsed() }, Vec::new());
        self.glow = (self.glow - 1.5 * canvas.elapsed()).max(0.0);
        self.analog.place(canvas);
        let (held, tilts, thumbs) = (&app.held, &app.tilts, self.thumbs.sticks());
        for (_, axes, value) in
            self.analog.read(Controls { players: &self.players, held, tilts, thumbs }, elapsed)
        {
            self.keys.set_axes(axes, value.into());
        }
        self.frames_owed += elapsed * FRAMES_PER_SECOND as f32;
        // Half a frame either way, so that a display at the same rate gets one frame each time.
        while self.frames_owed >= 0.5 {
            self.frames_owed -= 1.0;
            match self.course.play(self.keys.take(), &mut cues) {
                Some(News::Done) => {
                    canvas.play("menu-join");
                    self.glow = 1.0;
                }
                Some(News::Missed) => canvas.play("menu-leave"),
                Some(News::Jumped) => {
                    self.view = MatchView::new(self.game, self.course.setup());
                    cues.clear();
                }
                None => {}
            }
        }
        let (state, viewer) = (self.course.state(), Viewer::Playing(SeatSet::from_iter([0])));
        self.view.draw(canvas, &Scene::new(state, &cues, viewer, elapsed));
        self.thumbs.advance(self.view.drag_speed(state, self.thumbs.held()), elapsed);
        let changes = self.thumbs.changes();
        self.press(changes);
    }

    fn offer_match(&self, ui: &mut Ui<'_>, app: &App) -> Option<Go> {
        let title = tr!(if self.is_skipped { "lesson-skipped" } else { "lesson-finished" });
        let buttons = [
            Button::back(),
            Button::new("again", tr!("lesson-again")),
            Button::main("go", tr!("start")),
        ];
        let about =
            |ui: &mut Ui<'_>| ui.centered_note(&self.words.get(Lesson::FIRST_MATCH), theme::TEXT);
        Some(match ui.dialog(&title, 820.0, &buttons, about)? {
            "again" => Self::new(self.game, app).map_or(Go::Back, Go::replace),
            "go" => match first_match(self.game, self.lesson, app) {
                Ok(client) => Go::replace(Session::new(client, app)),
                Err(cause) => Go::replace(Notice::new(self.game.name(), cause)),
            },
            _ => Go::Back,
        })
    }
}

fn first_match(game: &GameEntry, lesson: &Lesson, app: &App) -> Result<Client, String> {
    let setup = lesson.first_match.setup(game, None, 0).map_err(|fault| fault.to_string())?;
    let mut client =
        Client::offline(app.client_config(), Plan::new(RoomSettings::new(setup.options)));
    let seated = lesson
        .first_match
        .bots
        .iter()
        .try_for_each(|&level| client.command(Edit::AddBot { level }));
    seated.and_then(|()| client.start()).map_err(|refusal| words::refusal(&refusal, None))?;
    Ok(client)
}

impl Screen for LessonScreen {
    fn name(&self) -> &'static str {
        if self.is_over() { "lesson-end" } else { "lesson" }
    }

    fn show(&mut self, ui: &mut Ui<'_>, app: &mut App) -> Option<Go> {
        let (canvas, is_over, mut screen) = (ui.canvas, self.is_over(), ui.canvas.area());
        canvas.fill(canvas.visible(), theme::WELL);
        ui.beneath(is_over, |ui| {
            self.is_skipped |= self.card(app).show(ui, &mut screen);
            self.top = screen.y;
            self.thumbs.stage = match app.uses_touch {
                true => Stage::for_thumbs(
                    screen,
                    (self.game, app.settings.touch),
                    false,
                    Extras::NotEvenPause,
                ),
                false => Stage::of_picture(screen),
            };
            self.play(&canvas.part(self.thumbs.stage.picture), app);
            self.thumbs.draw(ui, &self.course.setup().options, false);
        });
        if is_over {
            return self.offer_match(ui, app);
        }
        self.thumbs.point_at(&canvas, self.course.step().buttons);
        None
    }

    fn intercept(&mut self, event: InputEvent, app: &mut App) -> bool {
        if self.is_over() {
            return false;
        }
        self.analog.hear(event, &self.players);
        let mut changes = self.players.handle(app.now, &app.settings.bindings, event);
        let is_taken = match event {
            InputEvent::Touch(touch) => {
                let is_new = touch.phase == TouchPhase::Started;
                let is_ours =
                    if is_new { touch.at.y > self.top } else { self.thumbs.has(touch.finger) };
                if is_ours {
                    self.thumbs.handle(touch);
                    changes = self.thumbs.changes();
                }
                is_ours
            }
            InputEvent::Press(press) => {
                let is_way_out =
                    matches!(press.control.name(), "Escape" | "Start") && !press.repeat;
                self.is_skipped = is_way_out || app.general_action(press) == Some("pause");
                self.is_skipped || !changes.is_empty() && !press.is_click()
            }
            _ => false,
        };
        self.press(changes);
        is_taken
    }

    fn activity(&self) -> Activity {
        Activity { keeps_awake: true, ..Activity::default() }
    }
}
