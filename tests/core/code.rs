//! Stepping through a loop's code.

use crate::common::*;
use looplab::Stepper;

fn opened(scenario: &str) -> Stepper {
    let mut stepper = Stepper::new(scenario).unwrap();
    stepper.set_view("panels=stage,code").unwrap();
    stepper
}

fn running_line(stepper: &Stepper) -> String {
    let cursor = stepper.cursor().unwrap();
    listing_of(&cursor.name).lines().nth(cursor.line).unwrap().trim().into()
}

fn step(stepper: &mut Stepper, unit: &str, forward: bool) {
    settle(stepper);
    stepper.step_code(unit, forward).unwrap();
    settle(stepper);
}

fn next_incident(stepper: &mut Stepper) -> String {
    stepper.next_incident();
    settle(stepper);
    stepper.transport().incident.unwrap()
}

#[test]
fn every_listing_is_its_files_own_text_and_fits_the_panel() {
    for name in built_in_loops() {
        let (listing, file) = (&listing_of(&name), name.replace('-', "_"));
        let source = ["", "engines/"].iter().find_map(|folder| {
            std::fs::read_to_string(format!("src/loops/{folder}{file}.rs")).ok()
        });
        assert!(listing.starts_with("async fn run") && source.unwrap().contains(listing), "{name}");
        assert!(listing.lines().all(|line| line.chars().count() <= 66), "{name} is too wide");
    }
}

#[test]
fn stepping_back_retraces_stepping_forward_in_every_loop() {
    for name in built_in_loops() {
        for (unit, costs) in [("line", ""), ("line", "update=0"), ("update", ""), ("frame", "")] {
            let mut stepper = opened(&format!("loop={name} scene=wall hitch=60ms@15.01s {costs}"));
            stepper.seek(15_000.0);
            let mut step = |forward| {
                step(&mut stepper, unit, forward);
                (
                    stepper.playhead(),
                    stepper.cursor(),
                    running_line(&stepper),
                    picture(&mut stepper),
                )
            };
            let mut trail: Vec<_> = (0..40).map(|_| step(true)).collect();
            assert!(
                trail.windows(2).all(|pair| pair[0].0 <= pair[1].0) && trail[0].0 < trail[39].0,
                "{name} by {unit}"
            );
            let wanted = match unit {
                "update" => "m.update(",
                "frame" => "m.input()",
                _ => "",
            };
            assert!(
                trail
                    .iter()
                    .all(|(_, _, line, _)| line.contains(wanted) && !line.starts_with(['}', '/'])),
                "{name} by {unit}"
            );
            trail.pop();
            while let Some(expected) = trail.pop() {
                assert!(
                    step(false) == expected,
                    "{name} by {unit}, back to {:?}",
                    (expected.0, &expected.2)
                );
            }
        }
    }
}

