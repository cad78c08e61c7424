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

fn written(text: &str, color: Color) -> Vec<Color> {
    let frame = drawn(vec2(568.0, 320.0), Look::default(), |canvas| {
        canvas.text(text, 9.0, 20.0, Font::Small.color(color));
    });
    frame.snapshot().pixels
}

#[test]
fn common_emoji_have_drawings_in_colours_of_their_own() {
    let mut seen = vec![written("\u{FFFD}", RED), written("🫠", RED)];
    assert!(seen[0] != seen[1], "even one with no drawing is no box");
    for emoji in "😂❤🤣👍😭🙏😘😍😊🎉😁🥺😅🔥🙄😆😉🤔👏😳😎👌😔💪✨👀😢💯💀😡".chars()
    {
        let picture = written(&emoji.to_string(), RED);
        assert!(!seen.contains(&picture), "{emoji}");
        assert!(picture == written(&emoji.to_string(), theme::GOOD), "{emoji}");
        seen.push(picture);
    }
}

#[test]
fn what_only_alters_an_emoji_takes_no_room_and_leaves_no_mark() {
    let pairs = [
        ("❤\u{FE0F}!", "❤!"),
        ("👍🏽!", "👍!"),
        ("❤\u{FE0F}\u{200D}🔥", "❤🔥"),
        ("1\u{FE0F}\u{20E3}!", "1!"),
        ("🇳🇿", "NZ"),
    ];
    for (text, plain) in pairs {
        assert!(written(text, RED) == written(plain, RED), "{text}");
    }
}

/// As the Web Content Accessibility Guidelines define it.
fn contrast_ratio(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|it| it.luminance() + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn in_high_contrast_text_has_a_ratio_of_seven_and_an_edge_of_three_on_every_ground() {
    use theme::*;
    let house = [TEXT, MUTED, ACCENT, GOLD, GOOD, WARNING, DANGER, GARBAGE, EDGE];
    let palettes = [Palette::HOUSE, Palette::FAMILIAR, Palette::COLOR_BLIND];
    let inks = [&house[..], palettes.map(|it| it.colors).as_flattened()].concat();
    let least = |high_contrast| {
        let mut least = [f32::MAX; 2];
        for (&ink, ground) in
            inks.iter().flat_map(|it| [GROUND, WELL, PANEL, RAISED].map(|on| (it, on)))
        {
            let frame = drawn(WINDOWS[1], Look { high_contrast, ..Look::default() }, |canvas| {
                canvas.fill(canvas.area(), ground);
                canvas.dimmed(0.5).text("a", 9.0, 20.0, Font::Body.color(ink));
                canvas.outline(canvas.area(), 2.0, ink.darker(0.5));
            });
            let color = |quad: usize| frame.quads.borrow()[quad].colors[0];
            least = [0, 1].map(|it| least[it].min(contrast_ratio(color(it + 1), color(0))));
        }
        least
    };
    let [text, edge] = least(true);
    assert!(text >= 7.0 && edge >= 3.0, "{text} {edge}");
    assert!(least(false).iter().all(|&ratio| ratio < 3.0));
}

#[test]
fn high_contrast_parts_a_sprite_from_its_floor_as_soon_as_it_is_turned_on() {
    static ART: Sheet = Sheet::new("f = #285a38\nw = #8f96b8\n[both]\nfw");
    let mut frame = Frame::new();
    let [usual, high] = [false, true].map(|high_contrast| {
        let canvas = frame.begin(vec2(2.0, 1.0), Look { high_contrast, ..Look::default() }, 0.0);
        canvas.tile(ART.get("both"), canvas.visible());
        let pixels = frame.snapshot().pixels;
        contrast_ratio(pixels[0], pixels[1])
    });
    assert!(usual < 3.0 && high > 7.0, "{usual} {high}");
}

#[test]
fn rising_words_from_one_place_do_not_overprint() {
    let mut effects = Effects::default();
    (0..2).for_each(|_| effects.word("1".into(), vec2(99.0, 99.0), RED));
    let shown = targets(&drawn(WINDOWS[1], Look::default(), |canvas| effects.draw(canvas)));
    assert!(matches!(shown[..], [_, newer, _, older] if !newer.crosses(older)));
}

#[test]
fn in_high_contrast_a_chosen_button_stands_out_and_is_dark_enough_for_its_label() {
    let fill = |color| {
        let look = Look { high_contrast: true, ..Look::default() };
        let frame = drawn(WINDOWS[1], look, |canvas| canvas.panel(canvas.area(), color, color));
        frame.quads.borrow()[0].colors[0]
    };
    for chosen in [theme::EDGE, theme::EDGE.mix(theme::ACCENT, 0.3), theme::GOOD.darker(0.4)] {
        assert!(contrast_ratio(theme::TEXT, fill(chosen)) >= 7.0, "{chosen}");
        assert!(fill(chosen).luminance() > 2.0 * fill(theme::RAISED).luminance(), "{chosen}");
    }
}
