//! What is drawn over a match can be read, and hides nothing that a player needs.

use tandem_kit::presentation::Presentation;

use crate::games::{Choices, find};

#[test]
fn a_button_is_named_for_what_it_does_in_the_mode() {
    let tanks = find("tanks").unwrap();
    let name = |mode: &str, id| {
        let choices = Choices { mode: Some(mode.into()), ..Choices::default() };
        tanks.button(&tanks.options(&choices, 2).unwrap(), id)
    };
    assert_eq!(name("rounds", "super_fire"), "Mine");
    assert_eq!(name("versus", "super_fire"), "Super fire");
    assert_eq!(name("rounds", "fire"), "Fire");
}