#[test]
fn the_accumulator_fills_and_drains_line_by_line() {
    let mut stepper = opened("tick=100 frames=25,25");
    step(&mut stepper, "frame", true);
    let mut seen = Vec::new();
    for _ in 0..9 {
        step(&mut stepper, "line", true);
        seen.push(format!("{} | {}", running_line(&stepper), variable(&stepper, "lag")));
    }
    let test = "while lag >= step && !m.out_of_steps() {";
    let expected = [
        "lag += m.clamp(m.now() - previous.get()); | 25 ms",
        "previous.set(m.now()); | 25 ms",
        &format!("{test} | 25 ms"),
        "m.update(step).await; | 25 ms",
        "lag -= step; | 15 ms",
        &format!("{test} | 15 ms"),
        "m.update(step).await; | 15 ms",
        "lag -= step; | 5 ms",
        &format!("{test} | 5 ms"),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn incidents_come_in_order_and_open_their_lanes_code() {
    let mut stepper = opened("lesson=hiccup loop=variable,catch-up");
    let mut next = || {
        (
            next_incident(&mut stepper),
            stepper.cursor().unwrap().lane as f64,
            at_playhead(&mut stepper, 0, "tunnels"),
        )
    };
    assert_eq!(
        next(),
        ("Variable step: a refresh has come with no new frame to show.".into(), 0.0, 0.0)
    );
    let rest: Vec<_> = std::iter::repeat_with(next)
        .take_while(|(message, ..)| !message.starts_with("No "))
        .take(9)
        .collect();
    assert!(
        rest.contains(&(
            "Variable step: one update took the ball from in front of the wall to behind it, so no test saw them touch. Its screen still shows an earlier frame.".into(),
            0.0,
            1.0
        )),
        "{rest:?}"
    );
    assert!(rest.iter().any(|(message, lane, _)| message.ends_with("about to run 10 updates.") && *lane == 1.0), "{rest:?}");
    assert!(rest.len() < 9);
}

#[test]
fn a_smooth_run_has_no_incident_and_keeps_its_playhead() {
    let mut stepper = opened("vsync=on");
    stepper.seek(123.0);
    assert_eq!(next_incident(&mut stepper), "No tunnel, dropped frame or burst in the next 60 s.");
    assert_eq!(stepper.playhead(), 123.0);
}

#[test]
fn a_steady_low_rate_is_no_incident_however_far_the_search_goes() {
    let mut stepper = opened("loop=variable vsync=2");
    stepper.seek(1000.0);
    assert_eq!(next_incident(&mut stepper), "No tunnel, dropped frame or burst in the next 60 s.");
}

#[test]
fn a_step_over_a_long_frame_goes_on_in_later_slices() {
    let mut stepper = opened("loop=catch-up,catch-up tick=1000 update=0.1ms hitch=9s@1s");
    stepper.seek(10_050.0);
    settle(&mut stepper);
    let frame = stepper.cursor().unwrap().frame;
    stepper.step_code("frame", true).unwrap();
    assert!(settle(&mut stepper) > 1);
    assert_eq!(running_line(&stepper), "m.input().await;");
    assert_eq!(stepper.cursor().unwrap().frame, frame + 1.0);
}

#[test]
fn every_dropped_frame_is_an_incident_even_when_all_are_alike() {
    let mut stepper = opened("lesson=vsync");
    stepper.seek(500.0);
    let times = [(); 3].map(|()| {
        assert!(next_incident(&mut stepper).contains("no new frame"));
        stepper.playhead().round()
    });
    assert_eq!(times, [517.0, 550.0, 583.0]);
}

#[test]
fn a_tunnel_is_not_buried_under_the_drops_of_a_slow_machine() {
    let mut stepper = opened("lesson=throttle");
    stepper.seek(1000.0);
    assert!(next_incident(&mut stepper).contains("no test saw"));
}

#[test]
fn a_burst_is_found_however_long_it_takes_and_though_the_run_ends_in_it() {
    for duration in ["5.6s", "6s", "9s"] {
        let mut stepper = opened(&format!("lesson=background-tab duration={duration}"));
        let told: Vec<_> = (0..8).map(|_| next_incident(&mut stepper)).collect();
        assert!(told.iter().any(|text| text.ends_with("about to run 181 updates.")), "{told:?}");
    }
}

#[test]
fn every_variable_shown_is_named_as_in_the_listing() {
    for name in built_in_loops() {
        let (mut stepper, mut shown) = (opened(&format!("loop={name}")), 0);
        for _ in 0..60 {
            step(&mut stepper, "line", true);
            let cursor = stepper.cursor().unwrap();
            for (variable, _) in cursor.variables.0 {
                assert!(listing_of(&name).contains(variable), "{name} shows {variable}");
                shown += 1;
            }
        }
        assert!(shown > 0, "{name}");
    }
}

#[test]
fn a_variable_appears_on_its_own_line_with_this_frames_value() {
    let mut stepper = opened("loop=variable frames=10,161,10");
    stepper.seek(20.0);
    step(&mut stepper, "frame", true);
    assert_eq!(stepper.cursor().unwrap().variables.0, []);
    step(&mut stepper, "line", true);
    assert!(running_line(&stepper).starts_with("let elapsed"));
    assert_eq!(variable(&stepper, "elapsed"), "161 ms");
}

#[test]
fn a_step_in_code_that_has_stopped_stays_where_it_is() {
    let mut stepper = Stepper::new("loop=yours,catch-up").unwrap();
    stepper.set_view("panels=code").unwrap();
    stepper.seek(100.0);
    stepper.step_code("line", true).unwrap();
    assert!(!stepper.is_seeking());
    assert_eq!(stepper.playhead(), 100.0);
}

const TUNNEL: &str = "scene=wall loop=variable hitch=150ms@900ms";

#[test]
fn a_search_that_finds_nothing_ahead_offers_the_last_tunnel() {
    let mut stepper = opened(TUNNEL);
    while !next_incident(&mut stepper).contains("no test saw") {}
    let (at, told) = (stepper.playhead(), stepper.transport().incident.unwrap());
    assert!(told.ends_with("Its screen still shows an earlier frame."), "{told}");
    for later in [100.0, 2000.0, 9000.0] {
        stepper.seek(at + later);
        assert!(next_incident(&mut stepper).starts_with("No tunnel"));
        assert!(stepper.transport().offers_last_incident && stepper.playhead() == at + later);
        assert_eq!((next_incident(&mut stepper), stepper.playhead()), (told.clone(), at));
    }
    let mut calm = opened("loop=variable");
    calm.seek(3000.0);
    next_incident(&mut calm);
    assert!(!calm.transport().offers_last_incident);
}

#[test]
fn the_cursor_gives_the_step_that_missed_the_wall() {
    let mut stepper = opened(TUNNEL);
    while !next_incident(&mut stepper).contains("no test saw") {}
    let (after, step_ms) =
        (stepper.cursor().unwrap(), at_playhead(&mut stepper, 0, "longestStepMs"));
    let from = after.x_before.unwrap();
    // The ball touches the wall from 474 px to 494.
    assert!(after.has_event && from <= 474.0 && after.x > 494.0);
    assert!((after.x - from - after.speed * step_ms / 1000.0).abs() < 1e-6);
    step(&mut stepper, "update", false);
    let before = stepper.cursor().unwrap();
    assert_eq!((before.x, before.x_before, before.has_event), (from, None, false));
    step(&mut stepper, "frame", true);
    assert!(!stepper.cursor().unwrap().has_event);
}

#[test]
fn the_cursors_time_is_as_fine_late_in_a_run() {
    let mut stepper = opened("loop=variable");
    for (ms, time) in [(16_604.25, "16604.25 ms"), (600_000.5, "600000.5 ms")] {
        stepper.seek(ms);
        settle(&mut stepper);
        assert_eq!(stepper.cursor().unwrap().time, time);
    }
}
