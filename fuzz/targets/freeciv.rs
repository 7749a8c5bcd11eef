#![no_main]

/// The reply to a join, which a server sends first.
const WELCOME: [u8; 9] = [0, 9, 5, 1, 0, 0, 0, 0, 7];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    rakip_freeciv::read_stream(&[&WELCOME, bytes].concat()).ok();
});
