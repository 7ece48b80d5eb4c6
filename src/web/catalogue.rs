//! The core's tables as JSON. The build makes the controls, the reserved heights and the reference page from them.

use crate::json::Json;
use crate::lists::Lists;
use crate::loops::{LOOPS, Loop};
use crate::scenario::{Key, Kind, MOST_LANES};
use crate::scenes::SCENES;
use crate::view::{INKS, NARROW_BELOW, Panel, panel_height};
use wasm_bindgen::prelude::wasm_bindgen;

fn words(words: &[&str]) -> Json {
    Json::list(&mut words.iter().map(|word| Json::text(word)))
}

fn key_entry(key: Key) -> Json {
    let spec = key.spec();
    let quantity = if let Kind::Number(quantity) = spec.kind { Some(quantity) } else { None };
    let (min, max) = quantity.map(|quantity| quantity.range()).unwrap_or_default();
    Json::object(&[
        ("name", Json::text(spec.name)),
        ("label", Json::text(spec.label)),
        ("group", Json::text(spec.group)),
        ("help", Json::text(spec.help)),
        ("default", Json::text(spec.default)),
        ("unit", Json::text(quantity.map_or("", |quantity| quantity.unit.symbol()))),
        ("range", Json::texts(&[min, max])),
        ("choices", words(&key.choices())),
        (
            "slider",
            Json::list(&mut spec.slider.iter().flatten().map(|&value| Json::number(value.into()))),
        ),
        ("shared", Json::flag(spec.shared)),
        ("live", Json::flag(spec.live)),
        ("mayBeOff", Json::flag(spec.may_be_off)),
    ])
}

fn loop_entry(entry: &Loop) -> Json {
    let defaults = entry.defaults.iter().map(|(key, value)| format!("{key}={value}")).joined(" ");
    Json::object(&[
        ("name", Json::text(entry.name)),
        ("title", Json::text(entry.title)),
        ("defaults", Json::text(&defaults)),
        ("version", Json::text(entry.engine.as_ref().map_or("", |engine| engine.version))),
        (
            "evidence",
            Json::text(
                entry.engine.as_ref().map_or("", |engine| {
                    ["recorded", "source", "manual"][engine.evidence as usize]
                }),
            ),
        ),
    ])
}

/// For each drawn panel, and for the stage each scene: the heights for 1 to 8 lanes, wide and then narrow.
fn heights() -> Json {
    let of = |panel, scene| {
        let height =
            |i| Json::number(panel_height(panel, scene, i % MOST_LANES + 1, i >= MOST_LANES));
        Json::list(&mut (0..MOST_LANES * 2).map(height))
    };
    let stages = SCENES.iter().map(|scene| (scene.name, of(Panel::Stage, scene.name)));
    let others = Panel::ALL.into_iter().filter(|panel| panel.is_drawn() && *panel != Panel::Stage);
    Json::object(
        &stages.chain(others.map(|panel| (Panel::NAMES[panel as usize], of(panel, "")))).listed(),
    )
}

#[wasm_bindgen]
pub fn catalogue() -> String {
    let catalogue = Json::object(&[
        ("keys", Json::list(&mut Key::ALL.iter().copied().map(key_entry))),
        ("loops", Json::list(&mut LOOPS.iter().map(|entry| loop_entry(entry)))),
        ("inks", words(&INKS)),
        ("heights", heights()),
        ("narrowBelow", Json::number(NARROW_BELOW)),
    ]);
    catalogue.0
}
