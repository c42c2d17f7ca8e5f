//! Links to the root, and temp folders.

use planrail_guard::HostView;
use planrail_native::NativeHost;
use planrail_tests::Scratch;

use super::{approved, assert_labels, bash, write};

#[test]
#[cfg(unix)]
fn a_project_in_a_temp_folder_is_guarded_by_every_way_into_it() {
    let scratch = Scratch::folder();
    scratch.write("real/migrations/1.sql", "");
    std::os::unix::fs::symlink("real", scratch.path("link")).unwrap();
    std::os::unix::fs::symlink("loop", scratch.path("real/loop")).unwrap();
    let cases = [
        ("stop", write(&scratch.path("real/migrations/1.sql"))),
        ("stop", write(&scratch.path("link/migrations/1.sql"))),
        ("stop", write("../real/migrations/1.sql")),
        ("stop", bash(&format!("rm -r {}", scratch.root))),
        ("stop", bash("mv ../real ../moved")),
        ("ask", write("README.md")),
        ("pass", write(&scratch.path("real/src/a.js"))),
        ("pass", write(&scratch.path("notes.txt"))),
        ("opaque", write("loop/a.js")),
    ];
    for root in ["real", "link"] {
        assert_labels(&approved(&scratch.path(root)), &HostView::new(&NativeHost), &cases);
    }
}
