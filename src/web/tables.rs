//! The core's tables as data. The build makes the controls, the reserved heights and the reference page from them.

use super::records::{declare, to_js};
use crate::builds::{FIGURE, MODULES};
use crate::catalogue::{LOOP, LOOPS, SCENE, SCENES, group_of, keys, programs};
use crate::draw::INKS;
use crate::json::Named;
use crate::keys::Spec;
use crate::loops::{Evidence, LoopKind};
use crate::record::record;
use crate::scenario::{
    MOST_FRAMES, MOST_LANES, NICKNAMES, Nickname, SOME_GPU, list_limits, print, print_value,
};
use crate::scenes::{ActionKind, Control, SceneKind};
use crate::view::{NARROW_BELOW, Panel, View};
use wasm_bindgen::prelude::*;

record! {
    struct Catalogue {
        keys: Vec<KeyEntry>,
        loops: Vec<LoopEntry>,
        /// The loops that a scene brings for itself.
        netcodes: Vec<LoopEntry>,
        /// For each scene, the height of each drawn panel.
        heights: Named<Named<Heights>>,
        /// The scenes' rows of buttons, by their names in `controls`.
        toggles: Named<Vec<Toggle>>,
        /// Likewise, the buttons of the scenes in which the player moves.
        gamepads: Named<Gamepad>,
        /// What the button for a press says, in the scenes that are played with it.
        press_labels: Named<String>,
        nicknames: Vec<NicknameEntry>,
        view_defaults: Named<String>,
        inks: Vec<String>,
        narrow_below: f64,
        most_lanes: usize,
        figure_core: CoreNames,
        /// Every English text that the core may ask a translation of, apart from those in these tables.
        sentences: Vec<String>,
        most_frames: usize,
    }
}

record! {
    /// The names that one build's modules bring.
    struct CoreNames {
        keys: Vec<String>,
        loops: Vec<String>,
        scenes: Vec<String>,
        actions: Vec<String>,
        panels: Vec<String>,
        topics: Vec<String>,
        /// Most controls belong to no module, so for these it lists what the build does not have.
        missing_controls: Vec<String>,
    }
}

const SENTENCES: &[&str] = include!(concat!(env!("OUT_DIR"), "/sentences.rs"));

record! {
    struct KeyEntry {
        name: String,
        label: String,
        group: String,
        help: String,
        default: String,
        unit: String,
        /// What a number may be, or each part of a list's entry.
        ranges: Vec<KeyRange>,
        choices: Vec<String>,
        /// For a menu, if they are not the choices translated.
        titles: Vec<String>,
        slider: Option<Slider>,
        shared: bool,
        live: bool,
        may_be_off: bool,
        /// Its slider has a last notch for off.
        ends_in_off: bool,
    }
}

record! {
    struct KeyRange {
        /// Empty for a plain number.
        part: String,
        min: String,
        max: String,
    }
}

record! {
    struct Slider {
        min: f64,
        max: f64,
        step: f64,
    }
}

record! {
    struct LoopEntry {
        name: String,
        title: String,
        defaults: String,
        listing: String,
        engine: Option<EngineEntry>,
    }
}

record! {
    struct NicknameEntry {
        title: String,
        pairs: Named<String>,
        /// The time to give a lane that has no GPU.
        gpu: String,
    }
}

record! {
    struct EngineEntry {
        version: String,
        evidence: String,
    }
}

record! {
    /// For 1 lane, 2 lanes, and so on.
    struct Heights {
        wide: Vec<f64>,
        narrow: Vec<f64>,
    }
}

record! {
    struct Toggle {
        first: ActionEntry,
        undo: ActionEntry,
    }
}

record! {
    struct Gamepad {
        /// Left, and right.
        directions: Vec<ActionEntry>,
        release: String,
        /// What the button for a press says.
        press: String,
    }
}

record! {
    struct ActionEntry {
        name: String,
        label: String,
    }
}

fn texts(words: &[&str]) -> Vec<String> {
    words.iter().copied().map(String::from).collect()
}

fn key_entry(key: &Spec) -> KeyEntry {
    let parts = key.quantity().map_or(list_limits(key).to_vec(), |quantity| vec![("", quantity)]);
    let ranges = parts.into_iter().map(|(part, quantity)| {
        let (min, max) = quantity.range();
        KeyRange { part: part.into(), min, max }
    });
    KeyEntry {
        name: key.name.into(),
        label: key.label.into(),
        group: group_of(key).map_or("", |group| group.heading).into(),
        help: key.help.into(),
        default: print_value(key, key.default),
        unit: key.quantity().map_or("", |quantity| quantity.unit.symbol()).into(),
        ranges: ranges.collect(),
        choices: texts(key.words()),
        titles: texts(key.titles),
        slider: key.slider.map(|slider| slider.map(f64::from)).map(|[min, max, step]| Slider {
            min,
            max,
            step,
        }),
        shared: key.shared,
        live: key.live,
        may_be_off: key.may_be_off,
        ends_in_off: key.may_be_off && !key.is_off_least,
    }
}

