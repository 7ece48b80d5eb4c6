//! Unity's callbacks, its buttons and its time settings, held to `docs/unity.md`.

use crate::common::*;
use looplab::Stepper;

/// Frames start every 20 ms. Other keys may follow the actions.
fn five_frames(actions: &str) -> String {
    format!("scene=lifecycle loop=unity frames=20,20,20,20,20 actions={actions}")
}

fn count(actions: &str, name: &str) -> f64 {
    field(&five_frames(actions), name)[0]
}

fn offered(stepper: &Stepper) -> String {
    stepper.actions_offered().join(" ")
}

fn lesson_at(ms: f64) -> Stepper {
    let mut stepper = Stepper::new("lesson=lifecycle").unwrap();
    stepper.seek(ms);
    stepper
}

/// The call log that the lifecycle's figure shows, without its frame numbers.
fn calls(actions: &str, at_ms: f64) -> Vec<String> {
    let mut stepper = Stepper::new(&five_frames(actions)).unwrap();
    stepper.seek(at_ms);
    let svg = picture(&mut stepper);
    let texts = svg
        .split_once("latest calls")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>'));
    let frame = format!("{} ", at_ms / 20.0 + 1.0);
    texts
        .filter_map(|(_, text)| text.strip_prefix(&frame))
        .filter(|text| text.contains(['.', '(']))
        .map(String::from)
        .collect()
}

#[test]
fn awake_and_on_enable_are_paired_and_precede_every_start() {
    let expected = "A.Awake A.OnEnable B.Awake B.OnEnable A.Start B.Start A.Update B.Update A.LateUpdate B.LateUpdate (render)";
    assert_eq!(calls("off", 0.0).join(" "), expected);
}

#[test]
fn destroy_waits_for_the_update_pass_and_precedes_rendering() {
    let expected = "A.FixedUpdate (physics) A.Update A.LateUpdate A.OnDisable A.OnDestroy (render)";
    assert_eq!(calls("disable-b@1ms,destroy-a@30ms", 40.0).join(" "), expected);
}

