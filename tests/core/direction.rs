//! What an author directs: scripted changes, the lanes' names, and what a lane is doing.

use crate::common::*;
use looplab::{Stepper, simulate};

const RUN: &str = "scene=wall loop=variable,frame,catch-up duration=2s";

fn scripted() -> Stepper {
    Stepper::new(&format!("{RUN} change=1s:render:30ms 1.5s:cpu:50%")).unwrap()
}

fn lanes_at_end(stepper: &mut Stepper) -> serde_json::Value {
    stepper.seek(2000.0);
    parse(&stepper.report())["lanes"].clone()
}

fn lanes_of(scenario: &str) -> serde_json::Value {
    parse(&simulate(scenario, false).unwrap())["lanes"].clone()
}

#[test]
fn a_script_is_the_run_that_the_same_edits_make() {
    let mut by_hand = Stepper::new(RUN).unwrap();
    for (ms, pairs) in [(1000.0, "render=30ms"), (1500.0, "cpu=50%")] {
        by_hand.seek(ms);
        by_hand.edit(pairs, None).unwrap();
    }
    let wanted = lanes_at_end(&mut by_hand);
    assert_ne!(wanted, lanes_of(RUN));
    assert_eq!(lanes_at_end(&mut scripted()), wanted);
    for script in [
        "change=1.5s:cpu:50% 1000ms:render:30 ms",
        "change=1s:render:30ms, 1.5s:cpu:50%",
        "change=1s:render:30ms CHANGE=1.5s:cpu:50%",
    ] {
        let report = parse(&simulate(&format!("{script} {RUN}"), false).unwrap());
        assert_eq!(report["lanes"], wanted, "{script}");
        assert_eq!(lanes_of(report["scenario"].as_str().unwrap()), wanted);
    }
}

#[test]
fn replay_is_the_same_run() {
    let link =
        "v=1&scene=wall&loop=variable,frame,catch-up&duration=2s&change=1s:render:30ms&at=2s&end";
    for mut stepper in [Stepper::from_link(link).unwrap(), scripted()] {
        let (first, link) = (lanes_at_end(&mut stepper), stepper.link());
        stepper.play();
        assert_eq!(stepper.playhead(), 0.0);
        assert_eq!((lanes_at_end(&mut stepper), stepper.link()), (first, link));
    }
}

#[test]
fn a_readers_edit_replaces_only_the_scripted_changes_of_its_own_key() {
    for (ms, pairs, wanted) in [
        (0.0, "tick=30Hz", "tick=30Hz change=1s:render:30ms 1.5s:cpu:50%"),
        (500.0, "tick=30Hz", "change=.5s:tick:30Hz 1s:render:30ms 1.5s:cpu:50%"),
        (1200.0, "seed=7", "seed=7 change=1s:render:30ms 1.5s:cpu:50%"),
        (2000.0, "tick=30Hz", "tick=30Hz change=1s:render:30ms 1.5s:cpu:50%"),
        (500.0, "render=5ms", "change=.5s:render:5ms 1.5s:cpu:50%"),
        (2000.0, "render=5ms", "render=5ms change=1.5s:cpu:50%"),
    ] {
        let mut stepper = scripted();
        stepper.seek(ms);
        stepper.edit(pairs, None).unwrap();
        assert_eq!(
            lanes_at_end(&mut stepper),
            lanes_of(&format!("{RUN} {wanted}")),
            "{pairs} at {ms}"
        );
    }
}

#[test]
fn a_new_start_takes_what_was_set_by_hand_for_the_whole_run() {
    let mut stepper = scripted();
    stepper.seek(500.0);
    stepper.edit("render=5ms", None).unwrap();
    stepper.seek(2000.0);
    stepper.cause_hitch().unwrap();
    let scenario = stepper.scenario();
    assert!(
        scenario.contains("render=5ms hitch=") && scenario.ends_with(" change=1.5s:cpu:50%"),
        "{scenario}"
    );
}

#[test]
fn a_bad_script_names_its_fault() {
    for (script, words) in [
        ("1s", "a time, a key and a value"),
        ("soon:render:5ms", "change: cannot read \"soon\""),
        ("1s:rendre:5ms", "Did you mean render"),
        ("1s:render:-5ms", "render"),
        ("3s:cpu:50%", "3s is after the run's end, at 2s"),
        ("1s:scene:race", "scene cannot change"),
        ("1s:render:1ms,2ms", "render cannot change"),
    ] {
        let message = simulate(&format!("{RUN} change={script}"), false).unwrap_err().to_string();
        assert!(message.contains(words), "{script}: {message}");
    }
}

#[test]
fn labels_name_lanes_and_follow_them() {
    let names = |stepper: &Stepper| {
        stepper.snapshot().lanes.into_iter().map(|lane| lane.name).collect::<Vec<_>>()
    };
    let mut stepper = Stepper::new(RUN).unwrap();
    let own = names(&stepper);
    stepper.set_labels(" <Before> ，, a\\, b").unwrap();
    assert_eq!(names(&stepper), ["<Before>", &own[1], "a, b"]);
    let svg = stepper.svg(900.0, "").unwrap();
    assert!(svg.contains(">&lt;Before&gt;<") && svg.contains(&format!(">{}<", own[0])));
    for (list, words) in [("a,b,c,d", "more names than lanes"), (&"x".repeat(25), "longer than 24")]
    {
        assert!(stepper.set_labels(list).unwrap_err().to_string().contains(words));
    }
    stepper.set_lanes(&[1, 2]).unwrap();
    assert_eq!(names(&stepper), [&own[1], "a, b"]);
}

#[test]
fn a_lane_says_what_it_is_doing() {
    let mut stepper = Stepper::new("loop=capped fps=50 update=4ms render=6ms").unwrap();
    for (ms, wanted) in [(2.0, "update"), (7.0, "render"), (15.0, "wait"), (1003.0, "update")] {
        stepper.seek(ms);
        assert_eq!((stepper.doing(0).as_deref(), stepper.doing(1)), (Some(wanted), None), "{ms}");
    }
}

#[test]
fn a_lane_whose_frames_are_too_long_to_judge_says_so_and_gives_no_stale_lag() {
    let mut stepper = Stepper::new("cpu=10% duration=6s change=2s:render:30ms").unwrap();
    stepper.seek(6000.0);
    assert!(stepper.describe().contains("Hardly draws"), "{}", stepper.describe());
    assert_eq!(stepper.readouts().lanes[0].lag, "–");
}
