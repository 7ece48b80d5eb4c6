//! A whole run as the text after `#` in an address. `docs/links.md` describes the format.

use super::playhead::Stepper;
use crate::judge::Topic;
use crate::refusal::{ScenarioError, choose, quoted, refuse};
use crate::scenario::{Plan, join_fields, print_instant, read_instant, split_fields};
use crate::time::Instant;
use crate::view::{Panel, View, print_labels};
use wasm_bindgen::prelude::wasm_bindgen;

/// The newest format. A link is written in the oldest that can hold it, for older readers.
const VERSION: u32 = 3;
/// The last field. A link without it was cut off.
const END: &str = "end";
/// The fields that the page reads and the core only carries.
const STAGING: &[&str] = &["controls", "playback", "listing"];
/// An address reserves these, or a post or a chat program would end the link at one.
const ESCAPED: &[u8] = b"%\"'<>()[]{}\\^`|#!?;";

#[wasm_bindgen]
impl Stepper {
    pub fn link(&self) -> String {
        self.link_at(self.playhead)
    }

    #[doc(hidden)]
    pub fn link_to_start(&self) -> String {
        self.link_at(Instant::START)
    }

    /// The run that [`Stepper::link`] described, paused at its playhead.
    pub fn from_link(link: &str) -> Result<Stepper, ScenarioError> {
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
        let (mut of_plan, mut view, mut playhead) = (Vec::new(), View::default(), Instant::START);
        let mut of_stepper = Vec::new();
        for &(name, value) in &fields[1..end] {
            match name {
                "at" => playhead = read_instant(name, value)?,
                #[cfg(feature = "tools")]
                "code" => of_stepper.insert(0, (name, super::packing::unpacked(value)?)),
                "labels" | "cursor" => of_stepper.push((name, percent_decoded(value))),
                _ if STAGING.contains(&name) => of_stepper.push((name, percent_decoded(value))),
                _ if View::KEYS.contains(&name) => view.set(name, value)?,
                _ => of_plan.push((name, value)),
            }
        }
        let mut stepper = Stepper::start(Plan::from_fields(&of_plan)?, view, playhead);
        for (name, value) in of_stepper {
            match name {
                "code" => stepper.set_code(value),
                "labels" => stepper.set_labels(&value)?,
                "cursor" => stepper.set_cursor(&value)?,
                _ => stepper.stage(name, value)?,
            }
        }
        Ok(stepper)
    }

    /// A field for the page that its link brought, or that it has been given.
    #[doc(hidden)]
    pub fn staged(&self, name: &str) -> Option<String> {
        self.staging.iter().find(|(other, _)| *other == name).map(|(_, value)| value.clone())
    }

    /// Gives its links a field for the page, or takes it away if `value` is empty.
    #[doc(hidden)]
    pub fn stage(&mut self, name: &str, value: String) -> Result<(), ScenarioError> {
        let name = STAGING[choose("field", name, STAGING)?];
        self.staging.retain(|(other, _)| *other != name);
        self.staging.extend((!value.is_empty()).then_some((name, value)));
        Ok(())
    }
}

impl Stepper {
    /// The fields that version 3 added, where they say anything.
    fn additions(&self, playhead: Instant) -> Vec<(&'static str, String)> {
        let labels = &self.view.labels[..self.view.labels.len().min(self.run.lanes().len())];
        let lines_back = if playhead == self.playhead { self.lines_back } else { 0 };
        let cursor = match (self.code_lane, lines_back) {
            _ if !self.view.panels.contains(&Panel::Code) => String::new(),
            (0, 0) => String::new(),
            (lane, 0) => (lane + 1).to_string(),
            (lane, back) => format!("{}:{back}", lane + 1),
        };
        let mut fields = vec![("labels", print_labels(labels)), ("cursor", cursor)];
        fields.retain(|(_, value)| !value.is_empty());
        [fields, self.staging.clone()].concat()
    }

    /// Those, and the playhead.
    pub(super) fn direction(&self) -> Vec<(&'static str, String)> {
        [vec![("at", print_instant(self.playhead))], self.additions(self.playhead)].concat()
    }

    fn link_at(&self, playhead: Instant) -> String {
        let (carries_code, additions) =
            (cfg!(feature = "tools") && self.runs_code(), self.additions(playhead));
        let version = if !additions.is_empty() { 3 } else { 1 + u32::from(carries_code) };
        let mut fields = vec![("v", version.to_string())];
        fields.extend(self.plan.fields());
        // Links that were written before there was a `verdict` must be written again the same.
        let is_spelt = |name| name != "verdict" || self.view.verdict != Topic::Auto;
        fields.extend(self.view.pairs().into_iter().filter(|(name, _)| is_spelt(*name)));
        // A reader decodes the whole link before it looks for fields, so free text is escaped twice.
        let shielded = |text: String| text.replace('%', "%25").replace('&', "%26");
        fields.extend(additions.into_iter().map(|(name, text)| (name, shielded(text))));
        fields.push(("at", print_instant(playhead)));
        #[cfg(feature = "tools")]
        fields.extend(carries_code.then(|| ("code", super::packing::packed(&self.code))));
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