#[test]
fn a_disabled_script_wakes_but_starts_only_when_first_enabled() {
    let of_b = |at_ms| {
        calls("disable-b@0s,enable-b@10ms,disable-b@30ms,enable-b@50ms", at_ms)
            .into_iter()
            .filter(|call| call.starts_with('B'))
            .take(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        [0.0, 20.0, 40.0, 60.0].map(of_b),
        ["B.Awake", "B.OnEnable B.Start", "B.OnDisable", "B.OnEnable B.FixedUpdate"]
    );
}

#[test]
fn a_script_whose_awake_throws_is_disabled_until_it_is_enabled() {
    let first = "A.Awake ✕ B.Awake B.OnEnable B.Start B.Update B.LateUpdate (render)";
    assert_eq!(calls("off setup=awake", 0.0).join(" "), first);
    assert_eq!(calls("enable-a@30ms setup=awake", 40.0)[..2], ["A.OnEnable", "A.Start"]);
}

#[test]
fn a_script_whose_start_throws_runs_on() {
    let first = "A.Awake A.OnEnable A.Start ✕ A.Update A.LateUpdate (render)";
    assert_eq!(calls("destroy-b@0s", 0.0).join(" "), first);
}

#[test]
fn a_spawn_in_the_frame_of_a_destroy_makes_a_second_object() {
    let actions = "destroy-b@25ms,spawn-b@30ms,destroy-a@0s";
    let both = "B.Awake B.OnEnable B.Start B.FixedUpdate B.FixedUpdate (physics) B.Update B.Update B.LateUpdate B.LateUpdate B.OnDisable B.OnDestroy (render)";
    assert_eq!(calls(actions, 40.0).join(" "), both);
    assert_eq!(
        calls(actions, 60.0).join(" "),
        "B.FixedUpdate (physics) B.Update B.LateUpdate (render)"
    );
    let twice = "destroy-a@21ms,spawn-a@22ms,destroy-a@23ms,spawn-a@24ms";
    assert_eq!(["awakeCalls", "destroyCalls"].map(|name| count(twice, name)), [4.0, 2.0]);
}

#[test]
fn a_spawned_object_inherits_nothing() {
    for before in [
        "disable-a@1ms,destroy-a@2ms",
        "destroy-a@1ms,disable-a@30ms",
        "disable-a@0s,destroy-a@0s",
        "disable-a@45ms,destroy-a@46ms",
    ] {
        let frame = calls(&format!("{before},spawn-a@50ms,disable-b@1ms"), 60.0).join(" ");
        assert!(frame.contains("A.Awake A.OnEnable A.Start"), "{before}: {frame}");
    }
}

#[test]
fn the_verdict_gives_the_cause_of_the_latest_error() {
    for (actions, cause) in [
        ("off setup=awake", "before B's Awake"),
        ("destroy-b@0s", "there was no B"),
        ("destroy-a@1ms,destroy-b@1ms,spawn-a@50ms", "there was no B"),
        ("destroy-a@1ms,destroy-b@1ms,spawn-a@50ms setup=awake", "there was no B"),
        // B is there until the end of the frame.
        ("destroy-a@1ms,destroy-b@45ms,spawn-a@50ms", "No errors"),
        ("spawn-b@0s setup=awake", "No errors"),
    ] {
        let mut stepper = Stepper::new(&five_frames(actions)).unwrap();
        stepper.set_view("verdict=scene").unwrap();
        stepper.seek(100.0);
        assert!(stepper.describe().contains(cause), "{actions}: {}", stepper.describe());
    }
}

#[test]
fn the_buttons_follow_the_objects_even_before_a_frame_has_read_them() {
    let mut stepper = lesson_at(5.0);
    assert_eq!(offered(&stepper), "enable-a destroy-a disable-b destroy-b");
    for (action, after) in [
        ("disable-b", "enable-a destroy-a enable-b destroy-b"),
        ("destroy-b", "enable-a destroy-a spawn-b"),
        ("spawn-b", "enable-a destroy-a disable-b destroy-b"),
        ("destroy-a", "spawn-a disable-b destroy-b"),
        ("spawn-a", "disable-a destroy-a disable-b destroy-b"),
    ] {
        stepper.act(action).unwrap();
        assert_eq!(offered(&stepper), after, "{action}");
    }
    let promised = offered(&stepper);
    stepper.seek(500.0);
    assert_eq!(offered(&stepper), promised);
}

#[test]
fn the_script_stops_when_the_visitor_takes_over_and_a_link_agrees() {
    let mut stepper = lesson_at(165.0);
    stepper.seek(40.0);
    stepper.act("enable-a").unwrap();
    assert!(stepper.scenario().contains("actions=disable-b@20ms,enable-a@40.001ms "));
    stepper.seek(300.0);
    assert_eq!(at_playhead(&mut stepper, 0, "destroyCalls"), 0.0);
    assert_eq!(offered(&stepper), "disable-a destroy-a enable-b destroy-b");
    let mut opened = Stepper::from_link(&stepper.link()).unwrap();
    opened.seek(300.0);
    assert_eq!(opened.report(), stepper.report());
}

#[test]
fn maximum_allowed_timestep_is_never_below_fixed_timestep() {
    let scenario = "loop=unity,unity,unity,bevy tick=20Hz clamp=10ms,60ms,off,10ms frames=100";
    assert_eq!(field(scenario, "discardedMs"), [50.0, 40.0, 0.0, 90.0]);
    assert_eq!(field(scenario, "updates"), [1.0, 1.0, 2.0, 0.0]);
    let mut stepper = Stepper::new("loop=unity tick=20Hz clamp=10ms,60ms").unwrap();
    assert!(
        stepper.describe().starts_with("Maximum Allowed Timestep 50"),
        "{}",
        stepper.describe()
    );
    stepper.seek(1000.0);
    stepper.edit("tick=200Hz", None).unwrap();
    assert!(
        stepper.describe().starts_with("Maximum Allowed Timestep 10"),
        "{}",
        stepper.describe()
    );
}

#[test]
fn time_scale_applies_after_the_clamp() {
    assert_eq!(
        field("loop=unity time-scale=1x,3x clamp=100ms frames=1000", "updates"),
        [5.0, 15.0]
    );
}

#[test]
fn an_engines_clamp_is_read_in_seconds_unless_it_has_a_unit() {
    for (typed, words) in [
        ("0.1", "clamp=100ms"),
        ("40 ms, 500us", "clamp=40ms,0.5ms"),
        ("off, default", "clamp=off,default"),
        ("0,1", "Write \"0.1s\" for one number"),
        ("0", "\"0\" is out of range. Use 0.000001s to 3600s."),
        ("50Hz", "cannot read \"50Hz\""),
    ] {
        let mut stepper = Stepper::new("loop=unity,unity").unwrap();
        let outcome = stepper
            .edit_in_seconds("clamp", typed, None)
            .map_or_else(|error| error.to_string(), |()| stepper.scenario());
        assert!(outcome.contains(words), "{typed}: {outcome}");
    }
}

#[test]
fn a_lanes_name_never_calls_a_step_a_rate() {
    let names = Stepper::new("lesson=unity-timestep").unwrap().describe();
    assert!(names.contains("Step 2 ms, Clamp 40 ms") && !names.contains("Tick rate"), "{names}");
}
