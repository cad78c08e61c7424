use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;

fn file_with(bytes: impl AsRef<[u8]>) -> (TempDir, SettingsFile) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, bytes).unwrap();
    (folder, SettingsFile::load(path, &crate::games::BUILTIN))
}

fn save_with(file: &mut SettingsFile, change: impl Fn(&mut Settings)) -> Result<String, SaveError> {
    let mut settings = file.settings.clone();
    change(&mut settings);
    file.save(&settings).map(|()| fs::read_to_string(file.path()).unwrap())
}

fn read(text: &str) -> (Settings, Vec<Problem>) {
    document::read(text, &Settings::default())
}

/// DAS and ARR in tenths, and the soft drop.
fn handling(values: [u16; 3]) -> Vec<SeatSetting> {
    let mut all = Settings::default().seat_settings;
    for (id, value) in ["das", "arr", "soft_drop"].into_iter().zip(values) {
        all.iter_mut().find(|it| it.option.id == id).unwrap().value = value;
    }
    all
}

fn messages(file: &SettingsFile) -> Vec<String> {
    file.problems.iter().map(Problem::to_string).collect()
}

#[test]
fn the_template_holds_the_defaults() {
    assert_eq!(read(document::TEMPLATE), (Settings::default(), vec![]));
}

#[test]
fn a_first_save_makes_a_commented_file_that_reads_back() {
    let folder = TempDir::new().unwrap();
    let mut file =
        SettingsFile::load(folder.path().join("new/settings.toml"), &crate::games::BUILTIN);
    let text = save_with(&mut file, |settings| {
        settings.name = Name::new("方块 \"#1\"");
        settings.language = LanguageChoice::Chinese;
        settings.seat_settings = handling([67, 0, 0]);
        settings.colours[5] = Some([255, 8, 0]);
        settings.palette = PaletteChoice::ColourBlind;
        settings.server = Some("wss://example.org".into());
        settings.ice = vec!["none".into()];
        let (pause, _) = settings.bindings.all().next().unwrap();
        settings.bindings.set(pause, vec![Control::key("F9").unwrap()]);
    })
    .unwrap();
    assert!(text.contains("in tenths.\ndas = 6.7\n") && text.contains("[controls.general.pad]"));
    let again = SettingsFile::load(file.path().to_owned(), &crate::games::BUILTIN);
    assert_eq!((again.settings, again.problems), (file.settings, vec![]));
}

#[test]
fn a_character_that_only_looks_like_toml_is_named() {
    for (line, found, plain) in [
        ("name =\u{a0}\"Ann\"", "00A0", ' '),
        ("name\u{a0}= \"Ann\"", "00A0", ' '),
        ("name = \"Ann\"\u{3000}", "3000", ' '),
        ("name ＝ \"Ann\"", "FF1D", '='),
        ("name＝\"Ann\"", "FF1D", '='),
        ("name = \"Ann”", "201D", '"'),
        ("name = “Ann”", "201C", '"'),
        ("handling.das = 7。5", "3002", '.'),
        ("handling.das = ７", "FF17", '7'),
        ("【video】", "3010", '['),
        ("network.ice = [\"stun:a\"，\"stun:b\"]", "FF0C", ','),
    ] {
        let (_folder, file) = file_with(format!("# “mine”\n{line}\n"));
        let cause = format!("line 2: has U+{found}, which only looks like `{plain}`");
        assert!(messages(&file)[0].starts_with(&cause), "{line}: {:?}", messages(&file));
        assert!(file.problems[0].costs_a_setting());
    }
    let (_folder, file) = file_with("name = \"Ann’s\" x # “mine”\n");
    assert!(matches!(file.problems[0].fault, Fault::Syntax(_)), "{:?}", file.problems);
    let (_folder, file) = file_with("name = \"“Ann”，\"\n");
    assert_eq!((file.settings.name.as_str(), file.problems.len()), ("“Ann”，", 0));
}

#[test]
fn a_file_from_notepad_in_any_letter_case_works() {
    let (_folder, mut file) = file_with(
        "\u{feff}Name = \"Ann\"\r\n[VIDEO]\r\nFull-Screen = true\r\n\
         [Controls.General.Keys]\r\nPAUSE = [\"f9\", \"right super\"]\r\nchat = \"\\\\\"\r\n",
    );
    assert_eq!(file.problems, []);
    assert!(file.settings.full_screen && file.settings.name.as_str() == "Ann");
    let bound = file.settings.bindings.of(GENERAL, Layout::Keys).flat_map(|bound| bound.1);
    let names: Vec<_> = bound.take(3).map(|control| control.name()).collect();
    assert_eq!(names, ["F9", "RightSuper", "Backslash"]);
    let text = save_with(&mut file, |settings| settings.full_screen = false).unwrap();
    assert!(text.contains("[VIDEO]\r\nFull-Screen = false\r\n"), "{text}");
}

