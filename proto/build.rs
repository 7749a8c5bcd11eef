//! Compiles the `.proto` files with protox, so that a build needs no protoc.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use prost::Message;

const ROOTS: [&str; 3] = ["rakip/v1/opponent.proto", "rakip/v1/referee.proto", "rakip/v1/record.proto"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rakip");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let descriptors = protox::compile(ROOTS, ["."])?;
    fs::write(out.join("descriptors.bin"), descriptors.encode_to_vec())?;

    let mut named = tonic_prost_build::Config::new();
    named.enable_type_names();
    // With hash maps, equal messages would encode to different bytes.
    tonic_prost_build::configure()
        .btree_map(".")
        // So that a new method breaks no implementation of a service.
        .generate_default_stubs(true)
        .build_client(env::var_os("CARGO_FEATURE_CLIENT").is_some())
        .build_server(env::var_os("CARGO_FEATURE_SERVER").is_some())
        .compile_fds_with_config(descriptors, named)?;
    Ok(())
}
