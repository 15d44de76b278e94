//! Results as JSON. This serializer cannot fail, so the code that serde derives for it has no error paths, and it
//! leaves out floats, whose printing is large.

use std::fmt::{self, Display, Write};

use serde::ser::{self, Impossible, Serialize};

use crate::diagnostic::phrase::JsonString;

pub(super) fn write<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut json = Json(String::new(), false);
    let Ok(()) = value.serialize(&mut json);
    json.0.pop();
    json.0.into_bytes()
}

/// Every value is followed by a comma, which the closing bracket takes the place of.
///
/// The flag says that the next string is JSON already.
struct Json(String, bool);

#[derive(Debug)]
enum Never {}

impl Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl ser::Error for Never {
    fn custom<T: Display>(_: T) -> Self {
        unsupported()
    }
}

/// No result type has a shape that leads here.
fn unsupported() -> ! {
    std::process::abort()
}

impl Json {
    #[inline(never)]
    fn raw(&mut self, text: &str) -> Result<(), Never> {
        self.0.push_str(text);
        Ok(())
    }

    #[inline(never)]
    fn open(&mut self, bracket: &str) -> Result<&mut Self, Never> {
        self.0.push_str(bracket);
        Ok(self)
    }

    #[inline(never)]
    fn close(&mut self, bracket: &str) -> Result<(), Never> {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.raw(bracket)
    }

    #[inline(never)]
    fn key(&mut self, key: &str) {
        self.0.push('"');
        self.0.push_str(key);
        self.0.push_str("\":");
    }

    #[inline(never)]
    fn number(&mut self, number: i64) -> Result<(), Never> {
        let _ = write!(self.0, "{number},");
        Ok(())
    }

    #[inline(never)]
    fn string(&mut self, text: &str) -> Result<(), Never> {
        let _ = if std::mem::take(&mut self.1) {
            write!(self.0, "{text},")
        } else {
            write!(self.0, "{},", JsonString(text))
        };
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),+) => {$(
        fn $method(self, number: $type) -> Result<(), Never> {
            self.number(number as i64)
        }
    )+};
}

macro_rules! unsupported {
    ($($method:ident($($type:ty),*) -> $result:ty;)+) => {$(
        fn $method(self, $(_: $type),*) -> Result<$result, Never> {
            unsupported()
        }
    )+};
}

type Name = &'static str;
type Unused = Impossible<(), Never>;

impl ser::Serializer for &mut Json {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeStruct = Self;
    type SerializeMap = Unused;
    type SerializeTupleStruct = Unused;
    type SerializeTupleVariant = Unused;
    type SerializeStructVariant = Unused;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    unsupported! {
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(Name) -> ();
        serialize_map(Option<usize>) -> Unused;
        serialize_tuple_struct(Name, usize) -> Unused;
        serialize_tuple_variant(Name, u32, Name, usize) -> Unused;
        serialize_struct_variant(Name, u32, Name, usize) -> Unused;
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, _: &T) -> Result<(), Never> {
        unsupported()
    }

    fn serialize_bool(self, value: bool) -> Result<(), Never> {
        self.raw(if value { "true," } else { "false," })
    }

    fn serialize_str(self, text: &str) -> Result<(), Never> {
        self.string(text)
    }

    fn serialize_unit(self) -> Result<(), Never> {
        self.raw("null,")
    }

    fn serialize_none(self) -> Result<(), Never> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Never> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<(), Never> {
        self.1 = name == "Json";
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Never> {
        self.string(variant)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Never> {
        self.open("[")
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Never> {
        self.open("[")
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Never> {
        self.open("{")
    }
}

impl ser::SerializeSeq for &mut Json {
    type Ok = ();
    type Error = Never;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Never> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Never> {
        self.close("],")
    }
}

impl ser::SerializeTuple for &mut Json {
    type Ok = ();
    type Error = Never;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Never> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Never> {
        self.close("],")
    }
}

impl ser::SerializeStruct for &mut Json {
    type Ok = ();
    type Error = Never;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Result<(), Never> {
        self.key(key);
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Never> {
        self.close("},")
    }
}
