//! A whole run as the text after `#` in an address. `docs/links.md` describes the format.

use super::playhead::Stepper;
use crate::metrics::Topic;
use crate::refusal::{ScenarioError, quoted, refuse};
use crate::scenario::{Plan, join_fields, print_instant, read_instant, split_fields};
use crate::time::Instant;
use crate::view::View;
use wasm_bindgen::prelude::wasm_bindgen;

/// The newest format, which adds `code`. A link without any is written in the first, for older readers.
const VERSION: u32 = 2;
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
        let fields = split_fields(&link);
        match fields[0] {
            ("v", version) if version.parse::<u32>().is_ok_and(|version| version > VERSION) => {
                refuse!(
                    "This link is from a newer looplab (format {0}). This one reads format {1}.",
                    version,
                    VERSION
                )
            }
            ("v", "1" | "2" | "") => {}
            _ => refuse!("{0} is not a looplab link. Those start with v=1.", quoted(&link)),
        }
        let [_, fields @ .., (END, "")] = &fields[..] else {
            refuse!("This link was cut off: it should finish with &end. Copy the whole of it.");
        };
        let (mut of_plan, mut view, mut playhead, mut code) =
            (Vec::new(), View::default(), Instant::START, String::new());
        for &(name, value) in fields {
            match name {
                "at" => playhead = read_instant(name, value)?,
                #[cfg(feature = "workshop")]
                "code" => code = super::packing::unpacked(value)?,
                _ if View::KEYS.contains(&name) => view.set(name, value)?,
                _ => of_plan.push((name, value)),
            }
        }
        let mut stepper = Stepper::start(Plan::from_fields(&of_plan)?, view, playhead);
        stepper.set_code(std::mem::take(&mut code));
        Ok(stepper)
    }
}

impl Stepper {
    fn link_at(&self, playhead: Instant) -> String {
        let carries_code = cfg!(feature = "workshop") && self.runs_code();
        let mut fields = vec![("v", if carries_code { VERSION } else { 1 }.to_string())];
        fields.extend(self.plan.fields());
        // Links that were written before there was a `verdict` must be written again the same.
        let is_spelt = |name| name != "verdict" || self.view.verdict != Topic::Auto;
        fields.extend(self.view.pairs().into_iter().filter(|(name, _)| is_spelt(*name)));
        fields.push(("at", print_instant(playhead)));
        #[cfg(feature = "workshop")]
        fields.extend(carries_code.then(|| ("code", super::packing::packed(&self.code))));
        // Canonical values are ASCII, and `%` is the only character in them that an address reserves.
        format!("{}&{END}", join_fields(&fields).replace('%', "%25"))
    }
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
