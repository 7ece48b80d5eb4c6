//! The `key=value` grammar that attributes, links, the command line and the API share, and what it describes.

mod grammar;
mod lane;
mod limits;
mod lists;
mod model;
mod plan;
mod unread;
mod values;
mod work;

pub(crate) use grammar::{key_named, key_names, lesson_in, parse, parse_pairs, print, split_pairs};
pub(crate) use lane::{LaneSettings, lanes_of};
pub(crate) use limits::checked;
pub(crate) use lists::{
    Act, Deed, LATEST, Lists, MOST_FRAMES, list_limits, print_instant, read_instant,
};
pub(crate) use model::Scenario;
pub(crate) use plan::{Change, Plan};
pub(crate) use unread::unread_keys;
pub(crate) use values::{MOST_LANES, print_lanes, print_value, read_lanes};
pub(crate) use work::millions;