fn loop_entry(kind: &LoopKind) -> LoopEntry {
    let defaults =
        kind.defaults.iter().map(|preset| (preset.key.name, print_value(preset.key, preset.value)));
    let engine = kind.engine.as_ref().map(|engine| {
        let evidence = match engine.evidence {
            Evidence::Library => "library",
            Evidence::Recorded => "recorded",
            Evidence::RecordedUnsmoothed => "recorded-unsmoothed",
            Evidence::Source => "source",
            Evidence::Manual => "manual",
        };
        EngineEntry { version: engine.version.into(), evidence: evidence.into() }
    });
    let defaults = print(&defaults.collect::<Vec<_>>());
    let listing = kind.listing().text().into();
    LoopEntry { name: kind.name.into(), title: kind.title.into(), defaults, listing, engine }
}

fn nickname_entry(nickname: &Nickname) -> NicknameEntry {
    let pairs = nickname.pairs.split(' ').filter_map(|pair| pair.split_once('='));
    let pairs = Named(pairs.map(|(key, value)| (key, value.into())).collect());
    NicknameEntry { title: nickname.title.into(), pairs, gpu: SOME_GPU.into() }
}

fn heights(scene: &SceneKind) -> Named<Heights> {
    let of = |panel: &&Panel| {
        let (height, _) = panel.drawing?;
        let each = |narrow| (1..=MOST_LANES).map(|lanes| height(scene, lanes, narrow)).collect();
        Some((panel.name, Heights { wide: each(false), narrow: each(true) }))
    };
    Named(MODULES.iter().flat_map(|module| module.panels).filter_map(of).collect())
}

fn figure_core() -> CoreNames {
    let scenes = || FIGURE.iter().flat_map(|module| module.scenes);
    let groups = FIGURE.iter().flat_map(|module| module.keys).map(|group| group.keys);
    let own_keys: Vec<_> = groups.chain(scenes().map(|scene| scene.keys)).flatten().collect();
    let is_own = |key: &&Spec| own_keys.contains(&key) || [&LOOP.spec, &SCENE.spec].contains(key);
    let is_missing = |name: &&&str| FIGURE.iter().all(|module| !module.controls.contains(name));
    let missing = MODULES.iter().flat_map(|module| module.controls).filter(is_missing);
    CoreNames {
        missing_controls: missing.map(|&name| name.into()).collect(),
        keys: keys().filter(is_own).map(|key| key.name.into()).collect(),
        loops: FIGURE.iter().flat_map(|module| module.loops).map(|it| it.name.into()).collect(),
        scenes: scenes().map(|scene| scene.name.into()).collect(),
        actions: scenes().flat_map(|scene| scene.actions).map(|it| it.name.into()).collect(),
        panels: FIGURE.iter().flat_map(|module| module.panels).map(|it| it.name.into()).collect(),
        topics: FIGURE.iter().flat_map(|module| module.topics).map(|it| it.name.into()).collect(),
    }
}

fn action_entry(kind: &ActionKind) -> ActionEntry {
    ActionEntry { name: kind.name.into(), label: kind.label.into() }
}

fn gamepad(scene: &SceneKind) -> Option<(&'static str, Gamepad)> {
    let Some(Control::Gamepad { name, directions, release, press }) = scene.control else {
        return None;
    };
    Some((
        name,
        Gamepad {
            directions: directions.map(action_entry).into(),
            release: release.name.into(),
            press: press.into(),
        },
    ))
}

fn toggles(scene: &SceneKind) -> Option<(&'static str, Vec<Toggle>)> {
    let Some(Control::Toggles { name, pairs }) = scene.control else { return None };
    Some((
        name,
        pairs
            .iter()
            .map(|[first, undo]| Toggle { first: action_entry(first), undo: action_entry(undo) })
            .collect(),
    ))
}

fn press_label(scene: &SceneKind) -> Option<(&'static str, String)> {
    let Some(Control::Press { label } | Control::Gamepad { press: label, .. }) = scene.control
    else {
        return None;
    };
    Some((scene.name, label.into()))
}

declare!(
    ActionEntry,
    Catalogue,
    CoreNames,
    EngineEntry,
    Gamepad,
    Heights,
    KeyEntry,
    KeyRange,
    LoopEntry,
    NicknameEntry,
    Slider,
    Toggle,
);

#[wasm_bindgen(js_name = catalogue, unchecked_return_type = "Catalogue")]
pub fn catalogue_for_js() -> JsValue {
    to_js(&catalogue())
}

pub fn catalogue() -> Catalogue {
    Catalogue {
        keys: keys().map(key_entry).collect(),
        loops: LOOPS.iter().copied().map(loop_entry).collect(),
        netcodes: programs()
            .skip(LOOPS.len())
            .filter(|kind| !kind.gist.is_empty())
            .map(loop_entry)
            .collect(),
        heights: Named(SCENES.iter().map(|scene| (scene.name, heights(scene))).collect()),
        toggles: Named(SCENES.iter().copied().filter_map(toggles).collect()),
        gamepads: Named(SCENES.iter().copied().filter_map(gamepad).collect()),
        press_labels: Named(SCENES.iter().copied().filter_map(press_label).collect()),
        nicknames: NICKNAMES.iter().map(nickname_entry).collect(),
        view_defaults: Named(View::default().pairs().into()),
        inks: texts(&INKS),
        narrow_below: NARROW_BELOW,
        most_lanes: MOST_LANES,
        most_frames: MOST_FRAMES,
        figure_core: figure_core(),
        sentences: texts(SENTENCES),
    }
}
