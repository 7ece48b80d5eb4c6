#![allow(dead_code, reason = "each test crate uses its own few of these")]

pub(crate) mod golden;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod strategies;

use looplab::Stepper;
use serde_json::Value;

pub(crate) fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

pub(crate) fn lanes(scenario: &str) -> Vec<Value> {
    parse(&looplab::simulate(scenario, false).unwrap())["lanes"].as_array().unwrap().clone()
}

/// One report field, for each lane.
pub(crate) fn field(scenario: &str, name: &str) -> Vec<f64> {
    lanes(scenario).iter().map(|lane| number(lane, name)).collect()
}

pub(crate) fn number(object: &Value, name: &str) -> f64 {
    object[name].as_f64().unwrap_or_else(|| panic!("no {name} in {object}"))
}

pub(crate) fn verdicts(scenario: &str) -> Vec<String> {
    lanes(scenario).iter().map(|lane| lane["verdict"].as_str().unwrap().into()).collect()
}

pub(crate) fn findings_of(lane: &Value) -> Vec<&str> {
    lane["findings"].as_array().unwrap().iter().map(|id| id.as_str().unwrap()).collect()
}

/// Each lane's findings, joined by spaces.
pub(crate) fn findings(scenario: &str) -> Vec<String> {
    lanes(scenario).iter().map(|lane| findings_of(lane).join(" ")).collect()
}

/// The first lane's rows.
pub(crate) fn rows(scenario: &str) -> Vec<Value> {
    parse(&looplab::simulate(scenario, true).unwrap())["lanes"][0]["rows"]
        .as_array()
        .unwrap()
        .clone()
}

pub(crate) fn column(scenario: &str, name: &str) -> Vec<f64> {
    rows(scenario).iter().map(|row| number(row, name)).collect()
}

pub(crate) fn refusal(scenario: &str) -> String {
    looplab::simulate(scenario, false).expect_err(scenario).to_string()
}

/// Every value that a key accepts, so that a new loop or scene is tested without being listed here.
pub(crate) fn choices(key: &str) -> Vec<String> {
    looplab::catalogue().keys.into_iter().find(|entry| entry.name == key).unwrap().choices
}

pub(crate) fn at_playhead(stepper: &mut Stepper, lane: usize, name: &str) -> f64 {
    number(&parse(&stepper.report())["lanes"][lane], name)
}

/// The whole picture, as text that can be compared.
pub(crate) fn picture(stepper: &mut Stepper) -> String {
    settle(stepper);
    stepper.svg(900.0, "").unwrap()
}

/// Finishes any seek, and returns how many more slices that took.
pub(crate) fn settle(stepper: &mut Stepper) -> usize {
    let mut slices = 0;
    while stepper.is_seeking() {
        stepper.seek_on();
        slices += 1;
    }
    slices
}

/// Each lane's rows, up to the playhead.
pub(crate) fn rows_so_far(stepper: &Stepper) -> Vec<Value> {
    let mut simulation = stepper.simulation(stepper.playhead()).unwrap();
    while simulation.advance() {}
    let report = parse(&simulation.report());
    report["lanes"].as_array().unwrap().iter().map(|lane| lane["rows"].clone()).collect()
}

#[track_caller]
pub(crate) fn assert_near(got: &[f64], wanted: &[f64], tolerance: f64) {
    let close = got.len() == wanted.len()
        && got.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(close, "{got:?} is not within {tolerance} of {wanted:?}");
}

/// What the code panel shows for a variable.
pub(crate) fn variable(stepper: &Stepper, name: &str) -> String {
    let variables = stepper.cursor().unwrap().variables.0;
    variables.into_iter().find(|(known, _)| *known == name).unwrap().1
}

pub(crate) fn listing_of(name: &str) -> String {
    looplab::catalogue().loops.into_iter().find(|entry| entry.name == name).unwrap().listing
}

/// All but `yours`, which needs a script to run its code.
pub(crate) fn built_in_loops() -> Vec<String> {
    choices("loop").into_iter().filter(|name| name != "yours").collect()
}
