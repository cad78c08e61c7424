//! The house colours.

use super::Color;

/// Behind everything.
pub const GROUND: Color = Color::hex(0x0D0B1E);
/// Inside a board, a text field or a bar.
pub const WELL: Color = Color::hex(0x080714);
/// A box.
pub const PANEL: Color = Color::hex(0x1A1735);
/// A button or a row on a panel.
pub const RAISED: Color = Color::hex(0x2A2652);
/// A box's border.
pub const EDGE: Color = Color::hex(0x4B4587);
/// Ordinary text.
pub const TEXT: Color = Color::hex(0xF4F1FF);
/// Text that matters less.
pub const MUTED: Color = Color::hex(0x9D97C9);
/// Focus and selection.
pub const ACCENT: Color = Color::hex(0x35E0E8);
/// Scores and prizes.
pub const GOLD: Color = Color::hex(0xFFD04A);
/// Health and success.
pub const GOOD: Color = Color::hex(0x5BE06B);
/// Something to watch.
pub const WARNING: Color = Color::hex(0xFF9838);
/// Damage and loss.
pub const DANGER: Color = Color::hex(0xFF4159);
/// A cell that was no piece.
pub const GARBAGE: Color = Color::hex(0x7C7A96);
