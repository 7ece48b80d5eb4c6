//! Share links. Those in `fixtures/links-v1.tsv` have been released: they must open like this for good.

use crate::common::*;
use looplab::Stepper;

#[test]
fn version_1_links_open_whole() {
    for line in include_str!("../fixtures/links-v1.tsv").lines().skip(1) {
        let [link, playhead, frames, game] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut stepper = Stepper::from_link(link).unwrap();
        let report = parse(&stepper.report());
        let each = |name| {
            report["lanes"]
                .as_array()
                .unwrap()
                .iter()
                .map(|lane| lane[name].to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        assert_eq!(
            [stepper.playhead().to_string(), each("frames"), each("gameMs")],
            [playhead, frames, game],
            "{link}"
        );
        assert_eq!(stepper.link(), link);
    }
}

#[test]
fn a_link_cut_off_anywhere_says_so() {
    let mut stepper = Stepper::new("lesson=hiccup cpu=50%").unwrap();
    stepper.seek(500.0);
    stepper.edit("render=20ms", Some(1)).unwrap();
    let link = stepper.link();
    for length in 1..link.len() {
        let message = Stepper::from_link(&link[..length]).err().unwrap().to_string();
        assert!(message.contains("cut off"), "{}: {message}", &link[..length]);
    }
}

#[test]
fn a_link_survives_being_escaped_again() {
    let link = Stepper::new("lesson=hiccup jitter=10%").unwrap().link();
    let escaped = link.replace(',', "%2C").replace('@', "%40").replace('=', "%3d");
    assert_eq!(Stepper::from_link(&format!("#{escaped}")).unwrap().link(), link);
}

#[test]
fn bad_links_name_their_fault() {
    for (link, words) in [
        ("v=4&end", "newer looplab"),
        ("sandbox", "not a looplab link"),
        ("v=1&tick=0&end", "tick"),
        ("v=1&change=1s:scene:wall&end", "scene cannot change"),
        ("v=1&change=2s:tick:5&change=1s:tick:6&end", "tick cannot change"),
        ("v=1&change=1s:render:0ms&end", "cost nothing"),
        ("v=1&change=1s&end", "a time, a key and a value"),
    ] {
        let message = Stepper::from_link(link).err().unwrap().to_string();
        assert!(message.contains(words), "{link}: {message}");
    }
}

#[test]
fn version_2_links_open_whole() {
    for line in include_str!("../fixtures/links-v2.tsv").lines().skip(1) {
        let (link, code) = line.split_once('\t').unwrap();
        let stepper = Stepper::from_link(link).unwrap();
        assert_eq!(stepper.code(), parse(code).as_str().unwrap());
        let without_code = |link: &str| link.split("&code=").next().unwrap().to_owned();
        assert_eq!(without_code(&stepper.link()), without_code(link));
    }
}

#[test]
fn only_a_link_that_runs_code_carries_it_and_is_of_version_2() {
    let code = "// 时间 & =#%\n".to_owned() + &"lab.update(1 / 60);\n".repeat(500);
    let link_of = |scenario| {
        let mut stepper = Stepper::new(scenario).unwrap();
        stepper.set_code(code.clone());
        stepper.link()
    };
    assert_eq!(link_of("loop=frame"), Stepper::new("loop=frame").unwrap().link());
    let link = link_of("loop=frame,yours");
    assert!(link.starts_with("v=2&") && link.len() < 400, "{link}");
    assert_eq!(Stepper::from_link(&link).unwrap().code(), code);
    // With no script to run the code, its lane stops and the report does not wait for it.
    let report = parse(
        &Stepper::from_link(&link.replace("at=0ms", "at=1s").replace("at=0s", "at=1s"))
            .unwrap()
            .report(),
    );
    assert_eq!(findings_of(&report["lanes"][1]), ["stopped"]);
}

#[test]
fn damaged_or_oversized_code_in_a_link_is_refused() {
    let mut stepper = Stepper::new("loop=yours").unwrap();
    stepper.set_code("lab.render();".into());
    let damaged = stepper.link().replace("&code=", "&code=A");
    assert!(Stepper::from_link(&damaged).err().unwrap().to_string().starts_with("code"));
    stepper.set_code(" ".repeat(256_001));
    assert!(Stepper::from_link(&stepper.link()).err().unwrap().to_string().contains("256"));
}

#[test]
fn a_whole_link_opens_whatever_follows_it() {
    let link = Stepper::new("lesson=hiccup cpu=50%").unwrap().link();
    for tail in [
        ".",
        ")",
        ").",
        "%29",
        ",",
        ">",
        "。",
        "这个",
        "=",
        "/",
        "&",
        "&utm_source=x&tick=1",
        "?fbclid=a&b",
    ] {
        assert_eq!(Stepper::from_link(&format!("{link}{tail}")).unwrap().link(), link, "{tail}");
    }
}

#[test]
fn version_3_links_open_whole() {
    for line in include_str!("../fixtures/links-v3.tsv").lines().skip(1) {
        let [link, names, cursor] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let stepper = Stepper::from_link(link).unwrap();
        let lanes: Vec<_> = stepper.snapshot().lanes.into_iter().map(|lane| lane.name).collect();
        assert_eq!(lanes.join("|"), names);
        let place = stepper.cursor().map(|at| format!("{} {} {}", at.lane + 1, at.name, at.time));
        assert_eq!(place.as_deref().unwrap_or("-"), cursor);
        assert_eq!(stepper.link(), link);
    }
}

#[test]
fn any_label_survives_a_link_and_its_being_escaped_again() {
    for label in
        ["a&end", "100% & 5%26", "x=1", "之前 (旧)", "<b>\"#?", "Double buffering", "a\\,b\\\\"]
    {
        let mut stepper = Stepper::new("loop=frame,variable").unwrap();
        stepper.set_labels(&format!(",{label}")).unwrap();
        let link = stepper.link();
        assert!(
            link.bytes().all(|c| c.is_ascii_alphanumeric() || b"%&=,.-:".contains(&c)),
            "{link}"
        );
        for link in [link.clone(), link.replace('&', "%26").replace('=', "%3D")] {
            assert_eq!(Stepper::from_link(&link).unwrap().describe(), stepper.describe());
        }
    }
}

#[test]
fn a_link_keeps_the_lane_and_line_of_the_code() {
    let mut stepper = Stepper::new("lesson=hiccup").unwrap();
    stepper.set_view("panels=stage,code").unwrap();
    stepper.seek(1070.0);
    stepper.set_code_lane(3).unwrap();
    for _ in 0..40 {
        stepper.step_code("line", true).unwrap();
        let opened = Stepper::from_link(&stepper.link()).unwrap();
        let [here, there] =
            [&stepper, &opened].map(|it| it.cursor().map(|at| (at.lane, at.line, at.time)));
        assert_eq!(here, there);
    }
}
