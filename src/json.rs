//! A JSON writer. serde_json and its float printer would add 6 KB to every embedded figure.

use crate::number::rounded;

pub(crate) struct Json(pub String);

impl Json {
    pub(crate) fn text(text: &str) -> Json {
        let mut json = String::from('"');
        for c in text.chars() {
            match c {
                '"' => json += "\\\"",
                '\\' => json += "\\\\",
                '\n' => json += "\\n",
                ..' ' => json.push(' '),
                _ => json.push(c),
            }
        }
        Json(json + "\"")
    }

    /// To six decimals, which in milliseconds is the simulation's nanosecond.
    pub(crate) fn number(value: f64) -> Json {
        Json(rounded(value, 6))
    }

    pub(crate) fn optional(value: Option<f64>) -> Json {
        value.map_or_else(|| Json("null".into()), Json::number)
    }

    pub(crate) fn flag(on: bool) -> Json {
        Json(if on { "true" } else { "false" }.into())
    }

    pub(crate) fn list(items: &mut dyn Iterator<Item = Json>) -> Json {
        let mut json = String::from('[');
        for item in items {
            if json.len() > 1 {
                json.push(',');
            }
            json += &item.0;
        }
        Json(json + "]")
    }

    pub(crate) fn texts(texts: &[String]) -> Json {
        Json::list(&mut texts.iter().map(|text| Json::text(text)))
    }

    pub(crate) fn object(fields: &[(&str, Json)]) -> Json {
        let mut json = String::from('{');
        for (name, value) in fields {
            json += if json.len() > 1 { ",\"" } else { "\"" };
            json += name;
            json += "\":";
            json += &value.0;
        }
        Json(json + "}")
    }
}