#[test]
fn no_whole_number_is_read_from_a_european_thousand() {
    let mut defaults = Settings::default();
    let is_whole = |it: Expected| matches!(it, Expected::Whole(..) | Expected::WholeOr(..));
    let slots = defaults.slots().into_iter().filter(|(_, slot)| is_whole(slot.expected()));
    let paths = Vec::from_iter(slots.map(|(path, _)| path));
    assert!(paths.contains(&vec!["replays", "max_megabytes"]) && paths.len() > 6, "{paths:?}");
    for path in paths {
        let key = path.join(".");
        for written in ["1.000", "30.000", "1.500", "'1.000'", "\"1,000\""] {
            let (settings, problems) = read(&format!("{key} = {written} # mine"));
            let said = format!(
                "line 1: {key} must be a whole number with no thousands separator, not {written}; \
                 using its default"
            );
            assert_eq!(Vec::from_iter(problems.iter().map(Problem::to_string)), [said]);
            assert_eq!(settings, defaults);
        }
        assert_eq!(defaults.clone().enter(&path, "30.000"), Err(Expected::NoSeparator));
    }
    for written in ["1000", "1_000", "'1000'", "1000.0"] {
        let (settings, problems) = read(&format!("replays.max_megabytes = {written}"));
        assert_eq!((settings.replay_megabytes, problems), (1000, vec![]));
    }
}

#[test]
fn any_line_end_works() {
    for end in ["\n", "\r\n", "\r"] {
        let (_folder, file) = file_with(["# mine", "name = 'Ann'", "nmae = 'Bo'"].join(end));
        assert_eq!(file.settings.name.as_str(), "Ann");
        assert_eq!(Vec::from_iter(file.problems.iter().map(|it| it.line)), [Some(3)]);
    }
}

#[test]
fn saving_keeps_comments_unknown_keys_and_edits_made_meanwhile() {
    let text = "# mine\nvolume = { music = 10 } # quiet\nfuture = 1\n\
                [network]\nice = [\n  \"stun:a\", # near\n]\n";
    let (_folder, mut file) = file_with(text);
    assert_eq!(messages(&file), ["line 3: future is not a setting; it is kept, and has no effect"]);
    fs::write(file.path(), format!("name = 'Bo'\n{text}")).unwrap();
    let saved = save_with(&mut file, |settings| {
        settings.music_volume = 20;
        settings.ice = vec!["stun:b".into()];
    });
    assert_eq!(
        saved.unwrap(),
        "name = 'Bo'\n# mine\nvolume = { music = 20 } # quiet\nfuture = 1\n\
         [network]\nice = [\"stun:b\" # near\n]\n"
    );
}

#[test]
fn a_wrong_value_is_named_by_line_and_stays_in_the_file() {
    let text = "name = \"Ann\"\nvideo = 3\n[handling]\ndas = 25\narr = 1.5\nARR = 1\n";
    let (_folder, mut file) = file_with(text);
    assert_eq!(
        messages(&file),
        [
            "line 2: video must be a section, not 3; using its default",
            "line 4: handling.das must be a number from 1 to 20, in tenths, not 25; using its default",
            "line 6: handling.arr is set twice; using the first",
        ]
    );
    assert_eq!(file.settings.seat_settings, handling([100, 15, 20]));
    let saved = save_with(&mut file, |settings| settings.shake = false).unwrap();
    assert_eq!(saved, text.replace("video = 3", "video = { shake = false }"));
}

#[test]
fn a_slip_costs_its_own_line_alone_and_outlasts_a_save() {
    let around = |slip: &str| {
        format!("name = 'Ann'\n[network]\nice = [\n'none',\n]\n{slip}\n[volume]\nmusic = 5\n")
    };
    let deep = format!("a = {}", "[".repeat(100_000));
    for (slip, line) in [
        ("[handling]\ndas = 7,5\narr = 2", 7),
        ("[video]\nshake = False", 7),
        ("[colours]\ni = #ff8800", 7),
        ("server = \"ws://a\nweb = ''", 6),
        ("relays = [\n'ws://a'\n'ws://b',\n]", 8),
        ("relays = ['ws://a',\nweb = ''", 6),
        ("ice = []", 6),
        ("[video\nport_mapping = false", 6),
        ("[network]\nport_mapping = false", 6),
        ("just words", 6),
        (&deep, 6),
    ] {
        for text in [around(slip), format!("\u{feff}{}", around(slip).replace('\n', "\r\n"))] {
            let (_folder, mut file) = file_with(&text);
            let expected = Settings {
                name: Name::new("Ann"),
                ice: vec!["none".into()],
                music_volume: 5,
                ..Settings::default()
            };
            assert_eq!(file.settings, expected, "{slip}");
            assert_eq!(
                Vec::from_iter(file.problems.iter().map(|it| it.line)),
                [Some(line)],
                "{slip}"
            );
            let saved = save_with(&mut file, |settings| settings.music_volume = 6).unwrap();
            assert_eq!(
                saved,
                text.trim_start_matches('\u{feff}').replace("music = 5", "music = 6")
            );
        }
    }
}

