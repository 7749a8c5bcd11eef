#![no_main]

use rakip_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("record", seeds::records()), |bytes: &[u8]| {
    let _ = readers::record(bytes);
});
