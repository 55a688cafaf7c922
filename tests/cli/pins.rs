//! An install without `--locked` takes the newest versions that the manifests allow.

use super::*;

/// They do the arithmetic, the draws or the hashing of a run.
const FIX_THE_HASHES: &str = "approx bevy_rapier2d glam glamx libm nalgebra num-traits parry2d postcard \
    ppv-lite86 rand_chacha rand_core rapier2d simba wide xxhash-rust";

/// What the manifest of the simulation asks of each dependency.
fn requirements() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "metadata",
        "--format-version=1",
        "--no-deps",
        "--offline",
    ]);
    let metadata = Ran::from(cargo.output().unwrap()).succeeded().json().remove(0);
    let sim =
        metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "tidepool-sim");
    sim.unwrap()["dependencies"].as_array().unwrap().clone()
}

#[test]
fn the_crates_that_fix_the_hashes_are_pinned_to_their_locked_versions() {
    let lock = include_str!("../../Cargo.lock").replace("\r\n", "\n");
    let requirements = requirements();
    let pin = |name: &str| {
        let wanted = requirements.iter().find(|it| it["name"] == name && it["kind"].is_null());
        wanted
            .and_then(|it| it["req"].as_str()?.strip_prefix('='))
            .unwrap_or_else(|| panic!("{name} is not pinned"))
    };
    for name in FIX_THE_HASHES.split(' ') {
        let heading = format!("name = \"{name}\"\nversion = \"{}\"\n", pin(name));
        let package = lock.split("[[package]]").find(|package| package.contains(&heading));
        let package = package.unwrap_or_else(|| panic!("Cargo.lock lacks {heading}"));
        // Where the lock has several versions of a crate, a pin on one that is not in use would hold nothing.
        for other in FIX_THE_HASHES.split(' ').filter(|other| package.contains(&format!(" \"{other} "))) {
            assert!(package.contains(&format!("\"{other} {}\"", pin(other))), "{name} uses another {other}");
        }
    }
}
