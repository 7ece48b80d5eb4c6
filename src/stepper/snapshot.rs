//! The settings at the playhead, as the page's controls need them.

use crate::catalogue::keys;
use crate::json::Named;
use crate::keys::{Kind, List, Spec, Value};
use crate::loops::Form;
use crate::record::record;
use crate::scenario::{LaneSettings, Lists, print_value};
use crate::view::{Picture, setting_label, word_text};
use crate::words::translate;

record! {
    /// It changes only when the transport's `revision` or the language does.
    struct Snapshot {
        scene: String,
        /// The name in `controls` by which the scene is played, if it can be.
        scene_control: Option<String>,
        /// Whether `loop=yours` has any to run.
        has_code: bool,
        has_end: bool,
        panels: Vec<String>,
        /// The keys that have one value for all lanes.
        shared: Named<Setting>,
        lanes: Vec<LaneSnapshot>,
    }
}

record! {
    struct LaneSnapshot {
        name: String,
        /// The name of its loop, or of its netcode.
        game_loop: String,
        settings: Named<Setting>,
    }
}

record! {
    struct Setting {
        /// As the grammar writes it.
        text: String,
        /// As people read it beside a slider; empty for a key that is not a number.
        shown: String,
        /// In the unit's usual symbol. For hitches, the length of the first.
        amount: Option<f64>,
        /// In the words of the lane's engine, if it has any, and in our own.
        label: String,
        plain_label: String,
        used: bool,
        /// The lane's engine writes this rate as its period, or this choice as its number.
        as_period: bool,
        as_count: bool,
        /// It writes this time or period in seconds.
        in_seconds: bool,
        /// It would not go as low as the value that was given.
        raised: bool,
    }
}

fn setting(lists: &Lists, lane: &LaneSettings, key: &Spec) -> Setting {
    let value = lane.value(key);
    let (text, amount) = match key.kind {
        Kind::List(list) => {
            let first_hitch = lists.hitches.first().filter(|_| list == List::Hitches);
            (lists.print(list), first_hitch.map(|hitch| hitch.length.as_ms()))
        }
        _ => (None, key.amount(value)),
    };
    let shown = key.quantity().map_or_else(String::new, |quantity| match value {
        Value::Number(number) => quantity.unit.print_spaced(number),
        _ => word_text(lane, key),
    });
    let form = lane.game_loop.form_of(key);
    Setting {
        text: text.unwrap_or_else(|| print_value(key, value)),
        shown,
        amount,
        label: setting_label(lane, key),
        plain_label: translate(key.label),
        used: lane.uses(key),
        as_period: form == Form::Period,
        as_count: form == Form::Count,
        in_seconds: matches!(form, Form::Period | Form::Seconds),
        raised: value != lane.settings.value(key),
    }
}

impl Snapshot {
    pub(super) fn of(picture: &Picture, lists: &Lists, has_code: bool) -> Snapshot {
        let settings = |lane, shared| {
            let wanted = keys().filter(|key| key.shared == shared);
            Named(wanted.map(|key| (key.name, setting(lists, lane, key))).collect())
        };
        let lanes =
            picture.settings.iter().zip(picture.names.iter()).map(|(lane, name)| LaneSnapshot {
                name: name.short.clone(),
                game_loop: lane.game_loop.name.into(),
                settings: settings(lane, false),
            });
        let first = &picture.settings[0];
        Snapshot {
            scene: first.scene.name.into(),
            scene_control: first.scene.control.as_ref().map(|control| control.name().into()),
            has_code,
            has_end: picture.moment.duration.is_some(),
            panels: picture.view.panels.iter().map(|&panel| panel.into()).collect(),
            shared: settings(first, true),
            lanes: lanes.collect(),
        }
    }
}
