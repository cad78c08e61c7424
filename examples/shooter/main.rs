//! A twin-stick shooter in plain macroquad, with Tandem for its netcode alone.
//!
//! `shooter` plays offline. Otherwise: `host [PLAYERS]`, `join INVITE`, `watch INVITE` or `replay FILE`.
//! `SERVER=ws://…` meets at a `tandem serve`. A page joins the link that it was opened with, or hosts.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tandem_net::catalogue::{ButtonEntry, GameEntry, Mode};
use tandem_net::sim::{Axes, Cue, Cues, Ending, Game, Input, Moment, Rng, SeatSet, Setup};
use tandem_net::{Event, Playable, Player, Session, Table};

const ARENA: Vec2 = vec2(1280.0, 720.0);
const SHIP_RADIUS: f32 = 18.0;
const MATCH_FRAMES: u32 = 45 * 60;
const FIRE: u8 = 0;
const COLORS: [Color; 4] = [SKYBLUE, ORANGE, LIME, PINK];

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ship {
    at: [f32; 2],
    speed: [f32; 2],
    /// In radians.
    aim: f32,
    reload_frames: u8,
    shots_fired: u32,
    score: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Shot {
    at: [f32; 2],
    speed: [f32; 2],
    owner: u8,
    serial: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Shooter {
    ships: Vec<Ship>,
    shots: Vec<Shot>,
    frames_left: u32,
    rng: Rng,
}

/// `+`, `*` and `sqrt` give the same bits everywhere. Sines do not, unless they come from `libm`.
fn heading(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}

impl Ship {
    fn steer(&mut self, input: Input) {
        let speed = Vec2::from(self.speed) * 0.9 + Vec2::from(input.axes(Axes::LeftStick)) * 0.7;
        let margin = Vec2::splat(SHIP_RADIUS);
        let at = (Vec2::from(self.at) + speed).clamp(margin, ARENA - margin);
        let stick = Vec2::from(input.axes(Axes::RightStick));
        let aim =
            if stick == Vec2::ZERO { Vec2::from(input.axes(Axes::Pointer)) - at } else { stick };
        (self.at, self.speed, self.aim) = (at.into(), speed.into(), libm::atan2f(aim.y, aim.x));
        self.reload_frames = self.reload_frames.saturating_sub(1);
    }

    fn fire(&mut self, owner: u8, rng: &mut Rng) -> Shot {
        (self.reload_frames, self.shots_fired) = (8, self.shots_fired + 1);
        let way = heading(self.aim + rng.between(-50, 50) as f32 / 1000.0);
        let at = Vec2::from(self.at) + way * SHIP_RADIUS;
        Shot { at: at.into(), speed: (way * 13.0).into(), owner, serial: self.shots_fired }
    }
}

impl Game for Shooter {
    fn new(setup: &Setup) -> Self {
        let turn = std::f32::consts::TAU / setup.seats().len() as f32;
        let place = |seat| ARENA / 2.0 - heading(turn * seat as f32) * 260.0;
        let ships =
            (0..setup.seats().len()).map(|seat| Ship { at: place(seat).into(), ..Ship::default() });
        let rng = Rng::new(setup.seed(), 0);
        Self { ships: ships.collect(), shots: Vec::new(), frames_left: MATCH_FRAMES, rng }
    }

    fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.frames_left -= 1;
        for ((seat, ship), &input) in (0..).zip(&mut self.ships).zip(inputs) {
            ship.steer(input);
            if (input.is_held(FIRE) || input.was_pressed(FIRE)) && ship.reload_frames == 0 {
                self.shots.push(ship.fire(seat, &mut self.rng));
            }
        }
        self.shots.retain_mut(|shot| {
            let (at, owner) =
                (Vec2::from(shot.at) + Vec2::from(shot.speed), usize::from(shot.owner));
            shot.at = at.into();
            let is_hit = |&seat: &usize| {
                seat != owner && at.distance(self.ships[seat].at.into()) < SHIP_RADIUS
            };
            let Some(target) = (0..self.ships.len()).find(is_hit) else {
                return at == at.clamp(Vec2::ZERO, ARENA);
            };
            self.ships[target].speed = (Vec2::from(shot.speed) * 0.4).into();
            self.ships[owner].score += 1;
            let at = shot.at.map(|along| along as i16);
            cues.push(Cue { seat: shot.owner, serial: shot.serial, at, ..Cue::default() });
            false
        });
    }

    fn ending(&self) -> Option<Ending> {
        let best =
            self.ships.iter().map(|ship| ship.score).max().filter(|_| self.frames_left == 0)?;
        let leaders: SeatSet =
            (0..).zip(&self.ships).filter(|it| it.1.score == best).map(|it| it.0).collect();
        Some(if leaders.len() == 1 { Ending::Win(leaders) } else { Ending::Draw })
    }

    fn score(&self, seat: u8) -> u64 {
        self.ships[usize::from(seat)].score.into()
    }
}

impl Playable for Shooter {
    const ENTRY: GameEntry = GameEntry::of::<Self>(
        "shooter",
        &[Mode::versus("brawl", 2..=4)],
        &[ButtonEntry::named("fire")],
    )
    .with_axes(&Axes::ALL);
}

fn open() -> Result<Session<Shooter>, Box<dyn std::error::Error>> {
    let name = std::env::var("NAME").unwrap_or("pilot".to_owned());
    let me = std::env::var("SERVER").iter().fold(Player::new(&name), |me, url| me.server(url));
    if let Some(link) = tandem_net::page_invite() {
        return Ok(Session::join(&link, me)?);
    }
    let words = Vec::from_iter(std::env::args().skip(1));
    Ok(match Vec::from_iter(words.iter().map(String::as_str))[..] {
        [] if cfg!(not(target_family = "wasm")) => Session::offline(me, Table::of(2))?,
        [] | ["host"] => Session::host(me, Table::of(2))?,
        ["host", players] => Session::host(me, Table::of(players.parse()?))?,
        ["join", invite] => Session::join(invite, me)?,
        ["watch", invite] => Session::watch(invite, me)?,
        ["replay", file] => Session::replay(&std::fs::read(file)?)?,
        _ => return Err("give host [PLAYERS], join INVITE, watch INVITE or replay FILE".into()),
    })
}

/// W, A, S and D move. The mouse or the arrows aim and fire.
fn read_controls(camera: &Camera2D) -> Input {
    use KeyCode::*;
    let stick = |keys: [KeyCode; 4]| {
        let [left, right, up, down] = keys.map(|key| f32::from(u8::from(is_key_down(key))));
        vec2(right - left, down - up)
    };
    let aim = stick([Left, Right, Up, Down]);
    Input::NONE
        .press_if(FIRE, is_mouse_button_down(MouseButton::Left) || aim != Vec2::ZERO)
        .with_axes(Axes::LeftStick, stick([A, D, W, S]))
        .with_axes(Axes::RightStick, aim)
        .with_axes(Axes::Pointer, camera.screen_to_world(mouse_position().into()))
}

/// The whole arena, as large as fits.
fn camera() -> Camera2D {
    let screen = vec2(screen_width(), screen_height());
    Camera2D {
        target: ARENA / 2.0,
        zoom: 2.0 * (screen / ARENA).min_element() / screen,
        ..Camera2D::default()
    }
}

/// `moment` knows where things are between two frames.
fn draw(game: &Shooter, moment: Moment<'_>, setup: &Setup, own: SeatSet) {
    for shot in &game.shots {
        let at = Vec2::from(shot.at) + Vec2::from(shot.speed) * moment.frames_ahead();
        let ([x, y], [dx, dy]) = (at.into(), shot.speed);
        draw_line(x, y, x - dx, y - dy, 4.0, COLORS[usize::from(shot.owner)]);
    }
    for ((seat, ship), player) in (0..).zip(&game.ships).zip(setup.seats()) {
        let at = moment.place(200.0, |game: &Shooter| Some(game.ships[usize::from(seat)].at));
        let ([x, y], color) = (at.unwrap_or(ship.at), COLORS[usize::from(seat)]);
        let muzzle = vec2(x, y) + heading(ship.aim) * 1.7 * SHIP_RADIUS;
        draw_line(x, y, muzzle.x, muzzle.y, 7.0, if own.contains(seat) { WHITE } else { GRAY });
        draw_circle(x, y, SHIP_RADIUS, color);
        let label = format!("{} {}", player.name(), ship.score);
        draw_text(&label, 20.0 + 260.0 * f32::from(seat), 40.0, 36.0, color);
    }
    draw_text(game.frames_left.div_ceil(60).to_string(), ARENA.x - 70.0, 40.0, 36.0, WHITE);
}

#[macroquad::main("Shooter")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut session, mut status) = (open()?, String::new());
    let mut sparks: Vec<(Cue, f64)> = Vec::new();
    // Leaving the loop drops the session, which tells the others.
    prevent_quit();
    while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
        let (camera, now) = (camera(), get_time());
        session.set_input(read_controls(&camera));
        session.tick(now);
        while let Some(event) = session.poll() {
            info!("{}", event);
            status = match event {
                Event::Finished(_) => "Enter asks for a rematch".to_owned(),
                Event::Note(_) if session.invite().is_some() => continue,
                other => other.to_string(),
            };
        }
        if is_key_pressed(KeyCode::Enter) {
            session.rematch();
        }
        sparks.extend(session.take_cues().into_iter().map(|cue| (cue, now)));
        sparks.retain(|&(_, since)| now < since + 0.25);

        set_camera(&camera);
        draw_rectangle(0.0, 0.0, ARENA.x, ARENA.y, Color::new(0.07, 0.08, 0.14, 1.0));
        if let (Some(game), Some(moment), Some(setup)) =
            (session.picture(), session.moment(), session.setup())
        {
            draw(game, moment, setup, session.seats());
        }
        for (Cue { at: [x, y], seat, .. }, since) in &sparks {
            let radius = 8.0 + 120.0 * (now - since) as f32;
            draw_circle_lines((*x).into(), (*y).into(), radius, 3.0, COLORS[usize::from(*seat)]);
        }
        draw_text(&status, 20.0, ARENA.y - 20.0, 26.0, LIGHTGRAY);
        next_frame().await;
    }
    Ok(())
}

#[test]
fn passes_the_suite() {
    tandem_net::conformance::check(Shooter::ENTRY);
}
