//! Scenes whose costs or calls the lessons rely on.

use crate::common::*;
use looplab::Stepper;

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
