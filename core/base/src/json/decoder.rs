//! Reading typed values out of a [`Value`], with the path to the field at fault.
//!
//! serde_json under serde_path_to_error does this too, but compiles every way to read every type. That is a tenth of
//! the wasm module, and a hook waits while it is compiled. Here each kind of type is read in one way.

use std::fmt;
use std::fmt::Display;

use serde::de::{DeserializeSeed, Error, Expected, Unexpected, Visitor};
use serde::{Deserializer, de, forward_to_deserialize_any};
use serde_json::{Value, map};

/// Boxed, since every function that reads a field passes one up.
#[derive(Debug)]
pub struct Mismatch(Box<(String, String)>);

type Result<T> = std::result::Result<T, Mismatch>;

impl Mismatch {
    fn within(mut self, step: &dyn Display) -> Self {
        let (path, _) = &mut *self.0;
        let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
        *path = format!("{step}{dot}{path}");
        self
    }
}

impl Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (path, message) = &*self.0;
        write!(formatter, "{path}{}{message}", if path.is_empty() { "" } else { ": " })
    }
}

impl std::error::Error for Mismatch {}

impl Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new((String::new(), message.to_string())))
    }
}

#[derive(Clone, Copy)]
pub struct Decoder<'a>(pub &'a Value);

impl Decoder<'_> {
    #[cold]
    fn is_not(self, expected: &dyn Expected) -> Mismatch {
        let found = match self.0 {
            Value::Null => Unexpected::Other("null"),
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(number) => {
                number.as_i64().map_or(Unexpected::Float(number.as_f64().unwrap_or_default()), Unexpected::Signed)
            }
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Mismatch::invalid_type(found, expected)
    }
}

impl<'de> Deserializer<'de> for Decoder<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Array(items) = self.0 else { return Err(self.is_not(&visitor)) };
        visitor.visit_seq(Items { items, next: 0 })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Array(items) if items.len() != length => Err(Mismatch::invalid_length(items.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Object(fields) = self.0 else { return Err(self.is_not(&visitor)) };
        visitor.visit_map(Fields { rest: fields.iter(), current: Field("", &Value::Null) })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Field(written, content) = self.variant()?;
        visitor.visit_enum(Field(variant_meant(written, names), content))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

impl<'de> Decoder<'de> {
    /// A variant is its name, or an object whose one key is its name.
    fn variant(self) -> Result<Field<'de>> {
        match (self.0, self.0.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next())) {
            (Value::String(name), _) => Ok(Field(name, &Value::Null)),
            (_, Some((name, content))) => Ok(Field(name, content)),
            _ => Err(self.is_not(&"a string, or an object with one key")),
        }
    }
}

/// Models write `High` for `high`, and `changes_required` for `changes-required`.
fn variant_meant<'a>(written: &'a str, names: &[&'a str]) -> &'a str {
    if names.contains(&written) {
        return written;
    }
    let plain = |name: &str| name.to_ascii_lowercase().replace([' ', '_', '-'], "");
    names.iter().copied().find(|name| plain(name) == plain(written)).unwrap_or(written)
}

struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Mismatch;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let (index, Some(item)) = (self.next, self.items.get(self.next)) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Decoder(item)).map(Some).map_err(|mismatch| at_index(mismatch, index))
    }
}

#[cold]
fn at_index(mismatch: Mismatch, index: usize) -> Mismatch {
    mismatch.within(&format_args!("[{index}]"))
}

#[derive(Clone, Copy)]
struct Field<'a>(&'a str, &'a Value);

impl Field<'_> {
    #[cold]
    fn blame(self, mismatch: Mismatch) -> Mismatch {
        mismatch.within(&self.0)
    }
}

struct Fields<'a> {
    rest: map::Iter<'a>,
    current: Field<'a>,
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some((name, value)) = self.rest.next() else { return Ok(None) };
        self.current = Field(name, value);
        seed.deserialize(Name(name)).map(Some).map_err(|mismatch| self.current.blame(mismatch))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        de::VariantAccess::newtype_variant_seed(self.current, seed)
    }
}

impl<'de> de::EnumAccess<'de> for Field<'de> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        Ok((seed.deserialize(Name(self.0))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Field<'de> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<()> {
        if self.1.is_null() { Ok(()) } else { Err(self.blame(Decoder(self.1).is_not(&"null"))) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(Decoder(self.1)).map_err(|mismatch| self.blame(mismatch))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        Decoder(self.1).deserialize_tuple(length, visitor).map_err(|mismatch| self.blame(mismatch))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        Decoder(self.1).deserialize_map(visitor).map_err(|mismatch| self.blame(mismatch))
    }
}

/// An object's key, which a map may take as text, as a number or as an enum.
struct Name<'a>(&'a str);

macro_rules! as_whole_number {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let number = self.0.parse().map_err(|_| Mismatch::invalid_type(Unexpected::Str(self.0), &visitor))?;
            visitor.visit_u64(number)
        }
    )*};
}

impl<'de> Deserializer<'de> for Name<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(Field(self.0, &Value::Null))
    }

    as_whole_number!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}
