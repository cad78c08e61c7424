//! What the viewer's buttons and shortcuts do to a playback.

use crate::client::Playback;
use crate::sim::FRAMES_PER_SECOND;

const SKIP_FRAMES: i32 = 5 * FRAMES_PER_SECOND as i32;
/// A jump to a mark lands this far before it, to show how it came about.
const RUN_UP_FRAMES: u32 = 2 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play,
    StepBack,
    StepOn,
    SkipBack,
    SkipOn,
    PreviousMark,
    NextMark,
    Start,
    End,
    Slower,
    Faster,
    Live,
    Follow,
    Enlarge,
    /// Asks whether to take over or to play on together.
    PlayFrom,
    TakeOver,
    PlayOn,
    Study,
    Clip,
    Download,
    NextRound,
    /// Shows or hides the controls that a low screen has no room for.
    More,
    Leave,
}

impl Action {
    /// Its widget's id, which is also the end of the key of its hint.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Play => "pause",
            Self::StepBack => "step-back",
            Self::StepOn => "step-on",
            Self::SkipBack | Self::SkipOn | Self::Start | Self::End => "timeline",
            Self::PreviousMark => "previous-mark",
            Self::NextMark => "next-mark",
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Live => "live",
            Self::Follow => "follow",
            Self::Enlarge => "enlarge",
            Self::PlayFrom | Self::TakeOver | Self::PlayOn => "play-from",
            Self::Study => "study",
            Self::Clip => "clip",
            Self::Download => "download",
            Self::NextRound => "next-round",
            Self::More => "more",
            Self::Leave => "back",
        }
    }

    /// Those that move through the match repeat while their key is held.
    pub(super) fn of_shortcut(control: &str, is_repeat: bool) -> Option<Self> {
        Some(match control {
            "Comma" | "LeftTrigger2" => Self::StepBack,
            "Period" | "RightTrigger2" => Self::StepOn,
            "PageUp" | "LeftTrigger" => Self::PreviousMark,
            "PageDown" | "RightTrigger" => Self::NextMark,
            _ if is_repeat => return None,
            "Space" | "West" => Self::Play,
            "Home" => Self::Start,
            "End" => Self::End,
            "Minus" | "KpSubtract" => Self::Slower,
            "Equal" | "KpAdd" => Self::Faster,
            "L" => Self::Live,
            "F" | "North" => Self::Follow,
            "H" => Self::Enlarge,
            "N" => Self::NextRound,
            "T" => Self::TakeOver,
            "S" => Self::Study,
            "C" => Self::Clip,
            "P" => Self::PlayOn,
            _ => return None,
        })
    }

    /// Does those that concern only the playback.
    pub(super) fn apply(self, playback: &mut Playback) {
        let frame = playback.state().frame();
        let mut run_ups =
            playback.marks().iter().map(|mark| mark.frame.saturating_sub(RUN_UP_FRAMES));
        let target = match self {
            Self::SkipBack => Some(frame.saturating_add_signed(-SKIP_FRAMES)),
            Self::SkipOn => Some(frame.saturating_add_signed(SKIP_FRAMES)),
            // In play, the mark just jumped to is already a little behind.
            Self::PreviousMark => {
                Some(run_ups.rfind(|&at| at + RUN_UP_FRAMES / 2 < frame).unwrap_or(0))
            }
            Self::NextMark => run_ups.find(|&at| at > frame),
            Self::Start => Some(0),
            Self::End => Some(playback.end()),
            _ => None,
        };
        match self {
            Self::Play if frame == playback.end() && !playback.is_feed() => {
                playback.seek(0);
                playback.set_paused(false);
            }
            Self::Play => playback.set_paused(!playback.is_paused()),
            Self::StepBack => playback.step(-1),
            Self::StepOn => playback.step(1),
            Self::Slower => playback.change_speed(-1),
            Self::Faster => playback.change_speed(1),
            Self::Live | Self::End if playback.is_feed() => playback.go_live(),
            _ => target.into_iter().for_each(|frame| playback.seek(frame)),
        }
    }
}