#[test]
fn a_setting_changed_on_screen_takes_effect_beside_its_slip() {
    let (_folder, mut file) = file_with("[video]\nshake = False\n");
    save_with(&mut file, |settings| settings.shake = false).unwrap();
    assert!(!SettingsFile::load(file.path().to_owned(), &crate::games::BUILTIN).settings.shake);
}

#[test]
fn a_file_that_is_no_toml_gives_the_defaults_and_is_left_alone() {
    let utf16: Vec<u8> = "\u{feff}name = 'A'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases = [
        ("name = 'A'\n".repeat(30).into_bytes(), "has too many lines"),
        (utf16, "is not UTF-8"),
        (vec![b'#'; 2 << 20], "is over 1 MB"),
    ];
    for (bytes, message) in cases {
        let (_folder, mut file) = file_with(&bytes);
        assert!(messages(&file)[0].starts_with(message), "{:?}", messages(&file));
        assert_eq!(file.settings, Settings::default());
        assert!(save_with(&mut file, |settings| settings.shake = false).is_err());
        assert_eq!(fs::read(file.path()).unwrap(), bytes);
    }
}

#[test]
fn two_actions_on_one_key_are_flagged_once_and_can_still_be_saved() {
    let (_folder, mut file) = file_with("[controls.general.keys]\npause = 'F9'\nchat = 'F9'\n");
    assert_eq!(
        messages(&file),
        ["line 2: F9 is bound to both general.keys.pause and general.keys.chat"]
    );
    assert!(save_with(&mut file, |settings| settings.shake = false).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(9),
        cases: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_is_taken_or_reported(value in r#"-?[0-9]{1,20}(\.[0-9])?|nan|inf|"\PC{0,40}"|\[\]|\{\}"#) {
        for (path, _) in Settings::default().slots().into_iter().take(24) {
            let (settings, problems) = read(&format!("{} = {value}", path.join(".")));
            prop_assert!(settings.seat_settings.iter().all(|it| it.option.allows(it.value)));
            prop_assert!(settings.music_volume <= FULL_VOLUME);
            prop_assert!(problems.iter().all(|problem| problem.line == Some(1)));
        }
    }
}

#[test]
fn another_builds_games_are_passed_over_but_a_slip_is_named() {
    let text =
        "[controls.trails.keys]\nup = 'W'\n[seat.trails]\ngrip = 3\n[controls.Blokcs.keys]\n";
    let (_folder, mut file) = file_with(text);
    assert_eq!(
        messages(&file),
        ["line 5: controls.Blokcs is not a setting; it is kept, and has no effect"]
    );
    assert!(
        save_with(&mut file, |settings| settings.shake = false)
            .unwrap()
            .contains("[seat.trails]\ngrip = 3")
    );
}

#[test]
fn the_first_releases_file_keeps_every_value() {
    let text = include_str!("../../../tests/data/released-1/home/settings.toml");
    let (settings, problems) = read(text);
    assert!(problems.is_empty(), "{problems:?}");
    let expected = Settings {
        version: 1,
        replay_megabytes: 0,
        name: Name::new("Ann"),
        other_names: Default::default(),
        language: LanguageChoice::Chinese,
        seat_settings: handling([75, 0, 0]),
        full_screen: true,
        max_fps: 60,
        shake: false,
        flashes: false,
        particles: true,
        ghost: 50,
        grid: 50,
        palette: PaletteChoice::ColourBlind,
        colours: [Some([0xFF, 0x88, 0]), None, None, None, None, None, None],
        effects_volume: 35,
        music_volume: 0,
        server: Some("ws://127.0.0.1:9".to_owned()),
        relays: vec!["ws://127.0.0.1:9".to_owned()],
        ice: vec!["none".to_owned()],
        web: Some("https://example.org/".to_owned()),
        fallback: Vec::new(),
        privacy: crate::netplay::Privacy::HideFromStrangers,
        input_delay: None,
        port_mapping: true,
        first_launch: false,
        high_contrast: false,
        all_figures: false,
        key_hints: true,
        touch: Settings::default().touch,
        bindings: read("controls.blocks.keys.left = ['J']").0.bindings,
    };
    assert_eq!(settings, expected);
    assert_ne!(settings.bindings, Settings::default().bindings);
}
