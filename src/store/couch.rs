//! Who last played at this machine with what, and the options that they chose for their seats.

use std::io;

use serde::{Deserialize, Serialize};

use super::profile::is_same_player;
use super::{DataDir, json};
use crate::catalogue::SeatOptions;
use crate::sim::Name;

const MAX_REGULARS: usize = 64;

/// What one of several people plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Post {
    LeftKeys,
    RightKeys,
    Pad(usize),
}

impl Post {
    /// Until people choose for themselves.
    pub(crate) const USUAL: [Self; 4] =
        [Self::LeftKeys, Self::RightKeys, Self::Pad(0), Self::Pad(1)];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Couch {
    /// By person. With fewer than two, one person has every device.
    pub(crate) posts: Vec<Post>,
    /// The latest first. Anybody else has the options of the settings.
    regulars: Vec<(Name, SeatOptions)>,
}

impl Couch {
    pub(crate) fn load(data_dir: &DataDir) -> Self {
        let mut couch: Self = json::read(&data_dir.couch()).unwrap_or_default();
        couch.posts.truncate(Post::USUAL.len());
        couch
    }

    pub(crate) fn save(&self, data_dir: &DataDir) -> io::Result<()> {
        json::update(&data_dir.couch(), |saved: &mut Self| saved.clone_from(self))
    }

    pub(crate) fn people(&self) -> usize {
        self.posts.len().max(1)
    }

    pub(crate) fn options_of(&self, name: &Name) -> Option<&SeatOptions> {
        self.regulars.iter().find(|it| is_same_player(&it.0, name)).map(|it| &it.1)
    }

    pub(crate) fn set_options(&mut self, name: &Name, options: SeatOptions) {
        self.regulars.retain(|it| !is_same_player(&it.0, name));
        self.regulars.insert(0, (name.clone(), options));
        self.regulars.truncate(MAX_REGULARS);
    }
}
