//! A JSON writer. serde_json and its float printer would add 6 KB to every embedded figure.

use crate::number::push_rounded;

pub(crate) trait Json {
    fn write(&self, json: &mut String);
}

pub(crate) fn to_json(value: &dyn Json) -> String {
    let mut json = String::new();
    value.write(&mut json);
    json
}

impl Json for str {
    fn write(&self, json: &mut String) {
        json.push('"');
        for c in self.chars() {
            match c {
                '"' => *json += "\\\"",
                '\\' => *json += "\\\\",
                '\n' => *json += "\\n",
                ..' ' => json.push(' '),
                _ => json.push(c),
            }
        }
        json.push('"');
    }
}

impl Json for String {
    fn write(&self, json: &mut String) {
        self.as_str().write(json);
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write(&self, json: &mut String) {
        (**self).write(json);
    }
}

/// A number, and the most decimals to write.
pub(crate) struct Decimals(pub f64, pub u32);

impl Json for Decimals {
    fn write(&self, json: &mut String) {
        push_rounded(json, self.0, self.1);
    }
}

/// To six decimals, which in milliseconds is the simulation's nanosecond.
impl Json for f64 {
    fn write(&self, json: &mut String) {
        push_rounded(json, *self, 6);
    }
}

impl Json for usize {
    fn write(&self, json: &mut String) {
        push_rounded(json, *self as f64, 0);
    }
}

impl Json for bool {
    fn write(&self, json: &mut String) {
        *json += if *self { "true" } else { "false" };
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, json: &mut String) {
        match self {
            Some(value) => value.write(json),
            None => *json += "null",
        }
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, json: &mut String) {
        json.push('[');
        for (place, item) in self.iter().enumerate() {
            if place > 0 {
                json.push(',');
            }
            item.write(json);
        }
        json.push(']');
    }
}

/// Fields of any types, in order.
pub(crate) struct Object<'a>(pub &'a [(&'a str, &'a dyn Json)]);

impl Json for Object<'_> {
    fn write(&self, json: &mut String) {
        json.push('{');
        for (place, (name, value)) in self.0.iter().enumerate() {
            *json += if place > 0 { ",\"" } else { "\"" };
            *json += name;
            *json += "\":";
            value.write(json);
        }
        json.push('}');
    }
}

/// Values of one type by name, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(&'static str, T)>);

impl<T: Json> Json for Named<T> {
    fn write(&self, json: &mut String) {
        let fields: Vec<_> = self.0.iter().map(|(name, value)| (*name, value as _)).collect();
        Object(&fields).write(json);
    }
}
