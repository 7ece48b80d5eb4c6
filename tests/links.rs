//! Share links. Those in `fixtures/links-v1.tsv` have been released: they must open like this for good.

mod common;
use common::*;
use looplab::Stepper;

#[test]
fn version_1_links_open_whole() {
    for line in include_str!("fixtures/links-v1.tsv").lines().skip(1) {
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
        ("v=3&end", "newer looplab"),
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
