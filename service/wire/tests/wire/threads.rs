//! A backend shares these types between its threads, so they must stay `Send` and `Sync`. The compiler checks it.

use rakip_engine::{Command, Event, Invalid, Reach, Rules, View, World};
use rakip_planner::{Advice, Game, Plan, Profile, Request, Roster};
use rakip_wire::{Error, Library, Recorder};

const fn shared<T: Send + Sync>() {}

const _: () = {
    shared::<(Command, Event, Invalid, Reach, Rules, View, World)>();
    shared::<(Advice, Game, Plan, Profile, Request<'_>, Roster)>();
    shared::<(Error, Library, Recorder)>();
};
