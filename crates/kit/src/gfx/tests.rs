use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const WINDOWS: [Vec2; 4] =
    [vec2(800.0, 600.0), vec2(1280.0, 720.0), vec2(1920.0, 1080.0), vec2(1111.0, 1999.0)];
const RED: Color = Color::hex(0xFF0000);

fn drawn(size: Vec2, look: Look, draw: impl FnOnce(&Canvas<'_>)) -> Frame {
    let mut frame = Frame::new();
    draw(&frame.begin(size, look, 0.0));
    frame
}

fn targets(frame: &Frame) -> Vec<Rect> {
    frame.quads.borrow().iter().map(|quad| quad.target).collect()
}

#[test]
fn a_window_of_another_shape_gets_margins_and_no_stretch() {
    let frame = drawn(vec2(800.0, 600.0), Look::default(), |canvas| {
        let canvas = canvas.picture();
        canvas.fill(canvas.area(), RED);
        canvas.fill(canvas.visible(), RED);
        assert_eq!(canvas.locate(vec2(400.0, 75.0)), vec2(640.0, 0.0));
    });
    let expected = [Rect::new(0.0, 75.0, 800.0, 450.0), Rect::new(0.0, 0.0, 800.0, 600.0)];
    assert_eq!(targets(&frame), expected);
}

#[test]
fn a_sub_area_scales_and_clips() {
    let area = Rect::new(100.0, 100.0, 128.0, 72.0);
    let frame = drawn(WINDOWS[1], Look::default(), |canvas| {
        canvas.fitted(area, WIDTH, HEIGHT).fill(Rect::new(640.0, -50.0, 9000.0, 410.0), RED);
    });
    assert_eq!(targets(&frame), [Rect::new(164.0, 100.0, 64.0, 36.0)]);
}

#[test]
fn text_is_sharp_and_never_smaller_than_its_glyphs() {
    for size in WINDOWS {
        let frame = drawn(size, Look::default(), |canvas| {
            for font in [Font::Small, Font::Body, Font::Label, Font::Heading, Font::Huge] {
                canvas.text("Ag 方 é ж", 33.3, 300.7, font.color(RED));
            }
        });
        for quad in frame.quads.borrow().iter() {
            let zoom = quad.target.w / quad.source.w;
            assert!(zoom >= 1.0 && zoom.fract() == 0.0 && zoom == quad.target.h / quad.source.h);
        }
    }
}

#[test]
fn lines_break_at_spaces_or_between_wide_characters_but_not_before_a_full_stop() {
    drawn(WINDOWS[1], Look::default(), |canvas| {
        let wrap =
            |text, fitting| canvas.wrap(text, Font::Body, canvas.text_width(fitting, Font::Body));
        assert_eq!(wrap("one two three\n\nfour", "one two th"), ["one two", "three", "", "four"]);
        assert_eq!(wrap("方块落下。消除", "方块落下"), ["方块落", "下。消除"]);
        assert_eq!(wrap("mmmmm", "mm"), ["mm", "mm", "m"]);
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_keeps_to_its_width(text in "\\PC{0,80}", width in 60f32..600.0, window in 0..4usize) {
        drawn(WINDOWS[window], Look::default(), |canvas| {
            let lines = canvas.wrap(&text, Font::Body, width);
            let ink = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(ink(&lines.concat()), ink(&text));
            assert!(canvas.text(&text, 0.0, 99.0, Font::Body.color(RED).within(width)) <= width + 0.1);
        });
    }
}

#[test]
fn text_still_draws_after_more_glyphs_than_the_atlas_holds() {
    let sample = |frame: &mut Frame| {
        frame.begin(WINDOWS[1], Look::default(), 0.0).text(
            "方块",
            9.0,
            20.0,
            Font::Body.color(RED),
        );
        frame.snapshot().pixels
    };
    let mut frame = Frame::new();
    let before = sample(&mut frame);
    let canvas = frame.begin(WINDOWS[1], Look::default(), 0.0);
    for character in '\u{5000}'..'\u{6000}' {
        canvas.text(&character.to_string(), 9.0, 20.0, Font::Body.color(RED));
    }
    assert!(targets(&frame).len() < 0x1000);
    assert!(before.contains(&RED) && sample(&mut frame) == before);
}

#[test]
fn a_sprite_takes_its_frame_tint_and_turn() {
    static ART: Sheet = Sheet::new("a = tint\nw = #ffffff\n[pair]\n.. aw\n.. ..");
    let corner = |sprite: Sprite| {
        let frame =
            drawn(vec2(2.0, 2.0), Look::default(), |canvas| canvas.tile(sprite, canvas.visible()));
        frame.snapshot().pixels
    };
    let (sprite, ground) = (ART.get("pair").frame(3).tint(RED), theme::GROUND);
    assert_eq!(corner(sprite), [RED, Color::WHITE, ground, ground]);
    assert_eq!(corner(sprite.turned(2)), [ground, RED, ground, Color::WHITE]);
    assert_eq!(corner(sprite.mirrored(true)), [Color::WHITE, RED, ground, ground]);
}

#[test]
fn shake_and_flashes_can_be_turned_off() {
    let mut effects = Effects::default();
    effects.shake(12.0);
    effects.flash(RED);
    let square = Rect::new(50.0, 50.0, 10.0, 10.0);
    let show = |look| {
        targets(&drawn(WINDOWS[1], look, |canvas| {
            effects.shaken(canvas).fill(square, RED);
            effects.draw(canvas);
        }))
    };
    assert_eq!(show(Look { shake: false, flashes: false, ..Look::default() }), [square]);
    assert!(matches!(show(Look::default())[..], [moved, _flash] if moved != square));
}
