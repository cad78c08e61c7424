//! `games`: lists what this build can play.

use serde_json::{Value, json};

use super::Context;
use crate::catalogue::{GameEntry, GameOption, span};

pub(super) fn run(context: &Context) {
    for game in context.catalogue.games {
        let modes: Vec<_> = game.modes.iter().map(|mode| mode.id).collect();
        let seats = game.modes.iter().map(|it| (it.id, json!([it.seats.start(), it.seats.end()])));
        let fields = json!({
            "game": game.id, "revision": game.revision, "modes": modes, "seats": Value::from_iter(seats),
            "rules": game.rule_sets.iter().map(|rules| rules.id).collect::<Vec<_>>(),
            "maps": game.maps, "own_maps": game.check_map.is_some(),
            "options": options(game).map(option_json).collect::<Vec<_>>(),
        });
        context.printer.emit("game", fields, words(game));
    }
}

/// Each with whether it is a seat's.
fn options(game: &GameEntry) -> impl Iterator<Item = (&GameOption, bool)> {
    let of_seat = game.seat_options.iter().map(|option| (option, true));
    game.match_options.iter().map(|option| (option, false)).chain(of_seat)
}

fn option_json((option, is_of_seat): (&GameOption, bool)) -> Value {
    json!({
        "key": option.id, "default": option.spell(option.default), "takes": option.choices(),
        "for": if is_of_seat { "seat" } else { "match" }, "only_in": option.only_in,
    })
}

fn words(game: &GameEntry) -> String {
    let list = |items: Vec<String>| items.join(", ");
    let modes = game.modes.iter().map(|mode| format!("{} (for {})", mode.id, span(&mode.seats)));
    let mut lines = vec![game.id.to_owned(), format!("  --mode   {}", list(modes.collect()))];
    if game.rule_sets.len() > 1 || game.rule_sets[0].levels.len() > 1 {
        let rules =
            game.rule_sets.iter().map(|it| format!("{} (--level {})", it.id, span(&it.levels)));
        lines.push(format!("  --rules  {}", list(rules.collect())));
    }
    let maps: Vec<_> =
        game.maps.iter().copied().chain(game.check_map.map(|_| "or a file")).collect();
    lines.extend((!maps.is_empty()).then(|| format!("  --map    {}", maps.join(", "))));
    lines.extend(options(game).map(|(option, is_of_seat)| {
        let scope = match option.only_in {
            _ if is_of_seat => "; for your seat".to_owned(),
            [] => String::new(),
            ids => format!("; in {}", ids.join(" and ")),
        };
        let usual = format!("{}={}", option.id, option.typed(option.default));
        format!("  --set    {usual:<18} {}{scope}", option.choices())
    }));
    lines.join("\n")
}
