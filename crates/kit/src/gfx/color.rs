use std::fmt;
use std::str::FromStr;

/// Red, green, blue and opacity. As text it is `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Nothing at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// An opaque colour, such as `0xFF8800`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// With its opacity multiplied by `share`, from 0 to 1.
    pub const fn alpha(mut self, share: f32) -> Self {
        self.0[3] = (self.0[3] as f32 * share.clamp(0.0, 1.0)) as u8;
        self
    }

    /// `share` of the way to `other`, from 0 to 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share + 0.5) as u8
        }))
    }

    /// `share` of the way to a warm white, from 0 to 1.
    pub fn lighter(self, share: f32) -> Self {
        self.mix(Self([0xFF, 0xFF, 0xF0, self.0[3]]), share)
    }

    /// `share` of the way to black, from 0 to 1. Shadows lean to blue, like the ground.
    pub fn darker(self, share: f32) -> Self {
        self.mix(Self([0x08, 0x06, 0x20, self.0[3]]), share)
    }

    /// How much light it gives, from 0 to 1, as contrast ratios count it.
    pub fn luminance(self) -> f32 {
        let light = |channel: usize| match f32::from(self.0[channel]) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * light(0) + 0.7152 * light(1) + 0.0722 * light(2)
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 6 && !digits.starts_with('+'))
            .map(Self::hex)
            .ok_or_else(|| "a colour is six hex digits, such as #ff8800".to_owned())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, _] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type_and_writes_one_form() {
        assert_eq!(" FF8800".parse::<Color>().unwrap().to_string(), "#ff8800");
        for wrong in ["", "#f80", "#+f8800", "orange", "#ff88001"] {
            assert!(wrong.parse::<Color>().is_err(), "{wrong}");
        }
    }
}
