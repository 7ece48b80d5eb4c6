//! A whole run as the text after `#` in an address. `docs/links.md` describes the format.

use super::Stepper;
use crate::lists::Lists;
use crate::scenario::{
    Change, Checked, INSTANT, Key, Plan, Scenario, ScenarioError, Unit, choose, quoted, refuse,
};
use crate::time::Span;
use crate::view::View;
use wasm_bindgen::prelude::wasm_bindgen;

const VERSION: u32 = 1;
/// The last field. A link without it was cut off.
const END: &str = "end";

#[wasm_bindgen]
impl Stepper {
    pub fn link(&self) -> String {
        let time = |span: Span| Unit::Time.print(span.0);
        let mut fields = vec![("v", VERSION.to_string())];
        fields.extend(self.plan.base.pairs());
        for change in &self.plan.changes {
            let values = if change.values.is_empty() {
                "default".into()
            } else {
                change.key.print(&change.values)
            };
            fields.push(("change", format!("{}:{}:{values}", time(change.at), change.key.name())));
        }
        fields.extend(self.view.pairs());
        fields.push(("at", time(self.playhead)));
        // Canonical values are ASCII, and `%` is the only character in them that an address reserves.
        let fields =
            fields.iter().map(|(name, value)| format!("{name}={}&", value.replace('%', "%25")));
        fields.joined("") + END
    }

    /// The run that [`Stepper::link`] described, paused at its playhead.
    pub fn from_link(link: &str) -> Result<Stepper, ScenarioError> {
        let link = percent_decoded(link.trim().trim_start_matches('#'));
        let fields: Vec<(&str, &str)> =
            link.split('&').map(|field| field.split_once('=').unwrap_or((field, ""))).listed();
        match fields[0] {
            ("v", version) if version.parse::<u32>().is_ok_and(|version| version > VERSION) => {
                refuse!(
                    "This link is from a newer looplab (format {0}). This one reads format {1}.",
                    version,
                    VERSION
                )
            }
            ("v", "1" | "") => {}
            _ => refuse!("{0} is not a looplab link. Those start with v=1.", quoted(&link)),
        }
        let [_, fields @ .., (END, "")] = &fields[..] else {
            refuse!("This link was cut off: it should finish with &end. Copy the whole of it.");
        };
        let (mut pairs, mut changes, mut view, mut playhead) =
            (Vec::new(), Vec::new(), View::default(), Span::ZERO);
        for &(name, value) in fields {
            match name {
                "change" => changes.push(read_change(value)?),
                "at" => playhead = Span(INSTANT.read(name, value)?),
                _ if View::KEYS.contains(&name) => view.set(name, value)?,
                _ => pairs.push((name, value)),
            }
        }
        let plan = Plan { base: Scenario::from_pairs(&pairs)?, changes }.checked()?;
        plan.check_every_stage()?;
        let mut stepper = Stepper::start(plan, view);
        stepper.go_to(playhead);
        Ok(stepper)
    }
}

fn read_change(text: &str) -> Checked<Change> {
    let [at, name, values] = text.split(':').listed()[..] else {
        refuse!(
            "change: {0} should be a time, a key and a value, as in 2s:render:20ms.",
            quoted(text)
        );
    };
    let key = Key::ALL[choose("change", name, &Key::names())?];
    Ok(Change { at: Span(INSTANT.read("change", at)?), key, values: key.read(values)? })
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
