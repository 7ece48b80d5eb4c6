//! A whole run as the text after `#` in an address. `docs/links.md` describes the format.

use super::playhead::Stepper;
use crate::keys::Kind;
use crate::metrics::Topic;
use crate::refusal::{Checked, ScenarioError, quoted, refuse};
use crate::scenario::{
    Change, Plan, key_named, parse_pairs, print_instant, print_lanes, read_instant, read_lanes,
};
use crate::time::Instant;
use crate::view::View;
use crate::words::Joined;
use wasm_bindgen::prelude::wasm_bindgen;

const VERSION: u32 = 1;
/// The last field. A link without it was cut off.
const END: &str = "end";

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
        let fields: Vec<(&str, &str)> =
            link.split('&').map(|field| field.split_once('=').unwrap_or((field, ""))).collect();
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
            (Vec::new(), Vec::new(), View::default(), Instant::START);
        for &(name, value) in fields {
            match name {
                "change" => changes.push(read_change(value)?),
                "at" => playhead = read_instant(name, value)?,
                _ if View::KEYS.contains(&name) => view.set(name, value)?,
                _ => pairs.push((name, value)),
            }
        }
        Ok(Stepper::start(Plan::new(parse_pairs(&pairs)?, changes)?, view, playhead))
    }
}

impl Stepper {
    fn link_at(&self, playhead: Instant) -> String {
        let mut fields = vec![("v", VERSION.to_string())];
        fields.extend(self.plan.base.pairs());
        for Change { at, key, values } in self.plan.changes() {
            let (at, values) = (print_instant(*at), print_lanes(key, values));
            fields.push(("change", format!("{at}:{}:{values}", key.name)));
        }
        // Links that were written before there was a `verdict` must be written again the same.
        let is_spelt = |name| name != "verdict" || self.view.verdict != Topic::Auto;
        fields.extend(self.view.pairs().into_iter().filter(|(name, _)| is_spelt(*name)));
        fields.push(("at", print_instant(playhead)));
        // Canonical values are ASCII, and `%` is the only character in them that an address reserves.
        let fields =
            fields.iter().map(|(name, value)| format!("{name}={}&", value.replace('%', "%25")));
        fields.joined("") + END
    }
}

fn read_change(text: &str) -> Checked<Change> {
    let [at, name, values] = text.split(':').collect::<Vec<_>>()[..] else {
        refuse!(
            "change: {0} should be a time, a key and a value, as in 2s:render:20ms.",
            quoted(text)
        );
    };
    let (key, at) = (key_named("change", name)?, read_instant("change", at)?);
    // A list is never live, which the plan will say.
    let values = if let Kind::List(_) = key.kind { Vec::new() } else { read_lanes(key, values)? };
    Ok(Change { at, key, values })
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
