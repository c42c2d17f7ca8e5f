fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Room for input that is nested to the limit. Pages that are never touched cost nothing.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=4194304");
    }
}
