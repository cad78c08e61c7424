//! A hash of a state's type: its names, their order and their widths. Two builds that agree on it
//! write equal states as equal bytes, so a checksum from one holds in the other.
//!
//! It is found by answering `Deserialize` with made-up values and noting what is asked. A value
//! would not do, since an empty `Vec` says nothing of its items.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::de::value::{Error, U32Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};
use twox_hash::XxHash3_64;

/// Each pass takes another variant of each enum.
const MAX_PASSES: usize = 256;
/// Deeper lists and options are left empty, which ends a type that holds itself.
const MAX_DEPTH: u32 = 8;
const MAX_QUESTIONS: u32 = 4_000_000;

/// None if the type refuses the made-up values, or is too large to go through.
pub(super) fn of<T: DeserializeOwned>() -> Option<u32> {
    let mut survey = Survey::default();
    for _ in 0..MAX_PASSES {
        T::deserialize(&mut survey).ok()?;
        if survey.visits.iter().all(|(&(_, variants), &visits)| visits >= variants.len()) {
            return Some(survey.hasher.finish() as u32);
        }
    }
    None
}

#[derive(Default)]
struct Survey {
    hasher: XxHash3_64,
    /// How often each enum has been met.
    visits: BTreeMap<(&'static str, &'static [&'static str]), usize>,
    depth: u32,
    questions: u32,
}

impl Survey {
    fn note(&mut self, kind: &str, names: &[&str]) -> Result<(), Error> {
        for word in [kind].iter().chain(names) {
            self.hasher.write(word.as_bytes());
            self.hasher.write(b",");
        }
        self.questions += 1;
        if self.questions > MAX_QUESTIONS || self.depth > 8 * MAX_DEPTH {
            return Err(de::Error::custom("too large"));
        }
        Ok(())
    }

    fn within<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        self.note("end", &[]).map(|()| value)
    }

    /// One item, or none where it is deep.
    fn sample(&self) -> usize {
        usize::from(self.depth < MAX_DEPTH)
    }
}

macro_rules! leaves {
    ($($method:ident => $visit:ident($($value:expr)?)),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.note(stringify!($visit), &[])?;
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Survey {
    type Error = Error;

    // 1 suits the types that refuse a zero.
    leaves! {
        deserialize_u8 => visit_u8(1), deserialize_u16 => visit_u16(1), deserialize_u32 => visit_u32(1),
        deserialize_u64 => visit_u64(1), deserialize_u128 => visit_u128(1), deserialize_i8 => visit_i8(1),
        deserialize_i16 => visit_i16(1), deserialize_i32 => visit_i32(1), deserialize_i64 => visit_i64(1),
        deserialize_i128 => visit_i128(1), deserialize_f32 => visit_f32(1.0), deserialize_f64 => visit_f64(1.0),
        deserialize_bool => visit_bool(false), deserialize_char => visit_char('1'),
        deserialize_str => visit_str("1"), deserialize_string => visit_str("1"),
        deserialize_bytes => visit_bytes(&[]), deserialize_byte_buf => visit_bytes(&[]),
        deserialize_unit => visit_unit(), deserialize_any => visit_unit(),
        deserialize_identifier => visit_unit(), deserialize_ignored_any => visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note("option", &[])?;
        if self.sample() == 0 {
            visitor.visit_none()
        } else {
            self.within(|it| visitor.visit_some(it))
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note("list", &[])?;
        let length = self.sample();
        self.within(|it| visitor.visit_seq(Items(it, length)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note("map", &[])?;
        let length = self.sample();
        self.within(|it| visitor.visit_map(Items(it, length)))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Items(self, length))
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.note("struct", fields)?;
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.note("enum", variants)?;
        let visits = self.visits.entry((name, variants)).or_default();
        let variant = visits.checked_rem(variants.len()).unwrap_or(0) as u32;
        *visits += 1;
        self.within(|it| visitor.visit_enum(Variant(it, variant)))
    }
}

/// With how many are left.
struct Items<'a>(&'a mut Survey, usize);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some(left) = self.1.checked_sub(1) else { return Ok(None) };
        self.1 = left;
        seed.deserialize(&mut *self.0).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(&mut *self.0)
    }
}

struct Variant<'a>(&'a mut Survey, u32);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        Ok((seed.deserialize(U32Deserializer::new(self.1))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.0)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.0.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.deserialize_struct("", fields, visitor)
    }
}
