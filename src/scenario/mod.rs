//! The `key=value` grammar that attributes, links, the command line and the API share, and what it describes.

mod call_requests;
mod carry;
mod fields;
mod grammar;
mod key_rules;
mod lane;
mod limits;
mod lists;
mod model;
mod multiplayer;
mod nicknames;
mod plan;
mod script;
mod unread;
mod values;
mod work;

pub(crate) use call_requests::{CallBatch, CallRequest};
pub(crate) use fields::{join_fields, split_fields};
pub(crate) use grammar::{lesson_in, pairs_without, print, split_pairs};
pub(crate) use key_rules::KeyRules;
pub(crate) use lane::{LaneSettings, lanes_of};
pub(crate) use limits::checked;
pub(crate) use lists::{
    LATEST, Lists, MOST_FRAMES, PlayerAction, TimedAction, list_limits, print_instant, read_instant,
};
pub(crate) use model::Scenario;
pub(crate) use multiplayer::Multiplayer;
pub(crate) use nicknames::{NICKNAMES, Nickname, SOME_GPU, refuse_nicknames};
pub(crate) use plan::Plan;
pub(crate) use unread::unread_keys;
pub(crate) use values::{MOST_LANES, print_value};
pub(crate) use work::millions;
