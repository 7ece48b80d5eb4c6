//! Scenes whose costs or calls the lessons rely on.

mod common;
use common::*;
use looplab::Stepper;

/// The call log that the lifecycle's figure shows, without its frame numbers.
fn calls(actions: &str, at_ms: f64) -> Vec<String> {
    let mut stepper = Stepper::new(&format!(
        "scene=lifecycle loop=unity frames=20,20,20,20,20 actions={actions}"
    ))
    .unwrap();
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
fn a_frames_cost_follows_the_number_of_players_loaded() {
    for radius in [50, 150, 250] {
        let scenario = format!(
            "scene=crowd loop=variable players=300 player-cost=0.1ms load-cost=0 arrive=0s update=0 render=1ms radius={radius}"
        );
        let loaded = field(&format!("{scenario} duration=1ms"), "playersLoaded")[0];
        assert_near(
            &column(&format!("{scenario} duration=100ms"), "elapsedMs")[2..3],
            &[1.0 + loaded * 0.1],
            1e-6,
        );
        let share_of_world =
            (std::f64::consts::PI * f64::from(radius * radius) / 240_000.0).min(0.74);
        assert_near(&[loaded / 300.0], &[share_of_world], 0.06);
    }
}

#[test]
fn loading_always_makes_progress_however_small_the_budget() {
    let scenario = "scene=crowd loop=capped fps=50 players=10 arrive=0s load-budget=0s,9ms update=0 render=1ms player-cost=0s duration=1s";
    assert_eq!(field(scenario, "allLoadedMs"), [184.0, 88.0]);
}

#[test]
fn steering_draws_when_the_last_input_was_read_after_a_press_in_view() {
    let mut stepper = Stepper::new("scene=steering vsync=on actions=press@1s").unwrap();
    stepper.seek(1200.0);
    assert!(picture(&mut stepper).contains("Steers in time"));
}
