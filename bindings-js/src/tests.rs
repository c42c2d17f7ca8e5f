use js_sys::{Function, Reflect};
use planrail_core::host::{FileKind, Host};
use planrail_core::paths::HostPath;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::host::with_host;

fn script(source: &str) -> JsValue {
    Function::new_no_args(&format!("return {source}")).call0(&JsValue::UNDEFINED).unwrap_or_default()
}

fn text_of(object: &JsValue, name: &str) -> String {
    Reflect::get(object, &name.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

fn read(host: &dyn Host) -> planrail_core::error::Result<Vec<u8>> {
    Ok(host.read(&HostPath::new("/plan.md"), 1, 2)?)
}

/// The code and message of a failure to read from this host.
fn failure(source: &str) -> (String, String) {
    let thrown = with_host(&script(source), read).err().unwrap_or_default();
    (text_of(&thrown, "code"), text_of(&thrown, "message"))
}

#[wasm_bindgen_test]
fn arguments_and_answers_cross_intact() {
    let host = script(
        "{ read: (path, offset, length) => Uint8Array.of(path.length, offset, length),
           stat: () => ({ kind: 'link', size: 2 ** 33, mode: 0o777, modified: 1767225600000001, changed: -1 }) }",
    );
    assert_eq!(with_host(&host, read), Ok(vec![8, 1, 2]));
    let stat = with_host(&host, |host| Ok(host.stat(&HostPath::new("/plan.md"))?)).ok().flatten();
    let facts = stat.map(|stat| (stat.kind, stat.size, stat.modified, stat.changed));
    assert_eq!(facts, Some((FileKind::Link, 1 << 33, 1_767_225_600_000_001, -1)));
}

#[wasm_bindgen_test]
fn a_posix_error_keeps_its_meaning() {
    let host = "{ read() { throw Object.assign(new Error('gone'), { code: 'ENOENT' }) } }";
    assert_eq!(failure(host), ("not-found".into(), "/plan.md: no such file or folder".into()));
}

#[wasm_bindgen_test]
fn a_host_that_misbehaves_is_named() {
    for (host, what) in [
        ("null", "it is not a function"),
        ("{ read() { throw new Error('boom') } }", "it threw: boom"),
        ("{ read() { throw 'boom' } }", "it threw: boom"),
        ("{ async read() { throw new Error('late') } }", "it returned a promise"),
        ("{ read: () => 'text' }", "it returned the wrong type: expected a Uint8Array"),
    ] {
        assert_eq!(failure(host), ("host-error".into(), format!("the host's `read`: {what}")));
    }
}

#[wasm_bindgen_test]
fn misbehaviour_is_reported_even_if_the_core_carried_on() {
    let thrown = with_host(&script("{}"), |host| Ok(read(host).is_ok())).err().unwrap_or_default();
    assert_eq!(text_of(&thrown, "code"), "host-error");
}

#[wasm_bindgen_test]
fn a_call_from_inside_a_call_is_refused_and_the_next_one_works() {
    let host = script("{ read: () => new Uint8Array() }");
    let inner = with_host(&host, |_| Ok(with_host(&host, read))).and_then(|inner| inner);
    assert_eq!(text_of(&inner.err().unwrap_or_default(), "code"), "host-error");
    assert_eq!(with_host(&host, read), Ok(Vec::new()));
}

#[wasm_bindgen_test]
fn a_request_is_held_to_the_limits() {
    let deep = "[".repeat(100_000);
    let thrown = crate::call(&script("{}"), "verify", &deep, "null").err().unwrap_or_default();
    assert_eq!(text_of(&thrown, "code"), "limit-exceeded");
}

#[wasm_bindgen_test]
fn a_host_that_throws_leaves_no_reference_behind() {
    let host = script("{ read() { throw Object.assign(new Error('gone'), { code: 'ENOENT' }) } }");
    let live_after_a_call = || {
        assert_eq!(with_host(&host, |host| Ok(read(host).is_ok())), Ok(false));
        wasm_bindgen::externref_heap_live_count()
    };
    assert_eq!(live_after_a_call(), live_after_a_call());
}
