//! A whole run as the text after `#` in an address. `docs/links.md` describes the format.

use crate::builds::MODULES;
use crate::judge::Topic;
use crate::refusal::{Checked, choose, quoted, refuse};
use crate::scenario::{Plan, join_fields, print_instant, read_instant, split_fields};
use crate::time::Instant;
use crate::view::View;

/// The newest format. A link is written in the oldest that can hold it, for older readers.
const VERSION: u32 = 3;
/// The last field. A link without it was cut off.
const END: &str = "end";
/// The fields that the page reads and the core only carries.
const PAGE_FIELDS: &[&str] = &["controls", "playback", "listing"];
/// An address reserves these, or a post or a chat program would end the link at one.
const ESCAPED: &[u8] = b"%\"'<>()[]{}\\^`|#!?;";

/// How a visitor's code is written in a link. The links of a build that has none leave the code out.
pub(crate) struct CodeCodec {
    pub pack: fn(&str) -> String,
    pub unpack: fn(&str) -> Checked<String>,
}

fn code_codec() -> Option<&'static CodeCodec> {
    MODULES.iter().find_map(|module| module.code_codec)
}

/// What a link holds for the page around the picture, which alone reads it.
#[derive(Clone, Default)]
pub(super) struct PageFields(Vec<(&'static str, String)>);

impl PageFields {
    pub(super) fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, value)| value.clone())
    }

    /// An empty `value` takes the field away.
    pub(super) fn set(&mut self, name: &str, value: String) -> Checked<()> {
        let name = PAGE_FIELDS[choose("field", name, PAGE_FIELDS)?];
        self.0.retain(|(other, _)| *other != name);
        self.0.extend((!value.is_empty()).then_some((name, value)));
        Ok(())
    }
}

pub(super) struct Link {
    pub plan: Plan,
    pub view: View,
    pub at: Instant,
    /// These three are empty if the link says nothing of them.
    pub labels: String,
    pub cursor: String,
    pub code: String,
    pub page_fields: PageFields,
}

impl Link {
    pub(super) fn read(link: &str) -> Checked<Link> {
        let link = percent_decoded(link.trim().trim_start_matches('#'));
        let fields = split_fields(&link);
        match fields[0] {
            ("v", version) if version.parse::<u32>().is_ok_and(|version| version > VERSION) => {
                refuse!(
                    "This link is from a newer looplab (format {0}). This one reads format {1}.",
                    version,
                    VERSION
                )
            }
            ("v", "1" | "2" | "3" | "") => {}
            _ => refuse!("{0} is not a looplab link. Those start with v=1.", quoted(&link)),
        }
        // No other field begins so. What follows is a sentence's punctuation, or a tracker's fields.
        let Some(end) = fields.iter().position(|(name, _)| name.starts_with(END)) else {
            refuse!("This link was cut off: it should finish with &end. Copy the whole of it.");
        };
        let (mut of_plan, mut view, mut at) = (Vec::new(), View::default(), Instant::START);
        let (mut labels, mut cursor, mut code) = Default::default();
        let mut page_fields = PageFields::default();
        for &(name, value) in &fields[1..end] {
            match (name, code_codec()) {
                ("at", _) => at = read_instant(name, value)?,
                ("code", Some(codec)) => code = (codec.unpack)(value)?,
                ("labels", _) => labels = percent_decoded(value),
                ("cursor", _) => cursor = percent_decoded(value),
                _ if PAGE_FIELDS.contains(&name) => {
                    page_fields.set(name, percent_decoded(value))?
                }
                _ if View::KEYS.contains(&name) => view.set(name, value)?,
                _ => of_plan.push((name, value)),
            }
        }
        Ok(Link { plan: Plan::from_fields(&of_plan)?, view, at, labels, cursor, code, page_fields })
    }

    /// The fields that version 3 added, where they say anything.
    pub(super) fn additions(&self) -> Vec<(&'static str, String)> {
        let mut fields = vec![("labels", self.labels.clone()), ("cursor", self.cursor.clone())];
        fields.retain(|(_, value)| !value.is_empty());
        [fields, self.page_fields.0.clone()].concat()
    }

    pub(super) fn print(&self) -> String {
        let codec = code_codec().filter(|_| !self.code.is_empty());
        let (code, additions) = (codec.map(|codec| (codec.pack)(&self.code)), self.additions());
        let version = if !additions.is_empty() { 3 } else { 1 + u32::from(code.is_some()) };
        let mut fields = vec![("v", version.to_string())];
        fields.extend(self.plan.fields());
        // Links that were written before there was a `verdict` must be written again the same.
        let is_spelt = |name| name != "verdict" || self.view.verdict.name != Topic::AUTO.name;
        fields.extend(self.view.pairs().into_iter().filter(|(name, _)| is_spelt(*name)));
        // A reader decodes the whole link before it looks for fields, so free text is escaped twice.
        let shielded = |text: String| text.replace('%', "%25").replace('&', "%26");
        fields.extend(additions.into_iter().map(|(name, text)| (name, shielded(text))));
        fields.push(("at", print_instant(self.at)));
        fields.extend(code.map(|code| ("code", code)));
        format!("{}&{END}", percent_encoded(&join_fields(&fields)))
    }
}

fn percent_encoded(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        match byte.is_ascii_graphic() && !ESCAPED.contains(&byte) {
            true => encoded.push(byte.into()),
            false => encoded += &format!("%{byte:02X}"),
        }
    }
    encoded
}

/// Chat and mail programs escape more than they need to. A `%` that starts no escape stays as it is.
fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
