//! Any state as JSON, for people to read. `serde_json` would refuse a map with compound keys, and
//! would hide a NaN or a negative zero, which are what a desync in floats is often made of.

use std::cell::Cell;

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::{Error, Map, Value};

pub(super) fn values(state: &impl Serialize) -> Value {
    state.serialize(Tree(None)).expect("a state is plain data")
}

/// The same tree, with the place in the state's bytes of each number's lowest bit, and no other leaf.
pub(super) fn bit_places(state: &impl Serialize) -> Value {
    state.serialize(Tree(Some(&Cell::new(0)))).expect("a state is plain data")
}

/// It counts the bytes so far, if it is to give places.
#[derive(Clone, Copy)]
struct Tree<'a>(Option<&'a Cell<usize>>);

impl<'a> Tree<'a> {
    /// Passes over what postcard writes for `value`, and gives the bit at which that starts.
    fn pass(self, value: impl Serialize) -> Option<usize> {
        let bytes = self.0?;
        let size = postcard::experimental::serialized_size(&value).ok()?;
        Some(8 * bytes.replace(bytes.get() + size))
    }

    fn leaf(self, written: impl Serialize, shown: Value) -> Result<Value, Error> {
        Ok(self.pass(written).map_or(shown, |_| Value::Null))
    }

    /// Postcard keeps a sign in the first bit, so a signed number's `lowest_bit` is 1.
    fn number(
        self,
        written: impl Serialize,
        lowest_bit: usize,
        shown: Value,
    ) -> Result<Value, Error> {
        Ok(self.pass(written).map_or(shown, |first| (first + lowest_bit).into()))
    }

    fn branch(self, variant: Option<(u32, &'static str)>) -> Result<Branch<'a>, Error> {
        variant.inspect(|&(index, _)| _ = self.pass(index));
        Ok(Branch {
            tree: self,
            variant: variant.map(|it| it.1),
            items: Vec::new(),
            fields: Map::new(),
        })
    }
}

/// `text` is the shortest that reads back as these bits.
fn float(text: String, bits: u64) -> Value {
    match text.parse::<f64>() {
        Ok(number) if number.is_nan() => format!("NaN {bits:#x}").into(),
        Ok(number) if number.is_finite() && text != "-0.0" => number.into(),
        _ => text.into(),
    }
}

macro_rules! integers {
    ($($method:ident($kind:ty, $lowest_bit:literal)),*) => {$(
        fn $method(self, value: $kind) -> Result<Value, Error> {
            let shown = serde_json::to_value(value).unwrap_or_else(|_| value.to_string().into());
            self.number(value, $lowest_bit, shown)
        }
    )*};
}

impl<'a> Serializer for Tree<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Branch<'a>;
    type SerializeTuple = Branch<'a>;
    type SerializeTupleStruct = Branch<'a>;
    type SerializeTupleVariant = Branch<'a>;
    type SerializeMap = Branch<'a>;
    type SerializeStruct = Branch<'a>;
    type SerializeStructVariant = Branch<'a>;

    integers! {
        serialize_u8(u8, 0), serialize_u16(u16, 0), serialize_u32(u32, 0), serialize_u64(u64, 0),
        serialize_u128(u128, 0), serialize_i8(i8, 0), serialize_i16(i16, 1), serialize_i32(i32, 1),
        serialize_i64(i64, 1), serialize_i128(i128, 1)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_none()
    }

    fn serialize_f32(self, value: f32) -> Result<Value, Error> {
        self.number(value, 0, float(format!("{value:?}"), value.to_bits().into()))
    }

    fn serialize_f64(self, value: f64) -> Result<Value, Error> {
        self.number(value, 0, float(format!("{value:?}"), value.to_bits()))
    }

    fn serialize_bool(self, value: bool) -> Result<Value, Error> {
        self.leaf(value, value.into())
    }

    fn serialize_char(self, value: char) -> Result<Value, Error> {
        self.serialize_str(&value.to_string())
    }

    fn serialize_str(self, value: &str) -> Result<Value, Error> {
        self.leaf(value, value.into())
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<Value, Error> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<Value, Error> {
        self.leaf(false, Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        self.pass(true);
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Error> {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, index: u32, name: &str) -> Result<Value, Error> {
        self.leaf(index, name.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<Value, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        self.pass(index);
        Ok(tagged(Some(name), value.serialize(self)?))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Branch<'a>, Error> {
        self.pass(length.unwrap_or(0));
        self.branch(None)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Branch<'a>, Error> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, _: usize) -> Result<Branch<'a>, Error> {
        self.branch(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Branch<'a>, Error> {
        self.branch(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Branch<'a>, Error> {
        self.branch(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Branch<'a>, Error> {
        self.branch(Some((index, name)))
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        index: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Branch<'a>, Error> {
        self.branch(Some((index, name)))
    }
}

struct Branch<'a> {
    tree: Tree<'a>,
    variant: Option<&'static str>,
    /// In a map, the key whose value comes next.
    items: Vec<Value>,
    fields: Map<String, Value>,
}

fn tagged(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(name) => Value::Object(Map::from_iter([(name.to_owned(), value)])),
        None => value,
    }
}

macro_rules! branches {
    ($list:ident: $($kind:ident::$method:ident($($key:ident)?)),*) => {$(
        impl ser::$kind for Branch<'_> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), Error> {
                self.$list.extend([($($key.to_owned(),)? value.serialize(self.tree)?)]);
                Ok(())
            }

            fn end(self) -> Result<Value, Error> {
                Ok(tagged(self.variant, self.$list.into()))
            }
        }
    )*};
}

branches!(items: SerializeSeq::serialize_element(), SerializeTuple::serialize_element());
branches!(items: SerializeTupleStruct::serialize_field(), SerializeTupleVariant::serialize_field());
branches!(fields: SerializeStruct::serialize_field(key), SerializeStructVariant::serialize_field(key));

impl ser::SerializeMap for Branch<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.tree.pass(key);
        self.items.push(key.serialize(Tree(None))?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = match self.items.pop().unwrap_or_default() {
            Value::String(text) => text,
            other => other.to_string(),
        };
        self.fields.insert(key, value.serialize(self.tree)?);
        Ok(())
    }

    fn end(self) -> Result<Value, Error> {
        Ok(self.fields.into())
    }
}
